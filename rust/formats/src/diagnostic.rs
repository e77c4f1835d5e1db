//! Errors and warnings that say where in which file they belong.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[cfg(feature = "files")]
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::text::count_line_ends;

/// Boxed, so that a `Result` stays small.
pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub file: PathBuf,
    /// The full key, such as `splines[0].layers[2].spacing`; empty if the whole file is meant.
    pub key: String,
    pub message: String,
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line: usize,
    column: Option<usize>,
    text: String,
    span: Range<usize>,
}

impl Diagnostic {
    pub fn new(file: &Path, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { file: file.to_owned(), key: String::new(), message: message.into(), excerpt: None })
    }

    pub fn with_key(mut self: Box<Self>, key: impl Into<String>) -> Box<Self> {
        self.key = key.into();
        self
    }

    /// Points at the bytes `span` of `text`, or at their first line.
    pub fn at(mut self: Box<Self>, text: &str, span: Range<usize>) -> Box<Self> {
        /// A generated file may be one long line.
        const CONTEXT: usize = 160;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind(['\r', '\n']).map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let line_start = line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT)));
        let line_end = line_end.min(text.floor_char_boundary(start + CONTEXT));
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        self.excerpt = Some(Excerpt {
            line: count_line_ends(&text.as_bytes()[..start]) + 1,
            column: None,
            text: text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        });
        self
    }

    /// As [`Self::at`], and names the column too, for formats whose lines are long and have no keys.
    pub(crate) fn at_column(self: Box<Self>, text: &str, span: Range<usize>) -> Box<Self> {
        let before = &text[..text.floor_char_boundary(span.start)];
        let column = before.chars().rev().take_while(|&character| !matches!(character, '\r' | '\n')).count() + 1;
        let mut located = self.at(text, span);
        located.excerpt.iter_mut().for_each(|excerpt| excerpt.column = Some(column));
        located
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }
}

#[cfg(feature = "files")]
impl Diagnostic {
    /// For a terminal: the one-line form, then the line itself with the place underlined.
    pub fn render_error(&self) -> String {
        self.render(Level::ERROR)
    }

    pub fn render_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level) -> String {
        let snippet = self.excerpt.as_ref().map(|excerpt| {
            let underline = AnnotationKind::Primary.span(excerpt.span.clone());
            Snippet::source(&excerpt.text).line_start(excerpt.line).annotation(underline)
        });
        Renderer::plain().render(&[level.primary_title(self.to_string()).elements(snippet)])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.file.display())?;
        if let Some(line) = self.line() {
            write!(out, ":{line}")?;
        }
        if let Some(column) = self.excerpt.as_ref().and_then(|excerpt| excerpt.column) {
            write!(out, ":{column}")?;
        }
        if !self.key.is_empty() {
            write!(out, ": {}", self.key)?;
        }
        write!(out, ": {}", self.message)
    }
}

impl std::error::Error for Diagnostic {}

pub use splinelay_core::suggest;

/// A size for people, such as "1.5 GiB".
pub fn byte_size(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => format!("{:.1} {unit}", bytes as f64 / (1u64 << shift) as f64),
        None => format!("{bytes} bytes"),
    }
}
