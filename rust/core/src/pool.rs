//! Keeps what old layouts no longer need, because fresh pages cost more than the kernels that fill them.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::Result;
use crate::memory::List;
use crate::simd::prefetch_object;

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

/// The inside of an object that came from a pool, or is new.
pub(crate) fn unshared<T>(item: &mut Arc<T>) -> &mut T {
    Arc::get_mut(item).expect("nobody else holds an object that is being filled")
}
