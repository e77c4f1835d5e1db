use std::f64::consts::TAU;

use super::*;
use crate::terrain::Terrain;

/// Uneven, with automatic tangents, a roll and a scale.
fn winding() -> Shape {
    let mut points =
        points(PointType::Curve, &[[0.0, 0.0, 0.0], [30.0, 10.0, 2.0], [50.0, -10.0, 5.0], [100.0, 0.0, 0.0]]);
    (points[1].roll, points[2].scale) = (30.0, dvec3(1.0, 2.0, 3.0));
    (1..).zip(&mut points).for_each(|(id, point)| point.id = id);
    open(points)
}

#[test]
fn distribute_spaces_points_evenly_and_keeps_the_course_roll_and_scale() {
    let (before, shape) = (lay_out(&winding()), run(&winding(), &[step("distribute", &[("points", &[61.0])])]));
    let after = lay_out(&shape);
    for (point, distance) in shape.points.iter().zip(stations(&before, 60)) {
        assert_near(point.position, position(&before, distance), 1e-6);
    }
    for distance in stations(&before, 333) {
        let [old, new] = [&before, &after].map(|layout| layout.transform_at(distance).unwrap());
        assert_near(new.position, old.position, 0.5);
        assert_near(new.scale, old.scale, 0.01);
        assert_same_rotation(new.rotation, old.rotation, 0.01);
    }
}

#[test]
fn distribute_keeps_a_circle_round_and_a_square_sharp_with_no_doubled_seam() {
    let circle = run(&make("ellipse", &[("radius", &[1000.0])]), &[step("distribute", &[("points", &[7.0])])]);
    assert_close(circle.points[6].position.distance(circle.points[0].position), 2000.0 * libm::sin(TAU / 14.0), 0.01);
    positions(&lay_out(&circle), 100).iter().for_each(|place| assert_close(place.length(), 1000.0, 0.02));
    let square = make("polygon", &[("sides", &[4.0])]);
    assert_close(lay_out(&run(&square, &[step("distribute", &[])])).length(), lay_out(&square).length(), 1e-4);
}

#[test]
fn distribute_refuses_what_it_would_spoil() {
    let mut jumping = winding();
    jumping.points[1].kind = PointType::Constant;
    assert!(refusal(&jumping, &[step("distribute", &[])]).starts_with("steps[0]: the spline jumps at point 1"));
    assert!(refusal(&make("ellipse", &[]), &[step("distribute", &[("points", &[2.0])])]).contains("3 or more"));
    assert_eq!(
        refusal(&open(vec![Point::default(); 3]), &[step("distribute", &[])]),
        "steps[0]: the spline has no length"
    );
}

#[test]
fn tilt_adds_roll_to_all_or_by_degrees() {
    let rolls = |progressive: f64| -> Vec<f64> {
        let tilt = step("tilt", &[("roll", &[40.0]), ("progressive", &[progressive])]);
        run(&winding(), &[tilt]).points.iter().map(|point| point.roll).collect()
    };
    assert_eq!((rolls(0.0), rolls(1.0)), (vec![40.0, 70.0, 40.0, 40.0], vec![10.0, 50.0, 30.0, 40.0]));
}

#[test]
fn ground_lays_a_transformed_spline_on_a_slope_with_one_batch_of_rays() {
    let (terrain, normal) = (Terrain::new(|x, _| x * 0.05 - 300.0), dvec3(-0.05, 0.0, 1.0).normalize());
    let rotation = Rotation { roll: 2.0, pitch: 3.0, yaw: 70.0 }.to_quat();
    let transform = Transform { position: dvec3(500.0, 0.0, 100.0), rotation, scale: DVec3::splat(1.5) };
    let ring = Shape { transform, ..make("ellipse", &[("points", &[48.0])]) };
    for (follow_normal, up) in [(0.0, DVec3::Z), (1.0, normal)] {
        let steps = [step("ground", &[("lift", &[20.0]), ("follow_normal", &[follow_normal])])];
        let (shape, warnings) = ring.run(&steps, &World::default(), Some(&terrain)).unwrap();
        assert_eq!((warnings, terrain.take_counts()), (vec![], [1, 48]));
        for (new, old) in shape.points.iter().zip(&ring.points) {
            let old = transform.apply(old.position);
            assert_near(transform.apply(new.position), old.with_z(old.x * 0.05 - 280.0), 1e-6);
            assert_near(rotation * new.up.unwrap(), up, 1e-9);
        }
        for place in positions(&lay_out(&shape), 500).into_iter().map(|place| transform.apply(place)) {
            assert_close(place.z, place.x * 0.05 - 280.0, 0.1);
        }
        assert_smooth(&shape, "on the ground");
    }
}

