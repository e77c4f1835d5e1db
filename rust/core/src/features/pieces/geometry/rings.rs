//! The rings of bent pieces, a batch at a time: where each lies, and how it changes along its piece.
//!
//! A ring is a cross-section. Its derivatives are the differences to a second one close by, which serves every course,
//! drive and mitre alike. Upright rings take them from the path's own turn, and so need only one sample.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::DVec3;

use super::bent::BentPiece;
use super::deform::LEAST_SCALE;
use super::form::FormRing;
use crate::base::simd::{self, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::base::simd::{Column, Kernel, LANES, Mask, Real, SimdLevel};
use crate::context::Output;
use crate::curve::OffsetCurve;
use crate::curve::path::SAME_PLACE;
use crate::features::pieces::place::{CrossSections, Stations};

/// In radians for each centimetre. Anything tighter is a cusp, and would overflow the normals.
const MAX_TURN_RATE: f64 = 1e3;
/// Any other derivative is held below this, for the same reason.
const MAX_SLOPE: f64 = 1e9;
/// How far the second cross-section is from a ring, as a share of the piece.
const STEP: f64 = 1e-4;

/// A batch of rings, ready for their vertices. A mesh's (x, y, z) goes to `center` + y · `right` + z · `up`.
#[derive(Zeroable)]
pub(super) struct Rings {
    /// In the output's space, like the next three.
    pub center: [Column; 3],
    pub right: [Column; 3],
    pub up: [Column; 3],
    pub axes: [[Column; 3]; 3],
    /// In a ring's own axes, the derivative by x is `slope[0] + y · slope[1] + z · slope[2]`. It shares an arbitrary
    /// factor with `scale`, which keeps both near 1.
    pub slope: [[Column; 3]; 3],
    pub scale: [Column; 2],
    /// This is the derivative of the ring's own Z by the mesh's y, with that factor. It is filled only if `is_skewed`.
    pub skew: Column,
    pub is_skewed: bool,
    /// Has a bit for each ring that another piece may share. Its vertices are rounded to the output's quantum.
    pinned: u64,
    here: CrossSections,
    near: CrossSections,
    /// One over how far along the mesh's x the near cross-section is.
    per_x: WideColumn,
}

/// At most eight plain pieces of one mesh, with one in each lane.
#[derive(Zeroable)]
pub(super) struct Abreast {
    pub count: usize,
    /// What [`Stations`] has, at the pieces' starts and at their ends.
    fields: [[[f64; LANES]; 4]; 2],
    offset: [[f64; LANES]; 2],
    /// Where the span under each piece's start ends.
    joints: [f64; LANES],
    mesh_length: f64,
}

impl Abreast {
    /// Gives where the span under a piece's start ends, unless the piece reaches past the next span too.
    /// `known` is a range of distances on one span that ends with it, which saves most look-ups.
    #[inline(always)]
    pub(super) fn joint_under(BentPiece { offset_curve, bend, .. }: &BentPiece, known: &mut Range<f64>) -> Option<f64> {
        if bend.ends[0] < known.start || bend.ends[0] + 2.0 * SAME_PLACE >= known.end {
            *known = bend.ends[0]..offset_curve.stretch.span_end(bend.ends[0]);
        }
        let joint = known.end;
        (bend.ends[1] <= joint + SAME_PLACE || bend.ends[1] <= offset_curve.stretch.span_end(joint)).then_some(joint)
    }

    /// Adds a piece, and returns its lane. `joint` is from [`Self::joint_under`].
    #[inline(always)]
    pub(super) fn push(&mut self, piece @ BentPiece { bend, .. }: &BentPiece, joint: f64) -> usize {
        let lane = self.count % LANES;
        for (end, [distance, roll, wide, tall]) in self.fields.iter_mut().enumerate() {
            (distance[lane], roll[lane]) = (bend.ends[end], bend.rolls[end]);
            (wide[lane], tall[lane]) = bend.scales[end].into();
        }
        (self.offset[0][lane], self.offset[1][lane]) = bend.offset.into();
        (self.joints[lane], self.mesh_length, self.count) = (joint, piece.mesh_length(), lane + 1);
        lane
    }

    /// Repeats the last piece in the lanes after it.
    pub(super) fn fill_up(&mut self) {
        if self.count < LANES {
            for column in self.fields.as_flattened_mut().iter_mut().chain(&mut self.offset).chain([&mut self.joints]) {
                let last = column[self.count - 1];
                column[self.count..].fill(last);
            }
        }
    }
}

impl Rings {
    #[inline(always)]
    pub(super) fn is_pinned(&self, lane: usize) -> bool {
        self.pinned >> lane & 1 != 0
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.here.len()
    }

    pub(super) fn clear(&mut self) {
        self.here.clear();
        self.near.clear();
        self.pinned = 0;
    }

    /// Adds these rings of a piece. They must fit in the batch.
    pub(super) fn push(&mut self, level: SimdLevel, piece: &BentPiece, own: &[FormRing]) {
        simd::run(level, Push { rings: self, piece, own });
    }

    /// Adds these rings of eight pieces, ring by ring. They must fit in the batch.
    pub(super) fn push_abreast(
        &mut self,
        level: SimdLevel,
        offset_curve: &OffsetCurve,
        pieces: &Abreast,
        own: &[FormRing],
    ) {
        simd::run(level, PushAbreast { rings: self, offset_curve, pieces, own });
    }

    pub(super) fn evaluate(&mut self, level: SimdLevel, offset_curve: &OffsetCurve, output: &Output) {
        let is_upright = self.here.evaluate_with_turns(level, offset_curve);
        let to_true = offset_curve.stretch.uniform_scale().filter(|_| is_upright).map(f64::recip);
        if to_true.is_none() {
            self.near.evaluate(level, offset_curve);
        }
        self.is_skewed = offset_curve.is_skewed;
        simd::run(level, Differentiate { rings: self, to_true, is_sheared: offset_curve.is_sheared(), output });
    }
}

struct Push<'a, 'path> {
    rings: &'a mut Rings,
    piece: &'a BentPiece<'a, 'path>,
    own: &'a [FormRing],
}

impl Kernel for Push<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rings, piece: piece @ BentPiece { offset_curve, bend, .. }, own } = self;
        let ([least, most], length) = (piece.extent(), bend.ends[1] - bend.ends[0]);
        let step = Real::max(piece.share(most) - piece.share(least), 1e-3) * STEP;
        let per_x = Wide::new(simd, 1.0 / (step * piece.mesh_length()));
        let span_end = offset_curve.stretch.span_end(bend.distance(piece.share(own[0].along)));
        for four in own.chunks(WIDE) {
            let along = per_x.gather(|i| four[i.min(four.len() - 1)].along);
            let (share, is_arriving) = piece.shares(along);
            let at = rings.here.push(offset_curve, bend, share, is_arriving, four.len());

            // An overhanging mesh may have a loop where it meets its neighbour, besides those at its own ends.
            let from_end = (along - least).abs().min((along - most).abs()).min(share.abs().min((share - 1.0).abs()));
            let pinned = !Wide::bits(from_end.over(0.0)) & ((1 << four.len()) - 1);
            rings.pinned |= u64::from(pinned) << at;

            let (distance, mut is_back) = (rings.here.distance.load(simd, at), is_arriving);
            let reach = step * length + SAME_PLACE;
            if Wide::any((distance + reach).over(span_end)) {
                let behind = (distance - reach).to_array();
                let ahead = distance.to_array();
                let joints = along.gather(|i| {
                    offset_curve.stretch.span_end(if Wide::bits(is_arriving) >> i & 1 != 0 {
                        behind[i]
                    } else {
                        ahead[i]
                    })
                });
                is_back = steps_back(distance, distance.splat(reach), joints, is_arriving);
            }
            let near = Wide::select(is_back, share - step, share + step);
            rings.near.push(offset_curve, bend, near, is_arriving, four.len());
            rings.per_x.store(at, Wide::select(is_back, -per_x, per_x));
        }
    }
}

