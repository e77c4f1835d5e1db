//! The line syntax that OBJ and MTL share.

use std::borrow::Cow;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};
use crate::text::check_name;

pub struct Statement<'a> {
    path: &'a Path,
    text: &'a str,
    written_keyword: &'a str,
    /// In lower case.
    pub keyword: Cow<'a, str>,
    /// All after the keyword. Names may hold spaces and `#`.
    pub rest: &'a str,
}

/// Of the statement at the start of `text`. A backslash continues a line, unless it ends a comment, as a folder does.
fn length(text: &str) -> usize {
    let mut start = 0;
    loop {
        let end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let line = text[start..end].trim_end();
        if end == text.len() || !line.ends_with('\\') || line.contains('#') {
            return end;
        }
        start = end + 1 + usize::from(text[end..].starts_with("\r\n"));
    }
}

pub fn statements<'a>(path: &'a Path, text: &'a str) -> impl Iterator<Item = Statement<'a>> {
    let mut unread = text;
    std::iter::from_fn(move || {
        let start = Some(unread.trim_start()).filter(|start| !start.is_empty())?;
        let (line, after) = start.split_at(length(start));
        unread = after;
        let (written_keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        let has_capitals = written_keyword.bytes().any(|byte| byte.is_ascii_uppercase());
        let keyword = if has_capitals { written_keyword.to_ascii_lowercase().into() } else { written_keyword.into() };
        Some(Statement { path, text, written_keyword, keyword, rest: rest.trim() })
    })
}

/// Microsoft's C library prints NaN as `-1.#IND`, `1.#QNAN` or `-nan(ind)`.
pub fn number(word: &str) -> Option<f32> {
    word.parse().ok().or_else(|| (word.contains("1.#") || word.contains("nan(")).then_some(f32::NAN))
}

impl<'a> Statement<'a> {
    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let comment = self.rest.match_indices('#').map(|(at, _)| at).find(|&at| !self.rest[..at].ends_with("1."));
        let words = self.rest[..comment.unwrap_or(self.rest.len())].split_whitespace();
        words.map(|word| word.trim_end_matches('\\')).filter(|word| !word.is_empty())
    }

    pub fn name(&self) -> Result<&'a str> {
        check_name(self.rest).map_err(|why| self.refuse(why))
    }

    /// An error about `word`, which must be a slice of this statement.
    pub fn error(&self, word: &str, message: impl Into<String>) -> Box<Diagnostic> {
        let start = word.as_ptr() as usize - self.text.as_ptr() as usize;
        Diagnostic::new(self.path, message).with_key(self.written_keyword).at(self.text, start..start + word.len())
    }

    /// An error about the whole statement.
    pub fn refuse(&self, message: impl Into<String>) -> Box<Diagnostic> {
        self.error(self.written_keyword, message)
    }

    /// Up to `N` numbers, and how many there were, which is at least `least`. They may be NaN.
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize)> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (place, word) in numbers.iter_mut().zip(self.words()) {
            let hint = if word.contains(',') { ", with a point for decimals" } else { "" };
            *place =
                number(word).ok_or_else(|| self.error(word, format!("expected a number{hint}, found `{word}`")))?;
            count += 1;
        }
        if count < least {
            return Err(self.refuse(format!("expected {least} numbers, found {count}")));
        }
        Ok((numbers, count))
    }
}
