//! Mitres, bevels and tight bends.

use std::f64::consts::{FRAC_PI_2, PI};

use super::*;

#[track_caller]
fn assert_faces_up(mesh: &Triangles) {
    assert!(!mesh.indices.is_empty() && faces(mesh).all(|face| face.z > 0.0));
    assert!(mesh.normals.iter().all(|normal| normal[2] > 0.999));
}

/// Starts at the origin along X, and turns right.
fn arc(radius: f64, angle: f64) -> Vec<Point> {
    sampled(9, angle / 8.0, |a| dvec3(libm::sin(a), 1.0 - libm::cos(a), 0.0) * radius)
}

#[test]
fn a_corner_is_mitred_and_keeps_its_width() {
    let corner = polyline(&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]]);
    for restart in [Restart::Never, Restart::Corner] {
        for step in [1e6, 30.0] {
            let sections = Sections { restart, ..Sections::default() };
            let mesh =
                Road::new(corner.clone(), stepped(step, Loft { sections: sections.clone(), ..flat(200.0) })).surface();
            assert!(has_vertex(&mesh, dvec3(900.0, 100.0, 0.0)) && has_vertex(&mesh, dvec3(1100.0, -100.0, 0.0)));
            assert_close(area(&mesh), 2000.0 * 200.0, 5.0);
            assert_faces_up(&mesh);

            let solid = Road::new(corner.clone(), stepped(step, Loft { sections, ..slab(200.0, 50.0) })).surface();
            assert_close(solid.volume(), 2000.0 * 200.0 * 50.0, 500.0);
            assert_watertight(&solid);
            assert!(solid.normals.iter().all(|normal| widen(*normal).abs().max_element() > 0.9999));
        }
    }
}

#[test]
fn a_very_sharp_corner_is_bevelled() {
    for far in [[0.0, 1.0], [0.0, 5.0], [0.0, 0.0]] {
        for step in [1e6, 30.0] {
            let mesh = Road::new(polyline(&[[0.0, 0.0], [10.0, 0.0], far]), stepped(step, flat(200.0))).surface();
            assert_faces_up(&mesh);
            assert!(mesh.positions.iter().all(|position| position.x < 1050.0), "there is a spike");
            assert!(has_vertex(&mesh, dvec3(1000.0, -100.0, 0.0)) && height_at(&mesh, 500.0, 95.0).is_some());
            assert!(far[1] == 0.0 || height_at(&mesh, 1002.0, 0.0).is_some(), "the bevel is open");
        }
    }
}

#[test]
fn a_closed_square_is_mitred_at_its_seam_too() {
    let square = polyline(&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]).closed();
    for step in [1e6, 40.0] {
        let mesh = Road::new(square.clone(), stepped(step, slab(200.0, 50.0))).surface();
        assert_close(mesh.volume(), (1200.0 * 1200.0 - 800.0 * 800.0) * 50.0, 500.0);
        assert_watertight(&mesh);
    }
}

#[test]
fn a_side_that_is_shorter_than_the_mitres_vanishes() {
    let chamfer = polyline(&[[0.0, 0.0], [20.0, 0.0], [20.5, 0.5], [20.5, 20.0]]);
    let mesh = Road::new(chamfer, flat(600.0)).surface();
    assert!(has_vertex(&mesh, dvec3(1750.0, 300.0, 0.0)));
    assert_faces_up(&mesh);
}

#[test]
fn a_solid_that_ends_just_past_a_corner_stays_closed() {
    let mut corners = [[0.0, 0.0], [6.0, 0.0], [6.0, 0.5]];
    for _ in 0..2 {
        let mesh = Road::new(polyline(&corners), slab(200.0, 60.0)).surface();
        assert!(has_vertex(&mesh, dvec3(500.0, 100.0, 60.0)));
        assert_watertight(&mesh);
        corners.reverse();
    }
}

#[test]
fn a_slight_corner_is_shaded_smoothly() {
    let mesh =
        Road::new(polyline(&[[0.0, 0.0], [10.0, 0.0], [20.0, 0.3]]), outline(&[[0.0, 0.0], [0.0, 100.0]])).surface();
    assert_eq!(mesh.positions.len(), 6);
    assert_close(mesh.normals[2][0].into(), 0.015, 1e-4);
}

#[test]
fn no_triangle_is_inverted_inside_a_half_circle() {
    for subdivisions in [1, 5] {
        let loft = Loft { subdivisions: Some(subdivisions), ..flat(600.0) };
        let mesh = Road::new(Scene::new(arc(200.0, PI)), loft).surface();
        assert_faces_up(&mesh);
        assert_close(area(&mesh) / (PI * 500.0 * 500.0 / 2.0), 1.0, 0.005);
    }
    let mesh = Road::new(circle(200.0, DVec3::X, DVec3::Y), flat(600.0)).surface();
    assert_faces_up(&mesh);
    assert_close(area(&mesh) / (PI * 500.0 * 500.0), 1.0, 0.005);
}

#[test]
fn a_tight_bend_between_straights_keeps_their_width() {
    let mut points = arc(200.0, FRAC_PI_2);
    points[8].kind = PointType::Linear;
    points.insert(0, Point { kind: PointType::Linear, ..Point::at(dvec3(-2000.0, 0.0, 0.0)) });
    points.push(Point::at(dvec3(200.0, 2200.0, 0.0)));
    let mesh = Road::new(Scene::new(points.clone()), flat(600.0)).surface();
    assert_faces_up(&mesh);
    assert!(has_vertex(&mesh, dvec3(-100.0, 300.0, 0.0)));
    // Two straights, less the square where they overlap, and a quarter disc.
    assert_close(area(&mesh) / (2.0 * 2000.0 * 600.0 - 100.0 * 100.0 + PI * 500.0 * 500.0 / 4.0), 1.0, 1e-3);
    assert_watertight(&Road::new(Scene::new(points), Loft { caps: true, ..tube(300.0, 12) }).surface());
}

#[test]
fn no_flat_path_inverts_a_triangle_or_leaves_its_middle_bare() {
    for seed in 0..300 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let point = |_| Point {
            kind: [PointType::Curve, PointType::Smooth, PointType::Linear][random.usize(..3)],
            ..Point::at(dvec3(random.f64(), random.f64(), 0.0) * 3000.0)
        };
        let mut scene = Scene::new((0..6).map(point).collect());
        scene.settings.closed = random.bool();
        let loft = Loft { subdivisions: Some(random.u32(1..5)), ..flat(50.0 + 900.0 * random.f64()) };
        let road = Road::new(scene, stepped(if random.bool() { 70.0 } else { 1e6 }, loft));
        let (layout, mesh) = (road.build(), road.surface());
        for (corners, face) in mesh.corners().zip(faces(&mesh)) {
            assert!(face.z > 0.0, "seed {seed}: {:?}", corners.map(|corner| mesh.positions[corner]));
        }
        for distance in stations(&layout, 50).skip(1).take(49) {
            let at = layout.transform_at(distance).unwrap().position;
            assert!(height_at(&mesh, at.x, at.y).is_some(), "seed {seed}: nothing is at {at}");
        }
    }
}
