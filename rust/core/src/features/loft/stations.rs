//! Where along a part its rings stand.

use glam::{DVec2, DVec3};

use super::parts::{step_count, steps_within};
use super::ring::{Ring, SpanSweep};
use super::workshop::Bench;
use crate::base::limits::MIN_STEP;
use crate::base::memory::List;
use crate::curve::path::Samples;
use crate::model::settings::{RingMode, Rings};

/// In centimetres. It bounds the work at a cusp, where no step is within the tolerance.
const SHORTEST_STEP: f64 = 0.1;
/// In centimetres: the accuracy of the path itself.
const FINEST_TOLERANCE: f64 = 0.01;
/// Uneven, so that nothing periodic hides between them.
const SAMPLES: [f64; 3] = [0.22, 0.5, 0.81];
/// In turns, between two rings.
const MOST_ROLL: f64 = 0.125;
/// An error in opacity that weighs as much as the tolerance.
const OPACITY_TOLERANCE: f64 = 0.02;
/// Within a mitre, a quad may be off by this share of the profile's longest edge.
const MOST_DENT: f64 = 0.005;
/// What the samples may miss of the greatest error.
const MARGIN: f64 = 0.97;

/// Fills `distances` before the ground has a say. The first and the last are the part's ends.
/// Returns the worst error where rings can be no closer and so miss the tolerance, or else zero.
pub(super) fn choose(sweep: &SpanSweep, bench: &mut Bench, distances: &mut List<f64>) -> f64 {
    let (rings, mut missed) = (&sweep.compiled.loft().rings, 0.0_f64);
    distances.clear();
    match rings.mode {
        RingMode::Count => distances.extend(lattice(sweep)),
        RingMode::Tolerance if rings.tolerance == 0.0 => {
            distances.extend(lattice(sweep));
            add_keys(sweep, distances);
        }
        RingMode::Tolerance => {
            let fixed = &mut bench.distances;
            fixed.clear();
            fixed.extend(lattice(sweep));
            add_keys(sweep, fixed);
            distances.push(fixed[0]);
            for &pair in fixed.array_windows() {
                missed = missed.max(march(sweep, pair, &mut bench.samples, distances));
            }
        }
        RingMode::Angle => {
            bench.rings.clear();
            sweep.rings(&mut bench.samples, angle_probes(sweep), |ring| bench.rings.push(ring));
            by_angle(sweep, &bench.rings, None, &mut bench.chosen);
            distances.extend(bench.chosen.iter().map(|&probe| bench.rings[probe].distance));
            add_keys(sweep, distances);
        }
    }
    missed
}

fn lattice(sweep: &SpanSweep) -> impl Iterator<Item = f64> + use<> {
    let [from, to] = sweep.reach.ends();
    let step = sweep.span.length / step_count(&sweep.compiled.loft().rings, sweep.span.length) as f64;
    let gap = (step * 0.25).min(MIN_STEP);
    let inner = ((from + gap) / step) as i64 + 1..((to - gap) / step).ceil() as i64;
    [from].into_iter().chain(inner.map(move |i| i as f64 * step)).chain([to])
}

/// Adds a ring at each key of a channel and another just before a step, and one where each mitre fades out.
pub(super) fn add_keys(sweep: &SpanSweep, distances: &mut List<f64>) {
    let ([from, to], gap) = (sweep.reach.ends(), MIN_STEP / 2.0);
    let keys = sweep.keys().flat_map(|(at, is_step)| [Some(at), is_step.then_some(at - 2.0 * MIN_STEP)]).flatten();
    let is_free = sweep.compiled.loft().rings.mode == RingMode::Tolerance;
    let keys = keys.chain(sweep.mitre_ends().into_iter().flatten().filter(|_| is_free));
    distances.extend(keys.filter(|key| (from + gap..to - gap).contains(key)));
    distances.sort_unstable_by(f64::total_cmp);
    distances.pop();
    // The later of two is kept, so that a ring at a step is past it.
    distances.dedup_by(|later, earlier| {
        let is_same = *later - *earlier < gap;
        *earlier = if is_same && *earlier != from { *later } else { *earlier };
        is_same
    });
    distances.push(to);
}

