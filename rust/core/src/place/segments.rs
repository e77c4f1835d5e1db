//! Curve pieces as spline-mesh segments. There are few of them and each needs an up chosen, so this is plain `f64`.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{Segment, SegmentEnd};
use crate::path::cubic::{Cubic, nearest_whole};
use crate::path::{Frame, SAME_PLACE, Side, Stretch};
use crate::plan::{Bend, MeshPlacing};
use crate::{Bounds, Space};

/// The sine of the angle that an up should keep from a segment's direction: 30° is ample, and under 10° too little.
const AMPLE_CLEARANCE: f64 = 0.5;
const LEAST_CLEARANCE: f64 = 0.17;
/// Above this many turns, both rolls lose whole ones, so that `f32` still holds them well.
const MAX_TURNS: f64 = 16.0;
/// In centimetres: how far a spline mesh may carry a pivot astray.
const MAX_PIVOT_DRIFT: f64 = 1.0;

/// A Curve piece at one of its ends.
pub(crate) struct CrossSection {
    pub position: DVec3,
    /// With every roll and tilt.
    pub frame: Frame,
    pub scale: DVec2,
    /// Before the offset.
    on_path: DVec3,
    /// The settings' rolls, in turns and not wrapped.
    roll: f64,
    /// Ups to choose from, the most natural first.
    ups: [DVec3; 3],
}

impl CrossSection {
    /// `end` is 0 for the start and 1 for the end.
    pub(crate) fn new(section: &Stretch, bend: &Bend, end: usize) -> Self {
        let pose = section.pose(bend.ends[end], [Side::Leaving, Side::Arriving][end]);
        let banked = pose.frame.rolled(pose.roll);
        Self {
            position: pose.position + banked.y * bend.offset.x + banked.z * bend.offset.y,
            frame: tilted(banked, bend.tilt).rolled(bend.rolls[end]),
            scale: DVec2::new(pose.scale.y, pose.scale.z) * bend.scales[end],
            on_path: pose.position,
            roll: pose.roll + bend.rolls[end],
            ups: [pose.up.normalize_or_zero(), pose.frame.z, pose.frame.y],
        }
    }
}

fn tilted(frame: Frame, [pitch, yaw]: [f64; 2]) -> Frame {
    if pitch == 0.0 && yaw == 0.0 {
        return frame;
    }
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) =
        (libm::sincos(yaw.to_radians()), libm::sincos(pitch.to_radians()));
    let (ahead, y) = (frame.x * cos_yaw + frame.y * sin_yaw, frame.y * cos_yaw - frame.x * sin_yaw);
    Frame { x: ahead * cos_pitch + frame.z * sin_pitch, y, z: frame.z * cos_pitch - ahead * sin_pitch }
}

/// The segment in the host's space, with distances from `base`, and its bounds in ours.
pub(super) fn segment(
    section: &Stretch,
    bend: &Bend,
    base: f64,
    mesh: &MeshPlacing,
    space: &Space,
) -> (Segment, Bounds) {
    let ends = [0, 1].map(|end| CrossSection::new(section, bend, end));
    let [start, end] = &ends;
    let chord = start.on_path.distance(end.on_path);
    let stretch = if chord > SAME_PLACE { start.position.distance(end.position) / chord } else { 1.0 };
    let tangent_length = section.local_length(bend.ends[0], bend.ends[1]) * stretch;
    let curve =
        Cubic::hermite(start.position, start.frame.x * tangent_length, end.position, end.frame.x * tangent_length);

    let directions = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| curve.slope_at(t).normalize_or_zero());
    let (up, clearance) = choose_up(&ends, &directions);
    let turns_back = directions.windows(2).any(|pair| pair[0].dot(pair[1]) <= 0.0);

    // Each roll is the settings' own, plus the little that makes up for the spline mesh's frame not being ours.
    let [first_extra, last_extra] = [start, end].map(|end| Frame::new(end.frame.x, up).roll_to(end.frame.y) - end.roll);
    let first_extra = first_extra - nearest_whole(first_extra);
    let mut rolls = [start.roll + first_extra, end.roll + last_extra - nearest_whole(last_extra - first_extra)];
    if rolls[0].abs() > MAX_TURNS {
        rolls = rolls.map(|roll| roll - nearest_whole(rolls[0]));
    }

    let [first, last] = [0, 1].map(|i| SegmentEnd {
        position: (space.position_to_host(ends[i].position) + 0.0).into(),
        distance: space.length_to_host(bend.ends[i] - base),
        tangent: (space.position_to_host(ends[i].frame.x * tangent_length).as_vec3() + 0.0).into(),
        roll: (rolls[i] * TAU) as f32 + 0.0,
        scale: (ends[i].scale.as_vec2() + 0.0).into(),
    });
    let segment = Segment {
        start: first,
        end: last,
        up: (space.direction_to_host(up).as_vec3() + 0.0).into(),
        needs_baking: (turns_back || clearance < LEAST_CLEARANCE || defeats_mesh(mesh, &ends, rolls[1] - rolls[0]))
            .into(),
        ..Segment::default()
    };
    let girth = mesh.reach * start.scale.abs().max(end.scale.abs()).max_element();
    (segment, Bounds::around(curve.hull()).grown(girth))
}

/// A spline mesh turns inside out when it is mirrored. It also blends the offset that stands for a pivot in a straight
/// line, which cuts the corner of a roll.
fn defeats_mesh(mesh: &MeshPlacing, ends: &[CrossSection; 2], roll_change: f64) -> bool {
    if ends.iter().any(|end| end.scale.element_product() * mesh.scale.element_product() < 0.0) {
        return true;
    }
    let [start, end] = [0, 1].map(|i| DVec2::new(mesh.pivot.y, mesh.pivot.z) * ends[i].scale);
    let (sin, cos) = libm::sincos(roll_change.abs().min(1.0) * TAU / 2.0);
    start.length().max(end.length()) * (1.0 - cos) + start.distance(end) * sin / 2.0 > MAX_PIVOT_DRIFT
}

/// An up that no direction of the segment comes near, and the sine of its least angle to them.
fn choose_up([start, end]: &[CrossSection; 2], directions: &[DVec3; 5]) -> (DVec3, f64) {
    let shared = (0..3).map(|i| start.ups[i] + end.ups[i]);
    let mut best = (start.frame.z, -1.0);
    for up in shared.chain([start.frame.x.cross(end.frame.x), start.frame.z]).filter(|up| up.length_squared() > 0.01) {
        let up = up.normalize();
        let sines = directions.iter().chain([&start.frame.x, &end.frame.x]).map(|x| x.cross(up).length_squared());
        let clearance = sines.fold(1.0, f64::min).sqrt();
        if clearance > best.1 {
            best = (up, clearance);
        }
        if clearance > AMPLE_CLEARANCE {
            break;
        }
    }
    best
}
