//! Places one tile, and sorts its pieces into a run for each group and variant.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use parking_lot::Mutex;

use super::batch::Batch;
use super::instances::PlaceInstances;
use super::segments::SegmentBatch;
use super::{Instance, Segment};
use crate::base::memory::List;
use crate::base::pool::unshared;
use crate::base::simd::{self, Caching};
use crate::curve::OffsetCurve;
use crate::curve::path::Side;
use crate::features::pieces::plan::{Asset, Buckets, Draws, Footwork, Look, Mark};
use crate::features::pieces::plan::{PieceKind, PiecePoses, PieceRef, Placing, Planned, Rules, TileIndex};
use crate::features::pieces::{GroupKey, RunData, SpareRuns};
use crate::model::settings::Role;
use crate::{Bounds, Result, Space};

/// Some neighbouring ordinals of one section, with all that placing them needs.
pub(crate) struct PlannedTile<'a> {
    pub planned: Planned<'a>,
    pub rules: &'a Rules,
    pub offset_curve: OffsetCurve<'a>,
    pub ordinals: Range<u32>,
    pub space: Space,
    /// In the host's space. Like the next, it does not depend on which pieces are hidden.
    pub origin: DVec3,
    /// From the start of the offset curve's stretch.
    pub base_distance: f64,
    /// The pieces' distances have a closed form.
    pub is_even: bool,
    pub index: TileIndex,
}

/// The pieces of a tile that have one variant and draw one asset.
pub(super) struct Lot<'a, 'path> {
    pub tile: &'a PlannedTile<'path>,
    pub asset: &'a Asset,
    pub placing: &'a Placing,
    pub draws: Draws,
    /// The placing's, with the fit's stretch.
    pub scale: DVec3,
    /// Where the mesh's origin is, from the piece's place and before the scale.
    pub pivot: DVec3,
    pub role: Role,
    pub variant: usize,
}

impl<'a> PlannedTile<'a> {
    pub(crate) fn new(planned: Planned<'a>, index: TileIndex) -> Self {
        let (rules, space, ordinals) = (planned.rules(), planned.curve.world.space(), planned.ordinals(index));
        let is_cap = !matches!(index, TileIndex::Pieces(_));
        let is_bent = !is_cap && rules.stepping.kind == PieceKind::Segment;
        let offset_curve =
            if is_bent { planned.segment_offset_curve(index) } else { planned.rigid_offset_curve(index) };
        let base_distance = match index {
            TileIndex::Start => 0.0,
            TileIndex::Pieces(_) => planned.pieces.at(ordinals.start).clamp(0.0, offset_curve.stretch.length),
            TileIndex::End => offset_curve.stretch.length,
        };
        let origin = space.origin_near(offset_curve.stretch.position(base_distance, Side::Leaving));
        let is_even = !is_cap && planned.pieces.entries().is_empty();
        Self { planned, rules, offset_curve, ordinals, space, origin, base_distance, is_even, index }
    }

    /// Whether all its pieces have one variant and one asset.
    fn is_uniform(&self) -> bool {
        let entries = self.planned.pieces.entries().get(self.ordinals.start as usize..self.ordinals.end as usize);
        let entries = entries.unwrap_or_default();
        self.planned.tweaks().is_empty() && entries.iter().all(|entry| entry.variant == entries[0].variant)
    }

    /// The variant and the asset of a piece that is drawn.
    #[inline]
    fn lot_of(&self, ordinal: u32) -> Option<(usize, usize)> {
        let piece = self.planned.piece(self.index, ordinal)?;
        Some((piece.variant, self.planned.asset(piece)?))
    }
}

impl<'a, 'path> Lot<'a, 'path> {
    fn new(tile: &'a PlannedTile<'path>, (variant, asset): (usize, usize)) -> Self {
        let (planned, asset) = (&tile.planned, &tile.planned.compiled.assets[asset]);
        let (role, placing) = (tile.rules.variants[variant].role, &tile.rules.variants[variant].placing);
        let scale = placing.scale * DVec3::new(planned.stretch_of(role), 1.0, 1.0);
        let pivot = asset.placing.pivot - DVec3::X * if placing.is_centred { asset.placing.middle } else { 0.0 };
        Self { tile, asset, placing, draws: planned.draws(role), scale, pivot, role, variant }
    }

    #[inline(always)]
    pub(super) fn piece(&self, ordinal: u32) -> PieceRef {
        PieceRef { role: self.role, ordinal, variant: self.variant }
    }

