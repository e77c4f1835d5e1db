//! BLK text, and the file that every include finds. A class that is accepted makes a preset.
#![no_main]

use std::path::Path;

use splinelay_formats::dagor::{Class, HostIncludes};
use splinelay_formats::preset::Preset;
use splinelay_fuzz::{check, mutate_as_text, split};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let ((text, included), name) = (split(input), "roads/a.spline.blk");
    let mut includes = HostIncludes::new(name, |path: &str| {
        assert!(!path.starts_with('/') && path.split(['/', '\\']).all(|part| part != ".."), "{path} leaves the root");
        Ok(included.to_vec())
    });
    if let Some(class) = check::accepted(Class::parse(Path::new(name), text, &mut includes)) {
        class.warnings.iter().take(4).for_each(|warning| _ = warning.render_warning());
        Preset::parse(Path::new(name), class.to_toml().as_bytes()).unwrap();
    }
});
