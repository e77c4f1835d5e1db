//! A scene's meshes, materials and actor classes, and the handles by which the core knows them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec3;
use splinelay_core::settings::{Fill, FillKind, Handle, Loft, Opacity, Reference};
use splinelay_core::{HullWarning, Mesh, MeshDef, MeshPart, Slot, Space, World};

use super::Warning;
use super::document::{Document, Value, members};
use super::limits::MeshTally;
use super::look::Look;
use crate::diagnostic::{Result, suggest};
use crate::files::{Inputs, beside};
use crate::material::{Alpha, Material};
use crate::model::{DEFAULT_SLOT, Model, Part, Pick};
use crate::preset::{AXES, Names, PIVOTS, keeps_place};

#[derive(Debug)]
pub struct MeshAsset {
    pub name: String,
    pub collision_profile: String,
    /// As the file has it. Instance transforms include the mesh's scale, forward axis and pivot.
    pub model: Arc<Model>,
    pub core: Arc<Mesh>,
}

/// A handle is a place in one of these lists, counted from 1.
#[derive(Debug, Default)]
pub struct Assets {
    meshes: Vec<MeshAsset>,
    materials: Vec<Material>,
    classes: Vec<String>,
}

impl Assets {
    pub fn mesh(&self, handle: Handle) -> &MeshAsset {
        &self.meshes[handle as usize - 1]
    }

    pub fn meshes(&self) -> &[MeshAsset] {
        &self.meshes
    }

    pub fn material(&self, handle: Handle) -> &Material {
        &self.materials[handle as usize - 1]
    }

    pub fn class(&self, handle: Handle) -> &str {
        &self.classes[handle as usize - 1]
    }
}

/// The meshes of one file, by name.
pub type MeshNames = BTreeMap<String, Arc<Mesh>>;

/// What the names of meshes and materials mean in one spline.
pub struct SceneNames<'a, 'b> {
    pub assets: &'a mut AssetReader<'b>,
    /// The scene, and then the spline's presets from the nearest.
    pub files: Vec<(&'a Document<'a>, &'a MeshNames)>,
}

impl Names for SceneNames<'_, '_> {
    /// A mesh's name is looked up first in the file that uses it. An empty one is none.
    fn mesh(&mut self, written: Value) -> Result<Option<Arc<Mesh>>> {
        let name = written.text()?;
        let own = self.files.iter().filter(|(file, _)| std::ptr::addr_eq(*file, written.document));
        match own.chain(&self.files).find_map(|(_, meshes)| meshes.get(name)) {
            Some(mesh) => Ok(Some(mesh.clone())),
            None if name.is_empty() => Ok(None),
            None => {
                let hint = suggest(name, self.files.iter().flat_map(|(_, meshes)| meshes.keys()).map(String::as_str));
                Err(written.error(format!("no mesh under [meshes] is named `{name}`; {hint}")))
            }
        }
    }

    fn material(&mut self, name: Value, meshes: &[Arc<Mesh>]) -> Result<Handle> {
        Ok(self.assets.material(name.text()?, meshes))
    }

    fn class(&mut self, name: Value) -> Result<Handle> {
        Ok(self.assets.class(name.text()?))
    }
}

/// Fills [`Assets`] while a scene and its presets are read.
pub struct AssetReader<'a> {
    world: World,
    pub inputs: &'a mut Inputs,
    pub assets: Assets,
    pub warnings: Vec<Warning>,
    /// The file that was read first, which is the scene, wins.
    looks: BTreeMap<String, Look>,
    /// Two kits may each have a material called `colormap`.
    materials_by_name: BTreeMap<String, Vec<Handle>>,
    classes_by_name: BTreeMap<String, Handle>,
    models: BTreeMap<(PathBuf, Option<String>, bool), Arc<Model>>,
    tally: MeshTally,
}

/// A mesh whose file has been read, and of which the core has no copy yet.
struct MeshDraft<'a> {
    name: &'a str,
    table: Value<'a>,
    /// Its `file` or its `box`.
    origin: Value<'a>,
    def: MeshDef,
    model: Arc<Model>,
    collision_profile: &'a str,
}

impl<'a> AssetReader<'a> {
    pub fn new(world: World, inputs: &'a mut Inputs) -> Self {
        let (assets, warnings, looks, materials_by_name, classes_by_name, models, tally) = Default::default();
        Self { world, inputs, assets, warnings, looks, materials_by_name, classes_by_name, models, tally }
    }

