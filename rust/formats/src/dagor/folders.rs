//! Classes on disk, whose includes stay within the folders that the user named.

use std::path::{Path, PathBuf};

use super::Class;
use super::blk::{Includes, MAX_BLK_BYTES};
use crate::diagnostic::{Result, suggest};
use crate::files::{Inputs, beside, within};

/// Where includes may come from, besides the class's own folder.
#[derive(Clone, Debug, Default)]
pub struct IncludeFolders {
    /// What `#` stands for.
    pub root: Option<PathBuf>,
    /// What each `%name` stands for.
    pub mounts: Vec<(String, PathBuf)>,
}

struct DiskIncludes<'a> {
    /// Each as it was named, and with its links resolved.
    allowed: Vec<(PathBuf, PathBuf)>,
    inputs: &'a mut Inputs,
}

pub fn is_class(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("blk"))
}

impl Class {
    pub fn open(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        let bytes = inputs.read(path, MAX_BLK_BYTES)?;
        let IncludeFolders { root, mounts } = inputs.include_folders.clone();
        let named = [beside(path, "")].into_iter().chain(root).chain(mounts.into_iter().map(|(_, folder)| folder));
        let allowed = named.filter_map(|named| resolve(&named).map(|real| (named, real))).collect();
        Self::parse(path, &bytes, &mut DiskIncludes { allowed, inputs })
    }
}

/// `path` without links, `.` or `..`. Its end may be missing, so that one outside is refused whether it exists or not.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let (real, rest) =
        path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)))?;
    rest.iter().all(|part| part != "..").then(|| real.components().chain(rest.components()).collect())
}

impl DiskIncludes<'_> {
    fn meaning(&self, from: &Path, written: &str) -> std::result::Result<PathBuf, String> {
        let (IncludeFolders { root, mounts }, written) = (&self.inputs.include_folders, written.replace('\\', "/"));
        let (folder, rest) = if let Some(rest) = written.strip_prefix('#') {
            (root.as_ref().ok_or("name the folder that `#` stands for with --include-root")?, rest)
        } else if let Some(mounted) = written.strip_prefix('%') {
            let (name, rest) = mounted.split_once('/').unwrap_or((mounted, ""));
            let mount = mounts.iter().find(|(known, _)| known == name).ok_or_else(|| match &mounts[..] {
                [] => format!("name the folder that `%{name}` stands for with --mount {name}=FOLDER"),
                _ => format!("no --mount is named `{name}`; {}", suggest(name, mounts.iter().map(|mount| &*mount.0))),
            })?;
            (&mount.1, rest)
        } else {
            return Ok(beside(from, &written));
        };
        Ok(within(folder, rest.trim_start_matches('/')))
    }
}

impl Includes for DiskIncludes<'_> {
    fn read(&mut self, from: &Path, written: &str) -> std::result::Result<(PathBuf, Vec<u8>), String> {
        let real = resolve(&self.meaning(from, written)?);
        let allowed =
            |(named, folder): &(PathBuf, PathBuf)| Some(named.join(real.as_ref()?.strip_prefix(folder).ok()?));
        let path = self.allowed.iter().find_map(allowed).ok_or(
            "it lies outside the class's folder; to allow that, name a folder that holds it with --include-root",
        )?;
        let bytes = self.inputs.read(&path, MAX_BLK_BYTES).map_err(|why| why.to_string())?;
        Ok((path, bytes))
    }
}
