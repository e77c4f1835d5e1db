//! One tile of a layout as triangles: what it holds, and writing it.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec3, Quat, Vec3};

use super::deform::{BendForm, MoveForm, Output, Sections};
use super::form::{Form, Slices};
use super::measure::{self, Measure, Probe};
use super::rings::{Piece, Rings};
use super::sink::Sink;
use super::target::Target;
use super::{ADVICE, Contents, Primitive};
use crate::hash::{fold, hash};
use crate::layout::{RunData, Section};
use crate::path::{Sampler, Stretch};
use crate::plan::{Bend, Draws, PieceKind, Recipe};
use crate::{Bounds, Error, ErrorKind, Layout, Mesh, Result, Space, Transform, simd};

/// Where a chunk's runs are in its layout.
#[derive(Clone)]
pub(super) struct Address {
    pub track: usize,
    pub section: usize,
    pub first_span: usize,
    pub runs: Range<usize>,
}

/// The tiles that have triangles. It refuses at once if they are too many even without slicing.
pub(super) fn addresses(layout: &Layout, contents: Contents) -> Result<Vec<Address>> {
    let (mut addresses, mut least_bytes) = (Vec::new(), 0_u64);
    for (track_index, track) in layout.tracks.iter().enumerate() {
        let Some(mesh) = track.recipe.mesh.as_ref().filter(|mesh| !mesh.parts.is_empty()) else { continue };
        if track.recipe.kind() == PieceKind::Instance && contents != Contents::Merged {
            continue;
        }
        let piece_bytes: usize = mesh.parts.iter().map(|part| 2 * part.indices.len()).sum();
        let mut first_span = 0;
        for (section_index, section) in track.sections.iter().enumerate() {
            let mut runs = 0..0;
            for tile in section.runs.chunk_by(|a, b| a.tile == b.tile) {
                runs = runs.end..runs.end + tile.len();
                let count: usize = match contents {
                    Contents::Flagged => {
                        tile.iter().flat_map(|run| run.segments()).filter(|s| s.needs_baking != 0).count()
                    }
                    _ => tile.iter().map(|run| run.len() as usize).sum(),
                };
                least_bytes = least_bytes.saturating_add(count as u64 * piece_bytes as u64);
                if count > 0 {
                    addresses.push(Address {
                        track: track_index,
                        section: section_index,
                        first_span,
                        runs: runs.clone(),
                    });
                }
            }
            first_span += section.plan.span_count;
        }
    }
    layout.world.afford(least_bytes, "the geometry, in indices alone,", ADVICE)?;
    Ok(addresses)
}

/// A chunk's runs, with all that is needed to turn them into triangles.
pub(super) struct Source<'a> {
    layout: &'a Layout,
    pub recipe: &'a Recipe,
    pub mesh: &'a Mesh,
    section: &'a Section,
    stretch: Stretch<'a>,
    pub runs: &'a [Arc<RunData>],
}

/// What the path and the pieces decide, whatever their materials.
pub(super) struct Shape {
    /// For each run, the slices of each segment; zero leaves it out. Empty for instances.
    slices: Vec<Vec<u16>>,
    /// In our axes.
    pub bounds: Bounds,
}

pub(super) struct Scratch {
    rings: Rings,
    probes: Vec<Probe>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { rings: Rings::zeroed(), probes: Vec::new() }
    }
}

impl<'a> Source<'a> {
    /// The track must have a mesh.
    pub(super) fn new(layout: &'a Layout, address: &Address) -> Self {
        let track = &layout.tracks[address.track];
        let section = track.sections.get(address.section);
        let mesh = track.recipe.mesh.as_ref().expect("only tracks with a mesh have chunks");
        let stretch = layout.stretch_of(section, address.first_span);
        Self { layout, recipe: &track.recipe, mesh, section, stretch, runs: &section.runs[address.runs.clone()] }
    }

    pub(super) fn id(&self) -> u64 {
        hash([self.recipe.key, self.section.plan.anchor, self.runs[0].tile.into()])
    }

    fn is_bent(&self) -> bool {
        self.recipe.kind() == PieceKind::Segment
    }

    /// A hash of all that [`Self::shape`] and the vertices depend on.
    pub(super) fn shape_signature(&self) -> u64 {
        let runs = self.runs.iter().flat_map(|run| [run.id, run.revision]);
        let signature = runs.fold(self.mesh.serial, fold);
        if !self.is_bent() {
            return signature;
        }
        // A segment says nothing of the path between its ends.
        let stepping = &self.recipe.rules.stepping;
        let tile = stepping.tile(self.runs[0].tile, self.section.count);
        let overhang = self.mesh.coarseness().overhang * self.recipe.rules.placing.scale.x.abs();
        let margin = stepping.slack + overhang;
        let (from, to) =
            (stepping.distance(tile.start) - margin, stepping.distance(tile.end) - stepping.spacing + margin);
        let spans = self.stretch.spans(from, to).map(|span| span.serial);
        spans.chain([self.recipe.placing_serial, self.recipe.tolerance.to_bits()]).fold(signature, fold)
    }

    /// A hash of the materials.
    pub(super) fn style_signature(&self) -> u64 {
        hash(self.runs.iter().flat_map(|run| self.recipe.palette.materials(&run.group.look)))
    }

