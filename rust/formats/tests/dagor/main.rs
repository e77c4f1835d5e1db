//! Dagor's BLK text, its includes, and its spline classes.

mod classes;
mod grammar;
mod includes;
mod presets;

use std::path::Path;
use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::Layer;
use splinelay_formats::dagor::blk::{Blk, Includes};
use splinelay_formats::dagor::{Class, HostIncludes};
use splinelay_formats::preset::Preset;

/// Every key that is converted, away from its default.
const EVERY_KEY: &str = include_str!("every_key.spline.blk");

/// A host with these files, whose class is `name`.
fn host(name: &str, files: &[(&str, &str)]) -> impl Includes {
    HostIncludes::new(name, |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(format!("no {path}"))
    })
}

fn blk(text: impl AsRef<[u8]>) -> Result<Blk, String> {
    Blk::parse(Path::new("a.blk"), text.as_ref(), &mut host("a.blk", &[])).map_err(|error| error.to_string())
}

fn class(text: &str) -> Result<Class, String> {
    Class::parse(Path::new("a.blk"), text.as_bytes(), &mut host("a.blk", &[])).map_err(|error| error.to_string())
}

/// A class's layers, with the meshes that `mesh` gives for their names.
fn layers(class: &Class, mesh: impl Fn(&str) -> Option<Arc<Mesh>>) -> Vec<Layer> {
    let Preset { mut style, meshes, .. } = class.to_preset();
    let real: Vec<_> = meshes.iter().map(|named| (&named.mesh, mesh(&named.name).unwrap())).collect();
    for used in style.layers.iter_mut().flat_map(|layer| &mut layer.pieces).filter_map(|piece| piece.mesh.as_mut()) {
        *used = real.iter().find(|(stand_in, _)| Arc::ptr_eq(stand_in, used)).unwrap().1.clone();
    }
    style.layers
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, wanted: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(wanted), "{error}");
}
