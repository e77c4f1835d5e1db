//! Texture files, and their pixels for the few cases that need them.

use std::io::Cursor;
use std::sync::Arc;

use crate::files::{Decoders, Linked};

/// The most pixels in a texture that must be decoded. They take 512 MiB.
pub const MAX_PIXELS: usize = 16384 * 8192;
const PNG: &str = "image/png";

/// A PNG or JPEG file, undecoded. These are the two that glTF holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub bytes: Arc<[u8]>,
    pub mime_type: &'static str,
}

/// A decoded picture, row by row from the top.
pub(crate) struct Pixels {
    pub size: [u32; 2],
    pub rgba: Vec<[u8; 4]>,
}

/// Decodes the pictures of one asset, which share its limit of bytes.
#[derive(Clone, Copy)]
pub(crate) struct Pictures<'a> {
    pub decoders: &'a Decoders,
    pub linked: &'a Linked,
}

impl Pictures<'_> {
    /// Keeps a PNG or a JPEG as it is, and turns any other picture into a PNG.
    pub fn image(self, bytes: &[u8]) -> Result<Image, String> {
        let mime_type = match bytes {
            [0x89, b'P', b'N', b'G', ..] => PNG,
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            _ => return self.pixels(bytes).map(|pixels| pixels.to_png()),
        };
        Ok(Image { bytes: bytes.into(), mime_type })
    }

    pub fn pixels(self, bytes: &[u8]) -> Result<Pixels, String> {
        // Once the limit is passed, no more time goes into decoding.
        self.linked.add(0)?;
        let (size, rgba) =
            if bytes.starts_with(b"\x89PNG") { decode_png(bytes) } else { (self.decoders.picture)(bytes, MAX_PIXELS) }?;
        self.linked.add(rgba.len() as u64)?;
        Ok(Pixels { size, rgba: rgba.as_chunks().0.to_vec() })
    }
}

fn decode_png(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>), String> {
    let broken = |error: png::DecodingError| format!("is not a sound PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS as u64 {
        return Err(format!("has {width} × {height} pixels; expected from 1 to {MAX_PIXELS} in all"));
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(broken)?;
    pixels.truncate(frame.buffer_size());
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok(([frame.width, frame.height], pixels))
}

impl Image {
    /// Tells from the header alone whether a pixel could be transparent.
    pub(crate) fn may_have_alpha(&self) -> bool {
        let reader = png::Decoder::new(Cursor::new(&self.bytes[..])).read_info();
        reader.is_ok_and(|reader| reader.info().trns.is_some() || reader.info().color_type.samples() % 2 == 0)
    }
}

impl Pixels {
    pub fn filled(pixel: [u8; 4]) -> Self {
        Self { size: [1, 1], rgba: vec![pixel] }
    }

    pub fn is_opaque(&self) -> bool {
        self.rgba.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    /// JPEG parts the colours of a grey pixel a little.
    pub fn is_grey(&self) -> bool {
        self.rgba.iter().all(|&[red, green, blue, _]| red.abs_diff(green).max(red.abs_diff(blue)) <= 8)
    }

    /// Makes each pixel from the two at the same UV. The result has the size of the picture with more pixels.
    pub fn combine(&self, other: &Self, combine: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) -> Self {
        let size @ [width, height] = if self.rgba.len() >= other.rgba.len() { self.size } else { other.size };
        let at = |picture: &Self, place: [u32; 2]| {
            let [column, row] =
                [0, 1].map(|axis| u64::from(place[axis]) * u64::from(picture.size[axis]) / u64::from(size[axis]));
            picture.rgba[(row * u64::from(picture.size[0]) + column) as usize]
        };
        let places = (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
        Self { size, rgba: places.map(|place| combine(at(self, place), at(other, place))).collect() }
    }

    pub fn to_png(&self) -> Image {
        let (color, channels) = if self.is_opaque() { (png::ColorType::Rgb, 3) } else { (png::ColorType::Rgba, 4) };
        let samples: Vec<u8> = self.rgba.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(color);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples));
        written.expect("a picture has pixels, and as many as its size says");
        Image { bytes: bytes.into(), mime_type: PNG }
    }
}
