//! Makes the next layout from the last: refit, draft, place, assemble, and list the changes. Only the last step
//! changes anything that outlives the call, and only a refusal of memory can stop it.
//!
//! A builder is working memory and spare buffers. It belongs to the world, which lends it to one spline after another.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use super::changes::ChangeLog;
use super::drafts::{ADVICE, Drafts};
use super::placing::{Placed, Placing};
use super::{Layout, RunAddress, RunData, Section, Track};
use crate::hash::next_serial;
use crate::jobs::Executor;
use crate::level::{Corridor, Interests, Surroundings};
use crate::memory::List;
use crate::path::{Incoming, Kept, Lookup, Points, Refitter};
use crate::plan::{Cookbook, Recipes};
use crate::pool::{Pool, unshared};
use crate::rope::{Block, Rope};
use crate::settings::{Remark, SplineMode, Style};
use crate::site::{Channels, RayBuffers, Site, Zones};
use crate::warning::Warnings;
use crate::{Result, loft};

/// This many replaced layouts are watched while the host still holds them, in case their buffers come free.
const MAX_RETIRED: usize = 8;
/// A builder may keep what it needs for layouts of this size, however small the world's splines become.
const SMALL_BYTES: u64 = 1 << 20;

pub(crate) struct Inputs<'a> {
    pub points: &'a Points,
    pub style: &'a Style,
    pub recipes: &'a Recipes,
    pub remarks: &'a [Remark],
    pub edits: Edits,
    pub surroundings: &'a Surroundings,
    pub executor: &'a dyn Executor,
}

/// What was set anew since the last rebuild that succeeded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edits {
    /// The settings, zones, channels or clearing.
    pub site: bool,
    /// Those, or anything else but points.
    pub style: bool,
}

/// Waits until the layout is whole.
enum Event {
    Placed { address: RunAddress, run: Arc<RunData>, old_count: Option<u32>, pieces: Range<u32> },
    Removed(Arc<RunData>),
}

#[derive(Default)]
pub(crate) struct Builder {
    pub incoming: Incoming,
    pub cookbook: Cookbook,
    /// The bytes of the largest layout that the buffers have grown for, and the serial of its spline.
    largest: (u64, u64),
    refitter: Refitter,
    ray_buffers: RayBuffers,
    workshop: loft::Workshop,
    drafts: Drafts,
    placing: Placing,
    /// How many of the drafted tracks have their sections.
    finished: usize,
    events: List<Event>,
    new_sections: List<Arc<Section>>,
    is_continued: List<bool>,
    retired: List<Arc<Layout>>,
    spare_layouts: Pool<Layout>,
    spare_ropes: List<Rope<Section>>,
    spare_blocks: Pool<Block<Section>>,
    spare_sections: Pool<Section>,
}

impl Builder {
    /// `log` is the spline's own.
    pub(crate) fn rebuild(&mut self, old: &Arc<Layout>, inputs: &Inputs, log: &mut ChangeLog) -> Result<Arc<Layout>> {
        while let Some(index) = self.retired.iter().position(|layout| Arc::strong_count(layout) == 1) {
            let layout = self.retired.remove(index);
            self.recycle(layout);
        }
        let mut layout = self.spare_layouts.take().unwrap_or_default();
        let new = unshared(&mut layout);
        let mut warnings = std::mem::take(&mut new.warnings);
        let outcome = self.fill(new, old, inputs, &mut warnings).inspect(|()| self.list_changes(new, old, log));
        new.warnings = warnings;
        self.forget_drafts();
        if let Err(error) = outcome {
            self.recycle(layout);
            return Err(error);
        }
        if self.retired.len() == MAX_RETIRED {
            self.retired.remove(0);
        }
        self.retired.push(old.clone());
        self.fit_to(layout.bytes, layout.spline_serial);
        Ok(layout)
    }

    /// Lets go of all that it keeps for a spline that is gone.
    pub(crate) fn forget(&mut self, spline_serial: u64) {
        self.retired.retain(|layout| layout.spline_serial != spline_serial);
        self.fit_to(0, spline_serial);
    }

    /// Notes that a spline's layout now takes `bytes`. If the largest has shrunk by half, all the buffers go.
    fn fit_to(&mut self, bytes: u64, spline_serial: u64) {
        let (largest, owner) = self.largest;
        if owner == spline_serial && largest > 2 * bytes + SMALL_BYTES {
            *self = Self::default();
        }
        self.largest = self.largest.max((bytes, spline_serial));
        self.placing.spare_runs.get_mut().keep_at_most(2 * self.largest.0 + SMALL_BYTES);
    }

    fn forget_drafts(&mut self) {
        self.drafts.clear();
        self.events.clear();
        self.finished = 0;
    }

