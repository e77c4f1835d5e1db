use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::MAX_RULES;
use splinelay_core::settings::{Collider, Collision, Fitting, Layer, LayerMode};

use super::channel::{SplinelayCustomValue, SplinelayDrive};
use super::fitting::{ALIGNS, FITS, MEASURES, SplinelayAlign, SplinelayFit, SplinelayMeasure};
use super::ground::SplinelayGround;
use super::link::SplinelayLink;
use super::materials::{SplinelayMaterialRange, SplinelaySlotMaterial, materials};
use super::piece::SplinelayPiece;
use super::random::SplinelayRandom;
use super::range::SplinelayRange;
use super::zone::SplinelayZoneFilter;
use super::{CLEARED_BY, RESTARTS, SplinelayClearedBy, SplinelayRestart, SplinelayRotation, sections};
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::mesh::SplinelayMesh;
use crate::world::SplinelayHandle;

pub type SplinelayLayerMode = u32;
/// Segments, bent along the spline.
pub const SPLINELAY_LAYER_MODE_CURVE: SplinelayLayerMode = 0;
/// Rigid instances.
pub const SPLINELAY_LAYER_MODE_LINE: SplinelayLayerMode = 1;
const LAYER_MODES: [LayerMode; 2] = [LayerMode::Curve, LayerMode::Line];

pub type SplinelayCollision = u32;
pub const SPLINELAY_COLLISION_QUERY_AND_PHYSICS: SplinelayCollision = 0;
pub const SPLINELAY_COLLISION_NONE: SplinelayCollision = 1;
pub const SPLINELAY_COLLISION_QUERY_ONLY: SplinelayCollision = 2;
pub const SPLINELAY_COLLISION_PHYSICS_ONLY: SplinelayCollision = 3;
pub(crate) const COLLISIONS: [Collision; 4] =
    [Collision::QueryAndPhysics, Collision::None, Collision::QueryOnly, Collision::PhysicsOnly];

/// What of a mesh collides.
pub type SplinelayCollider = u32;
/// Its own hulls, or without any the convex hull of its vertices.
pub const SPLINELAY_COLLIDER_HULLS: SplinelayCollider = 0;
/// Its bounds.
pub const SPLINELAY_COLLIDER_BOX: SplinelayCollider = 1;
pub const SPLINELAY_COLLIDER_TRIANGLES: SplinelayCollider = 2;
pub(crate) const COLLIDERS: [Collider; 3] = [Collider::Hulls, Collider::Box, Collider::Triangles];

