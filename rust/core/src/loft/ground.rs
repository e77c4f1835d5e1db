//! A loft's centre line on the ground: the rings that hills ask for, how far each is lifted, and roads.

use std::sync::Arc;

use glam::DVec3;

use super::parts::{Part, steps_within};
use super::ring::{Ring, SpanSweep, Sweep};
use super::{ADVICE, for_each, stations};
use crate::hash::{IdMap, fold};
use crate::jobs::check_cancelled;
use crate::settings::RingMode;
use crate::site::{Contact, Footing, Site, Tracer};
use crate::{Bounds, Result};

/// A part's rings once the ground has been felt.
pub(super) struct Relief {
    pub distances: Vec<f64>,
    /// For each ring, like the next two.
    lifts: Vec<f64>,
    feet: Vec<DVec3>,
    /// What a road adds to the lift so that the bands beside the ring clear the ground.
    clearances: Vec<f64>,
    footprint: Bounds,
    /// The distance of the first ray whose ground was not there.
    pub not_loaded: Option<f64>,
}

/// Rings at which the ground is felt, each with the same number of rays.
struct Probes {
    rings: Vec<Ring>,
    /// The first is the centre's. A road's sides follow, and then the outermost feet of each group.
    places: Vec<DVec3>,
}

impl Probes {
    fn new(sweep: &SpanSweep, fixed: &[f64]) -> Self {
        let (recipe, loft) = (sweep.recipe, sweep.recipe.loft());
        let distances = if loft.rings.mode == RingMode::Angle {
            stations::with_keys(sweep, stations::angle_probes(sweep))
        } else {
            // A fixed count takes no more rings, so only a road needs to know what lies between them.
            let is_dense = loft.rings.mode == RingMode::Tolerance || loft.ground.road;
            let between = fixed.windows(2).flat_map(|pair| {
                let steps = if is_dense { steps_within(pair[1] - pair[0], loft.rings.probe_step) } else { 1 };
                (0..steps).map(move |i| pair[0] + (pair[1] - pair[0]) * (i as f64 / steps as f64))
            });
            between.chain(fixed.last().copied()).collect()
        };
        let rings: Vec<_> = distances.into_iter().map(|distance| sweep.ring(distance)).collect();
        let mut places = Vec::new();
        for ring in &rings {
            let side = ring.right.normalize_or_zero() * (loft.ground.road_width / 2.0);
            places.extend(&[ring.foot, ring.foot - side, ring.foot + side][..road_lanes(sweep)]);
            if loft.rings.mode == RingMode::Tolerance && !recipe.feet.is_empty() {
                let points = sweep.points(ring.distance);
                for (_, feet) in &recipe.feet {
                    let outermost = [feet[0], feet[feet.len() - 1]];
                    places.extend(outermost[..feet.len().min(2)].iter().map(|&foot| ring.place(points[foot])));
                }
            }
        }
        Self { rings, places }
    }
}

fn road_lanes(sweep: &SpanSweep) -> usize {
    let ground = &sweep.recipe.loft().ground;
    if ground.road && ground.road_width > 0.0 { 3 } else { 1 }
}

/// What the rays of a part's probes found.
struct Soundings<'a, 'path> {
    sweep: &'a SpanSweep<'path>,
    probes: &'a Probes,
    footings: &'a [Footing],
    lanes: usize,
    /// For each probe, from following the ground.
    lifts: Vec<f64>,
}

impl Soundings<'_, '_> {
    /// How far the ground is above a ray's place; zero on a miss.
    fn gap(&self, ray: usize) -> f64 {
        self.footings[ray].height - self.probes.places[ray].dot(self.sweep.recipe.setup.up)
    }

    fn height(&self, probe: usize) -> f64 {
        self.probes.rings[probe].foot.dot(self.sweep.recipe.setup.up) + self.lifts[probe]
    }

    /// The least height of the centre that keeps a road above the ground.
    fn floor(&self, probe: usize) -> f64 {
        let rays = (0..road_lanes(self.sweep)).map(|lane| probe * self.lanes + lane);
        let gap = rays.filter(|&ray| self.footings[ray].contact == Contact::Hit).map(|ray| self.gap(ray));
        self.height(probe) - self.lifts[probe] + gap.fold(f64::NEG_INFINITY, f64::max)
    }

    /// What the surface should follow in a lane.
    fn target(&self, probe: usize, lane: usize) -> f64 {
        match lane {
            0 if self.sweep.recipe.loft().ground.road => self.height(probe).max(self.floor(probe)),
            0 => self.height(probe),
            _ => self.footings[probe * self.lanes + lane].height,
        }
    }

