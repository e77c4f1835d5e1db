//! What must hold with default settings, on random splines over random hills.

use fastrand::Rng;
use glam::DVec2;

use crate::collision::{down, target_of};
use crate::fits::tips;
use crate::lofts::*;
use crate::scenes::{between, gentle_points, vector};
use crate::terrain::Terrain;

/// The default of a loft's `ground.tolerance`.
const GROUND_TOLERANCE: f64 = 10.0;

/// Gives hills with slopes of up to 35%, which may lie 300 m above or below the spline.
fn random_hills(rng: &mut Rng) -> impl Fn(f64, f64) -> f64 + Copy + Send + Sync + use<> {
    let (level, [a, b]) = (between(rng, -3e4, 3e4), [0; 2].map(|_| vector(rng, 1.0).truncate() / 2000.0));
    move |x, y| level + 250.0 * (libm::sin(a.dot(dvec2(x, y))) + libm::cos(b.dot(dvec2(x, y))))
}

/// Gives a winding path without roll or scale, which has a corner at some of its points.
fn random_path(rng: &mut Rng, count: usize) -> Scene {
    let kind = [PointType::Curve, PointType::Smooth, PointType::Linear][rng.usize(..3)];
    let points = gentle_points(rng, count, 3000.0).into_iter();
    Scene::new(points.map(|point| Point { kind, ..Point::at(point.position) }).collect())
}

fn standing(size: DVec3, mode: LayerMode) -> Layer {
    let mesh = mesh(MeshDef { pivot: Pivot::Base, ..box_def(size) });
    Layer { mesh, mode, ground: Some(Ground::default()), ..Layer::default() }
}

/// Gives the corners of each triangle and its middle.
fn places(mesh: &Triangles) -> impl Iterator<Item = DVec3> {
    let corners = mesh.corners().map(|corners| corners.map(|corner| mesh.positions[corner]));
    corners.flat_map(|[a, b, c]| [a, b, c, (a + b + c) / 3.0])
}

#[test]
fn a_loft_is_neither_buried_nor_floating() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (hills, width) = (random_hills(rng), between(rng, 100.0, 1200.0));
        let ground = LoftGround { follow_hills: true, follow_hollows: true, ..LoftGround::default() };
        let road = Road::new(random_path(rng, 4), Loft { ground, offset: dvec2(0.0, 5.0), ..flat(width) }).on(hills);
        assert_eq!(warnings(&road.build()), [""; 0], "seed {seed}");
        for at in places(&road.surface()) {
            let height = at.z - hills(at.x, at.y);
            assert!((0.0..5.0 + GROUND_TOLERANCE).contains(&height), "seed {seed}: {height} at {at}");
        }
    }
}

#[test]
fn a_bent_mesh_is_neither_buried_nor_floating() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (hills, size) = (random_hills(rng), dvec3(between(rng, 150.0, 800.0), between(rng, 20.0, 700.0), 40.0));
        let layout = random_path(rng, 4).with(standing(size, LayerMode::Curve)).build_on(&Terrain::new(hills));
        let mesh = joined(write_all(&plan(&layout, Contents::Segments, None)));
        let is_base = |(_, face): &([usize; 3], DVec3)| face.normalize().z < -0.7;
        let base: Vec<_> = mesh.corners().zip(faces(&mesh)).filter(is_base).collect();
        assert!(!base.is_empty());
        for [a, b, c] in base.iter().map(|(corners, _)| corners.map(|corner| mesh.positions[corner])) {
            for at in [a, b, c, (a + b + c) / 3.0] {
                let height = at.z - hills(at.x, at.y);
                assert!(height.abs() < GROUND_TOLERANCE, "seed {seed}: {height} at {at}");
            }
        }
    }
}

#[test]
fn a_wide_bent_mesh_bows_over_a_ridge_with_its_collision() {
    let ridge = |x: f64, y: f64| 150.0 * libm::cos((y + 0.2 * x) / 400.0);
    let layout =
        straight(20.0).with(standing(dvec3(400.0, 800.0, 10.0), LayerMode::Curve)).build_on(&Terrain::new(ridge));
    let (mesh, target) = (joined(write_all(&plan(&layout, Contents::Segments, None))), target_of(&layout));
    assert_close(mesh.volume() / (2000.0 * 800.0 * 10.0), 1.0, 0.02);
    assert_faces_its_normals(&mesh);
    for [x, y] in (0..400).map(|n| [f64::from(n / 20) * 97.0 + 5.0, f64::from(n % 20) * 41.0 - 390.0]) {
        let top = height_at(&mesh, x, y).unwrap();
        assert_close(top, ridge(x, y) + 10.0, 5.0);
        assert_close(down(&target, x, y).unwrap().position.z, top, 2.0);
    }
}

