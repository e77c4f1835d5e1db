//! The true sweep in `f64`: where the profile stands at any distance.

use std::borrow::Cow;

use glam::{DVec2, DVec3};

use super::compiled::CompiledLoft;
use super::mitres::Mitre;
use super::parts::PartReach;
use crate::WarningCode;
use crate::base::hash::{fold, hash};
use crate::base::memory::List;
use crate::base::simd::SimdLevel;
use crate::curve::path::{Corner, Path, Pose, Samples, Side, Stretch, Ticks, to_distance, to_ticks};
use crate::curve::{Channels, Drives};
use crate::model::settings::{Channel, Loft};

/// One copy of the profile, before the ground moves it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ring {
    /// From the start of its span.
    pub distance: f64,
    /// On the path.
    pub center: DVec3,
    /// With the offset to the side. It is this that stands on the ground.
    pub foot: DVec3,
    /// The offset upward.
    pub rise: DVec3,
    pub forward: DVec3,
    /// With the scale, like the next.
    pub right: DVec3,
    pub up: DVec3,
    /// The points' roll, in turns.
    pub roll: f64,
    /// That of the channel.
    pub opacity: f64,
    /// A mitre shears it.
    pub is_mitred: bool,
}

impl Ring {
    pub(super) fn place(&self, point: DVec2) -> DVec3 {
        self.foot + self.rise + self.vector(point)
    }

    pub(super) fn vector(&self, vector: DVec2) -> DVec3 {
        self.right * vector.x + self.up * vector.y
    }

    /// Gives the point of the profile that is nearest to a position.
    pub(super) fn project(&self, position: DVec3) -> DVec2 {
        let (arm, normal) = (position - self.foot - self.rise, self.right.cross(self.up));
        DVec2::new(arm.cross(self.up).dot(normal), self.right.cross(arm).dot(normal))
            / normal.length_squared().max(1e-30)
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.right.cross(self.up).dot(self.forward) < 0.0
    }

    pub(super) fn fingerprint(&self) -> u64 {
        hash_vectors(0, &[self.foot + self.rise, self.forward, self.right, self.up])
    }
}

pub(super) fn hash_vectors(state: u64, vectors: &[DVec3]) -> u64 {
    vectors.iter().flat_map(DVec3::to_array).map(f64::to_bits).fold(state, fold)
}

/// A loft's uses of channels, with the channels found.
#[derive(Default)]
pub(super) struct LoftDrives {
    pub whole: Drives,
    /// Each is for one of the profile's given points.
    points: List<(usize, Drives)>,
    opacity: Option<usize>,
    /// All of those, each once.
    channels: List<usize>,
    /// What to warn of on each rebuild.
    pub notes: List<(WarningCode, String)>,
}

impl LoftDrives {
    pub(super) fn new(loft: &Loft, channels: &[Channel]) -> Self {
        let notes = &mut List::new();
        let whole = Drives::new(&loft.drives, channels, notes);
        let points = loft.profile.iter().map(|point| Drives::new(&point.drives, channels, notes)).enumerate();
        let points: List<_> = points.filter(|(_, drives)| !drives.is_empty()).collect();
        let name = Some(&loft.opacity.channel).filter(|name| !name.is_empty());
        let opacity = name.and_then(|name| Channels::find(channels, name).map_err(|note| notes.push(note)).ok());
        let drives = points.iter().map(|(_, drives)| drives).chain([&whole]);
        let mut channels: List<_> = drives.flat_map(Drives::channels).chain(opacity).collect();
        channels.sort_unstable();
        channels.dedup();
        notes.dedup();
        Self { whole, points, opacity, channels, notes: std::mem::take(notes) }
    }
}

/// All that rings depend on, but for the ground.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub compiled: &'a CompiledLoft,
    pub path: &'a Path,
    pub channels: &'a Channels,
    pub driving: &'a LoftDrives,
    pub level: SimdLevel,
}

impl<'a> Sweep<'a> {
    pub(super) fn over(self, reach: &PartReach) -> SpanSweep<'a> {
        let span = reach.span(self.path, self.compiled);
        let mut sweep =
            SpanSweep { sweep: self, compiled: self.compiled, span, reach: *reach, mitres: Default::default() };
        if reach.corners != [0; 2] {
            sweep.mitres =
                Mitre::share([0, 1].map(|end| sweep.mitre(end).unwrap_or_default()), to_distance(reach.room));
        }
        sweep
    }

    /// A hash of all that the rings of `reach` depend on, wherever along the path it lies.
    pub(super) fn key(&self, reach: &PartReach) -> u64 {
        let mut key = hash([self.compiled.serial, reach.serial, reach.ticks[0] as u64, reach.ticks[1] as u64]);
        if reach.corners != [0; 2] {
            key = hash([key, reach.corners[0], reach.corners[1], reach.room as u64]);
            // A mitre's length depends on the profile at its corner, which may lie in another part.
            let span = reach.span(self.path, self.compiled).ticks_of([0.0, f64::MAX]);
            key = self.driving.channels.iter().map(|&channel| self.channels.fingerprint(channel, span)).fold(key, fold);
        }
        for &channel in &self.driving.channels {
            // Each key has a ring, even where the channel is flat and its curve does not show the key.
            let keys =
                self.channels.keys_within(channel, reach.on_path()).map(|(at, _)| (at - reach.on_path()[0]) as u64);
            key = keys.fold(fold(key, self.channels.fingerprint(channel, reach.on_path())), fold);
        }
        key
    }
}

