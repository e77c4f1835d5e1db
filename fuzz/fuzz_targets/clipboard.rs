//! Unreal's clipboard text. What is accepted prints as a scene that opens.
#![no_main]

use std::path::Path;

use splinelay_formats::clipboard;
use splinelay_fuzz::{check, mutate_as_text};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some(pasted) = check::accepted(clipboard::parse(Path::new("a.txt"), input)) {
        pasted.warnings.iter().take(4).for_each(|warning| _ = warning.render_warning());
        check::printed_scene(&pasted.to_toml());
    }
});
