//! Fit modes, several meshes in a layer, and clearing.

use serde_json::Value;

use super::{LINE, instances, items, line, rotation, segments, words};
use crate::{Project, column};

const CORNER: &str =
    "{ position = [0, 0, 0], type = \"linear\" }, { position = [700, 0, 0], type = \"linear\" }, [700, 700, 0]";

fn layer(settings: &str) -> Value {
    line(&format!("[[splines.layers]]\n{settings}")).spline()
}

fn around_a_corner(settings: &str) -> Value {
    let meshes = &LINE[..LINE.find("points").unwrap()];
    Project::new(format!("{meshes}points = [{CORNER}]\n[[splines.layers]]\n{settings}")).spline()
}

#[test]
fn each_fit_shares_out_the_remainder() {
    let ends = |settings: &str| {
        let pieces = segments(&layer(&format!("mesh = \"long\"\n{settings}")), 0);
        let ends = column(&pieces, "/end/distance");
        (column(&pieces, "/start/distance")[0], ends[0], ends.len(), pieces[ends.len() - 1]["needs_baking"] == true)
    };
    assert_eq!(ends("fit = \"clamp\""), (0.0, 300.0, 7, false));
    assert_eq!(ends("fit = \"stretch\""), (0.0, 285.71, 7, false));
    assert_eq!(ends("fit = \"drop\""), (0.0, 300.0, 6, false));
    assert_eq!(ends("fit = \"drop\"\nalign = \"center\""), (100.0, 400.0, 6, false));
    assert_eq!(ends("fit = \"drop\"\nalign = \"end\""), (200.0, 500.0, 6, false));
    assert_eq!(ends("fit = \"cut\""), (0.0, 300.0, 7, true));
    assert_eq!(ends("length = \"2.5m\""), (0.0, 250.0, 8, true));
}

#[test]
fn steps_jitter_within_their_bound() {
    let places =
        column(&instances(&layer("mesh = \"post\"\nmode = \"line\"\nstep = 200\nstep_jitter = 50"), 0), "/distance");
    let steps: Vec<_> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.iter().all(|step| (149.9..250.1).contains(step)), "{steps:?}");
    assert!(steps.iter().any(|step| (step - 200.0).abs() > 10.0), "{steps:?}");
}

#[test]
fn the_outer_lane_of_a_bend_gets_more_pieces() {
    let ring = "closed = true\npoints = [[1000, 0, 0], [0, 1000, 0], [-1000, 0, 0], [0, -1000, 0]]";
    let layers =
        ["path", "offset"].map(|by| format!("{{ mesh = \"slab\", offset = [0, -300, 0], measure = \"{by}\" }}"));
    let scene = format!("meshes.slab.box = [200, 9, 9]\n[[splines]]\n{ring}\nlayers = [{}]", layers.join(", "));
    let spline = Project::new(scene).spline();
    // A lane 3 m outside any simple ring is 2π · 3 m longer.
    let [on_path, on_lane] = [0, 1].map(|layer| items(&segments(&spline, layer)).count());
    assert!((9..=10).contains(&(on_lane - on_path)), "{on_path} {on_lane}");
}

#[test]
fn a_sequence_picks_by_tag_and_weight_and_a_filler_ends_it() {
    let spline = layer(
        r#"mode = "line"
        fit = "chord"
        sequence = "aab"
        pieces = [
          { mesh = "slab", tag = "a", weight = 3, offset = [0, 0, 5] },
          { mesh = "post", tag = "a", weight = 0 },
          { mesh = "long", tag = "b", length = "4.5m", random = { offset = { z = [9, 9] } } },
          { mesh = "post", filler = [0.7, 6] },
        ]"#,
    );
    let pieces = instances(&spline, 0);
    assert_eq!(words(&pieces, "/mesh"), "slab slab long slab slab long slab post");
    assert_eq!(column(&pieces, "/distance"), [100.0, 300.0, 625.0, 950.0, 1150.0, 1475.0, 1800.0, 1950.0]);
    assert_eq!(column(&pieces, "/position/2")[..3], [5.0, 5.0, 9.0]);
    assert!(pieces[7]["role"] == "filler" && column(&pieces, "/scale/0")[7] == 5.0);
}

