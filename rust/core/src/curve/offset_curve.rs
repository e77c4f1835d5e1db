//! The curve that runs beside the path at an offset, with what drives and mitres make of it.
//! [`super::Spots`] samples it.

use glam::{DVec2, DVec3};

use super::channels::Driving;
use super::{Channels, Drives};
use crate::curve::path::{Corners, Side, Stretch, to_ticks};

pub(crate) struct OffsetCurve<'a> {
    pub stretch: Stretch<'a>,
    pub drives: &'a Drives,
    pub channels: &'a Channels,
    /// Those that the offset curve is mitred at.
    pub corners: Corners,
    /// With the world's up, frames keep only their heading.
    pub level: Option<DVec3>,
    /// Bent pieces keep the level frame for their cross-sections, and so are sheared along a slope.
    pub is_plumb: bool,
    /// Draped pieces are sheared across too.
    pub is_skewed: bool,
    /// The point scale's Z multiplies the offset's, as for Line pieces.
    pub scales_height: bool,
}

impl<'a> OffsetCurve<'a> {
    pub(crate) fn new(stretch: Stretch<'a>, drives: &'a Drives, channels: &'a Channels) -> Self {
        Self {
            stretch,
            drives,
            channels,
            corners: Corners::default(),
            level: None,
            is_plumb: false,
            is_skewed: false,
            scales_height: false,
        }
    }

    /// Says whether a mitre or the ground may shear its cross-sections.
    #[inline(always)]
    pub(crate) fn is_sheared(&self) -> bool {
        self.is_skewed || !self.corners.is_empty()
    }

    /// `distance` must be within the stretch.
    pub(crate) fn driving(&self, distance: f64, side: Side) -> Driving {
        self.drives.at(self.channels, self.stretch.start + to_ticks(distance), self.stretch.side_within(distance, side))
    }

    /// Gives what a mitre adds to the frame's Y and Z.
    pub(super) fn shear(&self, distance: f64, side: Side) -> [DVec3; 2] {
        self.corners.shear(distance, self.stretch.side_within(distance, side))
    }

    /// Gives one position, for searches whose every step waits for the last. `distance` must be within the stretch.
    #[inline]
    pub(crate) fn position(&self, distance: f64, side: Side, mut offset: DVec2) -> DVec3 {
        if !self.drives.is_empty() {
            let driven = self.driving(distance, side).offset;
            offset += DVec2::new(driven.y, driven.z);
        }
        if offset == DVec2::ZERO {
            return self.stretch.position(distance, side);
        }
        let pose = self.stretch.pose(distance, side);
        let (frame, [by_y, by_z]) = (pose.banked(self.level), self.shear(distance, side));
        let height = if self.scales_height { offset.y * pose.scale.z } else { offset.y };
        pose.position + (frame.y + by_y) * offset.x + (frame.z + by_z) * height
    }
}
