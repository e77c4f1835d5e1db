//! Curve pieces as spline-mesh segments.
//!
//! A batch lists cross-sections, and a segment joins one to the next. A chain of pieces that touch and are alike
//! shares the one between each two. The kernel joins every pair, and writes those that are pieces.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::DVec3;

use super::chains::JoinChain;
use super::strays::flag_strays;
use super::tile::{Lot, PlannedTile};
use super::{CrossSections, Segment, SegmentEnd};
use crate::Bounds;
use crate::base::simd::{self, BATCH, Kernel, Mask, Real, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Frames, SAME_PLACE};
use crate::features::pieces::plan::{Bend, Bends, Course};

/// The sine of the angle that an up should keep from a segment's direction: 30° is ample, and under 10° too little.
const AMPLE_CLEARANCE: f64 = 0.5;
const LEAST_CLEARANCE: f64 = 0.17;
/// Above this many turns, both rolls lose whole ones, so that `f32` still holds them well.
const MAX_TURNS: f64 = 16.0;
/// In centimetres: how far a spline mesh may carry a pivot astray.
const MAX_PIVOT_DRIFT: f64 = 1.0;
/// A Hermite curve strays from its chord by at most this share of the root of its tangents' squared differences from it.
pub(super) const MOST_STRAY: f64 = 0.21;

/// The working memory for one batch. What belongs to a segment is at the lane of its start.
#[derive(Zeroable)]
pub(super) struct SegmentBatch {
    sections: CrossSections,
    /// Each has a bit for each lane: a piece starts there, and no spline mesh can express that piece.
    starts: u64,
    defeated: u64,
    /// The ordinal of each segment, in their own order.
    ordinals: [u32; BATCH],
    /// The length of the path under each segment, and after that the lengths of its two tangents.
    lengths: [WideColumn; 2],
    /// For each cross-section, in the host's axes and units: its position and distance, and its scale.
    places: [[f64; 4]; BATCH + WIDE],
    scales: [[f32; 2]; BATCH + WIDE],
}

/// What [`ListSections`] made of some ordinals.
#[derive(Default)]
struct Listed {
    /// How many ordinals it looked at, and how many of those are long enough to keep.
    taken: usize,
    kept: usize,
    has_chain: bool,
    /// How far the meshes may reach beyond the segments' own bounds.
    margin: f64,
}

impl SegmentBatch {
    /// Writes the segments of the pieces that are long enough to keep. Returns their number, and their bounds in our axes.
    pub(super) fn place(&mut self, lot: &Lot, mut ordinals: &[u32], out: &mut [Segment]) -> (usize, Bounds) {
        let (offset_curve, level) = (&lot.tile.offset_curve, lot.tile.planned.curve.world.simd);
        // The output has long left the caches, and its first lines arrive while the path is sampled.
        simd::prefetch(out.as_ptr().addr(), size_of_val(out).min(16 * simd::CACHE_LINE));
        let bends = &mut Bends::new(&lot.tile.planned, offset_curve);
        let (mut count, mut bounds) = (0, Bounds::EMPTY);
        while !ordinals.is_empty() {
            let out = &mut out[count..];
            let mut listed = simd::run(level, ListSections { batch: self, lot, bends, ordinals, may_chain: true });
            self.sections.evaluate(level, offset_curve);
            if listed.has_chain && self.sections.spots.samples.meets_border {
                // The path may have a corner where two pieces meet, so each needs its own side of it.
                listed = simd::run(level, ListSections { batch: self, lot, bends, ordinals, may_chain: false });
                self.sections.evaluate(level, offset_curve);
            }
            let (sections, out) = (&self.sections, &mut out[..listed.kept]);
            let is_one_chain = sections.len() == listed.kept + 1 && self.defeated == 0;
            // Drives may lead the offset curve anywhere between a segment's ends.
            let doubtful = &mut if offset_curve.drives.is_empty() { 0 } else { u64::MAX };
            let chain = JoinChain { sections, lot, first_ordinal: self.ordinals[0], out, doubtful };
            if let Some(own) = is_one_chain.then(|| simd::run(level, chain)).flatten() {
                bounds = bounds.union(&own);
            } else if listed.kept > 0 {
                let own = simd::run(level, Convert { batch: self, lot });
                let stray = simd::run(level, Join { batch: self, lot, out, doubtful });
                bounds = bounds.union(&own.grown(stray + listed.margin));
            }
            if *doubtful != 0 {
                flag_strays(lot, bends, *doubtful, out, &mut self.sections);
            }
            (ordinals, count) = (&ordinals[listed.taken..], count + listed.kept);
        }
        (count, bounds)
    }
}

