//! What a designer should know about a layout that is still valid.

use std::ffi::CStr;
use std::fmt::{Arguments, Write};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningCode {
    EmptySpline,
    PathReverses,
    StepTooSmall,
    TooManyPieces,
    UnknownSlot,
    UnknownPoint,
}

impl WarningCode {
    pub fn c_name(self) -> &'static CStr {
        match self {
            Self::EmptySpline => c"empty_spline",
            Self::PathReverses => c"path_reverses",
            Self::StepTooSmall => c"step_too_small",
            Self::TooManyPieces => c"too_many_pieces",
            Self::UnknownSlot => c"unknown_slot",
            Self::UnknownPoint => c"unknown_point",
        }
    }

    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }
}

/// What a warning is about. A layer or row is given by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Spline,
    Layer(usize),
    ActorRow(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning<'a> {
    pub code: WarningCode,
    pub source: Source,
    pub message: &'a str,
    pub c_message: &'a CStr,
}

/// All messages share one buffer, so that a warning that stays costs no allocation.
#[derive(Default)]
pub(crate) struct Warnings {
    entries: Vec<(WarningCode, Source, Range<usize>)>,
    text: String,
}

impl Warnings {
    /// `name` is the layer's or row's, and may be empty.
    pub(crate) fn push(&mut self, code: WarningCode, source: Source, name: &str, message: Arguments) {
        let start = self.text.len();
        let _ = match source {
            Source::Spline => Ok(()),
            Source::Layer(index) if name.is_empty() => write!(self.text, "layer {index}: "),
            Source::Layer(_) => write!(self.text, "layer {name:?}: "),
            Source::ActorRow(index) if name.is_empty() => write!(self.text, "actor row {index}: "),
            Source::ActorRow(_) => write!(self.text, "actor row {name:?}: "),
        };
        let _ = self.text.write_fmt(message);
        self.entries.push((code, source, start..self.text.len()));
        self.text.push('\0');
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.text.clear();
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        self.entries.iter().map(|(code, source, range)| Warning {
            code: *code,
            source: *source,
            message: &self.text[range.clone()],
            c_message: CStr::from_bytes_until_nul(&self.text.as_bytes()[range.start..]).unwrap_or_default(),
        })
    }
}
