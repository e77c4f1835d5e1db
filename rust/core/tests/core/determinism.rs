//! One pinned hash, for every SIMD level and thread count.

use splinelay_core::geometry::{Contents, Geometry, GeometrySettings};

use crate::scenes::{everything_random, rich_scene};
use crate::support::*;
use crate::terrain::*;
use crate::triangles::*;

/// Renew it only with a change that is meant to alter results.
const PINNED: u64 = 0xc89b_30fa_95bb_468f;

/// Rolled, scaled, steep in places, and long enough for several jobs of each stage.
fn scene(simd: SimdLevel, orientation: Orientation) -> Scene {
    let point = |i: u32| {
        let wave = |rate: f64| libm::sin(rate * f64::from(i));
        let climb = if i % 50 == 7 { 9000.0 } else { 0.0 };
        Point {
            kind: [PointType::Curve, PointType::Smooth, PointType::Curve, PointType::Linear][i as usize % 4],
            roll: if i.is_multiple_of(9) { 50.0 * wave(0.4) } else { 0.0 },
            scale: if i.is_multiple_of(11) { dvec3(1.5, 0.5, 2.0) } else { DVec3::ONE },
            up: i.is_multiple_of(13).then(|| dvec3(0.2, wave(1.0), 1.0)),
            ..Point::at(dvec3(1e6 + 400.0 * f64::from(i), 300.0 * wave(0.7), 80.0 * wave(0.31) + climb))
        }
    };
    let def = MeshDef { forward: Axis::Y, pivot: Pivot::Base, ..box_def(dvec3(30.0, 160.0, 20.0)) };
    let bent = Layer { mesh: mesh(def), twist: 5.0, tolerance: 8.0, offset: dvec3(3.0, 40.0, 9.0), ..Layer::default() };
    let hidden = vec![Range::new(5000.0, 900.0)];
    let full = Layer { random: everything_random(), materials: vec![5], every: 3, hidden, ..bent.clone() };
    let mut scene = Scene::new((0..300).map(point).collect()).closed().with(line(4.0)).with(bent).with(full.clone());
    scene.layers.push(Layer { mode: LayerMode::Line, vertical_align: true, cell_size: Some(6400.0), ..full });
    scene.rows.push(ActorRow { class: 1, step: 170.0, twist: 3.0, offset: DVec3::splat(50.0), ..ActorRow::default() });
    scene.world = World::new(WorldSettings { simd, ..WorldSettings::default() }).unwrap();
    scene.settings.orientation = orientation;
    scene
}

/// FNV-1a.
pub fn add<T: bytemuck::Pod>(hash: &mut u64, values: &[T]) {
    let bytes: &[u8] = bytemuck::cast_slice(values);
    *hash = bytes.iter().fold(*hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
}

fn hash_of(simd: SimdLevel, executor: &dyn Executor) -> u64 {
    let hash = &mut 0xcbf2_9ce4_8422_2325;
    let long = [Orientation::Upright, Orientation::Transport].map(|orientation| scene(simd, orientation));
    let rich = (0..16).map(|seed| Scene {
        world: long[0].world.clone(),
        ..rich_scene(&mut fastrand::Rng::with_seed(seed), 8, false)
    });
    for scene in rich.chain(long.clone()) {
        let layout = scene.spline_in(&Terrain::new(hills).level()).rebuild(executor).unwrap();
        for run in (0..layout.groups().len()).flat_map(|group| layout.runs(group)) {
            add(hash, &[run.id, run.group_id, run.distance.to_bits()]);
            add(hash, &[run.origin, run.bounds.min, run.bounds.max].map(|v| v.to_array()));
            add(hash, run.instances);
            add(hash, run.segments);
            add(hash, run.custom_data);
            add(hash, run.seeds);
        }
        let settings = GeometrySettings { contents: Contents::Merged, space: Some(Space::GLTF) };
        for triangles in write_all(&Geometry::plan(&layout, settings, None, executor).unwrap()) {
            triangles.positions.iter().for_each(|position| add(hash, &position.to_array()));
            add(hash, &triangles.normals);
            add(hash, &triangles.tangents);
            add(hash, &triangles.indices);
        }
    }
    *hash
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bits() {
    let levels = [SimdLevel::Best, SimdLevel::Baseline, SimdLevel::Scalar].map(|level| hash_of(level, &Serial));
    let threads = [2, 7].map(|count| hash_of(SimdLevel::Best, &Threads(count)));
    assert_eq!((levels, threads), ([PINNED; 3], [PINNED; 2]));
}