/// Meshes, laid along the spline. In centimetres, with X forward, Y right and Z up.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLayer {
    pub size: u32,
    /// Default curve.
    pub mode: SplinelayLayerMode,
    /// Unique among the spline's layers. Default 0, which takes the place in the list, counted from 1.
    pub id: u64,
    /// Default never.
    pub restart: SplinelayRestart,
    /// Rigid pieces keep only the spline's heading.
    pub vertical_align: u32,
    /// The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    pub start_padding: f64,
    pub end_padding: f64,
    /// Default others.
    pub cleared_by: SplinelayClearedBy,
    /// Default clamp.
    pub fit: SplinelayFit,
    /// Default start.
    pub align: SplinelayAlign,
    /// Default path.
    pub measure: SplinelayMeasure,
    /// The middle part of the mesh, of this length, is the piece, and the rest overhangs. Default 0, which is all.
    pub length: f64,
    /// Line: pivots stand this far apart from the section's start, like actors. Default 0, which is none.
    pub step: f64,
    /// Each step is longer or shorter by up to this.
    pub step_jitter: f64,
    /// Each section's first ordinary piece starts later by up to this.
    pub start_jitter: f64,
    /// Added to the piece's length to make the step. Negative overlaps.
    pub spacing: f64,
    /// Along the spline, to its right and above it.
    pub offset: SplinelayVec3,
    /// Curve takes only the roll.
    pub rotation: SplinelayRotation,
    /// In Curve, X changes the step. Default 1; at most 10,000.
    pub scale: SplinelayVec3,
    /// Default true, like the next.
    pub use_point_scale: u32,
    pub use_point_roll: u32,
    /// Curve: whole turns over the spline's length.
    pub twist: f64,
    /// Curve: baked pieces are sliced until they are this close to the true bend. Zero is off. Default 1.
    pub tolerance: f64,
    /// Line: splits groups by the world's square cells. Default 0, which is none; otherwise at least 1.
    pub cell_size: f64,
    /// Passed through to each group, like the next six. Default 0, which is none.
    pub cull_distance: f64,
    /// A component template, say.
    pub user_handle: SplinelayHandle,
    /// Default query and physics.
    pub collision: SplinelayCollision,
    /// Default hulls.
    pub collider: SplinelayCollider,
    /// Its rigid pieces are drawn as billboards from afar. It is `far` in scene files; Windows has a macro of that name.
    pub is_far: u32,
    /// Default true.
    pub receive_decals: u32,
    /// Default true.
    pub cast_shadows: u32,
    /// Further pieces are dropped, with a warning. Hidden ones count. Default 1,000,000.
    pub max_pieces: u32,
    pub seed: u64,
    /// `materials` apply to the pieces whose ordinal + 1 is a multiple of this. Default 1.
    pub every: u32,
    pub material_count: u32,
    pub hidden_count: u32,
    pub hidden_stride: u32,
    pub drive_count: u32,
    pub drive_stride: u32,
    pub piece_count: u32,
    pub piece_stride: u32,
    pub custom_data_count: u32,
    pub custom_data_stride: u32,
    pub material_range_count: u32,
    pub material_range_stride: u32,
    pub slot_material_count: u32,
    pub slot_material_stride: u32,
    /// By slot. Zero keeps the mesh's material.
    pub materials: *const SplinelayHandle,
    /// Pieces in these are left out; the others stay as they are.
    pub hidden: *const SplinelayRange,
    pub material_ranges: *const SplinelayMaterialRange,
    pub slot_materials: *const SplinelaySlotMaterial,
    /// Null is none.
    pub random: *const SplinelayRandom,
    /// An ordinary piece without a tag. A layer with neither this nor `pieces` is ignored.
    pub mesh: *const SplinelayMesh,
    /// At most 1,024.
    pub pieces: *const SplinelayPiece,
    /// One tag for each piece, repeated. If it is empty, any ordinary piece may be picked.
    pub sequence: *const c_char,
    /// At most 8. They come back with each run, and as vertex attributes.
    pub custom_data: *const SplinelayCustomValue,
    /// Null lays the pieces along the spline.
    pub link: *const SplinelayLink,
    /// Each part that it leaves is a section. Null is everywhere.
    pub zones: *const SplinelayZoneFilter,
    /// At most 64.
    pub drives: *const SplinelayDrive,
    /// Null leaves the pieces on the spline.
    pub ground: *const SplinelayGround,
    /// For warnings and links.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayLayer, reserved_word);

