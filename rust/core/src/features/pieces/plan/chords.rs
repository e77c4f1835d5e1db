//! Lists rigid pieces whose ends both lie on the offset curve, each from where the last one ended.
//!
//! On a smooth offset curve, a whole batch of posts is guessed, sampled and corrected at once. Wherever that fails to settle,
//! as at a corner or a hairpin, a search finds the next post by itself.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::listing::{Next, TOUCHING};
use super::pieces::{Entry, Table};
use super::{Footwork, Planned};
use crate::base::simd::{BATCH, SimdLevel};
use crate::curve::OffsetCurve;
use crate::curve::path::Side;
use crate::curve::path::cubic::bisect;
use crate::model::settings::Role;

/// In centimetres: how far a chord's length may be off.
const TOLERANCE: f64 = 1e-3;
/// In centimetres: how far a chord of a batch may be off. It is tighter, since a batch's errors have one sign and add up.
const DRIFT: f64 = 2e-5;
/// The search moves on by at least this share of a chord, so that nothing stalls in a coil narrower than one.
const LEAST_STRIDE: f64 = 1.0 / 64.0;
/// A guess is given up if the path runs this much faster or slower than the chords, since it could step over a hairpin.
const PACES: Range<f64> = 0.5..1.1;
/// A batch that settles no post in this many rounds is given up.
const MOST_ROUNDS: usize = 5;
/// After a batch has failed, the next has this many guesses.
const FEWEST_GUESSES: usize = 4;
const MOST_REFINEMENTS: usize = 80;

/// A place on the offset curve.
#[derive(Clone, Copy)]
struct Post {
    distance: f64,
    position: DVec3,
}

struct Walker<'a, 'path> {
    offset_curve: &'a OffsetCurve<'path>,
    offset: DVec2,
    /// With an up, chords are measured as seen from above.
    level: Option<DVec3>,
    /// The last chord's distance along the path for each unit of its length.
    pace: f64,
    /// How many posts the next batch guesses. It doubles while batches settle.
    guesses: usize,
}

impl Walker<'_, '_> {
    #[inline]
    fn post(&self, distance: f64) -> Post {
        let distance = distance.min(self.offset_curve.stretch.length);
        Post { distance, position: self.offset_curve.position(distance, Side::Leaving, self.offset) }
    }

    #[inline(always)]
    fn between(&self, from: DVec3, to: DVec3) -> f64 {
        self.level.map_or_else(|| to - from, |up| (to - from).reject_from_normalized(up)).length()
    }

    /// Finds the posts after `start` that are `steps` apart, for as long as they settle. Returns how many it found.
    fn chain(
        &mut self,
        level: SimdLevel,
        start: Post,
        steps: &[f64],
        footwork: &mut Footwork,
        posts: &mut [Post],
    ) -> usize {
        let (Footwork { spots, positions, .. }, mut distance) = (footwork, start.distance);
        for (post, step) in posts.iter_mut().zip(steps) {
            distance += step * self.pace;
            post.distance = distance;
        }
        let (mut settled, mut count, mut rounds) = (0, steps.len(), 0);
        while settled < count && rounds < MOST_ROUNDS {
            spots.samples.clear();
            for post in posts[settled..count].iter().take_while(|post| post.distance < self.offset_curve.stretch.length)
            {
                spots.push(self.offset_curve, post.distance, Side::Leaving, self.offset);
            }
            let positions = if self.offset == DVec2::ZERO && self.offset_curve.drives.is_empty() {
                spots.samples.sample_positions(level, &self.offset_curve.stretch);
                spots.samples.positions()
            } else {
                spots.find_positions(level, self.offset_curve, 1.0, positions);
                &*positions
            };
            (count, rounds) = (settled + spots.samples.len(), rounds + 1);

            // Each chord is scaled to its right length, and the later posts move along with it.
            let first = settled;
            let mut last = first.checked_sub(1).map_or(start, |before| posts[before]);
            let mut corrected = last.distance;
            for i in first..count {
                let post = Post { distance: posts[i].distance, position: positions.get(i - first) };
                let chord = self.between(last.position, post.position);
                let pace = (post.distance - last.distance) / chord;
                if !PACES.contains(&pace) {
                    count = i;
                    break;
                }
                if i == settled && (chord - steps[i]).abs() <= DRIFT {
                    (posts[i], corrected, self.pace) = (post, post.distance, pace);
                    (settled, rounds) = (i + 1, rounds.min(1));
                } else {
                    corrected += steps[i] * pace;
                    posts[i].distance = corrected;
                }
                last = post;
            }
        }
        self.guesses = if settled == steps.len() { (2 * self.guesses).min(BATCH) } else { FEWEST_GUESSES };
        settled
    }

