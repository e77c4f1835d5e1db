//! Curve pieces as spline-mesh segments.
//!
//! A batch lists cross-sections, and a segment joins one to the next. Pieces that touch and are alike share the one
//! between them. The kernel joins every pair, and only those that are pieces are written.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::DVec3;

use super::tile::Lot;
use super::{CrossSections, Segment};
use crate::Bounds;
use crate::path::cubic::Cubic;
use crate::path::{Frames, SAME_PLACE, Side};
use crate::plan::{Bend, Bends, Course};
use crate::simd::{self, BATCH, Column, Kernel, Real, Vector, WIDE, Wide, WideColumn, wide_vectors};

/// The sine of the angle that an up should keep from a segment's direction: 30° is ample, and under 10° too little.
const AMPLE_CLEARANCE: f64 = 0.5;
const LEAST_CLEARANCE: f64 = 0.17;
/// Above this many turns, both rolls lose whole ones, so that `f32` still holds them well.
const MAX_TURNS: f64 = 16.0;
/// In centimetres: how far a spline mesh may carry a pivot astray.
const MAX_PIVOT_DRIFT: f64 = 1.0;

/// The working memory for one batch. The columns of a segment are at the lane of its start.
#[derive(Zeroable)]
pub(super) struct SegmentBatch {
    sections: CrossSections,
    /// For each segment, the lane of its start.
    starts: [u8; BATCH],
    /// The length of the path under each segment, or of a link's two tangents. It is zero where no piece starts.
    lengths: [WideColumn; 2],
    /// The results, in the host's axes and units. Positions and scales belong to a cross-section.
    position: [WideColumn; 3],
    scale: [Column; 2],
    tangents: [[Column; 3]; 2],
    rolls: [Column; 2],
    up: [Column; 3],
    /// Has a bit for each lane whose segment no spline mesh can express.
    defeated: u64,
}

/// What [`SegmentBatch::list`] made of some ordinals.
#[derive(Default)]
struct Listed {
    /// How many ordinals it looked at, and how many of those are long enough to keep.
    taken: usize,
    kept: usize,
    shares_ends: bool,
    /// How far the meshes may reach beyond the segments' own bounds.
    margin: f64,
}

impl SegmentBatch {
    /// Writes the segments of the pieces that are long enough to keep. Returns their number, and their bounds in our axes.
    pub(super) fn place(&mut self, lot: &Lot, mut ordinals: &[u32], out: &mut [Segment]) -> (usize, Bounds) {
        let (lane, level) = (&lot.tile.lane, lot.tile.planned.layout.world.simd);
        let mut bends = Bends::new(&lot.tile.planned, lane);
        let (mut count, mut bounds) = (0, Bounds::EMPTY);
        while !ordinals.is_empty() {
            let out = &mut out[count..];
            let mut listed = self.list(lot, &mut bends, ordinals, lane.drives.is_empty(), out);
            self.sections.evaluate(level, lane);
            if listed.shares_ends && self.sections.spots.samples.meets_border {
                // The path may have a corner where two pieces meet, so each needs its own side of it.
                listed = self.list(lot, &mut bends, ordinals, false, out);
                self.sections.evaluate(level, lane);
            }
            if listed.kept > 0 {
                bounds = bounds.union(&simd::run(level, Join { batch: self, lot }).grown(listed.margin));
                self.write(&mut out[..listed.kept]);
            }
            (ordinals, count) = (&ordinals[listed.taken..], count + listed.kept);
        }
        (count, bounds)
    }

