//! Lofts: a profile, swept along the spline.
//!
//! A rebuild cuts the loft into `parts` and takes each through `survey`, `ground` and `clusters`, keeping what the
//! last rebuild made wherever its inputs are the same. Most parts end as a list of distances and of
//! lifts from the ground, which the `kernel` sweeps straight into the host's buffers. Those near a fold, with seats or
//! driven by channels are stored as a `grid`.

mod clusters;
mod compiled;
mod folds;
mod grid;
mod ground;
mod kernel;
mod looks;
mod mitres;
mod parts;
mod profile;
mod ring;
mod skin;
mod slabs;
mod stations;
mod survey;
mod tile;
mod track;
mod workshop;
mod write;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use compiled::{CompiledLoft, Setup, finish_of};
use glam::DVec2;
use grid::Grid;
use looks::LoftLook;
use parts::Part;
use ring::{LoftDrives, Ring, Sweep};
use survey::Survey;
use tile::LoftTile;
pub(crate) use workshop::LoftBuilder;
use workshop::OldParts;

use crate::base::invariant;
use crate::base::memory::List;
use crate::base::warning::Warnings;
use crate::context::{Beneath, BuildContext, Feature, Joined, Misses, Surface, Tracer};
use crate::curve::Curve;
use crate::curve::path::{Ticks, to_distance};
use crate::model::settings::{Collider, Handle, Loft, RingMode};
use crate::{Finish, Result, Source, Space, WarningCode};

const ADVICE: &str = "use a larger tolerance, longer steps or a lower max_rings";

/// One loft of a layout.
pub(crate) struct LoftTrack {
    id: u64,
    index: usize,
    finish: Finish,
    collider: Collider,
    pub visible: bool,
    draw_order: i32,
    /// Both are `None` without a profile.
    compiled: Option<Arc<CompiledLoft>>,
    driving: Option<Arc<LoftDrives>>,
    looks: List<LoftLook>,
    /// The materials of all the looks.
    materials: List<Handle>,
    parts: List<Part>,
    /// What the ground adds to the height of each ring, for all the parts.
    lifts: List<f64>,
    /// The parts of each chunk.
    tiles: List<Range<usize>>,
    beneath: Option<Beneath>,
    surface: OnceLock<Arc<Surface>>,
}

/// A stretch of the spline that a loft covers: a section, less what is hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoftStretch {
    /// Its place in the spline's list.
    pub loft: usize,
    /// In the host's units. On a closed spline, `to` is past the length if it crosses the seam.
    pub from: f64,
    pub to: f64,
    pub rings: u32,
    pub finish: Finish,
}

impl Feature for LoftBuilder {
    type Built = List<LoftTrack>;
    type Memo = ();

    fn build(
        &mut self,
        context: BuildContext,
        (): &mut (),
        old: &List<LoftTrack>,
        new: &mut List<LoftTrack>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if !context.makes_anything() {
            return Ok(());
        }
        new.reserve(context.style.lofts.len());
        for index in 0..context.style.lofts.len() {
            let earlier = &Joined(context.earlier, new);
            let track = self.build_track(index, BuildContext { earlier, ..context }, old, warnings)?;
            context.charge(track.byte_count())?;
            new.push(track);
        }
        Ok(())
    }

    fn recycle(&mut self, built: &mut List<LoftTrack>) {
        // Going backwards gives each track of the next rebuild the buffers of the track that was in its place.
        built.drain(..).rev().for_each(|track| self.recycle_track(track));
    }
}

/// Gives the points of a loft's profile as they are swept, with its subdivisions.
pub(crate) fn swept_profile(loft: &Loft) -> List<DVec2> {
    profile::Profile::new(loft, &loft.profile.iter().map(|point| point.position).collect::<List<_>>()).points
}

