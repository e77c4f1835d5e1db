//! The ground, and splines that affect each other.

pub mod blocks;
pub mod rebuild;
pub mod roads;
pub mod terrain;

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::null_mut;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use splinelay_core::memory::Gather;
use splinelay_core::settings::Surfaces;
use splinelay_core::{GroundHit, GroundRay, HostGround, Level};

use crate::boundary::*;
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::spline::SplinelaySpline;
use crate::status::*;
use crate::style::{SplinelayGroundOn, surface_bits};
use crate::world::SplinelayWorld;

/// A ray that goes straight down from `origin`, which is in the world. Frozen.
#[repr(C)]
pub struct SplinelayGroundRay {
    /// Where the ray starts, in the world.
    pub origin: SplinelayVec3,
    /// How far down the ray reaches, in the host's units.
    pub length: f64,
}

pub type SplinelayTraceResult = u32;
pub const SPLINELAY_TRACE_RESULT_MISS: SplinelayTraceResult = 0;
pub const SPLINELAY_TRACE_RESULT_HIT: SplinelayTraceResult = 1;
/// The ground there is not loaded. This counts as a miss, and gives a warning. Call splinelay_level_ground_changed once
/// that ground has loaded.
pub const SPLINELAY_TRACE_RESULT_NOT_LOADED: SplinelayTraceResult = 2;

/// A ray's first hit. A hit that is not finite, or that does not lie on the ray, counts as a miss. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayGroundHit {
    /// Whether the ray hit, missed, or met ground that is not loaded.
    pub result: SplinelayTraceResult,
    pub reserved: u32,
    /// The distance from the ray's origin to the hit, in the host's units.
    pub distance: f64,
    /// The ground's normal at the hit, in the world and of any length. Zero is straight up.
    pub normal: SplinelayVec3,
}

/// The host's callback that answers a batch of rays. `on` says whether they may hit its terrain, its props or both.
/// `mask` comes from SplinelayGround. Each of `hits` starts as a miss.
/// The rays must not hit anything that splines have made, because the library traces those things itself.
/// The callback is called at most a few times for each layer. It runs on the thread that asked for the rebuild, unless
/// the level has `concurrent_trace`.
pub type SplinelayTrace = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        on: SplinelayGroundOn,
        mask: u32,
        rays: *const SplinelayGroundRay,
        hits: *mut SplinelayGroundHit,
        count: u32,
    ),
>;

/// The host's ground.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLevelDef {
    pub size: u32,
    pub reserved: u32,
    /// Answers rays against the host's ground. Null if there is no ground.
    pub trace: SplinelayTrace,
    /// Called once, on any thread, when the level and its splines are all freed. It may be null.
    pub release: Option<unsafe extern "C" fn(user: *mut c_void)>,
    /// The host's pointer, which is passed to `trace` and `release`.
    pub user: *mut c_void,
    pub reserved_word: usize,
    /// 1 lets splinelay_level_rebuild call `trace` from its jobs, on several threads at once. With 0, the splines that
    /// stand on the host's ground are rebuilt one after another.
    pub concurrent_trace: u32,
    pub reserved_1: u32,
}
growable!(SplinelayLevelDef, reserved_word);

/// Splines that share a ground, open gaps in each other and land on each other. Use it from any threads at once.
pub struct SplinelayLevel {
    pub(crate) core: Arc<Level>,
    pub(crate) world: Arc<SplinelayWorld>,
    /// The core knows a spline only by its id.
    pub(crate) splines: Mutex<BTreeMap<u64, Weak<SplinelaySpline>>>,
}

impl SplinelayLevel {
    fn spline(&self, id: u64) -> Option<Arc<SplinelaySpline>> {
        self.splines.lock().get(&id)?.upgrade()
    }
}

struct Callbacks(SplinelayLevelDef);

// SAFETY: the header says on which threads the callbacks run.
unsafe impl Send for Callbacks {}
// SAFETY: as above.
unsafe impl Sync for Callbacks {}

impl HostGround for Callbacks {
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        let Some(trace) = self.0.trace else { return };
        const {
            assert!(size_of::<GroundRay>() == size_of::<SplinelayGroundRay>());
            assert!(size_of::<GroundHit>() == size_of::<SplinelayGroundHit>());
            assert!(offset_of!(GroundHit, normal) == offset_of!(SplinelayGroundHit, normal));
        }
        assert_eq!(rays.len(), hits.len());
        let (count, rays, hits) = (rays.len() as u32, rays.as_ptr().cast(), hits.as_mut_ptr().cast());
        // SAFETY: both arrays hold that many. The core's types have the header's layout, and any bits are valid in them.
        unsafe { trace(self.0.user, surface_bits(on), mask, rays, hits, count) };
    }

    fn is_present(&self) -> bool {
        self.0.trace.is_some()
    }

    fn is_concurrent(&self) -> bool {
        self.0.concurrent_trace != 0
    }
}

impl Drop for Callbacks {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            // SAFETY: the host asked for this call.
            unsafe { release(self.0.user) }
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_def_init(def: *mut SplinelayLevelDef, size: usize) {
    let defaults = SplinelayLevelDef {
        size: 0,
        reserved: 0,
        trace: None,
        release: None,
        user: null_mut(),
        reserved_word: 0,
        concurrent_trace: 0,
        reserved_1: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Makes a level without splines. A null `def` has no ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_create(
    world: *const SplinelayWorld,
    def: *const SplinelayLevelDef,
    level: *mut *mut SplinelayLevel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, level) = (share(world).ok_or_else(|| missing("world"))?, output("level", level)?);
            let ground = read_or_default("def", def, |def| Ok(Some(Box::new(Callbacks(def)) as Box<dyn HostGround>)))?;
            let core = Level::new(&world.core, ground);
            level.write(hand_out(SplinelayLevel { core, world, splines: Mutex::default() }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_free(level: *mut SplinelayLevel) {
    // SAFETY: the crate's contract.
    unsafe { release(level) }
}

/// A number that rises whenever a spline of the level may have become stale, or a corridor has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_revision(level: *const SplinelayLevel) -> u64 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { level.as_ref() }.map(|level| level.core.revision()))
}

/// Tells the level that the ground has changed within `bounds`, which are in the world. Null means everywhere.
/// A spline becomes stale if it stands on the ground over or under those bounds. Only its sections there cast their
/// rays again. Call this when a terrain's base heights change too, but not when you apply the shaped heights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_ground_changed(
    level: *mut SplinelayLevel,
    bounds: *const SplinelayBounds,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            Ok(object("level", level)?.core.ground_changed(bounds.as_ref().map(|&bounds| bounds.into()))?)
        })
    }
}

/// Tests which of some points, in the world, lie in a spline's corridor. It sets each of `cleared` to 1 if its point
/// does, and to 0 if not. The corridors are those of the splines' last rebuilds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_cleared(
    level: *const SplinelayLevel,
    points: *const SplinelayVec3,
    count: u32,
    stride: u32,
    cleared: *mut u8,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            if count > 0 && cleared.is_null() {
                return Err(missing("cleared").into());
            }
            let points = Array::new("points", points, count, stride, 1 << 26)?.values()?;
            let points = points.into_iter().map(Into::into).gather();
            let answers = object("level", level)?.core.cleared(&points)?;
            answers.into_iter().enumerate().for_each(|(i, answer)| cleared.add(i).write(answer.into()));
            Ok(())
        })
    }
}
