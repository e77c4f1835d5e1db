//! Random values, as a hash of what they are for. Saved levels depend on it, so it never changes.

use std::ops::{Add, BitXor, Mul, Shr};

use fearless_simd::{i32x8, prelude::*, u32x8};

use crate::base::hash::fold;
use crate::base::simd::F;
use crate::model::settings::Interval;

/// Which value is drawn. The numbers are part of the hash.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Scale = 0,
    ScaleX = 1,
    ScaleY = 2,
    ScaleZ = 3,
    OffsetX = 4,
    OffsetY = 5,
    OffsetZ = 6,
    Roll = 7,
    Pitch = 8,
    Yaw = 9,
    Flip = 10,
    EndScale = 11,
    EndScaleY = 12,
    EndScaleZ = 13,
    Pick = 14,
    Step = 15,
    Sag = 16,
    Custom = 17,
    Start = 18,
}

/// One `u32`, or eight, with wrapping arithmetic.
trait Word:
    Copy
    + Mul<Self::One, Output = Self>
    + Add<Self::One, Output = Self>
    + BitXor<Output = Self>
    + BitXor<Self::One, Output = Self>
{
    type One;

    fn one(value: u32) -> Self::One;
    fn down(self, bits: u32) -> Self;
}

impl Word for std::num::Wrapping<u32> {
    type One = Self;

    fn one(value: u32) -> Self {
        Self(value)
    }

    fn down(self, bits: u32) -> Self {
        self >> bits as usize
    }
}

impl<S: Simd> Word for u32x8<S> {
    type One = u32;

    #[inline(always)]
    fn one(value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.shr(bits)
    }
}

/// Two rounds of multiply and shift, with the constants of Wellons's lowbias32. The high bits are the good ones.
#[inline(always)]
fn mix<W: Word>(x: W) -> W {
    let x = x * W::one(0x7feb_352d);
    (x ^ x.down(15)) * W::one(0x846c_a68b)
}

const GOLDEN: u32 = 0x9e37_79b9;
const TO_UNIT: f32 = 1.0 / (1 << 24) as f32;

/// The draws of one section of one layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Draws(u64);

impl Draws {
    pub(crate) fn new(seed: u64, section_anchor: u64) -> Self {
        Self(fold(seed, section_anchor))
    }

    /// Draws that have nothing in common with these, or with another branch's.
    pub(crate) fn branch(self, number: u32) -> Self {
        Self(fold(self.0, number.into()))
    }

    #[inline(always)]
    fn piece<W: Word>(self, ordinal: W) -> W {
        let x = mix(ordinal * W::one(GOLDEN) + W::one(self.0 as u32));
        x ^ x.down(16)
    }

    /// 24 random bits.
    #[inline(always)]
    fn bits<W: Word>(self, piece: W, draw: Draw) -> W {
        mix(piece ^ W::one(((self.0 >> 32) as u32).wrapping_add((draw as u32).wrapping_mul(GOLDEN)))).down(8)
    }

    #[inline]
    pub(crate) fn value(self, ordinal: u32, draw: Draw, Interval { from, to }: Interval) -> f64 {
        if from == to {
            return from + 0.0;
        }
        let bits = self.bits(self.piece(std::num::Wrapping(ordinal)), draw);
        from + (to - from) * f64::from(bits.0 as f32 * TO_UNIT)
    }

    /// What all the draws of these pieces share.
    #[inline(always)]
    pub(crate) fn pieces<S: Simd>(self, ordinals: u32x8<S>) -> u32x8<S> {
        self.piece(ordinals)
    }

    #[inline(always)]
    pub(crate) fn values<S: Simd>(self, pieces: u32x8<S>, draw: Draw, Interval { from, to }: Interval) -> F<S> {
        if from == to {
            return F::splat(pieces.simd, from as f32);
        }
        to_float(self.bits(pieces, draw)) * ((to - from) as f32 * TO_UNIT) + from as f32
    }

    /// Whole numbers of `bit_count` bits.
    #[inline(always)]
    pub(crate) fn choices<S: Simd>(self, pieces: u32x8<S>, draw: Draw, bit_count: u32) -> F<S> {
        to_float(self.bits(pieces, draw).down(24 - bit_count))
    }
}

#[inline(always)]
fn to_float<S: Simd>(small: u32x8<S>) -> F<S> {
    F::float_from(small.bitcast::<i32x8<S>>())
}
