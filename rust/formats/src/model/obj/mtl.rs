//! MTL libraries, turned into glTF materials.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::statement::{Statement, statements};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, Linked, MAX_TEXT_BYTES, beside};
use crate::material::{Image, Material};
use crate::model::Model;

/// The materials that an OBJ file uses, while their libraries are read.
pub struct Library<'a> {
    materials: &'a mut [Material],
    warnings: &'a mut Vec<Diagnostic>,
    inputs: &'a mut Inputs,
    /// Each with whether it has transparency.
    images: BTreeMap<PathBuf, (Image, bool)>,
    /// By slot, the keywords of the maps that it has. One that repeats is left out.
    maps: BTreeSet<(usize, String)>,
    linked: Linked,
}

/// An `mtllib` statement has one name with spaces in it, or several names.
pub fn library_names<'a>(from: &Path, statement: &Statement<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_library = |word: &str| word.to_ascii_lowercase().trim_matches('"').ends_with(".mtl");
    let is_one = statement.words().nth(1).is_some()
        && (!statement.words().all(is_library) || beside(from, statement.rest).exists());
    is_one.then_some(statement.rest).into_iter().chain(statement.words().filter(move |_| !is_one))
}

impl<'a> Library<'a> {
    /// `mesh` is the OBJ file.
    pub fn new(mesh: &Path, Model { materials, warnings, .. }: &'a mut Model, inputs: &'a mut Inputs) -> Self {
        let (images, maps) = Default::default();
        Self { materials, warnings, linked: Linked::of(mesh, inputs), inputs, images, maps }
    }

    /// Exporters often write the path that a file had on the artist's computer. It is then looked for beside `from`.
    fn find(&self, from: &Path, name: &str) -> PathBuf {
        let path = beside(from, name.trim_matches('"'));
        let is_usable = |path: &PathBuf| self.linked.reach.admit(path).is_ok() && path.exists();
        let near = || Some(beside(from, path.file_name()?.to_str()?)).filter(is_usable);
        if is_usable(&path) { path } else { near().unwrap_or(path) }
    }

    /// A library only gives looks, so whatever is wrong with it is a warning.
    pub fn read(&mut self, from: &Path, name: &str) {
        let path = &self.find(from, name);
        let text = match self.linked.add_file(path).and_then(|real| self.inputs.read_text(&real, MAX_TEXT_BYTES)) {
            Ok(text) => text,
            Err(warning) => return self.warnings.push(*warning),
        };
        let slots: BTreeMap<String, usize> = self.materials.iter().map(|m| m.name.clone()).zip(0..).collect();
        let mut slot = None;
        for statement in statements(path, &text) {
            if statement.keyword == "newmtl" {
                slot = slots.get(statement.rest).copied();
                if let Some(slot) = slot {
                    self.materials[slot].set_surface("baseColorFactor", json!([1.0, 1.0, 1.0, 1.0]));
                }
            } else if let Some(Err(warning)) = slot.map(|slot| self.apply(slot, &statement, path)) {
                self.warnings.push(*warning);
                // Each warning counts lines from the top, so a file of nothing but faults would take very long.
                if self.warnings.len() > 100 {
                    return;
                }
            }
        }
    }

    fn apply(&mut self, slot: usize, statement: &Statement, path: &Path) -> Result<()> {
        let unit = |number: f32| if number > 0.0 { number.min(1.0) } else { 0.0 };
        let number = || statement.numbers::<1>(1).map(|([number], _)| number);
        // One number is a grey.
        let color = || statement.numbers(1).map(|(rgb, count)| if count < 3 { [rgb[0]; 3] } else { rgb }.map(unit));
        let material = &mut self.materials[slot];
        match &*statement.keyword {
            "kd" => {
                let [red, green, blue] = color()?;
                material.set_surface("baseColorFactor", json!([red, green, blue, material.base_color().w]));
            }
            keyword @ ("d" | "tr") => {
                let opacity = if keyword == "d" { unit(number()?) } else { 1.0 - unit(number()?) };
                // Exporters disagree on which way `Tr` counts, and none means a wholly invisible material.
                if opacity > 0.0 && opacity < 1.0 {
                    material.set_surface("baseColorFactor", json!(material.base_color().with_w(opacity).to_array()));
                    material.json["alphaMode"] = "BLEND".into();
                }
            }
            "ke" => material.json["emissiveFactor"] = json!(color()?),
            // The inverse of how Blender writes a roughness.
            "ns" => material.set_surface("roughnessFactor", (1.0 - unit(number()? / 1000.0).sqrt()).into()),
            "pr" => material.set_surface("roughnessFactor", unit(number()?).into()),
            "pm" => material.set_surface("metallicFactor", unit(number()?).into()),
            keyword @ ("map_kd" | "norm" | "map_ke") if self.maps.contains(&(slot, keyword.to_owned())) => {}
            "map_kd" => {
                let (image, has_transparency) = self.image(slot, statement, path)?;
                let material = &mut self.materials[slot];
                if has_transparency && material.json.get("alphaMode").is_none() {
                    material.json["alphaMode"] = "MASK".into();
                }
                let reference = material.add_texture(image);
                material.set_surface("baseColorTexture", reference);
            }
            keyword @ ("norm" | "map_ke") => {
                let (image, _) = self.image(slot, statement, path)?;
                let material = &mut self.materials[slot];
                material.json[if keyword == "norm" { "normalTexture" } else { "emissiveTexture" }] =
                    material.add_texture(image);
            }
            _ => {}
        }
        Ok(())
    }

    fn image(&mut self, slot: usize, statement: &Statement, library: &Path) -> Result<(Image, bool)> {
        let path = self.find(library, without_options(statement.rest));
        if !self.images.contains_key(&path) {
            let image = self.linked.add_file(&path).and_then(|real| Image::read(&real, self.inputs));
            let image = image.map_err(|why| statement.refuse(why.to_string()))?;
            self.images.insert(path.clone(), (image.clone(), has_transparency(&image)));
        }
        self.maps.insert((slot, statement.keyword.to_string()));
        Ok(self.images[&path].clone())
    }
}

/// Skips options such as `-s 1 1 1` and `-clamp on` before a file name.
fn without_options(mut rest: &str) -> &str {
    let mut in_option = false;
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_value = word.parse::<f32>().is_ok() || ["on", "off", "r", "g", "b", "m", "l", "z"].contains(&word);
        if !(word.starts_with('-') || in_option && is_value) {
            break;
        }
        (in_option, rest) = (true, after.trim_start());
    }
    rest
}

/// MTL cannot say that a texture has holes, as leaves and nets do, so the PNG's header decides.
fn has_transparency(image: &Image) -> bool {
    const COLOR_TYPE: usize = 25;
    const ALPHA_BIT: u8 = 4;
    let mut header = image.bytes.windows(4).take_while(|&name| name != b"IDAT");
    image.mime_type == "image/png"
        && (image.bytes.get(COLOR_TYPE).is_some_and(|kind| kind & ALPHA_BIT != 0) || header.any(|name| name == b"tRNS"))
}
