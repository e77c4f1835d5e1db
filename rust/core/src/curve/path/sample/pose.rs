//! The formulas that give the path at a distance on a leaf, for one lane or for four.

use bytemuck::Zeroable;
use glam::{DMat3, DQuat, DVec3};

use crate::Transform;
use crate::base::simd::{Real, Vector};
use crate::curve::path::cubic::Cubic;
use crate::curve::path::leaf::Steering;
use crate::curve::path::{Frame, Frames, Place, PointUse};

/// The path at as many places as `R` has lanes.
#[derive(Clone, Copy)]
pub(crate) struct Poses<R> {
    pub position: Vector<R>,
    /// The frame before the point roll.
    pub frame: Frames<R>,
    /// The vector that the frame's Z is nearest to.
    pub up: Vector<R>,
    /// The point roll, in turns.
    pub roll: R,
    pub scale: Vector<R>,
}

/// One lane of [`Poses`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: DVec3,
    pub frame: Frame,
    pub roll: f64,
    pub scale: DVec3,
}

impl Pose {
    /// Gives the frame with the point roll, or with the world's up as `level`, its heading alone.
    #[inline]
    pub(crate) fn banked(&self, level: Option<DVec3>) -> Frame {
        let frame = self.frame.rolled(self.roll);
        level.map_or(frame, |up| frame.levelled(up))
    }

    pub(crate) fn transform(&self) -> Transform {
        let Frame { x, y, z } = self.banked(None);
        Transform { position: self.position, rotation: DQuat::from_mat3(&DMat3::from_cols(x, y, z)), scale: self.scale }
    }
}

/// Gives the rotation of [`Frames::upright`] as a yaw and then a pitch, from their half angles and with no matrix between.
#[inline(always)]
fn upright_rotation(DVec3 { x, y, z }: DVec3) -> DQuat {
    let flat_square = x * x + y * y;
    let (flat, length) = (flat_square.sqrt(), (flat_square + z * z).sqrt());
    let (larger, forward) = (flat + x.abs(), length + flat);
    let [sine, cosine] = std::hint::select_unpredictable(x >= 0.0, [y, larger], [larger, y]);
    let to_unit = 0.5 / ((flat * larger) * (length * forward)).sqrt();
    DQuat::from_xyzw(
        sine * z * to_unit + 0.0,
        -(cosine * z) * to_unit + 0.0,
        sine * forward * to_unit,
        cosine * forward * to_unit,
    )
}

/// What the points' ups, rolls and scales and the leaf's steering give. A plain leaf has no need of it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Attitudes<T> {
    pub up: Vector<T>,
    /// The steering's roll, in turns, which is part of the frame.
    pub steer: T,
    /// This is 1, or -1 where the steering has turned the frame over, or 0 where `up` is only a stand-in.
    pub up_sign: T,
    pub roll: T,
    pub scale: Vector<T>,
}

impl<R: Real> Attitudes<R> {
    #[inline(always)]
    pub(super) fn plain(like: R) -> Self {
        let (zero, one) = (like.splat(0.0), like.splat(1.0));
        Self {
            up: Vector::all(like, DVec3::Z),
            steer: zero,
            up_sign: one,
            roll: zero,
            scale: Vector::all(like, DVec3::ONE),
        }
    }
}