#[test]
fn a_rigid_piece_stays_upright_and_sinks_just_until_nothing_floats() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (hills, size) = (random_hills(rng), dvec3(between(rng, 10.0, 1200.0), between(rng, 10.0, 900.0), 300.0));
        let mut layer = fitted([Fit::Clamp, Fit::Auto][rng.usize(..2)], standing(size, LayerMode::Line));
        (layer.spacing, layer.rotation.yaw) = ([0.0, 400.0][rng.usize(..2)], [0.0, 70.0][rng.usize(..2)]);
        if rng.bool() {
            layer.random.rotation =
                RandomRotation { yaw: Interval::new(-50.0, 90.0), flip_x: true, ..Default::default() };
        }
        for piece in instances(&random_path(rng, 3).with(layer).build_on(&Terrain::new(hills))) {
            assert_near(piece.rotation * DVec3::Z, DVec3::Z, 1e-5);
            let grid = (0..81).map(|n| dvec3(f64::from(n % 9) / 8.0 - 0.5, f64::from(n / 9) / 8.0 - 0.5, 0.0));
            // The instance's transform holds the shift of the mesh's pivot.
            let base = grid.map(|at| piece.position + piece.rotation * ((at - DVec3::Z * 0.5) * size * piece.scale));
            let highest = base.map(|at| at.z - hills(at.x, at.y)).fold(f64::MIN, f64::max);
            assert!(highest.abs() < 1.0, "seed {seed}: {highest}");
        }
    }
}

/// Gives the place that has a UV.
fn place_with(mesh: &Triangles, uv: DVec2) -> Option<DVec3> {
    mesh.corners().find_map(|corners| {
        let [a, b, c] = corners.map(|corner| glam::Vec2::from(mesh.uvs[0][corner]).as_dvec2() - uv);
        let weights = dvec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let (weights, [a, b, c]) = (weights / weights.element_sum(), corners.map(|corner| mesh.positions[corner]));
        weights.cmpge(DVec3::splat(-1e-6)).all().then(|| a * weights.x + b * weights.y + c * weights.z)
    })
}

/// Gives a sheet of one quad, whose UVs run from 0 to 1.
fn sheet(length: f64, width: f64) -> Layer {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0_f32]];
    let part = MeshPart {
        positions: corners.iter().map(|[u, v]| [u * length as f32, (v - 0.5) * width as f32, 0.0]).collect(),
        normals: vec![[0.0, 0.0, 1.0]; 4],
        uv_sets: vec![corners.to_vec()],
        indices: vec![0, 1, 2, 0, 2, 3],
        ..MeshPart::default()
    };
    Layer { mesh: mesh(MeshDef { parts: vec![part], bounds: None, ..box_def(DVec3::ONE) }), ..Layer::default() }
}

#[test]
fn surfaces_and_their_textures_are_within_the_tolerance_of_a_very_fine_build() {
    for seed in 0..16 {
        let rng = &mut Rng::with_seed(seed);
        let (scene, width) = (Scene::new(gentle_points(rng, 3, 2500.0)), between(rng, 50.0, 700.0));
        let length = scene.build().length();
        let [coarse, fine] = [1.0, 0.1].map(|tolerance| match seed % 2 {
            0 => {
                let mapping = Mapping { u_size: length, snap: Snap::Never, ..Mapping::default() };
                let rings = Rings { tolerance, min_step: 0.1, ..Rings::default() };
                Road::new(scene.clone(), Loft { rings, mapping, ..flat(width) }).surface()
            }
            _ => joined(bake(&scene.clone().with(Layer { tolerance, max_pieces: 1, ..sheet(length / 2.0, width) }))),
        });
        for _ in 0..100 {
            let uv = dvec2(between(rng, 0.01, 0.99), between(rng, 0.01, 0.99));
            let gap = place_with(&coarse, uv).unwrap().distance(place_with(&fine, uv).unwrap());
            assert!(gap <= 1.1, "seed {seed}: {gap} at {uv}");
        }
    }
}

