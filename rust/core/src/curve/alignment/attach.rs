//! Ends that are attached to another spline.

use glam::DVec3;

use crate::curve::path::{Side, to_distance};
use crate::curve::shape::Shape;
use crate::curve::{Curve, locate};
use crate::model::settings::{PointType, Station};

/// The place, the direction and the bank that an attached end takes, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    position: DVec3,
    forward: DVec3,
    up: DVec3,
}

impl Anchor {
    /// `offset` is in the frame of the curve at the station. It gives `None` if the curve lacks that.
    pub(crate) fn on(curve: &Curve, station: Station, offset: DVec3) -> Option<Self> {
        let (path, transform) = (curve.path.whole()?, &curve.settings.transform);
        let distance = to_distance(locate(station, &curve.path).ok()?);
        let distance =
            if curve.settings.closed { distance.rem_euclid(path.length) } else { distance.clamp(0.0, path.length) };
        let pose = path.pose(distance, path.side_within(distance, Side::Leaving));
        let frame = pose.banked(None);
        let [forward, up] =
            [frame.x, frame.z].map(|axis| (transform.rotation * (transform.scale * axis)).normalize_or_zero());
        Some(Self {
            position: transform.apply(pose.position + frame.x * offset.x + frame.y * offset.y + frame.z * offset.z),
            forward,
            up,
        })
    }

    /// Moves a shape's first (0) or last (1) point here. It runs the other spline's way or against it, as suits the next point.
    pub(super) fn hold(&self, shape: &mut Shape, end: usize) {
        let (transform, last) = (shape.transform, shape.points.len() - 1);
        let (own, neighbour) = [(0, 1), (last, last - 1)][end];
        let (position, forward) =
            (transform.vector_to_local(self.position - transform.position), transform.vector_to_local(self.forward));
        let chord = (shape.points[neighbour].position - position) * [1.0, -1.0][end];
        let tangent =
            Some(forward.normalize_or_zero() * chord.length() * if chord.dot(forward) < 0.0 { -1.0 } else { 1.0 });
        let point = &mut shape.points[own];
        (point.position, point.arrive, point.leave, point.pinned) = (position, tangent, tangent, true);
        (point.up, point.roll) = (transform.vector_to_local(self.up).try_normalize(), 0.0);

        // A straight span could not turn to meet it.
        let first = &mut shape.points[own.min(neighbour)];
        if first.kind == PointType::Linear {
            first.kind = PointType::Curve;
        }
    }
}
