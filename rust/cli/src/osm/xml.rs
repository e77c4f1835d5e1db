//! Reads `.osm`, as the API, Overpass and JOSM write it.

use std::path::Path;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use splinelay_formats::{Diagnostic, Inputs, Result};

use super::extract::Extract;
use super::tags::Tags;

pub const MAX_BYTES: u64 = 512 << 20;

/// The attribute or element that is wrong, and what is wrong with it.
type Fault = (String, String);

#[derive(Default)]
struct Parser {
    extract: Extract,
    /// These are the id, the nodes and the tags of the way that is open.
    way: Option<(i64, Vec<i64>, Tags)>,
    depth: usize,
    has_root: bool,
}

pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Extract> {
    let text = inputs.read_text(path, MAX_BYTES)?;
    let (mut reader, mut parser) = (Reader::from_str(&text), Parser::default());
    reader.config_mut().expand_empty_elements = true;
    let mut start = 0;
    loop {
        let outcome = match reader.read_event() {
            Ok(Event::Start(element)) => parser.open(&element),
            Ok(Event::End(_)) => parser.close(),
            Ok(Event::Eof) if parser.depth > 0 => Err(("osm".into(), "has no end, so the file was cut short".into())),
            Ok(Event::Eof) if parser.has_root => return Ok(parser.extract),
            Ok(Event::Eof) => return Err(Diagnostic::new(path, "is not OpenStreetMap's XML; expected <osm>")),
            // Overpass ends a download that has failed half way with this.
            Ok(Event::Text(text)) if parser.depth == 2 && text.trim_start().starts_with("runtime error") => {
                Err(("remark".into(), "the download failed before its end; ask for a smaller area".into()))
            }
            Ok(_) => Ok(()),
            Err(error) => Err((String::new(), format!("is not valid XML: {error}"))),
        };
        let end = reader.buffer_position() as usize;
        outcome.map_err(|(key, message)| Diagnostic::new(path, message).with_key(key).at(&text, start..end))?;
        start = end;
    }
}

fn attribute(element: &BytesStart, name: &str) -> std::result::Result<Option<String>, Fault> {
    let fault = |error: &dyn std::fmt::Display| (name.to_owned(), format!("is not valid XML: {error}"));
    for found in element.attributes().with_checks(false) {
        let found = found.map_err(|error| fault(&error))?;
        if found.key.0 == name {
            return Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| fault(&error))?.into()));
        }
    }
    Ok(None)
}

fn number<T: FromStr>(element: &BytesStart, name: &str) -> std::result::Result<T, Fault> {
    let value = attribute(element, name)?.and_then(|text| text.trim().parse().ok());
    value.ok_or_else(|| (format!("{}.{name}", element.name().0), "expected a number".to_owned()))
}

impl Parser {
    fn open(&mut self, element: &BytesStart) -> std::result::Result<(), Fault> {
        self.depth += 1;
        let is_deleted = || {
            let has = |name, value| attribute(element, name).is_ok_and(|own| own.as_deref() == Some(value));
            has("action", "delete") || has("visible", "false")
        };
        match (self.depth, element.name().0, &mut self.way) {
            (1, "osm", _) => self.has_root = true,
            (1, name, _) => return Err((name.into(), "is not OpenStreetMap's XML; expected <osm>".into())),
            (2, "node", _) if !is_deleted() => self.add_node(number(element, "id")?, element)?,
            (2, "way", way) if !is_deleted() => *way = Some((number(element, "id")?, Vec::new(), Tags::default())),
            (3, "nd", Some((_, nodes, _))) => {
                let id = number(element, "ref")?;
                nodes.push(id);
                // Overpass's `out geom` gives each position here.
                if attribute(element, "lat")?.is_some() {
                    self.add_node(id, element)?;
                }
            }
            (3, "tag", Some((_, _, tags))) => {
                tags.set(&attribute(element, "k")?.unwrap_or_default(), &attribute(element, "v")?.unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    fn add_node(&mut self, id: i64, element: &BytesStart) -> std::result::Result<(), Fault> {
        self.extract.add_node(id, number(element, "lat")?, number(element, "lon")?).map_err(|why| (String::new(), why))
    }

    fn close(&mut self) -> std::result::Result<(), Fault> {
        self.depth -= 1;
        let Some((id, nodes, tags)) = self.way.take_if(|_| self.depth == 1) else { return Ok(()) };
        self.extract.add_way(id, &tags, nodes.into_iter()).map_err(|why| (String::new(), why))
    }
}
