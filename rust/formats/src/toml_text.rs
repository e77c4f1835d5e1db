//! Prints presets as a person would lay them out: inline tables, and a long list with one item on each line.

use glam::{DVec2, DVec3};
use toml::de::{DeTable, DeValue};

pub trait ToToml {
    /// Empty for a value that is left out.
    fn to_toml(&self) -> String;
}

#[derive(Clone, Default, PartialEq)]
pub struct Table(Vec<(String, String)>);

impl Table {
    pub(crate) fn of(parsed: &DeTable) -> Self {
        Self(parsed.iter().map(|(name, value)| (key(name.get_ref()), value.get_ref().to_toml())).collect())
    }

    pub(crate) fn get(&self, key: &str) -> Option<Written> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, text)| Written(text.clone()))
    }

    fn joined(&self, separator: &str) -> String {
        self.0.iter().map(|(key, text)| format!("{key} = {text}")).collect::<Vec<_>>().join(separator)
    }

    pub(crate) fn set(&mut self, key: &str, value: impl ToToml) {
        let text = value.to_toml();
        self.0.extend((!text.is_empty()).then(|| (key.to_owned(), text)));
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToToml) -> Self {
        self.set(key, value);
        self
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.0.retain(|(own, _)| own != key);
    }

    pub(crate) fn unless_empty(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// With one key on each line.
    pub fn under(&self, heading: &str) -> String {
        format!("{heading}\n{}\n", self.joined("\n"))
    }
}

/// A value that is already text.
pub(crate) struct Written(pub String);

impl ToToml for Written {
    fn to_toml(&self) -> String {
        self.0.clone()
    }
}

pub(crate) fn written(value: impl ToToml) -> Written {
    Written(value.to_toml())
}

/// Spells a list with one item on each line, unless it has only one.
pub(crate) fn each<'a, T, U: ToToml>(items: &'a [T], convert: impl Fn(&'a T) -> U) -> Written {
    if let [only] = items { written(vec![convert(only)]) } else { written(lines(items.iter().map(convert))) }
}

/// TOML's whole numbers are signed, so the upper half goes in quotes.
pub(crate) fn long(number: &u64) -> Written {
    if i64::try_from(*number).is_ok() { written(number) } else { written(number.to_string()) }
}

/// A name as a key, in quotes if it needs them.
pub(crate) fn key(name: &str) -> String {
    let is_bare = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare && !name.is_empty() { name.to_owned() } else { name.to_toml() }
}

struct Lines(String);

/// A list with one item on each line. An empty one is left out.
pub fn lines(items: impl IntoIterator<Item = impl ToToml>) -> impl ToToml {
    Lines(items.into_iter().map(|item| format!("  {},\n", item.to_toml())).collect())
}

impl ToToml for Lines {
    fn to_toml(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!("[\n{}]", self.0) }
    }
}

impl ToToml for Table {
    fn to_toml(&self) -> String {
        format!("{{ {} }}", self.joined(", "))
    }
}

impl ToToml for DeValue<'_> {
    fn to_toml(&self) -> String {
        match self {
            Self::String(text) => text.to_toml(),
            Self::Integer(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Boolean(flag) => flag.to_toml(),
            Self::Datetime(time) => time.to_string(),
            Self::Array(items) => items.iter().map(toml::Spanned::get_ref).collect::<Vec<_>>().to_toml(),
            Self::Table(table) => Table::of(table).to_toml(),
        }
    }
}

impl ToToml for str {
    fn to_toml(&self) -> String {
        let escape = |letter: char| match letter {
            '"' | '\\' => format!("\\{letter}"),
            '\n' => "\\n".to_owned(),
            _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
            _ => letter.to_string(),
        };
        format!("\"{}\"", self.chars().map(escape).collect::<String>())
    }
}

impl<T: ToToml> ToToml for [T] {
    fn to_toml(&self) -> String {
        format!("[{}]", self.iter().map(T::to_toml).collect::<Vec<_>>().join(", "))
    }
}

macro_rules! to_toml {
    ($(impl$([$($generics:tt)+])? for $kind:ty: |$value:ident| $text:expr;)+) => {
        $(impl$(<$($generics)+>)? ToToml for $kind {
            fn to_toml(&self) -> String {
                let $value = self;
                $text
            }
        })+
    };
}

to_toml! {
    impl for bool: |flag| flag.to_string();
    impl for i32: |number| number.to_string();
    impl for u32: |number| number.to_string();
    impl for u64: |number| number.to_string();
    // `-0` would be read as a whole number, which has no such sign.
    impl for f64: |number| (number + 0.0).to_string();
    impl for char: |letter| letter.to_string().to_toml();
    impl for String: |text| text.as_str().to_toml();
    impl for DVec2: |vector| vector.to_array().to_toml();
    impl for DVec3: |vector| vector.to_array().to_toml();
    impl[T: ToToml] for Vec<T>: |items| items.as_slice().to_toml();
    impl[T: ToToml] for Option<T>: |value| value.as_ref().map(T::to_toml).unwrap_or_default();
    impl[T: ToToml + ?Sized] for &T: |value| T::to_toml(value);
}
