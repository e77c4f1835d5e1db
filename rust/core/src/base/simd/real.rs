//! `f64` in four lanes, and the trait that lets one formula serve both four lanes and a single number.

use std::f64::consts::TAU;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use bytemuck::Zeroable;
use fearless_simd::{f32x4, f64x4, mask64x4, prelude::*};

use super::transpose::{rows_of_four, transpose};
use super::{BATCH, F, LANES};

/// How many lanes a [`Wide`] has.
pub(crate) const WIDE: usize = 4;

/// One `f64`, or four. A formula that is written for this trait gives each lane the bits that it gives one number.
pub(crate) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// Puts `value` in every lane. `self` only says which instruction set to use.
    fn splat(self, value: f64) -> Self;
    /// Puts `value(lane)` in each lane. `self` only says which instruction set to use.
    fn gather(self, value: impl FnMut(usize) -> f64) -> Self;
    fn lane(self, lane: usize) -> f64;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// Of 0 and -0 this gives either, so callers add zero before the sign can matter. Neither may be NaN.
    fn min(self, other: Self) -> Self;
    /// See [`Self::min`].
    fn max(self, other: Self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
    /// Has one bit for each lane, from the lowest up.
    fn bits(mask: Self::Mask) -> u32;

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }

    #[inline(always)]
    fn under(self, limit: f64) -> Self::Mask {
        self.below(self.splat(limit))
    }

    #[inline(always)]
    fn over(self, limit: f64) -> Self::Mask {
        self.splat(limit).below(self)
    }

    #[inline(always)]
    fn within(self, least: f64, most: f64) -> Self {
        self.max(self.splat(least)).min(self.splat(most))
    }

    /// Gives one over the square root, which is finite at zero.
    #[inline(always)]
    fn inverse_root(self) -> Self {
        self.splat(1.0) / self.max(self.splat(f64::MIN_POSITIVE)).sqrt()
    }

    /// Gives the nearest whole number. It calls no library, and is exact below 2^51.
    #[inline(always)]
    fn nearest_whole(self) -> Self {
        const SHIFT: f64 = 6_755_399_441_055_744.0;
        (self + SHIFT) - SHIFT
    }

    /// Evaluates a polynomial whose terms go from the constant up, by Horner's rule.
    #[inline(always)]
    fn polynomial<const N: usize>(self, terms: &[f64; N]) -> Self {
        let mut sum = self.splat(terms[N - 1]);
        for power in (0..N - 1).rev() {
            sum = sum * self + terms[power];
        }
        sum
    }

    /// Gives the sine and cosine of an angle in turns, within 1e-13, and exactly at quarter turns.
    #[inline(always)]
    fn sin_cos_of_turns(self) -> (Self, Self) {
        // These are Taylor's series, for the rest after the nearest quarter turn.
        const SINE: [f64; 7] =
            [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0, 1.0 / 6_227_020_800.0];
        const COSINE: [f64; 8] = [
            1.0,
            -0.5,
            1.0 / 24.0,
            -1.0 / 720.0,
            1.0 / 40_320.0,
            -1.0 / 3_628_800.0,
            1.0 / 479_001_600.0,
            -1.0 / 87_178_291_200.0,
        ];
        let turns = self - self.nearest_whole();
        let quarters = (turns * 4.0).nearest_whole();
        let rest = (turns - quarters * 0.25) * TAU;
        let (sine, cosine) = ((rest * rest).polynomial(&SINE) * rest, (rest * rest).polynomial(&COSINE));
        let quarter_cosine = -quarters.abs() + 1.0;
        let quarter_sine = quarters * (quarter_cosine + 1.0);
        (sine * quarter_cosine + cosine * quarter_sine, cosine * quarter_cosine - sine * quarter_sine)
    }

    /// Gives the angle of (`x`, `y`) in turns, from -0.5 to 0.5 and within 1e-10.
    #[inline(always)]
    fn angle_in_turns(y: Self, x: Self) -> Self {
        // This is Taylor's series of the arc tangent, for the rest after the nearest eighth of a turn.
        const TERMS: [f64; 10] = {
            let (mut terms, mut power) = ([0.0; 10], 0);
            while power < terms.len() {
                terms[power] = if power % 2 == 0 { 1.0 } else { -1.0 } / ((2 * power + 1) as f64 * TAU);
                power += 1;
            }
            terms
        };
        let (short, long) = (y.abs().min(x.abs()), y.abs().max(x.abs()).max(x.splat(f64::MIN_POSITIVE)));
        let is_diagonal = (long * (std::f64::consts::SQRT_2 - 1.0)).below(short);
        let tangent = Self::select(is_diagonal, short - long, short) / Self::select(is_diagonal, short + long, long);
        let rest = (tangent * tangent).polynomial(&TERMS) * tangent;
        let in_octant = Self::select(is_diagonal, rest + 0.125, rest);
        let in_quadrant = Self::select(x.abs().below(y.abs()), -in_octant + 0.25, in_octant);
        let in_half = Self::select(x.under(0.0), -in_quadrant + 0.5, in_quadrant);
        Self::select(y.under(0.0), -in_half, in_half)
    }
}

macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

impl Real for f64 {
    type Mask = bool;

    inlined! {
        fn splat(self, value: f64) -> Self { value }
        fn gather(self, mut value: impl FnMut(usize) -> f64) -> Self { value(0) }
        fn lane(self, _: usize) -> f64 { self }
        fn sqrt(self) -> Self { self.sqrt() }
        fn abs(self) -> Self { self.abs() }
        fn min(self, other: Self) -> Self { if self < other { self } else { other } }
        fn max(self, other: Self) -> Self { if self > other { self } else { other } }
        fn below(self, other: Self) -> bool { self < other }
        fn select(mask: bool, if_true: Self, if_false: Self) -> Self { if mask { if_true } else { if_false } }
        fn bits(mask: bool) -> u32 { mask.into() }
    }
}

/// Four `f64`.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(f64x4<S>);

/// Says yes or no for each lane of a [`Wide`].
pub(crate) type Mask<S> = mask64x4<S>;

impl<S: Simd> Wide<S> {
    inlined! {
        pub(crate) fn new(simd: S, value: f64) -> Self { Self(f64x4::splat(simd, value)) }
        pub(crate) fn from_array(simd: S, lanes: [f64; WIDE]) -> Self { Self(f64x4::load_array(simd, lanes)) }
        pub(crate) fn mask(simd: S, bits: u32) -> Mask<S> { mask64x4::from_bitmask(simd, (bits & 15).into()) }
        pub(crate) fn to_array(self) -> [f64; WIDE] { *self.0 }
        pub(crate) fn least(self) -> f64 { self.0.reduce_min() + 0.0 }
        pub(crate) fn greatest(self) -> f64 { self.0.reduce_max() + 0.0 }

        /// Rounds these lanes to `f32`, followed by those of `high`.
        pub(crate) fn narrow(self, high: Self) -> F<S> { self.0.simd.narrow_f64x4(self.0, high.0) }

        /// Rounds each lane to `f32`. Adding zero turns -0 into 0, which may come of a tiny number too.
        pub(crate) fn rounded(self) -> f32x4<S> { self.narrow(self).split().0 + 0.0 }

        /// Gives, for each lane, its four fields.
        pub(crate) fn rows([a, b, c, d]: [Self; 4]) -> [[f64; 4]; WIDE] {
            let (a, b, c, d) = (a.0.split(), b.0.split(), c.0.split(), d.0.split());
            let (ab_low, cd_low) = (a.0.interleave(b.0), c.0.interleave(d.0));
            let (ab_high, cd_high) = (a.1.interleave(b.1), c.1.interleave(d.1));
            [
                *ab_low.0.combine(cd_low.0),
                *ab_low.1.combine(cd_low.1),
                *ab_high.0.combine(cd_high.0),
                *ab_high.1.combine(cd_high.1),
            ]
        }

        /// Gives, for each lane, its four fields in `f32`.
        pub(crate) fn rounded_rows([a, b, c, d]: [Self; 4]) -> [[f32; 4]; WIDE] {
            let [p, q, r, s] = transpose(a.rounded(), b.rounded(), c.rounded(), d.rounded());
            [*p, *q, *r, *s]
        }

        /// Does the same for two sets of fields at once, which share each shuffle.
        pub(crate) fn rounded_rows_of_two(low: [Self; 4], high: [Self; 4]) -> [[[f32; 4]; WIDE]; 2] {
            let (a, b) = (low[0].narrow(high[0]) + 0.0, low[1].narrow(high[1]) + 0.0);
            let rows = rows_of_four(a, b, low[2].narrow(high[2]) + 0.0, low[3].narrow(high[3]) + 0.0);
            [[*rows[0], *rows[1], *rows[2], *rows[3]], [*rows[4], *rows[5], *rows[6], *rows[7]]]
        }

        /// Gives, for each lane, its two fields in `f32`.
        pub(crate) fn rounded_pairs(a: Self, b: Self) -> [[f32; 2]; WIDE] {
            let (low, high) = a.rounded().interleave(b.rounded());
            bytemuck::cast([*low, *high])
        }
    }
}

