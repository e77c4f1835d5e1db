//! The vertical alignment: from the ground's heights to a road's. All heights here are whole numbers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::memory::{List, granted, list};
use crate::curve::shape::marks::{PER_CENTIMETRE, Ruler};

/// A height counts this many to the centimetre.
pub(super) const PER_HEIGHT: f64 = 4096.0;
/// The way up or down to a pinned point is at least this many times as long as it is high.
const RAMP: f64 = 10.0;

/// A place on the ruler whose height is given.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub place: usize,
    pub height: i64,
}

pub(super) struct Grading<'a> {
    pub ruler: &'a Ruler,
    /// These are in order.
    pub pins: &'a [Pin],
    /// In centimetres.
    pub smooth: f64,
    /// This is the tangent of the steepest slope.
    pub steepest: Option<f64>,
}

impl Grading<'_> {
    /// Gives a height for each place on the ruler.
    pub(super) fn heights(&self, ground: &[i64]) -> List<i64> {
        // Two such windows weigh the ground as one of the whole width does. The second rounds what the limit leaves.
        let width = self.smooth * std::f64::consts::FRAC_1_SQRT_2;
        let mut heights = self.limited(self.through_pins(self.ruler.smoothed(ground, width)));
        heights = self.through_pins(self.ruler.smoothed(&heights, width));
        if !self.pins.is_empty() {
            heights = self.limited(heights);
        }
        if let Some(lap) = self.ruler.lap {
            // A limit that binds all the way round may leave the laps apart.
            let seam = [lap, 2 * lap].map(|place| Pin { place, height: heights[lap] });
            self.hold_to(&seam, &mut heights);
        }
        heights
    }

    /// Gives the most that the height may change by from a place to the next.
    fn most_rise(&self, place: usize) -> i64 {
        let run = (self.ruler.at[place + 1] - self.ruler.at[place]) as f64;
        self.steepest.map_or(i64::MAX >> 8, |tangent| (run * tangent * (PER_HEIGHT / PER_CENTIMETRE)) as i64)
    }

    /// Eases the heights up or down to each pin.
    fn through_pins(&self, mut heights: List<i64>) -> List<i64> {
        let at = &self.ruler.at;
        let lifts: List<_> = self.pins.iter().map(|pin| (pin.height - heights[pin.place]) as f64).collect();
        for (index, (pin, &lift)) in self.pins.iter().zip(&lifts).enumerate() {
            let reach = self.smooth.max(RAMP * lift.abs() / PER_HEIGHT) * PER_CENTIMETRE;
            // A pin's lift ends at its neighbours, so each gets just its own.
            let neighbours = [index.wrapping_sub(1), index + 1].map(|other| self.pins.get(other).map(|pin| pin.place));
            let places = neighbours[0].map_or(0, |place| place + 1)..neighbours[1].unwrap_or(at.len());
            for place in places {
                let neighbour = neighbours[usize::from(place > pin.place)];
                let reach = neighbour.map_or(reach, |other| reach.min(at[other].abs_diff(at[pin.place]) as f64));
                let near = (1.0 - at[place].abs_diff(at[pin.place]) as f64 / reach.max(1.0)).max(0.0);
                heights[place] += (lift * near * near * (3.0 - 2.0 * near)).round() as i64;
            }
        }
        heights
    }

    /// Moves each height as little as it takes for every pin to be reached within the slope.
    fn hold_to(&self, pins: &[Pin], heights: &mut [i64]) {
        const FREE: [i64; 2] = [i64::MIN >> 2, i64::MAX >> 2];
        let (mut bounds, last) = (list![FREE; heights.len()], heights.len() - 1);
        pins.iter().for_each(|pin| bounds[pin.place] = [pin.height; 2]);
        let steps = (0..last).map(|place| (place, place + 1)).chain((0..last).rev().map(|place| (place + 1, place)));
        for (from, to) in steps {
            let ([low, high], rise) = (bounds[from], self.most_rise(from.min(to)));
            bounds[to] = [bounds[to][0].max(low - rise), bounds[to][1].min(high + rise)];
        }
        heights.iter_mut().zip(&bounds).for_each(|(height, [low, high])| *height = (*height).max(*low).min(*high));
        pins.iter().for_each(|pin| heights[pin.place] = pin.height);
    }

    /// Gives the heights within the slope whose differences from `wanted` have the least sum, which is the least
    /// earth to move.
    fn limited(&self, mut wanted: List<i64>) -> List<i64> {
        if self.steepest.is_none() {
            return wanted;
        }
        if !self.pins.is_empty() {
            self.hold_to(self.pins, &mut wanted);
        }

        // The least cost so far is a convex function of the last height. The heaps hold its kinks on either side of
        // its minimum, and each step moves the two sides apart by what the slope allows.
        let (mut below, mut above, mut spread) = (BinaryHeap::new(), BinaryHeap::new(), 0);
        granted(below.try_reserve(wanted.len() + 1).and(above.try_reserve(wanted.len() + 1)));
        let mut heights = List::with_capacity(wanted.len());
        for (place, &height) in wanted.iter().enumerate() {
            spread += place.checked_sub(1).map_or(0, |before| self.most_rise(before));
            below.push(height + spread);
            above.extend(below.pop().map(|kink| Reverse(kink - 2 * spread)));
            above.push(Reverse(height - spread));
            below.extend(above.pop().map(|Reverse(kink)| kink + 2 * spread));
            let middle = below.peek().zip(above.peek()).map(|(low, Reverse(high))| (low + high) >> 1);
            heights.push(middle.unwrap_or(height));
        }
        for place in (0..heights.len() - 1).rev() {
            let (next, rise) = (heights[place + 1], self.most_rise(place));
            heights[place] = heights[place].clamp(next - rise, next + rise);
        }

        if !self.pins.is_empty() {
            self.hold_to(self.pins, &mut heights);
        }
        heights
    }
}
