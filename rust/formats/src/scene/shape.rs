//! A spline's `copy_of`, `shape` and `align_end`, which make or change its points before it is laid out.

use splinelay_core::shape::Shape;
use splinelay_core::{Error, Level, Source, World};
use std::collections::BTreeMap;

use super::document::Value;
use super::spline::SplineDef;
use super::{MOST_LOCATED_WARNINGS, Warning};
use crate::diagnostic::{Diagnostic, Result, byte_size, suggest};
use crate::preset::steps::{in_step, read_steps};

/// Of all the points of a scene: some six million.
const MOST_POINT_BYTES: u64 = 1 << 30;

/// Gives each spline its final points. `tables` are the splines as written.
pub fn apply(defs: &mut [SplineDef], tables: &[Value], world: &World, level: &Level) -> Result<Vec<Warning>> {
    let names = Names::new(defs);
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
            let outcome = level.with_base_ground(|ground| shape_of(&defs[index]).run(&stack, world, ground));
            let (shape, notes) = outcome.map_err(|error| locate(table, &steps, &error))?;
            (defs[index].points, defs[index].settings.closed) = (shape.points, shape.closed);
            for note in notes {
                let diagnostic = match warnings.len() < MOST_LOCATED_WARNINGS {
                    true => *steps[note.step].error(note.message),
                    false => *Diagnostic::new(&table.document.file.path, note.message),
                };
                let code = note.code.name();
                warnings.push(Warning { code, spline: Some(index), source: Source::Spline, diagnostic });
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
        let aligned = shape_of(&defs[index]).aligned_to(&shape_of(&defs[names.find(link)?]), world);
        defs[index].points = aligned.map_err(|error| link.error(error.to_string()))?.points;
    }
    Ok(warnings)
}

fn shape_of(def: &SplineDef) -> Shape {
    Shape { points: def.points.clone(), closed: def.settings.closed, transform: def.settings.transform }
}

/// The splines that have each name.
pub(super) struct Names(BTreeMap<String, Vec<usize>>);

impl Names {
    pub(super) fn new(defs: &[SplineDef]) -> Self {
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