#[test]
fn ends_and_corners_are_instances_in_a_curve_layer() {
    let caps = "first = \"post\"\nlast = [{ mesh = \"long\" }, { mesh = \"post\", weight = 0 }]\nrestart = \"corner\"";
    for (corner, yaw) in [("\"post\"", 45.0), ("{ mesh = \"post\", facing = \"leaving\" }", 90.0)] {
        let spline = around_a_corner(&format!("mesh = \"slab\"\nfit = \"stretch\"\n{caps}\ncorner = {corner}"));
        let pieces = instances(&spline, 0);
        assert_eq!(
            (words(&pieces, "/role"), words(&pieces, "/mesh")),
            ("first corner last".into(), "post post long".into())
        );
        assert_eq!(column(&pieces, "/distance"), [0.0, 700.0, 1400.0]);
        assert_eq!(rotation(&pieces[1]).to_axis_angle().1.to_degrees().round(), yaw);
        assert_eq!(items(&segments(&spline, 0)).count(), 8);
    }
}

#[test]
fn one_group_lists_all_roles_along_the_spline() {
    let posts = "mesh = \"post\"\nmode = \"line\"\nstep = 500\nstart_padding = 50\nfirst = \"post\"\nlast = \"post\"";
    let spline = layer(posts);
    assert_eq!(column(&spline["groups"][0]["instances"], "/distance"), [0.0, 50.0, 550.0, 1050.0, 1550.0, 2000.0]);
}

#[test]
fn each_group_has_the_collision_profile_of_its_own_mesh() {
    let scene = LINE.replace("post.box", "post.collision_profile = \"Pole\"\npost.box");
    let project = Project::new(scene + "layers = [{ mesh = \"slab\", mode = \"line\", first = \"post\" }]");
    for group in items(&project.spline()["groups"]) {
        assert_eq!(group["collision"]["profile"], if group["mesh"] == "post" { "Pole" } else { "BlockAll" });
    }
    assert_eq!(project.glb("--instancing").nodes("spline_0").count(), 2);
}

#[test]
fn a_side_road_opens_a_gap_wherever_it_is_in_the_file() {
    let layers = "layers = [{ mesh = \"slab\", fit = \"stretch\" }, { mesh = \"slab\", cleared_by = \"none\" }]\n";
    let side =
        "[[splines]]\npoints = [[1000, -900, 0], [1000, 900, 0]]\npriority = 1\nclear.generated_width = \"4m\"\n";
    let after = Project::new(format!("{LINE}{layers}{side}")).report()["splines"][0].take();
    let before = Project::new(LINE.replace("[[splines]]\n", &format!("{side}[[splines]]\n")) + layers).report();
    assert_eq!(after["segments"], before["splines"][1]["segments"]);
    let starts: Vec<_> = column(&segments(&after, 0), "/start/distance").into_iter().map(f64::round).collect();
    assert_eq!(starts, [0.0, 200.0, 400.0, 600.0, 1200.0, 1400.0, 1600.0, 1800.0]);
    assert_eq!(items(&segments(&after, 1)).count(), 10);
}

#[test]
fn a_corridor_clears_scatter_with_a_ragged_edge_and_not_above_a_tunnel() {
    let cleared = |side: f64, up: f64| {
        let points: Vec<_> = (0..40).map(|n| format!("[{}, {side}, {up}]", 25 + 50 * n)).collect();
        let clear = "clear = { width = \"6m\", fuzz = \"2m\", height = \"3m\" }";
        let report = Project::new(format!("scatter = [{}]\n{LINE}{clear}", points.join(", "))).report();
        items(&report["scatter"]).filter(|point| point["cleared"] == true).count()
    };
    assert_eq!([cleared(-299.0, 0.0), cleared(501.0, 0.0), cleared(0.0, 301.0)], [40, 0, 0]);
    assert!((1..40).contains(&cleared(400.0, 0.0)));
}
