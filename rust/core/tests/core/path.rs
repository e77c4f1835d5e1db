//! Lengths, positions, point types and queries.

use PointType::*;
use fastrand::Rng;

use crate::model::Model;
use crate::scenes::*;
use crate::support::*;

#[test]
fn instances_are_within_a_tenth_of_a_millimetre_at_any_size_and_100_km_out() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let size = pick(rng, &[30.0, 1000.0, 15_000.0, 200_000.0]);
        let mut points = gentle_points(rng, 7, size);
        let model = Model::new(&points);
        let far = dvec3(1e7, -1e7, 3e5) * f64::from(rng.bool());
        points.iter_mut().for_each(|point| point.position += far);
        let (offset, rotation) =
            (vector(rng, size.min(3000.0) / 3.0), Rotation { roll: 10.0, pitch: -70.0, yaw: 200.0 });
        let mut scene = Scene::new(points).with(Layer { offset, rotation, ..line(size / 97.0) });
        scene.settings.blend = Blend::Hermite;
        let layout = scene.build();

        assert_close(layout.length(), model.length(), 1e-4);
        for piece in instances(&layout) {
            let distance = ((f64::from(piece.index) + 0.5) * size / 97.0 + offset.x).clamp(0.0, model.length());
            let wanted = model.transform(distance);
            let shift = wanted.rotation * dvec3(0.0, offset.y, offset.z * wanted.scale.z);
            assert_near(piece.position, far + wanted.position + shift, 0.01);
            assert_same_rotation(piece.rotation, wanted.rotation * rotation.to_quat(), 1e-4);
            assert_near(piece.scale, wanted.scale, 1e-4);
            assert_close(piece.distance, distance, 0.005);
        }
    }
}

#[test]
fn errors_do_not_add_up_over_100_km() {
    let points = gentle_points(&mut Rng::with_seed(1), 500, 20_000.0);
    assert_close(Scene::new(points.clone()).build().length(), Model::new(&points).length(), 0.001);
}

#[test]
fn a_parabola_has_its_length() {
    let third = 1.0 / 3.0;
    let layout = Scene::new(bezier([[0.0; 3], [third, 0.0, 0.0], [2.0 * third, third, 0.0], [1.0, 1.0, 0.0]])).build();
    assert_close(layout.length(), 100.0 * (2.0 * 5_f64.sqrt() + 2_f64.asinh()) / 4.0, 1e-7);
}

#[test]
fn the_kernel_agrees_with_the_queries_on_awkward_splines() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = Scene { layers: vec![line(37.0)], rows: vec![], ..wild_scene(rng, 8, false) };
        scene.points.iter_mut().filter(|point| point.kind == Constant).for_each(|point| point.kind = Linear);
        let layout = scene.build();
        for piece in instances(&layout) {
            let wanted = layout.transform_at((f64::from(piece.index) + 0.5) * 37.0).unwrap();
            assert_near(piece.position, wanted.position, 0.005);
            assert_same_rotation(piece.rotation, wanted.rotation, 1e-4);
            assert_near(piece.scale, wanted.scale, 1e-4);
        }
    }
}

#[test]
fn a_doubled_point_changes_nothing() {
    let build = |xs: &[f64]| Scene::new(along_x(Linear, xs)).with(line(100.0)).with(curve(100.0)).build();
    let (doubled, plain) = (build(&[0.0, 5.0, 5.0, 10.0]), build(&[0.0, 5.0, 10.0]));
    assert_eq!((instances(&doubled), segments(&doubled)), (instances(&plain), segments(&plain)));
    assert_eq!(instances(&doubled).len(), 11);
}

#[test]
fn a_zero_derivative_takes_the_direction_beside_it() {
    let (start, end) = ([0.0; 3], [0.0, 10.0, 0.0]);
    for controls in [[start, end, start, end], [start, start, end, end]] {
        let row = ActorRow { class: 1, step: 12.5, ..ActorRow::default() };
        let layout = Scene { rows: vec![row], ..Scene::new(bezier(controls)) }.build();
        assert_close(layout.length(), 1000.0, 1e-6);
        assert_eq!(instances(&layout).len(), 81);
        for actor in instances(&layout) {
            assert_near(actor.position, DVec3::Y * 12.5 * f64::from(actor.index), 0.001);
            assert_same_rotation(actor.rotation, DQuat::from_rotation_z(90_f64.to_radians()), 1e-5);
        }
    }
}

