//! A parameter's type codes, and its value's text.

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Integer(i32),
    Long(i64),
    Real(f64),
    Flag(bool),
    /// Of 2, 3 or 4.
    Reals(Vec<f64>),
    Integers(Vec<i32>),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// The X, Y and Z axes, and then the position.
    Matrix(Box<[[f64; 3]; 4]>),
}

/// Each with what it expects.
pub(super) const TYPES: [(&str, &str); 13] = [
    ("t", "text"),
    ("i", "a whole number of 32 bits"),
    ("i64", "a whole number of 64 bits"),
    ("r", "a number"),
    ("b", "yes, no, on, off, true, false, 1 or 0"),
    ("p2", "2 numbers with commas between"),
    ("p3", "3 numbers with commas between"),
    ("p4", "4 numbers with commas between"),
    ("ip2", "2 whole numbers with commas between"),
    ("ip3", "3 whole numbers with commas between"),
    ("ip4", "4 whole numbers with commas between"),
    ("c", "3 or 4 whole numbers from 0 to 255 with commas between"),
    ("m", "[[x,y,z] [x,y,z] [x,y,z] [x,y,z]]"),
];

/// Dagor's reals have 32 bits.
fn real(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}

fn long(text: &str) -> Option<i64> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let Some(digits) = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) else { return text.parse().ok() };
    let bits = u64::from_str_radix(digits, 16).ok()? as i64;
    Some(if text.starts_with('-') { bits.wrapping_neg() } else { bits })
}

/// Masks and colours such as `0xFF000000` wrap round.
fn integer(text: &str) -> Option<i32> {
    long(text).filter(|number| (i32::MIN.into()..=u32::MAX.into()).contains(number)).map(|number| number as i32)
}

/// `count` numbers, and whatever follows the last.
fn vector<T>(text: &str, count: usize, number: fn(&str) -> Option<T>) -> Option<(Vec<T>, &str)> {
    const LONGEST_NUMBER: usize = 64;
    let parts: Vec<&str> = text.splitn(count, ',').collect();
    let last = parts.get(count - 1)?.trim_start();
    let mut numbers: Vec<T> = parts[..count - 1].iter().map(|part| number(part)).collect::<Option<_>>()?;
    // Shortening only what is no number at all keeps 1e99 from being read as 1e9.
    let is_number =
        |end: &usize| last.get(..*end).is_some_and(|start| start.parse::<f64>().is_ok() || long(start).is_some());
    let end = (1..=last.len().min(LONGEST_NUMBER)).rev().find(is_number)?;
    numbers.push(number(&last[..end])?);
    Some((numbers, &last[end..]))
}

fn flag(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "yes" | "on" | "true" | "1" => Some(true),
        "no" | "off" | "false" | "0" => Some(false),
        _ => None,
    }
}

fn color(text: &str) -> Option<([u8; 4], &str)> {
    let count = if text.matches(',').count() < 3 { 3 } else { 4 };
    let (channels, rest) = vector(text, count, |text| u8::try_from(long(text)?).ok())?;
    Some((std::array::from_fn(|index| channels.get(index).copied().unwrap_or(u8::MAX)), rest))
}

fn matrix(text: &str) -> Option<[[f64; 3]; 4]> {
    let (mut rows, mut rest) = ([[0.0; 3]; 4], text.trim().strip_prefix('[')?);
    for row in &mut rows {
        let (inside, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        (*row, rest) = (inside.split(',').map(real).collect::<Option<Vec<_>>>()?.try_into().ok()?, after);
    }
    (rest.trim() == "]").then_some(rows)
}

impl Value {
    /// `code` is one of [`TYPES`]. It also says whether any text after the last number was ignored.
    pub(super) fn parse(code: &str, text: &str) -> Option<(Self, bool)> {
        let count = code.bytes().last().map_or(0, |digit| usize::from(digit.wrapping_sub(b'0')));
        let (value, rest) = match code {
            "t" => (Self::Text(text.to_owned()), ""),
            "i" => (Self::Integer(integer(text)?), ""),
            "i64" => (Self::Long(long(text)?), ""),
            "r" => (Self::Real(real(text)?), ""),
            "b" => (Self::Flag(flag(text)?), ""),
            "c" => color(text).map(|(color, rest)| (Self::Color(color), rest))?,
            "m" => (Self::Matrix(Box::new(matrix(text)?)), ""),
            "p2" | "p3" | "p4" => vector(text, count, real).map(|(numbers, rest)| (Self::Reals(numbers), rest))?,
            _ => vector(text, count, integer).map(|(numbers, rest)| (Self::Integers(numbers), rest))?,
        };
        Some((value, !rest.trim().is_empty()))
    }

    /// As it is written after a name.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Text(_) => "t",
            Self::Integer(_) => "i",
            Self::Long(_) => "i64",
            Self::Real(_) => "r",
            Self::Flag(_) => "b",
            Self::Reals(numbers) => ["p2", "p3", "p4"][numbers.len() - 2],
            Self::Integers(numbers) => ["ip2", "ip3", "ip4"][numbers.len() - 2],
            Self::Color(_) => "c",
            Self::Matrix(_) => "m",
        }
    }
}
