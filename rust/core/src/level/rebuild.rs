//! Rebuilds all the splines of a level that are due, in phases:
//!
//! 1. Each makes its curve, its corridor and its bed. Most read only the spline itself and the base ground, so they all
//!    run at once. A claim that has moved makes the splines that it reaches due, and they follow. A road that follows the
//!    ground waits for the courses of the others, and an attached spline for its target. The roads are then joined, and
//!    only then paved.
//! 2. Each builds its features. Those read the corridors and the shaped terrain, which are now final, and the splines
//!    of a lower order that they land on. So the splines go in waves, each of splines that cannot land on each other or
//!    on any still waiting.
//!
//! The results of a wave are published after it, so they do not depend on the number of threads or on their timing.

use std::collections::BTreeMap;
use std::ops::DerefMut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::builder::Draft;
use super::{Inbox, Layout, Level, Spline};
use crate::base::hash::{IdMap, IdSet};
use crate::base::invariant;
use crate::base::jobs::{self, Nested};
use crate::base::memory::List;
use crate::{Bounds, Error, ErrorKind, Executor, Result};

/// A wave is picked from this many of the splines that are next in order.
const WINDOW: usize = 256;
/// In centimetres: how far from its path a spline is expected to build and to cast rays. Where that is wrong, the
/// spline above becomes stale and is built again.
const EXPECTED_REACH: f64 = 1000.0;
/// Fewer splines than this run one after another, each with all the threads for its own jobs.
const FEWEST_AT_ONCE: usize = 4;
/// A spline that is built again runs alone, after all that it can land on. So only another spline's failure, or changes
/// from other threads or from callbacks, can make it stale once more. Failures aside, it is left for the next call after
/// this many rebuilds.
const MOST_REBUILDS: u32 = 4;

/// A spline whose result a level's rebuild changed, or whose rebuild failed.
pub struct Rebuilt {
    pub id: u64,
    pub outcome: Result<Arc<Layout>>,
    /// This is what the call's other splines had taken of its budget.
    pub spent_by_others: u64,
}

impl Level {
    /// Rebuilds each spline that was edited, has joined or is stale, and those that this makes stale in turn.
    ///
    /// `lend` gives the spline with an id, which is held until the call ends. One that it withholds stays due, and so
    /// does one that fails. A failure does not stop the others, unless the call is cancelled or has a `budget`: the
    /// bytes that all the new layouts may take together.
    ///
    /// `report` gets the changes. If a refused allocation unwinds the call, the level keeps them for the next one.
    pub fn rebuild<S: DerefMut<Target = Spline> + Send, T>(
        &self,
        lend: impl FnMut(u64) -> Option<S>,
        budget: Option<u64>,
        executor: &dyn Executor,
        report: impl FnOnce(&[Rebuilt]) -> T,
    ) -> Result<T> {
        self.run_pass(lend, (budget, false), executor, report)
    }

    /// Takes the splines that are due through the first phase only, and [shelves](Spline::shelve) them.
    /// `report` gets those that failed.
    pub fn claim<S: DerefMut<Target = Spline> + Send, T>(
        &self,
        lend: impl FnMut(u64) -> Option<S>,
        executor: &dyn Executor,
        report: impl FnOnce(&[Rebuilt]) -> T,
    ) -> Result<T> {
        self.run_pass(lend, (None, true), executor, report)
    }

    fn run_pass<S: DerefMut<Target = Spline> + Send, T>(
        &self,
        lend: impl FnMut(u64) -> Option<S>,
        (budget, only_claims): (Option<u64>, bool),
        executor: &dyn Executor,
        report: impl FnOnce(&[Rebuilt]) -> T,
    ) -> Result<T> {
        let busy = || Error::new(ErrorKind::Busy, "level", "another call is rebuilding it");
        let mut results = self.unreported.try_lock().ok_or_else(busy)?;
        self.drop_outdated(&mut results);
        let mut pass = Pass {
            level: self,
            inbox: Inbox::open(self),
            executor,
            budget,
            spent: AtomicU64::new(0),
            loans: IdMap::default(),
            only_claims,
            tied: List::new(),
            unpaved: List::new(),
            waiting: BTreeMap::new(),
            results: &mut results,
            failure_count: 0,
            is_stopped: false,
        };
        pass.run(lend);
        invariant!(pass.waiting.is_empty() && pass.loans.values().all(|loan| pass.is_stopped || loan.spline.is_some()));
        let reported = report(pass.results);
        *pass.results = List::new();
        Ok(reported)
    }

