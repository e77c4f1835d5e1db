//! A glTF file's JSON and buffers.
//!
//! The `gltf` crate supplies the container and the schema's types. Its root type is not used, so that a quirk in a
//! part that we ignore, such as an animation, cannot stop a mesh from loading.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::json;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::primitive::Unpacked;
use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::files::{Decoders, Inputs, Linked, MAX_ASSET_BYTES, beside};
use crate::model::{LEFT_OUT, MAX_ELEMENTS, Warnings};
use crate::picture::Pictures;
use crate::text::{check_name, decode};

const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Root {
    asset: Value,
    extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<json::Accessor>,
    buffer_views: Vec<View>,
    buffers: Vec<Buffer>,
    animations: Value,
    pub materials: Vec<Map<String, Value>>,
    pub textures: Vec<Value>,
    pub samplers: Vec<json::texture::Sampler>,
    pub images: Vec<json::Image>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: String,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub skin: Option<IgnoredAny>,
    pub extensions: Value,
    /// What a node of an FBX file has lost on its way here.
    #[serde(rename = "leftOut")]
    pub left_out: Vec<String>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: BTreeMap<String, usize>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    #[serde(default)]
    pub targets: Vec<IgnoredAny>,
    #[serde(default)]
    pub extensions: Map<String, Value>,
    #[serde(skip)]
    pub unpacked: OnceCell<Unpacked>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Buffer {
    uri: Option<String>,
    extensions: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: Option<usize>,
    #[serde(default)]
    extensions: Value,
    #[serde(skip)]
    unpacked: OnceCell<Vec<u8>>,
}

/// Where a buffer view's compressed bytes are, and what they hold.
#[derive(Deserialize)]
struct Meshopt {
    #[serde(flatten)]
    place: View,
    count: u64,
    mode: String,
    filter: Option<String>,
}

pub struct Document<'a> {
    pub path: &'a Path,
    pub root: Root,
    /// `None` is a buffer that only stands in for meshopt's bytes.
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    pub linked: Linked,
    pub decoders: Decoders,
    /// It was restated from FBX, so the user has never seen its keys.
    pub is_fbx: bool,
}

impl<'a> Document<'a> {
    fn new(path: &'a Path, json: &str, is_fbx: bool, inputs: &Inputs) -> Result<Self> {
        let root = serde_json::from_str(json.trim_end_matches('\0'))
            .map_err(|error| Diagnostic::new(path, format!("is not valid glTF: {error}")))?;
        let (linked, decoders) = (Linked::of(path, inputs), inputs.decoders);
        let document = Self { path, root, buffers: Vec::new(), linked, decoders, is_fbx };
        document.check_requirements()?;
        for (index, node) in document.root.nodes.iter().enumerate() {
            check_name(&node.name).map_err(|why| document.error(format!("nodes[{index}]"), why))?;
        }
        Ok(document)
    }

    pub fn from_fbx(path: &'a Path, bytes: Vec<u8>, inputs: &Inputs) -> Result<Self> {
        let restate = || {
            check_lfs(&bytes)?;
            if bytes.starts_with(b"Kaydara FBX Binary") {
                (inputs.decoders.fbx)(&bytes, MAX_ELEMENTS)
            } else {
                // ufbx ends a comment only at a line feed.
                (inputs.decoders.fbx)(decode(&bytes)?.replace('\r', "\n").as_bytes(), MAX_ELEMENTS)
            }
        };
        let (json, buffer) = restate().map_err(|why| Diagnostic::new(path, why))?;
        Ok(Self { buffers: vec![Some(buffer.into())], ..Self::new(path, &json, true, inputs)? })
    }

