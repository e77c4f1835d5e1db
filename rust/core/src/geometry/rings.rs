//! The cross-sections of a bent piece, eight at a time: where each lies, and how it changes along the piece.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::bent::Piece;
use crate::path::cubic::nearest_whole;
use crate::path::{LeafLanes, SAME_PLACE, Sampler, Side};
use crate::place::CrossSection;
use crate::settings::Rotation;
use crate::simd::{BATCH, Column, F, LANES, Quat, V3, cubic, inverse_root};

/// In radians for each centimetre. Anything tighter is a cusp, and would overflow the normals.
const MAX_TURN_RATE: f32 = 1e3;

/// A mesh's (x, y, z) goes to `center + y · scale[0] · axes[1] + z · scale[1] · axes[2]`, in our axes.
#[derive(Zeroable)]
pub(super) struct Rings {
    pub center: [Column; 3],
    pub axes: [[Column; 3]; 3],
    pub scale: [Column; 2],
    /// The derivatives of the centre, the frame's angle and the scale by the mesh's x, in the ring's own axes.
    pub velocity: [Column; 3],
    pub spin: [Column; 3],
    pub scale_slope: [Column; 2],
    /// What a mitre adds to the Y and Z axes. It is filled only if the flag is set.
    pub shear: [[Column; 3]; 2],
    pub is_sheared: bool,
    along: Column,
    /// How far past an end of the section the ring is. The path goes straight on there.
    beyond: Column,
}

