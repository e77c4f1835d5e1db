//! Lays a scene's splines out together, on its ground and within its memory budget.

use std::collections::HashMap;
use std::sync::Arc;

use splinelay_core::{Error, ErrorKind, Executor, Level, Rebuilt, Serial, Spline, World};

use super::roads::attach;
use super::spline::SplineDef;
use crate::diagnostic::{Diagnostic, Result, byte_size};

/// Returns the splines in the order of `defs`, with none stale. They leave the level when they are dropped.
///
/// `upkeep` is what they take of the budget besides their layouts.
pub fn lay_out(
    defs: &[SplineDef],
    level: &Arc<Level>,
    whole: &World,
    upkeep: u64,
    executor: &dyn Executor,
) -> Result<Vec<Spline>> {
    let spline_of = |def: &SplineDef| def.to_spline(level, whole).map_err(|error| locate(def, error, 0));
    let attempt = |executor: &dyn Executor| {
        let mut splines = defs.iter().map(spline_of).collect::<Result<Vec<_>>>()?;
        let ids: Vec<_> = splines.iter().map(Spline::id).collect();
        for (spline, def) in splines.iter_mut().zip(defs) {
            attach(spline, def, |index| ids[index]).map_err(|error| locate(def, error, 0))?;
        }
        let outcome = rebuild(
            splines.iter_mut().collect(),
            level,
            Work::Layouts(Some(whole.memory_budget.saturating_sub(upkeep))),
            executor,
        );
        Result::Ok(outcome.map(|()| splines))
    };

    // Which spline meets the end of a shared budget depends on the threads' timing, so one thread finds the culprit.
    let outcome = match attempt(executor)? {
        Err(failure) if failure.error.kind == ErrorKind::OverBudget => attempt(&Serial)?,
        outcome => outcome,
    };
    outcome.map_err(|failure| locate(&defs[failure.index], failure.error, upkeep + failure.spent_by_others))
}

/// A spline whose rebuild failed.
pub struct Failure {
    pub index: usize,
    pub error: Error,
    spent_by_others: u64,
}

pub enum Work {
    /// The splines only show what they claim of the level, and are shelved.
    Claims,
    /// They are laid out, within this budget for them all.
    Layouts(Option<u64>),
}

/// Rebuilds those of `splines` that are due in `level`, and none of its others. Of those that fail, it gives the first.
pub fn rebuild(
    splines: Vec<&mut Spline>,
    level: &Level,
    work: Work,
    executor: &dyn Executor,
) -> std::result::Result<(), Failure> {
    let indices: HashMap<_, _> = splines.iter().map(|spline| spline.id()).zip(0..).collect();
    let mut unlent: Vec<_> = splines.into_iter().map(Some).collect();
    let failure = |result: &Rebuilt| {
        let error = result.outcome.as_ref().err()?.clone();
        Some(Failure { index: indices[&result.id], error, spent_by_others: result.spent_by_others })
    };
    let first_failure = |results: &[Rebuilt]| results.iter().filter_map(failure).min_by_key(|failure| failure.index);
    let lend = |id| unlent[*indices.get(&id)?].take();
    let outcome = match work {
        Work::Claims => level.claim(lend, executor, first_failure),
        Work::Layouts(budget) => level.rebuild(lend, budget, executor, first_failure),
    };
    match outcome {
        Ok(failure) => failure.map_or(Ok(()), Err),
        Err(error) => Err(Failure { index: 0, error, spent_by_others: 0 }),
    }
}

pub fn over_budget(def: &SplineDef, what: &str, needed: u64, budget: u64) -> Box<Diagnostic> {
    let [needed, budget] = [needed, budget].map(byte_size);
    def.origins.error("", &format!("{what} needs {needed}, above the budget of {budget}; raise it"))
}

/// `taken` is what other splines hold of the budget.
pub fn locate(def: &SplineDef, mut error: Error, taken: u64) -> Box<Diagnostic> {
    if error.kind == ErrorKind::OverBudget && taken > 0 {
        error.message += &format!(" (other splines took {} of the whole budget)", byte_size(taken));
    }
    def.origins.error(&error.field, &def.naming(&error.field, &error.message))
}
