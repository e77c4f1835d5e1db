use splinelay_core::collision::{Hit, Ray, RayTarget};

use super::hulls::{AGAINST, SplinelayAgainst};
use crate::boundary::*;
use crate::layout::SplinelayLayout;
use crate::math::SplinelayVec3;
use crate::status::*;
use crate::style::SplinelayPieceKey;
use crate::warning::source_of;
use crate::world::SplinelayCancel;
use crate::world::SplinelayWorld;

/// A ray in the world, in the host's axes and units. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRay {
    /// Where the ray starts.
    pub from: SplinelayVec3,
    /// Where the ray ends. Nothing beyond it is hit.
    pub to: SplinelayVec3,
}

const _: () = assert!(size_of::<SplinelayRay>() == size_of::<Ray>());

/// The first thing that a ray meets, in the world. A miss is all zeros.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayRayHit {
    /// Whether the ray met anything.
    pub is_hit: u32,
    /// Whether the ray starts inside a hull. It then hits at distance zero, and the normal points back along it.
    pub starts_inside: u32,
    /// Where the ray hit, in the world.
    pub position: SplinelayVec3,
    /// The surface's normal at the hit, in the world. It is of unit length, and faces the ray.
    pub normal: SplinelayVec3,
    /// The distance from the ray's start to the hit, in the host's units.
    pub distance: f64,
    /// The key of the piece that was hit. For a loft, only `source` and `source_id` are set.
    pub key: SplinelayPieceKey,
    /// The place of the layout that was hit, in the list that the target was made from.
    pub layout_index: u32,
    /// The place of the layer or loft that was hit, in its list.
    pub source_index: u32,
    /// The piece's index along the whole spline; zero for a loft.
    pub piece_index: u32,
    pub reserved: u32,
}
growable!(SplinelayRayHit, reserved);

/// Everything in some layouts that rays can hit. It is immutable, and does not need the layouts to stay alive.
pub struct SplinelayRayTarget(RayTarget);

impl From<Hit> for SplinelayRayHit {
    fn from(hit: Hit) -> Self {
        let (source_id, section, ordinal) = (hit.key.layer, hit.key.section, hit.key.ordinal);
        let role = hit.key.role as u32;
        Self {
            is_hit: 1,
            starts_inside: hit.starts_inside.into(),
            position: hit.position.into(),
            normal: hit.normal.into(),
            distance: hit.distance,
            key: SplinelayPieceKey { source_id, section, role, ordinal, source: source_of(hit.source), reserved: 0 },
            layout_index: hit.layout as u32,
            source_index: hit.source.index() as u32,
            piece_index: hit.index,
            reserved: 0,
        }
    }
}

/// Makes a target for rays out of some layouts. Each layout is placed by its spline's transform.
/// Actors are left out, and so are layers and lofts whose `collision` is none or physics only.
/// `previous` may be any earlier target. The new one shares the unchanged parts with it, and both stay usable.
/// `previous` and `cancel` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_ray_target_create(
    world: *const SplinelayWorld,
    layouts: *const *const SplinelayLayout,
    layout_count: u32,
    previous: *const SplinelayRayTarget,
    cancel: *const SplinelayCancel,
    target: *mut *mut SplinelayRayTarget,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (world, target) = (object("world", world)?, output("target", target)?);
            let layouts = SplinelayLayout::list(layouts, layout_count)?;
            let (previous, executor) = (
                previous.as_ref().map(|old| &old.0),
                world.threads.executor(c"splinelay_ray_target_create", cancel.as_ref()),
            );
            let made = RayTarget::new(&world.core, &layouts, previous, &executor)?;
            target.write(hand_out(SplinelayRayTarget(made)));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_ray_target_free(target: *mut SplinelayRayTarget) {
    // SAFETY: the crate's contract.
    unsafe { release(target) }
}

/// Casts `count` rays, and fills one hit of `size` bytes for each.
/// A ray of no length misses. A ray that is not finite makes the call fail.
/// The call runs on the calling thread, takes no lock and allocates nothing. Any number of these calls may run at once,
/// also during rebuilds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_raycast(
    target: *const SplinelayRayTarget,
    against: SplinelayAgainst,
    rays: *const SplinelayRay,
    count: u32,
    hits: *mut SplinelayRayHit,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract, by which both arrays have `count` items. A ray is six doubles on either side.
    unsafe {
        guard(error, || {
            let (target, against) = (object("target", target)?, choose("against", against, &AGAINST)?);
            if count == 0 {
                return Ok(());
            }
            object("rays", rays)?;
            let hits = OutputArray::new("hits", hits, size)?;
            let rays = std::slice::from_raw_parts(rays.cast::<Ray>(), count as usize);
            Ok(target.0.cast(against, rays, |i, hit| hits.write(i, hit.map(Into::into).unwrap_or_default()))?)
        })
    }
}