/// The sweep over one part of a span. Distances are from the span's start.
pub(super) struct SpanSweep<'a> {
    sweep: Sweep<'a>,
    pub compiled: &'a CompiledLoft,
    pub span: Stretch<'a>,
    pub reach: PartReach,
    /// These are at the span's start and end.
    mitres: [Mitre; 2],
}

impl SpanSweep<'_> {
    fn mitre(&self, end: usize) -> Option<Mitre> {
        let (distance, side) = (self.span.length * end as f64, 1 - end);
        let corner =
            Corner::at(&self.span, distance, 0.0, self.compiled.level()).filter(|_| self.reach.corners[end] != 0)?;
        let (ring, frame) = (self.ring_at(distance, &corner.poses[side]), corner.frames[side]);
        let points = self.driven_points(distance).map(|(_, point)| point).chain(self.compiled.profile.corners);
        let arms = points.map(|point| ring.place(point) - ring.center);
        Some(Mitre::new(&corner, side, arms.map(|arm| DVec2::new(arm.dot(frame.y), arm.dot(frame.z)))))
    }

    /// Gives where its mitres fade out, for those that it has.
    pub(super) fn mitre_ends(&self) -> [Option<f64>; 2] {
        let [start, end] = self.mitres.map(|mitre| Some(mitre.fade).filter(|&fade| fade > 0.0));
        [start, end.map(|fade| self.span.length - fade)]
    }

    #[inline(always)]
    fn side(&self, distance: f64) -> Side {
        if distance >= self.reach.ends()[1] { Side::Arriving } else { Side::Leaving }
    }

    #[inline(always)]
    fn locate(&self, distance: f64) -> (Ticks, Side) {
        (self.span.start + to_ticks(distance), self.side(distance))
    }

    /// Gives `visit` the ring at each distance.
    pub(super) fn rings(
        &self,
        samples: &mut Samples,
        distances: impl IntoIterator<Item = f64>,
        mut visit: impl FnMut(Ring),
    ) {
        let places = distances.into_iter().map(|distance| (distance, self.side(distance)));
        samples.for_each(self.sweep.level, &self.span, places, |distance, pose| visit(self.ring_at(distance, &pose)));
    }

    /// Gives the rings at a few distances.
    pub(super) fn some_rings<const N: usize>(&self, samples: &mut Samples, distances: [f64; N]) -> [Ring; N] {
        let (mut rings, mut count) = ([Ring::default(); N], 0);
        self.rings(samples, distances, |ring| (rings[count], count) = (ring, count + 1));
        rings
    }

    #[inline(always)]
    fn ring_at(&self, distance: f64, pose: &Pose) -> Ring {
        let (Sweep { channels, driving, .. }, loft) = (self.sweep, self.compiled.loft());
        let (tick, side) = self.locate(distance);
        let driven = driving.whole.at(channels, tick, side);
        let frame = pose.banked(self.compiled.level());
        let (rolled, scale) = (frame.rolled(loft.roll / 360.0), pose.scale * driven.scale);
        let opacity = driving.opacity.and_then(|channel| channels.at(channel, tick, side));
        let shears = self.mitres[0]
            .shears_at(distance.max(0.0))
            .or_else(|| self.mitres[1].shears_at((self.span.length - distance).max(0.0)));
        let sheared = |axis: DVec3| shears.map_or(axis, |[y, z]| axis + y * axis.dot(frame.y) + z * axis.dot(frame.z));
        Ring {
            distance,
            is_mitred: shears.is_some(),
            center: pose.position,
            foot: pose.position + sheared(frame.y) * (loft.offset.x + driven.offset.y),
            rise: sheared(frame.z) * (loft.offset.y + driven.offset.z),
            forward: frame.x,
            right: sheared(rolled.y) * (loft.scale.x * scale.y),
            up: sheared(rolled.z) * (loft.scale.y * scale.z),
            roll: pose.roll,
            opacity: opacity.map_or(1.0, |[value, _]| value),
        }
    }

    /// The given points that channels move, each with its index.
    pub(super) fn driven_points(&self, distance: f64) -> impl Iterator<Item = (usize, DVec2)> {
        let (tick, side) = self.locate(distance);
        self.sweep.driving.points.iter().map(move |(index, drives)| {
            let (driven, point) =
                (drives.at(self.sweep.channels, tick, side), self.compiled.loft().profile[*index].position);
            (*index, DVec2::new(point.x * driven.scale.y + driven.offset.y, point.y * driven.scale.z + driven.offset.z))
        })
    }

    /// All the profile's points.
    pub(super) fn points(&self, distance: f64) -> Cow<'_, [DVec2]> {
        if self.sweep.driving.points.is_empty() {
            return Cow::Borrowed(&self.compiled.profile.points);
        }
        let mut given: List<_> = self.compiled.loft().profile.iter().map(|point| point.position).collect();
        self.driven_points(distance).for_each(|(index, point)| given[index] = point);
        self.compiled.profile.through(&given).collect()
    }

    pub(super) fn is_driven(&self) -> bool {
        !self.sweep.driving.channels.is_empty()
    }

    /// Where its channels have keys, ends included, and whether each is a step.
    pub(super) fn keys(&self) -> impl Iterator<Item = (f64, bool)> {
        let keys =
            self.sweep.driving.channels.iter().flat_map(|&i| self.sweep.channels.keys_within(i, self.reach.on_path()));
        keys.map(|(tick, is_step)| (to_distance(tick - self.span.start), is_step))
    }
}