/// Lists the cross-sections of as many pieces as fit in the batch.
struct ListSections<'a, 'b, 'path> {
    batch: &'a mut SegmentBatch,
    lot: &'a Lot<'a, 'path>,
    bends: &'a mut Bends<'b, 'path>,
    ordinals: &'a [u32],
    may_chain: bool,
}

impl Kernel for ListSections<'_, '_, '_> {
    type Output = Listed;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Listed {
        let Self { batch, lot, bends, ordinals, may_chain } = self;
        let (offset_curve, mut listed) = (&lot.tile.offset_curve, Listed::default());
        batch.sections.clear();
        (batch.starts, batch.defeated) = (0, 0);
        while listed.taken < ordinals.len() && batch.sections.len() + 2 <= BATCH {
            let (start, rest) = (batch.sections.len(), &ordinals[listed.taken..]);
            let room = if may_chain { rest.len().min(BATCH - 1 - start) } else { 1 };
            let Some((bend, chain)) = bends.chain(lot.piece(rest[0]), &rest[..room]) else {
                listed.taken += 1;
                continue;
            };
            if chain.count == 1 {
                let shares = Wide::from_array(simd, [0.0, 1.0, 1.0, 1.0]);
                batch.sections.push(offset_curve, bend, shares, shares.over(0.0), 2);
            } else {
                batch.sections.push_chain(simd, offset_curve, bend, &chain);
                listed.has_chain = true;
            }

            let own = (u64::MAX >> (BATCH - chain.count)) << start;
            batch.starts |= own;
            if let Course::Link { curve, .. } = &bend.course {
                batch.lengths[0].0[start] = curve.slope_at(0.0).length();
                batch.lengths[1].0[start] = curve.slope_at(1.0).length();
            }
            let is_sheared = offset_curve.is_plumb || matches!(bend.course, Course::Ground { drape: Some(_), .. });
            if is_sheared || lot.asset.reversed.is_some() || bend.window != [0.0, 1.0] {
                batch.defeated |= own;
                let length = match bend.course {
                    Course::Link { .. } => batch.lengths[0].0[start],
                    _ => offset_curve.stretch.local_length(bend.ends[0], bend.ends[1]),
                };
                listed.margin = listed.margin.max(reshaping(bend, length));
            }
            batch.ordinals[listed.kept..][..chain.count].copy_from_slice(&rest[..chain.count]);
            (listed.taken, listed.kept) = (listed.taken + chain.count, listed.kept + chain.count);
        }
        listed
    }
}

