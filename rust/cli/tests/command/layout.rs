//! What a scene file can say. tests/conformance covers the layout rules themselves.

use serde_json::{Value, json};

use crate::{Project, STRAIGHT, column};

fn instances(project: &Project) -> Value {
    project.report()["splines"][0]["groups"][0]["instances"].take()
}

#[test]
fn lengths_take_units() {
    for spacing in
        ["100", "100.0", "\"1m\"", "\" 1 m \"", "\"100cm\"", "\"1000mm\"", "\"0.001km\"", "\"1e-3km\"", "0x64"]
    {
        let project = Project::with_layer(&format!("mode = \"line\"\nspacing = {spacing}"));
        assert_eq!(column(&instances(&project), "/distance"), [100.0, 400.0, 700.0, 900.0], "{spacing}");
    }
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let text = format!("{STRAIGHT}name = \"žár\"\nlayers = [{{ mesh = \"slab\" }}]\n");
    let marked = format!("\u{feff}{text}");
    let expected = Project::new(&text).report();
    assert_eq!(expected["splines"][0]["name"], "žár");
    let forms = [
        text.replace('\n', "\r\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# caf\xe9\n", text.as_bytes()].concat(),
        marked.into_bytes(),
    ];
    forms.iter().for_each(|bytes| assert_eq!(Project::new(bytes).report(), expected));
}

#[test]
fn ranges_take_every_kind_of_station() {
    let shown = |range: &str| {
        let scene =
            STRAIGHT.replace("[900, 0, 0]", "{ position = [400, 0, 0], id = 7, type = \"linear\" }, [900, 0, 0]");
        let layer = format!("layers = [{{ mesh = \"slab\", mode = \"line\", hidden = [{range}] }}]");
        column(&instances(&Project::new(scene + &layer)), "/index")
    };
    assert_eq!(shown("{ begin = \"50%\", length = \"3m\" }"), [0.0, 1.0, 4.0]);
    assert_eq!(shown("{ from = 250, to = { end = \"3m\" } }"), [0.0, 3.0, 4.0]);
    assert_eq!(shown("{ from = { point = 7, plus = -150 }, to = { point = 7 } }"), [0.0, 2.0, 3.0, 4.0]);
    assert_eq!(shown("{ from = { near = [650, 80, 0] }, length = 100 }"), [0.0, 1.0, 2.0, 4.0]);
}

#[test]
fn sections_restart_and_pad() {
    let points = "{ position = [0, 0, 0], type = \"linear\" }, { position = [450, 0, 0], type = \"linear\" }";
    let layer = "layers = [{ mesh = \"slab\", restart = \"point\", start_padding = 50, end_padding = \"1m\" }]";
    let report = Project::new(STRAIGHT.replace("[0, 0, 0]", points) + layer).report();
    assert_eq!(column(&report["splines"][0]["segments"], "/start/distance"), [50.0, 250.0, 450.0, 650.0]);
    assert_eq!(column(&report["splines"][0]["segments"], "/end/distance"), [250.0, 450.0, 650.0, 800.0]);
}

#[test]
fn a_preset_comes_first_and_is_changed_by_name() {
    let own = "preset = \"styles/fence.toml\"\nlayers = [{ mesh = \"slab\" }, { name = \"posts\", spacing = 390 }]";
    let project = Project::new(format!("{STRAIGHT}{own}"));
    let preset = "mode = \"line\"\nmeshes.post.file = \"post.obj\"\nactors = [{ class = \"Gate\" }]\n\
                  [[layers]]\nname = \"posts\"\nmesh = \"post\"\nspacing = 90\noffset = [0, 30, 0]";
    project.write("styles/fence.toml", preset);
    project.write("styles/post.obj", "v -0.05 0 0\nv 0.05 0 0\nv 0 1 0\nf 1 2 3");
    let spline = &project.report()["splines"][0];
    assert_eq!((&spline["groups"][0]["mesh"], &spline["groups"][1]["mesh"]), (&json!("post"), &json!("slab")));
    assert_eq!(column(&spline["groups"][0]["instances"], "/distance"), [5.0, 405.0, 805.0]);
    assert_eq!(column(&spline["groups"][0]["instances"], "/position/1"), [30.0; 3]);
    assert_eq!(spline["actors"][0]["class"], "Gate");

    project.write("styles/fence.toml", format!("{preset}\nevery = 0"));
    assert_eq!(project.error(), "styles/fence.toml:9: layers[0].every: expected 1 or more, found 0");
}

