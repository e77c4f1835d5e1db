//! Internal to Splinelay.
