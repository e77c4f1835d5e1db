//! How a layer shares out a section, and the closed forms for pieces of one length.

use std::ops::Range;

use super::pieces::{Even, Pieces};
use super::variants::Variants;
use super::{PieceKind, SectionPlan};
use crate::WarningCode;
use crate::limits::MIN_STEP;
use crate::memory::List;
use crate::path::SAME_PLACE;
use crate::settings::{Align, Fit, Fitting, Measure, Role};

/// In centimetres. Within it, `f32` is good to about 0.002 cm.
const MAX_TILE_LENGTH: f64 = 20_000.0;
const MAX_TILE_PIECES: f64 = 2048.0;

pub(super) type Notes = List<(WarningCode, String)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stepping {
    /// Of the ordinary pieces.
    pub kind: PieceKind,
    pub fit: Fit,
    pub align: Align,
    /// Pieces take no room, and stand `spacing` apart.
    pub is_pivots: bool,
    pub spacing: f64,
    pub jitter: f64,
    pub start_jitter: f64,
    /// The layer's offset along the path.
    pub shift: f64,
    pub is_on_lane: bool,
    /// How far before its place a Curve piece's own or random offset may start it.
    pub slack: f64,
    /// The least and the greatest, before jitter.
    pub steps: [f64; 2],
    /// The one variant, if every piece is that and their places have a closed form.
    pub even: Option<usize>,
    /// A tile is this many ordinals. It is placed as one, and gives one run to each of its groups and variants.
    pub tile_pieces: u32,
}

impl Stepping {
    /// `distance_scale` is the least of its three parts.
    pub(super) fn new(
        kind: PieceKind,
        fitting: &Fitting,
        [spacing, shift]: [f64; 2],
        variants: &Variants,
        distance_scale: f64,
        notes: &mut Notes,
    ) -> Self {
        let (is_pivots, spacing) = (fitting.step.is_some(), fitting.step.unwrap_or(spacing));
        let steps = variants.ordinary().map(|index| spacing + if is_pivots { 0.0 } else { variants[index].length });
        let steps = steps.fold([f64::INFINITY, 0.0], |[least, most], step| [least.min(step), step.max(most)]);
        let mut jitter = fitting.step_jitter;
        if jitter > steps[0] && steps[0] >= MIN_STEP {
            let message = format!("a jitter of {jitter} cm is larger than the step, so it is cut to {} cm", steps[0]);
            notes.push((WarningCode::JitterTooLarge, message));
            jitter = steps[0];
        }
        let is_on_lane = fitting.measure == Measure::Offset;
        let needs_list = fitting.fit == Fit::Chord || (fitting.fit == Fit::Drop && variants.has(Role::Filler));
        let tile_pieces = MAX_TILE_LENGTH * distance_scale / steps[1].max(MIN_STEP);
        Self {
            kind,
            fit: fitting.fit,
            align: fitting.align,
            is_pivots,
            spacing,
            jitter,
            start_jitter: fitting.start_jitter,
            shift,
            is_on_lane,
            slack: variants.iter().map(|variant| variant.placing.random.offset.x.reach()).fold(0.0, f64::max),
            steps,
            even: variants
                .only_ordinary()
                .filter(|_| is_pivots && spacing == 0.0 || jitter == 0.0 && !is_on_lane && !needs_list),
            tile_pieces: tile_pieces.clamp(1.0, MAX_TILE_PIECES) as u32,
        }
    }

    fn is_single(&self) -> bool {
        self.is_pivots && self.spacing == 0.0 && self.even.is_some()
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.steps[0] < MIN_STEP && !self.is_single()
    }

    /// Whether a piece that would start exactly at the section's end repeats one that starts there.
    pub(super) fn end_is_taken(&self, plan: &SectionPlan) -> bool {
        plan.end_is_taken || (self.is_pivots && plan.edges[1] == super::Edge::Seam && plan.joined()[1])
    }

    /// Whether a piece that starts at `start` is left out of a section that is only clamped or cut.
    pub(super) fn is_past_end(&self, start: f64, length: f64, plan: &SectionPlan) -> bool {
        let is_sliver = self.kind == PieceKind::Segment && start + self.shift - self.slack > length - MIN_STEP;
        let is_repeat = self.end_is_taken(plan) && start > 0.0 && start >= length - SAME_PLACE;
        is_sliver || is_repeat || start > length + SAME_PLACE
    }

    /// How much of what `drop` leaves comes before the first piece.
    pub(super) fn lead(&self, left: f64) -> f64 {
        match self.align {
            Align::Start => 0.0,
            Align::Center => left * 0.5,
            Align::End => left,
        }
    }

    /// The pieces of a section of `length`, if all are `piece_length` long. At most `room` are kept.
    pub(super) fn even(&self, piece_length: f64, plan: &SectionPlan, length: f64, room: u64) -> Pieces {
        let piece = if self.is_pivots { 0.0 } else { piece_length };
        let step = piece + self.spacing;
        // A ring has a gap after its last piece too.
        let last_gap = if plan.is_ring() { 0.0 } else { self.spacing };
        let (mut stretch, mut lead) = (1.0, 0.0);
        let wanted = match self.fit {
            _ if self.is_single() => 1,
            Fit::Stretch | Fit::Drop => {
                let steps = (length + last_gap + SAME_PLACE) / step;
                let least = if self.is_pivots && !plan.is_ring() { 2 } else { 1 };
                let count = if self.fit == Fit::Drop { steps as u64 } else { ((steps + 0.5) as u64).max(least) };
                let filled = count as f64 * step - last_gap;
                if self.fit == Fit::Drop {
                    lead = self.lead(length - filled);
                } else if filled >= MIN_STEP {
                    stretch = length / filled;
                }
                let last = count.saturating_sub(1) as f64 * step * stretch + lead;
                count - u64::from(count > 0 && self.is_pivots && self.is_past_end(last, length, plan))
            }
            _ => {
                let steps = ((length + SAME_PLACE) / step) as u64;
                steps + u64::from(!self.is_past_end(steps as f64 * step, length, plan))
            }
        };
        let first = lead + self.shift + if self.kind == PieceKind::Segment { 0.0 } else { piece * stretch * 0.5 };
        let even = Even { step: step * stretch, first, spacing: self.spacing * stretch };
        let stretch = if self.is_pivots { 1.0 } else { stretch };
        Pieces { count: wanted.min(room) as u32, wanted, even, stretch, table: None }
    }

    pub(crate) fn tile_count(&self, count: u32) -> u32 {
        count.div_ceil(self.tile_pieces)
    }

    pub(crate) fn tile(&self, tile: u32, count: u32) -> Range<u32> {
        let start = tile * self.tile_pieces;
        start..start.saturating_add(self.tile_pieces).min(count)
    }
}
