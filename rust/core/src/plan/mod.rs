//! Plan: from a layer's settings and a site to pieces, which say what goes at which distance.

mod assets;
mod bend;
mod chords;
mod custom;
mod draws;
mod lane_length;
mod links;
mod listing;
mod looks;
mod marks;
mod pieces;
mod planned;
mod probes;
mod recipe;
mod rules;
mod sections;
mod stand;
mod stepping;
mod tweaks;
mod variants;

pub(crate) use assets::Asset;
pub use assets::PieceKind;
pub(crate) use bend::{Bend, Bends, Course};
pub(crate) use draws::{Draw, Draws};
pub(crate) use links::Sockets;
pub(crate) use looks::{Buckets, Look};
pub(crate) use marks::{Mark, Reach};
pub(crate) use pieces::{Entry, Pieces, Table};
pub(crate) use planned::{PieceRef, Planned, TileIndex};
pub(crate) use recipe::Recipe;
pub use recipe::{Finish, Response};
pub(crate) use rules::Rules;
pub(crate) use sections::{Edge, SectionPlan, sections};
pub(crate) use stand::{Footwork, Standing, Stands};
pub(crate) use variants::Placing;
