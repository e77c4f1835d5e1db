//! Dagor Engine's spline classes, as our lofts, layers and clearing.
//!
//! Where Dagor's manual and its loader differ, this follows the loader. Each key is converted, or named in a warning.

pub mod blk;
#[cfg(feature = "files")]
mod folders;
mod generator;
mod includes;
mod keys;
mod loft;
mod object;
mod preset;
mod root;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use splinelay_core::settings::{Clearing, Handle, Layer, Loft, Piece, Role};
use splinelay_core::{Mesh, Spline, World};

use crate::diagnostic::{Diagnostic, Result};
use blk::{Blk, Includes, Place, Sources};

pub use includes::HostIncludes;
use keys::{Keys, Reading, Remark};

/// Finding a line takes a pass over the file, so later warnings go without.
const MOST_LOCATED_WARNINGS: usize = 200;

/// Names that a host or a scene resolves, in the order of their first use.
#[derive(Debug, Default)]
struct Names {
    list: Vec<String>,
    handles: BTreeMap<String, Handle>,
}

/// A piece that waits for its mesh.
#[derive(Clone, Debug)]
struct Object {
    piece: Piece,
    /// Empty for a deliberate blank.
    mesh: String,
    origin: Origin,
}

/// A layer that waits for its pieces.
#[derive(Debug)]
struct Generator {
    layer: Layer,
    objects: Vec<Object>,
    origin: Origin,
}

/// A place, and Dagor's key for it.
type Origin = (Place, String);

#[derive(Debug, Default)]
pub struct Class {
    /// Their materials are handles of `materials`.
    lofts: Vec<(Loft, Origin)>,
    generators: Vec<Generator>,
    materials: Names,
    sources: Sources,
    pub clearing: Clearing,
    /// In the order of the files.
    pub warnings: Vec<Diagnostic>,
}

pub fn is_class(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("blk"))
}

impl Names {
    /// Its place in the list, counted from 1. Zero for no name.
    fn handle(&mut self, name: &str) -> Handle {
        if name.is_empty() {
            return 0;
        }
        *self.handles.entry(name.to_owned()).or_insert_with(|| {
            self.list.push(name.to_owned());
            self.list.len() as Handle
        })
    }
}

impl Class {
    /// `path` names the file in messages, and is where its includes start from.
    pub fn parse(path: &Path, bytes: &[u8], includes: &mut dyn Includes) -> Result<Self> {
        let Blk { root, sources, ignored_text } = Blk::parse(path, bytes, includes)?;
        // What an interrupted save leaves must not replace a good style.
        if root.parameters.is_empty() && root.blocks.is_empty() {
            return Err(Diagnostic::new(path, "is empty; expected loft{} or obj_generate{}"));
        }
        let message = "the text after the last number is ignored, as Dagor does; is a `;` missing?";
        let remarks =
            ignored_text.into_iter().map(|place| Remark { place, key: String::new(), message: message.into() });
        let reading = Reading { sources: &sources, remarks: remarks.collect::<Vec<_>>().into() };
        let class = root::read(&Keys::new(&reading, &root, String::new()))?;

        let mut remarks = reading.remarks.take();
        remarks.sort_by_key(|remark| remark.place);
        let warnings = remarks.into_iter().enumerate().map(|(index, Remark { place, key, message })| {
            let locate = if index < MOST_LOCATED_WARNINGS { Sources::locate } else { Sources::name_file };
            *locate(&sources, place, message).with_key(key)
        });
        let class = Self { warnings: warnings.collect(), sources, ..class };
        class.check().map_err(|error| class.locate(&error.field, &error.to_string()))?;
        Ok(class)
    }

    fn check(&self) -> splinelay_core::Result<()> {
        let mut spline = Spline::new(&World::default());
        spline.set_lofts(self.lofts())?;
        spline.set_layers(self.generators.iter().map(|generator| generator.layer_with(|_| None)).collect())?;
        spline.set_clearing(self.clearing.clone())
    }

    fn lofts(&self) -> Vec<Loft> {
        self.lofts.iter().map(|(loft, _)| loft.clone()).collect()
    }

    /// Places a message about a key of the preset, such as `layers[0].pieces[1].mesh`, at the block that it came from.
    pub fn locate(&self, key: &str, message: &str) -> Box<Diagnostic> {
        let mut steps = key.split('.').map_while(|step| {
            let (list, index) = step.strip_suffix(']')?.split_once('[')?;
            Some((list, index.parse::<usize>().ok()?))
        });
        let origin = match steps.next() {
            Some(("lofts", index)) => self.lofts.get(index).map(|(_, origin)| origin),
            Some(("layers", index)) => self.generators.get(index).map(|generator| {
                let object = steps.next().and_then(|(list, index)| generator.listed_under(list).nth(index));
                object.map_or(&generator.origin, |object| &object.origin)
            }),
            _ => None,
        };
        match origin {
            Some((place, key)) => self.sources.locate(*place, message).with_key(key),
            None => self.sources.name_file(Place::default(), message),
        }
    }
}

impl Generator {
    fn layer_with(&self, mesh: impl Fn(&str) -> Option<Arc<Mesh>>) -> Layer {
        let pieces = self.objects.iter().map(|object| Piece { mesh: mesh(&object.mesh), ..object.piece.clone() });
        Layer { pieces: pieces.collect(), ..self.layer.clone() }
    }

    /// The objects in a preset's list `pieces`, `first`, `last` or `corner`.
    fn listed_under(&self, list: &str) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(move |object| match object.piece.role {
            Role::Ordinary | Role::Filler => list == "pieces",
            Role::First => list == "first",
            Role::Last => list == "last",
            Role::Corner => list == "corner",
        })
    }
}
