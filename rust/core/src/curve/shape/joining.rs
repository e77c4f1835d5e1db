//! From one spline to another: copying, and aligning an end.

use glam::DVec3;

use super::fitted::{Fitted, up_for};
use super::{Shape, check_invertible, check_transform, mapped, own_up};
use crate::base::memory::{Gather, copy_of};
use crate::curve::path::{Frame, Side};
use crate::model::settings::{Point, PointType};
use crate::{Error, Result, Space, Transform, WorldSettings};

/// From what is local to one transform to what is local to another.
struct Change<'a> {
    from: &'a Transform,
    to: &'a Transform,
}

impl<'a> Change<'a> {
    fn new(from: &'a Transform, to: &'a Transform) -> Result<Self> {
        check_invertible(to).map(|()| Self { from, to })
    }

    fn vector(&self, vector: DVec3) -> DVec3 {
        self.to.vector_to_local(self.from.rotation * (self.from.scale * vector))
    }

    fn position(&self, position: DVec3) -> DVec3 {
        self.to.vector_to_local(self.from.apply(position) - self.to.position)
    }

    fn point(&self, point: &Point) -> Point {
        let mirrors = (self.from.scale * self.to.scale).element_product() < 0.0;
        Point {
            position: self.position(point.position),
            up: own_up(self.vector(point.up.unwrap_or(DVec3::Z))),
            roll: if mirrors { 0.0 - point.roll } else { point.roll },
            ..mapped(point, |tangent| self.vector(tangent), |up| up)
        }
    }
}

impl Shape {
    /// The same spline, at the same place in the world, with its points local to `transform`.
    pub fn copied_to(&self, transform: Transform, space: &Space) -> Result<Self> {
        if transform == self.transform {
            return Ok(Self { points: copy_of(&self.points), ..*self });
        }
        check_transform(transform, space)?;
        let (source, mut copy) = (self.to_native(space), Self { transform, ..Self::default() }.to_native(space));
        let change = Change::new(&source.transform, &copy.transform)?;
        (copy.points, copy.closed) = (source.points.iter().map(|point| change.point(point)).gather(), self.closed);
        copy.check_result()?;
        Ok(Self { transform, ..copy.to_host(space) })
    }

    /// With its last point on the first of `other`, in the world: in position, direction and roll.
    pub fn aligned_to(&self, other: &Self, world: &WorldSettings) -> Result<Self> {
        let space = world.space();
        let (mut shape, other) = (self.to_native(&space), other.to_native(&space));
        if shape.closed {
            return Err(Error::invalid("", "a closed spline has no end to align"));
        }
        let Some(last) = shape.points.len().checked_sub(1).filter(|&last| last > 0) else {
            return Err(Error::invalid("", format!("aligning needs 2 points or more, found {}", shape.points.len())));
        };
        let start = Fitted::new(&other, world).map_err(|error| error.within("other"))?.pose(0.0, Side::Leaving);
        let change = Change::new(&other.transform, &shape.transform)?;
        let Some(ahead) = change.vector(start.frame.x).try_normalize() else {
            return Err(Error::invalid("other", "its transform has a scale of zero"));
        };
        let [frame, banked] = [start.frame, start.banked(None)].map(|frame| Frame::new(ahead, change.vector(frame.z)));
        let position = change.position(other.points[0].position);

        let (old_end, before) = (shape.points[last].position, &mut shape.points[last - 1]);
        let chord = position - before.position;
        // A straight span must bend to meet the other. If it is the only one, the start keeps its direction.
        if before.kind == PointType::Linear || (last == 1 && before.arrive.or(before.leave).is_none()) {
            let leave = (old_end - before.position).try_normalize().map_or(chord, |along| along * chord.length());
            let kind = if before.kind == PointType::Linear { PointType::Curve } else { before.kind };
            *before = Point { kind, arrive: before.arrive.or(before.leave), leave: Some(leave), ..*before };
        }
        let (tangent, end) = (Some(ahead * chord.length()), &mut shape.points[last]);
        *end = Point { position, arrive: tangent, leave: tangent, up: up_for(&frame, None), ..*end };
        shape.check_result()?;

        // The path may arrive turned over, so the roll is measured. It takes the short way from the point before.
        let path = Fitted::new(&shape, world)?;
        let roll = (path.pose(path.length(), Side::Arriving).frame.roll_to(banked.y) * 360e9).round() / 1e9;
        shape.points[last].roll = roll + 360.0 * ((shape.points[last - 1].roll - roll) / 360.0).round();
        Ok(self.edited(&shape, &space))
    }
}
