//! Reads `.osm`, as the API, Overpass and JOSM write it.

use std::path::Path;

use quick_xml::events::BytesStart;
use splinelay_formats::{Inputs, Result};

use super::extract::Extract;
use super::tags::Tags;
use crate::xml::{Outcome, Visitor, attribute, number, walk};

const MAX_BYTES: u64 = 512 << 20;

#[derive(Default)]
struct Parser {
    extract: Extract,
    /// These are the id, the nodes and the tags of the way that is open.
    way: Option<(i64, Vec<i64>, Tags)>,
}

pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Extract> {
    let mut parser = Parser::default();
    walk(path, &inputs.read_text(path, MAX_BYTES)?, &mut parser)?;
    Ok(parser.extract)
}

impl Parser {
    fn add_node(&mut self, id: i64, element: &BytesStart) -> Outcome {
        self.extract.add_node(id, number(element, "lat")?, number(element, "lon")?).map_err(|why| (String::new(), why))
    }
}

impl Visitor for Parser {
    const ROOT: &str = "osm";
    const FORMAT: &str = "OpenStreetMap's XML";

    fn open(&mut self, element: &BytesStart, depth: usize) -> Outcome {
        let is_deleted = || {
            let has = |name, value| attribute(element, name).is_ok_and(|own| own.as_deref() == Some(value));
            has("action", "delete") || has("visible", "false")
        };
        match (depth, element.name().0, &mut self.way) {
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

    fn close(&mut self, depth: usize) -> Outcome {
        let Some((id, nodes, tags)) = self.way.take_if(|_| depth == 2) else { return Ok(()) };
        self.extract.add_way(id, &tags, nodes.into_iter()).map_err(|why| (String::new(), why))
    }

    fn text(&mut self, text: &str, depth: usize) -> Outcome {
        // Overpass ends a download that has failed half way with this.
        if depth == 2 && text.trim_start().starts_with("runtime error") {
            return Err(("remark".into(), "the download failed before its end; ask for a smaller area".into()));
        }
        Ok(())
    }
}
