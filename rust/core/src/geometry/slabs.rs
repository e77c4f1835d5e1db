//! A chunk as convex slabs.

use super::Geometry;
use crate::Result;
use crate::collision::{HullSettings, Hulls};

impl Geometry {
    pub fn slabs(&self, _chunk: usize, settings: &HullSettings) -> Result<Hulls> {
        settings.check().map(|()| Hulls::default())
    }
}
