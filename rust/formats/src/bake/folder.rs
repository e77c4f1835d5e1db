//! The output folder, which several bakes of different ranges may share.
//!
//! A bake replaces and removes only what the folder's ledger lists for its scene, and never a file that it has read.
//! A cell's stamp is removed before its files are replaced, and written after them, so a killed run redoes the cell.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use splinelay_core::far::Cell;

use super::ledger::{Ledger, way_to};
use super::{ATLAS, GROUND, MANIFEST};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, PendingFile, remove_abandoned, unwritable};

const STAMPS: &str = "stamps";
const LEDGER: &str = "stamps/ledger.json";
const ADVICE: &str = "bake into another folder, or add --replace to take this one over";

/// Both corners are inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellRange {
    pub from: Cell,
    pub to: Cell,
}

impl CellRange {
    pub const ALL: Self = Self { from: Cell { y: i32::MIN, x: i32::MIN }, to: Cell { y: i32::MAX, x: i32::MAX } };

    pub(super) fn contains(&self, Cell { y, x }: Cell) -> bool {
        (self.from.x..=self.to.x).contains(&x) && (self.from.y..=self.to.y).contains(&y)
    }
}

/// Where a bake writes, and which part of the scene.
pub struct Destination<'a> {
    pub folder: &'a Path,
    pub range: CellRange,
    /// Takes every file with a bake's name for this scene's own, whoever wrote it.
    pub replaces: bool,
}

pub(super) struct Folder {
    path: PathBuf,
    range: CellRange,
    ledger: Ledger,
    /// The files that earlier bakes of the scene wrote, and that it needs no more.
    obsolete: Vec<String>,
}

pub(super) fn stamp_name(Cell { y, x }: Cell) -> String {
    format!("{STAMPS}/{y}_{x}.stamp")
}

/// The cell that a bake would give a file of this name. Any other name has none.
fn cell_of(name: &str) -> Option<Cell> {
    let forms =
        [("near_", ".glb", 6), ("uberlod_node_", ".glb", 6), ("uberlod_node_", ".xml", 6), ("stamps/", ".stamp", 2)];
    forms.into_iter().find_map(|(start, end, count)| {
        let numbers = name.strip_prefix(start)?.strip_suffix(end)?.split('_').map(|number| number.parse().ok());
        let numbers = numbers.collect::<Option<Vec<i64>>>().filter(|numbers| numbers.len() == count)?;
        Some(Cell { y: numbers[0].try_into().ok()?, x: numbers[1].try_into().ok()? })
    })
}

/// The files in `folder` that have a name such as a bake gives.
fn names_in_use(folder: &Path) -> BTreeSet<String> {
    let within = |inner: &str| {
        let entries = fs::read_dir(folder.join(inner)).into_iter().flatten().flatten();
        entries.map(|entry| format!("{inner}{}", entry.file_name().display())).collect::<Vec<_>>()
    };
    let names = within("").into_iter().chain(within(&format!("{STAMPS}/")));
    names.filter(|name| [ATLAS, GROUND, MANIFEST].contains(&name.as_str()) || cell_of(name).is_some()).collect()
}

/// Other tools write files of this name too, perhaps over one that the ledger lists.
fn is_a_bakes_manifest(path: &Path) -> bool {
    let members = serde_json::from_slice::<BTreeMap<String, IgnoredAny>>(&fs::read(path).unwrap_or_default());
    members.is_ok_and(|members| members.contains_key("cell_size") && members.contains_key("cells"))
}

