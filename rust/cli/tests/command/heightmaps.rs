//! Heightmaps in each format and each type of sample, and those that a scene describes wrongly.

use crate::{Project, column};

/// The heights of the kit's 3 × 2 heightmaps, in metres.
const METRES: [f64; 6] = [0.0, 64.0, 128.0, 32.0, 96.0, 192.0];
const SHARES: &str = "height_range = [0, '256m']";

/// Has a post on each sample of the first row.
fn ground(name: &str, keys: &str) -> Project {
    let posts =
        "[[splines]]\npoints = [[0, 0, 0], ['20.1m', 0, 0]]\nactors = [{ class = 'a', step = '10m', ground = true }]";
    Project::new(format!("[ground]\nheightmap = '{name}'\nsize = ['20m', '10m']\n{keys}\n{posts}")).with_kit()
}

fn raw(name: &str, keys: &str, bytes: impl IntoIterator<Item = u8>) -> Project {
    let project = ground(name, keys);
    project.write(name, Vec::from_iter(bytes));
    project
}

fn assert_heights(project: &Project, reach: f64, what: &str) {
    let report = project.report();
    let heights = column(&report["splines"][0]["actors"], "/position/2");
    assert_eq!((heights.len(), &report["warnings"]), (3, &serde_json::json!([])), "{what}");
    assert!(
        heights.iter().zip(METRES).all(|(found, wanted)| (found / 100.0 - wanted).abs() <= reach),
        "{what}: {heights:?}"
    );
}

/// 33 × 33 samples of rolling hills, from 0 to 1.
fn hills() -> impl Iterator<Item = f64> {
    (0..33 * 33).map(|n| 0.5 + 0.2 * (f64::from(n % 33) / 5.0).sin() + 0.25 * (f64::from(n / 33) / 7.0).cos())
}

#[test]
fn tiff_and_exr_hold_shares_or_metres() {
    for name in ["shares.tif", "levels.tif", "colours.exr", "grey.exr"] {
        assert_heights(&ground(name, SHARES), 0.005, name);
    }
    assert_heights(&ground("shares.tif", "sample_unit = '256m'"), 0.0, "a unit");

    // Its last sample is marked as unknown, so the second cell is a hole.
    let survey = ground("survey.tif", "").report();
    assert_eq!(column(&survey["splines"][0]["actors"], "/position/2")[..2], [0.0, 6400.0]);
    let cells = |name, keys| {
        let project = ground(name, keys);
        project.run("build scene.toml -o out.glb", 0);
        let model = splinelay_formats::model::Model::read(
            &project.path("out.glb"),
            Default::default(),
            &mut Default::default(),
        );
        model.unwrap().parts.iter().map(|part| part.indices.len() / 6).sum::<usize>()
    };
    assert_eq!([cells("survey.tif", ""), cells("shares.tif", SHARES)], [1, 2]);
}

#[test]
fn a_raw_file_may_have_any_type_and_either_order() {
    macro_rules! little_endian {
        ($kind:ty, $value:expr) => {
            (stringify!($kind), METRES.map(|metres| ($value(metres / 256.0) as $kind).to_le_bytes().to_vec()))
        };
        ($kind:ty) => {
            little_endian!($kind, |share: f64| (<$kind>::MIN as f64 * (1.0 - share) + <$kind>::MAX as f64 * share)
                .round())
        };
    }
    let whole = [little_endian!(u8), little_endian!(i8), little_endian!(u16), little_endian!(i16), little_endian!(u32)];
    let others = [little_endian!(i32), little_endian!(f32, |share| share), little_endian!(f64, |share| share)];
    for (kind, samples) in whole.into_iter().chain(others) {
        let is_byte = samples[0].len() == 1;
        for &order in if is_byte { &[""][..] } else { &["le", "be"] } {
            let ordered = samples.iter().flat_map(|bytes| match order {
                "be" => bytes.iter().rev().copied().collect(),
                _ => bytes.clone(),
            });
            let keys = format!("{SHARES}\nsamples = [3, 2]\nsample_type = '{kind}{order}'");
            assert_heights(&raw("h.bin", &keys, ordered), if is_byte { 0.51 } else { 0.005 }, &keys);
        }
    }
    assert_heights(&raw("h.hgt", "samples = [3, 2]", METRES.map(|it| (it as i16).to_be_bytes()).concat()), 0.0, "hgt");
    assert_heights(&raw("h.r32", "samples = [3, 2]", METRES.map(|it| (it as f32).to_le_bytes()).concat()), 0.0, "r32");
    assert_heights(&raw("h.r8", "samples = [3, 2]\nsample_unit = '1m'", METRES.map(|it| it as u8)), 0.0, "r8");
}

#[test]
fn a_wrong_type_is_noticed_and_the_right_one_named() {
    let warnings = |project: Project| project.warnings().join("\n");
    for top in [300.0, 4000.0, 65535.0] {
        let big = || hills().flat_map(|share| ((share * top) as u16).to_be_bytes());
        let said = warnings(raw("h.raw", SHARES, big()));
        assert!(said.starts_with("doubtful_heights: ") && said.ends_with("`sample_type = \"u16be\"`"), "{top}: {said}");
        assert_eq!(warnings(raw("h.raw", &format!("{SHARES}\nsample_type = 'u16be'"), big())), "");
    }
    let coast = hills().flat_map(|share| ((share * 900.0 - 400.0) as i16).to_le_bytes());
    assert!(warnings(raw("h.raw", SHARES, coast)).ends_with("`sample_type = \"i16le\"`"));

    let bytes = raw("h.raw", SHARES, hills().map(|share| (share * 255.0) as u8)).error();
    assert!(bytes.ends_with("or `sample_type = \"u8\"`, with which it fits"), "{bytes}");
    let floats = raw("h.r32", SHARES, hills().flat_map(|share| (share as f32).to_be_bytes())).error();
    assert!(floats.contains("has heights beyond") && floats.ends_with("`sample_type = \"f32be\"`"), "{floats}");
}