    fn fill(&mut self, layout: &mut Layout, old: &Layout, inputs: &Inputs, warnings: &mut Warnings) -> Result<()> {
        let &Inputs { style, surroundings, executor, .. } = inputs;
        (layout.world, layout.spline_serial, layout.revision) = (old.world, old.spline_serial, old.revision + 1);
        if layout.workspace.is_none() {
            layout.workspace.clone_from(&old.workspace);
        }
        (layout.settings, layout.path.settings) = (style.settings, (&style.settings).into());
        let kept = self.refitter.refit(&mut layout.path, &old.path, inputs.points, &old.world, executor)?;
        layout.warn_of_path(warnings);
        let same_site = kept.is_none() && !inputs.edits.site;
        pin_to_path(layout, same_site.then_some(old), style);
        layout.zones.warn(&style.zones, warnings);
        layout.channels.warn(&style.channels, warnings);
        inputs.remarks.iter().for_each(|remark| remark.add_to(warnings));

        let is_unchanged = same_site && surroundings.fingerprint(old) == old.surroundings;
        let interests = Cell::new(if is_unchanged { old.interests } else { Interests::default() });
        self.forget_drafts();
        self.drafts.bytes = layout.path.spans.total().bytes;
        layout.world.afford(self.drafts.bytes, "the path", "shorten it")?;
        layout.corridor = None;
        let ray_buffers = RefCell::new(std::mem::take(&mut self.ray_buffers));
        let site =
            Site { layout, surroundings, executor, is_unchanged, interests: &interests, ray_buffers: &ray_buffers };
        layout.corridor = corridor_of(site, old, inputs)?;
        // A layer that its own corridor cuts must look at that again.
        let is_unchanged =
            is_unchanged && layout.corridor.as_ref().map(Arc::as_ptr) == old.corridor.as_ref().map(Arc::as_ptr);
        if layout.path.length() > 0 && style.settings.mode != SplineMode::SplineOnly {
            let outcome =
                self.build_tracks(layout, old, inputs, (kept, is_unchanged, &interests, &ray_buffers), warnings);
            self.ray_buffers = ray_buffers.into_inner();
            outcome?;
            layout.tracks.iter().for_each(|track| layout.warn_of_sections(track, warnings));
            layout.warn_of_lifts(warnings);
            layout.warn_of_overrides(&style.overrides, &inputs.recipes.strays, warnings);
        }

        (layout.interests, layout.bytes) = (interests.get(), self.drafts.bytes);
        layout.surroundings = surroundings.fingerprint(layout);
        layout.content_serial = if is_unchanged && !inputs.edits.style { old.content_serial } else { next_serial() };
        Ok(())
    }

    fn build_tracks(
        &mut self,
        layout: &mut Layout,
        old: &Layout,
        inputs: &Inputs,
        (kept, is_unchanged, interests, ray_buffers): (Option<Kept>, bool, &Cell<Interests>, &RefCell<RayBuffers>),
        warnings: &mut Warnings,
    ) -> Result<()> {
        let &Inputs { style, surroundings, executor, .. } = inputs;
        for index in 0..style.lofts.len() {
            let site = Site { layout, surroundings, executor, is_unchanged, interests, ray_buffers };
            let track = self.workshop.build(index, style, inputs.edits.style, site, &old.lofts, warnings)?;
            self.drafts.bytes += track.byte_count();
            layout.world.afford(self.drafts.bytes, "the layout", ADVICE)?;
            layout.lofts.push(track);
        }
        for recipe in &inputs.recipes.list {
            for (code, message) in &recipe.notes {
                warnings.push(*code, recipe.source, &recipe.name, format_args!("{message}"));
            }
            if recipe.is_skipped {
                continue;
            }
            if recipe.reads_earlier_layers() {
                self.finish_tracks(layout, old, executor)?;
            }
            let site = Site { layout, surroundings, executor, is_unchanged, interests, ray_buffers };
            let (is_whole, beneath) = self.drafts.add(recipe, site, old, kept, warnings)?;
            let sections = self.spare_ropes.pop().unwrap_or_default();
            layout.tracks.push(Track { recipe: recipe.clone(), sections, is_whole, beneath });
        }
        self.finish_tracks(layout, old, executor)
    }

