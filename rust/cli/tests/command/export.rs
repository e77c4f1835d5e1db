//! `splinelay build`. tests/gltf runs the Khronos validator on what it writes.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use glam::{DVec3, Vec3};
use serde_json::{Value, json};
use splinelay_formats::Inputs;
use splinelay_formats::model::{Model, Pick};

use crate::{Project, STRAIGHT};

const BUILD: &str = "build scene.toml -o out.glb";

impl Project {
    fn exported_json(&self) -> Value {
        let bytes = self.read("out.glb");
        let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        serde_json::from_slice(&bytes[20..20 + length]).unwrap()
    }

    /// Builds, and reads the result back with every node and instance in place.
    pub(crate) fn exported(&self, flags: &str) -> Model {
        self.run(format!("{BUILD} {flags}").trim(), 0);
        Model::read(&self.path("out.glb"), Pick::in_place(None), &mut Inputs::default()).unwrap()
    }
}

pub(crate) fn triangles(model: &Model) -> impl Iterator<Item = [DVec3; 3]> {
    model.parts.iter().flat_map(|part| part.triangles().map(|corners| corners.map(|n| part.positions[n].as_dvec3())))
}

fn bounds(model: &Model) -> (Vec3, Vec3) {
    let positions = model.parts.iter().flat_map(|part| &part.positions);
    positions.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), &p| (min.min(p), max.max(p)))
}

#[test]
fn an_export_is_in_the_world_in_metres_with_y_up() {
    let transform = "transform = { position = [0, 0, 500], rotation = { yaw = 90 }, scale = 2 }\n";
    for (mode, flags, length) in [("curve", "", 18.0), ("line", "", 20.0), ("line", "--merge", 20.0)] {
        let layer = format!("layers = [{{ mesh = \"slab\", mode = \"{mode}\", offset = [0, 100, 0] }}]");
        let (min, max) = bounds(&Project::new(format!("{STRAIGHT}{transform}{layer}")).exported(flags));
        assert!(min.abs_diff_eq(Vec3::new(-2.5, 4.8, 0.0), 1e-4), "{mode} {flags}: {min}");
        assert!(max.abs_diff_eq(Vec3::new(-1.5, 5.2, length), 1e-4), "{mode} {flags}: {max}");
    }
}

#[test]
fn nothing_is_inside_out_even_when_mirrored() {
    for scale in ["1", "[1, -1, 1]", "[1, -1, -1]"] {
        for (mode, flags, volume) in
            [("curve", "", 0.9), ("line", "", 1.0), ("line", "--instancing", 1.0), ("line", "--merge", 1.0)]
        {
            let model =
                Project::with_layer(&format!("mode = \"{mode}\"\nscale = {scale}\nrotation.roll = 30")).exported(flags);
            let signed: f64 = triangles(&model).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((signed - volume).abs() < 1e-4, "{scale} {mode} {flags}: {signed}");
            for part in &model.parts {
                for [a, b, c] in part.triangles() {
                    let face = (part.positions[b] - part.positions[a]).cross(part.positions[c] - part.positions[a]);
                    assert!(face.normalize().dot(part.normals[a]) > 0.99, "{scale} {mode} {flags}");
                }
            }
        }
    }
}

#[test]
fn instanced_and_merged_exports_have_the_same_triangles() {
    let scene = "[meshes.oak]\nfile = \"meshes/trees.glb\"\nnode = \"oak\"\nforward = \"-y\"\npivot = \"base\"\nscale = [1, -2, 1]\n\
                 [[splines]]\npoints = [[0, 0, 0], [900, 400, 300], [2000, 0, 0]]\n\
                 layers = [{ mesh = \"oak\", mode = \"line\", random.rotation = { yaw = [0, 360], roll = [0, 40] } }]";
    let project = Project::new(scene).with_examples();
    let [instanced, merged] = ["", "--merge"].map(|flags| {
        let model = project.exported(flags);
        triangles(&model).map(|[a, b, c]| ((a + b + c) / 3.0, (b - a).cross(c - a))).collect::<Vec<_>>()
    });
    assert_eq!(instanced.len(), merged.len());
    for (centre, area) in instanced {
        assert!(merged.iter().any(|other| other.0.abs_diff_eq(centre, 1e-3) && other.1.abs_diff_eq(area, 1e-3)));
    }
}

