use splinelay_core::settings::{Align, Fit, Measure};

/// What happens to the remainder of a section.
pub type SplinelayFit = u32;
/// The last piece is squashed, or stands at the end.
pub const SPLINELAY_FIT_CLAMP: SplinelayFit = 0;
/// Pieces and gaps are scaled along X to fill the section.
pub const SPLINELAY_FIT_STRETCH: SplinelayFit = 1;
/// Whole pieces only.
pub const SPLINELAY_FIT_DROP: SplinelayFit = 2;
/// Curve: the last piece is sliced off, and needs baking.
pub const SPLINELAY_FIT_CUT: SplinelayFit = 3;
/// Line: both ends of each piece lie on the curve, and each starts where the last one ended.
pub const SPLINELAY_FIT_CHORD: SplinelayFit = 4;
pub(super) const FITS: [Fit; 5] = [Fit::Clamp, Fit::Stretch, Fit::Drop, Fit::Cut, Fit::Chord];

/// Where in their section the pieces of the fit drop lie.
pub type SplinelayAlign = u32;
pub const SPLINELAY_ALIGN_START: SplinelayAlign = 0;
pub const SPLINELAY_ALIGN_CENTER: SplinelayAlign = 1;
pub const SPLINELAY_ALIGN_END: SplinelayAlign = 2;
pub(super) const ALIGNS: [Align; 3] = [Align::Start, Align::Center, Align::End];

/// What lengths are measured along.
pub type SplinelayMeasure = u32;
pub const SPLINELAY_MEASURE_PATH: SplinelayMeasure = 0;
/// The lane that the layer's offset gives, so that the outside of a bend gets more pieces.
pub const SPLINELAY_MEASURE_OFFSET: SplinelayMeasure = 1;
pub(super) const MEASURES: [Measure; 2] = [Measure::Path, Measure::Offset];
