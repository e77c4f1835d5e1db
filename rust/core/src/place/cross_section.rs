//! A Curve piece at one place along it, in plain `f64`.

use glam::{DVec2, DVec3};

use crate::path::cubic::Cubic;
use crate::path::{Frame, Side};
use crate::plan::{Bend, Course};
use crate::settings::{Rotation, Tilt};
use crate::site::{Footing, Lane};

/// The steepest that the ground's normal may pitch a piece's end.
const MOST_SLOPE: f64 = 3.0;

pub(crate) struct CrossSection {
    pub position: DVec3,
    /// With every roll and tilt.
    pub frame: Frame,
    pub scale: DVec2,
    /// What a mitre adds to the frame's Y and Z.
    pub shear: [DVec3; 2],
    /// What drives add to the direction in which the piece runs, which is otherwise the frame's X.
    pub(super) drift: DVec3,
    /// Before the offset.
    pub(super) on_path: DVec3,
    /// The settings' rolls, in turns and not wrapped.
    pub(super) roll: f64,
    /// Ups to choose from, the most natural first.
    pub(super) ups: [DVec3; 3],
}

impl CrossSection {
    /// `share` is 0 at the piece's start and 1 at its end. Past the section's ends, the lane goes straight on.
    pub(crate) fn new(lane: &Lane, bend: &Bend, share: f64, side: Side) -> Self {
        let mut section = match bend.course {
            Course::Link { curve, up } => Self::on_link(&curve, up, bend, share),
            _ => Self::on_lane(lane, bend, share, side),
        };
        let blend = |[start, end]: [f64; 2]| if share == 1.0 { end } else { start + (end - start) * share };
        let (base, rest) = (section.frame, 1.0 - share);
        if bend.tilt != [0.0; 2] {
            // What tilting both tangents adds to a Hermite curve.
            let [pitch, yaw] = bend.tilt;
            let lean = base.to_local(Rotation { roll: 0.0, pitch, yaw }.to_quat() * DVec3::X - DVec3::X);
            let length = (bend.ends[1] - bend.ends[0]) / lane.stretch.path.settings.distance_scale.max_element();
            section.position += lean * (share * rest * (rest - share) * length);
            section.frame = tilted(base, bend.tilt.map(|angle| angle * (1.0 - 6.0 * share * rest)));
        }
        section.frame = section.frame.rolled(blend(bend.rolls));
        section.roll += blend(bend.rolls);
        section.scale *= DVec2::from([0, 1].map(|axis| blend(bend.scales.map(|scale| scale[axis]))));
        let [by_y, by_z] = section.shear;
        section.shear =
            [section.frame.y, section.frame.z].map(|axis| by_y * axis.dot(base.y) + by_z * axis.dot(base.z));
        section
    }

    fn on_link(curve: &Cubic<DVec3>, up: DVec3, bend: &Bend, share: f64) -> Self {
        // One side for the whole link, so that a slack one does not turn over where it hangs straight down.
        let whole = Frame::new((curve.at(1.0) - curve.0[0]).normalize_or(DVec3::X), up);
        let x = curve.slope_at(share).normalize_or(whole.x);
        let frame = Frame::new(x, x.cross(whole.y));
        Self {
            position: curve.at(share) + whole.y * bend.offset.x + whole.z * bend.offset.y,
            frame,
            scale: DVec2::ONE,
            shear: [DVec3::ZERO; 2],
            drift: DVec3::ZERO,
            on_path: curve.at(share),
            roll: 0.0,
            ups: [up, frame.z, frame.y],
        }
    }

    fn on_lane(lane: &Lane, bend: &Bend, share: f64, side: Side) -> Self {
        let distance = bend.distance(share);
        let within = distance.clamp(0.0, lane.stretch.length);
        let spot = lane.spot(within, side, bend.offset);
        let (pose, scale) = (spot.pose, spot.pose.scale * spot.driving.scale);
        let mut section = Self {
            position: spot.position + spot.frame.x * (distance - within),
            frame: if lane.level.is_some() { pose.banked(None) } else { spot.frame },
            scale: DVec2::new(scale.y, scale.z),
            shear: spot.shear,
            drift: spot.frame.y * spot.driving.slope.x + spot.frame.z * spot.driving.slope.y,
            on_path: pose.position,
            roll: pose.roll,
            ups: [pose.up.normalize_or_zero(), pose.frame.z, pose.frame.y],
        };
        if let Course::Ground { footings, tilt, up } = bend.course {
            let (height, frame) = match tilt {
                None => (draped(footings, share), spot.frame),
                Some(Tilt::None) => (footings[0].height.min(footings[1].height), spot.frame),
                Some(tilt) => {
                    let run =
                        lane.stretch.local_length(bend.ends[0], bend.ends[1]) * pose.frame.x.dot(spot.frame.x).abs();
                    leaning([footings[0], footings[1]], spot.frame, run, share, tilt)
                }
            };
            section.position = section.position.reject_from_normalized(up) + up * (height + spot.offset.y);
            (section.frame, section.roll, section.ups) = (frame, 0.0, [up, frame.z, frame.y]);
        }
        section
    }
}

fn draped(footings: &[Footing], share: f64) -> f64 {
    let at = share * (footings.len() - 1) as f64;
    let index = (at as usize).min(footings.len() - 2);
    let (before, after, past) = (footings[index].height, footings[index + 1].height, at - index as f64);
    before * (1.0 - past) + after * past
}

/// The height and frame of a piece whose ends lie on the ground and along it, so that neighbours meet smoothly.
/// `level` is the lane's frame, and `run` the piece's length as seen from above.
fn leaning(ends: [Footing; 2], level: Frame, run: f64, share: f64, tilt: Tilt) -> (f64, Frame) {
    let run = run.max(1e-3);
    let [leave, arrive] =
        ends.map(|end| (-end.normal.dot(level.x) / end.normal.dot(level.z)).clamp(-MOST_SLOPE, MOST_SLOPE) * run);
    let curve = Cubic::hermite(ends[0].height, leave, ends[1].height, arrive);
    let within = share.clamp(0.0, 1.0);
    let height =
        if share == 1.0 { ends[1].height } else { curve.at(within) + curve.slope_at(within) * (share - within) };
    let rise = if share == 1.0 { arrive } else { curve.slope_at(within) };
    let up = if tilt == Tilt::Slope { level.z } else { ends[0].normal * (1.0 - within) + ends[1].normal * within };
    (height, Frame::new((level.x + level.z * (rise / run)).normalize(), up))
}

fn tilted(frame: Frame, [pitch, yaw]: [f64; 2]) -> Frame {
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) =
        (libm::sincos(yaw.to_radians()), libm::sincos(pitch.to_radians()));
    let (ahead, y) = (frame.x * cos_yaw + frame.y * sin_yaw, frame.y * cos_yaw - frame.x * sin_yaw);
    Frame { x: ahead * cos_pitch + frame.z * sin_pitch, y, z: frame.z * cos_pitch - ahead * sin_pitch }
}