    fn distance(&self, probe: usize) -> f64 {
        self.probes.rings[probe].distance
    }

    fn blend(&self, [from, to]: [usize; 2], probe: usize, value: impl Fn(usize) -> f64) -> f64 {
        let share = (self.distance(probe) - self.distance(from)) / (self.distance(to) - self.distance(from));
        value(from) + (value(to) - value(from)) * share
    }

    /// The probe between two rings that is farthest beyond its tolerance (Douglas and Peucker, 1973).
    fn worst(&self, ends: [usize; 2]) -> Option<usize> {
        let (recipe, loft) = (self.sweep.recipe, self.sweep.recipe.loft());
        let room = self.distance(ends[0]) + loft.rings.min_step..=self.distance(ends[1]) - loft.rings.min_step;
        let mut worst = (0.0, None);
        for probe in (ends[0] + 1..ends[1]).filter(|&probe| room.contains(&self.distance(probe))) {
            for lane in recipe.is_lifted().then_some(0).into_iter().chain(road_lanes(self.sweep)..self.lanes) {
                let is_hill = self.gap(probe * self.lanes + lane) > 0.0;
                let tolerance = loft.ground.hill_tolerance.filter(|_| is_hill).unwrap_or(loft.ground.tolerance);
                let error = (self.target(probe, lane) - self.blend(ends, probe, |end| self.target(end, lane))).abs();
                if error - tolerance > worst.0 + 1e-6 {
                    worst = (error - tolerance, Some(probe));
                }
            }
        }
        worst.1
    }

