use super::{ZoneFilter, check};
use crate::Result;

/// The corridor that a spline keeps free. Its lengths are in the world, whatever the spline's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Clearing {
    /// The full width that is cleared of the host's scatter.
    pub width: f64,
    /// A ragged band on each side of that.
    pub fuzz: f64,
    /// The full width of the gap in the layers of splines with a lower `priority`.
    pub generated_width: f64,
    /// How far the corridor reaches above the path, and below it.
    pub height: f64,
    pub depth: f64,
    pub zones: ZoneFilter,
}

impl Default for Clearing {
    fn default() -> Self {
        Self { width: 0.0, fuzz: 0.0, generated_width: 0.0, height: 500.0, depth: 500.0, zones: ZoneFilter::default() }
    }
}

impl Clearing {
    pub(crate) fn check(&self) -> Result<()> {
        check::extent("width", self.width)?;
        check::extent("fuzz", self.fuzz)?;
        check::extent("generated_width", self.generated_width)?;
        check::extent("height", self.height)?;
        check::extent("depth", self.depth)?;
        self.zones.check()
    }
}

/// Whose corridors open gaps in a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClearedBy {
    /// The level's splines of a higher `priority`.
    #[default]
    Others,
    /// Those, and its own spline.
    All,
    None,
}
