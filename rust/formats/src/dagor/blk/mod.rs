//! Dagor's BLK text: nested blocks of typed parameters, with includes and edit directives.

mod edits;
mod parse;
mod scanner;
mod value;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
pub use value::Value;

/// Of a file and all that it includes, each time that it does.
pub const MAX_BLK_BYTES: u64 = 16 << 20;

/// Finds the files that a BLK includes.
pub trait Includes {
    /// The file that `written` means in the file `from`, and its bytes; or why it cannot be had.
    /// A file has one path, however it is reached.
    fn read(&mut self, from: &Path, written: &str) -> std::result::Result<(PathBuf, Vec<u8>), String>;
}

/// Some bytes of one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    file: u32,
    start: u32,
    end: u32,
}

/// The text of a file and of its includes.
#[derive(Debug, Default)]
pub struct Sources(Vec<(PathBuf, String)>);

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub value: Value,
    /// From its name to the end of its value.
    pub place: Place,
}

/// Names may repeat, and order matters.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub name: String,
    /// Of its name.
    pub place: Place,
    pub parameters: Vec<Parameter>,
    pub blocks: Vec<Block>,
    /// The one type that each parameter's name has here.
    types: BTreeMap<String, &'static str>,
}

#[derive(Debug)]
pub struct Blk {
    pub root: Block,
    pub sources: Sources,
    /// Text after a vector's last number. Dagor ignores it, but it is often a parameter that lacks its `;`.
    pub ignored_text: Vec<Place>,
}

impl Blk {
    /// `path` names the file in messages, and is where its includes start from.
    pub fn parse(path: &Path, bytes: &[u8], includes: &mut dyn Includes) -> Result<Self> {
        parse::root(path, bytes, includes)
    }
}

impl Sources {
    pub fn locate(&self, place: Place, message: impl Into<String>) -> Box<Diagnostic> {
        let (path, text) = &self.0[place.file as usize];
        Diagnostic::new(path, message).at_column(text, place.start as usize..place.end as usize)
    }

    /// As [`Self::locate`], without the pass over the file that finding a line takes.
    pub(super) fn name_file(&self, place: Place, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::new(&self.0[place.file as usize].0, message)
    }
}
