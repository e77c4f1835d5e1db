//! Where rigid pieces stand, if their distance alone does not say: on a chord, a link or an offset curve, at an end, after an
//! override, or where the ground tilts them, fits them or is missing. This works in `f64` on a batch of one variant,
//! and the placing kernel takes it from there.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::{DQuat, DVec3};

use super::sinking::{Sole, direction};
use super::tweaks::Tweak;
use super::variants::Variant;
use super::{Draw, PieceRef, Planned, Soundings, TileIndex};
use crate::base::limits::MAX_SCALE;
use crate::base::simd::{self, BATCH, Column, Kernel, Real, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::context::{Contact, Footing};
use crate::curve::path::{Corner, Frame, Frames, Side};
use crate::curve::{OffsetCurve, Spots};
use crate::model::settings::{Facing, Fit, Ground, Interval, RandomOffset, Role, Rotation, Tilt};

/// The working memory of [`Poser`].
#[derive(Zeroable)]
pub(crate) struct Footwork {
    pub spots: Spots,
    /// What random draws and an override add to each piece's offset.
    extra: Vector<WideColumn>,
    /// Room for the callers of [`Spots::find_positions`].
    pub positions: Vector<WideColumn>,
    /// After probing, these are the scales of pieces that sink, and `positions` has their headings.
    scales: Vector<WideColumn>,
}

/// All that comes before the layer's own rotation and scale, rounded for the placing kernel.
#[derive(Zeroable)]
pub(crate) struct PiecePoses {
    /// From the origin that was asked for.
    pub position: [Column; 3],
    /// Of any length, like `up`, which is not parallel to it.
    pub forward: [Column; 3],
    pub up: [Column; 3],
    pub scale: [Column; 3],
}

/// Four pieces on the spline, before the ground has a say.
struct Aloft<S: Simd> {
    position: Vector<Wide<S>>,
    frame: Frames<Wide<S>>,
    /// The frame's heading about the world's up. It is meant only for a layer on the ground.
    heading: Vector<Wide<S>>,
    scale: Vector<Wide<S>>,
    /// The offset upward that the position includes.
    lift: Wide<S>,
}

/// Four pieces where they end up.
#[derive(Clone, Copy)]
struct PiecePose<S: Simd> {
    position: Vector<Wide<S>>,
    forward: Vector<Wide<S>>,
    up: Vector<Wide<S>>,
    scale: Vector<Wide<S>>,
}

/// Finds where the pieces of one variant stand.
pub(crate) struct Poser<'a, 'path> {
    planned: &'a Planned<'path>,
    offset_curve: &'a OffsetCurve<'path>,
    index: usize,
    variant: &'a Variant,
    /// For chords and links: where each piece starts and ends, by ordinal. Otherwise it is empty.
    ends: &'a [[DVec3; 2]],
    /// The pieces must fill their places exactly, as seen from above, however the ground tilts them.
    is_fitted: bool,
    has_extra: bool,
    /// The corner that a corner piece stands on.
    corner: Option<Corner>,
    /// The world's up, local to the spline.
    up: DVec3,
}

impl Planned<'_> {
    /// Whether every piece of a tile needs a [`Poser`]. Otherwise only those do that an override moves, or that
    /// miss the ground.
    pub(crate) fn needs_poses(&self, tile: TileIndex) -> bool {
        let rules = self.rules();
        !matches!(tile, TileIndex::Pieces(_))
            || self.pieces.table.as_ref().is_some_and(|table| !table.ends.is_empty())
            || self.follows_mitres()
            || !rules.drives.is_empty()
            || rules.ground.is_some_and(|ground| {
                let is_fitted = rules.variants.iter().any(|variant| variant.placing.is_centred);
                is_fitted || ground.stretch || ground.tilt != Tilt::None || self.curve.up() != DVec3::Z
            })
    }
}

