//! `bake`: the same bytes however the work is split, stopped or repeated.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};
use splinelay_core::Serial;
use splinelay_core::far::{AtlasDef, Cell, Grid};
use splinelay_formats::Inputs;
use splinelay_formats::bake::{Bake, CellRange, Destination, Survey};
use splinelay_formats::scene::{SceneOptions, Stage};

use crate::Project;

/// Trees every 10 m from x = -5 m to 195 m at y = 70 m, and a kerb in the row of cells below.
const SCENE: &str = r#"
meshes = { "fir & \"pine\"" = { box = [200, 200, 800], pivot = "base" }, kerb = { box = [200, 20, 10] } }
[[splines]]
points = [["-5m", "70m", 0], ["195m", "70m", 0]]
layers = [{ mesh = "fir & \"pine\"", mode = "line", step = "10m", far = true }]
[[splines]]
points = [["5m", "5m", 0], ["15m", "5m", 0]]
layers = [{ mesh = "kerb" }]
"#;

fn files(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = ["", "stamps"].into_iter().flat_map(|inner| fs::read_dir(project.path(folder).join(inner)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().display().to_string(), fs::read(path).unwrap())).collect()
}

#[test]
fn each_cell_gets_its_files_and_a_line_in_the_manifest() {
    let project = Project::new(SCENE);
    assert!(project.run("bake scene.toml --out out", 0).1.starts_with("wrote 6 cells to out, with 0 up to date"));
    let files = files(&project, "out");
    let manifest: Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
    let cells = manifest["cells"].as_array().unwrap();
    let listed: Vec<_> = cells.iter().map(|cell| json!([cell["x"], cell["index"], cell["far_instances"]])).collect();
    assert_eq!(json!(listed), json!([[0, 0, 0], [-1, null, 1], [0, 64, 6], [1, 65, 7], [2, 66, 6], [3, 67, 1]]));
    assert_eq!(manifest["atlas"], json!({ "file": "uberlod_atlas.png", "size": 16.0 }));
    let named: Vec<_> =
        cells.iter().flat_map(|cell| ["near", "far", "xml"].map(|key| cell[key].as_str())).flatten().collect();
    assert!(named.iter().all(|&name| files.contains_key(name)) && files.len() == named.len() + cells.len() + 3);

    let xml = String::from_utf8_lossy(&files["uberlod_node_1_-1_-64_64_0_128.xml"]);
    assert!(xml.contains(r#"<instance mesh="fir &#38; &#34;pine&#34;" x="-5.000" y="70.000" z="0.000""#), "{xml}");
    assert_eq!(image::load_from_memory(&files["uberlod_atlas.png"]).unwrap().width(), 256);
}

#[test]
fn split_stopped_or_repeated_it_gives_the_same_bytes() {
    let project = Project::new(SCENE);
    project.run("bake scene.toml --out whole --threads 1", 0);
    assert!(project.run("bake scene.toml --out split --from 1,-9 --threads 3", 0).1.starts_with("wrote 3 cells"));
    project.run("bake ./scene.toml --out split --from -9,0 --to 0,1", 0);
    assert!(files(&project, "whole") == files(&project, "split"));

    // What a kill or a careless copy can leave.
    fs::remove_file(project.path("split/stamps/1_0.stamp")).unwrap();
    project.write("split/.splinelay-near_1_0_0_64_64_128.glb.a1B2c3", "half");
    project.write("split/uberlod_node_1_1_64_64_128_128.xml", "cut short");
    assert!(project.run("bake scene.toml --out split", 0).1.starts_with("wrote 2 cells to split, with 4 up to date"));
    assert!(files(&project, "whole") == files(&project, "split"));
}

/// Rows of posts, which stand on a deck, which lies on a slope of slabs. A later road cuts gaps in them all.
fn layered_scene() -> String {
    let slabs =
        |points: &str, on: &str| format!("[[splines]]\npoints = {points}\nlayers = [{{ mesh = 'slab'{on} }}]\n");
    let row = |number: i32| {
        let (y, scale) = (5 + 2000 * number, 1 + number % 3);
        let look = format!("mesh = 'post', mode = 'line', step = 10, far = true, scale = {scale}");
        let layers = format!("layers = [{{ {look}, ground.on = 'splines' }}]");
        format!("[[splines]]\npoints = [['5m', '{y}m', 0], ['105m', '{y}m', 0]]\n{layers}\n")
    };
    let meshes = "meshes = { post = { box = [8, 8, 100] }, slab = { box = [400, 400, 20] } }\n";
    let road =
        "[[splines]]\npoints = [['80m', 0, 0], ['80m', '30km', 0]]\npriority = 1\nclear.generated_width = '4m'\n";
    let slope = slabs("[['-200m', '5m', 100], ['100m', '5m', 400]]", "");
    let deck =
        slabs("[['20m', '5m', 0], ['100m', '5m', 0]]", ", mode = 'line', ground.on = 'splines', offset = [0, 0, 200]");
    [meshes.into(), slope, deck, (0..12).map(row).collect(), road.into()].concat()
}

#[test]
fn splines_clear_and_land_on_each_other_whatever_the_batches() {
    let project = Project::new(layered_scene());
    project.run("bake scene.toml --out one --tile-size 32", 0);
    // The whole layout does not fit in this budget.
    project.run("layout scene.toml --memory-budget 300KiB", 1);
    project.run("bake scene.toml --out many --tile-size 32 --memory-budget 300KiB", 0);
    assert!(files(&project, "one") == files(&project, "many"));

    // Against the layout of the whole scene at once, for a cell that is baked alone.
    project.run("bake scene.toml --out alone --tile-size 32 --from 1,0 --to 1,0", 0);
    let xml = String::from_utf8(project.read("alone/uberlod_node_0_1_64_0_128_64.xml")).unwrap();
    let number = |line: &str, key: &str| line.split(key).nth(1)?.split('"').nth(1)?.parse::<f64>().ok();
    let baked: Vec<_> = xml.lines().filter_map(|line| Some([number(line, " x=")?, number(line, " z=")?])).collect();
    let report = project.report();
    let posts = report["splines"][2]["groups"][0]["instances"].as_array().unwrap().iter();
    let posts = posts.map(|post| [0, 2].map(|axis| post["position"][axis].as_f64().unwrap() / 100.0));
    let posts: Vec<_> = posts.filter(|[x, _]| *x >= 64.0).collect();
    assert_eq!(baked.len(), posts.len());
    assert!(baked.as_flattened().iter().zip(posts.as_flattened()).all(|(a, b)| (a - b).abs() < 0.001));
    assert!(baked.iter().all(|[x, _]| (x - 80.0).abs() > 1.9) && baked.iter().any(|[_, z]| *z > 5.0));
}

#[test]
fn an_edit_rewrites_its_cells_and_removes_those_that_emptied() {
    let project = Project::new(SCENE);
    project.run("bake scene.toml --out out", 0);
    project.write("out/near_notes.glb", "mine");
    project
        .write("scene.toml", SCENE.replace("far = true", "far = true, hidden = [{ begin = '185m', length = '20m' }]"));
    // The third cell of trees, and the kerb's, whose chunks are baked again after any edit.
    let (_, summary) = project.run("bake scene.toml --out out", 0);
    assert!(summary.starts_with("wrote 2 cells to out, with 3 up to date"), "{summary}");
    assert!(
        summary.contains("\nremoved 3 files that the scene needs no more: near_1_3_192_64_256_128.glb, "),
        "{summary}"
    );
    project.run("bake scene.toml --out fresh", 0);
    project.write("fresh/near_notes.glb", "mine");
    assert!(files(&project, "out") == files(&project, "fresh"));

    assert!(project.run("bake scene.toml --out out --from 2,0 --to 1,0", 1).1.contains("--from must not be past --to"));
    assert!(project.run("bake a.map --output out", 1).1.contains("a map is not baked"));
    assert!(project.run("bake scene.toml --out out --cell-size 64", 2).1.contains("expected whole metres"));
}

impl Project {
    fn assert_next_bake_is_fresh(&self) {
        assert!(self.run("bake scene.toml --out out", 0).1.starts_with("wrote 1 cell "));
        self.run("bake scene.toml --out fresh", 0);
        assert!(files(self, "out") == files(self, "fresh"));
    }
}

#[test]
fn a_save_during_a_bake_is_seen_by_the_next() {
    let project = Project::new(SCENE);
    Stage::open(
        &project.path("scene.toml"),
        &SceneOptions::default(),
        &mut Inputs::default(),
        &Serial,
        |stage, inputs| {
            project.write("scene.toml", SCENE.replace("\"15m\"", "\"25m\""));
            let survey = Survey::take(stage, Grid::default(), &Serial)?;
            let bake = Bake::plan(stage.scene(), survey, &AtlasDef::default(), Default::default(), &Serial)?;
            let kerb = Cell { x: 0, y: 0 };
            let range = CellRange { from: kerb, to: kerb };
            bake.write(
                stage,
                inputs,
                &Destination { folder: &project.path("out"), range, replaces: false },
                &Serial,
                &|_| (),
            )
        },
    )
    .unwrap();
    assert!(project.run("bake scene.toml --out out --from 0,0 --to 0,0", 0).1.starts_with("wrote 1 cell "));
    project.run("bake scene.toml --out fresh", 0);
    assert!(project.read("out/near_0_0_0_0_64_64.glb") == project.read("fresh/near_0_0_0_0_64_64.glb"));
}

#[test]
fn files_that_trade_names_are_a_change() {
    let meshes = "meshes = { a.file = 'a.obj', b.file = 'b.obj' }\n";
    let spline = "[[splines]]\npoints = [['5m', '5m', 0], ['15m', '5m', 0]]\nlayers = [{ mesh = 'a' }]";
    let project = Project::new(format!("{meshes}{spline}"));
    let [low, high] = [1, 2].map(|height| format!("v 0 0 0\nv 1 0 0\nv 0 {height} 0\nf 1 2 3"));
    project.write("a.obj", &low);
    project.write("b.obj", &high);
    project.run("bake scene.toml --out out", 0);
    project.write("a.obj", &high);
    project.write("b.obj", &low);
    project.assert_next_bake_is_fresh();
}

/// A kerb in one cell, which none of the cells of [`SCENE`] is.
const ELSEWHERE: &str = r#"
meshes.kerb.box = [200, 20, 10]
splines = [{ points = [["5m", "330m", 0], ["15m", "330m", 0]], layers = [{ mesh = "kerb" }] }]
"#;

#[test]
fn another_scenes_bake_is_replaced_only_on_request() {
    let project = Project::new(SCENE);
    project.run("bake scene.toml --out out", 0);
    let before = files(&project, "out");
    for other in ["other.toml", "other/scene.toml"] {
        project.write(other, ELSEWHERE);
        let (_, error) = project.run(&format!("bake {other} --out out"), 1);
        assert!(error.contains("another scene, ../scene.toml") && error.contains("--replace"), "{error}");
        assert!(files(&project, "out") == before);
    }
    assert!(project.run("bake other.toml --out out --replace", 0).1.contains("removed 17 files"));
    project.run("bake other.toml --out fresh", 0);
    assert!(files(&project, "out") == files(&project, "fresh"));

    // A folder that was moved is still the scene's.
    fs::rename(project.path("out"), project.path("other/out")).unwrap();
    assert!(project.run("bake other.toml --out other/out", 0).1.starts_with("wrote 0 cells"));
}

#[test]
fn files_that_no_bake_wrote_are_neither_replaced_nor_removed() {
    let project = Project::new(ELSEWHERE);
    project.write("web/manifest.json", "mine");
    assert!(project.run("bake scene.toml --out web", 1).1.contains("manifest.json: is not on record"));
    assert_eq!(fs::read_dir(project.path("web")).unwrap().count(), 1);
    assert_eq!(project.read("web/manifest.json"), b"mine");

    let mine = ["out/uberlod_atlas.png", "out/near_9_9_576_576_640_640.glb", "out/stamps/9_9.stamp"];
    mine.iter().for_each(|name| project.write(name, "mine"));
    for _ in 0..2 {
        assert!(!project.run("bake scene.toml --out out", 0).1.contains("removed"));
    }
    assert!(mine.iter().all(|name| project.read(name) == b"mine"));
}

#[test]
fn a_file_that_was_put_over_the_manifest_or_the_ledger_is_replaced_only_on_request() {
    let project = Project::new(ELSEWHERE);
    project.run("bake scene.toml --out out", 0);
    let before = files(&project, "out");
    for name in ["out/manifest.json", "out/stamps/ledger.json"] {
        project.write(name, r#"{ "name": "mine" }"#);
        assert!(project.run("bake scene.toml --out out", 1).1.contains(".json: is not on record"));
        assert_eq!(project.read(name), br#"{ "name": "mine" }"#);
        project.run("bake scene.toml --out out --replace", 0);
        assert!(files(&project, "out") == before);
    }
}

#[test]
fn the_scenes_own_files_are_safe_even_if_a_bake_wrote_them() {
    let project = Project::new(ELSEWHERE);
    project.run("bake scene.toml --out out", 0);
    let cell = "out/near_5_0_0_320_64_384.glb";
    let before = project.read(cell);
    let reusing = format!("meshes.old.file = '{cell}'{ELSEWHERE}");
    project.write("scene.toml", &reusing);
    assert!(project.run("bake scene.toml --out out --replace", 1).1.contains("is one of the scene's own files"));
    project.write("scene.toml", reusing.replace("330m", "30m"));
    project.run("bake scene.toml --out out --replace", 0);
    assert!(project.read(cell) == before);
}
