//! Lights the surfaces with a sun and a sky, and averages the samples into pixels.

use glam::{Affine3A, DMat3, Mat3, Vec3};
use image::RgbImage;
use rayon::prelude::*;

use super::SAMPLES_PER_SIDE;
use super::camera::Camera;
use super::occlusion::open_sky;
use super::shadow::ShadowMap;
use super::surfaces::Surfaces;

const SUN: Vec3 = Vec3::new(1.12, 1.02, 0.86);
const LIGHT_FROM_ABOVE: Vec3 = Vec3::new(0.40, 0.47, 0.60);
const LIGHT_FROM_BELOW: Vec3 = Vec3::new(0.25, 0.23, 0.20);
const ZENITH: Vec3 = Vec3::new(0.20, 0.42, 0.85);
const HORIZON: Vec3 = Vec3::new(0.80, 0.87, 0.95);
const NADIR: Vec3 = Vec3::new(0.44, 0.52, 0.63);

/// All in the view's axes.
struct Lights<'a> {
    surfaces: &'a Surfaces,
    /// The finest map comes first. Each has its transform from the view.
    shadows: Vec<(&'a ShadowMap, Affine3A)>,
    sun_from_view: Mat3,
    toward_sun: Vec3,
    up: Vec3,
}

pub fn develop(surfaces: &Surfaces, shadows: &[ShadowMap], camera: &Camera, sun: &DMat3) -> RgbImage {
    let view_from_world = camera.axes.transpose();
    let world_from_view = camera.view_from_world().inverse();
    let lights = Lights {
        surfaces,
        shadows: shadows.iter().map(|map| (map, (map.map_from_world * world_from_view).as_affine3a())).collect(),
        sun_from_view: (sun.transpose() * camera.axes).as_mat3(),
        toward_sun: (view_from_world * -sun.z_axis).as_vec3(),
        up: view_from_world.y_axis.as_vec3(),
    };
    let open_sky = open_sky(surfaces);
    let width = surfaces.width / SAMPLES_PER_SIDE;
    let mut picture = RgbImage::new(width as u32, (surfaces.height / SAMPLES_PER_SIDE) as u32);
    picture.par_chunks_exact_mut(3).enumerate().for_each(|(pixel, bytes)| {
        let (column, row) = (pixel % width * SAMPLES_PER_SIDE, pixel / width * SAMPLES_PER_SIDE);
        let count = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE;
        let sample = |n| lights.shade(column + n % SAMPLES_PER_SIDE, row + n / SAMPLES_PER_SIDE, open_sky[pixel]);
        let color = (0..count).map(sample).sum::<Vec3>() / count as f32;
        bytes.copy_from_slice(&color.to_array().map(srgb_from_linear));
    });
    picture
}

impl Lights<'_> {
    fn shade(&self, column: usize, row: usize, open_sky: f32) -> Vec3 {
        let (surface, ray) = (self.surfaces.at(column, row), self.surfaces.ray(column, row));
        let looking = ray.normalize();
        if surface.nearness == 0.0 {
            let height = looking.dot(self.up);
            return if height > 0.0 {
                HORIZON.lerp(ZENITH, height.sqrt())
            } else {
                HORIZON.lerp(NADIR, (-height).cbrt())
            };
        }
        let (normal, color) = (surface.normal(), surface.color());
        let mut sunlight = normal.dot(self.toward_sun).max(0.0);
        if sunlight > 0.0 {
            let place = ray / surface.nearness;
            let facing = self.sun_from_view * normal;
            let mut maps = self.shadows.iter();
            sunlight *= maps
                .find_map(|(map, from_view)| map.sunlight(from_view.transform_point3(place), facing))
                .unwrap_or(1.0);
        }
        let skylight = LIGHT_FROM_BELOW.lerp(LIGHT_FROM_ABOVE, 0.5 + 0.5 * normal.dot(self.up)) * open_sky;
        let mut light = color * (SUN * sunlight * (0.7 + 0.3 * open_sky) + skylight);
        if sunlight > 0.0 && surface.roughness() < 0.85 {
            // A normalised Blinn-Phong lobe, on a surface that reflects 4% head on.
            let sharpness = 2.0 / surface.roughness().max(0.25).powi(4) - 2.0;
            let alignment = normal.dot((self.toward_sun - looking).normalize_or_zero()).max(0.0);
            light += SUN * (sunlight * 0.04 * (sharpness + 8.0) / 8.0 * alignment.powf(sharpness));
        }
        light.lerp(color * 1.5, surface.glow()).map(soften_highlight)
    }
}

/// Leaves dark and middle tones as they are, and bends brighter ones toward 1.
fn soften_highlight(light: f32) -> f32 {
    const KNEE: f32 = 0.7;
    if light <= KNEE { light } else { 1.0 - (1.0 - KNEE).powi(2) / (light + 1.0 - 2.0 * KNEE) }
}

fn srgb_from_linear(light: f32) -> u8 {
    let encoded = if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0 + 0.5) as u8
}
