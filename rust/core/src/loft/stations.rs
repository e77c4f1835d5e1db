//! Where along a part its rings stand.

use glam::{DVec2, DVec3};

use super::parts::{step_count, steps_within};
use super::ring::{Ring, SpanSweep};
use super::workshop::Bench;
use crate::limits::MIN_STEP;
use crate::memory::List;
use crate::path::Samples;
use crate::settings::{RingMode, Rings};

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
/// What the samples may miss of the greatest error.
const MARGIN: f64 = 0.97;

/// Fills `distances` before the ground has a say. The first and the last are the part's ends.
pub(super) fn choose(sweep: &SpanSweep, bench: &mut Bench, distances: &mut List<f64>) {
    let rings = &sweep.recipe.loft().rings;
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
            fixed.windows(2).for_each(|pair| march(sweep, [pair[0], pair[1]], &mut bench.samples, distances));
        }
        RingMode::Angle => {
            bench.rings.clear();
            sweep.rings(&mut bench.samples, angle_probes(sweep), |ring| bench.rings.push(ring));
            by_angle(sweep, &bench.rings, None, &mut bench.chosen);
            distances.extend(bench.chosen.iter().map(|&probe| bench.rings[probe].distance));
            add_keys(sweep, distances);
        }
    }
}

fn lattice(sweep: &SpanSweep) -> impl Iterator<Item = f64> + use<> {
    let [from, to] = sweep.reach.ends();
    let step = sweep.span.length / step_count(&sweep.recipe.loft().rings, sweep.span.length) as f64;
    let gap = (step * 0.25).min(MIN_STEP);
    let inner = ((from + gap) / step) as i64 + 1..((to - gap) / step).ceil() as i64;
    [from].into_iter().chain(inner.map(move |i| i as f64 * step)).chain([to])
}

/// Adds a ring at each key of a channel, and another just before a step.
pub(super) fn add_keys(sweep: &SpanSweep, distances: &mut List<f64>) {
    let ([from, to], gap) = (sweep.reach.ends(), MIN_STEP / 2.0);
    let keys = sweep.keys().flat_map(|(at, is_step)| [Some(at), is_step.then_some(at - 2.0 * MIN_STEP)]).flatten();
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
fn march(sweep: &SpanSweep, [from, to]: [f64; 2], samples: &mut Samples, distances: &mut List<f64>) {
    let shortest = sweep.recipe.loft().rings.min_step.max(SHORTEST_STEP);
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
            let excess = excess(sweep, &last, &between, &next);
            wanted = step / excess.clamp(0.25, 16.0);
            if excess <= 1.0 || steps == most_steps {
                last = next;
                break;
            }
            steps = steps_within(left, wanted * 0.98).max(steps + 1).min(most_steps);
        }
        distances.push(last.distance);
    }
}

fn square_distance_from_line(point: DVec3, [from, to]: [DVec3; 2]) -> f64 {
    let (along, offset) = (to - from, point - from);
    (offset - along * (offset.dot(along) / along.length_squared().max(1e-18))).length_squared()
}

/// How many times too long the step between two rings is. `between` are the rings at [`SAMPLES`].
fn excess(sweep: &SpanSweep, from: &Ring, between: &[Ring; 3], to: &Ring) -> f64 {
    let profile = &sweep.recipe.profile;
    let tolerance = sweep.recipe.loft().rings.tolerance.max(FINEST_TOLERANCE) * MARGIN;
    let mut sag = 0.0_f64;
    for (share, ring) in SAMPLES.into_iter().zip(between) {
        let mut square_sag = 0.0_f64;
        let mut measure = |here: DVec2, [start, end]: [DVec2; 2]| {
            square_sag =
                square_sag.max(square_distance_from_line(ring.place(here), [from.place(start), to.place(end)]));
        };
        profile.corners.into_iter().for_each(|corner| measure(corner, [corner; 2]));
        if sweep.is_driven() {
            let driven = |ring: &Ring| sweep.driven_points(ring.distance).map(|(_, point)| point);
            driven(ring).zip(driven(from).zip(driven(to))).for_each(|(here, ends)| measure(here, ends.into()));
        }
        sag = sag.max(square_sag.sqrt());
        let opacity = from.opacity + (to.opacity - from.opacity) * share;
        sag = sag.max((ring.opacity.clamp(-1.0, 2.0) - opacity.clamp(-1.0, 2.0)).abs() * tolerance / OPACITY_TOLERANCE);
    }
    // A twisted quad's diagonal leaves the surface by a quarter of what one corner leaves the plane of the others.
    let sideways = |a: DVec3, b: DVec3| a.dot(b.normalize_or_zero());
    let twist = [
        sideways(to.right, from.up) - sideways(from.right, to.up),
        sideways(to.up, from.right) - sideways(from.up, to.right),
    ];
    let warp = twist[0].abs().max(twist[1].abs()) * profile.longest_edge / 8.0;
    // The sag grows as the square of the step, and the warp as the step.
    let excess = (warp + (warp * warp + 4.0 * sag * tolerance).sqrt()) / (2.0 * tolerance);
    excess.max((to.roll - from.roll).abs() / MOST_ROLL)
}

pub(super) fn angle_step(rings: &Rings) -> f64 {
    rings.max_step.map_or(rings.probe_step, |step| step.clamp(1.0, rings.probe_step))
}

/// Every [`angle_step`] from the part's start, and its end.
pub(super) fn angle_probes(sweep: &SpanSweep) -> impl Iterator<Item = f64> + use<> {
    let ([from, to], step) = (sweep.reach.ends(), angle_step(&sweep.recipe.loft().rings));
    (0..steps_within(to - from - MIN_STEP, step)).map(move |i| from + i as f64 * step).chain([to])
}

/// Finds which probes become rings, by Dagor's rule. With `lifts` from the ground, the angle is measured in plan, and a height
/// that leaves the last slope counts as a bend.
pub(super) fn by_angle(sweep: &SpanSweep, probes: &[Ring], lifts: Option<&[f64]>, chosen: &mut List<usize>) {
    let (loft, up) = (sweep.recipe.loft(), sweep.recipe.setup.up);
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
