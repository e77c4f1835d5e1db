//! What the readers keep of a file: its nodes, and the ways that are roads.

use std::collections::{BTreeMap, HashMap};

use super::tags::{Kind, Tags};
use crate::earth;

const MAX_NODES: usize = 20_000_000;
const MAX_ROADS: usize = 50_000;
/// OpenStreetMap itself allows 2,000.
const MAX_WAY_NODES: usize = 100_000;
const ADVICE: &str = "cut out a smaller area";

pub struct Way {
    pub kind: Kind,
    pub nodes: Vec<i64>,
}

#[derive(Default)]
pub struct Extract {
    /// Each has its latitude and longitude in ten-millionths of a degree, as both formats give them.
    pub nodes: HashMap<i64, [i32; 2]>,
    /// The keys are their ids, so the order of the file leaves no trace.
    pub roads: BTreeMap<i64, Way>,
}

impl Extract {
    pub fn add_node(&mut self, id: i64, latitude: f64, longitude: f64) -> Result<(), String> {
        let place = earth::checked(latitude, longitude).map_err(|why| format!("node {id} {why}"))?;
        self.nodes.insert(id, place.map(|degrees| (degrees * 1e7).round() as i32));
        if self.nodes.len() > MAX_NODES {
            return Err(format!("has more than {MAX_NODES} nodes; {ADVICE}"));
        }
        Ok(())
    }

    pub fn add_way(&mut self, id: i64, tags: &Tags, nodes: impl Iterator<Item = i64>) -> Result<(), String> {
        let Some((kind, is_reversed)) = Kind::of(tags) else { return Ok(()) };
        let mut nodes: Vec<_> = nodes.take(MAX_WAY_NODES + 1).collect();
        if nodes.len() > MAX_WAY_NODES {
            return Err(format!("way {id} has more than {MAX_WAY_NODES} nodes"));
        }
        if is_reversed {
            nodes.reverse();
        }
        self.roads.insert(id, Way { kind, nodes });
        if self.roads.len() > MAX_ROADS {
            return Err(format!("has more than {MAX_ROADS} roads; {ADVICE}"));
        }
        Ok(())
    }
}
