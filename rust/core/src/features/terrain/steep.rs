//! Where a bank cannot have its slope, so that the ground steps: the zones for retaining walls.
//!
//! That is where the bank has not met the ground within its reach, where another road's cutting undermines the bed, and
//! where a higher bed lies right beside it.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::bed::{Bed, Part, Role};
use super::kernel::Banks;
use super::pad::Pad;
use super::shaped::ShapedTerrain;
use crate::Bounds;
use crate::base::hash::IdMap;
use crate::base::memory::List;
use crate::context::News;
use crate::curve::path::{Path, Ticks, to_distance, to_ticks};
use crate::curve::{Leg, Legs};

/// In centimetres: a lower step is none.
const LEAST_STEP: f64 = 5.0;
/// In centimetres: how much higher a bed right beside this one must be to need a wall.
const LEAST_WALL: f64 = 50.0;
/// The planes of a road's own pads may part by this share of how far apart along it they are.
const DRIFT: f64 = 0.1;
/// Round a pad's end, the reach is probed in this many more directions on each side.
const END_PROBES: u32 = 6;

/// Each word has a bit for each pad of a part.
#[derive(Clone, Copy, Default)]
struct Faults {
    /// These are for the left and the right.
    steep: [u64; 2],
    off_grid: u64,
}

/// The faults of each part of one bed, in its order.
#[derive(Default)]
pub(crate) struct Steepness(List<Faults>);

impl Steepness {
    /// `around` gives the terrain with every bed that may reach into a box. `old` is the last bed with its faults, and
    /// `news` has all that has happened to the terrain since.
    pub(crate) fn new(
        bed: &Bed,
        old: Option<(&Bed, &Self)>,
        news: &News,
        around: impl FnOnce(&Bounds) -> ShapedTerrain,
    ) -> Self {
        let known = old.iter().flat_map(|(bed, faults)| bed.parts.iter().zip(&faults.0));
        let known: IdMap<_> = known.map(|(part, faults)| (part.2.serial, *faults)).collect();
        let still = |index: usize| {
            // The base is probed as far as the banks reach, and other beds only at the part's own edges.
            let probed = if news.has_new_base { &bed.boxes[index] } else { &bed.parts[index].2.bounds };
            let is_stale = news.ground.iter().any(|changed| changed.overlaps(probed));
            known.get(&bed.parts[index].2.serial).copied().filter(|_| !is_stale)
        };
        let kept: List<_> = (0..bed.parts.len()).map(still).collect();
        let shaped = around(&Bounds::holding((0..kept.len()).filter(|&at| kept[at].is_none()).map(|at| bed.boxes[at])));
        let banks = Banks::new(bed.settings());
        let faults = kept.into_iter().zip(&bed.parts);
        Self(faults.map(|(kept, part)| kept.unwrap_or_else(|| faults_of(&part.2, &banks, &shaped))).collect())
    }

    /// Gives where the pads lie whose bits are set.
    fn stretches(&self, bed: &Bed, bits: impl Fn(&Faults) -> u64) -> impl Iterator<Item = [Ticks; 2]> {
        bed.parts.iter().zip(&self.0).flat_map(move |((_, start, part), faults)| {
            let (bits, pads) = (bits(faults), part.pads.iter().enumerate());
            let marked = pads.take(if bits == 0 { 0 } else { 64 }).filter(move |(index, _)| bits >> index & 1 != 0);
            marked.map(move |(_, pad)| pad.distances.map(|distance| start + to_ticks(distance)))
        })
    }

    /// Gives where the bank on one side is too steep. 0 is the left.
    pub(crate) fn legs(&self, bed: &Bed, side: usize, path: &Path) -> Legs {
        Legs::union(self.stretches(bed, |faults| faults.steep[side]).map(|[from, to]| Leg::new(from, to)), path)
    }

    /// Gives the first stretch that is off the grid, in centimetres.
    pub(crate) fn off_grid(&self, bed: &Bed, path: &Path) -> Option<[f64; 2]> {
        let legs =
            Legs::union(self.stretches(bed, |faults| faults.off_grid).map(|[from, to]| Leg::new(from, to)), path);
        legs.first().map(|leg| [leg.from, leg.to].map(to_distance))
    }
}

fn faults_of(part: &Part, banks: &Banks, shaped: &ShapedTerrain) -> Faults {
    let (terrain, mut faults) = (&*shaped.terrain, Faults::default());
    let others = shaped.pads_near(&Bounds::holding(part.pads.iter().map(Pad::bounds)));
    for (index, pad) in part.pads.iter().enumerate().filter(|_| part.role == Role::Bed) {
        if !terrain.covers(pad.center.truncate()) {
            faults.off_grid |= 1 << index;
            continue;
        }
        // Only a pad at another height can be in conflict with this one, and on most roads there is none near.
        let may_conflict = |(other, own): &&(&Pad, &Banks)| may_conflict((pad, banks), (other, own), terrain.diagonal);
        let rivals: List<_> = others.iter().filter(may_conflict).copied().collect();
        let probe = Probe { pad, banks, rivals: &rivals, shaped };
        for (bits, side) in faults.steep.iter_mut().zip([-1.0, 1.0]) {
            *bits |= u64::from(probe.is_steep(side)) << index;
        }
    }
    faults
}

