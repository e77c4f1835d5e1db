//! The command line. Doc comments here are the help text.

mod values;

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use glam::DVec3;
use splinelay_core::SimdLevel;
use splinelay_core::patch::Segments;
use splinelay_core::settings::Extent;
use splinelay_formats::map::MapOptions;
use splinelay_formats::scene::SceneOptions;
use splinelay_formats::{IncludeFolders, Inputs};

pub use values::*;

/// The scene that `new` writes, and that the other commands read if they are given none.
pub const DEFAULT_SCENE: &str = "scene.toml";
/// An eye that is nearer than this to what it looks at, in centimetres, has no direction.
const NEAREST_TARGET: f64 = 0.1;

/// Lays meshes along splines.
#[derive(Parser)]
#[command(name = "splinelay", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a small scene to start from, with its preset and meshes
    New(crate::new::NewArgs),
    /// Print a scene's instances, segments and actors, or a map's patches, as JSON
    Layout(SceneArgs),
    /// Write the geometry of a scene or a map as a GLB, draw it, or both
    ///
    /// With none of --output, --preview and --heightmap, it writes build/NAME.glb and build/NAME.png beside the scene.
    Build(BuildArgs),
    /// Print the first thing in a scene that a ray hits, as JSON
    Raycast(crate::raycast::RaycastArgs),
    /// Write a scene cell by cell, with its far billboards
    Bake(crate::bake::BakeArgs),
    /// Print routes, an OpenStreetMap extract, Unreal's clipboard text or polylines as a scene, and a Dagor class or an outline as a preset
    Import(crate::import::ImportArgs),
    /// Set the colour of a patch's control points in a map
    Paint(PaintArgs),
}

#[derive(Clone, Copy, ValueEnum)]
enum Simd {
    /// The widest that this processor has: AVX2, SSE2 or NEON
    Best,
    /// SSE2 or NEON
    Baseline,
    Scalar,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Engine {
    Godot,
    Unreal,
}

#[derive(Args)]
pub struct SceneArgs {
    /// The scene file (TOML); layout and build also take a .map
    #[arg(value_name = "SCENE", default_value = DEFAULT_SCENE)]
    pub path: PathBuf,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The instruction set; each gives the same bits
    #[arg(long, value_name = "LEVEL", default_value = "best")]
    simd: Simd,
    /// Refuse a result larger than this
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = byte_count)]
    memory_budget: u64,
    /// Print only errors and warnings on standard error
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub includes: IncludeArgs,
}

#[derive(Args)]
pub struct IncludeArgs {
    /// Let meshes and Dagor classes name files anywhere in this folder; repeat it for more. The first is a class's `#`
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    include_root: Vec<PathBuf>,
    /// The same, for the folder that a Dagor class calls `%NAME`
    #[arg(long, value_name = "NAME=FOLDER", value_parser = mount)]
    mount: Vec<(String, PathBuf)>,
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The file to write
    #[arg(long, short, value_name = "OUT.glb", value_parser = glb_path)]
    pub output: Option<PathBuf>,
    /// Write the shaped ground's heights as a .png or .r16, with a picture of each paint's weights beside it
    #[arg(long, value_name = "OUT.png", value_parser = heightmap_path)]
    pub heightmap: Option<PathBuf>,
    /// Make instances plain triangles
    #[arg(long)]
    pub merge: bool,
    /// List instances by EXT_mesh_gpu_instancing, which is smaller but which not every program reads
    #[arg(long, conflicts_with = "merge")]
    pub instancing: bool,
    /// Add convex hulls, named so that this engine imports them as collision
    #[arg(long, value_name = "ENGINE")]
    pub collision: Option<Engine>,
    /// Give bent meshes, lofts and surfaces lightmap UVs, and with --merge instances too
    #[arg(long)]
    pub lightmap_uvs: bool,
    /// The side of a lightmap's texel
    #[arg(long, value_name = "LENGTH", default_value = "20cm", value_parser = texel_size, requires = "lightmap_uvs")]
    pub texel_size: f64,
    /// Give the same triangles up to three coarser LODs, unless their meshes have their own
    #[arg(long)]
    pub lods: bool,
    /// How closely every bent layer follows its spline, such as 5mm; 0 turns slicing off [default: each layer's; for a
    /// map's patches, 1cm]
    #[arg(long, value_name = "LENGTH", value_parser = size)]
    pub tolerance: Option<f64>,
    /// Build again whenever the scene, a preset, a mesh or a texture is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub preview: PreviewArgs,
    #[command(flatten)]
    pub map: MapArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ZeroSubdivisions {
    /// By flatness, as the map compiler has it
    Automatic,
    /// The control points are the vertices, as the editor shows them
    ControlPoints,
}

#[derive(Args)]
#[command(next_help_heading = "Maps")]
pub struct MapArgs {
    /// The length of one map unit
    #[arg(long, value_name = "LENGTH", default_value = "2.54cm", value_parser = map_unit)]
    map_unit: f64,
    /// What a patch's subdivision count of 0 means
    #[arg(long, value_name = "READING", default_value = "automatic")]
    zero_subdivisions: ZeroSubdivisions,
}

#[derive(Args)]
pub struct PaintArgs {
    /// The map to read
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    /// The patch, counted from 0 in the order of the file; `splinelay layout MAP` lists them
    #[arg(long, value_name = "N")]
    pub patch: usize,
    /// The control point, counted from 0; repeat it for more
    #[arg(long, value_name = "COL,ROW", required = true, value_parser = grid_point)]
    pub point: Vec<(usize, usize)>,
    /// Each from 0 to 1
    #[arg(long, value_name = "R,G,B,A", allow_hyphen_values = true, value_parser = color)]
    pub color: [f32; 4],
    /// The map to write, which may be the one that is read
    #[arg(long, short, value_name = "OUT")]
    pub output: PathBuf,
}

#[derive(Args)]
#[command(next_help_heading = "Preview")]
pub struct PreviewArgs {
    /// Draw the scene into this picture
    #[arg(id = "preview", long, value_name = "OUT.png", value_parser = png_path)]
    pub path: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1600x900", value_parser = pixels)]
    pub size: (usize, usize),
    /// Show the triangles' edges
    #[arg(long)]
    pub wireframe: bool,
    /// The direction in which the whole scene is seen, in degrees; 0,-90 looks straight down
    #[arg(long, value_name = "YAW,PITCH", default_value = "-75,-32", allow_hyphen_values = true)]
    #[arg(conflicts_with = "at", value_parser = angles)]
    pub view: (f64, f64),
    /// Look along a spline at this place, such as 120m or 40%
    #[arg(long, value_name = "DISTANCE", value_parser = place)]
    pub at: Option<Extent>,
    /// The spline for --at [default: the first]
    #[arg(long, value_name = "NAME", requires = "at")]
    pub spline: Option<String>,
    /// The eye's height above the spline for --at
    #[arg(long, value_name = "LENGTH", default_value = "3m", requires = "at", value_parser = size)]
    pub height: f64,
    /// Look from this place in the world: centimetres, or lengths such as -20m,15m,6m
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    #[arg(requires = "look_at", conflicts_with_all = ["view", "at", "spline", "height"])]
    pub eye: Option<DVec3>,
    /// The place that --eye has in the middle of its picture
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    #[arg(requires = "eye", conflicts_with_all = ["view", "at", "spline", "height"])]
    pub look_at: Option<DVec3>,
}

/// Reads the process's arguments, and exits if they are wrong.
pub fn parse() -> Command {
    let mut definition = Cli::command();
    let matches = definition.get_matches_mut();
    let mut command = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    if let Some((name, matches)) = matches.subcommand()
        && let Err(message) = command.complete(matches)
        && let Some(subcommand) = definition.find_subcommand_mut(name)
    {
        subcommand.error(ErrorKind::MissingRequiredArgument, message).exit();
    }
    command
}

impl Command {
    pub fn scene(&self) -> Option<&SceneArgs> {
        match self {
            Self::Layout(scene) | Self::Build(BuildArgs { scene, .. }) => Some(scene),
            Self::Bake(args) => Some(&args.scene),
            Self::Raycast(args) => Some(&args.scene),
            Self::New(_) | Self::Import(_) | Self::Paint(_) => None,
        }
    }

