//! Scenes that went through memory, as an engine reads and writes them, and presets that stand in a scene.

use std::path::Path;

use serde_json::Value;
use splinelay_formats::scene_file::{SceneFile, Surroundings};

use super::{instances, items, line};
use crate::Project;

fn read(project: &Project, name: &str) -> Result<SceneFile, String> {
    let read_link = &|path: &str| std::fs::read(project.path(path)).map_err(|error| error.to_string());
    let read = SceneFile::parse(Path::new(name), &project.read(name), &Surroundings { read_link, ground: None });
    read.map(|(scene, _)| scene).map_err(|why| why.to_string())
}

/// Gives the path of the first difference. Warnings name their files, so only their codes count.
fn difference(a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() => {
            ((a.as_f64()? - b.as_f64()?).abs() > 1e-3).then(|| format!(": {a} and {b}"))
        }
        // A report lists the meshes by the files that name them, and so in another order.
        (Value::Array(a), Value::Array(b))
            if a.first()
                .is_some_and(|first| first.get("bounds").is_some() && first.as_object().unwrap().len() == 2) =>
        {
            a.iter().find(|mesh| !b.contains(mesh)).map(|mesh| format!(": {mesh} is gone"))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().find_map(|(i, (a, b))| Some(format!("[{i}]{}", difference(a, b)?)))
        }
        (Value::Object(a), Value::Object(b)) if a.contains_key("code") => difference(&a["code"], &b["code"]),
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().find_map(|(key, a)| Some(format!(".{key}{}", difference(a, &b[key])?)))
        }
        _ => (a != b).then(|| format!(": {:.200} and {:.200}", a.to_string(), b.to_string())),
    }
}

/// Returns the text that was written.
fn assert_same_after_memory(project: &Project, name: &str) -> String {
    let text = read(project, name).unwrap().to_checked_toml().unwrap();
    project.write("copy.toml", &text);
    let report = |name| serde_json::from_str::<Value>(&project.run(&format!("layout {name}"), 0).0).unwrap();
    // The command keeps quiet about a Dagor class's idle settings, but not once they are written out as ours.
    let part = if name.contains("dagor") { "/splines" } else { "" };
    let [before, after] = [name, "copy.toml"].map(|name| report(name).pointer(part).unwrap().clone());
    assert_eq!(difference(&before, &after), None, "{name}");
    assert_eq!(read(project, "copy.toml").unwrap().to_toml().unwrap(), text, "{name}");
    text
}

#[test]
fn the_examples_keep_their_layouts() {
    let project = Project::new("").with_examples();
    for name in ["avenue", "cable", "circuit", "coaster", "hill_road_dagor", "presets", "railway", "road"] {
        assert_same_after_memory(&project, &format!("{name}.toml"));
    }
    let village = assert_same_after_memory(&project, "village.toml");
    assert_eq!(village.matches("preset = \"village_street\"").count(), 5);
    assert!(village.starts_with("# A village on a hill."));
}

const KNOTTY: &str = r#"format = 1
traffic = "left"
origin = { latitude = 50, longitude = 6 }
scatter = [[0, 0, 0], ["90m", 0, 0]]
[meshes]
post = { box = [20, 20, 100], slots = ["paint", "wood"] }
slab.box = [200, 50, 20]
[[splines]]
preset = "styles/upper.toml"
mode = "per_layer"
seed = "18446744073709551615"
transform = { position = [10, 20, 30], rotation = { yaw = 33, pitch = 4, roll = -7 }, scale = [1, 2, 1] }
points = [[0, 0, 0], { position = [1000, 0, 0], id = 7, roll = 9, scale = 2, radius = "3m" }, [2000, 900, 0]]
zones.gate = [{ from = { point = 7 }, length = "3m" }]
layers = [{ mesh = "slab", enabled = false }, { mesh = "post", mode = "line", step = "3m" }]
overrides = [
  { layer = "posts", ordinal = 1, mesh = "cap", offset = [0, 0, 5] },
  { layer = 1, ordinal = 2, materials = ["gold"] },
  { layer = "gone", hidden = true },
]
[[splines]]
name = 'a "name"'
preset = "styles/upper.toml"
shape = { kind = "line", step = "6m", points = 3 }
start_on = { spline = "spline_0", at = "40%", offset = "2m" }
engine.godot.visible = "false"
"#;

