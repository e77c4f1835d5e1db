//! The four defaults that format 2 changed. A file without a `format` has the newest.

use glam::DVec3;

use super::{instances, rotation, segments};
use crate::{Project, column};

/// Gives what `measure` finds in format 1, and in format 2.
fn in_each_format<T: PartialEq + std::fmt::Debug>(scene: &str, measure: impl Fn(&Project) -> T) -> [T; 2] {
    let [first, second, newest] = ["format = 1\n", "format = 2\n", ""].map(|format| {
        let project = Project::new(format!("{format}meshes.slab.box = [200, 50, 20]\n{scene}"));
        project.write("ramp.obj", "v -9 -1 -5\nv 9 1 -5\nv 9 1 5\nv -9 -1 5\nf 1 3 2\nf 1 4 3\n");
        project.write("old.toml", "format = 1\nlayers = [{ name = \"a\", mesh = \"slab\", ground = true }]");
        project.write("kit.gltf", KIT);
        measure(&project)
    });
    assert_eq!(second, newest);
    [first, second]
}

/// One triangle of 1 m in a node that is moved 6 m aside and doubled, with a LOD beside it.
const KIT: &str = r#"{"asset": {"version": "2.0"},
"nodes": [{"name": "wall_LOD0", "mesh": 0, "translation": [0, 0, 6], "scale": [2, 2, 2]},
          {"name": "wall_LOD1", "mesh": 0, "translation": [0, 0, 6], "scale": [2, 2, 2]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"#;
const STRAIGHT: &str = "[[splines]]\npoints = [[0, 0, 0], [600, 0, 0]]\n";

fn is_stepped(project: &Project) -> bool {
    let pieces = segments(&project.spline(), 0);
    column(&pieces, "/start/position/2") == column(&pieces, "/end/position/2")
}

#[test]
fn a_bent_layer_on_the_ground_made_steps() {
    let scene = |style: &str| format!("ground.file = \"ramp.obj\"\n{STRAIGHT}{style}");
    assert_eq!(in_each_format(&scene("layers = [{ mesh = \"slab\", ground = true }]"), is_stepped), [true, false]);
    // Each file keeps its own format, whichever links to it.
    let linked = scene("preset = \"old.toml\"\nlayers = [{ name = \"a\", ground.above = 500 }]");
    assert_eq!(in_each_format(&linked, is_stepped), [true, true]);
}

#[test]
fn an_upright_actor_did_not_turn() {
    let scene = format!("{STRAIGHT}actors = [{{ class = \"Lamp\", vertical_align = true, rotation.yaw = 90 }}]");
    let heading = |project: &Project| (rotation(&project.report()["splines"][0]["actors"][0]) * DVec3::X).round();
    assert_eq!(in_each_format(&scene, heading), [DVec3::X, DVec3::Y]);
}

#[test]
fn roll_and_scale_overshot() {
    let points = "[0, 0, 0], [900, 0, 0], { position = [1800, 0, 0], scale = 3, roll = 20 }, { position = [2700, 0, 0], scale = 3, roll = 20 }";
    let scene =
        format!("[[splines]]\npoints = [{points}]\nlayers = [{{ mesh = \"slab\", mode = \"line\", step = 20 }}]");
    let are_within = |project: &Project| {
        let pieces = instances(&project.spline(), 0);
        let is_scale_within = column(&pieces, "/scale/1").iter().all(|scale| (1.0..=3.0).contains(scale));
        let rolls = super::items(&pieces).map(|piece| (rotation(piece) * DVec3::Z).y.asin().to_degrees());
        [is_scale_within, rolls.into_iter().all(|roll| (-0.001..20.001).contains(&roll))]
    };
    assert_eq!(in_each_format(&scene, are_within), [[false; 2], [true; 2]]);
}

#[test]
fn a_picked_node_kept_its_place_in_its_file() {
    let scene =
        format!("meshes.wall = {{ file = \"kit.gltf\", node = \"wall\" }}\n{STRAIGHT}layers = [{{ mesh = \"wall\" }}]");
    let farthest = |project: &Project| {
        let vertices = project.glb("").vertices::<3>("spline_0", "NORMAL");
        vertices.iter().map(|(at, _)| at.round()).fold(DVec3::MIN, DVec3::max)
    };
    assert_eq!(in_each_format(&scene, farthest), [DVec3::new(600.0, 600.0, 200.0), DVec3::new(600.0, 0.0, 200.0)]);
}
