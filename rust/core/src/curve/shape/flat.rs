//! Lines and flat rings.

use glam::DVec3;

use super::step::kind;
use super::{Drawing, MOST_LENGTH, MOST_POINTS};
use crate::Result;
use crate::model::settings::Point;

kind! {
    /// A straight row of points from the origin.
    generator "line" => Line {
        /// Of any length but zero.
        direction: DVec3 = [1, 0, 0], Number(-1e6, 1e6);
        /// From one point to the next.
        step: f64 = [500], Length(1, MOST_LENGTH);
        /// How many.
        points: usize = [12], Count(2, MOST_POINTS);
    }
}

impl Line {
    fn run(self) -> Result<Drawing> {
        let step = self.direction.normalize_or_zero() * self.step;
        Ok(Drawing { points: (0..self.points).map(|i| Point::at(step * i as f64)).collect(), closed: false })
    }
}
