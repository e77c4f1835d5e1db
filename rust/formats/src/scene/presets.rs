//! The preset files that a scene links to, and those that they link to in turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{Document, TextFile, Value};
use crate::dagor::{Class, is_class};
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_TEXT_BYTES, beside};
use crate::preset::check_preset;

/// The most presets that may stand on each other.
const MAX_CHAIN: usize = 32;

/// Each file is here once, after the one that it links to.
#[derive(Default)]
pub struct Presets {
    pub files: Vec<TextFile>,
    /// For each file, the one that it links to.
    bases: Vec<Option<usize>>,
    /// By canonical path, so that two spellings are one file.
    places: BTreeMap<PathBuf, usize>,
}

impl TextFile {
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: inputs.read_text(path, MAX_TEXT_BYTES)?, class: None })
    }

    /// A file that cannot be read is blamed on the `link` to it.
    pub fn read_preset(link: Value, path: &Path, inputs: &mut Inputs) -> Result<Self> {
        let of_class = |class: Class| Self { path: path.to_owned(), text: class.to_toml(), class: Some(class) };
        let file = if is_class(path) { Class::open(path, inputs).map(of_class) } else { Self::read(path, inputs) };
        file.map_err(|why| if why.line().is_some() { why } else { link.error(why.to_string()) })
    }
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
            inputs.note_meaning(&canonical);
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
        check_preset(root)?;
        open.push([canonical.clone(), path]);
        let base = self.follow(root, open, inputs)?;
        open.pop();

        self.places.insert(canonical, self.files.len());
        self.bases.push(base);
        self.files.push(file);
        Ok(Some(self.files.len() - 1))
    }
}
