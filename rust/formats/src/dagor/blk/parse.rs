//! The grammar, and its limits.

use std::path::{Path, PathBuf};

use super::scanner::{Fault, Parsed, Scanner};
use super::value::TYPES;
use super::{Blk, Block, Includes, MAX_BLK_BYTES, Parameter, Place, Sources, Value};
use crate::diagnostic::{Diagnostic, Result, byte_size, suggest};
use crate::text;

/// Of blocks within blocks.
const MAX_NESTING: usize = 64;
/// Of includes within includes, and of all includes.
const MAX_INCLUDE_DEPTH: usize = 32;
const MAX_INCLUDES: usize = 1000;
/// Of parameters and blocks. A directive counts for what it searches or clones.
const MAX_ENTRIES: usize = 500_000;

struct Parser<'a> {
    includes: &'a mut dyn Includes,
    sources: Sources,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    byte_count: u64,
    entry_count: usize,
    ignored_text: Vec<Place>,
}

pub(super) fn root(path: &Path, bytes: &[u8], includes: &mut dyn Includes) -> Result<Blk> {
    let (sources, open, ignored_text) = Default::default();
    let mut parser = Parser { includes, sources, open, byte_count: 0, entry_count: 0, ignored_text };
    let text = parser.decode(bytes).map_err(|why| Diagnostic::new(path, why))?;
    let mut root = Block::default();
    match parser.file(path.to_owned(), text, &mut root, 0) {
        Ok(()) => Ok(Blk { root, sources: parser.sources, ignored_text: parser.ignored_text }),
        Err(fault) => Err(parser.sources.locate(fault.place, fault.message)),
    }
}

fn fault(place: Place) -> impl Fn(String) -> Fault {
    move |message| Fault { place, message }
}