/// Gives how far a mesh that overhangs its piece, or is draped, may reach beyond its segment.
fn reshaping(bend: &Bend, length: f64) -> f64 {
    let [from, to] = bend.window;
    let relief = match bend.course {
        Course::Ground { footings, drape: Some(_), .. } => {
            footings.iter().map(|footing| (footing.height - footings[0].height).abs()).fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    from.max(1.0 - to).max(0.0) / (to - from) * length + relief
}

/// Gives the lengths of the tangents of the four segments from lane `at` on, whose stretches of path have `length`.
/// They are as much longer than the path as the offset curve's chord is than the path's.
#[inline(always)]
pub(super) fn tangent_lengths<S: Simd>(simd: S, sections: &CrossSections, length: Wide<S>, at: usize) -> Wide<S> {
    let on_path = sections.spots.samples.positions();
    let chord = (sections.position.read(simd, at + 1) - sections.position.read(simd, at)).square();
    let on_path = (on_path.read(simd, at + 1) - on_path.read(simd, at)).square();
    Wide::select(on_path.over(SAME_PLACE * SAME_PLACE), length * (chord / on_path).sqrt(), length)
}

/// How four segments differ from their chords.
pub(super) struct SegmentShape<S: Simd> {
    chord: Vector<Wide<S>>,
    /// The sum of the tangents' squared differences from the chord.
    pub stray: Wide<S>,
    /// Says where `stray` is so small that both tangents are within about 16° of the chord.
    pub is_straight: Mask<S>,
    /// Says where the offset curve and the segment both keep so near the chord that they cannot be 1% of it apart.
    pub is_close: Mask<S>,
}

impl<S: Simd> SegmentShape<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, sections: &CrossSections, lengths: [Wide<S>; 2], at: usize) -> Self {
        let chord = sections.position.read(simd, at + 1) - sections.position.read(simd, at);
        let leaving = sections.frame().x.read(simd, at) * lengths[0] - chord;
        let arriving = sections.frame().x.read(simd, at + 1) * lengths[1] - chord;
        let stray = leaving.square() + arriving.square();
        let square = chord.square();
        let is_close = stray.below(square * 0.0036) & (lengths[0] * lengths[0]).below(square * 1.0004);
        Self { chord, stray, is_straight: stray.below(square * 0.08), is_close }
    }

    /// Says which chords rise or fall by less than 30°.
    #[inline(always)]
    pub(super) fn is_gentle(&self) -> Mask<S> {
        (self.chord.z * self.chord.z).below(self.chord.square() * 0.25)
    }
}

/// A batch's columns in the order of the host's axes, each with the factor that gives the host's units.
pub(super) struct InHost<'a> {
    positions: [&'a WideColumn; 3],
    directions: [&'a WideColumn; 3],
    factors: [f64; 3],
    distance: &'a WideColumn,
    base_distance: f64,
    to_host: f64,
}

impl CrossSections {
    #[inline(always)]
    pub(super) fn in_host(&self, tile: &PlannedTile) -> InHost<'_> {
        let ([x, y, z], to_host, forward) = (tile.space.host_axes(), tile.space.length_to_host(1.0), &self.frame().x);
        InHost {
            positions: [self.position.axis(x.0), self.position.axis(y.0), self.position.axis(z.0)],
            directions: [forward.axis(x.0), forward.axis(y.0), forward.axis(z.0)],
            factors: [f64::from(x.1) * to_host, f64::from(y.1) * to_host, f64::from(z.1) * to_host],
            distance: &self.distance,
            base_distance: tile.base_distance,
            to_host,
        }
    }
}

impl InHost<'_> {
    /// Gives the position and the distance of each of the four cross-sections from lane `at` on.
    #[inline(always)]
    pub(super) fn places<S: Simd>(&self, simd: S, at: usize) -> [[f64; 4]; WIDE] {
        let mut fields = [(self.distance.load(simd, at) - self.base_distance) * self.to_host; 4];
        for (axis, field) in fields[..3].iter_mut().enumerate() {
            *field = self.positions[axis].load(simd, at) * self.factors[axis] + 0.0;
        }
        Wide::rows(fields)
    }

    /// Gives the tangent and the roll of the four segments from lane `at` on, at their starts and at their ends.
    /// The rolls come in turns.
    #[inline(always)]
    pub(super) fn tangents<S: Simd>(
        &self,
        simd: S,
        lengths: [Wide<S>; 2],
        rolls: [Wide<S>; 2],
        at: usize,
    ) -> [[[f32; 4]; WIDE]; 2] {
        let mut fields = [[rolls[0] * TAU; 4], [rolls[1] * TAU; 4]];
        for (side, fields) in fields.iter_mut().enumerate() {
            for (axis, field) in fields[..3].iter_mut().enumerate() {
                *field = self.directions[axis].load(simd, at + side) * (lengths[side] * self.factors[axis]);
            }
        }
        Wide::rounded_rows_of_two(fields[0], fields[1])
    }
}

