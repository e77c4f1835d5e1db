//! A batch of places on a [`OffsetCurve`]: the path's samples, with offsets, drives and mitres on top.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::{DVec2, DVec3};

use super::OffsetCurve;
use crate::base::simd::{self, Kernel, Mask, Real, SimdLevel, Vector, Wide, WideColumn, wide_vectors};
use crate::curve::path::{Frame, Frames, Poses, Samples, Side};

#[derive(Zeroable)]
pub(crate) struct Spots {
    pub samples: Samples,
    /// Right and up, with what the drives add.
    pub offset: [WideColumn; 2],
    /// The drives' columns, which are filled only if the offset curve has drives. See [`super::channels::Driving`].
    ahead: WideColumn,
    slope: [WideColumn; 2],
    scale: Vector<WideColumn>,
    /// Filled only if the offset curve has corners.
    shear: [Vector<WideColumn>; 2],
}

/// Four places on an offset curve.
pub(crate) struct Spot<S: Simd> {
    pub pose: Poses<Wide<S>>,
    pub position: Vector<Wide<S>>,
    /// The path's frame with the point roll.
    pub banked: Frames<Wide<S>>,
    /// The frame that the offset is in: `banked`, or only its heading on a level offset curve.
    pub frame: Frames<Wide<S>>,
    /// Right and up, with what the drives add.
    pub offset: [Wide<S>; 2],
    /// What the drives add along the path.
    pub ahead: Wide<S>,
    /// How fast the drives move the offset curve right and up, for each centimetre.
    pub slope: [Wide<S>; 2],
    /// The point scale times the drives'.
    pub scale: Vector<Wide<S>>,
    /// What a mitre adds to the frame's Y and Z.
    pub shear: [Vector<Wide<S>>; 2],
}

impl Spots {
    /// Adds a place, whose distance must be within the offset curve's stretch. Returns its SIMD offset curve.
    #[inline(always)]
    pub(crate) fn push(&mut self, offset_curve: &OffsetCurve, distance: f64, side: Side, offset: DVec2) -> usize {
        let at = self.samples.push(distance, side);
        (self.offset[0].0[at], self.offset[1].0[at]) = offset.into();
        if !offset_curve.drives.is_empty() || !offset_curve.corners.is_empty() {
            self.add_drives_and_mitres(offset_curve, at, distance, side);
        }
        at
    }

    /// Adds the places in the first `count` lanes, and returns the first one's SIMD offset curve.
    #[inline(always)]
    pub(crate) fn push_lanes<S: Simd>(
        &mut self,
        offset_curve: &OffsetCurve,
        distance: Wide<S>,
        is_arriving: Mask<S>,
        offset: [Wide<S>; 2],
        count: usize,
    ) -> usize {
        let at = self.samples.push_lanes(distance, is_arriving, count);
        self.offset[0].store(at, offset[0]);
        self.offset[1].store(at, offset[1]);
        if !offset_curve.drives.is_empty() || !offset_curve.corners.is_empty() {
            for i in 0..count {
                let side = if Wide::bits(is_arriving) >> i & 1 != 0 { Side::Arriving } else { Side::Leaving };
                self.add_drives_and_mitres(offset_curve, at + i, self.samples.distance.0[at + i], side);
            }
        }
        at
    }

    /// Adds the `count` places that the caller has put next in the samples' `distance`, as [`Samples::push_row`] does.
    /// Each has `offset`, and what `extra` has from its first lane on.
    #[inline(always)]
    pub(crate) fn push_row<S: Simd>(
        &mut self,
        simd: S,
        offset_curve: &OffsetCurve,
        (count, last_side): (usize, Side),
        offset: DVec2,
        extra: Option<[&WideColumn; 2]>,
    ) {
        let first = self.samples.push_row(simd, count, last_side);
        for axis in 0..2 {
            self.offset[axis].fill(first, count, offset[axis]);
            let Some(extra) = extra else { continue };
            self.offset[axis].0[first..first + count]
                .iter_mut()
                .zip(&extra[axis].0)
                .for_each(|(own, extra)| *own += extra);
        }
        if !offset_curve.drives.is_empty() || !offset_curve.corners.is_empty() {
            for at in first..first + count {
                let side = if at + 1 == first + count { last_side } else { Side::Leaving };
                self.add_drives_and_mitres(offset_curve, at, self.samples.distance.0[at], side);
            }
        }
    }

    /// Puts a place somewhere off the offset curve, which must have no drives or corners. See [`Samples::set_pose`].
    pub(crate) fn set_pose(&mut self, at: usize, position: DVec3, frame: Frame, up: DVec3) {
        self.samples.set_pose(at, position, frame, up);
        (self.offset[0].0[at], self.offset[1].0[at]) = (0.0, 0.0);
    }

