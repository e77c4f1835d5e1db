//! Scene files: read, checked and laid out.

mod assets;
mod ground;
mod level;
mod limits;
mod links;
mod look;
mod pieces;

mod roads;

mod spline;
mod stage;
#[cfg(test)]
mod step_schema;
mod upkeep;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use splinelay_core::settings::{ActorRow, Channel, Clearing, Fill, FillKind, Land, Layer, Loft, Zone};
use splinelay_core::{
    Executor, HostGround, Layout, Level, RoadSnapshot, SimdLevel, Source, Transform, Volumes, World, WorldSettings,
};

use crate::diagnostic::{Diagnostic, Result};
use crate::files::Inputs;
use crate::preset::origins::Stray;
use crate::preset::stack::Stack;
pub use crate::preset::values::length_from_text;
use crate::preset::{Style, document};
use crate::scene_file::contents::{Contents, read_network};
use crate::scene_file::limits::check_styles;
use crate::scene_file::presets::Presets;
use crate::scene_file::{MOST_LOCATED_WARNINGS, Placement, placement, shape};
use assets::{AssetReader, SceneNames};
pub use assets::{Assets, MeshAsset};
use document::{Document, TextFile};
use ground::Terrain;
pub use ground::{Ground, HeightmapFiles};

pub use pieces::{Bent, Label, Placed, bent, placed, placed_in_order, response_name};

pub use spline::SplineDef;
use spline::Styled;
pub use stage::Stage;
use upkeep::Upkeep;

#[derive(Clone, Copy, Debug)]
pub struct SceneOptions {
    /// The most bytes that the scene's layout, or an export of it, may take.
    pub memory_budget: u64,
    pub simd: SimdLevel,
    /// Replaces each layer's `tolerance`.
    pub tolerance: Option<f64>,
}

impl Default for SceneOptions {
    fn default() -> Self {
        let WorldSettings { memory_budget, simd, .. } = WorldSettings::default();
        Self { memory_budget, simd, tolerance: None }
    }
}

impl SceneOptions {
    pub(crate) fn world(&self) -> WorldSettings {
        WorldSettings { memory_budget: self.memory_budget, simd: self.simd, ..Default::default() }
    }
}

/// All is in the core's own axes and units.
pub struct Scene {
    pub path: PathBuf,
    pub options: SceneOptions,
    pub assets: Assets,
    pub ground: Option<Arc<Ground>>,
    pub splines: Vec<SceneSpline>,
    /// Points of the world, each with whether a spline clears it.
    pub scatter: Vec<(DVec3, bool)>,
    /// This is the latitude and the longitude of the world's origin.
    pub origin: Option<[f64; 2]>,
    /// A stage leaves this empty.
    pub roads: RoadSnapshot,
    pub warnings: Vec<Warning>,
    /// Of the splines as they were read.
    upkeep: Upkeep,
}

pub struct SceneSpline {
    pub name: String,
    /// From the layout to the world.
    pub transform: Transform,
    pub lofts: Vec<Loft>,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    pub fills: Vec<Fill>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
    pub clearing: Clearing,
    land: Land,
    /// This is what the graph of the roads calls it. A stage leaves it at zero.
    pub id: u64,
    pub layout: Arc<Layout>,
    /// This is what it moves of the ground, if it shapes that. A stage leaves it out.
    pub earthworks: Option<Volumes>,
}

impl SceneSpline {
    /// With an empty layout.
    fn new(def: &SplineDef) -> Self {
        let Style { lofts, layers, actors, fills, zones, channels, clearing, land, .. } = def.style.clone();
        let (name, transform, layout) = (def.name.clone(), def.settings.transform, Arc::default());
        Self {
            name,
            transform,
            lofts,
            layers,
            actors,
            fills,
            zones,
            channels,
            clearing,
            land,
            id: 0,
            layout,
            earthworks: None,
        }
    }

    /// Gives the name of a zone by the layout's index for it.
    pub fn zone_name(&self, index: usize) -> &str {
        let computed = || self.land.computed_zones().nth(index - self.zones.len()).unwrap_or_default();
        self.zones.get(index).map_or_else(computed, |zone| &zone.name)
    }
}

