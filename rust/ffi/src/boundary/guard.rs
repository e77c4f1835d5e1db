//! Turns errors, refusals of memory and panics into a status, so that nothing unwinds into the host.

use std::any::Any;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use splinelay_core::memory::Refusal;
use splinelay_core::{Error, ErrorKind};

use super::FloatMode;
use crate::hooks::log_error;
use crate::status::*;

pub(crate) type Outcome = Result<(), Failure>;

pub(crate) struct Failure {
    pub status: SplinelayStatus,
    pub error: Error,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::Invalid => SPLINELAY_STATUS_INVALID,
            ErrorKind::OverBudget => SPLINELAY_STATUS_OVER_BUDGET,
            ErrorKind::OutOfMemory => SPLINELAY_STATUS_OUT_OF_MEMORY,
            ErrorKind::Cancelled => SPLINELAY_STATUS_CANCELLED,
            ErrorKind::Busy => SPLINELAY_STATUS_BUSY,
        };
        Self { status, error }
    }
}

impl Failure {
    pub(crate) fn to_c(&self) -> SplinelayError {
        SplinelayError {
            status: self.status,
            field: c_text(&self.error.field),
            message: c_text(&self.error.to_string()),
        }
    }

    pub(crate) fn from_panic(payload: &(dyn Any + Send)) -> Self {
        if payload.is::<Refusal>() {
            return Error::from(Refusal).into();
        }
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let message = format!("internal error: {}", text.unwrap_or("unknown"));
        Self { status: SPLINELAY_STATUS_INTERNAL, error: Error::invalid("", message) }
    }
}

/// Runs the body of an export that can fail. `error` is null, or may be written.
#[inline(always)]
pub(crate) unsafe fn guard(error: *mut SplinelayError, body: impl FnOnce() -> Outcome) -> SplinelayStatus {
    let _mode = FloatMode::standard();
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return SPLINELAY_STATUS_OK,
        Ok(Err(failure)) => failure,
        Err(payload) => Failure::from_panic(&*payload),
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { report(failure, error) }
}

/// Writes a failure to `error`, which is null or may be written, and returns its status.
#[cold]
unsafe fn report(failure: Failure, error: *mut SplinelayError) -> SplinelayStatus {
    let report = failure.to_c();
    log_error(0, &report);
    if !error.is_null() {
        // SAFETY: the caller lent it.
        unsafe { error.write_unaligned(report) };
    }
    failure.status
}

/// Runs the body of an export that returns a plain value, or none.
pub(crate) fn guard_value<T: Default>(body: impl FnOnce() -> Option<T>) -> T {
    let _mode = FloatMode::standard();
    catch_unwind(AssertUnwindSafe(body)).ok().flatten().unwrap_or_default()
}

/// As much of `text` as fits before a NUL, in whole characters.
fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(N - 1)];
    std::array::from_fn(|i| kept.get(i).map_or(0, |&byte| byte as c_char))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_text_cut_at_a_character() {
        let mut error = SplinelayError { status: 0, field: [1; 124], message: [1; 384] };
        // SAFETY: `error` is a local.
        let status = unsafe { guard(&raw mut error, || panic!("{}", "é".repeat(400))) };
        assert_eq!((status, error.status), (SPLINELAY_STATUS_INTERNAL, SPLINELAY_STATUS_INTERNAL));
        // SAFETY: `guard` ends the message with a NUL.
        let message = unsafe { CStr::from_ptr(error.message.as_ptr()) }.to_str().unwrap();
        assert!(message.starts_with("internal error: éé"));
    }
}