impl<'a, 'path> Poser<'a, 'path> {
    /// `index` is the variant's.
    pub(crate) fn new(planned: &'a Planned<'path>, offset_curve: &'a OffsetCurve<'path>, index: usize) -> Self {
        let variant = &planned.rules().variants[index];
        let table = planned.pieces.table.as_deref().filter(|_| !variant.role.is_cap());
        Self {
            planned,
            offset_curve,
            index,
            variant,
            ends: table.map_or(&[], |table| &table.ends),
            is_fitted: !variant.role.is_cap() && variant.placing.is_centred,
            has_extra: variant.placing.random.offset != RandomOffset::default() || !planned.tweaks().is_empty(),
            corner: (variant.role == Role::Corner).then(|| Corner::at(&offset_curve.stretch, 0.0, 0.0, None)).flatten(),
            up: planned.curve.up(),
        }
    }

    fn is_pier(&self) -> bool {
        self.planned.rules().ground.is_some_and(|ground| ground.stretches(self.variant.role))
    }

    fn piece(&self, ordinal: u32) -> PieceRef {
        PieceRef { role: self.variant.role, ordinal, variant: self.index }
    }

    fn tweak(&self, ordinal: u32) -> Option<&Tweak> {
        self.planned.tweak(self.piece(ordinal))
    }

    /// Finds the stands of at most [`BATCH`] pieces, with their positions from `origin`.
    pub(crate) fn find(&self, ordinals: &[u32], origin: DVec3, footwork: &mut Footwork, out: &mut PiecePoses) {
        self.sample(ordinals, footwork);
        let (level, poser) = (self.planned.curve.world.simd, self);
        match self.is_bare(footwork) {
            true => simd::run(level, FindPoses::<true> { poser, ordinals, origin, footwork, out }),
            false => simd::run(level, FindPoses::<false> { poser, ordinals, origin, footwork, out }),
        }
    }

    /// Puts the places of the rays under at most [`BATCH`] pieces into `places`, which has `each` for every ordinal from
    /// `start` on. Those that sink are added to `soundings`.
    pub(super) fn probe(
        &self,
        ordinals: &[u32],
        (each, start): (usize, usize),
        footwork: &mut Footwork,
        places: &mut [DVec3],
        soundings: &mut Soundings,
    ) {
        self.sample(ordinals, footwork);
        let (level, poser, out) = (self.planned.curve.world.simd, self, &mut places[start..]);
        match self.is_bare(footwork) {
            true => simd::run(level, FindProbes::<true> { poser, ordinals, each, footwork, out }),
            false => simd::run(level, FindProbes::<false> { poser, ordinals, each, footwork, out }),
        }
        let Some(own) = self.variant.sole else { return };
        let is_turned = self.variant.placing.random.rotation != Default::default();
        for (at, &ordinal) in ordinals.iter().enumerate() {
            let (sole, pivot) =
                (self.tweak(ordinal).map_or(own, |tweak| self.sole_after(tweak)), start + ordinal as usize * each);
            let heading = footwork.positions.get(at);
            let side = self.up.cross(heading);
            let axis = if is_turned { direction(self.random_yaw(ordinal)).rotate(sole.axis) } else { sole.axis };
            let axes = [axis, axis.perp()].map(|axis| heading * axis.x + side * axis.y);
            soundings.add(pivot, places[pivot], axes, footwork.scales.get(at), &sole);
        }
    }

    /// Gives the degrees that the placing kernel will add to a piece's yaw.
    fn random_yaw(&self, ordinal: u32) -> f64 {
        let (random, draws) = (self.variant.placing.random.rotation, self.planned.draws(self.variant.role));
        let choices = f64::from(1 << (u32::from(random.flip_x) + u32::from(random.flip_y)));
        let flips = draws.value(ordinal, Draw::Flip, Interval::new(0.0, choices)).floor();
        draws.value(ordinal, Draw::Yaw, random.yaw) + 360.0 * flips / choices
    }

    /// Gives the sole of a piece whose override may swap its mesh or turn it.
    #[cold]
    fn sole_after(&self, tweak: &Tweak) -> Sole {
        let assets = &self.planned.compiled.assets;
        let asset = tweak.asset_for(self.variant.asset).or(self.variant.asset);
        let mesh = asset.and_then(|asset| assets[asset].mesh.as_ref()).expect("a piece with a sole has a mesh");
        let mut sole = Sole::new(mesh, &self.variant.placing, self.is_pier());
        sole.axis = direction(tweak.rotation.yaw).rotate(sole.axis);
        sole
    }

