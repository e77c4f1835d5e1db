//! Profiles, rings, normals and caps, against closed forms.

use std::f64::consts::{PI, TAU};

use super::*;

/// The same surface, but stored vertex by vertex and not swept by the kernel.
fn stored(loft: Loft) -> Loft {
    Loft { opacity: Opacity { along: Interval::new(0.5, 0.5), ..Opacity::default() }, ..loft }
}

fn hilly() -> Scene {
    let mut points = points(PointType::Curve, &[[0.0; 3], [60.0, 20.0, 5.0], [120.0, -15.0, 12.0], [300.0, 0.0, 0.0]]);
    (points[1].roll, points[2].scale) = (15.0, dvec3(1.0, 1.6, 0.7));
    Scene::new(points)
}

#[test]
fn a_torus_has_its_area_volume_and_normals() {
    let (major, minor) = (5000.0, 200.0);
    let loft = Loft { rings: Rings { tolerance: 0.05, ..Rings::default() }, ..tube(minor, 128) };
    for loft in [loft.clone(), stored(loft)] {
        let mesh = Road::new(circle(major, DVec3::X, DVec3::Y), loft).surface();
        assert_close(area(&mesh) / (TAU * major * TAU * minor), 1.0, 2e-4);
        assert_close(mesh.volume() / (TAU * major * PI * minor * minor), 1.0, 5e-4);
        assert_watertight(&mesh);
        for (position, normal) in mesh.positions.iter().zip(&mesh.normals) {
            let center = DVec3::Y * major;
            let on_axis = center + (*position - center).with_z(0.0).normalize() * major;
            assert_near((*position - on_axis) / minor, widen(*normal), 1e-3);
        }
    }
}

#[test]
fn a_cone_has_tilted_normals() {
    let mut scene = straight(10.0);
    scene.points[1].scale = DVec3::splat(3.0);
    let loft = stepped(100.0, tube(100.0, 16));
    for loft in [loft.clone(), stored(loft)] {
        let mesh = Road::new(scene.clone(), loft).surface();
        for (position, normal) in mesh.positions.iter().zip(&mesh.normals) {
            assert_close(position.with_x(0.0).length(), 100.0 + 0.2 * position.x, 0.01);
            assert_near(widen(*normal), position.with_x(0.0).normalize().with_x(-0.2).normalize(), 1e-3);
        }
    }
}

#[test]
fn the_kernel_agrees_with_the_stored_surface() {
    for swap_uv in [false, true] {
        let mapping = Mapping { swap_uv, v_scale: -2.0, ..Mapping::default() };
        let placed = Loft {
            offset: dvec2(150.0, 40.0),
            roll: 12.0,
            scale: dvec2(-1.5, 2.0),
            mapping,
            ..shouldered(Seat::Spline)
        };
        let loft = stepped(100.0, placed);
        let [swept, stored] = [loft.clone(), stored(loft)].map(|loft| Road::new(hilly(), loft).surface());
        assert_eq!((&swept.indices, &swept.uvs), (&stored.indices, &stored.uvs));
        assert_faces_its_normals(&swept);
        for vertex in 0..swept.positions.len() {
            assert_near(swept.positions[vertex], stored.positions[vertex], 0.01);
            assert_near(widen(swept.normals[vertex]), widen(stored.normals[vertex]), 0.01);
            let [a, b] = [&swept, &stored].map(|mesh| glam::Vec4::from(mesh.tangents[vertex]));
            assert!(a.distance(b) < 0.02, "{a} and {b}");
        }
    }
}

#[test]
fn tangents_follow_the_uvs() {
    for case in 0..32 {
        let is = |bit: u32| case >> bit & 1 != 0;
        let mapping = Mapping { swap_uv: is(0), v_scale: if is(1) { -1.0 } else { 1.0 }, ..Mapping::default() };
        let loft =
            Loft { mapping, flip: is(2), scale: dvec2(if is(3) { -1.0 } else { 1.0 }, 1.0), ..slab(200.0, 50.0) };
        let mesh = Road::new(straight(5.0), if is(4) { stored(loft) } else { loft }).surface();
        assert_close(mesh.volume(), if is(2) { -5e6 } else { 5e6 }, 1.0);
        assert_faces_its_normals(&mesh);
        for [a, b, c] in mesh.corners() {
            let [first, second] = [b, c].map(|i| mesh.positions[i] - mesh.positions[a]);
            let [p, q] =
                [b, c].map(|i| (glam::Vec2::from(mesh.uvs[0][i]) - glam::Vec2::from(mesh.uvs[0][a])).as_dvec2());
            let [by_u, by_v] =
                [first * q.y - second * p.y, second * p.x - first * q.x].map(|v| (v / p.perp_dot(q)).normalize());
            let [x, y, z, sign] = mesh.tangents[a];
            assert_near(widen([x, y, z]), by_u, 1e-4);
            assert_near(widen(mesh.normals[a]).cross(by_u) * f64::from(sign), by_v, 1e-4);
        }
    }
}

