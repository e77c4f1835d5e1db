//! How a layer shares out a section, and the closed forms for pieces of one length.

use std::ops::Range;

use super::pieces::{Even, Pieces};
use super::variants::Variants;
use super::{PieceKind, SectionEnd, SectionPlan};
use crate::WarningCode;
use crate::base::limits::MIN_STEP;
use crate::base::memory::List;
use crate::curve::path::SAME_PLACE;
use crate::model::settings::{Align, Fit, Fitting, Measure, Role};

/// In centimetres. Within it, `f32` is good to about 0.002 cm.
const MAX_TILE_LENGTH: f64 = 20_000.0;
const MAX_TILE_PIECES: f64 = 2048.0;
/// The fit auto squashes a piece with gaps to this share of its length at most, and otherwise leaves the section bare.
const LEAST_SQUASH: f64 = 0.95;

pub(super) type Notes = List<(WarningCode, String)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stepping {
    /// Of the ordinary pieces.
    pub kind: PieceKind,
    pub fit: Fit,
    pub align: Align,
    /// Pieces take no room, and stand `spacing` apart.
    pub is_pivots: bool,
    /// Both ends of each rigid piece lie on the offset curve.
    pub has_chords: bool,
    /// The fit changes only the gaps.
    pub keeps_size: bool,
    /// These say whether the layer has first, last and corner pieces.
    has_caps: [bool; 3],
    /// This is how far rigid pieces reach to the side.
    half_width: f64,
    pub spacing: f64,
    pub jitter: f64,
    pub start_jitter: f64,
    /// The layer's offset along the path.
    pub shift: f64,
    pub is_on_offset: bool,
    /// How far before its place a Curve piece's own or random offset may start it.
    pub slack: f64,
    /// This is how far rigid pieces reach back from the start of their place, and ahead from it.
    reach: [f64; 2],
    /// The least and the greatest, before jitter.
    pub steps: [f64; 2],
    /// The one variant, if every piece is that and their places have a closed form.
    pub even: Option<usize>,
    /// A tile is this many ordinals. It is placed as one, and gives one run to each of its groups and variants.
    pub tile_pieces: u32,
}

/// What a section holds besides its pieces and the gaps between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    /// These are the lengths of the first piece that lie before the section, and of the next section's that lie in it.
    pub solid: [f64; 2],
    /// These are the gaps at the start and at the end, before they are scaled.
    pub gaps: [f64; 2],
}

impl Margins {
    pub(super) fn total(&self) -> f64 {
        self.solid[1] - self.solid[0] + self.gaps[0] + self.gaps[1]
    }
}

/// How a fit spreads a row of pieces over a section.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub piece_scale: f64,
    pub gap_scale: f64,
    /// This is where the first piece starts.
    pub lead: f64,
}

impl Spread {
    pub(super) const NONE: Self = Self { piece_scale: 1.0, gap_scale: 1.0, lead: 0.0 };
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
        let length = |index: usize| if is_pivots { 0.0 } else { variants[index].length };
        let steps = variants.ordinary().map(|index| spacing + length(index));
        let steps = steps.fold([f64::INFINITY, 0.0], |[least, most], step| [least.min(step), step.max(most)]);
        let mut jitter = fitting.step_jitter;
        if jitter > steps[0] && steps[0] >= MIN_STEP {
            let message = format!("a jitter of {jitter} cm is larger than the step, so it is cut to {} cm", steps[0]);
            notes.push((WarningCode::JitterTooLarge, message));
            jitter = steps[0];
        }
        let reach = variants.ordinary().fold([f64::MIN; 2], |[back, ahead], index| {
            let ([from, to], middle) = (variants[index].extent, length(index) * 0.5 + shift);
            [back.max(-middle - from), ahead.max(middle + to)]
        });

