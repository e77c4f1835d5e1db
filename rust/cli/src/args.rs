//! The command line. Doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use splinelay_core::SimdLevel;
use splinelay_formats::scene::SceneOptions;

/// Lays meshes along splines.
#[derive(Parser)]
#[command(name = "splinelay", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print a scene's instances, segments and actors as JSON
    Layout(SceneArgs),
}

#[derive(Clone, Copy, ValueEnum)]
enum Simd {
    /// The widest that this processor has: AVX2, SSE2 or NEON
    Best,
    /// SSE2 or NEON
    Baseline,
    Scalar,
}

#[derive(Args)]
pub struct SceneArgs {
    /// The scene file (TOML)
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
}

impl SceneArgs {
    pub fn options(&self) -> SceneOptions {
        let simd = match self.simd {
            Simd::Best => SimdLevel::Best,
            Simd::Baseline => SimdLevel::Baseline,
            Simd::Scalar => SimdLevel::Scalar,
        };
        SceneOptions { memory_budget: self.memory_budget, simd, tolerance: None }
    }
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
