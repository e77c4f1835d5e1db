//! A loft's centre line on the ground: the rings that hills ask for, how far each is lifted, and roads.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::compiled::CompiledLoft;
use super::parts::{Part, steps_within};
use super::profile::Support;
use super::ring::{Ring, SpanSweep, Sweep};
use super::workshop::{Bench, OldParts, RayBatch, Stock};
use super::{ADVICE, stations};
use crate::base::hash::fold;
use crate::base::memory::List;
use crate::base::pool::unshared;
use crate::context::{BuildContext, Contact, Footing, MissCounter, Misses, Tracer};
use crate::model::settings::{RingMode, Seat};
use crate::{Bounds, Result};

/// In centimetres. A surface that lies on the ground is held this near to it at best.
const FINEST_TOLERANCE: f64 = 1.0;

/// A part's rings once the ground has been felt.
#[derive(Default)]
pub(super) struct Relief {
    pub distances: List<f64>,
    /// For each ring: how high its centre is before it is lifted, and how far the ground lifts it.
    pub bases: List<f64>,
    lifts: List<f64>,
    /// Only a road has this and the next.
    feet: List<DVec3>,
    /// What a road adds to the lift so that the bands beside the ring clear the ground.
    clearances: List<f64>,
    pub footprint: Bounds,
    pub misses: Misses,
}

/// The rings of one part at which the ground is felt, each with the same number of rays.
#[derive(Default)]
struct Probes {
    part: usize,
    rings: List<Ring>,
    /// The first is the centre's. A road's sides follow, and then the outermost feet of each group, or else all
    /// the points of a profile that follows the ground across.
    places: List<DVec3>,
    /// Which rays of the batch are its own, and their bounds.
    rays: Range<usize>,
    footprint: Bounds,
    relief: Option<Arc<Relief>>,
}

/// The working memory for feeling the ground.
#[derive(Default)]
pub(super) struct Probing {
    /// The first few are those of the parts that need new rays. The others are kept for their buffers.
    probes: List<Probes>,
    /// The feet of one chain of parts.
    feet: List<DVec3>,
}

impl Probes {
    fn fill(&mut self, sweep: &SpanSweep, fixed: &[f64], Bench { samples, distances, .. }: &mut Bench) {
        let (compiled, loft) = (sweep.compiled, sweep.compiled.loft());
        distances.clear();
        if loft.rings.mode == RingMode::Angle {
            distances.extend(stations::angle_probes(sweep));
            stations::add_keys(sweep, distances);
        } else {
            // A fixed count takes no more rings, so only a road needs to know what lies between them.
            let is_dense = loft.rings.mode == RingMode::Tolerance || loft.ground.road;
            for pair in fixed.windows(2) {
                let steps = if is_dense { steps_within(pair[1] - pair[0], loft.rings.probe_step) } else { 1 };
                distances.extend((0..steps).map(|i| pair[0] + (pair[1] - pair[0]) * (i as f64 / steps as f64)));
            }
            distances.extend(fixed.last());
        }
        let Self { rings, places, .. } = self;
        rings.clear();
        places.clear();
        sweep.rings(samples, distances.iter().copied(), |ring| rings.push(ring));
        for ring in &*rings {
            places.push(ring.foot);
            if road_lines(sweep) > 1 {
                places.extend(road_sides(sweep, ring).map(|side| ring.foot + side));
            }
            if loft.rings.mode == RingMode::Tolerance && compiled.follows_across {
                places.extend(sweep.points(ring.distance).iter().map(|&point| ring.place(point)));
            } else if loft.rings.mode == RingMode::Tolerance && !compiled.feet.is_empty() {
                let points = sweep.points(ring.distance);
                for (_, feet) in &compiled.feet {
                    let outermost = [feet[0], feet[feet.len() - 1]];
                    places.extend(outermost[..feet.len().min(2)].iter().map(|&foot| ring.place(points[foot])));
                }
            }
        }
    }
}

fn road_lines(sweep: &SpanSweep) -> usize {
    let ground = &sweep.compiled.loft().ground;
    if ground.road && (ground.road_width > 0.0 || ground.follow_across) { 3 } else { 1 }
}

