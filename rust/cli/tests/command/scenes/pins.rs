//! Zones, channels, custom data, overrides and links.

use glam::DVec3;
use serde_json::{Value, json};

use super::{LINE, instances, items, line, number, rotation, segments, vector, words};
use crate::{Project, column};

#[test]
fn panels_fit_exactly_up_to_a_gate() {
    let spline = line(
        r#"zones.gate = [{ from = { near = [900, 50, 0] }, length = "4m" }]
        layers = [{ mesh = "long", fit = "stretch", except = ["gate"] }, { mesh = "slab", only = ["gate"] }]
        actors = [{ class = "Hinge", only = ["gate"], step = "3m" }]"#,
    )
    .spline();
    assert_eq!(column(&segments(&spline, 0), "/end/distance"), [300.0, 600.0, 900.0, 1650.0, 2000.0]);
    assert_eq!(column(&segments(&spline, 1), "/start/distance"), [900.0, 1100.0]);
    assert_eq!(column(&spline["actors"], "/distance"), [900.0, 1200.0]);
    assert_eq!((words(&spline["zones"], "/name"), column(&spline["zones"], "/to")), ("gate".into(), vec![1300.0]));
}

#[test]
fn distances_start_again_past_the_seam() {
    let corners = [[0, 0], [1000, 0], [1000, 1000], [0, 1000]]
        .map(|[x, y]| format!("{{ position = [{x}, {y}, 0], type = \"linear\" }}"));
    let layers = "layers = [{ mesh = \"slab\", only = \"a\" }, { mesh = \"slab\", only = \"a\", mode = \"line\" }]";
    let ring = format!(
        "[[splines]]\nclosed = true\npoints = [{}]\nzones.a = [{{ from = 3750, to = 350 }}]",
        corners.join(", ")
    );
    let spline = &line(&format!("{ring}\n{layers}")).report()["splines"][1];
    assert_eq!(column(&spline["segments"], "/start/distance"), [3750.0, 3950.0, 150.0]);
    assert_eq!(column(&spline["segments"], "/end/distance"), [3950.0, 4150.0, 350.0]);
    assert_eq!(column(&spline["groups"][0]["instances"], "/distance"), [3850.0, 50.0, 250.0, 350.0]);
}

#[test]
fn zones_are_computed_from_bends_and_slopes() {
    let scene = r#"[[splines]]
        points = [
          { position = [0, 0, 0], type = "linear" }, { position = [1000, 0, 0], type = "linear" },
          { position = [1000, 1000, 0], type = "linear" }, [1000, 1800, 600],
        ]
        [splines.zones]
        left = { turn = "left", radius_below = "5m", grow = "1m" }
        right = { turn = "right", radius_below = "5m", grow = "1m" }
        steep = { slope_above = 30 }
        flat = { slope_below = 5, ranges = [{ from = 2500, length = 100 }] }"#;
    let zones = &Project::new(scene).spline()["zones"];
    let mut found: Vec<_> = items(zones)
        .map(|zone| (zone["name"].as_str().unwrap(), number(&zone["from"]).round(), number(&zone["to"]).round()))
        .collect();
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let expected =
        [("flat", 0.0, 2000.0), ("flat", 2500.0, 2600.0), ("right", 900.0, 1100.0), ("steep", 2000.0, 3000.0)];
    assert_eq!(found, expected);
}

#[test]
fn material_rules_take_zones() {
    let rules = r#"material_ranges = [{ materials = ["mud"], only = ["wet"] }]
        slot_materials = [{ slot = "default", material = "snow", except = ["low"] }]"#;
    let zones = "zones = { wet = [{ to = 600 }], low = [{ to = 1600 }] }";
    let project = line(&format!("{zones}\n[[splines.layers]]\nmesh = \"post\"\nmode = \"line\"\nstep = 450\n{rules}"));
    assert_eq!(words(&instances(&project.spline(), 0), "/materials/0"), "mud mud default default snow");
}

#[test]
fn a_channel_drives_offsets_and_scale() {
    let layer = r#"channels.width = [{ at = 0, value = 0 }, { at = { point = 7 }, value = "2m" }]
        [[splines.layers]]
        mesh = "post"
        mode = "line"
        step = "10m"
        drives = [{ channel = "width", factor = -0.5, plus = 10 }, { channel = "width", target = "scale.z", factor = 0.01, plus = 1 }]"#;
    let posts = instances(&line(layer).spline(), 0);
    assert_eq!(column(&posts, "/position/1"), [10.0, -90.0, -90.0]);
    assert_eq!(column(&posts, "/scale/2"), [1.0, 3.0, 3.0]);
}

#[test]
fn a_layer_may_ignore_point_scale_and_roll() {
    let scene = LINE.replace("id = 7", "scale = 3, roll = 40");
    let middle = |settings: &str| {
        let layer = format!("layers = [{{ mesh = \"post\", mode = \"line\", step = 1000, {settings} = false }}]");
        let post = &instances(&Project::new(format!("{scene}{layer}")).spline(), 0)[1];
        (number(&post["scale"][1]).round(), rotation(post).to_axis_angle().1.to_degrees().round())
    };
    assert_eq!((middle("use_point_scale"), middle("use_point_roll")), ((1.0, 40.0), (3.0, 0.0)));
}

