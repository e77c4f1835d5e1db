//! Messages and progress, all on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use splinelay_formats::scene::Warning;

/// Shorter work shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Unlike `eprintln!`, it does not panic when nobody listens.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: &[Warning]) {
    const MOST_SHOWN: usize = 20;
    warnings.iter().take(MOST_SHOWN).for_each(|warning| say(warning.diagnostic.render_warning()));
    if warnings.len() > MOST_SHOWN {
        say(format_args!("warning: and {} more, which the layout report lists", warnings.len() - MOST_SHOWN));
    }
}

/// `count` and its noun, such as "12,345 pieces".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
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
