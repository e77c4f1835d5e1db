//! Times the stages of a scene's first spline on one thread. See docs/performance.md.

use std::path::Path;
use std::time::Instant;

use splinelay_core::geometry::{ChunkChangeKind, Geometry, GeometrySettings, Indices, Stream, Target};
use splinelay_core::settings::Point;
use splinelay_core::{Serial, Spline};
use splinelay_formats::Inputs;
use splinelay_formats::export::{Export, Instances};
use splinelay_formats::scene::{Scene, SceneOptions, Stage};

const TURNS: usize = 30;

fn timed<T>(milliseconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *milliseconds = start.elapsed().as_secs_f64() * 1e3;
    result
}

/// Prints the fastest turn.
fn report(job: &str, stages: [&str; 3], mut turn: impl FnMut(usize, &mut [f64; 3])) {
    let total = |times: &[f64; 3]| times.iter().sum::<f64>();
    let turns = (0..TURNS).map(|index| {
        let mut times = [0.0; 3];
        turn(index, &mut times);
        times
    });
    let best = turns.min_by(|a, b| total(a).total_cmp(&total(b))).unwrap();
    let parts: Vec<_> = stages.iter().zip(best).map(|(stage, time)| format!("{stage} {time:.3}")).collect();
    println!("{job}: {:.3} ms ({})", total(&best), parts.join(", "));
}

#[derive(Default)]
struct Buffers {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

fn room<T: Copy + Default>(values: &mut Vec<T>, count: usize) -> &mut [T] {
    values.resize(count.max(values.len()), T::default());
    values
}

/// Writes the chunks that are new or changed, and returns how many vertices they have.
fn write_changes(geometry: &Geometry, pool: &mut Vec<Buffers>) -> usize {
    let changes = geometry.changes().iter();
    let changed = changes.filter(|change| matches!(change.kind, ChunkChangeKind::Added | ChunkChangeKind::Changed));
    let wanted: Vec<_> = changed
        .flat_map(|change| {
            geometry.chunks()[change.index].primitives().iter().enumerate().map(|own| (change.index, own))
        })
        .collect();
    pool.resize_with(pool.len().max(wanted.len()), Buffers::default);
    let targets = wanted.iter().zip(pool).map(|(&(chunk, (primitive, sizes)), buffers)| Target {
        chunk,
        primitive,
        positions: Some(Stream::packed(room(&mut buffers.positions, sizes.vertex_count))),
        normals: Some(Stream::packed(room(&mut buffers.normals, sizes.vertex_count))),
        uv_sets: [Some(Stream::packed(room(&mut buffers.uvs, sizes.vertex_count))), None, None, None],
        indices: Some(Indices::wide(room(&mut buffers.indices, sizes.index_count))),
        ..Target::default()
    });
    geometry.write(targets.collect(), &Serial).unwrap();
    wanted.iter().map(|(_, (_, sizes))| sizes.vertex_count).sum()
}

/// `edit` is told how far to lift its points.
fn time_edits(job: &str, spline: &mut Spline, mut edit: impl FnMut(&mut Spline, f64)) {
    let (mut geometry, mut pool, mut vertices) = (None, Vec::new(), 0);
    report(job, ["layout", "chunks", "vertices"], |turn, [layout_time, plan_time, write_time]| {
        let layout = timed(layout_time, || {
            edit(spline, 50.0 * (1 + turn % 2) as f64);
            spline.rebuild(&Serial).unwrap()
        });
        let planned = timed(plan_time, || {
            let planned = Geometry::plan(&layout, GeometrySettings::default(), geometry.as_ref(), &Serial);
            &*geometry.insert(planned.unwrap())
        });
        vertices = timed(write_time, || write_changes(planned, &mut pool));
    });
    println!("  it writes {vertices} vertices");
}

fn time_spline(mut spline: Spline, points: &[Point]) {
    let lifted = |point: &Point, lift: f64| Point { position: point.position + glam::DVec3::Z * lift, ..*point };
    time_edits("full rebuild", &mut spline, |spline, lift| {
        spline.set_points(&points.iter().map(|point| lifted(point, lift)).collect::<Vec<_>>()).unwrap();
    });
    spline.set_points(points).unwrap();
    let middle = points.len() / 2;
    time_edits("edit", &mut spline, |spline, lift| {
        spline.edit_points(middle..middle + 1, [Ok(lifted(&points[middle], lift))].into_iter()).unwrap();
    });
}

fn time_export(path: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let mut bytes = 0;
    report("export", ["read and lay out", "chunks", "vertices and file"], |_, [read_time, plan_time, write_time]| {
        let scene = timed(read_time, || Scene::open(path, &SceneOptions::default(), &mut Inputs::default(), &Serial));
        let scene = scene.unwrap();
        let export = timed(plan_time, || Export::plan(&scene, Instances::Extension, &Serial).unwrap());
        let output = folder.path().join("scene.glb");
        bytes = timed(write_time, || export.write(&output, &mut |_| {}).unwrap().commit().unwrap());
    });
    println!("  it writes {bytes} bytes");
}

fn main() {
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    // cargo starts a benchmark in its crate's folder.
    let path = Path::new("../..").join(name.as_deref().unwrap_or("examples/road.toml"));
    let timing = Stage::open(&path, &SceneOptions::default(), &mut Inputs::default(), &Serial, |stage, _| {
        let (spline, points) = stage.editable(0)?;
        time_spline(spline, points);
        Ok(())
    });
    timing.unwrap_or_else(|error| panic!("{}", error.render_error()));
    time_export(&path);
}
