//! What a game asks about the path each frame. All of it is in the host's axes and units.
//!
//! Here a distance past an end of an open spline is that end, and on a closed spline it goes on round the loop.

use fearless_simd::Simd;
use glam::DVec3;

use super::layout::{Layout, no_length};
use crate::base::check;
use crate::base::simd::{self, Kernel, Real};
use crate::curve::Curve;
use crate::curve::path::{Place, SAME_PLACE, Side, Stretch, to_distance, to_ticks};
use crate::{Error, Quoted, Result, Transform};

/// Where the path's speed is below this share of its acceleration, it has come to a stop, as at a tangent of zero.
/// Its curvature there would be rounding noise.
const STANDSTILL: f64 = 1e-5;

/// The path at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub transform: Transform,
    /// One over the radius, toward the transform's right. It is negative in a turn to the left.
    pub sideways_curvature: f64,
    /// One over the radius, toward the transform's up. It is positive in a dip, and negative on a crest.
    pub vertical_curvature: f64,
}

/// Finds one transform. It has no lanes, but it is a kernel so that it is compiled for the best instruction set.
struct TransformAt<'a> {
    layout: &'a Layout,
    distance: f64,
}

impl Kernel for TransformAt<'_> {
    type Output = Transform;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Transform {
        let Self { layout: Layout { curve: Curve { path, world, .. }, lookup, .. }, distance } = self;
        let distance = world.space.length_from_host(distance).within(0.0, to_distance(path.length()));
        world.space.transform_to_host(&lookup.place(path, distance).transform(distance))
    }
}

impl Layout {
    /// Gives the spline's position, frame and point scale at a distance. Unlike the other queries, it clamps the
    /// distance to the ends of a closed spline too.
    #[inline]
    pub fn transform_at(&self, distance: f64) -> Result<Transform> {
        if distance.is_nan() || self.curve.path.length() == 0 {
            return Err(if distance.is_nan() { not_a_number() } else { no_length() });
        }
        Ok(simd::run(self.curve.world.simd, TransformAt { layout: self, distance }))
    }

    /// Gives `found` the index and the sample of each distance. The distances may come in any order.
    pub fn sample(&self, distances: &[f64], mut found: impl FnMut(usize, Sample)) -> Result<()> {
        let space = self.curve.world.space();
        self.whole_for(distances)?;
        for (index, &distance) in distances.iter().enumerate() {
            let distance = self.onto_path(distance);
            let place = self.lookup.place(&self.curve.path, distance);
            let transform = place.transform(distance);
            // A curvature is one over a length, so it converts the other way.
            let curvature =
                transform.rotation.conjugate() * curvature_at(&place, distance) * space.length_from_host(1.0);
            let (sideways_curvature, vertical_curvature) = (curvature.y + 0.0, curvature.z + 0.0);
            found(
                index,
                Sample { transform: space.transform_to_host(&transform), sideways_curvature, vertical_curvature },
            );
        }
        Ok(())
    }

    /// The place of a channel in the spline's list.
    pub fn channel_index(&self, name: &str) -> Result<usize> {
        self.whole_for(&[])?;
        self.curve.channels.index_of(name).ok_or_else(|| unknown("channel", name))
    }

    /// Gives `found` the index of each distance, and the channel's value there. At a step that is the value after it.
    /// A channel without keys is zero.
    pub fn channel_values(&self, channel: usize, distances: &[f64], mut found: impl FnMut(usize, f64)) -> Result<()> {
        self.whole_for(distances)?;
        if channel >= self.curve.channels.count() {
            return Err(Error::invalid("channel_index", format!("there is none with index {channel}")));
        }
        for (index, &distance) in distances.iter().enumerate() {
            let value_and_slope = self.curve.channels.at(channel, to_ticks(self.onto_path(distance)), Side::Leaving);
            found(index, value_and_slope.map_or(0.0, |[value, _]| value));
        }
        Ok(())
    }

    /// The place of a zone in the spline's list.
    pub fn zone_index(&self, name: &str) -> Result<usize> {
        self.whole_for(&[])?;
        self.curve.zones.index_of(name).ok_or_else(|| unknown("zone", name))
    }

