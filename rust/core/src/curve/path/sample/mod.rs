//! The sampler: from distances to positions, frames and scales.
//!
//! A [`Sampler`] walks the leaves under a list of distances, and each leaf's polynomials are then evaluated in SIMD
//! lanes, in one of two precisions:
//! - [`Samples`] are columns of `f64`, for all whose ends must meet or that is worked on further: segments, rings,
//!   chords, rays and pieces that tilt on the ground. A single [`Pose`] or query is the same formula with one lane.
//! - [`LeafLanes`] are `f32` from a nearby origin, for the kernels that write `f32` straight away: rigid pieces that
//!   stand free or upright on the ground, and plain lofts.

mod columns;
mod pose;
mod rounded;

use std::ops::Range;

pub(crate) use columns::Samples;
pub(crate) use pose::{Pose, Poses};
pub(crate) use rounded::LeafLanes;

use super::leaf::{Leaf, Steering};
use super::stretch::Located;
use super::{Place, Span, Stretch, Ticks, to_distance};
use crate::base::simd::prefetch_object;

/// A leaf that is farther on than this is searched for.
const MOST_STEPS: u32 = 3;

/// Remembers the leaf that it has come to, so that the distances on one leaf need no search.
#[derive(Clone)]
pub(crate) struct Sampler<'a, 'path> {
    stretch: &'a Stretch<'path>,
    span: Located<'path>,
    /// The leaves that follow in the span, and their steerings.
    later: (&'path [Leaf], &'path [Steering]),
    pub place: Place<'path>,
    /// The distances from [`super::Side::of`] that belong to the leaf. The stretch's last leaf holds all past it too.
    pub holds: Range<f64>,
}

impl<'a, 'path> Sampler<'a, 'path> {
    /// Starts at the leaf that holds `sided`, a distance from [`super::Side::of`].
    #[inline]
    pub(crate) fn new(stretch: &'a Stretch<'path>, sided: f64) -> Self {
        Self::at_tick(stretch, stretch.tick(sided))
    }

    #[inline(never)]
    fn at_tick(stretch: &'a Stretch<'path>, tick: Ticks) -> Self {
        let span = stretch.locate(tick);
        let (place, index) = stretch.place_in(&span, tick);
        let end = if place.to >= stretch.length { f64::INFINITY } else { place.to };
        let Span { leaves, steerings, .. } = &*span.spans[0];
        let later = (&leaves[index + 1..], steerings.get(index + 1..).unwrap_or_default());
        Self { stretch, span, later, place, holds: place.from..end }
    }

    /// Moves to the leaf that holds `sided`, unless it is there already. Returns whether it moved.
    #[inline(always)]
    pub(crate) fn seek(&mut self, sided: f64) -> bool {
        if sided < self.holds.end && sided >= self.holds.start {
            return false;
        }
        let mut steps = if sided < self.holds.start { 0 } else { MOST_STEPS };
        while steps > 0 && self.step().is_some() {
            if sided < self.holds.end {
                return true;
            }
            steps -= 1;
        }
        *self = Self::new(self.stretch, sided);
        true
    }

    /// Goes on to the next leaf, which the stretch must have.
    pub(crate) fn advance(&mut self) {
        let end = self.span.start + self.place.leaf.end;
        if self.step().is_none() {
            *self = Self::at_tick(self.stretch, end);
        }
    }

    /// Goes on to the next leaf, if that is at hand without a search.
    #[inline(always)]
    fn step(&mut self) -> Option<()> {
        if self.later.0.is_empty() {
            let span = self.span.spans.get(1).filter(|span| !span.leaves.is_empty())?;
            self.span.start += self.place.leaf.end;
            self.span.spans = &self.span.spans[1..];
            (self.later, self.place.shape) = ((&span.leaves[..], &span.steerings[..]), &span.shape);
            // A large rebuild has pushed the path out of the caches.
            self.span.spans.get(1).inspect(|next| prefetch_object(&***next));
        }
        let (leaf, steering) = (self.later.0.split_off_first()?, self.later.1.split_off_first());
        let (from, to) = (self.place.to, to_distance(self.span.start - self.stretch.start + leaf.end));
        self.place = Place { leaf, steering, from, to, ..self.place };
        self.holds = from..if to >= self.stretch.length { f64::INFINITY } else { to };
        Some(())
    }
}
