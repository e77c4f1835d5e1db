//! Runs the core's jobs on the host's threads or on the built-in pool.

mod pool;

use std::any::Any;
use std::ffi::{CStr, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use parking_lot::Mutex;
use pool::Pool;
use splinelay_core::{Error, Executor, Result};

use crate::boundary::FloatMode;
use crate::hooks::Hooks;
use crate::world::SplinelayCancel;
use crate::world::{SPLINELAY_THREADS_ALL, SplinelayParallelFor};

const MAX_THREADS: u32 = 256;

#[derive(Default)]
pub(crate) struct Threads {
    parallel_for: SplinelayParallelFor,
    user: *mut c_void,
    pool: Option<Pool>,
}

// SAFETY: the header says that a world, and so its callback, is used from any thread.
unsafe impl Send for Threads {}
// SAFETY: as above.
unsafe impl Sync for Threads {}

impl Threads {
    pub(crate) fn new(parallel_for: SplinelayParallelFor, user: *mut c_void, thread_count: u32) -> Result<Self> {
        let count = match thread_count {
            SPLINELAY_THREADS_ALL => std::thread::available_parallelism().map_or(1, usize::from),
            0..=MAX_THREADS => thread_count as usize,
            _ => {
                let message = format!("expected at most {MAX_THREADS}, found {thread_count}");
                return Err(Error::invalid("thread_count", message));
            }
        };
        let pool = (parallel_for.is_none() && count > 1).then(|| Pool::new(count - 1));
        Ok(Self { parallel_for, user, pool })
    }

    /// Gives the executor of one call, which the host's profiler shows under `name` until it is dropped.
    pub(crate) fn executor<'a>(
        &'a self,
        name: &'static CStr,
        cancel: Option<&'a SplinelayCancel>,
    ) -> impl Executor + 'a {
        let call = Call { threads: self, name, cancel, hooks: Hooks::current() };
        call.mark(Some(name));
        call
    }
}

struct Call<'a> {
    threads: &'a Threads,
    name: &'static CStr,
    cancel: Option<&'a SplinelayCancel>,
    /// The hooks stay the same through a call, so that each scope ends where it began.
    hooks: Option<Hooks>,
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.mark(None);
    }
}

// SAFETY: the header says that `is_cancelled` is asked on each job's thread.
unsafe impl Sync for Call<'_> {}

impl Executor for Call<'_> {
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let batch = Batch { call: self, job, panic: Mutex::new(None) };
        match (self.threads.parallel_for, &self.threads.pool) {
            // SAFETY: the callback returns only after its last job, so `batch` outlives them.
            (Some(parallel_for), _) => unsafe {
                parallel_for(self.threads.user, count as u32, run_job, (&raw const batch).cast_mut().cast());
            },
            (None, Some(pool)) => pool.for_each(count, &|index| batch.run(index)),
            (None, None) => (0..count).for_each(job),
        }
        if let Some(payload) = batch.panic.into_inner() {
            resume_unwind(payload);
        }
    }

    fn is_cancelled(&self) -> bool {
        // SAFETY: the host's callback, with the host's pointer.
        self.cancel.is_some_and(|cancel| cancel.is_cancelled.is_some_and(|ask| unsafe { ask(cancel.user) } != 0))
    }

    fn mark(&self, name: Option<&'static CStr>) {
        self.hooks.iter().for_each(|hooks| hooks.mark(name));
    }
}

/// Carries a panic from a job's thread to the caller's, where the export's guard reports it.
struct Batch<'a> {
    call: &'a Call<'a>,
    job: &'a (dyn Fn(usize) + Sync),
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Batch<'_> {
    fn run(&self, index: usize) {
        let _mode = FloatMode::standard();
        self.call.mark(Some(self.call.name));
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| (self.job)(index))) {
            *self.panic.lock() = Some(payload);
        }
        self.call.mark(None);
    }
}

unsafe extern "C" fn run_job(context: *mut c_void, index: u32) {
    // SAFETY: the context is the batch that `for_each` is waiting on.
    unsafe { &*context.cast::<Batch>() }.run(index as usize);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::SplinelayJob;

    unsafe extern "C" fn backwards(_: *mut c_void, count: u32, job: SplinelayJob, context: *mut c_void) {
        // SAFETY: as the header asks.
        (0..count).rev().for_each(|index| unsafe { job(context, index) });
    }

    #[test]
    fn a_panic_in_a_job_reaches_the_caller_and_the_threads_go_on() {
        for threads in
            [Threads::new(Some(backwards), std::ptr::null_mut(), 1), Threads::new(None, std::ptr::null_mut(), 3)]
        {
            let threads = threads.unwrap();
            let executor = threads.executor(c"test", None);
            assert!(catch_unwind(AssertUnwindSafe(|| executor.for_each(9, &|index| assert_ne!(index, 4)))).is_err());
            for count in 0..200 {
                let done = Mutex::new(Vec::new());
                executor.for_each(count, &|index| done.lock().push(index));
                done.lock().sort_unstable();
                assert!(done.into_inner().into_iter().eq(0..count));
            }
        }
    }
}
