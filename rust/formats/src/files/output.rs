//! All-or-nothing writing.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::{Diagnostic, Result};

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
