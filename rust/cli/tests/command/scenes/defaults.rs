//! Small scenes with default settings, each with the result that a designer expects.

use glam::{DVec2, DVec3, dvec2, dvec3};
use serde_json::Value;

use super::{instances, items, number, rotation, segments, vector, words};
use crate::export::triangles;
use crate::{Project, column};

const MESHES: &str = r#"[meshes]
post = { box = [20, 20, 200], pivot = "base" }
panel = { box = [200, 10, 100], pivot = "base" }
deck = { box = [400, 600, 10], pivot = "base" }
house = { box = [1000, 1000, 600], pivot = "base" }
"#;
const STRAIGHT: &str = "points = [[0, 0, 0], [4000, 0, 0]]\n";

fn scene(spline: &str) -> Project {
    Project::new(format!("{MESHES}[[splines]]\n{spline}"))
}

/// The ground is hidden, and rises by `slope` along X and Y.
fn on_a_slope(slope: DVec2, spline: &str) -> Project {
    let project = scene(&format!("{spline}\n[ground]\nfile = \"slope.obj\"\nvisible = false"));
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| DVec2::from(corner) * 100.0);
    let vertices = corners.map(|at| format!("v {} {} {}\n", at.x, at.dot(slope), at.y));
    project.write("slope.obj", vertices.concat() + "f 1 3 2\nf 1 4 3\n");
    project
}

/// Joins positions by straight lines.
fn corners(positions: &[[i32; 3]]) -> String {
    let point = |position| format!("{{ position = {position:?}, type = \"linear\" }}");
    format!("points = [{}]\n", positions.iter().map(point).collect::<Vec<_>>().join(", "))
}

fn ours(at: DVec3) -> DVec3 {
    dvec3(at.x, at.z, at.y) * 100.0
}

/// The export's triangles, in the scene's axes and units.
fn surface(project: &Project) -> Vec<[DVec3; 3]> {
    triangles(&project.exported("")).map(|[a, b, c]| [a, c, b].map(ours)).collect()
}

/// Each triangle over a place gives its weights there.
fn over(surface: &[[DVec3; 3]], place: DVec2) -> impl Iterator<Item = (usize, DVec3)> {
    surface.iter().enumerate().filter_map(move |(index, corners)| {
        let [a, b, c] = corners.map(|corner| corner.truncate() - place);
        let weights = dvec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        Some((index, weights / weights.element_sum())).filter(|(_, weights)| weights.cmpge(DVec3::splat(-1e-6)).all())
    })
}

fn top_at(surface: &[[DVec3; 3]], place: DVec2) -> f64 {
    let heights = over(surface, place).map(|(index, weights)| weights.dot(surface[index].map(|at| at.z).into()));
    heights.reduce(f64::max).unwrap_or_else(|| panic!("nothing is at {place}"))
}

fn uv_at(project: &Project, place: DVec2) -> DVec2 {
    let model = project.exported("");
    let part = &model.parts[0];
    let indices: Vec<_> = part.triangles().collect();
    let surface: Vec<_> = indices.iter().map(|corners| corners.map(|n| ours(part.positions[n].as_dvec3()))).collect();
    let (index, weights) = over(&surface, place).next().unwrap();
    (0..3).map(|corner| part.uv_sets[0][indices[index][corner]].as_dvec2() * weights[corner]).sum()
}

fn volume(surface: &[[DVec3; 3]]) -> f64 {
    surface.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}");
}

/// Both ends of each rigid piece of a layer, in order.
fn tips(spline: &Value, layer: usize, length: f64) -> Vec<[DVec3; 2]> {
    let of_piece = |piece: &Value| {
        let half = rotation(piece) * DVec3::X * number(&piece["scale"][0]) * length / 2.0;
        [vector(&piece["position"]) - half, vector(&piece["position"]) + half]
    };
    items(&instances(spline, layer)).map(of_piece).collect()
}

#[test]
fn the_ground_is_found_far_above_and_far_below() {
    for slope in [0.9, -0.9] {
        let posts = "points = [[0, 0, 0], [9000, 0, 0]]\nlayers = [{ mesh = \"post\", mode = \"line\", step = 1000, ground = true }]";
        for post in tips(&on_a_slope(dvec2(slope, 0.0), posts).spline(), 0, 20.0) {
            assert_close(post[0].z - 100.0, (post[0].x * slope).min(post[1].x * slope), 0.01);
        }
        let laid =
            corners(&[[0, 0, 0], [9000, 0, 0]]) + "shape = [{ kind = \"ground\" }]\nlayers = [{ mesh = \"panel\" }]";
        let spline = on_a_slope(dvec2(slope, 0.0), &laid).spline();
        assert_close(*column(&segments(&spline, 0), "/end/position/2").last().unwrap(), 9000.0 * slope, 0.01);
    }
}

