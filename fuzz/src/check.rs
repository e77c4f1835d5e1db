//! What must hold of every result.

use std::path::Path;

use splinelay_core::Serial;
use splinelay_formats::export::{Engine, Export, Instances};
use splinelay_formats::model::{Model, Part, Pick};
use splinelay_formats::scene::{Scene, SceneOptions};
use splinelay_formats::{Inputs, Result, report};

/// Small, so that the fuzzer's time goes to many inputs and not to large ones.
pub const MEMORY_BUDGET: u64 = 1 << 20;
const MOST_TRIANGLES: u64 = 5000;

/// The value, unless it was refused, in which case the refusal can be shown.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| assert!(!error.message.is_empty() && !error.render_error().is_empty())).ok()
}

pub fn part(part: &Part) {
    assert!(part.positions.iter().all(|position| position.is_finite()), "a position is not finite");
    assert!(part.normals.iter().all(|normal| (normal.length() - 1.0).abs() < 0.01), "a normal is not unit");
    assert!(part.tangents.iter().chain(&part.colors).all(|vector| vector.is_finite()), "an attribute is not finite");
    assert!(part.uv_sets.iter().flatten().all(|uv| uv.is_finite()), "a UV is not finite");
    assert!(part.indices.len().is_multiple_of(3), "a triangle is cut short");
    assert!(part.indices.iter().all(|&index| (index as usize) < part.positions.len()), "an index is past the end");
}

/// Lays a scene out, reports it and exports it. Any step may refuse.
pub fn scene(path: &Path) -> Option<()> {
    let options = SceneOptions { memory_budget: MEMORY_BUDGET, ..SceneOptions::default() };
    let scene = accepted(Scene::open(path, &options, &mut crate::inputs(), &Serial))?;
    scene.warnings.iter().take(4).for_each(|warning| _ = warning.diagnostic.render_warning());

    let mut json = Vec::new();
    report::write(&scene, &mut json).unwrap();
    // JSON has no NaN. Every other piece between quotes is outside the strings.
    let json = String::from_utf8(json).unwrap().replace("\\\\", "").replace("\\\"", "");
    assert!(json.split('"').step_by(2).all(|syntax| !syntax.contains("null")), "a reported number is not finite");

    let instances = [Instances::Nodes, Instances::Extension, Instances::Merged][json.len() % 3];
    let export = accepted(Export::plan(&scene, instances, &Serial))?;
    (export.totals().triangles <= MOST_TRIANGLES).then_some(())?;
    accepted(export.for_each_batch(&mut |_| {}, &mut |batch| {
        part(batch.part);
        assert!(batch.placements.iter().all(|placement| placement.is_finite()), "a placement is not finite");
    }))?;
    accepted(export.with_collision(Some(Engine::Godot)).write(&crate::path("out.glb"), &mut |_| {})).map(drop)
}

/// Reads a mesh file, and then bends it, places it, and stands it on itself.
pub fn mesh(name: &str, bytes: &[u8]) {
    let pick = Pick { node: bytes.len().is_multiple_of(4).then_some("rock"), own_origin: true };
    let Some(model) = accepted(Model::read(&crate::write(name, bytes), pick, &mut crate::inputs())) else { return };
    model.parts.iter().for_each(part);
    let text = format!(
        "meshes.it.file = '{name}'
        ground.file = '{name}'
        [[splines]]
        points = [[0, 0, 0], [200, 50, 10], [300, 200, 0]]
        layers = [{{ mesh = 'it', max_pieces = 2 }}, {{ mesh = 'it', mode = 'line', max_pieces = 2, ground = true }}]"
    );
    scene(&crate::write("scene.toml", text));
}

/// What `splinelay import` prints must open.
pub fn printed_scene(text: &str) {
    let path = crate::write("printed.toml", text);
    if let Err(error) = Scene::open(&path, &SceneOptions::default(), &mut Inputs::default(), &Serial) {
        // The length is known only once the spline has been fitted.
        assert!(error.message.contains("km"), "{error}");
    }
}
