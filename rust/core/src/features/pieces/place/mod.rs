//! Place: from pieces to transforms, one tile at a time.

mod adjust;
mod batch;
mod chains;
mod cross_sections;
mod instances;
mod segments;
mod strays;
mod tile;
mod writer;

use bytemuck::{Pod, Zeroable};
pub(crate) use cross_sections::{CrossSection, CrossSections, Stations};
pub(crate) use tile::{Placer, PlannedTile};

/// A rigid piece or an actor, in the host's axes and units. It includes the mesh-to-piece transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// From the run's origin.
    pub position: [f32; 3],
    /// From the run's distance.
    pub distance: f32,
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// From the section's start.
    pub ordinal: u32,
}

impl Instance {
    /// Along any axis, and without its sign.
    pub(crate) fn largest_scale(instances: &[Self]) -> f64 {
        instances.iter().flat_map(|instance| instance.scale).map(f32::abs).fold(0.0, f32::max).into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SegmentEnd {
    /// Local to the spline, not to the run.
    pub position: [f64; 3],
    /// From the run's distance.
    pub distance: f64,
    pub tangent: [f32; 3],
    /// In radians, and not wrapped.
    pub roll: f32,
    pub scale: [f32; 2],
}

/// A bent piece as an engine's spline mesh wants it, in the host's axes and units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    pub start: SegmentEnd,
    pub end: SegmentEnd,
    pub up: [f32; 3],
    pub ordinal: u32,
    /// 1 if no spline mesh can express it.
    pub needs_baking: u32,
    pub reserved: u32,
}