impl Folder {
    /// Claims the names that are `wanted` for `scene`. It changes nothing if one of them belongs to someone else.
    pub(super) fn claim(
        destination: &Destination,
        scene: &Path,
        wanted: BTreeSet<String>,
        inputs: &Inputs,
    ) -> Result<Self> {
        let &Destination { folder, range, replaces } = destination;
        // A run that has just begun beside this one writes its ledger before its files, so they are read the other way round.
        let mut own = names_in_use(folder);
        let earlier = fs::read(folder.join(LEDGER)).ok().map(|bytes| serde_json::from_slice::<Ledger>(&bytes));
        let way = way_to(scene, folder);

        let is_input = inputs.recogniser();
        if let Some(input) = own.intersection(&wanted).map(|name| folder.join(name)).find(|path| is_input(path)) {
            return Err(Diagnostic::new(&input, "is one of the scene's own files; bake into another folder"));
        }
        if !replaces {
            let foreign = |name: &str| {
                let message = format!("is not on record as written by a bake of this scene; {ADVICE}");
                Diagnostic::new(&folder.join(name), message)
            };
            let earlier = earlier.transpose().map_err(|_| foreign(LEDGER))?;
            if let Some(other) = earlier.as_ref().filter(|ledger| !ledger.is_of(&way, folder) && !own.is_empty()) {
                return Err(Diagnostic::new(
                    folder,
                    format!("holds the bake of another scene, {}; {ADVICE}", other.scene),
                ));
            }
            let listed = earlier.unwrap_or_default().files;
            let is_ours =
                |name: &str| listed.contains(name) && (name != MANIFEST || is_a_bakes_manifest(&folder.join(name)));
            if let Some(name) = own.intersection(&wanted).find(|name| !is_ours(name)) {
                return Err(foreign(name));
            }
            own.retain(|name| listed.contains(name));
        }
        own.retain(|name| !wanted.contains(name) && !is_input(&folder.join(name)));

        let ledger = Ledger { scene: way, files: &wanted | &own };
        let claimed = Self { path: folder.to_owned(), range, ledger, obsolete: own.into_iter().collect() };
        claimed.write_ledger()?;
        claimed.remove_temporary_files();
        Ok(claimed)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    fn stamp_path(&self, cell: Cell) -> PathBuf {
        self.path(&stamp_name(cell))
    }

    fn write_ledger(&self) -> Result<()> {
        let text = serde_json::to_vec_pretty(&self.ledger).map_err(|error| unwritable(&self.path, &error.into()))?;
        self.update(LEDGER, &text)
    }

    fn remove_temporary_files(&self) {
        for inner in [String::new(), format!("{STAMPS}/")] {
            remove_abandoned(&self.path(&inner), |target| match cell_of(&format!("{inner}{target}")) {
                Some(cell) => self.range.contains(cell),
                // Another range's bake may be writing it just now, on a machine whose locks we cannot see.
                None => {
                    [ATLAS, GROUND, MANIFEST, LEDGER].contains(&&*format!("{inner}{target}"))
                        && self.range == CellRange::ALL
                }
            });
        }
    }

    /// Removes the obsolete files that are in the range, and returns their names, without those of the stamps.
    pub(super) fn remove_obsolete(mut self) -> Result<Vec<String>> {
        let mut removed = std::mem::take(&mut self.obsolete);
        removed.retain(|name| cell_of(name).is_none_or(|cell| self.range.contains(cell)));
        for name in &removed {
            remove(&self.path(name))?;
            self.ledger.files.remove(name);
        }
        self.write_ledger()?;
        removed.retain(|name| !name.starts_with(STAMPS));
        Ok(removed)
    }

    /// Leaves a file that has these bytes untouched.
    pub(super) fn update(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) { Ok(()) } else { write(&path, bytes) }
    }

    /// With the files' sizes, so that one that is lost or cut short is written again.
    fn stamp_text(&self, stamp: u64, names: &[String]) -> String {
        let sizes = names.iter().map(|name| format!(" {}", fs::metadata(self.path(name)).map_or(0, |file| file.len())));
        format!("{stamp:016x}{}\n", sizes.collect::<String>())
    }

    pub(super) fn is_up_to_date(&self, cell: Cell, stamp: u64, names: &[String]) -> bool {
        fs::read_to_string(self.stamp_path(cell)).is_ok_and(|text| text == self.stamp_text(stamp, names))
    }

    pub(super) fn commit(&self, cell: Cell, stamp: u64, names: &[String], files: Vec<PendingFile>) -> Result<()> {
        remove(&self.stamp_path(cell))?;
        files.into_iter().try_for_each(|file| file.commit().map(drop))?;
        write(&self.stamp_path(cell), self.stamp_text(stamp, names).as_bytes())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    PendingFile::write_one_of_many(path, |file| file.write_all(bytes))?.commit().map(drop)
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}
