use splinelay_core::{ChangeKind, Error};

use super::SplinelayLayout;
use super::groups::{SplinelayGroup, SplinelayRun};
use crate::boundary::*;
use crate::status::*;

/// What happened to a run or a group. A layout's changes are sorted by this value, so you can apply them one by one.
pub type SplinelayChangeKind = u32;
pub const SPLINELAY_CHANGE_KIND_RUN_REMOVED: SplinelayChangeKind = 0;
pub const SPLINELAY_CHANGE_KIND_GROUP_REMOVED: SplinelayChangeKind = 1;
pub const SPLINELAY_CHANGE_KIND_GROUP_ADDED: SplinelayChangeKind = 2;
/// The group has a new asset, materials, collision or other setting that is just passed on to the host. That alone
/// moves no piece.
pub const SPLINELAY_CHANGE_KIND_GROUP_CHANGED: SplinelayChangeKind = 3;
/// Some of the run's pieces have changed. The run may also have grown or shrunk.
pub const SPLINELAY_CHANGE_KIND_RUN_CHANGED: SplinelayChangeKind = 4;
pub const SPLINELAY_CHANGE_KIND_RUN_ADDED: SplinelayChangeKind = 5;
const CHANGE_KINDS: [ChangeKind; 6] = [
    ChangeKind::RunRemoved,
    ChangeKind::GroupRemoved,
    ChangeKind::GroupAdded,
    ChangeKind::GroupChanged,
    ChangeKind::RunChanged,
    ChangeKind::RunAdded,
];

/// One difference between a layout and the spline's layout before it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChange {
    /// The id of the group that the change is about, or of its run's group.
    pub group_id: u64,
    /// The id of the run that the change is about; zero for a change of a group.
    pub run_id: u64,
    /// What happened to the run or the group.
    pub kind: SplinelayChangeKind,
    /// The index in the run of the first piece that is new or differs; zero for a removal or a change of a group.
    pub first: u32,
    /// The number of pieces, from `first` on, to read again. Those outside that range have the same bits as before.
    pub count: u32,
    /// How many pieces the run had before; zero for a new run or a change of a group.
    pub previous_count: u32,
}
growable!(SplinelayChange, previous_count);

fn removed() -> Error {
    Error::invalid("change_index", "the change is a removal, or has no run")
}

/// The number of changes since the spline's layout before this one. The cost of reading them does not depend on how
/// much stayed the same.
/// A run that is not listed keeps its arrays at the same addresses. So you may keep its pointers for as long as you
/// hold the newest layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_change_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.changes().len() as u32) }
}

/// Gives one of its changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_change(
    layout: *const SplinelayLayout,
    change_index: u32,
    change: *mut SplinelayChange,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let changes = SplinelayLayout::core(layout)?.changes();
            let item = found("change_index", change_index, changes.get(change_index as usize))?;
            let value = SplinelayChange {
                group_id: item.group_id,
                run_id: item.run_id,
                kind: value_of(item.kind, &CHANGE_KINDS),
                first: item.pieces.start,
                count: item.pieces.len() as u32,
                previous_count: item.previous_count,
            };
            Ok(write("change", change, size, value)?)
        })
    }
}

/// Gives the group that a change is about, as it is in this layout. The change must not be a removal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_change_group(
    layout: *const SplinelayLayout,
    change_index: u32,
    group: *mut SplinelayGroup,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            let change = found("change_index", change_index, layout.changes().get(change_index as usize))?;
            Ok(write("group", group, size, layout.changed_group(change).ok_or_else(removed)?.into())?)
        })
    }
}

/// Gives the run that a change has added or changed, as it is in this layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_change_run(
    layout: *const SplinelayLayout,
    change_index: u32,
    run: *mut SplinelayRun,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            let change = found("change_index", change_index, layout.changes().get(change_index as usize))?;
            Ok(write("run", run, size, layout.changed_run(change).ok_or_else(removed)?.into())?)
        })
    }
}
