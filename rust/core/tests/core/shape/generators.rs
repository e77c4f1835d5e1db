//! Each generator against its closed form.

use std::f64::consts::{PI, TAU};

use super::*;

/// How close two parts of the path come that are `apart` along it.
fn closest_pass(layout: &Layout, apart: f64, closed: bool) -> f64 {
    let (places, length) = (positions(layout, 3000), layout.length());
    let skip = (3000.0 * apart / length) as usize;
    let others = |i: usize| i + skip..if closed { (3000 + i - skip).min(3000) } else { 3001 };
    (0..3000)
        .flat_map(|i| others(i).map(move |j| (i, j)))
        .map(|(i, j)| places[i].distance(places[j]))
        .fold(f64::MAX, f64::min)
}

/// Positive for clockwise from above.
fn area(shape: &Shape) -> f64 {
    positions(&lay_out(shape), 4000).windows(2).map(|pair| pair[0].cross(pair[1]).z / 2.0).sum()
}

#[test]
fn the_defaults_have_their_points_and_ids_that_count_from_one() {
    let open = [("line", 12), ("spiral", 48), ("vertical_loop", 24)];
    let closed =
        [("ellipse", 16), ("rectangle", 64), ("polygon", 6), ("lemniscate", 38), ("roller_coaster", 96), ("road", 150)];
    for (kind, count) in open.into_iter().chain(closed).chain([("loop_track", 36 + 2 * 16)]) {
        let shape = make(kind, &[]);
        assert_eq!(shape.closed, !open.contains(&(kind, count)), "{kind}");
        assert_eq!(
            shape.points.iter().map(|point| point.id).collect::<Vec<_>>(),
            (1..=count).collect::<Vec<_>>(),
            "{kind}"
        );
    }
}

#[test]
fn flat_shapes_start_on_x_and_run_either_way() {
    for kind in ["ellipse", "rectangle", "polygon", "spiral", "lemniscate", "road"] {
        for (clockwise, side) in [(0.0, -1.0), (1.0, 1.0)] {
            let shape = make(kind, &[("clockwise", &[clockwise])]);
            let start = shape.points[0].position;
            assert!(start.x > 0.0 && start.y == 0.0 && start.z == 0.0, "{kind} starts at {start}");
            assert!(shape.points[1].position.y * side > 0.0, "{kind}");
        }
    }
}

#[test]
fn a_line_has_even_steps() {
    let shape = make("line", &[("direction", &[0.0, 3.0, 4.0]), ("step", &[100.0]), ("points", &[5.0])]);
    assert_near(shape.points[3].position, dvec3(0.0, 180.0, 240.0), 1e-9);
    assert_close(lay_out(&shape).length(), 400.0, 1e-6);
}

#[test]
fn a_circle_of_twelve_points_is_round_and_an_ellipse_has_its_area() {
    let layout = lay_out(&make("ellipse", &[("radius", &[1000.0]), ("points", &[12.0])]));
    // A millionth, where 0.02% would do.
    positions(&layout, 1000).iter().for_each(|place| assert_close(place.length(), 1000.0, 1e-3));
    assert_close(layout.length(), TAU * 1000.0, 0.01);
    assert_close(area(&make("ellipse", &[])) / (PI * 2600.0 * 1700.0), -1.0, 1e-5);
}

#[test]
fn a_rectangle_has_its_perimeter_and_its_corners_fit() {
    for (wanted, radius) in [(1500.0, 1500.0), (0.0, 0.0), (9000.0, 3000.0)] {
        let shape = make("rectangle", &[("corner_radius", &[wanted])]);
        assert_eq!(shape.points.len(), 64);
        assert_close(lay_out(&shape).length(), 32_000.0 - (8.0 - TAU) * radius, 0.01);
        assert_eq!(Bounds::around(shape.points.iter().map(|point| point.position)).max, dvec3(5000.0, 3000.0, 0.0));
    }
}

#[test]
fn a_polygon_is_regular() {
    let shape = make("polygon", &[("start_angle", &[90.0])]);
    assert_eq!(shape.points[0].position, dvec3(0.0, 2000.0, 0.0));
    assert_close(lay_out(&shape).length(), 6.0 * 2000.0, 1e-6);
}

