//! The curve that runs beside the path at an offset, with what drives and mitres make of it. In plain `f64`.

use glam::{DVec2, DVec3};

use super::channels::Driving;
use super::{Channels, Drives};
use crate::path::{Corners, Frame, Pose, Side, Stretch, to_ticks};

pub(crate) struct Lane<'a> {
    pub stretch: Stretch<'a>,
    pub drives: &'a Drives,
    pub channels: &'a Channels,
    /// Those that the lane is mitred at.
    pub corners: Corners,
    /// With the world's up, frames keep only their heading.
    pub level: Option<DVec3>,
    /// The point scale's Z multiplies the offset's, as for Line pieces.
    pub scales_height: bool,
}

/// The lane at one distance.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub pose: Pose,
    pub position: DVec3,
    /// With the point roll.
    pub frame: Frame,
    /// Right and up, with the drives'.
    pub offset: DVec2,
    pub driving: Driving,
    /// What a mitre adds to the frame's Y and Z.
    pub shear: [DVec3; 2],
}

impl<'a> Lane<'a> {
    pub(crate) fn new(stretch: Stretch<'a>, drives: &'a Drives, channels: &'a Channels) -> Self {
        Self { stretch, drives, channels, corners: Corners::default(), level: None, scales_height: false }
    }

    /// `distance` must be within the stretch.
    pub(crate) fn driving(&self, distance: f64, side: Side) -> Driving {
        self.drives.at(self.channels, self.stretch.start + to_ticks(distance), self.stretch.side_within(distance, side))
    }

    /// `distance` must be within the stretch.
    pub(crate) fn spot(&self, distance: f64, side: Side, offset: DVec2) -> Spot {
        let (pose, driving) = (self.stretch.pose(distance, side), self.driving(distance, side));
        let frame = pose.banked(self.level);
        let mut offset = offset + DVec2::new(driving.offset.y, driving.offset.z);
        if self.scales_height {
            offset.y *= pose.scale.z;
        }
        let shear = self.corners.shear(distance, self.stretch.side_within(distance, side));
        let position = pose.position + (frame.y + shear[0]) * offset.x + (frame.z + shear[1]) * offset.y;
        Spot { pose, position, frame, offset, driving, shear }
    }

    pub(crate) fn is_path(&self, offset: DVec2) -> bool {
        offset == DVec2::ZERO && self.drives.is_empty()
    }

    /// The position alone, which costs far less without an offset.
    #[inline]
    pub(crate) fn position(&self, distance: f64, side: Side, offset: DVec2) -> DVec3 {
        if self.is_path(offset) {
            return self.stretch.position(distance, side);
        }
        self.spot(distance, side, offset).position
    }
}

impl Spot {
    /// Where the lane is heading as drives move it off the path. Not of unit length.
    pub(crate) fn heading(&self) -> DVec3 {
        self.frame.x + self.frame.y * self.driving.slope.x + self.frame.z * self.driving.slope.y
    }
}
