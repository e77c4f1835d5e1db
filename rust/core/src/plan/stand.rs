//! Where a rigid piece stands, if its distance alone does not say: on a chord, a link, a lane or the ground, at an
//! end, or after an override. The placing kernel takes it from there.

use glam::{DVec2, DVec3};

use super::variants::is_cap;
use super::{Draw, PieceRef, Planned, TileIndex};
use crate::limits::MAX_SCALE;
use crate::path::{Corner, Frame, SAME_PLACE, Side};
use crate::settings::{Facing, Fit, Interval, Role, Rotation, Tilt};
use crate::site::{Contact, Footing, Lane};

/// All that comes before the layer's own rotation and scale.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    pub position: DVec3,
    /// Of any length, like `up`, which is not parallel to it.
    pub forward: DVec3,
    pub up: DVec3,
    pub scale: DVec3,
}

impl Stand {
    fn frame(&self) -> Frame {
        Frame::new(self.forward.normalize_or(DVec3::X), self.up)
    }

    /// With an up that `f32` can tell from its forward.
    #[inline(always)]
    fn aimable(self) -> Self {
        if self.forward.cross(self.up).length_squared()
            > 1e-6 * self.forward.length_squared() * self.up.length_squared()
        {
            return self;
        }
        let Frame { x, z, .. } = Frame::new(self.forward.normalize_or(DVec3::X), DVec3::ZERO);
        Self { forward: x, up: z, ..self }
    }
}