#[test]
fn an_exact_fit_loses_no_piece_and_leaves_no_sliver() {
    for (path, mesh, count) in [(1.0, 0.1, 10), (0.3, 0.1, 3), (2.1, 0.3, 7)] {
        for kind in [Linear, Curve] {
            let layout =
                Scene::new(along_x(kind, &[0.0, path])).with(curve(mesh * 100.0)).with(line(mesh * 100.0)).build();
            assert_eq!((segments(&layout).len(), instances(&layout).len()), (count, count + 1));
        }
    }
}

#[test]
fn pieces_do_not_stretch_with_point_spacing() {
    let segments = segments(&Scene::new(along_x(Curve, &[0.0, 2.0, 10.0])).with(curve(100.0)).build());
    assert_eq!(segments.len(), 10);
    for segment in segments {
        assert_near(segment.start.position.into(), DVec3::X * 100.0 * f64::from(segment.ordinal), 0.001);
        assert_near(widen(segment.end.tangent), DVec3::X * 100.0, 0.001);
    }
}

#[test]
fn automatic_tangents_double_back_with_a_warning_and_smooth_ones_do_not() {
    let [curved, smooth] = [Curve, Smooth].map(|kind| Scene::new(along_x(kind, &[0.0, 200.0, 205.0, 405.0])).build());
    assert_close(curved.length(), 43_690.0, 5.0);
    assert_eq!(warnings(&curved), ["path_reverses"]);
    assert!(curved.warnings().all(|warning| warning.message.contains("smooth")));
    assert_close(smooth.length(), 40_500.0, 1e-6);
    assert!(warnings(&smooth).is_empty());
}

#[test]
fn a_smooth_point_bisects_its_chords() {
    let layout = Scene::new(points(Smooth, &[[0.0; 3], [30.0, 0.0, 0.0], [30.0, 2.0, 0.0]])).build();
    let corner = layout.nearest_distance(dvec3(3000.0, 0.0, 0.0)).unwrap();
    assert_near(axes(&layout, corner)[0], dvec3(1.0, 1.0, 0.0).normalize(), 1e-5);
}

#[test]
fn a_constant_point_jumps_and_the_layout_starts_afresh() {
    let mut points = points(Linear, &[[0.0; 3], [2.5, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, 11.25, 0.0]]);
    points[1].kind = Constant;
    let layout = Scene::new(points).with(line(100.0)).with(curve(100.0)).build();
    assert_close(layout.length(), 475.0, 1e-9);
    let placed: Vec<_> = instances(&layout).iter().map(|piece| (piece.position.x, piece.position.y)).collect();
    assert_eq!(placed, [(50.0, 0.0), (150.0, 0.0), (250.0, 0.0), (0.0, 950.0), (0.0, 1050.0), (0.0, 1125.0)]);
    let ends: Vec<_> = segments(&layout).iter().map(|segment| segment.end.distance).collect();
    assert_eq!(ends, [100.0, 200.0, 250.0, 350.0, 450.0, 475.0]);
    assert_near(segments(&layout)[2].end.position.into(), DVec3::X * 250.0, 1e-9);
}

#[test]
fn a_scale_between_positive_ones_never_goes_below_zero() {
    let mut points = along_x(Linear, &[0.0, 1.0, 2.0, 3.0]);
    points.iter_mut().zip([9.0, 0.1, 0.1, 9.0]).for_each(|(point, scale)| point.scale = DVec3::splat(scale));
    let mut scene = Scene::new(points).with(line(5.0));
    scene.settings.blend = Blend::Hermite;
    let layout = scene.build();
    assert_eq!(instances(&layout).iter().map(|piece| piece.scale.y).reduce(f64::min), Some(0.0));
    assert_eq!(layout.transform_at(150.0).unwrap().scale, DVec3::ZERO);
}