    /// The first place after `start` that is `length` from it, if there is one.
    fn reach(&mut self, start: Post, length: f64) -> Option<Post> {
        let guess = self.post(start.distance + length * self.pace);
        let excess = self.between(start.position, guess.position) - length;
        if excess.abs() <= TOLERANCE {
            self.pace -= self.pace * excess / length;
            return Some(guess);
        }
        let found = self.search(start, length, guess, excess)?;
        let pace = (found.distance - start.distance) / length;
        self.pace = if PACES.contains(&pace) { pace } else { 1.0 };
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
            if far.distance >= self.offset_curve.stretch.length {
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

    /// Where an offset curve jumps, at a bevel or a channel's step, it is the straight line from `before` to `after`.
    fn across_jump(&self, start: Post, length: f64, before: DVec3, after: Post) -> Post {
        let is_short = |share| self.between(start.position, before.lerp(after.position, share)) < length;
        Post { position: before.lerp(after.position, bisect(0.0, 1.0, is_short)), ..after }
    }
}

impl Planned<'_> {
    /// Lists at most `most` pieces.
    pub(super) fn list_chords(
        &self,
        offset_curve: &OffsetCurve,
        most: usize,
        footwork: &mut Footwork,
        table: &mut Table,
    ) {
        let (rules, draws) = (self.rules(), self.draws(Role::Ordinary));
        let level = offset_curve.level.or(rules.vertical_align.then_some(DVec3::Z));
        let mut walker = Walker { offset_curve, offset: rules.offset, level, pace: 1.0, guesses: 4 * FEWEST_GUESSES };
        let add = |table: &mut Table, variant: u16, start: Post, end: Post| {
            table.entries.push(Entry {
                at: start.distance.midpoint(end.distance),
                end: end.distance,
                variant: Some(variant),
            });
            table.ends.push([start.position, end.position]);
        };

        let mut start = walker.post(rules.stepping.shift_in(self.plan).max(0.0));
        let (last, mut covered) = (walker.post(f64::INFINITY), start);
        let (mut nexts, mut steps, mut posts) =
            ([Next { variant: 0, length: 0.0, step: 0.0 }; BATCH], [0.0; BATCH], [start; BATCH]);
        'pieces: loop {
            let upcoming = (table.entries.len() as u32..).map_while(|ordinal| rules.next(draws, ordinal));
            let mut count = 0;
            for next in upcoming.take(walker.guesses) {
                (nexts[count], steps[count], count) = (next, next.step, count + 1);
            }
            if count == 0 {
                break;
            }
            // The posts are where the pieces after these start. The first that did not settle is searched for.
            let settled = walker.chain(self.curve.world.simd, start, &steps[..count], footwork, &mut posts);
            for (i, next) in nexts[..count.min(settled + 1)].iter().enumerate() {
                if table.entries.len() == most {
                    return;
                }
                let touches = next.step == next.length;
                if touches && i < settled {
                    add(table, next.variant as u16, start, posts[i]);
                    (start, covered) = (posts[i], posts[i]);
                    continue;
                }
                let after = (i < settled).then_some(posts[i]);
                let Some(end) = walker.reach(start, next.length) else { break 'pieces };
                add(table, next.variant as u16, start, end);
                covered = end;
                match if touches { Some(end) } else { after.or_else(|| walker.reach(start, next.step)) } {
                    Some(after) => start = after,
                    None => return,
                }
            }
        }
        let gap = walker.between(start.position, last.position);
        let kept = gap - if self.plan.is_ring() { rules.stepping.spacing } else { 0.0 };
        if walker.between(covered.position, last.position) > TOUCHING
            && gap > TOUCHING
            && let Some(filler) = rules.fill_gap(table, start.distance, kept)
        {
            add(table, filler, start, Post { position: start.position.lerp(last.position, kept / gap), ..last });
        }
    }
}
