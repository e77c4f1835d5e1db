//! What a reader says of a mesh file that it could still use.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;

/// A texture or a material library could not be read.
pub(super) const MISSING_TEXTURE: &str = "missing_texture";
/// Faces name normals or UVs that the file lacks.
pub(super) const MISSING_ATTRIBUTE: &str = "missing_attribute";
/// The file has something that a static mesh or a glTF material cannot hold.
pub(super) const LEFT_OUT: &str = "left_out";
pub(super) const NOT_UTF8_CODE: &str = "not_utf8";
/// A file can name any number of attributes and extensions.
const MAX_SUBJECTS: usize = 100;

/// Each warning comes with its code in the layout report.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    list: Vec<(&'static str, Diagnostic)>,
    subjects: BTreeSet<String>,
}

impl Warnings {
    pub(super) fn add(&mut self, code: &'static str, warning: Diagnostic) {
        self.list.push((code, warning));
    }

    /// Warns only of the first place that has this subject, such as "a skin".
    pub(super) fn add_once(&mut self, code: &'static str, subject: &str, locate: impl FnOnce() -> Box<Diagnostic>) {
        if self.subjects.len() < MAX_SUBJECTS && !self.subjects.contains(subject) {
            self.subjects.insert(subject.to_owned());
            self.add(code, *locate());
        }
    }
}

impl std::ops::Deref for Warnings {
    type Target = [(&'static str, Diagnostic)];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}
