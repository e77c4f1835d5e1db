//! Bad input and bad usage.

use crate::{Project, STRAIGHT};

#[test]
fn a_bad_layer_setting_names_its_line_and_key() {
    let cases = [
        ("spaceing = 3", "spaceing: unknown key; did you mean `spacing`?"),
        ("Spacing = 3", "Spacing: unknown key; did you mean `spacing`?"),
        ("mode = \"lien\"", "mode: unknown value `lien`; did you mean `line`?"),
        ("mode = \"instanced\"", "mode: unknown value `instanced`; expected one of `curve`, `line`"),
        ("spacing = \"3ft\"", "spacing: expected a length"),
        ("spacing = \"1,5m\"", "spacing: expected a length"),
        ("spacing = nan", "spacing: expected a length"),
        ("twist = inf", "twist: expected a finite number, found inf"),
        ("offset = [1, 2]", "offset: expected [x, y, z], found a list of 2"),
        ("rotation = [0, 0, 90]", "rotation: expected degrees in a table"),
        ("every = -1", "every: expected a whole number from 0 to"),
        ("every = 0", "every: expected 1 or more, found 0"),
        ("hidden = [{ from = 1, to = 2, length = 3 }]", "hidden[0].to: expected `length` or `to`, found both"),
        ("hidden = [{}, { length = -3 }]", "hidden[1].length: expected a number from 0"),
        ("hidden = [{ from = 1e30 }]", "hidden[0].from: expected a number from"),
        ("hidden = [{ from = { plus = 1 } }]", "hidden[0].from: expected one of"),
        ("random = { scale = { x = [1, 1e9] } }", "random.scale.x: expected a number from"),
        ("random = { rotation = { yow = [1, 2] } }", "random.rotation.yow: unknown key; did you mean `yaw`?"),
    ];
    for (setting, expected) in cases {
        let error = Project::with_layer(setting).error();
        assert!(error.starts_with(&format!("scene.toml:8: splines[0].layers[0].{expected}")), "{error}");
    }
}

#[test]
fn a_bad_scene_names_its_line_and_key() {
    let cases = [
        ("novelty = 1\nformat = 3".to_owned(), ":2: format: format 3 is newer than this version"),
        ("# nothing".to_owned(), ": is empty"),
        ("format = \"1\"".to_owned(), ":1: format: expected a number from 1 to 2, found \"1\""),
        ("[splines]".to_owned(), ":1: splines: expected a list, in [ ] or under a [[double]] header"),
        ("\nformat = = 1".to_owned(), ":2: "),
        ("[meshes.a]\nfile = \"art\\mesh.glb\"".to_owned(), "write paths with / or between single quotes"),
        ("[meshes.a]\nfile = \"gone.glb\"".to_owned(), ":2: meshes.a.file: gone.glb: cannot be read"),
        ("[meshes.a]\nfile = \"a.stl\"".to_owned(), "expected a .glb, .gltf, .fbx or .obj file"),
        ("[meshes.a]\nbox = [1, 1, 1]\nscale = 1e9".to_owned(), ":3: meshes.a.scale: expected a number from"),
        ("[meshes.a]".to_owned(), ":1: meshes.a: expected a `file` or a `box`"),
        ("materials.a.color = [255, 0, 0]".to_owned(), ":1: materials.a.color[0]: expected a number from 0 to 1"),
        (format!("{STRAIGHT}layers = [{{ mesh = \"slap\" }}]"), "`slap`; did you mean `slab`?"),
        (format!("{STRAIGHT}preset = \"scene.toml\""), ":4: splines: unknown key"),
        (format!("{STRAIGHT}actors = [{{ twist = 1e9 }}]"), ":6: splines[0].actors[0].twist: expected"),
        (STRAIGHT.replace("[900, 0, 0]", "\n[1e30, 0, 0]"), ":6: splines[0].points[1]: expected a number from"),
        (STRAIGHT.replace("[900, 0, 0]", "{ roll = 3 }"), ":5: splines[0].points[1]: expected a `position`"),
        (format!("a = {}", "[".repeat(100_000)), ":1: "),
    ];
    for (scene, expected) in cases {
        let error = Project::new(scene).error();
        assert!(error.starts_with("scene.toml") && error.contains(expected), "{error}");
    }
    assert!(Project::new(b"[[splines]]\nname = \"caf\xe9\"").error().contains(":2: splines[0].name: is not UTF-8"));
}

