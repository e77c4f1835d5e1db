//! Downward rays at the triangles that splines have made.
//!
//! Only the plan of a track's chunks is kept. Each chunk under a ray is written, traced and dropped, so nothing large
//! stays between rebuilds.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::{BuildContext, Built, Chunks, Contents, GeometrySettings, Output, Target, add_changed, written};
use crate::base::hash::{IdMap, fold};
use crate::base::index::BoxList;
use crate::base::memory::List;
use crate::base::triangle::fall_to;
use crate::base::{invariant, jobs};
use crate::model::settings::Collision;
use crate::{Bounds, Executor, GroundHit, GroundRay, Result, Space};

/// In centimetres. A ray this near a triangle hits it, so that a post at the very end of a road stands on it.
const EDGE: f64 = 0.01;
/// A plan of at most this many chunks is made again for each spline that lands on it. That costs less than tracing
/// them, and keeps the streets of a town small.
const FEW_CHUNKS: usize = 4;

/// The plan of all that rays can hit of one track.
pub(crate) struct Surface {
    track: usize,
    chunks: Chunks,
    /// There is one for each chunk, in the world.
    boxes: BoxList,
    /// Each chunk's box has room to spare, so its true top is noted once it has been written.
    tops: List<OnceLock<f64>>,
}

impl Surface {
    /// Plans a track's surface, unless it has one. What is the same as in `old` is shared with that.
    pub(crate) fn of(built: Built, track: usize, old: Option<&Self>, executor: &dyn Executor) -> Result<Arc<Self>> {
        let cache = built.tracks.track(track).surface();
        if let Some(surface) = cache.get() {
            return Ok(surface.clone());
        }
        let settings = GeometrySettings { contents: Contents::Solid, space: Some(Space::NATIVE) };
        let chunks = Chunks::plan(built, track..track + 1, settings, old.map(|old| &old.chunks), executor)?;
        let to_world = &built.curve.settings.transform;
        let boxes = chunks.chunks().iter().map(|chunk| chunk.bounds.transformed(to_world).grown(EDGE)).collect();
        let tops = chunks.chunks().iter().map(|_| OnceLock::new()).collect();
        let surface = Arc::new(Self { track, chunks, boxes: BoxList::new(boxes), tops });
        Ok(if surface.boxes.len() > FEW_CHUNKS { cache.get_or_init(|| surface).clone() } else { surface })
    }

    /// Adds the flat boxes of the chunks that only one of two surfaces has, or has in that shape and place.
    fn list_differences(new: Option<&Self>, old: Option<&Self>, changed: &mut List<Bounds>) {
        let mut unmatched: IdMap<_> = old.into_iter().flat_map(Self::shapes).collect();
        for (id, shape) in new.into_iter().flat_map(Self::shapes) {
            if unmatched.get(&id) == Some(&shape) {
                unmatched.remove(&id);
            } else {
                changed.push(shape.1.flat());
            }
        }
        let gone = old.into_iter().flat_map(Self::shapes).filter(|(id, _)| unmatched.contains_key(id));
        changed.extend(gone.map(|(_, shape)| shape.1.flat()));
    }

    /// Gives each chunk's id, with its shape's signature and its box.
    fn shapes(&self) -> impl Iterator<Item = (u64, (u64, Bounds))> {
        let chunks = self.chunks.chunks().iter().zip(self.boxes.iter());
        chunks.map(|(chunk, &bounds)| (chunk.id, (chunk.signatures.shape, bounds)))
    }

    /// Adds flat boxes that hold all that rays can hit of only one of two layouts of a spline.
    /// If `is_moved`, the two have nothing in common.
    pub(crate) fn list_changes(
        [new, old]: [Option<Built>; 2],
        is_moved: bool,
        executor: &dyn Executor,
        changed: &mut List<Bounds>,
    ) -> Result<()> {
        let key_of = |built: Built, track: usize| built.tracks.track(track).owner().key();
        let mut olds = IdMap::default();
        for (old, track) in old.into_iter().flat_map(|old| old.solid().map(move |track| (old, track))) {
            olds.insert(key_of(old, track), Self::of(old, track, None, executor)?);
        }
        for (new, track) in new.into_iter().flat_map(|new| new.solid().map(move |track| (new, track))) {
            let old = if is_moved { None } else { olds.remove(&key_of(new, track)) };
            let surface = Self::of(new, track, old.as_deref(), executor)?;
            Self::list_differences(Some(&surface), old.as_deref(), changed);
        }
        let gone = old
            .into_iter()
            .flat_map(|old| old.solid().filter_map(|track| olds.get(&key_of(old, track))).collect::<List<_>>());
        gone.for_each(|old| Self::list_differences(None, Some(old), changed));
        Ok(())
    }

