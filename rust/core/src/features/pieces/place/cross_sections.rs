//! A batch of Curve pieces, each at one place along it. Segments, rings and collision slabs are all made from these.

use bytemuck::Zeroable;
use fearless_simd::{Fallback, Simd};
use glam::{DVec2, DVec3};

use crate::base::simd::{self, BATCH, Kernel, Mask, Real, SimdLevel, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::context::Footing;
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Frame, Frames, Side};
use crate::curve::{OffsetCurve, Spot, Spots};
use crate::features::pieces::plan::{Bend, Chain, Course};
use crate::model::settings::{Rotation, Tilt};

/// The steepest that the ground's normal may pitch a piece's end.
const MOST_SLOPE: f64 = 3.0;

/// At most [`BATCH`] cross-sections of one offset curve: [`Self::push`] them, and then [`Self::evaluate`] them.
#[derive(Zeroable)]
pub(crate) struct CrossSections {
    pub spots: Spots,
    pub position: Vector<WideColumn>,
    /// Across and up. Until the batch is evaluated, this is only the piece's own.
    pub scale: [WideColumn; 2],
    /// The settings' rolls, in turns and not wrapped. Until the batch is evaluated, this is only the piece's own.
    pub roll: WideColumn,
    /// What a mitre or a drape adds to the frame's Y and Z. It is filled only if the offset curve is sheared.
    pub shear: [Vector<WideColumn>; 2],
    /// What drives add to the direction in which the piece runs. It is filled only if the offset curve has drives.
    pub drift: Vector<WideColumn>,
    /// From the section's start. Past the section's ends, the offset curve goes straight on.
    pub distance: WideColumn,
    is_linked: bool,
    /// Some piece has a roll of its own.
    is_rolled: bool,
    /// `tilts` is filled only if this is set.
    is_tilted: bool,
    tilts: Tilts,
    /// Filled only if the offset curve is level, as it is on the ground.
    seats: Seats,
}

/// What tilting both tangents does to a Hermite curve.
#[derive(Zeroable)]
struct Tilts {
    /// How far it moves the cross-section, in the axes of its frame.
    bulge: Vector<WideColumn>,
    /// Pitch and yaw, in turns.
    angles: [WideColumn; 2],
}

/// The ground under both ends of each cross-section's piece.
#[derive(Zeroable)]
struct Seats {
    /// The piece's length along the path; zero if it found no ground.
    length: WideColumn,
    share: WideColumn,
    heights: [WideColumn; 2],
    normals: [Vector<WideColumn>; 2],
    /// This is how a draped piece rises with each unit of its mesh's Y.
    skew: WideColumn,
    /// The vector that the frame's Z is nearest to.
    up: Vector<WideColumn>,
}

/// One of [`CrossSections`], for code that takes them one by one.
pub(crate) struct CrossSection {
    pub position: DVec3,
    pub frame: Frame,
    pub scale: DVec2,
    pub shear: [DVec3; 2],
}

impl CrossSection {
    /// Gives where a point of the piece goes. Its X does not count.
    pub(crate) fn place(&self, point: DVec3) -> DVec3 {
        let (right, up) = (self.frame.y + self.shear[0], self.frame.z + self.shear[1]);
        self.position + right * (point.y * self.scale.x) + up * (point.z * self.scale.y)
    }
}

/// What four cross-sections have of their pieces, if those lie on the offset curve with no tilt.
#[derive(Clone, Copy)]
pub(crate) struct Stations<S: Simd> {
    pub distance: Wide<S>,
    roll: Wide<S>,
    scale: [Wide<S>; 2],
    offset: [Wide<S>; 2],
}

impl<S: Simd> Stations<S> {
    #[inline(always)]
    pub(crate) fn new([distance, roll, wide, tall]: [Wide<S>; 4], offset: [Wide<S>; 2]) -> Self {
        Self { distance, roll, scale: [wide, tall], offset }
    }

