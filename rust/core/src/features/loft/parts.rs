//! Cuts a loft's sections into parts, each within one span and one look. A part is the unit of reuse.

use std::ops::Range;
use std::sync::Arc;

use super::compiled::CompiledLoft;
use super::grid::Grid;
use super::ground::Relief;
use super::looks::LoftLook;
use super::survey::Survey;
use crate::Result;
use crate::base::hash::hash;
use crate::base::memory::List;
use crate::curve::path::{Corner, Path, SLIVER, Span, Stretch, Ticks, to_distance, to_ticks};
use crate::curve::{Legs, sections};
use crate::model::settings::{Loft, Mapping, RingMode, Rings, Snap};

/// Of a part, and of a chunk, in centimetres.
pub(super) const MAX_LENGTH: f64 = 20_000.0;

/// Where a part lies.
#[derive(Clone, Copy, Default)]
pub(super) struct PartReach {
    /// The span's.
    pub serial: u64,
    span_start: Ticks,
    span_ticks: Ticks,
    /// From the span's start.
    pub ticks: [Ticks; 2],
    /// Each is a hash of the corner that is mitred at that end of the span, or else zero.
    pub corners: [u64; 2],
    /// This is how much of the span its section has.
    pub room: Ticks,
}

impl PartReach {
    pub(super) fn span<'a>(&self, path: &'a Path, compiled: &CompiledLoft) -> Stretch<'a> {
        Stretch::new(path, self.span_start, self.span_ticks).using(compiled.uses())
    }

    pub(super) fn on_path(&self) -> [Ticks; 2] {
        self.ticks.map(|ticks| self.span_start + ticks)
    }

    pub(super) fn ends(&self) -> [f64; 2] {
        self.ticks.map(to_distance)
    }

    pub(super) fn length(&self) -> f64 {
        to_distance(self.ticks[1] - self.ticks[0])
    }
}

pub(super) struct Part {
    /// Stable between rebuilds, and unique in the loft.
    pub id: u64,
    pub reach: PartReach,
    pub section: usize,
    pub look: usize,
    /// Whether the next part goes on from it. The one after the last is the first.
    pub is_joined: bool,
    /// At its start, and for each centimetre.
    pub u: [f64; 2],
    /// From its start back to where the loft starts, and from its end on to where that ends, up to the fade's length.
    pub to_ends: [f64; 2],
    pub survey: Arc<Survey>,
    /// Where the ground is probed.
    pub relief: Option<Arc<Relief>>,
    /// Where in the track's list the lifts of its rings are. It may be empty.
    pub lifts: Range<usize>,
    /// `None` if the kernel can sweep it.
    pub grid: Option<Arc<Grid>>,
}

impl Part {
    /// Of its rings, from the span's start.
    pub(super) fn distances(&self) -> &[f64] {
        self.relief.as_ref().map_or(&self.survey.distances, |relief| &relief.distances)
    }
}

/// The part that `index` goes on from.
pub(super) fn before(parts: &[Part], index: usize) -> Option<&Part> {
    Some(&parts[(index + parts.len() - 1) % parts.len()]).filter(|part| part.is_joined)
}

pub(super) fn after(parts: &[Part], index: usize) -> Option<&Part> {
    parts[index].is_joined.then(|| &parts[(index + 1) % parts.len()])
}

/// The equal steps of a span at which there are always rings. None is longer than a part.
pub(super) fn step_count(rings: &Rings, span_length: f64) -> u64 {
    let (count, max_step) = match rings.mode {
        RingMode::Tolerance => (1, rings.max_step),
        RingMode::Count => (rings.count.into(), rings.max_step),
        RingMode::Angle => (1, None),
    };
    let longest = max_step.map_or(MAX_LENGTH, |step| step.min(MAX_LENGTH));
    count * steps_within(span_length / count as f64, longest)
}

/// The fewest equal steps of at most `longest`, with no extra one for a rounding error.
pub(super) fn steps_within(length: f64, longest: f64) -> u64 {
    (((length - 1e-6) / longest).ceil() as u64).max(1)
}

#[derive(Clone, Copy)]
struct LoftSection {
    /// It may end past the seam.
    ticks: [Ticks; 2],
    joined: [bool; 2],
    mitred: [bool; 2],
    /// As in [`Part`], but not limited.
    to_ends: [Ticks; 2],
}

