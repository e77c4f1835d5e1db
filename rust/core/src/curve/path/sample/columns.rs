//! A batch of poses in `f64`: a list of distances in, and columns of positions, frames and scales out.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use glam::DVec3;
use smallvec::SmallVec;

use super::pose::{Attitudes, Derivatives};
use super::{Pose, Poses, Sampler};
use crate::base::simd::{self, BATCH, Kernel, Mask, Real, SimdLevel, Vector, WIDE, Wide, WideColumn, wide_vectors};
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Frame, Frames, SAME_PLACE, Side, Stretch};

/// At most [`BATCH`] places on the path. They may come in any order, though rising distances are the fastest.
/// A lane's bits do not depend on the other lanes, apart from the sign of a zero.
#[derive(Zeroable)]
pub(crate) struct Samples {
    count: usize,
    /// No leaf of the batch has an up, roll, scale or steering, so `attitudes` is not filled.
    is_plain: bool,
    /// A place after the first is where two leaves meet, so its side may matter.
    pub meets_border: bool,
    pub distance: WideColumn,
    /// Each distance, moved a little to its side.
    sided: WideColumn,
    /// The parameter of each place on its span.
    t: WideColumn,
    position: Vector<WideColumn>,
    /// Until the last pass, X holds the direction at any length. Once it is sampled, callers may turn it in place.
    pub frame: Frames<WideColumn>,
    /// See [`Self::sample_with_turns`]. Until the last pass, this is half of the second derivative.
    pub turn: Vector<WideColumn>,
    attitudes: Attitudes<WideColumn>,
}

impl Samples {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds a place, and returns its lane.
    #[inline(always)]
    pub(crate) fn push(&mut self, distance: f64, side: Side) -> usize {
        let lane = self.count;
        assert!(lane < BATCH, "the batch has room");
        (self.distance.0[lane], self.sided.0[lane]) = (distance, side.of(distance));
        self.count = lane + 1;
        lane
    }

    /// Adds the places in the first `count` lanes of `distance`, and returns the first one's lane.
    #[inline(always)]
    pub(crate) fn push_lanes<S: Simd>(&mut self, distance: Wide<S>, is_arriving: Mask<S>, count: usize) -> usize {
        let lane = self.count;
        assert!(lane < BATCH && lane + count <= BATCH, "the batch has room");
        self.distance.store(lane, distance);
        self.sided
            .store(lane, distance + Wide::select(is_arriving, distance.splat(-SAME_PLACE), distance.splat(SAME_PLACE)));
        self.count = lane + count;
        lane
    }

    /// Adds the `count` places that the caller has put next in `distance`, and returns the first one's lane.
    /// All but the last take the path as it leaves them.
    #[inline(always)]
    pub(crate) fn push_row<S: Simd>(&mut self, simd: S, count: usize, last_side: Side) -> usize {
        let lane = self.count;
        assert!(count > 0 && lane + count <= BATCH, "the batch has room");
        for (sided, distance) in
            self.sided.vectors_mut(lane, count).iter_mut().zip(self.distance.vectors_mut(lane, count))
        {
            *sided = (Wide::from_array(simd, *distance) + SAME_PLACE).to_array();
        }
        self.count = lane + count;
        self.sided.0[lane + count - 1] = last_side.of(self.distance.0[lane + count - 1]);
        lane
    }

    /// Gives a place a pose that is not on the path. A batch of these is not sampled.
    pub(crate) fn set_pose(&mut self, lane: usize, position: DVec3, frame: Frame, up: DVec3) {
        (self.is_plain, self.meets_border) = (false, false);
        self.position.set(lane, position);
        self.frame.x.set(lane, frame.x);
        self.frame.y.set(lane, frame.y);
        self.frame.z.set(lane, frame.z);
        self.attitudes.up.set(lane, up);
        self.attitudes.scale.set(lane, DVec3::ONE);
        self.attitudes.roll.0[lane] = 0.0;
    }

    /// Finds the pose at each place. The lanes after the last, to the end of its vector, repeat it.
    pub(crate) fn sample(&mut self, level: SimdLevel, stretch: &Stretch) {
        if self.count > 0 {
            simd::run(level, Sample::<false> { samples: self, stretch, wants_frames: true });
        }
    }