/// Adds rings up to `to`, each as far from the last as the tolerance allows, and evened out over what is left.
/// Returns what [`choose`] does.
fn march(sweep: &SpanSweep, [from, to]: [f64; 2], samples: &mut Samples, distances: &mut List<f64>) -> f64 {
    let (rings, mut missed) = (&sweep.compiled.loft().rings, 0.0_f64);
    let (shortest, tolerance) = (rings.min_step.max(SHORTEST_STEP), rings.tolerance.max(FINEST_TOLERANCE));
    let ([mut last], mut wanted) = (sweep.some_rings(samples, [from]), to - from);
    while last.distance < to {
        let left = to - last.distance;
        let most_steps = ((left / shortest) as u64).max(1);
        let mut steps = steps_within(left, wanted).min(most_steps);
        loop {
            let step = left / steps as f64;
            let end = if steps == 1 { to } else { last.distance + step };
            let [a, b, c] = SAMPLES.map(|share| last.distance + (end - last.distance) * share);
            let [between @ .., next] = sweep.some_rings(samples, [a, b, c, end]);
            let [sag, warp] = errors(sweep, &last, &between, &next);
            // The sag grows as the square of the step, and the warp as the step.
            let excess = (warp + (warp * warp + 4.0 * sag * tolerance * MARGIN).sqrt()) / (2.0 * tolerance * MARGIN);
            let excess = excess.max((next.roll - last.roll).abs() / MOST_ROLL);
            wanted = step / excess.clamp(0.25, 16.0);
            if excess <= 1.0 || steps == most_steps {
                // A channel's step is meant to be sudden.
                let is_missed = sag + warp > tolerance && to - from > 3.0 * MIN_STEP;
                (last, missed) = (next, if is_missed { missed.max(sag + warp) } else { missed });
                break;
            }
            steps = steps_within(left, wanted * 0.98).max(steps + 1).min(most_steps);
        }
        distances.push(last.distance);
    }
    missed
}

fn square_distance_from_line(point: DVec3, [from, to]: [DVec3; 2]) -> f64 {
    let (along, offset) = (to - from, point - from);
    (offset - along * (offset.dot(along) / along.length_squared().max(1e-18))).length_squared()
}

/// Gives how far the band between two rings strays at its edges, and how much more in the middle of its quads.
/// `between` are the rings at [`SAMPLES`].
fn errors(sweep: &SpanSweep, from: &Ring, between: &[Ring; 3], to: &Ring) -> [f64; 2] {
    let (profile, rings) = (&sweep.compiled.profile, &sweep.compiled.loft().rings);
    let mut sag = 0.0_f64;
    for (share, ring) in SAMPLES.into_iter().zip(between) {
        let mut square_sag = 0.0_f64;
        let mut measure = |here: DVec2, [start, end]: [DVec2; 2]| {
            let (here, ends) = (ring.place(here), [from.place(start), to.place(end)]);
            let square = match rings.hold_texture {
                true => here.distance_squared(ends[0].lerp(ends[1], share)),
                false => square_distance_from_line(here, ends),
            };
            square_sag = square_sag.max(square);
        };
        profile.corners.into_iter().for_each(|corner| measure(corner, [corner; 2]));
        if sweep.is_driven() {
            let driven = |ring: &Ring| sweep.driven_points(ring.distance).map(|(_, point)| point);
            driven(ring).zip(driven(from).zip(driven(to))).for_each(|(here, ends)| measure(here, ends.into()));
        }
        sag = sag.max(square_sag.sqrt());
        let opacity = from.opacity + (to.opacity - from.opacity) * share;
        let opacity_error = (ring.opacity.clamp(-1.0, 2.0) - opacity.clamp(-1.0, 2.0)).abs() / OPACITY_TOLERANCE;
        sag = sag.max(opacity_error * rings.tolerance.max(FINEST_TOLERANCE) * MARGIN);
    }

    // A quad is off in its middle by a quarter of what its two edges across the path differ by. Only what of that leaves
    // the surface moves its position, but all of it moves its texture. Within a mitre the texture must be sheared.
    let difference = |edges: [DVec3; 2]| {
        let is_mitred = from.is_mitred || to.is_mitred;
        let square =
            |edge: DVec3, ring: &Ring| if is_mitred { edge.reject_from_normalized(ring.forward) } else { edge };
        let [start, end] = [square(edges[0], from), square(edges[1], to)];
        let normal = || (from.forward.cross(start) + to.forward.cross(end)).normalize_or(from.forward);
        if rings.hold_texture { start.distance(end) } else { (end - start).dot(normal()).abs() }
    };
    let warp = if sweep.driven_points(from.distance).next().is_some() {
        let [starts, ends] = [from, to].map(|ring| sweep.points(ring.distance));
        let chord = |points: &[DVec2], edge: usize| points[profile.end_of(edge)] - points[edge];
        let edges =
            (0..profile.edges.len()).map(|edge| [from.vector(chord(&starts, edge)), to.vector(chord(&ends, edge))]);
        edges.map(difference).fold(0.0, f64::max)
    } else {
        let changes = DVec2::new(difference([from.right, to.right]), difference([from.up, to.up]));
        changes.dot(profile.spans).min(changes.length() * profile.longest_edge)
    };
    // The twist at a sloped corner would make a slender profile visibly thinner, though within the tolerance.
    let slenderness = rings.tolerance / (MOST_DENT * profile.longest_edge).max(FINEST_TOLERANCE * 10.0);
    [sag, warp / 4.0 * if from.is_mitred || to.is_mitred { slenderness.max(1.0) } else { 1.0 }]
}