#[test]
fn bent_meshes_and_lofts_lie_on_the_ground_along_it_and_across_it() {
    let slope = dvec2(0.25, 0.1);
    for style in [
        "layers = [{ mesh = \"deck\", ground = true }]",
        "lofts = [{ profile = [[-300, 10], [300, 10]], ground = true }]",
    ] {
        let surface = surface(&on_a_slope(slope, &format!("{STRAIGHT}{style}")));
        for place in (0..40).flat_map(|x| [-299.0, 0.0, 299.0].map(|y| dvec2(f64::from(x) * 99.0 + 1.0, y))) {
            assert_close(top_at(&surface, place), place.dot(slope) + 10.0, 0.01);
        }
    }
}

#[test]
fn a_house_sinks_by_its_base_and_a_tree_by_its_trunk() {
    let layers = "layers = [{ mesh = \"house\", mode = \"line\", ground = true }, { mesh = \"oak\", mode = \"line\", ground = true }]";
    let oak = "[meshes.oak]\nfile = \"meshes/trees.glb\"\nnode = \"oak\"";
    let spline = on_a_slope(dvec2(0.0, 0.1), &format!("{STRAIGHT}{layers}\n{oak}")).with_examples().spline();
    assert!(column(&instances(&spline, 0), "/position/2").iter().all(|&middle| middle == 300.0 - 50.0));
    assert!(column(&instances(&spline, 1), "/position/2").iter().all(|foot| (-5.0..=0.0).contains(foot)));
}

#[test]
fn upright_walls_that_fit_by_themselves_butt_together_on_a_slope() {
    let path = corners(&[[0, 0, 0], [3000, 0, 750], [3000, 2000, 750]]);
    let walls = path + "layers = [{ mesh = \"panel\", mode = \"line\", fit = \"auto\", ground = true }]";
    for [one, next] in tips(&on_a_slope(dvec2(0.25, 0.0), &walls).spline(), 0, 200.0).array_windows() {
        assert_close(one[1].truncate().distance(next[0].truncate()), 0.0, 0.01);
        assert!(one[0].z - 50.0 <= 0.25 * one[0].x.min(one[1].x) + 0.01);
    }
}

#[test]
fn a_corridor_is_where_the_ground_has_taken_its_road() {
    let fence =
        "points = [[2000, 0, 500], [4000, 0, 1000]]\nlayers = [{ mesh = \"panel\", fit = \"stretch\", ground = true }]";
    let road = "priority = 1\nclear.generated_width = 600\npoints = [[3000, -1000, 0], [3000, 1000, 0]]\n\
                lofts = [{ profile = [[-300, 80], [300, 80]], ground = true }]";
    let pieces = segments(&on_a_slope(dvec2(0.25, 0.0), &format!("{fence}\n[[splines]]\n{road}")).spline(), 0);
    let (starts, ends) = (column(&pieces, "/start/position/0"), column(&pieces, "/end/position/0"));
    let gaps = ends.iter().zip(&starts[1..]).map(|(end, start)| start - end);
    assert_close(gaps.sum(), 600.0, 2.0);
}

#[test]
fn a_layer_that_its_road_leaves_behind_is_warned_of() {
    let road = "lofts = [{ profile = [[-300, 5], [300, 5]], ground.road = true }]\nlayers = [{ mesh = \"panel\" }]";
    let warnings = &on_a_slope(dvec2(0.25, 0.0), &format!("{STRAIGHT}{road}")).report()["warnings"];
    assert_eq!(words(warnings, "/code"), "left_behind");
    assert!(words(warnings, "/message").contains("follow_ground"));
}

#[test]
fn the_legs_of_a_sloped_corner_stay_straight_and_square() {
    let path = corners(&[[0, 0, 0], [5000, 0, 500], [5000, 5000, 1000]]);
    let road = scene(&format!("{path}lofts = [{{ profile = [[-400, 0], [400, 0]] }}]"));
    let (surface, across) = (surface(&road), [-399.0, 0.0, 399.0].map(|y| dvec2(2500.0, y)));
    across.iter().for_each(|&place| assert_close(top_at(&surface, place), 250.0, 0.01));
    assert_close(uv_at(&road, across[0]).x, uv_at(&road, across[2]).x, 1e-4);

    let path = corners(&[[0, 0, 0], [400, 0, 250], [400, 400, 500]]);
    let tube = "lofts = [{ profile = [[-20, -20], [-20, 20], [20, 20], [20, -20]], closed = true, caps = true }]";
    assert_close(volume(&self::surface(&scene(&(path + tube)))) / (1600.0 * 2.0 * 400_f64.hypot(250.0)), 1.0, 0.02);
}

