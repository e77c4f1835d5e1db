//! A map's words and brackets.

use std::ops::Range;

pub(super) struct Fault {
    pub span: Range<usize>,
    pub message: String,
}

pub(super) type Parsed<T> = Result<T, Fault>;

/// An empty one is the end of the file. A quoted one keeps its quotes.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a [u8],
    pub start: usize,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.text.starts_with(b"\"")
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { span: self.span(), message: message.into() }
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let shown = String::from_utf8_lossy(&self.text[..self.text.len().min(40)]);
        match shown.lines().next() {
            Some(shown) => self.fault(format!("expected {what}, found `{shown}`")),
            None => self.fault(format!("expected {what}, found the end of the file")),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
}

/// Control characters count, as in Quake's own tools.
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

/// `#` starts a comment too, but only at the start of a word.
fn ends_word(rest: &[u8]) -> bool {
    is_space(rest[0]) || is_bracket(rest[0]) || rest[0] == b';' || rest.starts_with(b"//")
}

fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'(' | b')')
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> Token<'a> {
        let token = Token { text: &self.rest()[..length], start: self.at };
        self.at += length;
        token
    }

    fn length_until(&self, ends: impl Fn(&[u8]) -> bool) -> usize {
        let rest = self.rest();
        (0..rest.len()).find(|&length| ends(&rest[length..])).unwrap_or(rest.len())
    }

    /// The names of some games' liquids start with `#`. A bracket or a number follows a name, and not a comment's word.
    fn is_at_hash_name(&self) -> bool {
        let (word, after) = self.rest().split_at(self.length_until(|rest| is_space(rest[0])));
        let next = after.iter().find(|&&byte| !is_space(byte));
        matches!((word, next), ([b'#', _, ..], Some(b'(' | b'[' | b'-' | b'.' | b'0'..=b'9')))
    }

    /// Skips comments too.
    fn skip_space(&mut self, expects_texture: bool) -> Parsed<()> {
        loop {
            self.at += self.length_until(|rest| !is_space(rest[0]));
            let is_hash_comment = self.rest().starts_with(b"#") && !(expects_texture && self.is_at_hash_name());
            if is_hash_comment || matches!(self.rest(), [b';', ..] | [b'/', b'/', ..]) {
                self.at += self.length_until(|rest| matches!(rest[0], b'\n' | b'\r'));
            } else if self.rest().starts_with(b"/*") {
                let opening = self.take(2);
                self.at += self.length_until(|rest| rest.starts_with(b"*/"));
                if self.rest().is_empty() {
                    return Err(opening.fault("expected `*/` to end this comment"));
                }
                self.at += 2;
            } else {
                return Ok(());
            }
        }
    }

    pub(super) fn next(&mut self) -> Parsed<Token<'a>> {
        self.skip_space(false)?;
        let length = match self.rest().first() {
            Some(b'"') => self.quoted_length().ok_or_else(|| self.take(1).fault("expected `\"` to end this text"))?,
            Some(&byte) if is_bracket(byte) => 1,
            _ => self.length_until(ends_word),
        };
        Ok(self.take(length))
    }

    /// Where a texture's name may stand. A bare one can hold brackets, and `{` starts that of a see-through texture.
    pub(super) fn next_or_texture(&mut self) -> Parsed<Token<'a>> {
        self.skip_space(true)?;
        match self.rest().first() {
            Some(b'"' | b'(' | b')' | b'}') => self.next(),
            _ => Ok(self.take(self.length_until(|rest| is_space(rest[0])))),
        }
    }

    /// Some editors write `\"` for a quote, and others end a Windows path with it.
    fn quoted_length(&self) -> Option<usize> {
        let rest = self.rest();
        let ends_line =
            |after: &[u8]| matches!(after.iter().find(|byte| !b" \t".contains(byte)), None | Some(b'\r' | b'\n'));
        (2..=rest.len()).find(|&end| rest[end - 1] == b'"' && (rest[end - 2] != b'\\' || ends_line(&rest[end..])))
    }

    pub(super) fn peek(mut self) -> Parsed<Token<'a>> {
        self.next()
    }

    /// `purpose` ends the sentence "expected `(` …".
    pub(super) fn expect(&mut self, bracket: &str, purpose: impl std::fmt::Display) -> Parsed<()> {
        let token = self.next()?;
        if token.text == bracket.as_bytes() { Ok(()) } else { Err(token.expected(&format!("`{bracket}` {purpose}"))) }
    }
}
