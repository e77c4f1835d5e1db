use glam::DQuat;

use super::check;
use crate::Result;

/// Turns by yaw, then pitch, then roll, each about the turned axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotation {
    /// Positive lowers the right side.
    pub roll: f64,
    /// Positive lifts the nose.
    pub pitch: f64,
    /// Positive takes X toward Y.
    pub yaw: f64,
}

impl Rotation {
    pub fn to_quat(self) -> DQuat {
        DQuat::from_rotation_z(self.yaw.to_radians())
            * DQuat::from_rotation_y(-self.pitch.to_radians())
            * DQuat::from_rotation_x(-self.roll.to_radians())
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::angle("roll", self.roll)?;
        check::angle("pitch", self.pitch)?;
        check::angle("yaw", self.yaw)
    }
}
