//! The presets that a scene's splines link to, and those that they link to in turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::preset::check_preset;
use crate::preset::document::{Document, TextFile, Value};
use crate::toml_text::key;

/// The most presets that may stand on each other.
const MAX_CHAIN: usize = 32;

/// Finds the files that `preset` keys name: on the disk, or through a host.
pub trait Links {
    /// Gives the path that `name` means inside the file `from`, and one that is the same for all spellings of it.
    fn find(&mut self, from: &Path, name: &str) -> [PathBuf; 2];
    fn read(&mut self, path: &Path) -> Result<TextFile>;
    /// Hears that a file which was read is linked to again.
    fn meet_again(&mut self, _canonical: &Path) {}
}

enum Linked {
    File(Box<TextFile>),
    /// This is the name of a table under the scene's `[presets]`.
    Inline(String),
}

/// Each preset is here once, after the one that it links to.
pub struct Presets<'a> {
    scene: Value<'a>,
    list: Vec<Linked>,
    /// For each preset, the one that it links to.
    bases: Vec<Option<usize>>,
    /// By canonical path, so that two spellings are one file.
    places: BTreeMap<PathBuf, usize>,
}

impl<'a> Presets<'a> {
    pub fn of(scene: Value<'a>) -> Self {
        Self { scene, list: Vec::new(), bases: Vec::new(), places: BTreeMap::new() }
    }

    /// Reads what `table` links to. Returns places in [`Self::documents`], from the preset that stands on no other.
    pub fn chain_of(&mut self, table: Value, links: &mut dyn Links) -> Result<Vec<usize>> {
        let linked = self.follow(table, &mut Vec::new(), links)?;
        let mut chain: Vec<_> = std::iter::successors(linked, |&place| self.bases[place]).collect();
        chain.reverse();
        Ok(chain)
    }

    pub fn documents(&self) -> Result<Vec<Document<'_>>> {
        self.list.iter().map(|linked| linked.parse(self.scene)).collect()
    }

    /// Gives what could not be converted of the Dagor classes among them.
    pub fn class_warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        let files =
            self.list.iter().filter_map(|linked| if let Linked::File(file) = linked { Some(file) } else { None });
        files.filter_map(|file| file.class.as_ref()).flat_map(|class| &class.warnings)
    }

    /// `open` holds the presets that led here, each as it was named and by its canonical path.
    fn follow(&mut self, table: Value, open: &mut Vec<[PathBuf; 2]>, links: &mut dyn Links) -> Result<Option<usize>> {
        let Some(link) = table.member("preset") else { return Ok(None) };
        let (name, from) = (link.text()?, link.document.file);
        let is_inline = std::ptr::eq(from, self.scene.document.file) && inline(self.scene, name).is_some();
        let [path, canonical] = match is_inline {
            true => [name.into(), format!("[presets.{name}]").into()],
            false => links.find(&from.path, name),
        };
        if let Some(&place) = self.places.get(&canonical) {
            links.meet_again(&canonical);
            return Ok(Some(place));
        }
        if let Some(start) = open.iter().position(|[_, other]| *other == canonical) {
            let cycle = open[start..].iter().chain([&open[start]]).map(|[named, _]| named.display().to_string());
            return Err(link.error(format!("presets link in a cycle: {}", cycle.collect::<Vec<_>>().join(" -> "))));
        }
        if open.len() == MAX_CHAIN {
            return Err(link.error(format!("more than {MAX_CHAIN} presets link to each other in a chain")));
        }

        // A file that cannot be read is blamed on the link to it.
        let blame = |why: Box<Diagnostic>| if why.line().is_some() { why } else { link.error(why.to_string()) };
        let linked = match is_inline {
            true => Linked::Inline(name.to_owned()),
            false => Linked::File(links.read(&path).map_err(blame)?.into()),
        };
        let document = linked.parse(self.scene)?;
        check_preset(document.root())?;
        open.push([path, canonical.clone()]);
        let base = self.follow(document.root(), open, links)?;
        open.pop();

        self.places.insert(canonical, self.list.len());
        self.bases.push(base);
        self.list.push(linked);
        Ok(Some(self.list.len() - 1))
    }
}

fn inline<'a>(scene: Value<'a>, name: &str) -> Option<Value<'a>> {
    scene.member("presets")?.member(name)
}

impl Linked {
    fn parse<'a>(&'a self, scene: Value<'a>) -> Result<Document<'a>> {
        match self {
            Self::File(file) => Document::parse(file),
            Self::Inline(name) => {
                Document::part(scene.required("presets")?.required(name)?, format!("presets.{}", key(name)), |_| true)
            }
        }
    }
}
