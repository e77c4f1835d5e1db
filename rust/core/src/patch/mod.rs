//! Bezier patches with vertex colours.
