//! Hulls in mesh files, `raycast`, and `build --collision`.

use serde_json::{Value, json};

use crate::Project;

/// An OBJ object: a box from -1 to 1 m along the spline, `top` high, and 10 cm wide from `side`.
fn block(heading: &str, side: f64, top: f64) -> String {
    let corner = |i: u8| {
        let [x, y, z] = [[-1.0, 1.0], [0.0, top], [side, side + 0.1]];
        format!("v {} {} {}\n", x[usize::from(i & 1)], y[usize::from(i >> 1 & 1)], z[usize::from(i >> 2)])
    };
    let faces = "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    format!("{heading}\n{}{faces}", (0..8).map(corner).collect::<String>())
}

fn fence(mesh: &str, layer: &str) -> String {
    format!(
        "[meshes.panel]\n{mesh}\n[[splines]]\nname = \"north\"\npoints = [[0, 0, 0], [990, 0, 0]]\n\
         [[splines.layers]]\nmesh = \"panel\"\n{layer}"
    )
}

fn with_obj(objects: &[String], layer: &str) -> Project {
    let project = Project::new(fence("file = \"panel.obj\"", layer));
    project.write("panel.obj", objects.concat());
    project
}

impl Project {
    fn raycast(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("raycast scene.toml {arguments}"), 0).0).unwrap()
    }

    /// The top of what is at 5, 25, 45 … cm to the side.
    fn heights<const N: usize>(&self, against: &str) -> [Option<f64>; N] {
        std::array::from_fn(|i| {
            let hit = self.raycast(&format!("--from 450,{0},5m --to 450,{0},-5m --against {against}", 5 + 20 * i));
            hit["position"][2].as_f64().map(f64::round)
        })
    }

    fn node_names(&self, flags: &str) -> Vec<String> {
        self.run(&format!("build scene.toml -o out.glb {flags}"), 0);
        let bytes = self.read("out.glb");
        let root = serde_json::Deserializer::from_slice(&bytes[20..]).into_iter::<Value>().next().unwrap().unwrap();
        root["nodes"].as_array().unwrap().iter().map(|node| node["name"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn raycast_prints_the_first_hit_or_a_miss() {
    let project = Project::new(fence("box = [200, 50, 20]", "mode = \"line\""));
    let wanted = json!({
        "hit": true, "position": [450.0, -25.0, 0.0], "normal": [0.0, -1.0, 0.0], "distance": 75.0, "spline": "north",
        "layer": 0, "index": 2, "section": "0", "ordinal": 2, "role": "ordinary", "starts_inside": false,
    });
    assert_eq!(project.raycast("--from 450,-1m,0 --to 450,100,0"), wanted);
    assert_eq!(project.run("raycast scene.toml --from -500,0,0 --to -400,0,0", 0).0, "{\"hit\": false}\n");
    assert_eq!(project.raycast("--from 450,0,0 --to 450,0,0"), json!({ "hit": false }));
    assert_eq!(project.raycast("--from 450,0,0 --to 450,0,1")["starts_inside"], true);
    for bad in
        ["--from 1,2 --to 0,0,0", "--from nan,0,0 --to 0,0,0", "--from 0,0,0", "--from 0,0,0 --to 1,1,1 --against x"]
    {
        project.run(&format!("raycast scene.toml {bad}"), 2);
    }
}

#[test]
fn torque_levels_pair_and_are_neither_drawn_nor_measured() {
    let objects = [
        block("o panel", 0.0, 0.1),
        block("o collision-1\ng Box01", 0.0, 0.5),
        block("o LOS-9\ng LOScol-9", 0.0, 0.3),
        block("o Col-2.001", 0.2, 0.6).replace("v 1 ", "v 1.5 "),
        block("o LOS-11\ng Box02", 0.4, 0.7),
    ];
    for mode in ["line", "curve"] {
        let project = with_obj(&objects, &format!("mode = \"{mode}\""));
        assert_eq!(project.heights("sight"), [Some(30.0), Some(60.0), Some(70.0)]);
        assert_eq!(project.heights("collision"), [Some(50.0), Some(60.0), None]);
        let said = project.run("build scene.toml -o out.glb", 0).1;
        assert!(said.contains("5 pieces") && said.contains("60 triangles") && said.contains("\"Box02\""), "{said}");
        assert_eq!(project.report()["warnings"][0]["code"], "sight_name");
    }
}

#[test]
fn unreals_and_godots_names_are_hulls() {
    let names =
        ["UCX_panel_00", "ubx_panel", "USP_a", "UCP_a", "a-colonly", "a-ConvColOnly", "a-col", "a-convcol", "protocol"];
    let objects: Vec<_> =
        (0..).zip(names).map(|(i, name)| block(&format!("o {name}"), 0.2 * f64::from(i), 1.0)).collect();
    let project = with_obj(&objects, "mode = \"line\"");
    assert_eq!(
        project.heights::<9>("collision").map(|top| top.is_some()),
        [true, true, true, true, true, true, true, true, false]
    );
    assert!(project.run("build scene.toml -o out.glb", 0).1.contains("180 triangles"));

    project.write("panel.obj", objects.concat().replace("protocol", "panel"));
    project.write("scene.toml", fence("file = \"panel.obj\"\nnode = \"panel\"", "mode = \"line\""));
    assert_eq!(project.heights("collision"), [Some(100.0), Some(100.0), None]);
    project.write("panel.obj", objects[..2].concat());
    assert!(project.error().contains("has no triangles"));
}

#[test]
fn a_gltf_level_holds_the_meshes_below_it_and_warns_of_a_dent() {
    // A square with a pit in it, 20 cm deep.
    let positions =
        [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [0.0, -0.2, 0.0], [0.0, -2.0, 0.0]];
    let corners = (0..4).flat_map(|i| [(i + 1) % 4, i, 4, i, (i + 1) % 4, 5]);
    let bytes: Vec<u8> = corners.flat_map(|corner| positions[corner]).flat_map(f32::to_le_bytes).collect();
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "panel.bin", "byteLength": bytes.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 24 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }, { "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 0 }] }],
        "nodes": [
            { "name": "panel", "mesh": 0 },
            { "name": "Collision-1", "children": [2], "translation": [0, 3, 0] },
            { "name": "Pit", "mesh": 0 },
            { "name": "LOS-1", "mesh": 1, "translation": [0, 2, 0] },
        ],
    });
    let project = Project::new(fence("file = \"panel.gltf\"", "mode = \"line\""));
    project.write("panel.gltf", document.to_string());
    project.write("panel.bin", bytes);
    assert_eq!([project.heights("collision"), project.heights("sight")], [[Some(300.0)], [Some(200.0)]]);
    let warnings = project.report()["warnings"].take();
    assert_eq!((warnings.as_array().unwrap().len(), &warnings[0]["code"]), (1, &json!("not_convex")));
    assert!(warnings[0]["message"].as_str().unwrap().contains("\"Pit\" has a dent 20.00 cm deep"));
}

#[test]
fn an_export_names_its_hulls_for_an_engine_and_reads_back() {
    let objects = [block("o panel", 0.0, 0.1), block("o Col-1", 0.0, 0.5), block("o LOS-9", 0.2, 0.3)];
    for (mode, unreal_count) in [("line", 1), ("curve", 5)] {
        let project = with_obj(&objects, &format!("mode = \"{mode}\""));
        let count =
            |flags: &str, mark: &str| project.node_names(flags).iter().filter(|name| name.contains(mark)).count();
        assert_eq!(count("--quiet", "col"), 0);
        assert_eq!(count("--collision unreal", "UCX_"), unreal_count);
        assert_eq!(count("--collision unreal --merge", "UCX_north_panel_0_"), 5);
        assert_eq!(count("--collision godot", "-convcolonly"), 5);

        project.write("scene.toml", fence("file = \"out.glb\"", "mode = \"line\""));
        let top = |y, against| {
            project.raycast(&format!("--from 950,{y},1m --to 950,{y},0 --against {against}"))["distance"]
                .as_f64()
                .map(f64::round)
        };
        assert_eq!([top(5, "collision"), top(25, "collision"), top(25, "sight")], [Some(50.0), None, Some(70.0)]);
    }
}