    /// Keeps the changes of an unwound call only for the splines that have not been rebuilt or removed since.
    fn drop_outdated(&self, results: &mut List<Rebuilt>) {
        let content = |layout: &Arc<Layout>| layout.content_serial;
        let is_current = |result: &&Rebuilt| {
            result.outcome.as_ref().ok().map(content) == self.state.read().layout_of(result.id).as_ref().map(content)
        };
        results.retain(|result| result.outcome.is_ok());
        let current: IdSet = results.iter().filter(is_current).map(|result| result.id).collect();
        results.retain(|result| current.contains(&result.id));
    }
}

/// One call of [`Level::rebuild`].
struct Pass<'a, S> {
    level: &'a Level,
    inbox: Inbox<'a>,
    executor: &'a dyn Executor,
    budget: Option<u64>,
    /// This is what the splines of this call have taken of the budget so far.
    spent: AtomicU64,
    /// This has each spline that was lent, by its id.
    loans: IdMap<Loan<S>>,
    only_claims: bool,
    /// These wait for the courses or the curves of others before they make their own.
    tied: List<Box<Task<S>>>,
    /// These roads have their curves, and wait for their junctions.
    unpaved: List<Box<Task<S>>>,
    /// These have their curves and wait for their features. The keys are their orders and ids.
    waiting: BTreeMap<(i32, u64), Box<Task<S>>>,
    results: &'a mut List<Rebuilt>,
    failure_count: u32,
    is_stopped: bool,
}

struct Loan<S> {
    /// This is `None` while a task has the spline.
    spline: Option<S>,
    /// A spline that has failed has `u32::MAX`.
    rebuilds: u32,
    charge: u64,
}

/// One spline on its way through the phases.
struct Task<S> {
    spline: S,
    /// This is the result of its last step. It has no draft before the first that makes one.
    draft: Result<Option<Draft>>,
    /// This is what it has taken of the call's budget.
    charge: u64,
    spent_by_others: u64,
    /// It gets a wave of its own.
    runs_alone: bool,
    lands: bool,
    /// This flat box is expected to hold its triangles and its rays, new and old.
    expected: Bounds,
}

