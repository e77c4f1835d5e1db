//! Chooses the arcs that round a route's corners.
//!
//! Straight legs with arcs between them cannot overshoot or double back, however unevenly the points are spaced.

use super::Route;

/// The arcs may shorten a route by this share of its length.
const MOST_SHORTENING: f64 = 0.002;
/// An arc passes its point within this share of the road's width.
const CUTS_CORNER_BY: f64 = 0.3;
/// An arc takes at most this share of each of its legs, so that its neighbour fits too.
const SHARE_OF_LEG: f64 = 0.49;
const RADII: std::ops::RangeInclusive<f64> = 0.05..=10_000.0;
/// A turn of more radians than this is left as a corner if its arc would fold the road's inner edge.
const CORNER: f64 = 0.8;

struct Corner {
    /// The change of direction, in radians.
    turn: f64,
    shorter_leg: f64,
    width: f64,
}

impl Corner {
    /// Gives the radius of an arc that cuts the corner by at most `share` of what the width allows. Zero is no arc.
    fn radius(&self, share: f64) -> f64 {
        let cut = share * CUTS_CORNER_BY * self.width;
        let tangent = (SHARE_OF_LEG * self.shorter_leg).min(cut / libm::tan(self.turn / 4.0));
        let radius = (tangent / libm::tan(self.turn / 2.0)).min(*RADII.end());
        if radius < *RADII.start() || (self.turn > CORNER && radius < 0.52 * self.width) { 0.0 } else { radius }
    }

    fn shortening(&self, share: f64) -> f64 {
        self.radius(share) * (2.0 * libm::tan(self.turn / 2.0) - self.turn)
    }
}

/// `width` serves where the route has none of its own.
pub fn round(route: &mut Route, width: f64) {
    // The arcs must fit between the points as they are printed.
    route.knots.iter_mut().for_each(|knot| knot.position = (knot.position * 1e4).round() / 1e4);
    let count = route.knots.len();
    let inner = if route.is_closed { 0..count } else { 1..count - 1 };
    let corner = |index: usize| {
        let [before, here, after] = [count - 1, 0, 1].map(|step| route.knots[(index + step) % count]);
        let [arriving, leaving] = [here.position - before.position, after.position - here.position];
        Corner {
            turn: libm::atan2(arriving.cross(leaving).length(), arriving.dot(leaving)),
            shorter_leg: arriving.length().min(leaving.length()),
            width: here.width.unwrap_or(width),
        }
    };
    let corners: Vec<_> = inner.clone().map(corner).collect();

    // Bisection finds the widest arcs that keep the length.
    let allowed = MOST_SHORTENING * route.length();
    let fits = |share: f64| corners.iter().map(|corner| corner.shortening(share)).sum::<f64>() <= allowed;
    let mut share = 1.0;
    if !fits(share) {
        share = (1..=16)
            .map(|bit| 1.0 / f64::from(1 << bit))
            .fold(0.0, |low, step| if fits(low + step) { low + step } else { low });
    }
    for (knot, corner) in route.knots[inner].iter_mut().zip(&corners) {
        knot.radius = Some(corner.radius(share));
    }
}
