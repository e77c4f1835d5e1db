//! The formats that only the command reads, each through a library.
//!
//! These functions fill `splinelay_formats::Decoders`, which describes what each takes and gives. They live in a crate
//! of their own so that no choice of cargo features can bring them into `libsplinelay.a`. An error is the rest of a
//! sentence about the file, such as "is not a sound TIFF".

mod compression;
mod fbx;
mod heights;

use std::io::Cursor;

pub use compression::{draco, meshopt};
pub use fbx::fbx;
pub use heights::heights;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

/// Decodes a JPEG, WebP, BMP or TGA file to its size and its RGBA bytes.
pub fn picture(bytes: &[u8], most_pixels: usize) -> Result<([u32; 2], Vec<u8>), String> {
    // A TGA file has no signature.
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).unwrap_or(ImageFormat::Tga);
    let broken = |error| match format {
        ImageFormat::Tga => "is not a sound PNG, JPEG, WebP, TGA or BMP file".to_owned(),
        _ => format!("is damaged: {error}"),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if !(1..=most_pixels as u64).contains(&(u64::from(width) * u64::from(height))) {
        return Err(format!("has {width} × {height} pixels; expected from 1 to {most_pixels} in all"));
    }
    Ok(([width, height], DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8().into_raw()))
}
