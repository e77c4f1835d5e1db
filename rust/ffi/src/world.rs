use std::ffi::{c_char, c_void};

use splinelay_core::{Axis, SimdLevel, Space, Winding, World, WorldSettings};

use crate::boundary::*;
use crate::status::*;
use crate::threads::Threads;

pub type SplinelayAxis = u32;
pub const SPLINELAY_AXIS_X: SplinelayAxis = 0;
pub const SPLINELAY_AXIS_Y: SplinelayAxis = 1;
pub const SPLINELAY_AXIS_Z: SplinelayAxis = 2;
pub const SPLINELAY_AXIS_NEGATIVE_X: SplinelayAxis = 3;
pub const SPLINELAY_AXIS_NEGATIVE_Y: SplinelayAxis = 4;
pub const SPLINELAY_AXIS_NEGATIVE_Z: SplinelayAxis = 5;
pub(crate) const AXES: [Axis; 6] = [Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];

/// The order of a triangle's corners, seen from its front.
pub type SplinelayWinding = u32;
pub const SPLINELAY_WINDING_CLOCKWISE: SplinelayWinding = 0;
pub const SPLINELAY_WINDING_COUNTER_CLOCKWISE: SplinelayWinding = 1;
const WINDINGS: [Winding; 2] = [Winding::Clockwise, Winding::CounterClockwise];

/// The axes, the unit and the winding that an engine or a format has.
pub type SplinelayConvention = u32;
/// X is forward, Y right and Z up, in centimetres, and front faces are clockwise. This is the default.
pub const SPLINELAY_CONVENTION_UNREAL: SplinelayConvention = 0;
/// Z is forward, X right and Y up, in metres, and front faces are clockwise.
pub const SPLINELAY_CONVENTION_UNITY: SplinelayConvention = 1;
/// X is forward, Z right and Y up, in metres, and front faces are clockwise.
pub const SPLINELAY_CONVENTION_GODOT: SplinelayConvention = 2;
/// X is forward, Z right and Y up, in metres, and front faces are counter-clockwise.
pub const SPLINELAY_CONVENTION_GLTF: SplinelayConvention = 3;
const CONVENTIONS: [Space; 4] = [
    Space::NATIVE,
    Space { forward: Axis::Z, right: Axis::X, winding: Winding::Clockwise, ..Space::GLTF },
    Space { winding: Winding::Clockwise, ..Space::GLTF },
    Space::GLTF,
];

pub type SplinelaySimd = u32;
/// The widest that this processor has: AVX2, SSE2 or NEON.
pub const SPLINELAY_SIMD_BEST: SplinelaySimd = 0;
/// What every processor of the platform has: SSE2 or NEON.
pub const SPLINELAY_SIMD_BASELINE: SplinelaySimd = 1;
/// Plain instructions, on a platform that may lack SIMD. On x86-64 and ARM64 this is the baseline, with the same results.
pub const SPLINELAY_SIMD_SCALAR: SplinelaySimd = 2;
const SIMD_LEVELS: [SimdLevel; 3] = [SimdLevel::Best, SimdLevel::Baseline, SimdLevel::Scalar];

/// As a thread_count: one thread for each core.
pub const SPLINELAY_THREADS_ALL: u32 = 0xffff_ffff;

/// The host's own number for a material, a class or another asset. Zero is none.
pub type SplinelayHandle = u64;

/// One piece of work for the host's threads.
pub type SplinelayJob = unsafe extern "C" fn(context: *mut c_void, index: u32);

/// Calls `job(context, i)` once for each i below `count`, in any order and on any threads, and then returns.
pub type SplinelayParallelFor =
    Option<unsafe extern "C" fn(user: *mut c_void, count: u32, job: SplinelayJob, context: *mut c_void)>;