impl SplinelayLayer {
    pub(crate) unsafe fn convert(self) -> Result<Layer> {
        let fitting = Fitting {
            fit: choose("fit", self.fit, &FITS)?,
            align: choose("align", self.align, &ALIGNS)?,
            measure: choose("measure", self.measure, &MEASURES)?,
            length: unless_zero(self.length),
            step: unless_zero(self.step),
            step_jitter: self.step_jitter,
            start_jitter: self.start_jitter,
        };
        // SAFETY: the crate's contract.
        unsafe {
            let (count, stride) = (self.material_range_count, self.material_range_stride);
            let material_ranges = Array::new("material_ranges", self.material_ranges, count, stride, MAX_RULES)?;
            let (count, stride) = (self.slot_material_count, self.slot_material_stride);
            let slot_materials = Array::new("slot_materials", self.slot_materials, count, stride, MAX_RULES)?;
            Ok(Layer {
                id: self.id,
                name: text(self.name),
                notes: text(self.notes),
                mesh: SplinelayMesh::share(self.mesh),
                mode: choose("mode", self.mode, &LAYER_MODES)?,
                sections: sections(self.restart, [self.start_padding, self.end_padding], self.zones, self.cleared_by)?,
                fitting,
                pieces: SplinelayPiece::list(self.pieces, self.piece_count, self.piece_stride)?,
                sequence: text(self.sequence),
                link: SplinelayLink::read(self.link)?,
                use_point_scale: self.use_point_scale != 0,
                use_point_roll: self.use_point_roll != 0,
                custom_data: SplinelayCustomValue::list(
                    self.custom_data,
                    self.custom_data_count,
                    self.custom_data_stride,
                )?,
                spacing: self.spacing,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                vertical_align: self.vertical_align != 0,
                twist: self.twist,
                tolerance: self.tolerance,
                hidden: SplinelayRange::list("hidden", self.hidden, self.hidden_count, self.hidden_stride)?,
                materials: materials(self.materials, self.material_count)?,
                every: self.every,
                material_ranges: material_ranges.list(|rule| rule.convert())?,
                slot_materials: slot_materials.list(|rule| rule.convert())?,
                cell_size: unless_zero(self.cell_size),
                collision: choose("collision", self.collision, &COLLISIONS)?,
                collider: choose("collider", self.collider, &COLLIDERS)?,
                far: self.is_far != 0,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
                seed: self.seed,
                random: read_or_default("random", self.random, |random| Ok(random.into()))?,
                drives: SplinelayDrive::list(self.drives, self.drive_count, self.drive_stride)?,
                ground: SplinelayGround::read(self.ground)?,
                max_pieces: self.max_pieces,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layer_init(layer: *mut SplinelayLayer, size: usize) {
    let core = Layer::default();
    let defaults = SplinelayLayer {
        size: 0,
        mode: value_of(core.mode, &LAYER_MODES),
        id: core.id,
        restart: value_of(core.sections.restart, &RESTARTS),
        vertical_align: core.vertical_align.into(),
        start_padding: core.sections.start_padding,
        end_padding: core.sections.end_padding,
        fit: value_of(core.fitting.fit, &FITS),
        align: value_of(core.fitting.align, &ALIGNS),
        measure: value_of(core.fitting.measure, &MEASURES),
        length: 0.0,
        step: 0.0,
        step_jitter: core.fitting.step_jitter,
        start_jitter: core.fitting.start_jitter,
        use_point_scale: core.use_point_scale.into(),
        use_point_roll: core.use_point_roll.into(),
        spacing: core.spacing,
        offset: core.offset.into(),
        rotation: core.rotation.into(),
        scale: core.scale.into(),
        twist: core.twist,
        tolerance: core.tolerance,
        cell_size: core.cell_size.unwrap_or_default(),
        cull_distance: core.cull_distance.unwrap_or_default(),
        user_handle: core.user_handle,
        collision: value_of(core.collision, &COLLISIONS),
        collider: value_of(core.collider, &COLLIDERS),
        is_far: core.far.into(),
        receive_decals: core.receive_decals.into(),
        cast_shadows: core.cast_shadows.into(),
        max_pieces: core.max_pieces,
        seed: core.seed,
        every: core.every,
        material_count: 0,
        hidden_count: 0,
        hidden_stride: 0,
        material_range_count: 0,
        material_range_stride: 0,
        slot_material_count: 0,
        slot_material_stride: 0,
        materials: null(),
        hidden: null(),
        material_ranges: null(),
        slot_materials: null(),
        random: null(),
        mesh: null(),
        pieces: null(),
        piece_count: 0,
        piece_stride: 0,
        sequence: null(),
        custom_data: null(),
        custom_data_count: 0,
        custom_data_stride: 0,
        link: null(),
        reserved_word: 0,
        zones: null(),
        drives: null(),
        ground: null(),
        name: null(),
        cleared_by: value_of(core.sections.cleared_by, &CLEARED_BY),
        drive_count: 0,
        drive_stride: 0,
        notes: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(layer, size, defaults) }
}
