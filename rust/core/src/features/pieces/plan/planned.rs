//! One section of one layer, with all that is needed to say what and where each of its pieces is.

use std::ops::Range;

use glam::DVec3;

use super::custom::Custom;
use super::pieces::{Pieces, Table};
use super::tweaks::{self, Tweak};
use super::variants::Variant;
use super::{CompiledLayer, Draws, Footwork, PieceKind, Rules, SectionPlan, Sockets};
use crate::base::hash::{fold, hash};
use crate::curve::path::{Corner, Corners, Stretch, Ticks};
use crate::curve::{Curve, OffsetCurve};
use crate::model::settings::{Fit, Role};

/// Some pieces of a section that are placed as one. They come in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TileIndex {
    /// The first or corner piece.
    #[default]
    Start,
    Pieces(u32),
    /// The last piece.
    End,
}

impl TileIndex {
    /// For ids.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Start => u32::MAX - 1,
            Self::Pieces(index) => index,
            Self::End => u32::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceRef {
    pub role: Role,
    pub ordinal: u32,
    pub variant: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Planned<'a> {
    pub curve: &'a Curve,
    pub compiled: &'a CompiledLayer,
    pub plan: &'a SectionPlan,
    pub spans_start: Ticks,
    pub pieces: &'a Pieces,
    tweaks: &'a [Tweak],
    draws: Draws,
}

impl<'a> Planned<'a> {
    #[inline]
    pub(crate) fn new(
        curve: &'a Curve,
        compiled: &'a CompiledLayer,
        plan: &'a SectionPlan,
        spans_start: Ticks,
        pieces: &'a Pieces,
    ) -> Self {
        let (tweaks, draws) = (compiled.tweaks.of_section(plan.anchor), Draws::new(compiled.rules.seed, plan.anchor));
        Self { curve, compiled, plan, spans_start, pieces, tweaks, draws }
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        &self.compiled.rules
    }

    pub(crate) fn variant(&self, piece: PieceRef) -> &'a Variant {
        &self.rules().variants[piece.variant]
    }

    pub(crate) fn draws(&self, role: Role) -> Draws {
        if role.is_cap() { self.draws.branch(u32::MAX - role as u32) } else { self.draws }
    }

