//! What a game asks each frame: samples, channels, zones, and the nearest place with and without a hint.

use std::f64::consts::TAU;

use PointType::*;
use fastrand::Rng;

use crate::scenes::*;
use crate::support::*;

const MARGIN: f64 = 2000.0;

fn samples(layout: &Layout, distances: &[f64]) -> Vec<Sample> {
    let mut all = vec![None; distances.len()];
    layout.sample(distances, |index, sample| all[index] = Some(sample)).unwrap();
    all.into_iter().map(Option::unwrap).collect()
}

fn position_at(layout: &Layout, distance: f64) -> DVec3 {
    samples(layout, &[distance])[0].transform.position
}

fn values(layout: &Layout, name: &str, distances: &[f64]) -> Vec<f64> {
    let mut all = vec![f64::NAN; distances.len()];
    layout.channel_values(layout.channel_index(name).unwrap(), distances, |index, value| all[index] = value).unwrap();
    all
}

fn zones_at(layout: &Layout, distance: f64) -> Vec<usize> {
    layout.zones_at(distance).unwrap().collect()
}

fn follow(layout: &Layout, position: DVec3, hint: f64, margin: f64) -> f64 {
    let mut distances = [hint];
    layout.follow(&[position], margin, &mut distances).unwrap();
    distances[0]
}

fn stretch(from: f64, to: f64) -> Range {
    let station = |distance| Station::FromStart(Extent::Distance(distance));
    Range { begin: station(from), end: RangeEnd::To(station(to)) }
}

/// A flat figure of eight, 400 m across, whose seam is at the crossing.
fn eight(point_count: usize) -> Scene {
    let at = |angle: f64| dvec3(20_000.0 * libm::sin(angle), 10_000.0 * libm::sin(2.0 * angle), 0.0);
    Scene::new(sampled(point_count, TAU / point_count as f64, at)).closed()
}

fn bare(scene: Scene) -> Scene {
    Scene { layers: vec![], rows: vec![], ..scene }
}

/// At a jump, one distance is two places.
fn gap_at(layout: &Layout, distance: f64, target: DVec3) -> f64 {
    position_at(layout, distance).distance(target).min(position_at(layout, distance - 1e-4).distance(target))
}

#[track_caller]
fn assert_curvature(layout: &Layout, sideways: f64, vertical: f64) {
    // Cubics only come close to a circle or a helix.
    let tolerance = 0.005 * sideways.hypot(vertical);
    for sample in samples(layout, &stations(layout, 97).collect::<Vec<_>>()) {
        assert_close(sample.sideways_curvature, sideways, tolerance);
        assert_close(sample.vertical_curvature, vertical, tolerance);
    }
}

#[test]
fn a_batch_in_any_order_gives_the_transforms_of_single_queries() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let layout = bare(wild_scene(rng, 7, false)).build();
        let mut distances: Vec<f64> = stations(&layout, 50).collect();
        rng.shuffle(&mut distances);
        for (sample, &distance) in samples(&layout, &distances).iter().zip(&distances) {
            assert_eq!(sample.transform, layout.transform_at(distance).unwrap(), "seed {seed}");
            assert!(sample.sideways_curvature.is_finite() && sample.vertical_curvature.is_finite(), "seed {seed}");
        }
    }
}

#[test]
fn curvature_is_one_over_the_radius_toward_the_right_and_the_up() {
    assert_curvature(&circle(500.0, DVec3::X, DVec3::Y).build(), 1.0 / 500.0, 0.0);
    assert_curvature(&circle(500.0, DVec3::X, -DVec3::Y).build(), -1.0 / 500.0, 0.0);
    assert_curvature(&circle(800.0, DVec3::X, DVec3::Z).transported().build(), 0.0, 1.0 / 800.0);
    assert_curvature(&circle(800.0, DVec3::X, -DVec3::Z).transported().build(), 0.0, -1.0 / 800.0);
    assert_curvature(&straight(10.0).build(), 0.0, 0.0);

    // Banking into a turn makes some of it a dip. Measuring distances otherwise changes no radius.
    let mut banked = circle(500.0, DVec3::X, DVec3::Y);
    banked.points.iter_mut().for_each(|point| point.roll = 30.0);
    banked.settings.distance_scale = DVec3::splat(3.0);
    assert_curvature(&banked.build(), 0.75_f64.sqrt() / 500.0, 0.5 / 500.0);

    let (radius, rise) = (1000.0, 300.0);
    let helix = sampled(100, TAU / 96.0, |a| dvec3(radius * libm::sin(a), radius * (1.0 - libm::cos(a)), rise * a));
    assert_curvature(&Scene::new(helix).build(), radius / (radius * radius + rise * rise), 0.0);
}

