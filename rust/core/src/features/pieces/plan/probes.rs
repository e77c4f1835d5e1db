//! Where the rays under a section's pieces go, and which of the answers belong to which piece.
//!
//! They come in the order of the tiles: one under the first or corner piece, the same number under each ordinary
//! piece, and one under the last piece. Those under the bases of pieces that sink are kept apart.

use fearless_simd::Simd;
use glam::{DVec2, DVec3};

use super::{Bends, Footwork, PieceKind, PieceRef, Planned, Poser, Soundings, TileIndex};
use crate::Result;
use crate::base::memory::List;
use crate::base::simd::{self, BATCH, Kernel, Vector, WideColumn, wide_vectors};
use crate::context::{Footing, Tracer};
use crate::curve::path::Side;
use crate::curve::{OffsetCurve, Spots};
use crate::model::settings::{Probe, Role, Tilt};

impl<'a> Planned<'a> {
    /// How many rays are under each piece that is not a cap.
    pub(crate) fn rays_per_piece(&self) -> usize {
        let (stepping, Some(ground)) = (&self.rules().stepping, &self.rules().ground) else { return 0 };
        let leans = matches!(ground.tilt, Tilt::Slope | Tilt::Normal);
        match stepping.kind {
            PieceKind::Segment => self.rules().drape.map_or(2, |drape| (drape.steps + 1) * drape.rays_across()),
            PieceKind::Instance if ground.sink && ground.tilt == Tilt::None => 1,
            PieceKind::Instance if ground.probe == Probe::Ends || (leans && stepping.has_chords) => 2,
            _ => 1,
        }
    }

    /// Gives the footings of the pieces with a role, by ordinal, and how many each piece has.
    /// There are none without a ground, and until the rays are cast.
    pub(crate) fn footings_of(&self, role: Role) -> (&'a [Footing], usize) {
        let all = self.pieces.table.as_ref().map_or(&[][..], |table| &table.footings);
        match role {
            _ if all.is_empty() => (all, 0),
            Role::First | Role::Corner => (&all[..1], 1),
            Role::Last => (&all[all.len() - 1..], 1),
            _ => (&all[usize::from(self.cap(TileIndex::Start).is_some())..], self.rays_per_piece()),
        }
    }

    /// Where along the section the piece over ray number `index` is.
    pub(crate) fn distance_of_probe(&self, index: usize) -> f64 {
        let ordinal = index.saturating_sub(self.cap(TileIndex::Start).is_some().into()) / self.rays_per_piece();
        if self.pieces.count == 0 { 0.0 } else { self.pieces.at((ordinal as u32).min(self.pieces.count - 1)) }
    }

    /// Adds the places of the rays under every piece. `order` is working memory.
    pub(crate) fn add_probes(
        &self,
        tracer: &Tracer,
        (footwork, order): (&mut Footwork, &mut List<u32>),
        (places, soundings): (&mut List<DVec3>, &mut Soundings),
    ) -> Result<()> {
        let mut first_ordinary = places.len();
        for tile in self.tiles() {
            let is_cap = !matches!(tile, TileIndex::Pieces(_));
            if !is_cap && self.rules().stepping.kind == PieceKind::Segment {
                self.probe_bent(tile, footwork, places);
                continue;
            }
            let (each, start) = if is_cap { (1, places.len()) } else { (self.rays_per_piece(), first_ordinary) };
            places.resize(places.len() + self.ordinals(tile).len() * each, DVec3::ZERO);
            first_ordinary += usize::from(tile == TileIndex::Start);

            // A batch has one variant, so a tile of several is taken variant by variant.
            let variant_of = |&ordinal: &u32| self.piece(tile, ordinal).map_or(0, |piece| piece.variant);
            let is_mixed = !self.pieces.entries().is_empty();
            order.clear();
            order.extend(self.ordinals(tile));
            if is_mixed {
                order.sort_unstable_by_key(|ordinal| (variant_of(ordinal), *ordinal));
            }
            let offset_curve = self.rigid_offset_curve(tile);
            for alike in order.chunk_by(|a, b| !is_mixed || variant_of(a) == variant_of(b)) {
                let poser = Poser::new(self, &offset_curve, variant_of(&alike[0]));
                for batch in alike.chunks(BATCH) {
                    poser.probe(batch, (each, start), footwork, places, soundings);
                }
            }
            tracer.afford(places.len() + soundings.extra_places.len())?;
        }
        Ok(())
    }

    fn probe_bent(&self, tile: TileIndex, Footwork { spots, positions, .. }: &mut Footwork, places: &mut List<DVec3>) {
        let (offset_curve, drape) = (self.offset_curve(tile, Some(self.extent(tile))), self.rules().drape);
        let (steps, level) = (drape.map_or(1, |drape| drape.steps), self.curve.world.simd);
        let (mut scales, mut across) = ([0.0; BATCH], bytemuck::Zeroable::zeroed());
        let mut flush = |spots: &mut Spots, scales: &[f64]| {
            spots.find_positions(level, &offset_curve, 0.0, positions);
            let Some(drape) = drape else {
                places.extend((0..spots.samples.len()).map(|at| positions.get(at)));
                return spots.samples.clear();
            };
            simd::run(level, FindAcross { spots, offset_curve: &offset_curve, out: &mut across });
            for (at, scale) in scales[..spots.samples.len()].iter().enumerate() {
                places.extend(drape.rays().map(|y| positions.get(at) + across.get(at) * (y * scale)));
            }
            spots.samples.clear();
        };
        let mut bends = Bends::new(self, &offset_curve);
        spots.samples.clear();
        for piece in self.ordinals(tile).filter_map(|ordinal| self.piece(tile, ordinal)) {
            // A piece that is too short to keep still has its rays, so that the others' can be found by ordinal.
            let bend = bends.get(piece);
            let alone = |piece: PieceRef| self.distance(piece, offset_curve.stretch.length);
            for step in 0..=steps {
                if spots.samples.len() == BATCH {
                    flush(spots, &scales);
                }
                let share = step as f64 / steps as f64;
                let distance = bend.map_or_else(|| alone(piece), |bend| bend.distance(share));
                let side = if step == steps { Side::Arriving } else { Side::Leaving };
                let at = spots.push(&offset_curve, distance, side, bend.map_or(DVec2::ZERO, |bend| bend.offset));
                scales[at] = bend.map_or(0.0, |bend| bend.scales[0].x * (1.0 - share) + bend.scales[1].x * share);
            }
        }
        flush(spots, &scales);
    }
}

/// Finds where one unit of a mesh's Y leads from each sampled place, before the piece's own scale.
struct FindAcross<'a, 'path> {
    spots: &'a Spots,
    offset_curve: &'a OffsetCurve<'path>,
    out: &'a mut Vector<WideColumn>,
}

impl Kernel for FindAcross<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for at in wide_vectors(self.spots.samples.len()) {
            let spot = self.spots.spot(simd, self.offset_curve, at);
            self.out.write(at, (spot.frame.y + spot.shear[0]) * spot.scale.y);
        }
    }
}
