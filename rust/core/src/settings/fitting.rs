use super::check;
use crate::Result;
use crate::limits::{MAX_COORDINATE, MIN_STEP};

/// What happens to the remainder of a section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// The last piece is squashed, or stands at the end.
    #[default]
    Clamp,
    /// Pieces and gaps are scaled to fill the section.
    Stretch,
    /// Whole pieces only.
    Drop,
    /// Curve: the last piece is sliced off.
    Cut,
    /// Line: both ends of each piece lie on the curve, and each starts where the last one ended.
    Chord,
}

/// Where in their section the pieces of [`Fit::Drop`] lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Center,
    End,
}

/// What lengths are measured along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Path,
    /// The lane that the layer's offset gives.
    Offset,
}

/// How a layer's pieces share out a section.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fitting {
    pub fit: Fit,
    pub align: Align,
    pub measure: Measure,
    /// The middle part of the mesh, of this length, is the piece. The rest overhangs.
    pub length: Option<f64>,
    /// Line: pivots stand this far apart from the section's start, whatever the pieces' lengths.
    pub step: Option<f64>,
    /// Each step is longer or shorter by up to this.
    pub step_jitter: f64,
    /// Each section's first ordinary piece starts later by up to this.
    pub start_jitter: f64,
}

impl Fitting {
    pub(crate) fn check(&self) -> Result<()> {
        self.length.map_or(Ok(()), |length| check::between("length", length, MIN_STEP, MAX_COORDINATE))?;
        check::length("step", self.step.unwrap_or_default())?;
        check::extent("step_jitter", self.step_jitter)?;
        check::extent("start_jitter", self.start_jitter)
    }
}