    /// Whether only the offset and the ground move the sampled pieces, as is usual. The kernels are compiled for that
    /// case too, where they keep all in registers, and give the same bits.
    fn is_bare(&self, footwork: &Footwork) -> bool {
        let OffsetCurve { level, drives, corners, .. } = self.offset_curve;
        let is_moved = self.has_extra || !self.ends.is_empty() || self.corner.is_some();
        !is_moved
            && *level == Some(DVec3::Z)
            && drives.is_empty()
            && corners.is_empty()
            && footwork.spots.samples.is_plain()
    }

    fn sample(&self, ordinals: &[u32], footwork: &mut Footwork) {
        let level = self.planned.curve.world.simd;
        for (at, &ordinal) in (0..BATCH).zip(ordinals).take_while(|_| self.has_extra) {
            footwork.extra.set(at, self.extra(ordinal));
        }
        // Links hang between other pieces, and so need nothing of the path.
        if self.planned.rules().link.is_none() {
            simd::run(level, ListSpots { poser: self, ordinals, footwork });
            match self.are_bare_chords() {
                true => footwork.spots.samples.sample_attitudes(level, &self.offset_curve.stretch),
                false => footwork.spots.samples.sample(level, &self.offset_curve.stretch),
            }
        }
    }

    /// Whether the pieces are chords that nothing shifts or levels. They need only their ends and the path's attitudes.
    #[inline(always)]
    fn are_bare_chords(&self) -> bool {
        let rules = self.planned.rules();
        let is_shifted = self.has_extra || self.variant.placing.offset != rules.offset;
        !self.ends.is_empty()
            && rules.link.is_none()
            && !is_shifted
            && self.offset_curve.level.is_none()
            && !rules.vertical_align
    }

    fn extra(&self, ordinal: u32) -> DVec3 {
        let (draws, [x, y, z]) = (self.planned.draws(self.variant.role), self.variant.placing.random.offset.axes());
        let draw = |draw, interval| draws.value(ordinal, draw, interval);
        let drawn = DVec3::new(draw(Draw::OffsetX, x), draw(Draw::OffsetY, y), draw(Draw::OffsetZ, z));
        self.tweak(ordinal).map_or(DVec3::ZERO, |tweak| tweak.offset) + drawn
    }

    #[inline(always)]
    fn aloft<S: Simd, const IS_BARE: bool>(
        &self,
        simd: S,
        footwork: &Footwork,
        ordinals: [u32; WIDE],
        at: usize,
    ) -> Aloft<S> {
        let (rules, zero) = (self.planned.rules(), Wide::new(simd, 0.0));
        if IS_BARE {
            let (position, frame, lift) = footwork.spots.level_spot(simd, at);
            return Aloft {
                position,
                frame,
                heading: frame.upright_heading(),
                scale: Vector::all(zero, DVec3::ONE),
                lift,
            };
        }
        let extra = if self.has_extra { footwork.extra.read(simd, at) } else { Vector::all(zero, DVec3::ZERO) };
        let mut aloft = if self.ends.is_empty() {
            self.on_lane(simd, footwork, extra.x, at)
        } else {
            self.between_ends(simd, footwork, ordinals, extra, at)
        };
        if self.is_fitted && rules.link.is_none() {
            // The fit alone decides a piece's length, whatever a channel says.
            aloft.scale.x = zero.splat(1.0);
        }
        if rules.stepping.fit == Fit::Auto && !self.ends.is_empty() {
            aloft.scale.x = self.chord_lengths(zero, ordinals) / self.variant.length.max(f64::MIN_POSITIVE);
        }
        if !self.planned.tweaks().is_empty() {
            let scales = ordinals.map(|ordinal| self.tweak(ordinal).map_or(DVec3::ONE, |tweak| tweak.scale));
            aloft.scale = aloft.scale.times(Vector::gather(zero, |i| scales[i]));
        }
        if self.has_extra || !self.ends.is_empty() || !self.offset_curve.drives.is_empty() {
            let most = DVec3::splat(MAX_SCALE * MAX_SCALE);
            aloft.scale = aloft.scale.higher(Vector::all(zero, -most)).lower(Vector::all(zero, most));
        }
        aloft
    }

