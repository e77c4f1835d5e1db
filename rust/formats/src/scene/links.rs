//! Reads a scene's text, and the presets that it links to, from the disk.

use std::path::{Path, PathBuf};

use super::document::TextFile;
use crate::dagor::{Class, is_class};
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_TEXT_BYTES, beside};
use crate::scene_file::presets::Links;

impl TextFile {
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        Self::of_bytes(path, &inputs.read(path, MAX_TEXT_BYTES)?)
    }
}

impl Links for Inputs {
    fn find(&mut self, from: &Path, name: &str) -> [PathBuf; 2] {
        let path = beside(from, name);
        let canonical = path.canonicalize().unwrap_or_else(|_| path.clone());
        [path, canonical]
    }

    fn read(&mut self, path: &Path) -> Result<TextFile> {
        if is_class(path) { Ok(TextFile::of_class(path, Class::open(path, self)?)) } else { TextFile::read(path, self) }
    }

    fn meet_again(&mut self, canonical: &Path) {
        self.note_meaning(canonical);
    }
}