/// Takes the cross-sections to the host's space, and finds the tangents' lengths. Returns the bounds of the meshes there.
struct Convert<'a, 'path> {
    batch: &'a mut SegmentBatch,
    lot: &'a Lot<'a, 'path>,
}

impl Kernel for Convert<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { batch: SegmentBatch { sections, starts, defeated, lengths, places, scales, .. }, lot, .. } = self;
        let (tile, mesh, zero) = (lot.tile, &lot.asset.placing, Wide::new(simd, 0.0));
        let count = sections.len().clamp(2, BATCH);
        sections.repeat_last(simd);

        // Links have tangents of their own.
        let (stretch, distance, host) = (&tile.offset_curve.stretch, &sections.distance, sections.in_host(tile));
        let (is_linked, to_true) = (tile.rules.link.is_some(), stretch.uniform_scale().map(f64::recip));
        if !is_linked && to_true.is_none() {
            for at in (0..count - 1).filter(|at| *starts >> at & 1 != 0) {
                lengths[0].0[at] = stretch.local_length(distance.0[at], distance.0[at + 1]);
            }
        }

        // One loop does all the rest, so that its other steps fill the wait for the division and the root.
        let (mut least, mut greatest) = (Vector::all(zero, DVec3::INFINITY), Vector::all(zero, DVec3::NEG_INFINITY));
        let (mut largest, mut mirrored, sign) = (zero, 0, mesh.scale.element_product());
        for at in wide_vectors(count) {
            let position = sections.position.read(simd, at);
            if !is_linked {
                let length = match to_true {
                    Some(to_true) => (distance.load(simd, at + 1) - distance.load(simd, at)) * to_true,
                    None => lengths[0].load(simd, at),
                };
                let length = tangent_lengths(simd, sections, length, at);
                lengths[0].store(at, length);
                lengths[1].store(at, length);
            }

            places[at..at + WIDE].copy_from_slice(&host.places(simd, at));
            (least, greatest) = (least.lower(position), greatest.higher(position));

            // A spline mesh turns a mirrored mesh inside out.
            let (wide, tall) = (sections.scale[0].load(simd, at), sections.scale[1].load(simd, at));
            largest = largest.max(wide.abs().max(tall.abs()));
            mirrored |= u64::from(Wide::bits((wide * tall * sign).under(0.0))) << at;
            scales[at..at + WIDE].copy_from_slice(&Wide::rounded_pairs(wide, tall));
        }
        *defeated |= mirrored | mirrored >> 1;

        // A spline mesh cannot shear, so it turns to follow an offset curve that drives move aside.
        for at in wide_vectors(if tile.offset_curve.drives.is_empty() { 0 } else { count }) {
            let (frame, drift) = (sections.frame().read(simd, at), sections.drift.read(simd, at));
            sections.spots.samples.frame.write(at, Frames::along(frame.x + drift, frame.z));
        }
        Bounds { min: least.lowest(), max: greatest.highest() }.grown(largest.greatest() * mesh.reach)
    }
}

/// Joins each cross-section to the next, and writes the segments. Returns how far they may stray from their chords.
struct Join<'a, 'path> {
    batch: &'a mut SegmentBatch,
    lot: &'a Lot<'a, 'path>,
    out: &'a mut [Segment],
    /// It gets a bit for each segment that may stray from the offset curve.
    doubtful: &'a mut u64,
}

