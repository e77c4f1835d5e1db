//! Makes the next layout from the last: refit, draft, place, and assemble. Only the last step cannot fail, and only
//! it changes anything that outlives the call.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use super::changes::ChangeLog;
use super::drafts::{Draft, Drafts, is_usable};
use super::{Layout, RunAddress, RunData, Section, SpareRuns, Track};
use crate::jobs::{self, Executor};
use crate::path::{PathSettings, Points, Refitter, to_distance};
use crate::place::{Placer, Tile};
use crate::plan::{PieceKind, Recipe};
use crate::pool::{Pool, unshared};
use crate::rope::{Block, Rope};
use crate::{Result, Source, WarningCode};

/// Work is split by data, never by the number of threads. One instance costs 1.
const JOB_COST: u64 = 16_384;
const SEGMENT_COST: u64 = 64;
const TILE_COST: u64 = 64;
/// A large rebuild gets larger jobs instead of more, since each has its own working memory.
const MAX_JOBS: u64 = 256;
/// Layouts that the host still holds are watched for this many rebuilds, in case their buffers come free.
const MAX_RETIRED: usize = 3;

pub(crate) struct Inputs<'a> {
    pub points: &'a Points,
    pub path_settings: PathSettings,
    pub recipes: &'a [Arc<Recipe>],
}

struct Placed {
    draft: usize,
    run: Arc<RunData>,
    /// Its index among the old section's runs.
    old: Option<usize>,
    /// `None` if it is the old run itself.
    differences: Option<Range<u32>>,
}

#[derive(Default)]
struct Job {
    /// Each is a draft's index and one of its tiles.
    tiles: Vec<(usize, u32)>,
    placer: Placer,
    placed: Vec<Placed>,
}

#[derive(Default)]
pub(crate) struct Builder {
    refitter: Refitter,
    drafts: Drafts,
    jobs: Vec<Mutex<Job>>,
    log: ChangeLog,
    placed: Vec<Placed>,
    new_sections: Vec<Arc<Section>>,
    is_continued: Vec<bool>,
    retired: Vec<Arc<Layout>>,
    spare_layouts: Pool<Layout>,
    spare_ropes: Vec<Rope<Section>>,
    spare_blocks: Pool<Block<Section>>,
    spare_sections: Pool<Section>,
    spare_runs: Mutex<SpareRuns>,
}

impl Builder {
    pub(crate) fn rebuild(
        &mut self,
        old: &Arc<Layout>,
        inputs: &Inputs,
        executor: &dyn Executor,
    ) -> Result<Arc<Layout>> {
        while let Some(index) = self.retired.iter().position(|layout| Arc::strong_count(layout) == 1) {
            let layout = self.retired.remove(index);
            self.recycle(layout);
        }
        let mut layout = self.spare_layouts.take().unwrap_or_default();
        let outcome = self.fill(unshared(&mut layout), old, inputs, executor);
        self.drafts.clear();
        if let Err(error) = outcome {
            self.recycle(layout);
            return Err(error);
        }
        if self.retired.len() == MAX_RETIRED {
            self.retired.remove(0);
        }
        self.retired.push(old.clone());
        Ok(layout)
    }

    fn fill(&mut self, layout: &mut Layout, old: &Layout, inputs: &Inputs, executor: &dyn Executor) -> Result<()> {
        (layout.world, layout.spline_serial, layout.revision) = (old.world, old.spline_serial, old.revision + 1);
        layout.path.settings = inputs.path_settings;
        let kept = self.refitter.refit(&mut layout.path, &old.path, inputs.points, &old.world, executor)?;
        warn_of_path(layout);

        self.drafts.clear();
        self.drafts.bytes = layout.path.spans.total().bytes;
        for recipe in inputs.recipes.iter().filter(|_| layout.path.length() > 0) {
            if is_usable(recipe, &mut layout.warnings) {
                self.drafts.add(recipe, &layout.path, old, kept, &mut layout.warnings);
                let sections = self.spare_ropes.pop().unwrap_or_default();
                layout.tracks.push(Track { recipe: recipe.clone(), sections });
                // After each track, since the drafts of many could fill the memory by themselves.
                old.world.afford(self.drafts.bytes, "the layout", "use a longer step or a lower max_pieces")?;
            }
        }

        self.place(layout, executor)?;
        self.assemble(layout, old);
        self.spare_runs.get_mut().keep_at_most(2 * self.drafts.bytes + (1 << 20));
        self.spare_sections
            .keep_at_most(2 * layout.tracks.iter().map(|track| track.sections.len()).sum::<usize>() + 64);
        Ok(())
    }

