//! Everything that a designer sets, each with its default and its check.
//!
//! Points and [`SplineSettings`] are in the host's axes and units. All else is always in ours, so that a
//! preset means the same in every engine. Angles are degrees.

mod actor_row;
mod channel;
pub(crate) mod check;
mod clearing;
mod fitting;
mod ground;
mod layer;
mod link;
mod loft;
mod materials;
mod overrides;
mod piece;
mod point;
mod random;
mod range;
mod rotation;
mod sections;
mod spline;
mod style;
mod zone;

pub use actor_row::ActorRow;
pub use channel::{Channel, ChannelKey, CustomValue, Drive, Driven};
pub use clearing::{ClearedBy, Clearing};
pub use fitting::{Align, Fit, Fitting, Measure};
pub use ground::{Ground, Probe, Rays, Surfaces, Tilt};
pub use layer::{Collider, Collision, Layer, LayerMode};
pub use link::Link;
pub use loft::{Loft, LoftGround, Mapping, Normals, Opacity, ProfileGroup, ProfilePoint, RingMode, Rings, Seat, Snap};
pub use materials::{Handle, MaterialRange, SlotMaterial};
pub use overrides::{Override, PieceKey};
pub use piece::{Facing, Piece, Role};
pub use point::{Point, PointType};
pub use random::{Interval, Random, RandomRotation, RandomScale};
pub use range::{Extent, Range, RangeEnd, Station};
pub use rotation::Rotation;
pub use sections::{Restart, Sections};
pub use spline::{DistanceMode, Orientation, SplineMode, SplineSettings};
pub(crate) use style::Style;
pub use zone::{Turn, Zone, ZoneFilter, ZoneRule};

/// The default of `max_pieces`.
pub const DEFAULT_MAX_PIECES: u32 = 1_000_000;
