//! The roller coaster: a profile of heights over a plan of two straights and two half turns.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use super::drawing::{Drawing, Sample, Stroke, circle, ease};
use super::step::kind;
use super::{MOST_LENGTH, MOST_POINTS, random};
use crate::base::memory::{List, list};
use crate::{Error, Result};

/// The share of a half turn over which the bank comes, and again goes.
const BANK_RAMP: f64 = 0.3;

kind! {
    /// A closed oval with banked turns: a lift, a drop, and then hills.
    generator "roller_coaster" => RollerCoaster {
        /// Of each of the two straights.
        straight_length: f64 = [6000], Length(0, MOST_LENGTH);
        /// Of the two half turns.
        radius: f64 = [2500], Length(1, MOST_LENGTH);
        /// How far the track leans into a turn.
        bank: f64 = [25], Angle(-90, 90);
        /// Of the highest point.
        lift_height: f64 = [3500], Length(0, MOST_LENGTH);
        /// Along the ground, from the start.
        lift_length: f64 = [5000], Length(1, MOST_LENGTH);
        /// Along the ground, from the top of the lift.
        drop_length: f64 = [3000], Length(1, MOST_LENGTH);
        /// How many hills share the rest of the lap.
        hills: usize = [3], Count(0, 100);
        /// Of the first hill.
        hill_height: f64 = [1800], Length(0, MOST_LENGTH);
        /// Each hill's height as a share of the last one's.
        hill_ratio: f64 = [0.7], Number(0, 1);
        /// The most by which chance changes that height, as a share of it.
        hill_variation: f64 = [0.15], Number(0, 1);
        /// Another number gives other hills.
        seed: usize = [0], Count(0, u32::MAX);
        /// How many points it has.
        points: usize = [96], Count(8, MOST_POINTS);
        /// Seen from above.
        clockwise: bool = [0], Flag(0, 1);
    }
}

impl RollerCoaster {
    fn run(self) -> Result<Drawing> {
        let (straight, half_lap) = (self.straight_length, self.half_lap());
        let mut legs = List::new();
        for pair in self.profile()?.windows(2) {
            let (foot, rise) = (pair[0], pair[1] - pair[0]);
            let this = &self;
            let at = move |distance: f64| {
                let (plan, (share, slope)) = (this.plan(distance), ease((distance - foot.x) / rise.x));
                let position = plan.position.with_z(foot.y + rise.y * share);
                Sample { position, velocity: plan.velocity.with_z(rise.y * slope / rise.x), ..plan }
            };
            // A point where a straight meets a turn, unless one is all but there.
            let inside = foot.x + self.radius / 100.0..pair[1].x - self.radius / 100.0;
            let joins = [straight, half_lap, half_lap + straight].into_iter().filter(|join| inside.contains(join));
            let cuts: List<_> = [foot.x].into_iter().chain(joins).chain([pair[1].x]).collect();
            for cut in cuts.windows(2) {
                let (part, turns) = ([cut[0], cut[1]], self.turned(cut[1]) - self.turned(cut[0]));
                let length = dvec2(cut[1] - cut[0], at(cut[1]).position.z - at(cut[0]).position.z).length();
                legs.push(Stroke::part(part, length, (turns * 8.0 - 1e-6).ceil() as usize, at).turning(turns));
            }
        }
        Ok(Drawing::trace(legs, self.points, true)?.running(self.clockwise))
    }

    fn half_lap(&self) -> f64 {
        self.straight_length + PI * self.radius
    }

    /// The distance along the ground and the height, at each place where the track is level.
    fn profile(&self) -> Result<List<DVec2>> {
        let (lap, first_valley) = (2.0 * self.half_lap(), self.lift_length + self.drop_length);
        if lap - first_valley < (2 * self.hills) as f64 {
            let message = format!(
                "the lift, the drop and the hills do not fit in a lap of {:.1} m; shorten them, or widen the oval",
                lap / 100.0
            );
            return Err(Error::invalid("lift_length", message));
        }
        let mut levels = list![DVec2::ZERO, dvec2(self.lift_length, self.lift_height), dvec2(first_valley, 0.0)];
        let (mut height, width) = (self.hill_height, (lap - first_valley) / self.hills.max(1) as f64);
        for hill in 0..self.hills {
            let start = first_valley + width * hill as f64;
            levels.extend([dvec2(start + width / 2.0, height), dvec2(start + width, 0.0)]);
            let chance = 1.0 + self.hill_variation * (2.0 * random(self.seed, hill) - 1.0);
            height = (height * self.hill_ratio * chance).min(MOST_LENGTH);
        }
        levels.extend((self.hills == 0 && first_valley < lap).then(|| dvec2(lap, 0.0)));
        Ok(levels)
    }

    /// How far the heading has gone round, in turns.
    fn turned(&self, distance: f64) -> f64 {
        let into = |start: f64| ((distance - start - self.straight_length) / (TAU * self.radius)).clamp(0.0, 0.5);
        into(0.0) + into(self.half_lap())
    }

    /// On the ground, by distance. The second half is the first, turned round the origin.
    fn plan(&self, distance: f64) -> Sample {
        let (side, distance) =
            if distance < self.half_lap() { (1.0, distance) } else { (-1.0, distance - self.half_lap()) };
        let turned = self.turned(distance);
        let centre = dvec2(distance.min(self.straight_length) - self.straight_length / 2.0, 0.0);
        let position = centre + circle(turned - 0.25) * self.radius;
        let roll = self.bank * ease(turned.min(0.5 - turned) * 2.0 / BANK_RAMP).0;
        Sample { roll, ..Sample::new((position * side).extend(0.0), (circle(turned) * side).extend(0.0)) }
    }
}
