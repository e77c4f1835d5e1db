//! Why a call was refused.

use std::collections::TryReserveError;
use std::fmt::{self, Display, Write};

use crate::base::memory::Refusal;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Invalid,
    OverBudget,
    OutOfMemory,
    Cancelled,
    /// Another call is using the object.
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}{}{message}", if field.is_empty() { "" } else { ": " })]
pub struct Error {
    pub kind: ErrorKind,
    /// The path to the setting at fault, such as `layers[2].spacing`; empty if there is none.
    pub field: String,
    pub message: String,
}

impl Error {
    pub fn new(kind: ErrorKind, field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, field: field.into(), message: message.into() }
    }

    pub fn invalid(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, field, message)
    }

    /// Puts the field under `parent`.
    #[must_use]
    pub fn within(mut self, parent: impl Display) -> Self {
        self.field = if self.field.is_empty() { parent.to_string() } else { format!("{parent}.{}", self.field) };
        self
    }
}

impl From<Refusal> for Error {
    fn from(_: Refusal) -> Self {
        Self::new(ErrorKind::OutOfMemory, "", "the allocator is out of memory")
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Refusal.into()
    }
}

/// A user's name in a message. `{:?}` would also escape combining marks, which most Hindi and Thai words have.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        for letter in self.0.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                write!(out, "{}", letter.escape_debug())?;
            } else {
                out.write_char(letter)?;
            }
        }
        out.write_char('"')
    }
}

/// Ends a message about an unknown name: the likeliest of `known`, or else a list of them.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    const LONGEST_COMPARED: usize = 200;
    let known: Vec<&str> = known.into_iter().collect();
    let plain = |text: &str| text.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let typed = plain(name);
    let nearest = known.iter().map(|&other| (strsim::osa_distance(&typed, &plain(other)), other)).min();
    match nearest {
        Some((edits, other)) if edits <= (typed.len() + 1) / 3 => format!("did you mean `{other}`?"),
        Some(_) => {
            let listed: Vec<String> = known.iter().take(MOST_LISTED).map(|other| format!("`{other}`")).collect();
            format!("expected one of {}{}", listed.join(", "), if known.len() > MOST_LISTED { " …" } else { "" })
        }
        None => "there are none".to_owned(),
    }
}
