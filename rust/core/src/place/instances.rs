//! The placing kernel: Line pieces and actors, eight at a time.
//!
//! A batch goes through short passes, and a layer pays only for those that it uses.

use fearless_simd::prelude::*;
use glam::{DQuat, DVec3};

use super::Instance;
use super::batch::{Batch, Leaf, Standing};
use super::tile::Lot;
use super::writer::Writer;
use crate::Bounds;
use crate::path::Sampler;
use crate::plan::{PieceKind, Placing};
use crate::settings::{Interval, RandomRotation, RandomScale, Rotation};
use crate::simd::{BATCH, Caching, Kernel};

/// Places the pieces of `lot` with these `ordinals`. Returns their bounds, from the tile's origin in the host's space.
pub(super) struct PlaceInstances<'a, 'path> {
    pub lot: &'a Lot<'a, 'path>,
    pub ordinals: &'a [u32],
    /// In order.
    pub stands: &'a [Standing],
    pub batch: &'a mut Batch,
    pub out: &'a mut [Instance],
    pub caching: Caching,
}

impl Kernel for PlaceInstances<'_, '_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let Self { lot, ordinals: all, mut stands, batch, out, caching } = self;
        let (tile, mesh) = (lot.tile, &lot.asset.placing);
        let (passes, all_stand) = (Passes::new(lot.placing, lot.asset.kind), stands.len() == all.len());
        let twists = tile.rules.twist != 0.0 && lot.asset.kind == PieceKind::Actor;
        let mut sampler = Sampler::new(&tile.lane.stretch, tile.space.position_from_host(tile.origin));
        let (mut writer, mut current) = (Writer::new(simd, lot, out, caching), None::<Leaf>);

        for (first, ordinals) in (0..).step_by(BATCH).zip(all.chunks(BATCH)) {
            let lanes = batch.start(ordinals);
            batch.next_output = writer.ahead().unwrap_or(std::ptr::from_mut(batch).addr());
            if !tile.is_even {
                batch.list_distances(lot, lanes);
            }
            if passes.is_random {
                batch.hash(simd, lot, lanes);
            }
            if !all_stand {
                let mut at = 0;
                while at < lanes {
                    let leaf = match &mut current {
                        Some(leaf) if first + at < leaf.end => leaf,
                        current => current.insert(Leaf::new(lot, &mut sampler, all, first + at)),
                    };
                    let end = lanes.min(leaf.end - first);
                    batch.sample(simd, leaf, at..end);
                    at = end;
                }
                if batch.has_roll {
                    batch.bank(simd, lanes);
                }
                if passes.has_offset {
                    batch.offset(simd, lot, lanes, passes.is_actor);
                }
                if tile.rules.vertical_align {
                    batch.keep_heading(simd, lanes);
                }
            }
            if !stands.is_empty() {
                let own;
                (own, stands) = stands.split_at(stands.partition_point(|stand| stand.index < first + BATCH));
                batch.stand(simd, own, first..first + ordinals.len(), lanes);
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
        let RandomScale { uniform, axes, .. } = placing.random.scale;
        let has_random_scale = uniform != Interval::ONE || axes != [Interval::ONE; 3];
        let has_random_offset = placing.random.offset != [Interval::ZERO; 3];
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
