//! An OBJ file and its `a.mtl`: as a mesh, as a loft's outline and as splines.
#![no_main]

use splinelay_formats::Inputs;
use splinelay_formats::model::{Outline, read_polylines};
use splinelay_formats::preset::Preset;
use splinelay_fuzz::{check, mutate_as_text, path, split, write};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mesh, library) = split(input);
    write("a.mtl", library);
    check::mesh("a.obj", mesh);
    let (path, node, inputs) = (path("a.obj"), input.len().is_multiple_of(4).then_some("rock"), &mut Inputs::default());
    if let Some(outline) = check::accepted(Outline::read(&path, node, inputs)) {
        Preset::parse(&path, outline.to_toml().as_bytes()).unwrap();
    }
    if let Some(lines) = check::accepted(read_polylines(&path, node, inputs)) {
        check::printed_scene(&lines.to_toml());
    }
});
