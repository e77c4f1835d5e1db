//! A slow, plain model of an open spline of `curve` points. It shares no code with the library.

use crate::support::*;

const STEPS: usize = 4000;

pub struct Model {
    points: Vec<Point>,
    /// The distance at each step of the parameter.
    table: Vec<f64>,
}

impl Model {
    pub fn new(points: &[Point]) -> Self {
        let mut model = Self { points: points.to_vec(), table: vec![0.0] };
        for step in 0..(points.len() - 1) * STEPS {
            model.table.push(model.table[step] + model.length_between(step as f64, step as f64 + 1.0));
        }
        model
    }

    pub fn length(&self) -> f64 {
        self.table[self.table.len() - 1]
    }

    /// Simpson's rule.
    fn length_between(&self, from: f64, to: f64) -> f64 {
        let speed = |step: f64| self.blend(step, |point| point.position).1.length();
        (speed(from) + 4.0 * speed((from + to) / 2.0) + speed(to)) / 6.0 * (to - from) / STEPS as f64
    }

    /// A Hermite curve with automatic tangents, and its derivative.
    fn blend(&self, step: f64, value: impl Fn(&Point) -> DVec3) -> (DVec3, DVec3) {
        let last = self.points.len() - 1;
        let span = (step as usize / STEPS).min(last - 1);
        let t = step / STEPS as f64 - span as f64;
        let tangent = |i: usize| {
            let (before, after) = (i.saturating_sub(1), (i + 1).min(last));
            (value(&self.points[after]) - value(&self.points[before])) / (after - before) as f64
        };
        let (a, b) = (value(&self.points[span]), value(&self.points[span + 1]));
        let (leave, arrive, s) = (tangent(span), tangent(span + 1), 1.0 - t);
        let at = a + (b - a) * (t * t * (3.0 - 2.0 * t)) + (leave * s - arrive * t) * (t * s);
        (at, (b - a) * (6.0 * t * s) + leave * (s * (1.0 - 3.0 * t)) + arrive * (t * (3.0 * t - 2.0)))
    }

    pub fn transform(&self, distance: f64) -> Transform {
        let row = self.table.partition_point(|&at| at <= distance).clamp(1, self.table.len() - 1) - 1;
        let (row_length, mut step) = (self.table[row + 1] - self.table[row], row as f64);
        for _ in 0..3 {
            step += (distance - self.table[row] - self.length_between(row as f64, step)) / row_length;
        }
        let (position, derivative) = self.blend(step, |point| point.position);
        let up = self.blend(step, |point| point.up.unwrap_or(DVec3::Z).normalize()).0;
        let roll = self.blend(step, |point| DVec3::splat(point.roll)).0.x;
        let (x, y) = (derivative.normalize(), up.cross(derivative).normalize());
        let frame = DQuat::from_mat3(&glam::DMat3::from_cols(x, y, x.cross(y)));
        let rotation = frame * DQuat::from_rotation_x(-roll.to_radians());
        Transform { position, rotation, scale: self.blend(step, |point| point.scale).0 }
    }
}
