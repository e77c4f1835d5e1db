//! A spline's points, and its rebuilds.

pub mod style;

use std::sync::Arc;

use parking_lot::Mutex;
use splinelay_core::limits::MAX_POINTS;
use splinelay_core::settings::{Blend, SplineSettings};
use splinelay_core::{Error, Layout, Result, Spline};

use crate::boundary::*;
use crate::layout::SplinelayLayout;
use crate::level::SplinelayLevel;
use crate::point::SplinelayPoint;
use crate::status::*;
use crate::world::{SplinelayCancel, SplinelayWorld};

/// Points and settings, and what a rebuild needs to do only the work that changed.
pub struct SplinelaySpline {
    world: Arc<SplinelayWorld>,
    /// Taken out for each changing call, so that callbacks run with no lock held.
    core: Mutex<Option<Box<Spline>>>,
    /// Apart from `core`, so that it can be read during a rebuild.
    latest: Mutex<Arc<Layout>>,
}

impl SplinelaySpline {
    pub(crate) fn change(&self, body: impl FnOnce(&mut Spline) -> Result<()>) -> Outcome {
        /// Puts the spline back, after a panic too.
        struct Loan<'a>(&'a SplinelaySpline, Option<Box<Spline>>);
        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                *self.0.core.lock() = self.1.take();
            }
        }

        let Some(core) = self.core.lock().take() else {
            let error = Error::invalid("spline", "another call is changing it");
            return Err(Failure { status: SPLINELAY_STATUS_BUSY, error });
        };
        let mut loan = Loan(self, None);
        Ok(body(loan.1.insert(core))?)
    }
}

/// Makes a spline with no points. It has the default settings, except that it blends by Hermite curves until it is given
/// settings of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_create(
    world: *const SplinelayWorld,
    spline: *mut *mut SplinelaySpline,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let spline = output("spline", spline)?;
            let world = share(world).ok_or_else(|| missing("world"))?;
            let mut core = Box::new(Spline::new(&world.core));
            core.set_settings(SplineSettings { blend: Blend::Hermite, ..SplineSettings::default() })?;
            let latest = Mutex::new(core.layout().clone());
            let made = SplinelaySpline { world, core: Mutex::new(Some(core)), latest };
            spline.write(hand_out(made));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_free(spline: *mut SplinelaySpline) {
    // SAFETY: the crate's contract.
    unsafe { release(spline) }
}

/// Replaces all the points: at most 1,000,000.
/// Only the spans that differ are refitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_points(
    spline: *mut SplinelaySpline,
    points: *const SplinelayPoint,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let points = Array::new("points", points, count, stride, MAX_POINTS)?.structs(SplinelayPoint::convert)?;
            object("spline", spline)?.change(|core| core.edit_points(0..core.point_count(), points))
        })
    }
}

/// Replaces `remove_count` points, from index `first`, with `count` others.
/// Unlike splinelay_spline_set_points, it does not look at the untouched points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_edit_points(
    spline: *mut SplinelaySpline,
    first: u32,
    remove_count: u32,
    points: *const SplinelayPoint,
    count: u32,
    stride: u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    let removed = first as usize..(first as usize).saturating_add(remove_count as usize);
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let points = Array::new("points", points, count, stride, MAX_POINTS)?.structs(SplinelayPoint::convert)?;
            object("spline", spline)?.change(|core| core.edit_points(removed, points))
        })
    }
}

/// Puts the spline in a level of the same axes and units, or with null in none. Freeing it takes it out too.
/// The others see it as of its last rebuild in that level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_level(
    spline: *mut SplinelaySpline,
    level: *mut SplinelayLevel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { guard(error, || object("spline", spline)?.change(|core| core.set_level(SplinelayLevel::share(level)))) }
}

/// Whether the ground, or another spline that it depends on, changed since its last rebuild. Zero during a rebuild.
/// Rebuild a level's stale splines until there is none: the result is the same whatever order you take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_is_stale(spline: *const SplinelaySpline) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { spline.as_ref() }?.core.lock().as_ref()?.is_stale().into()))
}

/// Lays out what changed since the last rebuild, and hands out the new layout.
/// `cancel` may be null. So may `layout`, if you will ask for it with splinelay_spline_layout.
/// Free each layout before the next rebuild but one, and steady rebuilds allocate nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_rebuild(
    spline: *mut SplinelaySpline,
    cancel: *const SplinelayCancel,
    layout: *mut *mut SplinelayLayout,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let spline = object("spline", spline)?;
            spline.change(|core| {
                let built = core.rebuild(&spline.world.threads.executor(cancel.as_ref()))?;
                if let Ok(layout) = output("layout", layout) {
                    layout.write(SplinelayLayout::hand_out(built.clone()));
                }
                let _older = std::mem::replace(&mut *spline.latest.lock(), built);
                Ok(())
            })
        })
    }
}

/// Hands out the layout of the last rebuild that succeeded; before the first, an empty one.
/// It may be called from any thread, during a rebuild too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_layout(
    spline: *const SplinelaySpline,
    layout: *mut *mut SplinelayLayout,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (spline, layout) = (object("spline", spline)?, output("layout", layout)?);
            layout.write(SplinelayLayout::hand_out(spline.latest.lock().clone()));
            Ok(())
        })
    }
}