#[test]
fn distance_scale_changes_counts_but_not_places() {
    for scale in [DVec3::splat(2.0), dvec3(-2.0, 7.0, 0.5)] {
        let mut scene = straight(10.0).with(line(100.0)).with(curve(100.0));
        scene.settings.distance_scale = scale;
        let layout = scene.build();
        assert_eq!((layout.length(), instances(&layout).len()), (2000.0, 21));
        assert_near(instances(&layout)[3].position, DVec3::X * 175.0, 0.001);
        assert_near(widen(segments(&layout)[3].start.tangent), DVec3::X * 50.0, 0.001);
    }
}

#[test]
fn the_nearest_place_is_no_farther_than_any_other() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let layout = Scene { layers: vec![], rows: vec![], ..wild_scene(rng, 6, false) }.build();
        let target = vector(rng, 1500.0);
        let gap_at = |distance: f64| layout.transform_at(distance).unwrap().position.distance(target);
        let found = layout.nearest_distance(target).unwrap();
        // At a jump, one distance is two places.
        let gap = gap_at(found).min(gap_at(found - 1e-4));
        assert!(stations(&layout, 3000).all(|other| gap <= gap_at(other) + 1e-3), "seed {seed}");
    }
}

#[test]
fn bad_or_huge_input_is_answered_at_once_and_the_last_layout_stays() {
    let mut spline = straight(10.0).with(line(100.0)).spline();
    let before = rebuild(&mut spline);
    let error = spline.set_points(&[Point::default(), Point::at(DVec3::NAN)]).unwrap_err();
    assert_eq!(error.field, "points[1].position");
    let twice = Point { id: 4, ..Point::default() };
    assert_eq!(spline.set_points(&[twice, twice]).unwrap_err().field, "points[1].id");
    assert_eq!(spline.set_layers(vec![Layer { every: 0, ..line(1.0) }]).unwrap_err().field, "layers[0].every");
    assert!(rebuild(&mut spline).changes().is_empty());

    straight(2e6).with(Layer { max_pieces: u32::MAX, ..line(0.01) }).apply(&mut spline).unwrap();
    assert_eq!(spline.rebuild(&Serial).err().unwrap().kind, ErrorKind::OverBudget);
    spline.set_points(&along_x(Linear, &[-9e6, 9e6, -9e6])).unwrap();
    assert_eq!(spline.rebuild(&Serial).err().unwrap().field, "points");
    assert_eq!(instances(spline.layout()), instances(&before));

    let layout = straight(2e6).with(line(0.01)).with(Layer { spacing: -50.0, ..line(50.0) }).build();
    assert_eq!(warnings(&layout), ["wrong_forward", "too_many_pieces", "step_too_small"]);
    assert_eq!(layout.groups().map(|group| group.piece_count).collect::<Vec<_>>(), [1_000_000]);
}

#[test]
fn a_spline_without_length_makes_nothing() {
    for xs in [&[][..], &[1.0], &[1.0, 1.0, 1.0]] {
        let layout = Scene::new(along_x(Curve, xs)).closed().with(line(10.0)).build();
        assert_eq!((warnings(&layout), layout.groups().len()), (vec!["empty_spline"], 0));
        assert!(layout.transform_at(0.0).is_err() && layout.nearest_distance(DVec3::ZERO).is_err());
    }
}

#[test]
fn numbers_at_their_limits_give_finite_results() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (size, scale) = (pick(rng, &[1e-9, 1e-5, 0.003, 1.0, 3e4]), pick(rng, &[0.0, 1e-30, 1e4]));
        let mut scene = wild_scene(rng, 4, false);
        for point in &mut scene.points {
            point.position = point.position * size + pick(rng, &[0.0, 5e8]) * f64::from(size > 1.0);
            point.scale = DVec3::splat(scale);
            point.roll = pick(rng, &[0.0, 1e6, -1e6]);
        }
        scene.settings.distance_scale = pick(rng, &[DVec3::ONE, DVec3::ONE, dvec3(1e-4, 1.0, 1e4)]);
        for layer in &mut scene.layers {
            (layer.max_pieces, layer.twist, layer.offset) = (50, 1e6, DVec3::splat(pick(rng, &[0.0, 1e9])).with_x(0.0));
        }
        scene.rows.clear();
        match scene.spline().rebuild(&Serial) {
            Ok(layout) => check_invariants(&layout),
            Err(error) => assert_eq!(error.field, "points"),
        }
    }
}