#[test]
fn a_helix_and_a_flat_spiral_have_their_lengths() {
    let helix = lay_out(&make("spiral", &[("start_diameter", &[4000.0])]));
    assert_close(helix.length() / libm::hypot(3.0 * PI * 4000.0, 3000.0), 1.0, 1e-6);
    assert_near(position(&helix, f64::MAX), dvec3(2000.0, 0.0, 3000.0), 1e-6);
    stations(&helix, 200).for_each(|distance| assert_close(axes(&helix, distance)[1].z, 0.0, 1e-9));

    // Archimedes' spiral r = bθ.
    let b = 1650.0 / (3.0 * TAU);
    let from_centre = |r: f64| (r * libm::hypot(r, b) / b + b * libm::asinh(r / b)) / 2.0;
    let flat = lay_out(&make("spiral", &[("height", &[0.0])]));
    assert_close(flat.length() / (from_centre(2000.0) - from_centre(350.0)), 1.0, 1e-5);
}

#[test]
fn a_lemniscate_has_its_length_and_keeps_its_gap() {
    const LEMNISCATE_CONSTANT: f64 = 2.622_057_554_292_12;
    assert_close(lay_out(&make("lemniscate", &[("height", &[0.0])])).length() / 4000.0, LEMNISCATE_CONSTANT, 1e-4);
    for points in [8.0, 38.0, 39.0] {
        assert_close(closest_pass(&lay_out(&make("lemniscate", &[("points", &[points])])), 1000.0, true), 200.0, 0.1);
    }
}

#[test]
fn a_vertical_loop_is_round_and_clears_itself_and_faces_its_middle() {
    let layout = lay_out(&make("vertical_loop", &[]));
    assert_near(position(&layout, f64::MAX), dvec3(4000.0, 500.0, 0.0), 1e-6);
    assert_close(closest_pass(&layout, 2000.0, false), 500.0, 1.0);
    for distance in stations(&layout, 400).filter(|distance| (2000.0..layout.length() - 2000.0).contains(distance)) {
        let inward = (dvec3(2000.0, 0.0, 800.0) - position(&layout, distance)).with_y(0.0);
        assert_close(inward.length(), 800.0, 0.01);
        assert_near(axes(&layout, distance)[2], inward / 800.0, 0.01);
    }
    assert_close(lay_out(&make("vertical_loop", &[("drift", &[0.0])])).length(), 4000.0 + TAU * 800.0, 0.01);
}

#[test]
fn a_loop_track_has_a_loop_where_each_is_asked_for() {
    let settings: [(&str, &[f64]); 4] = [
        ("sides", &[0.0, 1.0, 2.0, 3.0]),
        ("position", &[0.5, 0.25, 0.5, 0.5]),
        ("radius", &[500.0, 600.0, 700.0, 800.0]),
        ("drift", &[0.0]),
    ];
    let shape = make("loop_track", &settings);
    assert_close(lay_out(&shape).length(), 20_000.0 + TAU * (1500.0 + 2600.0), 0.05);
    for top in [[5000.0, 0.0, 1000.0], [1750.0, -3000.0, 1200.0], [-5000.0, 0.0, 1400.0], [0.0, 3000.0, 1600.0]] {
        assert!(shape.points.iter().any(|point| point.position.distance(top.into()) < 0.01), "no top at {top:?}");
    }
}

