//! Stores into vertex buffers, which may be interleaved and so cannot each be a slice.
#![allow(unsafe_code, reason = "interleaved attributes overlap as slices, though never as bytes")]

use std::marker::PhantomData;

use super::LANES;

/// Room for `N` floats of each vertex.
pub struct Stream<'a, const N: usize> {
    first: *mut u8,
    stride: usize,
    len: usize,
    buffer: PhantomData<&'a mut [u8]>,
}

// SAFETY: a stream is the only way to its bytes, like the `&mut` that it stands for.
unsafe impl<const N: usize> Send for Stream<'_, N> {}

impl<'a, const N: usize> Stream<'a, N> {
    pub fn packed(values: &'a mut [[f32; N]]) -> Self {
        Self {
            first: values.as_mut_ptr().cast(),
            stride: size_of::<[f32; N]>(),
            len: values.len(),
            buffer: PhantomData,
        }
    }

    /// # Safety
    /// For each `i` below `len`, `N` floats at `first + i * stride` may be written, and by nothing else, during `'a`.
    pub unsafe fn from_raw(first: *mut u8, stride: usize, len: usize) -> Self {
        Self { first, stride, len, buffer: PhantomData }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Writes the first `N` floats of each row, from vertex `at` on.
    #[inline(always)]
    pub(crate) fn write<const M: usize>(&mut self, at: usize, rows: &[[f32; M]]) {
        const { assert!(N <= M) };
        assert!(at + rows.len() <= self.len);
        let (first, stride) = (self.first.wrapping_add(at * self.stride), self.stride);
        for (i, row) in rows.iter().enumerate() {
            // SAFETY: the vertex is below `len`, and the row has at least `N` floats.
            unsafe { first.add(i * stride).cast::<[f32; N]>().write_unaligned(*row.as_ptr().cast::<[f32; N]>()) };
        }
    }

    /// Writes the first `N` floats of the first `count` rows, to every `step`th vertex from `at` on.
    #[inline(always)]
    pub(crate) fn scatter<const M: usize>(&mut self, at: usize, step: usize, count: usize, rows: &[[f32; M]; LANES]) {
        const { assert!(N <= M) };
        assert!((1..=LANES).contains(&count) && at + (count - 1) * step < self.len);
        let (first, stride) = (self.first.wrapping_add(at * self.stride), step * self.stride);
        // SAFETY: the vertex is below `len`, and the row has at least `N` floats.
        let put =
            |i: usize| unsafe { first.add(i * stride).cast::<[f32; N]>().write_unaligned(*rows[i].as_ptr().cast()) };
        // A whole vector then needs no test for each row.
        if count == LANES {
            (0..LANES).for_each(put);
        } else {
            (0..LANES).filter(|&i| i < count).for_each(put);
        }
    }

    pub(crate) fn reborrow(&mut self) -> Stream<'_, N> {
        Stream { first: self.first, stride: self.stride, len: self.len, buffer: PhantomData }
    }

    /// Whether each vertex of `next` lies right after that of this stream.
    pub(crate) fn is_followed_by<const M: usize>(&self, next: &Stream<'a, M>) -> bool {
        self.stride == next.stride && self.first.wrapping_add(size_of::<[f32; N]>()) == next.first
    }

    pub(crate) fn join<const M: usize, const SUM: usize>(self, next: Stream<'a, M>) -> Stream<'a, SUM> {
        assert!(N + M == SUM && self.is_followed_by(&next));
        Stream { first: self.first, stride: self.stride, len: self.len.min(next.len), buffer: PhantomData }
    }

    /// The address and the stride, for prefetching.
    pub(crate) fn place(&self) -> (usize, usize) {
        (self.first.addr(), self.stride)
    }

    pub(crate) fn fill(&mut self, at: usize, count: usize, value: [f32; N]) {
        (at..at + count).for_each(|vertex| self.write(vertex, &[value]));
    }
}
