//! Each cell's quads. Only sizes and bounds are kept; a cell's vertices are made when they are asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};

use super::atlas::{Atlas, own_materials};
use super::picture::View;
use super::sorting::{Cell, Grid, Sorting};
use crate::base::check;
use crate::base::hash::fold;
use crate::base::limits::MAX_SCALE;
use crate::base::memory::{self, List};
use crate::{Bounds, Error, Layout, Mesh, Result, Space};

/// The side of a quad before the shader expands it. Importers drop triangles that have no area.
const TINY: f64 = 1.0;
/// Anticlockwise from the bottom left: whether each corner is at the right, and at the top.
const CORNERS: [[bool; 2]; 4] = [[false, false], [true, false], [true, true], [false, true]];

/// An instance of the host's own. Its mesh is one of the atlas's sprites.
#[derive(Clone, Debug)]
pub struct FarInstance {
    pub mesh: Arc<Mesh>,
    pub pivot: DVec3,
    /// Of the width and of the height.
    pub scale: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Billboard {
    /// Which of the atlas's tiles.
    pub sprite: usize,
    pub pivot: DVec3,
    pub scale: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FarCell {
    pub cell: Cell,
    pub index: Option<u64>,
    /// Its vertices are relative to this.
    pub origin: DVec3,
    /// They hold the expanded quads, however they are turned.
    pub bounds: Bounds,
    pub quad_count: usize,
    /// Of its mesh.
    pub hash: u64,
}

/// Four vertices and six indices for each quad.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FarMesh {
    pub positions: Vec<[f32; 3]>,
    /// In the atlas.
    pub uvs: Vec<[f32; 2]>,
    /// (0.5 + right / size, 0.5 − up / size), for the corner's offset from its pivot.
    pub offsets: Vec<[f32; 2]>,
    pub indices: Vec<u32>,
}

pub struct FarCells {
    atlas: Arc<Atlas>,
    sorting: Sorting,
    /// For each layout and group.
    sprites: List<List<Option<usize>>>,
    added: BTreeMap<Cell, List<Billboard>>,
    /// The material's constant: twice the largest offset of any corner.
    pub size: f64,
    /// Row by row. None is empty.
    pub cells: Vec<FarCell>,
}

/// How far a quad reaches from its pivot, to either side and up or down.
fn reach(view: &View, scale: DVec2) -> DVec2 {
    (view.min * scale).abs().max((view.max * scale).abs())
}

impl FarCells {
    /// The `size` that a billboard of this mesh and scale needs.
    pub fn size_for(mesh: &Mesh, scale: DVec2) -> f64 {
        (2.0 * reach(&View::of(mesh), scale).max_element()).max(TINY)
    }

    /// A `least_size` that is large enough keeps an edit from changing every cell.
    pub fn new(
        atlas: Arc<Atlas>,
        layouts: Vec<Arc<Layout>>,
        instances: &[FarInstance],
        grid: Grid,
        least_size: f64,
    ) -> Result<Self> {
        check::extent("least_size", least_size)?;
        let missing = |field: String| Error::invalid(field, "the atlas lacks its mesh or materials; make a new one");
        if let Some(index) = layouts.iter().position(|layout| !atlas.covers(layout)) {
            return Err(missing(format!("layouts[{index}]")));
        }
        let sprites = layouts.iter().map(|layout| {
            layout.groups().map(|group| atlas.find(group.mesh.filter(|_| group.far)?, group.materials)).collect()
        });
        let sprites = sprites.collect();
        let sorting = Sorting::new(layouts, grid, |group| group.far)?;

        check::list("instances", instances, usize::MAX, |instance| {
            check::position("pivot", instance.pivot)?;
            instance.scale.to_array().into_iter().try_for_each(|scale| check::between("scale", scale, 0.0, MAX_SCALE))
        })?;
        let mut added: BTreeMap<Cell, List<Billboard>> = BTreeMap::new();
        for (index, &FarInstance { ref mesh, pivot, scale }) in instances.iter().enumerate() {
            let sprite =
                atlas.find(mesh, &own_materials(mesh)).ok_or_else(|| missing(format!("instances[{index}]")))?;
            added.entry(grid.cell_at(pivot)).or_default().push(Billboard { sprite, pivot, scale });
        }

        let mut places: List<Cell> = sorting.cells().chain(added.keys().copied()).collect();
        places.sort_unstable();
        places.dedup();
        let mut far = Self { atlas, sorting, sprites, added, size: least_size.max(TINY), cells: Vec::new() };
        for cell in places {
            let (measured, size) = far.measure(cell, &grid);
            far.size = far.size.max(size);
            memory::push(&mut far.cells, measured);
        }
        let size = far.size.to_bits();
        far.cells.iter_mut().for_each(|cell| cell.hash = fold(cell.hash, size));
        Ok(far)
    }