#[test]
fn a_profile_from_left_to_right_faces_up_in_any_space() {
    let layout = Road::new(straight(10.0), flat(400.0)).build();
    let mesh = joined(write_all(&plan(&layout, Contents::Flagged, None)));
    assert_eq!((mesh.positions.len(), mesh.indices.len()), (4, 6));
    assert!(faces(&mesh).all(|face| face.z > 0.0) && mesh.normals.iter().all(|normal| widen(*normal).z > 0.9999));

    let settings = GeometrySettings { contents: Contents::Segments, space: Some(Space::GLTF) };
    let mesh = joined(write_all(&Geometry::plan(&layout, settings, None, &Serial).unwrap()));
    assert!(has_vertex(&mesh, dvec3(10.0, 0.0, 2.0)) && faces(&mesh).all(|face| face.y > 0.0));
    assert_faces_its_normals(&mesh);
}

#[test]
fn rings_keep_the_tolerance_with_few_to_spare() {
    let (radius, width) = (2000.0, 600.0);
    for tolerance in [0.1, 1.0, 5.0] {
        let loft = Loft { rings: Rings { tolerance, hold_texture: false, ..Rings::default() }, ..flat(width) };
        let layout = Road::new(circle(radius, DVec3::X, DVec3::Y), loft).build();
        let least = 24.0 * (PI / 24.0 / libm::acos(1.0 - tolerance / (radius + width / 2.0))).ceil();
        let steps = f64::from(layout.lofts().next().unwrap().rings - 1);
        assert!((least..=least + 24.0).contains(&steps), "{steps} steps, and {least} are needed");
    }
}

#[test]
fn a_banked_road_is_within_the_tolerance_of_the_true_sweep() {
    let road = Road::new(hilly(), flat(800.0));
    let (layout, mesh) = (road.build(), road.surface());
    for distance in stations(&layout, 400).skip(1).take(399) {
        for side in [-395.0, 0.0, 200.0] {
            let at = layout.transform_at(distance).unwrap().apply(DVec3::Y * side);
            assert_close(height_at(&mesh, at.x, at.y).unwrap(), at.z, 1.1);
        }
    }
}

#[test]
fn rings_by_count_by_step_and_by_angle() {
    let scene = Scene::new(along_x(PointType::Linear, &[0.0, 3.0, 15.0]));
    let xs = |rings: Rings| ring_xs(&Road::new(scene.clone(), Loft { rings, ..flat(100.0) }).surface());
    let defaults = Rings::default();
    assert_eq!(xs(defaults), [0.0, 300.0, 1500.0]);
    assert_eq!(
        xs(Rings { mode: RingMode::Count, count: 3, ..defaults }),
        [0.0, 100.0, 200.0, 300.0, 700.0, 1100.0, 1500.0]
    );
    assert_eq!(xs(Rings { max_step: Some(500.0), ..defaults }), [0.0, 300.0, 700.0, 1100.0, 1500.0]);
    let by_angle = Rings { mode: RingMode::Angle, max_step: Some(500.0), ..defaults };
    assert_eq!(xs(by_angle), [0.0, 300.0, 800.0, 1300.0, 1500.0]);

    // On a circle the chord is half the arc's angle from the tangent, so 2° is passed after 6.98 m of this one.
    let rings = Rings { mode: RingMode::Angle, min_step: 300.0, ..defaults };
    let mesh = Road::new(circle(10_000.0, DVec3::X, DVec3::Y), Loft { rings, ..flat(100.0) }).surface();
    let steps: Vec<_> =
        mesh.uvs[0][..10].iter().step_by(2).map(|uv| (uv[0] * TAU as f32 * 10_000.0 / 63.0).round()).collect();
    assert_eq!(steps, [0.0, 700.0, 1400.0, 2100.0, 2618.0]);
}

