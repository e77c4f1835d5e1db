//! How many slices a bent piece needs, found by measuring how far its corners stray from straight lines.
//!
//! A quad whose far edge differs from its near one is off in its middle too, by a quarter of that difference. Only what
//! of this leaves the surface moves its position, but all of it moves its texture.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::{DVec2, DVec3};

use super::bent::BentPiece;
use super::form::Coarseness;
use crate::Bounds;
use crate::base::memory::List;
use crate::base::simd::{self, BATCH, Kernel, Real, SimdLevel, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::curve::OffsetCurve;
use crate::features::pieces::place::CrossSections;
use crate::features::pieces::plan::Course;

const MAX_SLICES: u16 = 1024;
const PROBES_PER_SLICE: usize = 4;
/// A piece that is not plain may wiggle anywhere, so it gets at least this many.
const LEAST_UNPLAIN_PROBES: usize = 16;
const MAX_PROBES: usize = 4096;
/// A sweep over many pieces is cut into this many slices for each leaf, with one probe in the middle of each.
const SWEEP_SLICES_PER_LEAF: usize = 4;
/// A sweep's slice shows the average bend along it. The sharpest is taken to be at most this many times that.
const SWEEP_MARGIN: f64 = 1.5;
/// A piece is checked for folds if a corner of its mesh advances by less than this share of what its axis does.
const NEAR_FOLDING: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// Zero turns slicing off.
    pub length: f64,
    pub holds_texture: bool,
}

/// A cross-section, as far as measuring needs it.
struct SliceProbe {
    /// For each axis, the four corners of the mesh's bounds.
    corners: [[f64; WIDE]; 3],
    center: DVec3,
    forward: DVec3,
    /// These are where a unit of the mesh's Y and Z lead. They leave out a mitre's shear along the path.
    axes: [DVec3; 2],
    /// The larger of the two scales, without its sign, and their product.
    scale: f64,
    area: f64,
    /// How much farther a mitre may put a vertex, as a factor.
    shear: f64,
    /// How far it has rolled since the probe before, in radians.
    twist: f64,
}

/// What was found of one piece.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub slices: u16,
    pub is_mirrored: bool,
    pub may_fold: bool,
}

impl Measured {
    pub(super) fn unsliced(is_mirrored: bool) -> Self {
        Self { slices: 1, is_mirrored, may_fold: false }
    }
}

/// The working memory for measuring.
pub(super) struct Gauge {
    sections: Box<CrossSections>,
    probes: List<SliceProbe>,
    /// For each piece that is being measured: its index, and the slices that it is tried with.
    trials: List<(usize, u16)>,
}

impl Default for Gauge {
    fn default() -> Self {
        Self { sections: bytemuck::zeroed_box(), probes: List::new(), trials: List::new() }
    }
}

/// Each count that is used is a form to make and keep, so above 8 there are four to each doubling.
fn round_up(slices: u16) -> u16 {
    slices.next_multiple_of(1 << slices.ilog2().saturating_sub(2)).min(MAX_SLICES)
}

fn leaf_count(piece: &BentPiece) -> usize {
    let [start, end] = piece.distances();
    piece.offset_curve.stretch.places(start, end).count()
}

/// Gives how many intervals between probes each slice has.
fn intervals_per_slice(piece: &BentPiece, slices: u16) -> usize {
    let parts = match piece.bend.course {
        Course::Link { .. } => 1,
        Course::Ground { footings, .. } => footings.len(),
        Course::OffsetCurve => leaf_count(piece),
    };
    let least = if piece.is_plain { PROBES_PER_SLICE } else { LEAST_UNPLAIN_PROBES };
    (PROBES_PER_SLICE * parts).clamp(least, MAX_PROBES).div_ceil(slices.into()).max(PROBES_PER_SLICE)
}