#[test]
fn a_roller_coaster_has_its_hills_and_leans_into_its_turns() {
    let crests = |shape: &Shape| -> Vec<f64> {
        let is_crest = |point: &&Point| point.position.z > 0.0 && point.leave.unwrap().z.abs() < 1e-9;
        shape.points.iter().filter(is_crest).map(|point| point.position.z).collect()
    };
    let (shape, exact) = (make("roller_coaster", &[]), make("roller_coaster", &[("hill_variation", &[0.0])]));
    crests(&exact).into_iter().zip([3500.0, 1800.0, 1260.0, 882.0]).for_each(|(a, b)| assert_close(a, b, 1e-6));
    let heights = crests(&shape);
    assert_eq!((heights.len(), &heights[..2]), (4, &[3500.0, 1800.0][..]));
    heights[1..].windows(2).for_each(|pair| assert_close(pair[1] / pair[0] / 0.7, 1.0, 0.15));
    assert_ne!(heights, crests(&make("roller_coaster", &[("seed", &[1.0])])));

    for clockwise in [0.0, 1.0] {
        let layout = lay_out(&make(
            "roller_coaster",
            &[("lift_height", &[0.0]), ("hills", &[0.0]), ("clockwise", &[clockwise])],
        ));
        assert_close(layout.length(), 12_000.0 + TAU * 2500.0, 0.01);
        assert_near(axes(&layout, 3000.0)[2], DVec3::Z, 1e-9);
        let (sin, cos) = libm::sincos(25_f64.to_radians());
        assert_near(axes(&layout, 6000.0 + PI * 1250.0)[2], dvec3(-sin, 0.0, cos), 1e-6);
    }
    assert!(positions(&lay_out(&shape), 2000).iter().all(|place| (-1e-6..3500.0 + 1e-6).contains(&place.z)));
}

#[test]
fn a_road_wanders_within_its_band_by_its_seed() {
    let radii: Vec<_> = positions(&lay_out(&make("road", &[])), 2000).iter().map(|place| place.length()).collect();
    let reach = radii.iter().map(|radius| (radius - 8000.0).abs()).fold(0.0, f64::max);
    assert!((600.0..=750.1).contains(&reach), "{reach}");
    assert_ne!(make("road", &[]), make("road", &[("seed", &[1.0])]));

    let route = make("road", &[("closed", &[0.0])]);
    let size = Bounds::around(route.points.iter().map(|point| point.position)).size();
    assert!(!route.closed && size.x == 15_000.0 && (1000.0..=1500.0).contains(&size.y), "{size}");
}

#[test]
fn a_road_crosses_itself_only_under_its_bridge() {
    for seed in 0..4 {
        let shape = make("road", &[("bridge", &[1.0]), ("seed", &[seed.into()])]);
        assert_close(closest_pass(&lay_out(&shape), 3000.0, true), 400.0, 1.0);
        let raised = positions(&lay_out(&shape), 20_000).into_iter().filter(|place| place.z > 1e-6).collect::<Vec<_>>();
        assert_close(raised.windows(2).map(|pair| (pair[1] - pair[0]).truncate().length()).sum(), 4000.0, 10.0);
    }
}

#[test]
fn what_cannot_be_made_is_refused_by_step_and_parameter() {
    type Parameter = (&'static str, &'static [f64]);
    let cases: [(&str, &[Parameter], &str); 11] = [
        ("spiral", &[("points", &[12.0])], "steps[0].points: expected 13 or more for this shape, found 12"),
        ("rectangle", &[("points", &[8.0])], "steps[0].points: expected 9 or more"),
        ("line", &[("direction", &[0.0; 3])], "steps[0].direction: expected a direction"),
        ("line", &[("step", &[1e7]), ("points", &[1000.0])], "steps[0]: its result is out of range"),
        ("loop_track", &[("radius", &[6000.0])], "steps[0].radius: the loop does not fit on side 1"),
        ("loop_track", &[("sides", &[2.0, 2.0])], "steps[0].sides: expected one loop a side"),
        ("loop_track", &[("drift", &[1.0, 2.0, 3.0])], "steps[0].drift: expected one value, or 2"),
        ("roller_coaster", &[("drop_length", &[30_000.0])], "steps[0].lift_length: the lift, the drop and the hills"),
        ("road", &[("radius", &[900.0])], "steps[0].wander: expected at most 1350"),
        ("road", &[("bridge", &[1.0]), ("ramp_length", &[20_000.0])], "steps[0].ramp_length: expected at most"),
        ("tilt", &[], "steps[0]: tilt needs 2 points or more, found 0"),
    ];
    for (kind, settings, wanted) in cases {
        let found = refusal(&Shape::default(), &[step(kind, settings)]);
        assert!(found.starts_with(wanted), "{found}");
    }
}
