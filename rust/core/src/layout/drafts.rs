//! Works out which sections a rebuild must place anew, before any is placed.

use std::ops::Range;
use std::sync::Arc;

use super::{Change, Layout, RunData, Section, SectionSum, Track};
use crate::hash::{IdMap, fold, hash};
use crate::limits::MIN_STEP;
use crate::path::{Kept, Path, Ticks};
use crate::place::{Instance, Segment};
use crate::plan::{Mark, PieceKind, Reach, Recipe, SectionPlan, sections};
use crate::rope::{Rope, Summed};
use crate::simd::prefetch_object;
use crate::warning::{WarningCode, Warnings};

/// One section of the new layout.
pub(super) struct Draft {
    pub track: usize,
    pub plan: SectionPlan,
    pub spans_start: Ticks,
    pub count: u32,
    pub signature: u64,
    pub bytes: u64,
    pub marks: Range<usize>,
    /// The old section with the same anchor.
    pub old: Option<Arc<Section>>,
}

impl Draft {
    pub(super) fn old_runs(&self) -> &[Arc<RunData>] {
        self.old.as_ref().map_or(&[], |old| &old.runs)
    }

    /// Each run that is looked at is a cache miss, so it tries the place that one run for each tile would give first.
    pub(super) fn old_runs_of(&self, tile: u32) -> Range<usize> {
        let (runs, guess) = (self.old_runs(), tile as usize);
        let is_first =
            runs.get(guess).is_some_and(|run| run.tile == tile) && (guess == 0 || runs[guess - 1].tile < tile);
        runs.get(guess + 2).inspect(|later| prefetch_object::<RunData>(later));
        let start = if is_first { guess } else { runs.partition_point(|run| run.tile < tile) };
        start..start + runs[start..].iter().take_while(|run| run.tile == tile).count()
    }

    /// The old section, if it can stay as it is.
    pub(super) fn unchanged(&self) -> Option<&Arc<Section>> {
        self.old.as_ref().filter(|old| old.signature == self.signature)
    }
}

pub(super) struct TrackDraft {
    /// The index of the old track with the same key.
    pub old: Option<usize>,
    /// The old sections that the drafts take the place of.
    pub replaced: Range<usize>,
    pub drafts: Range<usize>,
}

#[derive(Default)]
pub(super) struct Drafts {
    pub tracks: Vec<TrackDraft>,
    pub sections: Vec<Draft>,
    pub marks: Vec<Mark>,
    /// Old sections that no draft continues.
    pub orphans: Vec<Arc<Section>>,
    /// What the new layout will take.
    pub bytes: u64,
    reaches: Vec<Reach>,
    old_by_anchor: IdMap<usize>,
}

impl Drafts {
    pub(super) fn clear(&mut self) {
        self.tracks.clear();
        self.sections.clear();
        self.marks.clear();
        self.orphans.clear();
        self.bytes = 0;
    }

    /// Drafts the next track. `kept` are the spans that `path` shares with the old one; `None` is all of them.
    pub(super) fn add(
        &mut self,
        recipe: &Recipe,
        path: &Path,
        old: &Layout,
        kept: Option<Kept>,
        warnings: &mut Warnings,
    ) {
        let same_key = |track: &Track| track.recipe.key == recipe.key;
        let in_place = Some(self.tracks.len()).filter(|&index| old.tracks.get(index).is_some_and(same_key));
        let old_index = in_place.or_else(|| old.tracks.iter().position(same_key));
        let old_track = old_index.map(|index| &old.tracks[index]);
        let none = Rope::default();
        let old_sections = old_track.map_or(&none, |track| &track.sections);
        let same_rules = old_track.is_some_and(|track| track.recipe.rules_serial == recipe.rules_serial);
        self.find_reaches(recipe, path, warnings);

        let (first_draft, first_mark, first_orphan) = (self.sections.len(), self.marks.len(), self.orphans.len());
        let (old_total, max_pieces) = (old_sections.total(), u64::from(recipe.rules.max_pieces));
        let local = match kept {
            None if same_rules => Some((0..0, 0..0)),
            Some(kept) if same_rules && recipe.rules.is_local() && old_total.wanted <= max_pieces => {
                Some(window(path, &old.path, old_sections, kept))
            }
            _ => None,
        };
        let mut outcome = local.map(|(replaced, spans)| self.draft(recipe, path, old_sections, replaced, spans));
        // Past the limit, which pieces are dropped depends on every section before them.
        if kept.is_some() && outcome.as_ref().is_some_and(|(_, total)| total.wanted > max_pieces) {
            self.sections.truncate(first_draft);
            self.marks.truncate(first_mark);
            self.orphans.truncate(first_orphan);
            outcome = None;
        }
        let (replaced, total) = outcome
            .unwrap_or_else(|| self.draft(recipe, path, old_sections, 0..old_sections.len(), 0..path.spans.len()));

        if total.wanted > max_pieces {
            let message =
                format_args!("{} pieces are more than max_pieces; the first {max_pieces} are kept", total.wanted);
            warnings.push(WarningCode::TooManyPieces, recipe.source, &recipe.name, message);
        }
        self.bytes += total.bytes;
        self.tracks.push(TrackDraft { old: old_index, replaced, drafts: first_draft..self.sections.len() });
    }