#[test]
fn a_texture_stays_in_place_on_a_taper_and_on_a_driven_width() {
    let taper =
        "points = [[0, 0, 0], { position = [3000, 0, 0], scale = 2 }]\nlofts = [{ profile = [[-350, 0], [350, 0]] }]";
    let driven = "channels.half = 400\nlofts = [{ profile = [{ position = [0, 0], drives = [{ channel = \"half\", factor = -1 }] }, \
                  { position = [0, 0], drives = [{ channel = \"half\" }] }] }]";
    for project in [scene(taper), scene(&format!("{STRAIGHT}{driven}"))] {
        [700.0, 1500.0, 2345.0].iter().for_each(|&x| assert_close(uv_at(&project, dvec2(x, 0.0)).y, 0.5, 1.0 / 700.0));
    }
}

#[test]
fn seated_lofts_and_cut_pieces_are_closed_solids() {
    let pier = "points = [[0, 0, 1000], [300, 0, 1000]]\n[[splines.lofts]]\nclosed = true\ncaps = true\n\
                groups = [{ name = \"foot\", seat = \"ground\" }]\n\
                profile = [[-200, 0], [200, 0], { position = [200, 0], group = \"foot\" }, { position = [-200, 0], group = \"foot\" }]";
    assert_close(volume(&surface(&on_a_slope(dvec2(0.0, 0.1), pier))), 300.0 * 400.0 * 1000.0, 1000.0);
    let cut = scene("points = [[100, 0, 0], [750, 0, 0]]\nlayers = [{ mesh = \"deck\", fit = \"cut\" }]");
    assert_close(volume(&surface(&cut)), 650.0 * 600.0 * 10.0, 1000.0);
}

#[test]
fn a_zones_edge_on_a_corner_is_mitred() {
    let zone =
        "zones.first = [{ from = 0, to = 3000 }]\nlofts = [{ profile = [[-300, 0], [300, 0]], only = \"first\" }]";
    let surface = surface(&scene(&(corners(&[[0, 0, 0], [3000, 0, 0], [3000, 3000, 0]]) + zone)));
    assert_eq!(
        [dvec2(3250.0, -280.0), dvec2(2900.0, 250.0)].map(|place| over(&surface, place).count() > 0),
        [true, false]
    );
}

#[test]
fn a_segment_that_its_own_curve_cannot_follow_needs_baking() {
    let wiggle = "points = [[0, 0, 0], [100, 60, 0], [200, -60, 0], [300, 60, 0], [400, 0, 0]]\n";
    for (path, wanted) in
        [(wiggle, true), (&corners(&[[0, 0, 0], [200, 0, 0], [200, 900, 0]]), true), (STRAIGHT, false)]
    {
        assert_eq!(
            segments(&scene(&format!("{path}layers = [{{ mesh = \"deck\" }}]")).spline(), 0)[0]["needs_baking"],
            wanted
        );
    }
}

#[test]
fn a_tolerance_that_the_most_slices_miss_is_warned_of() {
    let project = scene(&format!("{STRAIGHT}layers = [{{ mesh = \"panel\", scale = [20, 1, 1], twist = 300 }}]"));
    assert!(
        project.run("build scene.toml -o out.glb", 0).1.contains("splines[0].layers[0]: its pieces stray by up to ")
    );
}

#[test]
fn a_pipes_riser_is_straight_and_has_no_supports() {
    let path = corners(&[[0, 0, 0], [800, 0, 0], [800, 0, 500], [800, 800, 500]]);
    let project = scene(&format!("preset = \"styles/pipe.toml\"\n{path}")).with_examples();
    let supports = column(&instances(&project.spline(), "supports"), "/distance");
    assert!(supports.len() > 3 && supports.iter().all(|at| !(800.0..=1300.0).contains(at)));
    let pipe = project.glb("").vertices::<3>("spline_0_pipe", "NORMAL");
    for (at, _) in pipe.iter().filter(|(at, _)| (80.0..420.0).contains(&at.z)) {
        assert_close(at.truncate().distance(dvec2(800.0, 0.0)), 40.0, 1.5);
    }
    assert!(column(&instances(&project.spline(), "flanges"), "/scale/0").iter().all(|&scale| scale == 1.6));
}

