//! Lists a section's pieces one by one, where they differ in length or step, or are measured along an offset curve.

use super::offset_length::OffsetLength;
use super::pieces::{Entry, Table};
use super::stepping::Spread;
use super::{Draw, Draws, Footwork, PieceKind, Rules, SectionPlan};
use crate::base::limits::MIN_STEP;
use crate::base::simd::{BATCH, SimdLevel};
use crate::curve::OffsetCurve;
use crate::curve::path::{SAME_PLACE, Side};
use crate::model::settings::{Fit, Interval, Role};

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
            // A fit overlaps pieces only as far as it is told to, and can only widen a gap that is there.
            if stepping.keeps_size {
                gap = gap.max(stepping.spacing * 0.01);
            } else if stepping.fit != Fit::Clamp {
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
    pub(super) fn list(
        &self,
        (plan, offset_curve): (&SectionPlan, &OffsetCurve),
        draws: Draws,
        most: usize,
        (table, footwork, level): (&mut Table, &mut Footwork, SimdLevel),
    ) -> f64 {
        let stepping = &self.stepping;
        let offset_length = stepping.is_on_offset.then(|| OffsetLength::new(offset_curve, self.offset));
        let length = offset_length.as_ref().map_or(offset_curve.stretch.length, OffsetLength::total);
        let margins = stepping.margins(plan, self.next(draws, 0).map_or(0.0, |first| first.length));
        let least = stepping.least(plan, &margins, length) as usize;

        // At first each entry is from its start to its end, with nothing scaled.
        let (mut start, mut filled, mut solid) = (0.0, 0.0_f64, 0.0);
        while let Some(next) = self.next(draws, table.entries.len() as u32).filter(|_| table.entries.len() < most) {
            let (count, reach) = (table.entries.len(), start + next.length + margins.total());
            let is_wanted = match stepping.fit {
                Fit::Stretch | Fit::Auto => {
                    (count < least || filled.midpoint(reach) <= length + SAME_PLACE)
                        && !stepping.is_crowded(count as u64 + 1, solid + next.length, &margins, length)
                }
                Fit::Drop => reach <= length + SAME_PLACE,
                _ => !stepping.is_past_end(start, length, plan),
            };
            if !is_wanted {
                break;
            }
            table.entries.push(Entry { at: start, end: start + next.length, variant: Some(next.variant as u16) });
            (start, filled, solid) = (start + next.step, reach, solid + next.length);
        }

        let mut spread = Spread::NONE;
        match stepping.fit {
            _ if table.entries.len() == most => {}
            Fit::Stretch | Fit::Auto => {
                let gaps = table.entries.last().map_or(0.0, |last| last.end - solid);
                spread = stepping.spread([solid, if table.entries.len() > 1 { gaps } else { 0.0 }], &margins, length);
            }
            Fit::Drop if length - filled > TOUCHING => {
                let end = length - margins.total();
                match self.fill_gap(table, start, end - start) {
                    Some(filler) => table.entries.push(Entry { at: start, end, variant: Some(filler) }),
                    None => spread.lead = stepping.lead(length - filled),
                }
            }
            _ => {}
        }
        let Spread { piece_scale, gap_scale, lead } = spread;
        table
            .entries
            .pop_if(|last| stepping.is_pivots && stepping.is_past_end(last.at * gap_scale + lead, length, plan));

        // Each place is then spread out, and taken from the offset curve to the path.
        let on_path = |at: f64| offset_length.as_ref().map_or(at, |offset_curve| offset_curve.distance(at));
        let (shift, mut before) = (stepping.shift_in(plan), 0.0);
        table.open_gap = table.open_gap.map(|[at, gap]| [on_path(at + lead), gap]);
        for Entry { at, end, .. } in &mut table.entries {
            let own = *end - *at;
            let [from, to] = [(*at, before), (*end, before + own)]
                .map(|(at, solid)| at * gap_scale + solid * (piece_scale - gap_scale) + lead);
            let is_bent = stepping.kind == PieceKind::Segment;
            [*at, *end] = [if is_bent { from } else { from.midpoint(to) }, to].map(|at| on_path(at) + shift);
            before += own;
            if stepping.has_chords {
                table.ends.push([on_path(from) + shift, *end].map(glam::DVec3::splat));
            }
        }
        if stepping.has_chords {
            self.find_chords(offset_curve, (table, footwork, level));
        }
        if stepping.is_pivots || stepping.has_chords { 1.0 } else { piece_scale }
    }

    /// Turns the table's ends from distances into positions on the offset curve.
    fn find_chords(
        &self,
        offset_curve: &OffsetCurve,
        (table, footwork, level): (&mut Table, &mut Footwork, SimdLevel),
    ) {
        let Footwork { spots, positions, .. } = footwork;
        for (ends, entries) in table.ends.chunks_mut(BATCH / 2).zip(table.entries.chunks_mut(BATCH / 2)) {
            spots.samples.clear();
            for (ends, entry) in ends.iter().zip(entries) {
                let [from, to] = ends.map(|end| end.x.clamp(0.0, offset_curve.stretch.length));
                // An offset along the path may push a piece off the section altogether.
                entry.variant = entry.variant.filter(|_| to > from);
                spots.push(offset_curve, from, Side::Leaving, self.offset);
                spots.push(offset_curve, to, Side::Arriving, self.offset);
            }
            spots.find_positions(level, offset_curve, 1.0, positions);
            ends.as_flattened_mut().iter_mut().enumerate().for_each(|(at, end)| *end = positions.get(at));
        }
    }
}
