//! A mesh's hulls and levels.

use super::*;

fn with_hulls(hulls: Vec<HullDef>) -> Arc<Mesh> {
    mesh(MeshDef { hulls, ..box_def(DVec3::splat(100.0)) }).unwrap()
}

fn hulls_of(mesh: &Mesh, against: Against) -> Vec<Hull> {
    mesh.hulls(Collider::Hulls, &HullSettings { against, max_vertices: u32::MAX, ..HullSettings::default() }, None)
        .unwrap()
        .list
}

fn hull_of(points: &[DVec3]) -> Triangles {
    as_triangles(&hulls_of(&with_hulls(vec![cloud(points.iter().copied())]), Against::Collision)[0], DVec3::ZERO)
}

#[test]
fn a_hull_is_closed_and_convex_and_holds_its_points() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        // Lattices and rings are full of ties, and a turn makes those near misses.
        let (size, turn) = (vector(rng, 100.0), DQuat::from_scaled_axis(vector(rng, 2.0) * f64::from(rng.u8(..2))));
        let point = |_| match seed % 4 {
            0 => vector(rng, 1.0),
            1 => vector(rng, 2.0).round(),
            2 => vector(rng, 1.0).normalize(),
            _ => {
                DQuat::from_rotation_z(f64::from(rng.u8(..12)) * std::f64::consts::FRAC_PI_6)
                    * dvec3(1.0, 0.0, rng.u8(..3).into())
            }
        };
        let points: Vec<_> = (0..20 + seed).map(point).map(|point| turn * (point * size)).collect();
        let hull = hull_of(&points);
        assert_convex(&hull);
        assert!(points.iter().all(|&point| is_within(&hull, point, 0.01)), "seed {seed}");
    }
    let lattice: Vec<_> = (0..125).map(|i| dvec3((i % 5).into(), (i / 5 % 5).into(), (i / 25).into()) * 10.0).collect();
    assert_close(hull_of(&lattice).volume(), 64_000.0, 1e-6);
}

#[test]
fn flat_collinear_and_doubled_points_are_thickened() {
    let (turn, [x, y, _]) = (DQuat::from_scaled_axis(dvec3(0.3, 0.5, 0.7)), DVec3::AXES.map(|axis| axis * 100.0));
    for (points, volume) in [
        (vec![DVec3::ZERO, x, y, x + y, x / 2.0, y], 100.0 * 100.0 * 0.02),
        (vec![DVec3::ZERO, x / 4.0, x, x], 100.0 * 0.02 * 0.02),
        (vec![DVec3::ONE; 3], 0.02 * 0.02 * 0.02),
    ] {
        for turn in [DQuat::IDENTITY, turn] {
            let hull = hull_of(&points.iter().map(|&point| turn * point).collect::<Vec<_>>());
            assert_convex(&hull);
            assert_close(hull.volume(), volume, volume * 0.01);
        }
    }
    let hulls = vec![box_hull("", 1, false, DVec3::ZERO, DVec3::ONE)];
    let squashed = mesh(MeshDef { hulls, scale: DVec3::ZERO, ..block_def(1.0) }).unwrap();
    assert!(squashed.warnings().is_empty());
    assert!(hulls_of(&squashed, Against::Sight)[0].vertices.iter().all(|&vertex| widen(vertex).is_finite()));
    let refused = Mesh::new(&World::default(), MeshDef { hulls: vec![cloud([DVec3::NAN])], ..block_def(1.0) });
    assert_eq!(refused.unwrap_err().field, "hulls[0].positions");
}

#[test]
fn a_vertex_budget_keeps_the_most_prominent_and_says_what_it_cost() {
    let rng = &mut Rng::with_seed(1);
    let ball = with_hulls(vec![cloud((0..3000).map(|_| vector(rng, 1.0).normalize() * 100.0))]);
    let Hulls { list, deviation } = ball.hulls(Collider::Hulls, &HullSettings::default(), None).unwrap();
    assert_eq!(list[0].vertices.len(), 255);
    assert_convex(&as_triangles(&list[0], DVec3::ZERO));
    assert!((0.5..3.0).contains(&deviation), "{deviation}");
}

#[test]
fn levels_pair_eight_apart_or_by_equal_number() {
    let used = |collision: &[u32], sight: &[u32], against| {
        let hull = |is_sight| move |&level| box_hull("", level, is_sight, DVec3::ZERO, DVec3::ONE);
        let mesh = with_hulls(collision.iter().map(hull(false)).chain(sight.iter().map(hull(true))).collect());
        hulls_of(&mesh, against).iter().map(|hull| (hull.level, hull.is_sight)).collect::<Vec<_>>()
    };
    assert_eq!(used(&[1, 2], &[9], Against::Sight), [(2, false), (9, true)]);
    assert_eq!(used(&[1, 2], &[9], Against::Collision), [(1, false), (2, false)]);
    assert_eq!(used(&[1, 2, 10], &[1, 10], Against::Sight), [(2, false), (1, true), (10, true)]);
    assert_eq!(used(&[1, 40], &[12, 48], Against::Sight), [(1, false), (12, true), (48, true)]);
    assert_eq!(used(&[], &[9], Against::Sight), [(9, true)]);
    assert_eq!(used(&[], &[9], Against::Collision), [(0, false)]);
}

#[test]
fn a_dent_and_a_misnamed_sight_hull_are_warned_of() {
    let cube = |name, is_sight| box_hull(name, 1, is_sight, DVec3::splat(-50.0), DVec3::splat(50.0));
    let mut dented = cube("Col-1", false);
    dented.positions.push([0.0, 0.0, 30.0]);
    dented.indices.splice(30.., (0..4).flat_map(|corner| [20 + corner, 20 + (corner + 1) % 4, 24]));
    let mesh = with_hulls(vec![cube("fine", false), dented, cube("LOSbox", true), cube("Box01", true)]);
    let warnings: Vec<_> = mesh.warnings().iter().map(|warning| (warning.code.name(), warning.hull)).collect();
    assert_eq!(warnings, [("not_convex", 1), ("sight_name", 3)]);
    assert!(mesh.warnings()[0].message.to_str().unwrap().contains("\"Col-1\" has a dent 20.00 cm deep"));
    assert_close(as_triangles(&hulls_of(&mesh, Against::Collision)[1], DVec3::ZERO).volume(), 1e6, 1e-6);
}

#[test]
fn without_hulls_a_mesh_gives_its_convex_hull_its_box_or_its_triangles() {
    let steps = vec![
        box_part(DVec3::ZERO, dvec3(20.0, 10.0, 10.0), 0),
        box_part(dvec3(0.0, 0.0, 10.0), dvec3(10.0, 10.0, 20.0), 1),
    ];
    let volume = |def: MeshDef, collider, space| {
        let hull = &mesh(def).unwrap().hulls(collider, &HullSettings::default(), space).unwrap().list[0];
        (as_triangles(hull, DVec3::ZERO).volume().round(), hull.is_convex)
    };
    let def = MeshDef { parts: steps, ..box_def(DVec3::ONE) };
    assert_eq!(volume(def.clone(), Collider::Hulls, None), (3500.0, true));
    assert_eq!(volume(def.clone(), Collider::Box, None), (4000.0, true));
    assert_eq!(volume(def, Collider::Triangles, None), (3000.0, false));
    assert_eq!(volume(block_def(100.0), Collider::Triangles, None), (100_000.0, true));
    assert_eq!(volume(box_def(DVec3::splat(200.0)), Collider::Hulls, Some(Space::GLTF)), (8.0, true));
}
