//! Lofts in the report and the export.

use serde_json::json;

use super::{Glb, items, line};

const ROAD: &str = "[[splines.lofts]]\nname = \"road\"\nmaterial = \"tar\"\nprofile = [[-500, 0], [500, 0]]\n";

fn material_names(glb: &Glb) -> Vec<&str> {
    items(&glb.json["materials"]).map(|material| material["name"].as_str().unwrap()).collect()
}

#[test]
fn a_profile_faces_up_and_is_mapped_by_distance() {
    let glb = line(&format!("{ROAD}u_size = \"4m\"\noffset = [100, 20]\nscale = [0.5, 1]")).glb("");
    for (at, [u, v]) in glb.vertices("spline_0_road", "TEXCOORD_0") {
        assert!((u - at.x / 400.0).abs() < 1e-5 && (at.y - (500.0 * v - 150.0)).abs() < 1e-3, "{at} {u} {v}");
        assert!((at.z - 20.0).abs() < 1e-3);
    }
    assert!(glb.vertices("spline_0_road", "NORMAL").iter().all(|(_, [_, up, _])| *up > 0.9999));
    assert_eq!(material_names(&glb), ["tar"]);
}

#[test]
fn a_closed_profile_without_a_material_makes_a_tube() {
    let glb = line("lofts = [{ profile = [[-50, 0], [0, 80], [50, 0]], closed = true }]").glb("");
    let normals = glb.vertices::<3>("spline_0_loft", "NORMAL");
    assert!(normals.iter().any(|(_, [_, up, _])| *up < -0.9999));
    assert_eq!(material_names(&glb), ["default"]);
}

#[test]
fn a_group_has_its_own_material_and_meets_the_ground_where_a_channel_puts_it() {
    let project = line(
        r#"channels.width = "2m"
        [[splines.lofts]]
        material = "tar"
        groups = [{ name = "verge", material = "grass", seat = "ground" }]
        profile = [[-300, 0], [300, 0], { position = [500, 0], group = "verge", drives = [{ channel = "width" }] }]
        [ground]
        file = "floor.obj""#,
    );
    project.write("floor.obj", "v -9 -2 -9\nv 90 -2 -9\nv -9 -2 90\nf 1 3 2");
    assert_eq!(project.spline()["lofts"][0]["materials"], json!(["tar", "grass"]));
    let glb = project.glb("");
    let mut outline: Vec<_> =
        glb.vertices::<3>("spline_0", "NORMAL").iter().map(|(at, _)| [at.y, at.z].map(|n| n.round() as i32)).collect();
    outline.sort_unstable();
    outline.dedup();
    assert_eq!(outline, [[-300, 0], [300, 0], [700, -200]]);
    assert_eq!(material_names(&glb)[..2], ["tar", "grass"]);
}

#[test]
fn opacity_is_vertex_alpha_on_a_blended_twin_of_the_material() {
    let glb = line(&format!("{ROAD}opacity.fade = \"5m\"\n{}", ROAD.replace("road", "solid"))).glb("");
    for (at, [red, _, _, alpha]) in glb.vertices("spline_0_road", "COLOR_0") {
        assert!(red == 1.0 && (alpha - (at.x.min(2000.0 - at.x) / 500.0).min(1.0)).abs() < 1e-4, "{at} {alpha}");
    }
    let modes: Vec<_> = items(&glb.json["materials"]).map(|material| material["alphaMode"].as_str()).collect();
    assert_eq!((material_names(&glb), modes), (vec!["tar"; 2], vec![Some("BLEND"), None]));
}

#[test]
fn flags_and_draw_order_reach_the_report_and_the_extras() {
    let project =
        line(&format!("{ROAD}visible = false\ndraw_order = -3\ncollision = \"query_only\"\ncast_shadows = false"));
    let mut expected = json!({
        "loft": 0, "loft_name": "road", "visible": false, "draw_order": -3, "cast_shadows": false, "receive_decals": true,
        "collision": { "type": "query_only", "response": "block_all" },
    });
    let glb = project.glb("");
    assert_eq!(
        (&glb.nodes("spline_0").next().unwrap()["extras"], material_names(&glb)),
        (&expected, vec!["invisible"])
    );
    (expected["materials"], expected["rings"]) = (json!(["tar"]), json!(3));
    (expected["from"], expected["to"]) = (json!(0.0), json!(2000.0));
    assert_eq!(project.spline()["lofts"], json!([expected]));
}

#[test]
fn of_two_lofts_in_one_plane_the_preview_shows_the_later_drawn() {
    for (order, shows_red) in [(1, true), (-1, false)] {
        let looks = "[materials]\ntar.color = [0, 0, 1]\npaint.color = [1, 0, 0]";
        let project = line(&format!("{ROAD}{}draw_order = {order}\n{looks}", ROAD.replace("tar", "paint")));
        project.run("build scene.toml --preview a.png --size 40x30 --view -90,-90", 0);
        let [red, _, blue] = image::open(project.path("a.png")).unwrap().to_rgb8()[(20, 15)].0;
        assert_eq!(red > blue, shows_red);
    }
}
