//! Resampling and tilting.

use super::drawing::Drawing;
use super::fitted::{Fitted, point_at};
use super::step::kind;
use super::{Context, MOST_POINTS, Shape};
use crate::base::limits::MAX_ANGLE;
use crate::base::memory::List;
use crate::curve::path::Side;
use crate::model::settings::PointType;
use crate::{Error, Result};

kind! {
    /// Puts new points evenly along the spline, keeping its roll and scale.
    modifier "distribute" => Distribute {
        /// How many points it has afterwards.
        points: usize = [28], Count(2, MOST_POINTS);
    }
}

impl Distribute {
    fn run(self, shape: &mut Shape, context: &mut Context) -> Result<()> {
        if shape.closed && self.points < 3 {
            return Err(Error::invalid("points", "expected 3 or more for a closed spline, found 2"));
        }
        let path = Fitted::new(shape, context.world)?;
        let starts = &shape.points[..path.span_count()];
        if let Some(jump) = starts.iter().position(|point| point.kind == PointType::Constant) {
            return Err(Error::invalid("", format!("the spline jumps at point {jump}, so it cannot be resampled")));
        }
        let spans = self.points - usize::from(!shape.closed);
        let pose = |i: usize, side| path.pose(path.length() * (i as f64 / spans as f64), side);
        let mut points: List<_> = (0..self.points).map(|i| point_at(&pose(i, Side::Leaving))).collect();
        for i in 0..spans {
            let (start, end) = (pose(i, Side::Leaving), pose(i + 1, Side::Arriving));
            // The chord over cos²(θ/4), which keeps a circle round.
            let half_cosine = (start.frame.x + end.frame.x).length() / 2.0;
            let handle = start.position.distance(end.position) * 2.0 / (1.0 + half_cosine);
            points[i].leave = Some(start.frame.x * handle);
            points[(i + 1) % self.points].arrive = Some(end.frame.x * handle);
        }
        shape.replace(Drawing { points, closed: shape.closed });
        Ok(())
    }
}

kind! {
    /// Adds roll to the points.
    modifier "tilt" => Tilt {
        /// Positive lowers the right side.
        roll: f64 = [10], Angle(-MAX_ANGLE, MAX_ANGLE);
        /// Point i of n gets (i + 1) / n of it. Otherwise each gets all of it.
        progressive: bool = [0], Flag(0, 1);
    }
}

impl Tilt {
    fn run(self, shape: &mut Shape, _: &mut Context) -> Result<()> {
        let count = shape.points.len() as f64;
        for (i, point) in shape.points.iter_mut().enumerate() {
            point.roll += if self.progressive { self.roll * (i + 1) as f64 / count } else { self.roll };
        }
        Ok(())
    }
}