    /// Gives the lengths of four chords. Those of upright pieces are as seen from above.
    #[inline(always)]
    fn chord_lengths<S: Simd>(&self, like: Wide<S>, ordinals: [u32; WIDE]) -> Wide<S> {
        let chord = Vector::gather(like, |i| self.ends[ordinals[i] as usize][1] - self.ends[ordinals[i] as usize][0]);
        match self.offset_curve.level.or(self.planned.rules().vertical_align.then_some(DVec3::Z)) {
            Some(up) => chord.across(Vector::all(like, up)).square().sqrt(),
            None => chord.square().sqrt(),
        }
    }

    #[inline(always)]
    fn on_lane<S: Simd>(&self, simd: S, footwork: &Footwork, ahead: Wide<S>, at: usize) -> Aloft<S> {
        let spot = footwork.spots.spot(simd, self.offset_curve, at);
        let (mut position, mut frame) = (spot.position + spot.frame.x * (ahead + spot.ahead), spot.banked);
        if !self.offset_curve.drives.is_empty() {
            // The pieces head where the offset curve does, as drives move it off the path.
            frame = Frames::along(frame.x + frame.y * spot.slope[0] + frame.z * spot.slope[1], frame.z);
        }
        if let Some(Corner { frames: [before, after], shears, .. }) = &self.corner {
            let bisecting = Frame::new((before.x + after.x).try_normalize().unwrap_or(after.y), before.z + after.z);
            if shears.is_none() {
                let Frames { y, z, .. } = Frames::all(ahead, bisecting);
                position = spot.pose.position + y * spot.offset[0] + z * spot.offset[1];
            }
            let faced = match self.variant.facing {
                Facing::Bisect => bisecting,
                Facing::Arriving => *before,
                Facing::Leaving => *after,
            };
            frame = Frames::all(ahead, faced);
        }
        let is_turned = !self.offset_curve.drives.is_empty() || self.corner.is_some();
        let heading = if is_turned { frame.levelled(self.up).x } else { spot.frame.x };
        Aloft { position, frame, heading, scale: spot.scale, lift: spot.offset[1] }
    }

    /// Places chords and links.
    #[inline(always)]
    fn between_ends<S: Simd>(
        &self,
        simd: S,
        footwork: &Footwork,
        [a, b, c, d]: [u32; WIDE],
        extra: Vector<Wide<S>>,
        at: usize,
    ) -> Aloft<S> {
        let (rules, zero) = (self.planned.rules(), Wide::new(simd, 0.0));
        let ends = [&self.ends[a as usize], &self.ends[b as usize], &self.ends[c as usize], &self.ends[d as usize]];
        let (start, end) = (Vector::gather(zero, |i| ends[i][0]), Vector::gather(zero, |i| ends[i][1]));
        let own = self.variant.placing.offset;

        // A chord's ends are on the layer's offset curve already, so it moves only by what its piece adds to that.
        let (up, scale, lift, shift) = if let Some(link) = rules.link {
            let stretch = (end - start).square().sqrt() / self.variant.length;
            let scale = Vector { x: stretch, y: zero.splat(1.0), z: zero.splat(1.0) };
            (Vector::all(zero, link.up), scale, zero, Vector { x: extra.x, y: extra.y + own.x, z: extra.z + own.y })
        } else {
            let spot = footwork.spots.spot(simd, self.offset_curve, at);
            let up = Vector::select(spot.pose.roll.abs().over(0.0), spot.banked.z, spot.pose.up);
            let (right, above) = (extra.y + own.x - rules.offset.x, extra.z + own.y - rules.offset.y);
            (up, spot.scale, spot.offset[1], Vector { x: extra.x, y: right, z: above * spot.scale.z })
        };
        let (mut position, chord) = ((start + end).scaled(0.5), end - start);
        if self.are_bare_chords() {
            // Only the placing kernel reads this frame's X and Z, and it takes them at any length and angle.
            let frame = Frames { x: chord, y: chord, z: aimable(chord, up) };
            return Aloft { position, frame, heading: chord, scale, lift };
        }
        let frame = Frames::along(chord, up);
        let level = if let Some(up) = self.offset_curve.level { frame.levelled(up) } else { frame };
        if Wide::any(shift.square().over(0.0)) {
            position = position + level.to_local(shift);
        }
        Aloft { position, frame, heading: level.x, scale, lift }
    }

