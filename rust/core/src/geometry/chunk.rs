//! One tile of a layout as triangles: which forms it holds, and where each goes.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};

use super::bent::{Piece, Pieces, SingleSampler, WHOLE};
use super::form::Form;
use super::measure::Measured;
use super::shape::Shape;
use super::{ADVICE, Contents, Primitive};
use crate::hash::{fold, hash};
use crate::layout::RunData;
use crate::memory::List;
use crate::plan::{Asset, Bends, PieceKind, Planned, Recipe, TileIndex};
use crate::settings::Collision;
use crate::site::Lane;
use crate::{Error, ErrorKind, Finish, Instance, Layout, Mesh, Result, Space, Transform};

/// Where a chunk's runs are in its layout.
#[derive(Clone)]
pub(super) struct Address {
    track: usize,
    section: usize,
    first_span: usize,
    /// A piece's index along the whole spline is this plus its ordinal.
    pub first_index: u32,
    runs: Range<usize>,
}

impl Address {
    fn runs<'a>(&self, layout: &'a Layout) -> &'a [Arc<RunData>] {
        &layout.tracks[self.track].sections.get(self.section).runs[self.runs.clone()]
    }
}

/// Every tile of the layers whose collision is wanted.
pub(super) fn tiles(layout: &Layout, is_wanted: fn(Collision) -> bool) -> impl Iterator<Item = Address> {
    (0..layout.tracks.len())
        .filter(move |&track| {
            let recipe = &layout.tracks[track].recipe;
            recipe.assets.iter().any(|asset| asset.mesh.is_some())
                && is_wanted(recipe.finish(PieceKind::Instance).collision)
        })
        .flat_map(|track| tiles_of(layout, track))
}

fn tiles_of(layout: &Layout, track: usize) -> impl Iterator<Item = Address> {
    let (mut spans, mut pieces) = (0, 0);
    layout.tracks[track].sections.iter().enumerate().flat_map(move |(section, data)| {
        let (first_span, first_index, mut runs) = (spans, pieces, 0..0);
        (spans, pieces) = (spans + data.plan.span_count, pieces + data.pieces.count);
        data.runs.chunk_by(|a, b| a.tile == b.tile).map(move |tile| {
            runs = runs.end..runs.end + tile.len();
            Address { track, section, first_span, first_index, runs: runs.clone() }
        })
    })
}

/// The tiles that have triangles. It refuses at once if they are too many even without slicing.
pub(super) fn addresses(layout: &Layout, contents: Contents) -> Result<List<Address>> {
    let (mut addresses, mut least_bytes) = (List::new(), 0_u64);
    for (track_index, track) in layout.tracks.iter().enumerate() {
        let takes_rigid = matches!(contents, Contents::Merged | Contents::Solid);
        let index_bytes = |asset: &Asset| -> usize {
            let parts = asset
                .mesh
                .iter()
                .filter(|_| takes_rigid || asset.kind == PieceKind::Segment)
                .flat_map(|mesh| mesh.parts.iter());
            parts.map(|part| 2 * part.indices.len()).sum()
        };
        let is_ghost =
            contents == Contents::Solid && track.recipe.finish(PieceKind::Instance).collision == Collision::None;
        if is_ghost || track.recipe.assets.iter().all(|asset| index_bytes(asset) == 0) {
            continue;
        }
        let bytes_of = |run: &Arc<RunData>| {
            let count = run.instances().len() + run.segments().iter().filter(|segment| contents.takes(segment)).count();
            count as u64 * index_bytes(track.recipe.asset(run.group.asset)) as u64
        };
        for address in tiles_of(layout, track_index) {
            let bytes: u64 = address.runs(layout).iter().map(bytes_of).sum();
            least_bytes = least_bytes.saturating_add(bytes);
            addresses.extend((bytes > 0).then_some(address));
        }
    }
    layout.world.afford(least_bytes, "the geometry, in indices alone,", ADVICE)?;
    Ok(addresses)
}

/// A chunk's runs, with all that is needed to turn them into triangles.
pub(super) struct Source<'a> {
    pub recipe: &'a Recipe,
    planned: Planned<'a>,
    tile: TileIndex,
    /// `None` for rigid pieces.
    pub lane: Option<Lane<'a>>,
    single: SingleSampler,
    pub runs: &'a [Arc<RunData>],
}

/// Where a form goes.
pub(super) enum Pose<'a, 'path> {
    Moved(Transform),
    Bent { piece: &'a Piece<'a, 'path>, is_mirrored: bool },
}

impl<'a> Source<'a> {
    pub(super) fn new(layout: &'a Layout, address: &Address) -> Self {
        let track = &layout.tracks[address.track];
        let section = track.sections.get(address.section);
        let (planned, runs) =
            (layout.planned(&track.recipe, section, address.first_span), &section.runs[address.runs.clone()]);
        let tile = runs[0].tile;
        let lane = (!runs[0].segments().is_empty()).then(|| planned.lane(tile, Some(planned.extent(tile))));
        Self { recipe: &track.recipe, planned, tile, lane, single: SingleSampler::new(layout.world.simd), runs }
    }

