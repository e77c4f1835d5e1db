//! What junctions take out of a spline's lofts, layers and rows, and out of its bed.

use glam::DVec3;

use crate::Source;
use crate::base::memory::List;
use crate::curve::{Leg, Legs};

/// The stretches that each loft, layer and row leaves out.
#[derive(Default)]
pub(crate) struct Trims(List<(Source, Legs)>);

impl Trims {
    pub(crate) fn set(&mut self, source: Source, holes: Legs) {
        self.0.push((source, holes));
    }

    pub(crate) fn of(&self, source: Source) -> &[Leg] {
        self.0.iter().find(|own| own.0 == source).map_or(&[], |own| &own.1)
    }
}

/// A junction as the terrain sees it.
pub(crate) struct Apron<'a> {
    /// This is new whenever the triangles are.
    pub serial: u64,
    /// This gives what the bed must lie under, in the world and at the level of the roads' paths.
    pub triangles: Box<dyn Fn() -> List<[DVec3; 3]> + 'a>,
}
