//! `--preview`: a picture of an export, drawn on the CPU.
//!
//! The geometry streams by twice: once to frame it, and once into the nearest surfaces and the shadow map.

mod camera;
mod light;
mod occlusion;
mod paint;
mod shadow;
mod subject;
mod surfaces;
mod texture;

use std::collections::BTreeMap;

use glam::{BVec3, DMat3, DVec3, Vec3};
use image::RgbImage;
use rayon::prelude::*;
use splinelay_core::settings::Extent;
use splinelay_core::{Bounds, Space};
use splinelay_formats::export::Batch;
use splinelay_formats::scene::Scene;
use splinelay_formats::{Diagnostic, Result, suggest};

use crate::args::PreviewArgs;
use crate::terminal::Progress;
use camera::{Camera, Framing, axes_toward, sun_axes};
use shadow::{ShadowMap, cascades};
pub use subject::Subject;
use surfaces::Surfaces;

/// Each pixel is the mean of this many samples, squared.
const SAMPLES_PER_SIDE: usize = 2;
/// How far ahead a view along a spline has shadows, in heights of the eye.
const SHADOW_RANGE: f64 = 50.0;

pub enum Viewpoint {
    /// The whole scene, seen with these axes.
    Overview(DMat3),
    /// With the range of its shadows, in metres.
    Along(Camera, f64),
    /// Anywhere, with shadows as far as the scene goes.
    Free(Camera),
}

impl Viewpoint {
    pub fn without_splines(args: &PreviewArgs) -> Self {
        let in_world = |place| Space::GLTF.position_to_host(place);
        match args.eye.zip(args.look_at) {
            Some((eye, target)) => Self::Free(Camera::looking(in_world(eye), in_world(target))),
            None => Self::Overview(axes_toward(args.view.0, args.view.1)),
        }
    }

    pub fn new(scene: &Scene, args: &PreviewArgs) -> Result<Self> {
        let Some(at) = args.at else { return Ok(Self::without_splines(args)) };
        let error = |message: String| Diagnostic::new(&scene.path, message);
        let spline = match &args.spline {
            None => scene.splines.first().ok_or_else(|| error("has no spline for --at to follow".to_owned()))?,
            Some(name) => scene.splines.iter().find(|spline| spline.name == *name).ok_or_else(|| {
                let hint = suggest(name, scene.splines.iter().map(|spline| spline.name.as_str()));
                error(format!("has no spline named `{name}`; {hint}"))
            })?,
        };
        let length = spline.layout.length();
        let distance = match at {
            Extent::Distance(distance) => distance,
            Extent::Percent(percent) => length * (percent / 100.0),
        };
        let frame = spline.layout.transform_at(distance).ok().filter(|_| distance <= length);
        let frame = frame
            .ok_or_else(|| error(format!("--at is not on `{}`, which is {:.2} m long", spline.name, length / 100.0)))?;

        let in_world = |local: DVec3| {
            Space::GLTF.position_to_host(spline.transform.apply(frame.position + frame.rotation * local))
        };
        let place = in_world(DVec3::ZERO);
        let ahead = (in_world(DVec3::X) - place).normalize_or(DVec3::X);
        let up =
            (in_world(DVec3::Z) - place).reject_from_normalized(ahead).normalize_or(ahead.any_orthonormal_vector());
        let height = Space::GLTF.length_to_host(args.height);
        Ok(Self::Along(Camera::following(place, ahead, up, height), SHADOW_RANGE * height.max(0.1)))
    }
}

pub fn draw(subject: &dyn Subject, viewpoint: &Viewpoint, args: &PreviewArgs, quiet: bool) -> Result<RgbImage> {
    let (width, height) = args.size;
    let (camera, sun, shadowed) = match *viewpoint {
        Viewpoint::Overview(axes) => {
            let (sun, mut framing) = (sun_axes(&axes), Framing::new(axes, width as f64 / height as f64));
            let whole = survey(subject, &sun, quiet, |point| framing.include(point))?;
            (framing.camera(), sun, vec![whole])
        }
        Viewpoint::Along(camera, range) => {
            let sun = sun_axes(&camera.axes);
            let middle = sun.transpose() * (camera.eye + camera.axes.z_axis.with_y(0.0) * range * 0.45);
            (camera, sun, vec![Bounds::around([middle]).grown(range / 2.0)])
        }
        Viewpoint::Free(camera) => {
            let sun = sun_axes(&camera.axes);
            (camera, sun, cascades(&camera, &sun, &survey(subject, &sun, quiet, |_| {})?))
        }
    };

    let mut surfaces = Surfaces::new(&camera, width * SAMPLES_PER_SIDE, height * SAMPLES_PER_SIDE, args.wireframe);
    let side = (2 * width.max(height)).clamp(256, if shadowed.len() > 1 { 2048 } else { 4096 });
    let mut shadows: Vec<_> = shadowed.iter().map(|bounds| ShadowMap::new(&sun, bounds, side)).collect();
    let (mut paints, mut progress) = (BTreeMap::new(), Progress::new("drawing", quiet));
    subject.for_each_batch(&mut |done| progress.set(done), &mut |batch| {
        let paint = &*paints.entry(batch.material).or_insert_with(|| subject.paint(batch.material));
        let casters = if batch.casts_shadows { batch.placements } else { &[] };
        rayon::join(
            || surfaces.draw(batch.part, paint, batch.placements),
            || shadows.par_iter_mut().for_each(|map| map.draw(batch.part, paint, casters)),
        );
    })?;
    Ok(light::develop(&surfaces, &shadows, &camera, &sun))
}

/// Visits points that enclose the subject, and gives their bounds in the sun's axes.
fn survey(subject: &dyn Subject, sun: &DMat3, quiet: bool, mut visit: impl FnMut(DVec3)) -> Result<Bounds> {
    let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let mut progress = Progress::new("framing", quiet);
    subject.for_each_batch(&mut |done| progress.set(done), &mut |batch| {
        outline(batch, |point| {
            visit(point);
            let from_sun = sun.transpose() * point;
            (min, max) = (min.min(from_sun), max.max(from_sun));
        });
    })?;
    Ok(if min.is_finite() { Bounds { min, max } } else { Bounds::default() })
}

/// Visits points that enclose a batch: its vertices, or for many copies only the corners of their boxes.
fn outline(batch: &Batch, mut visit: impl FnMut(DVec3)) {
    let positions = &batch.part.positions;
    let (min, max) =
        positions.iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), &p| (min.min(p), max.max(p)));
    let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|n| Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), max, min));
    let points = if batch.placements.len() > 8 { &corners[..] } else { positions };
    for placement in batch.placements {
        points.iter().for_each(|point| visit(placement.transform_point3(point.as_dvec3())));
    }
}
