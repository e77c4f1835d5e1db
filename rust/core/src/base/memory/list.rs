//! A `Vec` whose every way of growing survives a refusal.

use std::collections::TryReserveError;
use std::ops::{Deref, DerefMut, Range, RangeBounds};
use std::{slice, vec};

use super::granted;

/// A list starts with room for at least this many bytes, which is the least that an allocator gives.
const LEAST_BYTES: usize = 24;

/// Each method does what `Vec`'s does. It lends out only a slice, so nothing can grow it unchecked.
#[derive(Debug, PartialEq, Eq)]
pub struct List<T>(Vec<T>);

/// Does what `vec!` does.
macro_rules! list {
    ($value:expr; $count:expr) => { $crate::base::memory::List::filled($count, $value) };
    ($($item:expr),+) => { $crate::base::memory::List::from(vec![$($item),+]) };
}
pub(crate) use list;

impl<T> List<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn with_capacity(count: usize) -> Self {
        let mut items = Vec::new();
        granted(items.try_reserve_exact(count));
        Self(items)
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if more > self.0.capacity() - self.0.len() {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        granted(self.try_reserve(more));
    }

    /// It doubles as `Vec` does, but does not start at four items: a town holds many lists of one or two large ones.
    pub(crate) fn try_reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        let (capacity, len) = (self.0.capacity(), self.0.len());
        if more <= capacity - len {
            return Ok(());
        }
        let least = capacity.saturating_mul(2).max(LEAST_BYTES / size_of::<T>().max(1));
        self.0.try_reserve_exact(more.max(least.saturating_sub(len)))
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        // This is the test that `Vec::push` makes, so the compiler keeps only one of the two.
        if self.0.len() == self.0.capacity() {
            self.grow(1);
        }
        self.0.push(item);
    }

    pub(crate) fn insert(&mut self, index: usize, item: T) {
        self.reserve(1);
        self.0.insert(index, item);
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.reserve(other.len());
        self.0.append(&mut other.0);
    }

    /// Puts `items` before its own.
    pub(crate) fn prepend(&mut self, items: impl IntoIterator<Item = T>) {
        let own = self.len();
        self.extend(items);
        self.rotate_left(own);
    }

    /// Moves the items to a block of just their size. `Vec`'s own way to shrink cannot survive a refusal.
    pub(crate) fn shrink_to_fit(&mut self) {
        if self.0.len() < self.0.capacity() {
            *self = self.drain(..).collect();
        }
    }

    pub(crate) fn resize_with(&mut self, len: usize, make: impl FnMut() -> T) {
        self.reserve(len.saturating_sub(self.len()));
        self.0.resize_with(len, make);
    }

    pub(crate) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub(crate) fn pop_if(&mut self, is_taken: impl FnOnce(&mut T) -> bool) -> Option<T> {
        self.0.pop_if(is_taken)
    }

    pub(crate) fn remove(&mut self, index: usize) -> T {
        self.0.remove(index)
    }

    pub(crate) fn drain(&mut self, range: impl RangeBounds<usize>) -> vec::Drain<'_, T> {
        self.0.drain(range)
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn retain_mut(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.0.retain_mut(keep);
    }

    pub(crate) fn dedup_by(&mut self, is_same: impl FnMut(&mut T, &mut T) -> bool) {
        self.0.dedup_by(is_same);
    }

    pub(crate) fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.0.dedup();
    }
}

impl<T: Clone> List<T> {
    pub fn filled(count: usize, value: T) -> Self {
        let mut list = Self::with_capacity(count);
        list.0.resize(count, value);
        list
    }

    pub(crate) fn resize(&mut self, len: usize, value: T) {
        self.reserve(len.saturating_sub(self.len()));
        self.0.resize(len, value);
    }

    pub fn extend_from_slice(&mut self, items: &[T]) {
        self.reserve(items.len());
        self.0.extend_from_slice(items);
    }

    pub(crate) fn extend_from_within(&mut self, range: Range<usize>) {
        self.reserve(range.len());
        self.0.extend_from_within(range);
    }

    /// Puts `new` in the place of `removed`, with one block copy for the part that keeps its place.
    pub(crate) fn splice(&mut self, removed: Range<usize>, new: &[T]) {
        let (in_place, more) = new.split_at(new.len().min(removed.len()));
        self.reserve(more.len());
        self[removed.start..][..in_place.len()].clone_from_slice(in_place);
        if new.len() != removed.len() {
            self.0.splice(removed.start + in_place.len()..removed.end, more.iter().cloned());
        }
    }
}

impl<T> Extend<T> for List<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        let (least, most) = items.size_hint();
        self.reserve(least);
        // With room for all, `Vec`'s own loop serves, which the compiler can vectorise.
        if most == Some(least) { self.0.extend(items) } else { items.for_each(|item| self.push(item)) }
    }
}

impl<'a, T: Copy> Extend<&'a T> for List<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}

impl<T> FromIterator<T> for List<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut list = Self::with_capacity(items.size_hint().0);
        list.extend(items);
        list
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> Clone for List<T> {
    fn clone(&self) -> Self {
        self[..].into()
    }

    fn clone_from(&mut self, other: &Self) {
        self.clear();
        self.extend_from_slice(other);
    }
}

impl<T: Clone> From<&[T]> for List<T> {
    fn from(items: &[T]) -> Self {
        let mut list = Self::with_capacity(items.len());
        list.0.extend_from_slice(items);
        list
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> From<List<T>> for Vec<T> {
    fn from(list: List<T>) -> Self {
        list.0
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}
