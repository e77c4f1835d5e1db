use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::limits::MAX_RULES;
use splinelay_core::settings::{Loft, Mapping, Normals, Opacity, RingMode, Rings, Snap};

use super::channel::SplinelayDrive;
use super::loft_ground::SplinelayLoftGround;
use super::materials::{SplinelayMaterialRange, SplinelaySlotMaterial};
use super::profile::{SplinelayProfileGroup, SplinelayProfilePoint, SplinelayProfileVec};
use super::random::SplinelayInterval;
use super::range::SplinelayRange;
use super::zone::SplinelayZoneFilter;
use super::{CLEARED_BY, COLLIDERS, COLLISIONS, RESTARTS, sections};
use super::{SplinelayClearedBy, SplinelayCollider, SplinelayCollision, SplinelayRestart};
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::world::SplinelayHandle;

/// Where copies of the profile stand. There is always one at each of the spline's points.
pub type SplinelayRingMode = u32;
/// As many as keep the surface within `tolerance`.
pub const SPLINELAY_RING_MODE_TOLERANCE: SplinelayRingMode = 0;
/// `ring_count` equal steps from each point to the next.
pub const SPLINELAY_RING_MODE_COUNT: SplinelayRingMode = 1;
/// One wherever the path has turned by `max_angle` from the chord since the last.
pub const SPLINELAY_RING_MODE_ANGLE: SplinelayRingMode = 2;
const RING_MODES: [RingMode; 3] = [RingMode::Tolerance, RingMode::Count, RingMode::Angle];

/// When `u_size` is adjusted to give a whole number of repeats.
pub type SplinelaySnap = u32;
/// Where a seam would show otherwise: on a closed spline, and with `restart_u`.
pub const SPLINELAY_SNAP_SEAMS: SplinelaySnap = 0;
pub const SPLINELAY_SNAP_ALWAYS: SplinelaySnap = 1;
pub const SPLINELAY_SNAP_NEVER: SplinelaySnap = 2;
const SNAPS: [Snap; 3] = [Snap::Seams, Snap::Always, Snap::Never];

pub type SplinelayNormals = u32;
pub const SPLINELAY_NORMALS_SURFACE: SplinelayNormals = 0;
/// All are `normal_direction`.
pub const SPLINELAY_NORMALS_FIXED: SplinelayNormals = 1;
/// Away from the profile's origin, as for a hedge.
pub const SPLINELAY_NORMALS_RADIAL: SplinelayNormals = 2;
const NORMALS: [Normals; 3] = [Normals::Surface, Normals::Fixed, Normals::Radial];

