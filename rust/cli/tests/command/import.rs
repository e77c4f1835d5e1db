//! `import`, and a Dagor class in the place of a preset.

use crate::{Project, STRAIGHT};

fn profile(obj: &str, options: &str) -> String {
    let project = Project::new("");
    project.write("a.obj", obj);
    let preset = project.run(format!("import a.obj {options}").trim(), 0).0;
    project.write("preset.toml", &preset);
    project.write("scene.toml", format!("{STRAIGHT}preset = 'preset.toml'"));
    project.report();
    preset.split_once("[[lofts]]").unwrap().1.split_whitespace().collect()
}

fn refusal(obj: &str, options: &str) -> String {
    let project = Project::new("");
    project.write("a.obj", obj);
    project.run(format!("import a.obj {options}").trim(), 1).1
}

#[test]
fn a_polyline_is_chained_from_left_to_right_in_any_upright_or_level_plane() {
    let wanted = "closed=falseprofile=[[-100,0],[0,-7],[250,30],]";
    assert_eq!(profile("v 2.5 0.3 4\nv -1 0 4\nv 0 -0.07 4\nl 1 3\nl 2 3\n", ""), wanted);
    assert_eq!(profile("v 0 0.3 2.5\r\nv 0 -0.07 0\r\nv 0 0 -1\r\nl -3 -2 -1\r\n", ""), wanted);
    assert_eq!(profile("v -1 0 0\nv 0 0 0.07\nv 2.5 0 -0.3\nl 1 2 3\n", "--as profile"), wanted);
}

#[test]
fn a_face_or_a_loop_is_closed_and_faces_outward() {
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 0\nvn 0 0 1\n";
    for outline in ["f 1//1 2//1 3//1 4//1", "f 4 3 2 1", "f 1 2 3\nf 5 3 4", "l 1 2 3 4 5"] {
        assert_eq!(profile(&format!("{square}{outline}"), ""), "closed=trueprofile=[[0,0],[0,100],[100,100],[100,0],]");
    }
}

#[test]
fn what_is_not_one_flat_outline_is_refused() {
    let points = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\n";
    let two = format!("{points}o kerb\nl 1 2\no rail\nl 3 4\n");
    assert!(
        refusal(&two, "--as profile")
            .contains("has several outlines, or a hole; expected one outline; --node picks one")
    );
    assert!(refusal(&two, "--node curb").contains("has no node named `curb`"));
    assert_eq!(profile(&two, "--node kerb --as profile"), "closed=falseprofile=[[0,0],[100,0],]");
    assert!(refusal(&format!("{points}l 1 2 3 4"), "--as profile").contains("is not flat"));
    assert!(refusal(&format!("{points}l 1 2 3\nl 2 4"), "--as profile").contains("forks at [1.0, 0.0, 0.0]"));
    assert!(refusal(&format!("{points}l 1 9"), "").contains("a.obj:5: l: expected one of the 4 vertices"));
    assert!(refusal(points, "").contains("has no outline"));
}

#[test]
fn a_class_and_its_printed_preset_give_the_same_export() {
    let project = Project::new("").with_examples();
    let (preset, warnings) = project.run("import styles/hill_road.spline.blk", 0);
    assert_eq!(warnings, "");
    project.write("styles/printed.toml", preset);
    let scene = String::from_utf8(project.read("hill_road_dagor.toml")).unwrap();
    project.write("scene.toml", scene.replace("hill_road.spline.blk", "printed.toml"));
    project.run("build hill_road_dagor.toml -o class.glb", 0);
    project.run("build scene.toml -o printed.glb", 0);
    assert!(project.read("class.glb") == project.read("printed.glb"));
}

#[test]
fn includes_follow_the_named_folders_and_messages_name_the_class() {
    let project = Project::new(format!("{STRAIGHT}preset = 'styles/a.spline.blk'"));
    project.write("styles/a.spline.blk", "obj_generate{ stage:i=1\n  include '%parts/object.blk'\n}");
    project.write("parts/object.blk", "\nobject{ name:t=slab }");
    assert!(project.error().contains("a.spline.blk:2:3: cannot include `%parts/object.blk`"));
    for command in ["import styles/a.spline.blk", "layout scene.toml"] {
        let (out, err) = project.run(&format!("{command} --mount parts=parts"), 0);
        assert!(
            out.contains("\"slab\"") && err.contains("a.spline.blk:1:15: obj_generate[0].stage: is ignored"),
            "{err}"
        );
    }
    project.write("parts/object.blk", "\nobject{ name:t=slap }");
    let error = project.run("layout scene.toml --mount parts=parts", 1).1;
    assert!(error.contains("object.blk:2:9: obj_generate[0].object[0].name") && error.contains("`slab`"), "{error}");
}
