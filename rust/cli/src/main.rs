//! The `splinelay` command.

mod args;
mod bake;
mod build;
mod decoders;
mod earth;
mod import;
mod new;
mod osm;
mod paint;
mod preview;
mod raycast;
mod route;
mod terminal;
mod xml;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::ExitCode;

use rayon::prelude::*;
use splinelay_core::Executor;
use splinelay_core::memory::{self, Refusal};
use splinelay_formats::map::{Map, MapOptions};
use splinelay_formats::scene::Scene;
use splinelay_formats::{Inputs, Result, report};

use args::{Command, SceneArgs};

/// Rayon's global pool, which is ours alone in this process.
struct Threads;

impl Executor for Threads {
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().for_each(job);
    }
}

fn main() -> ExitCode {
    let command = args::parse();
    let threads = command.scene().map_or(Some(1), |scene| scene.threads);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    if let Err(error) = pool.use_current_thread().build_global() {
        terminal::say(format_args!("error: cannot start threads: {error}; try --threads 1"));
        return ExitCode::FAILURE;
    }
    // The core unwinds when it gets no memory, which also removes any half-written file.
    memory::expect_refusals();
    let message = match catch_unwind(AssertUnwindSafe(|| run(&command))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => error.render_error(),
        Err(payload) if payload.is::<Refusal>() => format!("error: {}", splinelay_core::Error::from(Refusal)),
        Err(payload) => resume_unwind(payload),
    };
    terminal::say(message);
    ExitCode::FAILURE
}

fn run(command: &Command) -> Result<()> {
    match command {
        Command::New(args) => new::run(args),
        Command::Layout(args) => layout(args),
        Command::Build(args) if args.watch => build::watch(args),
        Command::Build(args) => build::once(args, &mut args.scene.includes.inputs()),
        Command::Raycast(args) => raycast::run(args),
        Command::Bake(args) => bake::run(args),
        Command::Import(args) => import::run(args),
        Command::Paint(args) => paint::run(args),
    }
}

fn layout(args: &SceneArgs) -> Result<()> {
    if args.is_map() {
        let map = Map::open(&args.path, &MapOptions::default(), &mut Inputs::default())?;
        terminal::warn(map.lost_letters().iter(), "");
        return terminal::print(|out| map.write_report(out));
    }
    let scene = Scene::open(&args.path, &args.options(), &mut args.includes.inputs(), &Threads)?;
    terminal::warn_of_scene(&scene);
    terminal::print(|out| report::write(&scene, out))
}
