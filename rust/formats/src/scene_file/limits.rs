//! What a whole scene may ask for. A short line can name a large preset again, and each use makes a copy.

use toml::de::DeValue;

use crate::diagnostic::{Result, byte_size};
use crate::preset::STYLE_KEYS;
use crate::preset::document::{Document, Value};

pub const MAX_SPLINES: usize = 100_000;
const MAX_STYLE_BYTES: u64 = 2 << 30;
/// About what a loft, a layer or a row takes, and any other value, with the copies that laying out makes.
const PART_BYTES: u64 = 4096;
const VALUE_BYTES: u64 = 256;

fn value_bytes(value: &DeValue) -> u64 {
    VALUE_BYTES
        + match value {
            DeValue::String(text) => 4 * text.len() as u64,
            DeValue::Array(items) => items.iter().map(|item| value_bytes(item.get_ref())).sum(),
            DeValue::Table(table) => {
                table.iter().map(|(key, member)| 4 * key.get_ref().len() as u64 + value_bytes(member.get_ref())).sum()
            }
            _ => 0,
        }
}

/// Of the style in a spline's table, or in a preset's root.
fn style_bytes(table: Value) -> u64 {
    let part_count = |key| table.member(key).and_then(|list| list.raw().as_array()).map_or(0, |list| list.len() as u64);
    let values: u64 = STYLE_KEYS.iter().filter_map(|key| table.member(key)).map(|value| value_bytes(value.raw())).sum();
    values + PART_BYTES * ["lofts", "layers", "actors", "fills"].into_iter().map(part_count).sum::<u64>()
}

/// Returns about how many bytes the styles take. `chains` are, for each of `splines`, places in `presets`.
pub fn check_styles(splines: &[Value], chains: &[Vec<usize>], presets: &[Document]) -> Result<u64> {
    let (of_presets, mut total): (Vec<_>, u64) = (presets.iter().map(|preset| style_bytes(preset.root())).collect(), 0);
    for (&spline, chain) in splines.iter().zip(chains) {
        total += style_bytes(spline) + chain.iter().map(|&preset| of_presets[preset]).sum::<u64>();
        if total > MAX_STYLE_BYTES {
            let limit = byte_size(MAX_STYLE_BYTES);
            let message = format!("brings the splines' styles above their limit of {limit}; split the scene");
            return Err(spline.error(message));
        }
    }
    Ok(total)
}
