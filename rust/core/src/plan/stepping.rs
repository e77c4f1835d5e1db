//! How many pieces a section has, and where each lies. Distances are from the section's start.

use std::ops::Range;

use super::PieceKind;
use crate::limits::MIN_STEP;
use crate::path::SAME_PLACE;

/// In centimetres. Within it, `f32` is good to about 0.002 cm.
const MAX_TILE_LENGTH: f64 = 20_000.0;
const MAX_TILE_PIECES: f64 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stepping {
    pub kind: PieceKind,
    pub step: f64,
    pub spacing: f64,
    /// Where piece 0 lies: a Line piece's centre, a Curve piece's start, or an actor.
    pub first: f64,
    /// How far before its place a Curve piece's random offset may start it.
    pub slack: f64,
    /// A tile is this many ordinals. It is placed as one, and gives one run to each of its groups.
    pub tile_pieces: u32,
}

impl Stepping {
    /// `distance_scale` is the least of its three parts.
    pub(super) fn new(kind: PieceKind, length: f64, spacing: f64, first: f64, distance_scale: f64) -> Self {
        let step = length + spacing;
        let tile_pieces = (MAX_TILE_LENGTH * distance_scale / step.max(MIN_STEP)).clamp(1.0, MAX_TILE_PIECES) as u32;
        Self { kind, step, spacing, first, slack: 0.0, tile_pieces }
    }

    fn is_single(&self) -> bool {
        self.kind == PieceKind::Actor && self.step == 0.0
    }

    pub(crate) fn is_too_small(&self) -> bool {
        self.step < MIN_STEP && !self.is_single()
    }

    /// `end_is_taken` says that the piece which would start exactly at the section's end belongs to another section.
    pub(super) fn count(&self, length: f64, end_is_taken: bool) -> u64 {
        if self.is_single() {
            return 1;
        }
        let steps = ((length + SAME_PLACE) / self.step) as u64;
        let last = steps as f64 * self.step;
        let is_sliver = self.kind == PieceKind::Segment && last + self.first - self.slack > length - MIN_STEP;
        let is_repeat = end_is_taken && steps > 0 && last >= length - SAME_PLACE;
        steps + u64::from(!is_sliver && !is_repeat)
    }

    /// Not yet clamped to the section.
    #[inline(always)]
    pub(crate) fn distance(&self, ordinal: u32) -> f64 {
        f64::from(ordinal) * self.step + self.first
    }

    /// The distance that ranges test.
    pub(super) fn reference(&self, ordinal: u32, length: f64) -> f64 {
        match self.kind {
            PieceKind::Instance => self.distance(ordinal).clamp(0.0, length),
            PieceKind::Segment | PieceKind::Actor => f64::from(ordinal) * self.step,
        }
    }

    pub(crate) fn tile_count(&self, count: u32) -> u32 {
        count.div_ceil(self.tile_pieces)
    }

    pub(crate) fn tile(&self, tile: u32, count: u32) -> Range<u32> {
        let start = tile * self.tile_pieces;
        start..start.saturating_add(self.tile_pieces).min(count)
    }
}
