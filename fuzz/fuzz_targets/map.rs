//! A `.map` file: written back to the byte, painted, read again and tessellated.
#![no_main]

use std::path::Path;

use splinelay_core::patch::Tolerances;
use splinelay_core::{Serial, Space};
use splinelay_formats::map::{Map, MapExport, MapOptions};
use splinelay_fuzz::{check, mutate_as_text};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |bytes| Map::parse(Path::new("a.map"), bytes, &MapOptions::default());
    let Some(mut map) = check::accepted(read(input.to_vec())) else { return };
    assert_eq!(map.to_bytes(), input);

    let color = if input.len().is_multiple_of(2) { [1.0; 4] } else { [0.1, 0.0, 1.0, 0.25] };
    for patch in 0..map.patches().len() {
        map.paint(patch, input.len() % 3, patch % 3, color).unwrap();
    }
    assert_eq!(read(map.to_bytes()).unwrap().grids(&Space::NATIVE), map.grids(&Space::NATIVE));

    if let Some(export) = check::accepted(MapExport::new(&map, &Tolerances::default(), check::MEMORY_BUDGET, &Serial)) {
        export.parts.iter().for_each(check::part);
    }
});
