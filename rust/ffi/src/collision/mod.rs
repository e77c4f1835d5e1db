//! Hulls for a host's physics, and raycasts.

pub mod hulls;
pub mod rays;
