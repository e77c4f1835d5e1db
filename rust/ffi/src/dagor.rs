//! Dagor spline classes.
