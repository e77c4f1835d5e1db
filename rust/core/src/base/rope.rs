//! A list with running sums whose edited copy shares most of the original: a B-tree of two levels.

use std::ops::{Add, Range, Sub};
use std::sync::{Arc, OnceLock};

use crate::Bounds;
use crate::base::invariant;
use crate::base::memory::List;
use crate::base::pool::{Pool, unshared};
use crate::base::tree::{Tree, Vicinity};

const MAX_BLOCK: usize = 64;
const MIN_BLOCK: usize = 16;

pub(crate) trait Summed {
    /// Made of integers, so that a sum does not depend on how edits happened to cut the blocks.
    type Sum: Copy + Default + Add<Output = Self::Sum>;

    fn sum(&self) -> Self::Sum;
}

pub(crate) struct Block<T: Summed> {
    items: List<Arc<T>>,
    /// For each item, the sum of this block up to and including it.
    sums: List<T::Sum>,
    /// Over the items. The first search makes it, and it serves every rope that shares the block.
    boxes: OnceLock<Box<Tree>>,
}

struct Entry<T: Summed> {
    block: Arc<Block<T>>,
    /// Copies of the block's own figures, so that copying a rope reads no block.
    len: usize,
    sum: T::Sum,
    first: usize,
    before: T::Sum,
}

pub(crate) struct Rope<T: Summed> {
    entries: List<Entry<T>>,
    len: usize,
    total: T::Sum,
    /// Over the blocks. The first search makes it.
    boxes: OnceLock<Box<Tree>>,
}

impl<T: Summed> Default for Rope<T> {
    fn default() -> Self {
        Self { entries: List::new(), len: 0, total: T::Sum::default(), boxes: OnceLock::new() }
    }
}

impl<T: Summed> Rope<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn total(&self) -> T::Sum {
        self.total
    }

    fn entry_of(&self, index: usize) -> usize {
        self.entries.partition_point(|entry| entry.first + entry.len <= index)
    }

    pub(crate) fn get(&self, index: usize) -> &Arc<T> {
        let entry = &self.entries[self.entry_of(index)];
        &entry.block.items[index - entry.first]
    }

    /// The sum of the items before `index`, which may be the length.
    pub(crate) fn before(&self, index: usize) -> T::Sum {
        self.entries.get(self.entry_of(index)).map_or(self.total, |entry| entry.before(index - entry.first))
    }

    /// The first item at whose end a part of the running sum is `past` a value: its index, itself and the sum before it.
    pub(crate) fn find<N>(&self, part: impl Fn(&T::Sum) -> N, past: N) -> Option<(usize, &Arc<T>, T::Sum)>
    where
        N: Copy + Ord + Sub<Output = N>,
    {
        self.find_onward(part, past).map(|(index, items, before)| (index, &items[0], before))
    }

    /// Does the same, but gives the item together with those after it in its block, for callers that go on from there.
    #[inline(always)]
    pub(crate) fn find_onward<N>(&self, part: impl Fn(&T::Sum) -> N, past: N) -> Option<Onward<'_, T>>
    where
        N: Copy + Ord + Sub<Output = N>,
    {
        let entry = &self.entries[self.entries.partition_point(|entry| part(&entry.before) <= past).checked_sub(1)?];
        let rest = past - part(&entry.before);
        let within = entry.block.sums.partition_point(|sum| part(sum) <= rest);
        let items = entry.block.items.get(within..).filter(|items| !items.is_empty())?;
        Some((entry.first + within, items, entry.before(within)))
    }

    pub(crate) fn range(&self, range: Range<usize>) -> impl Iterator<Item = &Arc<T>> {
        let entries = self.entries[self.entry_of(range.start)..].iter();
        entries.flat_map(move |entry| &entry.block.items[range.start.saturating_sub(entry.first)..]).take(range.len())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.range(0..self.len)
    }

    /// Gives `visit` each item whose box reaches into the vicinity, with its index and the sum before it. The boxes are
    /// kept, so `bounds` must be the same function each time.
    pub(crate) fn search<'a>(
        &'a self,
        bounds: impl Fn(&T) -> Bounds,
        vicinity: &mut Vicinity,
        mut visit: impl FnMut(usize, &'a T, T::Sum, &mut Vicinity),
    ) {
        if self.entries.is_empty() {
            return;
        }
        let boxes_of = |entry: &'a Entry<T>| {
            entry
                .block
                .boxes
                .get_or_init(|| Box::new(Tree::in_order(entry.block.items.iter().map(|item| bounds(item)))))
        };
        let blocks = self
            .boxes
            .get_or_init(|| Box::new(Tree::in_order(self.entries.iter().map(|entry| boxes_of(entry).bounds))));
        blocks.search(vicinity, |block, vicinity| {
            let entry = &self.entries[block];
            boxes_of(entry).search(vicinity, |within, vicinity| {
                visit(entry.first + within, &entry.block.items[within], entry.before(within), vicinity);
            });
        });
    }

    /// Makes this empty rope `old`, with `new` in the place of `replaced`.
    pub(crate) fn splice_from(
        &mut self,
        old: &Self,
        replaced: Range<usize>,
        new: impl ExactSizeIterator<Item = Arc<T>>,
        spare_blocks: &mut Pool<Block<T>>,
    ) {
        if replaced.is_empty() && new.len() == 0 {
            return self.share(&old.entries);
        }
        let last_entry = old.entries.len().saturating_sub(1);
        let first_cut = old.entry_of(replaced.start).min(last_entry);
        let mut end_cut = (old.entry_of(replaced.end.saturating_sub(1)).max(first_cut) + 1).min(old.entries.len());
        let start_of = |entry: usize| old.entries.get(entry).map_or(old.len, |entry| entry.first);
        let count_up_to = |entry: usize| start_of(entry) - start_of(first_cut) - replaced.len() + new.len();
        if count_up_to(end_cut) < MIN_BLOCK && end_cut < old.entries.len() {
            end_cut += 1;
        }

        let mut left = count_up_to(end_cut);
        let head = old.range(start_of(first_cut)..replaced.start).cloned();
        let mut items = head.chain(new).chain(old.range(replaced.end..start_of(end_cut)).cloned());
        self.share(&old.entries[..first_cut]);
        for blocks_left in (1..=left.div_ceil(MAX_BLOCK)).rev() {
            let len = left / blocks_left;
            left -= len;
            let mut block = spare_blocks.take().unwrap_or_else(|| Arc::new(Block::empty()));
            let sum = unshared(&mut block).fill(items.by_ref().take(len));
            self.push(block, len, sum);
        }
        invariant!(items.next().is_none(), "the new blocks hold all the items");
        self.share(&old.entries[end_cut..]);
    }

    fn share(&mut self, entries: &[Entry<T>]) {
        entries.iter().for_each(|entry| self.push(entry.block.clone(), entry.len, entry.sum));
    }

    fn push(&mut self, block: Arc<Block<T>>, len: usize, sum: T::Sum) {
        self.entries.push(Entry { block, len, sum, first: self.len, before: self.total });
        self.len += len;
        self.total = self.total + sum;
    }

    /// Empties the rope. The items of blocks that no other rope shares go to `recycle`.
    pub(crate) fn recycle(&mut self, spare_blocks: &mut Pool<Block<T>>, mut recycle: impl FnMut(Arc<T>)) {
        for entry in self.entries.drain(..) {
            spare_blocks.give(entry.block, |block| {
                block.items.drain(..).for_each(&mut recycle);
                block.sums.clear();
                block.boxes.take();
            });
        }
        (self.len, self.total) = Default::default();
        self.boxes.take();
    }
}