    /// The indices of the zones that hold a distance, in rising order. A zone holds its start but not its end, unless
    /// that is the end of an open spline.
    pub fn zones_at(&self, distance: f64) -> Result<impl Iterator<Item = usize>> {
        self.whole_for(&[])?;
        check_finite(distance).map_err(|error| error.within("distance"))?;
        let length = self.curve.path.length();
        let at = to_ticks(self.onto_path(distance) + SAME_PLACE);
        let at = if self.curve.path.settings.closed { at % length } else { at.min(length - 1) };
        let by_zone = self.curve.zones.stretches.chunk_by(|a, b| a.zone == b.zone);
        Ok(by_zone.filter_map(move |stretches| {
            // A stretch that crosses the seam ends past the length.
            let holder =
                stretches.iter().find(|one| (one.leg.from..one.leg.to).contains(&at) || at < one.leg.to - length);
            holder.map(|stretch| stretch.zone)
        }))
    }

    /// Moves each distance, which is the last answer for its follower, to the place that is now nearest to the
    /// follower's position. It stays on its own part of the path, unless another is nearer by more than `margin`.
    /// A negative distance says that there is no last answer.
    pub fn follow(&self, positions: &[DVec3], margin: f64, distances: &mut [f64]) -> Result<()> {
        assert_eq!(positions.len(), distances.len(), "each follower has a position and a distance");
        let space = self.curve.world.space();
        self.whole_for(distances)?;
        check::list("positions", positions, usize::MAX, |&at| check::position("", space.position_from_host(at)))?;
        if margin.is_nan() || margin < 0.0 {
            return Err(Error::invalid("margin", format!("expected zero or more, found {margin}")));
        }
        for (&position, distance) in positions.iter().zip(distances) {
            let target = space.position_from_host(position);
            let found = if *distance < 0.0 {
                self.curve.path.nearest(target).ok_or_else(no_length)?
            } else {
                let hint = to_ticks(self.onto_path(*distance)).min(self.curve.path.length());
                self.curve.path.follow(target, hint, space.length_from_host(margin))
            };
            *distance = space.length_to_host(to_distance(found));
        }
        Ok(())
    }

    /// The whole path, once it is known to have some length and these distances to be finite.
    fn whole_for(&self, distances: &[f64]) -> Result<Stretch<'_>> {
        check::list("distances", distances, usize::MAX, |&distance| check_finite(distance))?;
        self.curve.path.whole().ok_or_else(no_length)
    }

    /// From any finite distance of the host's to centimetres from 0 to the length.
    #[inline]
    fn onto_path(&self, distance: f64) -> f64 {
        let length = to_distance(self.curve.path.length());
        let distance = self.curve.world.space().length_from_host(distance);
        if !self.curve.path.settings.closed || (-SAME_PLACE..=length + SAME_PLACE).contains(&distance) {
            return distance.clamp(0.0, length);
        }
        // The change of units may have overflowed.
        let rest = libm::fmod(distance.clamp(f64::MIN, f64::MAX), length);
        if rest < 0.0 { rest + length } else { rest }
    }
}

/// Points to the centre of the turn, and its length is one over the radius.
fn curvature_at(place: &Place, distance: f64) -> DVec3 {
    let t = place.leaf.parameter(place.unit(distance));
    let velocity = place.shape.position.slope_at(t);
    let acceleration = place.shape.position.derivative().slope_at(t);
    let speed_squared = velocity.length_squared();
    if speed_squared <= STANDSTILL * STANDSTILL * acceleration.length_squared() {
        return DVec3::ZERO;
    }
    let inverse = speed_squared.recip();
    (acceleration - velocity * (acceleration.dot(velocity) * inverse)) * inverse
}

#[inline]
fn check_finite(distance: f64) -> Result<()> {
    if distance.is_finite() {
        Ok(())
    } else {
        Err(Error::invalid("", format!("expected a finite number, found {distance}")))
    }
}

#[cold]
fn not_a_number() -> Error {
    Error::invalid("distance", "expected a number, found NaN")
}

fn unknown(kind: &str, name: &str) -> Error {
    Error::invalid("name", format!("the spline has no {kind} named {}", Quoted(name)))
}
