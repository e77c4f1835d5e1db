use super::{ClearedBy, ZoneFilter, check};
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

/// How a layer, a loft or an actor row is cut into sections, each laid out from its own start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sections {
    pub restart: Restart,
    /// The length kept bare at the start of the spline, and of each interval that zones and clearing leave.
    pub start_padding: f64,
    /// The same at their ends.
    pub end_padding: f64,
    pub zones: ZoneFilter,
    pub cleared_by: ClearedBy,
}

impl Sections {
    pub(crate) fn check(&self) -> Result<()> {
        check::extent("start_padding", self.start_padding)?;
        check::extent("end_padding", self.end_padding)?;
        self.zones.check()
    }
}
