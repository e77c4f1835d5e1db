//! Collision: convex hulls for an engine's physics, and rays against what was laid out.
//!
//! A mesh's levels are sorted out in `mesh/hulls.rs`, and bent pieces and lofts are cut into slabs in `geometry`.

mod body;
mod convex;
mod hulls;
mod quickhull;
mod target;
mod tree;

pub(crate) use body::{Body, BodyBuilder};
pub(crate) use convex::{Convex, Edge, MIN_THICKNESS, Precision};
pub use hulls::{Hull, HullSettings, Hulls};
pub(crate) use quickhull::distance_to_segment;
pub use target::{Hit, Ray, RayTarget};

/// Which of a mesh's hulls count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Against {
    /// Each sight level, and each collision level that has no partner among them.
    #[default]
    Sight,
    Collision,
}
