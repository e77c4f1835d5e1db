//! A chunk's rings as plain positions, for collision.

use std::borrow::Cow;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3};

use super::profile::is_clockwise;
use super::ring::{Driving, Sweep};
use super::tile::Tile;
use crate::Layout;
use crate::memory::List;
use crate::path::Samples;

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

impl<'a> Tile<'a> {
    pub(crate) fn skins(&self, layout: &Layout) -> List<Skin<'a>> {
        let (recipe, loft, parts) = (self.recipe, self.recipe.loft(), &self.track.parts);
        // A part without a grid uses no channel.
        let sweep = Sweep {
            recipe,
            path: &layout.path,
            channels: &layout.channels,
            driving: &Driving::default(),
            level: layout.world.simd,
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
                    let lift = recipe.setup.up * lifts.next().copied().unwrap_or(0.0);
                    positions.extend(recipe.profile.points.iter().map(|&point| ring.place(point) + lift));
                });
            }
            positions.extend(self.border(strip.end - 1, 1).positions());
            // A pier may have no height at one of its ends.
            let caps = [self.cap(strip.start, 0), self.cap(strip.end - 1, 1)];
            let (outline, fill) = caps.into_iter().max_by_key(|(_, fill)| fill.len()).unwrap_or_default();
            let is_solid = loft.closed && is_clockwise(&outline) != loft.flip;
            Skin {
                positions,
                profile: &recipe.profile.points,
                is_closed: loft.closed,
                is_turned: self.is_turned(&parts[strip.start]),
                fill: if is_solid { fill } else { Cow::default() },
            }
        });
        skins.collect()
    }
}
