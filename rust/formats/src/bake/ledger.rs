//! Which scene a folder was baked from, and which of its files the bakes wrote.
//!
//! A run enters every name that the whole scene needs before it writes a file. So a killed run leaves no file unlisted,
//! and the runs of different ranges agree.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::resolve;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Ledger {
    /// The way from the folder to the scene file, with forward slashes.
    pub scene: String,
    /// From the folder, with forward slashes.
    pub files: BTreeSet<String>,
}

/// The way from `folder` to `scene`, which stays the same when a project is moved or checked out elsewhere.
pub(super) fn way_to(scene: &Path, folder: &Path) -> String {
    let [scene, folder] = [scene, folder].map(|path| resolve(path).unwrap_or_else(|| path.to_owned()));
    let shared = scene.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    // On Windows, two drives share nothing.
    let way: PathBuf = if shared == 0 { scene.clone() } else { up.chain(scene.components().skip(shared)).collect() };
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Ledger {
    /// `way` leads from `folder` to a scene. Its namesake counts as the same scene if it is not where the ledger says,
    /// since the folder or the scene has then been moved, or another machine has its checkout elsewhere.
    pub(super) fn is_of(&self, way: &str, folder: &Path) -> bool {
        let is_namesake = Path::new(way).file_name() == Path::new(&self.scene).file_name();
        way == self.scene || (is_namesake && !folder.join(&self.scene).exists())
    }
}
