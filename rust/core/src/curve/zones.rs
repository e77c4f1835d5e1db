//! Where a spline's zones lie.

use super::elevation::Fault;
use super::stations::{stretches, wrap};
use super::zone_rules::matches_of;
use super::{Elevation, Leg, Legs};
use crate::base::hash::{hash, id_from_name};
use crate::base::memory::List;
use crate::base::warning::Warnings;
use crate::curve::path::{Path, SLIVER, Ticks, to_ticks};
use crate::model::settings::{Zone, ZoneFilter, ZoneRule};
use crate::{Source, WarningCode};

/// One range of a zone, or one stretch that its rule found. On a closed path it may end past the seam.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ZoneLeg {
    pub zone: usize,
    pub range: Option<usize>,
    pub leg: Leg,
}

#[derive(Clone, Default)]
pub(crate) struct Zones {
    /// The id of each zone's name.
    names: List<u64>,
    pub stretches: List<ZoneLeg>,
    /// Each is a zone, and the id of a point that one of its ranges lacks.
    missing: List<(usize, u64)>,
    fault: Option<Fault>,
}

impl Zones {
    /// The path must have some length.
    pub(crate) fn new(zones: &[Zone], path: &Path, elevation: &Elevation) -> Self {
        let names = zones.iter().map(|zone| id_from_name(&zone.name)).collect();
        let mut found = Self { names, fault: elevation.fault, ..Self::default() };
        for (index, zone) in zones.iter().enumerate() {
            let (name, grow) = (found.names[index], to_ticks(zone.grow));
            let mut add = |range, leg| {
                found.stretches.extend(grown(leg, grow, path).map(|leg| ZoneLeg { zone: index, range, leg }))
            };
            for (number, range) in zone.ranges.iter().enumerate() {
                let anchors = [0, 1].map(|end| hash([name, number as u64, end]));
                match stretches(range, path).as_deref() {
                    Ok(&[[from, to]]) => add(Some(number), Leg { anchors, ..Leg::new(from, to) }),
                    Ok(&[[from, seam], [_, to]]) => {
                        add(Some(number), Leg { anchors, ..Leg::new(from, seam.saturating_add(to)) })
                    }
                    Ok(_) => {}
                    Err(&id) => found.missing.push((index, id)),
                }
            }
            if (ZoneRule { in_space: false, ..zone.rule }) != ZoneRule::default() {
                let legs = matches_of(&zone.rule, path, elevation).anchored_to_spans(name, path);
                legs.iter().for_each(|&leg| add(None, leg));
            }
        }
        found
    }

    /// Gives only the first `count` zones, which leaves out those that were added later.
    pub(crate) fn first(&self, count: usize) -> Self {
        let mut first = self.clone();
        first.names.truncate(count);
        first.stretches.retain(|stretch| stretch.zone < count);
        first
    }

    /// Adds a zone that no setting gives.
    pub(crate) fn add(&mut self, name: &str, legs: Legs, path: &Path) {
        let (zone, name) = (self.names.len(), id_from_name(name));
        self.names.push(name);
        self.stretches.extend(legs.anchored_to_spans(name, path).iter().map(|&leg| ZoneLeg { zone, range: None, leg }));
    }

    pub(crate) fn warn(&self, zones: &[Zone], warnings: &mut Warnings) {
        for &(index, id) in &self.missing {
            warnings.range_is_off(Source::Zone(index), &zones[index].name, id);
        }
        let Some((index, zone)) = zones.iter().enumerate().find(|(_, zone)| zone.rule.reads_ground()) else { return };
        let (code, message) = match self.fault {
            None => return,
            Some(Fault::NoGround) => (WarningCode::NoGround, "it asks for the ground, and there is none".to_owned()),
            Some(Fault::NotLoaded(at)) => {
                (WarningCode::GroundNotLoaded, format!("the ground is not loaded at {:.1} m", at / 100.0))
            }
            Some(Fault::Missed(at)) => (
                WarningCode::GroundMissed,
                format!("there is no ground at {:.1} m, so it does not lie there", at / 100.0),
            ),
        };
        warnings.push(code, Source::Zone(index), &zone.name, format_args!("{message}"));
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        let wanted = id_from_name(name);
        self.names.iter().position(|&id| id == wanted)
    }

    pub(crate) fn filter(&self, filter: &ZoneFilter, path: &Path) -> Legs {
        let only = if filter.only.is_empty() { Legs::whole(path) } else { self.union(&filter.only, path) };
        if filter.except.is_empty() { only } else { only.without(&self.union(&filter.except, path)) }
    }

    fn union(&self, names: &[String], path: &Path) -> Legs {
        let zones = names.iter().filter_map(|name| self.index_of(name));
        let legs = zones.flat_map(|zone| {
            let first = self.stretches.partition_point(|stretch| stretch.zone < zone);
            self.stretches[first..].iter().take_while(move |stretch| stretch.zone == zone).map(|stretch| stretch.leg)
        });
        let parts = legs.flat_map(|leg| {
            let past_seam = (leg.to > path.length()).then_some(Leg { from: 0, to: leg.to - path.length(), ..leg });
            [Some(leg), past_seam].into_iter().flatten()
        });
        Legs::union(parts, path)
    }
}

/// `None` if nothing of it is on the path.
fn grown(leg: Leg, grow: Ticks, path: &Path) -> Option<Leg> {
    let (from, to, length) = (leg.from.saturating_sub(grow), leg.to.saturating_add(grow), path.length());
    let (from, to) = match path.settings.closed {
        false => (from.max(0), to.min(length)),
        true if to.saturating_sub(from) >= length => (0, length),
        true => {
            let start = wrap(from, path) % length;
            (start, start.saturating_add(to - from))
        }
    };
    (to.saturating_sub(from) > SLIVER).then_some(Leg { from, to, ..leg })
}
