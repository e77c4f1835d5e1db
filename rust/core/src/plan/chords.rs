//! Lists rigid pieces whose ends both lie on the lane, each from where the last one ended.

use glam::{DVec2, DVec3};

use super::listing::TOUCHING;
use super::pieces::{Entry, Table};
use super::{Draws, Rules};
use crate::path::Side;
use crate::path::cubic::bisect;
use crate::site::Lane;

/// In centimetres: how far a chord's length may be off.
const TOLERANCE: f64 = 1e-3;
/// A guess that is off by more than this corrects the pace.
const DRIFT: f64 = 2e-5;
/// The search moves on by at least this share of a chord, so that nothing stalls in a coil narrower than one.
const LEAST_STRIDE: f64 = 1.0 / 64.0;
/// Guesses that are worked out side by side.
const ABREAST: usize = 8;
const MOST_REFINEMENTS: usize = 80;

/// A place on the lane.
#[derive(Clone, Copy)]
struct Post {
    distance: f64,
    position: DVec3,
}

struct Walker<'a, 'path> {
    lane: &'a Lane<'path>,
    offset: DVec2,
    /// With an up, chords are measured as seen from above.
    level: Option<DVec3>,
    /// The last chord's distance along the path for each unit of its length.
    pace: f64,
    /// The last guess needed no correction.
    is_steady: bool,
}

impl Walker<'_, '_> {
    #[inline]
    fn post(&self, distance: f64) -> Post {
        let distance = distance.min(self.lane.stretch.length);
        Post { distance, position: self.lane.position(distance, Side::Leaving, self.offset) }
    }

    #[inline(always)]
    fn between(&self, from: DVec3, to: DVec3) -> f64 {
        self.level.map_or_else(|| to - from, |up| (to - from).reject_from_normalized(up)).length()
    }

    /// Gives `add` up to `most` chords of one length along the path itself, for as long as the guesses on one leaf hold.
    /// Returns where the last ends. One guess at a time would wait for the one before.
    #[inline(never)]
    fn glide(&self, mut start: Post, length: f64, most: usize, mut add: impl FnMut(Post, Post)) -> Post {
        let (leaf, stride) = (self.lane.stretch.place(start.distance, Side::Leaving), length * self.pace);
        for _ in 0..most / ABREAST {
            let distances: [f64; ABREAST] = std::array::from_fn(|i| start.distance + stride * (i + 1) as f64);
            if distances[ABREAST - 1] >= leaf.to.min(self.lane.stretch.length) {
                break;
            }
            for (distance, position) in distances.into_iter().zip(leaf.positions(distances)) {
                if (self.between(start.position, position) - length).abs() > DRIFT {
                    return start;
                }
                add(start, Post { distance, position });
                start = Post { distance, position };
            }
        }
        start
    }

    /// The first place after `start` that is `length` from it, if there is one.
    fn reach(&mut self, start: Post, length: f64) -> Option<Post> {
        let guess = self.post(start.distance + length * self.pace);
        let excess = self.between(start.position, guess.position) - length;
        self.is_steady = excess.abs() <= DRIFT;
        if excess.abs() <= TOLERANCE {
            self.pace -= self.pace * excess / length;
            return Some(guess);
        }
        let found = self.search(start, length, guess, excess)?;
        let pace = (found.distance - start.distance) / length;
        // A longer stride could step over a hairpin.
        self.pace = if (0.5..1.1).contains(&pace) { pace } else { 1.0 };
        Some(found)
    }

    fn search(&self, start: Post, length: f64, mut far: Post, mut excess: f64) -> Option<Post> {
        let excess_at = |post: Post| self.between(start.position, post.position) - length;
        let mut near = self.post(start.distance);
        let mut shortfall = excess_at(near);
        if shortfall >= 0.0 {
            return Some(self.across_jump(start, length, start.position, near));
        }
        while excess < -TOLERANCE {
            if far.distance >= self.lane.stretch.length {
                return None;
            }
            (near, shortfall) = (far, excess);
            let least = length.max(far.distance - start.distance) * LEAST_STRIDE;
            far = self.post(far.distance + (-excess).max(least));
            excess = excess_at(far);
        }
        // False position, with halving in turn so that it always closes in.
        for round in 0..MOST_REFINEMENTS {
            if excess.abs() <= TOLERANCE {
                return Some(far);
            }
            let share = if round % 3 == 2 { 0.5 } else { shortfall / (shortfall - excess) };
            let middle = self.post(near.distance + (far.distance - near.distance) * share);
            match excess_at(middle) {
                short if short < -TOLERANCE => (near, shortfall) = (middle, short),
                long => (far, excess) = (middle, long),
            }
        }
        Some(self.across_jump(start, length, near.position, far))
    }

    /// Where a lane jumps, at a bevel or a channel's step, it is the straight line from `before` to `after`.
    fn across_jump(&self, start: Post, length: f64, before: DVec3, after: Post) -> Post {
        let is_short = |share| self.between(start.position, before.lerp(after.position, share)) < length;
        Post { position: before.lerp(after.position, bisect(0.0, 1.0, is_short)), ..after }
    }
}

impl Rules {
    /// Lists at most `most` pieces.
    pub(super) fn list_chords(&self, lane: &Lane, draws: Draws, is_ring: bool, most: usize, table: &mut Table) {
        let level = lane.level.or(self.vertical_align.then_some(DVec3::Z));
        let mut walker = Walker { lane, offset: self.offset, level, pace: 1.0, is_steady: false };
        let may_glide =
            lane.is_path(self.offset) && self.stepping.jitter == 0.0 && self.variants.only_ordinary().is_some();
        let add = |table: &mut Table, variant: u16, start: Post, end: Post| {
            table.entries.push(Entry {
                at: start.distance.midpoint(end.distance),
                end: end.distance,
                variant: Some(variant),
            });
            table.ends.push([start.position, end.position]);
        };

        let mut start = walker.post(self.stepping.shift.max(0.0));
        let (last, mut covered) = (walker.post(f64::INFINITY), start);
        while let Some(next) = self.next(draws, table.entries.len() as u32) {
            if table.entries.len() == most {
                return;
            }
            let Some(mut end) = walker.reach(start, next.length) else { break };
            add(table, next.variant as u16, start, end);
            if may_glide && walker.is_steady && next.step == next.length {
                let room = most - table.entries.len();
                end = walker.glide(end, next.length, room, |start, end| add(table, next.variant as u16, start, end));
            }
            covered = end;
            match if next.step == next.length { Some(end) } else { walker.reach(start, next.step) } {
                Some(after) => start = after,
                None => return,
            }
        }
        let gap = walker.between(start.position, last.position);
        let kept = gap - if is_ring { self.stepping.spacing } else { 0.0 };
        if walker.between(covered.position, last.position) > TOUCHING
            && gap > TOUCHING
            && let Some(filler) = self.fill_gap(table, start.distance, kept)
        {
            add(table, filler, start, Post { position: start.position.lerp(last.position, kept / gap), ..last });
        }
    }
}