#[test]
fn metres_and_shares_are_not_mistaken_for_each_other() {
    let floats = |scale: f64| hills().flat_map(move |share| ((share * scale) as f32).to_le_bytes());
    let doubt =
        |project: Project| project.warnings().into_iter().find(|it| it.starts_with("doubtful_heights")).unwrap();
    assert!(doubt(raw("h.r32", SHARES, floats(90.0))).ends_with("add `sample_unit = \"1m\"`"));
    assert!(doubt(ground("survey.tif", SHARES)).ends_with("add `sample_unit = \"1m\"`"));
    assert!(doubt(raw("h.r32", "", floats(1.0))).contains("give a `height_range`"));
    assert!(ground("levels.tif", "").error().contains("expected a `height_range`"));
    assert!(ground("levels.tif", "sample_type = 'u8'").error().contains("ground.sample_type: is for a raw file"));
    assert!(raw("h.r32", "", [0xff; 16]).error().ends_with("holds no height, only holes"));
}

#[test]
fn heights_that_would_be_flat_or_beyond_the_earths_are_doubted() {
    let said = |project: Project| project.warnings().join("\n");
    let widened = hills().flat_map(|share| ((share * 65535.0) as i32).to_le_bytes());
    assert!(
        said(raw("h.raw", &format!("{SHARES}\nsample_type = 'i32le'"), widened)).contains("save them with 16 bits")
    );
    let swapped = || hills().flat_map(|share| ((share * 100.0) as i16).to_le_bytes());
    assert!(said(raw("h.hgt", "", swapped())).contains("check a raw file's `sample_type`"));
    assert_eq!(said(raw("h.hgt", "sample_type = 'i16le'", swapped())), "");
}

#[test]
fn a_tiff_files_alpha_and_orientation_count() {
    // Each file is one strip of 2 × 2 pixels, with two bytes in a pixel.
    let read = |orientation: u32, second_band: u32| {
        let layout = [(256, 2), (257, 2), (258, 8), (259, 1), (262, 1), (273, 8), (274, orientation), (277, 2)];
        let tags = [&layout[..], &[(278, 2), (279, 8), (338, second_band)]].concat();
        let mut bytes = [&b"II*\0\x10\0\0\0"[..], &[10, 255, 20, 0, 30, 255, 40, 255], &[11, 0]].concat();
        // An entry has the tag and the type SHORT, the count, and the value.
        bytes.extend(tags.into_iter().flat_map(|(tag, value)| [tag + (3 << 16), 1, value]).flat_map(u32::to_le_bytes));
        bytes.extend([0; 4]);
        splinelay_decoders::heights(&bytes, 4).map(|(_, samples, _)| format!("{samples:?}"))
    };
    assert_eq!(read(1, 0).unwrap(), "[10.0, 20.0, 30.0, 40.0]");
    assert_eq!(read(1, 2).unwrap(), "[10.0, NaN, 30.0, 40.0]");
    assert!(read(4, 0).unwrap_err().contains("Orientation"));
}

#[test]
fn heights_in_metres_are_written_within_the_height_range() {
    let samples = METRES.map(|metres| (metres as f32).to_le_bytes()).concat();
    let (_, error) = raw("h.r32", "samples = [3, 2]", samples.clone()).run("build scene.toml --heightmap out.r16", 1);
    assert!(error.contains("needs a `height_range`") && error.contains("from 0.00 m to 192.00 m"), "{error}");

    let project = raw("h.r32", "samples = [3, 2]\nsample_unit = '1m'\nheight_range = ['-10m', '645.35m']", samples);
    assert_heights(&project, 0.0, "a unit and a range");
    project.run("build scene.toml --heightmap out.r16", 0);
    assert_eq!(project.read("out.r16"), METRES.map(|metres| (metres as u16 * 100 + 1000).to_le_bytes()).concat());
}

#[test]
fn any_bytes_are_refused_or_give_finite_heights() {
    let mut random = fastrand::Rng::with_seed(1);
    for (kind, bytes) in [("u8", 1), ("i16be", 2), ("u32le", 4), ("i32be", 4), ("f32le", 4), ("f32be", 4), ("f64le", 8)]
    {
        for scale in ["", SHARES, "sample_unit = 1e-30", "sample_unit = 1\nheight_range = [0, 1]"] {
            let samples = (0..bytes * 81).map(|_| [0, 0x3f, 0xff, random.u8(..)][random.usize(..4)]);
            let project = raw("h.raw", &format!("sample_type = '{kind}'\n{scale}"), samples);
            let output = project.command("layout scene.toml").output().unwrap();
            let is_finite = !String::from_utf8_lossy(&output.stdout).contains("null");
            assert!(matches!(output.status.code(), Some(0 | 1)) && is_finite, "{kind}, {scale}: {output:?}");
        }
    }
}