    /// Replaces each hit that has a nearer one on a surface. Both they and the rays are in the world, in our axes and
    /// units. The result does not depend on the order of the surfaces.
    pub(super) fn trace<'a>(
        surfaces: impl Iterator<Item = (Built<'a>, &'a Self)>,
        rays: &[GroundRay],
        hits: &mut [GroundHit],
        executor: &dyn Executor,
    ) -> Result<()> {
        let places = BoxList::new(rays.iter().map(|ray| Bounds::around([ray.origin]).flat()).collect());
        let swept = Bounds::around(rays.iter().flat_map(|ray| [ray.origin, ray.origin - DVec3::Z * ray.length]));

        // The highest chunks go first, since a ray that has hit one need not look at those below.
        let mut candidates = List::new();
        for (built, surface) in surfaces {
            surface.boxes.for_each(&swept, |chunk| {
                let mut bounds = surface.boxes[chunk];
                bounds.max.z = surface.tops[chunk].get().copied().unwrap_or(bounds.max.z);
                candidates.push((bounds, built, surface, chunk));
            });
        }
        candidates.sort_unstable_by(|a, b| b.0.max.z.total_cmp(&a.0.max.z));

        let floor_of =
            |ray: &GroundRay, hit: &GroundHit| ray.origin.z - if hit.is_hit() { hit.distance } else { ray.length };
        let (mut lowest, mut work, mut near) = (swept.min.z, 0, List::new());
        for (bounds, built, surface, chunk) in candidates {
            if bounds.max.z < lowest {
                break;
            }
            jobs::check_cancelled(executor)?;
            near.clear();
            places.for_each(&bounds.flat(), |ray| {
                work += 1;
                let may_hit = bounds.min.z <= rays[ray].origin.z && floor_of(&rays[ray], &hits[ray]) <= bounds.max.z;
                near.extend(may_hit.then_some(ray));
            });
            if !near.is_empty() {
                surface.trace_chunk(built, chunk, &near, rays, hits)?;
            }
            // Finding the lowest hit looks at every ray, so it waits until as many have been looked at anyway.
            if work >= rays.len() {
                lowest = rays.iter().zip(&*hits).map(|(ray, hit)| floor_of(ray, hit)).fold(f64::INFINITY, f64::min);
                work = 0;
            }
        }
        Ok(())
    }

    /// Traces the rays whose indices are `near` at the finest triangles of one chunk.
    fn trace_chunk(
        &self,
        built: Built,
        chunk: usize,
        near: &[usize],
        rays: &[GroundRay],
        hits: &mut [GroundHit],
    ) -> Result<()> {
        let (curve, top, chunk) = (built.curve, &self.tops[chunk], &self.chunks.chunks()[chunk]);
        let mut highest = f64::NEG_INFINITY;
        let places = BoxList::new(near.iter().map(|&ray| Bounds::around([rays[ray].origin]).flat()).collect());
        let (tile, output) = (built.tile(self.track, &chunk.address), Output::new(Space::NATIVE, chunk.origin));
        for primitive in chunk.primitives().iter().take_while(|primitive| primitive.lod == 0) {
            let write = |target: &mut Target| tile.write(&chunk.measurement, primitive, &output, target);
            let (mut positions, triangles) = written(&curve.world, primitive, &output, write)?;
            invariant!(
                {
                    let rough = built.tracks.track(self.track).rough_bounds(curve).grown(1.0);
                    positions.iter().all(|&position| rough.overlaps(&Bounds::around([position])))
                },
                "the level finds bearers by their rough bounds, so those must hold every vertex"
            );
            positions.iter_mut().for_each(|position| *position = curve.settings.transform.apply(*position));
            highest = positions.iter().map(|position| position.z).fold(highest, f64::max);
            for triangle in &triangles {
                let corners = triangle.map(|index| positions[index as usize]);
                places.for_each(&Bounds::around(corners).grown(EDGE).flat(), |index| {
                    let (ray, best) = (&rays[near[index]], &mut hits[near[index]]);
                    *best = hit(ray, corners).filter(|hit| is_before(hit, best)).unwrap_or(*best);
                });
            }
        }
        top.get_or_init(|| highest + EDGE);
        Ok(())
    }
}

#[inline(always)]
fn hit(ray: &GroundRay, corners: [DVec3; 3]) -> Option<GroundHit> {
    let (distance, normal) = fall_to(corners, ray.origin, EDGE)?;
    (0.0..=ray.length).contains(&distance).then(|| GroundHit::new(distance, normal))
}

/// Ties go by the normal, so that the order in which triangles are traced does not matter.
fn is_before(hit: &GroundHit, other: &GroundHit) -> bool {
    !other.is_hit() || (hit.distance, other.normal.to_array()) < (other.distance, hit.normal.to_array())
}

/// The surfaces of the spline that is being rebuilt. Each is planned once, for all the later layers that land on it.
#[derive(Default)]
pub(super) struct OwnSurfaces {
    pub list: List<Arc<Surface>>,
    /// This many of the rebuild's tracks have been looked at.
    seen: usize,
    /// This is a hash of which layers and lofts the surfaces are from.
    pub owners: u64,
    /// These flat boxes hold all that differs from the same owners' surfaces in the last rebuild.
    pub changed: List<Bounds>,
}

impl OwnSurfaces {
    /// Adds the surfaces of the tracks that have been built since the last call.
    pub(super) fn catch_up(&mut self, context: BuildContext) -> Result<()> {
        let (built, mut changed) = (Built { curve: context.curve, tracks: context.earlier }, List::new());
        for index in self.seen..built.tracks.count() {
            let track = built.tracks.track(index);
            if track.owner().collision == Collision::None {
                continue;
            }
            let (key, last) = (track.owner().key(), context.last);
            let old = last.find(key, index).and_then(|old| last.tracks.track(old).surface().get());
            let surface = Surface::of(built, index, old.map(Arc::as_ref), context.executor)?;
            context.charge(2 * size_of_val(surface.chunks.chunks()) as u64)?;
            Surface::list_differences(Some(&surface), old.map(Arc::as_ref), &mut changed);
            self.owners = fold(self.owners, key);
            // The next rebuild compares with it, so it is kept however small it is.
            self.list.push(track.surface().get_or_init(|| surface).clone());
        }
        self.seen = built.tracks.count();
        add_changed(&mut self.changed, &changed);
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.changed.clear();
        (self.seen, self.owners) = (0, 0);
    }
}
