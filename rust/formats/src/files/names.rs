//! The file that a written name means.

use std::path::{Component, Path, PathBuf};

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

/// `path` without links, `.` or `..`. Its end may be missing, so that one outside is refused whether it exists or not.
pub(crate) fn resolve(path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let (real, rest) =
        path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)))?;
    rest.iter().all(|part| part != "..").then(|| real.components().chain(rest.components()).collect())
}
