//! Cuts the path into the sections that a layer is laid over, each from its own start.

use std::ops::Range;

use super::{PieceKind, Rules};
use crate::hash::fold;
use crate::path::{Path, Stretch, Ticks, to_ticks};
use crate::settings::Restart;

/// cos 1°.
const CORNER: f64 = 0.999_847_695_156_391_3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SectionPlan {
    /// The id of the first point; zero for the first section of a layer that never restarts.
    pub anchor: u64,
    pub span_count: usize,
    /// A hash of the spans' serials.
    pub spans_signature: u64,
    /// The padding between the first span's start and the section's.
    pub inset: Ticks,
    pub ticks: Ticks,
    /// How many pieces the section has room for, hidden ones included.
    pub wanted: u64,
    pub may_mirror: bool,
}

impl SectionPlan {
    /// `spans_start` is where its first span starts. The section must have some length.
    pub(crate) fn stretch<'a>(&self, path: &'a Path, spans_start: Ticks) -> Stretch<'a> {
        Stretch::new(path, spans_start + self.inset, self.ticks)
    }
}

/// The sections of `spans`, which must start and end between two sections, each with its first span's start.
pub(crate) fn sections(path: &Path, rules: &Rules, spans: Range<usize>) -> impl Iterator<Item = (SectionPlan, Ticks)> {
    let restart = rules.sections.restart;
    let padded = to_ticks(rules.sections.start_padding)..path.length() - to_ticks(rules.sections.end_padding);
    let (mut index, mut distance) = (spans.start, path.spans.before(spans.start).length);
    let mut spans = path.spans.range(spans).peekable();

    std::iter::from_fn(move || {
        let anchor = if restart == Restart::Never && index == 0 { 0 } else { spans.peek()?.shape.start_id };
        let (mut plan, start) = (SectionPlan { anchor, ..SectionPlan::default() }, distance);
        let (mut heading, mut ends_in_jump) = (None, false);
        while let Some(span) = spans.peek().filter(|_| !ends_in_jump) {
            let directions = if restart == Restart::Corner { span.directions() } else { None };
            let is_corner = directions.zip(heading).is_some_and(|([entry, _], heading)| entry.dot(heading) < CORNER);
            if is_corner || (restart == Restart::Point && plan.span_count > 0) {
                break;
            }
            heading = directions.map(|[_, exit]| exit).or(heading);
            ends_in_jump = span.shape.is_jump;
            plan.span_count += 1;
            plan.spans_signature = fold(plan.spans_signature, span.serial);
            plan.may_mirror |= span.shape.may_mirror();
            distance += span.length();
            spans.next();
        }
        index += plan.span_count;

        let (from, to) = (start.max(padded.start), distance.min(padded.end));
        if from < to {
            (plan.inset, plan.ticks) = (from - start, to - from);
            let end_is_taken = !ends_in_jump && end_is_taken(path, rules, index, to, &padded);
            plan.wanted = rules.stepping.count(plan.stretch(path, start).length, end_is_taken);
        }
        (plan.span_count > 0).then_some((plan, start))
    })
}

/// Whether another section starts where the one before `next_span` ends, at `end`.
fn end_is_taken(path: &Path, rules: &Rules, next_span: usize, end: Ticks, padded: &Range<Ticks>) -> bool {
    let mut later = path.spans.range(next_span..path.spans.len());
    match later.find(|span| span.length() > 0 || span.shape.is_jump) {
        Some(span) => !span.shape.is_jump && end < padded.end,
        None => {
            let meets_start = path.settings.closed && *padded == (0..path.length());
            meets_start && (rules.sections.restart != Restart::Never || rules.stepping.kind == PieceKind::Actor)
        }
    }
}
