//! Lays a scene's splines out together, on its ground and within its memory budget.

use std::collections::HashMap;
use std::sync::Arc;

use splinelay_core::{Error, ErrorKind, Executor, Level, Spline, World};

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
    let mut splines = defs.iter().map(spline_of).collect::<Result<Vec<_>>>()?;
    let budget = whole.memory_budget.saturating_sub(upkeep);
    rebuild(splines.iter_mut().collect(), level, Some(budget), executor).map_err(|(index, error)| {
        let taken = upkeep + splines.iter().map(|spline| spline.layout().byte_count()).sum::<u64>();
        locate(&defs[index], error, taken)
    })?;
    Ok(splines)
}

/// Rebuilds those of `splines` that are due in `level`, and none of its others. Of those that fail, it gives the first,
/// by its index.
pub fn rebuild(
    splines: Vec<&mut Spline>,
    level: &Level,
    budget: Option<u64>,
    executor: &dyn Executor,
) -> std::result::Result<(), (usize, Error)> {
    let indices: HashMap<_, _> = splines.iter().map(|spline| spline.id()).zip(0..).collect();
    let mut unlent: Vec<_> = splines.into_iter().map(Some).collect();
    let results =
        level.rebuild(|id| unlent[*indices.get(&id)?].take(), budget, executor).map_err(|error| (0, error))?;
    let failures = results.into_iter().filter_map(|result| Some((indices[&result.id], result.outcome.err()?)));
    failures.min_by_key(|failure| failure.0).map_or(Ok(()), Err)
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
    def.origins.error(&error.field, &error.message)
}
