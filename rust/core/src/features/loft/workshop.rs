//! The working memory and spare buffers of lofts, which let a steady rebuild allocate nothing.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::DVec3;
use parking_lot::Mutex;

use super::LoftTrack;
use super::clusters::Clustering;
use super::compiled::CompiledLoft;
use super::grid::{Grid, Seating};
use super::ground::{Probing, Relief};
use super::looks::LookSorter;
use super::parts::{Cutting, Part};
use super::ring::Ring;
use super::survey::Survey;
use crate::base::hash::IdMap;
use crate::base::jobs;
use crate::base::memory::List;
use crate::base::pool::{Pool, Recent};
use crate::context::Footing;
use crate::curve::path::Samples;
use crate::{Executor, Result};

const ITEMS_PER_JOB: usize = 16;

#[derive(Default)]
pub(crate) struct LoftBuilder {
    /// Emptied tracks, whose lists still have their room.
    pub(super) spare_tracks: List<LoftTrack>,
    pub(super) stock: Stock,
    /// Splines that have equal lofts share their compiled form.
    pub(super) compiled: Recent<CompiledLoft>,
    /// The index of each old part, by its survey's key.
    pub(super) old_indices: IdMap<usize>,
    pub(super) sorter: LookSorter,
    pub(super) cutting: Cutting,
    pub(super) probing: Probing,
    pub(super) clustering: Clustering,
    pub(super) rays: RayBatch,
    pub(super) pending_tiles: List<std::ops::Range<usize>>,
}

/// One batch of rays, and their answers.
#[derive(Default)]
pub(super) struct RayBatch {
    pub places: List<DVec3>,
    pub footings: List<Footing>,
}

/// What jobs share: results that nobody holds any more, and a bench for each job that is running.
#[derive(Default)]
pub(super) struct Stock {
    pub surveys: Mutex<Pool<Survey>>,
    pub reliefs: Mutex<Pool<Relief>>,
    pub grids: Mutex<Pool<Grid>>,
    pub seatings: Mutex<Pool<Seating>>,
    #[allow(clippy::vec_box, reason = "they are large, and move in and out")]
    benches: Mutex<List<Box<Bench>>>,
}

/// One job's working memory. Each use clears the lists that it needs.
pub(super) struct Bench {
    pub samples: Samples,
    pub distances: List<f64>,
    pub rings: List<Ring>,
    /// The indices of the probes that become rings.
    pub chosen: List<usize>,
    /// Pairs of probes that may need a ring between them.
    pub bands: List<[usize; 2]>,
    pub lifts: List<f64>,
}

/// The parts that the same loft had in the last rebuild.
#[derive(Clone, Copy)]
pub(super) struct OldParts<'a> {
    pub parts: &'a [Part],
    pub indices: &'a IdMap<usize>,
}

impl<'a> OldParts<'a> {
    /// Gives the one whose survey has this key.
    pub(super) fn get(&self, key: u64) -> Option<&'a Part> {
        self.indices.get(&key).map(|&index| &self.parts[index])
    }
}

impl Stock {
    /// Lends `work` a bench.
    pub(super) fn with_bench<T>(&self, work: impl FnOnce(&mut Bench) -> T) -> T {
        let idle = self.benches.lock().pop();
        let mut bench = idle.unwrap_or_else(|| {
            let (distances, rings, chosen, bands, lifts) = Default::default();
            Box::new(Bench { samples: Samples::zeroed(), distances, rings, chosen, bands, lifts })
        });
        let result = work(&mut bench);
        self.benches.lock().push(bench);
        result
    }

    /// Gives `work` each item and a bench, a few items to a job.
    pub(super) fn for_each<T: Send>(
        &self,
        items: &mut [T],
        executor: &dyn Executor,
        work: impl Fn(&mut T, &mut Bench) + Sync,
    ) -> Result<()> {
        jobs::run_chunks(executor, items, ITEMS_PER_JOB, |items| {
            self.with_bench(|bench| items.iter_mut().for_each(|item| work(item, bench)));
        })
    }

    fn give_grid(&mut self, grid: Arc<Grid>) {
        let seatings = self.seatings.get_mut();
        self.grids
            .get_mut()
            .give(grid, |grid| grid.seating.take().into_iter().for_each(|own| seatings.give(own, |_| ())));
    }
}

impl LoftBuilder {
    /// Keeps the buffers of a track, and those of its parts' results that no other track shares.
    pub(super) fn recycle_track(&mut self, mut track: LoftTrack) {
        // Going backwards gives each part of the next rebuild the buffers of the part that was in its place.
        for Part { survey, relief, grid, .. } in track.parts.drain(..).rev() {
            self.stock.surveys.get_mut().give(survey, |_| ());
            relief.into_iter().for_each(|relief| self.stock.reliefs.get_mut().give(relief, |_| ()));
            grid.into_iter().for_each(|grid| self.stock.give_grid(grid));
        }
        track.looks.clear();
        track.materials.clear();
        track.lifts.clear();
        track.tiles.clear();
        (track.compiled, track.driving, track.beneath) = (None, None, None);
        track.surface.take();
        self.spare_tracks.push(track);
    }
}