/// Says where the second cross-section lies before the ring. That is so at a piece's end, and the other way round where
/// the step would cross a `joint` between spans, since the least kink there would pass for a tight turn.
#[inline(always)]
fn steps_back<S: Simd>(distance: Wide<S>, reach: Wide<S>, joint: Wide<S>, is_arriving: Mask<S>) -> Mask<S> {
    let room = Wide::select(is_arriving, distance - joint, joint - distance);
    is_arriving ^ (room.over(SAME_PLACE) & room.below(reach))
}

struct PushAbreast<'a, 'path> {
    rings: &'a mut Rings,
    offset_curve: &'a OffsetCurve<'path>,
    pieces: &'a Abreast,
    own: &'a [FormRing],
}

impl Kernel for PushAbreast<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rings, offset_curve, pieces, own } = self;
        let per_x = Wide::new(simd, 1.0 / (STEP * pieces.mesh_length));
        let is_rolled = pieces.fields.iter().any(|fields| fields[1] != [0.0; LANES]);
        for &FormRing { along, .. } in own {
            rings.pinned |= if along == 0.0 || along == 1.0 { 0xff << rings.len() } else { 0 };
            let (share, is_arriving) = (per_x.splat(along), !per_x.splat(along).under(1.0));
            for half in 0..LANES / WIDE {
                let load = |column: &[f64; LANES]| column.as_chunks::<WIDE>().0[half];
                let offset =
                    [Wide::from_array(simd, load(&pieces.offset[0])), Wide::from_array(simd, load(&pieces.offset[1]))];
                let (mut starts, mut changes, mut here) = ([share; 4], [share; 4], [share; 4]);
                for field in 0..4 {
                    let end = Wide::from_array(simd, load(&pieces.fields[1][field]));
                    starts[field] = Wide::from_array(simd, load(&pieces.fields[0][field]));
                    changes[field] = end - starts[field];
                    here[field] = if along == 1.0 { end } else { share * changes[field] + starts[field] };
                }
                let at =
                    rings.here.push_stations(offset_curve, Stations::new(here, offset), is_arriving, is_rolled, WIDE);

                let joints = Wide::from_array(simd, load(&pieces.joints));
                let is_back = steps_back(here[0], changes[0] * STEP + SAME_PLACE, joints, is_arriving);
                let near_share = Wide::select(is_back, share - STEP, share + STEP);
                let mut near = here;
                for field in 0..4 {
                    near[field] = near_share * changes[field] + starts[field];
                }
                rings.near.push_stations(offset_curve, Stations::new(near, offset), is_arriving, is_rolled, WIDE);
                rings.per_x.store(at, Wide::select(is_back, -per_x, per_x));
            }
        }
    }
}

