//! How each table of settings is read from a file and written to one. The keys themselves are generated.

#[allow(
    unused_variables,
    clippy::single_match,
    clippy::needless_borrows_for_generic_args,
    reason = "one template serves every table"
)]
mod generated;
mod short_forms;

use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::*;

use super::Names;
use super::document::Value;
use super::items::write_pieces;
use super::write::Writer;
use crate::diagnostic::Result;
use crate::toml_text::{Table, Written, each, long, written};

/// Turns the names in a table into assets.
pub(crate) struct Reader<'a> {
    pub names: &'a mut dyn Names,
    /// These meshes will wear the materials that are read, and say what their names mean.
    pub meshes: Vec<Arc<Mesh>>,
}

impl<'a> Reader<'a> {
    pub fn new(names: &'a mut dyn Names) -> Self {
        Self { names, meshes: Vec::new() }
    }

    pub fn mesh(&mut self, name: Value) -> Result<Option<Arc<Mesh>>> {
        self.names.mesh(name)
    }

    pub fn material(&mut self, name: Value) -> Result<Handle> {
        self.names.material(name, &self.meshes)
    }

    fn class(&mut self, name: Value) -> Result<Handle> {
        self.names.class(name)
    }
}

/// The keys of one table.
pub(crate) trait Keys: Default {
    const KEYS: &[&str];
    const REQUIRED: &[&str] = &[];
    /// Says that `false` in place of the table takes all of it back to its defaults.
    const CAN_BE_OFF: bool = false;

    /// Gives the defaults that format 1 had.
    fn of_format_1() -> Self {
        Self::default()
    }

    /// Gives the defaults of the file that brings the table into being. This is all that a migration takes.
    fn start(table: Value) -> Self {
        if table.is_of_format_1() { Self::of_format_1() } else { Self::default() }
    }

    /// Passes over a key that hand-written code reads.
    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()>;

    /// Sets only what the table gives, so that it merges with what a preset has set.
    fn read_table(&mut self, table: Value, reader: &mut Reader) -> Result<()> {
        if Self::CAN_BE_OFF && table.is_off() {
            *self = Self::default();
            return Ok(());
        }
        for (key, value) in table.entries()? {
            if !Self::KEYS.contains(&key) {
                return Err(table.unknown_key(key, Self::KEYS));
            }
            self.read_key(key, value, reader)?;
        }
        Self::REQUIRED.iter().try_for_each(|key| table.required(key).map(drop))
    }

    /// Reads the table on top of `self`.
    fn with_table(mut self, table: Value, reader: &mut Reader) -> Result<Self> {
        self.read_table(table, reader).map(|()| self)
    }
}

/// A table that presets have, and that is therefore written too.
pub(crate) trait WrittenKeys: Keys {
    /// Leaves out what has its default.
    fn write_keys(&self, table: &mut Table, writer: &Writer);

    fn to_table(&self, writer: &Writer) -> Table {
        let mut table = Table::default();
        self.write_keys(&mut table, writer);
        table
    }
}

/// All the ways in which a file may give a value.
pub(crate) trait Form: Sized {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self>;

    /// Reads the value on top of a preset's.
    fn read(&mut self, value: Value, reader: &mut Reader) -> Result<()> {
        Self::read_new(value, reader).map(|new| *self = new)
    }

    fn write(&self, writer: &Writer) -> Written;
}

/// Marks a table that has no short form.
trait OnlyTable: WrittenKeys {}

impl<T: OnlyTable> Form for T {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        Self::start(value).with_table(value, reader)
    }

    fn read(&mut self, value: Value, reader: &mut Reader) -> Result<()> {
        self.read_table(value, reader)
    }

    fn write(&self, writer: &Writer) -> Written {
        written(self.to_table(writer))
    }
}

fn read_optional<T: Keys>(table: &mut Option<T>, value: Value, reader: &mut Reader) -> Result<()> {
    table.get_or_insert_with(|| T::start(value)).read_table(value, reader)
}

/// Reads a table that `true` turns on with the settings that it has so far, and `false` turns off.
fn read_switched<T: Keys>(table: &mut Option<T>, value: Value, reader: &mut Reader) -> Result<()> {
    if value.raw().is_table() {
        return read_optional(table, value, reader);
    }
    let is_on = value.boolean().map_err(|_| value.expected("true, false or a table"))?;
    *table = is_on.then(|| table.take().unwrap_or_else(|| T::start(value)));
    Ok(())
}

fn write_switched(table: &impl WrittenKeys, writer: &Writer) -> Written {
    table.to_table(writer).unless_empty().map_or(written(true), written)
}