fn knotty() -> Project {
    let project = Project::new(KNOTTY);
    project.write("styles/upper.toml", "preset = '../base/lower.toml'\nlayers = [{ name = 'posts', step = '2m' }]");
    let lower = "priority = 3\nmode = 'line'\nshape = { kind = 'round', radius = '2m' }\nclear.width = '4m'\n\
        meshes = { post = { scale = 2 }, cap.box = [30, 30, 5] }\n\
        [[layers]]\nname = 'posts'\nmesh = 'post'\nmode = 'line'\nexcept = 'gate'\nrandom.offset.y = [0, 40]";
    project.write("base/lower.toml", lower);
    project
}

#[test]
fn chains_namesakes_overrides_and_attachments_keep_their_layouts() {
    let project = knotty();
    let text = read(&project, "scene.toml").unwrap().to_checked_toml().unwrap();
    assert!(text.contains("engine.godot.visible = \"false\"") && text.contains("enabled = false"));
    let before = project.report();
    project.write("scene.toml", text);
    // The scene's post and the preset's larger one now have a name each.
    let after = project.report().to_string().replace("post_2", "post");
    assert_eq!(difference(&before, &serde_json::from_str(&after).unwrap()), None);
}

#[test]
fn mistakes_name_their_file_line_and_key() {
    let project = knotty();
    let error = |name: &str, old: &str, new: &str| {
        let whole = String::from_utf8(project.read(name)).unwrap();
        project.write(name, whole.replace(old, new));
        let error = read(&project, "scene.toml").unwrap_err();
        project.write(name, whole);
        error
    };
    for (name, old, new, start) in [
        ("base/lower.toml", "'4m'", "'-4m'", "base/lower.toml:4: clear.width: "),
        ("styles/upper.toml", "../base/lower", "./upper", "styles/upper.toml:1: preset: presets link in a cycle"),
        ("styles/upper.toml", "lower", "none", "styles/upper.toml:1: preset: base/none.toml: "),
        ("scene.toml", "\"3m\" }]\nover", "\"3x\" }]\nover", "scene.toml:15: splines[0].layers[1].step: "),
        ("scene.toml", "roll = 9", "roll = nan", "scene.toml:13:"),
        ("scene.toml", "length = \"3m\"", "length = 1e99", "scene.toml:14:"),
    ] {
        let error = error(name, old, new);
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn damaged_scenes_are_refused_or_written_back() {
    let (project, mut state) = (knotty(), 7_u64);
    let mut next = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let words: Vec<_> = KNOTTY.split_inclusive([' ', '\n', ',']).collect();
    let mut read_count = 0;
    for _ in 0..1500 {
        let mut damaged = words.clone();
        damaged[next(words.len())] = words[next(words.len())];
        project.write("scene.toml", damaged.concat());
        if let Ok(scene) = read(&project, "scene.toml") {
            scene.to_checked_toml().unwrap_or_else(|error| panic!("{error}\n{}", damaged.concat()));
            read_count += 1;
        }
    }
    assert!(read_count > 50);
}

#[test]
fn a_fill_that_is_turned_off_leaves_the_next_one_its_id() {
    let project = line("closed = true\nfills = [{ enabled = false }, { kind = 'scatter', mesh = 'post' }]");
    assert_eq!(read(&project, "scene.toml").unwrap().presets[0].1.style.fills[1].id, 1);
    assert!(!assert_same_after_memory(&project, "scene.toml").contains("\nid ="));
}

#[test]
fn meshes_without_files_keep_their_settings_and_equal_ones_their_name() {
    let project = Project::new(
        "meshes.rail.scale = 3\n\
        presets.big = { meshes.post.scale = 2, meshes.rail = {}, layers = [{ mesh = 'post' }, { mesh = 'rail' }] }\n\
        presets.plain = { meshes.rail.scale = 1, layers = [{ mesh = 'post' }, { mesh = 'rail' }] }\n\
        splines = [{ preset = 'big', layers = [{ mesh = 'rail' }] }, { preset = 'plain' }]",
    );
    for _ in 0..2 {
        let scene = read(&project, "scene.toml").unwrap();
        let meshes = scene.presets.iter().flat_map(|(_, preset)| &preset.meshes);
        let scales: Vec<_> = meshes.map(|mesh| (mesh.name.as_str(), mesh.source.scale.x)).collect();
        assert_eq!(scales, [("post", 2.0), ("rail", 3.0), ("post", 1.0), ("rail", 1.0)]);
        project.write("scene.toml", scene.to_checked_toml().unwrap());
    }
}

#[test]
fn a_misspelt_zone_or_layer_keeps_its_warning() {
    let text = "presets.fence.layers = [{ name = 'posts', mesh = 'post', except = 'gate' }]\n\
        [[splines]]\npreset = 'fence'\nzones.tunnel = []\nfills = [{ material = 'grass', holes = 'pond' }]\n\
        layers = [{ name = 'post', step = 9 }, { mesh = 'lamp', only = ['tunel', 'tunnel', 'gate'] }]";
    let alone = Surroundings { read_link: &|_| unreachable!(), ground: None };
    let (_, remarks) = SceneFile::parse(Path::new("scene.toml"), text.as_bytes(), &alone).unwrap();
    assert_eq!(remarks.iter().map(|(code, _)| *code).collect::<Vec<_>>(), [c"nothing_to_change", c"unknown_zone"]);
    assert!(remarks[1].1.to_string().contains("`tunel`"));
}

#[test]
fn an_override_keeps_the_name_of_a_layer_that_is_turned_off() {
    let project = line("layers = [{ name = 'off', enabled = false }]\noverrides = [{ layer = 'off', hidden = true }]");
    assert!(assert_same_after_memory(&project, "scene.toml").contains("layer = \"off\""));
}

#[test]
fn a_scene_may_hold_its_presets() {
    let presets = "[presets.base]\nmeshes.post = { scale = 2 }\n\
        layers = [{ name = 'posts', mesh = 'post', mode = 'line', step = '10m', except = 'gate' }]\n\
        [presets.close]\npreset = 'base'\nlayers = [{ name = 'posts', step = '5m' }]\n";
    let report = line(&format!("preset = 'close'\n{presets}")).report();
    assert_eq!(items(&instances(&report["splines"][0], "posts")).count(), 5);
    assert_eq!(items(&report["warnings"]).count(), 0);
    let error = line(&format!("preset = 'close'\n{}", presets.replace("'5m'", "true"))).error();
    assert!(error.starts_with("scene.toml:13: presets.close.layers[0].step: "), "{error}");
}

#[test]
fn a_mesh_across_the_spline_gives_a_warning() {
    let codes = |mesh: &str, layer: &str| {
        let report = line(&format!("layers = [{{ mesh = 'it'{layer} }}]\n[meshes.it]\n{mesh}")).report();
        items(&report["warnings"]).map(|warning| warning["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let panel = "box = [8, 200, 120]";
    assert_eq!(codes(panel, ""), ["wrong_forward"]);
    let (sleeper, slab, turned) = ("box = [25, 260, 15]", "box = [100, 800, 20]", "box = [8, 200, 120]\nforward = 'y'");
    for (mesh, layer) in [(turned, ""), (panel, ", spacing = 90"), (panel, ", length = 8"), (sleeper, ""), (slab, "")] {
        assert!(codes(mesh, layer).is_empty(), "{mesh}{layer}");
    }
}