#[test]
fn nodes_carry_instancing_lods_actors_and_collision() {
    let project = Project::new("").with_examples();
    let (_, summary) = project.run("build road.toml -o out.glb --instancing", 0);
    assert!(summary.contains(" pieces in ") && summary.contains("wrote out.glb"), "{summary}");
    let root = project.exported_json();
    let nodes = root["nodes"].as_array().unwrap();
    let named = |start: &str| nodes.iter().rfind(|node| node["name"].as_str().unwrap().starts_with(start)).unwrap();
    assert_eq!(root["extensionsUsed"], json!(["EXT_mesh_gpu_instancing", "MSFT_lod"]));
    assert_eq!(root["extensionsRequired"], json!(["EXT_mesh_gpu_instancing"]));
    assert!(summary.contains("note: the export requires EXT_mesh_gpu_instancing"), "{summary}");
    assert_eq!(
        named("street_road")["extras"]["collision"],
        json!({ "type": "query_and_physics", "response": "block_all" })
    );
    assert_eq!(named("street_posts")["extras"]["collision"]["profile"], "BlockAll");
    assert_eq!((named("BusStop_0").get("mesh"), &named("BusStop_0")["extras"]["class"]), (None, &json!("BusStop")));

    let avenue = named("street_avenue")["extensions"].clone();
    let coarser = &nodes[avenue["MSFT_lod"]["ids"][0].as_u64().unwrap() as usize];
    assert!(coarser["name"].as_str().unwrap().ends_with("_LOD1"));
    assert_eq!(coarser["extensions"]["EXT_mesh_gpu_instancing"], avenue["EXT_mesh_gpu_instancing"]);
    assert_eq!(root["images"].as_array().unwrap().len(), 1);

    project.run("build road.toml -o out.glb --merge", 0);
    assert_eq!(project.exported_json()["extensionsUsed"], json!(["MSFT_lod"]));
}

#[test]
fn instances_are_nodes_that_share_a_mesh_unless_there_are_too_many() {
    let project = Project::with_layer("mode = \"line\"\nstep = 100");
    assert!(!project.run(BUILD, 0).1.contains("note"));
    let root = project.exported_json();
    let drawn = root["nodes"].as_array().unwrap().iter().filter(|node| node["mesh"] == 0);
    assert_eq!((drawn.count(), root["meshes"].as_array().unwrap().len(), root.get("extensionsUsed")), (10, 1, None));

    project.write("scene.toml", String::from_utf8(project.read("scene.toml")).unwrap().replace("900", "5000000"));
    assert!(project.run(BUILD, 0).1.contains("note: the export has more than 50000 instances, so it requires EXT_"));
    assert_eq!(project.exported_json()["extensionsRequired"], json!(["EXT_mesh_gpu_instancing"]));
}

