//! Polylines that were drawn in a modelling tool, as splines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::DVec3;
use splinelay_core::Space;
use splinelay_core::settings::{Point, PointType};
use splinelay_core::shape::Shape;

use super::Reader;
use super::statement::{Statement, statements};
use crate::diagnostic::Result;
use crate::files::{Inputs, MAX_TEXT_BYTES};
use crate::import::Imported;
use crate::model::no_such_node;

/// A position in whole nanometres, in our axes, so that repeated vertices are one.
type Spot = [i64; 3];
const SPOTS_PER_CENTIMETRE: f64 = 1e7;

/// One `l` statement.
struct Line<'a> {
    name: &'a str,
    statement: Statement<'a>,
    /// Two or more, each unlike the last.
    spots: Vec<Spot>,
}

/// Reads the lines of a whole OBJ file, or of the object or group named `node`. There may be none.
pub fn read_polylines(path: &Path, node: Option<&str>, inputs: &mut Inputs) -> Result<Imported> {
    let text = inputs.read_text(path, MAX_TEXT_BYTES)?;
    let (mut reader, mut vertices, mut lines, mut names) = (Reader::default(), Vec::new(), Vec::new(), Vec::new());
    for statement in statements(path, &text) {
        let is_picked = node.is_none_or(|node| node == reader.object || node == reader.group);
        match &*statement.keyword {
            "v" | "vt" | "vn" => {
                reader.add_vertex(&statement)?;
                vertices.extend((statement.keyword == "v").then(|| spot(&statement)));
            }
            "l" if is_picked => {
                let corner = |word| Ok(vertices[reader.position(&statement, word)?]);
                let mut spots = statement.words().map(corner).collect::<Result<Vec<_>>>()?;
                spots.dedup();
                let name = if reader.object.is_empty() { reader.group } else { reader.object };
                lines.extend((spots.len() > 1).then_some(Line { name, statement, spots }));
            }
            "curv" if is_picked => {
                return Err(statement.refuse("NURBS are not read; export the curves as polylines"));
            }
            "o" | "g" => {
                let rest = statement.name()?;
                (reader.object, reader.group) =
                    if statement.keyword == "o" { (rest, "") } else { (reader.object, rest) };
                names.extend(Some(rest).filter(|name| !name.is_empty()));
            }
            _ => {}
        }
    }
    if let Some(node) = node.filter(|node| !names.contains(node)) {
        return Err(no_such_node(path, node, BTreeSet::from_iter(names)));
    }

    let mut imported = Imported::default();
    for (first, spots) in join(&lines) {
        let (Line { name, statement, .. }, shape) = (&lines[first], shape(spots));
        shape.check(&Space::NATIVE).map_err(|error| statement.refuse(error.to_string()))?;
        imported.add(if name.is_empty() { "spline" } else { name }, shape, |message| statement.refuse(message));
    }
    Ok(imported)
}

/// A mesh's `f32` would be millimetres off a few kilometres out, so the numbers are read again.
fn spot(vertex: &Statement) -> Spot {
    let mut numbers = vertex.words().map(|word| word.parse().unwrap_or_default());
    let position = Space::GLTF.position_from_host(DVec3::from([(); 3].map(|()| numbers.next().unwrap_or_default())));
    (position * SPOTS_PER_CENTIMETRE).to_array().map(|part| part.round() as i64)
}

fn shape(mut spots: Vec<Spot>) -> Shape {
    let closed = spots.len() > 3 && spots[0] == spots[spots.len() - 1];
    spots.truncate(spots.len() - usize::from(closed));
    let position = |spot: Spot| DVec3::from(spot.map(|part| part as f64)) / SPOTS_PER_CENTIMETRE;
    let points = spots.into_iter().map(|spot| Point { kind: PointType::Linear, ..Point::at(position(spot)) }).collect();
    Shape { points, closed, ..Shape::default() }
}

/// Joins an object's lines wherever exactly two end, since exporters write each edge apart and in any order.
/// A chain runs the way of its first line, whose index comes with it.
fn join(lines: &[Line]) -> Vec<(usize, Vec<Spot>)> {
    let mut ends: BTreeMap<(&str, Spot), Vec<usize>> = BTreeMap::new();
    for (index, Line { name, spots, .. }) in lines.iter().enumerate() {
        [spots[0], spots[spots.len() - 1]].into_iter().for_each(|end| ends.entry((name, end)).or_default().push(index));
    }
    let (mut is_used, mut chains) = (vec![false; lines.len()], Vec::new());
    for (first, line) in lines.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut chain = line.spots.clone();
        for _forward_then_back in 0..2 {
            while let end = chain[chain.len() - 1]
                && let [a, b] = ends[&(line.name, end)][..]
                && let Some(next) = [a, b].into_iter().find(|&index| !is_used[index])
            {
                is_used[next] = true;
                match &lines[next].spots[..] {
                    [start, rest @ ..] if *start == end => chain.extend(rest),
                    backward => chain.extend(backward.iter().rev().skip(1)),
                }
            }
            chain.reverse();
        }
        chains.push((first, chain));
    }
    chains
}
