//! MTL libraries, turned into glTF materials.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use serde_json::{Value, json};

use super::statement::{Statement, number, statements};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, Linked, MAX_ASSET_BYTES, MAX_TEXT_BYTES, beside};
use crate::material::{CLAMP_TO_EDGE, Material, Texture};
use crate::model::maps::Packer;
use crate::model::{DEFAULT_SLOT, LEFT_OUT, MISSING_TEXTURE, Model, Warnings};
use crate::picture::{Image, Pictures};

/// Each warning counts lines from the top, so a file of nothing but faults would take very long.
const MAX_WARNINGS: usize = 100;
/// The statements other than maps that are read. Those of the specular and ambient terms have no place in glTF.
const VALUES: [&str; 9] = ["kd", "ka", "d", "tr", "ke", "ns", "pr", "pm", "illum"];
/// The maps whose keywords do not start with `map_`.
const BARE_MAPS: [&str; 5] = ["norm", "bump", "disp", "decal", "refl"];

/// The materials that an OBJ file uses, while their libraries are read.
pub struct Library<'a> {
    materials: &'a mut [Material],
    /// The materials that no library has defined yet, by name.
    undefined: BTreeMap<String, usize>,
    has_lost_library: bool,
    warnings: &'a mut Warnings,
    inputs: &'a mut Inputs,
    images: BTreeMap<PathBuf, Image>,
    packer: Packer,
    linked: Linked,
}

/// One material's statements.
struct Definition<'a> {
    start: Statement<'a>,
    /// By keyword. Of one that repeats, the last counts.
    statements: BTreeMap<String, Statement<'a>>,
    /// Blender gives some statements meanings of its own, and says in the first line that it wrote the file.
    is_blenders: bool,
    /// The file has a `map_d` wherever a texture's alpha counts.
    names_cut_outs: bool,
}

/// An `mtllib` statement has one name with spaces in it, or several names.
pub fn library_names<'a>(from: &Path, statement: &Statement<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_library = |word: &str| word.to_ascii_lowercase().trim_matches('"').ends_with(".mtl");
    let is_one = statement.words().nth(1).is_some()
        && (!statement.words().all(is_library) || beside(from, statement.rest).exists());
    is_one.then_some(statement.rest).into_iter().chain(statement.words().filter(move |_| !is_one))
}

fn is_map(keyword: &str) -> bool {
    keyword.starts_with("map_") || BARE_MAPS.contains(&keyword)
}

impl<'a> Library<'a> {
    /// `mesh` is the OBJ file.
    pub fn new(mesh: &Path, Model { materials, warnings, .. }: &'a mut Model, inputs: &'a mut Inputs) -> Self {
        let undefined = materials.iter().map(|material| material.name.clone()).zip(0..).collect();
        let (images, packer) = Default::default();
        Self {
            materials,
            undefined,
            has_lost_library: false,
            warnings,
            linked: Linked::of(mesh, inputs),
            inputs,
            images,
            packer,
        }
    }