struct Differentiate<'a> {
    rings: &'a mut Rings,
    /// If the rings are upright, this is the true length of one centimetre of distance.
    to_true: Option<f64>,
    is_sheared: bool,
    output: &'a Output,
}

#[inline(always)]
fn limited<S: Simd>(vector: Vector<Wide<S>>, limit: f64) -> Vector<Wide<S>> {
    vector.higher(Vector::all(vector.x, DVec3::splat(-limit))).lower(Vector::all(vector.x, DVec3::splat(limit)))
}

/// Gives how far four rings move and turn on the way to their near cross-sections, in their own axes.
#[inline(always)]
fn sampled_step<S: Simd>(
    simd: S,
    here: &CrossSections,
    near: &CrossSections,
    at: usize,
) -> (Vector<Wide<S>>, Vector<Wide<S>>) {
    let (frame, later) = (here.frame().read(simd, at), near.frame().read(simd, at));
    let moved = frame.to_own(near.position.read(simd, at) - here.position.read(simd, at));
    (moved, Vector { x: later.y.dot(frame.z), y: -later.x.dot(frame.z), z: later.x.dot(frame.y) })
}

/// Gives the same for upright rings, whose near cross-sections are listed but not evaluated.
#[inline(always)]
fn upright_step<S: Simd>(
    simd: S,
    here: &CrossSections,
    near: &CrossSections,
    to_true: f64,
    at: usize,
) -> (Vector<Wide<S>>, Vector<Wide<S>>) {
    // Past the section's ends the offset curve goes straight on, so only the part of the step that is on the path turns.
    let (samples, [right, up]) = (&here.spots.samples, &here.spots.offset);
    let on_path = (near.spots.samples.distance.load(simd, at) - samples.distance.load(simd, at)) * to_true;
    let (turned, right, up) = (samples.turn.read(simd, at) * on_path, right.load(simd, at), up.load(simd, at));
    let ahead = (near.distance.load(simd, at) - here.distance.load(simd, at)) * to_true;
    (Vector { x: ahead - turned.z * right + turned.y * up, y: -turned.x * up, z: turned.x * right }, turned)
}

