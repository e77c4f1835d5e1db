//! One Curve piece, with its random values drawn. Segments and baked geometry both start from this.

use fearless_simd::Simd;
use glam::{DVec2, DVec3};

use super::{Drape, Draw, PieceRef, Pieces, Planned};
use crate::base::hash::{fold, hash};
use crate::base::limits::MIN_STEP;
use crate::base::simd::{Real, WIDE, Wide};
use crate::context::{Contact, Footing};
use crate::curve::OffsetCurve;
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{SAME_PLACE, Side, to_distance};
use crate::model::settings::{Fit, Interval, Rotation, Tilt};

/// What a piece is bent along.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Course<'a> {
    OffsetCurve,
    /// The offset curve as seen from above, at the heights of footings that are spread evenly from end to end.
    /// A drape takes the place of the tilt.
    Ground {
        footings: &'a [Footing],
        tilt: Tilt,
        drape: Option<Drape>,
        up: DVec3,
    },
    Link {
        curve: Cubic<DVec3>,
        up: DVec3,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend<'a> {
    /// From the section's start.
    pub ends: [f64; 2],
    /// The shares of the mesh's length that lie at those ends. What is outside them overhangs, unless it is cut off.
    pub window: [f64; 2],
    pub cuts: [bool; 2],
    /// Right and up, in the frame.
    pub offset: DVec2,
    /// In turns, at each end, on top of the frame's own. It is linear between.
    pub rolls: [f64; 2],
    /// Pitch and yaw of both tangents, in degrees.
    pub tilt: [f64; 2],
    pub is_tilted: bool,
    /// Across and up at each end, on top of the point scale.
    pub scales: [DVec2; 2],
    pub course: Course<'a>,
}

impl Bend<'_> {
    /// The distance at a share of the piece. It is exact at both ends.
    #[inline(always)]
    pub(crate) fn distance(&self, share: f64) -> f64 {
        if share == 1.0 { self.ends[1] } else { self.ends[0] + (self.ends[1] - self.ends[0]) * share }
    }

    /// A hash of what a segment does not show.
    pub(crate) fn fingerprint(&self) -> u64 {
        let start = hash(self.window.into_iter().chain(self.offset.to_array()).chain(self.tilt).map(f64::to_bits));
        let start = fold(start, u64::from(self.cuts[0]) << 1 | u64::from(self.cuts[1]));
        let vector = |hash, vector: DVec3| vector.to_array().into_iter().map(f64::to_bits).fold(hash, fold);
        match self.course {
            Course::OffsetCurve => start,
            Course::Ground { footings, tilt, drape, up } => {
                let lean = drape.map_or([tilt as u64, 1], |drape| [drape.middle, drape.half_width].map(f64::to_bits));
                let start = vector(lean.into_iter().fold(start, fold), up);
                footings
                    .iter()
                    .fold(start, |hash, footing| vector(fold(hash, footing.height.to_bits()), footing.normal))
            }
            Course::Link { curve, up } => curve.0.into_iter().chain([up]).fold(start, vector),
        }
    }
}

/// Gives the bends of a section's pieces. Where they differ only in their place, it works the rest out once.
pub(crate) struct Bends<'a, 'path> {
    planned: &'a Planned<'path>,
    offset_curve: &'a OffsetCurve<'path>,
    last: Option<Bend<'path>>,
    /// The variant whose other pieces `last` can stand for, and how far that variant shifts them along the path.
    pattern: Option<(usize, f64)>,
}

/// Pieces with one bend, each of which starts where the one before it ends.
pub(crate) struct Chain<'a> {
    pub count: usize,
    pieces: &'a Pieces,
    first: u32,
    shift: f64,
    /// The length of the section.
    length: f64,
}

/// Takes the end of a piece onto a section of `length`.
#[inline(always)]
fn onto_section<R: Real>(end: R, length: f64) -> R {
    R::select(end.over(length - SAME_PLACE), end.splat(length), end.max(end.splat(0.0)))
}

impl Chain<'_> {
    /// Puts the distance of each joint into `out`, from the chain's start to its end.
    #[inline(always)]
    pub(crate) fn find_joints<S: Simd>(&self, simd: S, out: &mut [[f64; WIDE]]) {
        let Self { count, pieces, first, shift, length } = *self;
        if let Some(entries) = pieces.entries().get(first as usize..).filter(|entries| !entries.is_empty()) {
            let joints = std::iter::once(entries[0].at).chain(entries[..count].iter().map(|entry| entry.end));
            return out
                .as_flattened_mut()
                .iter_mut()
                .zip(joints)
                .for_each(|(out, at)| *out = onto_section(at + shift, length));
        }
        let mut ordinals = Wide::from_array(simd, [0.0, 1.0, 2.0, 3.0]) + f64::from(first);
        for out in out {
            *out = onto_section(ordinals * pieces.even.step + pieces.even.first + shift, length).to_array();
            ordinals = ordinals + WIDE as f64;
        }
    }
}

