//! Lofts on the ground.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

fn waves(x: f64, y: f64) -> f64 {
    300.0 * libm::sin(x / 900.0) + 0.2 * y
}

fn grounded(ground: LoftGround) -> Loft {
    Loft { ground, ..flat(400.0) }
}

fn draped() -> LoftGround {
    LoftGround { follow_hills: true, follow_hollows: true, ..LoftGround::default() }
}

fn metres() -> impl Iterator<Item = f64> {
    (0..=100).map(|metre| f64::from(metre) * 100.0)
}

#[test]
fn it_follows_hills_hollows_or_both() {
    for (follow_hills, follow_hollows) in [(true, false), (false, true), (true, true)] {
        let loft =
            Loft { offset: dvec2(0.0, 7.0), ..grounded(LoftGround { follow_hills, follow_hollows, ..draped() }) };
        let mesh = Road::new(straight(100.0), loft).on(waves).surface();
        assert!(ring_xs(&mesh).len() < 60, "{}", ring_xs(&mesh).len());
        assert_faces_its_normals(&mesh);
        for x in metres() {
            let is_followed = if waves(x, 0.0) > 0.0 { follow_hills } else { follow_hollows };
            assert_close(height_at(&mesh, x, 0.0).unwrap(), 7.0 + if is_followed { waves(x, 0.0) } else { 0.0 }, 10.01);
        }
    }
}

#[test]
fn on_a_plane_it_has_the_planes_normal_and_no_more_rings() {
    let mut road = Road::new(straight(100.0), grounded(draped())).on(|_, y| 0.05 * y - 40.0);
    let rotation = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2);
    road.scene.settings.transform = Transform { position: DVec3::Z * 10.0, rotation, scale: DVec3::ONE };
    let mesh = road.surface();
    assert_eq!(ring_xs(&mesh).len(), 2);
    assert!(has_vertex(&mesh, dvec3(10_000.0, 200.0, 450.0)));
    mesh.normals.iter().for_each(|normal| assert_near(widen(*normal), dvec3(-0.05, 0.0, 1.0).normalize(), 1e-5));
}

#[test]
fn at_a_cliff_its_normals_halve_the_angle_between_the_bands() {
    let cliff = |x: f64, _| if x < 4950.0 { 0.0 } else { 300.0 - 0.2 * (x - 4950.0).min(1000.0) };
    let mesh = Road::new(straight(100.0), grounded(draped())).on(cliff).surface();
    let side: Vec<_> = mesh.positions.iter().zip(&mesh.normals).filter(|(position, _)| position.y > 199.0).collect();
    assert!(side.windows(2).any(|band| band[1].0.z - band[0].0.z > 2.0 * (band[1].0.x - band[0].0.x)));
    for rings in side.windows(3) {
        let along = (rings[1].0 - rings[0].0).normalize() + (rings[2].0 - rings[1].0).normalize();
        assert_near(widen(*rings[1].1), along.cross(DVec3::Y).normalize(), 1e-4);
    }
}

#[test]
fn on_level_ground_its_normals_point_up_however_the_spline_climbs() {
    // The tight humps could fold the loft, so their rings are stored. The kernel sweeps the wide ones.
    for step in [8.0, 60.0] {
        let humps = [[0.0, 0.0, 1.0], [step, 0.0, 7.0], [2.0 * step, 0.0, 1.0], [3.0 * step, 0.0, 6.0]];
        let scene = Scene::new(points(PointType::Curve, &humps));
        let mesh = Road::new(scene, grounded(draped())).on(|_, _| 0.0).surface();
        assert!(mesh.normals.len() > 8);
        mesh.normals.iter().for_each(|&normal| assert_near(widen(normal), DVec3::Z, 1e-4));
    }
}

#[test]
fn by_angle_a_change_of_slope_asks_for_a_ring() {
    let rings = Rings { mode: RingMode::Angle, min_step: 300.0, ..Rings::default() };
    let loft = Loft { rings, ..grounded(LoftGround { hill_tolerance: Some(45.0), ..draped() }) };
    let mesh = Road::new(straight(60.0), loft).on(|x, _| 0.1 * (x - 5000.0).max(0.0)).surface();
    assert_eq!(ring_xs(&mesh), [0.0, 5500.0, 6000.0]);
}

#[test]
fn a_road_only_rises_until_it_is_clear_and_gentle() {
    let ground = LoftGround { road: true, road_slope: 5.0, road_width: 400.0, ..draped() };
    for mode in [RingMode::Tolerance, RingMode::Count, RingMode::Angle] {
        let loft = Loft { rings: Rings { mode, ..Rings::default() }, ..grounded(ground) };
        let mesh = Road::new(Scene::new(along_x(PointType::Linear, &[0.0, 30.0, 100.0])), loft).on(waves).surface();
        assert!(faces(&mesh).all(|face| face.angle_between(DVec3::Z).to_degrees() < 5.01));
        assert!(metres().all(|x| height_at(&mesh, x, 0.0).unwrap() > waves(x, 200.0) - 0.01));
        assert!(mode != RingMode::Tolerance || mesh.positions.iter().all(|position| position.z < 351.0));
    }
}