#[test]
fn an_oversized_scene_is_refused_unread() {
    let project = Project::new("");
    std::fs::File::create(project.path("scene.toml")).unwrap().set_len(65 << 20).unwrap();
    assert_eq!(project.error(), "scene.toml: holds 65.0 MiB, and the limit for such a file is 64.0 MiB");
}

#[test]
fn the_budget_covers_all_splines_together() {
    let spline =
        "[[splines]]\npoints = [[0, 0, 0], [\"20km\", 0, 0]]\nlayers = [{ mesh = \"slab\", mode = \"line\" }]\n";
    Project::new(format!("{STRAIGHT}{spline}")).run("layout scene.toml --memory-budget 2MiB", 0);
    let (_, error) =
        Project::new(STRAIGHT.to_owned() + &spline.repeat(5)).run("layout scene.toml --memory-budget 2MiB", 1);
    assert!(error.contains("above the budget") && error.contains("other splines took"), "{error}");
}

#[test]
fn a_flood_of_warnings_is_whole_in_the_report_and_short_on_the_terminal() {
    let (report, messages) = Project::new("[[splines]]\n".repeat(1000)).run("layout scene.toml", 0);
    assert_eq!((report.matches("empty_spline").count(), messages.matches("warning:").count()), (1000, 21));
}

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::new(STRAIGHT);
    let lines = [
        "raycast",
        "layout scene.toml --threads 0",
        "layout scene.toml --memory-budget 12",
        "new",
        "build scene.toml --preview a.png --lods",
        "build scene.toml -o scene.toml",
        "build scene.toml -o a.glb --wireframe",
        "build scene.toml -o a.glb --tolerance nan",
        "build scene.toml --preview a.png --size 0x10",
        "build scene.toml --preview a.png --at 101%",
        "build scene.toml --eye 1m,0,0",
        "build scene.toml --eye 1m,0,0 --look-at 100,0,0",
        "build scene.toml --eye 1m,0 --look-at 0,0,0",
        "build scene.toml --eye nan,0,0 --look-at 0,0,0",
        "build scene.toml --eye 1m,0,0 --look-at 0,0,0 --view 0,0",
        "build scene.toml --eye 1m,0,0 --look-at 0,0,0 -o a.glb",
        "import a.csv --width 7",
    ];
    for line in lines {
        assert!(project.run(line, 2).1.starts_with("error: "), "{line}");
    }
    assert_eq!(project.file_names(), ["scene.toml"]);
}

#[test]
fn a_result_is_cut_short_only_by_a_limit_that_the_user_set() {
    let parts = [
        ("layers", "mesh = 'slab', mode = 'line', step = 1", "max_pieces"),
        ("actors", "class = 'Lamp', step = 1", "max_pieces"),
        ("lofts", "profile = [[0, 0], [9, 0]], min_step = 1, max_step = 1", "max_rings"),
    ];
    for (list, settings, key) in parts {
        let scene = |more: &str| format!("{}{list} = [{{ {settings}{more} }}]", STRAIGHT.replace("900", "'10.1km'"));
        let project = Project::new(scene(""));
        for line in ["build scene.toml -o out.glb", "bake scene.toml -o out"] {
            let (_, error) = project.run(line, 1);
            let start = format!("error: scene.toml:6: splines[0].{list}[0]: needs more than 1000000 ");
            assert!(error.starts_with(&start) && error.contains(key), "{error}");
        }
        assert_eq!(project.file_names(), ["scene.toml"]);
        assert_eq!(Project::new(scene(&format!(", {key} = 5"))).report()["warnings"][0]["code"], "too_many_pieces");
    }
}

#[test]
fn the_budget_covers_many_splines_with_few_pieces() {
    let spline = "[[splines]]\npoints = [[9, 99, 0], [90, 99, 0]]\nlayers = [{ mesh = 'slab', mode = 'line' }]\n";
    let project = Project::new(STRAIGHT.to_owned() + &spline.repeat(999));
    let (_, error) = project.run("layout scene.toml --memory-budget 16MiB", 1);
    assert!(error.starts_with("error: scene.toml: splines: 1000 splines need "), "{error}");
    assert!(project.run("bake scene.toml -o out --memory-budget 16MiB", 1).1.contains("share a cell"));
    project.run("layout scene.toml --memory-budget 64MiB", 0);
}
