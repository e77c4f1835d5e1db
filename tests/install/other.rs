//! Some other Rust library that a game links.

use std::hint::black_box;

/// Allocates, and catches a panic of its own: gives 7 if `index` is below 1000, and otherwise -1.
#[unsafe(no_mangle)]
pub extern "C" fn other_look_up(index: usize) -> i32 {
    std::panic::catch_unwind(|| black_box(vec![7; 1000])[index]).unwrap_or(-1)
}
