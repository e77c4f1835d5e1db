//! Drops points onto the host's ground.

use glam::DVec3;

use super::step::kind;
use super::{Context, MOST_LENGTH, Shape, check_invertible, own_up};
use crate::base::memory::List;
use crate::model::ground::cast_down;
use crate::model::settings::Surfaces;
use crate::{GroundHit, Result, WarningCode};

/// The defaults of `above` and `below`.
const REACH: [f64; 2] = [500.0, 2000.0];

kind! {
    /// Drops each point onto the ground. One that misses it stays.
    modifier "ground" => Ground {
        /// How far above a point its ray starts. While it has its default, a ray that misses is cast from higher up.
        above: f64 = [500], Length(0, MOST_LENGTH);
        /// How far below a point its ray reaches. While it has its default, a ray that misses goes on down.
        below: f64 = [2000], Length(0, MOST_LENGTH);
        /// A point's height over the ground afterwards.
        lift: f64 = [0], Length(-MOST_LENGTH, MOST_LENGTH);
        /// A point's up becomes the ground's normal. Otherwise it becomes vertical.
        follow_normal: bool = [0], Flag(0, 1);
        /// Rays hit the host's terrain.
        terrain: bool = [1], Flag(0, 1);
        /// Rays hit the host's props.
        props: bool = [0], Flag(0, 1);
        /// The host's collision layers. Zero is its default.
        mask: usize = [0], Count(0, u32::MAX);
    }
}

impl Ground {
    fn run(self, shape: &mut Shape, context: &mut Context) -> Result<()> {
        let Some(ground) = context.ground else {
            context.warn(WarningCode::NoGround, "it asks for the ground, and there is none");
            return Ok(());
        };
        let to_world = shape.transform;
        check_invertible(&to_world)?;
        let mut places: List<_> = shape.points.iter().map(|point| to_world.apply(point.position)).collect();
        let on = Surfaces { terrain: self.terrain, props: self.props, ..Surfaces::default() };
        let reach = ([self.above, self.below], REACH);
        let hits = cast_down(ground, (on, self.mask as u32), reach, &places, &context.world.space());
        if let Some(index) = hits.iter().position(GroundHit::is_not_loaded) {
            let message = format_args!("the ground is not loaded at point {index}, so points there stay");
            context.warn(WarningCode::GroundNotLoaded, message);
        } else if let Some(first) = hits.iter().position(|hit| !hit.is_hit()) {
            let (missed, count) = (hits.iter().filter(|hit| !hit.is_hit()).count(), hits.len());
            let message = format_args!(
                "{missed} of {count} points found no ground, from point {first} on, and stay; extend the ground, or \
                 check `above` and `below`"
            );
            context.warn(WarningCode::GroundMissed, message);
        }

        for ((point, place), hit) in shape.points.iter_mut().zip(&mut places).zip(&hits).filter(|(_, hit)| hit.is_hit())
        {
            let normal = (if hit.normal.z < 0.0 { -hit.normal } else { hit.normal }).normalize_or(DVec3::Z);
            let rise = self.lift - hit.distance;
            place.z += rise;
            point.position += to_world.vector_to_local(DVec3::Z * rise);
            let local_normal = to_world.rotation.inverse() * normal * to_world.scale;
            point.up = own_up(if self.follow_normal { local_normal } else { to_world.local_up() });
        }
        // A given tangent keeps its heading, and takes the slope between the points around it.
        for i in (0..places.len()).filter(|&i| hits[i].is_hit()) {
            let slope = slope_at(&places, i, shape.closed);
            let along_ground = |tangent: DVec3| {
                let level = (to_world.rotation * (to_world.scale * tangent)).truncate();
                (level.length() > 1e-9).then(|| to_world.vector_to_local(level.extend(level.length() * slope)))
            };
            let point = &mut shape.points[i];
            (point.arrive, point.leave) = (point.arrive.and_then(along_ground), point.leave.and_then(along_ground));
        }
        Ok(())
    }
}

fn slope_at(places: &[DVec3], i: usize, closed: bool) -> f64 {
    let count = places.len();
    let around =
        if closed { [(i + count - 1) % count, (i + 1) % count] } else { [i.max(1) - 1, (i + 1).min(count - 1)] };
    let [previous, next] = around.map(|other| places[other] - places[i]);
    let run = previous.truncate().length() + next.truncate().length();
    if run > 1e-9 { (next.z - previous.z) / run } else { 0.0 }
}
