//! A glTF file and its `a.bin`, or a GLB.
#![no_main]

use splinelay_fuzz::{check, mutate_as_text, split, write};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (document, buffer) = split(input);
    write("a.bin", buffer);
    check::mesh("a.gltf", document);
});