#[test]
fn smooth_points_curve_and_corners_are_hard() {
    let mut roof = outline(&[[-100.0, 0.0], [0.0, 100.0], [100.0, 0.0]]);
    let mesh = Road::new(straight(1.0), roof.clone()).surface();
    assert_eq!(mesh.positions.len(), 8);
    mesh.normals.iter().for_each(|normal| assert_close(widen(*normal).z, 0.5_f64.sqrt(), 1e-5));

    roof.profile[1].smooth = true;
    let mesh = Road::new(straight(1.0), Loft { subdivisions: Some(2), ..roof.clone() }).surface();
    assert_eq!(mesh.uvs[0][..5].iter().map(|uv| uv[1]).collect::<Vec<_>>(), [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert_near(mesh.positions[1], dvec3(0.0, -50.0, 62.5), 0.01);
    assert_near(widen(mesh.normals[2]), DVec3::Z, 1e-5);

    let fine = Road::new(straight(1.0), Loft { subdivisions: Some(64), ..roof.clone() }).surface();
    let by_tolerance = Road::new(straight(1.0), roof).surface();
    fine.positions.iter().for_each(|at| assert_close(height_at(&by_tolerance, 50.0, at.y).unwrap(), at.z, 1.0));
    assert!(by_tolerance.positions.len() < 40);
}

#[test]
fn caps_close_a_concave_profile_across_chunks() {
    let gutter = [
        [-100.0, 100.0],
        [-50.0, 100.0],
        [-50.0, 20.0],
        [50.0, 20.0],
        [50.0, 100.0],
        [100.0, 100.0],
        [100.0, 0.0],
        [-100.0, 0.0],
    ];
    let loft = Loft { closed: true, caps: true, subdivisions: Some(3), ..outline(&gutter) };
    let road = Road::new(straight(500.0), loft.clone());
    assert_eq!(road.primitives().len(), 3);
    assert_close(road.surface().volume() / 50_000.0, 200.0 * 100.0 - 100.0 * 80.0, 0.1);

    let mut far_away = hilly();
    far_away.points.iter_mut().for_each(|point| point.position += 1e7);
    let mesh = Road::new(far_away, loft).surface();
    assert_watertight(&mesh);
    assert_faces_its_normals(&mesh);
}

#[test]
fn roll_scale_and_vertical_alignment() {
    let mut scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 10.0]]));
    scene.points.iter_mut().for_each(|point| (point.roll, point.scale) = (90.0, DVec3::splat(2.0)));
    let wall = Loft { offset: dvec2(30.0, 0.0), ..outline(&[[0.0, 0.0], [0.0, 100.0]]) };
    let top = |loft: Loft| Road::new(scene.clone(), loft).surface().positions[1];
    let (lean, unused) = (0.5_f64.sqrt(), Loft { use_point_roll: false, use_point_scale: false, ..wall.clone() });
    assert_near(top(wall), dvec3(30.0 * lean, 200.0, -30.0 * lean), 0.01);
    assert_near(top(unused.clone()), dvec3(-100.0 * lean, 30.0, 100.0 * lean), 0.01);
    assert_near(top(Loft { roll: 90.0, ..unused.clone() }), dvec3(0.0, 130.0, 0.0), 0.01);
    assert_near(top(Loft { vertical_align: true, ..unused }), dvec3(0.0, 30.0, 100.0), 0.01);
}

#[test]
fn fixed_and_radial_normals() {
    let hedge = outline(&[[-100.0, 0.0], [-100.0, 100.0], [100.0, 100.0]]);
    let mesh = Road::new(straight(1.0), Loft { normals: Normals::Radial, ..hedge.clone() }).surface();
    mesh.positions
        .iter()
        .zip(&mesh.normals)
        .for_each(|(at, normal)| assert_near(widen(*normal), at.with_x(0.0).normalize(), 1e-5));

    let mut road =
        Road::new(straight(1.0), Loft { normals: Normals::Fixed, normal_direction: DVec3::X * 3.0, ..hedge });
    road.scene.settings.transform.rotation = DQuat::from_rotation_z(PI / 2.0);
    road.surface().normals.iter().for_each(|normal| assert_near(widen(*normal), DVec3::NEG_Y, 1e-5));
}

#[test]
fn channels_move_one_point_or_the_whole_profile() {
    let mut loft = flat(600.0);
    loft.profile[1].drives = vec![drive("lay_by", DriveTarget::OffsetY)];
    loft.drives = vec![drive("step", DriveTarget::OffsetZ)];
    let lay_by = channel("lay_by", &[[9000.0, 0.0], [9500.0, 250.0], [9700.0, 250.0], [10_200.0, 0.0]]);
    let step = channel("step", &[[15_000.0, 0.0], [15_000.0, 40.0]]);
    let mesh = Road { channels: vec![lay_by, step], ..Road::new(straight(190.0), loft) }.surface();
    assert_close(faces(&mesh).map(|face| face.z / 2.0).sum(), 19_000.0 * 600.0 + 250.0 * 700.0, 200.0);
    assert!(has_vertex(&mesh, dvec3(9500.0, 550.0, 0.0)) && has_vertex(&mesh, dvec3(9500.0, -300.0, 0.0)));
    assert!(height_at(&mesh, 9250.0, 423.0).is_some() && height_at(&mesh, 9250.0, 427.0).is_none());
    assert_close(height_at(&mesh, 14_999.0, 0.0).unwrap(), 0.0, 0.01);
    assert_close(height_at(&mesh, 15_001.0, 0.0).unwrap(), 40.0, 0.01);
}
