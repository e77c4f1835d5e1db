//! Each stage on its own, for tuning: `cargo bench -p splinelay-core`. The published figures come from `benches/run`.

use std::sync::Arc;

use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime};
use glam::dvec3;
use splinelay_core::geometry::{Geometry, GeometrySettings, Stream, Target};
use splinelay_core::settings::{Interval, Layer, LayerMode, Orientation, Point, Restart, SplineSettings};
use splinelay_core::{Mesh, MeshDef, MeshPart, Serial, SimdLevel, Spline, World, WorldSettings};

const POINTS: usize = 1000;

/// Each `lift` gives the same shape, with no point in common.
fn wavy_path(lift: f64) -> Vec<Point> {
    let at = |i: f64| dvec3(10_000.0 * i, 4000.0 * (0.7 * i).sin(), 800.0 * (0.31 * i).sin() + lift);
    (0..POINTS).map(|i| Point { id: i as u64 + 1, ..Point::at(at(i as f64)) }).collect()
}

/// A flat strip of 200 vertices.
fn strip(world: &World, length: f32) -> Option<Arc<Mesh>> {
    let part = MeshPart {
        positions: (0..200).map(|i| [length * (i / 10) as f32 / 19.0, (i % 10) as f32, 0.0]).collect(),
        indices: (0..189).filter(|i| i % 10 != 9).flat_map(|i| [i, i + 10, i + 1, i + 1, i + 10, i + 11]).collect(),
        ..MeshPart::default()
    };
    Mesh::new(world, MeshDef { parts: vec![part], ..MeshDef::default() }).ok()
}

fn spline_with(world: &World, layers: Vec<Layer>) -> Spline {
    let mut spline = Spline::new(world);
    spline.set_points(&wavy_path(0.0)).unwrap();
    spline.set_layers(layers).unwrap();
    spline
}

fn full_rebuilds(group: &mut BenchmarkGroup<WallTime>, name: &str, mut spline: Spline) {
    let pieces: usize = spline.rebuild(&Serial).unwrap().groups().map(|group| group.piece_count).sum();
    let paths = [wavy_path(37.0), wavy_path(0.0)];
    let mut turns = paths.iter().cycle();
    group.throughput(Throughput::Elements(pieces.max(POINTS) as u64)).bench_function(name, |bencher| {
        bencher.iter(|| spline.set_points(turns.next().unwrap()).and_then(|()| spline.rebuild(&Serial)).unwrap());
    });
}

fn fit(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("fit");
    for (name, orientation) in [("upright", Orientation::Upright), ("transport", Orientation::Transport)] {
        let mut spline = spline_with(&World::default(), Vec::new());
        spline.set_settings(SplineSettings { orientation, ..SplineSettings::default() }).unwrap();
        full_rebuilds(group, name, spline);
    }
}

fn place(criterion: &mut Criterion) {
    let (group, world) = (&mut criterion.benchmark_group("place"), &World::default());
    let line = Layer { mesh: strip(world, 100.0), mode: LayerMode::Line, ..Layer::default() };
    for (name, simd) in [("best", SimdLevel::Best), ("baseline", SimdLevel::Baseline)] {
        let world = World::new(WorldSettings { simd, ..WorldSettings::default() }).unwrap();
        full_rebuilds(group, name, spline_with(&world, vec![line.clone()]));
    }
    let mut random = line.clone();
    (random.random.rotation.yaw, random.random.scale.uniform) = (Interval::new(0.0, 360.0), Interval::new(0.7, 1.4));
    full_rebuilds(group, "random", spline_with(world, vec![random]));
    full_rebuilds(group, "segments", spline_with(world, vec![Layer { mode: LayerMode::Curve, ..line }]));
}

fn edit(criterion: &mut Criterion) {
    let mut layer = Layer { mesh: strip(&World::default(), 100.0), mode: LayerMode::Line, ..Layer::default() };
    layer.sections.restart = Restart::Point;
    let mut spline = spline_with(&World::default(), vec![layer]);
    let mut places = [wavy_path(37.0)[500], wavy_path(0.0)[500]].into_iter().cycle().map(Ok);
    criterion.bench_function("edit", |bencher| {
        bencher.iter(|| {
            spline.edit_points(500..501, places.by_ref().take(1)).and_then(|()| spline.rebuild(&Serial)).unwrap()
        });
    });
}

fn bend(criterion: &mut Criterion) {
    let layer = Layer { mesh: strip(&World::default(), 1000.0), ..Layer::default() };
    let layout = spline_with(&World::default(), vec![layer]).rebuild(&Serial).unwrap();
    let plan = || Geometry::plan(&layout, GeometrySettings::default(), None, &Serial).unwrap();
    let (geometry, mut group) = (plan(), criterion.benchmark_group("bend"));
    group.bench_function("plan", |bencher| bencher.iter(plan));

    let count = geometry.chunks()[0].primitives()[0].vertex_count;
    let (mut positions, mut normals) = (vec![[0.0; 3]; count], vec![[0.0; 3]; count]);
    group.throughput(Throughput::Elements(count as u64)).bench_function("write", |bencher| {
        bencher.iter(|| {
            let (positions, normals) = (Some(Stream::packed(&mut positions)), Some(Stream::packed(&mut normals)));
            geometry.write(vec![Target { positions, normals, ..Target::default() }], &Serial).unwrap();
        });
    });
}

criterion_group!(stages, fit, place, edit, bend);
criterion_main!(stages);
