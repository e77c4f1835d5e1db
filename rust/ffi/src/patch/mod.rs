//! Bézier patches: a host's own, or a map's.

pub mod map;

use glam::{Vec2, Vec4};
use splinelay_core::Result;
use splinelay_core::memory::Gather;
use splinelay_core::patch::{self, ControlPoint, MAX_PATCHES, Patch, PatchMesh, Segments, Tolerances, check_side};

use crate::boundary::*;
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::status::*;
use crate::world::SplinelayCancel;
use crate::world::SplinelayWorld;

/// How finely each 3 x 3 piece of a patch is cut in one direction: into 1 to 256 segments, or one of these.
pub type SplinelaySubdivisions = u32;
/// As the tolerances ask.
pub const SPLINELAY_SUBDIVISIONS_AUTOMATIC: SplinelaySubdivisions = 0;
/// The control points are the vertices.
pub const SPLINELAY_SUBDIVISIONS_CONTROL_POINTS: SplinelaySubdivisions = 0xffff_ffff;

/// One of the points that shape a patch. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayControlPoint {
    /// The position, in the host's axes and units.
    pub position: SplinelayVec3,
    /// The texture coordinates.
    pub uv: [f32; 2],
    /// Red, green, blue and alpha, from 0 to 1. They are blended as they are, with no gamma step.
    pub color: [f32; 4],
}

/// A grid of quadratic Bezier pieces. Seen from its front, the columns follow each other to the right and the rows
/// upward.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPatch {
    pub size: u32,
    /// The number of columns of control points: odd, from 3 to 255. Default 3.
    pub columns: u32,
    /// The number of rows of control points: odd, from 3 to 255. Default 3.
    pub rows: u32,
    /// How finely each 3 x 3 piece is cut from column to column. Default automatic.
    pub column_subdivisions: SplinelaySubdivisions,
    /// How finely each 3 x 3 piece is cut from row to row. Default automatic.
    pub row_subdivisions: SplinelaySubdivisions,
    pub reserved: u32,
    /// The control points, column after column: the one at a column and row is points[column * rows + row].
    pub points: *const SplinelayControlPoint,
    pub reserved_word: usize,
}
growable!(SplinelayPatch, reserved_word);

/// How far the triangles of an automatic patch may be from its surface.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayTessellationDef {
    pub size: u32,
    pub reserved: u32,
    /// How far the triangles may stray from the surface, in centimetres. Default 1.
    pub tolerance: f64,
    /// How far the triangles' colour may stray from the surface's, in each channel. Default 0.02.
    pub color_tolerance: f64,
}
growable!(SplinelayTessellationDef, color_tolerance);

/// One patch's triangles, in the host's axes, units and winding. The arrays are packed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPatchMesh {
    /// The number of vertices; zero for a patch with no area.
    pub vertex_count: u32,
    /// The number of `indices`: three for each triangle, and zero for a patch with no area.
    pub index_count: u32,
    /// A hash of all the arrays. If the hash has not changed, you need not upload the mesh again.
    pub hash: u64,
    /// The box around `positions`.
    pub bounds: SplinelayBounds,
    /// Each vertex's position: 3 floats.
    pub positions: *const f32,
    /// Each vertex's normal: 3 floats.
    pub normals: *const f32,
    /// Each vertex's tangent, which runs along U: 4 floats. The bitangent is cross(normal, xyz) * w. It runs along V in
    /// left-handed axes, as in Unreal, and against V in right-handed axes, as in glTF.
    pub tangents: *const f32,
    /// Each vertex's texture coordinates: 2 floats.
    pub uvs: *const f32,
    /// Each vertex's colour: 4 floats, RGBA.
    pub colors: *const f32,
    /// The triangles' corners, as vertex indices.
    pub indices: *const u32,
}
growable!(SplinelayPatchMesh, indices);

/// The immutable triangles of some patches.
pub struct SplinelayTessellation {
    meshes: Vec<PatchMesh>,
}

fn subdivisions(segments: Segments) -> SplinelaySubdivisions {
    match segments {
        Segments::Automatic => SPLINELAY_SUBDIVISIONS_AUTOMATIC,
        Segments::ControlPoints => SPLINELAY_SUBDIVISIONS_CONTROL_POINTS,
        Segments::Fixed(count) => count,
    }
}

fn segments(subdivisions: SplinelaySubdivisions) -> Segments {
    match subdivisions {
        SPLINELAY_SUBDIVISIONS_AUTOMATIC => Segments::Automatic,
        SPLINELAY_SUBDIVISIONS_CONTROL_POINTS => Segments::ControlPoints,
        count => Segments::Fixed(count),
    }
}