impl LoftSection {
    fn length(&self) -> Ticks {
        self.ticks[1] - self.ticks[0]
    }
}

/// Fills `all` in an order in which a run of joined sections is never split, and with `joined` true only if both sides agree.
fn chained_sections(loft: &Loft, path: &Path, legs: &Legs, all: &mut List<LoftSection>) -> Result<()> {
    all.clear();
    sections(path, (&loft.sections, loft.sections.restart.into()), legs, 0..path.spans.len(), |plan, spans_start| {
        let ticks = plan.stretch(path, spans_start).map(|stretch| stretch.ticks_of([0.0, f64::MAX]));
        all.extend(ticks.map(|ticks| LoftSection {
            ticks,
            joined: plan.joined(),
            mitred: plan.mitred(),
            to_ends: [Ticks::MAX / 4; 2],
        }));
        Ok(())
    })?;
    for i in 0..all.len() {
        let next = (i + 1) % all.len();
        let meets =
            all[i].joined[1] && all[next].joined[0] && (all[i].ticks[1] - all[next].ticks[0]) % path.length() == 0;
        (all[i].joined[1], all[next].joined[0]) = (meets, meets);
    }
    let Some(last_end) = all.iter().rposition(|section| !section.joined[1]) else { return Ok(()) };
    all.rotate_left(last_end + 1);
    for chain in all.split_inclusive_mut(|section| !section.joined[1]) {
        let (mut before, length) = (0, chain.iter().map(LoftSection::length).sum::<Ticks>());
        for section in chain {
            section.to_ends = [before, length - before - section.length()];
            before += section.length();
        }
    }
    Ok(())
}

/// The repeats for each centimetre of something that is `length` long.
fn u_rate(mapping: &Mapping, length: f64, is_closed: bool) -> f64 {
    let repeats = length / mapping.u_size;
    let whole = repeats.round().max(1.0);
    let is_wanted = match mapping.snap {
        Snap::Seams => is_closed || mapping.restart_u,
        Snap::Always => true,
        Snap::Never => false,
    };
    let is_close = mapping.snap_limit.is_none_or(|limit| repeats > 0.5 && (1.0 - repeats / whole).abs() < limit);
    if is_wanted && is_close { whole / length } else { 1.0 / mapping.u_size }
}

/// The working memory for cutting.
#[derive(Default)]
pub(super) struct Cutting {
    sections: List<LoftSection>,
    /// Each is a place in the span, and a name for it that stays when the span's length changes.
    cuts: List<(Ticks, u64)>,
    /// What a part has until it is surveyed.
    unsurveyed: Arc<Survey>,
}

struct Cutter<'a> {
    loft: &'a Loft,
    compiled: &'a CompiledLoft,
    /// This is the last joint that was looked at, with the hash of its corner.
    last_joint: Option<(Ticks, u64)>,
    path: &'a Path,
    looks: &'a [LoftLook],
    unsurveyed: &'a Arc<Survey>,
    parts: &'a mut List<Part>,
    cuts: &'a mut List<(Ticks, u64)>,
}

impl Cutting {
    /// Fills the empty `parts`, with at most one more than `most`, since each has a ring.
    pub(super) fn cut(
        &mut self,
        (loft, compiled): (&Loft, &CompiledLoft),
        path: &Path,
        legs: &Legs,
        looks: &[LoftLook],
        most: usize,
        parts: &mut List<Part>,
    ) -> Result<()> {
        let Self { sections, cuts, unsurveyed } = self;
        parts.reserve(path.spans.len().min(most));
        let mut cutter = Cutter { loft, compiled, last_joint: None, path, looks, unsurveyed, parts, cuts };
        chained_sections(loft, path, legs, sections)?;
        for (index, section) in sections.iter().enumerate() {
            let stretch = Stretch::new(path, section.ticks[0], section.length());
            let mut start = section.ticks[0] - stretch.inset();
            for span in stretch.spans(0.0, stretch.length) {
                cutter.add_span(index, section, span, start);
                start += span.length();
                if cutter.parts.len() > most {
                    return Ok(());
                }
            }
            if let Some(last) = cutter.parts.last_mut().filter(|last| last.section == index) {
                last.is_joined = section.joined[1];
            }
        }
        Ok(())
    }
}

