//! An FBX file's materials. ufbx gives each modelling tool's shader in the same physical terms.

use serde_json::{Value, json};
use ufbx::{Exporter, Material, MaterialMap, Mesh, Scene, ShaderType, Texture, WrapMode};

use super::Gltf;

const REPEAT: u32 = 10497;
const CLAMP: u32 = 33071;

fn number(map: &MaterialMap) -> Option<f64> {
    Some(map.value_vec4.x).filter(|number| map.has_value && number.is_finite())
}

/// Gives a colour times its factor. A texture takes the colour's place.
fn color(map: &MaterialMap, factor: &MaterialMap, default: f64) -> [f64; 3] {
    let rgb = match map.value_vec4 {
        _ if map.texture.is_some() => [1.0; 3],
        value if map.has_value => [value.x, value.y, value.z],
        _ => [default; 3],
    };
    rgb.map(|part| part * number(factor).unwrap_or(1.0)).map(|part| if part > 0.0 { part.min(1e6) } else { 0.0 })
}

fn opacity(material: &Material) -> f64 {
    let stated = material.element.props.find_prop("Opacity").map(|property| property.value_vec4.x);
    let (tint, factor) = (material.fbx.transparency_color.value_vec4, material.fbx.transparency_factor.value_vec4.x);
    let opacity = number(&material.pbr.opacity).or(stated).unwrap_or(1.0 - factor * (tint.x + tint.y + tint.z) / 3.0);
    // Exporters disagree on which way transparency counts, and none means a wholly invisible material.
    if opacity > 0.0 { opacity.min(1.0) } else { 1.0 }
}

/// Gives a `KHR_texture_transform`.
fn tiling(ufbx::Transform { translation, rotation, scale }: ufbx::Transform, exporter: Exporter) -> Value {
    let (mut angle, mut scale) = (2.0 * libm::atan2(rotation.z, rotation.w), [scale.x, scale.y]);
    // Blender writes the inverses of both, and puts radians where FBX has degrees.
    if exporter == Exporter::BlenderBinary {
        (angle, scale) = (-angle.to_degrees(), scale.map(f64::recip));
    }
    // glTF counts V from the top, so its offset is where the picture's top left corner goes.
    let offset = [translation.x - libm::sin(angle) * scale[1], 1.0 - translation.y - libm::cos(angle) * scale[1]];
    if !offset.iter().chain(&scale).all(|&number| (number as f32).is_finite()) {
        return json!({});
    }
    json!({ "offset": offset, "rotation": angle, "scale": scale })
}

impl Gltf {
    /// `mesh` is the first that wears the material. Textures name its UV sets.
    pub(super) fn material(&mut self, scene: &Scene, material: &Material, mesh: &Mesh) -> usize {
        if let Some(&known) = self.materials.get(&material.element.typed_id) {
            return known;
        }
        let (pbr, fbx, alpha) = (&material.pbr, &material.fbx, opacity(material));
        let [red, green, blue] = color(&pbr.base_color, &pbr.base_factor, 0.8).map(|part| part.min(1.0));
        let mut entry = json!({
            "name": &*material.element.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, alpha],
                "roughnessFactor": number(&pbr.roughness).unwrap_or(0.9).clamp(0.0, 1.0),
                "metallicFactor": number(&pbr.metalness).unwrap_or(0.0).clamp(0.0, 1.0),
            },
            "emissiveFactor": color(&pbr.emission_color, &pbr.emission_factor, 0.0),
        });

        // The texture on a Phong shader's shininess is no roughness, unless Blender put it there.
        let roughness = if material.shader_type == ShaderType::FbxPhong { &[][..] } else { &[&pbr.roughness] };
        let maps: [(&str, &[&MaterialMap]); 7] = [
            ("baseColorTexture", &[&pbr.base_color]),
            ("opacityTexture", &[&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor]),
            ("normalTexture", &[&pbr.normal_map]),
            ("bumpTexture", &[&fbx.bump]),
            ("emissiveTexture", &[&pbr.emission_color]),
            ("roughnessTexture", roughness),
            ("metallicTexture", &[&pbr.metalness]),
        ];
        let mut used = Vec::new();
        for (key, sources) in maps {
            let Some(texture) = sources.iter().find_map(|map| map.texture.as_deref()) else { continue };
            let Some(reference) = self.add_texture(scene, texture, mesh) else { continue };
            let owner = if key == "baseColorTexture" { &mut entry["pbrMetallicRoughness"] } else { &mut entry };
            owner[key] = reference;
            // Of a layered texture, only the first file is kept.
            used.extend((texture.file_textures.len() == 1).then_some(texture.element.typed_id));
        }
        if entry.get("normalTexture").is_some()
            && material.shader_type == ShaderType::BlenderPhong
            && let Some(strength) = number(&fbx.bump_factor)
        {
            entry["normalTexture"]["scale"] = strength.into();
        }
        let unused = material.textures.iter().filter(|link| !used.contains(&link.texture.element.typed_id));
        entry["leftOut"] = unused.map(|link| format!("a texture on `{}`", link.material_prop)).collect();

        let index = self.add("materials", entry);
        *self.materials.entry(material.element.typed_id).or_insert(index)
    }

    /// Gives a material's reference to it, unless it has no file.
    fn add_texture(&mut self, scene: &Scene, texture: &Texture, mesh: &Mesh) -> Option<Value> {
        let texture: &Texture = texture.file_textures.first().filter(|texture| texture.has_file)?;
        let file = scene.texture_files.get(texture.file_index as usize)?;
        // Blender embeds pictures from different folders under one name, which ufbx takes for one file.
        let content: &[u8] = if texture.content.is_empty() { &file.content } else { &texture.content };
        let key = (texture.file_index, content.as_ptr().addr());
        if !self.images.contains_key(&key) {
            let name =
                if file.relative_filename.is_empty() { &file.absolute_filename } else { &file.relative_filename };
            let image = match content {
                [] => json!({ "uri": &**name }),
                content => json!({ "name": &**name, "bufferView": self.add_view(content) }),
            };
            let index = self.add("images", image);
            self.images.insert(key, index);
        }
        let mut entry = json!({ "source": self.images[&key] });
        let wraps = [texture.wrap_u, texture.wrap_v].map(|wrap| if wrap == WrapMode::Clamp { CLAMP } else { REPEAT });
        if wraps != [REPEAT; 2] {
            entry["sampler"] = self.add("samplers", json!({ "wrapS": wraps[0], "wrapT": wraps[1] })).into();
        }

        let mut reference = json!({ "index": self.add("textures", entry) });
        let mut sets = mesh.uv_sets.iter().take(super::geometry::UV_SETS);
        if let Some(set @ 1..) = sets.position(|set| *set.name == *texture.uv_set) {
            reference["texCoord"] = set.into();
        }
        if texture.has_uv_transform {
            reference["extensions"]["KHR_texture_transform"] = tiling(texture.uv_transform, scene.metadata.exporter);
        }
        Some(reference)
    }
}