    /// Gives half of each piece's length as seen from above, and that as a share of what it would be by itself.
    #[inline(always)]
    fn half_plan<S: Simd>(&self, aloft: &Aloft<S>) -> (Wide<S>, Wide<S>) {
        let stepping = &self.planned.rules().stepping;
        let is_foreshortened = self.is_fitted && !stepping.has_chords && !stepping.keeps_size;
        let share = if is_foreshortened { aloft.heading.dot(aloft.frame.x).abs() } else { aloft.lift.splat(1.0) };
        let scale = if self.is_fitted { 1.0 } else { self.variant.placing.scale.x };
        let length = self.variant.length * self.planned.stretch_of(self.variant.role);
        ((aloft.scale.x * scale).abs() * share * (length * 0.5), share)
    }

    /// Puts the pieces on their footings: `each` for every ordinal, which is one, or one under each end.
    /// Also returns a bit for each piece that found ground.
    #[inline(always)]
    fn grounded<S: Simd>(
        &self,
        simd: S,
        aloft: &Aloft<S>,
        ordinals: [u32; WIDE],
        (footings, each): (&[Footing], usize),
        ground: &Ground,
    ) -> (PiecePose<S>, u32) {
        let (like, tilt) = (aloft.lift, ground.tilt);
        let (mut pairs, mut hits) = ([[&footings[0]; 2]; WIDE], [0; 2]);
        for i in 0..WIDE {
            let first = &footings[ordinals[i] as usize * each];
            pairs[i] = [first; 2];
            hits[0] |= u32::from(first.contact == Contact::Hit) << i;
        }
        let first = like.gather(|i| pairs[i][0].height);
        let (mut first, mut last) = (first, first);
        if each > 1 {
            for i in 0..WIDE {
                // An end that misses takes the other's footing.
                let last = &footings[ordinals[i] as usize * each + 1];
                if last.contact == Contact::Hit {
                    pairs[i] = [if hits[0] >> i & 1 != 0 { pairs[i][0] } else { last }, last];
                    hits[1] |= 1 << i;
                }
            }
            (first, last) = (like.gather(|i| pairs[i][0].height), like.gather(|i| pairs[i][1].height));
        }

        let up = Vector::all(like, self.up);
        let (mut height, mut forward, mut lean) = (first.min(last), aloft.heading, up);
        let leans = ground.leans(self.variant.role);
        if leans {
            let normal = Vector::gather(like, |i| pairs[i][0].normal + pairs[i][1].normal);
            if tilt == Tilt::Free {
                let x = self.planned.curve.settings.transform.vector_to_local(DVec3::X);
                if let Some(x) = x.reject_from_normalized(self.up).try_normalize() {
                    forward = Vector::all(like, x);
                }
            }
            let mut slope = -normal.dot(forward) / normal.dot(up);
            if tilt != Tilt::Free {
                height = (first + last) * 0.5;
                if each > 1 {
                    let (half, has_both) = (self.half_plan(aloft).0, Wide::mask(simd, hits[0] & hits[1]));
                    slope = Wide::select(has_both & half.over(1e-3), (last - first) / (half * 2.0), slope);
                }
            }
            forward = forward + up * slope;
            lean = aimable(forward, if tilt == Tilt::Slope { up } else { normal });
        }
        let mut scale = aloft.scale;
        if self.is_fitted && tilt != Tilt::Free && !self.planned.rules().stepping.keeps_size {
            let share = self.half_plan(aloft).1;
            scale.x = scale.x * if leans { share * forward.square().sqrt() } else { share };
        }
        let position = match self.up {
            DVec3::Z => Vector { z: height + aloft.lift, ..aloft.position },
            _ => aloft.position.across(up) + up * (height + aloft.lift),
        };
        (PiecePose { position, forward, up: lean, scale }, hits[0] | hits[1])
    }

