//! How a material looks. It is kept as glTF describes it, so that an export loses nothing that a mesh file had.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::{Value, json};
use splinelay_core::limits::MAX_UV_SETS;

use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, MAX_ASSET_BYTES};

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    /// A glTF material object without its name. Its texture indices count in `textures`.
    pub(crate) json: Value,
    pub(crate) textures: Vec<Texture>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub image: Image,
    /// A glTF sampler object.
    pub(crate) sampler: Value,
}

/// A PNG or JPEG file, undecoded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub bytes: Arc<[u8]>,
    pub mime_type: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    /// With its cutoff.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// A texture as one material uses it.
pub struct TextureUse<'a> {
    pub texture: &'a Texture,
    pub uv_set: usize,
    pub transform: Affine2,
}

impl Image {
    pub(crate) fn new(bytes: &[u8]) -> std::result::Result<Self, &'static str> {
        let mime_type = match bytes {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            _ => return Err("is neither a PNG nor a JPEG, which are the textures that glTF holds"),
        };
        Ok(Self { bytes: bytes.into(), mime_type })
    }

    pub(crate) fn read(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        Self::new(&inputs.read(path, MAX_ASSET_BYTES)?).map_err(|why| Diagnostic::new(path, why))
    }
}

impl Texture {
    pub fn wrap(&self) -> [Wrap; 2] {
        ["wrapS", "wrapT"].map(|axis| match self.sampler[axis].as_u64() {
            Some(33071) => Wrap::Clamp,
            Some(33648) => Wrap::Mirror,
            _ => Wrap::Repeat,
        })
    }

    /// Whether texels stay square when magnified.
    pub fn is_blocky(&self) -> bool {
        self.sampler["magFilter"] == 9728
    }
}

fn floats<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    Vec::<f32>::deserialize(value).ok().and_then(|list| list.try_into().ok()).unwrap_or(default)
}

fn float(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number as f32)
}

/// Calls `keep` on each texture reference in a material, its extensions included, and removes those that it refuses.
pub(crate) fn retain_texture_references(material: &mut Value, keep: &mut impl FnMut(&mut Value) -> bool) {
    let Some(members) = material.as_object_mut() else { return };
    members.retain(|key, value| match key.as_str() {
        "extras" => true,
        _ if key.ends_with("Texture") => value.is_object() && keep(value),
        _ => {
            retain_texture_references(value, keep);
            true
        }
    });
}

fn uv_set(reference: &Value) -> usize {
    let overridden = reference["extensions"]["KHR_texture_transform"]["texCoord"].as_u64();
    (overridden.or(reference["texCoord"].as_u64()).unwrap_or(0) as usize).min(MAX_UV_SETS - 1)
}

impl Material {
    /// Matte light grey.
    pub(crate) fn plain(name: &str) -> Self {
        let surface = json!({ "baseColorFactor": [0.7, 0.7, 0.7, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.9 });
        Self { name: name.to_owned(), json: json!({ "pbrMetallicRoughness": surface }), textures: Vec::new() }
    }

    /// For what only collides: no viewer draws it.
    pub(crate) fn invisible() -> Self {
        let json = json!({ "pbrMetallicRoughness": { "baseColorFactor": [1.0, 1.0, 1.0, 0.0] }, "alphaMode": "MASK" });
        Self { name: "invisible".to_owned(), json, textures: Vec::new() }
    }

    /// Sets a member of the metal-roughness model, such as `baseColorFactor`.
    pub(crate) fn set_surface(&mut self, key: &str, value: Value) {
        self.json["pbrMetallicRoughness"][key] = value;
    }

    /// Returns the reference to put into `json`.
    pub(crate) fn add_texture(&mut self, image: Image) -> Value {
        self.textures.push(Texture { image, sampler: json!({}) });
        json!({ "index": self.textures.len() - 1 })
    }

    /// How many UV sets a primitive needs to wear this material.
    pub(crate) fn uv_sets_needed(&self) -> usize {
        let mut needed = 0;
        retain_texture_references(&mut self.json.clone(), &mut |reference| {
            needed = needed.max(uv_set(reference) + 1);
            true
        });
        needed
    }

    /// Linear RGBA.
    pub fn base_color(&self) -> Vec4 {
        floats(&self.json["pbrMetallicRoughness"]["baseColorFactor"], [1.0; 4]).into()
    }

    pub fn base_color_texture(&self) -> Option<TextureUse<'_>> {
        let reference = &self.json["pbrMetallicRoughness"]["baseColorTexture"];
        let texture = self.textures.get(reference["index"].as_u64()? as usize)?;
        let change = &reference["extensions"]["KHR_texture_transform"];
        let transform = Affine2::from_scale_angle_translation(
            Vec2::from(floats(&change["scale"], [1.0; 2])),
            -float(&change["rotation"], 0.0),
            Vec2::from(floats(&change["offset"], [0.0; 2])),
        );
        Some(TextureUse { texture, uv_set: uv_set(reference), transform })
    }

    pub fn roughness(&self) -> f32 {
        float(&self.json["pbrMetallicRoughness"]["roughnessFactor"], 1.0)
    }

    /// The glow that is the same all over; none where a texture shapes it.
    pub fn uniform_emission(&self) -> Vec3 {
        let textured = self.json.get("emissiveTexture").is_some();
        if textured { Vec3::ZERO } else { floats(&self.json["emissiveFactor"], [0.0; 3]).into() }
    }

    pub fn alpha(&self) -> Alpha {
        match self.json["alphaMode"].as_str() {
            Some("MASK") => Alpha::Mask(float(&self.json["alphaCutoff"], 0.5)),
            Some("BLEND") => Alpha::Blend,
            _ => Alpha::Opaque,
        }
    }

    pub fn is_double_sided(&self) -> bool {
        self.json["doubleSided"] == true
    }
}

pub fn linear_from_srgb(byte: u8) -> f64 {
    let encoded = f64::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }
}
