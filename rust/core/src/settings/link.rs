use glam::DVec3;

use super::check;
use crate::Result;

/// Makes a layer one piece from each rigid piece of an earlier layer to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The earlier layer's name.
    pub between: String,
    /// Where on each of its pieces the link is fixed, after the mesh-to-piece transform and before the piece's scale.
    pub socket: DVec3,
    /// Curve: how far the middle hangs below the straight line.
    pub sag: f64,
    /// Each link's sag is more or less by up to this.
    pub sag_jitter: f64,
}

impl Link {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("between", &self.between)?;
        check::position("socket", self.socket)?;
        check::length("sag", self.sag)?;
        check::extent("sag_jitter", self.sag_jitter)
    }
}
