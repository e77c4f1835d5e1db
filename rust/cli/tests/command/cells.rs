//! What a baked cell holds lies in its bounds, and the cells together are the whole export.

use std::collections::BTreeSet;

use glam::DVec3;
use serde_json::{Value, json};
use splinelay_formats::Inputs;
use splinelay_formats::model::{Model, Part, Pick};

use crate::Project;

impl Project {
    fn model(&self, name: &str) -> Model {
        Model::read(&self.path(name), Pick::in_place(None), &mut Inputs::default()).unwrap()
    }

    /// Bakes, and gives each cell's line of the manifest with its near geometry.
    fn baked_cells(&self) -> Vec<(Value, Model)> {
        self.run("bake scene.toml -o out", 0);
        let manifest: Value = serde_json::from_slice(&self.read("out/manifest.json")).unwrap();
        let with_model = |cell: &Value| (cell.clone(), self.model(&format!("out/{}", cell["near"].as_str().unwrap())));
        manifest["cells"].as_array().unwrap().iter().map(with_model).collect()
    }
}

fn lies_within(model: &Model, rectangle: &Value) -> bool {
    let [min_x, min_y, max_x, max_y] = [0, 1, 2, 3].map(|n| rectangle[n].as_f64().unwrap() as f32);
    let is_within = |along: f32, min: f32, max: f32| (min - 0.001..=max + 0.001).contains(&along);
    let mut positions = model.parts.iter().flat_map(|part| &part.positions);
    positions.all(|position| is_within(position.x, min_x, max_x) && is_within(position.z, min_y, max_y))
}

/// Sums over the triangles that cutting must not change: of area, and of area times the facing, the middle and u.
fn moments<'a>(parts: impl Iterator<Item = &'a Part>) -> [f64; 4] {
    let mut sums = [0.0; 4];
    for part in parts {
        for triangle in part.triangles() {
            let [a, b, c] = triangle.map(|vertex| part.positions[vertex].as_dvec3());
            let facing = (b - a).cross(c - a) / 2.0;
            let u: f32 = triangle.iter().map(|&vertex| part.uv_sets[0][vertex].x).sum();
            let area = facing.length();
            let terms = [area, facing.y, area * (a + b + c).dot(DVec3::ONE) / 3.0, area * f64::from(u) / 3.0];
            sums = std::array::from_fn(|n| sums[n] + terms[n]);
        }
    }
    sums
}

fn road(points: &str, more: &str) -> Project {
    let loft = "lofts = [{ profile = [[-300, 0], [300, 0]] }]";
    Project::new(format!("meshes.wall.box = ['9m', 40, 200]\n[[splines]]\npoints = {points}\n{loft}\n{more}"))
}

#[test]
fn a_long_road_is_in_every_cell_that_it_crosses() {
    let cells = road("[['1m', '30m', 0], ['601m', '30m', 0]]", "").baked_cells();
    assert_eq!(cells.len(), 10);
    for (x, (cell, model)) in cells.iter().enumerate() {
        let length = [63.0, 64.0, 64.0, 64.0, 64.0, 64.0, 64.0, 64.0, 64.0, 25.0][x];
        assert_eq!((&cell["x"], &cell["extent"]), (&json!(x), &cell["bounds"]));
        assert!(lies_within(model, &cell["bounds"]));
        assert!((moments(model.parts.iter())[1] - 6.0 * length).abs() < 0.01, "{cell}");
    }
    // One that ends on a cell's side, and runs along another, leaves no sliver beyond them.
    assert_eq!(road("[[0, '3m', 0], ['128m', '3m', 0]]", "").baked_cells().len(), 2);
}

