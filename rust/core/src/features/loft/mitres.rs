//! Where a span ends in a corner, its last rings are sheared more and more, until they meet the next span's in one plane.
//!
//! The shear fades out within the mitre's own length, so the rest of the span and its texture stay square. On a slope the
//! two sides differ by a roll too, which is given a longer way to fade.

use glam::{DVec2, DVec3};

use super::folds::REACH;
use crate::curve::path::{Corner, MITRE_LIMIT, Shear};

/// In centimetres. A corner that moves no vertex this far needs no rings of its own.
const SLIGHT: f64 = 1.0;
/// What moves across the path fades out over this many times its size.
const RAMP: f64 = 10.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Mitre {
    /// A bevel has none.
    shear: Option<Shear>,
    /// This is how far from the corner the mitre needs, and how far it would like to reach.
    least: f64,
    pub fade: f64,
}

impl Mitre {
    /// `side` is 0 for the span that arrives. `points` hold the profile, across the corner's frame on that side.
    pub(super) fn new(corner: &Corner, side: usize, points: impl Iterator<Item = DVec2>) -> Self {
        let (forward, mut along, mut across) = (corner.frames[side].x, 0.0_f64, 0.0_f64);
        let shear = corner.shears.map(|shears| shears[side]);
        let shears = shear.map_or([DVec3::ZERO; 2], |shear| shear.at(1.0));
        let cosine = forward.dot(corner.frames[1 - side].x);
        let tangent = ((1.0 - cosine) / (1.0 + cosine).max(1e-9)).sqrt().clamp(MITRE_LIMIT - 0.3, REACH);
        for point in points {
            let moved = shears[0] * point.x + shears[1] * point.y;
            // The inside of a bevel still ends where the two sides cross.
            along =
                along.max(if corner.shears.is_some() { moved.dot(forward).abs() } else { point.length() * tangent });
            across = across.max(moved.reject_from_normalized(forward).length());
        }
        // The margin leaves the innermost edge some length.
        let least = 1.02 * along + SLIGHT;
        if along.max(across) < SLIGHT { Self::default() } else { Self { shear, least, fade: least + RAMP * across } }
    }

    /// Shortens the mitres at both ends of a span to share this much `room`. If they cannot, the folds take over.
    pub(super) fn share(mut pair: [Self; 2], room: f64) -> [Self; 2] {
        let (least, wanted) = (pair[0].least + pair[1].least, pair[0].fade + pair[1].fade);
        if least > room {
            return Default::default();
        }
        for mitre in pair.iter_mut().filter(|_| wanted > room) {
            mitre.fade = mitre.least + (mitre.fade - mitre.least) * ((room - least) / (wanted - least));
        }
        pair
    }

    /// Gives what it adds to the frame's Y and Z at this distance from its corner, if it reaches there.
    #[inline(always)]
    pub(super) fn shears_at(&self, distance: f64) -> Option<[DVec3; 2]> {
        (distance < self.fade)
            .then(|| self.shear.map_or([DVec3::ZERO; 2], |shear| shear.at(1.0 - distance / self.fade)))
    }
}
