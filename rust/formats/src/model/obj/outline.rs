//! An outline that was drawn in a modelling tool, as a loft's profile.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::{DVec2, DVec3, Vec3};
use splinelay_core::Bounds;
use splinelay_core::limits::{MAX_COORDINATE, MAX_PROFILE_POINTS};

use super::Reader;
use super::statement::{Statement, statements};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Inputs, MAX_TEXT_BYTES};
use crate::model::no_such_node;
use crate::preset::FORMAT;
use crate::toml_text::{Table, lines};

/// The most that an outline may leave its plane, as a share of its size.
const FLATNESS: f64 = 1e-3;

/// It faces up if it is open, and outward if it is closed.
#[derive(Debug, PartialEq)]
pub struct Outline {
    /// To the right and up, in centimetres.
    pub points: Vec<DVec2>,
    pub closed: bool,
}

/// A position in whole micrometres, so that repeated vertices are one.
type Spot = [i64; 3];

/// For each edge, whether it is part of the outline. Two faces that share one cancel it.
type Edges = BTreeMap<[Spot; 2], bool>;

fn spot(position: Vec3) -> Spot {
    position.to_array().map(|metres| (f64::from(metres) * 1e6).round() as i64)
}

impl Outline {
    /// Reads the lines, or the rim of the faces, of a whole OBJ file or of the object or group named `node`.
    pub fn read(path: &Path, node: Option<&str>, inputs: &mut Inputs) -> Result<Self> {
        let text = inputs.read_text(path, MAX_TEXT_BYTES)?;
        let (mut reader, mut edges, mut names) = (Reader::default(), Edges::new(), BTreeSet::new());
        for statement in statements(path, &text) {
            match &*statement.keyword {
                "v" | "vt" | "vn" => reader.add_vertex(&statement)?,
                "l" | "f" if node.is_none_or(|node| node == reader.object || node == reader.group) => {
                    add_edges(&reader, &statement, &mut edges)?;
                }
                "o" => (reader.object, reader.group) = (statement.name()?, ""),
                "g" => reader.group = statement.name()?,
                _ => {}
            }
            if matches!(&*statement.keyword, "o" | "g") && !statement.rest.is_empty() {
                names.insert(statement.rest);
            }
        }
        if let Some(node) = node.filter(|node| !names.contains(node)) {
            return Err(no_such_node(path, node, names));
        }
        let outline = chain(&edges).and_then(|(spots, closed)| Self::flatten(&spots, closed));
        let hint = if names.len() > 1 && node.is_none() { "; --node picks one object" } else { "" };
        outline.map_err(|why| Diagnostic::new(path, format!("{why}{hint}")))
    }

    fn flatten(spots: &[Spot], closed: bool) -> std::result::Result<Self, String> {
        let positions: Vec<DVec3> = spots.iter().map(|spot| DVec3::from(spot.map(|part| part as f64)) / 1e4).collect();
        if positions.iter().any(|position| position.abs().max_element() > MAX_COORDINATE) {
            return Err("has a point that is more than 10,000 km from its origin".to_owned());
        }
        let size = Bounds::around(positions.iter().copied()).size();
        let is_flat = size.cmple(DVec3::splat(size.max_element() * FLATNESS));
        // As it is seen from the front, along +X, or from above.
        let view = |p: &DVec3| match (is_flat.z, is_flat.x) {
            (true, _) => DVec2::new(p.x, p.y),
            (_, true) => DVec2::new(p.z, p.y),
            _ => DVec2::new(p.x, -p.z + 0.0),
        };
        if !is_flat.any() {
            return Err("is not flat; draw the outline in the XY, ZY or XZ plane".to_owned());
        }
        let mut points: Vec<DVec2> = positions.iter().map(view).collect();
        let twice_area: f64 = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
        if closed && twice_area > 0.0 {
            points[1..].reverse();
        } else if !closed && points[0].x > points[points.len() - 1].x {
            points.reverse();
        }
        Ok(Self { points, closed })
    }

    /// A preset with one loft.
    pub fn to_toml(&self) -> String {
        let loft = Table::default().with("closed", self.closed).with("profile", lines(&self.points));
        let head = Table::default().with("format", FORMAT).under("# Lengths are in centimetres.");
        format!("{head}\n{}", loft.under("[[lofts]]"))
    }
}

fn add_edges(reader: &Reader, statement: &Statement, edges: &mut Edges) -> Result<()> {
    let is_face = statement.keyword == "f";
    let corner = |word| Ok(spot(reader.positions[reader.position(statement, word)?]));
    let mut spots = statement.words().map(corner).collect::<Result<Vec<_>>>()?;
    spots.extend(spots.first().copied().filter(|_| is_face));
    for pair in spots.windows(2).filter(|pair| pair[0] != pair[1]) {
        let is_rim = edges.entry([pair[0].min(pair[1]), pair[0].max(pair[1])]).or_default();
        *is_rim = !(is_face && *is_rim);
    }
    Ok(())
}

/// Joins the edges, which exporters write in any order, and says whether they close.
fn chain(edges: &Edges) -> std::result::Result<(Vec<Spot>, bool), String> {
    let mut neighbours: BTreeMap<Spot, Vec<Spot>> = BTreeMap::new();
    for (&[a, b], _) in edges.iter().filter(|(_, is_rim)| **is_rim) {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    if neighbours.len() > MAX_PROFILE_POINTS {
        return Err(format!("has {} points, and the limit for a profile is {MAX_PROFILE_POINTS}", neighbours.len()));
    }
    if let Some((fork, _)) = neighbours.iter().find(|(_, others)| others.len() > 2) {
        return Err(format!("forks at {:?}; expected one outline", fork.map(|part| part as f64 / 1e6)));
    }
    let end = neighbours.iter().find(|(_, others)| others.len() == 1);
    let Some((&start, _)) = end.or(neighbours.first_key_value()) else {
        return Err("has no outline; expected lines (`l`), or flat faces (`f`) with a rim".to_owned());
    };
    let (mut spots, mut previous, mut current) = (vec![start], start, start);
    while let Some(&next) = neighbours[&current].iter().find(|&&other| other != previous && other != start) {
        (previous, current) = (current, next);
        spots.push(next);
    }
    if spots.len() < neighbours.len() {
        return Err("has several outlines, or a hole; expected one outline".to_owned());
    }
    Ok((spots, end.is_none()))
}
