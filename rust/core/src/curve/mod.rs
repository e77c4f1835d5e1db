//! The curve layer: a spline's path, and all that is pinned to it.
//!
//! A [`Curve`] is the first thing that a rebuild makes. Everything later only reads it.

mod alignment;
mod channels;
mod elevation;
mod legs;
mod offset_curve;
pub(crate) mod path;
mod restarts;
mod sections;
pub mod shape;
mod spots;
mod stations;
mod zone_rules;
mod zones;

use std::sync::OnceLock;

pub(crate) use alignment::{Alignment, Anchor, Meeting, Ties};
pub(crate) use channels::{Channels, Drives};
pub(crate) use elevation::Elevation;
use glam::DVec3;
pub(crate) use legs::{Leg, Legs};
pub(crate) use offset_curve::OffsetCurve;
use path::{Path, SAME_PLACE, Ticks, to_ticks};
pub(crate) use restarts::Restarts;
pub(crate) use sections::{SectionEnd, SectionPlan, sections};
pub(crate) use spots::{Spot, Spots};
pub(crate) use stations::locate;
pub(crate) use zones::Zones;

use crate::base::index::BoxList;
use crate::model::settings::{Range, SplineSettings, ZoneFilter};
use crate::{Bounds, WorldSettings};

#[derive(Default)]
pub(crate) struct Curve {
    pub world: WorldSettings,
    /// This tells one spline's curves from another's.
    pub spline_serial: u64,
    /// These are in our axes.
    pub settings: SplineSettings,
    pub path: Path,
    pub zones: Zones,
    pub channels: Channels,
    pub span_boxes: OnceLock<BoxList>,
}

impl Curve {
    /// Gives a copy that shares its spans.
    pub(crate) fn share(&self) -> Self {
        let Self { world, spline_serial, settings, path, zones, channels, .. } = self;
        let (path, zones, channels) = (path.share(), zones.clone(), channels.clone());
        Self {
            world: *world,
            spline_serial: *spline_serial,
            settings: *settings,
            path,
            zones,
            channels,
            span_boxes: OnceLock::new(),
        }
    }

    /// Gives the world's up, local to the spline.
    pub(crate) fn up(&self) -> DVec3 {
        self.settings.transform.local_up()
    }

    /// Gives a box in the world round each span. Only a spline with neighbours needs them, so they are made on demand.
    pub(crate) fn span_boxes(&self) -> &BoxList {
        self.span_boxes.get_or_init(|| {
            let in_world = |corner| self.settings.transform.apply(corner);
            BoxList::new(
                self.path.spans.iter().map(|span| Bounds::around(span.shape.position.hull().map(in_world))).collect(),
            )
        })
    }

    /// Gives the most that a local length can be in the world.
    pub(crate) fn longest_in_world(&self, length: f64) -> f64 {
        length * self.settings.transform.scale.abs().max_element()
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
        let path = &self.path;
        let legs = (!zones.is_everywhere()).then(|| self.zones.filter(zones, path));
        let mut add = |from: Ticks, to: Ticks| match &legs {
            None => covered(from, to),
            Some(legs) => legs[legs.partition_point(|leg| leg.to < from)..]
                .iter()
                .take_while(|leg| leg.from <= to)
                .for_each(|leg| {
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
