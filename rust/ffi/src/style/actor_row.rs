use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::settings::ActorRow;

use super::channel::SplinelayDrive;
use super::ground::SplinelayGround;
use super::range::SplinelayRange;
use super::zone::SplinelayZoneFilter;
use super::{CLEARED_BY, RESTARTS, SplinelayClearedBy, SplinelayRestart, SplinelayRotation, sections};
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::world::SplinelayHandle;

/// Whole actors of one class, such as lamps or triggers, at even steps. In centimetres and our axes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayActorRow {
    pub size: u32,
    /// Default never.
    pub restart: SplinelayRestart,
    /// Unique among the spline's rows. Default 0, which takes the place in the list, counted from 1.
    pub id: u64,
    /// A row without a class is ignored.
    pub actor_class: SplinelayHandle,
    /// The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    pub start_padding: f64,
    pub end_padding: f64,
    /// Default 0, which gives one actor, at the start.
    pub step: f64,
    /// Each step is longer or shorter by up to this.
    pub step_jitter: f64,
    /// Each section's first actor stands later by up to this.
    pub start_jitter: f64,
    /// Along the spline, along the level right axis, and straight up.
    pub offset: SplinelayVec3,
    pub rotation: SplinelayRotation,
    /// Default 1.
    pub scale: SplinelayVec3,
    /// Default 1.
    pub scale_multiplier: f64,
    /// Whole turns over the spline's length.
    pub twist: f64,
    /// For the jitter, and for each actor's own seed.
    pub seed: u64,
    /// Default others.
    pub cleared_by: SplinelayClearedBy,
    pub reserved: u32,
    /// Actors take only the spline's heading.
    pub vertical_align: u32,
    /// Default 1,000,000.
    pub max_pieces: u32,
    pub hidden_count: u32,
    pub hidden_stride: u32,
    pub drive_count: u32,
    pub drive_stride: u32,
    pub hidden: *const SplinelayRange,
    /// Each part that it leaves is a section. Null is everywhere.
    pub zones: *const SplinelayZoneFilter,
    /// At most 64.
    pub drives: *const SplinelayDrive,
    /// Null leaves the pieces on the spline.
    pub ground: *const SplinelayGround,
    /// For warnings.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
}
growable!(SplinelayActorRow, notes);

impl SplinelayActorRow {
    pub(crate) unsafe fn convert(self) -> Result<ActorRow> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(ActorRow {
                id: self.id,
                name: text(self.name),
                notes: text(self.notes),
                class: self.actor_class,
                sections: sections(self.restart, [self.start_padding, self.end_padding], self.zones, self.cleared_by)?,
                step: self.step,
                step_jitter: self.step_jitter,
                start_jitter: self.start_jitter,
                seed: self.seed,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                scale_multiplier: self.scale_multiplier,
                vertical_align: self.vertical_align != 0,
                twist: self.twist,
                hidden: SplinelayRange::list("hidden", self.hidden, self.hidden_count, self.hidden_stride)?,
                drives: SplinelayDrive::list(self.drives, self.drive_count, self.drive_stride)?,
                ground: SplinelayGround::read(self.ground)?,
                max_pieces: self.max_pieces,
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_actor_row_init(row: *mut SplinelayActorRow, size: usize) {
    let core = ActorRow::default();
    let defaults = SplinelayActorRow {
        size: 0,
        restart: value_of(core.sections.restart, &RESTARTS),
        id: core.id,
        actor_class: core.class,
        start_padding: core.sections.start_padding,
        end_padding: core.sections.end_padding,
        step: core.step,
        step_jitter: core.step_jitter,
        start_jitter: core.start_jitter,
        seed: core.seed,
        offset: core.offset.into(),
        rotation: core.rotation.into(),
        scale: core.scale.into(),
        scale_multiplier: core.scale_multiplier,
        twist: core.twist,
        vertical_align: core.vertical_align.into(),
        max_pieces: core.max_pieces,
        hidden_count: 0,
        hidden_stride: 0,
        hidden: null(),
        zones: null(),
        drives: null(),
        ground: null(),
        name: null(),
        cleared_by: value_of(core.sections.cleared_by, &CLEARED_BY),
        drive_count: 0,
        drive_stride: 0,
        notes: null(),
        reserved: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(row, size, defaults) }
}
