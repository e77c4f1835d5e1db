//! A glTF file's JSON and buffers.
//!
//! The `gltf` crate supplies the container and the schema's types. Its root type is not used, so that a quirk in a
//! part that we ignore, such as an animation, cannot stop a mesh from loading.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::json;
use serde::Deserialize;
use serde_json::Value;

use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, Linked, MAX_ASSET_BYTES, beside};
use crate::text::{check_name, decode};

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
    buffer_views: Vec<json::buffer::View>,
    buffers: Vec<json::Buffer>,
    pub materials: Vec<serde_json::Map<String, Value>>,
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
    pub extensions: Value,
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
}

pub struct Document<'a> {
    pub path: &'a Path,
    pub root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
    pub linked: Linked,
}

impl<'a> Document<'a> {
    pub fn parse(path: &'a Path, bytes: &'a [u8], inputs: &mut Inputs) -> Result<Self> {
        let (json, mut embedded) = split_container(bytes).map_err(|why| Diagnostic::new(path, why))?;
        let text = decode(&json).map_err(|why| Diagnostic::new(path, why))?;
        let root = serde_json::from_str(text.trim_end_matches('\0'))
            .map_err(|error| Diagnostic::new(path, format!("is not valid glTF: {error}")))?;
        let mut document = Self { path, root, buffers: Vec::new(), linked: Linked::of(path, inputs) };
        document.check_requirements()?;
        for (index, node) in document.root.nodes.iter().enumerate() {
            check_name(&node.name).map_err(|why| document.error(format!("nodes[{index}]"), why))?;
        }
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let reserved = buffer.uri.as_ref().map_or(Ok(()), |uri| document.reserve(uri));
            reserved.map_err(|why| document.error(format!("buffers[{index}]"), why))?;
        }
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => document.fetch(uri, inputs).map(Cow::Owned),
                None => embedded.take().ok_or_else(|| "has no `uri`".to_owned()),
            };
            let bytes = bytes.map_err(|why| document.error(format!("buffers[{index}]"), why))?;
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    pub fn error(&self, key: impl Into<String>, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::new(self.path, message).with_key(key)
    }

    /// Follows an index into the top-level list called `name`.
    pub fn get<'list, T>(&self, list: &'list [T], name: &str, index: usize) -> Result<&'list T> {
        let missing = || self.error(format!("{name}[{index}]"), format!("is used, but there are only {}", list.len()));
        list.get(index).ok_or_else(missing)
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(&self.root.buffer_views, "bufferViews", index)?;
        let buffer = self.get(&self.buffers, "buffers", view.buffer.value())?;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..view.byte_length.0 as usize)).ok_or_else(|| {
            let message = format!("reaches past the end of its buffer, which has {} bytes", buffer.len());
            self.error(format!("bufferViews[{index}]"), message)
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn file(&self, uri: &str) -> PathBuf {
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
        // Without these the triangles are still right; a texture in another format gets a warning of its own.
        let harmless = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "_materials_", "_texture_", "_lights_"];
        match self.root.extensions_required.iter().find(|name| !harmless.iter().any(|part| name.contains(part))) {
            Some(name) => {
                Err(self.error("extensionsRequired", format!("`{name}` is not supported; export the mesh without it")))
            }
            None => Ok(()),
        }
    }
}

type JsonAndBinary<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_container(bytes: &[u8]) -> std::result::Result<JsonAndBinary<'_>, String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("is a Git LFS pointer, not the mesh; run `git lfs pull`".to_owned());
    }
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