/// Is false only if neither of two pads can be in the way of the other.
fn may_conflict((pad, banks): (&Pad, &Banks), (other, own): (&Pad, &Banks), margin: f64) -> bool {
    let at = pad.local(other.center.truncate());
    let spread = |pad: &Pad| (pad.half + margin).element_sum();
    let gap = (at.length() - spread(pad) - spread(other)).max(0.0);
    let tilt = |pad: &Pad| pad.slope.abs().dot(pad.half + margin);
    let step = ((other.center.z - own.sink) - (pad.center.z - banks.sink)).abs() + tilt(pad) + tilt(other);
    let (allowed, tangent) = (LEAST_STEP + DRIFT * at.x.abs(), own.tangents[0].unwrap_or(0.0));
    // The pads of one road mostly go on in nearly one plane, however steep that is.
    let parting = || {
        let slopes = pad.along.rotate(pad.slope) - other.along.rotate(other.slope);
        ((other.center.z - own.sink) - (pad.plane(at) - banks.sink)).abs() + slopes.length() * spread(other)
    };
    gap <= own.reach && step > allowed + gap * tangent && (pad.slope.length() > tangent || parting() > allowed)
}

/// Looks at the banks of one pad.
struct Probe<'a> {
    pad: &'a Pad,
    banks: &'a Banks,
    rivals: &'a [(&'a Pad, &'a Banks)],
    shaped: &'a ShapedTerrain,
}

impl Probe<'_> {
    /// `side` is -1 for the left, and 1 for the right.
    fn is_steep(&self, side: f64) -> bool {
        let (pad, margin) = (self.pad, self.shaped.terrain.diagonal);
        let half = pad.half + margin;
        let mut along_side = [-1.0, 0.0, 1.0].into_iter().map(|u| DVec2::new(u * pad.half.x, side * half.y));
        let round_end = |end: f64| {
            let corner = DVec2::new(end * half.x, side * half.y);
            let turns = (1..=END_PROBES).map(|step| libm::sincos(FRAC_PI_2 * f64::from(step) / f64::from(END_PROBES)));
            let mut outward = turns.map(|(sine, cosine)| DVec2::new(end * sine, side * cosine));
            outward.any(|way| self.runs_out(corner, way)) || self.is_in_conflict(corner)
        };
        along_side.any(|edge| self.runs_out(edge, DVec2::Y * side) || self.is_in_conflict(edge))
            || [-1.0, 1.0].into_iter().zip(pad.is_end).any(|(end, is_end)| is_end && round_end(end))
    }

    /// Says whether the bank from a place on the pad's edge has yet to meet the base at the end of its reach.
    fn runs_out(&self, edge: DVec2, outward: DVec2) -> bool {
        let (terrain, at) = (&*self.shaped.terrain, edge + outward * self.banks.reach);
        let Some((base, _)) = terrain.base(self.pad.place(at)).filter(|_| !self.banks.has_falloff) else {
            return false;
        };
        let bank = |tangent| self.pad.bank(at, terrain.diagonal, tangent) - self.banks.sink;
        self.banks.tangents.iter().flatten().any(|&tangent| (base - bank(tangent)) * tangent.signum() > LEAST_STEP)
    }

    fn is_in_conflict(&self, edge: DVec2) -> bool {
        let (place, margin) = (self.pad.place(edge), self.shaped.terrain.diagonal);
        let (height, [cuts, fills]) =
            (self.pad.plane(edge) - self.banks.sink, self.banks.tangents.map(|it| it.is_some()));
        self.rivals.iter().any(|(other, banks)| {
            let (at, drift) = (other.local(place), DRIFT * self.pad.local(other.center.truncate()).x.abs());
            let gap = (at.abs() - other.half - margin).max(DVec2::ZERO).length();
            let is_within = gap <= if banks.has_falloff { 0.0 } else { banks.reach };
            let cutting =
                banks.tangents[0].filter(|_| fills && is_within).map(|tangent| other.bank(at, margin, tangent));
            let bed = banks.tangents[1].filter(|_| cuts && gap == 0.0).map(|_| other.plane(at));
            cutting.is_some_and(|cutting| cutting - banks.sink < height - LEAST_STEP - drift)
                || bed.is_some_and(|bed| bed - banks.sink > height + LEAST_WALL + drift)
        })
    }
}
