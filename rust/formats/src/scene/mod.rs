//! Scene files: read, checked and laid out.

mod assets;
mod document;
mod look;
mod pieces;
mod spline;
mod style;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use splinelay_core::settings::{ActorRow, Layer};
use splinelay_core::{ErrorKind, Executor, Layout, SimdLevel, Source, Spline, Transform, World, WorldSettings};

use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::files::{Inputs, MAX_TEXT_BYTES, beside};
use assets::AssetReader;
pub use assets::{Assets, MeshAsset};
use document::{Document, TextFile, Value, members};
pub use pieces::{Placed, collision_name, placed, response_name};
use spline::{SplineDef, Style};
pub use values::length_from_text;

/// The newest `format` of scenes and presets that this version reads.
const FORMAT: u64 = 1;
/// Finding a line takes a pass over the file, so later warnings go without.
const MOST_LOCATED_WARNINGS: usize = 200;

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

/// All is in the core's own axes and units.
pub struct Scene {
    pub path: PathBuf,
    pub options: SceneOptions,
    pub assets: Assets,
    pub splines: Vec<SceneSpline>,
    pub warnings: Vec<Warning>,
}

pub struct SceneSpline {
    pub name: String,
    /// From the layout to the world.
    pub transform: Transform,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    pub layout: Arc<Layout>,
}

pub struct Warning {
    pub code: &'static str,
    /// An index into the scene's splines.
    pub spline: Option<usize>,
    pub layer: Option<usize>,
    pub row: Option<usize>,
    pub diagnostic: Diagnostic,
}

impl Warning {
    fn missing_texture(diagnostic: Diagnostic) -> Self {
        Self { code: "missing_texture", spline: None, layer: None, row: None, diagnostic }
    }
}

impl Scene {
    pub fn open(path: &Path, options: &SceneOptions, inputs: &mut Inputs, executor: &dyn Executor) -> Result<Self> {
        let file = TextFile { path: path.to_owned(), text: inputs.read_text(path, MAX_TEXT_BYTES)? };
        let document = Document::parse(&file)?;
        let root = document.root();
        check_format(root)?;
        // What an interrupted save leaves must not replace a good export.
        if root.entries()?.next().is_none() {
            return Err(Diagnostic::new(path, "is empty; expected [meshes] and [[splines]]"));
        }
        let mut tables = Vec::new();
        members!(root, |value| {
            "format" => {},
            "meshes" => {},
            "materials" => {},
            "splines" => tables = value.list(Ok)?,
        });

        let (preset_files, preset_of_spline) = read_presets(&tables, inputs)?;
        let presets = preset_files.iter().map(Document::parse).collect::<Result<Vec<_>>>()?;
        presets.iter().try_for_each(|preset| check_preset(preset.root()))?;

        let settings = WorldSettings { memory_budget: options.memory_budget, simd: options.simd, ..Default::default() };
        let world = World::new(settings).map_err(|error| Diagnostic::new(path, error.to_string()))?;
        let mut reader = AssetReader::new(world, inputs);
        let meshes = reader.read_file(root)?;
        let preset_meshes = presets.iter().map(|preset| reader.read_file(preset.root())).collect::<Result<Vec<_>>>()?;

        // Every spline is read before the first is laid out, so that a typing mistake is reported at once.
        let mut defs = Vec::new();
        for (index, (&table, preset)) in tables.iter().zip(preset_of_spline).enumerate() {
            let preset = preset.map(|preset| Style { table: presets[preset].root(), meshes: &preset_meshes[preset] });
            defs.push(SplineDef::read(Style { table, meshes: &meshes }, index, preset, &mut reader)?);
        }
        let (assets, warnings) = (reader.assets, reader.warnings);
        let mut scene = Self { path: path.to_owned(), options: *options, assets, splines: Vec::new(), warnings };
        let mut left = settings;
        for def in defs {
            scene.lay_out(def, &mut left, executor)?;
        }
        Ok(scene)
    }

    /// `left` holds what the earlier splines have left of the budget.
    fn lay_out(&mut self, mut def: SplineDef, left: &mut WorldSettings, executor: &dyn Executor) -> Result<()> {
        if let Some(tolerance) = self.options.tolerance {
            def.layers.iter_mut().for_each(|layer| layer.tolerance = tolerance);
        }
        let rebuild = || {
            let mut spline = Spline::new(&World::new(*left)?);
            spline.set_settings(def.settings)?;
            spline.set_points(&def.points)?;
            spline.set_layers(def.layers.clone())?;
            spline.set_actor_rows(def.actors.clone())?;
            spline.rebuild(executor)
        };
        let layout = rebuild().map_err(|mut error| {
            let taken = self.options.memory_budget - left.memory_budget;
            if error.kind == ErrorKind::OverBudget && taken > 0 {
                error.message += &format!(" (earlier splines took {} of the whole budget)", byte_size(taken));
            }
            def.locate(&error.field, &error.message)
        })?;
        left.memory_budget = left.memory_budget.saturating_sub(pieces::byte_count(&layout));

        for warning in layout.warnings() {
            let (field, layer, row) = match warning.source {
                Source::Spline => ("points".to_owned(), None, None),
                Source::Layer(layer) => (format!("layers[{layer}]"), Some(layer), None),
                Source::ActorRow(row) => (format!("actors[{row}]"), None, Some(row)),
                _ => (String::new(), None, None),
            };
            let diagnostic = if self.warnings.len() < MOST_LOCATED_WARNINGS {
                *def.locate(&field, warning.message)
            } else {
                *Diagnostic::new(&self.path, warning.message).with_key(format!("splines[{}]", self.splines.len()))
            };
            self.warnings.push(Warning {
                code: warning.code.name(),
                spline: Some(self.splines.len()),
                layer,
                row,
                diagnostic,
            });
        }
        let SplineDef { name, settings, layers, actors, .. } = def;
        self.splines.push(SceneSpline { name, transform: settings.transform, layers, actors, layout });
        Ok(())
    }
}

/// Comes before all else, since a newer file may have keys that this version would call misspelt.
fn check_format(root: Value) -> Result<()> {
    let Some(value) = root.member("format") else { return Ok(()) };
    match value.id() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(value.expected(&format!("the number {FORMAT}"))),
        Ok(newer) => Err(value.error(format!(
            "format {newer} is newer than this version of Splinelay, which reads format {FORMAT}; update Splinelay"
        ))),
    }
}

fn check_preset(root: Value) -> Result<()> {
    check_format(root)?;
    let known = ["format", "meshes", "materials", "mode", "layers", "actors"];
    root.entries()?.find(|(key, _)| !known.contains(key)).map_or(Ok(()), |(key, _)| Err(root.unknown_key(key, &known)))
}

/// Each preset file once, and for each spline the index of its own.
fn read_presets(splines: &[Value], inputs: &mut Inputs) -> Result<(Vec<TextFile>, Vec<Option<usize>>)> {
    let (mut files, mut places) = (Vec::new(), BTreeMap::new());
    let mut read = |value: Value| {
        let path = beside(&value.document.file.path, value.text()?);
        if !places.contains_key(&path) {
            let text = inputs.read_text(&path, MAX_TEXT_BYTES).map_err(|why| value.error(why.to_string()))?;
            places.insert(path.clone(), files.len());
            files.push(TextFile { path: path.clone(), text });
        }
        Ok(places[&path])
    };
    let preset_of_spline = splines.iter().map(|spline| spline.member("preset").map(&mut read).transpose());
    let preset_of_spline = preset_of_spline.collect::<Result<_>>()?;
    Ok((files, preset_of_spline))
}
