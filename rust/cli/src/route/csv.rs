//! Reads a table with one point in each row, as spreadsheets and loggers save it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use glam::DVec2;
use splinelay_formats::{Diagnostic, Result};

use super::columns::{Column, Header, Meaning};
use super::survey::{Sample, Survey, box_round};
use super::{MAX_POINTS, numbers};

/// The comma comes late, since it may be the decimal mark of a file that has one of those before it.
const SEPARATORS: [u8; 5] = *b";\t|, ";
/// The header must be among this many lines.
const MOST_TITLE_LINES: usize = 100;
const MAX_ROW_BYTES: usize = 1 << 16;
/// The texts that stand for a missing value.
const BLANKS: [&str; 6] = ["", "-", "na", "n/a", "nan", "null"];

/// Splits text into rows.
struct Rows<'a> {
    text: &'a str,
    at: usize,
    reader: Reader,
    separator: u8,
    buffer: Vec<u8>,
}

/// The cells of a row, trimmed, and its place in the text.
type Row = (Vec<String>, Range<usize>);

impl<'a> Rows<'a> {
    fn new(text: &'a str, at: usize, separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { text, at, reader, separator, buffer: vec![0; MAX_ROW_BYTES] }
    }
}

impl Iterator for Rows<'_> {
    /// The error is the place of a row that is too long.
    type Item = std::result::Result<Row, Range<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(['\r', '\n']).len();
        let start = self.at;
        let mut cells = Vec::new();
        let mut filled = 0;
        loop {
            let (result, read, written) =
                self.reader.read_field(&self.text.as_bytes()[self.at..], &mut self.buffer[filled..]);
            self.at += read;
            filled += written;
            match result {
                _ if self.at - start >= MAX_ROW_BYTES => return Some(Err(start..start + 1)),
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => return Some(Err(start..start + 1)),
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    let cell = String::from_utf8_lossy(&self.buffer[..std::mem::take(&mut filled)]);
                    // Columns that are lined up with spaces have several between them.
                    if self.separator != b' ' || !cell.is_empty() {
                        cells.push(cell.replace('\u{a0}', " ").trim().to_owned());
                    }
                    if record_end {
                        return Some(Ok((cells, start..self.at)));
                    }
                }
            }
        }
    }
}

/// The header, and how to read the rows that follow it.
struct Table<'a> {
    path: &'a Path,
    text: &'a str,
    header: Header,
    separator: u8,
    /// Where the first row of points starts.
    start: usize,
}

/// `unit` is the length of one unit in the columns whose titles name none.
pub fn read(path: &Path, text: &str, unit: Option<f64>) -> Result<Survey> {
    let table = Table::find(path, text)?;
    let decimal = table.decimal_mark()?;
    let routes = table.route_column()?;
    let columns = table.header.numbers();
    if let [.., Some(only), None] | [.., None, Some(only)] = columns {
        return Err(Diagnostic::new(path, "needs a column for the width on the other side too").with_key(&only.title));
    }

    let mut survey = Survey::new(table.header.is_geographic);
    let mut tracks = HashMap::new();
    let mut name = String::new();
    table.for_each_row(|row| {
        let mut values = [None; 6];
        for (index, column) in columns.into_iter().enumerate().filter_map(|(index, column)| Some((index, column?))) {
            let text = cell(row, column);
            if index >= 2 && BLANKS.iter().any(|blank| text.eq_ignore_ascii_case(blank)) {
                continue;
            }
            let advice = if text.contains(char::REPLACEMENT_CHARACTER) { "; save the file as UTF-8" } else { "" };
            let example = format!("expected a number such as 12{decimal}5, found {text:?}{advice}");
            let number = numbers::parse(text, decimal).ok_or_else(|| table.fault(row, &column.title, &example))?;
            let is_angle = index < 2 && table.header.is_geographic;
            values[index] = Some(number * column.unit.or(unit).filter(|_| !is_angle).unwrap_or(1.0));
        }
        let [east, north, height, width, left, right] = values;
        let sides = left.zip(right);
        if sides.is_some_and(|(left, right)| left.min(right) < 0.0) {
            return Err(table.fault(row, "", "expected a width of 0 or more on each side"));
        }
        let sample = Sample {
            place: DVec2::new(east.unwrap_or_default(), north.unwrap_or_default()),
            height,
            width: sides.map(|(left, right)| left + right).or(width),
            shift: sides.map(|(left, right)| (right - left) / 2.0),
        };
        // People often write a route's name only in its first row.
        if let Some(own) = routes.map(|column| cell(row, column)).filter(|own| !own.is_empty()) {
            own.clone_into(&mut name);
        }
        let blame = |why: String| table.fault(row, "", &why);
        if !tracks.contains_key(&name) {
            tracks.insert(name.clone(), survey.add_track(&name, false).map_err(blame)?);
        }
        survey.add_sample(tracks[&name], sample).map_err(blame)
    })?;

    if survey.is_empty() {
        return Err(Diagnostic::new(path, "has no row of points under its header"));
    }
    if !table.header.is_geographic && unit.or(columns[0].and_then(|x| x.unit)).is_none() && looks_like_degrees(&survey)
    {
        let advice = "name the columns lon and lat, or add --unit 1m if they are metres";
        return Err(Diagnostic::new(path, format!("has an x and a y that look like degrees; {advice}")));
    }
    let is_read = |own: &Column| columns.iter().chain([&routes]).flatten().any(|read| read.index == own.index);
    let unread = table.header.columns.iter().filter(|column| !is_read(column) && !column.title.is_empty());
    let unread: Vec<_> = unread.map(|column| column.title.as_str()).collect();
    survey.notes.extend((!unread.is_empty()).then(|| format!("these columns are not read: {}", unread.join(", "))));
    Ok(survey)
}

