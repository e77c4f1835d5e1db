//! One Curve piece, with its random values drawn. Segments and baked geometry both start from this.

use glam::DVec2;

use super::{Draw, Draws, Rules};
use crate::limits::MIN_STEP;
use crate::path::{Stretch, to_distance};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    /// From the section's start.
    pub ends: [f64; 2],
    /// Right and up, in the frame.
    pub offset: DVec2,
    /// In turns, at each end, on top of the frame's own. It is linear between.
    pub rolls: [f64; 2],
    /// Pitch and yaw of both tangents, in degrees.
    pub tilt: [f64; 2],
    /// Across and up at each end, on top of the point scale.
    pub scales: [DVec2; 2],
}

impl Bend {
    /// `None` if the piece is too short to keep.
    pub(crate) fn new(rules: &Rules, section: &Stretch, draws: Draws, ordinal: u32) -> Option<Self> {
        let (stepping, placing, random) = (&rules.stepping, &rules.placing, &rules.placing.random);
        let draw = |draw, interval| draws.value(ordinal, draw, interval);
        // The end is worked out from the next piece's start, so that without spacing the two are the same number.
        let shift = draw(Draw::OffsetX, random.offset[0]);
        let ends = [stepping.distance(ordinal), stepping.distance(ordinal + 1) - stepping.spacing]
            .map(|end| (end + shift).clamp(0.0, section.length));
        if ends[1] - ends[0] < MIN_STEP {
            return None;
        }

        let scale_of = |ordinal: u32, [uniform, y, z]: [Draw; 3]| {
            let factor = |draw, interval| draws.value(ordinal, draw, interval).max(0.0);
            let own = DVec2::new(factor(y, random.scale.axes[1]), factor(z, random.scale.axes[2]));
            DVec2::new(placing.scale.y, placing.scale.z) * own * factor(uniform, random.scale.uniform)
        };
        let start_draws = [Draw::Scale, Draw::ScaleY, Draw::ScaleZ];
        let end_draws =
            if random.scale.same_ends { start_draws } else { [Draw::EndScale, Draw::EndScaleY, Draw::EndScaleZ] };
        let start_scale = match ordinal.checked_sub(1) {
            Some(previous) if random.scale.match_previous => scale_of(previous, end_draws),
            _ => scale_of(ordinal, start_draws),
        };

        let roll = (placing.rotation.roll + draw(Draw::Roll, random.rotation.roll)) / 360.0;
        let share = |end: f64| (to_distance(section.start) + end) / to_distance(section.path.length());
        let drawn_offset = DVec2::new(draw(Draw::OffsetY, random.offset[1]), draw(Draw::OffsetZ, random.offset[2]));
        Some(Self {
            ends,
            offset: DVec2::from(placing.offset) + drawn_offset,
            rolls: ends.map(|end| roll + placing.twist * share(end)),
            tilt: [draw(Draw::Pitch, random.rotation.pitch), draw(Draw::Yaw, random.rotation.yaw)],
            scales: [start_scale, scale_of(ordinal, end_draws)],
        })
    }
}
