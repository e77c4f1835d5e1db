//! A parsed TOML file whose every value knows its line and its key.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::dagor::Class;
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::text::decode;

pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
    /// The Dagor class that the text was made from, and in which its mistakes are shown.
    pub class: Option<Class>,
}

pub struct Document<'a> {
    pub file: &'a TextFile,
    root: Spanned<DeValue<'a>>,
    /// This is the key of the root within its file, if the document is only a part of that.
    key: String,
    is_of_format_1: bool,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub document: &'a Document<'a>,
    node: &'a Spanned<DeValue<'a>>,
}

/// Runs one arm for each member of a table, and refuses a key that has none and is in no list `besides`.
macro_rules! members {
    ($table:expr, $(besides $others:expr,)* |$value:ident| { $($key:literal => $arm:expr,)+ }) => {
        for (key, $value) in $table.entries()? {
            match key {
                $($key => $arm,)+
                $(_ if $others.contains(&key) => {})*
                _ => return Err($table.unknown_key(key, &[&[$($key),+][..] $(, &$others[..])*].concat())),
            }
        }
    };
}
pub(crate) use members;

impl TextFile {
    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes).map_err(|why| Diagnostic::new(path, why))?.into_owned();
        Ok(Self { path: path.to_owned(), text, class: None })
    }

    pub fn of_class(path: &Path, class: Class) -> Self {
        Self { path: path.to_owned(), text: class.to_toml(), class: Some(class) }
    }
}

impl<'a> Document<'a> {
    /// The parser refuses nesting past 80 levels, which bounds all recursion here.
    pub fn parse(file: &'a TextFile) -> Result<Self> {
        let table = DeTable::parse(&file.text).map_err(|error| {
            let hint = match error.span().and_then(|span| file.text.get(span.start..)?.chars().next()) {
                Some('“' | '”' | '‘' | '’') => "; use straight quotes",
                Some('\u{a0}') => "; this is a non-breaking space",
                _ if error.message().contains("escape") => "; write paths with / or between single quotes",
                _ => "",
            };
            let diagnostic = Diagnostic::new(&file.path, format!("{}{hint}", error.message()));
            match error.span() {
                Some(span) => diagnostic.at(&file.text, span),
                None => diagnostic,
            }
        })?;
        Ok(Self::new(file, Spanned::new(table.span(), DeValue::Table(table.into_inner())), String::new(), false))
    }

    /// Makes a document of the members of one table that `keeps` takes. `key` is the table's, for messages.
    pub fn part(table: Value<'a>, key: String, keeps: impl Fn(&str) -> bool) -> Result<Self> {
        let members = table.raw().as_table().ok_or_else(|| table.expected("a table"))?.iter();
        let kept = members.filter(|(key, _)| keeps(key.get_ref())).map(|(key, value)| (key.clone(), value.clone()));
        let root = Spanned::new(table.node.span(), DeValue::Table(kept.collect()));
        Ok(Self::new(table.document.file, root, key, table.is_of_format_1()))
    }

    /// The last argument holds if the root states no format of its own.
    fn new(file: &'a TextFile, root: Spanned<DeValue<'a>>, key: String, is_of_format_1: bool) -> Self {
        let document = Self { file, root, key, is_of_format_1 };
        let stated = document.root().member("format").map(|format| format.id().is_ok_and(|format| format == 1));
        Self { is_of_format_1: stated.unwrap_or(is_of_format_1), ..document }
    }

    pub fn root(&'a self) -> Value<'a> {
        Value { document: self, node: &self.root }
    }
}

/// The key of `wanted` below `node`. It is searched for, so that values need not carry their keys around.
fn key_below(node: &Spanned<DeValue>, wanted: &Spanned<DeValue>) -> Option<String> {
    if std::ptr::addr_eq(node, wanted) {
        return Some(String::new());
    }
    match node.get_ref() {
        DeValue::Table(table) => {
            table.iter().find_map(|(key, member)| key_below(member, wanted).map(|rest| format!(".{key}{rest}")))
        }
        DeValue::Array(items) => {
            items.iter().enumerate().find_map(|(n, item)| key_below(item, wanted).map(|rest| format!("[{n}]{rest}")))
        }
        _ => None,
    }
}

impl<'a> Value<'a> {
    pub fn raw(self) -> &'a DeValue<'a> {
        self.node.get_ref()
    }

    /// Says whether the value's file has `format = 1`, so that what it leaves out has the defaults of that format.
    pub fn is_of_format_1(self) -> bool {
        self.document.is_of_format_1
    }

    pub fn key(self) -> String {
        let below = key_below(&self.document.root, self.node).unwrap_or_default();
        format!("{}{below}", self.document.key).trim_start_matches('.').to_owned()
    }

    pub fn error(self, message: impl Into<String>) -> Box<Diagnostic> {
        let file = self.document.file;
        match &file.class {
            Some(class) => class.locate(&self.key(), &message.into()),
            None => Diagnostic::new(&file.path, message).with_key(self.key()).at(&file.text, self.node.span()),
        }
    }

    pub fn expected(self, what: &str) -> Box<Diagnostic> {
        let written = self.document.file.text.get(self.node.span()).unwrap_or("");
        let found = match self.raw() {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            _ => written.chars().take(60).collect(),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn unknown_key(self, key: &str, known: &[&str]) -> Box<Diagnostic> {
        let message = format!("unknown key; {}", suggest(key, known.iter().copied()));
        let error = self.member(key).unwrap_or(self).error(message);
        match self.raw().as_table().and_then(|table| table.get_key_value(key)) {
            Some((key, _)) => error.at(&self.document.file.text, key.span()),
            None => error,
        }
    }

    pub fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let table = self.raw().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().map(move |(key, node)| (key.get_ref().as_ref(), Self { node, ..self })))
    }

    pub fn member(self, key: &str) -> Option<Self> {
        Some(Self { node: self.raw().as_table()?.get(key)?, ..self })
    }

    pub fn required(self, key: &str) -> Result<Self> {
        self.member(key).ok_or_else(|| self.error(format!("expected a `{key}`")))
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_many(self) -> Vec<Self> {
        let items = self.raw().as_array().map_or(std::slice::from_ref(self.node), |items| &items[..]);
        items.iter().map(|node| Self { node, ..self }).collect()
    }

    pub fn list<T>(self, mut read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.raw().as_array().ok_or_else(|| {
            self.expected(if self.raw().is_table() { "a list, in [ ] or under a [[double]] header" } else { "a list" })
        })?;
        items.iter().map(|node| read(Self { node, ..self })).collect()
    }

    /// Follows a path of the core's, such as `hidden[2].length`, as far as the file has it.
    pub fn descend(self, path: &str) -> Self {
        let mut value = self;
        for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let next = match (value.raw(), step) {
                // A zone may be just its ranges, and a channel just its keys.
                (DeValue::Array(_), "ranges" | "keys") => Some(value),
                (DeValue::Array(items), _) => {
                    step.parse().ok().and_then(|n: usize| items.get(n)).map(|node| Self { node, ..self })
                }
                (_, "begin") => value.member("begin").or(value.member("from")),
                (_, "stretch") => value.member("filler"),
                _ => value.member(step),
            };
            let Some(next) = next else { break };
            value = next;
        }
        value
    }
}
