//! A glTF file's materials, each made self-contained.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Deserialize;
use serde_json::{Value, json};
use splinelay_core::limits::MAX_SLOTS;

use super::document::Document;
use crate::diagnostic::Result;
use crate::files::Inputs;
use crate::material::{Image, Material, Texture, retain_texture_references};
use crate::model::maps::Packer;
use crate::model::{DEFAULT_SLOT, LEFT_OUT, MISSING_TEXTURE, Model, too_many_materials};
use crate::text::check_name;

/// Reads each material and image once, when first used.
#[derive(Default)]
pub struct Slots {
    slots: BTreeMap<Option<usize>, usize>,
    images: BTreeMap<usize, Option<Image>>,
    packer: Packer,
}

impl Slots {
    /// The slot in `model` of the file's material number `index`.
    pub fn slot(
        &mut self,
        document: &Document,
        index: Option<usize>,
        model: &mut Model,
        inputs: &mut Inputs,
    ) -> Result<usize> {
        if let Some(&slot) = self.slots.get(&index) {
            return Ok(slot);
        }
        if self.slots.len() == MAX_SLOTS {
            return Err(document.error("materials", too_many_materials()));
        }
        let material = match index {
            Some(index) => self.material(document, index, model, inputs)?,
            None => Material::plain(DEFAULT_SLOT),
        };
        model.materials.push(material);
        self.slots.insert(index, model.materials.len() - 1);
        Ok(model.materials.len() - 1)
    }

    fn material(
        &mut self,
        document: &Document,
        index: usize,
        model: &mut Model,
        inputs: &mut Inputs,
    ) -> Result<Material> {
        let mut members = document.get(&document.root.materials, "materials", index)?.clone();
        let name = members.remove("name");
        let name = name.as_ref().and_then(Value::as_str).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| format!("material_{index}"), str::to_owned);
        let key = format!("materials[{index}]");
        check_name(&name).map_err(|why| document.error(&key, why))?;
        let place = (key.as_str(), name.as_str());
        let mut losses =
            members.remove("leftOut").and_then(|list| Vec::<String>::deserialize(list).ok()).unwrap_or_default();
        // Other extensions may point at parts of the file that an export will not have.
        if let Some(Value::Object(extensions)) = members.get_mut("extensions") {
            let is_kept = |name: &str| name.starts_with("KHR_materials_");
            losses
                .extend(extensions.keys().filter(|name| !is_kept(name)).map(|name| format!("the extension `{name}`")));
            extensions.retain(|name, _| is_kept(name));
        }
        document.leave_out(losses, place, &mut model.warnings);
        let mut json = Value::Object(members);
        gltf::json::Material::deserialize(&json).map_err(|why| document.named_error(place, why.to_string()))?;

        let mut textures = Vec::new();
        retain_texture_references(&mut json, &mut |reference| {
            let index = reference["index"].as_u64().unwrap_or(u64::MAX) as usize;
            let texture = self.texture(document, index, inputs).unwrap_or_else(|warning| {
                model.warnings.add(MISSING_TEXTURE, *warning);
                None
            });
            reference["index"] = textures.len().into();
            texture.map(|texture| textures.push(texture)).is_some()
        });
        let mut material = Material { name, json, textures };
        if document.is_fbx {
            if material.base_color().w < 1.0 {
                material.json["alphaMode"] = "BLEND".into();
            }
            for loss in self.packer.pack(&mut material, false, document.pictures()) {
                model.warnings.add(LEFT_OUT, *document.error("", loss));
            }
        }
        Ok(material)
    }

    /// None if its image has been warned about already.
    fn texture(&mut self, document: &Document, index: usize, inputs: &mut Inputs) -> Result<Option<Texture>> {
        let texture = document.get(&document.root.textures, "textures", index)?;
        let source = texture["source"].as_u64().or(texture["extensions"]["EXT_texture_webp"]["source"].as_u64());
        let source =
            source.ok_or_else(|| document.error(format!("textures[{index}]"), "has no PNG, JPEG or WebP image"))?;
        let sampler = match texture["sampler"].as_u64() {
            Some(sampler) => {
                let sampler = document.get(&document.root.samplers, "samplers", sampler as usize)?;
                // A sampler with an unknown filter or wrap does not serialise.
                serde_json::to_value(sampler).unwrap_or(json!({}))
            }
            None => json!({}),
        };
        let source = source as usize;
        let image = match self.images.entry(source) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                // It stays `None` if reading fails.
                let image = place.insert(None);
                *image = Some(read_image(document, source, inputs)?);
                image
            }
        };
        Ok(image.clone().map(|image| Texture { image, sampler }))
    }
}

fn read_image(document: &Document, index: usize, inputs: &mut Inputs) -> Result<Image> {
    let image = document.get(&document.root.images, "images", index)?;
    let name = image.uri.as_ref().or(image.name.as_ref()).map_or("", String::as_str);
    let error = |why: String| document.named_error((&format!("images[{index}]"), name), why);
    match (&image.uri, image.buffer_view) {
        (Some(uri), _) => {
            let bytes = document.reserve(uri).and_then(|()| document.fetch(uri, inputs));
            bytes.and_then(|bytes| document.pictures().image(&bytes)).map_err(error)
        }
        (None, Some(view)) => {
            let (bytes, _) = document.view(view.value())?;
            document.linked.add(bytes.len() as u64).and_then(|()| document.pictures().image(bytes)).map_err(error)
        }
        (None, None) => Err(error("has neither a `uri` nor a `bufferView`".to_owned())),
    }
}
