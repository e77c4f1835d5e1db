//! The samples of a heightmap's file.

use std::io::Cursor;

/// As many as the largest of Unreal's and Unity's landscapes, and a little more.
pub const MAX_SAMPLES: usize = 8193 * 8193;
/// The values of black and of white among floats.
pub const FLOAT_RANGE: [f64; 2] = [0.0, 1.0];

/// Columns run along +X, and rows along +Y.
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    samples: Samples,
    /// The values of black and of white. Those of a signed type are its least and its greatest.
    pub range: [f64; 2],
    /// For each sample, whether the cells around it are left out. It may be empty if none is.
    pub holes: Vec<bool>,
}

pub enum Samples {
    /// The usual kind, which takes half the memory.
    Short(Vec<u16>),
    Float(Vec<f32>),
}

impl Grid {
    pub fn new([columns, rows]: [usize; 2], samples: Samples, range: [f64; 2]) -> Result<Self, String> {
        Self::check_size(columns, rows)?;
        let mut grid = Self { columns, rows, samples, range, holes: Vec::new() };
        // Tools that lack NaN write the largest float.
        grid.open_holes(|sample| sample.is_nan() || sample.abs() >= 3e38)?;
        Ok(grid)
    }

    pub fn sample(&self, index: usize) -> f64 {
        match &self.samples {
            Samples::Short(samples) => samples[index].into(),
            Samples::Float(samples) => samples[index].into(),
        }
    }

    /// Gives the least sample and the greatest.
    pub fn extremes(&self) -> [f64; 2] {
        let samples = (0..self.columns * self.rows).map(|index| self.sample(index));
        samples.fold([f64::MAX, f64::MIN], |[least, most], sample| [least.min(sample), most.max(sample)])
    }

    /// Makes holes of the samples that stand for no height. Each takes that of the last sound one, for normals and files.
    pub fn open_holes(&mut self, is_void: fn(f32) -> bool) -> Result<(), String> {
        let Samples::Float(samples) = &mut self.samples else { return Ok(()) };
        let mut last = *samples.iter().find(|&&sample| !is_void(sample)).ok_or("holds no height, only holes")?;
        let count = samples.len();
        for (index, sample) in samples.iter_mut().enumerate() {
            if is_void(*sample) {
                self.holes.resize(count, false);
                (self.holes[index], *sample) = (true, last);
            }
            last = *sample;
        }
        Ok(())
    }

    /// Of the cell that starts at this sample.
    pub fn is_hole(&self, column: usize, row: usize) -> bool {
        let first = row * self.columns + column;
        !self.holes.is_empty() && [0, 1, self.columns, self.columns + 1].iter().any(|step| self.holes[first + step])
    }

    pub fn check_size(columns: usize, rows: usize) -> Result<(), String> {
        if columns < 2 || rows < 2 || columns.saturating_mul(rows) > MAX_SAMPLES {
            return Err(format!(
                "has {columns} × {rows} samples; expected at least 2 × 2, and at most {MAX_SAMPLES} in all"
            ));
        }
        Ok(())
    }

    pub fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let broken = |error: png::DecodingError| format!("is not a sound PNG: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        let (columns, rows) = (width as usize, height as usize);
        Self::check_size(columns, rows)?;
        let mut reader = decoder.read_info().map_err(broken)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels).map_err(broken)?;
        if (frame.width, frame.height) != (width, height) {
            return Err("is an animation; expected one picture".to_owned());
        }

        let depth = frame.bit_depth as usize / 8;
        let colours = if frame.color_type.samples() >= 3 { 3 } else { 1 };
        let sample = |pixel: &[u8]| {
            let is_grey = pixel.chunks(depth).take(colours).all(|channel| *channel == pixel[..depth]);
            is_grey.then(|| if depth == 1 { pixel[0].into() } else { u16::from_be_bytes([pixel[0], pixel[1]]) })
        };
        let pixels = pixels.chunks_exact(depth * frame.color_type.samples());
        let samples =
            pixels.clone().map(sample).collect::<Option<_>>().ok_or("is in colour; expected shades of grey")?;
        let holes = pixels.map_while(|pixel| Some(*pixel.get(depth * colours)? < 128)).collect();
        let white = if depth == 1 { u8::MAX.into() } else { u16::MAX.into() };
        Ok(Self { columns, rows, samples: Samples::Short(samples), range: [0.0, white], holes })
    }
}