/// The host's axes, units and threads.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayWorldDef {
    pub size: u32,
    /// The host's axis that is our X. Default X.
    pub forward: SplinelayAxis,
    /// The host's axis that is our Y. Default Y; Z for Godot and glTF.
    pub right: SplinelayAxis,
    /// The host's axis that is our Z. Default Z; Y for Godot and glTF.
    pub up: SplinelayAxis,
    /// The length of the host's unit, in centimetres. Default 1; 100 for metres.
    pub centimetres_per_unit: f64,
    /// The winding of the host's triangles. Default clockwise, as in Godot; counter-clockwise for glTF.
    pub winding: SplinelayWinding,
    /// The instruction set that the kernels use. Default best.
    pub simd: SplinelaySimd,
    /// The most bytes that one spline's layout, or its baked geometry, may take. Default 2 GiB.
    pub memory_budget: u64,
    /// The number of threads, the calling one included: at most 256, or SPLINELAY_THREADS_ALL. Default 1.
    /// Without `parallel_for`, more than 1 starts a built-in pool.
    pub thread_count: u32,
    pub reserved: u32,
    /// Runs jobs on the host's own threads. Default null, which leaves it to `thread_count`.
    pub parallel_for: SplinelayParallelFor,
    /// The host's pointer, which is passed to `parallel_for`.
    pub parallel_for_user: *mut c_void,
}
growable!(SplinelayWorldDef, parallel_for_user);

/// Lets the host end long work early. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayCancel {
    /// Called before each job, on that job's thread. If it returns non-zero, the call ends with
    /// SPLINELAY_STATUS_CANCELLED.
    pub is_cancelled: Option<unsafe extern "C" fn(user: *mut c_void) -> u32>,
    /// The host's pointer, which is passed to `is_cancelled`.
    pub user: *mut c_void,
}

/// The immutable axes, units, budget and threads that meshes and splines share.
#[derive(Default)]
pub struct SplinelayWorld {
    pub(crate) core: World,
    pub(crate) threads: Threads,
}

impl SplinelayWorldDef {
    fn with_space(self, space: Space) -> Self {
        Self {
            forward: value_of(space.forward, &AXES),
            right: value_of(space.right, &AXES),
            up: value_of(space.up, &AXES),
            centimetres_per_unit: space.centimetres_per_unit,
            winding: value_of(space.winding, &WINDINGS),
            ..self
        }
    }

    fn convert(self) -> splinelay_core::Result<SplinelayWorld> {
        let space = Space {
            forward: choose("forward", self.forward, &AXES)?,
            right: choose("right", self.right, &AXES)?,
            up: choose("up", self.up, &AXES)?,
            centimetres_per_unit: self.centimetres_per_unit,
            winding: choose("winding", self.winding, &WINDINGS)?,
        };
        let simd = choose("simd", self.simd, &SIMD_LEVELS)?;
        let core = World::new(WorldSettings { space, memory_budget: self.memory_budget, simd })?;
        Ok(SplinelayWorld {
            core,
            threads: Threads::new(self.parallel_for, self.parallel_for_user, self.thread_count)?,
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_world_def_init(def: *mut SplinelayWorldDef, size: usize) {
    let WorldSettings { space, memory_budget, simd } = WorldSettings::default();
    let defaults = SplinelayWorldDef { simd: value_of(simd, &SIMD_LEVELS), memory_budget, thread_count: 1, ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults.with_space(space)) }
}

/// Sets the axes, the unit and the winding of `def` to those of an engine or a format, and leaves the rest as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_world_def_set_convention(
    def: *mut SplinelayWorldDef,
    convention: SplinelayConvention,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (old, space) = (read("def", def.cast_const(), Ok)?, choose("convention", convention, &CONVENTIONS)?);
            let size = def.cast::<u32>().read_unaligned();
            Ok(write("def", def, size as usize, SplinelayWorldDef { size, ..old.with_space(space) })?)
        })
    }
}

/// Makes a world. A null `def` takes the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_world_create(
    def: *const SplinelayWorldDef,
    world: *mut *mut SplinelayWorld,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let world = output("world", world)?;
            world.write(hand_out(read_or_default("def", def, SplinelayWorldDef::convert)?));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_world_free(world: *mut SplinelayWorld) {
    // SAFETY: the crate's contract.
    unsafe { release(world) }
}

/// The instruction set that the world's kernels use: "avx2", "sse2", "neon" or "scalar".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_world_simd_name(world: *const SplinelayWorld) -> *const c_char {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { world.as_ref() }?.core.simd().name().as_ptr()))
}