impl<R: Real> Poses<R> {
    /// `direction` may have any length. Without `attitudes`, the leaves are plain.
    #[inline(always)]
    pub(super) fn new(position: Vector<R>, direction: Vector<R>, attitudes: Option<Attitudes<R>>) -> Self {
        let Some(Attitudes { up, steer, up_sign, roll, scale }) = attitudes else {
            let Attitudes { up, roll, scale, .. } = Attitudes::plain(position.x);
            return Self { position, frame: Frames::upright(direction), up, roll, scale };
        };
        let frame = Frames::along(direction, up).rolled(steer);
        Self { position, frame, up: Vector::select(up_sign.abs().over(0.0), up * up_sign, frame.z), roll, scale }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Pose {
        let (position, frame) = (self.position.lane(lane), self.frame.lane(lane));
        Pose { position, frame, roll: self.roll.lane(lane), scale: self.scale.lane(lane) }
    }
}

/// A cubic's value, its derivative, and half of its second derivative. They share most of the steps of Horner's rule.
pub(super) struct Derivatives<R> {
    pub value: Vector<R>,
    pub slope: Vector<R>,
    pub half_bend: Vector<R>,
}

impl<R: Real> Derivatives<R> {
    #[inline(always)]
    pub(super) fn of(Cubic([a, b, c, d]): &Cubic<DVec3>, t: R) -> Self {
        let highest = Vector::all(t, *d) * t;
        let linear = highest + Vector::all(t, *c);
        let (quadratic, steeper) = (linear * t + Vector::all(t, *b), highest + linear);
        Self { value: quadratic * t + Vector::all(t, *a), slope: steeper * t + quadratic, half_bend: highest + steeper }
    }
}

/// Where on a leaf some distances are, in its three measures. See [`crate::curve::path::leaf::Leaf`].
#[derive(Clone, Copy)]
pub(super) struct Parameters<R> {
    u: R,
    v: R,
    pub t: R,
}

impl<'path> Place<'path> {
    /// Whether the leaf's up is +Z, and it has no roll, scale or steering.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.shape.is_plain && self.steering.is_none() && self.dropped_roll == 0.0
    }

    #[inline(always)]
    pub(super) fn parameters<R: Real>(&self, distance: R) -> Parameters<R> {
        let u = ((distance - self.from) * self.leaf.rate - 1.0).within(-1.0, 1.0);
        let v = self.leaf.warp.at(u);
        Parameters { u, v, t: v * self.leaf.half + self.leaf.middle }
    }

    /// Gives the direction where the position's derivative has none.
    #[inline(always)]
    pub(super) fn cusp_direction(&self) -> Option<&'path DVec3> {
        self.steering?.direction.as_ref()
    }

    #[inline(always)]
    pub(super) fn attitudes<R: Real>(&self, Parameters { u, v, t }: Parameters<R>, uses: PointUse) -> Attitudes<R> {
        let (shape, mut attitudes) = (self.shape, Attitudes::plain(t));
        if !shape.is_plain {
            attitudes.up = Derivatives::of(&shape.up, t).value;
            let Vector { x, y, z } = Derivatives::of(&shape.scale, t).value.higher(Vector::all(t, shape.scale_floor));
            let scale = &mut attitudes.scale;
            scale.x = if uses.scale.x { x + 0.0 } else { scale.x };
            scale.y = if uses.scale.y { y + 0.0 } else { scale.y };
            scale.z = if uses.scale.z { z + 0.0 } else { scale.z };
        }
        if uses.roll {
            attitudes.roll = t.polynomial(&shape.roll.0) + self.dropped_roll;
        }
        if let Some(Steering { reference, untwist, join, .. }) = self.steering {
            attitudes.steer = v.polynomial(&untwist.0) + (u * join[1] + join[0]);
            attitudes.up_sign = t.splat(if reference.is_some() { 0.0 } else { 1.0 - 4.0 * join[0] });
            if let Some(reference) = reference {
                attitudes.up = Vector::all(t, *reference);
            }
        }
        attitudes
    }

    /// Gives the position, the rotation with the point roll, and the point scale at a distance.
    #[inline(always)]
    pub(crate) fn transform(&self, distance: f64) -> Transform {
        if !self.is_plain() {
            return self.turned_transform(distance);
        }
        let Derivatives { value, slope, .. } = Derivatives::of(&self.shape.position, self.parameters(distance).t);
        Transform { position: value.lane(0), rotation: upright_rotation(slope.lane(0)), scale: DVec3::ONE }
    }

    #[inline(never)]
    fn turned_transform(self, distance: f64) -> Transform {
        self.pose(distance, PointUse::ALL).transform()
    }

    /// Gives the pose at a distance, which is clamped to the leaf.
    #[inline(always)]
    pub(crate) fn pose(&self, distance: f64, uses: PointUse) -> Pose {
        let parameters = self.parameters(distance);
        let Derivatives { value, slope, .. } = Derivatives::of(&self.shape.position, parameters.t);
        if self.is_plain() {
            return Poses::new(value, slope, None).lane(0);
        }
        let direction = self.cusp_direction().map_or(slope, |&direction| Vector::all(distance, direction));
        Poses::new(value, direction, Some(self.attitudes(parameters, uses))).lane(0)
    }
}
