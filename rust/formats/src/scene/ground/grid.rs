//! The samples of a heightmap's file.

use std::io::Cursor;

/// As many as the largest of Unreal's and Unity's landscapes, and a little more.
pub const MAX_SAMPLES: usize = 8193 * 8193;

/// Columns run along +X, and rows along +Y.
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub samples: Vec<u16>,
    /// For each sample, whether the cells around it are left out. Empty if the picture has no alpha.
    pub holes: Vec<bool>,
}

impl Grid {
    /// Of the cell that starts at this sample.
    pub fn is_hole(&self, column: usize, row: usize) -> bool {
        let first = row * self.columns + column;
        !self.holes.is_empty() && [0, 1, self.columns, self.columns + 1].iter().any(|step| self.holes[first + step])
    }

    fn check_size(columns: usize, rows: usize) -> std::result::Result<(), String> {
        if columns < 2 || rows < 2 || columns.saturating_mul(rows) > MAX_SAMPLES {
            return Err(format!(
                "has {columns} × {rows} samples; expected at least 2 × 2, and at most {MAX_SAMPLES} in all"
            ));
        }
        Ok(())
    }

    /// Little-endian and without a header, as Unreal, Unity and terrain tools write it.
    pub fn from_raw(bytes: &[u8], stated: Option<[usize; 2]>) -> std::result::Result<Self, String> {
        let [columns, rows] = stated.unwrap_or([(bytes.len() / 2).isqrt(); 2]);
        if columns.saturating_mul(rows).saturating_mul(2) != bytes.len() {
            let wanted = if stated.is_some() { "two for each of `samples`" } else { "a square; give `samples`" };
            return Err(format!("holds {} bytes, which is not {wanted}", bytes.len()));
        }
        Self::check_size(columns, rows)?;
        let samples = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        Ok(Self { columns, rows, samples, holes: Vec::new() })
    }

    pub fn from_png(bytes: &[u8]) -> std::result::Result<Self, String> {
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
            // Repeating the byte of an 8-bit picture takes 255 to 65,535.
            is_grey.then(|| u16::from_be_bytes([pixel[0], pixel[depth - 1]]))
        };
        let pixels = pixels.chunks_exact(depth * frame.color_type.samples());
        let samples =
            pixels.clone().map(sample).collect::<Option<_>>().ok_or("is in colour; expected shades of grey")?;
        let holes = pixels.map_while(|pixel| Some(*pixel.get(depth * colours)? < 128)).collect();
        Ok(Self { columns, rows, samples, holes })
    }
}
