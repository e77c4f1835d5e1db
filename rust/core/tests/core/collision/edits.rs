//! A target that follows edits, and one pinned hash.

use super::*;
use crate::determinism::add;
use crate::lofts::{Road, slab, tube};
use crate::scenes::{annotate, refine, restyle, rich_scene, wild_point};
use crate::terrain::{Terrain, hills};

/// Renew it only with a change that is meant to alter results.
const PINNED: u64 = 0x0bae_1fad_56b8_d83d;

#[test]
fn an_updated_target_is_exactly_a_fresh_one() {
    let (world, mut hit_count, mut kept_count) = (World::default(), 0, 0);
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let level = Some(Terrain::new(hills).level());
        let mut road = Road { level, ..Road::new(rich_scene(rng, 5, true), slab(80.0, 20.0)) };
        let (mut spline, other, mut target) = (road.spline(), straight(30.0).with(curve(100.0)).build(), None);
        for step in 0..12 {
            let scene = &mut road.scene;
            let (point, layer) = (rng.usize(..scene.points.len()), rng.usize(..scene.layers.len()));
            match rng.u8(..9) {
                0 => restyle(rng, &mut scene.layers[layer]),
                1 => refine(rng, &mut scene.layers[layer]),
                2 => annotate(rng, scene),
                3 => scene.layers[layer].collider = pick(rng, &[Collider::Hulls, Collider::Box, Collider::Triangles]),
                4 => scene.layers[layer].collision = pick(rng, &[Collision::None, Collision::QueryOnly]),
                5 => scene.settings.transform.position = vector(rng, 40.0),
                6 => road.lofts[0].offset.x += 30.0,
                _ => {
                    scene.points[point] =
                        Point { id: scene.points[point].id, ..wild_point(rng, scene.points[point].position, true) }
                }
            }
            (road.zones, road.channels) = (scene.zones.clone(), scene.channels.clone());
            road.apply(&mut spline).unwrap();
            let mut layouts = [rebuild(&mut spline), other.clone()];
            let rays = rays_near(rng, &layouts[0], 300);
            layouts.rotate_left(step % 2);
            let updated = RayTarget::new(&world, &layouts, target.as_ref(), &Serial).unwrap();
            let fresh = RayTarget::new(&world, &layouts, None, &Serial).unwrap();
            let hits = cast_all(&updated, Against::Sight, &rays);
            assert_eq!(hits, cast_all(&fresh, Against::Sight, &rays), "seed {seed}, step {step}");
            hit_count += hits.iter().flatten().count();
            kept_count += fresh.tile_counts().0 - updated.tile_counts().0;
            target = Some(updated);
        }
    }
    assert!(hit_count > 10_000 && kept_count > 500, "{hit_count}, {kept_count}");
}

#[test]
fn an_edit_makes_only_the_tiles_that_it_touched_while_rays_go_on() {
    let xs: Vec<_> = (0..=200).map(|i| f64::from(i) * 10.0).collect();
    let mut scene = Scene::new(along_x(PointType::Curve, &xs));
    scene.layers = [line(200.0), curve(200.0)].map(|layer| restarting(Restart::Point, layer)).into();
    let mut spline = scene.spline();
    let first = target_of(&rebuild(&mut spline));
    let mut updated = |scene: &Scene| {
        scene.apply(&mut spline).unwrap();
        RayTarget::new(&World::default(), &[rebuild(&mut spline)], Some(&first), &Serial).unwrap()
    };
    scene.settings.transform.position.y = 10.0;
    assert_eq!(updated(&scene).tile_counts(), (0, 400));
    scene.points[100].position.z = 300.0;
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..2000).for_each(|_| assert_close(down(&first, 1e5, 0.0).unwrap().distance, 990.0, 1e-3)));
        }
        let second = updated(&scene);
        assert_eq!(second.tile_counts(), (8, 400));
        assert_close(down(&second, 1e5, 0.0).unwrap().distance, 690.0, 2.0);
    });
}

fn hash_of(simd: SimdLevel, executor: &dyn Executor) -> u64 {
    let (hash, rng) = (&mut 0xcbf2_9ce4_8422_2325, &mut Rng::with_seed(9));
    let mut rock = |is_sight| HullDef { is_sight, ..cloud((0..24).map(|_| vector(rng, 90.0))) };
    let mesh = mesh(MeshDef { hulls: vec![rock(false), rock(false), rock(true)], ..box_def(DVec3::splat(180.0)) });
    let bent = Layer { mesh, random: everything_random(), spacing: 300.0, twist: 3.0, ..Layer::default() };
    let point =
        |i: u32| Point::at(dvec3(1e6 + 2500.0 * f64::from(i), 700.0 * f64::from(i * i % 3), 90.0 * f64::from(i % 2)));
    let mut scene =
        Scene::new((0..20).map(point).collect()).with(Layer { mode: LayerMode::Line, ..bent.clone() }).with(bent);
    scene.world = World::new(WorldSettings { simd, ..WorldSettings::default() }).unwrap();
    let road = Road { lofts: vec![slab(60.0, 10.0), tube(20.0, 5)], scene, ..Road::default() };
    let layout = road.spline().rebuild(executor).unwrap();
    let geometry = plan(&layout, Contents::Segments, None);
    for hull in
        (0..geometry.chunks().len()).flat_map(|chunk| geometry.slabs(chunk, &HullSettings::default()).unwrap().list)
    {
        add(hash, &hull.vertices);
        add(hash, &hull.indices);
    }
    let rays = rays_near(rng, &layout, 3000);
    let target = RayTarget::new(&road.scene.world, &[layout], None, executor).unwrap();
    for hit in
        [Against::Sight, Against::Collision].into_iter().flat_map(|against| cast_all(&target, against, &rays)).flatten()
    {
        add(hash, &[hit.position.to_array(), hit.normal.to_array(), [hit.distance, hit.index.into(), 0.0]]);
    }
    *hash
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_slabs_and_hits() {
    let levels = [SimdLevel::Best, SimdLevel::Baseline, SimdLevel::Scalar].map(|level| hash_of(level, &Serial));
    assert_eq!((levels, hash_of(SimdLevel::Best, &Threads(3))), ([PINNED; 3], PINNED));
}
