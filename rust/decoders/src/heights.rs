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
    if decoder.get_tag_u32(Tag::Orientation).is_ok_and(|orientation| (2..=8).contains(&orientation)) {
        return Err("is turned or mirrored by its Orientation tag; save it with its first row at the top".to_owned());
    }
    // The library takes grey with alpha for two bands. These are the codes of TIFF's two kinds of alpha.
    let is_alpha = decoder.get_tag_u16_vec(Tag::ExtraSamples).is_ok_and(|kinds| matches!(kinds[..], [1 | 2]));
    let (colours, has_alpha) = match decoder.colortype().map_err(broken)? {
        ColorType::Gray(bits) | ColorType::Multiband { bit_depth: bits, .. } if is_whole_bytes(bits) => (1, is_alpha),
        ColorType::RGB(bits) if is_whole_bytes(bits) => (3, false),
        ColorType::RGBA(bits) if is_whole_bytes(bits) => (3, true),
        other => return Err(format!("has pixels of the kind {other:?}; expected grey ones of 8, 16, 32 or 64 bits")),
    };
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    // Each sample is converted when it is needed, since bands of bytes would take four times their memory as floats.
    macro_rules! samples {
        ($values:ident, $range:expr, $convert:expr) => {
            ($values.len(), $range, Box::new(move |index: usize| $convert($values[index])) as Box<dyn Fn(usize) -> f32>)
        };
        ($values:ident, $kind:ty) => {
            samples!($values, [<$kind>::MIN as f64, <$kind>::MAX as f64], |value: $kind| value as f32)
        };
    }
    let (length, range, value) = match decoder.read_image().map_err(broken)? {
        DecodingResult::U8(values) => samples!(values, u8),
        DecodingResult::U16(values) => samples!(values, u16),
        DecodingResult::U32(values) => samples!(values, u32),
        DecodingResult::U64(values) => samples!(values, u64),
        DecodingResult::I8(values) => samples!(values, i8),
        DecodingResult::I16(values) => samples!(values, i16),
        DecodingResult::I32(values) => samples!(values, i32),
        DecodingResult::I64(values) => samples!(values, i64),
        DecodingResult::F16(values) => samples!(values, FLOAT_RANGE, half::f16::to_f32),
        DecodingResult::F32(values) => samples!(values, FLOAT_RANGE, f32::from),
        DecodingResult::F64(values) => samples!(values, FLOAT_RANGE, |value: f64| value as f32),
    };
    // Of a file that stores each channel apart, only the first has been read.
    let channels = (length / count).max(1);
    let sample = |pixel: usize| {
        let channel = |index: usize| value(pixel * channels + index);
        let rgb = if colours == 3 && channels >= 3 { [0, 1, 2].map(channel) } else { [channel(0); 3] };
        let is_clear = has_alpha && channels > colours && f64::from(channel(colours)) < range[1] / 2.0;
        height_of(rgb, Some(rgb[0]) != no_data && !is_clear)
    };
    Ok((size, (0..length / channels).map(sample).collect::<Result<_, _>>()?, range))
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
