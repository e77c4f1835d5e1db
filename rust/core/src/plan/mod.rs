//! Plan: from a layer's settings and a path to pieces, which say what goes at which distance.

mod bend;
mod draws;
mod looks;
mod ranges;
mod recipe;
mod sections;
mod stepping;

pub(crate) use bend::Bend;
pub(crate) use draws::{Draw, Draws};
pub(crate) use looks::{Buckets, Look};
pub(crate) use ranges::{Mark, Reach};
pub use recipe::{Finish, PieceKind, Response};
pub(crate) use recipe::{MeshPlacing, Placing, Recipe, Rules};
pub(crate) use sections::{SectionPlan, sections};
