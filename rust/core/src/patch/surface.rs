//! Points and directions on one 3 × 3 piece.

use std::array::from_fn;

use glam::DVec3;

use super::{ControlPoint, Patch};

/// Below this share of its usual size, a cross product is mostly rounding.
const DEGENERATE: f64 = 1e-7;
/// How far towards the piece's middle to look for directions that a collapsed edge lacks.
const NUDGES: [f64; 5] = [0.0, 1e-4, 1e-2, 0.3, 1.0];

impl ControlPoint {
    fn combine(self, other: Self, factor: f64) -> Self {
        Self {
            position: self.position + other.position * factor,
            uv: self.uv + other.uv * factor,
            color: self.color + other.color * factor,
        }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.combine(other, -1.0)
    }

    /// In this form, what two points have in common stays exact.
    fn lerp(self, other: Self, t: f64) -> Self {
        self.combine(other.minus(self), t)
    }
}

/// A point of the curve, or of its control polygon.
pub(super) fn blend([a, b, c]: [ControlPoint; 3], t: f64, is_polygon: bool) -> ControlPoint {
    match is_polygon {
        true if t <= 0.5 => a.lerp(b, 2.0 * t),
        true => b.lerp(c, 2.0 * t - 1.0),
        false => a.lerp(b, t).lerp(b.lerp(c, t), t),
    }
}

/// Half the curve's derivative.
fn slope([a, b, c]: [ControlPoint; 3], t: f64) -> ControlPoint {
    b.minus(a).lerp(c.minus(b), t)
}

/// Unit vectors, or zero where there is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Directions {
    /// The derivative across the columns, crossed with that across the rows.
    pub normal: DVec3,
    /// Where the texture's U grows, and where its V does.
    pub texture: [DVec3; 2],
}

pub(super) struct Piece {
    /// By column, then row.
    pub points: [[ControlPoint; 3]; 3],
}

impl Piece {
    pub(super) fn new(patch: &Patch, [column, row]: [usize; 2]) -> Self {
        Self { points: from_fn(|i| from_fn(|j| *patch.point(2 * column + i, 2 * row + j))) }
    }

    pub(super) fn transposed(&self) -> Self {
        Self { points: from_fn(|i| from_fn(|j| self.points[j][i])) }
    }

    pub(super) fn point(&self, [u, v]: [f64; 2], is_polygon: [bool; 2]) -> ControlPoint {
        blend(self.points.map(|column| blend(column, v, is_polygon[1])), u, is_polygon[0])
    }

    pub(super) fn directions(&self, place: [f64; 2]) -> Directions {
        let usual = self.squared_height() * self.transposed().squared_height();
        for nudge in NUDGES {
            let [u, v] = place.map(|t| t + (0.5 - t) * nudge);
            let across = slope(self.points.map(|column| blend(column, v, false)), u);
            let up = blend(self.points.map(|column| slope(column, v)), u, false);
            let normal = across.position.cross(up.position);
            if normal.length_squared() > DEGENERATE * DEGENERATE * usual {
                let area = across.uv.perp_dot(up.uv);
                let along_u = across.position * up.uv.y - up.position * across.uv.y;
                let along_v = up.position * across.uv.x - across.position * up.uv.x;
                let texture = [along_u, along_v].map(|along| (along * area).normalize_or_zero());
                return Directions { normal: normal.normalize_or_zero(), texture };
            }
        }
        Directions::default()
    }

    fn squared_height(&self) -> f64 {
        let steps = self.points.iter().flat_map(|[a, b, c]| [b.position - a.position, c.position - b.position]);
        steps.map(DVec3::length_squared).fold(0.0, f64::max)
    }
}
