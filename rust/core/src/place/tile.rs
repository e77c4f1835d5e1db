//! Places one tile, and sorts its pieces into a run for each group.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use parking_lot::Mutex;

use super::instances::{Batch, PlaceInstances};
use super::segments::segment;
use super::{Instance, Segment};
use crate::layout::{GroupKey, RunData, SpareRuns};
use crate::path::{Side, Stretch};
use crate::plan::{Bend, Buckets, Draws, Look, Mark, PieceKind, Recipe, Rules, SectionPlan};
use crate::pool::unshared;
use crate::{Bounds, Result, SimdLevel, Space, World, simd};

/// Some neighbouring ordinals of one section, with all that placing them needs.
pub(crate) struct Tile<'a> {
    pub rules: &'a Rules,
    pub section: Stretch<'a>,
    pub draws: Draws,
    pub ordinals: Range<u32>,
    pub space: Space,
    /// In the host's space. Like the next, it does not depend on which pieces are hidden.
    pub origin: DVec3,
    pub base_distance: f64,
    recipe_key: u64,
    plan: &'a SectionPlan,
    index: u32,
    simd: SimdLevel,
}

impl<'a> Tile<'a> {
    /// Tile `index` of a section of `count` pieces.
    pub(crate) fn new(
        world: &World,
        recipe: &'a Recipe,
        plan: &'a SectionPlan,
        section: Stretch<'a>,
        count: u32,
        index: u32,
    ) -> Self {
        let (rules, space) = (&recipe.rules, world.space());
        let ordinals = rules.stepping.tile(index, count);
        let base_distance = rules.stepping.distance(ordinals.start).clamp(0.0, section.length);
        let place = section.place(base_distance, Side::Leaving);
        let origin = space.origin_near(place.shape.position.at(place.leaf.parameter(place.unit(base_distance))));
        let (draws, simd) = (Draws::new(rules.placing.seed, plan.anchor), world.simd());
        Self {
            rules,
            section,
            draws,
            ordinals,
            space,
            origin,
            base_distance,
            recipe_key: recipe.key,
            plan,
            index,
            simd,
        }
    }

    pub(super) fn distance(&self, ordinal: u32) -> f64 {
        self.rules.stepping.distance(ordinal).max(0.0).min(self.section.length)
    }

    fn label(&self, run: &mut RunData, look: &Look, (mirrored, cell): Split, bounds: Bounds) {
        run.group.look.0.clone_from(&look.0);
        (run.group.mirrored, run.group.cell) = (mirrored, cell);
        run.group.id = GroupKey::id(self.recipe_key, self.rules.stepping.kind, &run.group);
        run.id = crate::hash::hash([run.group.id, self.plan.anchor, self.index.into()]);
        (run.tile, run.origin, run.bounds, run.base_distance) = (self.index, self.origin, bounds, self.base_distance);
    }

    fn split_of(&self, instance: &Instance) -> Split {
        let cell = self.rules.cells.as_ref().map(|cells| {
            let local = self.space.position_from_host(self.origin + Vec3::from(instance.position).as_dvec3());
            let cell = (cells.spline_to_world.apply(local) / cells.size).floor();
            [cell.x as i32, cell.y as i32]
        });
        (is_mirrored(instance.scale), cell)
    }
}

/// Whether an instance is mirrored, and its cell.
type Split = (bool, Option<[i32; 2]>);

fn is_mirrored(scale: [f32; 3]) -> bool {
    scale.iter().filter(|&&part| part < 0.0).count() % 2 == 1
}

/// One job's working memory.
#[derive(Default)]
pub(crate) struct Placer {
    buckets: Buckets,
    batch: Batch,
    unsorted: Vec<Instance>,
    splits: Vec<(Split, u32)>,
    segments: Vec<Segment>,
    runs: Vec<Arc<RunData>>,
}

impl Placer {
    /// The tile's runs, in order of their first piece.
    pub(crate) fn place(
        &mut self,
        tile: &Tile,
        marks: &[Mark],
        spares: &Mutex<SpareRuns>,
    ) -> Result<impl Iterator<Item = Arc<RunData>>> {
        let Self { buckets, batch, unsorted, splits, segments, runs } = self;
        let Rules { stepping, placing, looks, cells, .. } = tile.rules;
        let has_negative_scale = tile.plan.may_mirror || placing.scale.min(placing.mesh.scale).min_element() < 0.0;
        let may_split = stepping.kind == PieceKind::Instance && (cells.is_some() || has_negative_scale);
        let at_origin = |bounds: Bounds| Bounds { min: bounds.min + tile.origin, max: bounds.max + tile.origin };

        runs.clear();
        for bucket in buckets.sort(looks, marks, tile.ordinals.clone()) {
            let (look, ordinals) = (&bucket.look, &bucket.ordinals[..]);
            if stepping.kind == PieceKind::Segment {
                let bounds = place_segments(tile, ordinals, segments);
                if !segments.is_empty() {
                    let mut run = SpareRuns::take::<Segment>(spares, segments.len())?;
                    unshared(&mut run).pieces_mut().copy_from_slice(segments);
                    tile.label(unshared(&mut run), look, (false, None), bounds);
                    runs.push(run);
                }
            } else if may_split {
                unsorted.resize(ordinals.len(), Instance::default());
                simd::run(tile.simd, PlaceInstances { tile, ordinals, batch, out: unsorted });
                splits.clear();
                splits.extend(unsorted.iter().map(|instance| tile.split_of(instance)).zip(0..));
                splits.sort_unstable();
                for members in splits.chunk_by(|a, b| a.0 == b.0) {
                    let mut run = SpareRuns::take::<Instance>(spares, members.len())?;
                    let out = unshared(&mut run).pieces_mut();
                    out.iter_mut().zip(members).for_each(|(out, member)| *out = unsorted[member.1 as usize]);
                    let bounds = at_origin(bounds_of(out, tile.space.length_to_host(placing.mesh.reach)));
                    tile.label(unshared(&mut run), look, members[0].0, bounds);
                    runs.push(run);
                }
            } else {
                let mut run = SpareRuns::take::<Instance>(spares, ordinals.len())?;
                let data = unshared(&mut run);
                let bounds = simd::run(tile.simd, PlaceInstances { tile, ordinals, batch, out: data.pieces_mut() });
                tile.label(data, look, (false, None), at_origin(bounds));
                runs.push(run);
            }
        }
        runs.sort_unstable_by_key(|run| run.first_ordinal());
        Ok(runs.drain(..))
    }
}

/// Returns the bounds, in the host's space.
fn place_segments(tile: &Tile, ordinals: &[u32], out: &mut Vec<Segment>) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    out.clear();
    for &ordinal in ordinals {
        if let Some(bend) = Bend::new(tile.rules, &tile.section, tile.draws, ordinal) {
            let mesh = &tile.rules.placing.mesh;
            let (placed, own_bounds) = segment(&tile.section, &bend, tile.base_distance, mesh, &tile.space);
            out.push(Segment { ordinal, ..placed });
            bounds = bounds.union(&own_bounds);
        }
    }
    tile.space.bounds_to_host(&bounds)
}

fn bounds_of(instances: &[Instance], reach: f64) -> Bounds {
    let largest_scale = instances.iter().flat_map(|instance| instance.scale).map(f32::abs).fold(0.0, f32::max);
    let pivots = instances.iter().map(|instance| Vec3::from(instance.position).as_dvec3());
    Bounds::around(pivots).grown(reach * f64::from(largest_scale))
}
