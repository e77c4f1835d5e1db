//! Stores that pass the caches by. An ordinary store first reads its line from memory; these do not.
#![allow(unsafe_code, reason = "these stores have no safe form")]

use fearless_simd::prelude::*;

use super::{CACHE_LINE, F, LANES};

/// Fills a buffer from front to back. Dropping it makes the stores visible, so it must not be leaked.
pub(crate) struct Spout<'a> {
    rest: &'a mut [[f32; LANES]],
}

impl<'a> Spout<'a> {
    /// Gives the buffer back unless it starts on a line and there is AVX2. ARM's cores notice a long run of stores by
    /// themselves.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, out: &'a mut [[f32; LANES]]) -> Result<Self, &'a mut [[f32; LANES]]> {
        #[cfg(target_arch = "x86_64")]
        if simd.level().as_avx2().is_some() && out.as_ptr().addr().is_multiple_of(CACHE_LINE) {
            return Ok(Self { rest: out });
        }
        let _ = (simd, CACHE_LINE);
        Err(out)
    }

    #[inline(always)]
    pub(crate) fn push<S: Simd, const N: usize>(&mut self, vectors: &[F<S>; N]) {
        let out = self.rest.split_off_mut(..N).expect("the buffer has room");
        for (out, vector) in out.iter_mut().zip(vectors) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `new` saw AVX2 and the alignment, and the buffer stays borrowed until `drop` has made its fence.
            unsafe {
                std::arch::x86_64::_mm256_stream_ps(out.as_mut_ptr(), bytemuck::cast(**vector));
            }
            #[cfg(not(target_arch = "x86_64"))]
            vector.store_array(out);
        }
    }
}

impl Drop for Spout<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE.
        unsafe {
            std::arch::x86_64::_mm_sfence();
        }
    }
}