/// A profile, swept along the spline. It gives no groups, only chunks of geometry. In centimetres.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLoft {
    pub size: u32,
    /// An edge joins the profile's last point to its first.
    pub closed: u32,
    /// Unique among the spline's lofts. Default 0, which takes the place in the list, counted from 1.
    pub id: u64,
    /// Equal parts of each edge of the profile. Default 0, which cuts only curved edges, by `tolerance`.
    pub subdivisions: u32,
    /// Turns the faces over.
    pub flip: u32,
    /// Closes the open ends, with the loft's own material.
    pub caps: u32,
    /// Default never.
    pub restart: SplinelayRestart,
    /// The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    pub start_padding: f64,
    pub end_padding: f64,
    /// Default others.
    pub cleared_by: SplinelayClearedBy,
    /// Default tolerance.
    pub ring_mode: SplinelayRingMode,
    /// Default 4.
    pub ring_count: u32,
    /// Further rings are dropped, with a warning. Default 1,000,000.
    pub max_rings: u32,
    /// How far the surface may be from the true sweep. Zero leaves only `max_step`. Default 1.
    pub tolerance: f64,
    /// Zero ignores bends. Default 2.
    pub max_angle: f64,
    /// Neither bends nor the ground bring rings closer than this.
    pub min_step: f64,
    /// Default 0, which is none.
    pub max_step: f64,
    /// How often the ground is felt, and the angle measured. Default 100; at least 1.
    pub probe_step: f64,
    pub offset: SplinelayProfileVec,
    /// Default 1; at most 10,000.
    pub scale: SplinelayProfileVec,
    /// Positive lowers the right side.
    pub roll: f64,
    /// Default true, like the next.
    pub use_point_scale: u32,
    pub use_point_roll: u32,
    /// Rings stay upright on slopes.
    pub vertical_align: u32,
    /// u starts afresh in each section, so that an edit leaves the other sections as they are.
    pub restart_u: u32,
    /// The length of one repeat of the texture. Default 1,000.
    pub u_size: f64,
    /// v is v_offset + v_scale * the profile's V. Default 1.
    pub v_scale: f64,
    pub v_offset: f64,
    /// No snapping where it would stretch the texture by this share or more. Default 0, which is no limit.
    pub snap_limit: f64,
    /// Default seams.
    pub snap: SplinelaySnap,
    pub swap_uv: u32,
    /// The length over which the vertex colour's alpha rises from zero at each open end.
    pub opacity_fade: f64,
    /// Multiplies the alpha, with one draw for each ring. Default 1.
    pub opacity_along: SplinelayInterval,
    /// The same, with one draw for each vertex.
    pub opacity_across: SplinelayInterval,
    pub seed: u64,
    /// In the world, in our axes. Default up.
    pub normal_direction: SplinelayVec3,
    /// Default surface.
    pub normals: SplinelayNormals,
    /// Passed through to each chunk, like the next seven. Off leaves only the collision. Default true.
    pub visible: u32,
    /// Of lofts that lie on each other, the higher is drawn later.
    pub draw_order: i32,
    /// Default query and physics.
    pub collision: SplinelayCollision,
    /// Default hulls, which are convex slabs. Box is the same.
    pub collider: SplinelayCollider,
    /// Default true, like the next.
    pub receive_decals: u32,
    pub cast_shadows: u32,
    pub reserved: u32,
    /// Default 0, which is none.
    pub cull_distance: f64,
    pub user_handle: SplinelayHandle,
    pub material: SplinelayHandle,
    pub profile_count: u32,
    pub profile_stride: u32,
    pub group_count: u32,
    pub group_stride: u32,
    pub hidden_count: u32,
    pub hidden_stride: u32,
    pub drive_count: u32,
    pub drive_stride: u32,
    pub material_range_count: u32,
    pub material_range_stride: u32,
    pub slot_material_count: u32,
    pub slot_material_stride: u32,
    /// Listed from left to right, it faces up. At most 16,384 points, subdivisions included. None ignores the loft.
    pub profile: *const SplinelayProfilePoint,
    /// At most 256.
    pub groups: *const SplinelayProfileGroup,
    /// The surface in these is left out; the rest stays as it is.
    pub hidden: *const SplinelayRange,
    /// They move or scale the whole profile, in Y or Z. At most 64.
    pub drives: *const SplinelayDrive,
    /// By slot: the loft's own, then each group's. `every` is ignored, as in the next.
    pub material_ranges: *const SplinelayMaterialRange,
    /// A slot's name is its group's, and empty for the loft's own.
    pub slot_materials: *const SplinelaySlotMaterial,
    /// Each part that it leaves is a section. Null is everywhere.
    pub zones: *const SplinelayZoneFilter,
    /// Null is the defaults, which leave the centre line on the spline.
    pub ground: *const SplinelayLoftGround,
    /// The name of a channel that multiplies the alpha. Null is none.
    pub opacity_channel: *const c_char,
    /// For warnings.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayLoft, reserved_word);

impl SplinelayLoft {
    fn rings(&self) -> Result<Rings> {
        Ok(Rings {
            mode: choose("ring_mode", self.ring_mode, &RING_MODES)?,
            tolerance: self.tolerance,
            count: self.ring_count,
            max_angle: self.max_angle,
            min_step: self.min_step,
            max_step: unless_zero(self.max_step),
            probe_step: self.probe_step,
        })
    }

    fn mapping(&self) -> Result<Mapping> {
        Ok(Mapping {
            u_size: self.u_size,
            restart_u: self.restart_u != 0,
            snap: choose("snap", self.snap, &SNAPS)?,
            snap_limit: unless_zero(self.snap_limit),
            v_scale: self.v_scale,
            v_offset: self.v_offset,
            swap_uv: self.swap_uv != 0,
        })
    }