    /// Gives those of one piece at four shares, which are 0 at its start and 1 at its end.
    #[inline(always)]
    fn along(Bend { ends, rolls, scales, offset, .. }: &Bend, share: Wide<S>) -> Self {
        Self {
            distance: blend(ends[0], ends[1], share),
            roll: blend(rolls[0], rolls[1], share),
            scale: [blend(scales[0].x, scales[1].x, share), blend(scales[0].y, scales[1].y, share)],
            offset: [share.splat(offset.x), share.splat(offset.y)],
        }
    }
}

/// Goes from `start` to `end`, and is exact at both.
#[inline(always)]
fn blend<S: Simd>(start: f64, end: f64, share: Wide<S>) -> Wide<S> {
    if start == end {
        return share.splat(start);
    }
    Wide::select((share - 1.0).abs().over(0.0), share * (end - start) + start, share.splat(end))
}

impl CrossSections {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.spots.samples.len()
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.spots.samples.clear();
        (self.is_linked, self.is_rolled, self.is_tilted) = (false, false, false);
    }

    /// The frames, with every roll and tilt once the batch is evaluated.
    #[inline(always)]
    pub(crate) fn frame(&self) -> &Frames<WideColumn> {
        &self.spots.samples.frame
    }

    /// Adds the cross-sections of one piece at the first `count` shares, which are 0 at its start and 1 at its end.
    /// Returns the first one's SIMD offset curve.
    #[inline(always)]
    pub(crate) fn push<S: Simd>(
        &mut self,
        offset_curve: &OffsetCurve,
        bend: &Bend,
        share: Wide<S>,
        is_arriving: Mask<S>,
        count: usize,
    ) -> usize {
        let at =
            self.push_stations(offset_curve, Stations::along(bend, share), is_arriving, bend.rolls != [0.0; 2], count);
        if offset_curve.level.is_some()
            || self.is_tilted
            || bend.is_tilted
            || matches!(bend.course, Course::Link { .. })
        {
            self.add_course_and_tilt(at, offset_curve, bend, &share.to_array()[..count.min(WIDE)]);
        }
        at
    }

    /// Adds the first `count` stations, and returns the first one's SIMD offset curve. `is_rolled` is false if no roll is set.
    #[inline(always)]
    pub(crate) fn push_stations<S: Simd>(
        &mut self,
        offset_curve: &OffsetCurve,
        Stations { distance, roll, scale, offset }: Stations<S>,
        is_arriving: Mask<S>,
        is_rolled: bool,
        count: usize,
    ) -> usize {
        let at = self.spots.push_lanes(
            offset_curve,
            distance.within(0.0, offset_curve.stretch.length),
            is_arriving,
            offset,
            count,
        );
        self.distance.store(at, distance);
        self.roll.store(at, roll);
        self.scale[0].store(at, scale[0]);
        self.scale[1].store(at, scale[1]);
        self.is_rolled |= is_rolled;
        at
    }

    /// Adds the cross-sections at the joints of a chain, whose pieces have no roll or scale that varies along them.
    #[inline(always)]
    pub(super) fn push_chain<S: Simd>(&mut self, simd: S, offset_curve: &OffsetCurve, bend: &Bend, chain: &Chain) {
        let (at, count) = (self.len(), chain.count + 1);
        let (own, sampled) = (self.distance.vectors_mut(at, count), self.spots.samples.distance.vectors_mut(at, count));
        chain.find_joints(simd, own);
        own.iter().zip(sampled).for_each(|(own, sampled)| *sampled = *own);
        self.roll.fill(at, count, bend.rolls[0]);
        self.scale[0].fill(at, count, bend.scales[0].x);
        self.scale[1].fill(at, count, bend.scales[0].y);
        self.is_rolled |= bend.rolls != [0.0; 2];
        if offset_curve.level.is_some() {
            self.seats.length.fill(at, count, 0.0);
            self.seats.skew.fill(at, count, 0.0);
        }
        self.spots.push_row(simd, offset_curve, (count, Side::Arriving), bend.offset, None);
    }

    #[inline(never)]
    fn add_course_and_tilt(&mut self, first: usize, offset_curve: &OffsetCurve, bend: &Bend, shares: &[f64]) {
        for (at, &share) in (first..BATCH).zip(shares) {
            if let Course::Link { curve, up } = &bend.course {
                self.set_link(at, curve, *up, bend.offset, share);
            }
            if offset_curve.level.is_some() {
                self.seats.set(at, offset_curve, bend, share);
            }
            if self.is_tilted || bend.is_tilted {
                self.set_tilt(at, offset_curve, bend, share);
            }
        }
    }

    fn set_link(&mut self, at: usize, curve: &Cubic<DVec3>, up: DVec3, offset: DVec2, share: f64) {
        // One side serves the whole link, so that a slack one does not turn over where it hangs straight down.
        let whole = Frame::new(curve.at(1.0) - curve.0[0], up);
        let x = curve.slope_at(share).normalize_or(whole.x);
        let position = curve.at(share) + whole.y * offset.x + whole.z * offset.y;
        self.spots.set_pose(at, position, Frame::new(x, x.cross(whole.y)), up);
        self.spots.samples.distance.0[at] = self.distance.0[at];
        self.is_linked = true;
    }

    fn set_tilt(&mut self, at: usize, offset_curve: &OffsetCurve, bend: &Bend, share: f64) {
        if !std::mem::replace(&mut self.is_tilted, true) {
            self.tilts = Tilts::zeroed();
        }
        let ([pitch, yaw], rest) = (bend.tilt, 1.0 - share);
        let length = (bend.ends[1] - bend.ends[0]) / offset_curve.stretch.path.settings.distance_scale.max_element();
        let reach = share * rest * (rest - share) * length;
        let lean = || Rotation { roll: 0.0, pitch, yaw }.to_quat() * DVec3::X - DVec3::X;
        self.tilts.bulge.set(at, if reach == 0.0 || !bend.is_tilted { DVec3::ZERO } else { lean() * reach });
        for (column, degrees) in self.tilts.angles.iter_mut().zip(bend.tilt) {
            column.0[at] = degrees / 360.0 * (1.0 - 6.0 * share * rest);
        }
    }

    #[inline]
    pub(crate) fn evaluate(&mut self, level: SimdLevel, offset_curve: &OffsetCurve) {
        if !self.is_linked {
            self.spots.samples.sample(level, &offset_curve.stretch);
        }
        simd::run(level, Evaluate { sections: self, offset_curve });
    }

    /// Does the same, and returns whether the batch is upright. Then its samples have their turns too.
    #[inline]
    pub(crate) fn evaluate_with_turns(&mut self, level: SimdLevel, offset_curve: &OffsetCurve) -> bool {
        if !self.is_linked {
            self.spots.samples.sample_with_turns(level, &offset_curve.stretch);
        }
        simd::run(level, Evaluate { sections: self, offset_curve });
        self.is_upright(offset_curve)
    }

    /// Evaluates a batch of one.
    pub(crate) fn only(
        &mut self,
        level: SimdLevel,
        offset_curve: &OffsetCurve,
        bend: &Bend,
        share: f64,
        side: Side,
    ) -> CrossSection {
        self.clear();
        // The scalar level gives the same bits, and adding one cross-section needs no more.
        let simd = Fallback::new();
        self.push(offset_curve, bend, Wide::new(simd, share), Wide::mask(simd, (side == Side::Arriving).into()), 1);
        self.evaluate(level, offset_curve);
        self.get(offset_curve, 0)
    }

    #[inline(always)]
    pub(crate) fn get(&self, offset_curve: &OffsetCurve, at: usize) -> CrossSection {
        CrossSection {
            position: self.position.get(at),
            frame: self.frame().get(at),
            scale: DVec2::new(self.scale[0].0[at], self.scale[1].0[at]),
            shear: if !offset_curve.is_sheared() {
                [DVec3::ZERO; 2]
            } else {
                [self.shear[0].get(at), self.shear[1].get(at)]
            },
        }
    }

    /// Gives the most natural up for a spline mesh through the four cross-sections from lane `at` on.
    #[inline(always)]
    pub(super) fn natural_up<S: Simd>(&self, simd: S, offset_curve: &OffsetCurve, at: usize) -> Vector<Wide<S>> {
        let mut up = self.spots.samples.poses(simd, at).up;
        if !self.spots.samples.is_plain() {
            up = up.normalized();
        }
        match offset_curve.level {
            Some(level) => Vector::select(self.seats.length.load(simd, at).over(0.0), Vector::all(up.x, level), up),
            None => up,
        }
    }

    /// Whether every frame is upright about +Z, with no roll.
    #[inline(always)]
    pub(super) fn is_upright(&self, offset_curve: &OffsetCurve) -> bool {
        self.spots.are_plain(offset_curve) && !self.is_rolled && !self.is_tilted
    }

    /// Repeats the last position and scale to the end of their vector, so that bounds can take whole vectors.
    #[inline(always)]
    pub(super) fn repeat_last<S: Simd>(&mut self, simd: S) {
        let (count, Vector { x, y, z }, [wide, tall]) =
            (self.len().clamp(1, BATCH), &mut self.position, &mut self.scale);
        for column in [x, y, z, wide, tall] {
            column.store(count, Wide::new(simd, column.0[count - 1]));
        }
    }
}

