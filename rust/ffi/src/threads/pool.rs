//! A small pool for hosts without a job system. Unlike a general one, it allocates nothing once it has started.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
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

    /// A job's panic goes on in the caller, once no thread is in a job any more.
    pub(super) fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let panic = Mutex::new(None);
        self.share(&|| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let run = || indices.take_while(|&index| index < count).for_each(job);
            if let Err(payload) = catch_unwind(AssertUnwindSafe(run)) {
                panic.lock().get_or_insert(payload);
            }
        });
        if let Some(payload) = panic.into_inner() {
            resume_unwind(payload);
        }
    }

    /// Runs `drain` here and on the workers, or here alone while another caller has the pool.
    ///
    /// `drain` never unwinds. Here that would free it under the workers, and there it would leave us waiting for ever.
    fn share(&self, drain: Drain<'_>) {
        let mut state = self.shared.state.lock();
        if state.taken {
            drop(state);
            return drain();
        }
        state.taken = true;
        // SAFETY: we take it back, and wait for every worker that saw it, before it goes out of scope.
        state.drain = Some(unsafe { std::mem::transmute::<Drain<'_>, Drain<'static>>(drain) });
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

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_panic_on_either_side_waits_for_the_other_and_leaves_the_pool_whole() {
        let pool = Pool::new(1);
        let caller = std::thread::current().id();
        for caller_panics in [true, false, true] {
            // Neither job passes this until the caller and the worker have one each.
            let both_started = Barrier::new(2);
            let finished = AtomicUsize::new(0);
            let job = |_| {
                both_started.wait();
                assert_ne!(std::thread::current().id() == caller, caller_panics);
                std::thread::sleep(Duration::from_millis(20));
                finished.fetch_add(1, Ordering::Relaxed);
            };
            assert!(catch_unwind(AssertUnwindSafe(|| pool.for_each(2, &job))).is_err());
            assert_eq!(finished.into_inner(), 1);
        }
    }
}
