//! Values that rise evenly with the ordinal of evenly spaced pieces, which spares the kernel any `f64` for each piece.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::Tile;
use crate::path::cubic::nearest_whole;
use crate::simd::F;

/// (distance - `zero`) · `rate`, for a piece's distance after it is clamped.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    /// The ordinal nearest to the ramp's zero. Counting from it keeps the rounding as small as the result.
    anchor: u32,
    slope: f32,
    at_anchor: f32,
    least: f32,
    most: f32,
}

impl Ramp {
    /// The result is also held within ±`limit`.
    pub(super) fn new(tile: &Tile, zero: f64, rate: f64, limit: f64) -> Self {
        let (even, first) = (&tile.planned.pieces.even, tile.ordinals.start);
        let steps = (zero - even.at(first)) / even.step.max(f64::MIN_POSITIVE);
        let anchor =
            first.saturating_add(nearest_whole(steps.clamp(0.0, tile.rules.stepping.tile_pieces.into())) as u32);
        let [least, most] =
            [0.0, tile.lane.stretch.length].map(|end| ((end - zero) * rate).clamp(-limit, limit) as f32);
        let at_anchor = ((even.at(anchor) - zero) * rate) as f32;
        Self { anchor, slope: (even.step * rate) as f32, at_anchor, least, most }
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, ordinals: u32x8<S>) -> F<S> {
        let steps = F::float_from((ordinals - self.anchor).bitcast::<i32x8<S>>());
        (steps * self.slope + self.at_anchor).max(self.least).min(self.most)
    }
}
