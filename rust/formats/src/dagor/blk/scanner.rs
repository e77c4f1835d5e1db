//! BLK's spaces, comments, names and strings.

use super::Place;

pub(super) struct Fault {
    pub place: Place,
    pub message: String,
}

pub(super) type Parsed<T> = Result<T, Fault>;

pub(super) struct Scanner<'a> {
    text: &'a str,
    file: u32,
    pub at: usize,
}

/// A pasted no-break space counts, and so does the end-of-file mark of DOS.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\x1a'
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\r' | '\n')
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str, file: u32) -> Self {
        Self { text, file, at: 0 }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn since(&self, start: usize) -> Place {
        Place { file: self.file, start: start as u32, end: self.at as u32 }
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let word: String = self.rest().chars().take_while(|&letter| !is_space(letter)).take(40).collect();
        let found = match &*word {
            "" if self.rest().is_empty() => "the end of the file".to_owned(),
            "" => "the end of the line".to_owned(),
            word => format!("`{word}`"),
        };
        let place = Place { end: (self.at + word.len()) as u32, ..self.since(self.at) };
        Fault { place, message: format!("expected {what}, found {found}") }
    }

    pub(super) fn eat(&mut self, wanted: &str) -> bool {
        let is_there = self.rest().starts_with(wanted);
        self.at += if is_there { wanted.len() } else { 0 };
        is_there
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !keep(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    /// Steps over a `/* */` comment, which may hold others, if one starts here.
    fn eat_comment(&mut self) -> Parsed<bool> {
        let start = self.at;
        let mut depth = usize::from(self.eat("/*"));
        let opening = self.since(start);
        while depth > 0 {
            if self.eat("/*") {
                depth += 1;
            } else if self.eat("*/") {
                depth -= 1;
            } else if self.next().is_none() {
                return Err(Fault { place: opening, message: "expected `*/` to end this comment".to_owned() });
            }
        }
        Ok(self.at > start)
    }

    /// Stops at the end of the line.
    pub(super) fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_while(|letter| is_space(letter) && !is_line_end(letter));
            if self.eat("//") {
                self.take_while(|letter| !is_line_end(letter));
            } else if !self.eat_comment()? {
                return Ok(());
            }
        }
    }

    pub(super) fn skip_space(&mut self) -> Parsed<()> {
        loop {
            self.skip_blanks()?;
            if self.take_while(is_line_end).is_empty() {
                return Ok(());
            }
        }
    }

    pub(super) fn is_at_quote(&self) -> bool {
        self.rest().starts_with(['"', '\''])
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<String> {
        if self.is_at_quote() {
            return self.quoted();
        }
        match self.take_while(|letter| letter.is_ascii_alphanumeric() || "_-.~".contains(letter)) {
            "" => Err(self.expected(what)),
            name => Ok(name.to_owned()),
        }
    }

    fn quoted(&mut self) -> Parsed<String> {
        let (start, rest) = (self.at, self.rest());
        let is_long = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        let quote = &rest[..if is_long { 3 } else { 1 }];
        self.eat(quote);
        let unended = Fault { place: self.since(start), message: format!("expected `{quote}` to end this text") };
        let _ = is_long && (self.eat("\r\n") || self.eat("\n"));
        let mut text = String::new();
        while !self.eat(quote) {
            match self.next() {
                Some('~') => text.extend(self.next().map(|letter| match letter {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    other => other,
                })),
                Some('\r') if is_long => {}
                Some('\n') if is_long && self.rest().starts_with(quote) => {}
                Some(letter) if is_long || !is_line_end(letter) => text.push(letter),
                _ => return Err(unended),
            }
        }
        Ok(text)
    }

    /// A value that begins on this line. Bare text may hold `/*`, as paths do; elsewhere that starts a comment.
    pub(super) fn value(&mut self, is_text: bool, is_in_array: bool) -> Parsed<String> {
        self.skip_blanks()?;
        if self.is_at_quote() {
            return self.quoted();
        }
        if self.rest().is_empty() || self.rest().starts_with(is_line_end) {
            return Err(self.expected("a value"));
        }
        let (mut text, mut open_brackets) = (String::new(), 0);
        while let Some(letter) = self.rest().chars().next().filter(|_| !self.rest().starts_with("//")) {
            match letter {
                ';' | '}' | '\r' | '\n' => break,
                ']' if is_in_array && open_brackets == 0 => break,
                '/' if !is_text && self.eat_comment()? => continue,
                '[' => open_brackets += 1,
                ']' => open_brackets -= 1,
                _ => {}
            }
            text.extend(self.next());
        }
        Ok(text.trim_end_matches(is_space).to_owned())
    }
}
