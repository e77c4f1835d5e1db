//! Eight lanes of `f32` or four of `f64`, on whichever instruction set the processor has.
//!
//! Only correctly rounded operations are used: no fused multiply-add and no estimates. So each lane gets the same
//! bits on every level, wherever in a vector it lies.

mod level;
mod prefetch;
mod quat;
mod real;
mod spout;
mod stream;
mod transpose;
mod vector;

use bytemuck::Zeroable;
use fearless_simd::{f32x8, prelude::*};
pub use level::SimdLevel;
pub(crate) use level::{Kernel, run};
pub(crate) use prefetch::{CACHE_LINE, Caching, prefetch, prefetch_object, prefetch_pages};
pub(crate) use quat::Quat;
pub(crate) use real::{Mask, Real, WIDE, Wide, WideColumn, wide_vectors};
pub(crate) use spout::Spout;
pub(crate) use stream::Places;
pub use stream::{Stream, WriteOnly};
pub(crate) use transpose::rows_of_four;
pub(crate) use vector::{V3, Vector, unit};

pub(crate) const LANES: usize = 8;
/// Kernels work in short passes over this many lanes, which overlap better than one long chain of steps does.
pub(crate) const BATCH: usize = 64;

pub(crate) type F<S> = f32x8<S>;

/// One value for each lane of a batch, with room for a vector that starts at the last.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
pub(crate) struct Column<const N: usize = { BATCH + LANES }>(pub [f32; N]);

impl<const N: usize> Default for Column<N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

impl<const N: usize> Column<N> {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, at: usize) -> F<S> {
        F::from_slice(simd, &self.0[at..at + LANES])
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, at: usize, value: F<S>) {
        value.store_slice(&mut self.0[at..at + LANES]);
    }

    #[inline(always)]
    pub(crate) fn store_rounded<S: Simd>(&mut self, at: usize, value: Wide<S>) {
        self.0[at..at + WIDE].copy_from_slice(&*value.rounded());
    }
}

/// The nearest whole number, below 2^22.
#[inline(always)]
pub(crate) fn nearest_whole<S: Simd>(value: F<S>) -> F<S> {
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT) - SHIFT
}

#[inline(always)]
pub(crate) fn cubic<S: Simd>(terms: &[f32; 4], v: F<S>) -> F<S> {
    ((v * terms[3] + terms[2]) * v + terms[1]) * v + terms[0]
}

/// One over the square root; finite at zero.
#[inline(always)]
pub(crate) fn inverse_root<S: Simd>(square: F<S>) -> F<S> {
    F::splat(square.simd, 1.0) / square.max(f32::MIN_POSITIVE).sqrt()
}
