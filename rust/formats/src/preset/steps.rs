//! A list of steps under `shape`, in a spline or a preset.

use splinelay_core::Error;
use splinelay_core::shape::{Form, KINDS, MAX_STEPS, Parameter, Step, Unit};

use super::document::Value;
use crate::diagnostic::{Diagnostic, Result};
use crate::toml_text::{Table, Written, each, written};

pub fn read_steps(list: Value) -> Result<Vec<Step>> {
    let steps = list.one_or_many();
    if steps.len() > MAX_STEPS {
        return Err(list.expected(&format!("at most {MAX_STEPS} steps")));
    }
    steps.into_iter().map(read_step).collect()
}

/// What has its default is left out.
pub fn write_steps(steps: &[Step]) -> Written {
    each(steps, |step| {
        let mut table =
            Table::default().with("kind", step.kind.name()).with("enabled", (!step.enabled).then_some(false));
        for (parameter, values) in step.kind.parameters.iter().zip(step.values()).filter(|(it, own)| it.default != *own)
        {
            let value = match (parameter.form, parameter.unit) {
                (Form::One, Unit::Flag) => written(values[0] != 0.0),
                (Form::One, _) => written(values[0]),
                _ => written(values),
            };
            table.set(parameter.name(), value);
        }
        table
    })
}

fn read_step(table: Value) -> Result<Step> {
    let entries = table.entries()?;
    let kinds: Vec<_> = KINDS.iter().map(|&kind| (kind.name(), kind)).collect();
    let mut step = Step::of(table.required("kind")?.choice(&kinds)?);
    let parameters = step.kind.parameters;
    for (key, value) in entries {
        match (key, parameters.iter().find(|parameter| parameter.name() == key)) {
            ("kind", _) => {}
            ("enabled", _) => step.enabled = value.boolean()?,
            (_, Some(parameter)) => {
                step.set(key, &read_values(value, parameter)?).map_err(|error| in_step(table, &error.field, &error))?;
            }
            (_, None) => {
                let known: Vec<_> = parameters.iter().map(Parameter::name).chain(["kind", "enabled"]).collect();
                return Err(table.unknown_key(key, &known));
            }
        }
    }
    Ok(step)
}

fn read_values(value: Value, parameter: &Parameter) -> Result<Vec<f64>> {
    let items = if parameter.form == Form::One { vec![value] } else { value.one_or_many() };
    let read = |item: Value| match parameter.unit {
        Unit::Flag => item.boolean().map(f64::from),
        Unit::Length => item.length(),
        Unit::Number | Unit::Angle | Unit::Count => item.number(),
    };
    items.into_iter().map(read).collect()
}

/// The parameter may have been left at its default, and then the message names it.
pub fn in_step(step: Value, parameter: &str, error: &Error) -> Box<Diagnostic> {
    let kind = step.member("kind").and_then(|kind| kind.raw().as_str()).unwrap_or_default();
    match step.member(parameter) {
        None if !parameter.is_empty() => step.error(format!("{kind}: `{parameter}`: {}", error.message)),
        written => written.unwrap_or(step).error(format!("{kind}: {}", error.message)),
    }
}
