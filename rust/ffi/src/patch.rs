//! Bezier patches, and the maps that hold them.
