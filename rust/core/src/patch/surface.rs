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
#[inline]
fn blend(points: &[ControlPoint], t: f64, is_polygon: bool) -> ControlPoint {
    let (a, b, c) = (points[0], points[1], points[2]);
    match is_polygon {
        true if t <= 0.5 => a.lerp(b, 2.0 * t),
        true => b.lerp(c, 2.0 * t - 1.0),
        false => a.lerp(b, t).lerp(b.lerp(c, t), t),
    }
}

/// Half the curve's derivative.
#[inline]
fn slope(points: &[ControlPoint], t: f64) -> ControlPoint {
    points[1].minus(points[0]).lerp(points[2].minus(points[1]), t)
}

/// Unit vectors, or zero where there is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Directions {
    /// The derivative across the columns, crossed with that across the rows.
    pub normal: DVec3,
    /// Where the texture's U grows, and where its V does.
    pub texture: [DVec3; 2],
}

pub(super) struct SubPatch<'a> {
    columns: [&'a [ControlPoint]; 3],
}

impl<'a> SubPatch<'a> {
    pub(super) fn new(patch: &'a Patch, [column, row]: [usize; 2]) -> Self {
        Self { columns: from_fn(|i| &patch.points[(2 * column + i) * patch.rows + 2 * row..][..3]) }
    }

    /// The first or the second step of one of the three lines of control points that run in `direction`.
    #[inline]
    pub(super) fn step(&self, direction: usize, line: usize, step: usize) -> ControlPoint {
        let point = |along: usize| if direction == 0 { self.columns[along][line] } else { self.columns[line][along] };
        point(step + 1).minus(point(step))
    }

    #[inline]
    fn each_column(&self, value: impl Fn(&[ControlPoint]) -> ControlPoint) -> [ControlPoint; 3] {
        [value(self.columns[0]), value(self.columns[1]), value(self.columns[2])]
    }

    pub(super) fn point(&self, [u, v]: [f64; 2], is_polygon: [bool; 2]) -> ControlPoint {
        blend(&self.each_column(|column| blend(column, v, is_polygon[1])), u, is_polygon[0])
    }

    pub(super) fn directions(&self, place: [f64; 2]) -> Directions {
        let usual = self.squared_size(0) * self.squared_size(1);
        for nudge in NUDGES {
            let [u, v] = place.map(|t| t + (0.5 - t) * nudge);
            let across = slope(&self.each_column(|column| blend(column, v, false)), u);
            let up = blend(&self.each_column(|column| slope(column, v)), u, false);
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

    fn squared_size(&self, direction: usize) -> f64 {
        (0..6).map(|index| self.step(direction, index / 2, index % 2).position.length_squared()).fold(0.0, f64::max)
    }
}
