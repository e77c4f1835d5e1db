//! `[materials.NAME]`: how a named material looks in exports.

use std::path::Path;

use serde_json::json;

use super::document::{Value, members};
use super::{MOST_LOCATED_WARNINGS, Warning};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, Linked, MAX_ASSET_BYTES, beside};
use crate::material::Material;
use crate::picture::{Image, Pictures};

/// What is not given stays as the mesh file has it.
#[derive(Debug, Default)]
pub struct Look {
    color: Option<[f64; 4]>,
    emissive: Option<[f64; 4]>,
    roughness: Option<f64>,
    metallic: Option<f64>,
    double_sided: Option<bool>,
    texture: Option<Image>,
}

impl Look {
    pub fn read(table: Value, inputs: &mut Inputs, warnings: &mut Vec<Warning>) -> Result<Self> {
        let mut look = Self::default();
        members!(table, |value| {
            "color" => look.color = Some(color(value)?),
            "emissive" => look.emissive = Some(color(value)?),
            "roughness" => look.roughness = Some(value.fraction()?),
            "metallic" => look.metallic = Some(value.fraction()?),
            "double_sided" => look.double_sided = Some(value.boolean()?),
            "texture" => match read_image(&beside(&value.document.file.path, value.text()?), inputs) {
                Ok(image) => look.texture = Some(image),
                Err(why) if warnings.len() >= MOST_LOCATED_WARNINGS => warnings.push(Warning::missing_texture(*why)),
                Err(why) => warnings.push(Warning::missing_texture(*value.error(why.to_string()))),
            },
        });
        Ok(look)
    }

    pub fn apply(&self, material: &mut Material) {
        if let Some(image) = &self.texture {
            let reference = material.add_texture(image.clone());
            material.set_surface("baseColorTexture", reference);
            material.set_surface("baseColorFactor", json!([1.0, 1.0, 1.0, 1.0]));
            material.drop_unused_textures();
        }
        if let Some(color) = self.color {
            material.set_surface("baseColorFactor", json!(color));
            if color[3] < 1.0 {
                material.json["alphaMode"] = "BLEND".into();
            }
        }
        if let Some(emissive) = self.emissive {
            material.json["emissiveFactor"] = json!(emissive[..3]);
        }
        if let Some(roughness) = self.roughness {
            material.set_surface("roughnessFactor", roughness.into());
        }
        if let Some(metallic) = self.metallic {
            material.set_surface("metallicFactor", metallic.into());
        }
        if let Some(double_sided) = self.double_sided {
            material.json["doubleSided"] = double_sided.into();
        }
    }
}

fn read_image(path: &Path, inputs: &mut Inputs) -> Result<Image> {
    let bytes = inputs.read(path, MAX_ASSET_BYTES)?;
    let pictures = Pictures { decoders: &inputs.decoders, linked: &Linked::of(path, inputs) };
    pictures.image(&bytes).map_err(|why| Diagnostic::new(path, why))
}

/// Linear RGBA.
fn color(value: Value) -> Result<[f64; 4]> {
    let wrong = || value.expected("[red, green, blue] from 0 to 1, with an optional alpha, or \"#rrggbb\"");
    if let Some(text) = value.raw().as_str() {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6).ok_or_else(wrong)?;
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).map_err(|_| wrong())?.to_be_bytes();
        let [red, green, blue] = rgb.map(crate::material::linear_from_srgb);
        return Ok([red, green, blue, 1.0]);
    }
    match value.raw().as_array().map(|_| value.list(Value::fraction)).transpose()?.as_deref() {
        Some(&[red, green, blue]) => Ok([red, green, blue, 1.0]),
        Some(&[red, green, blue, alpha]) => Ok([red, green, blue, alpha]),
        _ => Err(wrong()),
    }
}