    /// Finds only the positions.
    pub(crate) fn sample_positions(&mut self, level: SimdLevel, stretch: &Stretch) {
        if self.count > 0 {
            simd::run(level, Sample::<false> { samples: self, stretch, wants_frames: false });
        }
    }

    /// Finds only the ups, rolls and scales, which takes no sampling on plain leaves. The distances must be rising.
    pub(crate) fn sample_attitudes(&mut self, level: SimdLevel, stretch: &Stretch) {
        let [first, last] = [0, self.count.max(1) - 1].map(|lane| self.sided.0[lane]);
        self.is_plain = stretch.places(first - SAME_PLACE, last + SAME_PLACE).all(|place| place.is_plain());
        if !self.is_plain {
            self.sample(level, stretch);
        }
    }

    /// Does what [`Self::sample`] does, and if the batch [`Self::is_plain`] also fills `turn`: how fast the frames turn
    /// about their own axes, in radians for each centimetre of true length.
    pub(crate) fn sample_with_turns(&mut self, level: SimdLevel, stretch: &Stretch) {
        if self.count > 0 {
            simd::run(level, Sample::<true> { samples: self, stretch, wants_frames: true });
        }
    }

    /// Samples any number of places, and gives `visit` each one's distance and pose.
    pub(crate) fn for_each(
        &mut self,
        level: SimdLevel,
        stretch: &Stretch,
        places: impl IntoIterator<Item = (f64, Side)>,
        mut visit: impl FnMut(f64, Pose),
    ) {
        let mut places = places.into_iter().peekable();
        while places.peek().is_some() {
            self.clear();
            places.by_ref().take(BATCH).for_each(|(distance, side)| _ = self.push(distance, side));
            self.sample(level, stretch);
            (0..self.count.min(BATCH)).for_each(|lane| visit(self.distance.0[lane], self.pose(lane)));
        }
    }

    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_plain
    }

    #[inline(always)]
    pub(crate) fn positions(&self) -> &Vector<WideColumn> {
        &self.position
    }

    #[inline(always)]
    pub(crate) fn poses<S: Simd>(&self, simd: S, at: usize) -> Poses<Wide<S>> {
        let Attitudes { mut up, mut roll, mut scale, .. } = Attitudes::plain(Wide::new(simd, 0.0));
        if !self.is_plain {
            up = self.attitudes.up.read(simd, at);
            roll = self.attitudes.roll.load(simd, at);
            scale = self.attitudes.scale.read(simd, at);
        }
        Poses { position: self.position.read(simd, at), frame: self.frame.read(simd, at), up, roll, scale }
    }

    #[inline(always)]
    pub(crate) fn pose(&self, lane: usize) -> Pose {
        let Attitudes { roll, scale, .. } = &self.attitudes;
        let (roll, scale) = if self.is_plain { (0.0, DVec3::ONE) } else { (roll.0[lane], scale.get(lane)) };
        Pose { position: self.position.get(lane), frame: self.frame.get(lane), roll, scale }
    }
}

impl Attitudes<WideColumn> {
    #[inline(always)]
    fn write<S: Simd>(&mut self, at: usize, Attitudes { up, steer, up_sign, roll, scale }: Attitudes<Wide<S>>) {
        self.up.write(at, up);
        self.steer.store(at, steer);
        self.up_sign.store(at, up_sign);
        self.roll.store(at, roll);
        self.scale.write(at, scale);
    }
}

/// Neighbouring lanes that lie on one span, up to the lane `end`.
struct Stint<'path> {
    curve: &'path Cubic<DVec3>,
    /// At a cusp, this takes the place of the curve's derivative.
    direction: Option<&'path DVec3>,
    end: usize,
}

