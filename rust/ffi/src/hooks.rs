//! The host's log and profiler.

use std::collections::HashSet;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::RwLock;
use splinelay_core::{Layout, Warning};

use crate::boundary::*;
use crate::status::*;
use crate::world::SplinelayHandle;

/// How much a line of the log matters.
pub type SplinelayLogLevel = u32;
/// A rebuild gave a warning that the spline's last layout lacked.
pub const SPLINELAY_LOG_LEVEL_WARNING: SplinelayLogLevel = 0;
/// A call failed, or a spline failed in a level's rebuild. Cancelling is not logged.
pub const SPLINELAY_LOG_LEVEL_ERROR: SplinelayLogLevel = 1;

/// Connects the library to the host's log and profiler. Each function may be null. They are called on whichever thread
/// does the work, on several at once, and must not call the library.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayHooks {
    pub size: u32,
    pub reserved: u32,
    /// Takes one line of UTF-8, without a line end. For a warning, `spline` is the user handle of the spline that it is
    /// about. The same goes for an error in a level's rebuild. For other errors, `spline` is zero.
    pub log: Option<
        unsafe extern "C" fn(user: *mut c_void, level: SplinelayLogLevel, spline: SplinelayHandle, text: *const c_char),
    >,
    /// Starts a scope of the profiler on this thread. `name` lives as long as the library, and scopes nest.
    pub begin_scope: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char)>,
    /// Ends the last scope that this thread began.
    pub end_scope: Option<unsafe extern "C" fn(user: *mut c_void)>,
    /// The host's pointer, which is passed to all three.
    pub user: *mut c_void,
}
growable!(SplinelayHooks, user);

#[derive(Clone, Copy)]
pub(crate) struct Hooks(SplinelayHooks);

// SAFETY: the header says that the functions are called on any thread.
unsafe impl Send for Hooks {}
// SAFETY: as above.
unsafe impl Sync for Hooks {}

/// cbindgen:ignore
static HOOKS: RwLock<Option<Hooks>> = RwLock::new(None);
/// cbindgen:ignore
/// This spares the hosts without hooks the lock.
static HAS_HOOKS: AtomicBool = AtomicBool::new(false);

impl Hooks {
    pub(crate) fn current() -> Option<Self> {
        if HAS_HOOKS.load(Relaxed) { *HOOKS.read() } else { None }
    }

    /// Begins a scope, or with `None` ends one.
    pub(crate) fn mark(&self, name: Option<&'static CStr>) {
        // SAFETY: these are the host's callbacks, with the host's pointer.
        unsafe {
            match name {
                Some(name) => self.0.begin_scope.iter().for_each(|begin| begin(self.0.user, name.as_ptr())),
                None => self.0.end_scope.iter().for_each(|end| end(self.0.user)),
            }
        }
    }

    fn log(&self, level: SplinelayLogLevel, spline: SplinelayHandle, text: *const c_char) {
        // SAFETY: this is the host's callback, with the host's pointer and a text that outlives the call.
        self.0.log.iter().for_each(|log| unsafe { log(self.0.user, level, spline, text) });
    }
}

pub(crate) fn log_error(spline: SplinelayHandle, error: &SplinelayError) {
    if let Some(hooks) = Hooks::current().filter(|_| error.status != SPLINELAY_STATUS_CANCELLED) {
        hooks.log(SPLINELAY_LOG_LEVEL_ERROR, spline, error.message.as_ptr());
    }
}

fn subject(warning: Warning<'_>) -> (&str, Option<(&str, usize)>, &str) {
    (warning.code.name(), warning.source.noun_and_index(), warning.key)
}

/// Logs each warning of `new` whose kind and subject `old` had none of, so that a drag does not repeat one.
pub(crate) fn log_new_warnings(spline: SplinelayHandle, old: &Layout, new: &Layout) {
    let Some(hooks) = Hooks::current() else { return };
    let known: HashSet<_> = old.warnings().map(subject).collect();
    for warning in new.warnings().filter(|&warning| !known.contains(&subject(warning))) {
        hooks.log(SPLINELAY_LOG_LEVEL_WARNING, spline, warning.c_message.as_ptr());
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_hooks_init(hooks: *mut SplinelayHooks, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(hooks, size, blank()) }
}

/// Sets the hooks for the whole process. Null removes them. A call that is already running may go on using the earlier
/// hooks until it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_set_hooks(
    hooks: *const SplinelayHooks,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let hooks = read_optional("hooks", hooks, Ok)?.map(Hooks);
            let mut current = HOOKS.write();
            *current = hooks;
            HAS_HOOKS.store(hooks.is_some(), Relaxed);
            Ok(())
        })
    }
}
