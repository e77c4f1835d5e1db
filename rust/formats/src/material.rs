//! How a material looks. It is kept as glTF describes it, so that an export loses nothing that a mesh file had.

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::{Value, json};
use splinelay_core::limits::MAX_UV_SETS;

pub use crate::picture::{Image, MAX_PIXELS};

pub(crate) const CLAMP_TO_EDGE: u64 = 33071;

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

impl Texture {
    pub fn wrap(&self) -> [Wrap; 2] {
        ["wrapS", "wrapT"].map(|axis| match self.sampler[axis].as_u64() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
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

    /// Forgets the textures that nothing refers to any more, which an export would still hold.
    pub(crate) fn drop_unused_textures(&mut self) {
        let (all, kept) = (std::mem::take(&mut self.textures), &mut self.textures);
        retain_texture_references(&mut self.json, &mut |reference| {
            let texture = reference["index"].as_u64().and_then(|index| all.get(index as usize));
            reference["index"] = kept.len().into();
            kept.extend(texture.cloned());
            texture.is_some()
        });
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
        self.texture_use(&self.json["pbrMetallicRoughness"]["baseColorTexture"])
    }

    pub fn emissive_texture(&self) -> Option<TextureUse<'_>> {
        self.texture_use(&self.json["emissiveTexture"])
    }

    /// Its green multiplies the roughness.
    pub fn roughness_texture(&self) -> Option<TextureUse<'_>> {
        self.texture_use(&self.json["pbrMetallicRoughness"]["metallicRoughnessTexture"])
    }

    pub fn normal_texture(&self) -> Option<TextureUse<'_>> {
        self.texture_use(&self.json["normalTexture"])
    }

    /// Scales the tilt that the normal texture gives.
    pub fn normal_strength(&self) -> f32 {
        float(&self.json["normalTexture"]["scale"], 1.0)
    }

    fn texture_use(&self, reference: &Value) -> Option<TextureUse<'_>> {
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

    /// The glow, which any emissive texture multiplies.
    pub fn emission(&self) -> Vec3 {
        floats(&self.json["emissiveFactor"], [0.0; 3]).into()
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

fn linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }
}

pub fn linear_from_srgb(byte: u8) -> f64 {
    linear(f64::from(byte) / 255.0)
}

/// Takes a number from 0 to 1.
pub(crate) fn linear_from_srgb_share(encoded: f32) -> f32 {
    linear(encoded.into()) as f32
}
