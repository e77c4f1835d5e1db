//! A property's value: `(Name=value,…)`, a quoted string or a bare word.
//!
//! A value stays a slice of the text, and a list is split only when it is asked for. So what is skipped is never
//! parsed, and nesting costs neither stack nor memory.

use std::path::Path;

use glam::DVec3;
use splinelay_core::memory::{Gather, List};

use crate::diagnostic::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    source: &'a Source<'a>,
    /// Of the property or member; empty for an item of a list.
    pub name: &'a str,
    pub text: &'a str,
}

/// The members of one value.
#[derive(Default)]
pub struct Members<'a>(pub Vec<Value<'a>>);

impl<'a> Source<'a> {
    /// Splits `Name=value`, which is a slice of the text.
    pub fn value(&'a self, item: &'a str) -> Value<'a> {
        let named = item.split_once('=').filter(|(name, _)| !name.contains(['(', '"']));
        let (name, text) = named.unwrap_or(("", item));
        Value { source: self, name: name.trim(), text: text.trim() }
    }

    /// About `part`, which is a slice of the text.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Box<Diagnostic> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        Diagnostic::new(self.path, message).at(self.text, start..start + part.len())
    }
}

/// Splits `text` where `is_cut` says, outside quotes and brackets. `None` if those are not balanced.
pub fn split(text: &str, is_cut: impl Fn(u8) -> bool) -> Option<List<&str>> {
    let (mut parts, mut start, mut depth) = (List::new(), 0, 0_usize);
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => is_escaped = byte == b'\\',
            b'(' => depth += 1,
            b')' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && is_cut(byte) => {
                parts.push(&text[std::mem::replace(&mut start, at + 1)..at]);
                (parts.len() <= splinelay_core::limits::MAX_POINTS).then_some(())?;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    (depth == 0 && !is_quoted).then_some(parts)
}

/// As much of `text` as a message shows.
fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

impl<'a> Value<'a> {
    pub fn error(&self, message: impl Into<String>) -> Box<Diagnostic> {
        self.source.error(self.text, message).with_key(shortened(self.name))
    }

    fn expected(&self, what: &str) -> Box<Diagnostic> {
        self.error(format!("expected {what}, found `{}`", shortened(self.text)))
    }

    /// Nothing at all is the same as `()`.
    pub fn members(&self) -> Result<Members<'a>> {
        let inner = if self.text.is_empty() { Some("") } else { self.text.strip_prefix('(') };
        let inner = inner.ok_or_else(|| self.expected("a list in brackets"))?;
        if inner.strip_suffix(')').unwrap_or(self.text).trim().is_empty() {
            return Ok(Members::default());
        }
        let items = inner.strip_suffix(')').and_then(|inner| split(inner, |byte| byte == b','));
        let broken = "its brackets do not match, or it has over a million items; was the line cut short or wrapped?";
        Ok(Members(items.ok_or_else(|| self.error(broken))?.into_iter().map(|item| self.source.value(item)).gather()))
    }

    pub fn number(&self) -> Result<f64> {
        self.text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| self.expected("a finite number"))
    }

    pub fn is_true(&self) -> bool {
        self.text.eq_ignore_ascii_case("true") || self.text == "1"
    }

    /// Without its quotes and escapes.
    pub fn string(&self) -> String {
        let mut letters =
            self.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(self.text).chars();
        std::iter::from_fn(|| {
            letters.next().and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) })
        })
        .collect()
    }

    /// The members with these names. One that is left out has its default, and any other is an error.
    pub fn numbers<const N: usize>(&self, names: [&str; N], mut numbers: [f64; N]) -> Result<[f64; N]> {
        for member in self.members()?.0 {
            let index = names.iter().position(|name| name.eq_ignore_ascii_case(member.name));
            numbers[index.ok_or_else(|| self.expected(&format!("({}=…)", names.join("=…,"))))?] = member.number()?;
        }
        Ok(numbers)
    }
}

impl<'a> Members<'a> {
    /// The last with this name.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.0.iter().rfind(|member| member.name.eq_ignore_ascii_case(name)).copied()
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).is_some_and(|flag| flag.is_true())
    }

    pub fn numbers<const N: usize>(&self, name: &str, parts: [&str; N], default: [f64; N]) -> Result<[f64; N]> {
        self.get(name).map_or(Ok(default), |value| value.numbers(parts, default))
    }

    pub fn vector(&self, name: &str, default: DVec3) -> Result<DVec3> {
        self.numbers(name, ["X", "Y", "Z"], default.to_array()).map(DVec3::from)
    }
}
