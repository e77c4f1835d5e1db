//! A small pool for hosts without a job system. Unlike a general one, it allocates nothing once it has started.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;

use parking_lot::{Condvar, Mutex, MutexGuard};

type Drain<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct State {
    /// Takes jobs of the current batch until none is left.
    drain: Option<Drain<'static>>,
    /// A caller has the pool, until its last worker has finished.
    taken: bool,
    working: usize,
    closing: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    offered: Condvar,
    finished: Condvar,
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

impl Pool {
    /// A thread that cannot be started only makes the pool smaller.
    pub(super) fn new(worker_count: usize) -> Self {
        let shared = Arc::<Shared>::default();
        let start = |_| {
            let shared = shared.clone();
            std::thread::Builder::new().name("splinelay".into()).spawn(move || shared.serve()).ok()
        };
        Self { workers: (0..worker_count).filter_map(start).collect(), shared }
    }

    /// `job` must not panic. While another caller has the pool, this one works alone.
    pub(super) fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let drain = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indices.take_while(|&index| index < count).for_each(job);
        };

        let mut state = self.shared.state.lock();
        if state.taken {
            drop(state);
            return drain();
        }
        state.taken = true;
        // SAFETY: we take it back, and wait for every worker that saw it, before it goes out of scope.
        state.drain = Some(unsafe { std::mem::transmute::<Drain<'_>, Drain<'static>>(&drain) });
        MutexGuard::unlocked(&mut state, || {
            self.shared.offered.notify_all();
            drain();
        });
        state.drain = None;
        self.shared.finished.wait_while(&mut state, |state| state.working > 0);
        state.taken = false;
    }
}

impl Shared {
    fn serve(&self) {
        let mut state = self.state.lock();
        while !state.closing {
            let Some(drain) = state.drain else {
                self.offered.wait(&mut state);
                continue;
            };
            state.working += 1;
            MutexGuard::unlocked(&mut state, drain);
            state.working -= 1;
            state.drain = None;
            self.finished.notify_one();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.state.lock().closing = true;
        self.shared.offered.notify_all();
        for worker in self.workers.drain(..) {
            let _ = worker.join();
        }
    }
}