impl<'a, 'path> Bends<'a, 'path> {
    pub(crate) fn new(planned: &'a Planned<'path>, offset_curve: &'a OffsetCurve<'path>) -> Self {
        Self { planned, offset_curve, last: None, pattern: None }
    }

    /// Whether all the pieces of this one's variant have one offset, roll and scale wherever they are at one place.
    pub(crate) fn are_alike(&self, piece: PieceRef) -> bool {
        let rules = self.planned.rules();
        !self.planned.variant(piece).placing.is_varied
            && self.planned.tweaks().is_empty()
            && rules.link.is_none()
            && rules.ground.is_none()
            && !rules.drives.moves_along()
    }

    /// Whether the last bend that it gave differs from the next one of its variant only in its ends and rolls, if no
    /// end of the section cuts that.
    pub(crate) fn has_pattern(&self) -> bool {
        self.pattern.is_some()
    }

    /// Gives `None` if the piece is too short to keep.
    #[inline(always)]
    pub(crate) fn get(&mut self, piece: PieceRef) -> Option<&Bend<'path>> {
        let Some((_, shift)) = self.pattern.filter(|pattern| pattern.0 == piece.variant) else {
            return self.work_out(piece);
        };
        let pieces = self.planned.pieces;
        let ends = [pieces.at(piece.ordinal) + shift, pieces.end(piece.ordinal) + shift];
        if ends[0] < 0.0 || ends[1] > self.offset_curve.stretch.length - SAME_PLACE || ends[1] - ends[0] < MIN_STEP {
            return self.work_out(piece);
        }
        let bend = self.last.as_mut()?;
        bend.ends = ends;
        if self.planned.rules().twist != 0.0 {
            bend.rolls = self.planned.rolls(self.offset_curve, self.planned.variant(piece).placing.rotation.roll, ends);
        }
        Some(bend)
    }

    /// Gives the bend of a piece, and the chain that starts with it. `ordinals` are its own and those that may follow.
    #[inline(always)]
    pub(crate) fn chain(&mut self, piece: PieceRef, ordinals: &[u32]) -> Option<(&Bend<'path>, Chain<'path>)> {
        self.get(piece)?;
        let (pieces, length, rules) = (self.planned.pieces, self.offset_curve.stretch.length, self.planned.rules());
        let mut chain = Chain { count: 1, pieces, first: piece.ordinal, shift: 0.0, length };
        let bend = self.last.as_ref()?;
        if let Some((_, shift)) = self.pattern
            && (rules.stepping.spacing, rules.twist, bend.window) == (0.0, 0.0, [0.0, 1.0])
            && rules.drives.is_empty()
        {
            chain.shift = shift;
            chain.count = self.chain_length(ordinals, shift);
        }
        Some((bend, chain))
    }

    fn chain_length(&self, ordinals: &[u32], shift: f64) -> usize {
        let (pieces, length, first) = (self.planned.pieces, self.offset_curve.stretch.length, ordinals[0]);
        let is_whole = |ordinal: u32| {
            let wanted = [pieces.at(ordinal) + shift, pieces.end(ordinal) + shift];
            let ends = wanted.map(|end| onto_section(end, length));
            ends[1] - ends[0] >= MIN_STEP && (ends == wanted || self.planned.rules().stepping.fit != Fit::Cut)
        };
        // Hidden pieces and other materials leave gaps among the ordinals.
        let is_unbroken = |count: usize| (ordinals[count - 1] - first) as usize == count - 1;
        let mut count = ordinals.len();
        if !is_unbroken(count) {
            count = (2..count).take_while(|&count| is_unbroken(count)).last().unwrap_or(1);
        }
        if pieces.entries().is_empty() {
            // Even pieces all touch, and only those at the section's end may be cut or too short.
            return (2..=count).rev().find(|&count| is_whole(ordinals[count - 1])).unwrap_or(1);
        }
        let goes_on = |&&ordinal: &&u32| pieces.end(ordinal - 1) == pieces.at(ordinal) && is_whole(ordinal);
        1 + ordinals[1..count].iter().take_while(goes_on).count()
    }

    fn work_out(&mut self, piece: PieceRef) -> Option<&Bend<'path>> {
        self.last = self.planned.bend(self.offset_curve, piece);
        let is_pattern = self.last.as_ref().is_some_and(|bend| bend.cuts == [false; 2]) && self.are_alike(piece);
        let shift = self.planned.variant(piece).placing.random.offset.x.from + 0.0;
        self.pattern = is_pattern.then_some((piece.variant, shift));
        self.last.as_ref()
    }
}

impl<'a> Planned<'a> {
    /// Gives the rolls in turns at both `ends` of a piece, with the layer's twist.
    fn rolls(&self, offset_curve: &OffsetCurve, degrees: f64, ends: [f64; 2]) -> [f64; 2] {
        let (twist, stretch) = (self.rules().twist, &offset_curve.stretch);
        if twist == 0.0 {
            return [degrees / 360.0 + 0.0; 2];
        }
        ends.map(|end| {
            degrees / 360.0 + twist * ((to_distance(stretch.start) + end) / to_distance(stretch.path.length()))
        })
    }