fn cell<'a>((cells, _): &'a Row, column: &Column) -> &'a str {
    cells.get(column.index).map_or("", String::as_str)
}

/// A comment starts with `#`. So do a spreadsheet's errors, such as `#REF!` and `#N/A`, which must not pass unseen.
fn is_comment((cells, _): &Row) -> bool {
    let is_error = |rest: &str| rest == "N/A" || (rest.ends_with(['!', '?']) && !rest.contains(char::is_lowercase));
    cells[0].strip_prefix('#').is_some_and(|rest| !is_error(rest))
}

/// GIS programs call longitude X and latitude Y. As metres, those would be a tiny route far from its origin.
fn looks_like_degrees(survey: &Survey) -> bool {
    let [low, high] = box_round(survey.places());
    let furthest = low.abs().max(high.abs()).max_element();
    furthest <= 180.0 && (high - low).max_element() < (furthest / 2.0).min(2.0)
}

impl<'a> Table<'a> {
    /// The header is the first line that names both coordinates. A file that starts with numbers holds x, y and z.
    fn find(path: &'a Path, text: &'a str) -> Result<Self> {
        let split = |line: &str, separator| Rows::new(line, 0, separator).next()?.ok().map(|row| row.0);
        let mut end = 0;
        let lines = text.split_inclusive(['\n', '\r']).map(|line| {
            end += line.len();
            (line, end)
        });
        let lines: Vec<_> = lines.filter(|line| !line.0.trim().is_empty()).take(MOST_TITLE_LINES).collect();
        let first = lines.iter().find(|line| !line.0.starts_with('#'));
        let is_numbers = |cells: &Vec<String>| cells.len() > 1 && cells.iter().all(|cell| numbers::is_number(cell));

        // A title may mention x and y too, so the last such line before the numbers counts.
        let mut found = None;
        for &(line, end) in &lines {
            let table = |separator| {
                let header = Header::new(split(line.trim_start_matches('#'), separator)?.iter().map(String::as_str))?;
                Some(Self { path, text, header, separator, start: end })
            };
            let has_point = |table: &Self| {
                let row = (split(line, table.separator).unwrap_or_default(), 0..0);
                table.header.numbers()[..2].iter().flatten().all(|column| numbers::is_number(cell(&row, column)))
            };
            if found.as_ref().is_some_and(has_point) {
                break;
            }
            found = SEPARATORS.into_iter().find_map(table).or(found);
        }
        let bare = |separator| {
            let &(line, end) = first?;
            // `0,5 100,5` is two numbers, and not three with 5 100 in the middle.
            let is_spaced = |cells: &Vec<String>| separator == b',' && cells.iter().any(|cell| cell.contains(' '));
            let cells = split(line, separator).filter(|cells| is_numbers(cells) && !is_spaced(cells))?;
            let count = Some(cells.len()).filter(|&it| it <= 3)?;
            let header = Header::new(["x", "y", "z"].into_iter().take(count))?;
            Some(Self { path, text, header, separator, start: end - line.len() })
        };
        found.or_else(|| SEPARATORS.into_iter().find_map(bare)).ok_or_else(|| {
            let error = Diagnostic::new(path, "expected a header that names the columns x and y, or lat and lon");
            let (line, end) = first.copied().unwrap_or_default();
            error.at(text, end - line.len()..end)
        })
    }

    fn fault(&self, (_, span): &Row, title: &str, message: &str) -> Box<Diagnostic> {
        Diagnostic::new(self.path, message).with_key(title).at(self.text, span.clone())
    }

