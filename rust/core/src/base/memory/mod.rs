//! Collections that survive an allocator's refusal. Whatever can outgrow [`SMALL_BLOCK`] is kept in one of them.
//!
//! The standard collections end the process when they get no memory. These ask with `try_reserve` first, and on a
//! refusal they unwind to the guard of the C ABI, which returns a status. The unwinding starts here, in ordinary code,
//! and never inside the allocator. So no caller passes an error along, and a loop that has room pays nothing.
//!
//! In return, what outlives a call must be whole wherever a collection can grow. Most of it is immutable, a lazy cache
//! stays empty, and the world drops a builder that was in use. A spline's points and its change log, which are edited
//! in place, each note that an edit is under way, and repair themselves before the next.

mod list;
mod map;
mod short_list;

use std::cmp::Ordering;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use list::List;
pub(crate) use list::list;
pub(crate) use map::{Map, Set};
pub(crate) use short_list::ShortList;

use crate::Error;

/// A block of at most this many bytes may come from a standard collection. It is well below the 128 KiB above which
/// the C header promises a status.
const SMALL_BLOCK: usize = 64 << 10;

static IS_REPORTED: AtomicBool = AtomicBool::new(false);

/// The payload with which a refusal unwinds.
pub struct Refusal;

/// Promises that the program catches a [`Refusal`] and reports it. Until then one is a panic, which prints a message.
pub fn expect_refusals() {
    IS_REPORTED.store(true, Relaxed);
}

/// Takes the result of a `try_reserve`, and unwinds if it failed.
#[inline]
pub fn granted<T, E>(result: Result<T, E>) -> T {
    result.unwrap_or_else(|_| unwind())
}

#[cold]
fn unwind() -> ! {
    assert!(IS_REPORTED.load(Relaxed), "{}", Error::from(Refusal));
    std::panic::resume_unwind(Box::new(Refusal))
}

/// Fills the plain vectors that the public types have.
pub trait Gather: Iterator + Sized {
    /// Does what `collect` does, through a [`List`].
    fn gather(self) -> Vec<Self::Item> {
        self.collect::<List<_>>().into()
    }

    /// Gathers the values, or gives the first error.
    fn try_gather<T, E>(self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut values = List::with_capacity(self.size_hint().0);
        for value in self {
            values.push(value?);
        }
        Ok(values.into())
    }
}

impl<I: Iterator> Gather for I {}

/// Does what `to_vec` does, through a [`List`].
pub(crate) fn copy_of<T: Clone>(items: &[T]) -> Vec<T> {
    List::from(items).into()
}

/// Does what `push` does, for a plain vector in a public type.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) {
    granted(items.try_reserve(1));
    items.push(item);
}

/// Does what `sort_by` does. That one takes a buffer as large as the items, and cannot survive a refusal.
pub(crate) fn stable_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if size_of_val(items) <= SMALL_BLOCK {
        return items.sort_by(compare);
    }
    let mut order: List<usize> = (0..items.len()).collect();
    order.sort_unstable_by(|&a, &b| compare(&items[a], &items[b]).then(a.cmp(&b)));
    for place in 0..items.len() {
        // An item that stood before this place has been swapped away, and `order` now says where to.
        let mut source = order[place];
        while source < place {
            source = order[source];
        }
        order[place] = source;
        items.swap(place, source);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::hash::hash;

    #[test]
    fn a_large_sort_keeps_equal_items_in_order() {
        let mut items: Vec<_> = (0..SMALL_BLOCK as u64).map(|index| (hash([index]) % 100, index)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        stable_sort(&mut items, |a, b| a.0.cmp(&b.0));
        assert_eq!(items, expected);
    }
}
