//! `bake`: the same bytes however the work is split, stopped or repeated.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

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
    assert!(named.iter().all(|&name| files.contains_key(name)) && files.len() == named.len() + cells.len() + 2);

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

#[test]
fn an_edit_rewrites_its_cells_and_removes_those_that_emptied() {
    let project = Project::new(SCENE);
    project.run("bake scene.toml --out out", 0);
    project.write("out/near_notes.glb", "mine");
    project
        .write("scene.toml", SCENE.replace("far = true", "far = true, hidden = [{ begin = '185m', length = '20m' }]"));
    // The third cell of trees, and the kerb's, whose chunks are baked again after any edit.
    assert!(project.run("bake scene.toml --out out", 0).1.starts_with("wrote 2 cells to out, with 3 up to date"));
    project.run("bake scene.toml --out fresh", 0);
    project.write("fresh/near_notes.glb", "mine");
    assert!(files(&project, "out") == files(&project, "fresh"));

    assert!(project.run("bake scene.toml --out out --from 2,0 --to 1,0", 1).1.contains("--from must not be past --to"));
    assert!(project.run("bake scene.toml --out out --cell-size 64", 2).1.contains("expected whole metres"));
}
