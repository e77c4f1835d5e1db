//! The steps `round`, `bank` and `simplify`, and `follow_ground`.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;

use super::*;
use crate::shape::step;

fn stepped(points: Vec<Point>, steps: Vec<Step>) -> Arc<Layout> {
    let mut spline = Scene::new(points).spline();
    spline.set_steps(steps).unwrap();
    rebuild(&mut spline)
}

/// Gives two legs of 500 m with a right turn of 90° at the origin.
fn right_angle() -> Vec<Point> {
    points(PointType::Linear, &[[-500.0, 0.0, 0.0], [0.0; 3], [0.0, 500.0, 0.0]])
}

fn curvature(layout: &Layout, distance: f64) -> f64 {
    let mut found = 0.0;
    layout.sample(&[distance], |_, it| found = libm::hypot(it.sideways_curvature, it.vertical_curvature)).unwrap();
    found
}

#[test]
fn an_arc_has_its_radius_in_any_plane_and_at_any_angle() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut direction = || (dvec3(rng.f64(), rng.f64(), rng.f64()) - 0.5).normalize();
        let (arriving, leaving, radius) = (direction(), direction(), 50.0 + 40.0 * seed as f64);
        let turn = arriving.angle_between(leaving);
        let (setback, leg) = (radius * libm::tan(turn / 2.0), 100_000.0);
        let corner = [-arriving * leg, DVec3::ZERO, leaving * leg].map(|at| (at / 100.0).to_array());
        let layout = stepped(points(PointType::Linear, &corner), vec![step("round", &[("radius", &[radius])])]);
        assert_close(layout.length(), 2.0 * (leg - setback) + radius * turn, 2e-4 * radius + 0.01);
        let center = (leaving - arriving).normalize() * radius / libm::cos(turn / 2.0);
        for share in (0..=20).map(|part| f64::from(part) / 20.0) {
            let found = position(&layout, leg - setback + radius * turn * share).distance(center);
            assert_close(found / radius, 1.0, 2e-4);
        }
    }
}

#[test]
fn a_transition_is_a_clothoid() {
    // Each has a radius, a length, and the places at each quarter of it that pyclothoids gives.
    let clothoids = [
        (5000.0, 3000.0, [[749.9736, 4.6874], [1499.1565, 37.4849], [2243.6012, 126.3053], [2973.1123, 298.0769]]),
        (20000.0, 8000.0, [[1999.9688, 8.3332], [3999.0001, 66.6548], [5992.4107, 224.7967], [7968.0592, 531.8115]]),
        (1500.0, 2000.0, [[499.9132, 6.9436], [997.2258, 55.4454], [1479.0431, 185.625], [1912.9215, 430.5331]]),
    ];
    for (radius, length, places) in clothoids {
        let layout = stepped(right_angle(), vec![step("round", &[("radius", &[radius]), ("transition", &[length])])]);
        let start = (layout.length() - radius * FRAC_PI_2 - length) / 2.0;
        for (quarter, [x, y]) in (1..).zip(places) {
            let way = position(&layout, start + length * f64::from(quarter) / 4.0) - position(&layout, start);
            assert_near(way, dvec3(x, y, 0.0), 0.05);
        }
        assert_close(curvature(&layout, layout.length() / 2.0) * radius, 1.0, 2e-4);
    }
}

#[test]
fn a_points_own_radius_wins_and_one_that_does_not_fit_shrinks() {
    let with_radius = |radius| {
        let mut corner = right_angle();
        (corner[1].radius, corner[1].id) = (Some(radius), 77);
        stepped(corner, vec![step("round", &[])])
    };
    let own = with_radius(4000.0);
    assert_close(curvature(&own, own.length() / 2.0), 1.0 / 4000.0, 1e-7);
    assert_close(own.station_distance(Station::Point { id: 77, plus: 0.0 }).unwrap(), own.length() / 2.0, 0.01);
    assert_close(with_radius(0.0).length(), 100_000.0, 1e-3);
    let shrunk = with_radius(80_000.0);
    assert_eq!((warnings(&own), warnings(&shrunk)), (vec![], vec!["radius_shrunk"]));
    assert_close(shrunk.length(), 50_000.0 * FRAC_PI_2, 5.0);
}

#[test]
fn a_bank_suits_its_speed_up_to_its_most_and_eases_in() {
    let lean = |layout: &Layout, distance| -libm::asin(axes(layout, distance)[1].z).to_degrees();
    let banked = |max: f64| {
        let bank = step("bank", &[("speed", &[50.0]), ("max", &[max])]);
        stepped(right_angle(), vec![step("round", &[("radius", &[20_000.0])]), bank])
    };
    let (free, held) = (banked(20.0), banked(3.0));
    let ideal = libm::atan((50.0_f64 / 3.6).powi(2) / (200.0 * 9.80665)).to_degrees();
    assert_close(lean(&free, free.length() / 2.0), ideal, 0.01);
    assert_close(lean(&held, held.length() / 2.0), 3.0, 0.01);
    assert_close(lean(&free, 20_000.0), 0.0, 1e-3);
    let leans: Vec<_> = (0..900).map(|metre| lean(&free, f64::from(metre) * 100.0)).collect();
    assert!(leans.array_windows().all(|[a, b]| (a - b).abs() < ideal / 15.0));
}

