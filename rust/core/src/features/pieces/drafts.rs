//! Works out which sections a rebuild must place anew, before any is placed.

use std::ops::Range;
use std::sync::Arc;

use super::{Change, LayerTrack, RunData, Section, SectionSum};
use crate::Result;
use crate::base::hash::{IdMap, fold};
use crate::base::memory::List;
use crate::base::pool::{Pool, unshared};
use crate::base::rope::{Rope, Summed};
use crate::base::simd::prefetch_object;
use crate::base::warning::{WarningCode, Warnings};
use crate::base::{invariant, jobs};
use crate::context::{Beneath, BuildContext, Footing, Tracer};
use crate::curve::path::{Kept, Path, Ticks};
use crate::curve::{Curve, Legs, SectionPlan, sections};
use crate::features::pieces::place::{Instance, Segment};
use crate::features::pieces::plan::{CompiledLayer, Entry, Footwork, Mark, PieceKind, Pieces};
use crate::features::pieces::plan::{Planned, Reach, Reaches, Sockets, Soundings, Table, TileIndex};
use crate::model::settings::Tilt;

/// One section of the new layout, without its runs.
pub(super) struct Draft {
    pub track: usize,
    pub section: Section,
    pub spans_start: Ticks,
    /// Of the start's piece, the ordinary pieces and the end's, as bounds in [`Drafts::marks`].
    marks: [usize; 4],
    /// The old section with the same anchor.
    pub old: Option<Arc<Section>>,
}

impl Draft {
    pub(super) fn planned<'a>(&'a self, curve: &'a Curve, compiled: &'a CompiledLayer) -> Planned<'a> {
        Planned::new(curve, compiled, &self.section.plan, self.spans_start, &self.section.pieces)
    }

    pub(super) fn marks(&self, tile: TileIndex) -> Range<usize> {
        let kind = match tile {
            TileIndex::Start => 0,
            TileIndex::Pieces(_) => 1,
            TileIndex::End => 2,
        };
        self.marks[kind]..self.marks[kind + 1]
    }

    pub(super) fn old_runs(&self) -> &[Arc<RunData>] {
        self.old.as_ref().map_or(&[], |old| &old.runs)
    }

    /// Each run that is looked at is a cache miss, so it tries the place that one run for each tile would give first.
    pub(super) fn old_runs_of(&self, tile: TileIndex) -> Range<usize> {
        let (runs, guess) = (self.old_runs(), tile.number() as usize);
        let is_first =
            runs.get(guess).is_some_and(|run| run.tile == tile) && (guess == 0 || runs[guess - 1].tile < tile);
        runs.get(guess.saturating_add(2)).inspect(|later| prefetch_object::<RunData>(later));
        let start = if is_first { guess } else { runs.partition_point(|run| run.tile < tile) };
        start..start + runs[start..].iter().take_while(|run| run.tile == tile).count()
    }

    /// The old section, if its runs can stay as they are.
    pub(super) fn unchanged(&self) -> Option<&Arc<Section>> {
        self.old.as_ref().filter(|old| old.signature == self.section.signature)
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
    pub tracks: List<TrackDraft>,
    pub sections: List<Draft>,
    pub marks: List<Mark>,
    /// Old sections that no draft continues.
    pub orphans: List<Arc<Section>>,
    pub spare_tables: Pool<Table>,
    reaches: Reaches,
    old_by_anchor: IdMap<usize>,
    /// It is made when a layer first needs it.
    footwork: Option<Box<Footwork>>,
    landing: Landing,
}

/// The working memory of [`Drafts::land`].
#[derive(Default)]
struct Landing {
    /// The index of each draft that is landing, which rays are its own, and which of the extra ones.
    drafts: List<(usize, Range<usize>, Range<usize>)>,
    places: List<glam::DVec3>,
    footings: List<Footing>,
    order: List<u32>,
    soundings: Soundings,
}

/// What the sections of one track are drafted from.
struct Brief<'a, 'context> {
    context: BuildContext<'a>,
    compiled: &'a CompiledLayer,
    old: &'a Rope<Section>,
    tracer: Option<&'a Tracer<'context>>,
    links: Option<Sockets<'a>>,
}