impl Kernel for Differentiate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rings, to_true, is_sheared, output } = self;
        let (here, near) = (&rings.here, &rings.near);
        let (space, quantum) = (&output.space, output.quantum());
        let (axes, to_host, count) = (space.wide_axes(), space.length_to_host(1.0), here.len());
        let (origin, quanta) = (space.direction_from_host(output.origin), to_host / quantum);

        for at in wide_vectors(count) {
            let (position, frame) = (here.position.read(simd, at), here.frame().read(simd, at));
            let (wide, tall) = (here.scale[0].load(simd, at), here.scale[1].load(simd, at));
            let (mut right, mut up) = (frame.y, frame.z);
            if is_sheared {
                (right, up) = (right + here.shear[0].read(simd, at), up + here.shear[1].read(simd, at));
            }

            // A pinned centre lies on the quantum, so that it is the same from any chunk's origin.
            let exact = position.scaled(quanta);
            let whole = Vector { x: exact.x.nearest_whole(), y: exact.y.nearest_whole(), z: exact.z.nearest_whole() };
            let center = Vector::select(Wide::mask(simd, (rings.pinned >> at) as u32), whole, exact).scaled(quantum);
            (center - Vector::all(wide, origin)).store_in_axes(&axes, &mut rings.center, at);
            (right * (wide * to_host)).store_in_axes(&axes, &mut rings.right, at);
            (up * (tall * to_host)).store_in_axes(&axes, &mut rings.up, at);
            for (axis, out) in [frame.x, frame.y, frame.z].into_iter().zip(&mut rings.axes) {
                axis.store_in_axes(&axes, out, at);
            }
        }

        for at in wide_vectors(count) {
            let per_x = rings.per_x.load(simd, at);
            let (wide, tall) = (here.scale[0].load(simd, at), here.scale[1].load(simd, at));
            let (moved, turned) = match to_true {
                Some(to_true) => upright_step(simd, here, near, to_true, at),
                None => sampled_step(simd, here, near, at),
            };
            let (velocity, spin) = (limited(moved * per_x, MAX_SLOPE), limited(turned * per_x, MAX_TURN_RATE));
            let wider = ((near.scale[0].load(simd, at) - wide) * per_x).within(-MAX_SLOPE, MAX_SLOPE);
            let taller = ((near.scale[1].load(simd, at) - tall) * per_x).within(-MAX_SLOPE, MAX_SLOPE);

            let factor = wide.splat(1.0) / (wide.abs() + tall.abs() + velocity.x.abs() + 1e-12);
            let mut steeper = factor.splat(0.0);
            if rings.is_skewed {
                let skews = [here, near]
                    .map(|it| it.shear[0].read(simd, at).dot(it.frame().z.read(simd, at)) * it.scale[0].load(simd, at));
                steeper = ((skews[1] - skews[0]) * per_x).within(-MAX_SLOPE, MAX_SLOPE) * factor;
                rings.skew.store_rounded(at, skews[0] * factor);
            }
            let (wide, tall) = (wide * factor, tall * factor);
            (velocity * factor).store_rounded(&mut rings.slope[0], at);
            Vector { x: -spin.z * wide, y: wider * factor, z: spin.x * wide + steeper }
                .store_rounded(&mut rings.slope[1], at);
            Vector { x: spin.y * tall, y: -spin.x * tall, z: taller * factor }.store_rounded(&mut rings.slope[2], at);
            for (column, scale) in rings.scale.iter_mut().zip([wide, tall]) {
                let size = scale.abs().max(scale.splat(LEAST_SCALE));
                column.store_rounded(at, Wide::select(scale.under(0.0), -size, size));
            }
        }
    }
}
