//! Everything that a designer sets, each with its default and its check.
//!
//! Points and [`SplineSettings`] are in the host's axes and units. Layers and actor rows are always in ours, so that
//! a preset means the same in every engine. Angles are degrees.

mod actor_row;
pub(crate) mod check;
mod layer;
mod materials;
mod point;
mod random;
mod range;
mod rotation;
mod sections;
mod spline;

pub use actor_row::ActorRow;
pub use layer::{Collision, Layer, LayerMode};
pub use materials::{Handle, MaterialRange, SlotMaterial};
pub use point::{Point, PointType};
pub use random::{Interval, Random, RandomRotation, RandomScale};
pub use range::{Extent, Range, RangeEnd, Station};
pub use rotation::Rotation;
pub use sections::{Restart, Sections};
pub use spline::{DistanceMode, Orientation, SplineMode, SplineSettings};

/// The default of `max_pieces`.
pub const DEFAULT_MAX_PIECES: u32 = 1_000_000;
