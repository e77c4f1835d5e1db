//! Answers rays at the terrain from its heights, since an engine's collision lags behind an edit, or is missing.

use std::sync::Arc;

use super::bed::Bed;
use super::shaped::{Sampler, ShapedTerrain};
use crate::base::memory::{List, list};
use crate::model::heights::Terrain;
use crate::model::settings::Surfaces;
use crate::{Bounds, GroundHit, GroundRay, HostGround};

/// Does what [`HostGround::trace`] does. `beds` gives those that may reach into a flat box.
///
/// Over the grid the host is asked only for its props. The holes that splines open are not there for rays, so that
/// pieces at a tunnel's mouth find their ground.
pub(crate) fn trace(
    (terrain, host): (&Arc<Terrain>, Option<&dyn HostGround>),
    beds: impl FnOnce(&Bounds) -> List<Arc<Bed>>,
    (on, mask): (Surfaces, u32),
    rays: &[GroundRay],
    hits: &mut [GroundHit],
) {
    let space = &terrain.world.space;
    let origin = |ray: usize| space.position_from_host(rays[ray].origin);
    let is_over_grid = |ray: &usize| on.terrain && terrain.covers(origin(*ray).truncate());
    let over_grid: List<_> = (0..rays.len()).filter(is_over_grid).collect();
    let mut ask_host = |on: Surfaces, indices: &[usize]| {
        if let Some(host) = host.filter(|_| on.asks_host() && !indices.is_empty()) {
            let mut found = list![GroundHit::MISS; indices.len()];
            host.trace(on, mask, &indices.iter().map(|&ray| rays[ray]).collect::<List<_>>(), &mut found);
            indices.iter().zip(found).for_each(|(&ray, hit)| hits[ray] = hit);
        }
    };
    ask_host(Surfaces { terrain: false, ..on }, &over_grid);
    if over_grid.len() < rays.len() {
        ask_host(on, &(0..rays.len()).filter(|ray| !is_over_grid(ray)).collect::<List<_>>());
    }

    let beds = beds(&Bounds::around(over_grid.iter().map(|&ray| origin(ray))).grown(2.0 * terrain.margin()).flat());
    let shaped = (!beds.is_empty()).then(|| ShapedTerrain::new(terrain.clone(), beds));
    let mut sampler = shaped.as_ref().map(Sampler::new);
    for ray in over_grid {
        let place = origin(ray).truncate();
        let surface = sampler.as_mut().map_or_else(|| terrain.base(place), |sampler| sampler.surface(place));
        let Some((height, normal)) = surface else { continue };
        let distance = space.length_to_host(origin(ray).z - height);
        if (0.0..=rays[ray].length).contains(&distance) && !(hits[ray].is_hit() && hits[ray].distance < distance) {
            hits[ray] = GroundHit::new(distance, space.direction_to_host(normal));
        }
    }
}