impl LoftBuilder {
    /// Builds the style's loft at `index`.
    fn build_track(
        &mut self,
        index: usize,
        context: BuildContext,
        old: &[LoftTrack],
        warnings: &mut Warnings,
    ) -> Result<LoftTrack> {
        let (style, loft) = (context.style, &context.style.lofts[index]);
        let (looks, materials, parts, lifts, tiles) = (self.spare_tracks.pop())
            .map(|spare| (spare.looks, spare.materials, spare.parts, spare.lifts, spare.tiles))
            .unwrap_or_default();
        let mut track = LoftTrack {
            id: loft.id,
            index,
            finish: finish_of(loft, &context.curve.world.space()),
            collider: loft.collider,
            visible: loft.visible,
            draw_order: loft.draw_order,
            compiled: None,
            driving: None,
            looks,
            materials,
            parts,
            lifts,
            tiles,
            beneath: None,
            surface: OnceLock::new(),
        };
        if loft.profile.is_empty() {
            return Ok(track);
        }
        let old = old.get(index).into_iter().chain(old).find(|old| old.id == loft.id);
        let same = old.filter(|_| !context.is_restyled).and_then(|old| old.compiled.clone().zip(old.driving.clone()));
        let (compiled, driving) = same.unwrap_or_else(|| {
            let setup = Setup::new(loft, context.curve, &style.channels);
            let compiled =
                CompiledLoft::find_or_make(loft, setup, old.and_then(|old| old.compiled.as_ref()), &mut self.compiled);
            (compiled, Arc::new(LoftDrives::new(loft, &style.channels)))
        });
        for (code, note) in &driving.notes {
            warnings.push(*code, Source::Loft(index), &loft.name, format_args!("{note}"));
        }
        let Curve { path, channels, world, .. } = context.curve;
        let sweep = Sweep { compiled: &compiled, path, channels, driving: &driving, level: world.simd };
        track.fill(loft, sweep, context, old, self, warnings)?;
        (track.compiled, track.driving) = (Some(compiled), Some(driving));
        Ok(track)
    }
}

impl LoftTrack {
    fn fill(
        &mut self,
        loft: &Loft,
        sweep: Sweep,
        context: BuildContext,
        old: Option<&Self>,
        workshop: &mut LoftBuilder,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (source, world) = (Source::Loft(self.index), &context.curve.world);
        let LoftBuilder { stock, old_indices, sorter, cutting, probing, clustering, rays, pending_tiles, .. } =
            workshop;
        let old_parts = old.map_or(&[][..], |old| &old.parts);
        old_indices.clear();
        old_indices.extend(old_parts.iter().map(|part| part.survey.key).zip(0..));
        let old_parts = OldParts { parts: old_parts, indices: old_indices };
        // No ring takes less than this once it is written.
        let ring_bytes = size_of::<[f32; 8]>() as u64 * sweep.compiled.profile.points.len() as u64;
        let affordable = (world.memory_budget / ring_bytes).saturating_add(1);
        let most_rings = affordable.min(loft.max_rings.into()) as usize;

        // The loft is cut into parts wherever a span, a look or a leg ends.
        sorter.find(loft, context, source, warnings, &mut self.looks, &mut self.materials)?;
        let tracer = || Tracer::new(context, loft.ground.rays, old.and_then(|old| old.beneath.as_ref()));
        let tracer = sweep.compiled.is_traced().then(tracer).transpose()?;
        let landing = tracer.as_ref().filter(|_| sweep.compiled.is_lifted());
        let legs = context.legs((source, &loft.sections), middle_offset(loft), &sweep.driving.whole, landing)?;
        cutting.cut((loft, sweep.compiled), sweep.path, &legs, &self.looks, most_rings, &mut self.parts)?;
        if loft.rings.mode == RingMode::Angle {
            // Probes that make no ring are work all the same.
            let probes =
                self.parts.iter().map(|part| part.reach.length()).sum::<f64>() / stations::angle_step(&loft.rings);
            world.afford(
                (probes * size_of::<Ring>() as f64) as u64,
                "probing a loft's bends",
                "use a longer probe_step",
            )?;
        }

        // Each part gets its rings from the path alone.
        if survey::survey(&mut self.parts, sweep, old_parts, most_rings, stock, context.executor)? {
            world.afford(most_rings as u64 * ring_bytes, "a loft, before its last ring,", ADVICE)?;
            let message = format_args!("it has more than {most_rings} rings, so the rest are dropped; see max_rings");
            warnings.push(WarningCode::TooManyPieces, source, &loft.name, message);
        }
        let missed = self.parts.iter().map(|part| part.survey.missed).fold(sweep.compiled.profile.missed, f64::max);
        if missed > 0.0 {
            let message = format_args!(
                "it strays by up to {missed:.2} cm, because its rings or its profile's points can be no closer; raise \
                 `tolerance`, lower `min_step` or ease its sharpest bend"
            );
            warnings.push(WarningCode::ToleranceMissed, source, &loft.name, message);
        }

        // The ground then lifts the rings, and parts that fold or have seats are stored as grids.
        if let Some(tracer) = tracer.as_ref().filter(|_| sweep.compiled.is_probed()) {
            probing.sound(&mut self.parts, sweep, old_parts, (tracer, rays), stock, context)?;
            probing.lift(&mut self.parts, sweep.compiled, &mut self.lifts);
        }
        clustering.build((&mut self.parts, &self.lifts), sweep, old_parts, (tracer.as_ref(), rays), stock, context)?;
        invariant!(self.parts.iter().all(|part| part.distances().len() > 1 && part.distances().is_sorted()));
        tile::find_tiles(&self.parts, &self.looks, pending_tiles, &mut self.tiles);

        // What the rays missed is told once for the whole loft.
        if let Some(tracer) = tracer {
            tracer.warn(source, &loft.name, warnings);
            self.beneath = Some(tracer.finish());
        }
        let mut misses = Misses::default();
        for part in self.parts.iter().filter(|_| self.beneath.is_some()) {
            let seating = part.grid.as_ref().and_then(|grid| grid.seating.as_ref());
            let start = to_distance(part.reach.on_path()[0]);
            part.relief.iter().for_each(|relief| misses.add(relief.misses, |at| start + at - part.reach.ends()[0]));
            seating.iter().for_each(|seating| misses.add(seating.misses, |_| start));
        }
        misses.warn(source, &loft.name, warnings);
        Ok(())
    }

