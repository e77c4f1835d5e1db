//! The sampler: from distances to positions, frames and scales.
//!
//! A [`Sampler`] walks the leaves under a list of distances, and each leaf's polynomials are then evaluated in SIMD
//! lanes, in one of two precisions:
//! - [`Samples`] are columns of `f64`, for all whose ends must meet or that is worked on further: segments, rings,
//!   chords, pieces on the ground and queries. A single [`Pose`] is the same formula with one lane.
//! - [`LeafLanes`] are `f32` from a nearby origin, for the kernels that write `f32` straight away: free-standing rigid
//!   pieces, and plain lofts.

mod columns;
mod pose;
mod rounded;

use std::ops::Range;

pub(crate) use columns::Samples;
pub(crate) use pose::{Pose, Poses};
pub(crate) use rounded::LeafLanes;

use super::{Place, Stretch};

/// Remembers the leaf that it has come to, so that the distances on one leaf need no search.
pub(crate) struct Sampler<'a, 'path> {
    stretch: &'a Stretch<'path>,
    pub place: Place<'path>,
    /// The distances from [`super::Side::of`] that belong to the leaf. The stretch's last leaf holds all past it too.
    pub holds: Range<f64>,
}

impl<'a, 'path> Sampler<'a, 'path> {
    /// Starts at the leaf that holds `sided`, a distance from [`super::Side::of`].
    #[inline(always)]
    pub(crate) fn new(stretch: &'a Stretch<'path>, sided: f64) -> Self {
        let place = stretch.place_of(sided);
        let end = if place.to >= stretch.length { f64::INFINITY } else { place.to };
        Self { stretch, place, holds: place.from..end }
    }

    /// Moves to the leaf that holds `sided`, unless it is there already. Returns whether it moved.
    #[inline(always)]
    pub(crate) fn seek(&mut self, sided: f64) -> bool {
        let moves = !self.holds.contains(&sided);
        if moves {
            *self = Self::new(self.stretch, sided);
        }
        moves
    }
}