impl Seats {
    #[inline]
    fn set(&mut self, at: usize, offset_curve: &OffsetCurve, bend: &Bend, share: f64) {
        (self.length.0[at], self.skew.0[at]) = (0.0, 0.0);
        let Course::Ground { footings, tilt, drape, up } = bend.course else { return };
        // A cross-section that does not lean sits as if on level ground at its own height.
        let level = |height| [Footing { height, normal: up, ..footings[0] }; 2];
        let ends = match drape {
            Some(drape) => {
                let line = drape.line_at(footings, share, bend.scales[0].x);
                self.skew.0[at] = line.y;
                level(line.x)
            }
            None if tilt == Tilt::None => level(footings[0].height.min(footings[1].height)),
            None => [footings[0], footings[1]],
        };
        self.length.0[at] = offset_curve.stretch.local_length(bend.ends[0], bend.ends[1]).max(f64::MIN_POSITIVE);
        self.share.0[at] = share;
        for (end, footing) in ends.iter().enumerate() {
            self.heights[end].0[at] = footing.height;
            self.normals[end].set(at, footing.normal);
        }
        let within = share.clamp(0.0, 1.0);
        let leans_across = drape.is_none() && matches!(tilt, Tilt::Normal | Tilt::Free);
        self.up.set(at, if leans_across { ends[0].normal * (1.0 - within) + ends[1].normal * within } else { up });
    }

