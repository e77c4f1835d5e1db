//! Mitres: where the path kinks, cross-sections are sheared along it until both sides meet in one plane.

use glam::DVec3;

use super::{Frame, Pose, SAME_PLACE, Side, Stretch, to_distance};
use crate::base::hash::{fold, hash};
use crate::base::memory::List;

/// cos 1°: a sharper turn is a corner, for restarts and zones.
pub(crate) const CORNER: f64 = 0.999_847_695_156_391_3;
/// cos 0.1°: a sharper turn is mitred.
const KINK: f64 = 0.999_998_476_913_287_7;
/// A mitre may be this many times as long as what it joins is wide. A sharper corner, of over 132.8°, is bevelled.
pub(crate) const MITRE_LIMIT: f64 = 2.5;
/// The shear fades over twice the length that it moves the outermost vertex, so that no slice turns over.
const FADE: f64 = 2.0;
/// In radians, between the two sides of a mitre.
const MOST_ROLL: f64 = 2.4;
/// A larger point scale does not lengthen the fade.
const MOST_SCALE: f64 = 4.0;

fn is_kink([before, after]: [DVec3; 2]) -> bool {
    before.dot(after) < KINK
}

/// What a mitre does to the cross-sections on one of its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shear {
    frame: Frame,
    /// This is the mitre plane's normal, with a length that makes its part along the frame's X one.
    slant: DVec3,
    /// In radians, from Y toward Z.
    roll: f64,
}

impl Shear {
    /// Gives what is added to the frame's Y and Z. `weight` is 1 at the corner, and 0 where the mitre has faded out.
    pub(crate) fn at(&self, weight: f64) -> [DVec3; 2] {
        let (Frame { x, y, z }, (sin, cos)) = (self.frame, libm::sincos(self.roll * weight));
        [(y * cos + z * sin, y), (z * cos - y * sin, z)]
            .map(|(axis, own)| axis - x * (axis.dot(self.slant) * weight) - own)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    /// From the stretch's start.
    pub at: f64,
    /// Arriving and leaving, like the rest.
    pub poses: [Pose; 2],
    pub frames: [Frame; 2],
    /// These make the two frames meet. `None` is a bevel.
    pub shears: Option<[Shear; 2]>,
    /// How far the shear reaches.
    pub fades: [f64; 2],
}

impl Corner {
    /// The corner between two spans at `distance`, if there is one. It may be at an end of the stretch.
    /// `level` is as in [`Pose::banked`], and `girth` is how far what is mitred reaches from the path.
    pub(crate) fn at(stretch: &Stretch, distance: f64, girth: f64, level: Option<DVec3>) -> Option<Self> {
        let poses = stretch.poses_around(distance, is_kink)?;
        let frames = poses.map(|pose| pose.banked(level));
        let normal = (frames[0].x + frames[1].x).normalize_or_zero();
        let cosine = frames[0].x.dot(normal);
        if cosine * stretch.mitre_limit < 1.0 {
            return Some(Self { at: distance, poses, frames, shears: None, fades: [0.0; 2] });
        }
        // On a slope the two frames differ by a roll as well, and meet halfway. Nearly opposite ones do not try to.
        let carried = frames[0].y.reflect(normal);
        let roll = libm::atan2(carried.dot(frames[1].z), carried.dot(frames[1].y));
        let half = if roll.abs() < MOST_ROLL { roll * 0.5 } else { 0.0 };
        let shears =
            [(0, -half), (1, half)].map(|(side, roll)| Shear { frame: frames[side], slant: normal / cosine, roll });
        let tangent = (1.0 - cosine * cosine).max(0.0).sqrt() / cosine;
        let scale = poses[0].scale.abs().with_x(1.0).max_element().min(MOST_SCALE);
        let fade = FADE * tangent * girth * scale * stretch.path.settings.distance_scale.max_element();
        Some(Self { at: distance, poses, frames, shears: Some(shears), fades: [fade; 2] })
    }

    /// Gives a hash of how the path turns there, wherever that is.
    pub(crate) fn shape_hash(&self) -> u64 {
        let vectors = self.frames.iter().flat_map(|frame| [frame.x, frame.y]).chain([self.poses[0].scale]);
        hash(vectors.flat_map(|vector| vector.to_array()).map(f64::to_bits))
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        [self.at, self.fades[0], self.fades[1]].into_iter().map(f64::to_bits).fold(self.shape_hash(), fold)
    }
}

/// In order along a stretch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corners(List<Corner>);

impl Corners {
    /// Those that touch a part of `stretch`. `joined` says which of its ends may be mitred.
    pub(crate) fn find(
        stretch: &Stretch,
        joined: [bool; 2],
        [from, to]: [f64; 2],
        girth: f64,
        level: Option<DVec3>,
    ) -> Self {
        // Twice the longest fade, since each is cut short by the corners beside it.
        let margin =
            2.0 * FADE * stretch.mitre_limit * MOST_SCALE * girth * stretch.path.settings.distance_scale.max_element();
        let (near, far) = (from - margin - SAME_PLACE, to + margin + SAME_PLACE);
        let inner = stretch.joints(near, far).filter(|joint| is_kink(joint.1)).map(|joint| to_distance(joint.0));
        let inner = inner.filter(|&at| at > SAME_PLACE && at < stretch.length - SAME_PLACE);
        let ends =
            [(joined[0] && near <= 0.0).then_some(0.0), (joined[1] && far >= stretch.length).then_some(stretch.length)];
        let places = ends[0].into_iter().chain(inner).chain(ends[1]);
        let mut corners: List<_> = places.filter_map(|at| Corner::at(stretch, at, girth, level)).collect();
        for i in 0..corners.len() {
            let before = i.checked_sub(1).map_or(0.0, |before| corners[before].at);
            let after = corners.get(i + 1).map_or(stretch.length, |after| after.at);
            let Corner { at, fades, .. } = &mut corners[i];
            *fades = [fades[0].min(*at - before), fades[1].min(after - *at)];
        }
        corners.retain(|corner| corner.touches(from, to));
        Self(corners)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that lie between two distances, or whose shear reaches there.
    pub(crate) fn touching(&self, from: f64, to: f64) -> impl Iterator<Item = &Corner> {
        let first = self.0.partition_point(|corner| corner.at < from - SAME_PLACE).saturating_sub(1);
        let end = self.0.partition_point(|corner| corner.at <= to + SAME_PLACE).saturating_add(1).min(self.0.len());
        self.0[first..end.max(first)].iter().filter(move |corner| corner.touches(from, to))
    }

    /// What is added to the frame's Y and Z at a distance.
    pub(crate) fn shear(&self, distance: f64, side: Side) -> [DVec3; 2] {
        self.touching(distance, distance).fold([DVec3::ZERO; 2], |[y, z], corner| {
            let Some(shears) = corner.shears else { return [y, z] };
            let past = distance - corner.at;
            let (side, weight) = match past.abs() <= SAME_PLACE {
                true => (usize::from(side == Side::Leaving), 1.0),
                false => (usize::from(past > 0.0), (1.0 - past.abs() / corner.fades[usize::from(past > 0.0)]).max(0.0)),
            };
            let added = shears[side].at(weight);
            [y + added[0], z + added[1]]
        })
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.iter().map(Corner::fingerprint).fold(0, fold)
    }
}

impl Corner {
    fn touches(&self, from: f64, to: f64) -> bool {
        self.at - self.fades[0] <= to + SAME_PLACE && self.at + self.fades[1] >= from - SAME_PLACE
    }
}
