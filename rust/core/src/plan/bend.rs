//! One Curve piece, with its random values drawn. Segments and baked geometry both start from this.

use glam::{DVec2, DVec3};

use super::{Draw, PieceRef, Planned};
use crate::hash::{fold, hash};
use crate::limits::MIN_STEP;
use crate::path::cubic::Cubic;
use crate::path::{SAME_PLACE, Side, to_distance};
use crate::settings::{Fit, Interval, Rotation, Tilt};
use crate::site::{Contact, Footing, Lane};

/// What a piece is bent along.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Course<'a> {
    Lane,
    /// The lane as seen from above, at the heights of footings that are spread evenly from end to end.
    /// Without a tilt it is draped.
    Ground {
        footings: &'a [Footing],
        tilt: Option<Tilt>,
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
    /// Across and up at each end, on top of the point scale.
    pub scales: [DVec2; 2],
    pub course: Course<'a>,
}

impl Bend<'_> {
    /// The distance at a share of the piece. It is exact at both ends.
    pub(crate) fn distance(&self, share: f64) -> f64 {
        if share == 1.0 { self.ends[1] } else { self.ends[0] + (self.ends[1] - self.ends[0]) * share }
    }

    /// A hash of what a segment does not show.
    pub(crate) fn fingerprint(&self) -> u64 {
        let start = hash(self.window.into_iter().chain(self.offset.to_array()).chain(self.tilt).map(f64::to_bits));
        let start = fold(start, u64::from(self.cuts[0]) << 1 | u64::from(self.cuts[1]));
        let vector = |hash, vector: DVec3| vector.to_array().into_iter().map(f64::to_bits).fold(hash, fold);
        match self.course {
            Course::Lane => start,
            Course::Ground { footings, tilt, up } => {
                let start = vector(fold(start, tilt.map_or(0, |tilt| tilt as u64 + 1)), up);
                footings
                    .iter()
                    .fold(start, |hash, footing| vector(fold(hash, footing.height.to_bits()), footing.normal))
            }
            Course::Link { curve, up } => curve.0.into_iter().chain([up]).fold(start, vector),
        }
    }
}

impl<'a> Planned<'a> {
    /// `None` if the piece is too short to keep.
    pub(crate) fn bend(&self, lane: &Lane, piece: PieceRef) -> Option<Bend<'a>> {
        let (rules, variant, draws, ordinal) =
            (self.rules(), self.variant(piece), self.draws(piece.role), piece.ordinal);
        let (placing, random, tweak) = (&variant.placing, &variant.placing.random, self.tweak(piece));
        let (nudge, turn, resize) = tweak.map_or((DVec3::ZERO, Rotation::default(), DVec3::ONE), |tweak| {
            (tweak.offset, tweak.rotation, tweak.scale)
        });
        let draw = |draw, interval| draws.value(ordinal, draw, interval);

        let (mut wanted, mut course) = ([self.pieces.at(ordinal), self.pieces.end(ordinal)], Course::Lane);
        let mut ends = wanted;
        if let Some((link, table)) = rules.link.zip(self.pieces.table.as_ref()) {
            // A parabola, which a Hermite curve holds exactly.
            let [start, end] = table.ends[ordinal as usize];
            let dip = link.up * (4.0 * (link.sag + draw(Draw::Sag, Interval::new(-link.sag_jitter, link.sag_jitter))));
            course = Course::Link { curve: Cubic([start, end - start - dip, dip, DVec3::ZERO]), up: link.up };
        } else {
            let (length, shift) = (lane.stretch.length, draw(Draw::OffsetX, random.offset[0]) + nudge.x);
            let growth = (wanted[1] - wanted[0]) * (resize.x - 1.0) * 0.5;
            for (end, (side, growth)) in wanted.iter_mut().zip([(Side::Leaving, -growth), (Side::Arriving, growth)]) {
                let driven =
                    if rules.drives.moves_along() { lane.driving(end.clamp(0.0, length), side).offset.x } else { 0.0 };
                *end += shift + growth + driven;
            }
            ends = wanted.map(|end| if end > length - SAME_PLACE { length } else { end.max(0.0) });
            if ends[1] - ends[0] < MIN_STEP {
                return None;
            }
        }
        let footings = self.footings(piece);
        if let Some(ground) = rules.ground.filter(|_| footings.iter().any(|footing| footing.contact == Contact::Hit)) {
            course = Course::Ground { footings, tilt: (!ground.drape).then_some(ground.tilt), up: self.layout.up() };
        }

        let is_swapped = self
            .asset(piece)
            .zip(variant.asset)
            .is_none_or(|(drawn, own)| self.recipe.assets[drawn].mesh != self.recipe.assets[own].mesh);
        let kept = if is_swapped { 1.0 } else { variant.kept };
        let cuts = [0, 1].map(|end| rules.stepping.fit == Fit::Cut && (wanted[end] - ends[end]).abs() > MIN_STEP);
        let window = [0, 1].map(|end| {
            let share = if cuts[end] { (ends[end] - wanted[0]) / (wanted[1] - wanted[0]) } else { end as f64 };
            0.5 + (share - 0.5) * kept
        });

        let scale_of = |ordinal: u32, [uniform, y, z]: [Draw; 3]| {
            let factor = |draw, interval| draws.value(ordinal, draw, interval).max(0.0);
            let own = DVec2::new(factor(y, random.scale.axes[1]), factor(z, random.scale.axes[2]));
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

        let roll = (placing.rotation.roll + turn.roll + draw(Draw::Roll, random.rotation.roll)) / 360.0;
        let share = |end: f64| (to_distance(lane.stretch.start) + end) / to_distance(lane.stretch.path.length());
        let drawn_offset = DVec2::new(draw(Draw::OffsetY, random.offset[1]), draw(Draw::OffsetZ, random.offset[2]));
        Some(Bend {
            ends,
            window,
            cuts,
            offset: placing.offset + drawn_offset + DVec2::new(nudge.y, nudge.z),
            rolls: ends.map(|end| roll + rules.twist * share(end)),
            tilt: [
                draw(Draw::Pitch, random.rotation.pitch) + turn.pitch,
                draw(Draw::Yaw, random.rotation.yaw) + turn.yaw,
            ],
            scales: [start_scale, scale_of(ordinal, end_draws)],
            course,
        })
    }

    pub(super) fn probe_bent(&self, lane: &Lane, piece: PieceRef, places: &mut Vec<DVec3>) {
        let (bend, steps) = (self.bend(lane, piece), self.rays_per_piece() - 1);
        places.extend((0..=steps).map(|step| {
            let share = step as f64 / steps as f64;
            let distance = bend.map_or(self.distance(piece, lane.stretch.length), |bend| bend.distance(share));
            let side = if step == steps { Side::Arriving } else { Side::Leaving };
            let spot = lane.spot(distance, side, bend.map_or(DVec2::ZERO, |bend| bend.offset));
            spot.position - spot.frame.z * spot.offset.y
        }));
    }
}