/// Says that the pieces of a sweep need no slicing, if the path's derivatives prove it. See [`Gauge::measure_sweep`].
///
/// On an upright leaf, let A and J bound the second and third derivative, and let the level speed be at least f.
/// Yaw and pitch then each change at A / f at most, and their rates together at 2 J / f + 3 (A / f)². That bounds the
/// second derivative of any point of the mesh, and a chord of length h strays by at most h² / 8 times that.
pub(super) fn surely_unsliced(
    BentPiece { bend, offset_curve, mesh, .. }: &BentPiece,
    longest: f64,
    tolerance: Tolerance,
) -> Option<Measured> {
    if bend.is_tilted || bend.rolls[0] != bend.rolls[1] || bend.scales[0] != bend.scales[1] {
        return None;
    }
    let (scale, coarseness) = (bend.scales[0].abs().max_element(), mesh.coarseness());
    let radius = bend.offset.length() + mesh.girth() * scale;
    let slice = longest * coarseness.longest.min(1.0) / offset_curve.stretch.uniform_scale()?;
    for place in offset_curve.stretch.places(bend.ends[0], bend.ends[1]) {
        let [_, velocity, square, cube] = place.shape.position.around(place.leaf.middle, place.leaf.half).0;
        let (level, acceleration, jerk) = (velocity.with_z(0.0), 2.0 * square.length(), 6.0 * cube.length());
        let slowest = (level.length_squared() - 2.0 * square.dot(level).abs() - 3.0 * (-cube.dot(level)).max(0.0))
            / level.length();
        let (acceleration, per_speed) = (acceleration + jerk, slowest.recip());
        let (turn, step) = (acceleration * per_speed, slice * per_speed);
        let sag = (acceleration + radius * (2.0 * jerk * per_speed + 7.0 * turn * turn)) * step * step / 8.0;
        let slope = (velocity.z.abs() + 2.0 * square.z.abs() + 3.0 * cube.z.abs()) * per_speed;
        let twist =
            turn * (slope + if tolerance.holds_texture { 1.5 } else { 0.0 }) * step * scale * coarseness.widest / 4.0;
        let may_fold = turn * per_speed * radius > 1.0 - NEAR_FOLDING;
        if !(place.is_plain() && slowest > 0.0 && sag + twist <= tolerance.length) || may_fold {
            return None;
        }
    }
    Some(Measured::unsliced(bend.scales[0].element_product() < 0.0))
}

impl Gauge {
    /// Lets go of the probes if some wild piece needed far more than usual, since the world keeps the gauge.
    pub(super) fn trim(&mut self) {
        if self.probes.capacity() > MAX_PROBES {
            self.probes = List::new();
        }
    }

    /// Gives `found` the index and the measure of each piece, in any order, and its error if that is above the
    /// tolerance. They must have one offset curve and one mesh. Returns bounds that hold those that are not plain.
    pub(super) fn measure(
        &mut self,
        level: SimdLevel,
        pieces: &[BentPiece],
        tolerance: Tolerance,
        mut found: impl FnMut(usize, Measured, f64),
    ) -> Bounds {
        let (mut trials, mut bounds) = (std::mem::take(&mut self.trials), Bounds::EMPTY);
        trials.extend((0..pieces.len()).map(|index| (index, 1)));
        let mut per_slice = smallvec::SmallVec::<[usize; BATCH]>::new();
        while !trials.is_empty() {
            per_slice.clear();
            per_slice.extend(trials.iter().map(|&(index, slices)| intervals_per_slice(&pieces[index], slices)));
            let wanted = trials.iter().zip(&per_slice);
            self.probe(level, wanted.map(|(&(index, slices), each)| (&pieces[index], each * usize::from(slices))));

            let (mut rest, mut per_slice) = (&self.probes[..], per_slice.iter());
            trials.retain_mut(|(index, slices)| {
                let (piece, per_slice) = (&pieces[*index], *per_slice.next().expect("each trial has its count"));
                let probes;
                (probes, rest) = rest.split_at(per_slice * usize::from(*slices) + 1);
                if *slices == 1 && !piece.is_plain {
                    bounds = bounds.union(&sampled_bounds(piece, probes));
                }
                let errors =
                    simd::run(level, FindErrors { probes, per_slice, mesh: piece.mesh.coarseness(), tolerance });
                let needed = if tolerance.length == 0.0 { 1 } else { errors.slices_for(tolerance.length, *slices) };

                // The guess is checked at the new count, unless the mesh's own loops leave a wide margin.
                let [least, most] = piece.extent();
                let own_slices = (most - least) / piece.mesh.coarseness().longest;
                if needed != *slices && 2.0 * f64::from(needed) > own_slices {
                    *slices = needed;
                    return true;
                }
                let is_mirrored = probes[0].area + probes[probes.len() - 1].area < 0.0;
                let error = errors.shrunk(f64::from(*slices) / own_slices.max(needed.into()));
                let missed = if needed == MAX_SLICES && error > tolerance.length { error } else { 0.0 };
                let slices = if f64::from(needed) <= own_slices { 1 } else { needed };
                found(*index, Measured { slices, is_mirrored, may_fold: errors.may_fold }, missed);
                false
            });
        }
        self.trials = trials;
        bounds
    }