impl<S: Simd> Real for Wide<S> {
    type Mask = mask64x4<S>;

    inlined! {
        fn splat(self, value: f64) -> Self { Self::new(self.0.simd, value) }
        fn gather(self, mut value: impl FnMut(usize) -> f64) -> Self {
            Self::from_array(self.0.simd, [value(0), value(1), value(2), value(3)])
        }
        fn lane(self, lane: usize) -> f64 { self.to_array()[lane] }
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
        fn abs(self) -> Self { Self(self.0.abs()) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn below(self, other: Self) -> Self::Mask { self.0.simd_lt(other.0) }
        fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self { Self(mask.select(if_true.0, if_false.0)) }
        fn bits(mask: Self::Mask) -> u32 { mask.to_bitmask() as u32 }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self { Self(self.0.$method(other.0)) } }
        }

        impl<S: Simd> $name<f64> for Wide<S> {
            type Output = Self;
            inlined! { fn $method(self, other: f64) -> Self { Self(self.0.$method(other)) } }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    inlined! { fn neg(self) -> Self { Self(-self.0) } }
}

/// One `f64` for each lane of a batch, with room for eight lanes that start at the last.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
pub(crate) struct WideColumn(pub [f64; BATCH + LANES]);

impl WideColumn {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, at: usize) -> Wide<S> {
        Wide(f64x4::from_slice(simd, &self.0[at..at + WIDE]))
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, at: usize, value: Wide<S>) {
        value.0.store_slice(&mut self.0[at..at + WIDE]);
    }

    /// Gives the whole vectors that cover `count` lanes from `at` on. A loop over them needs no bounds checks.
    #[inline(always)]
    pub(crate) fn vectors_mut(&mut self, at: usize, count: usize) -> &mut [[f64; WIDE]] {
        self.0[at..at + count.next_multiple_of(WIDE)].as_chunks_mut().0
    }

    /// Puts `value` in `count` lanes from `at` on, and in the rest of their last vector.
    #[inline(always)]
    pub(crate) fn fill(&mut self, at: usize, count: usize, value: f64) {
        self.vectors_mut(at, count).fill([value; WIDE]);
    }
}

/// Gives the first lane of each [`Wide`] that a batch of `count` lanes needs.
#[inline(always)]
pub(crate) fn wide_vectors(count: usize) -> impl Iterator<Item = usize> {
    // The bound lets the compiler drop its own checks.
    (0..count.min(BATCH).div_ceil(WIDE)).map(|vector| vector * WIDE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_agree_with_the_maths_library() {
        for step in -5000..=5000 {
            let turns = f64::from(step) * 0.000_437;
            let ((sine, cosine), exact) = (turns.sin_cos_of_turns(), libm::sincos(turns * TAU));
            assert!((sine - exact.0).abs() < 1e-13 && (cosine - exact.1).abs() < 1e-13, "at {turns}");
            let error = f64::angle_in_turns(3.0 * exact.0, 3.0 * exact.1) - turns;
            assert!((error - error.round()).abs() < 1e-10, "at {turns}");
        }
        assert_eq!([0.0, 0.25, -0.5].map(f64::sin_cos_of_turns), [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0)]);
        assert_eq!([(0.0, 2.0), (0.0, 0.0), (0.0, -2.0)].map(|(y, x)| f64::angle_in_turns(y, x)), [0.0, 0.0, 0.5]);
    }
}
