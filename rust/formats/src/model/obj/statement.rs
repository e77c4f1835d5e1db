//! The line syntax that OBJ and MTL share.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};

pub struct Statement<'a> {
    path: &'a Path,
    text: &'a str,
    pub keyword: &'a str,
    /// All after the keyword. Names may hold spaces and `#`.
    pub rest: &'a str,
}

pub fn statements<'a>(path: &'a Path, text: &'a str) -> impl Iterator<Item = Statement<'a>> {
    let mut previous = ['\n'; 2];
    // A backslash continues a line.
    let ends_line = move |letter: char| {
        let continued = previous[1] == '\\' || (previous == ['\\', '\r'] && letter == '\n');
        previous = [previous[1], letter];
        matches!(letter, '\r' | '\n') && !continued
    };
    text.split(ends_line).map(str::trim).filter(|line| !line.is_empty()).map(move |line| {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Statement { path, text, keyword, rest: rest.trim_start() }
    })
}

impl<'a> Statement<'a> {
    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest.split('#').next().unwrap_or("").split_whitespace().filter(|&word| word != "\\")
    }

    /// An error about `word`, which must be a slice of this statement.
    pub fn error(&self, word: &str, message: impl Into<String>) -> Box<Diagnostic> {
        let start = word.as_ptr() as usize - self.text.as_ptr() as usize;
        Diagnostic::new(self.path, message).with_key(self.keyword).at(self.text, start..start + word.len())
    }

    /// Up to `N` numbers, and how many there were, which is at least `least`. They may be NaN.
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize)> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            let hint = if word.contains(',') { ", with a point for decimals" } else { "" };
            *number = word.parse().map_err(|_| self.error(word, format!("expected a number{hint}, found `{word}`")))?;
            count += 1;
        }
        if count < least {
            return Err(self.error(self.keyword, format!("expected {least} numbers, found {count}")));
        }
        Ok((numbers, count))
    }
}