impl Drafts {
    pub(super) fn clear(&mut self) {
        self.tracks.clear();
        self.sections.clear();
        self.marks.clear();
        self.orphans.clear();
    }

    /// Drafts the track that comes after the `earlier` ones. `old` are the last rebuild's.
    /// Returns whether no zone or gap cuts it, and what its rays could hit.
    pub(super) fn add(
        &mut self,
        compiled: &CompiledLayer,
        context: BuildContext,
        earlier: &[LayerTrack],
        old: &[LayerTrack],
        warnings: &mut Warnings,
    ) -> Result<(bool, Option<Beneath>)> {
        let (rules, curve, none) = (&compiled.rules, context.curve, Rope::default());
        let same_key = |track: &LayerTrack| track.compiled.key == compiled.key;
        let in_place = Some(self.tracks.len()).filter(|&index| old.get(index).is_some_and(same_key));
        let old_index = in_place.or_else(|| old.iter().position(same_key));
        let old_track = old_index.map(|index| &old[index]);
        let old_beneath = old_track.and_then(|track| track.beneath.as_ref());
        let tracer = rules.ground.map(|ground| Tracer::new(context, ground.rays, old_beneath)).transpose()?;
        tracer.iter().for_each(|tracer| tracer.warn(compiled.source, &compiled.name, warnings));
        let source = rules.link.and_then(|link| earlier.iter().position(|track| track.compiled.key == link.source));
        let links = rules.link.zip(source).map(|(link, source)| Sockets {
            curve,
            source: &earlier[source],
            offset: link.socket,
        });
        let brief = Brief {
            context,
            compiled,
            old: old_track.map_or(&none, |track| &track.sections),
            tracer: tracer.as_ref(),
            links,
        };
        self.find_reaches(&brief, warnings);

        // A track whose inputs are the same keeps its sections, and a local edit drafts only those around it.
        let first_draft = self.sections.len();
        let same = old_track.filter(|LayerTrack { compiled: old, .. }| {
            (old.rules_serial, old.tweaks.fingerprint) == (compiled.rules_serial, compiled.tweaks.fingerprint)
        });
        let is_settled = context.is_unchanged
            && brief.tracer.is_none_or(Tracer::is_unchanged)
            && source.is_none_or(|source| self.tracks[source].old.is_some() && self.tracks[source].drafts.is_empty());
        let (is_whole, (replaced, total)) = match same {
            Some(same) if is_settled => (same.is_whole, (0..0, brief.old.total())),
            _ => {
                let legs =
                    context.legs((compiled.source, &rules.sections), rules.offset, &rules.drives, brief.tracer)?;
                let is_whole = legs.is_whole(&curve.path);
                let is_local = is_whole && same.is_some_and(|same| same.is_whole) && rules.is_local();
                let window =
                    is_local.then(|| window(&curve.path, &context.last.curve.path, brief.old, context.kept)).flatten();
                (is_whole, self.draft_within(&brief, &legs, window)?)
            }
        };
        self.tracks.push(TrackDraft { old: old_index, replaced, drafts: first_draft..self.sections.len() });
        // This is checked after each track, since the drafts of many could fill the memory by themselves.
        context.charge(total.bytes)?;
        brief.tracer.map_or(Ok(()), |tracer| self.land(&brief, tracer, first_draft))?;

        if total.wanted > u64::from(rules.max_pieces) {
            let (count, most) = (total.wanted, rules.max_pieces);
            let message = match rules.stepping.even {
                Some(_) => format_args!("{count} pieces are more than max_pieces; the first {most} are kept"),
                None => format_args!("there are more pieces than max_pieces; the first {most} are kept"),
            };
            warnings.push(WarningCode::TooManyPieces, compiled.source, &compiled.name, message);
        }
        Ok((is_whole, tracer.map(Tracer::finish)))
    }

    fn find_reaches(&mut self, Brief { context, compiled, .. }: &Brief, warnings: &mut Warnings) {
        self.reaches.clear();
        for (rule, (ranges, zones)) in (0..).zip(&compiled.rules.ranges) {
            let missing = |id| warnings.range_is_off(compiled.source, &compiled.name, id);
            context.curve.cover(ranges, zones, missing, |from, to| self.reaches.push(Reach { rule, from, to }));
        }
    }