    /// The part of the path that a tile's pieces lie on: for a cap, the padding too. There must be some.
    pub(crate) fn stretch(&self, tile: TileIndex) -> Stretch<'a> {
        let plan = if let TileIndex::Pieces(_) = tile { *self.plan } else { self.plan.unpadded() };
        let mut stretch = plan.stretch(&self.curve.path, self.spans_start).expect("pieces have some length");
        stretch.mitre_limit = self.rules().mitre_limit;
        stretch.using(self.rules().uses)
    }

    /// The offset curve of a tile's kind of piece, mitred between two distances if they are given.
    pub(crate) fn offset_curve(&self, tile: TileIndex, mitred: Option<[f64; 2]>) -> OffsetCurve<'a> {
        let (rules, is_cap) = (self.rules(), !matches!(tile, TileIndex::Pieces(_)));
        let mut offset_curve = OffsetCurve::new(self.stretch(tile), &rules.drives, &self.curve.channels);
        let is_actor = rules.stepping.kind == PieceKind::Actor;
        let plumb = rules.plumb.filter(|_| !is_cap);
        offset_curve.level = plumb.or(rules.ground.map(|_| self.curve.up())).or(is_actor.then_some(DVec3::Z));
        offset_curve.is_plumb = plumb.is_some();
        offset_curve.is_skewed = !is_cap && rules.drape.is_some_and(|drape| drape.rays_across() > 1);
        offset_curve.scales_height = is_cap || rules.stepping.kind != PieceKind::Segment;
        if let Some(range) = mitred.filter(|_| rules.link.is_none()) {
            let ends = if is_cap { self.plan.unpadded().mitred() } else { self.plan.mitred() };
            offset_curve.corners = Corners::find(&offset_curve.stretch, ends, range, rules.girth, offset_curve.level);
        }
        offset_curve
    }

    /// Whether rigid pieces, and the measuring of any, follow the offset curve round its mitres.
    pub(crate) fn follows_mitres(&self) -> bool {
        let rules = self.rules();
        (rules.stepping.is_on_offset || rules.stepping.has_chords) && rules.girth > 0.0
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = TileIndex> + use<> {
        let [start, end] = [TileIndex::Start, TileIndex::End].map(|tile| self.cap(tile).map(|_| tile));
        let between = (0..self.rules().stepping.tile_count(self.pieces.count)).map(TileIndex::Pieces);
        start.into_iter().chain(between).chain(end)
    }

    pub(crate) fn ordinals(&self, tile: TileIndex) -> Range<u32> {
        if let TileIndex::Pieces(index) = tile { self.rules().stepping.tile(index, self.pieces.count) } else { 0..1 }
    }

    #[inline]
    pub(super) fn cap(&self, tile: TileIndex) -> Option<PieceRef> {
        let role = self.rules().cap_role(self.plan, usize::from(tile == TileIndex::End))?;
        Some(PieceRef { role, ordinal: 0, variant: self.rules().variants.pick(role, self.draws(role), 0)? })
    }

    /// `None` for a link that has nothing to start from.
    #[inline]
    pub(crate) fn piece(&self, tile: TileIndex, ordinal: u32) -> Option<PieceRef> {
        let TileIndex::Pieces(_) = tile else { return self.cap(tile) };
        let variant = match self.pieces.entries().get(ordinal as usize) {
            Some(entry) => entry.variant?.into(),
            None => self.rules().stepping.even?,
        };
        Some(PieceRef { role: self.rules().variants[variant].role, ordinal, variant })
    }

    /// Whether the piece that an override names is there, hidden or not.
    pub(crate) fn has(&self, tweak: &Tweak) -> bool {
        let (tile, ordinal) = match tweak.role {
            Role::Ordinary => (TileIndex::Pieces(0), tweak.ordinal),
            Role::Filler => (TileIndex::Pieces(0), self.pieces.count.wrapping_sub(1)),
            Role::First | Role::Corner => (TileIndex::Start, 0),
            Role::Last => (TileIndex::End, 0),
        };
        (tweak.role.is_cap() || ordinal < self.pieces.count)
            && self.piece(tile, ordinal).is_some_and(|piece| piece.role == tweak.role)
    }

    pub(crate) fn tweaks(&self) -> &'a [Tweak] {
        self.tweaks
    }

    #[inline]
    pub(crate) fn tweak(&self, piece: PieceRef) -> Option<&'a Tweak> {
        let key = (piece.role, if piece.role == Role::Ordinary { piece.ordinal } else { 0 });
        self.tweaks
            .binary_search_by_key(&key, |tweak| (tweak.role, tweak.ordinal))
            .ok()
            .map(|index| &self.tweaks[index])
    }

    /// The index of what it draws; `None` for a blank, or a piece that an override hides.
    #[inline]
    pub(crate) fn asset(&self, piece: PieceRef) -> Option<usize> {
        let own = self.variant(piece).asset;
        self.tweak(piece).map_or(own, |tweak| tweak.asset_for(own))
    }

    /// Where a rigid piece is in its tile's stretch, or where a bent one starts. Only a link may be past the end.
    #[inline(always)]
    pub(crate) fn distance(&self, piece: PieceRef, length: f64) -> f64 {
        let inward = || if self.variant(piece).placing.is_centred { self.variant(piece).length * 0.5 } else { 0.0 };
        match piece.role {
            Role::First | Role::Corner => inward().min(length),
            Role::Last => (length - inward()).max(0.0),
            _ if self.rules().link.is_some() => self.pieces.at(piece.ordinal),
            _ => self.pieces.at(piece.ordinal).max(0.0).min(length),
        }
    }

    /// The distance that ranges test.
    pub(crate) fn reference(&self, tile: TileIndex, ordinal: u32, length: f64) -> f64 {
        let (stepping, at) = (&self.rules().stepping, self.pieces.at(ordinal));
        match (tile, stepping.kind) {
            (TileIndex::Start, _) => 0.0,
            (TileIndex::End, _) => length,
            (_, PieceKind::Segment) if self.rules().link.is_some() => at.midpoint(self.pieces.end(ordinal)),
            _ if self.rules().link.is_some() => at,
            (_, PieceKind::Instance) => at.clamp(0.0, length),
            _ => at - self.plan.slid_by().unwrap_or(stepping.shift),
        }
    }

    /// What the fit scales a rigid piece by, along X.
    pub(crate) fn stretch_of(&self, role: Role) -> f64 {
        match (role, &self.pieces.table) {
            (Role::Ordinary, _) => self.pieces.stretch,
            (Role::Filler, Some(table)) => table.filler_stretch,
            _ => 1.0,
        }
    }

    pub(crate) fn rigid_offset_curve(&self, tile: TileIndex) -> OffsetCurve<'a> {
        let is_corner = tile == TileIndex::Start && self.plan.edges[0] == super::SectionEnd::Restart;
        let is_mitred = is_corner || self.follows_mitres() || self.rules().stepping.kind == PieceKind::Segment;
        self.offset_curve(tile, is_mitred.then(|| self.extent(tile)))
    }

    /// Gives the offset curve of a tile's segments. Those of the fit auto meet at their offset curve's corners.
    pub(crate) fn segment_offset_curve(&self, tile: TileIndex) -> OffsetCurve<'a> {
        let is_mitred = self.rules().stepping.fit == Fit::Auto && self.follows_mitres();
        self.offset_curve(tile, is_mitred.then(|| self.extent(tile)))
    }

    /// Distances that hold all that a tile's pieces may lie over.
    pub(crate) fn extent(&self, tile: TileIndex) -> [f64; 2] {
        let rules = self.rules();
        let (TileIndex::Pieces(_), ordinals) = (tile, self.ordinals(tile)) else {
            return [if tile == TileIndex::Start { 0.0 } else { self.stretch(tile).length }; 2];
        };
        if rules.drives.moves_along() {
            return [0.0, self.stretch(tile).length];
        }
        let (first, last) = (self.pieces.at(ordinals.start), ordinals.end - 1);
        let end = if rules.stepping.kind == PieceKind::Segment { self.pieces.end(last) } else { self.pieces.at(last) };
        // A chord is stretched by itself, to less than twice its step.
        let stretch = if rules.stepping.has_chords { 2.0 } else { self.pieces.stretch };
        let step = rules.stepping.steps[1].max(rules.stepping.steps[1] - rules.stepping.spacing) * stretch;
        let overhang = rules.variants.iter().map(|variant| (1.0 / variant.kept - 1.0) * step).fold(0.0, f64::max);
        let near = self.tweaks.iter().filter(|tweak| ordinals.contains(&tweak.ordinal) || tweak.role == Role::Filler);
        let nudge =
            near.map(|tweak| tweak.offset.x.abs() + (tweak.scale.x.abs() - 1.0).max(0.0) * step).fold(0.0, f64::max);
        let margin = rules.stepping.slack + overhang + nudge;
        [first - margin, end + margin]
    }

    /// A hash of all that the section's pieces depend on, but for ranges, the ground and an earlier layer.
    pub(crate) fn basis(&self) -> u64 {
        let (rules, path) = (self.rules(), &self.curve.path);
        let mut basis = hash([self.compiled.rules_serial, self.plan.signature(), tweaks::fingerprint(self.tweaks)]);
        let Some(mut stretch) = self.plan.unpadded().stretch(path, self.spans_start) else { return basis };
        stretch.mitre_limit = rules.mitre_limit;
        let ticks = stretch.ticks_of([0.0, stretch.length]);
        basis = fold(basis, rules.drives.fingerprint(&self.curve.channels, ticks));
        for custom in &rules.custom {
            if let Custom::Channel(channel) = *custom {
                basis = fold(basis, self.curve.channels.fingerprint(channel, ticks));
            }
        }
        if rules.twist != 0.0 || rules.custom.contains(&Custom::Distance) {
            basis = [stretch.start as u64, path.length() as u64].into_iter().fold(basis, fold);
        }
        if self.follows_mitres() || rules.ground.is_some() || rules.variants.iter().any(|it| it.role.is_cap()) {
            let ends = [0.0, stretch.length].into_iter().zip(self.plan.unpadded().mitred()).filter(|end| end.1);
            let corners =
                ends.map(|(at, _)| Corner::at(&stretch, at, 1.0, None).map_or(0, |corner| corner.fingerprint()));
            basis = corners.fold(basis, fold);
        }
        basis
    }

    /// The section's pieces, of which at most `room` are kept. If the rules need a table, it fills the empty `table`.
    /// `links` are the sockets that it links, with the index of their section.
    pub(crate) fn lay_out(
        &self,
        room: u64,
        table: Option<(&mut Table, &mut Footwork)>,
        links: Option<(&Sockets, usize)>,
    ) -> Pieces {
        let (rules, mut pieces) = (self.rules(), Pieces { stretch: 1.0, ..Pieces::default() });
        let Some(stretch) = self.plan.stretch(&self.curve.path, self.spans_start) else { return pieces };
        if let Some(variant) = rules.stepping.even {
            return rules.stepping.even(rules.variants[variant].length, self.plan, stretch.length, room);
        }
        let Some((table, footwork)) = table else { return pieces };
        let offset_curve =
            || self.offset_curve(TileIndex::Pieces(0), self.follows_mitres().then_some([0.0, stretch.length]));
        let most = usize::try_from(room + 1).unwrap_or(usize::MAX);
        match links {
            Some((sockets, index)) => sockets.list(index, rules, self.draws, table),
            None if rules.stepping.fit == Fit::Chord => {
                self.list_chords(&offset_curve(), most, footwork, table);
            }
            None => {
                pieces.stretch =
                    rules.list((self.plan, &offset_curve()), self.draws, most, (table, footwork, self.curve.world.simd))
            }
        }
        pieces.wanted = table.entries.len() as u64;
        pieces.count = pieces.wanted.min(room) as u32;
        pieces
    }
}
