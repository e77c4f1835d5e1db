use super::check;
use crate::Result;

/// Where a layer starts its layout afresh, besides after a `constant` point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restart {
    #[default]
    Never,
    /// Where the direction jumps by more than 1°.
    Corner,
    Point,
}

/// How a layer or an actor row is cut into sections, each laid out from its own start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sections {
    pub restart: Restart,
    /// The length kept bare at the spline's start.
    pub start_padding: f64,
    /// The length kept bare at the spline's end.
    pub end_padding: f64,
}

impl Sections {
    pub(crate) fn check(&self) -> Result<()> {
        check::extent("start_padding", self.start_padding)?;
        check::extent("end_padding", self.end_padding)
    }
}
