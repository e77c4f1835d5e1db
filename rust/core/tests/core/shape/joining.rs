use super::*;

fn somewhere(position: [f64; 3], [roll, pitch, yaw]: [f64; 3], scale: f64) -> Transform {
    Transform {
        position: position.into(),
        rotation: Rotation { roll, pitch, yaw }.to_quat(),
        scale: DVec3::splat(scale),
    }
}

/// The position and rotation in the world, at a share of the length.
fn in_world(shape: &Shape, share: f64) -> (DVec3, DQuat) {
    let layout = lay_out(shape);
    let local = layout.transform_at(layout.length() * share).unwrap();
    (shape.transform.apply(local.position), shape.transform.rotation * local.rotation)
}

#[test]
fn a_copy_stays_where_it_is_in_the_world_with_all_that_is_on_its_points() {
    let mut source =
        Shape { transform: somewhere([100.0, 200.0, 300.0], [5.0, 10.0, 60.0], 2.0), ..make("roller_coaster", &[]) };
    (source.points[3].scale, source.points[4].kind) = (dvec3(1.0, 2.0, 3.0), PointType::Linear);
    assert_eq!(source.copied_to(source.transform, &Space::NATIVE).unwrap(), source);

    let copy = source.copied_to(somewhere([-900.0, 0.0, 50.0], [80.0, -30.0, 10.0], 0.5), &Space::NATIVE).unwrap();
    let kept = |shape: &Shape| shape.points.iter().map(|p| (p.id, p.kind, p.roll, p.scale)).collect::<Vec<_>>();
    assert_eq!((copy.closed, kept(&copy)), (true, kept(&source)));
    for share in (0..20).map(|i| f64::from(i) / 20.0) {
        assert_near(in_world(&copy, share).0, in_world(&source, share).0, 0.02);
        assert_same_rotation(in_world(&copy, share).1, in_world(&source, share).1, 1e-4);
    }
    assert!(source.copied_to(somewhere([0.0; 3], [0.0; 3], 0.0), &Space::NATIVE).unwrap_err().message.contains("zero"));
}

#[test]
fn a_copy_under_a_mirror_still_leans_into_its_turns() {
    let mirror = Transform { scale: dvec3(1.0, -1.0, 1.0), ..Transform::default() };
    let copy = make("roller_coaster", &[]).copied_to(mirror, &Space::NATIVE).unwrap();
    for (found, wanted) in copy.points.iter().zip(make("roller_coaster", &[("clockwise", &[1.0])]).points) {
        assert_eq!(Point { up: wanted.up, ..*found }, wanted);
        assert_near(found.up.unwrap_or(DVec3::Z), wanted.up.unwrap_or(DVec3::Z), 1e-12);
    }
}

#[test]
fn an_end_meets_the_other_start_in_position_and_rotation_and_its_own_start_stays() {
    let other = run(&make("spiral", &[]), &[step("tilt", &[("roll", &[25.0])])]);
    let other = Shape { transform: somewhere([9000.0, 3000.0, 500.0], [10.0, 20.0, 100.0], 2.0), ..other };
    let two = [[0.0, 0.0, 0.0], [40.0, 0.0, 0.0]];
    let turned_over = sampled(9, 0.39, |a| dvec3(libm::sin(a), 0.0, 1.0 - libm::cos(a)) * 1000.0);
    let lists =
        [points(PointType::Linear, &two), points(PointType::Curve, &two), make("line", &[]).points, turned_over];
    for points in lists {
        let shape = Shape { transform: somewhere([0.0, -500.0, 0.0], [0.0, 0.0, 15.0], 0.8), ..open(points) };
        let aligned = shape.aligned_to(&other, &World::default()).unwrap();
        for (found, wanted) in
            [(in_world(&aligned, 1.0), in_world(&other, 0.0)), (in_world(&aligned, 0.0), in_world(&shape, 0.0))]
        {
            assert_near(found.0, wanted.0, 1e-6);
            assert_same_rotation(found.1, wanted.1, 1e-6);
        }
        assert_eq!(aligned.points.len(), shape.points.len());
    }
}

#[test]
fn aligning_needs_an_open_end_and_a_start() {
    let (line, world) = (make("line", &[]), World::default());
    assert_eq!(
        make("ellipse", &[]).aligned_to(&line, &world).unwrap_err().message,
        "a closed spline has no end to align"
    );
    assert!(Shape::default().aligned_to(&line, &world).unwrap_err().message.contains("2 points or more"));
    assert_eq!(line.aligned_to(&Shape::default(), &world).unwrap_err().to_string(), "other: the spline has no length");
}
