use splinelay_core::collision::{Against, HullSettings, Hulls};
use splinelay_core::settings::{Choice, Collider};
use splinelay_core::{Mesh, Result};

use crate::boundary::*;
use crate::geometry::SplinelayGeometry;
use crate::mesh::SplinelayMesh;
use crate::status::*;
use crate::style::SplinelayCollider;

/// Which of a mesh's hulls count.
pub type SplinelayAgainst = u32;
/// The hulls that rays and projectiles use. Those are every sight level, and each collision level that no sight level
/// replaces. See `level` in SplinelayMeshHull.
pub const SPLINELAY_AGAINST_SIGHT: SplinelayAgainst = 0;
/// The hulls that physics uses. Those are the collision levels.
pub const SPLINELAY_AGAINST_COLLISION: SplinelayAgainst = 1;
pub(super) const AGAINST: [Against; 2] = [Against::Sight, Against::Collision];

/// Which hulls are wanted, and how fine. Lengths are in centimetres.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayHullsDef {
    pub size: u32,
    /// Which of a mesh's hulls count: those for collision or those for sight. Default collision.
    pub against: SplinelayAgainst,
    /// The most vertices that one hull or slab may have: at least 8. One with more keeps those that stand out most.
    /// Default 255.
    pub max_vertices: u32,
    /// The most slabs that one hull of one segment is cut into. From 1 to 65,536. Default 256.
    pub max_slabs: u32,
    /// How far a slab may stray from the bent shape, in centimetres. At least 0.05. Default 1.
    pub tolerance: f64,
    /// How far a slab reaches behind a loft that is not a solid, in centimetres. Default 2.
    pub thickness: f64,
}
growable!(SplinelayHullsDef, thickness);

/// One shape for a physics body, in the host's axes, units and winding. Its pointers live as long as its list.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayHull {
    /// The number of vertices in `positions`.
    pub vertex_count: u32,
    /// The number of `indices`: three for each triangle.
    pub index_count: u32,
    /// Whether the shape is convex: it is closed, has a volume, and is defined by its vertices alone. This is off for a
    /// collider of triangles.
    pub is_convex: u32,
    /// Whether it is from a sight level.
    pub is_sight: u32,
    /// The number of its collision or sight level; zero if the mesh gave none.
    pub level: u32,
    pub reserved: u32,
    /// Each vertex's position: 3 floats, packed. They are in the mesh's own space, or relative to the chunk's origin.
    pub positions: *const f32,
    /// The triangles' corners, as vertex indices.
    pub indices: *const u32,
}
growable!(SplinelayHull, indices);

/// An immutable list of hulls.
pub struct SplinelayHulls(Hulls);

impl SplinelayHullsDef {
    fn convert(self) -> Result<HullSettings> {
        let Self { tolerance, thickness, max_vertices, max_slabs, .. } = self;
        let against = choose("against", self.against, &AGAINST)?;
        let settings = HullSettings { against, tolerance, thickness, max_vertices, max_slabs };
        settings.check().map(|()| settings)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hulls_def_init(def: *mut SplinelayHullsDef, size: usize) {
    let HullSettings { against, tolerance, thickness, max_vertices, max_slabs } = HullSettings::default();
    let against = value_of(against, &AGAINST);
    // SAFETY: the crate's contract.
    unsafe { init(def, size, SplinelayHullsDef { size: 0, against, max_vertices, max_slabs, tolerance, thickness }) }
}

/// Gives the shapes that each instance of a mesh collides as, in a layer with this collider. There is always at least
/// one. They are in the same space as the mesh's own vertices, so an instance's transform applies to them unchanged.
/// A mesh without collision levels gives the convex hull of its vertices. If it has no vertices, it gives its box.
/// `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_mesh_hulls(
    mesh: *const SplinelayMesh,
    collider: SplinelayCollider,
    def: *const SplinelayHullsDef,
    hulls: *mut *mut SplinelayHulls,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (mesh, hulls) = (object("mesh", mesh.cast::<Mesh>())?, output("hulls", hulls)?);
            let settings = read_or_default("def", def, SplinelayHullsDef::convert)?;
            hulls.write(hand_out(SplinelayHulls(mesh.hulls(
                choose("collider", collider, Collider::ALL)?,
                &settings,
                None,
            )?)));
            Ok(())
        })
    }
}

/// Gives the shapes that a chunk collides as, relative to the chunk's origin. A loft gives slabs, which are short
/// convex hulls. Segments give their mesh's hulls, bent and cut into slabs. In a merged geometry, instances give their
/// hulls too. The layer's `collider` says which shapes are used, and there are none if its `collision` is none.
///
/// Ask again when the chunk has changed, or has been restyled with another `collider` or `collision`.
/// The work is done on the calling thread, and any number of these calls may run at once. `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_geometry_hulls(
    geometry: *const SplinelayGeometry,
    chunk_index: u32,
    def: *const SplinelayHullsDef,
    hulls: *mut *mut SplinelayHulls,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (geometry, hulls) = (object("geometry", geometry)?, output("hulls", hulls)?);
            let settings = read_or_default("def", def, SplinelayHullsDef::convert)?;
            hulls.write(hand_out(SplinelayHulls(geometry.core.slabs(chunk_index as usize, &settings)?)));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hulls_free(hulls: *mut SplinelayHulls) {
    // SAFETY: the crate's contract.
    unsafe { release(hulls) }
}

/// The number of hulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hulls_count(hulls: *const SplinelayHulls) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { hulls.as_ref() }?.0.list.len() as u32))
}

/// The farthest that any of the hulls was found to stray from its true shape, in centimetres. This exceeds the
/// tolerance only if `max_vertices` or `max_slabs` was too low, or if a loft has too few rings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hulls_deviation(hulls: *const SplinelayHulls) -> f64 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { hulls.as_ref() }?.0.deviation))
}

/// Gives one of the hulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hulls_hull(
    hulls: *const SplinelayHulls,
    hull_index: u32,
    hull: *mut SplinelayHull,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let item = found("hull_index", hull_index, object("hulls", hulls)?.0.list.get(hull_index as usize))?;
            let value = SplinelayHull {
                vertex_count: item.vertices.len() as u32,
                index_count: item.indices.len() as u32,
                is_convex: item.is_convex.into(),
                is_sight: item.is_sight.into(),
                level: item.level,
                reserved: 0,
                positions: item.vertices.as_ptr().cast(),
                indices: item.indices.as_ptr(),
            };
            Ok(write("hull", hull, size, value)?)
        })
    }
}
