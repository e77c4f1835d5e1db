//! A `SmallVec` whose growth survives a refusal.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::granted;

/// It keeps its first `N` items in itself. Each method does what `SmallVec`'s does.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ShortList<T, const N: usize>(SmallVec<[T; N]>);

impl<T, const N: usize> ShortList<T, N> {
    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        if self.0.len() == self.0.capacity() {
            self.grow();
        }
        self.0.push(item);
    }

    #[cold]
    fn grow(&mut self) {
        granted(self.0.try_reserve(1));
    }

    pub(crate) fn inline_size(&self) -> usize {
        N
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn dedup_by(&mut self, is_same: impl FnMut(&mut T, &mut T) -> bool) {
        self.0.dedup_by(is_same);
    }
}

impl<T, const N: usize> Default for ShortList<T, N> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T: Clone, const N: usize> Clone for ShortList<T, N> {
    fn clone(&self) -> Self {
        self.iter().cloned().collect()
    }

    fn clone_from(&mut self, other: &Self) {
        self.clear();
        other.iter().for_each(|item| self.push(item.clone()));
    }
}

impl<T, const N: usize> FromIterator<T> for ShortList<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

impl<T, const N: usize> Deref for ShortList<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for ShortList<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