    /// Places what has been drafted since the last time, and gives those tracks their sections.
    fn finish_tracks(&mut self, layout: &mut Layout, old: &Layout, executor: &dyn Executor) -> Result<()> {
        let Self { drafts, placing, events, new_sections, is_continued, .. } = self;
        let Some(first) = drafts.tracks.get(self.finished) else { return Ok(()) };
        placing.place(layout, drafts, first.drafts.start, executor)?;

        let mut placed = placing.placed.drain(..).peekable();
        for (track, track_draft) in drafts.tracks.iter().enumerate().skip(self.finished) {
            for index in track_draft.drafts.clone() {
                let draft = &drafts.sections[index];
                if let Some(unchanged) = draft.unchanged().filter(|old| old.plan == draft.section.plan) {
                    new_sections.push(unchanged.clone());
                    continue;
                }
                let mut section = self.spare_sections.take().unwrap_or_default();
                let (new, old_runs) = (unshared(&mut section), draft.old_runs());
                *new = Section {
                    runs: std::mem::take(&mut new.runs),
                    pieces: draft.section.pieces.clone(),
                    ..draft.section
                };
                is_continued.clear();
                is_continued.resize(old_runs.len(), draft.unchanged().is_some());
                new.runs.extend(draft.unchanged().iter().flat_map(|old| &old.runs).cloned());
                while let Some(Placed { run, old, differences, .. }) = placed.next_if(|placed| placed.draft == index) {
                    old.inspect(|&old| is_continued[old] = true);
                    if let Some(pieces) = differences {
                        let section = (track_draft.replaced.start + new_sections.len()) as u32;
                        let address = RunAddress { track: track as u32, section, run: new.runs.len() as u32 };
                        let old_count = old.map(|old| old_runs[old].len());
                        events.push(Event::Placed { address, run: run.clone(), old_count, pieces });
                    }
                    new.runs.push(run);
                }
                let removed = old_runs.iter().zip(&*is_continued).filter(|(_, is_continued)| !**is_continued);
                events.extend(removed.map(|(run, _)| Event::Removed(run.clone())));
                new_sections.push(section);
            }
            let (none, replaced) = (Rope::default(), track_draft.replaced.clone());
            let old_sections = track_draft.old.map_or(&none, |index| &old.tracks[index].sections);
            layout.tracks[track].sections.splice_from(
                old_sections,
                replaced,
                new_sections.drain(..),
                &mut self.spare_blocks,
            );
        }
        self.finished = drafts.tracks.len();
        Ok(())
    }

    fn list_changes(&mut self, layout: &mut Layout, old: &Layout, log: &mut ChangeLog) {
        let Self { drafts, events, is_continued, .. } = self;
        log.begin(old);
        for event in events.drain(..) {
            match event {
                Event::Placed { address, run, old_count, pieces } => {
                    log.run_placed(layout, address, &run, old_count, pieces)
                }
                Event::Removed(run) => log.run_removed(layout, &run),
            }
        }
        drafts.orphans.iter().flat_map(|section| &section.runs).for_each(|run| log.run_removed(layout, run));

        is_continued.clear();
        is_continued.resize(old.tracks.len(), false);
        for (track, old_index) in
            drafts.tracks.iter().enumerate().filter_map(|(track, draft)| Some((track, draft.old?)))
        {
            is_continued[old_index] = true;
            if !Arc::ptr_eq(&old.tracks[old_index].recipe, &layout.tracks[track].recipe) {
                log.restyle(layout, track, &old.tracks[old_index].recipe);
            }
        }
        let removed = old.tracks.iter().zip(&*is_continued).filter(|(_, is_continued)| !**is_continued);
        removed.for_each(|(track, _)| log.track_removed(layout, track));
        log.finish(layout);
    }

    fn recycle(&mut self, layout: Arc<Layout>) {
        self.spare_layouts.give(layout, |layout| {
            // The table holds the spans too, so it goes first.
            layout.lookup = Lookup::default();
            self.refitter.recycle(&mut layout.path);
            let spare_runs = self.placing.spare_runs.get_mut();
            // Backwards, so that each track gets its own rope back.
            for Track { mut sections, .. } in layout.tracks.drain(..).rev() {
                sections.recycle(&mut self.spare_blocks, |section| {
                    self.spare_sections.give(section, |section| {
                        section.runs.drain(..).for_each(|run| spare_runs.give(run));
                        section
                            .pieces
                            .table
                            .take()
                            .into_iter()
                            .for_each(|table| self.drafts.spare_tables.give(table, |_| ()));
                    });
                });
                self.spare_ropes.push(sections);
            }
            layout.lofts.drain(..).rev().for_each(|track| self.workshop.recycle(track));
            layout.changes.clear();
            layout.changed_groups.clear();
            layout.warnings.clear();
            layout.area.take();
            layout.extent.take();
            layout.solid.take();
            if let Some(index) = layout.index.take() {
                *layout.spare_index.get_mut() = index;
            }
        });
    }
}

/// Finds the zones and channels, or takes those of a layout with the `same` path and settings.
fn pin_to_path(layout: &mut Layout, same: Option<&Layout>, style: &Style) {
    let path = &layout.path;
    (layout.zones, layout.channels) = match same {
        Some(same) => (same.zones.clone(), same.channels.clone()),
        None if path.length() == 0 => Default::default(),
        None => (Zones::new(&style.zones, path), Channels::new(&style.channels, path)),
    };
}

/// Keeps the old corridor if the new one is like it, so that no other spline goes stale for nothing.
fn corridor_of(site: Site, old: &Layout, &Inputs { style, edits, .. }: &Inputs) -> Result<Option<Arc<Corridor>>> {
    if site.is_unchanged && !edits.style {
        return Ok(old.corridor.clone());
    }
    if site.layout.path.length() == 0 || !style.clearing.has_corridor() {
        return Ok(None);
    }
    let new = Corridor::new(style, site)?;
    Ok(Some(old.corridor.clone().filter(|old| old.is_like(&new)).unwrap_or_else(|| Arc::new(new))))
}