    fn bend(&self, offset_curve: &OffsetCurve, piece: PieceRef) -> Option<Bend<'a>> {
        let (rules, variant, draws, ordinal) =
            (self.rules(), self.variant(piece), self.draws(piece.role), piece.ordinal);
        let (placing, random, tweak) = (&variant.placing, &variant.placing.random, self.tweak(piece));
        let (nudge, turn, resize) = tweak.map_or((DVec3::ZERO, Rotation::default(), DVec3::ONE), |tweak| {
            (tweak.offset, tweak.rotation, tweak.scale)
        });
        let draw = |draw, interval| draws.value(ordinal, draw, interval);

        let (mut wanted, mut course) = ([self.pieces.at(ordinal), self.pieces.end(ordinal)], Course::OffsetCurve);
        let mut ends = wanted;
        if let Some((link, table)) = rules.link.zip(self.pieces.table.as_ref()) {
            // A parabola, which a Hermite curve holds exactly.
            let [start, end] = table.ends[ordinal as usize];
            let dip = link.up * (4.0 * (link.sag + draw(Draw::Sag, Interval::new(-link.sag_jitter, link.sag_jitter))));
            course = Course::Link { curve: Cubic([start, end - start - dip, dip, DVec3::ZERO]), up: link.up };
        } else {
            let (length, shift) = (offset_curve.stretch.length, draw(Draw::OffsetX, random.offset.x) + nudge.x);
            let growth = (wanted[1] - wanted[0]) * (resize.x - 1.0) * 0.5;
            for (end, (side, growth)) in wanted.iter_mut().zip([(Side::Leaving, -growth), (Side::Arriving, growth)]) {
                let driven = if rules.drives.moves_along() {
                    offset_curve.driving(end.clamp(0.0, length), side).offset.x
                } else {
                    0.0
                };
                *end += shift + growth + driven;
            }
            ends = wanted.map(|end| onto_section(end, length));
            if ends[1] - ends[0] < MIN_STEP {
                return None;
            }
        }
        let (footings, each) = self.footings_of(piece.role);
        let footings = &footings[ordinal as usize * each..][..each];
        if let Some(ground) = rules.ground.filter(|_| footings.iter().any(|footing| footing.contact == Contact::Hit)) {
            course = Course::Ground { footings, tilt: ground.tilt, drape: rules.drape, up: self.curve.up() };
        }

        let is_swapped = self
            .asset(piece)
            .zip(variant.asset)
            .is_none_or(|(drawn, own)| self.compiled.assets[drawn].mesh != self.compiled.assets[own].mesh);
        let kept = if is_swapped { 1.0 } else { variant.kept };
        let cuts = [0, 1].map(|end| rules.stepping.fit == Fit::Cut && (wanted[end] - ends[end]).abs() > MIN_STEP);
        let window = [0, 1].map(|end| {
            let share = if cuts[end] { (ends[end] - wanted[0]) / (wanted[1] - wanted[0]) } else { end as f64 };
            0.5 + (share - 0.5) * kept
        });

        let scale_of = |ordinal: u32, [uniform, y, z]: [Draw; 3]| {
            let factor = |draw, interval| draws.value(ordinal, draw, interval).max(0.0);
            let own = DVec2::new(factor(y, random.scale.y), factor(z, random.scale.z));
            let fixed = DVec2::new(placing.scale.y * resize.y, placing.scale.z * resize.z);
            fixed * own * factor(uniform, random.scale.uniform)
        };
        let start_draws = [Draw::Scale, Draw::ScaleY, Draw::ScaleZ];
        let end_draws =
            if random.scale.same_ends { start_draws } else { [Draw::EndScale, Draw::EndScaleY, Draw::EndScaleZ] };
        let start_scale = match ordinal.checked_sub(1) {
            Some(previous) if random.scale.match_previous => scale_of(previous, end_draws),
            _ => scale_of(ordinal, start_draws),
        };

        let roll = placing.rotation.roll + turn.roll + draw(Draw::Roll, random.rotation.roll);
        let tilt =
            [draw(Draw::Pitch, random.rotation.pitch) + turn.pitch, draw(Draw::Yaw, random.rotation.yaw) + turn.yaw];
        let drawn_offset = DVec2::new(draw(Draw::OffsetY, random.offset.y), draw(Draw::OffsetZ, random.offset.z));
        Some(Bend {
            ends,
            window,
            cuts,
            offset: placing.offset + drawn_offset + DVec2::new(nudge.y, nudge.z),
            rolls: self.rolls(offset_curve, roll, ends),
            tilt,
            is_tilted: tilt != [0.0; 2],
            scales: [start_scale, scale_of(ordinal, end_draws)],
            course,
        })
    }
}