    /// Reads the `materials` and `meshes` of a scene or a preset.
    pub fn read_file<'v>(&mut self, root: Value<'v>, scene: Value<'v>) -> Result<MeshNames> {
        let entries = |key| root.member(key).map(Value::entries).transpose().map(|all| all.into_iter().flatten());
        for (name, table) in entries("materials")? {
            let look = Look::read(table, self.inputs, &mut self.warnings)?;
            self.looks.entry(name.to_owned()).or_insert(look);
        }
        let drafts = entries("meshes")?.map(|(name, table)| self.read_mesh(name, table, scene));
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        drafts.into_iter().map(|draft| Ok((draft.name.to_owned(), self.add_mesh(draft)?))).collect()
    }

    /// The material that `name` means on `meshes`: their own of that name, else another mesh's, else a new one.
    pub fn material(&mut self, name: &str, meshes: &[Arc<Mesh>]) -> Handle {
        if name.is_empty() {
            return 0;
        }
        let own = meshes.iter().flat_map(|mesh| mesh.slots()).find(|slot| slot.name == name).map(|slot| slot.material);
        let known = own.or_else(|| self.materials_by_name.get(name)?.first().copied());
        known.unwrap_or_else(|| self.add_material(Material::plain(name)))
    }

    /// Leaves a surface with a material that an export can show.
    pub fn dress_fill(&mut self, fill: &mut Fill) {
        if fill.kind == FillKind::Surface && fill.material == 0 {
            fill.material = self.material(DEFAULT_SLOT, &[]);
        }
    }

    /// Leaves a loft with materials that an export can show.
    pub fn dress(&mut self, loft: &mut Loft) {
        if loft.material == 0 {
            loft.material = self.material(DEFAULT_SLOT, &[]);
        }
        if loft.opacity != Opacity::default() {
            // A glTF material ignores the vertices' alpha unless it says otherwise.
            loft.visit_references(&mut |reference| match reference {
                Reference::Material(handle) if *handle != 0 => *handle = self.see_through(*handle),
                _ => {}
            });
        }
    }

    /// A twin of the material that heeds alpha.
    fn see_through(&mut self, handle: Handle) -> Handle {
        let mut material = self.assets.material(handle).clone();
        if material.alpha() == Alpha::Opaque {
            material.json["alphaMode"] = "BLEND".into();
        }
        self.add_material(material)
    }

    /// Gives the colour of a material that the scene or a preset has given a look.
    pub fn color_of(&self, name: &str) -> Option<glam::Vec4> {
        let mut material = Material::plain(name);
        self.looks.get(name)?.apply(&mut material);
        Some(material.base_color())
    }

    /// Gives a white twin of a material, for triangles whose vertices have its colour.
    pub fn whitened(&mut self, handle: Handle) -> Handle {
        let mut twin = self.assets.material(handle).clone();
        twin.name += "_painted";
        twin.json["pbrMetallicRoughness"]["baseColorFactor"] = serde_json::json!([1, 1, 1, 1]);
        self.add_material(twin)
    }

    pub fn class(&mut self, name: &str) -> Handle {
        if name.is_empty() {
            return 0;
        }
        *self.classes_by_name.entry(name.to_owned()).or_insert_with(|| {
            self.assets.classes.push(name.to_owned());
            self.assets.classes.len() as Handle
        })
    }

    pub fn add_material(&mut self, mut material: Material) -> Handle {
        if let Some(look) = self.looks.get(&material.name) {
            look.apply(&mut material);
        }
        let namesakes = self.materials_by_name.entry(material.name.clone()).or_default();
        if let Some(&same) = namesakes.iter().find(|&&handle| *self.assets.material(handle) == material) {
            return same;
        }
        self.assets.materials.push(material);
        namesakes.push(self.assets.materials.len() as Handle);
        self.assets.materials.len() as Handle
    }

    /// A preset's mesh without a file or a box is the scene's of that name, with its own settings on top.
    fn read_mesh<'v>(&mut self, name: &'v str, table: Value<'v>, scene: Value<'v>) -> Result<MeshDraft<'v>> {
        let has_source = table.member("file").or(table.member("box")).is_some();
        let borrowed = scene.member("meshes").and_then(|meshes| meshes.member(name)).filter(|_| !has_source);
        let mut def = MeshDef::default();
        let (mut file, mut node, mut size, mut slots) = (None, None, None, Vec::new());
        let (mut collision_profile, mut own_origin) = ("BlockAll", true);
        for table in borrowed.into_iter().chain([table]) {
            own_origin &= !keeps_place(table);
            members!(table, |value| {
                "file" => file = Some(value),
                "node" => node = Some(value.text()?),
                "own_origin" => own_origin = value.boolean()?,
                "box" => size = Some(value),
                "slots" => slots = value.list(Value::text)?,
                "forward" => def.forward = value.choice(&AXES)?,
                "pivot" => def.pivot = value.choice(&PIVOTS)?,
                "scale" => def.scale = value.scale()?,
                "collision_profile" => collision_profile = value.text()?,
            });
            table.at_most_one_of("file", "box")?;
            table.at_most_one_of("box", "node")?;
        }
        let (origin, model) = match (file, size) {
            (Some(_), _) if !slots.is_empty() => {
                return Err(table.descend("slots").error("is for a `box`; a file's slots are its materials"));
            }
            (Some(file), _) => (file, self.read_model(file, Pick { node, own_origin })?),
            (None, Some(value)) => {
                let size = value.lengths()?;
                if size.min_element() < 0.0 {
                    return Err(value.error("expected sizes of 0 or more"));
                }
                // Exact, where the triangles have been through `f32` metres.
                def.bounds = Some(splinelay_core::Bounds { min: -size / 2.0, max: size / 2.0 });
                let slots = if slots.is_empty() { &[DEFAULT_SLOT][..] } else { &slots };
                (value, Arc::new(Model::centred_box(Space::GLTF.position_to_host(size).as_vec3(), slots)))
            }
            (None, None) => return Err(table.error("expected a `file` or a `box`")),
        };
        self.tally.add(origin, &model)?;
        Ok(MeshDraft { name, table, origin, def, model, collision_profile })
    }

    fn add_mesh(&mut self, draft: MeshDraft) -> Result<Arc<Mesh>> {
        let MeshDraft { name, table, origin, mut def, model, collision_profile } = draft;
        def.handle = self.assets.meshes.len() as Handle + 1;
        let slot =
            |material: &Material| Slot { name: material.name.clone(), material: self.add_material(material.clone()) };
        def.slots = model.materials.iter().map(slot).collect();
        def.parts = model.parts.iter().map(part_in_our_space).collect();
        def.hulls.clone_from(&model.hulls);
        let core = Mesh::new(&self.world, def).map_err(|error| match table.member(&error.field) {
            Some(value) => value.error(error.message),
            None => origin.error(error.to_string()),
        })?;
        let of_hull = |warning: &HullWarning| {
            Warning::of_file(warning.code.name(), *origin.error(warning.message.to_string_lossy()))
        };
        self.warnings.extend(core.warnings().iter().map(of_hull));
        let (name, collision_profile) = (name.to_owned(), collision_profile.to_owned());
        self.assets.meshes.push(MeshAsset { name, collision_profile, model, core: core.clone() });
        Ok(core)
    }

    pub fn read_model(&mut self, file: Value, pick: Pick) -> Result<Arc<Model>> {
        let key = (beside(&file.document.file.path, file.text()?), pick.node.map(str::to_owned), pick.own_origin);
        if let Some(model) = self.models.get(&key) {
            return Ok(model.clone());
        }
        let model = Arc::new(Model::read(&key.0, pick, self.inputs).map_err(|why| file.error(why.to_string()))?);
        self.warnings.extend(model.warnings.iter().map(|(code, remark)| Warning::of_file(code, remark.clone())));
        self.models.insert(key, model.clone());
        Ok(model)
    }
}

/// Swapping Y and Z is a mirror image, so windings and tangent signs flip too.
fn part_in_our_space(part: &Part) -> MeshPart {
    let direction = |v: Vec3| Vec3::new(v.x, v.z, v.y);
    MeshPart {
        lod: part.lod as u32,
        slot: part.slot as u32,
        positions: part.positions.iter().map(|&position| (direction(position) * 100.0).into()).collect(),
        normals: part.normals.iter().map(|&normal| direction(normal).into()).collect(),
        tangents: part.tangents.iter().map(|tangent| direction(tangent.truncate()).extend(-tangent.w).into()).collect(),
        uv_sets: part.uv_sets.iter().map(|set| set.iter().map(|&uv| uv.into()).collect()).collect(),
        colors: part.colors.iter().map(|&color| color.into()).collect(),
        indices: part.indices.chunks_exact(3).flat_map(|corners| [corners[0], corners[2], corners[1]]).collect(),
    }
}