pub struct Warning {
    pub code: &'static str,
    /// An index into the scene's splines.
    pub spline: Option<usize>,
    /// Which part of that spline.
    pub source: Source,
    pub diagnostic: Diagnostic,
}

impl Warning {
    /// About a file, and no one spline.
    fn of_file(code: &'static str, diagnostic: Diagnostic) -> Self {
        Self { code, spline: None, source: Source::Spline, diagnostic }
    }

    fn missing_texture(diagnostic: Diagnostic) -> Self {
        Self::of_file("missing_texture", diagnostic)
    }
}

impl Scene {
    pub fn open(path: &Path, options: &SceneOptions, inputs: &mut Inputs, executor: &dyn Executor) -> Result<Self> {
        Self::read(path, options, inputs, |mut scene, defs, level, _| {
            let upkeep = scene.upkeep.with(defs);
            upkeep.check(path, options.memory_budget)?;
            let world = World::new(options.world()).map_err(scene.refusal())?;
            let built = level::lay_out(defs, level, &world, upkeep.charge(), executor)?;
            let points: Vec<_> = scene.scatter.iter().map(|&(point, _)| point).collect();
            scene.scatter = points.iter().copied().zip(level.cleared(&points).map_err(scene.refusal())?).collect();
            for (index, (def, spline)) in defs.iter().zip(&built).enumerate() {
                scene.warn_of_spline(index, def, spline.layout())?;
                (scene.splines[index].layout, scene.splines[index].id) = (spline.layout().clone(), spline.id());
                scene.splines[index].earthworks =
                    def.style.land.terrain.as_ref().and_then(|_| level.earthworks(spline.layout()).ok());
            }
            scene.ground.iter().for_each(|ground| ground.take_shape(level));
            scene.roads = level.roads();
            scene.warn_of_junctions(defs, &level.unused_junctions());
            Ok(scene)
        })
    }

    /// Gives `lay_out` the scene with empty layouts, its splines as written, and a level that has only the ground.
    pub fn read<T>(
        path: &Path,
        options: &SceneOptions,
        inputs: &mut Inputs,
        lay_out: impl FnOnce(Self, &[SplineDef], &Arc<Level>, &Inputs) -> Result<T>,
    ) -> Result<T> {
        inputs.scene = Some(path.to_owned());
        let file = TextFile::read(path, inputs)?;
        let document = Document::parse(&file)?;
        let root = document.root();
        let Contents { tables, scatter, origin } = Contents::read(root)?;

        let mut presets = Presets::of(root);
        let chains = tables.iter().map(|&table| presets.chain_of(table, inputs)).collect::<Result<Vec<_>>>()?;
        let documents = presets.documents()?;
        let upkeep = Upkeep::of_settings(tables.len(), check_styles(&tables, &chains, &documents)?);
        upkeep.check(path, options.memory_budget)?;

        let world = World::new(options.world()).map_err(|error| Diagnostic::new(path, error.to_string()))?;
        let mut reader = AssetReader::new(world.clone(), inputs);
        reader.warnings.extend(presets.class_warnings().map(|remark| Warning::of_file("dagor", remark.clone())));
        let meshes = reader.read_file(root, root)?;
        // Backward, so that a preset's materials win over those of the one that it links to.
        let preset_meshes = documents.iter().rev().map(|preset| reader.read_file(preset.root(), root));
        let mut preset_meshes = preset_meshes.collect::<Result<Vec<_>>>()?;
        preset_meshes.reverse();
        let mut ground = root.member("ground").map(|table| Ground::read(table, &mut reader)).transpose()?;

        // Every spline is read before the first is laid out, so that a typing mistake is reported at once.
        let (mut placements, mut styles) = (Vec::new(), Vec::new());
        for (index, (&table, chain)) in tables.iter().zip(&chains).enumerate() {
            let of_presets = chain.iter().rev().map(|&preset| (&documents[preset], &preset_meshes[preset]));
            let files = [(&document, &meshes)].into_iter().chain(of_presets).collect();
            let stack = Stack(chain.iter().map(|&preset| documents[preset].root()).chain([table]).collect());
            let names = &mut SceneNames { assets: &mut reader, files };
            placements.push(Placement::read(&stack, index, names)?);
            let mut def = Styled::read(stack, names)?;
            if let Some(tolerance) = options.tolerance {
                // Where it would do nothing, it would also give a warning.
                let bent = def.style.layers.iter_mut().filter(|layer| layer.is_bent(def.style.mode));
                bent.for_each(|layer| layer.tolerance = tolerance);
                let swept = def.style.lofts.iter_mut().filter(|loft| loft.has_use_for_tolerance());
                swept.for_each(|loft| loft.rings.tolerance = tolerance);
                let surfaces = def.style.fills.iter_mut().filter(|fill| fill.kind == FillKind::Surface);
                surfaces.for_each(|fill| fill.tolerance = tolerance.max(0.1));
            }
            styles.push(def);
        }

        let earthworks: Vec<_> = styles.iter().filter_map(|def| def.style.land.terrain.as_ref()).collect();
        ground.iter_mut().for_each(|ground| ground.take_paints(&earthworks, &mut reader));
        let ground = ground.map(Arc::new);
        let terrain = ground.clone().map(|ground| Box::new(Terrain(ground)) as Box<dyn HostGround>);
        let level = Level::new(&world, terrain);
        let heights = ground.as_ref().filter(|_| !earthworks.is_empty()).and_then(|ground| ground.heights());
        level.set_terrain(heights).map_err(|error| root.descend("ground").error(error.to_string()))?;
        let notes = level.with_base_ground(|ground| shape::apply(&mut placements, &tables, &world, ground))?;
        reader.warnings.extend(
            notes.into_iter().map(|note| Warning {
                spline: Some(note.spline),
                ..Warning::of_file(note.code.name(), note.diagnostic)
            }),
        );
        placement::read_attachments(&mut placements, &tables)?;
        let defs: Vec<_> = placements.into_iter().zip(styles).map(SplineDef::new).collect();
        let network = read_network(root, &mut SceneNames { assets: &mut reader, files: vec![(&document, &meshes)] })?;
        level.set_network(network).map_err(|error| root.descend(&error.field).error(&error.message))?;
        if defs.is_empty() {
            reader.warnings.extend(roads::unused_junctions(root, &level.unused_junctions()));
        }
        let splines = defs.iter().map(SceneSpline::new).collect();
        let scatter = scatter.into_iter().map(|point| (point, false)).collect();
        let (path, assets, warnings) = (path.to_owned(), reader.assets, reader.warnings);
        lay_out(
            Self {
                path,
                options: *options,
                assets,
                ground,
                splines,
                origin,
                scatter,
                roads: RoadSnapshot::default(),
                warnings,
                upkeep,
            },
            &defs,
            &level,
            inputs,
        )
    }

