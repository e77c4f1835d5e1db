//! Which instruction set the kernels run on. Every level gives the same bits.

use std::ffi::CStr;

use fearless_simd::{Fallback, Level, Simd};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SimdLevel {
    /// The widest that this processor has: AVX2, SSE2 or NEON.
    #[default]
    Best,
    /// What every processor of the platform has: SSE2 or NEON.
    Baseline,
    /// No SIMD instructions of our own. Without the feature `scalar`, this is the baseline.
    Scalar,
}

/// The kernels need a copy without SIMD on a platform whose processors may lack it.
const HAS_SCALAR: bool = cfg!(any(
    feature = "scalar",
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon")
    ))
));

impl SimdLevel {
    #[inline(always)]
    fn detect(self) -> Level {
        match self {
            Self::Best => Level::new(),
            Self::Scalar if HAS_SCALAR => Level::fallback(),
            Self::Baseline | Self::Scalar => Level::baseline(),
        }
    }

    /// `avx2`, `sse2`, `neon` or `scalar`.
    pub fn name(self) -> &'static CStr {
        let level = self.detect();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if level.as_sse2().is_some() {
            return if level.as_avx2().is_some() { c"avx2" } else { c"sse2" };
        }
        #[cfg(target_arch = "aarch64")]
        if level.as_neon().is_some() {
            return c"neon";
        }
        let _ = level;
        c"scalar"
    }
}

/// Work that is compiled once for each instruction set. All that `run` calls on vectors must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Unlike `fearless_simd::dispatch`, it compiles no AVX-512 or SSE4.2 copies, which eight lanes gain little from.
#[inline]
pub(crate) fn run<K: Kernel>(level: SimdLevel, kernel: K) -> K::Output {
    #[inline(never)]
    fn on<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
        simd.vectorize(
            #[inline(always)]
            || kernel.run(simd),
        )
    }

    let level = level.detect();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match (level.as_avx2(), level.as_sse2()) {
        // The AVX2 copy is never inlined anyway, so the usual case is spared a call.
        (Some(avx2), _) => {
            return avx2.vectorize(
                #[inline(always)]
                || kernel.run(avx2),
            );
        }
        (_, Some(sse2)) => return on(sse2, kernel),
        _ => {}
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = level.as_neon() {
        return on(neon, kernel);
    }
    let _ = level;
    if HAS_SCALAR { on(Fallback::new(), kernel) } else { unreachable!("the baseline has SIMD") }
}