    /// Lists the cross-sections of as many pieces as fit, and writes the fields of `out` that need no sampling.
    fn list(&mut self, lot: &Lot, bends: &mut Bends, ordinals: &[u32], may_share: bool, out: &mut [Segment]) -> Listed {
        let (lane, base, space) = (&lot.tile.lane, lot.tile.base_distance, &lot.tile.space);
        let (mut listed, mut last_end) = (Listed::default(), None);
        let may_share = may_share && bends.are_alike(lot.piece(ordinals[0]));
        self.sections.clear();
        self.lengths[0] = WideColumn::zeroed();
        for &ordinal in ordinals {
            if self.sections.len() + 2 > BATCH {
                break;
            }
            listed.taken += 1;
            let Some(bend) = bends.get(lot.piece(ordinal)) else { continue };
            if may_share && last_end == Some(bend.ends[0]) {
                self.sections.spots.samples.leave_last();
                listed.shares_ends = true;
            } else {
                self.sections.push(lane, bend, 0.0, Side::Leaving);
            }
            let start = (self.sections.push(lane, bend, 1.0, Side::Arriving) - 1) % BATCH;
            last_end = Some(bend.ends[1]);

            let lengths = match &bend.course {
                Course::Link { curve, .. } => [curve.slope_at(0.0).length(), curve.slope_at(1.0).length()],
                _ => [lane.stretch.local_length(bend.ends[0], bend.ends[1]); 2],
            };
            (self.lengths[0].0[start], self.lengths[1].0[start]) =
                (Real::max(lengths[0], f64::MIN_POSITIVE), lengths[1]);
            let is_reshaped = bend.window != [0.0, 1.0] || matches!(bend.course, Course::Ground { tilt: None, .. });
            if is_reshaped {
                listed.margin = listed.margin.max(reshaping(bend, lengths[0]));
            }
            let segment = &mut out[listed.kept];
            segment.start.distance = space.length_to_host(bend.ends[0] - base);
            segment.end.distance = space.length_to_host(bend.ends[1] - base);
            (segment.ordinal, segment.needs_baking, segment.reserved) = (ordinal, is_reshaped.into(), 0);
            self.starts[listed.kept % BATCH] = start as u8;
            listed.kept += 1;
        }
        listed
    }

    fn write(&self, out: &mut [Segment]) {
        for (segment, &start) in out.iter_mut().zip(&self.starts) {
            let at = usize::from(start) % BATCH;
            for (side, end) in [&mut segment.start, &mut segment.end].into_iter().enumerate() {
                let ([x, y, z], [wide, tall]) = (&self.position, &self.scale);
                end.position = [x.0[at + side], y.0[at + side], z.0[at + side]];
                end.scale = [wide.0[at + side], tall.0[at + side]];
                let [x, y, z] = &self.tangents[side];
                (end.tangent, end.roll) = ([x.0[at], y.0[at], z.0[at]], self.rolls[side].0[at]);
            }
            segment.up = [self.up[0].0[at], self.up[1].0[at], self.up[2].0[at]];
            segment.needs_baking |= (self.defeated >> at) as u32 & 1;
        }
    }
}