impl Planned<'_> {
    /// Whether every piece of a tile needs a [`Stand`].
    pub(crate) fn all_stand(&self, tile: TileIndex) -> bool {
        let rules = self.rules();
        !matches!(tile, TileIndex::Pieces(_))
            || self.pieces.table.as_ref().is_some_and(|table| !table.ends.is_empty())
            || self.follows_mitres()
            || !rules.drives.is_empty()
            || rules.ground.is_some()
    }

    /// The piece on the spline, and the offset in Z that this includes.
    #[inline]
    fn aloft(&self, lane: &Lane, piece: PieceRef) -> (Stand, f64) {
        let (rules, variant, draws) = (self.rules(), self.variant(piece), self.draws(piece.role));
        let (placing, tweak) = (&variant.placing, self.tweak(piece));
        let distance = self.distance(piece, lane.stretch.length);
        let mut extra = tweak.map_or(DVec3::ZERO, |tweak| tweak.offset);
        if placing.random.offset != [Interval::ZERO; 3] {
            let axes = [(Draw::OffsetX, 0), (Draw::OffsetY, 1), (Draw::OffsetZ, 2)];
            extra +=
                DVec3::from(axes.map(|(draw, axis)| draws.value(piece.ordinal, draw, placing.random.offset[axis])));
        }
        let offset = placing.offset + DVec2::new(extra.y, extra.z);

        let ends = self.pieces.table.as_ref().and_then(|table| table.ends.get(piece.ordinal as usize));
        let (mut stand, lift) = match (ends.filter(|_| !is_cap(piece.role)), rules.link) {
            (Some(&[start, end]), Some(link)) => {
                let scale = DVec3::new(start.distance(end) / variant.length, 1.0, 1.0);
                let stand = Stand { position: start.midpoint(end), forward: end - start, up: link.up, scale };
                (moved(stand, extra.x, offset, None), 0.0)
            }
            (Some(&[start, end]), None) => {
                let (up, mut scale) = lane.stretch.up_and_scale(distance);
                let mut lift = offset.y * scale.z;
                if !rules.drives.is_empty() {
                    let driving = lane.driving(distance, Side::Leaving);
                    (lift, scale) = (lift + driving.offset.z * scale.z, scale * driving.scale);
                }
                let stand = Stand { position: start.midpoint(end), forward: end - start, up, scale };
                (moved(stand, extra.x, (offset - rules.offset) * DVec2::new(1.0, scale.z), lane.level), lift)
            }
            (None, _) => self.on_lane(lane, piece, distance, extra.x, offset),
        };
        if self.is_fitted(piece) && rules.link.is_none() {
            // The fit alone decides its length, whatever a channel says.
            stand.scale.x = 1.0;
        }
        let most = DVec3::splat(MAX_SCALE * MAX_SCALE);
        stand.scale = (stand.scale * tweak.map_or(DVec3::ONE, |tweak| tweak.scale)).clamp(-most, most);
        (stand, lift)
    }

    fn on_lane(&self, lane: &Lane, piece: PieceRef, distance: f64, ahead: f64, offset: DVec2) -> (Stand, f64) {
        let mut spot = lane.spot(distance, Side::Leaving, offset);
        let mut position = spot.position + spot.frame.x * (ahead + spot.driving.offset.x);
        if lane.level.is_some() {
            spot.frame = spot.pose.banked(None);
        }
        let (mut forward, mut up) = (spot.heading(), spot.frame.z);
        let corner = (piece.role == Role::Corner).then(|| Corner::at(&lane.stretch, 0.0, 0.0, None)).flatten();
        if let Some(Corner { frames: [before, after], shears, .. }) = corner {
            let bisecting = Frame::new((before.x + after.x).try_normalize().unwrap_or(after.y), before.z + after.z);
            if shears.is_none() {
                position = spot.pose.position + bisecting.y * spot.offset.x + bisecting.z * spot.offset.y;
            }
            (forward, up) = match self.variant(piece).facing {
                Facing::Bisect => (bisecting.x, bisecting.z),
                Facing::Arriving => (before.x, before.z),
                Facing::Leaving => (after.x, after.z),
            };
        }
        (Stand { position, forward, up, scale: spot.pose.scale * spot.driving.scale }, spot.offset.y)
    }

    /// Whether the piece must fill its place exactly, as seen from above, however the ground tilts it.
    fn is_fitted(&self, piece: PieceRef) -> bool {
        !is_cap(piece.role) && self.variant(piece).placing.is_centred
    }

    /// From the piece's middle to its end, as seen from above, and that as a share of what it would be by itself.
    fn half_plan(&self, stand: &Stand, piece: PieceRef, up: DVec3) -> (DVec3, f64) {
        let (variant, frame) = (self.variant(piece), stand.frame());
        let ahead = frame.levelled(up).x;
        let share = if self.is_fitted(piece) && self.rules().stepping.fit != Fit::Chord {
            ahead.dot(frame.x).abs()
        } else {
            1.0
        };
        let scale = if self.is_fitted(piece) { 1.0 } else { variant.placing.scale.x };
        (ahead * (variant.length * self.stretch_of(piece.role) * (scale * stand.scale.x).abs() * share * 0.5), share)
    }

    pub(super) fn probe_rigid(&self, lane: &Lane, piece: PieceRef, places: &mut Vec<DVec3>) {
        let ((stand, lift), up) = (self.aloft(lane, piece), self.layout.up());
        let middle = stand.position - up * lift;
        if is_cap(piece.role) || self.rays_per_piece() == 1 {
            return places.push(middle);
        }
        let (half, _) = self.half_plan(&stand, piece, up);
        places.extend([middle - half, middle + half]);
    }

    fn grounded(&self, aloft: Stand, lift: f64, piece: PieceRef, tilt: Tilt) -> Option<Stand> {
        let (footings, up) = (self.footings(piece), self.layout.up());
        let mut hits = footings.iter().filter(|footing| footing.contact == Contact::Hit);
        let (first, second) = (*hits.next()?, hits.next().copied());
        let Footing { height: other_height, normal: other_normal, .. } = second.unwrap_or(first);
        let (normal, lower) = (first.normal + other_normal, first.height.min(other_height));
        let (half, share) = self.half_plan(&aloft, piece, up);
        let slope_along = |ahead: DVec3| -normal.dot(ahead) / normal.dot(up);

        let ahead = aloft.frame().levelled(up).x;
        let slope = match second {
            Some(second) if half.length() > 1e-3 => (second.height - first.height) / (2.0 * half.length()),
            _ => slope_along(ahead),
        };
        let (height, forward, lean) = match tilt {
            // Posts stay upright beside panels that follow a slope.
            Tilt::Slope if is_cap(piece.role) => (lower, ahead, up),
            Tilt::None => (lower, ahead, up),
            Tilt::Slope => (first.height.midpoint(other_height), ahead + up * slope, up),
            Tilt::Normal => (first.height.midpoint(other_height), ahead + up * slope, normal),
            Tilt::Free => {
                let x = self
                    .layout
                    .settings
                    .transform
                    .vector_to_local(DVec3::X)
                    .reject_from_normalized(up)
                    .normalize_or(ahead);
                (lower, x + up * slope_along(x), normal)
            }
        };
        let stretch = if self.is_fitted(piece) && tilt != Tilt::Free { share * forward.length() } else { 1.0 };
        let position = aloft.position.reject_from_normalized(up) + up * (height + lift);
        Some(Stand { position, forward, up: lean, scale: aloft.scale * DVec3::new(stretch, 1.0, 1.0) })
    }

    /// Gives `visit` the stands of those of a variant's pieces that need one, each with its index in `ordinals`.
    #[inline]
    pub(crate) fn stands(
        &self,
        lane: &Lane,
        tile: TileIndex,
        variant: usize,
        ordinals: &[u32],
        mut visit: impl FnMut(usize, Stand),
    ) {
        let (rules, all) = (self.rules(), self.all_stand(tile));
        if !all && self.tweaks().is_empty() {
            return;
        }
        let (role, placing) = (rules.variants[variant].role, &rules.variants[variant].placing);
        let is_bare = rules.stepping.fit == Fit::Chord
            && !is_cap(role)
            && !rules.vertical_align
            && self.tweaks().is_empty()
            && rules.ground.is_none()
            && rules.drives.is_empty()
            && (placing.offset, placing.random.offset) == (rules.offset, [Interval::ZERO; 3]);
        let bare_chords = self.pieces.table.as_deref().filter(|_| is_bare);
        // Where the last leaf that was looked up ends, and its up if that is all that a chord needs of it.
        let mut leaf = (f64::NEG_INFINITY, None);
        for (index, &ordinal) in ordinals.iter().enumerate() {
            if let Some(table) = bare_chords {
                let (at, [start, end]) = (table.entries[ordinal as usize].at, table.ends[ordinal as usize]);
                if at + SAME_PLACE >= leaf.0 {
                    let place = lane.stretch.place(at, Side::Leaving);
                    leaf = (place.to, place.plain_up());
                }
                if let Some(up) = leaf.1 {
                    visit(
                        index,
                        Stand { position: start.midpoint(end), forward: end - start, up, scale: DVec3::ONE }.aimable(),
                    );
                    continue;
                }
            }
            let piece = PieceRef { role, ordinal, variant };
            if all || self.tweak(piece).is_some_and(|tweak| tweak.moves()) {
                visit(index, self.stand(lane, piece).aimable());
            }
        }
    }

    fn stand(&self, lane: &Lane, piece: PieceRef) -> Stand {
        let (rules, (mut stand, lift)) = (self.rules(), self.aloft(lane, piece));
        let keeps_heading = rules.vertical_align && rules.link.is_none();
        if let Some(grounded) = rules.ground.and_then(|ground| self.grounded(stand, lift, piece, ground.tilt)) {
            stand = grounded;
        } else if keeps_heading {
            (stand.forward, stand.up) = (stand.frame().levelled(DVec3::Z).x, DVec3::Z);
        }
        if let Some(tweak) = self.tweak(piece).filter(|tweak| tweak.rotation != Rotation::default()) {
            let (frame, turn) = (stand.frame(), tweak.rotation.to_quat());
            [stand.forward, stand.up] = [DVec3::X, DVec3::Z].map(|axis| frame.to_local(turn * axis));
        }
        stand
    }
}

#[inline]
fn moved(mut stand: Stand, ahead: f64, offset: DVec2, level: Option<DVec3>) -> Stand {
    if ahead != 0.0 || offset != DVec2::ZERO {
        let frame = level.map_or(stand.frame(), |up| stand.frame().levelled(up));
        stand.position += frame.to_local(DVec3::new(ahead, offset.x, offset.y));
    }
    stand
}
