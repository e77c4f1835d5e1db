//! `build`, `layout` and `paint` on a map.

use serde_json::{Value, json};

use crate::Project;

const FLOOR: &str = "{\r\n{\r\npatchDef3\r\n{\r\nsand\r\n( 3 3 0 0 0 0 0 )\r\n(\r
( ( 0 0 0 0 0 ) ( 0 50 0 0 1 ) ( 0 100 0 0 2 ) )\r
( ( 50 0 0 1 0 ) ( 50 50 0 1 1 ) ( 50 100 0 1 2 ) )\r
( ( 100 0 0 2 0 ) ( 100 50 0 2 1 ) ( 100 100 0 2 2 ) )\r\n)\r\n}\r\n}\r\n}\r\n";

fn project() -> Project {
    let project = Project::new("");
    project.write("a.MAP", FLOOR);
    project
}

fn built(project: &Project, options: &str) -> Value {
    project.run(format!("build a.MAP -o a.glb {options}").trim(), 0);
    let glb = project.read("a.glb");
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice(&glb[20..20 + length]).unwrap()
}

#[test]
fn a_map_is_built_in_metres_with_its_textures_as_materials() {
    let project = project();
    let gltf = built(&project, "--map-unit 1m --zero-subdivisions control-points");
    let positions = &gltf["accessors"][0];
    assert_eq!(
        json!([positions["count"], positions["min"], positions["max"]]),
        json!([9, [0.0, 0.0, -100.0], [100.0, 0.0, 0.0]])
    );
    assert_eq!([&gltf["materials"][0]["name"], &gltf["nodes"][0]["name"]], ["sand", "patch_0"]);
    assert!(gltf["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"].is_number());

    let positions = &built(&project, "")["accessors"][0];
    assert_eq!((&positions["count"], positions["max"][0].as_f64().unwrap() as f32), (&json!(4), 2.54));
}

#[test]
fn paint_changes_only_its_points_and_shows_in_the_list_and_the_preview() {
    let project = project();
    let middle_pixel = || {
        project.run("build a.MAP --preview a.png --size 32x32 --view -90,-90", 0);
        image::load_from_memory(&project.read("a.png")).unwrap().to_rgb8().get_pixel(16, 16).0.map(i32::from)
    };
    let white = middle_pixel();
    let points = "--point 1,0 --point 1,1 --point 1,2";
    project.run(&format!("paint a.MAP --patch 0 {points} --color 1,0,0,1 -o a.MAP"), 0);
    let wanted = ["50 0 0 1 0", "50 50 0 1 1", "50 100 0 1 2"]
        .iter()
        .fold(FLOOR.replace("Def3", "Def3WS"), |map, point| map.replace(point, &format!("{point} 1 0 0 1")));
    assert_eq!(String::from_utf8(project.read("a.MAP")).unwrap(), wanted);
    let report: Value = serde_json::from_str(&project.run("layout a.MAP", 0).0).unwrap();
    assert_eq!(report["patches"][0]["points"][4]["color"], json!([1.0, 0.0, 0.0, 1.0]));
    let red = middle_pixel();
    assert!((red[0] - white[0]).abs() < 15 && red[1] < white[1] - 20, "{white:?} {red:?}");

    project.run(&format!("paint a.MAP --patch 0 {points} --color 1,1,1,0 -o a.MAP"), 0);
    assert!(middle_pixel()[0] < white[0] - 15);
}

#[test]
fn a_failed_command_says_why_and_writes_nothing() {
    let project = project();
    let error = |line: &str, status: i32| project.run(line, status).1;
    assert!(
        error("paint a.MAP --patch 1 --point 0,0 --color 1,1,1,1 -o b.map", 1)
            .contains("patch: expected 0 to 0, found 1")
    );
    assert!(
        error("paint a.MAP --patch 0 --point 0,3 --color 1,1,1,1 -o b.map", 1)
            .contains("row: expected 0 to 2, found 3")
    );
    assert!(error("paint a.MAP --patch 0 --point 0,0 --color 255,0,0,1 -o b.map", 2).contains("from 0 to 1"));
    project.write("a.MAP", FLOOR.replace("3 3 0 0", "3 3 256 256"));
    assert!(error("build a.MAP -o a.glb --memory-budget 1MiB", 1).contains("above the budget"));
    project.write("a.MAP", FLOOR.replace("3 3 0 0", "3 3 9999999 4"));
    assert!(error("build a.MAP -o a.glb", 1).starts_with("error: a.MAP:6:7: expected a whole number of subdivisions"));
    assert_eq!(project.file_names(), ["a.MAP", "scene.toml"]);
}
