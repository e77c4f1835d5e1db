//! The path with all that is pinned to it and lies around it: zones, channels, gaps and the ground.
//! Layers, lofts and actor rows are all planned on it.

mod channels;
mod gaps;
mod lane;
mod legs;
mod spots;
mod stations;
mod surface;
mod tracer;
mod zone_rules;
mod zones;

use std::cell::{Cell, RefCell};

pub(crate) use channels::{Channels, Drives};
use glam::DVec2;
pub(crate) use lane::Lane;
pub(crate) use legs::{Leg, Legs};
pub(crate) use spots::{Spot, Spots};
pub(crate) use stations::locate;
pub(crate) use tracer::{Beneath, Contact, Footing, MissCounter, Misses, RayBuffers, Tracer};
pub(crate) use zones::Zones;

use crate::level::{Interests, Surroundings};
use crate::path::{SAME_PLACE, Ticks, to_ticks};
use crate::settings::{ClearedBy, Range, Sections, ZoneFilter};
use crate::{Executor, Layout, Result};

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The layout that is being built, with all that comes before what is being planned.
    pub layout: &'a Layout,
    pub surroundings: &'a Surroundings,
    pub executor: &'a dyn Executor,
    /// The path, the spline's settings, zones, channels and clearing, and the level, are as in the last rebuild.
    /// Earlier layers may differ: a [`Tracer`] tells.
    pub is_unchanged: bool,
    /// Notes what of the level is read, to tell later whether the spline is stale.
    pub interests: &'a Cell<Interests>,
    pub ray_buffers: &'a RefCell<RayBuffers>,
}

impl Site<'_> {
    /// What zones and corridors leave of the path, for something that runs at `offset` to its right and above it.
    /// It has a `tracer` if it lies on the ground.
    pub(crate) fn legs(
        &self,
        sections: &Sections,
        offset: DVec2,
        drives: &Drives,
        tracer: Option<&Tracer>,
    ) -> Result<Legs> {
        let legs = self.layout.zones.filter(&sections.zones, &self.layout.path);
        if sections.cleared_by == ClearedBy::None {
            return Ok(legs);
        }
        let mut interests = self.interests.get();
        interests.gaps_within = Some(interests.gaps_within.unwrap_or(0.0).max(offset.length() + drives.offset_reach()));
        self.interests.set(interests);

        let own = self.layout.corridor.as_ref().filter(|_| sections.cleared_by == ClearedBy::All);
        let mut corridors = self.surroundings.corridors_above(self.layout).chain(own).peekable();
        if corridors.peek().is_none() {
            return Ok(legs);
        }
        let gaps = gaps::Gaps { layout: self.layout, offset, drives };
        Ok(legs.without(&gaps.find(corridors.map(|corridor| &**corridor), tracer)?))
    }

    /// Gives `covered` the stretches that lie in `ranges` and pass `zones`, with both ends inside. They may overlap.
    /// Without ranges, a filter alone says where. `missing` gets the id of each point that turns a range off.
    pub(crate) fn cover(
        &self,
        ranges: &[Range],
        zones: &ZoneFilter,
        mut missing: impl FnMut(u64),
        mut covered: impl FnMut(Ticks, Ticks),
    ) {
        let path = &self.layout.path;
        let legs = (!zones.is_everywhere()).then(|| self.layout.zones.filter(zones, path));
        let mut add = |from: Ticks, to: Ticks| match &legs {
            None => covered(from, to),
            Some(legs) => legs.iter().for_each(|leg| {
                // A piece that starts where a zone ends is not in it.
                let end = if leg.to == path.length() { leg.to } else { leg.to - to_ticks(3.0 * SAME_PLACE) };
                if from.max(leg.from) <= to.min(end) {
                    covered(from.max(leg.from), to.min(end));
                }
            }),
        };
        if ranges.is_empty() && legs.is_some() {
            add(0, path.length());
        }
        for range in ranges {
            match stations::stretches(range, path) {
                Ok(parts) => parts.into_iter().for_each(|[from, to]| add(from, to)),
                Err(id) => missing(id),
            }
        }
    }
}
