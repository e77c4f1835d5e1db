//! Finds the segments whose own Hermite curve leaves the offset curve, so that a spline mesh would draw them in the wrong place.

use fearless_simd::Fallback;
use glam::{DVec3, Vec3};

use super::tile::Lot;
use super::{CrossSections, Segment};
use crate::base::simd::{BATCH, Real, WIDE, Wide};
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{SAME_PLACE, dips};
use crate::features::pieces::plan::{Bend, Bends, Course};

/// A segment may stray by this share of its length, or by its layer's tolerance if that is more.
const MOST_STRAY: f64 = 0.01;
/// The offset curve is sampled this often in each span that a segment lies on.
const SAMPLES_PER_SPAN: usize = 8;

/// Flags the segments that stray, of those with a bit in `doubtful`. `sections` is working memory.
#[inline(never)]
pub(super) fn flag_strays(
    lot: &Lot,
    bends: &mut Bends,
    mut doubtful: u64,
    segments: &mut [Segment],
    sections: &mut CrossSections,
) {
    while let Some(segment) = segments.get_mut(doubtful.trailing_zeros() as usize).filter(|_| doubtful != 0) {
        doubtful &= doubtful - 1;
        if segment.needs_baking == 0
            && let Some(bend) = bends.get(lot.piece(segment.ordinal))
        {
            segment.needs_baking = strays(lot, bend, segment, sections).into();
        }
    }
}

fn strays(lot: &Lot, bend: &Bend, Segment { start, end, .. }: &Segment, sections: &mut CrossSections) -> bool {
    let (offset_curve, space, [from, to]) = (&lot.tile.offset_curve, &lot.tile.space, bend.ends);
    let [leave, arrive] = [start, end].map(|end| space.position_from_host(Vec3::from(end.tangent).as_dvec3()));
    let [start, end] = [start, end].map(|end| space.position_from_host(end.position.into()));

    // A gentle, even bend within one span is near an arc, as its Hermite curve is.
    let (chord, length) = (end - start, leave.length());
    let is_arc = (leave + arrive - chord * 2.0).length() < 0.05 * length && leave.distance(arrive) < 0.5 * length;
    let is_one_curve = || {
        offset_curve.drives.is_empty()
            && offset_curve.corners.is_empty()
            && to <= offset_curve.stretch.span_end(from) + SAME_PLACE
    };
    if matches!(bend.course, Course::Link { .. }) || (is_arc && is_one_curve()) {
        return false;
    }

    let count = (SAMPLES_PER_SPAN * offset_curve.stretch.spans(from, to).take(BATCH).count()).min(BATCH);
    let simd = Fallback::new();
    sections.clear();
    for first in (0..count).step_by(WIDE) {
        let shares = (Wide::from_array(simd, [0.5, 1.5, 2.5, 3.5]) + first as f64) / count as f64;
        sections.push(offset_curve, bend, shares, shares.over(1.0), WIDE);
    }
    sections.evaluate(lot.tile.planned.curve.world.simd, offset_curve);
    let (curve, most) =
        (Cubic::hermite(start, leave, end, arrive), (MOST_STRAY * length).max(lot.tile.planned.compiled.tolerance));
    (0..count).any(|at| distance(&curve, sections.position.get(at)) > most)
}

fn distance(&Cubic([a, b, c, d]): &Cubic<DVec3>, position: DVec3) -> f64 {
    let (curve, mut least) = (Cubic([a - position, b, c, d]), f64::MAX);
    dips(&curve, &mut |t| least = least.min(curve.at(t).length()));
    least
}