#[test]
fn materials_with_one_name_stay_apart_and_looks_apply() {
    let meshes = "meshes = { a.file = \"a/m.obj\", b.file = \"b/m.obj\" }\nmaterials.red.color = \"#ff0000\"\n";
    let layers = "layers = [{ mesh = \"a\" }, { mesh = \"b\" }, { mesh = \"b\", materials = [\"red\"] }]";
    let project = Project::new(format!("{meshes}[[splines]]\npoints = [[0, 0, 0], [100, 0, 0]]\n{layers}"));
    for (folder, color) in [("a", "0 1 0"), ("b", "0 0 1")] {
        project.write(&format!("{folder}/m.obj"), "mtllib m.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
        project.write(&format!("{folder}/m.mtl"), format!("newmtl paint\nKd {color}"));
    }
    let model = project.exported("");
    let looks: Vec<_> = model.materials.iter().map(|m| (m.name.as_str(), m.base_color().truncate())).collect();
    assert_eq!(looks, [("paint", Vec3::Y), ("paint", Vec3::Z), ("red", Vec3::X)]);
}

#[test]
fn a_missing_texture_is_a_warning() {
    let project = Project::with_layer("[materials.top]\ntexture = \"gone.png\"");
    let (_, messages) = project.run(BUILD, 0);
    assert!(
        messages.starts_with("warning: scene.toml:9: materials.top.texture: gone.png: cannot be read"),
        "{messages}"
    );
    assert_eq!(project.report()["warnings"][0]["code"], "missing_texture");
}

#[test]
fn tolerance_decides_the_slicing() {
    let project = Project::with_layer("twist = 1");
    let [off, coarse, fine] =
        ["0", "1cm", "1mm"].map(|t| triangles(&project.exported(&format!("--tolerance {t}"))).count());
    assert!(off == 5 * 12 && off < coarse && coarse < fine, "{off} {coarse} {fine}");
}

#[test]
fn more_vertices_than_16_bits_count_all_arrive() {
    let model = Project::with_layer("mode = \"line\"\nspacing = -199.8").exported("--merge");
    let used: usize = model.parts.iter().map(|part| *part.indices.iter().max().unwrap() as usize + 1).sum();
    assert_eq!(used, 4501 * 24);
}

#[test]
fn a_refused_build_says_why_and_leaves_the_earlier_output() {
    let project = Project::with_layer("").with_examples();
    project.run(BUILD, 0);
    let (earlier, files) = (project.read("out.glb"), project.file_names());
    let forest = "meshes.oak = { file = \"meshes/trees.glb\", node = \"oak\" }\n[[splines]]\n\
                  points = [[0, 0, 0], [\"2000km\", 0, 0]]\nlayers = [{ mesh = \"oak\", mode = \"line\" }]";
    project.write("scene.toml", forest);
    let refusals = [
        (
            format!("{BUILD} --merge --memory-budget 900GiB"),
            "above the 4 GiB that a GLB can hold, and splines[0].layers[0] makes",
        ),
        (format!("{BUILD} --merge"), "budget"),
        ("build road.toml -o out.glb --memory-budget 100KiB".to_owned(), "budget"),
        ("build road.toml -o out.glb --preview road.toml/a.png --size 8x8".to_owned(), "a.png: cannot be written"),
        ("build road.toml -o out.glb --preview a.png --at 5km".to_owned(), "--at is not on `street`"),
        ("build road.toml -o meshes/trees.glb".to_owned(), "is one of the scene's own files"),
    ];
    for (line, expected) in refusals {
        let (_, error) = project.run(&line, 1);
        assert!(error.contains(expected), "{line}: {error}");
        assert!(project.read("out.glb") == earlier && project.file_names() == files, "{line}");
    }
}

#[test]
fn a_killed_build_leaves_a_whole_file() {
    let project = Project::with_layer("");
    project.run(BUILD, 0);
    let earlier = project.read("out.glb");
    // The warning comes just before the writing, and the picture takes far longer than the kill.
    let slow =
        "layers = [{ mesh = \"slab\", mode = \"line\", spacing = -199.99 }, { mesh = \"slab\", spacing = -200 }]";
    project.write("scene.toml", format!("{STRAIGHT}{slow}"));
    let mut child =
        project.command(&format!("{BUILD} --merge --preview a.png")).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap().starts_with("warning"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(project.read("out.glb") == earlier);
}

#[test]
fn watch_follows_the_scene_and_its_meshes_and_outlives_errors() {
    struct Watcher(std::process::Child);
    impl Drop for Watcher {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let scene =
        "meshes.m.file = \"m.obj\"\n[[splines]]\npoints = [[0, 0, 0], [100, 0, 0]]\nlayers = [{ mesh = \"m\" }]";
    let project = Project::new(scene);
    let mut watcher = Watcher(project.command(&format!("{BUILD} --watch")).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(watcher.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next_build = || lines.by_ref().take_while(|line| !line.starts_with("watching")).collect::<String>();

    assert!(next_build().contains("m.obj: cannot be read"));
    project.write("m.obj", "v 0 0 0\nv 0.5 0 0\nv 0 1 0\nf 1 2 3");
    assert!(next_build().starts_with("2 pieces in 1 group"));
    let good = project.read("out.glb");
    project.write("scene.toml", "[[splines");
    assert!(next_build().starts_with("error: scene.toml:1") && project.read("out.glb") == good);
    project.write("scene.toml", scene.replace("100", "200"));
    assert!(next_build().starts_with("4 pieces") && project.read("out.glb") != good);
}
