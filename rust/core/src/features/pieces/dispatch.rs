//! Deals the tiles of changed sections out to jobs, and compares the runs that come back with the old ones.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use super::drafts::{Draft, Drafts};
use super::{LayerTrack, RunData, SpareRuns};
use crate::Result;
use crate::base::jobs;
use crate::base::memory::List;
use crate::base::pool::{Idle, unshared};
use crate::base::simd::{Caching, prefetch_object};
use crate::context::BuildContext;
use crate::curve::Curve;
use crate::features::pieces::place::{Instance, Placer, PlannedTile};
use crate::features::pieces::plan::{PieceKind, Planned, TileIndex};

/// Work is split by data, never by the number of threads. One plain instance costs 1.
const JOB_COST: u64 = 16_384;
const POSE_COST: u64 = 4;
const SEGMENT_COST: u64 = 8;
const TILE_COST: u64 = 64;
/// A large rebuild gets larger jobs instead of more.
const MAX_JOBS: u64 = 256;

pub(super) struct Placed {
    pub draft: usize,
    pub run: Arc<RunData>,
    /// Its index among the old section's runs.
    pub old: Option<usize>,
    /// `None` if it is the old run itself.
    pub differences: Option<Range<u32>>,
}

#[derive(Default)]
struct Job {
    /// Each is a draft's index and one of its tiles.
    tiles: List<(usize, TileIndex)>,
    placed: List<Placed>,
}

#[derive(Default)]
pub(super) struct Dispatcher {
    jobs: List<Mutex<Job>>,
    placers: Idle<Placer>,
    /// In order of draft.
    pub placed: List<Placed>,
    pub spare_runs: Mutex<SpareRuns>,
}

fn planned<'a>(curve: &'a Curve, tracks: &'a [LayerTrack], draft: &'a Draft) -> Planned<'a> {
    draft.planned(curve, &tracks[draft.track].compiled)
}

impl Dispatcher {
    /// Places the drafts from `first` on.
    pub(super) fn place(
        &mut self,
        BuildContext { curve, revision, executor, .. }: BuildContext,
        tracks: &[LayerTrack],
        drafts: &Drafts,
        first: usize,
    ) -> Result<()> {
        let ((job_count, piece_count), spares) = (self.share_out(curve, tracks, drafts, first), &self.spare_runs);
        let caching = Caching::for_output(piece_count * size_of::<Instance>() as u64);
        let outcome = jobs::run(executor, &self.jobs[..job_count], |job| {
            self.placers.lend(|placer| {
                job.placed.clear();
                for &(index, tile) in &job.tiles {
                    let draft = &drafts.sections[index];
                    let old = draft.old_runs_of(tile);
                    for run in &draft.old_runs()[old.clone()] {
                        if caching == Caching::Keep { run.prefetch_ends() } else { prefetch_object::<RunData>(run) }
                    }
                    let (marks, tile) =
                        (&drafts.marks[draft.marks(tile)], PlannedTile::new(planned(curve, tracks, draft), tile));
                    for mut run in placer.place(&tile, marks, spares, caching)? {
                        unshared(&mut run).revision = revision;
                        job.placed.push(compare(index, draft, old.clone(), run, spares, caching));
                    }
                }
                Ok(())
            })
        });
        self.placed.clear();
        self.jobs[..job_count].iter_mut().for_each(|job| self.placed.append(&mut job.get_mut().placed));
        outcome.inspect_err(|_| self.placed.clear())
    }

    /// Keeps the tiles in order. Returns how many jobs and pieces there are.
    fn share_out(&mut self, curve: &Curve, tracks: &[LayerTrack], drafts: &Drafts, first: usize) -> (usize, u64) {
        let changed = || {
            let all = drafts.sections.iter().enumerate().skip(first).filter(|(_, draft)| draft.unchanged().is_none());
            all.map(|(index, draft)| (index, planned(curve, tracks, draft)))
        };
        let cost = |planned: &Planned, pieces: usize| {
            let each = match planned.rules().stepping.kind {
                PieceKind::Segment => SEGMENT_COST,
                _ if planned.needs_poses(TileIndex::Pieces(0)) => POSE_COST,
                _ => 1,
            };
            TILE_COST + pieces as u64 * each
        };
        let total: u64 = changed().map(|(_, planned)| cost(&planned, planned.pieces.count as usize)).sum();
        let job_cost = JOB_COST.max(total / MAX_JOBS);

        let (mut job_count, mut filled, mut piece_count) = (0, job_cost, 0);
        for (index, planned) in changed() {
            piece_count += u64::from(planned.pieces.count);
            for tile in planned.tiles() {
                if filled >= job_cost {
                    self.jobs.resize_with(self.jobs.len().max(job_count + 1), Mutex::default);
                    self.jobs[job_count].get_mut().tiles.clear();
                    (job_count, filled) = (job_count + 1, 0);
                }
                self.jobs[job_count - 1].get_mut().tiles.push((index, tile));
                filled += cost(&planned, planned.ordinals(tile).len());
            }
        }
        (job_count, piece_count)
    }
}

/// Finds the run's earlier self among the `candidates`, and keeps that instead if the two are the same.
fn compare(
    draft_index: usize,
    draft: &Draft,
    mut candidates: Range<usize>,
    run: Arc<RunData>,
    spares: &Mutex<SpareRuns>,
    caching: Caching,
) -> Placed {
    let old_runs = draft.old_runs();
    let old = candidates.find(|&index| old_runs[index].id == run.id);
    // Pieces that passed the caches by are slow to read, so a run that has clearly moved counts as changed throughout.
    let comparable = old.filter(|&old| caching == Caching::Keep || run.bounds == old_runs[old].bounds);
    let differences = comparable.map_or(Some(0..run.len()), |old| run.differences(&old_runs[old]));
    let run = match old.filter(|_| differences.is_none()) {
        Some(same) => {
            spares.lock().give(run);
            old_runs[same].clone()
        }
        None => run,
    };
    Placed { draft: draft_index, run, old, differences }
}
