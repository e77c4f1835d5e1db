//! How much of the sky each pixel sees, guessed from the depths around it: McGuire and others, "The Alchemy
//! Screen-Space Ambient Obscurance Algorithm" (2011).

use glam::Vec2;
use rayon::prelude::*;

use super::SAMPLES_PER_SIDE;
use super::surfaces::Surfaces;

const PROBES: usize = 8;
/// Each pixel of a square this wide probes other places, and a blur of the same width merges them.
const TILE: usize = 4;
/// Of the picture's height.
const RADIUS: f32 = 0.025;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// One value for each pixel, row by row.
pub fn open_sky(surfaces: &Surfaces) -> Vec<f32> {
    let (width, height) = (surfaces.width / SAMPLES_PER_SIDE, surfaces.height / SAMPLES_PER_SIDE);
    let radius = RADIUS * surfaces.height as f32;
    let total = PROBES * TILE * TILE;
    let spiral = |n: usize| Vec2::from_angle(n as f32 * GOLDEN_ANGLE) * (1.0 + radius * n as f32 / total as f32);
    let probes: Vec<Vec2> = (0..total).map(spiral).collect();

    let noisy: Vec<f32> = (0..width * height)
        .into_par_iter()
        .map(|pixel| {
            let (x, y) = (pixel % width, pixel / width);
            let own_probes = probes.iter().skip(y % TILE * TILE + x % TILE).step_by(TILE * TILE);
            probe(surfaces, x * SAMPLES_PER_SIDE, y * SAMPLES_PER_SIDE, own_probes, radius)
        })
        .collect();

    let nearness = |x: usize, y: usize| surfaces.at(x * SAMPLES_PER_SIDE, y * SAMPLES_PER_SIDE).nearness;
    let blur = |pixel: usize| {
        let (x, y) = (pixel % width, pixel / width);
        let around = |middle: usize, count: usize| middle.saturating_sub(TILE / 2)..(middle + TILE / 2).min(count);
        let (own, mut sum, mut count) = (nearness(x, y), 0.0, 0.0);
        for (x, y) in around(y, height).flat_map(|y| around(x, width).map(move |x| (x, y))) {
            if (nearness(x, y) - own).abs() <= 0.05 * own {
                (sum, count) = (sum + noisy[y * width + x], count + 1.0);
            }
        }
        sum / count
    };
    (0..width * height).into_par_iter().map(blur).collect()
}

fn probe<'a>(
    surfaces: &Surfaces,
    column: usize,
    row: usize,
    probes: impl Iterator<Item = &'a Vec2>,
    radius: f32,
) -> f32 {
    let surface = surfaces.at(column, row);
    if surface.nearness == 0.0 {
        return 1.0;
    }
    let place = surfaces.ray(column, row) / surface.nearness;
    let reach = 2.0 * radius * place.z / surfaces.focal_length;
    let hidden = |offset: &Vec2| {
        let column = ((column as f32 + offset.x) as usize).min(surfaces.width - 1);
        let row = ((row as f32 + offset.y) as usize).min(surfaces.height - 1);
        let toward = surfaces.ray(column, row) / surfaces.at(column, row).nearness - place;
        let distance = toward.length();
        let rise = toward.dot(surface.normal()) / distance - 0.15;
        // The sky gives NaN, which fails the test.
        if rise > 0.0 && distance < reach { rise * (1.0 - distance / reach) } else { 0.0 }
    };
    (1.0 - 3.0 * probes.map(hidden).sum::<f32>() / PROBES as f32).max(0.0)
}
