//! Splines from other programs, and the scene that `splinelay import` prints for them.

#[cfg(feature = "files")]
mod scene;

use std::collections::BTreeSet;

use splinelay_core::memory;
use splinelay_core::shape::Shape;

use crate::diagnostic::Diagnostic;
use crate::text::{NOT_UTF8, has_lost_letters};

/// In our axes and units.
#[derive(Debug)]
pub struct NamedShape {
    pub name: String,
    pub shape: Shape,
}

#[derive(Debug, Default)]
pub struct Imported {
    /// No two have the same name.
    pub splines: Vec<NamedShape>,
    pub warnings: Vec<Diagnostic>,
    /// Distances are measured, and roll and scale are blended, as Unreal does it.
    pub is_from_unreal: bool,
    names: BTreeSet<String>,
    has_lost_letters: bool,
}

impl Imported {
    /// A name that is taken gets the spline's number. `locate` places a warning.
    pub(crate) fn add(&mut self, name: &str, shape: Shape, locate: impl FnOnce(&str) -> Box<Diagnostic>) {
        if has_lost_letters(name) && !std::mem::replace(&mut self.has_lost_letters, true) {
            self.warnings.push(*locate(&format!("the spline's name {NOT_UTF8}")));
        }
        let mut name = name.replace('\0', "").replace(char::REPLACEMENT_CHARACTER, "_");
        while !self.names.insert(name.clone()) {
            name = format!("{name}_{}", self.splines.len() + 1);
        }
        memory::push(&mut self.splines, NamedShape { name, shape });
    }
}
