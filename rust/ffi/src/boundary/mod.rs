//! What every export goes through: raw pointers on the way in and out, and the guard around the call.

mod float_mode;
mod guard;
mod pointers;

pub(crate) use float_mode::FloatMode;
pub(crate) use guard::{Failure, Outcome, guard, guard_value};
pub(crate) use pointers::*;
use splinelay_core::{Error, Result};

/// The choice that a C enum value stands for: its place in `choices`.
pub(crate) fn choose<T: Copy>(field: &str, value: u32, choices: &[T]) -> Result<T> {
    choices.get(value as usize).copied().ok_or_else(|| {
        Error::invalid(field, format!("expected an enum value from 0 to {}, found {value}", choices.len() - 1))
    })
}

/// The C enum value of `choice`.
pub(crate) fn value_of<T: PartialEq>(choice: T, choices: &[T]) -> u32 {
    choices.iter().position(|other| *other == choice).expect("every choice is listed") as u32
}

/// For a setting whose zero means none.
pub(crate) fn unless_zero(value: f64) -> Option<f64> {
    (value != 0.0).then_some(value)
}

/// The item that was asked for by `index`, if there is one.
pub(crate) fn found<T>(field: &str, index: u32, item: Option<T>) -> Result<T> {
    item.ok_or_else(|| Error::invalid(field, format!("there is none with index {index}")))
}
