//! Billboards: the atlas against closed forms, and the quads after the shader's arithmetic.

use std::sync::Arc;

use glam::{Vec4, dvec2};
use splinelay_core::far::*;

use crate::support::*;

/// An upright triangle, 2 m wide and 6 m tall, whose foot is at (10, 20, 30) m in its file.
fn cone(def: MeshDef) -> Arc<Mesh> {
    let positions = vec![[900.0, 2000.0, 3000.0], [1100.0, 2000.0, 3000.0], [1000.0, 2000.0, 3600.0]];
    let uv_sets = vec![vec![[0.0, 1.0], [1.0, 1.0], [0.5, 0.0]]];
    let part = MeshPart { positions, uv_sets, indices: vec![0, 1, 2], ..MeshPart::default() };
    let slots = vec![Slot { name: "leaves".into(), material: 5 }];
    mesh(MeshDef { parts: vec![part], slots, pivot: Pivot::Base, ..def }).unwrap()
}

fn trees(mesh: Arc<Mesh>, scale: DVec3) -> Layer {
    let fitting = Fitting { step: Some(4000.0), ..Fitting::default() };
    Layer { mesh: Some(mesh), mode: LayerMode::Line, far: true, fitting, scale, ..Layer::default() }
}

fn atlas(layouts: &[Arc<Layout>], def: &AtlasDef) -> Result<Arc<Atlas>> {
    Atlas::new(&World::default(), layouts, def, &Threads(2)).map(Arc::new)
}

fn cells(scene: &Scene) -> FarCells {
    let layouts = vec![rebuild(&mut scene.spline())];
    FarCells::new(atlas(&layouts, &AtlasDef::default()).unwrap(), layouts, &[], Grid::default(), 0.0).unwrap()
}

/// In tiles of 256, less their margins.
fn coverage(picture: &Picture) -> f64 {
    picture.pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() / (240.0 * 240.0)
}

#[test]
fn the_atlas_has_the_meshes_area_colour_and_holes_with_padded_edges() {
    let sprites = vec![SpriteDef { mesh: cone(MeshDef::default()), picture: None }];
    let green = MaterialLook { material: 5, color: Vec4::new(0.0, 0.625, 0.0, 1.0), ..MaterialLook::default() };
    let def = AtlasDef { sprites, looks: vec![green.clone()], ..AtlasDef::default() };
    let picture = &atlas(&[], &def).unwrap().picture;
    assert_close(coverage(picture), 0.5, 2e-3);
    // An upright face has 0.8 of the light, and 0.5 is 188 in sRGB.
    assert!(picture.pixels.iter().all(|pixel| pixel[..3] == [0, 188, 0]));
    assert_eq!([0, 240 * 256 + 20, 20 * 256 + 20].map(|index| picture.pixels[index][3]), [0, 255, 0]);

    let top_is_clear = Picture { width: 1, height: 2, pixels: vec![[255, 255, 255, 0], [255; 4]] };
    let looks = vec![MaterialLook { texture: Some(top_is_clear), alpha_cutoff: 0.5, ..green }];
    assert_close(coverage(&atlas(&[], &AtlasDef { looks, ..def }).unwrap().picture), 0.375, 2e-3);
}

#[test]
fn quads_stand_at_the_pivots_and_expand_to_each_instances_size() {
    let turned = MeshDef { forward: Axis::NegativeX, scale: DVec3::splat(2.0), ..MeshDef::default() };
    let mut scene = straight(130.0).with(trees(cone(turned), dvec3(1.5, 1.5, 0.5))).with(line(100.0));
    scene.settings.transform.position = dvec3(-3000.0, 7000.0, 50.0);
    let far = cells(&scene);
    let places: Vec<_> = far.cells.iter().map(|cell| (cell.cell.x, cell.cell.y, cell.index, cell.quad_count)).collect();
    assert_eq!(places, [(-1, 1, None, 1), (0, 1, Some(64), 2), (1, 1, Some(65), 1)]);
    assert_close(far.size, 1200.0, 1e-3);

    let (cell, mesh) = (&far.cells[1], far.mesh(&far.cells[1], &Space::NATIVE).unwrap());
    let wanted = [[-300.0, 0.0], [300.0, 0.0], [300.0, 600.0], [-300.0, 600.0]];
    for (vertex, [u, v]) in mesh.offsets.iter().map(|offset| offset.map(f64::from)).enumerate() {
        let (pivot, offset) = (dvec3([1000.0, 5000.0][vertex / 4], 7000.0, 50.0), dvec2(u - 0.5, 0.5 - v) * far.size);
        assert_near(cell.origin + widen(mesh.positions[vertex]), pivot, 1.0);
        assert!(offset.abs_diff_eq(wanted[vertex % 4].into(), 1e-3));
        for right in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
            let corner = pivot + right * offset.x + DVec3::Z * offset.y;
            assert!(corner.cmpge(cell.bounds.min).all() && corner.cmple(cell.bounds.max).all());
        }
    }
    assert_eq!((mesh.uvs[0], mesh.uvs[2]), ([8.0 / 256.0, 248.0 / 256.0], [248.0 / 256.0, 8.0 / 256.0]));
    assert_eq!(mesh.indices[..6], [0, 2, 1, 0, 3, 2]);
}

#[test]
fn an_edit_changes_only_the_hashes_of_its_cells() {
    let tree = trees(cone(MeshDef::default()), DVec3::ONE);
    let hashes =
        |layer: Layer| cells(&straight(130.0).with(layer)).cells.iter().map(|cell| cell.hash).collect::<Vec<_>>();
    let (before, after) = (hashes(tree.clone()), hashes(Layer { hidden: vec![Range::new(11_000.0, 2000.0)], ..tree }));
    assert_eq!([before[0] == after[0], before[1] == after[1]], [true, false]);
}

#[test]
fn a_host_gives_pictures_and_instances_of_its_own() {
    let (block, stranger) = (mesh(block_def(100.0)).unwrap(), cone(MeshDef::default()));
    let sprite =
        |picture| AtlasDef { sprites: vec![SpriteDef { mesh: block.clone(), picture }], ..AtlasDef::default() };
    assert_eq!(atlas(&[], &sprite(None)).err().unwrap().field, "sprites");
    let red = atlas(&[], &sprite(Some(Picture { width: 1, height: 1, pixels: vec![[200, 7, 0, 255]] }))).unwrap();
    assert_eq!((coverage(&red.picture), red.picture.pixels[100 * 256 + 100]), (1.0, [200, 7, 0, 255]));

    let plant = |mesh: &Arc<Mesh>, x: f64| {
        let instance = FarInstance { mesh: mesh.clone(), pivot: dvec3(x, 0.0, 0.0), scale: dvec2(1.0, 1.0) };
        FarCells::new(red.clone(), Vec::new(), &[instance], Grid::default(), 5000.0)
    };
    let far = plant(&block, 409_600.0).unwrap();
    assert_eq!((far.cells[0].cell, far.cells[0].index, far.size), (Cell { y: 0, x: 64 }, None, 5000.0));
    assert_eq!(plant(&stranger, 0.0).err().unwrap().field, "instances[0]");
    assert_eq!(plant(&block, f64::NAN).err().unwrap().field, "instances[0].pivot");
    assert!(!red.covers(&rebuild(&mut straight(10.0).with(trees(stranger, DVec3::ONE)).spline())));
}