    fn find_reaches(&mut self, recipe: &Recipe, path: &Path, warnings: &mut Warnings) {
        self.reaches.clear();
        for (rule, range) in &recipe.rules.ranges {
            if let Err(id) = Reach::add(*rule, range, path, &mut self.reaches) {
                let message = format_args!("a range is off, because the spline has no point with the id {id}");
                warnings.push(WarningCode::UnknownPoint, recipe.source, &recipe.name, message);
            }
        }
    }

    /// Drafts the sections of `spans`, in the place of the `replaced` ones. Returns those, and the track's new sum.
    fn draft(
        &mut self,
        recipe: &Recipe,
        path: &Path,
        old: &Rope<Section>,
        replaced: Range<usize>,
        spans: Range<usize>,
    ) -> (Range<usize>, SectionSum) {
        let rules = &recipe.rules;
        self.old_by_anchor.clear();
        self.old_by_anchor.extend(old.range(replaced.clone()).map(|section| section.plan.anchor).zip(replaced.clone()));

        let mut total = old.before(replaced.start);
        for (plan, spans_start) in sections(path, rules, spans) {
            let count = plan.wanted.min(u64::from(rules.max_pieces).saturating_sub(total.count)) as u32;
            let mut signature = hash([recipe.rules_serial, plan.spans_signature, plan.wanted, count.into()]);
            let first_mark = self.marks.len();
            if count > 0 {
                let stretch = plan.stretch(path, spans_start);
                self.marks.extend(self.reaches.iter().filter_map(|reach| reach.mark(&rules.stepping, &stretch, count)));
                let marks = self.marks[first_mark..].iter().flat_map(|mark| [mark.rule, mark.start, mark.end]);
                let whole = if rules.placing.twist == 0.0 { [0; 2] } else { [stretch.start, path.length()] };
                let places = [plan.inset, plan.ticks].into_iter().chain(whole).map(|ticks| ticks as u64);
                signature = marks.map(u64::from).chain(places).fold(signature, fold);
            }
            let bytes = bytes_of(recipe, count);
            total = total + Section { plan, count, signature, bytes, runs: Vec::new() }.sum();
            let old = self.old_by_anchor.remove(&plan.anchor).map(|index| old.get(index).clone());
            let (track, marks) = (self.tracks.len(), first_mark..self.marks.len());
            self.sections.push(Draft { track, plan, spans_start, count, signature, bytes, marks, old });
        }

        let is_orphan = |section: &&Arc<Section>| self.old_by_anchor.contains_key(&section.plan.anchor);
        self.orphans.extend(old.range(replaced.clone()).filter(is_orphan).cloned());
        let (all, up_to_tail) = (old.total(), old.before(replaced.end));
        total.wanted += all.wanted - up_to_tail.wanted;
        total.bytes += all.bytes - up_to_tail.bytes;
        (replaced, total)
    }
}

/// Warns of what is wrong with a recipe's settings. Returns whether it can be laid out.
pub(super) fn is_usable(recipe: &Recipe, warnings: &mut Warnings) -> bool {
    for slot in &recipe.unknown_slots {
        let message = format_args!("the mesh has no slot named {slot:?}, so that rule does nothing");
        warnings.push(WarningCode::UnknownSlot, recipe.source, &recipe.name, message);
    }
    let stepping = &recipe.rules.stepping;
    if stepping.is_too_small() {
        let message = format_args!("skipped, because its step of {} cm is below {MIN_STEP} cm", stepping.step);
        warnings.push(WarningCode::StepTooSmall, recipe.source, &recipe.name, message);
    }
    !stepping.is_too_small()
}

/// With the slack of the run buffers at its worst.
fn bytes_of(recipe: &Recipe, count: u32) -> u64 {
    let piece = if recipe.kind() == PieceKind::Segment { size_of::<Segment>() } else { size_of::<Instance>() };
    let stepping = &recipe.rules.stepping;
    // A path enters at most two cells for each cell's length, and each entry can start a run and a group.
    let cells_a_piece = recipe.rules.cells.as_ref().map_or(0.0, |cells| (2.0 * stepping.step / cells.size).min(1.0));
    let runs = u64::from(stepping.tile_count(count)) + (f64::from(count) * cells_a_piece) as u64;
    let run = size_of::<RunData>() + 2 * size_of::<Change>();
    u64::from(count) * (piece + piece / 4) as u64 + runs * run as u64 + size_of::<Section>() as u64
}

/// The old sections that an edit may have touched, and the new spans that take their place.
///
/// Whether a section ends depends on the nearest spans with some length, so the window reaches out to those.
fn window(path: &Path, old_path: &Path, old: &Rope<Section>, kept: Kept) -> (Range<usize>, Range<usize>) {
    let (count, old_count) = (path.spans.len(), old_path.spans.len());
    let has_length = |index: &usize| path.spans.get(*index).length() > 0;
    let section_of = |span: usize| old.find(|sum| sum.spans > span).map_or(old.len(), |found| found.0);
    let start = (0..kept.head).rev().find(has_length).map_or(0, section_of);
    let end =
        (count - kept.tail..count).find(has_length).map_or(old.len(), |span| section_of(span + old_count - count) + 1);
    (start..end, old.before(start).spans..old.before(end).spans + count - old_count)
}
