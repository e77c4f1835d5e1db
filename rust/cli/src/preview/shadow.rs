//! The sun's shadow maps.

use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};
use splinelay_core::Bounds;
use splinelay_core::far::raster::Triangle;
use splinelay_formats::material::Alpha;
use splinelay_formats::model::Part;

use super::camera::Camera;
use super::paint::{Paint, blend};

/// The sides of the maps ahead of a free camera, in metres.
const CASCADES: [f64; 5] = [16.0, 64.0, 256.0, 1024.0, 4096.0];

/// Gives the bounds of ever larger maps, so that shadows are sharp near the eye and still reach over the `whole`
/// scene. All bounds are in the sun's axes.
pub fn cascades(camera: &Camera, sun: &DMat3, whole: &Bounds) -> Vec<Bounds> {
    let ahead = |side: f64| {
        let middle = sun.transpose() * (camera.eye + camera.axes.z_axis * side * 0.4);
        Bounds::around([middle]).grown(side / 2.0)
    };
    let meets_scene = |it: &Bounds| (it.max.min(whole.max) - it.min.max(whole.min)).truncate().min_element() > 0.0;
    let smaller = CASCADES.into_iter().take_while(|&side| side < whole.size().truncate().max_element());
    smaller.map(ahead).filter(meets_scene).chain([*whole]).collect()
}

pub struct ShadowMap {
    size: usize,
    /// To columns, rows and depth, all counted in texels.
    pub map_from_world: DAffine3,
    depths: Vec<f32>,
}

impl ShadowMap {
    /// Covers `bounds`, which are in the sun's axes.
    pub fn new(sun: &DMat3, bounds: &Bounds, size: usize) -> Self {
        let texels_per_metre = (size - 8) as f64 / bounds.size().truncate().max_element().max(1e-6);
        let map_from_world = DAffine3::from_translation(DVec3::splat(size as f64 / 2.0))
            * DAffine3::from_scale(DVec3::splat(texels_per_metre))
            * DAffine3::from_mat3_translation(sun.transpose(), -bounds.center());
        Self { size, map_from_world, depths: vec![f32::INFINITY; size * size] }
    }

    pub fn draw(&mut self, part: &Part, paint: &Paint, placements: &[DAffine3]) {
        let mut corners = Vec::new();
        for placement in placements {
            let transform = self.map_from_world * *placement;
            corners.clear();
            corners.extend(part.positions.iter().map(|position| transform.transform_point3(position.as_dvec3())));
            for vertices in part.triangles() {
                let corners = vertices.map(|vertex| corners[vertex]);
                let Some(triangle) = Triangle::new(corners.map(|corner| corner.with_z(1.0)), self.size, self.size)
                else {
                    continue;
                };
                let holes = (paint.alpha != Alpha::Opaque).then(|| paint.on(part, vertices));
                let (depths, steps) = (corners.map(|corner| corner.z as f32), triangle.steps());
                triangle.scan(|column, row, weights| {
                    if holes.as_ref().is_none_or(|holes| holes.color([column, row], weights, steps).is_some()) {
                        let nearest = &mut self.depths[row * self.size + column];
                        *nearest = nearest.min(blend(depths, weights));
                    }
                });
            }
        }
    }

    /// How much of the sun reaches a place with a unit normal, both in the map's axes. A tent filter softens edges.
    /// It is `None` outside the map.
    pub fn sunlight(&self, place: Vec3, normal: Vec3) -> Option<f32> {
        // Far enough off the surface that the filter's footprint does not shade it.
        const LIFT: f32 = 2.2;
        let place = place + normal * LIFT - Vec3::new(0.5, 0.5, 0.5);
        let corner = place.truncate().floor() - 1.0;
        if !(corner.cmpge(Vec2::ZERO).all() && corner.max_element() < (self.size - 4) as f32) {
            return None;
        }
        let tent = |part: f32| [1.0 - part, 2.0 - part, 1.0 + part, part];
        let (across, down) = (tent(place.x - place.x.floor()), tent(place.y - place.y.floor()));
        let lit_in_row = |row: usize| -> f32 {
            let depths = &self.depths[(corner.y as usize + row) * self.size + corner.x as usize..][..4];
            depths.iter().zip(across).map(|(&depth, weight)| if depth >= place.z { weight } else { 0.0 }).sum()
        };
        Some((0..4).map(|row| lit_in_row(row) * down[row]).sum::<f32>() / 16.0)
    }
}
