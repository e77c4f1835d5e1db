//! `splinelay build`.

use std::time::{Duration, Instant};

use image::ImageFormat;
use splinelay_formats::export::Export;
use splinelay_formats::scene::{Scene, SceneOptions};
use splinelay_formats::{Inputs, PendingFile, Result, byte_size};

use crate::args::BuildArgs;
use crate::terminal::{self, Progress, counted};
use crate::{Threads, preview};

/// Polling, unlike change events, works on network drives and when an editor saves by renaming.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub fn once(args: &BuildArgs, inputs: &mut Inputs) -> Result<()> {
    let (started, quiet) = (Instant::now(), args.scene.quiet);
    let options = SceneOptions { tolerance: args.tolerance, ..args.scene.options() };
    let scene = Scene::open(&args.scene.path, &options, inputs, &Threads)?;
    terminal::warn(&scene.warnings);
    args.output.iter().chain(&args.preview.path).try_for_each(|path| inputs.protect(path))?;
    let export = Export::plan(&scene, args.merge, &Threads)?;
    let viewpoint = preview::Viewpoint::new(&scene, &args.preview)?;

    let mut files = Vec::new();
    if let Some(path) = &args.output {
        let mut progress = Progress::new("writing", quiet);
        files.push((path, export.write(path, &mut |done| progress.set(done))?));
    }
    if let Some(path) = &args.preview.path {
        let picture = preview::draw(&export, &viewpoint, &args.preview, quiet)?;
        let encode = |file: &mut std::fs::File| {
            let mut out = std::io::BufWriter::new(file);
            picture.write_to(&mut out, ImageFormat::Png).map_err(std::io::Error::other)?;
            std::io::Write::flush(&mut out)
        };
        files.push((path, PendingFile::write(path, encode)?));
    }
    // Neither earlier file is replaced until both new ones are whole.
    let mut written = Vec::new();
    for (path, file) in files {
        written.push(format!("{} ({})", path.display(), byte_size(file.commit()?)));
    }

    if !quiet {
        let totals = export.totals();
        let counts = [
            (totals.pieces, "piece"),
            (totals.groups, "group"),
            (totals.actors, "actor"),
            (totals.triangles, "triangle"),
        ];
        let [pieces, groups, actors, triangles] = counts.map(|(count, noun)| counted(count, noun));
        let seconds = started.elapsed().as_secs_f64();
        terminal::say(format_args!("{pieces} in {groups}, {actors}, {triangles}, {seconds:.2} s"));
        terminal::say(format_args!("wrote {}", written.join(" and ")));
    }
    Ok(())
}

/// A failed build is reported and leaves the last output, and the watch goes on.
pub fn watch(args: &BuildArgs) -> ! {
    loop {
        let mut inputs = Inputs::default();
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
