//! Walks through an XML file for the readers of OpenStreetMap, GPX and SVG, and gives their faults a line.

use std::path::Path;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use splinelay_formats::{Diagnostic, Result};

const MAX_DEPTH: usize = 256;

/// The attribute or element that is wrong, and what is wrong with it.
pub type Fault = (String, String);
pub type Outcome<T = ()> = std::result::Result<T, Fault>;

/// A `depth` is 1 for the root element.
pub trait Visitor {
    /// The name of the root element.
    const ROOT: &str;
    /// What messages call the format.
    const FORMAT: &str;

    fn open(&mut self, element: &BytesStart, depth: usize) -> Outcome;

    fn close(&mut self, depth: usize) -> Outcome;

    /// The text of one element may come in several parts.
    fn text(&mut self, _text: &str, _depth: usize) -> Outcome {
        Ok(())
    }
}

pub fn walk<V: Visitor>(path: &Path, text: &str, visitor: &mut V) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let other_format = format!("is not {}; expected <{}>", V::FORMAT, V::ROOT);
    let mut start = 0;
    let mut depth = 0;
    let mut has_root = false;
    loop {
        let outcome = match reader.read_event() {
            Ok(Event::Start(element)) if depth == 0 && element.local_name().as_ref() != V::ROOT => {
                Err((element.name().0.into(), other_format.clone()))
            }
            Ok(Event::Start(element)) if depth == MAX_DEPTH => {
                Err((element.name().0.into(), format!("lies more than {MAX_DEPTH} elements deep")))
            }
            Ok(Event::Start(element)) => {
                has_root = true;
                depth += 1;
                visitor.open(&element, depth)
            }
            Ok(Event::End(_)) => {
                depth -= 1;
                visitor.close(depth + 1)
            }
            Ok(Event::Text(text)) => visitor.text(&text, depth),
            Ok(Event::CData(text)) => visitor.text(&text, depth),
            Ok(Event::GeneralRef(name)) => match name.resolve_char_ref() {
                Ok(Some(letter)) => visitor.text(&letter.to_string(), depth),
                _ => visitor.text(resolve_predefined_entity(&name).unwrap_or(&format!("&{};", &*name)), depth),
            },
            Ok(Event::Eof) if depth > 0 => Err((V::ROOT.into(), "has no end, so the file was cut short".into())),
            Ok(Event::Eof) if has_root => return Ok(()),
            Ok(Event::Eof) => return Err(Diagnostic::new(path, other_format)),
            Ok(_) => Ok(()),
            Err(error) => Err((String::new(), format!("is not valid XML: {error}"))),
        };
        let end = reader.buffer_position() as usize;
        outcome.map_err(|(key, message)| Diagnostic::new(path, message).with_key(key).at(text, start..end))?;
        start = end;
    }
}

/// Blames one of an element's attributes.
pub fn fault(element: &BytesStart, attribute: &str, message: impl Into<String>) -> Fault {
    (format!("{}.{attribute}", element.name().0), message.into())
}

pub fn attribute(element: &BytesStart, name: &str) -> Outcome<Option<String>> {
    let invalid = |error: &dyn std::fmt::Display| (name.to_owned(), format!("is not valid XML: {error}"));
    for found in element.attributes().with_checks(false) {
        let found = found.map_err(|error| invalid(&error))?;
        if found.key.0 == name {
            return Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| invalid(&error))?.into()));
        }
    }
    Ok(None)
}

/// Some programs write their country's decimal comma.
pub fn number<T: FromStr>(element: &BytesStart, name: &str) -> Outcome<T> {
    let text = attribute(element, name)?.unwrap_or_default();
    let value = text.trim().parse().or_else(|_| text.trim().replace(',', ".").parse());
    value.map_err(|_| fault(element, name, "expected a number"))
}
