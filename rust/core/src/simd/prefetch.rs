//! Asks for memory ahead of its use, so that the wait for it overlaps with arithmetic.

pub(crate) const CACHE_LINE: usize = 64;

/// The bytes need not be ours: a prefetch never faults.
#[inline(always)]
#[allow(unsafe_code, reason = "the intrinsic needs SSE, which the compiler cannot see that we have")]
pub(crate) fn prefetch(address: usize, bytes: usize) {
    for offset in (0..bytes).step_by(CACHE_LINE) {
        let line = std::ptr::without_provenance::<u8>(address.wrapping_add(offset));
        // SAFETY: every x86-64 has SSE, and the address is not read.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line.cast());
        }
        let _ = line;
    }
}

/// With the bytes before it, where an `Arc` keeps its counts.
#[inline(always)]
pub(crate) fn prefetch_object<T>(object: &T) {
    prefetch(std::ptr::from_ref(object).addr() - 16, size_of::<T>() + CACHE_LINE);
}