impl Rings {
    /// Fills the first lanes, with one ring for each of at most [`BATCH`] rising shares of the mesh.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        piece: &Piece,
        sampler: &mut Sampler,
        alongs: impl Iterator<Item = f64>,
    ) {
        self.is_sheared = !piece.is_plain;
        if !piece.is_plain {
            return (0..BATCH).zip(alongs).for_each(|(lane, along)| self.fill_one(lane, piece, along, sampler.origin));
        }
        let [start, end] = piece.bend.ends;
        let mut distances = [0.0; BATCH + LANES];
        let mut count = 0;
        for along in alongs.take(BATCH).map(|along| piece.share(along)) {
            // The last ring belongs to the leaf that arrives there.
            let distance = if along == 1.0 { end - 2.0 * SAME_PLACE } else { start + (end - start) * along };
            distances[count] = distance.clamp(0.0, piece.lane.stretch.length);
            (self.along.0[count], self.beyond.0[count]) = (along as f32, (distance - distances[count]) as f32);
            count += 1;
        }
        let mut at = 0;
        while at < count {
            let (leaf, held) = sampler.leaf(&distances[at..count], |distance| distance);
            for at in (at..at + held).step_by(LANES) {
                self.fill_vector(piece, leaf, leaf.unit(simd, &distances, at), at);
            }
            at += held;
        }
    }

    /// For a piece of any course, in `f64`, with its derivatives taken from a second cross-section close by.
    #[inline(never)]
    fn fill_one(&mut self, lane: usize, piece: &Piece, along: f64, origin: DVec3) {
        let (section, side) = (piece.cross_section(along), piece.side(along));
        let [least, most] = piece.extent().map(|along| piece.share(along));
        let step = (most - least).max(1e-3) * if side == Side::Leaving { 1e-4 } else { -1e-4 };
        let near = CrossSection::new(piece.lane, &piece.bend, piece.share(along) + step, side);
        let (frame, per_x) = (section.frame, 1.0 / (step * piece.mesh_length()));
        let own = |vector: DVec3| DVec3::new(vector.dot(frame.x), vector.dot(frame.y), vector.dot(frame.z)) * per_x;
        let turn = (frame.x.cross(near.frame.x) + frame.y.cross(near.frame.y) + frame.z.cross(near.frame.z)) * 0.5;
        let limited = |vector: DVec3, limit: f64| vector.clamp(DVec3::splat(-limit), DVec3::splat(limit));

        let ([x, y, z], [shear_y, shear_z]) = (&mut self.axes, &mut self.shear);
        for (columns, value) in [
            (&mut self.center, section.position - origin),
            (x, frame.x),
            (y, frame.y),
            (z, frame.z),
            (shear_y, section.shear[0]),
            (shear_z, section.shear[1]),
            (&mut self.velocity, limited(own(near.position - section.position), 1e9)),
            (&mut self.spin, limited(own(turn), MAX_TURN_RATE.into())),
        ] {
            (0..3).for_each(|axis| columns[axis].0[lane] = value[axis] as f32);
        }
        for axis in 0..2 {
            self.scale[axis].0[lane] = section.scale[axis] as f32;
            self.scale_slope[axis].0[lane] = ((near.scale[axis] - section.scale[axis]) * per_x).clamp(-1e9, 1e9) as f32;
        }
    }

    #[inline(always)]
    fn fill_vector<S: Simd>(&mut self, piece: &Piece, leaf: &LeafLanes, u: F<S>, at: usize) {
        let (simd, bend, per_x) = (u.simd, &piece.bend, (1.0 / piece.mesh_length()) as f32);
        let length = bend.ends[1] - bend.ends[0];
        let stretch = length / piece.mesh_length();
        let (v, u_slope) = (leaf.parameter(u), (leaf.rate * stretch) as f32);
        let v_slope = leaf.parameter_slope(u) * u_slope;
        let along = self.along.load(simd, at);

        // The path's own frame, and how fast it turns.
        let direction = leaf.direction(v);
        let to_unit = inverse_root(direction.dot(direction));
        let (forward, turning) = (direction * to_unit, leaf.turning(v) * (to_unit * v_slope));
        let (up, up_slope, mut frame) = match &leaf.up {
            Some(up) => {
                (V3::cubic(up, v), V3::cubic_slope(up, v) * v_slope, Quat::along(direction, V3::cubic(up, v)).unit())
            }
            None => (V3::splat(simd, Vec3::Z), V3::splat(simd, Vec3::ZERO), Quat::level(direction).unit()),
        };
        let turning = turning - forward * turning.dot(forward);
        let side = up.cross(forward);
        let side_slope = up_slope.cross(forward) + up.cross(turning);
        let mut roll_rate = side_slope.dot(forward.cross(side)) / side.dot(side).max(1e-6);
        if let Some((roll, slope)) = leaf.roll {
            frame = frame.rolled(cubic(&roll, v) + u * slope);
            roll_rate -= (((v * (3.0 * roll[3]) + 2.0 * roll[2]) * v + roll[1]) * v_slope + slope * u_slope) * TAU;
        }
        let mut spin = forward.cross(turning) + forward * roll_rate;

        // The piece's offset, tilt and roll.
        let speed = if leaf.speed > 0.0 { v_slope * leaf.speed / to_unit } else { F::splat(simd, stretch as f32) };
        let mut center = leaf.position(v) + forward * self.beyond.load(simd, at);
        let mut velocity = forward * speed;
        if bend.offset != glam::DVec2::ZERO {
            let offset = frame.rotate(V3::splat(simd, DVec3::new(0.0, bend.offset.x, bend.offset.y).as_vec3()));
            (center, velocity) = (center + offset, velocity + spin.cross(offset));
        }
        if bend.tilt != [0.0; 2] {
            // What tilting both tangents adds to a Hermite curve.
            let ([pitch, yaw], rest) = (bend.tilt, -along + 1.0);
            let lean = Rotation { roll: 0.0, pitch, yaw }.to_quat() * DVec3::X - DVec3::X;
            let lean = frame.rotate(V3::splat(simd, lean.as_vec3())) * speed;
            let (share, share_slope) = (along * rest * -6.0 + 1.0, (along - rest) * (6.0 * per_x));
            let bulge = lean * (along * rest * (rest - along) * piece.mesh_length() as f32);
            (center, velocity) = (center + bulge, velocity + lean * share + spin.cross(bulge));
            frame = frame.yawed(share * (yaw / 360.0) as f32);
            let axis = DVec3::new(0.0, -pitch.to_radians(), yaw.to_radians()).as_vec3();
            spin = spin + frame.rotate(V3::splat(simd, axis)) * share_slope;
            frame = frame.pitched(share * (pitch / 360.0) as f32);
        }
        let twist = (bend.rolls[1] - bend.rolls[0]) as f32;
        if bend.rolls != [0.0; 2] {
            frame = frame.rolled(along * twist + (bend.rolls[0] - nearest_whole(bend.rolls[0])) as f32);
        }

        let [x, y, z] = frame.axes();
        let spin = V3 { x: spin.dot(x) - twist * per_x * TAU, y: spin.dot(y), z: spin.dot(z) };
        let limit = Vec3::splat(MAX_TURN_RATE);
        spin.min(V3::splat(simd, limit)).max(V3::splat(simd, -limit)).store(&mut self.spin, at);
        V3 { x: velocity.dot(x), y: velocity.dot(y), z: velocity.dot(z) }.store(&mut self.velocity, at);
        center.store(&mut self.center, at);
        x.store(&mut self.axes[0], at);
        y.store(&mut self.axes[1], at);
        z.store(&mut self.axes[2], at);

        let (point, point_slope) = match &leaf.scale {
            Some((scale, floor)) => {
                (V3::cubic(scale, v).max(V3::splat(simd, *floor)), V3::cubic_slope(scale, v) * v_slope)
            }
            None => (V3::splat(simd, Vec3::ONE), V3::splat(simd, Vec3::ZERO)),
        };
        for (axis, point, point_slope) in [(0, point.y, point_slope.y), (1, point.z, point_slope.z)] {
            let (first, growth) = (bend.scales[0][axis] as f32, (bend.scales[1][axis] - bend.scales[0][axis]) as f32);
            let own = along * growth + first;
            self.scale[axis].store(at, point * own);
            self.scale_slope[axis].store(at, point_slope * own + point * (growth * per_x));
        }
    }
}

pub(super) fn lane(columns: &[Column; 3], lane: usize) -> Vec3 {
    Vec3::new(columns[0].0[lane], columns[1].0[lane], columns[2].0[lane])
}