    /// Also gives the size that the cell needs.
    fn measure(&self, cell: Cell, grid: &Grid) -> (FarCell, f64) {
        let (mut bounds, mut quad_count, mut hash, mut size) = (Bounds::EMPTY, 0, grid.cell_size.to_bits(), 0.0_f64);
        for Billboard { sprite, pivot, scale } in self.billboards(cell) {
            let sprite = &self.atlas.sprites[sprite];
            let (min, max) = (sprite.view.min * scale, sprite.view.max * scale);
            let farthest = reach(&sprite.view, scale);
            bounds = bounds.union(&Bounds::around([pivot]).grown(farthest.length() + TINY));
            (quad_count, size) = (quad_count + 1, size.max(2.0 * farthest.max_element()));
            let pairs = [pivot.truncate(), min, max, sprite.corners[0].as_dvec2(), sprite.corners[1].as_dvec2()];
            hash = pairs.iter().flat_map(DVec2::to_array).chain([pivot.z]).map(f64::to_bits).fold(hash, fold);
        }
        (FarCell { cell, index: grid.index(cell), origin: grid.corner(cell), bounds, quad_count, hash }, size)
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// In the order of their quads: those of the layouts, and then the host's own.
    pub fn billboards(&self, cell: Cell) -> impl Iterator<Item = Billboard> {
        let laid_out = self.sorting.members(cell).filter_map(|member| {
            Some(Billboard {
                sprite: self.sprites[member.layout][member.group]?,
                pivot: member.pivot,
                scale: member.scale,
            })
        });
        laid_out.chain(self.added.get(&cell).into_iter().flatten().copied())
    }

    /// In the axes, units and winding of `space`.
    pub fn mesh(&self, cell: &FarCell, space: &Space) -> Result<FarMesh> {
        let mut mesh = FarMesh::default();
        mesh.positions.try_reserve_exact(4 * cell.quad_count)?;
        mesh.uvs.try_reserve_exact(4 * cell.quad_count)?;
        mesh.offsets.try_reserve_exact(4 * cell.quad_count)?;
        mesh.indices.try_reserve_exact(6 * cell.quad_count)?;
        let order = if space.reverses_triangles() { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] };
        for Billboard { sprite, pivot, scale } in self.billboards(cell.cell) {
            let (sprite, first) = (&self.atlas.sprites[sprite], mesh.positions.len() as u32);
            mesh.indices.extend(order.map(|corner| first + corner));
            for [right, top] in CORNERS.map(|corner| corner.map(usize::from)) {
                let edges = [sprite.view.min, sprite.view.max];
                let offset = DVec2::new(edges[right].x, -edges[top].y) * scale / self.size + 0.5;
                let nudge = DVec3::new(right as f64 - 0.5, 0.0, top as f64 - 0.5) * TINY;
                mesh.positions.push((space.position_to_host(pivot - cell.origin + nudge).as_vec3() + 0.0).into());
                mesh.uvs.push(Vec2::new(sprite.corners[right].x, sprite.corners[1 - top].y).into());
                mesh.offsets.push(offset.as_vec2().into());
            }
        }
        Ok(mesh)
    }
}