    #[inline(always)]
    pub(super) fn distance(&self, ordinal: u32) -> f64 {
        let PlannedTile { planned, offset_curve, is_even, .. } = self.tile;
        if *is_even {
            return planned.pieces.even.at(ordinal).max(0.0).min(offset_curve.stretch.length);
        }
        planned.distance(self.piece(ordinal), offset_curve.stretch.length)
    }

    /// Whether some piece may have a negative scale, and so belong to a mirrored group.
    fn may_mirror(&self) -> bool {
        let planned = &self.tile.planned;
        let is_here =
            |role, ordinal| role == self.role && (role != Role::Ordinary || self.tile.ordinals.contains(&ordinal));
        planned.plan.may_mirror
            || self.tile.rules.drives.may_mirror
            || self.scale.min(self.asset.placing.scale).min_element() < 0.0
            || planned
                .tweaks()
                .iter()
                .any(|tweak| tweak.scale.min_element() < 0.0 && is_here(tweak.role, tweak.ordinal))
    }

    fn label(&self, run: &mut RunData, look: &Look, (mirrored, cell): Split, bounds: Bounds) {
        let PlannedTile { planned, offset_curve, index, origin, base_distance, space, .. } = self.tile;
        run.group.look.set(look);
        (run.group.asset, run.group.mirrored, run.group.cell) = (self.asset.id, mirrored, cell);
        run.group.id = GroupKey::id(planned.compiled.key, self.asset.kind, &run.group);
        let lot = (self.variant as u64) << 32 | u64::from(index.number());
        run.id = crate::base::hash::hash([run.group.id, planned.plan.anchor, lot]);
        (run.tile, run.role, run.origin, run.bounds, run.base_distance) =
            (*index, self.role, *origin, bounds, *base_distance);

        let mut extras = std::mem::take(&mut run.extras);
        extras.clear();
        if self.tile.rules.extra_words() > 0 {
            let rigid = run.instances().iter().map(|instance| (instance.ordinal, self.distance(instance.ordinal)));
            let bent = run.segments().iter().map(|Segment { start, end, ordinal, .. }| {
                (*ordinal, base_distance + space.length_from_host(start.distance.midpoint(end.distance)))
            });
            for (ordinal, middle) in rigid.chain(bent) {
                planned.add_extras(self.piece(ordinal), &offset_curve.stretch, middle, &mut extras);
            }
        }
        run.extras = extras;
    }

    fn split_of(&self, instance: &Instance) -> Split {
        let PlannedTile { rules, space, origin, .. } = self.tile;
        let cell = rules.cells.as_ref().map(|cells| {
            let local = space.position_from_host(origin + Vec3::from(instance.position).as_dvec3());
            let cell = (cells.spline_to_world.apply(local) / cells.size).floor();
            [cell.x as i32, cell.y as i32]
        });
        (instance.scale.iter().filter(|&&part| part < 0.0).count() % 2 == 1, cell)
    }
}

/// Whether an instance is mirrored, and its cell.
type Split = (bool, Option<[i32; 2]>);

/// One job's working memory.
#[derive(Default)]
pub(crate) struct Placer {
    buckets: Buckets,
    /// Of each of the tile's pieces, unless they all have the same.
    lots: List<Option<(usize, usize)>>,
    distinct: List<(usize, usize)>,
    members: List<u32>,
    maker: RunMaker,
}

#[derive(Default)]
struct RunMaker {
    /// Each is made when a layer first needs it.
    instances: Option<Box<InstanceMemory>>,
    segments: Option<Box<SegmentBatch>>,
    caching: Caching,
    unsorted: List<Instance>,
    splits: List<(Split, u32)>,
    /// Each with its first ordinal.
    runs: List<(u32, Arc<RunData>)>,
}

struct InstanceMemory {
    batch: Batch,
    footwork: Footwork,
    poses: PiecePoses,
}

