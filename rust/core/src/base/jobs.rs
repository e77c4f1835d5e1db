//! How work reaches the host's threads. The core starts none of its own.

use std::ffi::CStr;

use parking_lot::Mutex;

use crate::{Error, ErrorKind, Result};

pub trait Executor: Sync {
    /// Calls `job` once with each number below `count`, in any order and on any threads, and then returns.
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync));

    /// Asked before each job. Once it is true, the call ends with [`ErrorKind::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Tells the host's profiler that a named part of the work starts on this thread, or with `None` that it ends.
    fn mark(&self, _name: Option<&'static CStr>) {}
}

/// Shows in the host's profiler for as long as it lives.
pub(crate) struct Timed<'a>(&'a dyn Executor);

impl<'a> Timed<'a> {
    pub(crate) fn new(executor: &'a dyn Executor, name: &'static CStr) -> Self {
        executor.mark(Some(name));
        Self(executor)
    }
}

impl Drop for Timed<'_> {
    fn drop(&mut self) {
        self.0.mark(None);
    }
}

/// Runs every job on the calling thread.
pub struct Serial;

impl Executor for Serial {
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(job);
    }
}

/// Runs the jobs of work that is itself a job. They stay on its thread, since a host's pool may not nest.
pub(crate) struct Nested<'a>(pub &'a dyn Executor);

impl Executor for Nested<'_> {
    fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        Serial.for_each(count, job);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn mark(&self, name: Option<&'static CStr>) {
        self.0.mark(name);
    }
}

pub(crate) fn check_cancelled(executor: &dyn Executor) -> Result<()> {
    if executor.is_cancelled() { Err(cancelled()) } else { Ok(()) }
}

fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "", "the host cancelled the work")
}

/// Runs `work` on `items`, with `size` of them to a job. It allocates nothing.
pub(crate) fn run_chunks<T: Send>(
    executor: &dyn Executor,
    items: &mut [T],
    size: usize,
    work: impl Fn(&mut [T]) + Sync,
) -> Result<()> {
    let (count, chunks) = (items.len().div_ceil(size), Mutex::new(items.chunks_mut(size)));
    // Each job takes whichever chunk is next, so a chunk that is left over means that a job was cancelled.
    let run_one = |_| {
        let chunk = if executor.is_cancelled() { None } else { chunks.lock().next() };
        chunk.into_iter().for_each(&work);
    };
    match count {
        0 => {}
        1 => run_one(0),
        _ => executor.for_each(count, &run_one),
    }
    if chunks.into_inner().next().is_some() { Err(cancelled()) } else { Ok(()) }
}

/// Runs `work` on each job. Each is locked by one thread only, so the locks never wait.
pub(crate) fn run<J: Send>(
    executor: &dyn Executor,
    jobs: &[Mutex<J>],
    work: impl Fn(&mut J) -> Result<()> + Sync,
) -> Result<()> {
    let failure = Mutex::new(None);
    let run_one = |index: usize| {
        let result = check_cancelled(executor).and_then(|()| work(&mut jobs[index].lock()));
        if let Err(error) = result {
            // The lowest job's error wins, whatever order they ran in.
            let mut failure = failure.lock();
            if failure.as_ref().is_none_or(|&(first, _)| index < first) {
                *failure = Some((index, error));
            }
        }
    };
    match jobs.len() {
        0 => {}
        1 => run_one(0),
        count => executor.for_each(count, &run_one),
    }
    failure.into_inner().map_or(Ok(()), |(_, error)| Err(error))
}