    pub(super) fn id(&self) -> u64 {
        hash([self.recipe.key, self.planned.plan.anchor, self.tile.number().into()])
    }

    pub(super) fn layout(&self) -> &'a Layout {
        self.planned.layout
    }

    /// What its section starts at.
    pub(super) fn section(&self) -> u64 {
        self.planned.plan.anchor
    }

    pub(super) fn finish(&self) -> Finish {
        self.recipe.finish(self.asset(0).kind)
    }

    fn asset(&self, run: usize) -> &'a Asset {
        self.recipe.asset(self.runs[run].group.asset)
    }

    pub(super) fn mesh(&self, run: usize) -> &'a Mesh {
        let Asset { mesh, reversed, .. } = self.asset(run);
        reversed.as_ref().or(mesh.as_ref()).expect("actors have no chunks")
    }

    /// A hash of all that [`Self::shape`] and the vertices depend on.
    pub(super) fn shape_signature(&self) -> u64 {
        let runs = 0..self.runs.len();
        let mut signature =
            hash(runs.clone().flat_map(|run| [self.runs[run].id, self.runs[run].revision, self.mesh(run).serial]));
        let Some(lane) = &self.lane else { return signature };

        // A segment says nothing of the path between its ends.
        let rules = &self.recipe.rules;
        let overhang = runs
            .clone()
            .map(|run| self.mesh(run))
            .map(|mesh| mesh.coarseness().overhang.max(mesh.hull_overhang()) / mesh.bounds.size().x.max(1e-3));
        let margin = overhang.fold(0.0, f64::max) * (rules.stepping.steps[1] - rules.stepping.spacing);
        let [from, to] = self.planned.extent(self.tile);
        let (from, to) = (from - margin, to + margin);
        if rules.link.is_none() {
            let drives = lane.drives.fingerprint(lane.channels, lane.stretch.ticks_of([from, to]));
            let spans = lane.stretch.spans(from, to).map(|span| span.serial);
            signature = spans.chain([drives, lane.corners.fingerprint()]).fold(signature, fold);
        }
        if self.planned.pieces.table.is_some()
            || !self.planned.tweaks().is_empty()
            || rules.stepping.fit == crate::settings::Fit::Cut
        {
            for mut pieces in runs.filter_map(|run| self.pieces(run)) {
                let fingerprints =
                    (0..pieces.segments.len()).filter_map(|index| Some(pieces.get(index)?.bend.fingerprint()));
                signature = fingerprints.fold(signature, fold);
            }
        }
        [self.recipe.placing_serial, lane.level.is_some().into()].into_iter().fold(signature, fold)
    }

    /// A hash of the materials.
    pub(super) fn style_signature(&self) -> u64 {
        hash((0..self.runs.len()).flat_map(|run| self.asset(run).palette.materials(&self.runs[run].group.look)))
    }

    /// Gives `None` for a run of rigid pieces.
    pub(super) fn pieces(&self, run: usize) -> Option<Pieces<'_, 'a>> {
        let (lane, segments) = (self.lane.as_ref()?, self.runs[run].segments());
        let (bends, first) = (Bends::new(&self.planned, lane), self.planned.piece(self.tile, segments[0].ordinal)?);
        Some(Pieces {
            bends,
            lane,
            mesh: self.mesh(run),
            single: &self.single,
            segments,
            space: &self.planned.layout.world.space,
            first,
            is_unbroken: (segments[segments.len() - 1].ordinal - first.ordinal) as usize == segments.len() - 1,
            last: None,
        })
    }

    /// Calls `visit` with each form that one part of a run's mesh takes, its pose, and the index of its piece.
    pub(super) fn for_each_form(
        &self,
        shape: &Shape,
        run: usize,
        part: usize,
        mut visit: impl FnMut(&Arc<Form>, Pose<'_, 'a>, usize),
    ) -> Result<()> {
        let (world, mesh, data) = (&self.planned.layout.world, self.mesh(run), &self.runs[run]);
        let mut visit = |form: &Arc<Form>, pose: Pose<'_, 'a>, index| {
            if form.vertex_count > 0 {
                visit(form, pose, index);
            }
        };
        let Some(mut pieces) = self.pieces(run) else {
            let form = mesh.form(part, None, world)?;
            for (index, instance) in data.instances().iter().enumerate() {
                visit(&form, Pose::Moved(transform_of(data.origin, instance, &world.space())), index);
            }
            return Ok(());
        };
        if shape.is_whole {
            // Each piece is then one part, and neighbours mostly share a form.
            for alike in shape.slices[run].chunk_by(|a, b| a.1.slices == b.1.slices) {
                let form = mesh.form(part, Some(alike[0].1.slices), world)?;
                for &(index, Measured { is_mirrored, .. }) in alike {
                    let Some(piece) = pieces.get(index.into()) else { continue };
                    visit(&form, Pose::Bent { piece, is_mirrored }, index.into());
                }
            }
            return Ok(());
        }
        for parts in shape.slices[run].chunk_by(|a, b| a.0 == b.0) {
            let (index, mut measures) = (usize::from(parts[0].0), parts.iter().map(|part| part.1));
            let Some(whole) = pieces.get(index) else { continue };
            whole.for_each_part(|piece, bevel| {
                let Some(measured @ Measured { slices, is_mirrored, may_fold }) = measures.next() else {
                    return Ok(());
                };
                let form = match piece.clip {
                    WHOLE if !may_fold && piece.bow().is_none() => mesh.form(part, Some(slices), world)?,
                    _ => Arc::new(piece.own_form(part, measured, world)?),
                };
                visit(&form, Pose::Bent { piece, is_mirrored }, index);
                if let Some((form, position)) = bevel.map(|corner| piece.bevel(corner, part, world)).transpose()? {
                    visit(&Arc::new(form), Pose::Moved(Transform { position, ..Transform::default() }), index);
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(())
    }

    /// Gives `add` the same forms with their numbers of copies, without working out poses where it can.
    fn count_forms(&self, shape: &Shape, run: usize, part: usize, mut add: impl FnMut(&Form, usize)) -> Result<()> {
        let form = |slices| self.mesh(run).form(part, slices, &self.planned.layout.world);
        if self.lane.is_none() {
            add(&*form(None)?, self.runs[run].instances().len());
        } else if shape.is_whole {
            for alike in shape.slices[run].chunk_by(|a, b| a.1.slices == b.1.slices) {
                add(&*form(Some(alike[0].1.slices))?, alike.len());
            }
        } else {
            self.for_each_form(shape, run, part, |form, _, _| add(form, 1))?;
        }
        Ok(())
    }

    /// One for each LOD and material. Slots without a material stay apart, for the host to tell by slot.
    /// A mesh with fewer LODs than another in the chunk gives its last again.
    pub(super) fn primitives(&self, shape: &Shape) -> Result<List<Primitive>> {
        let lods_of = |run: usize| self.mesh(run).parts.iter().map(|part| part.lod);
        let mut lods: List<_> = (0..self.runs.len()).flat_map(lods_of).collect();
        lods.sort_unstable();
        lods.dedup();
        let mut primitives = List::<Primitive>::new();
        for (lod, run) in lods.into_iter().flat_map(|lod| (0..self.runs.len()).map(move |run| (lod, run))) {
            let materials: List<_> = self.asset(run).palette.materials(&self.runs[run].group.look).collect();
            let own_lod = lods_of(run).filter(|&own| own <= lod).max();
            for (part, source) in self.mesh(run).parts.iter().enumerate().filter(|(_, part)| Some(part.lod) == own_lod)
            {
                let (slot, material) = (source.slot, materials[source.slot as usize]);
                let fits = |other: &Primitive| {
                    (other.lod, other.material) == (lod, material) && (material != 0 || other.slot == slot)
                };
                let index = primitives.iter().position(fits).unwrap_or_else(|| {
                    let custom_data_count = self.recipe.rules.custom.len();
                    primitives.push(Primitive { material, slot, lod, custom_data_count, ..Primitive::default() });
                    primitives.len() - 1
                });
                let primitive = &mut primitives[index];
                primitive.members.push((run, part));
                primitive.has_tangents |= !source.tangents.is_empty();
                primitive.has_colors |= !source.colors.is_empty();
                primitive.uv_set_count = primitive.uv_set_count.max(source.uv_sets.len());
                self.count_forms(shape, run, part, |form, copies| {
                    let add = |sum: usize, each: usize| sum.saturating_add(each.saturating_mul(copies));
                    primitive.vertex_count = add(primitive.vertex_count, form.vertex_count);
                    primitive.index_count = add(primitive.index_count, form.indices[0].len());
                })?;
            }
        }
        if primitives.iter().any(|primitive| primitive.index_count >= u32::MAX as usize) {
            let message = "a chunk has more than 4 billion indices; use a simpler mesh or a longer step";
            return Err(Error::new(ErrorKind::OverBudget, format!("layers[{}]", self.recipe.index()), message));
        }
        primitives.retain(|primitive| primitive.index_count > 0);
        Ok(primitives)
    }
}

/// In our axes.
pub(super) fn transform_of(origin: DVec3, instance: &Instance, space: &Space) -> Transform {
    let widen = |v: [f32; 3]| Vec3::from(v).as_dvec3();
    space.transform_from_host(&Transform {
        position: origin + widen(instance.position),
        rotation: Quat::from_array(instance.rotation).as_dquat(),
        scale: widen(instance.scale),
    })
}
