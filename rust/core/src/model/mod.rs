//! The model layer: what a host gives us. That is settings, meshes and a ground to cast rays at.

pub(crate) mod ground;
pub(crate) mod mesh;
pub mod settings;