/// Gives how far a mesh that overhangs its piece, or is draped, may reach beyond its segment.
fn reshaping(bend: &Bend, length: f64) -> f64 {
    let [from, to] = bend.window;
    let relief = match bend.course {
        Course::Ground { footings, tilt: None, .. } => {
            footings.iter().map(|footing| (footing.height - footings[0].height).abs()).fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    from.max(1.0 - to).max(0.0) / (to - from) * length + relief
}

/// One end of four segments.
struct Ends<S: Simd> {
    position: Vector<Wide<S>>,
    frame: Frames<Wide<S>>,
    scale: [Wide<S>; 2],
    roll: Wide<S>,
}

impl<S: Simd> Ends<S> {
    #[inline(always)]
    fn new(simd: S, sections: &CrossSections, at: usize) -> Self {
        Self {
            position: sections.position.read(simd, at),
            frame: sections.frame.read(simd, at),
            scale: [sections.scale[0].load(simd, at), sections.scale[1].load(simd, at)],
            roll: sections.roll.load(simd, at),
        }
    }

    /// Gives the roll, beyond the settings' own, that takes a spline mesh's frame under `up` to ours.
    #[inline(always)]
    fn extra_roll(&self, up: Vector<Wide<S>>) -> Wide<S> {
        let (sine, cosine) = (-self.frame.y.dot(up), self.frame.z.dot(up));
        let is_rolled = Wide::any(sine.abs().over(0.0) | cosine.under(0.0));
        (if is_rolled { Wide::angle_in_turns(sine, cosine) } else { sine.splat(0.0) }) - self.roll
    }
}

/// Joins each cross-section to the next. Returns the bounds of those pairs that are pieces.
struct Join<'a, 'path> {
    batch: &'a mut SegmentBatch,
    lot: &'a Lot<'a, 'path>,
}

impl Kernel for Join<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { batch, lot } = self;
        let (lane, space, mesh, zero) = (&lot.tile.lane, &lot.tile.space, &lot.asset.placing, Wide::new(simd, 0.0));
        let (axes, to_host) = (space.wide_axes(), space.length_to_host(1.0));

        for at in wide_vectors(batch.sections.len()) {
            let sections = &mut batch.sections;
            if !lane.drives.is_empty() {
                // A spline mesh cannot shear, so it turns to follow a lane that drives move aside.
                let (frame, drift) = (sections.frame.read(simd, at), sections.drift.read(simd, at));
                sections.frame.write(at, Frames::along(frame.x + drift, frame.z));
            }
            let Vector { x, y, z } = sections.position.read(simd, at);
            for ((host, sign), ours) in axes.into_iter().zip([x, y, z]) {
                batch.position[host].store(at, ours / (space.centimetres_per_unit * sign) + 0.0);
            }
            for (out, scale) in batch.scale.iter_mut().zip(&sections.scale) {
                out.store_rounded(at, scale.load(simd, at));
            }
        }

        let (mut least, mut greatest) = (Vector::all(zero, DVec3::INFINITY), Vector::all(zero, DVec3::NEG_INFINITY));
        batch.defeated = 0;
        for at in wide_vectors(batch.sections.len() - 1) {
            let sections = &batch.sections;
            let (start, end) = (Ends::new(simd, sections, at), Ends::new(simd, sections, at + 1));
            let (chord, mut lengths) = (end.position - start.position, [zero; 2]);
            for (length, column) in lengths.iter_mut().zip(&batch.lengths) {
                *length = column.load(simd, at);
            }
            let is_piece = lengths[0].over(0.0);

            // The tangents are as much longer than the path as the lane's chord is than the path's.
            if lot.tile.rules.link.is_none() {
                let samples = &sections.spots.samples;
                let on_path = (samples.poses(simd, at + 1).position - samples.poses(simd, at).position).square();
                let stretched = lengths[0] * (chord.square() / on_path).sqrt();
                lengths = [Wide::select(on_path.over(SAME_PLACE * SAME_PLACE), stretched, lengths[0]); 2];
            }
            let tangents = [start.frame.x * lengths[0], end.frame.x * lengths[1]];

            // The natural up serves a segment that is nearly straight and not steep. The others look further.
            let natural = [sections.natural_up(simd, lane, at), sections.natural_up(simd, lane, at + 1)];
            let (mut up, mut is_clear) = (natural[0], is_piece);
            if !sections.spots.samples.is_plain() || lane.level.is_some() {
                let sum = natural[0] + natural[1];
                (up, is_clear) = (sum.normalized(), sum.square().over(0.01));
            }
            let (stray, rise) = ((tangents[0] - chord).square() + (tangents[1] - chord).square(), chord.dot(up));
            is_clear = is_clear & stray.below(chord.square() * 0.08) & (rise * rise).below(chord.square() * 0.25);
            let mut defeated = 0;
            if Wide::any(is_piece & !is_clear) {
                let mut ups = [up.lane(0), up.lane(1), up.lane(2), up.lane(3)];
                for i in 0..WIDE {
                    if Wide::bits(is_piece & !is_clear) >> i & 1 != 0 {
                        let (first, last) = (start.position.lane(i), end.position.lane(i));
                        let curve = Cubic::hermite(first, tangents[0].lane(i), last, tangents[1].lane(i));
                        let (chosen, is_sound) =
                            choose_up(lot, sections, at + i, &curve, (natural[0] + natural[1]).lane(i));
                        (ups[i], defeated) = (chosen, defeated | u32::from(!is_sound) << i);
                    }
                }
                up = Vector::gather(zero, |i| ups[i]);
            }

            // Each roll is the settings' own, plus the little that makes up for the spline mesh's frame not being ours.
            let (first_extra, last_extra) = (start.extra_roll(up), end.extra_roll(up));
            let first_extra = first_extra - first_extra.nearest_whole();
            let rolls = [start.roll + first_extra, end.roll + last_extra - (last_extra - first_extra).nearest_whole()];
            let whole_turns = Wide::select(rolls[0].abs().over(MAX_TURNS), rolls[0].nearest_whole(), zero);
            defeated |= defeats_mesh(lot, [start.scale, end.scale], rolls[1] - rolls[0]);
            batch.defeated |= u64::from(defeated) << at;

            for side in 0..2 {
                batch.rolls[side].store_rounded(at, (rolls[side] - whole_turns) * TAU);
                tangents[side].scaled(to_host).store_in_axes(&axes, &mut batch.tangents[side], at);
            }
            up.store_in_axes(&axes, &mut batch.up, at);

            // A segment's curve lies within its Bézier control points.
            let inner = [start.position + tangents[0].scaled(1.0 / 3.0), end.position - tangents[1].scaled(1.0 / 3.0)];
            let scale = start.scale[0].abs().max(start.scale[1].abs()).max(end.scale[0].abs().max(end.scale[1].abs()));
            let girth = scale * mesh.reach;
            let girth = Vector { x: girth, y: girth, z: girth };
            let low = start.position.lower(end.position).lower(inner[0].lower(inner[1])) - girth;
            let high = start.position.higher(end.position).higher(inner[0].higher(inner[1])) + girth;
            least = Vector::select(is_piece, least.lower(low), least);
            greatest = Vector::select(is_piece, greatest.higher(high), greatest);
        }
        Bounds { min: least.lowest(), max: greatest.highest() }
    }
}