    /// Which probes become rings. `fixed` are the distances of those that the path asks for.
    fn choose(&self, fixed: &[f64]) -> Vec<usize> {
        let (rings, loft) = (&self.probes.rings, self.sweep.recipe.loft());
        let probe_at = |distance: &f64| rings.partition_point(|ring| ring.distance < *distance).min(rings.len() - 1);
        let mut chosen: Vec<_> = fixed.iter().map(probe_at).collect();
        match loft.rings.mode {
            RingMode::Angle if loft.ground.follow_hills || loft.ground.follow_hollows => {
                chosen = stations::by_angle(self.sweep, rings, Some(&self.lifts));
                chosen.extend(stations::with_keys(self.sweep, self.sweep.reach.ends().into()).iter().map(probe_at));
            }
            RingMode::Tolerance => {
                let mut bands: Vec<_> = chosen.windows(2).map(|pair| [pair[0], pair[1]]).collect();
                while let Some([from, to]) = bands.pop() {
                    if let Some(probe) = self.worst([from, to]) {
                        chosen.push(probe);
                        bands.extend([[from, probe], [probe, to]]);
                    }
                }
            }
            RingMode::Angle | RingMode::Count => {}
        }
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    fn clearances(&self, chosen: &[usize]) -> Vec<f64> {
        let on_floor = |probe: usize| self.target(probe, 0);
        let mut clearances = vec![0.0_f64; chosen.len()];
        for (band, pair) in chosen.windows(2).enumerate() {
            let cut = |probe: usize| self.floor(probe) - self.blend([pair[0], pair[1]], probe, on_floor);
            let deepest = (pair[0] + 1..pair[1]).map(cut).fold(0.0, f64::max);
            clearances[band..band + 2].iter_mut().for_each(|clearance| *clearance = clearance.max(deepest));
        }
        chosen.iter().zip(clearances).map(|(&probe, more)| on_floor(probe) - self.height(probe) + more).collect()
    }
}

impl Relief {
    fn new(sweep: &SpanSweep, fixed: &[f64], probes: &Probes, footings: &[Footing], footprint: Bounds) -> Self {
        let (ground, lanes) = (&sweep.recipe.loft().ground, footings.len() / probes.rings.len());
        let mut soundings = Soundings { sweep, probes, footings, lanes, lifts: Vec::new() };
        let lift = |gap: f64| {
            if (gap > 0.0 && ground.follow_hills) || (gap < 0.0 && ground.follow_hollows) { gap } else { 0.0 }
        };
        soundings.lifts = (0..probes.rings.len()).map(|probe| lift(soundings.gap(probe * lanes))).collect();
        let chosen = soundings.choose(fixed);
        let not_loaded = footings.iter().position(|footing| footing.contact == Contact::NotLoaded);
        Self {
            distances: chosen.iter().map(|&probe| soundings.distance(probe)).collect(),
            lifts: chosen.iter().map(|&probe| soundings.lifts[probe]).collect(),
            feet: chosen.iter().map(|&probe| probes.rings[probe].foot).collect(),
            clearances: if ground.road { soundings.clearances(&chosen) } else { Vec::new() },
            footprint,
            not_loaded: not_loaded.map(|ray| soundings.distance(ray / lanes)),
        }
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of::<Self>() + self.distances.len() * size_of::<[f64; 7]>()
    }
}

/// Gives each part its relief and lifts, with one batch of rays for all that changed.
pub(super) fn settle(parts: &mut [Part], sweep: Sweep, old: &IdMap<&Part>, tracer: &Tracer, site: Site) -> Result<()> {
    let loft = sweep.recipe.loft();
    let mut stale = Vec::new();
    for part in parts.iter_mut() {
        let old = old.get(&part.survey.key).and_then(|old| old.relief.as_ref());
        part.relief = old.filter(|old| !tracer.has_changed(&old.footprint)).cloned();
        if part.relief.is_none() {
            stale.push((part, Probes { rings: Vec::new(), places: Vec::new() }, &[][..], Bounds::EMPTY));
        }
    }
    let step = stations::angle_step(&loft.rings);
    let probes = |part: &Part| (part.reach.length() / step) as u64 + part.survey.distances.len() as u64;
    let probe_bytes = size_of::<Ring>() + (3 + 2 * sweep.recipe.feet.len()) * size_of::<(DVec3, Footing)>();
    let bytes = stale.iter().map(|stale| probes(stale.0)).sum::<u64>().saturating_mul(probe_bytes as u64);
    site.layout.world.afford(bytes, "probing the ground under a loft", ADVICE)?;

    for_each(&mut stale, site.executor, |(part, probes, ..)| {
        *probes = Probes::new(&sweep.over(&part.reach), &part.survey.distances);
    })?;
    let mut footings = Vec::new();
    tracer.cast(&stale.iter().flat_map(|stale| &stale.1.places).copied().collect::<Vec<_>>(), false, &mut footings)?;
    let mut rest = &footings[..];
    for (_, probes, own, footprint) in &mut stale {
        ((*own, rest), *footprint) = (rest.split_at(probes.places.len()), tracer.footprint(&probes.places));
    }
    for_each(&mut stale, site.executor, |(part, probes, footings, footprint)| {
        let relief = Relief::new(&sweep.over(&part.reach), &part.survey.distances, probes, footings, *footprint);
        part.relief = Some(Arc::new(relief));
    })?;

    for part in parts.iter_mut() {
        part.lifts = part.relief.as_ref().map(|relief| relief.lifts.clone()).unwrap_or_default();
    }
    if loft.ground.road {
        check_cancelled(site.executor)?;
        let slope = libm::tan(loft.ground.road_slope.min(89.99).to_radians());
        parts.split_inclusive_mut(|part| !part.is_joined).for_each(|chain| grade(chain, slope, sweep.recipe.setup.up));
    }
    Ok(())
}

/// Raises the rings of joined parts clear of the ground, and then as little as leaves nothing steeper than `slope`.
fn grade(chain: &mut [Part], slope: f64, up: DVec3) {
    let laps = if chain.iter().all(|part| part.is_joined) { 2 } else { 1 };
    let mut rings = Vec::new();
    for Part { relief, lifts, .. } in chain {
        let Some(relief) = relief else { continue };
        lifts.iter_mut().zip(&relief.clearances).for_each(|(lift, clearance)| *lift += clearance);
        rings.extend(relief.feet.iter().zip(lifts));
    }
    let count = rings.len();
    let pairs = (1..laps * count).map(|i| [(i - 1) % count, i % count]);
    for [from, to] in pairs.clone().chain(pairs.rev().map(|[a, b]| [b, a])) {
        let step = *rings[to].0 - *rings[from].0;
        let least = *rings[from].1 - step.dot(up) - slope * step.reject_from_normalized(up).length();
        if least > *rings[to].1 {
            *rings[to].1 = least;
        }
    }
}

/// A hash of what the ground has made of a part's rings.
pub(super) fn fingerprint(part: &Part) -> u64 {
    let distances = part.relief.iter().flat_map(|relief| &relief.distances);
    distances.chain(&part.lifts).map(|value| value.to_bits()).fold(part.survey.key, fold)
}
