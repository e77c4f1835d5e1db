//! Reads `.osm.pbf`.

use std::error::Error;
use std::path::Path;

use osmpbf::{BlobDecode, BlobReader, Element};
use splinelay_formats::{Diagnostic, Inputs, Result};

use super::extract::Extract;
use super::tags::Tags;

const MAX_BYTES: u64 = 128 << 20;
/// A file that needs any other, such as one with history, would be misread.
const FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Extract> {
    let (bytes, mut extract) = (inputs.read(path, MAX_BYTES)?, Extract::default());
    for (index, blob) in BlobReader::new(&bytes[..]).enumerate() {
        let broken = |error: osmpbf::Error| format!("is damaged, cut short or not OpenStreetMap's PBF: {error}").into();
        let outcome = blob.map_err(broken).and_then(|blob| add_block(blob.decode().map_err(broken)?, &mut extract));
        outcome.map_err(|why| Diagnostic::new(path, why.to_string()).with_key(format!("block {}", index + 1)))?;
    }
    Ok(extract)
}

fn add_block(block: BlobDecode, extract: &mut Extract) -> std::result::Result<(), Box<dyn Error>> {
    match block {
        BlobDecode::OsmHeader(header) => {
            if let Some(feature) = header.required_features().iter().find(|it| !FEATURES.contains(&it.as_str())) {
                return Err(format!("needs the feature {feature:?}; expected a plain extract").into());
            }
        }
        BlobDecode::OsmData(block) => {
            for element in block.elements() {
                match element {
                    Element::Node(node) => extract.add_node(node.id(), node.lat(), node.lon())?,
                    Element::DenseNode(node) => extract.add_node(node.id(), node.lat(), node.lon())?,
                    Element::Way(way) => {
                        let mut tags = Tags::default();
                        way.tags().for_each(|(key, value)| tags.set(key, value));
                        for (id, place) in way.refs().zip(way.node_locations()) {
                            extract.add_node(id, place.lat(), place.lon())?;
                        }
                        extract.add_way(way.id(), &tags, way.refs())?;
                    }
                    Element::Relation(_) => {}
                }
            }
        }
        BlobDecode::Unknown(_) => {}
    }
    Ok(())
}
