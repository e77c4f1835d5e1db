use splinelay_core::settings::{Interval, Random, RandomRotation, RandomScale};

use crate::boundary::*;

/// The numbers from `from` to `to`. A random value is drawn uniformly among them. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayInterval {
    pub from: f64,
    pub to: f64,
}

/// Variation between pieces. A draw depends only on the seeds, the piece's key and which value is drawn.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRandom {
    pub size: u32,
    /// Curve: both ends of a piece take one scale. Default true.
    pub same_ends: u32,
    /// Curve: a piece starts at the scale that the one before it ends with.
    pub match_previous: u32,
    /// Line: one flip gives 0 or 180 degrees about the vertical, and both give a multiple of 90.
    pub flip_x: u32,
    pub flip_y: u32,
    pub reserved: u32,
    /// These multiply the scale, never below zero, and do not change the step. Default 1 to 1.
    pub scale_uniform: SplinelayInterval,
    pub scale_x: SplinelayInterval,
    pub scale_y: SplinelayInterval,
    pub scale_z: SplinelayInterval,
    /// These add to the offset. X moves a Line piece straight ahead, and a Curve piece along the curve.
    pub offset_x: SplinelayInterval,
    pub offset_y: SplinelayInterval,
    pub offset_z: SplinelayInterval,
    /// These add to the rotation. In Curve, pitch and yaw tilt the tangents.
    pub roll: SplinelayInterval,
    pub pitch: SplinelayInterval,
    pub yaw: SplinelayInterval,
}
growable!(SplinelayRandom, yaw);

impl From<Interval> for SplinelayInterval {
    fn from(Interval { from, to }: Interval) -> Self {
        Self { from, to }
    }
}

impl From<SplinelayInterval> for Interval {
    fn from(SplinelayInterval { from, to }: SplinelayInterval) -> Self {
        Self { from, to }
    }
}

impl From<SplinelayRandom> for Random {
    fn from(random: SplinelayRandom) -> Self {
        Self {
            scale: RandomScale {
                uniform: random.scale_uniform.into(),
                axes: [random.scale_x, random.scale_y, random.scale_z].map(Into::into),
                same_ends: random.same_ends != 0,
                match_previous: random.match_previous != 0,
            },
            offset: [random.offset_x, random.offset_y, random.offset_z].map(Into::into),
            rotation: RandomRotation {
                roll: random.roll.into(),
                pitch: random.pitch.into(),
                yaw: random.yaw.into(),
                flip_x: random.flip_x != 0,
                flip_y: random.flip_y != 0,
            },
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_random_init(random: *mut SplinelayRandom, size: usize) {
    let Random { scale, offset, rotation } = Random::default();
    let defaults = SplinelayRandom {
        size: 0,
        same_ends: scale.same_ends.into(),
        match_previous: scale.match_previous.into(),
        flip_x: rotation.flip_x.into(),
        flip_y: rotation.flip_y.into(),
        reserved: 0,
        scale_uniform: scale.uniform.into(),
        scale_x: scale.axes[0].into(),
        scale_y: scale.axes[1].into(),
        scale_z: scale.axes[2].into(),
        offset_x: offset[0].into(),
        offset_y: offset[1].into(),
        offset_z: offset[2].into(),
        roll: rotation.roll.into(),
        pitch: rotation.pitch.into(),
        yaw: rotation.yaw.into(),
    };
    // SAFETY: the crate's contract.
    unsafe { init(random, size, defaults) }
}
