//! `splinelay raycast`.

use std::io::Write;

use clap::{Args, ValueEnum};
use glam::DVec3;
use serde_json::json;
use splinelay_core::Source;
use splinelay_core::collision::{Against, Hit, Ray, RayTarget};
use splinelay_core::settings::Choice;
use splinelay_core::{World, WorldSettings};
use splinelay_formats::scene::Scene;
use splinelay_formats::{Diagnostic, Result};

use crate::args::{SceneArgs, position};
use crate::{Threads, terminal};

#[derive(Clone, Copy, ValueEnum)]
enum Levels {
    /// Sight levels, and the collision levels that have no partner among them
    Sight,
    /// Collision levels, as physics has them
    Collision,
}

#[derive(Args)]
pub struct RaycastArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Where the ray starts, in the world: centimetres, or lengths such as 1.5m
    #[arg(long, value_name = "X,Y,Z", value_parser = position, allow_hyphen_values = true)]
    from: DVec3,
    /// Where it ends
    #[arg(long, value_name = "X,Y,Z", value_parser = position, allow_hyphen_values = true)]
    to: DVec3,
    /// Which of the meshes' hulls count
    #[arg(long, value_name = "LEVELS", default_value = "sight")]
    against: Levels,
}

pub fn run(args: &RaycastArgs) -> Result<()> {
    let (path, options) = (&args.scene.path, args.scene.options());
    if args.scene.is_map() {
        return Err(Diagnostic::new(path, "expected a scene; rays are not cast at maps"));
    }
    let scene = Scene::open(path, &options, &mut args.scene.includes.inputs(), &Threads)?;
    terminal::warn_of_scene(&scene);
    let hit = cast(&scene, args).map_err(|error| Diagnostic::new(path, error.to_string()))?;
    let report = hit.map_or_else(|| json!({ "hit": false }), |hit| describe(&scene, &hit));
    let member = |(key, value): (&String, &serde_json::Value)| format!("\"{key}\": {value}");
    let members: Vec<_> = report.as_object().into_iter().flatten().map(member).collect();
    terminal::print(|out| writeln!(out, "{{{}}}", members.join(", ")))
}

fn cast(scene: &Scene, args: &RaycastArgs) -> splinelay_core::Result<Option<Hit>> {
    let world = World::new(WorldSettings { simd: scene.options.simd, ..WorldSettings::default() })?;
    let layouts: Vec<_> = scene.splines.iter().map(|spline| spline.layout.clone()).collect();
    let against = match args.against {
        Levels::Sight => Against::Sight,
        Levels::Collision => Against::Collision,
    };
    let (target, mut first) = (RayTarget::new(&world, &layouts, None, &Threads)?, None);
    target.cast(against, &[Ray { from: args.from, to: args.to }], |_, hit| first = hit)?;
    Ok(first)
}

fn describe(scene: &Scene, hit: &Hit) -> serde_json::Value {
    let is_surface = scene.splines[hit.layout].is_surface(hit.source);
    let mut report = json!({
        "hit": true,
        "position": hit.position.to_array(),
        "normal": hit.normal.to_array(),
        "distance": hit.distance,
        "spline": scene.splines[hit.layout].name,
        "layer": matches!(hit.source, Source::Layer(_)).then_some(hit.source.index()),
        "index": (!is_surface).then_some(hit.index),
    });
    if let Some((noun, index)) = hit.source.noun_and_index() {
        report[noun] = index.into();
    }
    if !is_surface {
        (report["section"], report["ordinal"]) = (hit.key.section.to_string().into(), hit.key.ordinal.into());
        report["role"] = hit.key.role.word().into();
    }
    report["starts_inside"] = hit.starts_inside.into();
    report
}
