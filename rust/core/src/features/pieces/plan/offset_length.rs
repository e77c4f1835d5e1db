//! Lengths along an offset curve, and the way back from them to distances along the path.
//!
//! Each part's length comes from its chord and its two half chords, by Richardson's extrapolation.

use glam::{DVec2, DVec3};

use crate::base::memory::List;
use crate::curve::OffsetCurve;
use crate::curve::path::Side;

/// In centimetres: how far a part's halves may differ, and their sum from its chord.
const UNEVEN: f64 = 0.5;
const BENT: f64 = 0.02;
/// In centimetres: beyond this offset, they grow with it.
const NEAR: f64 = 2000.0;
const LEAST_DEPTH: u32 = 1;
const MOST_DEPTH: u32 = 12;

#[derive(Clone, Copy)]
struct Part {
    /// Along the path.
    ends: [f64; 2],
    /// Along the offset curve.
    start: f64,
    length: f64,
    /// The share of its length that lies before the middle of `ends`.
    first_half: f64,
}

pub(super) struct OffsetLength {
    parts: List<Part>,
    /// Multiplies both tolerances, so that an offset curve far from the path needs no more parts than a near one.
    leeway: f64,
}

impl OffsetLength {
    pub(super) fn new(offset_curve: &OffsetCurve, offset: DVec2) -> Self {
        let leeway = ((offset.length() + offset_curve.drives.offset_reach()) / NEAR).max(1.0);
        let (mut measured, length) = (Self { parts: List::new(), leeway }, offset_curve.stretch.length);
        let scale = offset_curve.stretch.path.settings.distance_scale;
        let at = |distance, side| offset_curve.position(distance, side, offset) * scale;
        for place in offset_curve.stretch.places(0.0, length) {
            let (from, to) = (place.from.max(0.0), place.to.min(length));
            measured.add(&at, [from, to], [at(from, Side::Leaving), at(to, Side::Arriving)], 0);
        }
        measured
    }

    fn add(&mut self, at: &impl Fn(f64, Side) -> DVec3, ends @ [from, to]: [f64; 2], [a, c]: [DVec3; 2], depth: u32) {
        let middle = from.midpoint(to);
        let b = at(middle, Side::Leaving);
        let (first, second) = (a.distance(b), b.distance(c));
        let excess = first + second - a.distance(c);
        let is_rough = (first - second).abs() > UNEVEN * self.leeway || excess > BENT * self.leeway;
        if depth < LEAST_DEPTH || (depth < MOST_DEPTH && is_rough) {
            self.add(at, [from, middle], [a, b], depth + 1);
            return self.add(at, [middle, to], [b, c], depth + 1);
        }
        let first_half = (first / (first + second).max(f64::MIN_POSITIVE)).clamp(0.3, 0.7);
        self.parts.push(Part { ends, start: self.total(), length: first + second + excess / 3.0, first_half });
    }

    pub(super) fn total(&self) -> f64 {
        self.parts.last().map_or(0.0, |last| last.start + last.length)
    }

    /// Past the offset curve's end it goes on at the last part's pace.
    pub(super) fn distance(&self, along_lane: f64) -> f64 {
        let part = self.parts[self.parts.partition_point(|part| part.start <= along_lane).saturating_sub(1)];
        let share = ((along_lane - part.start) / part.length.max(1e-9)).min(1e9);
        // The parabola through both ends and the middle.
        let bulge = (0.5 - part.first_half) / (part.first_half * (1.0 - part.first_half));
        let share = share + bulge * (share * (1.0 - share)).max(0.0);
        part.ends[0] + (part.ends[1] - part.ends[0]) * share
    }
}