    /// Hangs four piers from their places on the spline. Those with a bit in `hits` reach down to where they `stand`.
    #[inline(always)]
    fn hang<S: Simd>(&self, aloft: &Aloft<S>, stand: &mut PiecePose<S>, ordinals: [u32; WIDE], hits: u32) {
        let (like, up) = (aloft.lift, Vector::all(aloft.lift, self.up));
        let (top, ground) = (aloft.position.dot(up), stand.position.dot(up) - aloft.lift);
        let piers: [_; WIDE] = std::array::from_fn(|i| {
            self.planned.pier(self.piece(ordinals[i]), top.lane(i), (hits >> i & 1 != 0).then(|| ground.lane(i)))
        });
        stand.position = aloft.position.across(up) + up * like.gather(|i| piers[i][0]);
        stand.scale.z = like.gather(|i| piers[i][1]);
    }

    /// Turns the pieces that an override turns.
    #[inline(always)]
    fn turn<S: Simd>(&self, piece_pose: &mut PiecePose<S>, ordinals: [u32; WIDE]) {
        let rotations = ordinals.map(|ordinal| self.tweak(ordinal).map(|tweak| tweak.rotation));
        let turns = rotations.map(|rotation| rotation.filter(|&own| own != Rotation::default()).map(Rotation::to_quat));
        let (like, frame) = (piece_pose.scale.x, Frames::along(piece_pose.forward, piece_pose.up));
        let is_turned = like.gather(|i| f64::from(turns[i].is_some())).over(0.0);
        for (vector, axis) in [(&mut piece_pose.forward, DVec3::X), (&mut piece_pose.up, DVec3::Z)] {
            let turned = turns.map(|turn| turn.unwrap_or(DQuat::IDENTITY) * axis);
            *vector = Vector::select(is_turned, frame.to_local(Vector::gather(like, |i| turned[i])), *vector);
        }
    }
}

/// Gives `up`, or another where `f32` could not tell it from `forward`.
#[inline(always)]
fn aimable<S: Simd>(forward: Vector<Wide<S>>, up: Vector<Wide<S>>) -> Vector<Wide<S>> {
    let is_clear = (forward.square() * up.square() * 1e-6).below(forward.cross(up).square());
    if !Wide::any(!is_clear) {
        return up;
    }
    Vector::select(is_clear, up, Frames::along(forward, Vector::all(up.x, DVec3::ZERO)).z)
}

/// Gives the four ordinals from lane `at` on. Lanes past the end repeat the last.
#[inline(always)]
fn four(ordinals: &[u32], at: usize) -> [u32; WIDE] {
    let rest = &ordinals[at..];
    rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|i| rest[i.min(rest.len() - 1)]))
}

struct ListSpots<'a, 'path> {
    poser: &'a Poser<'a, 'path>,
    ordinals: &'a [u32],
    footwork: &'a mut Footwork,
}

impl Kernel for ListSpots<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { poser, ordinals: all, footwork: Footwork { spots, extra, .. } } = self;
        let Poser { planned, offset_curve, variant, .. } = poser;
        let (even, length) = (planned.pieces.even, offset_curve.stretch.length);
        let is_even = !variant.role.is_cap() && planned.pieces.entries().is_empty();
        spots.samples.clear();
        let lanes = spots.samples.distance.0.iter_mut().zip(all);
        if is_even {
            lanes.for_each(|(distance, &ordinal)| *distance = even.at(ordinal).within(0.0, length));
        } else {
            lanes.for_each(|(distance, &ordinal)| *distance = planned.distance(poser.piece(ordinal), length));
        }
        let extra = poser.has_extra.then_some([&extra.y, &extra.z]);
        spots.push_row(simd, offset_curve, (all.len(), Side::Leaving), variant.placing.offset, extra);
    }
}

