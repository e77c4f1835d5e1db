//! Reading, painting and writing maps.

use std::path::Path;

use proptest::prelude::*;
use splinelay_core::patch::{Segments, Tolerances};
use splinelay_core::{Serial, Space};
use splinelay_formats::map::{Map, MapExport, MapOptions};

const POINTS: &str = "(
( ( 0 0 0 0 0 ) ( 0 8 0 0 1 ) ( 0 16 -0 0 2 ) )
( ( 8 0 0 1 0 ) ( 8 8 4 1 1 ) ( 8 16 0 1 2 ) )
( ( 16 0 0 2 0 ) ( 16 8 0 2 1 ) ( 16 16 0 2 2 ) )
)";

const BRUSHES: &str = r#""message" "a \"}\" in a value // and no comment"
"wad" "C:\wads\"
{ ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) {fence 0 0 0 1 1
  ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) odd(1)} [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 }
/* { */ { brushDef3 { ( 0 0 1 -8 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "textures/a b" 0 0 0 } } // }
"#;

/// The keyword is on line 2.
fn patch(keyword: &str, texture: &str, header: &str) -> String {
    format!("{{\n{keyword}\n{{\n{texture}\n( {header} )\n{POINTS}\n}}\n}}\n")
}

fn plain() -> String {
    format!("{{ {}}}\n", patch("patchDef2", "moss", "3 3 0 0 0"))
}

fn all_kinds() -> String {
    let colored = |text: String| text.replace("( 8 8 4 1 1 )", "(8 8 4 1 1  1 0.50 0\t0.6000000238)");
    let world = patch("patchDef2", "{mříž", "3 3 0 0 0") + &patch("patchDef3", "\"_emptyname\"", "3 3 4 0 0 0 0");
    let second = colored(patch("patchDef2WS", "NULL", "3 3 0 0 0")).replace(")\n}", ")\n\"key\" \"value\"\n}");
    let third = colored(patch("patchDef3WS", "\"a b\"", "3 3 -1 -1 0 0 0"));
    format!("Version 2\n// 🌍\n{{\n{BRUSHES}{world}}}\n{{{second}{third}}}")
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Map, String> {
    Map::parse(Path::new("a.map"), bytes.into(), &MapOptions::default()).map_err(|error| error.to_string())
}

fn color(map: &Map, patch: usize, point: usize) -> [f32; 4] {
    map.control_points(&map.patches()[patch], &Space::NATIVE)[point].color.as_vec4().into()
}

#[test]
fn a_semicolon_or_a_hash_starts_a_comment_but_a_texture_keeps_its_hash() {
    let expected = read(all_kinds()).unwrap().grids(&Space::NATIVE);
    for comment in ["; a { \"", ";}", " # a ( }", " #note }", " #"] {
        // A texture's name may hold a semicolon, so a space comes first there. `\"` ends a value only at the end of a line.
        let commented = |line: &str| match line {
            _ if line.ends_with("\\\"") => format!("{line}\n"),
            _ if line.ends_with(')') => format!("{line}{comment}\n"),
            _ => format!("{line} {comment}\n"),
        };
        let lines: String = all_kinds().lines().map(commented).collect();
        let text = format!("{comment}\n{lines}");
        let map = read(text.clone()).unwrap();
        assert_eq!((map.grids(&Space::NATIVE), map.to_bytes()), (expected.clone(), text.into_bytes()), "{comment}");
    }
    let brush = "{ ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) #lava 0 0 0 1 1 }";
    let map = read(format!("{{ {brush} {}}}", patch("patchDef2", "#water;1", "3 3 0 0 0;note\n"))).unwrap();
    assert_eq!(map.patches()[0].texture, "#water;1");
}

#[test]
fn all_four_kinds_are_read_among_brushes() {
    let map = read(all_kinds()).unwrap();
    let listed: Vec<_> =
        map.patches().iter().map(|patch| (&*patch.texture, patch.entity, patch.has_colors())).collect();
    assert_eq!(listed, [("{mříž", 0, false), ("", 0, false), ("", 1, true), ("a b", 1, true)]);
    assert_eq!(map.patches()[1].segments, [Segments::Fixed(4), Segments::Automatic]);
    assert_eq!([color(&map, 3, 3), color(&map, 3, 4)], [[1.0; 4], [1.0, 0.5, 0.0, 0.6]]);
    assert_eq!(map.grids(&Space::NATIVE)[0].points[4].position.to_array(), [20.32, -20.32, 10.16]);

    let options = MapOptions { centimetres_per_unit: 100.0, zero_subdivisions: Segments::ControlPoints };
    let grids = Map::parse(Path::new(""), all_kinds().into(), &options).unwrap().grids(&Space::GLTF);
    let across_rows: Vec<_> = grids.iter().map(|grid| grid.segments[1] == Segments::ControlPoints).collect();
    assert_eq!(across_rows, [false, true, false, false]);
    assert_eq!(grids[0].points[4].position.to_array(), [8.0, 4.0, -8.0]);
}

#[test]
fn painting_changes_one_point_and_its_keyword_in_every_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.chars().map(|letter| u8::try_from(letter).unwrap_or(0xe9)).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let original = all_kinds();
    let painted = original.replacen("patchDef2\n", "patchDef2WS\n", 1).replacen("-0 0 2 )", "-0 0 2 0.1 0 1 0.25 )", 1);
    for encode in encodings {
        let mut map = read(encode(&original)).unwrap();
        assert_eq!(map.to_bytes(), encode(&original));
        map.paint(0, 0, 2, [0.1, -0.0, 1.0, 0.25]).unwrap();
        assert_eq!(map.to_bytes(), encode(&painted));

        let mut saved = read(map.to_bytes()).unwrap();
        saved.paint(0, 0, 2, [1.0; 4]).unwrap();
        assert_eq!(saved.to_bytes(), encode(&original));
    }
}

#[test]
fn a_broken_map_gives_its_line_and_column_and_what_was_expected() {
    let cases = [
        ("( 8 8 4 1 1 )", "( 8 8 4 1 )", "8:27: expected five numbers, x y z s t, found `)`"),
        ("( 8 8 4 1 1 )", "( 8 8 4,5 1 1 )", "8:23: expected five numbers, x y z s t, found `4,5`"),
        ("( 8 8 4 1 1 )", "( 8 nan 4 1 1 )", "8:21: expected five numbers, x y z s t, found `nan`"),
        ("( 8 8 4 1 1 )", "( 8 8 4 1 1 1 1 1 1 1 )", "8:37: expected `)` to end the point, found `1`"),
        ("( 8 8 4 1 1 )", "", "8:33: expected `(` to start point 3 of 3, found `)`"),
        ("( 8 8 4 1 1 )", "( 8 8 4e30 1 1 )", "8:19: position: expected a number from"),
        ("( 3 3 0", "( 4 3 0", "5:3: expected an odd number of columns from 3 to 255, found `4`"),
        ("( 3 3 0", "( 3 99999999999 0", "5:5: expected an odd number of rows from 3 to 255"),
        ("( 3 3 0", "( 5 3 0", "10:1: expected `(` to start column 4 of 5, found `)`"),
        ("patchDef2", "patchDef3", "5:13: expected a header of 7 numbers, found `)`"),
        ("patchDef2", "patchDefWS", "2:1: expected `patchDef2`, `patchDef3`, `patchDef2WS` or `patchDef3WS`"),
        ("{ {", "{ { ( 0 0 0 ) a {", "1:3: expected `}` to end the brush that starts here"),
        ("{ {", "{ \"é\" \"b {", "1:7: expected `\"` to end this text"),
        ("{ {", "{ /* {", "1:3: expected `*/` to end this comment"),
    ];
    for (from, to, wanted) in cases {
        let error = read(plain().replacen(from, to, 1)).err().unwrap();
        assert!(error.starts_with(&format!("a.map:{wanted}")), "{error}");
    }
    assert_eq!(read("").err().unwrap(), "a.map:1:1: expected `{` to start an entity, found the end of the file");
    assert!(read("{".repeat(1_000_000)).err().unwrap().starts_with("a.map:1:2: expected `}`"));
}

#[test]
fn real_maps_build_and_keep_their_bytes() {
    let Ok(files) = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/maps").read_dir() else {
        return eprintln!("skipped: ../shared is not there");
    };
    for file in files {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        let map = read(bytes.clone()).unwrap();
        assert_eq!(map.patches().len(), bytes.windows(8).filter(|word| word == b"patchDef").count());
        assert_eq!(map.to_bytes(), bytes);
        let export = MapExport::new(&map, &Tolerances::default(), u64::MAX, &Serial).unwrap();
        assert_eq!(export.warnings, []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn strokes_survive_saving_and_are_undone_to_the_byte(
        strokes in prop::collection::vec((0..4_usize, 0..9_usize, prop::array::uniform4(0.0..=1.0_f32)), 1..12),
    ) {
        let (mut map, mut history) = (read(all_kinds()).unwrap(), Vec::new());
        for (patch, point, paint) in strokes {
            history.push((patch, point, color(&map, patch, point)));
            map.paint(patch, point / 3, point % 3, paint).unwrap();
        }
        prop_assert_eq!(read(map.to_bytes()).unwrap().grids(&Space::NATIVE), map.grids(&Space::NATIVE));
        for (patch, point, earlier) in history.into_iter().rev() {
            map.paint(patch, point / 3, point % 3, earlier).unwrap();
        }
        prop_assert_eq!(map.to_bytes(), all_kinds().into_bytes());
    }

    #[test]
    fn damage_is_refused_or_kept(at in 0..all_kinds().len(), lost in 0..40_usize, added in r#"[(){}"/*\\ 0-9e.-]{0,3}"#) {
        let mut bytes = all_kinds().into_bytes();
        bytes.splice(at..(at + lost).min(bytes.len()), added.bytes());
        if let Ok(map) = read(bytes.clone()) {
            prop_assert_eq!(map.to_bytes(), bytes);
            let export = MapExport::new(&map, &Tolerances::default(), u64::MAX, &Serial).unwrap();
            prop_assert!(export.parts.iter().flat_map(|part| &part.normals).all(|normal| normal.is_normalized()));
        }
    }
}
