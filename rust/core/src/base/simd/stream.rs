//! Stores into a caller's buffers, which may be uninitialised or interleaved, and so cannot be plain slices.
#![allow(unsafe_code, reason = "interleaved attributes overlap as slices, though never as bytes")]

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::LANES;

/// Room for one value, which may be uninitialised and so is never read.
#[repr(transparent)]
pub struct WriteOnly<T>(MaybeUninit<T>);

impl<T: Copy> WriteOnly<T> {
    pub fn slice(values: &mut [T]) -> &mut [Self] {
        // SAFETY: the layouts are the same. Safe code cannot make an uninitialised `Self`, so the values stay valid.
        unsafe { &mut *(std::ptr::from_mut(values) as *mut [Self]) }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, value: T) {
        self.0.write(value);
    }
}

/// A row of `count` vertices for each lane. It knows where the last row ends, so that one check serves all.
pub(crate) struct Places {
    firsts: [usize; LANES],
    count: usize,
    end: usize,
}

impl Places {
    pub(crate) fn new(firsts: [usize; LANES], count: usize) -> Self {
        Self { firsts, count, end: firsts.into_iter().fold(0, usize::max).saturating_add(count) }
    }
}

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
    /// They need not be initialised or aligned. They all lie in one allocation, and `first` may reach the whole of
    /// it, as a pointer from C does, because a stream that is joined with another writes the other's bytes too.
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
        if N == M && stride == size_of::<[f32; N]>() {
            // SAFETY: the vertices are below `len`, and lie as close together as the rows do.
            return unsafe { first.copy_from_nonoverlapping(rows.as_ptr().cast(), size_of_val(rows)) };
        }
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
        if count == LANES && N < M && step == 1 && self.is_packed::<M>() {
            for (i, row) in rows[..LANES - 1].iter().enumerate() {
                // SAFETY: the row ends within the next vertex, which is below `len` and follows with no gap.
                unsafe { first.cast::<[f32; N]>().add(i).cast::<[f32; M]>().write_unaligned(*row) };
            }
            put(LANES - 1);
        } else if count == LANES {
            (0..LANES).for_each(put);
        } else {
            (0..LANES).filter(|&i| i < count).for_each(put);
        }
    }

    /// Writes the first `N` floats of each row, to the vertex at `offset` in that row's place. It may spoil the place's
    /// next vertex, so the offsets must come in rising order.
    #[inline(always)]
    pub(crate) fn scatter_to<const M: usize>(&mut self, places: &Places, offset: usize, rows: &[[f32; M]; LANES]) {
        const { assert!(N <= M) };
        assert!(offset < places.count && places.end <= self.len);
        if self.is_packed::<M>() && (N == M || offset + 1 < places.count) {
            let first = self.first.cast::<[f32; N]>().wrapping_add(offset);
            for (&place, row) in places.firsts.iter().zip(rows) {
                // SAFETY: the row ends within the place, which is below `len` and has no gaps.
                unsafe { first.add(place).cast::<[f32; M]>().write_unaligned(*row) };
            }
            return;
        }
        let first = self.first.wrapping_add(offset * self.stride);
        for (place, row) in places.firsts.iter().zip(rows) {
            // SAFETY: the vertex is below `len`, and the row has at least `N` floats.
            unsafe { first.add(place * self.stride).cast::<[f32; N]>().write_unaligned(*row.as_ptr().cast()) };
        }
    }

    /// Whether a whole row of `M` floats, which is one store, would run on only into the next vertex.
    #[inline(always)]
    fn is_packed<const M: usize>(&self) -> bool {
        M <= 2 * N && self.stride == size_of::<[f32; N]>()
    }

    pub(crate) fn reborrow(&mut self) -> Stream<'_, N> {
        Stream { first: self.first, stride: self.stride, len: self.len, buffer: PhantomData }
    }

    /// Whether each vertex of `next` lies right after that of this stream, in the same allocation.
    pub(crate) fn is_followed_by<const M: usize>(&self, next: &Stream<'a, M>) -> bool {
        // Single vertices may be neighbours by chance. With two, one stream has bytes between those of the other.
        let are_interleaved = self.len.min(next.len) > 1 && self.stride >= (N + M) * size_of::<f32>();
        are_interleaved && self.stride == next.stride && self.first.wrapping_add(size_of::<[f32; N]>()) == next.first
    }

    /// Packed streams are never interleaved, so both came from [`Self::from_raw`], whose pointer reaches `next` too.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_streams_that_interleave_are_joined() {
        let mut neighbours = [[0.0; 3]; 2];
        let (first, second) = neighbours.split_at_mut(1);
        assert!(!Stream::packed(first).is_followed_by(&Stream::packed(second)));

        let mut vertices = [[0.0_f32; 5]; 2];
        let start = vertices.as_mut_ptr().cast::<u8>();
        // SAFETY: each stream has floats of its own in `vertices`, and `start` reaches all of that.
        let streams =
            |len| unsafe { (Stream::<3>::from_raw(start, 20, len), Stream::<2>::from_raw(start.add(12), 20, len)) };
        let (position, uv) = streams(1);
        assert!(!position.is_followed_by(&uv));
        let (positions, uvs) = streams(2);
        positions.join::<2, 5>(uvs).fill(0, 2, [1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(vertices, [[1.0, 2.0, 3.0, 4.0, 5.0]; 2]);
    }
}
