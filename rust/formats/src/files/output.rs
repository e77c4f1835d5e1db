//! All-or-nothing writing.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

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

/// A complete file that has yet to take its place. Dropping it removes it.
#[must_use = "nothing is written until `commit`"]
pub struct PendingFile {
    file: File,
    /// On Linux the file has no name while it is written, so that no way of ending the process leaves it behind.
    temporary: Option<TempPath>,
    path: PathBuf,
}

/// The start of the temporary names for `target`.
fn temporary_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!("{TEMPORARY}{}.", &name[..name.floor_char_boundary(LONGEST_NAME)])
}

/// Calls `make` with temporary names beside `target`, until one is free.
fn under_temporary_name<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    let made = tempfile::Builder::new().prefix(&temporary_prefix(target)).make_in(output_folder(target)?, make)?;
    Ok(made.into_parts())
}

/// Writing goes through a symbolic link, not over it.
fn real_target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl PendingFile {
    /// Also removes the temporary files that killed runs left of this one.
    pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Self> {
        let target = real_target(path);
        let prefix = temporary_prefix(&target);
        if let Ok(folder) = output_folder(&target) {
            remove_abandoned(folder, |name| name == &prefix[TEMPORARY.len()..prefix.len() - 1]);
        }
        Self::write_one_of_many(path, fill)
    }

    /// For a caller that fills a folder, and so calls [`remove_abandoned`] once for all its files.
    pub(crate) fn write_one_of_many(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Self> {
        let target = real_target(path);
        let attempt = || {
            let (mut file, temporary) = match nameless::create(output_folder(&target)?) {
                Some(file) => (file, None),
                // `File::create_new` gives the usual permissions, where a plain temporary file would be private.
                None => under_temporary_name(&target, |name| File::create_new(name))
                    .map(|(file, name)| (file, Some(name)))?,
            };
            // The lock tells other runs that this one lives. Not every file system has locks.
            let _ = file.try_lock();
            inherit_access(&file, &target);
            fill(&mut file)?;
            file.sync_all()?;
            Ok((file, temporary))
        };
        let (file, temporary) = attempt().map_err(|error| unwritable(path, &error))?;
        Ok(Self { file, temporary, path: target })
    }

    /// Replaces the earlier file in one step, and returns the new one's size.
    pub fn commit(self) -> Result<u64> {
        let Self { file, temporary, path } = self;
        let attempt = || {
            let temporary = match temporary {
                Some(temporary) => temporary,
                None => under_temporary_name(&path, |name| nameless::link(&file, name))?.1,
            };
            temporary.persist(&path)?;
            Ok(file.metadata()?.len())
        };
        attempt().map_err(|error| unwritable(&path, &error))
    }
}

/// Removes the temporary files that no run is writing any more, if `is_ours` accepts the name that they were to have.
pub(crate) fn remove_abandoned(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    /// A run locks its file before the first byte, so an empty file that is younger than this may be about to be locked.
    const GRACE: Duration = Duration::from_secs(60);
    let is_abandoned = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let (target, _) = name.to_str()?.strip_prefix(TEMPORARY)?.rsplit_once('.')?;
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file() && is_ours(target))?;
        let has_begun = metadata.len() > 0 || metadata.modified().ok()?.elapsed().ok()? > GRACE;
        Some(has_begun && !matches!(File::open(entry.path()).ok()?.try_lock_shared(), Err(TryLockError::WouldBlock)))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_abandoned(&entry) == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Gives `file` the owner, group and mode of the one that it replaces, as far as the user and the file system allow.
#[cfg(unix)]
fn inherit_access(file: &File, replaced: &Path) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let Ok(old) = fs::metadata(replaced) else { return };
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    let _ = file.set_permissions(old.permissions());
}

/// Elsewhere a file takes its access from its folder.
#[cfg(not(unix))]
fn inherit_access(_: &File, _: &Path) {}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` where the file system has no such files, or there is no way to name one later.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
        Some(File::from(file)).filter(|file| handle_of(file).exists())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