impl From<SplinelayControlPoint> for ControlPoint {
    fn from(SplinelayControlPoint { position, uv, color }: SplinelayControlPoint) -> Self {
        Self { position: position.into(), uv: Vec2::from(uv).as_dvec2(), color: Vec4::from(color).as_dvec4() }
    }
}

impl From<ControlPoint> for SplinelayControlPoint {
    fn from(ControlPoint { position, uv, color }: ControlPoint) -> Self {
        Self { position: position.into(), uv: uv.as_vec2().into(), color: color.as_vec4().into() }
    }
}

impl SplinelayPatch {
    unsafe fn convert(self) -> Result<Patch> {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        check_side("columns", columns)?;
        check_side("rows", rows)?;
        let stride = size_of::<SplinelayControlPoint>() as u32;
        // SAFETY: the crate's contract.
        let points = unsafe { Array::new("points", self.points, self.columns * self.rows, stride, usize::MAX) }?;
        let points = points.values()?.into_iter().map(ControlPoint::from).gather();
        Ok(Patch { columns, rows, points, segments: [self.column_subdivisions, self.row_subdivisions].map(segments) })
    }
}

impl SplinelayTessellation {
    unsafe fn create(
        world: &SplinelayWorld,
        patches: &[Patch],
        def: *const SplinelayTessellationDef,
        cancel: *const SplinelayCancel,
    ) -> Result<*mut Self> {
        let convert =
            |def: SplinelayTessellationDef| Ok(Tolerances { position: def.tolerance, color: def.color_tolerance });
        // SAFETY: the crate's contract.
        let (tolerances, cancel) = unsafe { (read_or_default("def", def, convert)?, cancel.as_ref()) };
        let meshes = patch::tessellate(
            &world.core,
            patches,
            &tolerances,
            &world.threads.executor(c"splinelay_tessellation_create", cancel),
        )?;
        Ok(hand_out(Self { meshes }))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_patch_init(patch: *mut SplinelayPatch, size: usize) {
    let defaults = SplinelayPatch { columns: 3, rows: 3, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(patch, size, defaults) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_tessellation_def_init(def: *mut SplinelayTessellationDef, size: usize) {
    let Tolerances { position: tolerance, color: color_tolerance } = Tolerances::default();
    // SAFETY: the crate's contract.
    unsafe { init(def, size, SplinelayTessellationDef { size: 0, reserved: 0, tolerance, color_tolerance }) }
}

/// Turns patches into triangles, with one job for each.
/// Edges that touch meet without cracks, so pass neighbours in one call. `def` and `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_tessellation_create(
    world: *const SplinelayWorld,
    patches: *const SplinelayPatch,
    count: u32,
    stride: u32,
    def: *const SplinelayTessellationDef,
    cancel: *const SplinelayCancel,
    tessellation: *mut *mut SplinelayTessellation,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, tessellation) = (object("world", world)?, output("tessellation", tessellation)?);
            let patches = Array::new("patches", patches, count, stride, MAX_PATCHES)?.list(|patch| patch.convert())?;
            tessellation.write(SplinelayTessellation::create(world, &patches, def, cancel)?);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_tessellation_free(tessellation: *mut SplinelayTessellation) {
    // SAFETY: the crate's contract.
    unsafe { release(tessellation) }
}

/// The number of meshes: one for each patch, in their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_tessellation_mesh_count(tessellation: *const SplinelayTessellation) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { tessellation.as_ref() }?.meshes.len() as u32))
}

/// Gives one patch's triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_tessellation_mesh(
    tessellation: *const SplinelayTessellation,
    patch_index: u32,
    mesh: *mut SplinelayPatchMesh,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let meshes = &object("tessellation", tessellation)?.meshes;
            let item = found("patch_index", patch_index, meshes.get(patch_index as usize))?;
            let value = SplinelayPatchMesh {
                vertex_count: item.positions.len() as u32,
                index_count: item.indices.len() as u32,
                hash: item.hash,
                bounds: item.bounds.into(),
                positions: item.positions.as_ptr().cast(),
                normals: item.normals.as_ptr().cast(),
                tangents: item.tangents.as_ptr().cast(),
                uvs: item.uvs.as_ptr().cast(),
                colors: item.colors.as_ptr().cast(),
                indices: item.indices.as_ptr(),
            };
            Ok(write("mesh", mesh, size, value)?)
        })
    }
}