struct FindPoses<'a, 'path, const IS_BARE: bool> {
    poser: &'a Poser<'a, 'path>,
    ordinals: &'a [u32],
    origin: DVec3,
    footwork: &'a Footwork,
    out: &'a mut PiecePoses,
}

impl<const IS_BARE: bool> Kernel for FindPoses<'_, '_, IS_BARE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { poser, ordinals: all, origin, footwork, out } = self;
        let (rules, (footings, each)) = (poser.planned.rules(), poser.planned.footings_of(poser.variant.role));
        for at in wide_vectors(all.len()) {
            let ordinals = four(all, at);
            let aloft = poser.aloft::<S, IS_BARE>(simd, footwork, ordinals, at);
            let mut piece_pose =
                PiecePose { position: aloft.position, forward: aloft.frame.x, up: aloft.frame.z, scale: aloft.scale };
            if rules.vertical_align && rules.link.is_none() {
                (piece_pose.forward, piece_pose.up) =
                    (aloft.frame.levelled(DVec3::Z).x, Vector::all(aloft.lift, DVec3::Z));
            }
            if let Some(ground) = rules.ground.as_ref().filter(|_| !footings.is_empty()) {
                let (mut grounded, mut hits) = poser.grounded(simd, &aloft, ordinals, (footings, each), ground);
                if poser.is_pier() {
                    poser.hang(&aloft, &mut grounded, ordinals, std::mem::replace(&mut hits, 0b1111));
                }
                let is_hit = Wide::mask(simd, hits);
                piece_pose = match hits {
                    0b1111 => grounded,
                    _ => PiecePose {
                        position: Vector::select(is_hit, grounded.position, piece_pose.position),
                        forward: Vector::select(is_hit, grounded.forward, piece_pose.forward),
                        up: Vector::select(is_hit, grounded.up, piece_pose.up),
                        scale: Vector::select(is_hit, grounded.scale, piece_pose.scale),
                    },
                };
            }
            if !IS_BARE && !poser.planned.tweaks().is_empty() {
                poser.turn(&mut piece_pose, ordinals);
            }
            (piece_pose.position - Vector::all(aloft.lift, origin)).store_rounded(&mut out.position, at);
            piece_pose.forward.store_rounded(&mut out.forward, at);
            piece_pose.up.store_rounded(&mut out.up, at);
            piece_pose.scale.store_rounded(&mut out.scale, at);
        }
    }
}

struct FindProbes<'a, 'path, const IS_BARE: bool> {
    poser: &'a Poser<'a, 'path>,
    ordinals: &'a [u32],
    each: usize,
    footwork: &'a mut Footwork,
    out: &'a mut [DVec3],
}

impl<const IS_BARE: bool> Kernel for FindProbes<'_, '_, IS_BARE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { poser, ordinals: all, each, footwork, out } = self;
        for at in wide_vectors(all.len()) {
            let ordinals = four(all, at);
            let aloft = poser.aloft::<S, IS_BARE>(simd, footwork, ordinals, at);
            let middle = aloft.position - Vector::all(aloft.lift, poser.up) * aloft.lift;
            if poser.variant.sole.is_some() {
                let stretch = poser.half_plan(&aloft).1 * poser.planned.stretch_of(poser.variant.role);
                footwork.positions.write(at, aloft.heading);
                footwork.scales.write(at, Vector { x: aloft.scale.x * stretch, ..aloft.scale });
            }
            if each == 1 {
                put_places(middle, ordinals, 1, out);
            } else {
                let half = aloft.heading * poser.half_plan(&aloft).0;
                put_places(middle - half, ordinals, each, out);
                put_places(middle + half, ordinals, each, &mut out[1..]);
            }
        }
    }
}

#[inline(always)]
fn put_places<S: Simd>(places: Vector<Wide<S>>, ordinals: [u32; WIDE], each: usize, out: &mut [DVec3]) {
    // Lanes past the end repeat the last ordinal, so the first lane is written last.
    let rows = Wide::rows([places.x, places.y, places.z, places.z]);
    for i in (0..WIDE).rev() {
        out[ordinals[i] as usize * each] = DVec3::from_slice(&rows[i]);
    }
}
