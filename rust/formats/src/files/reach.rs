//! Which other files an asset may draw in.
//!
//! A mesh or a Dagor class may have been downloaded, and what it names ends up in an export. So it may name only files
//! under its own folder, the scene's, or one that the user gave.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::names::{beside, resolve};
use super::{Inputs, MAX_ASSET_BYTES};
use crate::diagnostic::{Diagnostic, Result, byte_size};

/// The most that the files which one mesh file names may hold together, since many entries may name one large file.
const MAX_LINKED_BYTES: u64 = 4 << 30;

/// The folders that the user has opened to every asset.
#[derive(Clone, Debug, Default)]
pub struct IncludeFolders {
    /// The first is what `#` stands for in a Dagor class.
    pub roots: Vec<PathBuf>,
    /// What each `%name` stands for in a Dagor class.
    pub mounts: Vec<(String, PathBuf)>,
}

/// The folders that one asset may draw files from, each as it was named and with its links resolved.
pub(crate) struct Reach(Vec<(PathBuf, PathBuf)>);

impl Reach {
    pub(crate) fn of(asset: &Path, inputs: &Inputs) -> Self {
        let IncludeFolders { roots, mounts } = &inputs.include_folders;
        let own = [asset].into_iter().chain(inputs.scene.as_deref()).map(|file| beside(file, ""));
        let given = roots.iter().chain(mounts.iter().map(|(_, folder)| folder)).cloned();
        Self(own.chain(given).filter_map(|named| resolve(&named).map(|real| (named, real))).collect())
    }

    /// The path by which to read `path`, which passes through no link below the folder that holds it.
    pub(crate) fn admit(&self, path: &Path) -> std::result::Result<PathBuf, &'static str> {
        let real = resolve(path);
        let below = |(named, folder): &(PathBuf, PathBuf)| Some(named.join(real.as_ref()?.strip_prefix(folder).ok()?));
        self.0.iter().find_map(below).ok_or(
            "it lies outside the asset's folder and the scene's; to allow that, name a folder that holds it with \
             --include-root",
        )
    }
}

/// What one mesh file may draw in, and how many bytes it has so far.
pub(crate) struct Linked {
    pub(crate) reach: Reach,
    bytes: Cell<u64>,
}

impl Linked {
    pub(crate) fn of(mesh: &Path, inputs: &Inputs) -> Self {
        Self { reach: Reach::of(mesh, inputs), bytes: Cell::new(0) }
    }

    /// Exporters often write the path that a file had on the artist's computer. It is then looked for near `from`.
    pub(crate) fn find(&self, from: &Path, name: &str) -> PathBuf {
        let path = beside(from, name);
        let is_usable = |path: &PathBuf| self.reach.admit(path).is_ok() && path.exists();
        let near = || {
            let (stem, file) = (from.file_stem()?.to_str()?, path.file_name()?.to_str()?);
            let folders = ["", &format!("{stem}.fbm/"), "textures/"];
            folders.iter().map(|folder| beside(from, &format!("{folder}{file}"))).find(is_usable)
        };
        if is_usable(&path) { path } else { near().unwrap_or(path) }
    }

    pub(crate) fn add(&self, bytes: u64) -> std::result::Result<(), String> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        if self.bytes.get() > MAX_LINKED_BYTES {
            return Err(format!("brings all that the mesh names above its limit of {}", byte_size(MAX_LINKED_BYTES)));
        }
        Ok(())
    }

    /// Gives the path by which to read the file. One that is missing or too large adds nothing, since it is not read.
    pub(crate) fn add_file(&self, named: &Path) -> Result<PathBuf> {
        let path = self.reach.admit(named).map_err(|why| Diagnostic::new(named, why))?;
        let size = path.metadata().ok().map(|metadata| metadata.len()).filter(|&size| size <= MAX_ASSET_BYTES);
        self.add(size.unwrap_or(0)).map_err(|why| Diagnostic::new(named, why))?;
        Ok(path)
    }
}