    /// Measures `count` plain pieces that are alike in one go, if that is cheaper, and they need no slicing.
    /// `sweep` goes from the start of the first to the end of the last, within one span, and none is over `longest`.
    pub(super) fn measure_sweep(
        &mut self,
        level: SimdLevel,
        sweep: &BentPiece,
        (count, longest): (usize, f64),
        tolerance: Tolerance,
    ) -> Option<Measured> {
        let slices = SWEEP_SLICES_PER_LEAF * leaf_count(sweep);
        let turns = (sweep.bend.rolls[1] - sweep.bend.rolls[0]).abs();
        if slices > count * 2 || turns * 8.0 > slices as f64 {
            return None;
        }
        self.probe(level, [(sweep, 2 * slices)].into_iter());
        let coarseness = sweep.mesh.coarseness();
        let errors = simd::run(level, FindErrors { probes: &self.probes, per_slice: 2, mesh: coarseness, tolerance });
        let shrink = longest * coarseness.longest.min(1.0) * slices as f64 / (sweep.bend.ends[1] - sweep.bend.ends[0]);
        let is_mirrored = self.probes[0].area < 0.0;
        let is_fine = tolerance.length == 0.0 || errors.shrunk(shrink) * SWEEP_MARGIN <= tolerance.length;
        (is_fine && !errors.may_fold && self.probes.iter().all(|probe| (probe.area < 0.0) == is_mirrored))
            .then_some(Measured::unsliced(is_mirrored))
    }

    /// Fills `probes` with the ends of this many even intervals of each piece.
    fn probe<'a, 'path: 'a>(
        &mut self,
        level: SimdLevel,
        wanted: impl Iterator<Item = (&'a BentPiece<'a, 'path>, usize)>,
    ) {
        let Self { sections, probes, .. } = self;
        probes.clear();
        sections.clear();
        // A batch that goes on in the middle of a piece repeats the last probe, to tell the next one's twist.
        let (mut repeated, mut last) = (0, None);
        for (piece, intervals) in wanted {
            let mut next = 0;
            while next <= intervals {
                if sections.len() == BATCH {
                    add_probes(level, sections, piece, repeated, probes);
                    repeated = usize::from(next > 0);
                    next -= repeated;
                }
                let own = next..(intervals + 1).min(next + BATCH - sections.len());
                next = own.end;
                simd::run(level, PushProbes { sections, piece, intervals, own });
            }
            last = Some(piece);
        }
        last.into_iter().for_each(|piece| add_probes(level, sections, piece, repeated, probes));
    }
}

/// Adds some of the ends of even intervals of a piece.
struct PushProbes<'a, 'path> {
    sections: &'a mut CrossSections,
    piece: &'a BentPiece<'a, 'path>,
    intervals: usize,
    own: std::ops::Range<usize>,
}

impl Kernel for PushProbes<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { sections, piece, intervals, own } = self;
        let ([least, most], intervals) = (piece.extent(), f64::from(intervals as u32));
        for first in own.clone().step_by(WIDE) {
            let index = Wide::from_array(simd, [0.0, 1.0, 2.0, 3.0]) + f64::from(first as u32);
            let along =
                Wide::select(index.under(intervals), index * ((most - least) / intervals) + least, index.splat(most));
            let (share, is_arriving) = piece.shares(along);
            sections.push(piece.offset_curve, &piece.bend, share, is_arriving, WIDE.min(own.end - first));
        }
    }
}

