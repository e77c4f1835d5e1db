//! The placing kernel: Line pieces and actors, eight at a time.
//!
//! A batch goes through short passes, and a layer pays only for those that it uses.

use fearless_simd::prelude::*;
use glam::{DQuat, DVec3};

use super::Instance;
use super::batch::Batch;
use super::tile::Lot;
use super::writer::Writer;
use crate::Bounds;
use crate::base::simd::{BATCH, Caching, Kernel};
use crate::curve::path::{Sampler, Side};
use crate::features::pieces::plan::{Footwork, PieceKind, PiecePoses, Placing, Poser};
use crate::model::settings::{Interval, RandomOffset, RandomRotation, RandomScale, Rotation};

/// Places the pieces of `lot` with these `ordinals`. Returns their bounds, from the tile's origin in the host's space.
pub(super) struct PlaceInstances<'a, 'path> {
    pub lot: &'a Lot<'a, 'path>,
    pub ordinals: &'a [u32],
    pub batch: &'a mut Batch,
    pub footwork: &'a mut Footwork,
    pub poses: &'a mut PiecePoses,
    pub out: &'a mut [Instance],
    pub caching: Caching,
}

impl Kernel for PlaceInstances<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { lot, ordinals: all, batch, footwork, poses, out, caching } = self;
        let (tile, mesh) = (lot.tile, &lot.asset.placing);
        let (passes, needs_poses) = (Passes::new(lot.placing, lot.asset.kind), tile.planned.needs_poses(tile.index));
        let twists = tile.rules.twist != 0.0 && lot.asset.kind == PieceKind::Actor;
        let origin = tile.space.position_from_host(tile.origin);
        let (lands, mut poser) = (tile.rules.ground.is_some(), None);
        let mut sampler = Sampler::new(&tile.offset_curve.stretch, Side::Leaving.of(lot.distance(all[0])));
        let mut writer = Writer::new(simd, lot, out, caching);

        for ordinals in all.chunks(BATCH) {
            let lanes = batch.start(ordinals);
            batch.next_output = writer.ahead().unwrap_or(std::ptr::from_mut(batch).addr());
            batch.list_distances(simd, lot, lanes);
            if passes.is_random {
                batch.hash(simd, lot, lanes);
            }
            let mut moved = 0;
            if !needs_poses {
                let mut at = 0;
                while at < lanes {
                    sampler.seek(Side::Leaving.of(batch.distances.0[at]));
                    let end = batch.end_of_leaf(simd, at, lanes, sampler.holds.end);
                    batch.sample(simd, &sampler.rounded(origin), at..end, lands);
                    at = end;
                }
                if lands {
                    moved = batch.land(lot, lanes, origin.z);
                } else if batch.has_roll {
                    batch.bank(simd, 0..lanes);
                }
                if passes.has_offset {
                    batch.offset(simd, lot, lanes, passes.is_actor);
                }
                if tile.rules.vertical_align && !lands {
                    batch.keep_heading(simd, 0..lanes);
                }
                if !tile.planned.tweaks().is_empty() {
                    moved |= moved_by_overrides(lot, &batch.ordinals[..lanes]);
                }
            }
            if needs_poses || moved != 0 {
                let poser = poser.get_or_insert_with(|| Poser::new(&tile.planned, &tile.offset_curve, lot.variant));
                poser.find(&batch.ordinals[..lanes], origin, footwork, poses);
                batch.piece_pose(simd, poses, (!needs_poses).then_some(moved), lanes);
            }
            if twists {
                batch.twist(simd, lot, lanes);
            }
            if passes.has_random_rotation {
                batch.turn_randomly(simd, lot, lanes);
            } else if let Some(rotation) = passes.rotation {
                batch.turn(simd, rotation, lanes);
            }
            if passes.has_random_scale {
                batch.scale_randomly(simd, lot, lanes);
            }
            if lot.pivot != DVec3::ZERO {
                batch.move_pivot(simd, lot, lanes);
            }
            if mesh.turn != DQuat::IDENTITY {
                batch.turn(simd, mesh.turn.as_quat(), lanes);
            }
            writer.write(batch, ordinals.len());
        }
        writer.bounds(tile.space.length_to_host(mesh.reach))
    }
}

/// Gives a bit for each piece that an override moves.
fn moved_by_overrides(lot: &Lot, ordinals: &[u32]) -> u64 {
    let moves = |&ordinal: &u32| lot.tile.planned.tweak(lot.piece(ordinal)).is_some_and(|tweak| tweak.moves());
    ordinals.iter().rev().fold(0, |bits, ordinal| bits << 1 | u64::from(moves(ordinal)))
}

struct Passes {
    is_actor: bool,
    has_offset: bool,
    is_random: bool,
    has_random_rotation: bool,
    has_random_scale: bool,
    rotation: Option<glam::Quat>,
}

impl Passes {
    fn new(placing: &Placing, kind: PieceKind) -> Self {
        let RandomScale { uniform, x, y, z, .. } = placing.random.scale;
        let has_random_scale = [uniform, x, y, z] != [Interval::ONE; 4];
        let has_random_offset = placing.random.offset != RandomOffset::default();
        let has_random_rotation = placing.random.rotation != RandomRotation::default();
        Self {
            is_actor: kind == PieceKind::Actor,
            has_offset: has_random_offset || placing.offset != glam::DVec2::ZERO,
            is_random: has_random_scale || has_random_offset || has_random_rotation,
            has_random_rotation,
            has_random_scale,
            rotation: (placing.rotation != Rotation::default()).then(|| placing.rotation.to_quat().as_quat()),
        }
    }
}