impl Kernel for Join<'_, '_> {
    type Output = f64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> f64 {
        let Self { batch, lot, out, doubtful } = self;
        let (sections, space, zero) = (&batch.sections, &lot.tile.space, Wide::new(simd, 0.0));
        let (axes, host) = (space.host_axes(), sections.in_host(lot.tile));
        let (is_upright, upright) =
            (sections.is_upright(&lot.tile.offset_curve), space.direction_to_host(DVec3::Z).as_vec3() + 0.0);
        let ahead = out.as_ptr().addr() + 2 * WIDE * size_of::<Segment>();
        let (mut out, mut most_stray) = (out.iter_mut().zip(&batch.ordinals).enumerate(), zero);

        for at in wide_vectors(sections.len() - 1) {
            let (lengths, starts) =
                ([batch.lengths[0].load(simd, at), batch.lengths[1].load(simd, at)], (batch.starts >> at) as u32 & 15);
            simd::prefetch(ahead + at * size_of::<Segment>(), WIDE * size_of::<Segment>());
            let shape @ SegmentShape { chord, stray, is_straight, is_close } =
                SegmentShape::new(simd, sections, lengths, at);
            most_stray = most_stray.max(Wide::select(Wide::mask(simd, starts), stray, zero));

            // A segment that is nearly straight and not steep can take its natural up. On an upright batch that is +Z,
            // which needs no roll.
            let (mut ups, mut rolls) = ([upright.extend(0.0).to_array(); WIDE], [zero; 2]);
            let mut defeated = (batch.defeated >> at) as u32;
            if !is_upright || starts & !Wide::bits(is_straight & shape.is_gentle()) != 0 {
                let (up, spoilt) = find_ups(simd, batch, lot, chord, starts & !Wide::bits(is_straight), at);
                rolls = find_rolls(simd, sections, up, at);
                defeated |= spoilt | drags_pivot(simd, lot, sections, rolls[1] - rolls[0], at);
                let up = [up.x, up.y, up.z];
                let in_host = |(ours, sign): (usize, f32)| (ours.min(2), f64::from(sign));
                let [x, y, z] = axes.map(in_host);
                ups = Wide::rounded_rows([up[x.0] * x.1, up[y.0] * y.1, up[z.0] * z.1, zero]);
            }

            let tangents = host.tangents(simd, lengths, rolls, at);
            for i in 0..WIDE {
                if starts >> i & 1 == 0 {
                    continue;
                }
                let Some((index, (segment, &ordinal))) = out.next() else { break };
                *doubtful |= u64::from(!Wide::bits(is_close) >> i & 1) << index;
                segment.start.set(&batch.places[at + i], tangents[0][i], &batch.scales[at + i]);
                segment.end.set(&batch.places[at + i + 1], tangents[1][i], &batch.scales[at + i + 1]);
                // The up's store runs on into the ordinal, which is written after it.
                bytemuck::cast_mut::<_, [f32; 34]>(segment)[28..32].copy_from_slice(&ups[i]);
                (segment.ordinal, segment.needs_baking, segment.reserved) = (ordinal, defeated >> i & 1, 0);
            }
        }
        most_stray.greatest().sqrt() * MOST_STRAY
    }
}

impl SegmentEnd {
    /// Takes the fields in their order in memory, so that each argument is one store.
    #[inline(always)]
    fn set(&mut self, place: &[f64; 4], tangent_and_roll: [f32; 4], scale: &[f32; 2]) {
        let words: &mut [f32; 14] = bytemuck::cast_mut(self);
        words[..8].copy_from_slice(bytemuck::cast_slice(place));
        words[8..12].copy_from_slice(&tangent_and_roll);
        words[12..].copy_from_slice(scale);
    }
}