    /// Drafts the old sections and new spans of `window`, or all. Returns the sections replaced, and the track's sum.
    fn draft_within(
        &mut self,
        brief: &Brief,
        legs: &Legs,
        window: Option<(Range<usize>, Range<usize>)>,
    ) -> Result<(Range<usize>, SectionSum)> {
        // Past the limit, which pieces are dropped depends on every section before them.
        let is_within_limit = |total: SectionSum| total.wanted <= u64::from(brief.compiled.rules.max_pieces);
        if let Some((replaced, spans)) = window.filter(|_| is_within_limit(brief.old.total())) {
            let lengths = (self.sections.len(), self.marks.len(), self.orphans.len());
            let total = self.draft(brief, legs, replaced.clone(), spans)?;
            if is_within_limit(total) {
                return Ok((replaced, total));
            }
            self.sections.truncate(lengths.0);
            self.marks.truncate(lengths.1);
            self.orphans.truncate(lengths.2);
        }
        let all = 0..brief.old.len();
        Ok((all.clone(), self.draft(brief, legs, all, 0..brief.context.curve.path.spans.len())?))
    }

    /// Drafts the sections of `spans`, in the place of the `replaced` ones. Returns the track's new sum.
    fn draft(&mut self, brief: &Brief, legs: &Legs, replaced: Range<usize>, spans: Range<usize>) -> Result<SectionSum> {
        let (Brief { compiled, old, .. }, path) = (brief, &brief.context.curve.path);
        self.old_by_anchor.clear();
        self.old_by_anchor.extend(old.range(replaced.clone()).map(|section| section.plan.anchor).zip(replaced.clone()));

        let mut total = old.before(replaced.start);
        if let Some(links) = &brief.links {
            // Links have the sections of what they hang from, so their own zones only hide them.
            legs.gaps(path).for_each(|[from, to]| self.reaches.push(Reach { rule: Mark::HIDDEN, from, to }));
            let mut first_span = 0;
            for (index, section) in links.source.sections.iter().enumerate() {
                self.draft_section(
                    brief,
                    section.plan.unpadded(),
                    path.spans.before(first_span).length,
                    index,
                    &mut total,
                )?;
                first_span += section.plan.span_count;
            }
        } else {
            sections(
                path,
                (&compiled.rules.sections, compiled.rules.restarts),
                legs,
                spans,
                |mut plan, spans_start| {
                    plan.make_room(compiled.rules.rooms(&plan));
                    plan.slide(compiled.rules.stepping.shift, path);
                    self.draft_section(brief, plan, spans_start, 0, &mut total)
                },
            )?;
        }

        let is_orphan = |section: &&Arc<Section>| self.old_by_anchor.contains_key(&section.plan.anchor);
        self.orphans.extend(old.range(replaced.clone()).filter(is_orphan).cloned());
        let (all, up_to_tail) = (old.total(), old.before(replaced.end));
        total.wanted += all.wanted - up_to_tail.wanted;
        total.bytes += all.bytes - up_to_tail.bytes;
        Ok(total)
    }

