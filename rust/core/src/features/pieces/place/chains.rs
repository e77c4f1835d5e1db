//! The segments of a batch that is one upright chain, as most of a road is.
//!
//! Such segments share their up and their scale, and have no roll. So one short pass gives the segments that the two
//! general passes of [`super::segments`] would give.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::segments::{MOST_STRAY, SegmentShape, tangent_lengths};
use super::tile::Lot;
use super::{CrossSections, Segment};
use crate::Bounds;
use crate::base::simd::{self, BATCH, F, Kernel, Real, WIDE, Wide};

/// Joins each cross-section to the next. Returns the meshes' bounds, or `None` if the general passes are needed.
pub(super) struct JoinChain<'a, 'path> {
    pub sections: &'a CrossSections,
    pub lot: &'a Lot<'a, 'path>,
    pub first_ordinal: u32,
    /// There is one cross-section more than these.
    pub out: &'a mut [Segment],
    /// It gets a bit for each segment that may stray from the offset curve.
    pub doubtful: &'a mut u64,
}

/// Gives a segment as words. Its start is at 0 and its end at 14, and each has 8 for its position and distance, 4 for its
/// tangent and roll, and 2 for its scale. The up follows at 28, and then the ordinal and the flags.
#[inline(always)]
fn words(segment: &mut Segment) -> &mut [f32; 34] {
    bytemuck::cast_mut(segment)
}

impl Kernel for JoinChain<'_, '_> {
    type Output = Option<Bounds>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<Bounds> {
        let Self { sections, lot: Lot { tile, asset, .. }, first_ordinal, out, doubtful } = self;
        let (wide, tall, zero) = (sections.scale[0].0[0], sections.scale[1].0[0], Wide::new(simd, 0.0));
        let to_true = tile.offset_curve.stretch.uniform_scale()?.recip();
        let is_mirrored = wide * tall * asset.placing.scale.element_product() < 0.0;
        if is_mirrored || !(WIDE..BATCH).contains(&out.len()) || !sections.is_upright(&tile.offset_curve) {
            return None;
        }

        let (host, up) = (sections.in_host(tile), tile.space.direction_to_host(DVec3::Z).as_vec3() + 0.0);
        let scale = [wide as f32 + 0.0, tall as f32 + 0.0];
        let tail = F::load_array(simd, [scale[0], scale[1], up.x, up.y, up.z, 0.0, 0.0, 0.0]);
        let (last, ahead) = (out.len() - WIDE, out.as_ptr().addr() + 2 * WIDE * size_of::<Segment>());
        let end = host.places(simd, last + 1)[WIDE - 1];
        let (mut least, mut greatest, mut most_stray) =
            (Wide::from_array(simd, end), Wide::from_array(simd, end), zero);

        // The last vector goes back over some segments, so that every vector is full.
        for vector in 0..out.len().div_ceil(WIDE) {
            let at = (vector * WIDE).min(last);
            simd::prefetch(ahead + at * size_of::<Segment>(), WIDE * size_of::<Segment>());
            let length = (sections.distance.load(simd, at + 1) - sections.distance.load(simd, at)) * to_true;
            let length = tangent_lengths(simd, sections, length, at);
            let shape = SegmentShape::new(simd, sections, [length; 2], at);
            if Wide::bits(shape.is_straight & shape.is_gentle()) != 0b1111 {
                return None;
            }
            most_stray = most_stray.max(shape.stray);
            *doubtful |= u64::from(Wide::bits(!shape.is_close)) << at;

            let (before, rest) = out.split_at_mut(at);
            let (four, places) = (rest.first_chunk_mut::<WIDE>()?, host.places(simd, at));
            let tangents = host.tangents(simd, [length; 2], [zero; 2], at);
            if let Some(previous) = before.last_mut() {
                words(previous)[14..22].copy_from_slice(bytemuck::cast_slice(&places[0]));
            }
            for (i, segment) in four.iter_mut().enumerate() {
                words(segment)[..8].copy_from_slice(bytemuck::cast_slice(&places[i]));
                words(segment)[8..12].copy_from_slice(&tangents[0][i]);
                words(segment)[12..14].copy_from_slice(&scale);
                if let Some(next) = places.get(i + 1) {
                    words(segment)[14..22].copy_from_slice(bytemuck::cast_slice(next));
                }
                words(segment)[22..26].copy_from_slice(&tangents[1][i]);
                tail.store_slice(&mut words(segment)[26..]);
                segment.ordinal = first_ordinal + (at + i) as u32;
                (least, greatest) =
                    (least.min(Wide::from_array(simd, places[i])), greatest.max(Wide::from_array(simd, places[i])));
            }
        }
        words(&mut out[last + WIDE - 1])[14..22].copy_from_slice(bytemuck::cast_slice(&end));

        let [min, max] = [least, greatest].map(|corner| DVec3::from_slice(&corner.to_array()));
        let margin = wide.abs().max(tall.abs()) * asset.placing.reach + most_stray.greatest().sqrt() * MOST_STRAY;
        Some(tile.space.bounds_from_host(&Bounds { min, max }).grown(margin))
    }
}