    /// Turns an error of the core's into one about the whole file.
    pub(crate) fn refusal(&self) -> impl Fn(splinelay_core::Error) -> Box<Diagnostic> {
        |error| Diagnostic::new(&self.path, error.to_string())
    }

    /// Warns of the `[[junctions]]` that no junction has taken.
    fn warn_of_junctions(&mut self, defs: &[SplineDef], unused: &[usize]) {
        self.warnings
            .extend(defs.first().into_iter().flat_map(|def| roads::unused_junctions(def.origins.scene_root(), unused)));
    }

    /// Fails if a limit that the user did not choose has cut the layout short.
    fn warn_of_spline(&mut self, index: usize, def: &SplineDef, layout: &Layout) -> Result<()> {
        let origins = &def.origins;
        for Stray { source, name, message } in origins.strays() {
            self.warn(index, "nothing_to_change", source, &message, || name.error(&message));
        }
        for warning in layout.warnings().filter(|warning| !origins.is_about_conversion(warning)) {
            origins.check_whole(&warning)?;
            let warning = splinelay_core::Warning { message: &def.naming(warning.key, warning.message), ..warning };
            self.warn(index, warning.code.name(), warning.source, warning.message, || origins.warning(&warning));
        }
        Ok(())
    }

    fn warn(
        &mut self,
        spline: usize,
        code: &'static str,
        source: Source,
        message: &str,
        located: impl FnOnce() -> Box<Diagnostic>,
    ) {
        let diagnostic = if self.warnings.len() < MOST_LOCATED_WARNINGS {
            *located()
        } else {
            *Diagnostic::new(&self.path, message).with_key(format!("splines[{spline}]"))
        };
        self.warnings.push(Warning { code, spline: Some(spline), source, diagnostic });
    }
}
