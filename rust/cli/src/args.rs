//! The command line. Doc comments here are the help text.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use splinelay_core::SimdLevel;
use splinelay_core::limits::MAX_COORDINATE;
use splinelay_core::patch::Segments;
use splinelay_core::settings::Extent;
use splinelay_formats::map::{MapOptions, UNIT_RANGE};
use splinelay_formats::scene::{SceneOptions, length_from_text};
use splinelay_formats::{IncludeFolders, Inputs};

/// The most pixels in a preview, which then takes about 1 GiB.
const MAX_PIXELS: usize = 4096 * 4096;

/// Lays meshes along splines.
#[derive(Parser)]
#[command(name = "splinelay", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print a scene's instances, segments and actors, or a map's patches, as JSON
    Layout(SceneArgs),
    /// Write the geometry of a scene or a map as a GLB, draw it, or both
    Build(BuildArgs),
    /// Print the first thing in a scene that a ray hits, as JSON
    Raycast(crate::raycast::RaycastArgs),
    /// Write a scene cell by cell, with its far billboards
    Bake(crate::bake::BakeArgs),
    /// Print an OpenStreetMap extract, Unreal's clipboard text or polylines as a scene, and a Dagor class or an outline as a preset
    Import(ImportArgs),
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
    #[arg(value_name = "SCENE")]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ImportAs {
    /// A spline for each polyline
    Splines,
    /// One outline, for a loft
    Profile,
}

#[derive(Args)]
pub struct ImportArgs {
    /// An .osm or .osm.pbf, a .spline.blk, an .obj, or text copied out of Unreal
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// What an OBJ file holds [default: a profile if it has no lines, or one upright outline; else splines]
    #[arg(long = "as", value_name = "WHAT")]
    pub reading: Option<ImportAs>,
    /// The object or group to read [default: the whole OBJ file]
    #[arg(long, value_name = "NAME")]
    pub node: Option<String>,
    /// The preset for the roads of an OpenStreetMap extract [default: asphalt and pavements]
    #[arg(long, value_name = "FILE")]
    pub preset: Option<String>,
    #[command(flatten)]
    pub includes: IncludeArgs,
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The file to write
    #[arg(long, short, value_name = "OUT.glb", value_parser = glb_path)]
    #[arg(required_unless_present_any = ["preview", "heightmap"])]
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
    #[arg(long, value_name = "ENGINE", requires = "output")]
    pub collision: Option<Engine>,
    /// Give bent meshes, lofts and surfaces lightmap UVs, and with --merge instances too
    #[arg(long, requires = "output")]
    pub lightmap_uvs: bool,
    /// The side of a lightmap's texel
    #[arg(long, value_name = "LENGTH", default_value = "20cm", value_parser = texel_size, requires = "lightmap_uvs")]
    pub texel_size: f64,
    /// Give the same triangles up to three coarser LODs, unless their meshes have their own
    #[arg(long, requires = "output")]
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
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1600x900", requires = "preview", value_parser = pixels)]
    pub size: (usize, usize),
    /// Show the triangles' edges
    #[arg(long, requires = "preview")]
    pub wireframe: bool,
    /// The direction in which the whole scene is seen, in degrees; 0,-90 looks straight down
    #[arg(long, value_name = "YAW,PITCH", default_value = "-75,-32", allow_hyphen_values = true)]
    #[arg(requires = "preview", conflicts_with = "at", value_parser = angles)]
    pub view: (f64, f64),
    /// Look along a spline at this place, such as 120m or 40%
    #[arg(long, value_name = "DISTANCE", requires = "preview", value_parser = place)]
    pub at: Option<Extent>,
    /// The spline for --at [default: the first]
    #[arg(long, value_name = "NAME", requires = "at")]
    pub spline: Option<String>,
    /// The eye's height above the spline for --at
    #[arg(long, value_name = "LENGTH", default_value = "3m", requires = "at", value_parser = size)]
    pub height: f64,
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

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn path_ending_in(extension: &str, text: &str) -> Result<PathBuf, String> {
    let fits = |path: &PathBuf| has_extension(path, extension);
    Some(PathBuf::from(text)).filter(fits).ok_or_else(|| format!("expected a name that ends in .{extension}"))
}

fn glb_path(text: &str) -> Result<PathBuf, String> {
    path_ending_in("glb", text)
}

fn png_path(text: &str) -> Result<PathBuf, String> {
    path_ending_in("png", text)
}

fn heightmap_path(text: &str) -> Result<PathBuf, &'static str> {
    png_path(text).or_else(|_| path_ending_in("r16", text)).map_err(|_| "expected a name that ends in .png or .r16")
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("expected a folder that exists")
}

fn mount(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected a name and a folder, such as game=../game")?;
    Ok((name.trim_start_matches('%').to_owned(), folder(path)?))
}

fn byte_count(text: &str) -> Result<u64, &'static str> {
    let units =
        [("kib", 1 << 10), ("mib", 1 << 20), ("gib", 1 << 30), ("kb", 1000), ("mb", 1_000_000), ("gb", 1_000_000_000)];
    let text = text.to_lowercase();
    let bytes =
        |(unit, size): (&str, u32)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * f64::from(size));
    let bytes = units.into_iter().find_map(bytes).filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size with its unit, such as 512MiB or 4GB")
}

pub fn size(text: &str) -> Result<f64, &'static str> {
    let length = length_from_text(text).filter(|length| (0.0..=MAX_COORDINATE).contains(length));
    length.ok_or("expected a length of 0 or more: centimetres, or a number with mm, cm, m or km")
}

fn place(text: &str) -> Result<Extent, &'static str> {
    match text.strip_suffix('%').map(str::parse) {
        Some(Ok(percent)) if (0.0..=100.0).contains(&percent) => Ok(Extent::Percent(percent)),
        Some(_) => Err("expected a percentage from 0% to 100%"),
        None => size(text).map(Extent::Distance),
    }
}

pub fn pair<T: std::str::FromStr>(text: &str, separator: char) -> Option<(T, T)> {
    let (first, second) = text.split_once(separator)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn pixels(text: &str) -> Result<(usize, usize), &'static str> {
    let fits = |&(width, height): &(usize, usize)| (1..=MAX_PIXELS).contains(&width.saturating_mul(height));
    pair(text, 'x').filter(fits).ok_or("expected a size such as 1920x1080, with at most as many pixels as 4096x4096")
}

fn angles(text: &str) -> Result<(f64, f64), &'static str> {
    let fits = |&(yaw, pitch): &(f64, f64)| yaw.is_finite() && pitch.abs() <= 90.0;
    pair(text, ',').filter(fits).ok_or("expected a yaw and a pitch from -90 to 90, such as 45,-30")
}

fn texel_size(text: &str) -> Result<f64, &'static str> {
    length_from_text(text).filter(|length| (0.1..=1e4).contains(length)).ok_or("expected a length from 1mm to 100m")
}

fn map_unit(text: &str) -> Result<f64, &'static str> {
    length_from_text(text).filter(|length| UNIT_RANGE.contains(length)).ok_or("expected a length from 0.01mm to 100m")
}

fn grid_point(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, ',').ok_or("expected a column and a row, such as 2,0")
}

fn color(text: &str) -> Result<[f32; 4], &'static str> {
    let channel = |text: &str| text.trim().parse().ok().filter(|channel| (0.0..=1.0).contains(channel));
    let channels = text.split(',').map(channel).collect::<Option<Vec<f32>>>();
    channels.and_then(|channels| channels.try_into().ok()).ok_or("expected four numbers from 0 to 1, such as 1,0.5,0,1")
}
