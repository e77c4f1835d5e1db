//! Generators and modifiers of points.
