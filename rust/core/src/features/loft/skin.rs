//! A chunk's rings as plain positions, for collision.

use std::borrow::Cow;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3};

use super::profile::is_clockwise;
use super::ring::{LoftDrives, Sweep};
use super::tile::LoftTile;
use crate::base::memory::List;
use crate::curve::Curve;
use crate::curve::path::Samples;

/// An unbroken stretch of a loft's surface.
pub(crate) struct Skin<'a> {
    /// Ring after ring, with one for each point of `profile`. In our axes, local to the spline.
    pub positions: List<DVec3>,
    pub profile: &'a [DVec2],
    pub is_closed: bool,
    /// The front is opposite to the direction of the path × that of the profile.
    pub is_turned: bool,
    /// Triangles that fill the profile, if the loft is a solid: closed, capped and facing outward.
    pub fill: Cow<'a, [[u32; 3]]>,
}

impl<'a> LoftTile<'a> {
    pub(crate) fn skins(&self, curve: &Curve) -> List<Skin<'a>> {
        let (compiled, loft, parts) = (self.compiled, self.compiled.loft(), &self.track.parts);
        // A part without a grid uses no channel.
        let sweep = Sweep {
            compiled,
            path: &curve.path,
            channels: &curve.channels,
            driving: &LoftDrives::default(),
            level: curve.world.simd,
        };
        let samples = &mut Samples::zeroed();
        let skins = self.strips().map(|strip| {
            let mut positions = List::new();
            for part in &parts[strip.clone()] {
                if let Some(grid) = &part.grid {
                    positions.extend((0..grid.rings.len() - 1).flat_map(|ring| grid.row(ring).positions));
                    continue;
                }
                let (sweep, distances) = (sweep.over(&part.reach), part.distances());
                let mut lifts = self.track.lifts_of(part).iter();
                sweep.rings(samples, distances[..distances.len() - 1].iter().copied(), |ring| {
                    let lift = compiled.setup.up * lifts.next().copied().unwrap_or(0.0);
                    positions.extend(compiled.profile.points.iter().map(|&point| ring.place(point) + lift));
                });
            }
            positions.extend(self.border(strip.end - 1, 1).positions());
            // A pier may have no height at one of its ends.
            let caps = [self.cap(strip.start, 0), self.cap(strip.end - 1, 1)];
            let (outline, fill) = caps.into_iter().max_by_key(|(_, fill)| fill.len()).unwrap_or_default();
            let is_solid = loft.closed && is_clockwise(&outline) != loft.flip;
            Skin {
                positions,
                profile: &compiled.profile.points,
                is_closed: loft.closed,
                is_turned: self.is_turned(&parts[strip.start]),
                fill: if is_solid { fill } else { Cow::default() },
            }
        });
        skins.collect()
    }
}