#[test]
fn a_straight_between_tangents_of_zero_has_no_curvature() {
    let layout = Scene::new(bezier([[1.0, 2.0, 3.0], [1.0, 2.0, 3.0], [8.0, 13.0, 4.0], [8.0, 13.0, 4.0]])).build();
    for sample in samples(&layout, &stations(&layout, 100).collect::<Vec<_>>()) {
        assert_close(sample.sideways_curvature.hypot(sample.vertical_curvature), 0.0, 1e-12);
    }
}

#[test]
fn queries_are_in_the_hosts_axes_and_units() {
    let mut scene = circle(5.0, DVec3::X, DVec3::Z);
    scene.world = World::new(WorldSettings { space: Space::GLTF, ..WorldSettings::default() }).unwrap();
    scene.channels = vec![channel("width", &[(0.0, 10.0), (200.0, 30.0)])];
    scene.zones = vec![zone("pit", &[stretch(100.0, 300.0)])];
    let layout = scene.build();
    assert_curvature(&layout, 1.0 / 5.0, 0.0);
    assert_eq!(values(&layout, "width", &[0.0, 2.0]), [10.0, 30.0]);
    assert_eq!([0.5, 2.0].map(|distance| zones_at(&layout, distance).len()), [0, 1]);
    assert_close(follow(&layout, dvec3(6.0, 0.0, 5.0), 7.0, 20.0), layout.length() / 4.0, 1e-6);
}

#[test]
fn distances_stop_at_open_ends_and_go_round_a_loop() {
    let open = straight(10.0).build();
    assert_eq!([-5.0, 1e300].map(|distance| position_at(&open, distance).x), [0.0, 1000.0]);
    let ring = circle(500.0, DVec3::X, DVec3::Y).build();
    for laps in [-3.0, -1.0, 1.0, 1000.0] {
        assert_near(position_at(&ring, 700.0 + laps * ring.length()), position_at(&ring, 700.0), 1e-6);
    }
    assert!(position_at(&ring, f64::MAX).is_finite());
}

#[test]
fn channels_blend_step_and_cross_the_seam() {
    let mut scene = Scene::new(points(Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [0.0, 10.0, 0.0]]));
    scene.channels = vec![
        channel("empty", &[]),
        channel("grip", &[(500.0, 1.0), (3500.0, 3.0)]),
        channel("limit", &[(1000.0, 50.0), (1000.0, 80.0)]),
    ];
    let open = scene.build();
    assert_eq!(open.channel_index("limit"), Ok(2));
    assert_eq!(values(&open, "empty", &[100.0]), [0.0]);
    assert_eq!(values(&open, "grip", &[2000.0, -10.0, 500.0]), [2.0, 1.0, 1.0]);
    assert_eq!(values(&open, "limit", &[999.0, 1000.0]), [50.0, 80.0]);
    let ring = scene.closed().build();
    assert_eq!(values(&ring, "grip", &[0.0, 4000.0, 4500.0, -500.0]), [2.0, 2.0, 1.0, 3.0]);
}

#[test]
fn zones_hold_their_start_and_cross_the_seam() {
    let mut scene = Scene::new(points(Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [0.0, 10.0, 0.0]]));
    scene.zones = vec![
        zone("none", &[]),
        zone("twice", &[stretch(100.0, 600.0), stretch(400.0, 900.0)]),
        zone("last", &[stretch(800.0, 3000.0)]),
    ];
    let open = scene.build();
    assert_eq!(open.zone_index("last"), Ok(2));
    let found = [0.0, 100.0, 500.0, 850.0, 900.0, 3000.0, 9000.0].map(|distance| zones_at(&open, distance));
    assert_eq!(found, [&[][..], &[1], &[1], &[1, 2], &[2], &[2], &[2]]);

    scene.zones = vec![zone("grid", &[stretch(3800.0, 200.0)]), zone("end", &[stretch(3000.0, 4000.0)])];
    let ring = scene.closed().build();
    let found = [3799.0, 3800.0, 4000.0, 0.0, 199.0, 200.0, -100.0].map(|distance| zones_at(&ring, distance));
    assert_eq!(found, [&[1][..], &[0, 1], &[0], &[0], &[0], &[], &[0, 1]]);
}

