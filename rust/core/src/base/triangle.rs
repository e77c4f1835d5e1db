//! Where a line meets a triangle, from either side (Möller and Trumbore, 1997).
//!
//! Each caller widens the triangle a little, so that no line slips between two neighbours.

use glam::DVec3;

/// A triangle whose unit normal points up or down by less than this is a wall, which has no height.
const LEAST_UPWARD: f64 = 1e-4;

/// Gives the multiple of `step` from `origin` at which the line meets the triangle, and a normal that faces the line.
/// The multiple may be negative. `margin` is given an edge that the line passes outside of. It says how far that edge
/// moves outward, as a share of its distance from the opposite corner.
#[inline(always)]
pub(crate) fn meet_triangle(
    [a, b, c]: [DVec3; 3],
    origin: DVec3,
    step: DVec3,
    margin: impl Fn(DVec3) -> f64,
) -> Option<(f64, DVec3)> {
    let (first, second, offset) = (b - a, c - a, origin - a);
    let normal = first.cross(second);
    let sweep = offset.cross(step);
    let per_fall = -1.0 / normal.dot(step);
    let weight_of_b = second.dot(sweep) * per_fall;
    let weight_of_c = -first.dot(sweep) * per_fall;
    let holds = |weight: f64, edge: DVec3| weight >= 0.0 || weight >= -margin(edge);
    let sum = weight_of_b + weight_of_c;
    let is_within =
        holds(weight_of_b, second) && holds(weight_of_c, first) && (sum <= 1.0 || sum <= 1.0 + margin(c - b));
    is_within.then(|| (offset.dot(normal) * per_fall + 0.0, normal * per_fall.signum()))
}

/// Gives how far below `origin` the triangle is, if a vertical line passes within `margin` of it, and its upward unit
/// normal. The distance may be negative.
#[inline(always)]
pub fn fall_to(corners: [DVec3; 3], origin: DVec3, margin: f64) -> Option<(f64, DVec3)> {
    let [a, b, c] = corners;
    let twice_area = (b - a).truncate().perp_dot((c - a).truncate()).abs();
    let (_, normal) =
        meet_triangle(corners, origin, DVec3::NEG_Z, |edge| margin * edge.truncate().length() / twice_area)?;
    // The widened edges of a sliver meet far beyond its tip, so its box must hold the place too.
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    if origin.truncate().cmplt(min.truncate() - margin).any() || origin.truncate().cmpgt(max.truncate() + margin).any()
    {
        return None;
    }
    let normal = normal.try_normalize().filter(|normal| normal.z > LEAST_UPWARD)?;
    // The unit normal makes this exact for a level triangle. The margin must not carry a steep one past its own heights.
    let fall = (origin - a).dot(normal) / normal.z;
    Some((fall.clamp(origin.z - max.z, origin.z - min.z), normal))
}