impl Parser<'_> {
    fn decode(&mut self, bytes: &[u8]) -> std::result::Result<String, String> {
        self.byte_count += bytes.len() as u64;
        if self.byte_count > MAX_BLK_BYTES {
            return Err(format!("brings the text above its limit of {}", byte_size(MAX_BLK_BYTES)));
        }
        let text = text::decode(bytes).ok().filter(|text| !text.contains('\0'));
        let advice = "is not text, or is UTF-16 without a byte order mark; convert a binary BLK to text first";
        text.map(Into::into).ok_or_else(|| advice.to_owned())
    }

    fn file(&mut self, path: PathBuf, text: String, block: &mut Block, depth: usize) -> Parsed<()> {
        let index = self.sources.0.len();
        self.sources.0.push((path.clone(), String::new()));
        self.open.push(path);
        let parsed = self.body(&mut Scanner::new(&text, index as u32), block, depth, None);
        self.open.pop();
        self.sources.0[index].1 = text;
        parsed
    }

    /// Reads to the `}` of the block named at `opening`, or else to the end of the file.
    fn body(&mut self, scanner: &mut Scanner, block: &mut Block, depth: usize, opening: Option<Place>) -> Parsed<()> {
        loop {
            scanner.skip_space()?;
            match opening {
                Some(_) if scanner.eat("}") => return Ok(()),
                Some(place) if scanner.rest().is_empty() => {
                    return Err(fault(place)("expected `}` to end this block".to_owned()));
                }
                None if scanner.rest().is_empty() => return Ok(()),
                _ => self.entry(scanner, block, depth)?,
            }
        }
    }

    fn entry(&mut self, scanner: &mut Scanner, block: &mut Block, depth: usize) -> Parsed<()> {
        let (start, is_bare) = (scanner.at, !scanner.is_at_quote());
        let name = scanner.name("the name of a parameter or a block")?;
        let (place, end) = (scanner.since(start), scanner.at);
        scanner.skip_space()?;
        if scanner.eat(":") {
            self.parameter(scanner, block, name, start)
        } else if scanner.eat("{") {
            if depth == MAX_NESTING {
                return Err(fault(place)(format!(
                    "blocks are nested more than {MAX_NESTING} deep, which is the limit"
                )));
            }
            self.count(block, &name, place)?;
            let child = block.apply_block(Block { name, place, ..Block::default() }).map_err(fault(place))?;
            self.body(scanner, child.unwrap_or(&mut Block::default()), depth + 1, Some(place))
        } else if is_bare && name.eq_ignore_ascii_case("include") {
            let written = scanner.value(true, false)?;
            self.include(&written, scanner.since(start), block, depth)?;
            end_value(scanner)
        } else {
            // Point at the name's own line, not at whatever follows it.
            scanner.at = end;
            scanner.skip_blanks()?;
            Err(scanner.expected("`{`, or `:` and a type such as `:r=`"))
        }
    }

    fn count(&mut self, block: &Block, name: &str, place: Place) -> Parsed<()> {
        self.entry_count += block.cost_of(name) + name.len() / 64;
        if self.entry_count > MAX_ENTRIES {
            return Err(fault(place)(format!(
                "there are more than {MAX_ENTRIES} entries and edits, which is the limit"
            )));
        }
        Ok(())
    }

    fn parameter(&mut self, scanner: &mut Scanner, block: &mut Block, name: String, start: usize) -> Parsed<()> {
        scanner.skip_space()?;
        let (code_start, code) = (scanner.at, scanner.name("a type")?);
        let Some(&(code, wanted)) = TYPES.iter().find(|(known, _)| *known == code) else {
            let hint = suggest(&code, TYPES.map(|(known, _)| known));
            return Err(fault(scanner.since(code_start))(format!("unknown type; {hint}")));
        };
        scanner.skip_space()?;
        let is_array = scanner.eat("[]");
        scanner.skip_space()?;
        if !scanner.eat("=") {
            return Err(scanner.expected("`=`"));
        }

        let mut item = |scanner: &mut Scanner, start: usize| {
            scanner.skip_blanks()?;
            let (value_start, text) = (scanner.at, scanner.value(code == "t", is_array)?);
            let Some((value, has_ignored_text)) = Value::parse(code, &text) else {
                let shown: String = text.chars().take(60).collect();
                return Err(fault(scanner.since(value_start))(format!("expected {wanted}, found `{shown}`")));
            };
            let place = scanner.since(start);
            self.ignored_text.extend(has_ignored_text.then_some(place));
            self.count(block, &name, place)?;
            block.apply_parameter(Parameter { name: name.clone(), value, place }).map_err(fault(place))?;
            end_value(scanner)
        };
        if !is_array {
            return item(scanner, start);
        }
        scanner.skip_blanks()?;
        if !scanner.eat("[") {
            return Err(scanner.expected("`[` to start the array"));
        }
        loop {
            scanner.skip_space()?;
            if scanner.eat("]") {
                return end_value(scanner);
            }
            if scanner.rest().is_empty() || scanner.rest().starts_with('}') {
                return Err(scanner.expected("`]` to end the array"));
            }
            item(scanner, scanner.at)?;
        }
    }

    fn include(&mut self, written: &str, place: Place, block: &mut Block, depth: usize) -> Parsed<()> {
        let refuse = |why: String| fault(place)(format!("cannot include `{written}`: {why}"));
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(refuse(format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep, which is the limit")));
        }
        if self.sources.0.len() > MAX_INCLUDES {
            return Err(refuse(format!("there are more than {MAX_INCLUDES} includes, which is the limit")));
        }
        let from = self.open.last().map_or(Path::new(""), PathBuf::as_path);
        let (path, bytes) = self.includes.read(from, written).map_err(refuse)?;
        if let Some(first) = self.open.iter().position(|open| *open == path) {
            let cycle = self.open[first..].iter().chain([&path]).map(|path| path.display().to_string());
            return Err(refuse(format!("that makes a cycle: {}", cycle.collect::<Vec<_>>().join(" → "))));
        }
        let text = self.decode(&bytes).map_err(|why| refuse(format!("it {why}")))?;
        self.file(path, text, block, depth)
    }
}

fn end_value(scanner: &mut Scanner) -> Parsed<()> {
    scanner.skip_blanks()?;
    scanner.eat(";");
    Ok(())
}