    pub(crate) unsafe fn convert(self) -> Result<Loft> {
        // SAFETY: the crate's contract.
        unsafe {
            let (count, stride) = (self.material_range_count, self.material_range_stride);
            let material_ranges = Array::new("material_ranges", self.material_ranges, count, stride, MAX_RULES)?;
            let (count, stride) = (self.slot_material_count, self.slot_material_stride);
            let slot_materials = Array::new("slot_materials", self.slot_materials, count, stride, MAX_RULES)?;
            Ok(Loft {
                id: self.id,
                name: text(self.name),
                notes: text(self.notes),
                profile: SplinelayProfilePoint::list(self.profile, self.profile_count, self.profile_stride)?,
                closed: self.closed != 0,
                subdivisions: (self.subdivisions != 0).then_some(self.subdivisions),
                groups: SplinelayProfileGroup::list(self.groups, self.group_count, self.group_stride)?,
                flip: self.flip != 0,
                caps: self.caps != 0,
                sections: sections(self.restart, [self.start_padding, self.end_padding], self.zones, self.cleared_by)?,
                hidden: SplinelayRange::list("hidden", self.hidden, self.hidden_count, self.hidden_stride)?,
                rings: self.rings()?,
                offset: self.offset.into(),
                scale: self.scale.into(),
                roll: self.roll,
                use_point_scale: self.use_point_scale != 0,
                use_point_roll: self.use_point_roll != 0,
                vertical_align: self.vertical_align != 0,
                drives: SplinelayDrive::list(self.drives, self.drive_count, self.drive_stride)?,
                ground: read_or_default("ground", self.ground, SplinelayLoftGround::convert)?,
                mapping: self.mapping()?,
                opacity: Opacity {
                    channel: text(self.opacity_channel),
                    fade: self.opacity_fade,
                    along: self.opacity_along.into(),
                    across: self.opacity_across.into(),
                },
                normals: choose("normals", self.normals, &NORMALS)?,
                normal_direction: self.normal_direction.into(),
                material: self.material,
                material_ranges: material_ranges.list(|rule| rule.convert())?,
                slot_materials: slot_materials.list(|rule| rule.convert())?,
                visible: self.visible != 0,
                draw_order: self.draw_order,
                collision: choose("collision", self.collision, &COLLISIONS)?,
                collider: choose("collider", self.collider, &COLLIDERS)?,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
                seed: self.seed,
                max_rings: self.max_rings,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_loft_init(loft: *mut SplinelayLoft, size: usize) {
    let core = Loft::default();
    let defaults = SplinelayLoft {
        size: 0,
        closed: core.closed.into(),
        id: core.id,
        subdivisions: core.subdivisions.unwrap_or_default(),
        flip: core.flip.into(),
        caps: core.caps.into(),
        restart: value_of(core.sections.restart, &RESTARTS),
        start_padding: core.sections.start_padding,
        end_padding: core.sections.end_padding,
        cleared_by: value_of(core.sections.cleared_by, &CLEARED_BY),
        ring_mode: value_of(core.rings.mode, &RING_MODES),
        ring_count: core.rings.count,
        max_rings: core.max_rings,
        tolerance: core.rings.tolerance,
        max_angle: core.rings.max_angle,
        min_step: core.rings.min_step,
        max_step: core.rings.max_step.unwrap_or_default(),
        probe_step: core.rings.probe_step,
        offset: core.offset.into(),
        scale: core.scale.into(),
        roll: core.roll,
        use_point_scale: core.use_point_scale.into(),
        use_point_roll: core.use_point_roll.into(),
        vertical_align: core.vertical_align.into(),
        restart_u: core.mapping.restart_u.into(),
        u_size: core.mapping.u_size,
        v_scale: core.mapping.v_scale,
        v_offset: core.mapping.v_offset,
        snap_limit: core.mapping.snap_limit.unwrap_or_default(),
        snap: value_of(core.mapping.snap, &SNAPS),
        swap_uv: core.mapping.swap_uv.into(),
        opacity_fade: core.opacity.fade,
        opacity_along: core.opacity.along.into(),
        opacity_across: core.opacity.across.into(),
        seed: core.seed,
        normal_direction: core.normal_direction.into(),
        normals: value_of(core.normals, &NORMALS),
        visible: core.visible.into(),
        draw_order: core.draw_order,
        collision: value_of(core.collision, &COLLISIONS),
        collider: value_of(core.collider, &COLLIDERS),
        reserved: 0,
        receive_decals: core.receive_decals.into(),
        cast_shadows: core.cast_shadows.into(),
        cull_distance: core.cull_distance.unwrap_or_default(),
        user_handle: core.user_handle,
        material: core.material,
        profile_count: 0,
        profile_stride: 0,
        group_count: 0,
        group_stride: 0,
        hidden_count: 0,
        hidden_stride: 0,
        drive_count: 0,
        drive_stride: 0,
        material_range_count: 0,
        material_range_stride: 0,
        slot_material_count: 0,
        slot_material_stride: 0,
        profile: null(),
        groups: null(),
        hidden: null(),
        drives: null(),
        material_ranges: null(),
        slot_materials: null(),
        zones: null(),
        ground: null(),
        opacity_channel: null(),
        name: null(),
        notes: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(loft, size, defaults) }
}
