//! `splinelay build`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::ImageFormat;
use splinelay_core::patch::Tolerances;
use splinelay_formats::export::{Engine, Export, Instances};
use splinelay_formats::map::{Map, MapExport};
use splinelay_formats::scene::{HeightmapFiles, Scene, SceneOptions};
use splinelay_formats::{Diagnostic, Inputs, PendingFile, Result, byte_size};

use crate::Threads;
use crate::args::{self, BuildArgs};
use crate::preview::{self, Subject, Viewpoint};
use crate::terminal::{self, Progress, counted};

/// Polling, unlike change events, works on network drives and when an editor saves by renaming.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub fn once(args: &BuildArgs, inputs: &mut Inputs) -> Result<()> {
    let started = Instant::now();
    let (made, written) = if args.scene.is_map() { map(args, inputs) } else { scene(args, inputs) }?;
    if !args.scene.quiet {
        terminal::say(format_args!("{made}, {:.2} s", started.elapsed().as_secs_f64()));
        terminal::say(format_args!("wrote {written}"));
    }
    Ok(())
}

/// Like [`map`], it returns what was made, and the files that it went to.
fn scene(args: &BuildArgs, inputs: &mut Inputs) -> Result<(String, String)> {
    let options = SceneOptions { tolerance: args.tolerance, ..args.scene.options() };
    let scene = Scene::open(&args.scene.path, &options, inputs, &Threads)?;
    terminal::warn_of_scene(&scene);
    let mut files = Vec::new();
    if let Some(path) = &args.heightmap {
        let written = HeightmapFiles::write(&scene, path, inputs, &Threads)?;
        terminal::warn(written.warning.iter(), "");
        files = written.files;
        if let Some((shared, _)) = files.iter().find(|(path, _)| Some(path) == args.preview.path.as_ref()) {
            return Err(Diagnostic::new(
                shared,
                "is wanted for both --preview and --heightmap; give each its own name",
            ));
        }
        if args.output.is_none() && args.preview.path.is_none() {
            return Ok((counted(scene.splines.len() as u64, "spline"), commit(files)?));
        }
    }
    let engine = args.collision.map(|engine| match engine {
        args::Engine::Godot => Engine::Godot,
        args::Engine::Unreal => Engine::Unreal,
    });
    let instances = Instances::from_flags(args.merge, args.instancing);
    let export = Export::plan(&scene, instances, &Threads)?
        .with_collision(engine)
        .with_static_meshes(args.lightmap_uvs.then_some(args.texel_size), args.lods);
    terminal::warn(export.warnings().iter(), "");
    let written = write(args, inputs, &export, &Viewpoint::new(&scene, &args.preview)?, files, |path| {
        let mut progress = Progress::new("writing", args.scene.quiet);
        export.write(path, &mut |done| progress.set(done))
    })?;
    if let Some(notice) = export.extension_notice().filter(|_| args.output.is_some()) {
        terminal::say(format_args!("note: {notice}"));
    }

    let totals = export.totals();
    let counts =
        [(totals.pieces, "piece"), (totals.groups, "group"), (totals.actors, "actor"), (totals.triangles, "triangle")];
    let [pieces, groups, actors, triangles] = counts.map(|(count, noun)| counted(count, noun));
    Ok((format!("{pieces} in {groups}, {actors}, {triangles}"), written))
}

fn map(args: &BuildArgs, inputs: &mut Inputs) -> Result<(String, String)> {
    if args.preview.at.is_some() {
        return Err(Diagnostic::new(&args.scene.path, "has no spline for --at to follow"));
    }
    if args.collision.is_some() {
        return Err(Diagnostic::new(&args.scene.path, "has no hulls for --collision to write"));
    }
    if args.lightmap_uvs || args.lods {
        return Err(Diagnostic::new(&args.scene.path, "has no splines for --lightmap-uvs or --lods to work on"));
    }
    if args.heightmap.is_some() {
        return Err(Diagnostic::new(&args.scene.path, "has no ground for --heightmap to write"));
    }
    let map = Map::open(&args.scene.path, &args.map.options(), inputs)?;
    let defaults = Tolerances::default();
    let tolerances = Tolerances { position: args.tolerance.unwrap_or(defaults.position), ..defaults };
    let export = MapExport::new(&map, &tolerances, args.scene.options().memory_budget, &Threads)?;
    terminal::warn(export.warnings.iter(), "");
    let written = write(args, inputs, &export, &Viewpoint::without_splines(&args.preview), Vec::new(), |path| {
        export.write(path)
    })?;

    let triangles = counted(export.parts.iter().map(|part| part.indices.len() as u64 / 3).sum(), "triangle");
    let patches = export.parts.len() as u64;
    Ok((format!("{}, {triangles}", counted(patches, "patch")), written))
}

/// Writes the GLB and the picture, as far as they were asked for, and commits them with the other `files`.
fn write(
    args: &BuildArgs,
    inputs: &Inputs,
    subject: &dyn Subject,
    viewpoint: &Viewpoint,
    mut files: Vec<(PathBuf, PendingFile)>,
    write_glb: impl FnOnce(&Path) -> Result<PendingFile>,
) -> Result<String> {
    args.output.iter().chain(&args.preview.path).try_for_each(|path| inputs.protect(path))?;
    if let Some(path) = &args.output {
        files.push((path.clone(), write_glb(path)?));
    }
    if let Some(path) = &args.preview.path {
        let picture = preview::draw(subject, viewpoint, &args.preview, args.scene.quiet)?;
        let encode = |file: &mut std::fs::File| {
            let mut out = std::io::BufWriter::new(file);
            picture.write_to(&mut out, ImageFormat::Png).map_err(std::io::Error::other)?;
            std::io::Write::flush(&mut out)
        };
        files.push((path.clone(), PendingFile::write(path, encode)?));
    }
    commit(files)
}

/// Names the files with their sizes. No earlier file is replaced until all the new ones are whole.
fn commit(files: Vec<(PathBuf, PendingFile)>) -> Result<String> {
    let mut written = Vec::new();
    for (path, file) in files {
        written.push(format!("{} ({})", path.display(), byte_size(file.commit()?)));
    }
    Ok(written.join(" and "))
}

/// A failed build is reported and leaves the last output, and the watch goes on.
pub fn watch(args: &BuildArgs) -> ! {
    loop {
        let mut inputs = args.scene.includes.inputs();
        if let Err(error) = once(args, &mut inputs) {
            terminal::say(error.render_error());
        }
        if !args.scene.quiet {
            terminal::say("watching for changes; Ctrl-C stops");
        }
        // Wait for a change, and then for the writer to finish.
        for awaited in [true, false] {
            std::thread::sleep(POLL_INTERVAL);
            while inputs.poll() != awaited {
                std::thread::sleep(POLL_INTERVAL);
            }
        }
    }
}