    /// `linked` is the index of the section that links hang from. `total` is the sum of the sections before.
    fn draft_section(
        &mut self,
        brief: &Brief,
        plan: SectionPlan,
        spans_start: Ticks,
        linked: usize,
        total: &mut SectionSum,
    ) -> Result<()> {
        let (Brief { context, compiled, .. }, none) = (brief, Pieces::default());
        let planned = Planned::new(context.curve, compiled, &plan, spans_start, &none);
        let basis = fold(planned.basis(), brief.links.as_ref().map_or(0, |links| links.fingerprint(linked)));
        let old = self.old_by_anchor.remove(&plan.anchor).map(|index| brief.old.get(index).clone());
        let room = u64::from(compiled.rules.max_pieces).saturating_sub(total.count);
        let still_holds = |old: &&Arc<Section>| {
            let Pieces { count, wanted, ref table, .. } = old.pieces;
            let is_undermined = brief
                .tracer
                .zip(table.as_ref())
                .is_some_and(|(tracer, table)| table.footprint.iter().any(|part| tracer.has_changed(part)));
            old.basis == basis && !is_undermined && wanted == u64::from(count) && wanted <= room
        };
        let pieces = match old.as_ref().filter(still_holds) {
            Some(old) => old.pieces.clone(),
            None if compiled.rules.needs_table() => self.list(brief, &planned, room, linked, total.bytes)?,
            None => planned.lay_out(room, None, None),
        };

        // The ranges then mark the pieces that they hide or restyle, which is all else that the runs depend on.
        let planned = Planned::new(context.curve, compiled, &plan, spans_start, &pieces);
        let serial = pieces.table.as_ref().map_or(0, |table| table.serial);
        let (mut marks, mut signature) = ([self.marks.len(); 4], fold(fold(basis, serial), pieces.count.into()));
        for (kind, tile) in [TileIndex::Start, TileIndex::Pieces(0), TileIndex::End].into_iter().enumerate() {
            let count = if kind == 1 { pieces.count } else { planned.piece(tile, 0).is_some().into() };
            if count > 0 && !self.reaches.is_empty() {
                let stretch = planned.stretch(tile);
                let reference = |ordinal| planned.reference(tile, ordinal, stretch.length);
                self.reaches.mark(&stretch, count, reference, &mut self.marks);
                let words =
                    self.marks[marks[kind]..].iter().flat_map(|mark| [kind as u32, mark.rule, mark.start, mark.end]);
                signature = words.map(u64::from).fold(signature, fold);
            }
            marks[kind + 1] = self.marks.len();
        }
        let bytes = bytes_of(&planned, pieces.count.into());
        let section = Section { plan, pieces, basis, signature, bytes, runs: List::new() };
        *total = *total + section.sum();
        self.sections.push(Draft { track: self.tracks.len(), section, spans_start, marks, old });
        Ok(())
    }

    /// The pieces of a section that needs a table. `spent` is what the track's earlier sections take.
    fn list(&mut self, brief: &Brief, planned: &Planned, room: u64, linked: usize, spent: u64) -> Result<Pieces> {
        let (world, stepping) = (&brief.context.curve.world, &brief.compiled.rules.stepping);
        jobs::check_cancelled(brief.context.executor)?;
        // A list is refused before it is made if even the fewest pieces are too many, and is cut off at the budget.
        let length =
            planned.plan.stretch(&planned.curve.path, planned.spans_start).map_or(0.0, |stretch| stretch.length);
        let is_stepped = brief.links.is_none() && stepping.steps[1] > 0.0;
        let fewest = if is_stepped { (0.5 * length / (stepping.steps[1] + stepping.jitter)) as u64 } else { 0 };
        let spent = spent + brief.context.ledger.bytes.get();
        world.afford_layout(spent + bytes_of(planned, fewest.min(room)))?;
        let affordable = world.memory_budget.saturating_sub(spent) / size_of::<(Entry, Instance)>() as u64 + 1;

        let mut table = self.spare_tables.take().unwrap_or_default();
        unshared(&mut table).clear();
        unshared(&mut table).serial = crate::base::hash::next_serial();
        let links = brief.links.as_ref().map(|links| (links, linked));
        let footwork = self.footwork.get_or_insert_with(bytemuck::zeroed_box);
        let pieces = planned.lay_out(room.min(affordable), Some((unshared(&mut table), footwork)), links);
        Ok(Pieces { table: Some(table), ..pieces })
    }

