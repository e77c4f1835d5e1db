//! Piers: upright pieces whose tops stay on the spline, and that are stretched until they reach the ground.

use super::{Draw, PieceRef, Planned};
use crate::base::limits::{MAX_SCALE, MIN_STEP};

impl Planned<'_> {
    /// Gives the height of a pier's pivot, and what it is scaled by along Z. `top` is the height that it hangs from.
    /// Without a `ground` it keeps its length.
    pub(super) fn pier(&self, piece: PieceRef, top: f64, ground: Option<f64>) -> [f64; 2] {
        let placing = &self.variant(piece).placing;
        let Some(mesh) = self.asset(piece).and_then(|asset| self.compiled.assets[asset].mesh.as_ref()) else {
            return [top, 1.0];
        };
        // The placing kernel scales it by these too.
        let (random, draws) = (placing.random.scale, self.draws(piece.role));
        let drawn = [(Draw::ScaleZ, random.z), (Draw::Scale, random.uniform)];
        let drawn = drawn.map(|(draw, interval)| draws.value(piece.ordinal, draw, interval).max(0.0));
        let ends = [mesh.bounds.min.z, mesh.bounds.max.z].map(|end| end * placing.scale.z * drawn[0] * drawn[1]);
        let length = (ends[1] - ends[0]).abs().max(MIN_STEP);
        let scale = ground.map_or(1.0, |ground| ((top - ground) / length).clamp(1.0 / MAX_SCALE, MAX_SCALE));
        [top - ends[0].max(ends[1]) * scale, scale]
    }
}
