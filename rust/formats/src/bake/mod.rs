//! A scene, written cell by cell.
//!
//! The plan always covers the whole scene, so no file depends on which cells are asked for. Only then are a cell's
//! instances gathered and its vertices made, and they are dropped when its files are written.

mod far;
mod folder;
mod stamp;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};
use splinelay_core::far::{Atlas, AtlasDef, Cell, FarCell, FarCells, Grid, Sorting};
use splinelay_core::{Executor, Space, World, WorldSettings};

use crate::diagnostic::{Diagnostic, Result};
use crate::export::{Export, Selection};
use crate::files::{Inputs, PendingFile};
use crate::scene::Scene;
pub use folder::CellRange;
use folder::Folder;
use stamp::Stamps;

const MANIFEST: &str = "manifest.json";
const ATLAS: &str = "uberlod_atlas.png";

pub struct Bake<'a> {
    scene: &'a Scene,
    executor: &'a dyn Executor,
    export: Export<'a>,
    grid: Grid,
    pieces: Sorting,
    /// A spline and one of its chunks each, by the chunk's middle.
    chunks: BTreeMap<Cell, Vec<(usize, usize)>>,
    far: FarCells,
    stamps: Stamps,
}

#[derive(Clone, Copy, Debug)]
pub struct Baked {
    pub written: usize,
    pub up_to_date: usize,
}

impl<'a> Bake<'a> {
    /// The grid's cells are whole metres. `inputs` has read the scene.
    pub fn plan(
        scene: &'a Scene,
        inputs: &Inputs,
        grid: Grid,
        atlas: &AtlasDef,
        executor: &'a dyn Executor,
    ) -> Result<Self> {
        let layouts: Vec<_> = scene.splines.iter().map(|spline| spline.layout.clone()).collect();
        let sort = || {
            let world = World::new(WorldSettings { memory_budget: scene.options.memory_budget, ..Default::default() })?;
            let atlas = Arc::new(Atlas::new(&world, &layouts, atlas, executor)?);
            Ok((Sorting::new(layouts.clone(), grid, |_| true)?, FarCells::new(atlas, layouts.clone(), &[], grid, 0.0)?))
        };
        let (pieces, far) =
            sort().map_err(|error: splinelay_core::Error| Diagnostic::new(&scene.path, error.to_string()))?;

        let export = Export::plan_parts(scene, false, executor)?;
        let mut chunks: BTreeMap<Cell, Vec<_>> = BTreeMap::new();
        for (number, (spline, geometry)) in scene.splines.iter().zip(export.geometries()).enumerate() {
            for (index, chunk) in geometry.chunks().iter().enumerate() {
                let middle = Space::GLTF.position_from_host(chunk.bounds.center());
                chunks.entry(grid.cell_at(spline.transform.apply(middle))).or_default().push((number, index));
            }
        }
        let stamps = Stamps::new(scene, &grid, inputs);
        Ok(Self { scene, executor, export, grid, pieces, chunks, far, stamps })
    }

    fn far_cell(&self, cell: Cell) -> Option<&FarCell> {
        self.far.cells.binary_search_by_key(&cell, |far| far.cell).ok().map(|index| &self.far.cells[index])
    }

    /// Its least X and Y and its greatest, in metres.
    fn bounds(&self, cell: Cell) -> [i64; 4] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        [x, y, x + 1, y + 1].map(|edge| edge * (self.grid.cell_size / 100.0) as i64)
    }

    /// The near GLB, and then the far GLB and the XML if the cell has far instances.
    fn file_names(&self, cell: Cell) -> Vec<String> {
        let [min_x, min_y, max_x, max_y] = self.bounds(cell);
        let place = format!("{}_{}_{min_x}_{min_y}_{max_x}_{max_y}", cell.y, cell.x);
        let far = self.far_cell(cell).map(|_| ["glb", "xml"].map(|kind| format!("uberlod_node_{place}.{kind}")));
        [format!("near_{place}.glb")].into_iter().chain(far.into_iter().flatten()).collect()
    }

    /// With one cell on each line.
    fn manifest(&self, cells: &BTreeSet<Cell>) -> String {
        let entries = cells.iter().map(|&cell| {
            let mut entry =
                json!({ "x": cell.x, "y": cell.y, "index": self.grid.index(cell), "bounds": self.bounds(cell) });
            for (key, name) in ["near", "far", "xml"].into_iter().zip(self.file_names(cell)) {
                entry[key] = name.into();
            }
            entry["far_instances"] = self.far_cell(cell).map_or(0, |far| far.quad_count).into();
            format!("\n  {entry}")
        });
        let [cell_size, terrain_size, size] =
            [self.grid.cell_size, self.grid.terrain_size, self.far.size].map(|length| length / 100.0);
        let atlas = if self.far.cells.is_empty() { Value::Null } else { json!({ "file": ATLAS, "size": size }) };
        let entries = entries.collect::<Vec<_>>().join(",");
        format!(
            "{{\"format\":1,\"cell_size\":{cell_size},\"terrain_size\":{terrain_size},\"atlas\":{atlas},\"cells\":[{entries}]}}\n"
        )
    }

    /// Writes the cells in `range` that are not up to date, with one job for each. `progress` runs from 0 to 1.
    pub fn write(&self, path: &Path, range: &CellRange, progress: &(dyn Fn(f64) + Sync)) -> Result<Baked> {
        let all: BTreeSet<Cell> = self.pieces.cells().chain(self.chunks.keys().copied()).collect();
        let cells: Vec<Cell> = all.iter().copied().filter(|&cell| range.contains(cell)).collect();
        let folder = Folder::open(path)?;
        folder.remove_leftovers(range, |cell| if all.contains(&cell) { self.file_names(cell) } else { Vec::new() })?;
        if self.far.cells.is_empty() {
            folder.remove(ATLAS)?;
        } else {
            folder.update(
                ATLAS,
                &far::png(&self.far.atlas().picture).map_err(|error| Diagnostic::new(path, error.to_string()))?,
            )?;
        }

        let (done, written, failure) = (AtomicUsize::new(0), AtomicUsize::new(0), OnceLock::new());
        self.executor.for_each(cells.len(), &|job| {
            if failure.get().is_none() {
                match self.write_cell(&folder, cells[job]) {
                    Ok(is_written) => _ = written.fetch_add(is_written.into(), Ordering::Relaxed),
                    Err(error) => _ = failure.set(error),
                }
                progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / cells.len() as f64);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)?;
        folder.update(MANIFEST, self.manifest(&all).as_bytes())?;
        let written = written.into_inner();
        Ok(Baked { written, up_to_date: cells.len() - written })
    }

    /// Returns false if the cell was up to date.
    fn write_cell(&self, folder: &Folder, cell: Cell) -> Result<bool> {
        let members: Vec<_> = self.pieces.members(cell).collect();
        let (chunks, far) = (self.chunks.get(&cell).map_or(&[][..], Vec::as_slice), self.far_cell(cell));
        let (stamp, names) =
            (self.stamps.of_cell(self.scene, &members, !chunks.is_empty(), far), self.file_names(cell));
        if folder.is_up_to_date(cell, stamp, &names) {
            return Ok(false);
        }
        let selection = Selection { chunks, pieces: &members };
        let mut files = vec![self.export.write_selection(&selection, &folder.path(&names[0]))?];
        if let Some(far) = far {
            files.push(self.write_far_mesh(far, &folder.path(&names[1]))?);
            files.push(PendingFile::write(&folder.path(&names[2]), |file| self.write_xml(far, file))?);
        }
        folder.commit(cell, stamp, &names, files).map(|()| true)
    }
}
