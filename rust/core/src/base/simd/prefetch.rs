//! Asks for memory ahead of its use, so that the wait for it overlaps with arithmetic.

pub(crate) const CACHE_LINE: usize = 64;
const PAGE: usize = 4096;
/// Well within what a processor remembers.
const MOST_PAGES: usize = 256;

/// Less output than this may still be in a cache when the host reads it.
const MOST_KEPT_BYTES: u64 = 16 << 20;

/// Whether a call's output should stay in the caches. One that cannot would only push out the path that is read next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Caching {
    #[default]
    Keep,
    Pass,
}

impl Caching {
    pub(crate) fn for_output(bytes: u64) -> Self {
        if bytes > MOST_KEPT_BYTES { Self::Pass } else { Self::Keep }
    }
}

/// The bytes need not be ours: a prefetch never faults. The non-temporal hint would suit large output, but it can halve
/// a kernel's speed on Intel's servers.
#[inline(always)]
#[allow(unsafe_code, reason = "the intrinsic needs SSE, which the compiler cannot see that we have")]
pub(crate) fn prefetch(address: usize, bytes: usize) {
    for offset in (0..bytes).step_by(CACHE_LINE) {
        let line = std::ptr::without_provenance::<i8>(address.wrapping_add(offset));
        // SAFETY: every x86-64 has SSE, and the address is not read.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(line);
        }
        let _ = line;
    }
}

/// Has the pages at the start of a buffer looked up all at once. One at a time, each would stall a kernel.
#[inline(always)]
pub(crate) fn prefetch_pages(address: usize, bytes: usize) {
    for offset in (0..bytes.min(MOST_PAGES * PAGE)).step_by(PAGE) {
        prefetch(address.wrapping_add(offset), 1);
    }
}

/// With the bytes before it, where an `Arc` keeps its counts.
#[inline(always)]
pub(crate) fn prefetch_object<T>(object: &T) {
    prefetch(std::ptr::from_ref(object).addr() - 16, size_of::<T>() + CACHE_LINE);
}