pub(super) fn angle_step(rings: &Rings) -> f64 {
    rings.max_step.map_or(rings.probe_step, |step| step.clamp(1.0, rings.probe_step))
}

/// Every [`angle_step`] from the part's start, and its end.
pub(super) fn angle_probes(sweep: &SpanSweep) -> impl Iterator<Item = f64> + use<> {
    let ([from, to], step) = (sweep.reach.ends(), angle_step(&sweep.compiled.loft().rings));
    (0..steps_within(to - from - MIN_STEP, step)).map(move |i| from + i as f64 * step).chain([to])
}

/// Finds which probes become rings, by Dagor's rule. With `lifts` from the ground, the angle is measured in plan, and a height
/// that leaves the last slope counts as a bend.
pub(super) fn by_angle(sweep: &SpanSweep, probes: &[Ring], lifts: Option<&[f64]>, chosen: &mut List<usize>) {
    let (loft, up) = (sweep.compiled.loft(), sweep.compiled.setup.up);
    let (rings, ground) = (&loft.rings, &loft.ground);
    let least_cosine = if rings.max_angle == 0.0 { -2.0 } else { libm::cos(rings.max_angle.to_radians()) };
    let direction = |v: DVec3| if lifts.is_some() { v.reject_from_normalized(up) } else { v }.try_normalize();
    let height = |i: usize| probes[i].foot.dot(up) + lifts.map_or(0.0, |lifts| lifts[i]);
    let slope = |from: usize, to: usize| (height(to) - height(from)) / (probes[to].distance - probes[from].distance);

    chosen.clear();
    chosen.push(0);
    let (mut last, mut last_slope, mut is_bent) = (0, slope(0, 1), false);
    for (i, probe) in probes.iter().enumerate().take(probes.len() - 1).skip(1) {
        let step = probe.distance - probes[last].distance;
        let directions = direction(probe.forward).zip(direction(probe.center - probes[last].center));
        is_bent |= directions.is_some_and(|(forward, chord)| forward.dot(chord) < least_cosine);
        if let Some(lifts) = lifts {
            let tolerance = ground.hill_tolerance.filter(|_| lifts[i] > 0.0).unwrap_or(ground.tolerance);
            is_bent |= (height(i) - height(last) - last_slope * step).abs() > tolerance;
        }
        let has_passed = |length: f64| step >= length - 1e-6;
        if rings.max_step.is_some_and(has_passed) || (is_bent && has_passed(rings.min_step)) {
            chosen.push(i);
            (last, last_slope, is_bent) = (i, slope(last, i), false);
        }
    }
    chosen.push(probes.len() - 1);
}
