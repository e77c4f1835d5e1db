//! Which instruction set the kernels run on. Every level gives the same bits.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SimdLevel {
    /// The widest that this processor has: AVX2, SSE2 or NEON.
    #[default]
    Best,
    /// What every processor of the platform has: SSE2 or NEON.
    Baseline,
    /// No SIMD instructions of our own.
    Scalar,
}

impl SimdLevel {
    pub(crate) fn detect(self) -> Level {
        match self {
            Self::Best => Level::new(),
            Self::Baseline => Level::baseline(),
            Self::Scalar => Level::fallback(),
        }
    }

    /// `avx2`, `sse2`, `neon` or `scalar`.
    pub fn name(self) -> &'static str {
        let level = self.detect();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if level.as_sse2().is_some() {
            return if level.as_avx2().is_some() { "avx2" } else { "sse2" };
        }
        #[cfg(target_arch = "aarch64")]
        if level.as_neon().is_some() {
            return "neon";
        }
        let _ = level;
        "scalar"
    }
}
