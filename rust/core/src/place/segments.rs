//! Curve pieces as spline-mesh segments. There are few of them and each needs an up chosen, so this is plain `f64`.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{CrossSection, Segment, SegmentEnd};
use crate::path::cubic::{Cubic, nearest_whole};
use crate::path::{Frame, SAME_PLACE, Side};
use crate::plan::{Bend, Course, MeshPlacing};
use crate::site::Lane;
use crate::{Bounds, Space};

/// The sine of the angle that an up should keep from a segment's direction: 30° is ample, and under 10° too little.
const AMPLE_CLEARANCE: f64 = 0.5;
const LEAST_CLEARANCE: f64 = 0.17;
/// Above this many turns, both rolls lose whole ones, so that `f32` still holds them well.
const MAX_TURNS: f64 = 16.0;
/// In centimetres: how far a spline mesh may carry a pivot astray.
const MAX_PIVOT_DRIFT: f64 = 1.0;

/// The segment in the host's space, with distances from `base`, and its bounds in ours.
pub(super) fn segment(lane: &Lane, bend: &Bend, base: f64, mesh: &MeshPlacing, space: &Space) -> (Segment, Bounds) {
    let mut ends =
        [(0.0, Side::Leaving), (1.0, Side::Arriving)].map(|(at, side)| CrossSection::new(lane, bend, at, side));
    // A spline mesh cannot shear, so it turns to follow a lane that drives move aside.
    for end in ends.iter_mut().filter(|end| end.drift != DVec3::ZERO) {
        end.frame = Frame::new((end.frame.x + end.drift).normalize_or(end.frame.x), end.frame.z);
    }
    let [start, end] = &ends;
    let tangent_lengths = match bend.course {
        Course::Link { curve, .. } => [0.0, 1.0].map(|t| curve.slope_at(t).length()),
        _ => {
            let chord = start.on_path.distance(end.on_path);
            let stretch = if chord > SAME_PLACE { start.position.distance(end.position) / chord } else { 1.0 };
            [lane.stretch.local_length(bend.ends[0], bend.ends[1]) * stretch; 2]
        }
    };
    let tangents = [0, 1].map(|i| ends[i].frame.x * tangent_lengths[i]);
    let curve = Cubic::hermite(start.position, tangents[0], end.position, tangents[1]);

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
        tangent: (space.position_to_host(tangents[i]).as_vec3() + 0.0).into(),
        roll: (rolls[i] * TAU) as f32 + 0.0,
        scale: (ends[i].scale.as_vec2() + 0.0).into(),
    });
    let draped = if let Course::Ground { footings, tilt: None, .. } = bend.course { Some(footings) } else { None };
    let is_reshaped = draped.is_some() || bend.window != [0.0, 1.0];
    let is_defeated = turns_back || clearance < LEAST_CLEARANCE || defeats_mesh(mesh, &ends, rolls[1] - rolls[0]);
    let segment = Segment {
        start: first,
        end: last,
        up: (space.direction_to_host(up).as_vec3() + 0.0).into(),
        needs_baking: (is_reshaped || is_defeated).into(),
        ..Segment::default()
    };
    let girth = mesh.reach * start.scale.abs().max(end.scale.abs()).max_element();
    let overhang =
        (bend.window[0].max(1.0 - bend.window[1]).max(0.0) / (bend.window[1] - bend.window[0])) * tangent_lengths[0];
    let relief = draped.map_or(0.0, |footings| {
        footings.iter().map(|footing| (footing.height - footings[0].height).abs()).fold(0.0, f64::max)
    });
    (segment, Bounds::around(curve.hull()).grown(girth + overhang + relief))
}

/// A spline mesh turns inside out when it is mirrored. It also blends the offset that stands for a pivot in a straight
/// line, which cuts the corner of a roll.
fn defeats_mesh(mesh: &MeshPlacing, ends: &[CrossSection; 2], roll_change: f64) -> bool {
    if ends.iter().any(|end| end.scale.element_product() * mesh.scale.element_product() < 0.0) {
        return true;
    }
    if (mesh.pivot.y, mesh.pivot.z) == (0.0, 0.0) {
        return false;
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
