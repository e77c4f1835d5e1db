//! The formats that only the command reads, each through a library.
//!
//! These functions fill `splinelay_formats::Decoders`, which describes what each takes and gives. They live in a crate
//! of their own so that no choice of cargo features can bring them into `libsplinelay.a`. An error is the rest of a
//! sentence about the file, such as "is not a sound TIFF".

mod compression;
mod fbx;
mod heights;

pub use compression::{draco, meshopt};
pub use fbx::fbx;
pub use heights::heights;
use image::{ImageError, ImageFormat};

/// Decodes a PNG, JPEG, WebP, BMP or TGA file to its size and its RGBA bytes.
pub fn picture(bytes: &[u8], most_pixels: usize) -> Result<([u32; 2], Vec<u8>), String> {
    // A TGA file has no signature.
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).unwrap_or(ImageFormat::Tga);
    let too_large = || format!("has more than {most_pixels} pixels, or more than 512 MiB of them, which is the limit");
    // This call is not generic, so the decoders are compiled only once. It has the limit of 512 MiB.
    let picture = image::load_from_memory_with_format(bytes, format).map_err(|error| match error {
        ImageError::Limits(_) => too_large(),
        _ if format == ImageFormat::Tga => "is not a sound PNG, JPEG, WebP, TGA or BMP file".to_owned(),
        _ => format!("is damaged: {error}"),
    })?;
    let size @ [width, height] = [picture.width(), picture.height()];
    match u64::from(width) * u64::from(height) {
        0 => Err("has no pixels".to_owned()),
        count if count > most_pixels as u64 => Err(too_large()),
        _ => Ok((size, picture.into_rgba8().into_raw())),
    }
}