/// Empties the batch into `probes`, from lane `first` on. `piece` gives the offset curve and the mesh.
fn add_probes(
    level: SimdLevel,
    sections: &mut CrossSections,
    piece: &BentPiece,
    first: usize,
    probes: &mut List<SliceProbe>,
) {
    sections.evaluate(level, piece.offset_curve);
    simd::run(level, AddProbes { sections, offset_curve: piece.offset_curve, mesh: &piece.mesh.bounds, first, probes });
    sections.clear();
}

struct AddProbes<'a, 'path> {
    sections: &'a CrossSections,
    offset_curve: &'a OffsetCurve<'path>,
    mesh: &'a Bounds,
    first: usize,
    probes: &'a mut List<SliceProbe>,
}

impl Kernel for AddProbes<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { sections, offset_curve, mesh: Bounds { min, max }, first, probes } = self;
        let (count, mut twists) = (sections.len().min(BATCH), WideColumn::zeroed());
        for at in wide_vectors(count - 1) {
            // The frames show a small roll exactly, and the settings show one that is too large for the frames to tell.
            let (before, frame) = (sections.frame().read(simd, at), sections.frame().read(simd, at + 1));
            let seen = (frame.y.dot(before.z) - frame.z.dot(before.y)) * 0.5;
            let set = (sections.roll.load(simd, at + 1) - sections.roll.load(simd, at)) * TAU;
            twists.store(at + 1, seen.abs().max(set.abs()));
        }

        // Here the lanes are the four corners of one cross-section.
        let across = Wide::from_array(simd, [min.y, min.y, max.y, max.y]);
        let above = Wide::from_array(simd, [min.z, max.z, min.z, max.z]);
        probes.reserve(count);
        for at in first..count {
            let section = sections.get(offset_curve, at);
            let (forward, scale) = (section.frame.x, section.scale);
            let axes = [(section.frame.y + section.shear[0]) * scale.x, (section.frame.z + section.shear[1]) * scale.y];
            let corners = Vector::all(across, section.position)
                + Vector::all(across, axes[0]) * across
                + Vector::all(above, axes[1]) * above;
            probes.push(SliceProbe {
                corners: [corners.x.to_array(), corners.y.to_array(), corners.z.to_array()],
                center: section.position,
                forward,
                axes: if offset_curve.corners.is_empty() {
                    axes
                } else {
                    axes.map(|axis| axis.reject_from_normalized(forward))
                },
                scale: Real::max(section.scale.x.abs(), section.scale.y.abs()),
                area: section.scale.element_product(),
                shear: if !offset_curve.is_sheared() {
                    1.0
                } else {
                    1.0 + section.shear[0].length() + section.shear[1].length()
                },
                twist: twists.0[at],
            });
        }
    }
}

/// How far the worst slice is from the true surface, in centimetres.
struct Errors {
    /// The part that falls with the square of a slice's length.
    sag: f64,
    /// The part that falls only with the length.
    twist: f64,
    may_fold: bool,
}

impl Errors {
    /// Gives the error of slices that are `shrink` times as long.
    fn shrunk(&self, shrink: f64) -> f64 {
        (self.sag * shrink + self.twist) * shrink
    }

    /// Gives how many slices hold the tolerance, if these are the errors with `slices`.
    fn slices_for(&self, tolerance: f64, slices: u16) -> u16 {
        let is_enough = |more: &u16| self.shrunk(f64::from(slices) / f64::from(*more)) <= tolerance;
        round_up((slices..MAX_SLICES).find(is_enough).unwrap_or(MAX_SLICES))
    }
}

struct FindErrors<'a> {
    probes: &'a [SliceProbe],
    per_slice: usize,
    mesh: Coarseness,
    tolerance: Tolerance,
}

impl SliceProbe {
    #[inline(always)]
    fn corners<S: Simd>(&self, simd: S) -> Vector<Wide<S>> {
        let [x, y, z] = self.corners;
        Vector { x: Wide::from_array(simd, x), y: Wide::from_array(simd, y), z: Wide::from_array(simd, z) }
    }
}

