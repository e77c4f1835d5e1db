//! A scene, and the preset `linked.toml`: read, laid out, reported and exported.
#![no_main]

use splinelay_fuzz::{check, mutate_as_text, split, write};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (scene, preset) = split(input);
    write("linked.toml", preset);
    check::scene(&write("scene.toml", scene));
});
