//! The shaped heightmap as files, for an engine to import: its heights, and pictures of its weights and its holes.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use splinelay_core::{Executor, HostHeights, TILE_SIDE, TerrainTarget, Window};

use super::grid::MAX_SAMPLES;
use super::heightmap::Heightmap;
use super::source::extension;
use super::{Ground, Shape};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, PendingFile};
use crate::scene::Scene;

/// The name beside those of the paints that the picture of the holes takes.
const HOLES: &str = "holes";

pub struct HeightmapFiles {
    /// The heights come first.
    pub files: Vec<(PathBuf, PendingFile)>,
    pub warning: Option<Diagnostic>,
}

impl HeightmapFiles {
    /// Writes the heights as `path`, which ends in .png or .r16, with the scene's own `height_range`.
    pub fn write(scene: &Scene, path: &Path, inputs: &Inputs, executor: &dyn Executor) -> Result<Self> {
        let refuse = |key: &str, message: &str| Diagnostic::new(&scene.path, message).with_key(key);
        let Some(Ground { shape: Shape::Heightmap(heightmap), shaped, .. }) = scene.ground.as_deref() else {
            return Err(refuse("ground", "--heightmap needs a `heightmap` as the ground"));
        };
        if !heightmap.has_height_range {
            let [low, high] = [0.0, heightmap.rise].map(|above| (heightmap.origin.z + above) / 100.0);
            let message = format!(
                "--heightmap needs a `height_range` for its black and its white, with the `sample_unit` beside it; the \
                 ground runs from {low:.2} m to {high:.2} m"
            );
            return Err(refuse("ground", &message));
        }
        let (grid, shaped) = (heightmap.fine_grid(), shaped.get());
        let whole = Window { column: 0, row: 0, columns: grid.columns, rows: grid.rows };
        if whole.sample_count() > MAX_SAMPLES {
            let message = format!(
                "--heightmap would have {} × {} samples, above {MAX_SAMPLES}; use larger cells",
                grid.columns, grid.rows
            );
            return Err(refuse("ground.cell_size", &message));
        }
        let shape = |target: TerrainTarget, paints: &[&str]| {
            shaped.map_or(Ok(()), |shaped| shaped.shape(vec![target], paints, executor)).map_err(scene.refusal())
        };

        // The heights are shaped a band at a time, so that only their 16 bits are ever whole.
        let (mut levels, mut holes, mut beyond) = (Vec::new(), Vec::new(), Beyond::default());
        for window in whole.split([u32::MAX, 4 * TILE_SIDE]) {
            let (mut heights, first) = (vec![0.0; window.sample_count()], holes.len());
            if shaped.is_none() {
                heightmap.read(window, &mut heights, window.columns as usize);
            }
            holes.extend(heights.iter().map(|height| u8::from(height.is_nan())));
            shape(
                TerrainTarget { window, heights: Some(&mut heights), holes: Some(&mut holes[first..]), weights: None },
                &[],
            )?;
            let known = |(sample, height): (_, f32)| if height.is_nan() { heightmap.fine(sample).0 } else { height };
            levels.extend(window.samples().zip(heights).map(known).map(|height| beyond.level_of(height, heightmap)));
        }

        let mut files = Vec::new();
        let mut add = |path: PathBuf, depth: png::BitDepth, bytes: &[u8]| {
            inputs.protect(&path)?;
            let is_raw = extension(&path) != "png";
            let fill = |file: &mut std::fs::File| {
                if is_raw { file.write_all(bytes) } else { write_png(file, whole, depth, bytes) }
            };
            PendingFile::write(&path, fill).map(|file| files.push((path, file)))
        };
        let order = if extension(path) == "png" { u16::to_be } else { u16::to_le };
        levels.iter_mut().for_each(|level| *level = order(*level));
        add(path.to_owned(), png::BitDepth::Sixteen, bytemuck::cast_slice(&levels))?;
        drop(levels);

        let names = shaped.map(|shaped| shaped.paint_names()).unwrap_or_default();
        let mut taken = vec![HOLES.to_owned()];
        let mut weights = vec![0; if names.is_empty() { 0 } else { whole.sample_count() }];
        for name in names {
            // A name may not lead out of the folder, nor meet another on a file system that ignores case.
            let safe = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
            if taken.contains(&safe.to_lowercase()) {
                return Err(refuse(
                    "splines",
                    &format!("the paint `{name}` would share its file with another; rename it"),
                ));
            }
            taken.push(safe.to_lowercase());
            shape(TerrainTarget { window: whole, weights: Some(&mut weights), ..TerrainTarget::default() }, &[name])?;
            add(path.with_extension(format!("{safe}.png")), png::BitDepth::Eight, &weights)?;
        }
        // A picture from an earlier build must not go on showing holes that are gone.
        let of_holes = path.with_extension(format!("{HOLES}.png"));
        if holes.contains(&1) || of_holes.exists() {
            holes.iter_mut().for_each(|hole| *hole *= u8::MAX);
            add(of_holes, png::BitDepth::Eight, &holes)?;
        }
        Ok(Self { files, warning: beyond.message().map(|message| *refuse("ground.height_range", &message)) })
    }
}

fn write_png(file: &mut std::fs::File, size: Window, depth: png::BitDepth, bytes: &[u8]) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    let mut encoder = png::Encoder::new(&mut out, size.columns, size.rows);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    out.flush()
}

/// The heights that 16 bits cannot hold: how many, and the lowest and the highest in the world.
#[derive(Default)]
struct Beyond(Option<(usize, [f64; 2])>);

impl Beyond {
    fn level_of(&mut self, height: f32, heightmap: &Heightmap) -> u16 {
        let height = f64::from(height);
        let level = if height == 0.0 { 0.0 } else { (height / heightmap.rise * f64::from(u16::MAX)).round() };
        if !(0.0..=f64::from(u16::MAX)).contains(&level) {
            let height = heightmap.origin.z + height;
            let (count, [low, high]) = self.0.unwrap_or((0, [height; 2]));
            self.0 = Some((count + 1, [low.min(height), high.max(height)]));
        }
        level as u16
    }

    fn message(&self) -> Option<String> {
        let (count, [low, high]) = self.0.map(|(count, ends)| (count, ends.map(|end| end / 100.0)))?;
        Some(format!(
            "{count} shaped heights, from {low:.2} m to {high:.2} m, are outside it and are cut off in the file; give the \
             heightmap room below and above its ground"
        ))
    }
}
