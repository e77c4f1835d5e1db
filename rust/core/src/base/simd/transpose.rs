//! From a vector for each field to a row for each lane.

use fearless_simd::{f32x4, prelude::*};

use super::{F, LANES};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Shuffles within each half of a register, which the portable operations cannot say.
    #[inline(always)]
    fn transpose_halves(avx2: Avx2, fields: [[f32; LANES]; 4]) -> [[f32; LANES]; 4] {
        use std::arch::x86_64::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

        let [a, b, c, d]: [__m256; 4] = bytemuck::cast(fields);
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        let _ = avx2;
        bytemuck::cast([
            _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
            _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
            _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
            _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
        ])
    }
);

#[inline(always)]
pub(super) fn transpose<S: Simd>(a: f32x4<S>, b: f32x4<S>, c: f32x4<S>, d: f32x4<S>) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

/// For each lane, its four values.
#[inline(always)]
pub(crate) fn rows_of_four<S: Simd>(a: F<S>, b: F<S>, c: F<S>, d: F<S>) -> [f32x4<S>; LANES] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let ([p, q, r, s], simd) = (transpose_halves(avx2, [*a, *b, *c, *d]), a.simd);
        let (p, q) = (F::load_array(simd, p).split(), F::load_array(simd, q).split());
        let (r, s) = (F::load_array(simd, r).split(), F::load_array(simd, s).split());
        return [p.0, q.0, r.0, s.0, p.1, q.1, r.1, s.1];
    }
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let (low, high) = (transpose(a.0, b.0, c.0, d.0), transpose(a.1, b.1, c.1, d.1));
    [low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]]
}