    /// Fills in the defaults, and makes the checks, that depend on several arguments.
    fn complete(&mut self, matches: &ArgMatches) -> Result<(), String> {
        let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
        if self.scene().is_some_and(|scene| !is_given("path") && !scene.path.exists()) {
            return Err(format!(
                "there is no {DEFAULT_SCENE} here; name a scene, or make one with `splinelay new road`"
            ));
        }
        let Self::Build(args) = self else { return Ok(()) };
        if args.output.is_none() && args.preview.path.is_none() && args.heightmap.is_none() {
            let scene = &args.scene.path;
            let built =
                scene.parent().unwrap_or(Path::new("")).join("build").join(scene.file_name().unwrap_or_default());
            args.output = Some(built.with_extension("glb"));
            args.preview.path = Some(built.with_extension("png"));
        }
        let needs: [(&[&str], &str, bool); 2] = [
            (&["collision", "lightmap_uvs", "lods"], "--output", args.output.is_some()),
            (&["size", "wireframe", "view", "at", "eye"], "--preview", args.preview.path.is_some()),
        ];
        for (ids, needed, is_there) in needs {
            if let Some(id) = ids.iter().find(|id| !is_there && is_given(id)) {
                return Err(format!("--{} needs {needed}", id.replace('_', "-")));
            }
        }
        if args.preview.eye.zip(args.preview.look_at).is_some_and(|(eye, target)| eye.distance(target) < NEAREST_TARGET)
        {
            return Err("--eye and --look-at are the same place, which gives no direction; move one of them".into());
        }
        Ok(())
    }
}

impl IncludeArgs {
    pub fn inputs(&self) -> Inputs {
        Inputs::new(IncludeFolders { roots: self.include_root.clone(), mounts: self.mount.clone() })
            .with_decoders(crate::decoders::ALL)
    }
}

impl MapArgs {
    pub fn options(&self) -> MapOptions {
        let zero_subdivisions = match self.zero_subdivisions {
            ZeroSubdivisions::Automatic => Segments::Automatic,
            ZeroSubdivisions::ControlPoints => Segments::ControlPoints,
        };
        MapOptions { centimetres_per_unit: self.map_unit, zero_subdivisions }
    }
}

impl SceneArgs {
    pub fn is_map(&self) -> bool {
        has_extension(&self.path, "map")
    }

    pub fn options(&self) -> SceneOptions {
        let simd = match self.simd {
            Simd::Best => SimdLevel::Best,
            Simd::Baseline => SimdLevel::Baseline,
            Simd::Scalar => SimdLevel::Scalar,
        };
        SceneOptions { memory_budget: self.memory_budget, simd, tolerance: None }
    }
}
