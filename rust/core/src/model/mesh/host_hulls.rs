//! Hulls as a host's physics takes them.

use glam::DVec3;

use crate::base::check;
use crate::base::convex::Convex;
use crate::base::limits::MAX_COORDINATE;
use crate::base::memory::Gather;
use crate::{Result, Space};

/// Which of a mesh's hulls count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Against {
    /// Each sight level, and each collision level that has no partner among them.
    #[default]
    Sight,
    Collision,
}

/// Lengths are in centimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HullSettings {
    pub against: Against,
    /// How far a slab may stray from the bent shape.
    pub tolerance: f64,
    /// How far a slab reaches behind a loft that is not a solid.
    pub thickness: f64,
    /// Of one hull or slab.
    pub max_vertices: u32,
    /// That one hull of one segment is cut into.
    pub max_slabs: u32,
}

impl Default for HullSettings {
    fn default() -> Self {
        Self { against: Against::Collision, tolerance: 1.0, thickness: 2.0, max_vertices: 255, max_slabs: 256 }
    }
}

impl HullSettings {
    pub(crate) const LEAST_TOLERANCE: f64 = 0.05;

    pub fn check(&self) -> Result<()> {
        check::between("tolerance", self.tolerance, Self::LEAST_TOLERANCE, MAX_COORDINATE)?;
        check::between("thickness", self.thickness, 0.0, MAX_COORDINATE)?;
        check::between("max_vertices", self.max_vertices.into(), 8.0, u32::MAX.into())?;
        check::between("max_slabs", self.max_slabs.into(), 1.0, 65_536.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    pub vertices: Vec<[f32; 3]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// Off for the triangles that a layer asked for.
    pub is_convex: bool,
    /// It is from a sight level.
    pub is_sight: bool,
    /// The number of its level; zero if the mesh gave none.
    pub level: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hulls {
    pub list: Vec<Hull>,
    /// The most that any was found to stray from its shape, in centimetres. Only a budget takes it above the tolerance.
    pub deviation: f64,
}

impl Hull {
    /// From our axes to `space`, and relative to `origin`, which is in `space`.
    pub(crate) fn new(vertices: &[DVec3], triangles: &[[u32; 3]], space: &Space, origin: DVec3) -> Self {
        let wound = |&[a, b, c]: &[u32; 3]| if space.reverses_triangles() { [a, c, b] } else { [a, b, c] };
        let in_host = |&vertex: &DVec3| ((space.position_to_host(vertex) - origin).as_vec3() + 0.0).to_array();
        let (vertices, indices) = (vertices.iter().map(in_host).gather(), triangles.iter().flat_map(wound).gather());
        Self { vertices, indices, is_convex: false, is_sight: false, level: 0 }
    }

    pub(crate) fn convex(convex: &Convex, space: &Space, origin: DVec3) -> Self {
        Self { is_convex: true, ..Self::new(&convex.vertices, &convex.triangles, space, origin) }
    }
}