    /// A library only gives looks, so whatever is wrong with it is a warning.
    pub fn read(&mut self, from: &Path, name: &str) {
        let path = &self.linked.find(from, name.trim_matches('"'));
        let text = match self.linked.add_file(path).and_then(|real| self.inputs.read_text(&real, MAX_TEXT_BYTES)) {
            Ok(text) => text,
            Err(warning) => {
                self.has_lost_library = true;
                return self.warnings.add(MISSING_TEXTURE, *warning);
            }
        };
        let is_blenders = text.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("# Blender"));
        // Blender has given its version here since 3.3. Old versions left out the `map_d` of many cut-outs.
        let names_cut_outs = is_blenders && text[9..].trim_start().starts_with(|letter: char| letter.is_ascii_digit());
        let (mut definitions, mut slot) = (BTreeMap::<usize, Definition>::new(), None);
        for statement in statements(path, &text) {
            let keyword = &*statement.keyword;
            if keyword == "newmtl" {
                slot = self.undefined.get(statement.rest).copied();
                if let Some(slot) = slot {
                    definitions.entry(slot).or_insert(Definition {
                        start: statement,
                        statements: BTreeMap::new(),
                        is_blenders,
                        names_cut_outs,
                    });
                }
            } else if let Some(definition) = slot.and_then(|slot| definitions.get_mut(&slot))
                && (VALUES.contains(&keyword) || is_map(keyword))
            {
                definition.statements.insert(keyword.to_owned(), statement);
            }
        }
        for (slot, definition) in definitions {
            self.undefined.remove(definition.start.rest);
            self.define(slot, &definition, path);
        }
    }

    /// Warns of the first material that the libraries lack, unless a lost library explains it.
    pub fn finish(self, mesh: &Path) {
        // Exporters give these names to faces that have no material.
        let is_named = |name: &&String| ![DEFAULT_SLOT, "None", "(null)"].contains(&name.as_str());
        if let Some(name) = self.undefined.keys().find(is_named).filter(|_| !self.has_lost_library) {
            let message = format!("uses the material `{name}`, which its MTL files do not define");
            self.warnings.add(MISSING_TEXTURE, *Diagnostic::new(mesh, message));
        }
    }

    fn warn(&mut self, code: &'static str, locate: impl FnOnce() -> Box<Diagnostic>) {
        if self.warnings.len() <= MAX_WARNINGS {
            self.warnings.add(code, *locate());
        }
    }

    fn define(&mut self, slot: usize, definition: &Definition, library: &Path) {
        self.materials[slot].set_surface("baseColorFactor", json!([1.0, 1.0, 1.0, 1.0]));
        for statement in VALUES.iter().filter_map(|keyword| definition.statements.get(*keyword)) {
            let is_sound =
                || statement.words().next().is_some() && statement.words().all(|word| number(word).is_some());
            if self.warnings.len() <= MAX_WARNINGS || is_sound() {
                let outcome = definition.apply_value(statement, &mut self.materials[slot]);
                outcome.unwrap_or_else(|warning| self.warn(MISSING_TEXTURE, || warning));
            }
        }
        for statement in definition.statements.values().filter(|statement| is_map(&statement.keyword)) {
            match definition.texture_key(&statement.keyword) {
                Some(key) => {
                    let outcome = self.apply_map(slot, key, statement, library);
                    outcome.unwrap_or_else(|why| self.warn(MISSING_TEXTURE, || statement.refuse(why)));
                }
                // Exporters repeat the base colour's picture for the ambient term, which loses nothing.
                None if definition.statements.get("map_kd").is_some_and(|base| base.rest == statement.rest) => {}
                None => self.warnings.add_once(LEFT_OUT, &statement.keyword, || {
                    statement.refuse("is left out, since glTF's materials have no such map")
                }),
            }
        }

        // A colour multiplies its map. But Blender shows the map alone, and others write black beside one.
        let material = &mut self.materials[slot];
        let color = material.base_color();
        if material.base_color_texture().is_some() && (definition.is_blenders || color.truncate() == Vec3::ZERO) {
            material.set_surface("baseColorFactor", json!([1.0, 1.0, 1.0, color.w]));
        }
        if material.emissive_texture().is_some() && material.emission() == Vec3::ZERO {
            material.json["emissiveFactor"] = json!([1.0, 1.0, 1.0]);
        }
        let pictures = Pictures { decoders: &self.inputs.decoders, linked: &self.linked };
        for loss in self.packer.pack(material, !definition.names_cut_outs, pictures) {
            self.warn(LEFT_OUT, || definition.start.refuse(loss));
        }
    }

    fn apply_map(
        &mut self,
        slot: usize,
        key: &str,
        statement: &Statement,
        library: &Path,
    ) -> std::result::Result<(), String> {
        let (options, name) = MapOptions::read(statement.rest);
        let path = self.linked.find(library, name.trim_matches('"'));
        if !self.images.contains_key(&path) {
            let bytes = self.linked.add_file(&path).and_then(|real| self.inputs.read(&real, MAX_ASSET_BYTES));
            let pictures = Pictures { decoders: &self.inputs.decoders, linked: &self.linked };
            let image = pictures.image(&bytes.map_err(|why| why.to_string())?);
            self.images.insert(path.clone(), image.map_err(|why| format!("{}: {why}", path.display()))?);
        }
        let material = &mut self.materials[slot];
        let sampler =
            if options.is_clamped { json!({ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }) } else { json!({}) };
        let mut reference = options.placement();
        reference["index"] = material.textures.len().into();
        material.textures.push(Texture { image: self.images[&path].clone(), sampler });
        if matches!(key, "normalTexture" | "bumpTexture") && options.strength != 1.0 {
            reference["scale"] = options.strength.into();
        }
        if key == "baseColorTexture" {
            material.set_surface(key, reference)
        } else {
            material.json[key] = reference
        }
        Ok(())
    }
}