    fn place(&mut self, layout: &Layout, executor: &dyn Executor) -> Result<()> {
        let job_count = self.share_out(layout);
        let (drafts, spares) = (&self.drafts, &self.spare_runs);
        let outcome = jobs::run(executor, &self.jobs[..job_count], |job| {
            job.placed.clear();
            for &(index, tile) in &job.tiles {
                let draft = &drafts.sections[index];
                let (recipe, section) =
                    (&layout.tracks[draft.track].recipe, draft.plan.stretch(&layout.path, draft.spans_start));
                let old = draft.old_runs_of(tile);
                draft.old_runs()[old.clone()].iter().for_each(|run| run.prefetch_ends());
                let tile = Tile::new(&layout.world, recipe, &draft.plan, section, draft.count, tile);
                for mut run in job.placer.place(&tile, &drafts.marks[draft.marks.clone()], spares)? {
                    unshared(&mut run).revision = layout.revision;
                    job.placed.push(compare(index, draft, old.clone(), run, spares));
                }
            }
            Ok(())
        });
        self.placed.clear();
        self.jobs[..job_count].iter_mut().for_each(|job| self.placed.append(&mut job.get_mut().placed));
        outcome.inspect_err(|_| self.placed.clear())
    }

    /// Deals the tiles of the changed sections out to jobs, in order. Returns how many jobs there are.
    fn share_out(&mut self, layout: &Layout) -> usize {
        let changed = || self.drafts.sections.iter().enumerate().filter(|(_, draft)| draft.unchanged().is_none());
        let stepping = |draft: &Draft| &layout.tracks[draft.track].recipe.rules.stepping;
        let cost = |draft: &Draft, pieces: u32| {
            TILE_COST + u64::from(pieces) * if stepping(draft).kind == PieceKind::Segment { SEGMENT_COST } else { 1 }
        };
        let total: u64 = changed().map(|(_, draft)| cost(draft, draft.count)).sum();
        let job_cost = JOB_COST.max(total / MAX_JOBS);

        let (mut job_count, mut filled) = (0, job_cost);
        for (index, draft) in changed() {
            for tile in 0..stepping(draft).tile_count(draft.count) {
                if filled >= job_cost {
                    self.jobs.resize_with(self.jobs.len().max(job_count + 1), Mutex::default);
                    self.jobs[job_count].get_mut().tiles.clear();
                    (job_count, filled) = (job_count + 1, 0);
                }
                self.jobs[job_count - 1].get_mut().tiles.push((index, tile));
                filled += cost(draft, stepping(draft).tile(tile, draft.count).len() as u32);
            }
        }
        job_count
    }

