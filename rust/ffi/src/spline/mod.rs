//! A spline's points, and its rebuilds.

pub mod style;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use splinelay_core::limits::MAX_POINTS;
use splinelay_core::settings::{Blend, SplineSettings};
use splinelay_core::{Error, ErrorKind, Layout, Result, Spline};

use crate::boundary::*;
use crate::hooks::log_new_warnings;
use crate::layout::SplinelayLayout;
use crate::level::SplinelayLevel;
use crate::point::SplinelayPoint;
use crate::status::*;
use crate::world::SplinelayHandle;
use crate::world::{SplinelayCancel, SplinelayWorld};

/// A spline's points and settings. It also remembers enough for a rebuild to do only the work that has changed.
pub struct SplinelaySpline {
    world: Arc<SplinelayWorld>,
    /// Taken out for each changing call, so that callbacks run with no lock held.
    core: Mutex<Option<Box<Spline>>>,
    /// Apart from `core`, so that it can be read during a rebuild.
    latest: Mutex<Arc<Layout>>,
    /// This is the core's id, under which `level` lists the spline.
    pub(crate) id: u64,
    level: Mutex<Option<Arc<SplinelayLevel>>>,
    user_handle: AtomicU64,
}

impl SplinelaySpline {
    pub(crate) fn new(world: Arc<SplinelayWorld>, core: Spline, user_handle: SplinelayHandle) -> Self {
        let (id, latest) = (core.id(), Mutex::new(core.layout().clone()));
        let core = Mutex::new(Some(Box::new(core)));
        Self { world, core, latest, id, level: Mutex::default(), user_handle: user_handle.into() }
    }

    pub(crate) fn set_level(self: &Arc<Self>, level: Option<&Arc<SplinelayLevel>>) -> Outcome {
        self.change(|core| {
            core.set_level(level.map(|level| level.core.clone()))?;
            let old = std::mem::replace(&mut *self.level.lock(), level.cloned());
            old.iter().for_each(|old| _ = old.splines.lock().remove(&self.id));
            level.iter().for_each(|new| _ = new.splines.lock().insert(self.id, Arc::downgrade(self)));
            Ok(())
        })
    }

    pub(crate) fn change(&self, body: impl FnOnce(&mut Spline) -> Result<()>) -> Outcome {
        let busy = || Error::new(ErrorKind::Busy, "spline", "another call is changing it");
        let mut loan = Loan::of(self).ok_or_else(busy)?;
        Ok(body(&mut loan)?)
    }

    pub(crate) fn user_handle(&self) -> SplinelayHandle {
        self.user_handle.load(Relaxed)
    }
}

impl Drop for SplinelaySpline {
    fn drop(&mut self) {
        self.level.get_mut().iter().for_each(|level| _ = level.splines.lock().remove(&self.id));
    }
}

/// The core of a spline, taken out of it for one call. It goes back after a panic too.
pub(crate) struct Loan<Owner: Deref<Target = SplinelaySpline>> {
    owner: Owner,
    core: Option<Box<Spline>>,
    /// This is the revision that its layout had when it was taken.
    revision: u64,
}

impl<Owner: Deref<Target = SplinelaySpline>> Loan<Owner> {
    /// Gives `None` if another call has it.
    pub(crate) fn of(owner: Owner) -> Option<Self> {
        let core = owner.core.lock().take()?;
        Some(Self { owner, revision: core.layout().revision(), core: Some(core) })
    }
}

impl<Owner: Deref<Target = SplinelaySpline>> Deref for Loan<Owner> {
    type Target = Spline;

    fn deref(&self) -> &Spline {
        self.core.as_ref().expect("a loan has its core until it is dropped")
    }
}

impl<Owner: Deref<Target = SplinelaySpline>> DerefMut for Loan<Owner> {
    fn deref_mut(&mut self) -> &mut Spline {
        self.core.as_mut().expect("a loan has its core until it is dropped")
    }
}

impl<Owner: Deref<Target = SplinelaySpline>> Drop for Loan<Owner> {
    fn drop(&mut self) {
        if self.layout().revision() != self.revision {
            // The older layout is dropped after the lock is let go.
            let older = std::mem::replace(&mut *self.owner.latest.lock(), self.layout().clone());
            log_new_warnings(self.owner.user_handle(), &older, self.layout());
        }
        *self.owner.core.lock() = self.core.take();
    }
}

/// Makes a spline with no points. Until you call splinelay_spline_set_settings, it has the default settings, with one
/// exception: its `blend` is SPLINELAY_BLEND_HERMITE.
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
            let mut core = Spline::new(&world.core);
            core.set_settings(SplineSettings { blend: Blend::Hermite, ..SplineSettings::default() })?;
            spline.write(hand_out(SplinelaySpline::new(world, core, 0)));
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

/// Puts the spline in a level, which must have the same axes and units. Null takes the spline out of its level, and so
/// does freeing it. The level's other splines see it as it was at its last rebuild in that level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_level(
    spline: *mut SplinelaySpline,
    level: *mut SplinelayLevel,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { guard(error, || share(spline).ok_or_else(|| missing("spline"))?.set_level(share(level).as_ref())) }
}

/// Gives the spline a number of yours, which identifies it in its level's changes. You may call this at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_user_handle(
    spline: *mut SplinelaySpline,
    user_handle: SplinelayHandle,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            object("spline", spline)?.user_handle.store(user_handle, Relaxed);
            Ok(())
        })
    }
}

/// Whether the spline is stale: the ground, or another spline that it depends on, has changed since its last rebuild.
/// The answer is zero during a rebuild.
/// After splinelay_level_rebuild, no spline that could be built is stale. You get the same result if you rebuild stale
/// splines one by one, in any order, until none is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_is_stale(spline: *const SplinelaySpline) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| Some(unsafe { spline.as_ref() }?.core.lock().as_ref()?.is_stale().into()))
}

/// Lays out what has changed since the last rebuild, and hands out the new layout.
/// `cancel` may be null. So may `layout`, if you will ask for it with splinelay_spline_layout.
///
/// A rebuild reuses the buffers of an older layout that you have freed. So free each layout when you get the next one,
/// and rebuilds stop allocating once their sizes have settled.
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
                let built =
                    core.rebuild(&spline.world.threads.executor(c"splinelay_spline_rebuild", cancel.as_ref()))?;
                if let Ok(layout) = output("layout", layout) {
                    layout.write(SplinelayLayout::hand_out(built));
                }
                Ok(())
            })
        })
    }
}

/// Hands out the layout of the last rebuild that succeeded. Before the first rebuild, that is an empty layout.
/// You may call this from any thread, also during a rebuild.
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
