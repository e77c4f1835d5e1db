//! TIFF and OpenEXR files, as one number for each pixel.

use std::io::Cursor;

use exr::prelude::{AnyChannel, FlatSamples, MetaData, ReadChannels, ReadLayers};
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

/// The columns and rows; the samples, with NaN in holes; and the values of black and of white.
type Heights = ([usize; 2], Vec<f32>, [f64; 2]);

const FLOAT_RANGE: [f64; 2] = [0.0, 1.0];
/// With the most pixels, a file may have this many channels of 32 bits.
const MOST_CHANNELS: usize = 4;

/// Decodes a TIFF or an OpenEXR file, whichever its first bytes name.
pub fn heights(bytes: &[u8], most_samples: usize) -> Result<Heights, String> {
    if bytes.starts_with(&[0x76, 0x2f, 0x31, 0x01]) {
        from_exr(bytes, most_samples)
    } else {
        from_tiff(bytes, most_samples)
    }
}

fn check_size([columns, rows]: [usize; 2], most_samples: usize) -> Result<usize, String> {
    Some(columns.saturating_mul(rows)).filter(|count| (1..=most_samples).contains(count)).ok_or_else(|| {
        format!("has {columns} × {rows} samples; expected at least 2 × 2, and at most {most_samples} in all")
    })
}

/// Terrain tools write heights into all three colours, or into red alone. Lossy compression parts equal colours a little.
fn height_of([red, green, blue]: [f32; 3], is_opaque: bool) -> Result<f32, String> {
    let differs = |other: f32| (other - red).abs() > 0.02 * red.abs() + 0.002;
    if (differs(green) || differs(blue)) && (green, blue) != (0.0, 0.0) {
        return Err("is in colour; expected shades of grey".to_owned());
    }
    Ok(if is_opaque { red } else { f32::NAN })
}

fn from_tiff(bytes: &[u8], most_samples: usize) -> Result<Heights, String> {
    let broken = |error| match error {
        tiff::TiffError::UnsupportedError(what) => {
            format!("is a kind of TIFF that is not read ({what}); save it in grey, with LZW, Deflate or no compression")
        }
        error => format!("is not a sound TIFF or EXR file: {error}"),
    };
    let mut limits = Limits::default();
    limits.decoding_buffer_size = most_samples * MOST_CHANNELS * size_of::<f32>();
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(broken)?.with_limits(limits);
    let size = <[u32; 2]>::from(decoder.dimensions().map_err(broken)?).map(|side| side as usize);
    let count = check_size(size, most_samples)?;
    let (colours, has_alpha) = match decoder.colortype().map_err(broken)? {
        ColorType::Gray(bits) | ColorType::Multiband { bit_depth: bits, .. } if is_whole_bytes(bits) => (1, false),
        ColorType::GrayA(bits) if is_whole_bytes(bits) => (1, true),
        ColorType::RGB(bits) if is_whole_bytes(bits) => (3, false),
        ColorType::RGBA(bits) if is_whole_bytes(bits) => (3, true),
        other => return Err(format!("has pixels of the kind {other:?}; expected grey ones of 8, 16, 32 or 64 bits")),
    };
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    macro_rules! whole {
        ($values:ident, $kind:ty) => {
            ($values.into_iter().map(|value| value as f32).collect(), [<$kind>::MIN as f64, <$kind>::MAX as f64])
        };
    }
    let (values, range): (Vec<f32>, _) = match decoder.read_image().map_err(broken)? {
        DecodingResult::U8(values) => whole!(values, u8),
        DecodingResult::U16(values) => whole!(values, u16),
        DecodingResult::U32(values) => whole!(values, u32),
        DecodingResult::U64(values) => whole!(values, u64),
        DecodingResult::I8(values) => whole!(values, i8),
        DecodingResult::I16(values) => whole!(values, i16),
        DecodingResult::I32(values) => whole!(values, i32),
        DecodingResult::I64(values) => whole!(values, i64),
        DecodingResult::F16(values) => (values.into_iter().map(half::f16::to_f32).collect(), FLOAT_RANGE),
        DecodingResult::F32(values) => (values, FLOAT_RANGE),
        DecodingResult::F64(values) => (values.into_iter().map(|value| value as f32).collect(), FLOAT_RANGE),
    };
    // Of a file that stores each channel apart, only the first has been read.
    let channels = (values.len() / count).max(1);
    let sample = |pixel: &[f32]| {
        let rgb = pixel.first_chunk().copied().filter(|_| colours == 3).unwrap_or([pixel[0]; 3]);
        let alpha = pixel.get(colours).filter(|_| has_alpha);
        height_of(rgb, Some(pixel[0]) != no_data && alpha.is_none_or(|&alpha| f64::from(alpha) >= range[1] / 2.0))
    };
    Ok((size, values.chunks_exact(channels).map(sample).collect::<Result<_, _>>()?, range))
}

fn is_whole_bytes(bits: u8) -> bool {
    matches!(bits, 8 | 16 | 32 | 64)
}

fn from_exr(bytes: &[u8], most_samples: usize) -> Result<Heights, String> {
    let broken = |error| format!("is an EXR file that cannot be read: {error}");
    for header in &MetaData::read_from_buffered(bytes, false).map_err(broken)?.headers {
        let (size, channels) = (header.layer_size, header.channels.list.len());
        if check_size([size.0, size.1], most_samples)?.saturating_mul(channels) > most_samples * MOST_CHANNELS {
            return Err(format!("has {channels} channels, which are too many for its size; save the heights alone"));
        }
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = reader.all_attributes().non_parallel().from_buffered(Cursor::new(bytes)).map_err(broken)?.layer_data;
    let channels = &layer.channel_data.list;
    // A channel's name follows that of its layer, as in `Combined.R`.
    let named =
        |wanted: &str| channels.iter().find(|channel| channel.name.to_string().rsplit('.').next() == Some(wanted));
    let only = channels.first().filter(|_| channels.len() == 1);
    let red = only.or_else(|| ["R", "Y", "V", "Z"].into_iter().find_map(named));
    let red = red.ok_or("has several channels, and none is named R, Y, V or Z; save the heights alone")?;
    let [green, blue] = ["G", "B"].map(|name| named(name).unwrap_or(red));
    let alpha = named("A").filter(|_| only.is_none());
    if channels.iter().any(|channel| channel.sample_data.len() != layer.size.area()) {
        return Err("has subsampled channels; save the heights alone".to_owned());
    }
    let sample = |index| {
        let value = |channel: &AnyChannel<FlatSamples>| channel.sample_data.value_by_flat_index(index).to_f32();
        height_of([red, green, blue].map(value), alpha.is_none_or(|alpha| value(alpha) >= 0.5))
    };
    Ok(([layer.size.0, layer.size.1], (0..layer.size.area()).map(sample).collect::<Result<_, _>>()?, FLOAT_RANGE))
}
