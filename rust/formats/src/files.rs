//! Bounded reading and all-or-nothing writing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::dagor::IncludeFolders;
use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::text;

/// The most that a scene, preset or MTL file may hold.
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;
/// The most that a mesh, buffer or texture file may hold.
pub(crate) const MAX_ASSET_BYTES: u64 = 1 << 30;
/// The most that the files which one mesh file names may hold together, since many entries may name one large file.
const MAX_LINKED_BYTES: u64 = 4 << 30;

/// Reads files, and remembers how each looked just before, missing ones too, so that a watcher misses no save.
#[derive(Debug, Default)]
pub struct Inputs {
    seen: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
    pub(crate) include_folders: IncludeFolders,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Inputs {
    pub fn new(include_folders: IncludeFolders) -> Self {
        Self { include_folders, ..Self::default() }
    }

    pub(crate) fn read(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.seen.entry(path.to_owned()).or_insert_with(|| stamp(path));
        let unreadable =
            |error: io::Error| Diagnostic::new(path, format!("cannot be read: {error}{}", name_hint(path)));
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

    pub(crate) fn read_text(&mut self, path: &Path, limit: u64) -> Result<String> {
        let bytes = self.read(path, limit)?;
        text::decode(&bytes).map(Into::into).map_err(|why| Diagnostic::new(path, why))
    }

    /// The bytes of each file that was read, one at a time. One that is missing is empty.
    pub(crate) fn read_again(&self) -> impl Iterator<Item = Vec<u8>> {
        self.seen.keys().map(|path| Self::default().read(path, MAX_ASSET_BYTES).unwrap_or_default())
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

    /// Refuses an output that would replace one of the files that were read.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let mut read = self.seen.keys().filter_map(|path| path.canonicalize().ok());
        if output.canonicalize().is_ok_and(|output| read.any(|path| path == output)) {
            return Err(Diagnostic::new(
                output,
                "is one of the scene's own files; write the result under another name",
            ));
        }
        Ok(())
    }
}

/// Ends the message about a file whose name was damaged on its way here.
fn name_hint(path: &Path) -> &'static str {
    match path.to_str().unwrap_or_default() {
        name if text::has_lost_letters(name) => "; the file that names it is not UTF-8",
        name if name.contains(char::is_control) => "; write paths with / or between single quotes",
        _ => "",
    }
}

/// The bytes that one mesh file has drawn in so far.
#[derive(Default)]
pub(crate) struct Linked(std::cell::Cell<u64>);

impl Linked {
    pub(crate) fn add(&self, bytes: u64) -> std::result::Result<(), String> {
        self.0.set(self.0.get().saturating_add(bytes));
        if self.0.get() > MAX_LINKED_BYTES {
            return Err(format!("brings all that the mesh names above its limit of {}", byte_size(MAX_LINKED_BYTES)));
        }
        Ok(())
    }

    /// Comes before the file is read. One that is missing or too large adds nothing, since it will not be.
    pub(crate) fn add_file(&self, path: &Path) -> Result<()> {
        let size = stamp(path).map(|(_, size)| size).filter(|&size| size <= MAX_ASSET_BYTES);
        self.add(size.unwrap_or(0)).map_err(|why| Diagnostic::new(path, why))
    }
}

/// The file that `name` means inside the file `from`.
pub(crate) fn beside(from: &Path, name: &str) -> PathBuf {
    within(from.parent().unwrap_or(Path::new("")), name)
}

/// A name that was written on Windows has backslashes, and need not have the letter case of its file.
pub(crate) fn within(folder: &Path, name: &str) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    let step = |folder: PathBuf, part: Component| {
        if folder.join(part).exists() {
            return Some(folder.join(part));
        }
        let wanted = part.as_os_str().to_str()?.to_lowercase();
        let names = Path::new(".").join(&folder).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        let mut alike = names.filter(|name| name.to_str().is_some_and(|name| name.to_lowercase() == wanted));
        alike.next().filter(|_| alike.next().is_none()).map(|name| folder.join(name))
    };
    let exact = folder.join(&name);
    if exact.exists() { exact } else { name.components().try_fold(folder.to_owned(), step).unwrap_or(exact) }
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Box<Diagnostic> {
    Diagnostic::new(path, format!("cannot be written: {error}"))
}

/// The folder in which `path` will lie, made if it is missing.
pub(crate) fn output_folder(path: &Path) -> io::Result<&Path> {
    // Renaming onto a device or a pipe would replace it.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    Ok(folder)
}

/// A temporary name is this, up to so many bytes of its file's name, a dot and some random letters.
const TEMPORARY: &str = ".splinelay-";
const LONGEST_NAME: usize = 120;

/// A complete file under a temporary name. Dropping it removes it.
#[must_use = "nothing is written until `commit`"]
pub struct PendingFile {
    file: NamedTempFile,
    path: PathBuf,
}

impl PendingFile {
    pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Self> {
        // Write through a symbolic link, not over it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = target.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let attempt = || {
            // `File::create_new` gives the usual permissions, where a plain temporary file would be private.
            let mut file = tempfile::Builder::new()
                .prefix(&format!("{TEMPORARY}{}.", &name[..name.floor_char_boundary(LONGEST_NAME)]))
                .make_in(output_folder(&target)?, |temporary| File::create_new(temporary))?;
            fill(file.as_file_mut())?;
            file.as_file().sync_all()?;
            Ok(file)
        };
        Ok(Self { file: attempt().map_err(|error| unwritable(path, &error))?, path: target })
    }

    /// The name that a temporary file was to have, if `name` is that of one.
    pub(crate) fn target_of(name: &str) -> Option<&str> {
        Some(name.strip_prefix(TEMPORARY)?.rsplit_once('.')?.0)
    }

    /// Replaces the earlier file in one step, and returns the new one's size.
    pub fn commit(self) -> Result<u64> {
        let file = self.file.persist(&self.path).map_err(|failure| unwritable(&self.path, &failure.error))?;
        Ok(file.metadata().map_or(0, |metadata| metadata.len()))
    }
}
