//! `splinelay bake`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use clap::Args;
use splinelay_core::far::{AtlasDef, Cell, Grid, MaterialLook, Picture};
use splinelay_core::settings::Handle;
use splinelay_formats::bake::{Bake, CellRange, Destination, Survey};
use splinelay_formats::export::{Instances, extension_notice};
use splinelay_formats::material::Alpha;
use splinelay_formats::scene::{Scene, Stage};
use splinelay_formats::{Diagnostic, Result};

use crate::Threads;
use crate::args::{SceneArgs, pair, size};
use crate::terminal::{self, Progress, counted};

#[derive(Args)]
pub struct BakeArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The folder to write into
    #[arg(long, short, visible_alias = "out", value_name = "DIR")]
    output: PathBuf,
    /// Take over a folder that holds another bake, whose cells and manifest are then replaced or removed
    #[arg(long)]
    replace: bool,
    /// List instances by EXT_mesh_gpu_instancing, which is smaller but which not every program reads
    #[arg(long)]
    instancing: bool,
    /// The least cell to write, counted in cells from the origin
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = cell)]
    from: Option<Cell>,
    /// The greatest cell to write
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = cell)]
    to: Option<Cell>,
    /// The side of a cell, in whole metres
    #[arg(long, value_name = "LENGTH", default_value = "64m", value_parser = whole_metres)]
    cell_size: f64,
    /// The side of the terrain, whose cells have an index
    #[arg(long, value_name = "LENGTH", default_value = "4096m", value_parser = whole_metres)]
    terrain_size: f64,
    /// The side of each mesh's tile in the atlas
    #[arg(long, value_name = "PIXELS", default_value = "256", value_parser = clap::value_parser!(u16).range(32..=2048))]
    tile_size: u16,
}

fn cell(text: &str) -> std::result::Result<Cell, &'static str> {
    pair(text, ',').map(|(x, y)| Cell { y, x }).ok_or("expected a cell's two whole numbers, such as 0,31")
}

fn whole_metres(text: &str) -> std::result::Result<f64, &'static str> {
    size(text).ok().filter(|&length| length > 0.0 && length % 100.0 == 0.0).ok_or("expected whole metres, such as 64m")
}

/// A texture that cannot be decoded is left out, with a warning.
fn look(scene: &Scene, handle: Handle) -> MaterialLook {
    /// A tile has no use for more detail than this, in pixels a side.
    const LARGEST: u32 = 1024;
    let material = scene.assets.material(handle);
    let texture = material.base_color_texture().and_then(|used| {
        let warn = |error: &_| {
            terminal::say(format_args!("warning: the texture of `{}` cannot be drawn: {error}", material.name))
        };
        let whole = image::load_from_memory(&used.texture.image.bytes).inspect_err(warn).ok()?;
        let small = if whole.width().max(whole.height()) > LARGEST { whole.thumbnail(LARGEST, LARGEST) } else { whole };
        let pixels = small.to_rgba8().pixels().map(|pixel| pixel.0).collect();
        Some(Picture { width: small.width() as usize, height: small.height() as usize, pixels })
    });
    let alpha_cutoff = match material.alpha() {
        Alpha::Opaque => 0.0,
        Alpha::Mask(cutoff) => cutoff.clamp(0.0, 1.0),
        Alpha::Blend => 0.5,
    };
    MaterialLook { material: handle, color: material.base_color(), texture, alpha_cutoff }
}

fn report_removal(names: &[String]) {
    const MOST_NAMED: usize = 6;
    if !names.is_empty() {
        let files = counted(names.len() as u64, "file");
        let named = names[..names.len().min(MOST_NAMED)].join(", ");
        let more = if names.len() > MOST_NAMED { " …" } else { "" };
        terminal::say(format_args!("removed {files} that the scene needs no more: {named}{more}"));
    }
}

pub fn run(args: &BakeArgs) -> Result<()> {
    if args.scene.is_map() {
        return Err(Diagnostic::new(&args.scene.path, "expected a scene; a map is not baked, but `build` writes it"));
    }
    let range = CellRange { from: args.from.unwrap_or(CellRange::ALL.from), to: args.to.unwrap_or(CellRange::ALL.to) };
    if range.from.x > range.to.x || range.from.y > range.to.y {
        return Err(Diagnostic::new(&args.scene.path, "--from must not be past --to, in X or in Y"));
    }
    let (started, mut inputs) = (Instant::now(), args.scene.includes.inputs());
    let instances = Instances::from_flags(false, args.instancing);
    let baked = Stage::open(&args.scene.path, &args.scene.options(), &mut inputs, &Threads, |stage, inputs| {
        let grid = Grid { cell_size: args.cell_size, terrain_size: args.terrain_size };
        let survey = Survey::take(stage, grid, &Threads)?;
        terminal::warn_of_scene(stage.scene());
        terminal::warn(survey.warnings.iter(), "");

        let materials: BTreeSet<Handle> = survey.far_meshes().flat_map(|(_, materials)| materials).copied().collect();
        let looks = materials.into_iter().map(|handle| look(stage.scene(), handle)).collect();
        let atlas = AtlasDef { looks, tile_size: args.tile_size.into(), ..AtlasDef::default() };
        let bake = Bake::plan(stage.scene(), survey, &atlas, instances, &Threads)?;

        let progress = Mutex::new(Progress::new("baking", args.scene.quiet));
        let progress = |done| _ = progress.lock().map(|mut progress| progress.set(done));
        let destination = Destination { folder: &args.output, range, replaces: args.replace };
        bake.write(stage, inputs, &destination, &Threads, &progress)
    })?;
    if baked.used_extension {
        terminal::say(format_args!("note: {}", extension_notice("at least one cell", instances)));
    }
    if !args.scene.quiet {
        let (cells, seconds) = (counted(baked.written as u64, "cell"), started.elapsed().as_secs_f64());
        let (folder, skipped) = (args.output.display(), baked.up_to_date);
        terminal::say(format_args!("wrote {cells} to {folder}, with {skipped} up to date, {seconds:.2} s"));
        report_removal(&baked.removed);
    }
    Ok(())
}