#[test]
fn no_triangle_is_inverted_or_without_area() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let point = |_| Point {
            kind: [PointType::Curve, PointType::Smooth, PointType::Linear][rng.usize(..3)],
            ..Point::at(dvec3(rng.f64(), rng.f64(), 0.0) * 3000.0)
        };
        let (tangle, width) = (Scene::new((0..5).map(point).collect()), between(rng, 30.0, 600.0));
        let scene = if seed % 4 < 2 { tangle } else { random_path(rng, 4) };
        let bent = Layer { mesh: mesh(box_def(dvec3(250.0, width, 20.0))), tolerance: 3.0, ..Layer::default() };
        let mesh =
            if seed % 2 == 0 { Road::new(scene, slab(width, 20.0)).surface() } else { joined(bake(&scene.with(bent))) };
        assert!(faces(&mesh).all(|face| face.length() > 0.0), "seed {seed}");
        for (corners, face) in mesh.corners().zip(faces(&mesh)) {
            let normal: DVec3 = corners.into_iter().map(|corner| widen(mesh.normals[corner])).sum();
            // A wall that runs toward the centre of a bend stands edge-on to its normals, which is not inside out.
            let least = if face.normalize().z.abs() < 0.1 { -0.5 } else { 0.0 };
            assert!(
                face.normalize().dot(normal.normalize()) > least,
                "seed {seed}: {:?}",
                corners.map(|corner| mesh.positions[corner])
            );
        }
    }
}

#[test]
fn moving_and_turning_the_whole_scene_changes_nothing_else() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let (hills, scene) = (random_hills(rng), random_path(rng, 9));
        let rail = fitted(
            Fit::Auto,
            Layer { offset: DVec3::Y * 400.0, ..standing(dvec3(200.0, 50.0, 80.0), LayerMode::Curve) },
        );
        let panels = fitted(
            Fit::Auto,
            Layer { offset: DVec3::Y * -400.0, ..standing(dvec3(200.0, 10.0, 80.0), LayerMode::Line) },
        );
        let ground = LoftGround { follow_hills: true, follow_hollows: true, ..LoftGround::default() };
        let build = |position: DVec3, turn: f64| {
            let rotation = DQuat::from_rotation_z(turn);
            let mut scene = scene.clone().with(rail.clone()).with(panels.clone());
            scene.points.iter_mut().for_each(|point| point.position = rotation * point.position + position);
            let back = move |at: DVec3| rotation.inverse() * (at - position);
            let moved_hills = move |x, y| hills(back(dvec3(x, y, 0.0)).x, back(dvec3(x, y, 0.0)).y) + position.z;
            let level = Some(Terrain::new(moved_hills).level());
            let layout = Road { level, ..Road::new(scene, Loft { ground, ..flat(600.0) }) }.build();
            let vertices = joined(write_all(&plan(&layout, Contents::Segments, None))).positions.into_iter();
            vertices.chain(instances(&layout).iter().map(|panel| panel.position)).map(back).collect::<Vec<_>>()
        };
        let (here, there) = (build(DVec3::ZERO, 0.0), build(vector(rng, 1e6), between(rng, 0.0, 6.0)));
        // A chunk may end elsewhere, and repeat another ring.
        for (these, those) in [(&here, &there), (&there, &here)] {
            let moved = these.iter().find(|this| those.iter().all(|that| this.distance_squared(*that) > 0.05 * 0.05));
            assert_eq!(moved, None, "seed {seed}");
        }
    }
}

#[test]
fn with_the_fit_auto_a_drag_is_local_and_no_piece_is_stretched_much() {
    for (seed, mode, spacing) in [(1, LayerMode::Curve, 0.0), (2, LayerMode::Line, 0.0), (3, LayerMode::Line, 380.0)] {
        let mut scene = random_path(&mut Rng::with_seed(seed), 160);
        scene.points.iter_mut().for_each(|point| point.kind = PointType::Curve);
        let length = if spacing > 0.0 { 20.0 } else { 400.0 };
        scene = scene.with(fitted(Fit::Auto, Layer { mode, spacing, ..line(length) }));
        let ends = |scene: &Scene| -> Vec<[DVec3; 2]> {
            let layout = scene.build();
            let bent =
                segments(&layout).into_iter().map(|piece| [piece.start.position.into(), piece.end.position.into()]);
            bent.chain(instances(&layout).iter().map(|piece| tips(piece, length))).collect()
        };
        let before = ends(&scene);
        scene.points[19].position.y += 500.0;
        let after = ends(&scene);
        let is_moved = |new: &&[DVec3; 2]| before.iter().all(|old| old[0].distance(new[0]) > 0.01);
        assert!((1..after.len() / 10).contains(&after.iter().filter(is_moved).count()), "seed {seed}");
        for [one, next] in after.array_windows() {
            assert_close(one[0].distance(one[1]) / length, 1.0, if spacing > 0.0 { 1e-4 } else { 0.05 });
            assert_close(one[1].distance(next[0]), spacing, 0.02 + spacing * 0.05);
        }
    }
}
