//! Lays a scene's splines out together, on its ground and within its memory budget.

use std::sync::Arc;

use splinelay_core::{Error, ErrorKind, Executor, Level, Spline, World};

use super::spline::SplineDef;
use crate::diagnostic::{Diagnostic, Result, byte_size};

/// One round makes every corridor known and the next applies them, so this many is never reached.
pub const MOST_ROUNDS: usize = 16;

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
    let (mut splines, mut taken) = (Vec::new(), upkeep);
    for def in defs {
        let left = whole.with_budget(whole.memory_budget.saturating_sub(taken));
        let mut spline = def.to_spline(level, &left).map_err(|error| locate(def, error, 0))?;
        let layout = spline.rebuild(executor).map_err(|error| locate(def, error, taken))?;
        taken += layout.byte_count();
        splines.push(spline);
    }
    for _ in 0..MOST_ROUNDS {
        // In order, so that a spline is rebuilt after those that it lands on.
        for (def, spline) in defs.iter().zip(&mut splines).filter(|(_, spline)| spline.is_stale()) {
            let others = taken - spline.layout().byte_count();
            taken = others + spline.rebuild(executor).map_err(|error| locate(def, error, others))?.byte_count();
            if taken > whole.memory_budget {
                return Err(over_budget(def, "the scene's layout", taken, whole.memory_budget));
            }
        }
        if !splines.iter().any(Spline::is_stale) {
            return Ok(splines);
        }
    }
    Err(restless(&defs[splines.iter().position(Spline::is_stale).unwrap_or_default()]))
}

pub fn over_budget(def: &SplineDef, what: &str, needed: u64, budget: u64) -> Box<Diagnostic> {
    let [needed, budget] = [needed, budget].map(byte_size);
    def.origins.error("", &format!("{what} needs {needed}, above the budget of {budget}; raise it"))
}

pub fn restless(def: &SplineDef) -> Box<Diagnostic> {
    def.origins.error("", "it and the splines that it clears or lands on keep changing each other")
}

/// `taken` is what other splines hold of the budget.
pub fn locate(def: &SplineDef, mut error: Error, taken: u64) -> Box<Diagnostic> {
    if error.kind == ErrorKind::OverBudget && taken > 0 {
        error.message += &format!(" (earlier splines took {} of the whole budget)", byte_size(taken));
    }
    def.origins.error(&error.field, &error.message)
}