impl<S: DerefMut<Target = Spline> + Send> Pass<'_, S> {
    fn run(&mut self, mut lend: impl FnMut(u64) -> Option<S>) {
        while !self.is_stopped {
            let due = self.level.state.write().take_due();
            let tasks: List<_> = due.into_iter().filter_map(|id| self.task_for(id, &mut lend)).collect();
            if !tasks.is_empty() {
                self.start(tasks);
            } else if !self.tied.is_empty() {
                let ready = self.untied();
                self.make_curves(ready);
            } else if !self.unpaved.is_empty() {
                self.pave();
            } else if self.only_claims
                && let Some((_, mut task)) = self.waiting.pop_first()
            {
                task.spline.shelve();
                self.loans.insert(task.spline.id(), Loan { spline: Some(task.spline), rebuilds: u32::MAX, charge: 0 });
            } else if !self.waiting.is_empty() {
                let wave = self.next_wave();
                self.build_features(wave);
            } else {
                break;
            }
        }
        let unfinished =
            std::mem::take(&mut self.waiting).into_values().chain(self.tied.drain(..)).chain(self.unpaved.drain(..));
        unfinished.collect::<List<_>>().iter().for_each(|task| self.withdraw_claims(&task.spline));
    }

    /// Gives `None` for a spline that is on its way already, is withheld, or has had its rebuilds.
    fn task_for(&mut self, id: u64, lend: &mut impl FnMut(u64) -> Option<S>) -> Option<Box<Task<S>>> {
        if !self.loans.contains_key(&id) {
            // Another thread may have moved it to another level since it was listed.
            let spline = lend(id).filter(|spline| spline.is_in(self.level))?;
            self.loans.insert(id, Loan { spline: Some(spline), rebuilds: 0, charge: 0 });
        }
        let loan = self.loans.get_mut(&id).filter(|loan| loan.rebuilds < MOST_REBUILDS + self.failure_count)?;
        let spline = loan.spline.take()?;

        // Until a spline whose order has risen is published, its old layout bears others that will then be before it.
        let has_risen = self
            .level
            .state
            .read()
            .layout_of(id)
            .is_some_and(|old| old.curve.settings.order < spline.style().settings.order);
        Some(Box::new(Task {
            draft: Ok(None),
            charge: loan.charge,
            spent_by_others: 0,
            runs_alone: loan.rebuilds > 0 || has_risen,
            lands: spline.style().lands_on_splines(),
            expected: Bounds::EMPTY,
            spline,
        }))
    }

    /// Charts the splines that depend on others, and makes the curves of the rest.
    fn start(&mut self, tasks: List<Box<Task<S>>>) {
        let (mut free, mut tied) = (List::new(), List::new());
        for task in tasks {
            if task.spline.follows_roads() || task.spline.targets().next().is_some() {
                tied.push(task)
            } else {
                free.push(task)
            }
        }
        for task in self.run_phase(tied, |task, budget, executor| task.spline.chart(budget, executor).map(|()| None)) {
            if task.draft.is_ok() { self.tied.push(task) } else { self.fail(*task) }
        }
        self.make_curves(free);
    }

    /// Takes the tied splines whose targets have their curves. Those in a cycle go last, and fail.
    fn untied(&mut self) -> List<Box<Task<S>>> {
        let pending: IdSet = self.tied.iter().map(|task| task.spline.id()).collect();
        let mut ready = List::new();
        for task in std::mem::take(&mut self.tied) {
            if task.spline.targets().any(|id| pending.contains(&id)) { self.tied.push(task) } else { ready.push(task) }
        }
        if ready.is_empty() { std::mem::take(&mut self.tied) } else { ready }
    }

    /// Runs the first phase, and publishes the claims.
    fn make_curves(&mut self, tasks: List<Box<Task<S>>>) {
        let others = self.waiting.len() + self.tied.len() + self.unpaved.len();
        let (heard, is_alone) = (self.inbox.len(), tasks.len() + others == 1);
        let tasks = self.run_phase(tasks, |task, budget, executor| {
            if !task.spline.follows_roads() {
                task.spline.chart(budget, executor)?;
            }
            let draft = task.spline.begin(heard, budget, executor)?;
            // A spline that is rebuilt alone need not look at all its spans for this.
            task.expected =
                if is_alone { Bounds::EVERYWHERE } else { expected_area(&draft.layout, task.spline.layout()) };
            Ok(Some(draft))
        });
        self.publish_claims(tasks);
    }

    fn pave(&mut self) {
        let tasks = std::mem::take(&mut self.unpaved);
        let tasks = self.run_phase(tasks, |task, budget, executor| {
            let draft = task.take_draft();
            task.spline.pave(draft, budget, executor).map(Some)
        });
        self.publish_claims(tasks);
    }

    /// Publishes the claims of the tasks' drafts, and has each wait for its next step.
    fn publish_claims(&mut self, tasks: List<Box<Task<S>>>) {
        for task in tasks {
            let Ok(Some(Draft { layout, view, .. })) = &task.draft else {
                self.fail(*task);
                continue;
            };
            // A spline that failed last time shows its corridor only once it is built, lest it disturb others in each call.
            // A road cannot wait for that, since its own junctions need its claims.
            let id = task.spline.id();
            if !task.spline.has_failed || layout.carriageway.is_some() {
                self.level.state.write().set_claims(id, Some(layout), Some(self.inbox.id));
            }
            if layout.carriageway.is_some() && view.is_none() {
                self.unpaved.push(task);
            } else {
                self.waiting.insert((layout.curve.settings.order, id), task);
            }
        }
        self.level.state.write().join_roads();
    }

    /// Takes those of the next splines that are not expected to land on any that is yet to be built.
    fn next_wave(&mut self) -> List<Box<Task<S>>> {
        let (mut earlier, mut chosen) = (List::<(i32, Bounds)>::with_capacity(WINDOW), List::new());
        for (&key @ (order, _), task) in self.waiting.iter().take(WINDOW) {
            if task.runs_alone {
                chosen.extend(chosen.is_empty().then_some(key));
                break;
            }
            let is_under = |(other, area): &(i32, Bounds)| *other < order && area.overlaps(&task.expected);
            if !task.lands || !earlier.iter().rev().any(is_under) {
                chosen.push(key);
            }
            earlier.push((order, task.expected));
        }
        chosen.iter().filter_map(|key| self.waiting.remove(key)).collect()
    }

    /// Runs the second phase, and publishes the layouts.
    fn build_features(&mut self, wave: List<Box<Task<S>>>) {
        let (first_result, tasks) = (
            self.results.len(),
            self.run_phase(wave, |task, budget, executor| {
                let draft = task.take_draft();
                let draft = task.spline.finish(draft, budget, executor)?;
                // The level will index this under its lock, and here that work is shared among the threads.
                if task.expected != Bounds::EVERYWHERE {
                    draft.layout.area();
                }
                Ok(Some(draft))
            }),
        );

        // The highest order goes first. The notice of each then meets the new rays of any that does land on it.
        let mut failed = List::new();
        for mut task in tasks.into_iter().rev() {
            if task.draft.is_err() {
                failed.push(task);
                continue;
            }
            let draft = task.take_draft();
            let Task { mut spline, charge, spent_by_others, .. } = *task;
            let (id, before) = (spline.id(), spline.layout().content_serial);
            self.results.reserve(1);
            spline.commit(draft, Some(&self.inbox), self.executor);
            if spline.layout().content_serial != before {
                self.results.push(Rebuilt { id, outcome: Ok(spline.layout().clone()), spent_by_others });
            }
            let loan = self.loans.get_mut(&id).expect("each task has a loan");
            *loan = Loan { spline: Some(spline), rebuilds: loan.rebuilds + 1, charge };
        }
        self.results[first_result..].reverse();

        // A failure takes a corridor back. That comes last, so that it reaches the layouts that were just built on it.
        failed.into_iter().rev().for_each(|task| self.fail(*task));
    }

    /// Gives each task its next draft. `work` gets what is left of the call's budget, and where its own jobs run.
    fn run_phase(
        &self,
        mut tasks: List<Box<Task<S>>>,
        work: impl Fn(&mut Task<S>, u64, &dyn Executor) -> Result<Option<Draft>> + Sync,
    ) -> List<Box<Task<S>>> {
        let (budget, spent, outer) = (self.budget, &self.spent, self.executor);
        // Nothing is counted as spent without a budget.
        let most = budget.unwrap_or(u64::MAX);
        let run = |task: &mut Task<S>, executor: &dyn Executor| {
            let charge = task.charge;
            task.spent_by_others = spent.load(Relaxed) - charge;
            let left = most.saturating_sub(task.spent_by_others);
            let draft = jobs::check_cancelled(executor).and_then(|()| work(task, left, executor));
            task.draft = draft.and_then(|draft| {
                let (Some(budget), Some(Draft { layout, .. })) = (budget, &draft) else { return Ok(draft) };
                // Splines on other threads may have taken some of what was left.
                task.charge = layout.byte_count();
                task.spent_by_others = spent.fetch_add(task.charge.wrapping_sub(charge), Relaxed) - charge;
                let world = layout.curve.world.with_budget(budget.saturating_sub(task.spent_by_others));
                world.afford_layout(task.charge).map(|()| draft)
            });
        };

        let is_concurrent = self.level.host_ground().is_none_or(|ground| ground.is_concurrent());
        let suits_job = |spline: &Spline| !spline.is_large() && (is_concurrent || !spline.asks_host());
        let (mut together, mut alone) = (List::new(), List::new());
        for task in &mut tasks {
            if suits_job(&task.spline) { together.push(Mutex::new(task)) } else { alone.push(task) }
        }
        if together.len() < FEWEST_AT_ONCE {
            together.iter_mut().for_each(|task| run(task.get_mut(), outer));
        } else {
            outer.for_each(together.len(), &|index| run(&mut together[index].lock(), &Nested(outer)));
        }
        alone.into_iter().for_each(|task| run(task, outer));
        drop(together);
        tasks
    }

    /// Reports a task whose last phase failed. Its spline keeps its last layout, and stays due.
    fn fail(&mut self, mut task: Task<S>) {
        let Err(error) = task.draft else { unreachable!("the task has failed") };
        let (id, is_cancelled) = (task.spline.id(), error.kind == ErrorKind::Cancelled);
        self.withdraw_claims(&task.spline);
        if !(is_cancelled && self.is_stopped) {
            self.results.push(Rebuilt { id, outcome: Err(error), spent_by_others: task.spent_by_others });
        }
        task.spline.has_failed |= !is_cancelled;
        self.failure_count += 1;
        self.is_stopped |= is_cancelled || self.budget.is_some();
        self.loans.insert(id, Loan { spline: Some(task.spline), rebuilds: u32::MAX, charge: task.charge });
    }

    /// Puts back the claims of a spline's last layout, since the new one will not be built.
    fn withdraw_claims(&self, spline: &Spline) {
        let last = self.level.state.read().layout_of(spline.id());
        self.level.show_claims(spline.id(), last.as_deref(), Some(self.inbox.id));
    }
}

impl<S> Task<S> {
    fn take_draft(&mut self) -> Draft {
        self.draft.as_mut().ok().and_then(Option::take).expect("the task has its curve")
    }
}

impl<S> Drop for Pass<'_, S> {
    fn drop(&mut self) {
        let mut state = self.level.state.write();
        state.tidy_due();
        invariant!(std::thread::panicking() || state.is_consistent());
    }
}

fn expected_area(new: &Layout, old: &Layout) -> Bounds {
    new.curve.span_boxes().bounds().union(&old.curve.span_boxes().bounds()).grown(EXPECTED_REACH).flat()
}