    /// A quote that is left open draws the rows below it into its cell, where they would be lost.
    fn has_rows_in_a_cell(&self, (cells, _): &Row) -> bool {
        let is_point = |line: &str| {
            let cells = || line.split(char::from(self.separator)).filter(|it| self.separator != b' ' || !it.is_empty());
            let is_number =
                |column: &&Column| cells().nth(column.index).is_some_and(|it| numbers::is_number(it.trim()));
            self.header.numbers()[..2].iter().flatten().all(is_number)
        };
        cells.iter().flat_map(|cell| cell.split(['\n', '\r']).skip(1)).any(is_point)
    }

    /// Passes over empty rows, comments, and copies of the header where tables were pasted together.
    fn for_each_row(&self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let too_long = format!("has a row of over {MAX_ROW_BYTES} bytes; is a quote left open?");
        let mut count = 0;
        for row in Rows::new(self.text, self.start, self.separator) {
            let row = row.map_err(|span| self.fault(&(Vec::new(), span), "", &too_long))?;
            if self.has_rows_in_a_cell(&row) {
                return Err(self.fault(
                    &row,
                    "",
                    "has a quote that is left open, so the rows below it are in one cell",
                ));
            }
            let filled = row.0.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            let is_header = || self.header.columns.iter().all(|column| cell(&row, column) == column.title);
            if filled == 0 || is_comment(&row) || is_header() {
                continue;
            }
            count += 1;
            if count > MAX_POINTS {
                return Err(self.fault(&row, "", &format!("the file has more than {MAX_POINTS} points")));
            }
            if filled > self.header.columns.len() {
                let counts = format!("has {filled} cells, and the table has {} columns", self.header.columns.len());
                let advice = "if its numbers have decimal commas, save it with semicolons between the cells";
                return Err(self.fault(&row, "", &format!("{counts}; {advice}")));
            }
            visit(&row)?;
        }
        Ok(())
    }

    /// One mark serves the whole file. The first number that can be read in only one way decides it.
    fn decimal_mark(&self) -> Result<char> {
        let mut certain = None;
        let mut first_comma = None;
        let mut first_point = None;
        let mut has_whole_place = false;
        let columns = self.header.numbers();
        self.for_each_row(|row| {
            for (index, column) in columns.into_iter().flatten().enumerate() {
                let text = cell(row, column);
                certain = certain.or_else(|| numbers::decimal_mark(text));
                has_whole_place |= index < 2 && !text.contains('.');
                if first_point.is_none() && text.contains('.') {
                    let advice = "save the numbers with no marks for thousands, and with commas between the cells";
                    let message = format!("{text} may have a decimal point or mark its thousands; {advice}");
                    first_point = Some(self.fault(row, &column.title, &message));
                }
                if first_comma.is_none() && text.contains(',') && numbers::is_number(text) {
                    let advice = "save the numbers with decimal points, and with no marks for thousands";
                    let message = format!("{text} may have a decimal comma or mark its thousands; {advice}");
                    first_comma = Some(self.fault(row, &column.title, &message));
                }
            }
            Ok(())
        })?;
        // Spreadsheets use semicolons where the comma is the decimal mark. There, 750 may be followed by 1.250.
        let has_semicolons = self.separator == b';';
        match (certain, first_comma, first_point) {
            (Some(mark), ..) => Ok(mark),
            (None, None, Some(doubt)) if has_semicolons && has_whole_place => Err(doubt),
            (None, None, _) => Ok('.'),
            (None, Some(_), None) if has_semicolons => Ok(','),
            (None, Some(doubt), _) => Err(doubt),
        }
    }

    /// Finds the column that parts the rows into routes. A label does so if each of its values lasts for several rows.
    fn route_column(&self) -> Result<Option<&Column>> {
        if let Some(routes) = self.header.find(Meaning::Route) {
            return self.refuse_headings(routes).map(|()| Some(routes));
        }
        let Some(label) = self.header.find(Meaning::Label) else { return Ok(None) };
        let mut last = String::new();
        let mut run = 0;
        let mut names_routes = true;
        self.for_each_row(|row| {
            let own = cell(row, label);
            names_routes &= !own.is_empty() && (own == last || run != 1);
            run = if own == last { run + 1 } else { 1 };
            own.clone_into(&mut last);
            Ok(())
        })?;
        Ok((names_routes && run > 1).then_some(label))
    }

    /// A receiver's log calls the heading `track`. Its numbers change from one row to the next.
    fn refuse_headings(&self, routes: &Column) -> Result<()> {
        if !routes.title.eq_ignore_ascii_case("track") {
            return Ok(());
        }
        let mut last = String::new();
        let mut run = 0;
        self.for_each_row(|row| {
            let own = cell(row, routes);
            if own.is_empty() || own == last {
                run += 1;
            } else if run == 1 && numbers::is_number(own) && numbers::is_number(&last) {
                let message = "may hold headings or the numbers of routes; name the column `heading` or `route`";
                return Err(self.fault(row, &routes.title, message));
            } else {
                (last, run) = (own.to_owned(), 1);
            }
            Ok(())
        })
    }
}