    /// Whether the offset curve's frames are the path's, and only the offset moves its places.
    #[inline(always)]
    pub(crate) fn are_plain(&self, offset_curve: &OffsetCurve) -> bool {
        self.samples.is_plain()
            && offset_curve.level.is_none()
            && offset_curve.drives.is_empty()
            && offset_curve.corners.is_empty()
    }

    /// Gives the four positions from lane `at` on, if the spots [`Self::are_plain`].
    #[inline(always)]
    pub(crate) fn plain_position<S: Simd>(&self, simd: S, at: usize) -> Vector<Wide<S>> {
        let Poses { position, frame, .. } = self.samples.poses(simd, at);
        position + frame.y * self.offset[0].load(simd, at) + frame.z * self.offset[1].load(simd, at)
    }

    /// Gives the position, frame and offset upward of four places on a plain path, on an offset curve that is level about +Z
    /// and has no drives or corners.
    #[inline(always)]
    pub(crate) fn level_spot<S: Simd>(&self, simd: S, at: usize) -> (Vector<Wide<S>>, Frames<Wide<S>>, Wide<S>) {
        let Poses { position: Vector { x, y, z }, frame, .. } = self.samples.poses(simd, at);
        let (right, up) = (self.offset[0].load(simd, at), self.offset[1].load(simd, at));
        (Vector { x: x + frame.y.x * right, y: y + frame.y.y * right, z: z + up }, frame, up)
    }

    fn add_drives_and_mitres(&mut self, offset_curve: &OffsetCurve, at: usize, distance: f64, side: Side) {
        if !offset_curve.drives.is_empty() {
            let driving = offset_curve.driving(distance, side);
            self.ahead.0[at] = driving.offset.x;
            self.offset[0].0[at] += driving.offset.y;
            self.offset[1].0[at] += driving.offset.z;
            (self.slope[0].0[at], self.slope[1].0[at]) = driving.slope.into();
            self.scale.set(at, driving.scale);
        }
        if !offset_curve.corners.is_empty() {
            let [by_y, by_z] = offset_curve.shear(distance, side);
            self.shear[0].set(at, by_y);
            self.shear[1].set(at, by_z);
        }
    }

    /// Gives the four places from lane `at` on, once the batch is sampled.
    #[inline(always)]
    pub(crate) fn spot<S: Simd>(&self, simd: S, offset_curve: &OffsetCurve, at: usize) -> Spot<S> {
        let (pose, zero) = (self.samples.poses(simd, at), Wide::new(simd, 0.0));
        let mut spot = Spot {
            pose,
            position: pose.position,
            banked: pose.frame,
            frame: pose.frame,
            offset: [self.offset[0].load(simd, at), self.offset[1].load(simd, at)],
            ahead: zero,
            slope: [zero; 2],
            scale: pose.scale,
            shear: [Vector::all(zero, DVec3::ZERO); 2],
        };
        if !self.samples.is_plain() {
            spot.banked = pose.frame.rolled(pose.roll);
            spot.frame = spot.banked;
            if offset_curve.scales_height {
                spot.offset[1] = spot.offset[1] * pose.scale.z;
            }
        }
        if let Some(up) = offset_curve.level {
            spot.frame = spot.banked.levelled(up);
        }
        if !offset_curve.drives.is_empty() {
            spot.ahead = self.ahead.load(simd, at);
            spot.slope = [self.slope[0].load(simd, at), self.slope[1].load(simd, at)];
            spot.scale = spot.scale.times(self.scale.read(simd, at));
        }
        let (mut right, mut up) = (spot.frame.y, spot.frame.z);
        if !offset_curve.corners.is_empty() {
            spot.shear = [self.shear[0].read(simd, at), self.shear[1].read(simd, at)];
            (right, up) = (right + spot.shear[0], up + spot.shear[1]);
        }
        spot.position = spot.position + right * spot.offset[0] + up * spot.offset[1];
        spot
    }

    /// Samples the batch, and gives the position of each place. `height_share` of the offset upward is included.
    pub(crate) fn find_positions(
        &mut self,
        level: SimdLevel,
        offset_curve: &OffsetCurve,
        height_share: f64,
        out: &mut Vector<WideColumn>,
    ) {
        self.samples.sample(level, &offset_curve.stretch);
        simd::run(level, FindPositions { spots: self, offset_curve, height_share, out });
    }
}

struct FindPositions<'a, 'path> {
    spots: &'a Spots,
    offset_curve: &'a OffsetCurve<'path>,
    height_share: f64,
    out: &'a mut Vector<WideColumn>,
}

impl Kernel for FindPositions<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for at in wide_vectors(self.spots.samples.len()) {
            let Spot { position, frame, offset, .. } = self.spots.spot(simd, self.offset_curve, at);
            self.out.write(at, position + frame.z * (offset[1] * (self.height_share - 1.0)));
        }
    }
}