    /// Gives the heights and frames of pieces whose ends lie on the ground and along it, so that neighbours meet
    /// smoothly. The height follows a Hermite curve, and goes straight on past the piece's ends.
    #[inline(always)]
    fn leaning<S: Simd>(&self, simd: S, spot: &Spot<S>, at: usize) -> (Wide<S>, Frames<Wide<S>>) {
        let (level, share) = (spot.frame, self.share.load(simd, at));
        let run = (self.length.load(simd, at) * spot.pose.frame.x.dot(level.x).abs()).max(share.splat(1e-3));
        let (start, end) = (self.heights[0].load(simd, at), self.heights[1].load(simd, at));
        let mut rises = [run; 2];
        for (rise, normal) in rises.iter_mut().zip(&self.normals) {
            let normal = normal.read(simd, at);
            let upward = normal.dot(level.z).max(share.splat(f64::MIN_POSITIVE));
            *rise = (-normal.dot(level.x) / upward).within(-MOST_SLOPE, MOST_SLOPE) * run;
        }
        let ([leave, arrive], t) = (rises, share.within(0.0, 1.0));
        let (over_leave, over_arrive) = (end - start - leave, end - start - arrive);
        let (square, cube) = (over_leave * 2.0 + over_arrive, -(over_leave + over_arrive));

        // At the end the footing's own numbers are taken, as the next piece takes them for its start.
        let is_inside = t.under(1.0);
        let height = Wide::select(is_inside, ((cube * t + square) * t + leave) * t + start, end);
        let rise = Wide::select(is_inside, (cube * t * 3.0 + square * 2.0) * t + leave, arrive);
        (height + rise * (share - t), Frames::along(level.x + level.z * (rise / run), self.up.read(simd, at)))
    }
}

