//! Results on standard output; messages and progress on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use splinelay_formats::scene::Scene;
use splinelay_formats::{Diagnostic, Result};

/// Shorter work shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Unlike `eprintln!`, it does not panic when nobody listens.
///
/// A message may quote any name from a file, so control characters are spelt out, lest the terminal obey them.
pub fn say(message: impl Display) {
    let mut shown = String::new();
    for letter in message.to_string().chars() {
        if letter.is_control() && letter != '\n' {
            shown.extend(letter.escape_debug());
        } else {
            shown.push(letter);
        }
    }
    let _ = writeln!(io::stderr(), "{shown}");
}

/// Shows the first few. `rest` says where the others can be found.
pub fn warn<'a>(mut warnings: impl Iterator<Item = &'a Diagnostic>, rest: &str) {
    const MOST_SHOWN: usize = 20;
    warnings.by_ref().take(MOST_SHOWN).for_each(|warning| say(warning.render_warning()));
    if let count @ 1.. = warnings.count() {
        say(format_args!("warning: and {count} more{rest}"));
    }
}

pub fn warn_of_scene(scene: &Scene) {
    warn(scene.warnings.iter().map(|warning| &warning.diagnostic), ", which the layout report lists");
}

/// Writes a command's result.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(Path::new("standard output"), format!("cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// `count` and its noun, such as "12,345 pieces".
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { plural })
}

/// A bar that appears only on a terminal, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    is_waiting: bool,
}

impl Progress {
    pub fn new(task: &'static str, quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)");
        let bar = ProgressBar::with_draw_target(Some(1000), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(task)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, is_waiting: !quiet }
    }

    /// `done` runs from 0 to 1.
    pub fn set(&mut self, done: f64) {
        if self.is_waiting && self.bar.elapsed() > PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.is_waiting = false;
        }
        self.bar.set_position((done * 1000.0) as u64);
    }
}