impl Cutter<'_> {
    /// `start` goes on counting past the seam.
    fn add_span(&mut self, index: usize, section: &LoftSection, span: &Span, start: Ticks) {
        let [from, to] = section.ticks.map(|tick| (tick - start).clamp(0, span.length()));
        if from == to {
            return;
        }
        let (loft, span_start) = (self.loft, start % self.path.length());
        let fade = to_ticks(loft.opacity.fade);
        let [to_start, to_end] =
            [section.to_ends[0] + (start - section.ticks[0]), section.to_ends[1] + (section.ticks[1] - start)];
        self.find_cuts(span, span_start, [from, to], [fade - to_start, to_end - fade]);
        let (whole, mut corners) =
            (Stretch::new(self.path, span_start, span.length()).using(self.compiled.uses()), [0; 2]);
        for (end, joint) in [start, start + span.length()].into_iter().enumerate() {
            let (first, last) = (
                section.ticks[0] + Ticks::from(!section.mitred[0]),
                section.ticks[1] - Ticks::from(!section.mitred[1]),
            );
            if (first..=last).contains(&joint) {
                let find = || {
                    Corner::at(&whole, whole.length * end as f64, 0.0, self.compiled.level())
                        .map_or(0, |it| it.shape_hash())
                };
                corners[end] = self.last_joint.filter(|last| last.0 == joint).map_or_else(find, |last| last.1);
                self.last_joint = Some((joint, corners[end]));
            }
        }

        let is_own = loft.mapping.restart_u;
        let (u_start, u_ticks) = if is_own { (section.ticks[0], section.length()) } else { (0, self.path.length()) };
        let rate = u_rate(&loft.mapping, to_distance(u_ticks), self.path.settings.closed);
        for pair in self.cuts.windows(2) {
            let ticks = [pair[0].0, pair[1].0];
            let middle = span_start + ticks[0].midpoint(ticks[1]);
            self.parts.push(Part {
                id: hash([span.shape.start_id, pair[0].1]),
                reach: PartReach {
                    serial: span.serial,
                    span_start,
                    span_ticks: span.length(),
                    ticks,
                    corners,
                    room: to - from,
                },
                section: index,
                look: self.looks.partition_point(|look| look.from <= middle) - 1,
                is_joined: true,
                u: [to_distance(start + ticks[0] - u_start) * rate, rate],
                to_ends: [to_start + ticks[0], to_end - ticks[1]].map(|ticks| to_distance(ticks.min(fade))),
                survey: self.unsurveyed.clone(),
                relief: None,
                lifts: 0..0,
                grid: None,
            });
        }
    }

    fn find_cuts(&mut self, span: &Span, span_start: Ticks, [from, to]: [Ticks; 2], fade_ends: [Ticks; 2]) {
        let length = to_distance(span.length());
        let steps = step_count(&self.loft.rings, length);
        let blocks = steps.div_ceil((((MAX_LENGTH + 1e-3) * steps as f64 / length) as u64).max(1));
        let block = |i: u64| (to_ticks(length * ((steps * i / blocks) as f64 / steps as f64)), i);
        let at = |ticks: Ticks| (ticks, if ticks == 0 { 0 } else { !(ticks as u64) });
        let block_at = |ticks: Ticks| (ticks as f64 / span.length() as f64 * blocks as f64) as u64;

        let looks = &self.looks[self.looks.partition_point(|look| look.from <= span_start + from)..];
        let looks = looks.iter().map(|look| look.from - span_start).take_while(|&ticks| ticks < to);
        let inner =
            (block_at(from).max(1)..blocks.min(block_at(to) + 2)).map(block).chain(looks.chain(fade_ends).map(at));
        self.cuts.clear();
        self.cuts.push(at(from));
        self.cuts.extend(inner.filter(|cut| (from + SLIVER..to - SLIVER).contains(&cut.0)));
        self.cuts.sort_unstable();
        self.cuts.dedup_by(|later, earlier| later.0 - earlier.0 < SLIVER);
        self.cuts.push(at(to));
    }
}