#[test]
fn a_repeated_point_changes_nothing() {
    let length = |more: &str, points: &str| number(&scene(&format!("{more}points = [{points}]")).spline()["length"]);
    assert_close(length("", "[0, 0, 0], [400, 300, 0], [400, 300, 0], [800, 600, 0]"), 1000.0, 1e-3);
    let ring = "[900, 0, 0], [0, 900, 0], [-900, 0, 0], [0, -900, 0]";
    assert_eq!(length("closed = true\n", &format!("{ring}, [900, 0, 0]")), length("closed = true\n", ring));
}

#[test]
fn smooth_points_do_not_hook_before_a_linear_one() {
    let path = "points = [{ position = [0, 0, 0], type = \"smooth\" }, { position = [1000, 400, 0], type = \"smooth\" }, \
                { position = [2000, 0, 0], type = \"linear\" }, [2300, 1100, 0]]\n";
    let spline = scene(&format!("{path}layers = [{{ mesh = \"post\", mode = \"line\", step = 10 }}]")).spline();
    assert!(column(&instances(&spline, 0), "/position/1").iter().all(|&y| y >= 0.0));
}

#[test]
fn a_bend_that_was_surveyed_with_noise_is_one_part_of_a_zone() {
    let point = |n: i32| {
        let (angle, noise) = (f64::from(n) * -500.0 / 11_000.0, f64::from(n * n * 7 % 13 - 6) / 2.0);
        format!("[{}, {}, 0]", (11_000.0 + noise) * angle.cos(), (11_000.0 + noise) * angle.sin())
    };
    let points = (0..24).map(point).collect::<Vec<_>>().join(", ");
    let kerbs =
        "zones.bend = { turn = \"left\", radius_below = \"150m\" }\nlayers = [{ mesh = \"panel\", only = \"bend\" }]";
    let pieces = segments(&scene(&format!("points = [{points}]\n{kerbs}")).spline(), 0);
    let (starts, ends) = (column(&pieces, "/start/distance"), column(&pieces, "/end/distance"));
    assert!(starts.len() > 45 && starts[1..] == ends[..ends.len() - 1]);
}

#[test]
fn an_offset_slides_pieces_round_a_ring() {
    let ring = "closed = true\npoints = [[0, 0, 0], [900, 100, 100], [700, 800, -50], [-200, 900, 60]]\n";
    let pieces = segments(&scene(&format!("{ring}layers = [{{ mesh = \"panel\", offset = [50, 0, 0] }}]")).spline(), 0);
    let ends: Vec<_> = items(&pieces).map(|piece| vector(&piece["end"]["position"])).collect();
    assert!(
        items(&pieces).all(|piece| ends.iter().any(|end| end.distance(vector(&piece["start"]["position"])) < 0.01))
    );
    assert!(column(&pieces, "/start/distance").contains(&50.0));
}

#[test]
fn the_fit_auto_closes_rows_at_their_own_offsets() {
    let fence = |offset: i32| {
        format!("layers = [{{ mesh = \"panel\", mode = \"line\", fit = \"auto\", offset = [0, {offset}, 0] }}]")
    };
    let count = |path: &str| tips(&scene(&format!("{path}{}", fence(0))).spline(), 0, 200.0).len();
    let yard = format!("closed = true\n{}", corners(&[[0, 0, 0], [600, 0, 0], [600, 400, 0], [0, 400, 0]]));
    assert_eq!([count("points = [[0, 0, 0], [600, 0, 0]]\n"), count(&yard)], [3, 10]);

    let (corner, ring) = (
        corners(&[[0, 0, 0], [1600, 0, 0], [1600, 1600, 0]]),
        "shape = [{ kind = \"ellipse\", radius = [2500, 2500] }]\n",
    );
    for (path, offset, wanted) in [(&*corner, 400, 12), (&corner, -400, 20), (ring, -1000, 47), (ring, 1000, 110)] {
        let panels = tips(&scene(&format!("{path}{}", fence(offset))).spline(), 0, 200.0);
        assert!(panels.len().abs_diff(wanted) <= usize::from(path == ring), "{}", panels.len());
        let next = panels.iter().cycle().skip(1).take(panels.len() - usize::from(path != ring));
        panels.iter().zip(next).for_each(|(one, next)| assert_close(one[1].distance(next[0]), 0.0, 0.02));
    }
}

