//! Packs the maps of an MTL or FBX material into the textures that glTF has.
//!
//! Those formats give opacity, roughness, metalness and bumps a picture each. Their readers put these into the
//! material as `opacityTexture`, `roughnessTexture`, `metallicTexture` and `bumpTexture`. glTF wants the opacity in the
//! base colour's alpha, and the roughness and the metalness in the green and the blue of one picture.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::material::{Material, Texture};
use crate::picture::{Image, Pictures, Pixels};

const SURFACE: &str = "pbrMetallicRoughness";
const WHITE: [u8; 4] = [u8::MAX; 4];

/// A texture, and how a material lays it on the mesh.
#[derive(Clone)]
struct Map {
    texture: Texture,
    /// A glTF texture reference without its index.
    placement: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Job {
    /// Finds holes in a base colour that has no opacity map.
    Holes,
    Opacity,
    Surface,
    Bumps,
}

/// What a job gives: a new picture if one is needed, and glTF's `alphaMode` if the result is not opaque.
type Outcome = Result<(Option<Image>, Option<&'static str>), String>;

/// A job, and the addresses of its pictures' bytes.
type JobKey = (Job, [Option<*const u8>; 2]);

/// Does each job once, however many materials share its pictures.
#[derive(Default)]
pub(super) struct Packer {
    /// The pictures are kept here so that no others can take their addresses.
    done: HashMap<JobKey, ([Option<Image>; 2], Outcome)>,
}

impl Packer {
    /// Gives a sentence for each map that is left out. With `finds_holes`, a base colour's alpha needs no opacity map.
    pub fn pack(&mut self, material: &mut Material, finds_holes: bool, pictures: Pictures) -> Vec<String> {
        let outcomes = [
            ("opacity map", self.pack_opacity(material, finds_holes, pictures)),
            ("roughness or metalness map", self.pack_surface(material, pictures)),
            ("bump map", self.pack_bumps(material, pictures)),
        ];
        material.drop_unused_textures();
        spread_glow(material);
        let sentence = |(what, outcome): (&str, Result<(), String>)| {
            outcome.err().map(|why| format!("the {what} of `{}` is left out, since it {why}", material.name))
        };
        outcomes.into_iter().filter_map(sentence).collect()
    }

    fn pack_opacity(&mut self, material: &mut Material, finds_holes: bool, pictures: Pictures) -> Result<(), String> {
        let opacity = take(material, "opacityTexture");
        let color = map_of(material, &material.json[SURFACE]["baseColorTexture"]);
        let job = match (&color, &opacity) {
            (_, Some(_)) => Job::Opacity,
            (Some(color), None) if finds_holes && color.texture.image.may_have_alpha() => Job::Holes,
            _ => return Ok(()),
        };
        let (image, Some(mode)) = self.run(job, [&color, &opacity], pictures)? else { return Ok(()) };
        if let Some((image, map)) = image.zip(color.or(opacity)) {
            material.json[SURFACE]["baseColorTexture"] = add(material, map, image);
        }
        if material.json.get("alphaMode").is_none() {
            material.json["alphaMode"] = mode.into();
        }
        // Leaves and nets are single sheets, which a modelling tool shows from both sides.
        if job == Job::Opacity {
            material.json["doubleSided"] = true.into();
        }
        Ok(())
    }

    fn pack_surface(&mut self, material: &mut Material, pictures: Pictures) -> Result<(), String> {
        let (roughness, metalness) = (take(material, "roughnessTexture"), take(material, "metallicTexture"));
        let Some(map) = roughness.clone().or(metalness.clone()) else { return Ok(()) };
        let (Some(image), _) = self.run(Job::Surface, [&roughness, &metalness], pictures)? else { return Ok(()) };
        material.json[SURFACE]["metallicRoughnessTexture"] = add(material, map, image);
        // In glTF a factor multiplies its texture, where here the texture takes its place.
        for (factor, _) in
            [("roughnessFactor", roughness), ("metallicFactor", metalness)].iter().filter(|it| it.1.is_some())
        {
            material.set_surface(factor, 1.0.into());
        }
        Ok(())
    }

    /// Many exporters call a normal map a bump map.
    fn pack_bumps(&mut self, material: &mut Material, pictures: Pictures) -> Result<(), String> {
        let Some(map) = take(material, "bumpTexture") else { return Ok(()) };
        if let Some(normals) = map_of(material, &material.json["normalTexture"]) {
            let is_same = normals.texture.image == map.texture.image;
            return if is_same { Ok(()) } else { Err("has a normal map too".to_owned()) };
        }
        self.run(Job::Bumps, [&Some(map.clone()), &None], pictures)?;
        let image = map.texture.image.clone();
        material.json["normalTexture"] = add(material, map, image);
        Ok(())
    }

    fn run(&mut self, job: Job, maps: [&Option<Map>; 2], pictures: Pictures) -> Outcome {
        if let [Some(first), Some(second)] = maps
            && first.placement != second.placement
        {
            return Err("is tiled unlike the map that it must share a glTF texture with".to_owned());
        }
        let images = maps.map(|map| map.as_ref().map(|map| map.texture.image.clone()));
        let addresses = images.each_ref().map(|image| image.as_ref().map(|image| image.bytes.as_ptr()));
        let work = || (images.clone(), outcome(job, images, pictures));
        self.done.entry((job, addresses)).or_insert_with(work).1.clone()
    }
}

fn outcome(job: Job, [first, second]: [Option<Image>; 2], pictures: Pictures) -> Outcome {
    let decode = |image: &Option<Image>| match image {
        Some(image) => pictures.pixels(&image.bytes),
        None => Ok(Pixels::filled(WHITE)),
    };
    let pixels = decode(&first)?;
    match job {
        Job::Holes => {
            // Some tools fill an alpha channel that they do not use with zeros.
            let holes = pixels.rgba.iter().filter(|pixel| pixel[3] < 128).count();
            Ok((None, (1..pixels.rgba.len()).contains(&holes).then_some("MASK")))
        }
        Job::Opacity if first == second && !(pixels.is_opaque() && pixels.is_grey()) => Ok((None, alpha_mode(&pixels))),
        Job::Opacity => {
            // An opacity map is its alpha, or else its grey. A picture in colour that has no alpha is opaque.
            let mask = decode(&second)?;
            let channel = if mask.is_opaque() && mask.is_grey() { 0 } else { 3 };
            let packed = pixels.combine(&mask, |[red, green, blue, _], mask| [red, green, blue, mask[channel]]);
            Ok(alpha_mode(&packed).map_or((None, None), |mode| (Some(packed.to_png()), Some(mode))))
        }
        // A grey picture is the same in each channel, and one that is packed already has these two in their places.
        Job::Surface => {
            let packed = pixels.combine(&decode(&second)?, |rough, metal| [u8::MAX, rough[1], metal[2], u8::MAX]);
            Ok((Some(packed.to_png()), None))
        }
        Job::Bumps if pixels.is_grey() => Err("holds heights; bake it to a normal map".to_owned()),
        Job::Bumps => Ok((None, None)),
    }
}

/// A cut-out is nearly all solid or clear, apart from its edges. Glass and smoke lie between, and need blending.
fn alpha_mode(pixels: &Pixels) -> Option<&'static str> {
    let between = pixels.rgba.iter().filter(|pixel| (32..224).contains(&pixel[3])).count();
    let has_holes = pixels.rgba.iter().any(|pixel| pixel[3] < 128);
    if 4 * between > pixels.rgba.len() { Some("BLEND") } else { has_holes.then_some("MASK") }
}

/// glTF's glow is a colour of at most 1, times a strength.
fn spread_glow(material: &mut Material) {
    let glow = material.emission();
    if glow.max_element() > 1.0 {
        material.json["emissiveFactor"] = json!((glow / glow.max_element()).to_array());
        material.json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = glow.max_element().into();
    }
}

fn map_of(material: &Material, reference: &Value) -> Option<Map> {
    let mut placement = reference.as_object()?.clone();
    let texture = material.textures.get(placement.remove("index")?.as_u64()? as usize)?.clone();
    Some(Map { texture, placement: placement.into() })
}

fn take(material: &mut Material, key: &str) -> Option<Map> {
    let reference = material.json.as_object_mut()?.remove(key)?;
    map_of(material, &reference)
}

/// Gives a reference to `image`, which lies on the mesh as `map` does.
fn add(material: &mut Material, Map { texture, mut placement }: Map, image: Image) -> Value {
    placement["index"] = material.textures.len().into();
    material.textures.push(Texture { image, ..texture });
    placement
}