    /// Gives the stretches of the spline that it covers, in the units of `space`.
    pub(crate) fn stretches(&self, space: Space) -> impl Iterator<Item = LoftStretch> {
        let is_hidden = |part: &Part| self.looks[part.look].is_hidden;
        let runs = self.parts.chunk_by(move |a, b| (a.section, is_hidden(a)) == (b.section, is_hidden(b)));
        runs.filter(move |parts| !is_hidden(&parts[0])).map(move |parts| {
            let ticks: Ticks = parts.iter().map(|part| part.reach.ticks[1] - part.reach.ticks[0]).sum();
            let start = parts[0].reach.on_path()[0];
            let [from, to] = [start, start + ticks].map(|tick| space.length_to_host(to_distance(tick)));
            let rings = 1 + parts.iter().map(|part| part.distances().len() as u32 - 1).sum::<u32>();
            LoftStretch { loft: self.index, from, to, rings, finish: self.finish }
        })
    }

    fn byte_count(&self) -> u64 {
        let ring_bytes = self.compiled.as_deref().map_or(0, Grid::ring_bytes);
        let bytes = |part: &Part| {
            let relief = part.relief.as_ref().map_or(0, |relief| relief.byte_count());
            let own = size_of::<(Part, Survey)>() + size_of_val(&part.survey.distances[..]) + relief;
            own as u64 + part.grid.as_ref().map_or(0, |grid| grid.rings.len() as u64 * ring_bytes)
        };
        self.parts.iter().map(bytes).sum()
    }

    /// Gives what the ground adds to the height of each of a part's rings. It is empty if the ground adds nothing.
    fn lifts_of(&self, part: &Part) -> &[f64] {
        &self.lifts[part.lifts.clone()]
    }

    /// Gives the most that the ground moves it up or down.
    pub(crate) fn greatest_lift(&self) -> f64 {
        self.lifts.iter().map(|lift| lift.abs()).fold(0.0, f64::max)
    }
}

/// Where corridors look for a loft: a kerb is beside the path whether its offset or its profile puts it there.
fn middle_offset(loft: &Loft) -> DVec2 {
    let rights = || loft.profile.iter().map(|point| point.position.x);
    let middle = rights().fold(f64::MAX, f64::min).midpoint(rights().fold(f64::MIN, f64::max));
    loft.offset + DVec2::X * middle * loft.scale.x
}
