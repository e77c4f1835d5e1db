//! Downward rays at the triangles of a layout.
//!
//! The rays are sorted, not the triangles: each chunk under a ray is written once and then dropped, so nothing large
//! is kept between rebuilds.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::Site;
use crate::geometry::{Chunk, Chunks, Contents, GeometrySettings, Indices, Stream, Target};
use crate::memory::{List, list};
use crate::{Bounds, Executor, GroundHit, GroundRay, Layout, Result, Serial, Space, Transform};

/// In centimetres. A ray this near a triangle hits it, so that a post at the very end of a road stands on it.
const EDGE: f64 = 0.01;
/// The share of a triangle's normal that must point up or down for a ray to hit it.
const LEAST_UPWARD: f64 = 1e-4;

/// Ties go by the normal, so that the order in which surfaces are traced does not matter.
fn is_before(hit: &GroundHit, other: &GroundHit) -> bool {
    !other.is_hit() || (hit.distance, other.normal.to_array()) < (other.distance, hit.normal.to_array())
}

/// The plan of all that rays can hit of one spline.
pub(super) struct Surface {
    pub spline_serial: u64,
    to_world: Transform,
    chunks: Arc<Chunks>,
    /// Of the spline that is being rebuilt, whose later layers are yet to come. No other layer shares its plan.
    is_own: bool,
}

impl Surface {
    /// Adds to `changed` the boxes in the world where it differs from its `old` self.
    pub(super) fn new(layout: &Layout, old: Option<&Self>, site: Site, changed: &mut List<Bounds>) -> Result<Self> {
        let settings = GeometrySettings { contents: Contents::Solid, space: Some(Space::NATIVE) };
        let plan = |old: Option<&Self>| Chunks::plan(layout, settings, old.map(|old| &*old.chunks), site.executor);
        let is_own = layout.spline_serial == site.layout.spline_serial;
        let is_old = |shared| old.is_some_and(|old| Arc::ptr_eq(&old.chunks, shared));
        let chunks = match layout.solid.get() {
            Some(shared) if old.is_none() || is_old(shared) => shared.clone(),
            _ => Arc::new(plan(old)?),
        };
        let mut new = Self { spline_serial: layout.spline_serial, to_world: layout.settings.transform, chunks, is_own };
        match old.filter(|old| old.to_world == new.to_world) {
            None => changed.extend(new.boxes().chain(old.into_iter().flat_map(Self::boxes))),
            Some(old) if Arc::ptr_eq(&old.chunks, &new.chunks) => {}
            Some(old) => {
                let ids: crate::hash::IdSet = new.chunks.changes().iter().map(|change| change.id).collect();
                for surface in [old, &new] {
                    let differing = surface.chunks.chunks().iter().filter(|chunk| ids.contains(&chunk.id));
                    changed.extend(differing.map(|chunk| surface.box_of(chunk)));
                }
            }
        }
        if !is_own {
            new.chunks = layout.solid.get_or_init(|| new.chunks.clone()).clone();
        }
        Ok(new)
    }

    pub(super) fn byte_count(&self) -> u64 {
        (size_of::<Self>() + if self.is_own { 2 * size_of_val(self.chunks.chunks()) } else { 0 }) as u64
    }

    fn box_of(&self, chunk: &Chunk) -> Bounds {
        chunk.bounds.transformed(&self.to_world).grown(EDGE)
    }

    pub(super) fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.chunks.chunks().iter().map(|chunk| self.box_of(chunk))
    }

    /// Replaces each hit that has a nearer one here. Both they and the rays are in the world, in our axes and units.
    pub(super) fn trace(
        &self,
        layout: &Layout,
        rays: &[GroundRay],
        hits: &mut [GroundHit],
        executor: &dyn Executor,
    ) -> Result<()> {
        let all = Sorted::new(rays, (0..rays.len()).collect());
        for (index, chunk) in self.chunks.chunks().iter().enumerate() {
            crate::jobs::check_cancelled(executor)?;
            let near = Sorted::new(rays, all.within(&self.box_of(chunk)).collect());
            let finest = chunk.primitives().iter().enumerate().take_while(|(_, primitive)| primitive.lod == 0);
            for (primitive, sizes) in finest.filter(|_| !near.order.is_empty()) {
                let (mut positions, mut indices) = (list![[0.0; 3]; sizes.vertex_count], list![0; sizes.index_count]);
                let target = Target {
                    chunk: index,
                    primitive,
                    positions: Some(Stream::packed(&mut positions)),
                    indices: Some(Indices::wide(&mut indices)),
                    ..Target::default()
                };
                self.chunks.write(layout, vec![target], &Serial)?;
                let in_world = |&at: &[f32; 3]| self.to_world.apply(chunk.origin + Vec3::from(at).as_dvec3());
                let positions: List<_> = positions.iter().map(in_world).collect();
                for triangle in indices.as_chunks::<3>().0 {
                    let corners = triangle.map(|index| positions[index as usize]);
                    for ray in near.within(&Bounds::around(corners).grown(EDGE)) {
                        hits[ray] =
                            hit(&rays[ray], corners).filter(|hit| is_before(hit, &hits[ray])).unwrap_or(hits[ray]);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Some rays, in order along the level axis that they spread over most.
struct Sorted<'a> {
    rays: &'a [GroundRay],
    axis: usize,
    order: List<usize>,
}

impl<'a> Sorted<'a> {
    fn new(rays: &'a [GroundRay], mut order: List<usize>) -> Self {
        let size = Bounds::around(order.iter().map(|&ray| rays[ray].origin)).size();
        let axis = usize::from(size.y > size.x);
        order.sort_unstable_by(|&a, &b| rays[a].origin[axis].total_cmp(&rays[b].origin[axis]));
        Self { rays, axis, order }
    }

    fn within(&self, bounds: &Bounds) -> impl Iterator<Item = usize> {
        let (bounds, along) = (*bounds, |ray: usize| self.rays[ray].origin[self.axis]);
        let first = self.order.partition_point(|&ray| along(ray) < bounds.min[self.axis]);
        self.order[first..].iter().copied().take_while(move |&ray| along(ray) <= bounds.max[self.axis]).filter(
            move |&ray| {
                let GroundRay { origin, length } = self.rays[ray];
                bounds.overlaps(&Bounds { min: origin - DVec3::Z * length, max: origin })
            },
        )
    }
}

fn hit(ray: &GroundRay, corners @ [a, b, c]: [DVec3; 3]) -> Option<GroundHit> {
    let normal = (b - a).cross(c - a).try_normalize().filter(|normal| normal.z.abs() > LEAST_UPWARD)?;
    let is_inside = |from: DVec3, to: DVec3| {
        let edge: DVec2 = (to - from).truncate();
        edge.perp_dot((ray.origin - from).truncate()) * normal.z.signum() >= -EDGE * edge.length()
    };
    let Bounds { min, max } = Bounds::around(corners);
    let distance = ((ray.origin - a).dot(normal) / normal.z).clamp(ray.origin.z - max.z, ray.origin.z - min.z);
    (is_inside(a, b) && is_inside(b, c) && is_inside(c, a) && (0.0..=ray.length).contains(&distance))
        .then(|| GroundHit::new(distance, normal * normal.z.signum()))
}
