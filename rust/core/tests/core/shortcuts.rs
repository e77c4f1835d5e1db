//! The kernels take shorter ways where frames are upright. Each must give what the general way gives, which a roll that
//! is too small to see forces on them.

use fastrand::Rng;

use crate::scenes::*;
use crate::support::*;
use crate::terrain::*;
use crate::triangles::*;

const UNSEEN_ROLL: f64 = 1e-9;

/// Gives a winding, hilly road with no roll, up or scale.
fn road(rng: &mut Rng, size: f64) -> Scene {
    Scene::new(gentle_points(rng, 6, size).iter().map(|point| Point::at(point.position)).collect())
}

fn rolled(mut scene: Scene) -> Scene {
    scene.points.iter_mut().for_each(|point| point.roll = UNSEEN_ROLL);
    scene
}

fn beam(rng: &mut Rng) -> Layer {
    let scale = pick(rng, &[DVec3::ONE, dvec3(1.0, 0.5, 2.0), dvec3(1.0, -1.0, 1.0)]);
    let mesh = mesh(box_def(dvec3(between(rng, 50.0, 300.0), 120.0, 60.0)));
    Layer { mesh, offset: vector(rng, 400.0), scale, ..Layer::default() }
}

#[test]
fn upright_chains_give_the_segments_of_the_general_passes() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = road(rng, 4000.0).with(beam(rng));
        let space = pick(rng, &[Space::NATIVE, Space::GLTF]);
        scene.world = World::new(WorldSettings { space, ..WorldSettings::default() }).unwrap();
        scene.points.iter_mut().for_each(|point| point.position = space.position_to_host(point.position));
        let [short, general] = [scene.build(), rolled(scene).build()];
        let unit = space.length_to_host(1.0);
        assert_eq!(segments(&short).len(), segments(&general).len());
        for (one, other) in segments(&short).into_iter().zip(segments(&general)) {
            assert_eq!((one.ordinal, one.needs_baking), (other.ordinal, other.needs_baking), "seed {seed}");
            assert_near(widen(one.up), widen(other.up), 1e-6);
            for (one, other) in [(one.start, other.start), (one.end, other.end)] {
                assert_near(one.position.into(), other.position.into(), 1e-6 * unit);
                assert_near(widen(one.tangent), widen(other.tangent), 1e-3 * unit);
                assert_close(one.distance, other.distance, 1e-6 * unit);
                assert_close(one.roll.into(), other.roll.into(), 1e-6);
                assert_eq!(one.scale, other.scale);
            }
        }
        for (one, other) in short.runs(0).zip(general.runs(0)) {
            assert_near(one.bounds.min, other.bounds.min, 1e-3 * unit);
            assert_near(one.bounds.max, other.bounds.max, 1e-3 * unit);
        }
    }
}

/// The sizes go from bends that slice most pieces to those where the path's derivatives prove that none needs it.
#[test]
fn upright_rings_give_the_slices_and_vertices_of_sampled_ones() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let size = pick(rng, &[2500.0, 6000.0, 20_000.0]);
        let scene = road(rng, size).with(beam(rng));
        let [short, general] = [bake(&scene), bake(&rolled(scene))];
        assert_eq!(short.len(), general.len());
        for (one, other) in short.iter().zip(&general) {
            assert_eq!(one.indices, other.indices, "seed {seed}");
            for vertex in 0..one.positions.len() {
                assert_near(one.positions[vertex], other.positions[vertex], 0.005);
                assert_near(widen(one.normals[vertex]), widen(other.normals[vertex]), 2e-3);
            }
        }
    }
}

#[test]
fn pieces_abreast_have_the_vertices_of_pieces_alone() {
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let (mesh, offset) = (mesh(box_def(dvec3(100.0, 50.0, 50.0))), vector(rng, 400.0).with_x(0.0));
        let layer = Layer { mesh, offset, tolerance: 0.0, ..beam(rng) };
        let points = gentle_points(rng, 3, 2000.0);
        // Four pieces are too few to go abreast.
        let first_four = Layer { hidden: vec![Range::new(399.0, 1e6)], ..layer.clone() };
        let [abreast, alone] = [layer, first_four].map(|layer| bake(&Scene::new(points.clone()).with(layer)).remove(0));
        assert!(alone.positions.len() == 4 * 24 && abreast.positions.len() > 16 * 24);
        for vertex in 0..alone.positions.len() {
            assert_near(abreast.positions[vertex], alone.positions[vertex], 0.005);
            assert_near(widen(abreast.normals[vertex]), widen(alone.normals[vertex]), 1e-6);
        }
    }
}

#[test]
fn upright_pieces_land_where_they_would_stand() {
    let with_holes = |x: f64, y: f64| if (x / 700.0).rem_euclid(3.0) < 1.0 { -1e7 } else { hills(x, y) - 1500.0 };
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let ground = Ground { probe: pick(rng, &[Probe::default(), Probe::Ends]), ..Ground::default() };
        let random = pick(rng, &[Random::default(), everything_random()]);
        let layer = Layer { ground: Some(ground), offset: vector(rng, 300.0), random, ..line(150.0) };
        let mut scene = Scene::new(gentle_points(rng, 5, 2000.0)).with(layer);
        scene.rows.push(ActorRow { class: 1, step: 300.0, ground: Some(ground), ..ActorRow::default() });
        let short = instances(&scene.build_on(&Terrain::new(with_holes)));
        scene.settings.transform.rotation = Rotation { roll: UNSEEN_ROLL, ..Rotation::default() }.to_quat();
        let general = instances(&scene.build_on(&Terrain::new(with_holes)));
        assert_eq!(short.len(), general.len());
        for (one, other) in short.iter().zip(&general) {
            assert_near(one.position, other.position, 0.01);
            assert_near(one.scale, other.scale, 1e-5);
            assert_same_rotation(one.rotation, other.rotation, 1e-5);
        }
    }
}

#[test]
fn the_table_of_leaves_gives_the_transforms_of_a_search() {
    for seed in 0..20 {
        let scene = wild_scene(&mut Rng::with_seed(seed), 12, false);
        let asked_often = scene.build();
        stations(&asked_often, 200).for_each(|distance| _ = asked_often.transform_at(distance));
        for distance in stations(&asked_often, 7) {
            assert_eq!(asked_often.transform_at(distance).ok(), scene.build().transform_at(distance).ok());
        }
    }
}

#[test]
fn spans_that_were_upside_down_take_the_shortcuts_of_a_fresh_build() {
    let road = [[0.0; 3], [20.0, 0.0, 0.0], [40.0, 0.0, 1.0], [60.0, 10.0, 3.0], [80.0, 5.0, 2.0], [100.0, 20.0, 0.0]];
    let mut scene = Scene::new(points(PointType::Curve, &road)).with(beam(&mut Rng::with_seed(1)));
    (1..).zip(&mut scene.points).for_each(|(id, point)| point.id = id);
    // Half a loop at the start turns all the later spans over.
    let mut looped = scene.clone();
    looped.points[0].position = dvec3(5000.0, 0.0, 2000.0);
    let mut spline = looped.spline();
    rebuild(&mut spline);
    spline.set_points(&scene.points).unwrap();
    assert!(write_all(&plan(&rebuild(&mut spline), geometry::Contents::Segments, None)) == bake(&scene));
}
