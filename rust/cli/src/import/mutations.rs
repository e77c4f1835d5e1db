//! Damaged routes and maps are refused with a message, or give a scene that opens.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use splinelay_core::Serial;
use splinelay_formats::Inputs;
use splinelay_formats::scene::{Scene, SceneOptions};

use crate::{osm, route};

const SAMPLES: [&str; 6] = [
    "fuzz/seeds/route/walk.gpx",
    "fuzz/seeds/route/park.geojson",
    "fuzz/seeds/route/shapes.svg",
    "fuzz/seeds/route/laps.csv",
    "rust/cli/tests/command/hamlet.osm",
    "rust/cli/tests/command/hamlet.osm.pbf",
];
const WORDS: [&str; 16] =
    ["0", "-", "1e308", "1e-300", "NaN", "inf", "\"", ",", ";", "\n", "\r", "é", "\u{feff}", "z", "&#0;", "null"];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..bytes.len());
    let end = bytes.len().min(at + rng.usize(1..40));
    match rng.u8(..6) {
        0 => bytes[at] = rng.u8(..),
        1 => drop(bytes.drain(at.max(1)..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3 => drop(bytes.splice(at..at, WORDS[rng.usize(..WORDS.len())].bytes())),
        // Most damage is refused at once, whereas another digit reaches the geometry.
        _ => bytes[at..].iter_mut().filter(|it| it.is_ascii_digit()).take(1).for_each(|it| *it = rng.u8(b'0'..=b'9')),
    }
}

#[test]
fn damaged_files_are_refused_or_open() {
    let folder = tempfile::tempdir().unwrap();
    let printed = folder.path().join("scene.toml");
    for sample in SAMPLES.map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)) {
        let original = fs::read(&sample).unwrap();
        let path = folder.path().join(sample.file_name().unwrap());
        let mut refused = 0;
        for seed in 0..150 {
            let mut rng = Rng::with_seed(seed);
            let mut bytes = original.clone();
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
            fs::write(&path, &bytes).unwrap();
            let imported = match route::Format::of(&path) {
                Some(format) => route::import(&path, format, None, &route::Options::default()).map(|it| it.0),
                None => osm::import(&path, None),
            };
            match imported {
                Ok(scene) => {
                    fs::write(&printed, scene).unwrap();
                    let opened = Scene::open(&printed, &SceneOptions::default(), &mut Inputs::default(), &Serial);
                    assert!(opened.is_ok(), "{:?}\n{}", opened.err(), String::from_utf8_lossy(&bytes));
                }
                Err(error) => {
                    assert!(error.render_error().contains(&*sample.file_name().unwrap().to_string_lossy()));
                    refused += 1;
                }
            }
        }
        assert!((15..150).contains(&refused), "{}: {refused}", sample.display());
    }
}
