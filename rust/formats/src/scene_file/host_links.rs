//! The files that a scene links to, as a host reads them for us.

use std::path::{Path, PathBuf};

use super::presets::Links;
use crate::dagor::{Class, HostIncludes, is_class};
use crate::diagnostic::{Diagnostic, Result};
use crate::preset::document::TextFile;

/// Gives the bytes at a path that starts at the scene's folder, or the reason why it cannot.
pub type ReadLink<'a> = &'a dyn Fn(&str) -> std::result::Result<Vec<u8>, String>;

/// Each linked file has its path from the scene's folder.
pub struct HostLinks<'a> {
    pub scene: &'a Path,
    pub read: ReadLink<'a>,
}

/// Gives the path from the scene's folder that `name` means inside the file `from`, with forward slashes.
pub fn from_scene(scene: &Path, from: &Path, name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.starts_with('/') || name.contains(':') {
        return name;
    }
    // The scene's own name may have folders, which the paths of its links lack.
    let from = if std::ptr::eq(from, scene) { "".into() } else { from.to_string_lossy() };
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !["..", ""].contains(last)) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl Links for HostLinks<'_> {
    fn find(&mut self, from: &Path, name: &str) -> [PathBuf; 2] {
        let path = PathBuf::from(from_scene(self.scene, from, name));
        [path.clone(), path]
    }

    fn read(&mut self, path: &Path) -> Result<TextFile> {
        let name = path.to_string_lossy();
        let bytes = (self.read)(&name).map_err(|why| Diagnostic::new(path, why))?;
        if !is_class(path) {
            return TextFile::of_bytes(path, &bytes);
        }
        Ok(TextFile::of_class(path, Class::parse(path, &bytes, &mut HostIncludes::new(&name, self.read))?))
    }
}
