//! The `splinelay` command.

mod args;
mod build;
mod preview;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use rayon::prelude::*;
use splinelay_core::Executor;
use splinelay_formats::scene::Scene;
use splinelay_formats::{Diagnostic, Inputs, Result, report};

use args::{Cli, Command, SceneArgs};

/// Rayon's global pool, which is ours alone in this process.
struct Threads;

impl Executor for Threads {
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().for_each(job);
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let (Command::Layout(scene) | Command::Build(args::BuildArgs { scene, .. })) = &command;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(scene.threads.map_or(0, usize::from));
    if let Err(error) = pool.use_current_thread().build_global() {
        terminal::say(format_args!("error: cannot start threads: {error}; try --threads 1"));
        return ExitCode::FAILURE;
    }
    let result = match &command {
        Command::Layout(args) => layout(args),
        Command::Build(args) if args.watch => build::watch(args),
        Command::Build(args) => build::once(args, &mut Inputs::default()),
    };
    result.map_or_else(
        |error| {
            terminal::say(error.render_error());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn layout(args: &SceneArgs) -> Result<()> {
    let scene = Scene::open(&args.path, &args.options(), &mut Inputs::default(), &Threads)?;
    terminal::warn(&scene.warnings);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match report::write(&scene, &mut out).and_then(|()| out.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(Path::new("standard output"), format!("cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}