impl Placer {
    /// The tile's runs, in order of their first piece.
    pub(crate) fn place(
        &mut self,
        tile: &PlannedTile,
        marks: &[Mark],
        spares: &Mutex<SpareRuns>,
        caching: Caching,
    ) -> Result<impl Iterator<Item = Arc<RunData>>> {
        let Self { buckets, lots, distinct, members, maker } = self;
        lots.clear();
        distinct.clear();
        let count = if tile.is_uniform() { 1 } else { tile.ordinals.len() };
        lots.extend(tile.ordinals.clone().take(count).map(|ordinal| tile.lot_of(ordinal)));
        for lot in lots.iter().flatten() {
            if !distinct.contains(lot) {
                distinct.push(*lot);
            }
        }
        let is_mixed = lots.iter().any(|lot| *lot != lots[0]);

        maker.runs.clear();
        // Custom data and seeds are worked out from the instances, so those must stay in the caches.
        maker.caching = if tile.rules.extra_words() == 0 { caching } else { Caching::Keep };
        for &key in distinct.iter() {
            let lot = Lot::new(tile, key);
            for bucket in buckets.sort(&lot.asset.looks, marks, tile.ordinals.clone()) {
                let mut ordinals = &bucket.ordinals[..];
                if is_mixed {
                    members.clear();
                    members.extend(
                        ordinals.iter().filter(|&ordinal| lots[(ordinal - tile.ordinals.start) as usize] == Some(key)),
                    );
                    ordinals = members;
                }
                match lot.asset.kind {
                    _ if ordinals.is_empty() => {}
                    PieceKind::Segment => maker.add_segments(&lot, &bucket.look, ordinals, spares)?,
                    _ => maker.add_instances(&lot, &bucket.look, ordinals, spares)?,
                }
            }
        }
        maker.runs.sort_unstable_by_key(|run| run.0);
        Ok(maker.runs.drain(..).map(|run| run.1))
    }
}

impl RunMaker {
    fn add_segments(&mut self, lot: &Lot, look: &Look, ordinals: &[u32], spares: &Mutex<SpareRuns>) -> Result<()> {
        let batch = self.segments.get_or_insert_with(bytemuck::zeroed_box);
        let mut run = SpareRuns::take::<Segment>(spares, ordinals.len())?;
        let data = unshared(&mut run);
        let (count, bounds) = batch.place(lot, ordinals, data.pieces_mut());
        if count == 0 {
            spares.lock().give(run);
            return Ok(());
        }
        data.truncate::<Segment>(count);
        lot.label(data, look, (false, None), lot.tile.space.bounds_to_host(&bounds));
        self.runs.push((data.segments()[0].ordinal, run));
        Ok(())
    }

    fn add_instances(&mut self, lot: &Lot, look: &Look, ordinals: &[u32], spares: &Mutex<SpareRuns>) -> Result<()> {
        let (Self { instances, caching, unsorted, splits, runs, .. }, tile) = (self, lot.tile);
        let new = || {
            Box::new(InstanceMemory { batch: Batch::new(), footwork: Footwork::zeroed(), poses: PiecePoses::zeroed() })
        };
        let InstanceMemory { batch, footwork, poses } = &mut **instances.get_or_insert_with(new);
        let at_origin = |bounds: Bounds| Bounds { min: bounds.min + tile.origin, max: bounds.max + tile.origin };
        let level = tile.planned.curve.world.simd();

        if lot.asset.kind == PieceKind::Actor || !(tile.rules.cells.is_some() || lot.may_mirror()) {
            let mut run = SpareRuns::take::<Instance>(spares, ordinals.len())?;
            let data = unshared(&mut run);
            let (out, caching) = (data.pieces_mut(), *caching);
            let bounds = simd::run(level, PlaceInstances { lot, ordinals, batch, footwork, poses, out, caching });
            lot.label(data, look, (false, None), at_origin(bounds));
            runs.push((ordinals[0], run));
            return Ok(());
        }
        unsorted.resize(ordinals.len(), Instance::default());
        simd::run(
            level,
            PlaceInstances { lot, ordinals, batch, footwork, poses, out: unsorted, caching: Caching::Keep },
        );
        splits.clear();
        splits.extend(unsorted.iter().map(|instance| lot.split_of(instance)).zip(0..));
        splits.sort_unstable();
        for members in splits.chunk_by(|a, b| a.0 == b.0) {
            let mut run = SpareRuns::take::<Instance>(spares, members.len())?;
            let out: &mut [Instance] = unshared(&mut run).pieces_mut();
            out.iter_mut().zip(members).for_each(|(out, member)| *out = unsorted[member.1 as usize]);
            let pivots = Bounds::around(out.iter().map(|instance| Vec3::from(instance.position).as_dvec3()));
            let bounds =
                pivots.grown(tile.space.length_to_host(lot.asset.placing.reach) * Instance::largest_scale(out));
            lot.label(unshared(&mut run), look, members[0].0, at_origin(bounds));
            runs.push((ordinals[members[0].1 as usize], run));
        }
        Ok(())
    }
}