impl Tilts {
    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S, frame: Frames<Wide<S>>, at: usize) -> Frames<Wide<S>> {
        let (sin_pitch, cos_pitch) = self.angles[0].load(simd, at).sin_cos_of_turns();
        let (sin_yaw, cos_yaw) = self.angles[1].load(simd, at).sin_cos_of_turns();
        let (ahead, y) = (frame.x * cos_yaw + frame.y * sin_yaw, frame.y * cos_yaw - frame.x * sin_yaw);
        Frames { x: ahead * cos_pitch + frame.z * sin_pitch, y, z: frame.z * cos_pitch - ahead * sin_pitch }
    }
}

struct Evaluate<'a, 'path> {
    sections: &'a mut CrossSections,
    offset_curve: &'a OffsetCurve<'path>,
}

impl Kernel for Evaluate<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { sections, offset_curve } = self;
        let is_upright = sections.is_upright(offset_curve);
        for at in wide_vectors(sections.len()) {
            let beyond = sections.distance.load(simd, at) - sections.spots.samples.distance.load(simd, at);
            if is_upright {
                let forward = sections.frame().x.read(simd, at);
                sections.position.write(at, sections.spots.plain_position(simd, at) + forward * beyond);
                continue;
            }
            let spot = sections.spots.spot(simd, offset_curve, at);
            let mut position = spot.position + spot.frame.x * beyond;
            let (mut base, mut point_roll) = (spot.banked, spot.pose.roll);
            if !offset_curve.drives.is_empty() {
                sections.drift.write(at, spot.frame.y * spot.slope[0] + spot.frame.z * spot.slope[1]);
            }

            // A plumb piece stands where the bank carries its offset to the side.
            if offset_curve.is_plumb {
                let (side, Frames { y, z, .. }) = (spot.banked.y * spot.offset[0], spot.frame);
                position = position + y * (side.dot(y) - spot.offset[0]) + z * side.dot(z);
            }

            // On the ground, the footings take the place of the path's height, slope and roll.
            if offset_curve.level.is_some() {
                let (is_seated, up) = (sections.seats.length.load(simd, at).over(0.0), spot.frame.z);
                let (height, frame) = sections.seats.leaning(simd, &spot, at);
                position = Vector::select(is_seated, position.across(up) + up * (height + spot.offset[1]), position);
                base = Frames::select(is_seated, frame, base);
                point_roll = Wide::select(is_seated, point_roll.splat(0.0), point_roll);
            }

            if offset_curve.is_plumb {
                (base, point_roll) = (spot.frame, point_roll.splat(0.0));
            }

            // The piece's own tilt, roll and scale come last.
            let (mut frame, own_roll) = (base, sections.roll.load(simd, at));
            if sections.is_tilted {
                position = position + base.to_local(sections.tilts.bulge.read(simd, at));
                frame = sections.tilts.turned(simd, base, at);
            }
            frame = frame.rolled(own_roll);
            sections.position.write(at, position);
            sections.spots.samples.frame.write(at, frame);
            sections.roll.store(at, point_roll + own_roll);
            for (column, scale) in sections.scale.iter_mut().zip([spot.scale.y, spot.scale.z]) {
                column.store(at, column.load(simd, at) * scale);
            }
            if offset_curve.is_sheared() {
                let [mut by_y, by_z] = spot.shear;
                if offset_curve.is_skewed {
                    let (wide, skew) = (sections.scale[0].load(simd, at), sections.seats.skew.load(simd, at));
                    by_y = by_y + spot.frame.z * Wide::select(wide.abs().over(1e-6), skew / wide, wide.splat(0.0));
                }
                for (column, axis) in sections.shear.iter_mut().zip([frame.y, frame.z]) {
                    column.write(at, by_y * axis.dot(base.y) + by_z * axis.dot(base.z));
                }
            }
        }
    }
}