/// Gives where beside a ring's foot a road must clear the ground: at its given width, or else at its own edges.
fn road_sides(sweep: &SpanSweep, ring: &Ring) -> [DVec3; 2] {
    let (compiled, width) = (sweep.compiled, sweep.compiled.loft().ground.road_width);
    if width > 0.0 {
        return [-0.5, 0.5].map(|side| ring.right.normalize_or_zero() * (width * side));
    }
    let is_carried =
        |support: &Support| matches!(*support, Support::Group(slot) if compiled.seat(slot) == Seat::Spline);
    let points = sweep.points(ring.distance);
    let rights = points.iter().zip(&compiled.profile.supports).filter(|(_, support)| is_carried(support));
    let edges = rights.map(|(point, _)| [point.x; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    edges.unwrap_or_default().map(|right| ring.right * right)
}

/// What the rays of a part's probes found.
struct LoftSoundings<'a, 'path> {
    sweep: &'a SpanSweep<'path>,
    probes: &'a Probes,
    footings: &'a [Footing],
    lines: usize,
    /// For each probe, from following the ground.
    lifts: &'a [f64],
}

impl LoftSoundings<'_, '_> {
    /// How far the ground is above a ray's place; zero on a miss.
    fn gap(&self, ray: usize) -> f64 {
        self.footings[ray].height - self.probes.places[ray].dot(self.sweep.compiled.setup.up)
    }

    fn height(&self, probe: usize) -> f64 {
        self.probes.rings[probe].foot.dot(self.sweep.compiled.setup.up) + self.lifts[probe]
    }

    /// The least height of the centre that keeps a road above the ground.
    fn floor(&self, probe: usize) -> f64 {
        let rays = (0..road_lines(self.sweep)).map(|line| probe * self.lines + line);
        let gap = rays.filter(|&ray| self.footings[ray].contact == Contact::Hit).map(|ray| self.gap(ray));
        self.height(probe) - self.lifts[probe] + gap.fold(f64::NEG_INFINITY, f64::max)
    }

    /// What the surface should follow in a line.
    fn target(&self, probe: usize, line: usize) -> f64 {
        match line {
            0 if self.sweep.compiled.loft().ground.road => self.height(probe).max(self.floor(probe)),
            0 => self.height(probe),
            _ if self.sweep.compiled.follows_across => {
                let (footing, base) =
                    (&self.footings[probe * self.lines + line], self.height(probe) - self.lifts[probe]);
                let lift = self.sweep.compiled.loft().ground.follow(footing.height - base);
                base + if footing.contact == Contact::Hit { lift } else { self.lifts[probe] }
            }
            _ => self.footings[probe * self.lines + line].height,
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
        let (compiled, loft) = (self.sweep.compiled, self.sweep.compiled.loft());
        let room = self.distance(ends[0]) + loft.rings.min_step..=self.distance(ends[1]) - loft.rings.min_step;
        let mut worst = (0.0, None);
        for probe in (ends[0] + 1..ends[1]).filter(|&probe| room.contains(&self.distance(probe))) {
            for line in compiled.is_lifted().then_some(0).into_iter().chain(road_lines(self.sweep)..self.lines) {
                let is_hill = self.gap(probe * self.lines + line) > 0.0;
                let tolerance = loft.ground.hill_tolerance.filter(|_| is_hill).unwrap_or(loft.ground.tolerance);
                let depth = self.target(probe, line) - self.blend(ends, probe, |end| self.target(end, line));
                let excess = match compiled.follows_across && line > 0 {
                    true => self.excess_across(ends, [probe, line], depth, tolerance),
                    false => depth.abs() - tolerance,
                };
                if excess > worst.0 + 1e-6 {
                    worst = (excess, Some(probe));
                }
            }
        }
        worst.1
    }

    /// Gives how far beyond its tolerance a profile that follows the ground across is, if a line is `depth` under it.
    fn excess_across(&self, ends: [usize; 2], [probe, line]: [usize; 2], depth: f64, tolerance: f64) -> f64 {
        // The quad beside the line is twisted where the slope across it changes.
        let slope = |end: usize| self.target(end, line) - self.target(end, (line - 1).max(1));
        let share = self.blend(ends, probe, |end| f64::from(end == ends[1]));
        let twist = (slope(ends[1]) - slope(ends[0])).abs() * share * (1.0 - share);
        // What lies just above the ground must not dip under it, whatever the tolerance.
        let (compiled, loft) = (self.sweep.compiled, self.sweep.compiled.loft());
        let clearance = compiled.profile.corners[0].y * loft.scale.y + loft.offset.y;
        let allowed = if depth + twist > 0.0 && clearance > 0.0 { clearance.min(tolerance) } else { tolerance };
        // Half is left for the ground between the probes.
        (depth + twist - (allowed * 0.5).max(FINEST_TOLERANCE.min(tolerance))).max(twist - depth - tolerance * 0.5)
    }

    /// Finds which probes become rings. `fixed` are the distances of those that the path asks for.
    fn choose(&self, fixed: &[f64], keys: &mut List<f64>, bands: &mut List<[usize; 2]>, chosen: &mut List<usize>) {
        let (rings, loft) = (&self.probes.rings, self.sweep.compiled.loft());
        let probe_at = |distance: &f64| rings.partition_point(|ring| ring.distance < *distance).min(rings.len() - 1);
        chosen.clear();
        if fixed.len() == rings.len() && loft.rings.mode != RingMode::Angle {
            // Every probe is a ring already.
            return chosen.extend(0..rings.len());
        }
        chosen.extend(fixed.iter().map(probe_at));
        match loft.rings.mode {
            RingMode::Angle if loft.ground.follow_hills || loft.ground.follow_hollows => {
                stations::by_angle(self.sweep, rings, Some(self.lifts), chosen);
                keys.clear();
                keys.extend(self.sweep.reach.ends());
                stations::add_keys(self.sweep, keys);
                chosen.extend(keys.iter().map(probe_at));
            }
            RingMode::Tolerance => {
                bands.extend(chosen.windows(2).map(|pair| [pair[0], pair[1]]));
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
    }

    /// Fills the empty `clearances`.
    fn find_clearances(&self, chosen: &[usize], clearances: &mut List<f64>) {
        let on_floor = |probe: usize| self.target(probe, 0);
        clearances.resize(chosen.len(), 0.0);
        for (band, pair) in chosen.windows(2).enumerate() {
            let cut = |probe: usize| self.floor(probe) - self.blend([pair[0], pair[1]], probe, on_floor);
            let deepest = (pair[0] + 1..pair[1]).map(cut).fold(0.0, f64::max);
            clearances[band..band + 2].iter_mut().for_each(|clearance| *clearance = clearance.max(deepest));
        }
        chosen.iter().zip(clearances).for_each(|(&probe, more)| *more += on_floor(probe) - self.height(probe));
    }
}

impl Relief {
    fn fill(
        &mut self,
        sweep: &SpanSweep,
        fixed: &[f64],
        probes: &Probes,
        (footings, counter): (&[Footing], MissCounter),
        bench: &mut Bench,
    ) {
        let (ground, lines) = (&sweep.compiled.loft().ground, footings.len() / probes.rings.len());
        let (Bench { distances, chosen, bands, lifts, .. }, mut soundings) =
            (bench, LoftSoundings { sweep, probes, footings, lines, lifts: &[] });
        lifts.clear();
        lifts.extend((0..probes.rings.len()).map(|probe| ground.follow(soundings.gap(probe * lines))));
        soundings.lifts = lifts;
        soundings.choose(fixed, distances, bands, chosen);

        self.distances.clear();
        self.distances.extend(chosen.iter().map(|&probe| soundings.distance(probe)));
        self.bases.clear();
        self.bases
            .extend(chosen.iter().map(|&probe| probes.rings[probe].place(DVec2::ZERO).dot(sweep.compiled.setup.up)));
        self.lifts.clear();
        self.lifts.extend(chosen.iter().map(|&probe| lifts[probe]));
        self.feet.clear();
        self.clearances.clear();
        if ground.road {
            self.feet.extend(chosen.iter().map(|&probe| probes.rings[probe].foot));
            soundings.find_clearances(chosen, &mut self.clearances);
        }
        (self.footprint, self.misses) =
            (probes.footprint, counter.count(footings, |ray| soundings.distance(ray / lines)));
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of::<Self>() + self.distances.len() * size_of::<[f64; 8]>()
    }
}

impl Probing {
    /// Gives each part its relief, with one batch of rays for all that changed.
    pub(super) fn sound(
        &mut self,
        parts: &mut [Part],
        sweep: Sweep,
        old: OldParts,
        (tracer, rays): (&Tracer, &mut RayBatch),
        stock: &Stock,
        context: BuildContext,
    ) -> Result<()> {
        let (step, mut count, mut probe_count) = (stations::angle_step(&sweep.compiled.loft().rings), 0, 0);
        for (index, part) in parts.iter_mut().enumerate() {
            let old = old.get(part.survey.key).and_then(|old| old.relief.as_ref());
            part.relief = old.filter(|old| !tracer.has_changed(&old.footprint)).cloned();
            if part.relief.is_none() {
                self.probes.resize_with(self.probes.len().max(count + 1), Probes::default);
                (self.probes[count].part, count) = (index, count + 1);
                probe_count += (part.reach.length() / step) as u64 + part.survey.distances.len() as u64;
            }
        }
        let feet = if sweep.compiled.follows_across {
            sweep.compiled.profile.points.len()
        } else {
            2 * sweep.compiled.feet.len()
        };
        let probe_bytes = size_of::<Ring>() + (3 + feet) * size_of::<(DVec3, Footing)>();
        let bytes = probe_count.saturating_mul(probe_bytes as u64);
        context.curve.world.afford(bytes, "probing the ground under a loft", ADVICE)?;

        let stale = &mut self.probes[..count];
        stock.for_each(stale, context.executor, |probes, bench| {
            let part = &parts[probes.part];
            probes.fill(&sweep.over(&part.reach), &part.survey.distances, bench);
        })?;
        rays.places.clear();
        rays.footings.clear();
        for probes in &mut *stale {
            probes.rays = rays.places.len()..rays.places.len() + probes.places.len();
            probes.footprint = tracer.footprint(&probes.places);
            rays.places.extend_from_slice(&probes.places);
        }
        tracer.cast(&rays.places, false, &mut rays.footings)?;
        let counter = tracer.miss_counter();

        stock.for_each(stale, context.executor, |probes, bench| {
            let (part, mut relief) = (&parts[probes.part], stock.reliefs.lock().take().unwrap_or_default());
            let footings = &rays.footings[probes.rays.clone()];
            unshared(&mut relief).fill(
                &sweep.over(&part.reach),
                &part.survey.distances,
                probes,
                (footings, counter),
                bench,
            );
            probes.relief = Some(relief);
        })?;
        stale.iter_mut().for_each(|probes| parts[probes.part].relief = probes.relief.take());
        Ok(())
    }

    /// Fills the empty `lifts` from the parts' reliefs. A road's are raised clear of the ground, and then graded.
    pub(super) fn lift(&mut self, parts: &mut [Part], compiled: &CompiledLoft, lifts: &mut List<f64>) {
        let ground = &compiled.loft().ground;
        for chain in parts.split_inclusive_mut(|part| !part.is_joined) {
            let (first, is_loop) = (lifts.len(), chain.iter().all(|part| part.is_joined));
            self.feet.clear();
            for part in chain {
                let Some(relief) = &part.relief else { continue };
                part.lifts = lifts.len()..lifts.len() + relief.lifts.len();
                lifts.extend_from_slice(&relief.lifts);
                lifts[part.lifts.clone()].iter_mut().zip(&relief.clearances).for_each(|(lift, more)| *lift += more);
                self.feet.extend_from_slice(&relief.feet);
            }
            if ground.road {
                let slope = libm::tan(ground.road_slope.min(89.99).to_radians());
                grade(&self.feet, &mut lifts[first..], is_loop, slope, compiled.setup.up);
            }
        }
    }
}

/// Raises the rings of joined parts as little as leaves nothing steeper than `slope`.
fn grade(feet: &[DVec3], lifts: &mut [f64], is_loop: bool, slope: f64, up: DVec3) {
    let (count, laps) = (feet.len(), if is_loop { 2 } else { 1 });
    let pairs = (1..laps * count).map(|i| [(i - 1) % count, i % count]);
    for [from, to] in pairs.clone().chain(pairs.rev().map(|[a, b]| [b, a])) {
        let step = feet[to] - feet[from];
        let least = lifts[from] - step.dot(up) - slope * step.reject_from_normalized(up).length();
        if least > lifts[to] {
            lifts[to] = least;
        }
    }
}

/// Gives a hash of a part's rings, with what the ground has made of them. `lifts` are the track's.
pub(super) fn fingerprint(part: &Part, lifts: &[f64]) -> u64 {
    let distances = part.relief.iter().flat_map(|relief| &relief.distances);
    distances.chain(&lifts[part.lifts.clone()]).map(|value| value.to_bits()).fold(part.survey.key, fold)
}