#[test]
fn ground_is_found_far_away_and_a_point_that_misses_it_stays() {
    let (line, steps) = (make("line", &[("points", &[3.0])]), [step("ground", &[])]);
    let on = |height: fn(f64, f64) -> f64| {
        let (shape, warnings) = line.run(&steps, &World::default(), Some(&Terrain::new(height))).unwrap();
        (shape, warnings.first().map(|warning| warning.code))
    };
    let (shape, warning) = on(|x, _| if x < 750.0 { 60_000.0 } else { -1e9 });
    assert_eq!(
        (shape.points[1].position.z, shape.points[2], warning),
        (60_000.0, line.points[2], Some(WarningCode::GroundMissed))
    );
    assert_eq!(on(|_, _| -1e9), (line.clone(), Some(WarningCode::GroundMissed)));
    assert_eq!(on(|_, _| f64::NAN), (line.clone(), Some(WarningCode::GroundNotLoaded)));
    assert_eq!(line.run(&steps, &World::default(), None).unwrap().1[0].code, WarningCode::NoGround);
}

#[test]
fn a_loop_shifts_the_rest_by_its_drift_and_changes_nothing_else() {
    let (before, shape) = (lay_out(&winding()), run(&winding(), &[step("insert_loops", &[("at", &[0.4])])]));
    let (after, entry) = (lay_out(&shape), before.length() * 0.4);
    let drift = axes(&before, entry)[0].cross(DVec3::NEG_Z).normalize() * 500.0;
    for distance in stations(&before, 99) {
        let (along, shift) =
            if distance < entry { (0.0, DVec3::ZERO) } else { (after.length() - before.length(), drift) };
        assert_near(position(&after, distance + along), position(&before, distance) + shift, 0.01);
    }
    let ids: Vec<_> = shape.points.iter().map(|point| point.id).collect();
    assert_eq!(ids, [1, 2].into_iter().chain(1_000_000..=1_000_016).chain([3, 4]).collect::<Vec<_>>());
    assert_smooth(&run(&shape, &[step("insert_loops", &[("at", &[0.9])])]), "a second loop, with ids of its own");
}

#[test]
fn a_loop_too_close_moves_on_and_one_without_room_is_skipped() {
    let steps =
        [step("line", &[]), step("insert_loops", &[("at", &[0.6, 0.5, 0.7]), ("radius", &[1000.0, 800.0, 900.0])])];
    let (shape, warnings) = Shape::default().run(&steps, &World::default(), None).unwrap();
    let tops = shape.points.iter().filter(|point| point.up.is_some_and(|up| up.z == -1.0));
    let tops: Vec<_> = tops.map(|point| point.position.round().to_array()).collect();
    assert_eq!(tops, [[2750.0, 250.0, 1600.0], [4550.0, 750.0, 2000.0]]);
    assert_eq!(shape.points.last().unwrap().position, dvec3(5500.0, 1000.0, 0.0));
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert_eq!((warning.code, warning.step), (WarningCode::LoopSkipped, 1));
    assert!(warning.message.starts_with("step 1 (insert_loops): the loop at 0.7 does not fit"));

    let huge = [step("insert_loops", &[("radius", &[9000.0])])];
    let (same, warnings) = winding().run(&huge, &World::default(), None).unwrap();
    assert_eq!((same, warnings.len()), (winding(), 1));
}

#[test]
fn loops_go_at_the_ends_and_the_seam_and_into_a_track_that_is_turned_over() {
    for (kind, at) in [("line", &[0.0, 1.0][..]), ("ellipse", &[0.0]), ("ellipse", &[1.0]), ("ellipse", &[0.9999])] {
        let shape = run(&make(kind, &[]), &[step("insert_loops", &[("at", at)])]);
        assert_eq!(shape.points.len(), make(kind, &[]).points.len() + 16 * at.len());
        assert_smooth(&shape, kind);
    }
    // Half a loop without ups, and a straight back upside down.
    let mut turned = sampled(9, TAU / 16.0, |a| dvec3(libm::sin(a), 0.0, 1.0 - libm::cos(a)) * 1000.0);
    turned.push(Point::at(dvec3(-9000.0, 0.0, 2000.0)));
    let layout = lay_out(&run(&open(turned), &[step("insert_loops", &[("at", &[0.7])])]));
    assert_eq!(stations(&layout, 500).find_map(|at| find_jump(&layout, at, at + layout.length() / 500.0)), None);
    assert!(stations(&layout, 500).all(|distance| axes(&layout, distance)[1].y > 0.9));
}
