//! The command's readers of routes and of OpenStreetMap. A route that is accepted prints as a scene that opens.
#![no_main]

// The command has no library, so its readers are compiled in.
#[path = "../../rust/cli/src/earth.rs"]
mod earth;
#[path = "../../rust/cli/src/osm/mod.rs"]
#[allow(dead_code)]
mod osm;
#[path = "../../rust/cli/src/route/mod.rs"]
mod route;
#[path = "../../rust/cli/src/xml.rs"]
mod xml;

use splinelay_fuzz::{check, mutate_as_text, write};

mutate_as_text!();

/// Each format is known by a word in it. Anything else is CSV.
const SIGNS: [(&str, &str); 5] =
    [("<gpx", "a.gpx"), ("<svg", "a.svg"), ("<osm", "a.osm"), ("OSMHeader", "a.pbf"), ("\"type\"", "a.geojson")];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let path = write(SIGNS.iter().find(|sign| text.contains(sign.0)).map_or("a.csv", |sign| sign.1), input);
    let Some(format) = route::Format::of(&path) else { return drop(check::accepted(osm::import(&path, None))) };
    // The preset has no road, whose rings would pass the small memory budget.
    let imported = route::import(&path, format, Some("empty.preset.toml"), &route::Options::default());
    if let Some((scene, _)) = check::accepted(imported) {
        write("empty.preset.toml", "priority = 1");
        check::printed_scene(&scene);
    }
});
