//! Rebuilding a whole level, and the list of the splines that changed.

use std::ptr::null;
use std::sync::{Arc, Weak};

use splinelay_core::memory::List;
use splinelay_core::{Layout, Rebuilt};

use super::SplinelayLevel;
use crate::boundary::*;
use crate::hooks::log_error;
use crate::layout::SplinelayLayout;
use crate::spline::{Loan, SplinelaySpline};
use crate::status::*;
use crate::world::SplinelayCancel;
use crate::world::SplinelayHandle;

/// What one splinelay_level_rebuild changed. Immutable.
pub struct SplinelayLevelChanges(List<Entry>);

struct Entry {
    /// This keeps the spline's address from being given to another, and does not keep it in its level.
    spline: Weak<SplinelaySpline>,
    user_handle: SplinelayHandle,
    outcome: Result<Arc<Layout>, Box<SplinelayError>>,
}

/// A spline whose result a level's rebuild changed, or whose rebuild failed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLevelChange {
    /// What splinelay_spline_set_user_handle gave the spline, or zero.
    pub user_handle: SplinelayHandle,
    /// The spline. The list does not keep it alive.
    pub spline: *mut SplinelaySpline,
    /// Its new layout, which lives as long as the list does; null if its rebuild failed.
    pub layout: *const SplinelayLayout,
    /// Why its rebuild failed or was cancelled; null if it succeeded. The error lives as long as the list does.
    pub error: *const SplinelayError,
    pub reserved_word: usize,
}
growable!(SplinelayLevelChange, reserved_word);

/// Rebuilds each spline of the level that is due. A spline is due if it was edited, has just joined the level, or is
/// stale. The call also rebuilds the splines that become stale as a result. Splines that do not depend on each other
/// are rebuilt at the same time, on the threads of the level's world. The result is the same as if you had rebuilt
/// stale splines one by one until none was left.
///
/// If a spline fails, `changes` lists it with its error, and the call still returns OK. That spline keeps its last
/// layout and stays due. If you cancel the call, the first spline that stops is listed in the same way, and the rest
/// stay due. `cancel` may be null.
///
/// If another call is changing a spline, that spline is left for the next time. The splines that this call rebuilds are
/// busy until it returns. A second call of this function on the same level is answered as busy too.
///
/// After SPLINELAY_STATUS_OUT_OF_MEMORY, some splines may have new layouts. The next call lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_rebuild(
    level: *mut SplinelayLevel,
    cancel: *const SplinelayCancel,
    changes: *mut *mut SplinelayLevelChanges,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (level, changes) = (object("level", level)?, output("changes", changes)?);
            let entry = |result: &Rebuilt| {
                let spline = level.spline(result.id)?;
                let outcome = result.outcome.clone().map_err(|error| Box::new(Failure::from(error).to_c()));
                outcome.as_ref().err().iter().for_each(|error| log_error(spline.user_handle(), error));
                Some(Entry { spline: Arc::downgrade(&spline), user_handle: spline.user_handle(), outcome })
            };
            let executor = &level.world.threads.executor(c"splinelay_level_rebuild", cancel.as_ref());
            let report = |results: &[Rebuilt]| results.iter().filter_map(entry).collect();
            let entries = level.core.rebuild(|id| Loan::of(level.spline(id)?), None, executor, report)?;
            changes.write(hand_out(SplinelayLevelChanges(entries)));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_changes_free(changes: *mut SplinelayLevelChanges) {
    // SAFETY: the crate's contract.
    unsafe { release(changes) }
}

/// The number of changes. A spline is not listed if its rebuild gave the same result as before, so the revisions that
/// you see may have gaps. A listed layout's changes still apply to the last layout that was listed for its spline.
///
/// A spline is listed twice, with its layouts in order, only in these cases:
/// - it stands on a spline that is more than 20 m from its path;
/// - a neighbour failed, or had its `order` raised;
/// - the level was changed during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_changes_count(changes: *const SplinelayLevelChanges) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { changes.as_ref() }.map(|changes| changes.0.len() as u32))
}

/// Gives one of the changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_changes_get(
    changes: *const SplinelayLevelChanges,
    change_index: u32,
    change: *mut SplinelayLevelChange,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let entry = found("change_index", change_index, object("changes", changes)?.0.get(change_index as usize))?;
            let value = SplinelayLevelChange {
                user_handle: entry.user_handle,
                spline: entry.spline.as_ptr().cast_mut(),
                layout: entry.outcome.as_ref().map_or(null(), |layout| Arc::as_ptr(layout).cast()),
                error: entry.outcome.as_ref().err().map_or(null(), |error| &raw const **error),
                reserved_word: 0,
            };
            Ok(write("change", change, size, value)?)
        })
    }
}

/// Gives the user handles of the splines that splinelay_level_rebuild would start with. It is for a host that rebuilds
/// each spline in a job of its own. New splines come first, and the others follow by the `order` that they had in their
/// last rebuild. The call writes at most `capacity` handles, and sets `count` to how many splines are due. Its cost
/// does not depend on the level's other splines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_due_splines(
    level: *const SplinelayLevel,
    user_handles: *mut SplinelayHandle,
    capacity: u32,
    count: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (level, count) = (object("level", level)?, output("count", count)?);
            let room = items_mut("user_handles", user_handles, capacity)?;
            let due = level.core.due().into_iter().filter_map(|id| level.spline(id));
            let handles: List<_> = due.map(|spline| spline.user_handle()).collect();
            room.iter_mut().zip(&handles).for_each(|(place, &handle)| *place = handle);
            count.write(handles.len() as u32);
            Ok(())
        })
    }
}