#[test]
fn shoulders_meet_the_ground_and_the_road_stays() {
    let primitives =
        Road::new(straight(100.0), Loft { subdivisions: Some(2), ..shouldered(Seat::Ground) }).on(waves).primitives();
    let [road, shoulders] = &primitives[..] else { panic!("expected two primitives") };
    assert_eq!((road.material, shoulders.material), (1, 2));
    assert!(road.positions.iter().all(|position| position.z == 20.0));
    assert_faces_its_normals(shoulders);
    for (x, side) in metres().flat_map(|x| [(x, -500.0), (x, 500.0)]) {
        assert_close(height_at(shoulders, x, side).unwrap(), waves(x, side), 10.01);
        assert_close(height_at(shoulders, x, side * 0.8).unwrap(), (waves(x, side) + 20.0) / 2.0, 10.01);
    }
}

#[test]
fn a_mitred_shoulder_meets_the_ground_at_its_tip() {
    let corner = polyline(&[[0.0, 0.0], [30.0, 0.0], [30.0, 30.0]]);
    let mesh = Road::new(corner, Loft { closed: true, caps: true, ..shouldered(Seat::Ground) })
        .on(|x, y| waves(x, y) - 1000.0)
        .surface();
    assert!(
        [[3500.0, -500.0], [2500.0, 500.0]].iter().all(|&[x, y]| has_vertex(&mesh, dvec3(x, y, waves(x, y) - 1000.0)))
    );
    assert_watertight(&mesh);
}

#[test]
fn groups_move_as_one() {
    let ends = |seat: Seat, lift: f64| {
        let scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [20.0, 0.0, -3.0]]));
        let mesh = Road::new(scene, shouldered(seat)).on(move |_, y| lift - 0.1 * y).surface();
        [-500.0, 500.0].map(|side| height_at(&mesh, 0.0, side).unwrap().round())
    };
    assert_eq!(ends(Seat::Ground, 70.0), [120.0, 20.0]);
    assert_eq!(ends(Seat::FirstGround, -70.0), [-20.0; 2]);
    assert_eq!([ends(Seat::LowestGround, 70.0), ends(Seat::LowestGround, 0.0)], [[20.0; 2], [0.0; 2]]);
    assert_eq!([ends(Seat::HighestGround, 0.0), ends(Seat::HighestGround, -70.0)], [[50.0; 2], [0.0; 2]]);
    assert_eq!(ends(Seat::LowestPoint, 0.0), [-300.0; 2]);
    assert_eq!(ends(Seat::Ground, 5000.0), [5050.0, 4950.0]);
}

#[test]
fn without_ground_it_warns_and_stays_on_the_spline() {
    for loft in [
        grounded(draped()),
        Loft { rings: Rings { mode: RingMode::Count, ..Rings::default() }, ..shouldered(Seat::Ground) },
    ] {
        let road = Road::new(straight(10.0), loft);
        for (road, warning) in [(road.clone(), "no_ground"), (road.on(|_, _| f64::NAN), "ground_not_loaded")] {
            assert_eq!(warnings(&road.build()), [warning]);
            assert!(road.surface().positions.iter().all(|position| [0.0, 20.0].contains(&position.z)));
        }
    }
}

#[test]
fn lofts_and_layers_land_on_earlier_lofts() {
    let rays = Rays { on: Surfaces { terrain: false, layers: true, ..Surfaces::default() }, ..Rays::default() };
    let deck = Loft { offset: dvec2(0.0, 250.0), visible: false, ..flat(1000.0) };
    let ghost = Loft { offset: dvec2(0.0, 600.0), collision: Collision::None, ..flat(1000.0) };
    let paint = Loft { offset: dvec2(0.0, 1.0), ..grounded(LoftGround { rays, ..draped() }) };
    let posts = Layer { ground: Some(Ground { rays, ..Ground::default() }), offset: DVec3::Y * 400.0, ..line(200.0) };
    let road = Road { scene: straight(10.0).with(posts), lofts: vec![deck, ghost, paint], ..Road::default() };
    road.primitives()[2].positions.iter().for_each(|position| assert_close(position.z, 251.0, 0.01));
    assert_close(instances(&road.build())[2].position.z, 250.0, 0.01);
}

#[test]
fn only_what_changed_is_traced_again() {
    let rays = Arc::new(AtomicUsize::new(0));
    // A bend that holds its texture has many more rings than the straight that it was.
    let (counted, rings) = (rays.clone(), Rings { hold_texture: false, ..Rings::default() });
    let scene = Scene::new(along_x(PointType::Smooth, &(0..50).map(|i| f64::from(i) * 20.0).collect::<Vec<_>>()));
    let mut road = Road::new(scene, Loft { ground: draped(), rings, ..shouldered(Seat::Ground) }).on(move |x, y| {
        counted.fetch_add(1, Ordering::Relaxed);
        waves(x, y)
    });
    let mut spline = road.spline();
    let rays_of_rebuild = |spline: &mut Spline| (rebuild(spline), rays.swap(0, Ordering::Relaxed)).1;
    let all = rays_of_rebuild(&mut spline);
    assert_eq!(rays_of_rebuild(&mut spline), 0);

    road.scene.points[20].position.y += 100.0;
    road.apply(&mut spline).unwrap();
    assert!((1..all / 10).contains(&rays_of_rebuild(&mut spline)));
    let changed = Bounds { min: dvec3(70_500.0, -900.0, -900.0), max: dvec3(70_600.0, 900.0, 900.0) };
    road.level.unwrap().ground_changed(Some(changed)).unwrap();
    assert!(spline.is_stale() && (1..all / 30).contains(&rays_of_rebuild(&mut spline)));
}
