//! Shapes: points that are generated, modified, copied, aligned or pasted.

pub mod clipboard;
pub mod steps;

use splinelay_core::limits::MAX_POINTS;
use splinelay_core::settings::Point;
use splinelay_core::shape::{MAX_STEPS, Shape, StepWarning};
use splinelay_core::{HostGround, Result, Transform, World};
use steps::SplinelayShapeStep;

use crate::boundary::*;
use crate::level::SplinelayLevel;
use crate::math::SplinelayTransform;
use crate::point::SplinelayPoint;
use crate::status::*;
use crate::style::read_structs;
use crate::warning::{SPLINELAY_SOURCE_SHAPE_STEP, SplinelayWarning, Warnings};
use crate::world::SplinelayWorld;

/// A spline's points, without its style.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayShapeDef {
    pub size: u32,
    /// Whether a span joins the last point to the first.
    pub closed: u32,
    /// Where the spline is in the world. The points are local to it. Default identity.
    pub transform: SplinelayTransform,
    /// The number of `points`.
    pub point_count: u32,
    /// The bytes from one of `points` to the next.
    pub point_stride: u32,
    /// The spline's points, in order.
    pub points: *const SplinelayPoint,
    pub reserved_word: usize,
}
growable!(SplinelayShapeDef, reserved_word);

/// An immutable spline without a style. It has points and a transform, and is open or closed. Each operation makes a
/// new shape. So a host can preview the result, and then give it to its spline as one undo step.
pub struct SplinelayShape {
    core: Shape,
    world: World,
    warnings: Warnings,
}

impl SplinelayShape {
    fn new(core: Shape, world: World, warnings: Vec<StepWarning>) -> Self {
        let warnings = warnings.into_iter().map(|StepWarning { step, code, message }| (step, code.c_name(), message));
        Self { core, world, warnings: Warnings::new(SPLINELAY_SOURCE_SHAPE_STEP, warnings) }
    }

    /// The body of an export that makes a shape.
    unsafe fn make(
        result: *mut *mut Self,
        error: *mut SplinelayError,
        body: impl FnOnce() -> Result<Self>,
    ) -> SplinelayStatus {
        // SAFETY: the crate's contract.
        unsafe {
            guard(error, || {
                let result = output("result", result)?;
                result.write(hand_out(body()?));
                Ok(())
            })
        }
    }

    unsafe fn count(shape: *const Self, get: fn(&Self) -> usize) -> u32 {
        // SAFETY: the crate's contract.
        guard_value(|| unsafe { shape.as_ref() }.map(|shape| get(shape) as u32))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_def_init(def: *mut SplinelayShapeDef, size: usize) {
    let defaults = SplinelayShapeDef { transform: Transform::default().into(), ..blank() };
    // SAFETY: the crate's contract.
    unsafe { init(def, size, defaults) }
}

/// Makes a shape from a spline's points. A null `def` makes one without points, which is all that a generator needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_create(
    world: *const SplinelayWorld,
    def: *const SplinelayShapeDef,
    result: *mut *mut SplinelayShape,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        SplinelayShape::make(result, error, || {
            let world = object("world", world)?.core.clone();
            let core = read_or_default("def", def, |def| {
                let points = Array::new("points", def.points, def.point_count, def.point_stride, MAX_POINTS)?;
                let points = points.list(SplinelayPoint::convert)?;
                let shape = Shape { points, closed: def.closed != 0, transform: def.transform.into() };
                shape.check(&world.space()).map(|()| shape)
            })?;
            Ok(SplinelayShape::new(core, world, Vec::new()))
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_free(shape: *mut SplinelayShape) {
    // SAFETY: the crate's contract.
    unsafe { release(shape) }
}

/// Runs at most 64 steps, from first to last. An error's field names the step, as in "steps[2].radius".
/// Each "ground" step calls the `trace` of `level` once, on this thread. If there is no ground, the step only warns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_run(
    shape: *const SplinelayShape,
    steps: *const SplinelayShapeStep,
    count: u32,
    stride: u32,
    level: *const SplinelayLevel,
    result: *mut *mut SplinelayShape,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        SplinelayShape::make(result, error, || {
            let SplinelayShape { core, world, .. } = object("shape", shape)?;
            let steps = read_structs("steps", steps, count, stride, MAX_STEPS)?;
            let level = level.as_ref().map(|level| &level.core);
            level.iter().try_for_each(|level| level.check_space(world))?;
            let run = |ground: Option<&dyn HostGround>| core.run(&steps, world, ground);
            let (core, warnings) = level.map_or_else(|| run(None), |level| level.with_base_ground(run))?;
            Ok(SplinelayShape::new(core, world.clone(), warnings))
        })
    }
}

/// Copies a shape for a spline that has another `transform`, and converts the points so that they stay where they are
/// in the world. If `transform` is null, the points are not converted. The copy keeps their ids, types, rolls and
/// scales, and is closed if the shape is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_copy(
    shape: *const SplinelayShape,
    transform: *const SplinelayTransform,
    result: *mut *mut SplinelayShape,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        SplinelayShape::make(result, error, || {
            let SplinelayShape { core, world, .. } = object("shape", shape)?;
            let transform = transform.as_ref().map_or(core.transform, |&transform| transform.into());
            Ok(SplinelayShape::new(core.copied_to(transform, &world.space())?, world.clone(), Vec::new()))
        })
    }
}

/// Moves the last point of an open shape onto the first point of `other`. The two then have the same position,
/// direction and roll in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_align_end(
    shape: *const SplinelayShape,
    other: *const SplinelayShape,
    result: *mut *mut SplinelayShape,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        SplinelayShape::make(result, error, || {
            let (SplinelayShape { core, world, .. }, other) = (object("shape", shape)?, object("other", other)?);
            let other = other.core.to_native(&other.world.space());
            let aligned = core.aligned_to(&other.to_host(&world.space()), world)?;
            Ok(SplinelayShape::new(aligned, world.clone(), Vec::new()))
        })
    }
}

/// Whether a span joins its last point to its first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_is_closed(shape: *const SplinelayShape) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayShape::count(shape, |shape| shape.core.closed.into()) }
}

/// Gives where it is in the world. Its points are local to that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_transform(
    shape: *const SplinelayShape,
    transform: *mut SplinelayTransform,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            output("transform", transform)?.write(object("shape", shape)?.core.transform.into());
            Ok(())
        })
    }
}

/// The number of its points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_point_count(shape: *const SplinelayShape) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayShape::count(shape, |shape| shape.core.points.len()) }
}

/// Gives one of its points, ready for splinelay_spline_set_points. The point's `size` is filled in too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_point(
    shape: *const SplinelayShape,
    point_index: u32,
    point: *mut SplinelayPoint,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let points = &object("shape", shape)?.core.points;
            let core: Point = *found("point_index", point_index, points.get(point_index as usize))?;
            Ok(write("point", point, size, SplinelayPoint { size: size as u32, ..core.into() })?)
        })
    }
}

/// The number of warnings from the run that made this shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_warning_count(shape: *const SplinelayShape) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayShape::count(shape, |shape| shape.warnings.count() as usize) }
}

/// Gives one of its warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_warning(
    shape: *const SplinelayShape,
    warning_index: u32,
    warning: *mut SplinelayWarning,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || Ok(write("warning", warning, size, object("shape", shape)?.warnings.get(warning_index)?)?))
    }
}
