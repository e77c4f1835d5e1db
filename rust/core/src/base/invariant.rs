//! Assertions that only the tests pay for.
//!
//! They follow the cargo feature `invariants`. `debug_assertions` would also put the standard library's own checks into
//! every SIMD kernel, which makes the tests several times as slow to compile.

/// Does what `assert!` does if the feature `invariants` is on, and otherwise nothing.
macro_rules! invariant {
    ($($argument:tt)+) => {
        if cfg!(feature = "invariants") {
            assert!($($argument)+);
        }
    };
}
pub(crate) use invariant;
