//! The cells that are written from one set of laid-out splines.
//!
//! A cell's instances are gathered and its vertices made when its turn comes, and dropped when its files are written.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use splinelay_core::Executor;
use splinelay_core::far::{Cell, FarCell, FarCells, Sorting};

use super::Bake;
use super::folder::Folder;
use super::stamp::Stamps;
use super::survey::Survey;
use crate::diagnostic::Result;
use crate::export::{Export, Selection};
use crate::files::PendingFile;
use crate::scene::{Scene, Stage};

/// A batch takes no more cells once its splines would pass this many bytes, or a quarter of what the budget has left.
const BATCH_BYTES: u64 = 4 << 20;

/// Takes some cells out of `waiting`, always the first, and gives them with the splines that they need.
pub(super) fn take_next(waiting: &mut Vec<Cell>, survey: &Survey, stage: &Stage) -> (Vec<Cell>, BTreeSet<usize>) {
    let most = BATCH_BYTES.min(stage.room() / 4);
    let (mut splines, mut bytes, mut is_full) = (BTreeSet::new(), 0, false);
    let joins = |cell: &mut Cell| {
        let own = &survey.cells[cell].splines;
        // A full batch still takes the cells that cost it nothing, so a spline across the rows is laid out seldom.
        if is_full {
            return own.is_subset(&splines);
        }
        let added = stage.with_bearers(own.iter().copied(), &splines);
        let added_bytes = stage.byte_count(&added);
        is_full = !splines.is_empty() && !added.is_empty() && bytes + added_bytes > most;
        if !is_full {
            splines.extend(added);
            bytes += added_bytes;
        }
        !is_full
    };
    (waiting.extract_if(.., joins).collect(), splines)
}

pub(super) struct Batch<'a> {
    pub bake: &'a Bake,
    pub scene: &'a Scene,
    pub far: FarCells,
    export: Export<'a>,
    pieces: Sorting,
}

impl<'a> Batch<'a> {
    pub(super) fn new(bake: &'a Bake, scene: &'a Scene, executor: &'a dyn Executor) -> Result<Self> {
        let (grid, size) = (bake.survey.grid, bake.survey.size().unwrap_or_default());
        let layouts: Vec<_> = scene.splines.iter().map(|spline| spline.layout.clone()).collect();
        let pieces = Sorting::new(layouts.clone(), grid, |group| !group.needs_baking).map_err(scene.refusal())?;
        let far = FarCells::new(bake.atlas.clone(), layouts, &[], grid, size).map_err(scene.refusal())?;

        let export = Export::plan_parts(scene, bake.instances, executor)?;
        Ok(Self { bake, scene, far, export, pieces })
    }

    fn far_cell(&self, cell: Cell) -> Option<&FarCell> {
        self.far.cells.binary_search_by_key(&cell, |far| far.cell).ok().map(|index| &self.far.cells[index])
    }

    /// Returns false if the cell was up to date.
    pub(super) fn write_cell(&self, folder: &Folder, stamps: &Stamps, cell: Cell) -> Result<bool> {
        let members: Vec<_> = self.pieces.members(cell).collect();
        let chunks = &self.bake.survey.cells[&cell].chunks;
        let far = self.far_cell(cell);
        let (stamp, names) =
            (stamps.of_cell(self.scene, &members, !chunks.is_empty(), far), self.bake.file_names(cell));
        if folder.is_up_to_date(cell, stamp, &names) {
            return Ok(false);
        }
        if !members.is_empty() && self.bake.instances.use_extension(members.len()) {
            self.bake.used_extension.store(true, Ordering::Relaxed);
        }
        let selection = Selection { grid: self.bake.survey.grid, cell, chunks, pieces: &members };
        let mut files = vec![self.export.write_selection(&selection, &folder.path(&names[0]))?];
        if let Some(far) = far {
            files.push(self.write_far_mesh(far, &folder.path(&names[1]))?);
            files.push(PendingFile::write_one_of_many(&folder.path(&names[2]), |file| self.write_xml(far, file))?);
        }
        folder.commit(cell, stamp, &names, files).map(|()| true)
    }
}
