//! What the path and the channels decide for a part: its rings, its size, and whether it may fold.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec3;

use super::parts::Part;
use super::ring::{Ring, SpanSweep, Sweep};
use super::stations;
use super::workshop::{Bench, OldParts, Stock};
use crate::base::hash::fold;
use crate::base::jobs::check_cancelled;
use crate::base::memory::List;
use crate::base::pool::unshared;
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Place, Samples, Side, to_ticks};
use crate::{Bounds, Executor, Result};

/// A profile that reaches this share of the way to the centre of a bend is checked for folds.
const NEAR_FOLDING: f64 = 0.9;

#[derive(Default)]
pub(super) struct Survey {
    /// See [`Sweep::key`].
    pub key: u64,
    /// Empty until it is made.
    pub distances: List<f64>,
    pub ends: [Ring; 2],
    /// The most that the profile reaches from the path.
    pub girth: f64,
    pub may_fold: bool,
    /// This is the worst error where its rings miss the tolerance, or else zero.
    pub missed: f64,
    pub is_mirrored: bool,
    pub bounds: Bounds,
}

/// The control points, whose hull holds the curve between two parameters.
fn hull(curve: &Cubic<DVec3>, [from, to]: [f64; 2]) -> [DVec3; 4] {
    let slope = |t: f64| curve.slope_at(t) * (to - from);
    Cubic::hermite(curve.at(from), slope(from), curve.at(to), slope(to)).hull()
}

/// An upper bound, as seen along `up` if there is one. It is infinite where the path may stop or turn back.
fn curvature(place: &Place, up: Option<DVec3>) -> f64 {
    let velocity = place.shape.position.around(place.leaf.middle, place.leaf.half).derivative();
    let [a, b, c, _] = velocity.0.map(|term| up.map_or(term, |up| term.reject_from_normalized(up)));
    let least_speed = (a.length_squared() - a.dot(b).abs() - a.dot(c).abs()) / a.length().max(f64::MIN_POSITIVE);
    let turning = a.cross(b).length() + 2.0 * a.cross(c).length() + b.cross(c).length();
    if least_speed > 1e-9 { turning / (least_speed * least_speed * least_speed) } else { f64::INFINITY }
}

impl Survey {
    /// Works out all the rest from the distances.
    fn finish(&mut self, sweep: &SpanSweep, key: u64, samples: &mut Samples) {
        let (compiled, ends) = (sweep.compiled, sweep.reach.ends());
        let (loft, level) = (compiled.loft(), compiled.level());
        let (mut bounds, mut most_curvature, mut point_scale) = (Bounds::EMPTY, 0.0_f64, 0.0_f64);
        for place in sweep.span.places(ends[0], ends[1]) {
            let parameters = ends.map(|distance| place.leaf.parameter(place.unit(distance)));
            bounds = bounds.union(&Bounds::around(hull(&place.shape.position, parameters)));
            most_curvature = most_curvature.max(curvature(&place, level));
            let scales = if place.shape.is_plain { [DVec3::ONE; 4] } else { hull(&place.shape.scale, parameters) };
            let scales = scales.map(|scale| scale.y.abs().max(scale.z.abs()));
            point_scale = scales.into_iter().fold(point_scale, f64::max);
        }

        let corners = compiled.profile.corners;
        let girth = if sweep.is_driven() {
            let mut girth = 0.0;
            sweep.rings(samples, self.distances.iter().copied(), |ring| {
                let points = sweep.driven_points(ring.distance).map(|(_, point)| point).chain(corners);
                girth = points.map(|point| ring.place(point).distance(ring.center)).fold(girth, f64::max);
            });
            girth
        } else {
            let widest = corners.map(|corner| (corner * loft.scale).length()).into_iter().fold(0.0, f64::max);
            loft.offset.length() + widest * if loft.use_point_scale { point_scale } else { 1.0 }
        };
        let [first, middle, last] = sweep.some_rings(samples, [ends[0], ends[0].midpoint(ends[1]), ends[1]]);
        let may_mirror = sweep.is_driven() || sweep.span.place(ends[0], Side::Leaving).shape.may_mirror();
        self.is_mirrored = if may_mirror { middle.is_mirrored() } else { loft.scale.x * loft.scale.y < 0.0 };
        (self.key, self.ends, self.girth) = (key, [first, last], girth);
        // The kernel knows no mitres.
        let [start, end] = sweep.mitre_ends();
        let is_mitred = start.is_some_and(|at| at > ends[0]) || end.is_some_and(|at| at < ends[1]);
        self.may_fold = most_curvature * girth > NEAR_FOLDING || is_mitred;
        // The bounds leave room for the rounding of vertices.
        self.bounds = bounds.grown(girth + 0.01);
    }
}

/// Gives each part its survey, and drops what lies past `most_rings`. Returns whether it dropped any.
pub(super) fn survey(
    parts: &mut List<Part>,
    sweep: Sweep,
    old: OldParts,
    most_rings: usize,
    stock: &Stock,
    executor: &dyn Executor,
) -> Result<bool> {
    let fill = |part: &mut Part, bench: &mut Bench| {
        let key = sweep.key(&part.reach);
        part.survey = old.get(key).map(|old| old.survey.clone()).unwrap_or_else(|| {
            let (sweep, mut survey) = (sweep.over(&part.reach), stock.surveys.lock().take().unwrap_or_default());
            let new = unshared(&mut survey);
            new.missed = stations::choose(&sweep, bench, &mut new.distances);
            new.finish(&sweep, key, &mut bench.samples);
            survey
        });
    };
    // The jobs give up once there are too many rings. Which parts they did by then is chance, so the loop below decides.
    let steps = AtomicUsize::new(0);
    stock.for_each(parts, executor, |part, bench| {
        if steps.load(Ordering::Relaxed) < most_rings {
            fill(part, bench);
            steps.fetch_add(part.survey.distances.len() - 1, Ordering::Relaxed);
        }
    })?;

    let mut room = most_rings;
    for index in 0..parts.len() {
        let part = &mut parts[index];
        if part.survey.distances.is_empty() {
            check_cancelled(executor)?;
            stock.with_bench(|bench| fill(part, bench));
        }
        if part.survey.distances.len() > room {
            if room >= 2 {
                let mut survey = Survey { distances: part.survey.distances[..room].into(), ..Survey::default() };
                part.reach.ticks[1] = to_ticks(survey.distances[room - 1]);
                let key = fold(part.survey.key, room as u64);
                stock.with_bench(|bench| survey.finish(&sweep.over(&part.reach), key, &mut bench.samples));
                part.survey = Arc::new(survey);
            }
            parts.truncate(index + usize::from(room >= 2));
            parts.last_mut().into_iter().for_each(|last| last.is_joined = false);
            return Ok(true);
        }
        room -= part.survey.distances.len() - usize::from(part.is_joined);
    }
    Ok(false)
}
