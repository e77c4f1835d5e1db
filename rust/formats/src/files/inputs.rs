//! Bounded reading, with a record of what was read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::names::{beside, resolve};
use super::{Decoders, IncludeFolders};
use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::stamp::Stamp;
use crate::text;

/// The most that a scene, preset or MTL file may hold.
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;
/// The most that a mesh, buffer or texture file may hold.
pub(crate) const MAX_ASSET_BYTES: u64 = 1 << 30;

/// Reads files, and remembers how each looked just before, missing ones too, so that a watcher misses no save.
#[derive(Debug, Default)]
pub struct Inputs {
    seen: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
    pub(crate) include_folders: IncludeFolders,
    pub(crate) decoders: Decoders,
    /// The scene file, once one is opened.
    pub(crate) scene: Option<PathBuf>,
    /// If set, every read adds its file's path and the very bytes that it gave. Hashing takes time, so only a bake asks.
    pub(crate) contents: Option<Stamp>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Inputs {
    pub fn new(include_folders: IncludeFolders) -> Self {
        Self { include_folders, ..Self::default() }
    }

    /// Lets it read the formats that only the command has.
    pub fn with_decoders(self, decoders: Decoders) -> Self {
        Self { decoders, ..self }
    }

    pub fn read(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.seen.entry(path.to_owned()).or_insert_with(|| stamp(path));
        let outcome = read_at_most(path, limit);
        if self.contents.is_some() {
            self.note_meaning(&resolve(path).unwrap_or_default());
            let bytes = outcome.as_deref().ok();
            self.contents =
                self.contents.map(|all| all.with(bytes.map(<[u8]>::len)).with_bytes(bytes.unwrap_or_default()));
        }
        outcome
    }

    pub fn read_text(&mut self, path: &Path, limit: u64) -> Result<String> {
        let bytes = self.read(path, limit)?;
        text::decode(&bytes).map(Into::into).map_err(|why| Diagnostic::new(path, why))
    }

    /// Adds to [`Self::contents`] which file a name turned out to mean. `real` has its links resolved.
    pub(crate) fn note_meaning(&mut self, real: &Path) {
        let Some(contents) = self.contents else { return };
        // The same project must give the same stamp wherever it is checked out.
        let folder = self.scene.as_ref().and_then(|scene| resolve(&beside(scene, "")));
        let own = folder.and_then(|folder| real.strip_prefix(folder).ok()).or(real.file_name().map(Path::new));
        let parts: Vec<_> = own.into_iter().flatten().map(|part| part.to_string_lossy()).collect();
        self.contents = Some(contents.with(parts));
    }

    /// Whether a file was saved, made or removed since it was read or since the last call.
    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        for (path, seen) in &mut self.seen {
            let now = stamp(path);
            changed |= std::mem::replace(seen, now) != now;
        }
        changed
    }

    /// Tells whether a path leads to one of the files that were read.
    pub(crate) fn recogniser(&self) -> impl Fn(&Path) -> bool + use<> {
        let read: BTreeSet<_> = self.seen.keys().filter_map(|path| path.canonicalize().ok()).collect();
        move |path| path.canonicalize().is_ok_and(|path| read.contains(&path))
    }

    /// Refuses an output that would replace one of the files that were read.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if self.recogniser()(output) {
            return Err(Diagnostic::new(
                output,
                "is one of the scene's own files; write the result under another name",
            ));
        }
        Ok(())
    }
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| Diagnostic::new(path, format!("cannot be read: {error}{}", name_hint(path)));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Diagnostic::new(path, "is not a file"));
    }
    if metadata.len() > limit {
        let (size, limit) = (byte_size(metadata.len()), byte_size(limit));
        return Err(Diagnostic::new(path, format!("holds {size}, and the limit for such a file is {limit}")));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Ends the message about a file whose name was damaged on its way here.
fn name_hint(path: &Path) -> &'static str {
    match path.to_str().unwrap_or_default() {
        name if text::has_lost_letters(name) => "; the file that names it is not UTF-8",
        name if name.contains(char::is_control) => "; write paths with / or between single quotes",
        _ => "",
    }
}
