//! `splinelay paint`.

use std::io::Write;

use splinelay_formats::map::{Map, MapOptions};
use splinelay_formats::{Diagnostic, Inputs, PendingFile, Result};

use crate::args::PaintArgs;

pub fn run(args: &PaintArgs) -> Result<()> {
    let mut map = Map::open(&args.path, &MapOptions::default(), &mut Inputs::default())?;
    for &(column, row) in &args.point {
        map.paint(args.patch, column, row, args.color)
            .map_err(|error| Diagnostic::new(&args.path, error.to_string()))?;
    }
    PendingFile::write(&args.output, |file| file.write_all(&map.to_bytes()))?.commit()?;
    Ok(())
}
