//! Messages and progress, all on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use splinelay_formats::scene::Warning;

/// Unlike `eprintln!`, it does not panic when nobody listens.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: &[Warning]) {
    warnings.iter().for_each(|warning| say(warning.diagnostic.render_warning()));
}
