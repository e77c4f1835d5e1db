//! Sets of intervals of the path.

use std::ops::Deref;

use crate::base::hash::hash;
use crate::base::invariant;
use crate::base::memory::{ShortList, stable_sort};
use crate::curve::path::{Path, SLIVER, Ticks};

/// An interval of the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub from: Ticks,
    pub to: Ticks,
    /// A name for each end, that stays when other parts of the path change. A section that starts there takes it.
    pub anchors: [u64; 2],
    /// Says which of its ends a corridor makes.
    pub at_corridor: [bool; 2],
    /// Says at which of its ends a verge carries on round a junction's corner, with no cap and no padding.
    pub is_joined: [bool; 2],
}

impl Leg {
    pub(crate) fn new(from: Ticks, to: Ticks) -> Self {
        Self { from, to, anchors: [0; 2], at_corridor: [false; 2], is_joined: [false; 2] }
    }

    /// Gives one of its ends the place and the kind of an end of another leg.
    fn take_end(&mut self, end: usize, other: &Self, others_end: usize) {
        *[&mut self.from, &mut self.to][end] = [other.from, other.to][others_end];
        (self.anchors[end], self.at_corridor[end]) = (other.anchors[others_end], other.at_corridor[others_end]);
        self.is_joined[end] = other.is_joined[others_end];
    }
}

/// In order, and with more than a sliver between any two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Legs(ShortList<Leg, 2>);

impl Deref for Legs {
    type Target = [Leg];

    fn deref(&self) -> &[Leg] {
        &self.0
    }
}

impl Legs {
    pub(crate) fn whole(path: &Path) -> Self {
        Self([Leg::new(0, path.length())].into_iter().collect())
    }

    pub(crate) fn is_whole(&self, path: &Path) -> bool {
        matches!(self[..], [Leg { from: 0, to, .. }] if to == path.length())
    }

    /// What lies between them, without their ends.
    pub(crate) fn gaps(&self, path: &Path) -> impl Iterator<Item = [Ticks; 2]> {
        let (starts, ends) = (self.iter().map(|leg| leg.to + SLIVER), self.iter().map(|leg| leg.from - SLIVER));
        [0].into_iter().chain(starts).zip(ends.chain([path.length()])).filter(|(from, to)| from <= to).map(Into::into)
    }

    /// Ends within a sliver of the path's move onto them.
    pub(crate) fn union(legs: impl IntoIterator<Item = Leg>, path: &Path) -> Self {
        let mut legs: ShortList<Leg, 2> = legs.into_iter().collect();
        for leg in legs.iter_mut() {
            leg.from = if leg.from < SLIVER { 0 } else { leg.from };
            leg.to = if leg.to > path.length() - SLIVER { path.length() } else { leg.to };
        }
        stable_sort(&mut legs, |a, b| a.from.cmp(&b.from));
        legs.dedup_by(|next, kept| {
            let touches = next.from <= kept.to + SLIVER;
            if touches && next.to > kept.to {
                kept.take_end(1, next, 1);
            }
            touches
        });
        invariant!(legs.is_sorted_by(|a, b| a.to + SLIVER < b.from));
        Self(legs)
    }

    #[must_use]
    pub(crate) fn without(self, holes: &[Leg]) -> Self {
        if holes.is_empty() {
            return self;
        }
        invariant!(holes.is_sorted_by_key(|hole| hole.from));
        let mut left = ShortList::default();
        for mut leg in self.iter().copied() {
            let (first, end) = (holes.partition_point(|hole| hole.to <= leg.from), leg.to);
            for hole in holes[first..].iter().take_while(|hole| hole.from < end) {
                let mut before = leg;
                before.take_end(1, hole, 0);
                leg.take_end(0, hole, 1);
                left.push(before);
            }
            left.push(leg);
        }
        left.retain(|leg: &mut Leg| leg.to - leg.from > SLIVER);
        Self(left)
    }

    /// Names each end after the span that it lies in, and how many ends come before it there.
    #[must_use]
    pub(crate) fn anchored_to_spans(mut self, salt: u64, path: &Path) -> Self {
        let mut last = (0, 0);
        for leg in self.0.iter_mut() {
            for (anchor, at) in leg.anchors.iter_mut().zip([leg.from, leg.to]) {
                let span = path.spans.find(|sum| sum.length, at.max(0)).map_or(0, |found| found.1.shape.start_id);
                last = (span, if span == last.0 { last.1 + 1 } else { 0 });
                *anchor = hash([salt, last.0, last.1]);
            }
        }
        self
    }
}