#[test]
fn the_points_that_a_bank_or_the_ground_adds_restart_no_layer() {
    let bend = points(PointType::Curve, &[[-60.0, -30.0, 0.0], [0.0, 30.0, 0.0], [60.0, -30.0, 0.0]]);
    let mut route = Route::new(bend).following(FollowGround { smooth: 1000.0, ..FollowGround::default() });
    route.road.scene.layers.push(restarting(Restart::Point, line(100.0)));
    route.steps.push(step("bank", &[]));
    let (_, spline) = route.build_on(&Hill::new(101, 200.0, crate::terrain::hills));
    let mut sections: Vec<_> = instances(spline.layout()).iter().map(|piece| piece.section).collect();
    sections.dedup();
    assert_eq!(sections.len(), 2);
}

#[test]
fn a_survey_is_simplified_within_its_tolerance() {
    let rng = &mut Rng::with_seed(1);
    let surveyed = |metre: u32| {
        let x = f64::from(metre);
        [x, 60.0 * libm::sin(x / 90.0) + 0.06 * rng.f64(), 8.0 * libm::cos(x / 150.0) + 0.06 * rng.f64()]
    };
    let survey = points(PointType::Linear, &(0..2000).map(surveyed).collect::<Vec<_>>());
    let shape = shape::Shape { points: survey.clone(), ..shape::Shape::default() };
    let simplified = crate::shape::run(&shape, &[step("simplify", &[("tolerance", &[20.0])])]);
    assert!(simplified.points.len() < 50, "{}", simplified.points.len());
    let layout = Scene::new(simplified.points).build();
    for point in survey {
        let nearest = position(&layout, layout.nearest_distance(point.position).unwrap());
        assert_near(nearest, point.position, 20.0);
    }
}

#[test]
fn a_path_that_follows_a_plane_lies_on_it_whatever_its_own_heights() {
    let drawn = points(PointType::Curve, &[[-80.0, -20.0, 300.0], [0.0, 10.0, -70.0], [80.0, -20.0, 0.0]]);
    let route = Route::new(drawn).following(FollowGround { lift: 40.0, ..FollowGround::default() });
    let (_, spline) = route.build_on(&Hill::new(101, 200.0, |x, _| 0.1 * x + 500.0));
    for at in stations(spline.layout(), 100).map(|distance| position(spline.layout(), distance)) {
        assert_close(at.z, 0.1 * at.x + 540.0, 6.0);
    }
}

#[test]
fn a_step_in_the_ground_is_shared_between_cut_and_fill() {
    let settings = FollowGround { max_slope: Some(5.0), ..FollowGround::default() };
    let route = Route::new(along_x(PointType::Linear, &[-190.0, 190.0])).following(settings);
    let (_, spline) = route.build_on(&Hill::new(201, 200.0, |x, _| 500.0 * x.clamp(-1.0, 1.0)));
    let layout = spline.layout();
    assert_close(steepest(layout), tangent(5.0), 1e-3);
    let heights = [0.0, 0.15, 0.5, 0.85, 1.0].map(|share| position(layout, layout.length() * share).z);
    for (found, wanted) in heights.into_iter().zip([-500.0, -500.0, 0.0, 500.0, 500.0]) {
        assert_close(found, wanted, if wanted == 0.0 { 30.0 } else { 2.0 });
    }
}

#[test]
fn a_pinned_point_keeps_its_height_or_says_why_it_cannot() {
    let pinned = |metres_up: f64| {
        let mut drawn = points(PointType::Curve, &[[-90.0, 0.0, 0.0], [0.0, 0.0, metres_up], [90.0, 0.0, 0.0]]);
        (drawn[0].pinned, drawn[1].pinned, drawn[1].id) = (true, true, 5);
        let route = Route::new(drawn).following(FollowGround { max_slope: Some(6.0), ..FollowGround::default() });
        route.join(&Hill::new(101, 200.0, crate::terrain::hills).level()).rebuild(&Serial)
    };
    let layout = pinned(8.0).unwrap();
    let at = layout.station_distance(Station::Point { id: 5, plus: 0.0 }).unwrap();
    assert_near(position(&layout, at), dvec3(0.0, 0.0, 800.0), 0.01);
    assert!(steepest(&layout) <= tangent(6.0) * 1.001);
    let refusal = pinned(20.0).err().unwrap().to_string();
    assert!(refusal.contains("max_slope") && refusal.contains("at 0.0 m and 90.0 m"), "{refusal}");
}

#[test]
fn a_ring_meets_itself_within_its_slope() {
    let mut route = Route::default().following(FollowGround { max_slope: Some(4.0), ..FollowGround::default() });
    route.road.scene = circle(4000.0, DVec3::X, DVec3::Y);
    let (_, spline) = route.build_on(&Hill::new(101, 200.0, |x, _| 0.3 * x));
    let layout = spline.layout();
    assert!(steepest(layout) <= tangent(4.0) * 1.001);
    assert_near(axes(layout, 0.01)[0], axes(layout, layout.length() - 0.01)[0], 1e-3);
}
