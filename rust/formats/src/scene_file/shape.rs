//! A spline's `copy_of`, `shape` and `align_end`, which make or change its points before it is laid out.

use std::collections::BTreeMap;

use splinelay_core::{Error, HostGround, WarningCode, World};

use super::{MOST_LOCATED_WARNINGS, Placement};
use crate::diagnostic::{Diagnostic, Result, byte_size, suggest};
use crate::preset::document::Value;
use crate::preset::steps::{in_step, read_steps};

/// Of all the points of a scene: some six million.
const MOST_POINT_BYTES: u64 = 1 << 30;

/// A warning from one of a spline's own steps.
pub struct StepNote {
    pub code: WarningCode,
    /// This is an index into the scene's splines.
    #[cfg_attr(not(feature = "files"), allow(dead_code, reason = "only the command's report names the spline"))]
    pub spline: usize,
    pub diagnostic: Diagnostic,
}

/// Gives each spline its final points. `tables` are the splines as written, and `ground` is what their steps drop onto.
pub fn apply(
    defs: &mut [Placement],
    tables: &[Value],
    world: &World,
    ground: Option<&dyn HostGround>,
) -> Result<Vec<StepNote>> {
    let names = SplineNames::new(defs);
    let (mut warnings, mut made) = (Vec::new(), 0);
    for (index, &table) in tables.iter().enumerate() {
        if let Some(link) = table.member("copy_of") {
            table.at_most_one_of("points", "copy_of")?;
            table.at_most_one_of("closed", "copy_of")?;
            let source = names.find(link)?;
            if source >= index {
                return Err(link.error("expected the name of a spline above this one"));
            }
            (defs[index].points, defs[index].settings.closed) =
                (defs[source].points.clone(), defs[source].settings.closed);
        }
        if let Some(list) = table.member("shape") {
            let (steps, stack) = (list.one_or_many(), read_steps(list)?);
            let outcome = defs[index].shape().run(&stack, world, ground);
            let (shape, notes) = outcome.map_err(|error| locate(table, &steps, &error))?;
            (defs[index].points, defs[index].settings.closed) = (shape.points, shape.closed);
            for note in notes {
                let diagnostic = match warnings.len() < MOST_LOCATED_WARNINGS {
                    true => *steps[note.step].error(note.message),
                    false => *Diagnostic::new(&table.document.file.path, note.message),
                };
                warnings.push(StepNote { code: note.code, spline: index, diagnostic });
            }
        }
        // A few lines can ask for any number of points.
        made += size_of_val(defs[index].points.as_slice()) as u64;
        if made > MOST_POINT_BYTES {
            return Err(table.error(format!("the scene's points need more than {}", byte_size(MOST_POINT_BYTES))));
        }
    }
    // Last, so that an end can meet any spline. No start moves.
    for (index, link) in
        tables.iter().enumerate().filter_map(|(index, table)| Some((index, table.member("align_end")?)))
    {
        let aligned = defs[index].shape().aligned_to(&defs[names.find(link)?].shape(), world);
        defs[index].points = aligned.map_err(|error| link.error(error.to_string()))?.points;
    }
    Ok(warnings)
}

/// The splines that have each name.
pub(super) struct SplineNames(BTreeMap<String, Vec<usize>>);

impl SplineNames {
    pub(super) fn new(defs: &[Placement]) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        defs.iter().enumerate().for_each(|(index, def)| names.entry(def.name.clone()).or_default().push(index));
        Self(names)
    }

    pub(super) fn find(&self, link: Value) -> Result<usize> {
        let name = link.text()?;
        match self.0.get(name).map(Vec::as_slice) {
            Some(&[index]) => Ok(index),
            Some(several) => Err(link.error(format!("{} splines are named `{name}`", several.len()))),
            None => {
                let hint = suggest(name, self.0.keys().map(String::as_str));
                Err(link.error(format!("no spline is named `{name}`; {hint}")))
            }
        }
    }
}

fn locate(spline: Value, steps: &[Value], error: &Error) -> Box<Diagnostic> {
    let of_step = || {
        let (index, parameter) = error.field.strip_prefix("steps[")?.split_once(']')?;
        Some(in_step(*steps.get(index.parse::<usize>().ok()?)?, parameter.trim_start_matches('.'), error))
    };
    of_step().unwrap_or_else(|| spline.descend(&error.field).error(&error.message))
}
