//! Numbers as spreadsheets write them, with a decimal point or comma, and perhaps with their thousands marked.

/// Besides the point and the comma, these mark thousands.
const SPACES: [char; 4] = [' ', '\u{202f}', '\'', '’'];

/// Reads a number whose decimal mark is `decimal`. Any other mark must part the digits into thousands.
pub fn parse(text: &str, decimal: char) -> Option<f64> {
    let text = text.replace('−', "-");
    let (whole, fraction) = text.split_once(decimal).unwrap_or((&text, ""));
    let is_mark = |letter: char| matches!(letter, '.' | ',') || SPACES.contains(&letter);
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_mark);
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    if whole.contains(is_mark) && !(leads && groups.all(is_group)) {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", whole.replace(is_mark, "")).parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_number(text: &str) -> bool {
    parse(text, '.').or_else(|| parse(text, ',')).is_some()
}

/// Gives the decimal mark of a number that can be read in only one way. `1,234` could have either.
pub fn decimal_mark(text: &str) -> Option<char> {
    match (parse(text, '.'), parse(text, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}
