//! A scene, written cell by cell.
//!
//! The `survey` always covers the whole scene, so no file depends on which cells are asked for. Those are then written
//! a `batch` at a time, with only the splines laid out that it needs.

mod batch;
mod far;
mod folder;
mod ledger;
mod stamp;
mod survey;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};
use splinelay_core::far::{Atlas, AtlasDef, Cell, Grid};
use splinelay_core::{Executor, World};

use crate::diagnostic::{Diagnostic, Result};
use crate::export::{Export, Instances};
use crate::files::Inputs;
use crate::scene::{Scene, Stage};
use batch::Batch;
pub use folder::{CellRange, Destination};
use folder::{Folder, stamp_name};
use stamp::Stamps;
pub use survey::Survey;

const MANIFEST: &str = "manifest.json";
const GROUND: &str = "ground.glb";
const ATLAS: &str = "uberlod_atlas.png";

pub struct Bake {
    survey: Survey,
    atlas: Arc<Atlas>,
    instances: Instances,
    used_extension: AtomicBool,
    /// Splines shape the scene's ground, so no file of the user's has it.
    has_ground: bool,
}

#[derive(Clone, Debug)]
pub struct Baked {
    pub written: usize,
    pub up_to_date: usize,
    /// The files of earlier bakes that the scene needs no more.
    pub removed: Vec<String>,
    /// A cell that was written requires `EXT_mesh_gpu_instancing`.
    pub used_extension: bool,
}

impl Bake {
    pub fn plan(
        scene: &Scene,
        survey: Survey,
        atlas: &AtlasDef,
        instances: Instances,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let world = World::new(scene.options.world()).map_err(scene.refusal())?;
        let atlas = Atlas::of_meshes(&world, survey.far_meshes(), atlas, executor).map_err(scene.refusal())?;
        let has_ground = scene.ground.as_ref().is_some_and(|ground| ground.is_visible && ground.is_shaped());
        Ok(Self { survey, atlas: Arc::new(atlas), instances, used_extension: AtomicBool::new(false), has_ground })
    }

    /// Its least X and Y and its greatest, in metres.
    fn bounds(&self, cell: Cell) -> [i64; 4] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        [x, y, x + 1, y + 1].map(|edge| edge * (self.survey.grid.cell_size / 100.0) as i64)
    }

    /// The cell's bounds, grown by whole metres to hold the instances that reach out of it.
    fn extent(&self, cell: Cell) -> [i64; 4] {
        let own @ [min_x, min_y, max_x, max_y] = self.bounds(cell);
        let Some(instances) = self.survey.cells[&cell].instance_bounds else { return own };
        let min = (instances.min / 100.0).floor();
        let max = (instances.max / 100.0).ceil();
        [min_x.min(min.x as i64), min_y.min(min.y as i64), max_x.max(max.x as i64), max_y.max(max.y as i64)]
    }

    /// The near GLB, and then the far GLB and the XML if the cell has far instances. An empty cell has none.
    fn file_names(&self, cell: Cell) -> Vec<String> {
        let Some(contents) = self.survey.cells.get(&cell) else { return Vec::new() };
        let [min_x, min_y, max_x, max_y] = self.bounds(cell);
        let place = format!("{}_{}_{min_x}_{min_y}_{max_x}_{max_y}", cell.y, cell.x);
        let far =
            (contents.far_instances > 0).then(|| ["glb", "xml"].map(|kind| format!("uberlod_node_{place}.{kind}")));
        [format!("near_{place}.glb")].into_iter().chain(far.into_iter().flatten()).collect()
    }

    /// Of every file that a bake of the whole scene writes.
    fn all_file_names(&self) -> BTreeSet<String> {
        let of_cell = |&cell: &Cell| self.file_names(cell).into_iter().chain([stamp_name(cell)]);
        let shared = [MANIFEST].into_iter().chain(self.survey.size().map(|_| ATLAS));
        let shared = shared.chain(self.has_ground.then_some(GROUND)).map(str::to_owned);
        self.survey.cells.keys().flat_map(of_cell).chain(shared).collect()
    }

    /// With one cell on each line.
    fn manifest(&self) -> String {
        let grid @ Grid { cell_size, terrain_size } = self.survey.grid;
        let entries = self.survey.cells.iter().map(|(&cell, contents)| {
            let mut entry = json!({ "x": cell.x, "y": cell.y, "index": grid.index(cell), "bounds": self.bounds(cell) });
            for (key, name) in ["near", "far", "xml"].into_iter().zip(self.file_names(cell)) {
                entry[key] = name.into();
            }
            entry["far_instances"] = contents.far_instances.into();
            entry["extent"] = json!(self.extent(cell));
            format!("\n  {entry}")
        });
        let [cell_size, terrain_size] = [cell_size, terrain_size].map(|length| length / 100.0);
        let atlas = self.survey.size().map_or(Value::Null, |size| json!({ "file": ATLAS, "size": size / 100.0 }));
        let entries = entries.collect::<Vec<_>>().join(",");
        let ground = if self.has_ground { format!("\"ground\":\"{GROUND}\",") } else { String::new() };
        format!(
            "{{\"format\":1,\"cell_size\":{cell_size},\"terrain_size\":{terrain_size},\"atlas\":{atlas},{ground}\"cells\":[{entries}]}}\n"
        )
    }

    /// Writes the destination's cells that are not up to date, with one job for each.
    ///
    /// `stage` is the one that was surveyed, and `inputs` has read its scene. `progress` runs from 0 to 1.
    pub fn write(
        &self,
        stage: &mut Stage,
        inputs: &Inputs,
        destination: &Destination,
        executor: &dyn Executor,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Baked> {
        let Destination { folder: path, range, .. } = destination;
        let folder = Folder::claim(destination, &stage.scene().path, self.all_file_names(), inputs)?;
        if self.survey.size().is_some() {
            let png = far::png(&self.atlas.picture).map_err(|error| Diagnostic::new(path, error.to_string()))?;
            folder.update(ATLAS, &png)?;
        }

        if self.has_ground {
            Export::write_ground(stage.scene(), &folder.path(GROUND))?.commit()?;
        }

        let mut waiting: Vec<Cell> = self.survey.cells.keys().copied().filter(|&cell| range.contains(cell)).collect();
        let (count, done, written) = (waiting.len(), AtomicUsize::new(0), AtomicUsize::new(0));
        let mut stamps = Stamps::new(&self.survey.grid, self.instances, inputs);
        while !waiting.is_empty() {
            let (cells, splines) = batch::take_next(&mut waiting, &self.survey, stage);
            stage.show_only(&splines)?;
            stamps.look_at(stage.scene());
            let (batch, failure) = (Batch::new(self, stage.scene(), executor)?, OnceLock::new());
            executor.for_each(cells.len(), &|job| {
                if failure.get().is_none() {
                    match batch.write_cell(&folder, &stamps, cells[job]) {
                        Ok(is_written) => _ = written.fetch_add(is_written.into(), Ordering::Relaxed),
                        Err(error) => _ = failure.set(error),
                    }
                    progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / count as f64);
                }
            });
            failure.into_inner().map_or(Ok(()), Err)?;
        }
        folder.update(MANIFEST, self.manifest().as_bytes())?;
        // This comes last, so that no manifest names a file that is gone.
        let removed = folder.remove_obsolete()?;
        let written = written.into_inner();
        Ok(Baked {
            written,
            up_to_date: count - written,
            removed,
            used_extension: self.used_extension.load(Ordering::Relaxed),
        })
    }
}
