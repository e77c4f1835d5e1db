//! The output folder, which several bakes of different ranges may share.
//!
//! A cell's stamp is removed before its files are replaced, and written after them, so a killed run redoes the cell.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use splinelay_core::far::Cell;

use super::{ATLAS, MANIFEST};
use crate::diagnostic::Result;
use crate::files::{PendingFile, remove_abandoned, unwritable};

const STAMPS: &str = "stamps";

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

pub(super) struct Folder(PathBuf);

fn stamp_name(Cell { y, x }: Cell) -> String {
    format!("{y}_{x}.stamp")
}

/// The cell of a file that a bake wrote. Any other name has none.
fn cell_of(name: &str) -> Option<Cell> {
    let forms = [("near_", ".glb", 6), ("uberlod_node_", ".glb", 6), ("uberlod_node_", ".xml", 6), ("", ".stamp", 2)];
    forms.into_iter().find_map(|(start, end, count)| {
        let numbers = name.strip_prefix(start)?.strip_suffix(end)?.split('_').map(|number| number.parse().ok());
        let numbers = numbers.collect::<Option<Vec<i64>>>().filter(|numbers| numbers.len() == count)?;
        Some(Cell { y: numbers[0].try_into().ok()?, x: numbers[1].try_into().ok()? })
    })
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        fs::create_dir_all(path.join(STAMPS)).map_err(|error| unwritable(path, &error))?;
        Ok(Self(path.to_owned()))
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn stamp_path(&self, cell: Cell) -> PathBuf {
        self.0.join(STAMPS).join(stamp_name(cell))
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        remove(&self.path(name))
    }

    /// Removes what killed runs left, and the files of cells in `range` that are not among their `names`.
    pub(super) fn remove_leftovers(&self, range: &CellRange, names: impl Fn(Cell) -> Vec<String>) -> Result<()> {
        for folder in [self.0.clone(), self.0.join(STAMPS)] {
            remove_abandoned(&folder, |target| match cell_of(target) {
                Some(cell) => range.contains(cell),
                // Another range's bake may be writing it just now, on a machine whose locks we cannot see.
                None => [ATLAS, MANIFEST].contains(&target) && *range == CellRange::ALL,
            });
            for entry in fs::read_dir(&folder).map_err(|error| unwritable(&folder, &error))?.flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let is_leftover = cell_of(&name).filter(|&cell| range.contains(cell)).is_some_and(|cell| {
                    let wanted = names(cell);
                    wanted.is_empty() || !(wanted.contains(&name) || name == stamp_name(cell))
                });
                if is_leftover {
                    remove(&entry.path())?;
                }
            }
        }
        Ok(())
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