#[test]
fn nearest_agrees_with_brute_force_on_long_and_wild_paths() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let layout = bare(wild_scene(rng, if seed % 3 == 0 { 150 } else { 5 }, seed % 2 == 0)).build();
        let places = samples(&layout, &stations(&layout, 8000).collect::<Vec<_>>());
        for _ in 0..30 {
            let spread = pick(rng, &[0.0, 1.0, 300.0, 1e5]);
            let target = pick(rng, &places).transform.position + vector(rng, spread);
            let least = places.iter().map(|place| place.transform.position.distance(target)).fold(f64::MAX, f64::min);
            assert!(gap_at(&layout, layout.nearest_distance(target).unwrap(), target) <= least + 1e-3, "seed {seed}");

            // A hint never makes the answer worse than itself, or than the nearest by more than the margin.
            let hint = between(rng, 0.0, layout.length());
            let margin = pick(rng, &[0.0, 100.0, f64::INFINITY]);
            let most = position_at(&layout, hint).distance(target).min(least + margin);
            assert!(gap_at(&layout, follow(&layout, target, hint, margin), target) <= most + 1e-3, "seed {seed}");
        }
    }
}

#[test]
fn nearest_finds_the_foot_of_a_perpendicular_exactly() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let layout = Scene::new(gentle_points(rng, 9, 4000.0)).build();
        for distance in stations(&layout, 100) {
            let target = layout.transform_at(distance).unwrap().apply(dvec3(0.0, 3.0, 4.0));
            assert_close(layout.nearest_distance(target).unwrap(), distance, 1e-6);
        }
    }
}

#[test]
fn of_equally_near_places_the_first_wins_or_the_one_by_the_hint() {
    // It runs to and fro over one line, through several blocks of the rope.
    let ends: Vec<[f64; 3]> = (0..200).map(|i| [[0.1, 0.2, 0.3], [30.1, 40.2, 0.3]][i % 2]).collect();
    let layout = Scene::new(points(Linear, &ends)).build();
    for distance in [0.0, 777.7, 2500.0, 4321.0] {
        let target = position_at(&layout, distance) + DVec3::Z * 33.0;
        assert_close(layout.nearest_distance(target).unwrap(), distance, 1e-6);
        assert_close(follow(&layout, target, 500_010.0 + distance, MARGIN), 500_000.0 + distance, 1e-6);
    }
    let ring = circle(500.0, DVec3::X, DVec3::Y).build();
    assert_eq!(ring.nearest_distance(dvec3(0.0, -50.0, 0.0)), Ok(0.0));
}

#[test]
fn an_edited_spline_answers_with_the_same_bits_as_a_fresh_one() {
    let rng = &mut Rng::with_seed(1);
    let mut scene = Scene::new(gentle_points(rng, 300, 1000.0));
    scene.points.iter_mut().zip(1..).for_each(|(point, id)| point.id = id);
    let pinned = scene.points[250].position;
    scene.channels = vec![channel("pinned", &[(0.0, 0.0)])];
    scene.channels[0].keys.push(ChannelKey { at: Station::Near(pinned), value: 1.0 });
    let mut spline = scene.spline();
    for id in 1000..1040 {
        let first = rng.usize(..scene.points.len() - 20);
        let removed = first..first + rng.usize(..12);
        let new = Point { id, ..Point::at(scene.points[first].position + vector(rng, 3000.0)) };
        spline.edit_points(removed.clone(), [Ok(new)].into_iter()).unwrap();
        scene.points.splice(removed, [new]);
        let (edited, fresh) = (rebuild(&mut spline), scene.build());
        assert_eq!(values(&edited, "pinned", &[5000.0]), values(&fresh, "pinned", &[5000.0]));
        for target in [new.position, pick(rng, &scene.points).position + vector(rng, 2000.0)] {
            assert_eq!(edited.nearest_distance(target), fresh.nearest_distance(target));
            assert_eq!(follow(&edited, target, 9000.0, MARGIN), follow(&fresh, target, 9000.0, MARGIN));
        }
    }
}