#[test]
fn custom_data_reaches_the_report_instances_and_vertices() {
    let data = r#"custom_data = [0.5, { random = [2, 3] }, { channel = "wear" }, 0, "distance"]"#;
    let scene = |mode: &str| {
        line(&format!(
            "channels.wear = 7\n[[splines.layers]]\nmesh = \"slab\"\nmode = \"{mode}\"\nspacing = 850\n{data}"
        ))
    };
    let project = scene("line");
    let pieces = instances(&project.spline(), 0);
    assert_eq!([0, 2, 4].map(|n| column(&pieces, &format!("/custom_data/{n}"))), [[0.5; 2], [7.0; 2], [100.0, 1150.0]]);
    let draws = column(&pieces, "/custom_data/1");
    assert!(draws[0] != draws[1] && draws.iter().all(|draw| (2.0..=3.0).contains(draw)));

    let nodes: serde_json::Value = project.glb("").nodes("spline_0").cloned().collect();
    assert_eq!(column(&nodes, "/extras/custom_data/1"), draws);
    let glb = project.glb("--instancing");
    let attributes = &glb.nodes("spline_0").next().unwrap()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    assert_eq!(glb.vectors(&attributes["_CUSTOM_DATA_1"]), [[100.0, 0.0, 0.0, 0.0], [1150.0, 0.0, 0.0, 0.0]]);
    for glb in [project.glb("--merge"), scene("curve").glb("")] {
        for (at, [distance, ..]) in glb.vertices::<4>("spline_0", "_CUSTOM_DATA_1") {
            assert!((at.x - distance).abs() < 100.01, "{at} {distance}");
        }
        assert!(
            glb.vertices::<4>("spline_0", "_CUSTOM_DATA_0").iter().all(|(_, data)| (data[0], data[2]) == (0.5, 7.0))
        );
    }
}

#[test]
fn the_reports_keys_name_pieces_for_overrides_even_under_a_new_layer() {
    let posts = r#"{ name = "posts", mesh = "post", mode = "line", step = 300, only = "yard", last = "post" }"#;
    let zone = "zones.yard = [{ from = 500, to = 1500 }]";
    let before = instances(&line(&format!("{zone}\nlayers = [{posts}]")).spline(), "posts");
    assert_eq!(words(&before, "/role"), "ordinary ordinary ordinary ordinary last");

    let change = |n: usize, what: &str| {
        let [section, role, ordinal] = ["section", "role", "ordinal"].map(|key| &before[n][key]);
        format!(
            "[[splines.overrides]]\nlayer = \"posts\"\nsection = {section}\nrole = {role}\nordinal = {ordinal}\n{what}\n"
        )
    };
    let changes = [
        change(0, "hidden = true"),
        change(1, "offset = [0, 40, 0]\nscale = 2"),
        change(2, "mesh = \"slab\"\nrotation.yaw = 180"),
        change(4, "materials = [\"red\"]"),
    ];
    let project = line(&format!("{zone}\nlayers = [{{ mesh = \"long\" }}, {posts}]\n{}", changes.concat()));
    let after = instances(&project.spline(), "posts");
    assert_eq!(column(&after, "/position/1"), [40.0, 0.0, 0.0, 0.0]);
    assert_eq!((number(&after[0]["scale"][0]), number(&after[1]["rotation"][2]).abs()), (2.0, 1.0));
    assert_eq!(words(&after, "/mesh"), "post slab post post");
    assert_eq!(words(&after, "/materials/0"), "default default default red");
}

#[test]
fn actors_have_seeds_and_overrides() {
    let row = "actors = [{ class = \"Lamp\", step = 900 }]\noverrides = [{ row = 0, ordinal = 1, hidden = true }]";
    let project = line(row);
    let actors = &project.spline()["actors"];
    assert_eq!(column(actors, "/distance"), [0.0, 1800.0]);
    assert_ne!(number(&actors[0]["seed"]), number(&actors[1]["seed"]));
    assert_eq!(project.glb("").json["nodes"][1]["extras"]["seed"], actors[1]["seed"]);
}

#[test]
fn wires_end_on_their_sockets_and_sag_as_asked() {
    let project = line(
        r#"overrides = [{ layer = "masts", ordinal = 1, offset = [30, -80, 0] }]
        [[splines.layers]]
        name = "masts"
        mesh = "post"
        mode = "line"
        step = "10m"
        random = { offset.y = [-50, 50], rotation.yaw = [-20, 20] }
        [[splines.layers]]
        name = "wire"
        mesh = "slab"
        scale = [1, 0.0001, 0.0001]
        between = "masts"
        socket = [0, "1m", "5m"]
        sag = "60cm"
        tolerance = "1mm""#,
    );
    let spline = project.spline();
    let socket = |mast: &Value| vector(&mast["position"]) + rotation(mast) * DVec3::new(0.0, 100.0, 500.0);
    let (sockets, wires): (Vec<_>, _) = (items(&instances(&spline, 0)).map(socket).collect(), segments(&spline, 1));
    assert_eq!(json!([sockets.len(), items(&wires).count()]), json!([3, 2]));
    for (wire, ends) in items(&wires).zip(sockets.windows(2)) {
        assert!(vector(&wire["start"]["position"]).distance(ends[0]) < 0.02);
        assert!(vector(&wire["end"]["position"]).distance(ends[1]) < 0.02);
    }
    let heights = project.glb("").vertices::<3>("spline_0_wire", "NORMAL").into_iter().map(|(at, _)| at.z);
    assert!((heights.fold(f64::MAX, f64::min) - 440.0).abs() < 0.15);
}
