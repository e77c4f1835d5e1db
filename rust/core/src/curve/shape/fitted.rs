//! The path of a shape as a layout has it, for the steps that go by distance or by frame.

use glam::DVec3;

use super::Shape;
use super::drawing::STEEP;
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Frame, Incoming, Path, Points, Pose, Refitter, Side, Stretch, to_distance};
use crate::model::settings::{Point, SplineSettings};
use crate::{Error, Result, Serial, WorldSettings};

/// It has some length, and is in our axes and units.
pub(super) struct Fitted(Path);

impl Fitted {
    pub(super) fn new(shape: &Shape, host: &WorldSettings) -> Result<Self> {
        let world = WorldSettings { memory_budget: host.memory_budget, ..WorldSettings::default() };
        // With these ids, a place knows the index of its span.
        let numbered = (1..).zip(&shape.points).map(|(id, &point)| Ok(Point { id, ..point }));
        let mut points = Points::default();
        points.edit(0..0, numbered, &world.space, &mut Incoming::default())?;
        let settings = SplineSettings { closed: shape.closed, ..SplineSettings::default() };
        let mut path = Path::default();
        path.settings = (&settings).into();
        Refitter::default().refit(&mut path, &Path::default(), &points, &world, &Serial)?;
        if path.length() == 0 {
            return Err(Error::invalid("", "the spline has no length"));
        }
        Ok(Self(path))
    }

    fn whole(&self) -> Stretch<'_> {
        Stretch::new(&self.0, 0, self.0.length())
    }

    pub(super) fn length(&self) -> f64 {
        to_distance(self.0.length())
    }

    pub(super) fn span_count(&self) -> usize {
        self.0.spans.len()
    }

    /// The curve of a span.
    pub(super) fn curve(&self, span: usize) -> Cubic<DVec3> {
        self.0.spans.get(span).shape.position
    }

    /// Where a span starts. The one past the last starts at the end.
    pub(super) fn distance_of(&self, span: usize) -> f64 {
        if span < self.span_count() { to_distance(self.0.spans.before(span).length) } else { self.length() }
    }

    /// The span at a distance, and the parameter in it.
    pub(super) fn locate(&self, distance: f64) -> (usize, f64) {
        let place = self.whole().place(distance, Side::Leaving);
        (place.shape.start_id as usize - 1, place.leaf.parameter(place.unit(distance)))
    }

    pub(super) fn pose(&self, distance: f64, side: Side) -> Pose {
        self.whole().pose(distance, side)
    }
}

/// A point with the position, frame, roll and scale of `pose`, and no tangents.
pub(super) fn point_at(pose: &Pose) -> Point {
    Point { up: up_for(&pose.frame, None), roll: pose.roll * 360.0, scale: pose.scale, ..Point::at(pose.position) }
}

/// `up` if that alone gives this frame, and otherwise the frame's own.
pub(super) fn up_for(frame: &Frame, up: Option<DVec3>) -> Option<DVec3> {
    let given = up.unwrap_or(DVec3::Z);
    let is_enough = frame.x.dot(given).abs() <= STEEP && Frame::new(frame.x, given).y.abs_diff_eq(frame.y, 1e-6);
    if is_enough { up } else { Some(frame.z) }
}
