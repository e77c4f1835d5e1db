//! How much a scene's meshes may hold. A short line can name a large mesh again, and each use makes a copy.

use super::document::Value;
use crate::diagnostic::Result;
use crate::model::Model;

/// Of vertices, and of triangles.
const MAX_MESH_ELEMENTS: usize = 40_000_000;

#[derive(Default)]
pub struct MeshTally {
    vertices: usize,
    indices: usize,
}

impl MeshTally {
    /// `origin` is what names the model.
    pub fn add(&mut self, origin: Value, model: &Model) -> Result<()> {
        let parts = model.parts.iter().map(|part| (part.positions.len(), part.indices.len()));
        for (vertices, indices) in
            parts.chain(model.hulls.iter().map(|hull| (hull.positions.len(), hull.indices.len())))
        {
            (self.vertices, self.indices) = (self.vertices + vertices, self.indices + indices);
        }
        if self.vertices.max(self.indices / 3) > MAX_MESH_ELEMENTS {
            let limit = format!("{MAX_MESH_ELEMENTS} vertices or triangles");
            return Err(origin.error(format!("brings the scene's meshes above their limit of {limit}")));
        }
        Ok(())
    }
}
