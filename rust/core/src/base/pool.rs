//! Keeps what old layouts no longer need, because fresh pages cost more than the kernels that fill them.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::Result;
use crate::base::memory::List;
use crate::base::simd::prefetch_object;

/// Shared objects that nobody else holds, ready to be filled again.
pub(crate) struct Pool<T> {
    free: List<Arc<T>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { free: List::new() }
    }
}

impl<T> Pool<T> {
    pub(crate) fn take(&mut self) -> Option<Arc<T>> {
        let item = self.free.pop();
        self.free.last().inspect(|next| prefetch_object::<T>(next));
        item
    }

    /// Keeps `item` if this was the last reference, after `empty` has taken its children out.
    pub(crate) fn give(&mut self, mut item: Arc<T>, empty: impl FnOnce(&mut T)) {
        // The plain load spares shared items the atomic exchange in `get_mut`.
        if Arc::strong_count(&item) == 1
            && let Some(unshared) = Arc::get_mut(&mut item)
        {
            empty(unshared);
            self.free.push(item);
        }
    }
}

/// Working memory that nobody is using. There is as much in all as calls or jobs have ever run at once.
pub(crate) struct Idle<T>(Mutex<List<Box<T>>>);

impl<T> Default for Idle<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Default> Idle<T> {
    /// Lends `work` the memory that was used last, which may still be in the caches. No lock is held meanwhile, so it
    /// may call the host. If it fails or unwinds, the memory is dropped, so nobody finds it half filled.
    pub(crate) fn lend<U>(&self, work: impl FnOnce(&mut T) -> Result<U>) -> Result<U> {
        let idle = self.0.lock().pop();
        let mut memory = idle.unwrap_or_default();
        work(&mut memory).inspect(|_| self.0.lock().push(memory))
    }

    pub(crate) fn for_each(&self, mut visit: impl FnMut(&mut T)) {
        self.0.lock().iter_mut().for_each(|memory| visit(memory));
    }
}

/// A level's splines come in a few styles, and looking through more would cost as much as making a value anew.
const MOST_REMEMBERED: usize = 16;

/// Remembers the values that were made last, for as long as somebody holds them, so that equal ones can be shared.
pub(crate) struct Recent<T>(VecDeque<Weak<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Recent<T> {
    pub(crate) fn find(&self, suits: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        self.0.iter().filter_map(Weak::upgrade).find(|known| suits(known))
    }

    pub(crate) fn remember(&mut self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        self.0.truncate(MOST_REMEMBERED - 1);
        self.0.push_front(Arc::downgrade(&value));
        value
    }

    /// Gives an equal value that is remembered, or else this one.
    pub(crate) fn share(&mut self, value: T) -> Arc<T>
    where
        T: PartialEq,
    {
        self.find(|known| *known == value).unwrap_or_else(|| self.remember(value))
    }
}

/// The inside of an object that came from a pool, or is new.
pub(crate) fn unshared<T>(item: &mut Arc<T>) -> &mut T {
    Arc::get_mut(item).expect("nobody else holds an object that is being filled")
}
