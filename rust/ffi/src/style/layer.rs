use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::MAX_RULES;
use splinelay_core::settings::{Collision, Layer, LayerMode, Sections};

use super::materials::{SplinelayMaterialRange, SplinelaySlotMaterial, materials};
use super::random::SplinelayRandom;
use super::range::SplinelayRange;
use super::{RESTARTS, SplinelayRestart, SplinelayRotation};
use crate::boundary::{Array, Growable, choose, init, read_or_default, text, value_of};
use crate::math::SplinelayVec3;
use crate::mesh::SplinelayMesh;
use crate::world::SplinelayHandle;

pub type SplinelayLayerMode = u32;
/// Segments, bent along the spline.
pub const SPLINELAY_LAYER_CURVE: SplinelayLayerMode = 0;
/// Rigid instances.
pub const SPLINELAY_LAYER_LINE: SplinelayLayerMode = 1;
const LAYER_MODES: [LayerMode; 2] = [LayerMode::Curve, LayerMode::Line];

pub type SplinelayCollision = u32;
pub const SPLINELAY_COLLISION_QUERY_AND_PHYSICS: SplinelayCollision = 0;
pub const SPLINELAY_COLLISION_NONE: SplinelayCollision = 1;
pub const SPLINELAY_COLLISION_QUERY_ONLY: SplinelayCollision = 2;
pub const SPLINELAY_COLLISION_PHYSICS_ONLY: SplinelayCollision = 3;
pub(crate) const COLLISIONS: [Collision; 4] =
    [Collision::QueryAndPhysics, Collision::None, Collision::QueryOnly, Collision::PhysicsOnly];

/// One mesh, laid along the spline. In centimetres, with X forward, Y right and Z up.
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
    /// Line: pieces keep only the spline's heading.
    pub vertical_align: u32,
    /// The lengths kept bare at the spline's ends.
    pub start_padding: f64,
    pub end_padding: f64,
    /// Added to the piece's length to make the step. Negative overlaps.
    pub spacing: f64,
    /// Along the spline, to its right and above it.
    pub offset: SplinelayVec3,
    /// Curve takes only the roll.
    pub rotation: SplinelayRotation,
    /// In Curve, X changes the step. Default 1; at most 10,000.
    pub scale: SplinelayVec3,
    /// Curve: whole turns over the spline's length.
    pub twist: f64,
    /// Curve: baked pieces are sliced until they are this close to the true bend. Zero is off. Default 1.
    pub tolerance: f64,
    /// Line: splits groups by the world's square cells. Default 0, which is none; otherwise at least 1.
    pub cell_size: f64,
    /// Passed through to each group, like the next four. Default 0, which is none.
    pub cull_distance: f64,
    /// A component template, say.
    pub user_handle: SplinelayHandle,
    /// Default query and physics.
    pub collision: SplinelayCollision,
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
    /// A layer without a mesh is ignored.
    pub mesh: *const SplinelayMesh,
    /// For warnings.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
}

// SAFETY: numbers and nullable pointers.
unsafe impl Growable for SplinelayLayer {}

impl SplinelayLayer {
    pub(crate) unsafe fn convert(self) -> Result<Layer> {
        let restart = choose("restart", self.restart, &RESTARTS)?;
        let unless_zero = |value: f64| (value != 0.0).then_some(value);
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
                sections: Sections { restart, start_padding: self.start_padding, end_padding: self.end_padding },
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
                material_ranges: material_ranges.structs(|rule| rule.convert())?.collect::<Result<_>>()?,
                slot_materials: slot_materials.structs(|rule| rule.convert())?.collect::<Result<_>>()?,
                cell_size: unless_zero(self.cell_size),
                collision: choose("collision", self.collision, &COLLISIONS)?,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
                seed: self.seed,
                random: read_or_default("random", self.random, |random| Ok(random.into()))?,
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
        name: null(),
        notes: null(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(layer, size, defaults) }
}
