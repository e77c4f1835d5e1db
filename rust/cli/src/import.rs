//! `splinelay import`.

use std::io::Write;

use splinelay_formats::dagor::{Class, is_class};
use splinelay_formats::model::Outline;
use splinelay_formats::{Diagnostic, Inputs, Result};

use crate::args::{ImportArgs, has_extension};
use crate::terminal;

pub fn run(args: &ImportArgs) -> Result<()> {
    let text = if is_class(&args.path) {
        let class = Class::open(&args.path, &mut args.includes.inputs())?;
        class.warnings.iter().for_each(|warning| terminal::say(warning.render_warning()));
        class.to_toml()
    } else if has_extension(&args.path, "obj") {
        Outline::read(&args.path, args.node.as_deref(), &mut Inputs::default())?.to_toml()
    } else {
        return Err(Diagnostic::new(&args.path, "expected a Dagor class (.spline.blk) or an outline (.obj)"));
    };
    terminal::print(|out| out.write_all(text.as_bytes()))
}
