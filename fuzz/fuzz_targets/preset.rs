//! A preset in memory. What is read can be written, and what is written reads back as the same.
#![no_main]

use std::path::Path;

use splinelay_formats::preset::Preset;
use splinelay_fuzz::{check, mutate_as_text};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(first) = check::accepted(Preset::parse(Path::new("first"), input)) else { return };
    let text = first.to_toml().unwrap();
    let second = Preset::parse(Path::new("second"), text.as_bytes()).unwrap();
    assert_eq!(second.to_toml().unwrap(), text);
    // These hold no handles, which are numbered in the order of the text.
    let plain =
        |Preset { style, .. }: Preset| (style.mode, style.priority, style.clearing, style.zones, style.channels);
    assert_eq!(plain(first), plain(second));
});