/// Gives by how much an edge across the mesh may differ between the two ends of a slice.
#[inline(always)]
fn warp(start: &SliceProbe, end: &SliceProbe, mesh: &Coarseness, holds_texture: bool) -> f64 {
    let changes = [0, 1].map(|axis| end.axes[axis] - start.axes[axis]);
    let lengths = match holds_texture {
        true => changes.map(DVec3::length),
        false => [0, 1].map(|axis| changes[axis].dot(start.forward.cross(start.axes[axis]).normalize_or_zero()).abs()),
    };
    Real::min(DVec2::from(lengths).dot(mesh.spans), DVec2::from(lengths).length() * mesh.widest)
}

impl Kernel for FindErrors<'_> {
    type Output = Errors;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Errors {
        let Self { mut probes, per_slice, mesh, tolerance: Tolerance { holds_texture, .. } } = self;
        let (mut square_sag, mut twist, mut most_warp, mut may_fold) = (Wide::new(simd, 0.0), 0.0, 0.0, false);
        while let Some(slice) = probes.get(..=per_slice) {
            let start = slice[0].corners(simd);
            let chord = slice[per_slice].corners(simd) - start;
            let to_share = square_sag.splat(1.0) / chord.square().max(square_sag.splat(1e-18));
            for (step, probe) in (1..).zip(&slice[1..per_slice]) {
                let offset = probe.corners(simd) - start;
                let share = if holds_texture {
                    to_share.splat(f64::from(step) / per_slice as f64)
                } else {
                    offset.dot(chord) * to_share
                };
                square_sag = square_sag.max((offset - chord * share).square());
            }
            for [before, after] in slice.array_windows() {
                twist = Real::max(twist, after.twist * Real::max(before.scale, after.scale));
                let advance = (after.corners(simd) - before.corners(simd)).dot(Vector::all(to_share, before.forward));
                let least = (after.center - before.center).dot(before.forward).abs() * NEAR_FOLDING;
                may_fold |= Wide::any(!advance.over(least)) || before.area * after.area <= 0.0;
            }
            most_warp = Real::max(most_warp, warp(&slice[0], &slice[per_slice], &mesh, holds_texture));
            probes = &probes[per_slice..];
        }
        // With an odd number of intervals, the probes miss the deepest place of an arc by this much.
        let missed = 1.0 / (1.0 - (per_slice % 2) as f64 / (per_slice * per_slice) as f64);
        // A roll of whole turns does not show between a slice's ends, so it is summed from probe to probe as well.
        let twist = Real::max(twist * per_slice as f64 * mesh.widest, most_warp) / 4.0;
        Errors { sag: square_sag.greatest().sqrt() * missed, twist, may_fold }
    }
}

/// Gives bounds that hold a piece, from its probes, which are grown by the longest step between two.
fn sampled_bounds(piece: &BentPiece, probes: &[SliceProbe]) -> Bounds {
    let ([least, most], [from, to], mesh) = (piece.extent(), piece.distances(), piece.mesh);
    let (overhang, steps) = (mesh.coarseness().overhang, (probes.len() - 1) as f64);
    let scale = probes.iter().map(|probe| probe.scale * probe.shear).fold(0.0, f64::max);
    let along_path = (to - from) / steps / piece.offset_curve.stretch.path.settings.distance_scale.min_element();
    let square_stride =
        probes.windows(2).map(|pair| pair[0].center.distance_squared(pair[1].center)).fold(0.0, f64::max);
    let stride = square_stride.sqrt().max(along_path);
    let relief = match piece.bend.course {
        Course::Ground { footings, .. } => {
            footings.windows(2).map(|pair| (pair[0].height - pair[1].height).abs()).fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    // A bevel's wedge swings round the path.
    let bevel = piece.offset_curve.corners.touching(to, to).next();
    let swing = bevel.map_or(0.0, |corner| 2.0 * corner.poses[0].position.distance(probes[probes.len() - 1].center));
    let past_ends = overhang * stride * steps / (mesh.bounds.size().x * (most - least)).max(1e-3);
    let reach = 1.25 * (mesh.girth() + overhang) * scale;
    Bounds::around(probes.iter().map(|probe| probe.center)).grown(reach + stride + relief + swing + past_ends + 0.01)
}