#[test]
fn instances_include_the_meshs_scale_forward_axis_and_pivot() {
    // In our axes the triangle runs from y = 100 to 300, and from z = 50 to 150.
    let mesh = "file = \"m.obj\"\nscale = 2\nforward = \"y\"\npivot = \"base\"";
    let scene = STRAIGHT.replace("box = [200, 50, 20]\nslots = [\"top\", \"sides\"]", mesh);
    let project = Project::new(scene + "layers = [{ mesh = \"slab\", mode = \"line\" }]");
    project.write("m.obj", "v 0 0.5 1\nv 0 0.5 3\nv 0 1.5 1\nf 1 2 3");
    let placed = instances(&project);
    assert_eq!(column(&placed, "/distance"), [200.0, 600.0, 900.0]);
    assert_eq!(column(&placed, "/position/0"), [-200.0, 200.0, 500.0]);
    assert_eq!(column(&placed, "/position/2"), [-100.0; 3]);
    assert_eq!((column(&placed, "/scale/1"), column(&placed, "/rotation/2")), (vec![2.0; 3], vec![-0.71; 3]));
}

#[test]
fn pass_through_settings_reach_the_report() {
    let settings = "name = \"a \\\"b\\\"\"\nid = 4\nnotes = \"x\"\nmode = \"line\"\ncast_shadows = false\n\
                    cull_distance = \"50m\"\nuser_handle = 9\ncell_size = \"4m\"\nmax_pieces = 3";
    let report = Project::with_layer(settings).report();
    let group = &report["splines"][0]["groups"][1];
    let given = ["layer_name", "cast_shadows", "cull_distance", "user_handle", "cell"].map(|key| group[key].clone());
    assert_eq!(given, [json!("a \"b\""), json!(false), json!(5000.0), json!(9), json!([1, 0])]);
    assert_eq!(
        (&report["warnings"][0]["code"], &report["warnings"][0]["line"]),
        (&json!("too_many_pieces"), &json!(6))
    );
}

#[test]
fn each_random_key_moves_its_own_value() {
    let varies = |random: &str| {
        let placed = instances(&Project::with_layer(&format!("mode = \"line\"\nrandom = {random}")));
        let pointers = [
            "/position/1",
            "/position/2",
            "/scale/0",
            "/scale/1",
            "/scale/2",
            "/rotation/0",
            "/rotation/1",
            "/rotation/2",
        ];
        pointers
            .into_iter()
            .filter(|pointer| column(&placed, pointer).windows(2).any(|pair| pair[0] != pair[1]))
            .collect::<Vec<_>>()
    };
    assert_eq!(varies("{ offset.y = [\"-1m\", \"1m\"], scale.z = [1, 2] }"), ["/position/1", "/scale/2"]);
    assert_eq!(
        varies("{ offset.z = [0, 50], scale.x = [1, 2], rotation.roll = [0, 90] }"),
        ["/position/2", "/scale/0", "/rotation/0"]
    );
    assert_eq!(varies("{ scale.y = [1, 2], rotation.pitch = [0, 90] }"), ["/scale/1", "/rotation/1"]);
    assert_eq!(
        varies("{ scale.uniform = [1, 2], rotation.yaw = [0, 90] }"),
        ["/scale/0", "/scale/1", "/scale/2", "/rotation/2"]
    );
}

#[test]
fn threads_and_simd_levels_give_the_same_bytes() {
    let project = Project::new("").with_examples();
    let outputs = |flags: &str| {
        project.run(&format!("build coaster.toml -o out.glb --merge {flags}"), 0);
        (project.run(&format!("layout coaster.toml {flags}"), 0).0, project.read("out.glb"))
    };
    let expected = outputs("--threads 1 --simd scalar");
    assert!(outputs("--threads 3 --simd best") == expected && outputs("--threads 2 --simd baseline") == expected);
}

#[test]
fn a_reader_may_stop_early() {
    let project = Project::with_layer("mode = \"line\"\nspacing = -199.9");
    let mut child = project.command("layout scene.toml").stdout(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn what_is_turned_off_is_as_if_it_were_not_written() {
    let project = Project::new("[[splines]]\npreset = 'a.toml'\npoints = [[0, 0, 0], [900, 0, 0]]");
    project.write("a.toml", include_str!("../../../../tests/schema/extras.preset.toml"));
    let meshes = || {
        let mut segments = project.report()["splines"][0]["segments"].as_array().unwrap().clone();
        segments.dedup_by_key(|segment| segment["mesh"].clone());
        segments.iter().map(|segment| segment["mesh"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(meshes(), ["slab"]);
    let switches = "layers = [{ name = 'posts', enabled = true }, { name = 'slabs', enabled = false }]";
    project
        .write("scene.toml", format!("[[splines]]\npreset = 'a.toml'\npoints = [[0, 0, 0], [900, 0, 0]]\n{switches}"));
    assert_eq!(meshes(), ["post"]);
    assert!(
        Project::with_layer("enabled = 0").error().starts_with("scene.toml:8: splines[0].layers[0].enabled: expected")
    );
    assert!(Project::with_layer("engine.godot.a = 1").error().contains("engine.godot.a: expected a string"));
}