    fn assemble(&mut self, layout: &mut Layout, old: &Layout) {
        let Self { drafts, log, new_sections, is_continued, .. } = self;
        let mut placed = self.placed.drain(..).peekable();
        for (track, track_draft) in drafts.tracks.iter().enumerate() {
            for index in track_draft.drafts.clone() {
                let draft = &drafts.sections[index];
                if let Some(unchanged) = draft.unchanged() {
                    new_sections.push(unchanged.clone());
                    continue;
                }
                let mut section = self.spare_sections.take().unwrap_or_default();
                let new = unshared(&mut section);
                (new.plan, new.count, new.signature, new.bytes) =
                    (draft.plan, draft.count, draft.signature, draft.bytes);
                let old_runs = draft.old_runs();
                is_continued.clear();
                is_continued.resize(old_runs.len(), false);
                while let Some(Placed { run, old, differences, .. }) = placed.next_if(|placed| placed.draft == index) {
                    old.inspect(|&old| is_continued[old] = true);
                    if let Some(pieces) = differences {
                        let section = (track_draft.replaced.start + new_sections.len()) as u32;
                        let address = RunAddress { track: track as u32, section, run: new.runs.len() as u32 };
                        log.run_placed(layout, address, &run, old.map(|old| &*old_runs[old]), pieces);
                    }
                    new.runs.push(run);
                }
                let removed = old_runs.iter().zip(&*is_continued).filter(|(_, is_continued)| !**is_continued);
                removed.for_each(|(run, _)| log.run_removed(layout, run));
                new_sections.push(section);
            }

            let (none, old_track) = (Rope::default(), track_draft.old.map(|index| &old.tracks[index]));
            let (old_sections, replaced) = (old_track.map_or(&none, |old| &old.sections), track_draft.replaced.clone());
            layout.tracks[track].sections.splice_from(
                old_sections,
                replaced,
                new_sections.drain(..),
                &mut self.spare_blocks,
            );
            if let Some(old_track) = old_track.filter(|old| !Arc::ptr_eq(&old.recipe, &layout.tracks[track].recipe)) {
                log.restyle(layout, track, &old_track.recipe);
            }
        }

        drafts.orphans.iter().flat_map(|section| &section.runs).for_each(|run| log.run_removed(layout, run));
        is_continued.clear();
        is_continued.resize(old.tracks.len(), false);
        drafts.tracks.iter().filter_map(|draft| draft.old).for_each(|index| is_continued[index] = true);
        let removed = old.tracks.iter().zip(&*is_continued).filter(|(_, is_continued)| !**is_continued);
        removed.for_each(|(track, _)| log.track_removed(layout, track));
        log.finish(layout);
    }

    fn recycle(&mut self, layout: Arc<Layout>) {
        self.spare_layouts.give(layout, |layout| {
            self.refitter.recycle(&mut layout.path);
            let spare_runs = self.spare_runs.get_mut();
            // Backwards, so that each track gets its own rope back.
            for Track { mut sections, .. } in layout.tracks.drain(..).rev() {
                sections.recycle(&mut self.spare_blocks, |section| {
                    self.spare_sections
                        .give(section, |section| section.runs.drain(..).for_each(|run| spare_runs.give(run)));
                });
                self.spare_ropes.push(sections);
            }
            layout.changes.clear();
            layout.changed_groups.clear();
            layout.warnings.clear();
            if let Some(index) = layout.index.take() {
                *layout.spare_index.get_mut() = index;
            }
        });
    }
}

/// Finds the run's earlier self among the `candidates`, and keeps that instead if the two are the same.
fn compare(
    draft_index: usize,
    draft: &Draft,
    mut candidates: Range<usize>,
    run: Arc<RunData>,
    spares: &Mutex<SpareRuns>,
) -> Placed {
    let old_runs = draft.old_runs();
    let old = candidates.find(|&index| old_runs[index].id == run.id);
    let differences = old.map_or(Some(0..run.len()), |old| run.differences(&old_runs[old]));
    let run = match old.filter(|_| differences.is_none()) {
        Some(same) => {
            spares.lock().give(run);
            old_runs[same].clone()
        }
        None => run,
    };
    Placed { draft: draft_index, run, old, differences }
}

fn warn_of_path(Layout { path, warnings, .. }: &mut Layout) {
    if path.length() == 0 {
        let message = format_args!("the spline has fewer than two points, or no length, so nothing is made");
        warnings.push(WarningCode::EmptySpline, Source::Spline, "", message);
    } else if let Some((index, _, before)) = path.spans.find(|sum| sum.reversing > 0) {
        let (metres, count) = (to_distance(before.length) / 100.0, path.spans.total().reversing);
        let spans = if count == 1 { "span" } else { "spans" };
        let message = format_args!(
            "automatic tangents make the path double back in {count} {spans}, from point {index} at {metres:.1} m; \
             make the points there `smooth`, or space them evenly"
        );
        warnings.push(WarningCode::PathReverses, Source::Spline, "", message);
    }
}