/// Gives the ups of the four segments from lane `at` on, and a bit for each that no up serves.
/// `bent` has a bit for each that is far from straight.
#[inline(always)]
fn find_ups<S: Simd>(
    simd: S,
    batch: &SegmentBatch,
    lot: &Lot,
    chord: Vector<Wide<S>>,
    bent: u32,
    at: usize,
) -> (Vector<Wide<S>>, u32) {
    let (sections, offset_curve) = (&batch.sections, &lot.tile.offset_curve);
    let natural = sections.natural_up(simd, offset_curve, at) + sections.natural_up(simd, offset_curve, at + 1);
    let (up, rise) = (natural.normalized(), chord.dot(natural));
    let is_clear = natural.square().over(0.01) & (rise * rise).below(chord.square() * natural.square() * 0.25);
    let unclear = bent | ((batch.starts >> at) as u32 & 15 & !Wide::bits(is_clear));
    if unclear == 0 {
        return (up, 0);
    }
    let (mut ups, mut spoilt) = ([up.lane(0), up.lane(1), up.lane(2), up.lane(3)], 0);
    for (i, up) in ups.iter_mut().enumerate().filter(|(i, _)| unclear >> i & 1 != 0) {
        let is_sound;
        (*up, is_sound) = choose_up(batch, at + i, natural.lane(i));
        spoilt |= u32::from(!is_sound) << i;
    }
    (Vector::gather(rise, |i| ups[i]), spoilt)
}

/// Gives an up that no direction of the segment at lane `at` comes near, and whether a spline mesh can follow with it.
#[cold]
fn choose_up(SegmentBatch { sections, lengths, .. }: &SegmentBatch, at: usize, natural: DVec3) -> (DVec3, bool) {
    let [start, end] = [at, at + 1].map(|at| sections.frame().get(at));
    let [from, to] = [at, at + 1].map(|at| sections.position.get(at));
    let curve = Cubic::hermite(from, start.x * lengths[0].0[at], to, end.x * lengths[1].0[at]);
    let directions = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| curve.slope_at(t).normalize_or_zero());

    // After the natural up come the axes that the frames have without the settings' rolls.
    let (first, last) = (start.rolled(-sections.roll.0[at]), end.rolled(-sections.roll.0[at + 1]));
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

/// Gives the rolls in turns at both ends of four segments. Each is the settings' own, plus the little that makes up for
/// the spline mesh's frame under `up` not being ours.
#[inline(always)]
fn find_rolls<S: Simd>(simd: S, sections: &CrossSections, up: Vector<Wide<S>>, at: usize) -> [Wide<S>; 2] {
    let own = [sections.roll.load(simd, at), sections.roll.load(simd, at + 1)];
    let mut extras = own;
    for (side, extra) in extras.iter_mut().enumerate() {
        let Frames { y, z, .. } = sections.frame().read(simd, at + side);
        *extra = Wide::angle_in_turns(-y.dot(up), z.dot(up)) - *extra;
    }
    let first_extra = extras[0] - extras[0].nearest_whole();
    let rolls = [own[0] + first_extra, own[1] + extras[1] - (extras[1] - first_extra).nearest_whole()];
    let whole_turns = Wide::select(rolls[0].abs().over(MAX_TURNS), rolls[0].nearest_whole(), up.x.splat(0.0));
    [rolls[0] - whole_turns, rolls[1] - whole_turns]
}

/// Gives a bit for each of four segments whose pivot would stray. A spline mesh blends the offset that stands for a
/// pivot in a straight line, which cuts the corner of a roll.
#[inline(always)]
fn drags_pivot<S: Simd>(simd: S, lot: &Lot, sections: &CrossSections, roll_change: Wide<S>, at: usize) -> u32 {
    let (pivot, zero, [wide, tall]) = (lot.asset.placing.pivot, roll_change.splat(0.0), &sections.scale);
    if (pivot.y, pivot.z) == (0.0, 0.0) {
        return 0;
    }
    let start = Vector { x: zero, y: wide.load(simd, at) * pivot.y, z: tall.load(simd, at) * pivot.z };
    let end = Vector { x: zero, y: wide.load(simd, at + 1) * pivot.y, z: tall.load(simd, at + 1) * pivot.z };
    let (sin, cos) = (roll_change.abs().min(zero.splat(1.0)) * 0.5).sin_cos_of_turns();
    let drift = start.square().max(end.square()).sqrt() * (-cos + 1.0) + (end - start).square().sqrt() * sin * 0.5;
    Wide::bits(drift.over(MAX_PIVOT_DRIFT))
}