impl Definition<'_> {
    /// Gives the member of a material that takes this map. [`Packer`] knows those that glTF lacks.
    fn texture_key(&self, keyword: &str) -> Option<&'static str> {
        Some(match (keyword, self.is_blenders) {
            ("map_kd", _) => "baseColorTexture",
            ("map_d", _) => "opacityTexture",
            ("map_ke", _) => "emissiveTexture",
            ("norm", _) | ("map_bump", true) => "normalTexture",
            ("map_bump" | "bump", _) => "bumpTexture",
            ("map_pr", _) | ("map_ns", true) => "roughnessTexture",
            ("map_pm", _) | ("map_refl" | "refl", true) => "metallicTexture",
            _ => return None,
        })
    }

    /// Takes the statements in the order of [`VALUES`], so that `Pr` and `Pm` win over the older ways to say the same.
    fn apply_value(&self, statement: &Statement, material: &mut Material) -> Result<()> {
        const BRIGHTEST: f32 = 1e6;
        let at_most = |most: f32| move |number: f32| if number > 0.0 { number.min(most) } else { 0.0 };
        let unit = at_most(1.0);
        let number = || statement.numbers::<1>(1).map(|([number], _)| number);
        // One number is a grey.
        let color = || statement.numbers(1).map(|(rgb, count)| if count < 3 { [rgb[0]; 3] } else { rgb });
        // Blender writes the metalness as the ambient colour, and turns reflections on if there is any.
        let reflects = || self.statements.get("illum").is_some_and(|model| matches!(model.rest, "3" | "6"));
        match &*statement.keyword {
            "kd" => {
                let [red, green, blue] = color()?.map(unit);
                material.set_surface("baseColorFactor", json!([red, green, blue, 1.0]));
            }
            "ka" if self.is_blenders && reflects() => material.set_surface("metallicFactor", unit(number()?).into()),
            keyword @ ("d" | "tr") => {
                let opacity = if keyword == "d" { unit(number()?) } else { 1.0 - unit(number()?) };
                // Exporters disagree on which way `Tr` counts, and none means a wholly invisible material.
                if opacity > 0.0 && opacity < 1.0 && material.base_color().w == 1.0 {
                    material.set_surface("baseColorFactor", json!(material.base_color().with_w(opacity).to_array()));
                    material.json["alphaMode"] = "BLEND".into();
                }
            }
            "ke" => material.json["emissiveFactor"] = json!(color()?.map(at_most(BRIGHTEST))),
            // The inverse of how Blender writes a roughness.
            "ns" => material.set_surface("roughnessFactor", (1.0 - unit(number()? / 1000.0).sqrt()).into()),
            "pr" => material.set_surface("roughnessFactor", unit(number()?).into()),
            "pm" => material.set_surface("metallicFactor", unit(number()?).into()),
            _ => {}
        }
        Ok(())
    }
}

/// What stands before a map's file name, such as `-s 4 4 1 -clamp on`.
struct MapOptions {
    scale: [f32; 2],
    offset: [f32; 2],
    strength: f32,
    is_clamped: bool,
}

impl MapOptions {
    /// Also gives the file name.
    fn read(mut rest: &str) -> (Self, &str) {
        let mut options = Self { scale: [1.0; 2], offset: [0.0; 2], strength: 1.0, is_clamped: false };
        let (mut option, mut place) = (String::new(), 0);
        while let Some((word, after)) = rest.split_once(char::is_whitespace) {
            let word = word.to_ascii_lowercase();
            let value = word.parse::<f32>().ok().filter(|value| value.is_finite());
            let is_value = value.is_some() || ["on", "off", "r", "g", "b", "m", "l", "z"].contains(&&*word);
            if is_value && !option.is_empty() {
                match (&*option, place, value) {
                    ("-s", 0..2, Some(value)) => options.scale[place] = value,
                    ("-o", 0..2, Some(value)) => options.offset[place] = value,
                    ("-bm", 0, Some(value)) => options.strength = value,
                    ("-clamp", 0, _) => options.is_clamped = word == "on",
                    _ => {}
                }
                place += 1;
            } else if word.starts_with('-') {
                (option, place) = (word, 0);
            } else {
                break;
            }
            rest = after.trim_start();
        }
        (options, rest)
    }

    /// Gives a glTF texture reference without its index.
    fn placement(&self) -> Value {
        if (self.scale, self.offset) == ([1.0; 2], [0.0; 2]) {
            return json!({});
        }
        // glTF counts V from the top, so its offset is where the picture's top left corner goes.
        let offset = [self.offset[0].into(), 1.0 - f64::from(self.offset[1]) - f64::from(self.scale[1])];
        json!({ "extensions": { "KHR_texture_transform": { "offset": offset, "scale": self.scale } } })
    }
}
