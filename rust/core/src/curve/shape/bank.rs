//! Superelevation: the path rolls into its bends.

use super::marks::{Mark, Marks};
use super::step::kind;
use super::{Context, MOST_LENGTH, Shape};
use crate::Result;
use crate::base::memory::List;
use crate::model::settings::Blend;

/// In centimetres for each second squared.
const GRAVITY: f64 = 980.665;
/// Rolls are smoothed as whole numbers, with this many to the degree.
const PER_DEGREE: f64 = 1e4;
/// In degrees. Where the roll changes by less from one mark to the next, no point is needed to hold it.
const STEADY: f64 = 0.002;

kind! {
    /// Rolls the path into its bends, as suits a speed. It adds the points that this takes.
    modifier "bank" => Bank {
        /// In km/h. At this speed a car feels no force to the side, unless `max` is reached.
        speed: f64 = [60], Number(0, 2000);
        /// The most that it rolls by.
        max: f64 = [8], Angle(0, 89);
        /// The length over which the roll eases in and out.
        ease: f64 = [4000], Length(100, MOST_LENGTH);
    }
}

impl Bank {
    fn run(self, shape: &mut Shape, context: &mut Context) -> Result<()> {
        let marks = Marks::new(shape, Blend::Monotone, self.ease / 8.0, context.world)?;
        let (ruler, ideal) = (marks.ruler(), marks.list.iter().map(|mark| self.ideal_roll(&marks, mark)));
        let rolls = ruler.spread(&ideal.map(|roll| (roll * PER_DEGREE).round() as i64).collect::<List<_>>());
        let rolls = ruler.smoothed(&ruler.smoothed(&rolls, self.ease / 2.0), self.ease / 2.0);
        let roll = |mark: usize| ruler.of_marks(&rolls)[mark] as f64 / PER_DEGREE;

        let is_needed = |&mark: &usize| {
            marks.point_at(&marks.list[mark]).is_some()
                || [mark - 1, mark + 1].iter().any(|&other| (roll(other) - roll(mark)).abs() > STEADY)
        };
        let chosen: List<_> = (0..marks.list.len()).filter(is_needed).collect();
        let mut points = marks.points(&chosen, "bank");
        points.iter_mut().zip(&chosen).for_each(|(point, &mark)| point.roll += roll(mark));
        shape.points = marks.close(points).into();
        Ok(())
    }

    /// In degrees. It is positive in a bend to the right, which lowers the right side.
    fn ideal_roll(&self, marks: &Marks, mark: &Mark) -> f64 {
        let velocity = marks.curve(mark.span).derivative();
        let (along, change) = (marks.plan(velocity.at(mark.t)), marks.plan(velocity.slope_at(mark.t)));
        let curvature = along.perp_dot(change) / (along.length_squared() * along.length()).max(1e-30);
        let speed = self.speed * 1e5 / 3600.0;
        libm::atan(speed * speed * curvature / GRAVITY).to_degrees().clamp(-self.max, self.max)
    }
}