#[test]
fn threads_may_ask_first_all_at_once() {
    let layout = eight(500).build();
    std::thread::scope(|scope| {
        for distance in [5000.0, 20_000.0, 40_000.0, 90_000.0] {
            let layout = &layout;
            scope.spawn(move || {
                assert_close(layout.nearest_distance(position_at(layout, distance)).unwrap(), distance, 1e-6);
            });
        }
    });
}

#[test]
fn a_car_keeps_its_branch_on_a_figure_of_eight_at_any_speed_and_either_way() {
    for (point_count, step) in [(8, 70.0), (200, 70.0), (200, -130.0), (200, 6000.0), (2000, -2500.0)] {
        let layout = eight(point_count).build();
        let length = layout.length();
        let mut found = 1000.0;
        let mut plain_jumps = 0;
        for frame in 0..(2.2 * length / f64::abs(step)) as usize {
            let driven = (1000.0 + step * frame as f64).rem_euclid(length);
            let car = layout.transform_at(driven).unwrap().apply(dvec3(0.0, 400.0, 50.0));
            found = follow(&layout, car, found, MARGIN);
            assert_close(found, driven, 2e-3);
            plain_jumps += usize::from((layout.nearest_distance(car).unwrap() - driven).abs() > 1000.0);
        }
        assert!(plain_jumps > 0 || step.abs() > 400.0, "without the hint, the car does jump");
    }
}

#[test]
fn a_follower_rounds_a_hairpin_in_one_frame_and_leaves_its_branch_only_for_the_margin() {
    let corners = [[0.0, 0.0, 0.0], [1000.0, 0.0, 0.0], [1000.0, 10.0, 0.0], [0.0, 10.0, 0.0]];
    let layout = Scene::new(points(Linear, &corners)).build();
    assert_close(follow(&layout, dvec3(99_000.0, 1000.0, 0.0), 99_000.0, MARGIN), 102_000.0, 1e-6);

    // The way back is nearer by 10 m here, and a kilometre away along the path.
    let across = dvec3(50_000.0, 1000.0, 0.0);
    assert_close(follow(&layout, across, 50_000.0, 1001.0), 50_000.0, 1e-6);
    assert_close(follow(&layout, across, 50_000.0, 999.0), 151_000.0, 1e-6);
    assert_close(follow(&layout, across, -1.0, MARGIN), 151_000.0, 1e-6);
    assert_close(follow(&layout, across, 1e9, MARGIN), 151_000.0, 1e-6);
}

#[test]
fn bad_queries_name_their_field_and_leave_the_hints() {
    let mut scene = straight(10.0);
    scene.channels = vec![channel("grip", &[(0.0, 1.0)])];
    let layout = scene.build();
    for bad in [f64::NAN, f64::INFINITY] {
        assert_eq!(layout.sample(&[0.0, bad], |_, _| ()).unwrap_err().field, "distances[1]");
        assert_eq!(layout.channel_values(0, &[bad], |_, _| ()).unwrap_err().field, "distances[0]");
        assert_eq!(layout.zones_at(bad).err().unwrap().field, "distance");
        assert_eq!(layout.follow(&[DVec3::ZERO], MARGIN, &mut [bad]).unwrap_err().field, "distances[0]");
        let mut hints = [5.0, 6.0];
        assert_eq!(
            layout.follow(&[DVec3::X, DVec3::splat(bad)], MARGIN, &mut hints).unwrap_err().field,
            "positions[1]"
        );
        assert_eq!(hints, [5.0, 6.0]);
    }
    for margin in [f64::NAN, -1.0] {
        assert_eq!(layout.follow(&[DVec3::ZERO], margin, &mut [0.0]).unwrap_err().field, "margin");
    }
    assert_eq!(layout.channel_values(1, &[], |_, _| ()).unwrap_err().field, "channel_index");
    assert_eq!(
        layout.channel_index("grab").unwrap_err().to_string(),
        r#"name: the spline has no channel named "grab""#
    );
    assert_eq!(layout.zone_index("grip").unwrap_err().field, "name");

    let empty = Scene::new(along_x(Curve, &[1.0, 1.0])).closed().build();
    assert!(empty.sample(&[0.0], |_, _| ()).is_err() && empty.zones_at(0.0).is_err());
    assert!(empty.follow(&[DVec3::ZERO], MARGIN, &mut [0.0]).is_err() && empty.channel_index("grip").is_err());
}