#[test]
fn the_cells_of_a_winding_road_add_up_to_the_export() {
    let points = "[['-70m', '-9m', 0], ['20m', '50m', '4m'], ['130m', '-20m', 0], ['200m', '90m', '9m']]";
    let more = "layers = [{ mesh = 'wall', offset = [0, 400, 0], custom_data = [0.1] }]\n\
                transform = { position = ['9m', 0, 0], rotation.yaw = 25, scale = [1, -1.5, 1] }";
    let project = road(points, more);
    let cells = project.baked_cells();
    assert!(cells.len() > 6 && cells.iter().all(|(cell, model)| lies_within(model, &cell["bounds"])));
    project.run("build scene.toml -o whole.glb", 0);
    let whole = moments(project.model("whole.glb").parts.iter());
    let summed = moments(cells.iter().flat_map(|(_, model)| &model.parts));
    assert!(
        whole.iter().zip(summed).all(|(whole, summed)| (whole - summed).abs() < 1e-4 * whole.abs()),
        "{whole:?} {summed:?}"
    );
}

#[test]
fn neighbours_share_the_very_vertices_of_their_cut() {
    let cells = road("[['5m', '10m', 0], ['60m', '40m', '3m'], ['120m', '20m', 0]]", "").baked_cells();
    let on_the_side = |(_, model): &(Value, Model)| -> BTreeSet<_> {
        let positions = model.parts.iter().flat_map(|part| &part.positions);
        positions
            .filter(|position| (position.x - 64.0).abs() < 0.001)
            .map(|position| position.to_array().map(f32::to_bits))
            .collect()
    };
    assert!(cells.len() == 2 && on_the_side(&cells[0]).len() >= 2);
    assert_eq!(on_the_side(&cells[0]), on_the_side(&cells[1]));
}

#[test]
fn a_cell_that_only_a_coarse_lod_reaches_does_not_draw_it_from_near() {
    let spline = "points = [['5m', '62m', 0], ['6m', '62m', 0]]\nlayers = [{ mesh = 'it' }]";
    let project = Project::new(format!("meshes.it.file = 'it.obj'\n[[splines]]\n{spline}"));
    project.write("it.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 0 4\no it\nf 1 3 2\no it_LOD1\nf 1 4 2");
    let area = |model: &Model, lod| -> f32 {
        let parts = model.parts.iter().filter(|part| part.lod == lod);
        let triangles = parts.flat_map(|part| part.triangles().map(|corners| corners.map(|n| part.positions[n])));
        triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    };
    let areas = |(cell, _): &(Value, Model)| {
        // Coarser LODs are outside the file's scene, so only their node's name finds them.
        let path = project.path("out").join(cell["near"].as_str().unwrap());
        let model = Model::read(&path, Pick::in_place(Some("spline_0_it_0")), &mut Inputs::default()).unwrap();
        [0, 1].map(|lod| (area(&model, lod) * 100.0).round() / 100.0)
    };
    assert_eq!(project.baked_cells().iter().map(areas).collect::<Vec<_>>(), [[0.5, 1.5], [0.0, 0.5]]);
}

#[test]
fn an_extent_holds_the_instances_that_reach_out_of_their_cell() {
    let spline =
        "points = [['62m', '1m', 0], ['63m', '1m', 0]]\nlayers = [{ mesh = 'hall', mode = 'line', max_pieces = 1 }]";
    let cells = Project::new(format!("meshes.hall.box = ['1m', '21m', 9]\n[[splines]]\n{spline}")).baked_cells();
    let (cell, model) = &cells[0];
    assert_eq!((&cell["bounds"], &cell["extent"]), (&json!([0, 0, 64, 64]), &json!([0, -10, 64, 64])));
    assert!(lies_within(model, &cell["extent"]) && !lies_within(model, &cell["bounds"]));
}

#[test]
fn a_sheet_over_countless_cells_is_refused() {
    let project = Project::new(
        "[[splines]]\npoints = [[0, 0, 0], ['1km', 0, 0]]\nlofts = [{ profile = [[0, 0], ['900km', 0]] }]",
    );
    let (_, error) = project.run("bake scene.toml -o out --cell-size 1m --memory-budget 16MiB", 1);
    assert!(error.contains("splines[0]: listing the cells") && error.contains("--cell-size"), "{error}");
}
