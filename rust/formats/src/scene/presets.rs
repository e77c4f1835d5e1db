//! The preset files that a scene links to, and those that they link to in turn.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::check_format;
use super::document::{Document, TextFile, Value};
use crate::diagnostic::Result;
use crate::files::{Inputs, beside};

/// The most presets that may stand on each other.
const MAX_CHAIN: usize = 32;
const KEYS: [&str; 12] = [
    "format",
    "preset",
    "meshes",
    "materials",
    "mode",
    "priority",
    "zones",
    "channels",
    "clear",
    "lofts",
    "layers",
    "actors",
];

/// Each file is here once, after the one that it links to.
#[derive(Default)]
pub struct Presets {
    pub files: Vec<TextFile>,
    /// For each file, the one that it links to.
    bases: Vec<Option<usize>>,
    /// By canonical path, so that two spellings are one file.
    places: BTreeMap<PathBuf, usize>,
}

impl Presets {
    /// Reads what `table` links to. Returns places in `files`, from the preset that stands on no other.
    pub fn chain_of(&mut self, table: Value, inputs: &mut Inputs) -> Result<Vec<usize>> {
        let linked = self.follow(table, &mut Vec::new(), inputs)?;
        let mut chain: Vec<_> = std::iter::successors(linked, |&place| self.bases[place]).collect();
        chain.reverse();
        Ok(chain)
    }

    /// `open` holds the presets that led here, each by its canonical path and as it was named.
    fn follow(&mut self, table: Value, open: &mut Vec<[PathBuf; 2]>, inputs: &mut Inputs) -> Result<Option<usize>> {
        let Some(link) = table.member("preset") else { return Ok(None) };
        let path = beside(&link.document.file.path, link.text()?);
        let canonical = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(&place) = self.places.get(&canonical) {
            return Ok(Some(place));
        }
        if let Some(start) = open.iter().position(|[other, _]| *other == canonical) {
            let cycle = open[start..].iter().chain([&open[start]]).map(|[_, named]| named.display().to_string());
            return Err(link.error(format!("presets link in a cycle: {}", cycle.collect::<Vec<_>>().join(" -> "))));
        }
        if open.len() == MAX_CHAIN {
            return Err(link.error(format!("more than {MAX_CHAIN} presets link to each other in a chain")));
        }

        let file = TextFile::read_preset(link, &path, inputs)?;
        let document = Document::parse(&file)?;
        let root = document.root();
        check_format(root)?;
        if let Some((key, _)) = root.entries()?.find(|(key, _)| !KEYS.contains(key)) {
            return Err(root.unknown_key(key, &KEYS));
        }
        open.push([canonical.clone(), path]);
        let base = self.follow(root, open, inputs)?;
        open.pop();

        self.places.insert(canonical, self.files.len());
        self.bases.push(base);
        self.files.push(file);
        Ok(Some(self.files.len() - 1))
    }
}