        let is_on_offset = fitting.measure == Measure::Offset;
        let keeps_size = matches!(fitting.fit, Fit::Stretch | Fit::Auto) && spacing > 0.0 && !is_pivots;
        let is_rigid_chain = kind == PieceKind::Instance && !keeps_size && !is_pivots;
        let has_chords = fitting.fit == Fit::Chord || (fitting.fit == Fit::Auto && is_rigid_chain);
        let needs_list = has_chords || (fitting.fit == Fit::Drop && variants.has(Role::Filler));
        let tile_pieces = MAX_TILE_LENGTH * distance_scale / steps[1].max(MIN_STEP);
        Self {
            kind,
            fit: fitting.fit,
            align: fitting.align,
            is_pivots,
            has_chords,
            keeps_size,
            has_caps: [Role::First, Role::Last, Role::Corner].map(|role| variants.has(role)),
            half_width: variants.ordinary().map(|index| variants[index].half_width).fold(0.0, f64::max),
            spacing,
            jitter,
            start_jitter: fitting.start_jitter,
            shift,
            is_on_offset,
            slack: variants.iter().map(|variant| variant.placing.random.offset.x.reach()).fold(0.0, f64::max),
            reach,
            steps,
            even: variants
                .only_ordinary()
                .filter(|_| is_pivots && spacing == 0.0 || jitter == 0.0 && !is_on_offset && !needs_list),
            tile_pieces: tile_pieces.clamp(1.0, MAX_TILE_PIECES) as u32,
        }
    }

    fn is_single(&self) -> bool {
        self.is_pivots && self.spacing == 0.0 && self.even.is_some()
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.steps[0] < MIN_STEP && !self.is_single()
    }

    /// Gives the layer's offset along the path, unless the section has slid by that as a whole.
    pub(super) fn shift_in(&self, plan: &SectionPlan) -> f64 {
        if plan.slid_by().is_some() { 0.0 } else { self.shift }
    }

    /// Gives the room that keeps rigid pieces out of a corridor at each end of a section. Fitted ones need none.
    pub(super) fn clearance(&self, plan: &SectionPlan) -> [f64; 2] {
        let is_loose = self.kind == PieceKind::Instance && (self.is_pivots || self.fit == Fit::Clamp);
        // A clamped row is kept clear at its end by leaving pieces out.
        let needs = |end: usize| is_loose && plan.at_corridor[end] && (end == 0 || self.is_pivots);
        [0, 1].map(|end| if needs(end) { (self.reach[end] - plan.padding(end)).max(0.0) } else { 0.0 })
    }

    /// Gives the last place at which a clamped piece may start without reaching into a corridor.
    fn last_clear_start(&self, length: f64, plan: &SectionPlan) -> f64 {
        let is_clamped = self.kind == PieceKind::Instance && self.fit == Fit::Clamp && !self.is_pivots;
        if is_clamped && plan.at_corridor[1] { length + plan.padding(1) - self.reach[1] + MIN_STEP } else { f64::MAX }
    }

    /// Whether a piece that would start exactly at the section's end repeats one that starts there.
    pub(super) fn end_is_taken(&self, plan: &SectionPlan) -> bool {
        plan.end_is_taken || (self.is_pivots && plan.edges[1] == SectionEnd::Seam && plan.joined()[1])
    }

    /// Whether a piece that starts at `start` is left out of a section that is only clamped or cut.
    pub(super) fn is_past_end(&self, start: f64, length: f64, plan: &SectionPlan) -> bool {
        let is_sliver = self.kind == PieceKind::Segment && start + self.shift_in(plan) - self.slack > length - MIN_STEP;
        let is_repeat = self.end_is_taken(plan) && start > 0.0 && start >= length - SAME_PLACE;
        is_sliver || is_repeat || start > (length + SAME_PLACE).min(self.last_clear_start(length, plan))
    }

    /// How much of what `drop` leaves comes before the first piece.
    pub(super) fn lead(&self, left: f64) -> f64 {
        match self.align {
            Align::Start => 0.0,
            Align::Center => left * 0.5,
            Align::End => left,
        }
    }

    /// `first` is the length of the section's first piece.
    pub(super) fn margins(&self, plan: &SectionPlan, first: f64) -> Margins {
        let mut margins = Margins::default();
        if plan.is_ring() {
            margins.gaps[1] = self.spacing;
            return margins;
        }
        // The fit auto doubles no piece. One like a post stands on a joint, unless a first, last or corner piece does.
        // One like a house keeps half a gap from a joint, and at a corner also clear of the next section's.
        let is_post = self.kind != PieceKind::Segment && self.steps[1] < 2.0 * self.spacing;
        for end in (0..2).filter(|_| self.fit == Fit::Auto && (self.keeps_size || self.is_pivots)) {
            let (is_corner, outward) = (plan.edges[end] == SectionEnd::Restart, [-1.0, 1.0][end]);
            let has_cap =
                if plan.edges[end] == SectionEnd::Open { self.has_caps[end] } else { is_corner && self.has_caps[2] };
            if has_cap && (plan.padding(end) < self.spacing * 0.5 || !self.is_pivots) {
                margins.gaps[end] = self.spacing * if is_post { 1.0 } else { 0.5 };
            } else if self.is_pivots || !plan.joined()[end] {
                continue;
            } else if is_post {
                (margins.solid[end], margins.gaps[end]) = (first * 0.5, self.spacing * end as f64);
            } else {
                (margins.solid[end], margins.gaps[end]) =
                    (if is_corner { self.half_width * outward } else { 0.0 }, self.spacing * 0.5);
            }
        }
        margins
    }

    /// Gives the fewest pieces that a fit which fills its section wants: with gaps, one for each bare end.
    pub(super) fn least(&self, plan: &SectionPlan, margins: &Margins, length: f64) -> u64 {
        if self.fit == Fit::Auto && (self.is_pivots || self.keeps_size) && !plan.is_ring() {
            let bare_ends = margins.gaps.iter().filter(|&&gap| gap == 0.0).count() as u64;
            let is_short = length < 0.5 * self.steps[0] && !plan.joined()[1];
            let is_flanked = margins.gaps == [self.spacing; 2];
            return if is_flanked { 0 } else { bare_ends.clamp(1, if is_short { 1 } else { 2 }) };
        }
        if (self.is_pivots && !plan.is_ring()) || (self.keeps_size && margins.gaps[1] == 0.0) { 2 } else { 1 }
    }

    /// Says whether `count` pieces that are `solid` long together are too many to keep their size in a section.
    pub(super) fn is_crowded(&self, count: u64, solid: f64, margins: &Margins, length: f64) -> bool {
        let solid = solid + margins.solid[1] - margins.solid[0];
        let squash = if count > 1 {
            1.0
        } else if self.fit == Fit::Auto {
            LEAST_SQUASH
        } else {
            0.0
        };
        self.keeps_size && count > 0 && solid * squash > length + SAME_PLACE
    }

    /// Fills a section of `length` with pieces and inner gaps of these total lengths.
    pub(super) fn spread(&self, [solid, gaps]: [f64; 2], margins: &Margins, length: f64) -> Spread {
        let (solid, gaps) = (solid + margins.solid[1] - margins.solid[0], gaps + margins.gaps[0] + margins.gaps[1]);
        let (piece_scale, gap_scale) = match self.keeps_size {
            false if solid + gaps >= MIN_STEP => (length / (solid + gaps), length / (solid + gaps)),
            false => return Spread::NONE,
            true if solid > length => (length / solid, 0.0),
            true if gaps > 0.0 => (1.0, (length - solid) / gaps),
            true => return Spread { lead: (length - solid) * 0.5, ..Spread::NONE },
        };
        Spread { piece_scale, gap_scale, lead: margins.gaps[0] * gap_scale - margins.solid[0] * piece_scale }
    }

    /// The pieces of a section of `length`, if all are `piece_length` long. At most `room` are kept.
    pub(super) fn even(&self, piece_length: f64, plan: &SectionPlan, length: f64, room: u64) -> Pieces {
        let piece = if self.is_pivots { 0.0 } else { piece_length };
        let (step, margins, mut spread) = (piece + self.spacing, self.margins(plan, piece), Spread::NONE);
        let wanted = match self.fit {
            _ if self.is_single() => 1,
            Fit::Stretch | Fit::Auto | Fit::Drop => {
                let steps = (length + self.spacing - margins.total() + SAME_PLACE) / step;
                let mut count = steps as u64;
                if self.fit == Fit::Drop {
                    spread.lead = self.lead(length - (count as f64 * step - self.spacing + margins.total()));
                } else {
                    count = ((steps + 0.5) as u64).max(self.least(plan, &margins, length));
                    while self.is_crowded(count, count as f64 * piece, &margins, length) {
                        count -= 1;
                    }
                    let gaps = count.saturating_sub(1) as f64 * self.spacing;
                    spread = self.spread([count as f64 * piece, gaps], &margins, length);
                }
                let last = count.saturating_sub(1) as f64 * step * spread.gap_scale + spread.lead;
                count - u64::from(count > 0 && self.is_pivots && self.is_past_end(last, length, plan))
            }
            _ => {
                let steps = ((length + SAME_PLACE).min(self.last_clear_start(length, plan)) / step) as u64;
                steps + u64::from(!self.is_past_end(steps as f64 * step, length, plan))
            }
        };
        let (piece, spacing) = (piece * spread.piece_scale, self.spacing * spread.gap_scale);
        let first = spread.lead + self.shift_in(plan) + if self.kind == PieceKind::Segment { 0.0 } else { piece * 0.5 };
        let stretch = if self.is_pivots { 1.0 } else { spread.piece_scale };
        let even = Even { step: piece + spacing, first, spacing };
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
