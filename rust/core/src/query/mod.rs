//! The query layer: what a host asks of finished layouts. That is triangles, slabs, rays and far billboards.

mod body;
pub mod far;
mod geometry;
mod target;

pub use geometry::Geometry;
pub use target::{Hit, Ray, RayTarget};