#[test]
fn the_fit_auto_passes_slight_kinks_and_doubles_nothing_at_corners() {
    let places = |path: &str, layer: &str| {
        let spline = scene(&format!("{path}layers = [{{ mode = \"line\", fit = \"auto\", {layer} }}]")).spline();
        items(&instances(&spline, 0)).map(|piece| vector(&piece["position"]).truncate().round()).collect::<Vec<_>>()
    };
    let survey = corners(&(0..9).map(|n| [n * 500, n % 2 * 20, 0]).collect::<Vec<_>>());
    let layers = ["mesh = \"house\", spacing = 300", "mesh = \"post\", step = 2000", "mesh = \"house\""];
    assert_eq!(layers.map(|layer| places(&survey, layer).len()), [3, 3, 4]);
    assert_eq!(places("points = [[0, 0, 0], [100, 0, 0]]\n", "mesh = \"house\", step = 1500").len(), 1);

    let corner = corners(&[[0, 0, 0], [900, 0, 0], [900, 900, 0]]);
    for gaps in ["step = 300", "spacing = 280"] {
        for caps in ["", ", corner = \"post\"", ", first = \"post\", last = \"post\", corner = \"post\""] {
            let posts = places(&corner, &format!("mesh = \"post\", {gaps}{caps}"));
            assert_eq!(posts.len(), 7, "{gaps}{caps}");
            posts.array_windows().for_each(|[one, next]| assert_close(one.distance(*next), 300.0, 15.0));
        }
    }
    let street = corners(&[[0, 0, 0], [6000, 0, 0], [6000, 6000, 0]]);
    for [one, next] in places(&street, "mesh = \"house\", spacing = 300, offset = [0, 1200, 0]").array_windows() {
        assert!((next - one).abs().max_element() >= 1000.0, "{one} and {next} overlap");
    }
}

#[test]
fn at_a_sharp_corner_fences_meet_and_a_road_stays_on_the_ground() {
    let sharp = corners(&[[0, 0, 0], [4000, 0, 0], [1000, 2000, 0]]);
    for offset in [-400, 400] {
        let fence =
            format!("layers = [{{ mesh = \"panel\", mode = \"line\", fit = \"auto\", offset = [0, {offset}, 0] }}]");
        let panels = tips(&scene(&format!("{sharp}{fence}")).spline(), 0, 200.0);
        panels.array_windows().for_each(|[one, next]| assert_close(one[1].distance(next[0]), 0.0, 0.02));
    }
    let road = on_a_slope(
        dvec2(0.25, 0.1),
        &format!("{sharp}layers = [{{ mesh = \"deck\", fit = \"auto\", ground = true }}]"),
    );
    surface(&road).as_flattened().iter().for_each(|at| assert_close(at.z - 0.25 * at.x - 0.1 * at.y, 5.0, 5.5));
}

#[test]
fn no_house_stands_in_a_corridor_and_a_kerb_on_its_edge_stays_whole() {
    let houses = "points = [[0, 0, 0], [7000, 0, 0]]\nlayers = [{ mesh = \"house\", mode = \"line\", spacing = 500, offset = [0, 1500, 0] }]";
    let road = "[[splines]]\npriority = 1\nclear.generated_width = 800\npoints = [[3600, 0, 0], [3600, 4000, 0]]";
    let houses = tips(&scene(&format!("{houses}\n{road}")).spline(), 0, 1000.0);
    assert!(houses.len() >= 4 && houses.iter().all(|[from, to]| to.x <= 3200.01 || from.x >= 3999.99));

    for end in ["[8000, 6000, 0]", "[-2800, 9600, 0]"] {
        let kerb = "layers = [{ mesh = \"panel\", fit = \"stretch\", offset = [0, 300, 0], cleared_by = \"all\" }]";
        let spline = scene(&format!("points = [[0, 0, 0], {end}]\nclear.generated_width = 600\n{kerb}")).spline();
        assert_eq!(
            column(&segments(&spline, 0), "/start/distance"),
            (0..50).map(|n| f64::from(n) * 200.0).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_negative_scale_along_the_spline_mirrors_each_piece() {
    let project = scene(
        "points = [[0, 0, 0], [400, 0, 0]]\nlayers = [{ mesh = \"ramp\", scale = [-1, 1, 1], fit = \"drop\" }]\n[meshes.ramp]\nfile = \"ramp.obj\"",
    );
    project.write("ramp.obj", "v 0 0 -1\nv 0 0 1\nv 1 1 1\nv 1 1 -1\nf 1 2 3 4\n");
    let surface = surface(&project);
    [10.0, 110.0, 210.0, 310.0].iter().for_each(|&x| assert_close(top_at(&surface, dvec2(x, 0.0)), 90.0, 0.01));
    assert!(surface.iter().all(|[a, b, c]| (b - a).cross(c - a).z > 0.0));
}