    pub fn parse(path: &'a Path, bytes: &'a [u8], inputs: &mut Inputs) -> Result<Self> {
        let (json, mut embedded) = split_container(bytes).map_err(|why| Diagnostic::new(path, why))?;
        let text = decode(&json).map_err(|why| Diagnostic::new(path, why))?;
        let mut document = Self::new(path, &text, false, inputs)?;
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let reserved = buffer.uri.as_ref().map_or(Ok(()), |uri| document.reserve(uri));
            reserved.map_err(|why| document.error(format!("buffers[{index}]"), why))?;
        }
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => document.fetch(uri, inputs).map(|bytes| Some(bytes.into())),
                None if MESHOPT.iter().any(|name| buffer.extensions[name]["fallback"] == true) => Ok(None),
                None => embedded.take().map(Some).ok_or_else(|| "has no `uri`".to_owned()),
            };
            let bytes = bytes.map_err(|why| document.error(format!("buffers[{index}]"), why))?;
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    pub fn error(&self, key: impl Into<String>, message: impl Into<String>) -> Box<Diagnostic> {
        self.named_error((&key.into(), ""), message)
    }

    /// `place` is the key of something in a glTF file, and its name, which is all that an FBX file has.
    pub fn named_error(&self, (key, name): (&str, &str), message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::new(self.path, message).with_key(if self.is_fbx { name } else { key })
    }

    /// Warns of each loss, such as "a skin", unless an earlier place has it too.
    pub fn leave_out(&self, losses: impl IntoIterator<Item: AsRef<str>>, place: (&str, &str), warnings: &mut Warnings) {
        for loss in losses {
            let loss = loss.as_ref();
            warnings.add_once(LEFT_OUT, loss, || self.named_error(place, format!("is read without {loss}")));
        }
    }

    pub fn animated_nodes(&self) -> BTreeSet<usize> {
        let animations = self.root.animations.as_array().into_iter().flatten();
        let channels = animations.filter_map(|animation| animation["channels"].as_array()).flatten();
        channels.filter_map(|channel| Some(channel["target"]["node"].as_u64()? as usize)).collect()
    }

    pub fn pictures(&self) -> Pictures<'_> {
        Pictures { decoders: &self.decoders, linked: &self.linked }
    }

    /// Follows an index into the top-level list called `name`.
    pub fn get<'list, T>(&self, list: &'list [T], name: &str, index: usize) -> Result<&'list T> {
        let missing = || self.error(format!("{name}[{index}]"), format!("is used, but there are only {}", list.len()));
        list.get(index).ok_or_else(missing)
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(&self.root.buffer_views, "bufferViews", index)?;
        let error = |why: String| self.error(format!("bufferViews[{index}]"), why);
        // A plain copy serves where the file has one.
        let has_copy = self.get(&self.buffers, "buffers", view.buffer)?.is_some();
        let bytes = match MESHOPT.iter().find_map(|name| view.extensions.get(name)).filter(|_| !has_copy) {
            None => self.bytes_of(view).map_err(error)?,
            Some(extension) => match view.unpacked.get() {
                Some(bytes) => bytes,
                None => self.unpack(extension).map(|bytes| view.unpacked.get_or_init(|| bytes)).map_err(error)?,
            },
        };
        Ok((bytes, view.byte_stride))
    }

    fn bytes_of(&self, view: &View) -> std::result::Result<&[u8], String> {
        let buffer = self.buffers.get(view.buffer).and_then(Option::as_deref).unwrap_or_default();
        let bytes = buffer.get(view.byte_offset as usize..).and_then(|rest| rest.get(..view.byte_length as usize));
        bytes.ok_or_else(|| format!("reaches past the end of its buffer, which has {} bytes", buffer.len()))
    }

    fn unpack(&self, extension: &Value) -> std::result::Result<Vec<u8>, String> {
        let Meshopt { place, count, mode, filter } =
            Meshopt::deserialize(extension).map_err(|why| format!("has faulty meshopt settings: {why}"))?;
        let stride = place.byte_stride.unwrap_or(0);
        let size = count.saturating_mul(stride.max(1) as u64);
        if size > MAX_ASSET_BYTES {
            return Err(format!("unpacks to {}, and the limit is {}", byte_size(size), byte_size(MAX_ASSET_BYTES)));
        }
        self.linked.add(size)?;
        let filter = filter.as_deref().unwrap_or("NONE");
        (self.decoders.meshopt)(self.bytes_of(&place)?, &mode, filter, count as usize, stride)
    }

    fn file(&self, uri: &str) -> PathBuf {
        if self.is_fbx {
            return self.linked.find(self.path, uri);
        }
        beside(self.path, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
    }

    /// Counts what [`Self::fetch`] will read.
    pub fn reserve(&self, uri: &str) -> std::result::Result<(), String> {
        let is_file = !uri.starts_with("data:") && !uri.contains("://");
        if is_file {
            self.linked.add_file(&self.file(uri)).map(drop).map_err(|error| error.to_string())
        } else {
            Ok(())
        }
    }

    /// The bytes behind a data URI or a file name.
    pub fn fetch(&self, uri: &str, inputs: &mut Inputs) -> std::result::Result<Vec<u8>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").ok_or("its data URI is not base64")?;
            let engine = base64::engine::general_purpose::STANDARD_NO_PAD;
            engine.decode(encoded.trim_end_matches('=')).map_err(|error| format!("its base64 is damaged: {error}"))
        } else if uri.contains("://") {
            Err(format!("`{uri}` is not a local file, and nothing is downloaded"))
        } else {
            let path = self.linked.reach.admit(&self.file(uri))?;
            inputs.read(&path, MAX_ASSET_BYTES).map_err(|error| error.to_string())
        }
    }

    fn check_requirements(&self) -> Result<()> {
        if !self.root.asset["version"].as_str().is_some_and(|version| version.starts_with('2')) {
            return Err(self.error("asset.version", "expected \"2.0\""));
        }
        // These are read, or the triangles are right without them. A texture that is not read gets a warning.
        let harmless =
            ["_mesh_quantization", "_gpu_instancing", "_draco_", "_meshopt_", "_materials_", "_texture_", "_lights_"];
        match self.root.extensions_required.iter().find(|name| !harmless.iter().any(|part| name.contains(part))) {
            Some(name) => {
                Err(self.error("extensionsRequired", format!("`{name}` is not supported; export the mesh without it")))
            }
            None => Ok(()),
        }
    }
}

type JsonAndBinary<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn check_lfs(bytes: &[u8]) -> std::result::Result<(), String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("is a Git LFS pointer, not the mesh; run `git lfs pull`".to_owned());
    }
    Ok(())
}

fn split_container(bytes: &[u8]) -> std::result::Result<JsonAndBinary<'_>, String> {
    check_lfs(bytes)?;
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.into(), None));
    }
    // The crate subtracts the header's 12 bytes from this length unchecked.
    let length = bytes.get(8..12).map_or(0, bytemuck::pod_read_unaligned::<u32>) as usize;
    let whole = bytes.get(..length).filter(|whole| whole.len() >= 12);
    let whole =
        whole.ok_or_else(|| format!("is cut short: it has {} bytes, and its header says {length}", bytes.len()));
    let glb = gltf::Glb::from_slice(whole?).map_err(|error| format!("is a damaged GLB: {error}"))?;
    Ok((glb.json, glb.bin))
}
