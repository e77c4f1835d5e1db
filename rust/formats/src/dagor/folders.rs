//! Classes on disk, whose includes stay within the folders that the user named.

use std::path::{Path, PathBuf};

use super::Class;
use super::blk::{Includes, MAX_BLK_BYTES};
use crate::diagnostic::{Result, suggest};
use crate::files::{IncludeFolders, Inputs, Reach, beside, within};

struct DiskIncludes<'a> {
    reach: Reach,
    inputs: &'a mut Inputs,
}

impl Class {
    pub fn open(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        let bytes = inputs.read(path, MAX_BLK_BYTES)?;
        Self::parse(path, &bytes, &mut DiskIncludes { reach: Reach::of(path, inputs), inputs })
    }
}

impl DiskIncludes<'_> {
    fn meaning(&self, from: &Path, written: &str) -> std::result::Result<PathBuf, String> {
        let (IncludeFolders { roots, mounts }, written) = (&self.inputs.include_folders, written.replace('\\', "/"));
        let (folder, rest) = if let Some(rest) = written.strip_prefix('#') {
            (roots.first().ok_or("name the folder that `#` stands for with --include-root")?, rest)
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
        let path = self.reach.admit(&self.meaning(from, written)?)?;
        let bytes = self.inputs.read(&path, MAX_BLK_BYTES).map_err(|why| why.to_string())?;
        Ok((path, bytes))
    }
}