    fn piece(&self, ordinal: u32) -> Option<Piece<'_, 'a>> {
        let rules = &self.recipe.rules;
        let bend = Bend::new(rules, &self.stretch, Draws::new(rules.placing.seed, self.section.plan.anchor), ordinal)?;
        Some(Piece { bend, section: &self.stretch, mesh_length: self.mesh.bounds.size().x })
    }

    pub(super) fn shape(&self, contents: Contents, Scratch { rings, probes }: &mut Scratch) -> Shape {
        let mut shape = Shape { slices: Vec::new(), bounds: Bounds::EMPTY };
        for run in self.runs {
            if !self.is_bent() {
                let largest_scale =
                    run.instances().iter().flat_map(|piece| piece.scale).map(f32::abs).fold(0.0, f32::max);
                let overhang = self.mesh.coarseness().overhang / self.mesh.to_piece.scale.abs().min_element().max(1e-6);
                let bounds = self.layout.world.space().bounds_from_host(&run.bounds);
                shape.bounds = shape.bounds.union(&bounds.grown(overhang * f64::from(largest_scale)));
                continue;
            }
            let slices = run.segments().iter().map(|segment| {
                let Some(piece) = self.piece(segment.ordinal).filter(|_| contents.takes(segment)) else { return 0 };
                let measure =
                    Measure { piece: &piece, mesh: self.mesh, tolerance: self.recipe.tolerance, rings, probes };
                shape.bounds = shape.bounds.union(&measure::bounds(&piece, self.mesh));
                simd::run(self.layout.world.simd(), measure)
            });
            let slices = slices.collect();
            shape.slices.push(slices);
        }
        shape
    }

    /// Calls `visit` with each piece's index in its run, and the form that it takes.
    fn for_each_form(&self, shape: &Shape, run: usize, part: usize, mut visit: impl FnMut(usize, &Form)) -> Result<()> {
        let mut last: Option<(Slices, Arc<Form>)> = None;
        for index in 0..self.runs[run].len() as usize {
            let slices = shape.slices.get(run).map(|slices| slices[index]);
            if slices == Some(0) {
                continue;
            }
            let (_, form) = match last.take_if(|last| last.0 == slices) {
                Some(same) => last.insert(same),
                None => last.insert((slices, self.mesh.form(part, slices, &self.layout.world)?)),
            };
            visit(index, form);
        }
        Ok(())
    }

    /// One for each LOD and material. Slots without a material stay apart, for the host to tell by slot.
    pub(super) fn primitives(&self, shape: &Shape) -> Result<Vec<Primitive>> {
        let mut primitives = Vec::<Primitive>::new();
        for (run, data) in self.runs.iter().enumerate() {
            let materials: Vec<_> = self.recipe.palette.materials(&data.group.look).collect();
            for (part, source) in self.mesh.parts.iter().enumerate() {
                let (lod, slot, material) = (source.lod, source.slot, materials[source.slot as usize]);
                let fits = |other: &Primitive| {
                    (other.lod, other.material) == (lod, material) && (material != 0 || other.slot == slot)
                };
                let index = primitives.iter().position(fits).unwrap_or_else(|| {
                    primitives.push(Primitive { material, slot, lod, ..Primitive::default() });
                    primitives.len() - 1
                });
                let primitive = &mut primitives[index];
                primitive.members.push((run, part));
                primitive.has_tangents |= !source.tangents.is_empty();
                primitive.has_colors |= !source.colors.is_empty();
                primitive.uv_set_count = primitive.uv_set_count.max(source.uv_sets.len());
                self.for_each_form(shape, run, part, |_, form| {
                    primitive.vertex_count = primitive.vertex_count.saturating_add(form.vertex_count);
                    primitive.index_count = primitive.index_count.saturating_add(form.indices[0].len());
                })?;
            }
        }
        if primitives.iter().any(|primitive| primitive.index_count >= u32::MAX as usize) {
            let message = "a chunk has more than 4 billion indices; use a simpler mesh or a longer step";
            return Err(Error::new(ErrorKind::OverBudget, format!("layers[{}]", self.recipe.index()), message));
        }
        primitives.retain(|primitive| primitive.index_count > 0);
        primitives.sort_by_key(|primitive| primitive.lod);
        Ok(primitives)
    }

    pub(super) fn write(
        &self,
        shape: &Shape,
        primitive: &Primitive,
        output: &Output,
        target: &mut Target,
    ) -> Result<()> {
        let (level, space) = (self.layout.world.simd(), self.layout.world.space());
        let (sink, sections) = (&mut Sink::new(target, &output.space), &mut Sections::zeroed());
        let sampler = &mut Sampler::new(&self.stretch, output.space.position_from_host(output.origin));
        for &(run, part) in &primitive.members {
            let data = &self.runs[run];
            self.for_each_form(shape, run, part, |index, form| {
                if !self.is_bent() {
                    simd::run(level, MoveForm { transform: transform_of(data, index, &space), form, output, sink });
                } else if let Some(piece) = self.piece(data.segments()[index].ordinal) {
                    simd::run(level, BendForm { piece: &piece, form, output, sampler, sections, sink });
                }
            })?;
        }
        Ok(())
    }
}

/// In our axes.
fn transform_of(run: &RunData, index: usize, space: &Space) -> Transform {
    let (instance, widen) = (&run.instances()[index], |v: [f32; 3]| -> DVec3 { Vec3::from(v).as_dvec3() });
    space.transform_from_host(&Transform {
        position: run.origin + widen(instance.position),
        rotation: Quat::from_array(instance.rotation).as_dquat(),
        scale: widen(instance.scale),
    })
}