/// An item's index, that item with those after it in its block, and the sum of all before it.
type Onward<'a, T> = (usize, &'a [Arc<T>], <T as Summed>::Sum);

impl<T: Summed> Entry<T> {
    #[inline(always)]
    fn before(&self, within: usize) -> T::Sum {
        within.checked_sub(1).map_or(self.before, |previous| self.before + self.block.sums[previous])
    }
}

impl<T: Summed> Block<T> {
    fn empty() -> Self {
        Self { items: List::new(), sums: List::new(), boxes: OnceLock::new() }
    }

    fn fill(&mut self, items: impl Iterator<Item = Arc<T>>) -> T::Sum {
        let mut sum = T::Sum::default();
        for item in items {
            sum = sum + item.sum();
            self.sums.push(sum);
            self.items.push(item);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::hash::hash;

    impl Summed for u64 {
        type Sum = u64;

        fn sum(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn splices_agree_with_a_vector() {
        let (mut rope, mut model, mut pool) = (Rope::<u64>::default(), Vec::new(), Pool::default());
        for round in 0..600 {
            let draw = |which, below: usize| hash([round, which]) as usize % below;
            let most = if round % 7 == 0 { 300 } else { 4 };
            let start = draw(0, model.len() + 1);
            let replaced = start..(start + draw(1, most)).min(model.len());
            let new: Vec<u64> = (0..draw(2, most)).map(|i| draw(3 + i as u64, 3) as u64).collect();

            let mut next = Rope::default();
            next.splice_from(&rope, replaced.clone(), new.iter().copied().map(Arc::new), &mut pool);
            std::mem::replace(&mut rope, next).recycle(&mut pool, drop);
            model.splice(replaced, new);

            assert!(rope.iter().map(|item| **item).eq(model.iter().copied()));
            let probe = draw(999, model.len() + 1);
            let before: u64 = model[..probe].iter().sum();
            assert_eq!(rope.before(probe), before);
            let next_with_weight = (probe..model.len()).find(|&i| model[i] > 0);
            assert_eq!(rope.find(|&sum| sum, before).map(|found| found.0), next_with_weight);

            // Each item's box is a point on the X axis, so a stale box would find the wrong items.
            let mut found = Vec::new();
            let mut vicinity = Vicinity { center: glam::DVec3::X, radius: 0.5 };
            let bounds = |&item: &u64| Bounds::around([glam::DVec3::X * item as f64]);
            rope.search(bounds, &mut vicinity, |index, _, before, _| found.push((index, before)));
            found.sort_unstable();
            let ones = (0..model.len()).filter(|&i| model[i] == 1);
            assert!(found.into_iter().eq(ones.map(|i| (i, rope.before(i)))));
            assert!(rope.entries.len() <= model.len() / MIN_BLOCK + 2);
        }
    }
}
