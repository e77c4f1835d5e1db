//! Where a spline's zones lie.

use glam::DVec3;

use super::stations::{stretches, wrap};
use super::{Leg, Legs};
use crate::Source;
use crate::hash::{hash, id_from_name};
use crate::memory::List;
use crate::path::cubic::bisect;
use crate::path::{CORNER, Path, Place, SLIVER, Stretch, Ticks, to_distance, to_ticks};
use crate::settings::{Turn, Zone, ZoneFilter, ZoneRule};
use crate::warning::Warnings;

/// A leaf turns by at most 60°, so a rule's answer seldom changes twice between two of these.
const PROBES: usize = 16;
/// In centimetres: anything wider is straight.
const WIDEST_BEND: f64 = 1e6;

/// One range of a zone, or one stretch that its rule found. On a closed path it may end past the seam.
#[derive(Clone, Copy)]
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
}

impl Zones {
    /// The path must have some length.
    pub(crate) fn new(zones: &[Zone], path: &Path) -> Self {
        let mut found = Self { names: zones.iter().map(|zone| id_from_name(&zone.name)).collect(), ..Self::default() };
        for (index, zone) in zones.iter().enumerate() {
            let (name, grow) = (found.names[index], to_ticks(zone.grow));
            let mut add = |range, leg| {
                found.stretches.extend(grown(leg, grow, path).map(|leg| ZoneLeg { zone: index, range, leg }))
            };
            for (number, range) in zone.ranges.iter().enumerate() {
                let anchors = [0, 1].map(|end| hash([name, number as u64, end]));
                match stretches(range, path).as_deref() {
                    Ok(&[[from, to]]) => add(Some(number), Leg { from, to, anchors }),
                    Ok(&[[from, seam], [_, to]]) => {
                        add(Some(number), Leg { from, to: seam.saturating_add(to), anchors })
                    }
                    Ok(_) => {}
                    Err(&id) => found.missing.push((index, id)),
                }
            }
            if zone.rule != ZoneRule::default() {
                matches_of(&zone.rule, path).anchored_to_spans(name, path).iter().for_each(|&leg| add(None, leg));
            }
        }
        found
    }

    pub(crate) fn warn(&self, zones: &[Zone], warnings: &mut Warnings) {
        for &(index, id) in &self.missing {
            warnings.range_is_off(Source::Zone(index), &zones[index].name, id);
        }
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

/// Corners give legs of no length, which count once they have grown.
fn matches_of(rule: &ZoneRule, path: &Path) -> Legs {
    let test = Test::new(rule);
    let (mut legs, mut start) = (List::<Leg>::new(), 0);
    let last_heading = path.spans.iter().filter(|_| path.settings.closed).fold(None, |heading, span| {
        if span.shape.is_jump { None } else { span.directions().map(|[_, exit]| exit).or(heading) }
    });
    let mut heading = last_heading;
    for span in path.spans.iter() {
        let Some([entry, exit]) = span.directions() else {
            heading = heading.filter(|_| !span.shape.is_jump);
            continue;
        };
        if heading.replace(exit).is_some_and(|before| test.matches_corner(before, entry)) {
            legs.push(Leg::new(start, start));
        }
        // Measured from the span's start, so that an edit elsewhere moves no end by a bit.
        for place in Stretch::new(path, start, span.length()).places(0.0, to_distance(span.length())) {
            let tick = |u: f64| start + to_ticks(place.from + (place.to - place.from) * (u + 1.0) * 0.5);
            test.scan(&place, |from, to| legs.push(Leg::new(tick(from), tick(to))));
        }
        start += span.length();
    }
    Legs::union(legs, path)
}

struct Test {
    turn: Turn,
    /// `None` if bends do not matter.
    least_curvature: Option<f64>,
    /// Of the slope.
    sines: [f64; 2],
}

impl Test {
    fn new(rule: &ZoneRule) -> Self {
        let radius = rule.radius_below.or((rule.turn != Turn::Either).then_some(WIDEST_BEND));
        let sine = |angle: Option<f64>, otherwise| angle.map_or(otherwise, |angle| libm::sin(angle.to_radians()));
        Self {
            turn: rule.turn,
            least_curvature: radius.map(f64::recip),
            sines: [sine(rule.slope_above, -1.0), sine(rule.slope_below, 2.0)],
        }
    }

    /// Positive `rightward` turns right.
    fn toward_side(&self, rightward: f64) -> f64 {
        match self.turn {
            Turn::Either => rightward.abs(),
            Turn::Left => -rightward,
            Turn::Right => rightward,
        }
    }

    fn matches_slope(&self, direction: DVec3) -> bool {
        let sine = direction.normalize_or_zero().z.abs();
        sine > self.sines[0] && sine < self.sines[1]
    }

    fn matches_corner(&self, before: DVec3, after: DVec3) -> bool {
        let [a, b] = [before, after].map(|direction| direction.truncate().normalize_or_zero());
        let is_bend = a.dot(b) < CORNER && self.toward_side(a.perp_dot(b)) > 0.0;
        self.least_curvature.is_some() && is_bend && self.matches_slope(after)
    }

    fn matches(&self, place: &Place, u: f64) -> bool {
        let (velocity, t) = (place.shape.position.derivative(), place.leaf.parameter(u));
        let (along, change) = (velocity.at(t).truncate(), velocity.slope_at(t).truncate());
        let speed_cubed = along.length_squared() * along.length();
        self.least_curvature.is_none_or(|least| self.toward_side(along.perp_dot(change)) > least * speed_cubed)
            && self.matches_slope(place.steering.and_then(|steering| steering.direction).unwrap_or(velocity.at(t)))
    }

    /// Gives `found` the ranges of u that match.
    fn scan(&self, place: &Place, mut found: impl FnMut(f64, f64)) {
        let (probe, matches) = (|i: usize| 2.0 * i as f64 / PROBES as f64 - 1.0, |u| self.matches(place, u));
        let mut since = matches(-1.0).then_some(-1.0);
        for i in 1..=PROBES {
            if matches(probe(i)) != since.is_some() {
                let edge = bisect(probe(i - 1), probe(i), matches);
                match since.take() {
                    Some(from) => found(from, edge),
                    None => since = Some(edge),
                }
            }
        }
        since.into_iter().for_each(|from| found(from, 1.0));
    }
}
