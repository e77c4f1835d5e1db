//! Takes the noise out of measured points, and leaves clean ones where they are.
//!
//! A *kink* is a short leg at whose two ends the route turns in opposite directions, or turns right round. A real bend
//! has none, however close its points are. The ends of each kink are merged into the mean of all the points that they
//! stand for, until no kink is left. That averages a zigzag into its middle line, and a halt into one point.

use glam::DVec3;

use super::survey::box_round;
use super::{Knot, Route, SAME_PLACE};

/// How long a kink may be, in a noisy track and in a clean one.
const NOISY_REACH: f64 = 5.0;
const CLEAN_REACH: f64 = 0.5;
/// Neither is more than this share of the route's size, so that a small route keeps its shape.
const MOST_OF_SIZE: f64 = 0.04;
/// A track is noisy if it has this many kinks, and they are at least one in this many of its legs.
const NOISY_COUNT: usize = 10;
/// Turns are measured as the distance between two unit directions. These are those of 6°, 30°, 60° and 75°.
const SLIGHT_TURN: f64 = 0.1;
const CLEAR_TURN: f64 = 0.52;
const SHARP_TURN: f64 = 1.0;
const CURLING_TURN: f64 = 1.22;
/// The dot product of the turns at the ends of a leg is -4 where it steps straight back.
const STEP_BACK: f64 = -3.5;
/// Where four knots stand for this many points, the noise is proven, and a sharp kink may be twice as long.
const CROWD: f64 = 8.0;
/// A pass merges nearly all kinks, so the limit is only there to bound the time.
const MOST_PASSES: usize = 32;

pub struct Filter {
    /// A longer leg is no kink.
    pub reach: f64,
    /// A step straight back is a mistake even in a clean track, so it may be this long.
    reach_back: f64,
    /// Heights drift while a receiver stands still, so legs on the Earth are measured as seen from above.
    is_geographic: bool,
}

impl Filter {
    pub fn new(knots: &[Knot], is_geographic: bool, is_recorded: bool, chosen: Option<f64>) -> Self {
        let [low, high] = box_round(knots.iter().map(|knot| knot.position.truncate()));
        let most = low.distance(high) * MOST_OF_SIZE;
        let reach = chosen.unwrap_or(NOISY_REACH.min(most));
        let filter = Self { reach, reach_back: reach, is_geographic };
        let distinct = filter.without_doubles(knots.to_vec());
        let kinks = distinct.array_windows().filter(|four| filter.is_kink(four.map(Cluster::new))).count();
        let is_noisy = is_recorded || kinks >= NOISY_COUNT.max(distinct.len() / NOISY_COUNT);
        if is_noisy || chosen.is_some() { filter } else { Self { reach: CLEAN_REACH.min(most), ..filter } }
    }

    fn length(&self, leg: DVec3) -> f64 {
        if self.is_geographic { leg.truncate().length() } else { leg.length() }
    }

    pub fn without_doubles(&self, mut knots: Vec<Knot>) -> Vec<Knot> {
        knots.dedup_by(|next, kept| self.length(next.position - kept.position) < SAME_PLACE);
        knots
    }

    /// Judges the middle one of three legs.
    fn is_kink(&self, four: [Cluster; 4]) -> bool {
        let [a, b, c, d] = four.map(|cluster| cluster.knot.position);
        let is_crowded = four.iter().map(|cluster| cluster.count).sum::<f64>() >= CROWD;
        let legs = [b - a, c - b, d - c];
        let length = self.length(legs[1]);
        if length >= self.reach_back.max(2.0 * self.reach) {
            return false;
        }
        // Exact right angles were drawn, as a notch in a wall or a riser in a pipe is.
        let is_square = |other: DVec3| other.dot(legs[1]).abs() < 1e-9 * other.length() * length;
        if !self.is_geographic && is_square(legs[0]) && is_square(legs[2]) {
            return false;
        }
        let zigzags = |legs: [DVec3; 3]| {
            let [before, along, after] = legs.map(DVec3::normalize_or_zero);
            let [first, second] = [along - before, after - along];
            let lesser = first.length().min(second.length());
            let is_opposed = first.dot(second) < -0.3 * first.length() * second.length();
            let is_wrong = lesser > CURLING_TURN || (lesser > SLIGHT_TURN && is_opposed);
            let reach = if is_crowded && lesser > CLEAR_TURN { 2.0 * self.reach } else { self.reach };
            (length < self.reach_back && first.dot(second) < STEP_BACK) || (length < reach && is_wrong)
        };
        length < SAME_PLACE || zigzags(legs) || zigzags(legs.map(|leg| leg.with_z(0.0)))
    }

    /// Tells whether the leg at an `end` of the route is short, and points away from the rest.
    fn is_hook(&self, [end, inner, next]: [DVec3; 3]) -> bool {
        let [outer, onward] = [inner - end, next - inner];
        let turn = outer.normalize_or_zero().distance(onward.normalize_or_zero());
        let is_square = outer.dot(onward).abs() < 1e-9 * outer.length() * onward.length();
        self.length(outer) < self.reach && turn > SHARP_TURN && !is_square
    }
}

/// A knot that stands for `count` points.
#[derive(Clone, Copy)]
struct Cluster {
    knot: Knot,
    count: f64,
}

impl Cluster {
    fn new(knot: Knot) -> Self {
        Self { knot, count: 1.0 }
    }

    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        let share = other.count / self.count;
        let blend = |own: Option<f64>, other: Option<f64>| Some(own? + (other? - own?) * share);
        self.knot.position = self.knot.position.lerp(other.knot.position, share);
        self.knot.width = blend(self.knot.width, other.knot.width);
        self.knot.shift = blend(self.knot.shift, other.knot.shift);
    }
}

/// The route's first and last points stay where they are.
pub fn remove(route: &mut Route, filter: &Filter) {
    // A circuit is cleaned as an open route that ends where it starts.
    let seam = route.knots.first().filter(|_| route.is_closed);
    let knots = filter.without_doubles(route.knots.iter().chain(seam).copied().collect());
    let mut clusters: Vec<_> = knots.into_iter().map(Cluster::new).collect();
    for _ in 0..MOST_PASSES {
        let count = clusters.len();
        clusters = merge_kinks(&clusters, filter);
        for _ in ["end", "start"] {
            while clusters.last_chunk().is_some_and(|[a, b, c]| filter.is_hook([c, b, a].map(|it| it.knot.position))) {
                clusters.swap_remove(clusters.len() - 2);
            }
            clusters.reverse();
        }
        if clusters.len() == count {
            break;
        }
    }
    route.knots = filter.without_doubles(clusters.into_iter().map(|cluster| cluster.knot).collect());
    route.is_closed &= route.knots.len() > 3;
    if route.is_closed {
        let start = route.knots[0].position;
        route.knots.pop_if(|last| filter.length(last.position - start) < SAME_PLACE);
    }
}

fn merge_kinks(clusters: &[Cluster], filter: &Filter) -> Vec<Cluster> {
    let mut kept: Vec<Cluster> = Vec::with_capacity(clusters.len());
    for &cluster in clusters {
        kept.push(cluster);
        while kept.last_chunk().is_some_and(|&four| filter.is_kink(four)) {
            let first = kept.len() - 3;
            let second = kept.swap_remove(first + 1);
            kept[first].absorb(second);
        }
    }
    kept
}
