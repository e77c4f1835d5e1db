//! What every export goes through: raw pointers on the way in and out, and the guard around the call.

mod float_mode;
mod guard;
mod pointers;

pub(crate) use float_mode::FloatMode;
pub(crate) use guard::{Failure, Outcome, guard, guard_value};
pub(crate) use pointers::*;
use splinelay_core::{Error, Result};

use crate::math::SPLINELAY_REAL_ZERO;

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
    // A host that converts units and back may not return the constant's very bits.
    let is_real_zero = value > 0.0 && value < 2.0 * SPLINELAY_REAL_ZERO;
    (value != 0.0).then_some(if is_real_zero { 0.0 } else { value })
}

/// The reverse of [`unless_zero`].
pub(crate) fn zero_for_none(value: Option<f64>) -> f64 {
    value.map_or(0.0, |value| if value == 0.0 { SPLINELAY_REAL_ZERO } else { value })
}

/// The item that was asked for by `index`, if there is one.
pub(crate) fn found<T>(field: &str, index: u32, item: Option<T>) -> Result<T> {
    item.ok_or_else(|| Error::invalid(field, format!("there is none with index {index}")))
}