    /// Casts the rays of the track's new tables, in one batch.
    fn land(&mut self, brief: &Brief, tracer: &Tracer, first_draft: usize) -> Result<()> {
        let (curve, Landing { drafts, places, footings, order, soundings }) = (brief.context.curve, &mut self.landing);
        let footwork = self.footwork.get_or_insert_with(bytemuck::zeroed_box);
        drafts.clear();
        places.clear();
        footings.clear();
        soundings.clear();
        for (index, draft) in self.sections.iter().enumerate().skip(first_draft) {
            if draft.section.pieces.table.as_ref().is_some_and(|table| Arc::strong_count(table) == 1) {
                jobs::check_cancelled(brief.context.executor)?;
                let starts = [places.len(), soundings.extra_places.len()];
                draft.planned(curve, brief.compiled).add_probes(tracer, (footwork, order), (places, soundings))?;
                drafts.push((index, starts[0]..places.len(), starts[1]..soundings.extra_places.len()));
            }
        }
        let is_tilted = brief.compiled.rules.ground.is_some_and(|ground| ground.tilt != Tilt::None);
        let first_extra = places.len();
        places.extend_from_slice(&soundings.extra_places);
        tracer.cast(places, is_tilted || !soundings.is_empty(), footings)?;

        invariant!(footings.len() == places.len());

        // Misses are counted before sinking gives a piece the footing of another of its rays.
        let (own, extra) = footings.split_at_mut(first_extra);
        for (index, rays, extra_rays) in drafts.iter().cloned() {
            let (draft, counter) = (&mut self.sections[index], tracer.miss_counter());
            let distance = |ray| draft.planned(curve, brief.compiled).distance_of_probe(ray);
            let mut misses = counter.count(&own[rays.clone()], distance);
            let of_extra = |ray| distance(soundings.pivot_of(extra_rays.start + ray) - rays.start);
            misses.add(counter.count(&extra[extra_rays.clone()], of_extra), |at| at);
            let Some(table) = draft.section.pieces.table.as_mut().map(unshared) else { continue };
            table.misses = misses;
            tracer.add_footprint(&places[rays], &mut table.footprint);
            tracer.add_footprint(&soundings.extra_places[extra_rays], &mut table.footprint);
        }
        soundings.sink(own, extra, tracer.up);
        for (index, rays, _) in drafts.iter().cloned() {
            let Some(table) = self.sections[index].section.pieces.table.as_mut().map(unshared) else { continue };
            table.footings.extend_from_slice(&own[rays]);
        }
        Ok(())
    }
}

/// Of a section with `count` pieces, with the slack of the run buffers at its worst.
fn bytes_of(planned: &Planned, count: u64) -> u64 {
    let (rules, stepping) = (planned.rules(), &planned.rules().stepping);
    let piece = if stepping.kind == PieceKind::Segment { size_of::<Segment>() } else { size_of::<Instance>() };
    let listed = if stepping.even.is_none() { size_of::<(Entry, [glam::DVec3; 2])>() } else { 0 };
    let piece = piece + piece / 4 + 4 * rules.extra_words() + listed + planned.rays_per_piece() * size_of::<Footing>();
    // A path enters at most two cells for each cell's length, and each entry can start a run and a group.
    let cells_a_piece = rules.cells.as_ref().map_or(0.0, |cells| (2.0 * stepping.steps[1] / cells.size).min(1.0));
    let tiles = count.div_ceil(stepping.tile_pieces.into()) * rules.variants.len() as u64;
    let caps = (0..2).filter(|&end| rules.cap_role(planned.plan, end).is_some()).count() as u64;
    let runs = tiles.min(count) + caps + (count as f64 * cells_a_piece) as u64;
    let run = size_of::<RunData>() + 2 * size_of::<Change>();
    (count + caps) * piece as u64 + runs * run as u64 + size_of::<Section>() as u64
}

/// The old sections that an edit may have touched, and the new spans that take their place; `None` if that is all.
///
/// A section's ends depend on the nearest spans with some length, so the window reaches out to those.
fn window(
    path: &Path,
    old_path: &Path,
    old: &Rope<Section>,
    kept: Option<Kept>,
) -> Option<(Range<usize>, Range<usize>)> {
    let Some(kept) = kept else { return Some((0..0, 0..0)) };
    let (count, old_count) = (path.spans.len(), old_path.spans.len());
    let has_length = |index: &usize| path.spans.get(*index).length() > 0;
    let section_of = |span: usize| old.find(|sum| sum.spans, span).map_or(old.len(), |found| found.0);
    let before = (0..kept.head).rev().find(has_length).map(section_of);
    let after = (count - kept.tail..count).find(has_length).map(|span| section_of(span + old_count - count) + 1);
    if path.settings.closed && (before.is_none() || after.is_none()) {
        return None;
    }
    let (start, end) = (before.unwrap_or(0), after.unwrap_or(old.len()));
    Some((start..end, old.before(start).spans..old.before(end).spans + count - old_count))
}