impl Samples {
    /// The first pass walks the leaves, and fills `t` and the attitudes. A vector spills into the lanes of the next
    /// leaf, which then writes over them.
    #[inline(always)]
    fn find_parameters<'path, S: Simd>(
        &mut self,
        simd: S,
        stretch: &Stretch<'path>,
        stints: &mut SmallVec<[Stint<'path>; BATCH]>,
    ) {
        let (count, zero) = (self.count.clamp(1, BATCH), Wide::new(simd, 0.0));
        for column in [&mut self.distance, &mut self.sided] {
            column.store(count, zero.splat(column.0[count - 1]));
        }
        let first = Sampler::new(stretch, self.sided.0[0]);
        let (mut sampler, mut is_plain, mut meets_border) = (first.clone(), true, false);
        let (mut at, end) = (0, count.next_multiple_of(WIDE).min(BATCH));
        let mut stint = Stint { curve: &first.place.shape.position, direction: None, end: 0 };
        loop {
            let (place, holds) = (sampler.place, sampler.holds.clone());
            let (curve, direction) = (&place.shape.position, place.cusp_direction());
            if !std::ptr::eq(stint.curve, curve) || stint.direction.or(direction).is_some() {
                if at > 0 {
                    stints.push(stint);
                }
                stint = Stint { curve, direction, end: at };
            }
            if is_plain && !place.is_plain() {
                is_plain = false;
                for earlier in wide_vectors(at) {
                    self.attitudes.write(earlier, Attitudes::plain(zero));
                }
            }
            while at < end {
                let parameters = place.parameters(self.distance.load(simd, at));
                self.t.store(at, parameters.t);
                if !is_plain {
                    self.attitudes.write(at, place.attitudes(parameters, stretch.uses));
                }
                // A branch lets the next vector start before this comparison is done.
                let sided = self.sided.load(simd, at);
                let held = Wide::bits(!sided.under(holds.start) & sided.under(holds.end)) | 1;
                if held != 0b1111 {
                    at += held.trailing_ones() as usize;
                    break;
                }
                at += WIDE;
                if !holds.contains(&self.sided.0[at]) {
                    break;
                }
            }

            stint.end = at;
            if at >= end {
                break;
            }
            if self.sided.0[at] < holds.start {
                // Pieces that go abreast come back to the same leaves for each ring.
                sampler = first.clone();
            }
            sampler.seek(self.sided.0[at]);
            meets_border |= self.distance.0[at] < sampler.place.from + SAME_PLACE;
        }
        stints.push(stint);
        (self.is_plain, self.meets_border) = (is_plain, meets_border);
    }
}

/// Works in three short passes, since the processor cannot overlap the vectors of one long chain of steps.
struct Sample<'a, 'path, const WITH_TURNS: bool> {
    samples: &'a mut Samples,
    stretch: &'a Stretch<'path>,
    wants_frames: bool,
}

impl<const WITH_TURNS: bool> Kernel for Sample<'_, '_, WITH_TURNS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { samples, stretch, wants_frames } = self;
        let (count, zero) = (samples.count.clamp(1, BATCH), Wide::new(simd, 0.0));
        let mut stints = SmallVec::new();
        samples.find_parameters(simd, stretch, &mut stints);

        // The second pass evaluates each span's curve. It too spills into the next one's lanes.
        let mut at = 0;
        for &Stint { curve, direction, end } in &stints {
            let curve = *curve;
            while at < end.min(BATCH) {
                let Derivatives { value, slope, half_bend } = Derivatives::of(&curve, samples.t.load(simd, at));
                samples.position.write(at, value);
                samples.frame.x.write(at, slope);
                if WITH_TURNS {
                    samples.turn.write(at, half_bend);
                }
                if let Some(direction) = direction {
                    samples.frame.x.write(at, Vector::all(zero, *direction));
                }
                at += WIDE;
            }
            at = end;
        }

        if !wants_frames {
            return;
        }

        // The last pass makes the frames. Its square roots are the costly part, so it works on whole vectors.
        if samples.is_plain {
            for at in wide_vectors(count) {
                let velocity = samples.frame.x.read(simd, at);
                samples.frame.write(at, Frames::upright(velocity));
                if WITH_TURNS {
                    samples.turn.write(at, Frames::upright_turn(velocity, samples.turn.read(simd, at)));
                }
            }
            return;
        }
        for at in wide_vectors(count) {
            let stored = &samples.attitudes;
            let (up, steer, up_sign) =
                (stored.up.read(simd, at), stored.steer.load(simd, at), stored.up_sign.load(simd, at));
            let (direction, attitudes) =
                (samples.frame.x.read(simd, at), Attitudes { up, steer, up_sign, ..Attitudes::plain(zero) });
            let poses = Poses::new(direction, direction, Some(attitudes));
            samples.frame.write(at, poses.frame);
            samples.attitudes.up.write(at, poses.up);
        }
    }
}