/// Gives a bit for each segment whose mesh a spline mesh would spoil. It turns a mirrored mesh inside out. It also
/// blends the offset that stands for a pivot in a straight line, which cuts the corner of a roll.
#[inline(always)]
fn defeats_mesh<S: Simd>(lot: &Lot, [start, end]: [[Wide<S>; 2]; 2], roll_change: Wide<S>) -> u32 {
    let (pivot, sign) = (lot.asset.placing.pivot, lot.asset.placing.scale.element_product());
    let mirrored = Wide::bits((start[0] * start[1] * sign).under(0.0) | (end[0] * end[1] * sign).under(0.0));
    if (pivot.y, pivot.z) == (0.0, 0.0) || !Wide::any(roll_change.abs().over(0.0)) {
        return mirrored;
    }
    let zero = roll_change.splat(0.0);
    let start = Vector { x: zero, y: start[0] * pivot.y, z: start[1] * pivot.z };
    let end = Vector { x: zero, y: end[0] * pivot.y, z: end[1] * pivot.z };
    let (sin, cos) = (roll_change.abs().min(zero.splat(1.0)) * 0.5).sin_cos_of_turns();
    let drift = start.square().max(end.square()).sqrt() * (-cos + 1.0) + (end - start).square().sqrt() * sin * 0.5;
    mirrored | Wide::bits(drift.over(MAX_PIVOT_DRIFT))
}

/// Gives an up that no direction of the segment at lane `at` comes near, and whether a spline mesh can follow with it.
#[cold]
fn choose_up(lot: &Lot, sections: &CrossSections, at: usize, curve: &Cubic<DVec3>, natural: DVec3) -> (DVec3, bool) {
    let directions = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| curve.slope_at(t).normalize_or_zero());
    let [start, end] = [at, at + 1].map(|at| sections.frame.get(at));
    let [first, last] = [at, at + 1].map(|at| sections.natural_frame(&lot.tile.lane, at));
    let candidates = [natural, first.z + last.z, first.y + last.y, start.x.cross(end.x), start.z];
    let mut best = (start.z, -1.0);
    for up in candidates.into_iter().filter(|up| up.length_squared() > 0.01).map(DVec3::normalize) {
        let sines = directions.iter().chain([&start.x, &end.x]).map(|x| x.cross(up).length_squared());
        let clearance = sines.fold(1.0, f64::min).sqrt();
        if clearance > best.1 {
            best = (up, clearance);
        }
        if clearance > AMPLE_CLEARANCE {
            break;
        }
    }
    let turns_back = directions.windows(2).any(|pair| pair[0].dot(pair[1]) <= 0.0);
    (best.0, !turns_back && best.1 >= LEAST_CLEARANCE)
}
