//! Lists a section's pieces one by one, where they differ in length or step, or are measured along a lane.

use super::lane_length::LaneLength;
use super::pieces::{Entry, Table};
use super::{Draw, Draws, PieceKind, Rules, SectionPlan};
use crate::limits::MIN_STEP;
use crate::path::SAME_PLACE;
use crate::settings::{Fit, Interval, Role};
use crate::site::Lane;

/// In centimetres: less than this is no gap.
pub(super) const TOUCHING: f64 = 0.02;

/// A piece that is next in line.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub variant: usize,
    pub length: f64,
    /// From its start to the start of the one after it.
    pub step: f64,
}

impl Rules {
    #[inline(always)]
    pub(super) fn next(&self, draws: Draws, ordinal: u32) -> Option<Next> {
        let (stepping, variant) = (&self.stepping, self.variants.pick(Role::Ordinary, draws, ordinal)?);
        let length = if stepping.is_pivots { 0.0 } else { self.variants[variant].length };
        let mut gap = stepping.spacing;
        if stepping.jitter > 0.0 {
            gap += draws.value(ordinal, Draw::Step, Interval::new(-stepping.jitter, stepping.jitter));
            // A fit overlaps pieces only as far as it is told to.
            if stepping.fit != Fit::Clamp {
                gap = gap.max(stepping.spacing.min(0.0));
            }
        }
        Some(Next { variant, length, step: (length + gap).max(MIN_STEP) })
    }

    /// Ends `table` with a filler over a gap of `length` at `at`, or notes that none covers it.
    pub(super) fn fill_gap(&self, table: &mut Table, at: f64, length: f64) -> Option<u16> {
        if length <= TOUCHING || self.stepping.is_pivots || !self.variants.has(Role::Filler) {
            return None;
        }
        let filler = self.variants.filler(length);
        match filler {
            Some((_, stretch)) => table.filler_stretch = stretch,
            None => table.open_gap = Some([at, length]),
        }
        filler.map(|(variant, _)| variant as u16)
    }

    /// Lists at most `most` pieces, and returns what the ordinary ones are stretched by.
    pub(super) fn list(&self, plan: &SectionPlan, lane: &Lane, draws: Draws, most: usize, table: &mut Table) -> f64 {
        let stepping = &self.stepping;
        let lane_length = stepping.is_on_lane.then(|| LaneLength::new(lane, self.offset));
        let length = lane_length.as_ref().map_or(lane.stretch.length, LaneLength::total);
        let least = if stepping.is_pivots && !plan.is_ring() { 2 } else { 1 };

        // At first each entry is from its start to its end.
        let (mut start, mut filled) = (0.0, 0.0_f64);
        while let Some(next) = self.next(draws, table.entries.len() as u32).filter(|_| table.entries.len() < most) {
            let reach = start + if plan.is_ring() { next.step } else { next.length };
            let is_wanted = match stepping.fit {
                Fit::Stretch => table.entries.len() < least || filled.midpoint(reach) <= length + SAME_PLACE,
                Fit::Drop => reach <= length + SAME_PLACE,
                _ => !stepping.is_past_end(start, length, plan),
            };
            if !is_wanted {
                break;
            }
            table.entries.push(Entry { at: start, end: start + next.length, variant: Some(next.variant as u16) });
            (start, filled) = (start + next.step, reach);
        }

        let (mut stretch, mut lead) = (1.0, 0.0);
        match stepping.fit {
            _ if table.entries.len() == most => {}
            Fit::Stretch if filled >= MIN_STEP => stretch = length / filled,
            Fit::Drop if length - filled > TOUCHING => {
                let end = length - if plan.is_ring() { stepping.spacing } else { 0.0 };
                match self.fill_gap(table, start, end - start) {
                    Some(filler) => table.entries.push(Entry { at: start, end, variant: Some(filler) }),
                    None => lead = stepping.lead(length - filled),
                }
            }
            _ => {}
        }
        table.entries.pop_if(|last| stepping.is_pivots && stepping.is_past_end(last.at * stretch + lead, length, plan));

        let on_path = |at: f64| lane_length.as_ref().map_or(at, |lane| lane.distance(at));
        for Entry { at, end, .. } in &mut table.entries {
            let place = if stepping.kind == PieceKind::Segment { *at } else { at.midpoint(*end) };
            [*at, *end] = [place, *end].map(|at| on_path(at * stretch + lead) + stepping.shift);
        }
        table.open_gap = table.open_gap.map(|[at, gap]| [on_path(at + lead), gap]);
        if stepping.is_pivots { 1.0 } else { stretch }
    }
}
