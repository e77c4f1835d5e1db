//! Prints the network as a scene.

use std::collections::HashSet;

use glam::DVec3;
use splinelay_formats::preset::FORMAT;
use splinelay_formats::toml_text::{Table, ToToml, lines};

use super::network::{Network, Road};
use super::tags::Kind;

const HEADING: &str =
    "# Map data © OpenStreetMap contributors, under the Open Database License: openstreetmap.org/copyright
# Lengths are in centimetres from `origin`. East is +X, and north is -Y.";
const MATERIALS: &str = "
[materials]
asphalt = { color = \"#4a4b50\" }
pavement = { color = \"#b5b1a8\" }
";
/// In centimetres: the width of a pavement, the height of its kerb, and how far its outer side reaches down.
const PAVEMENT: [f64; 3] = [180.0, 12.0, -20.0];
/// A vertex that is nearer than this to the line through its neighbours is left out.
const TOLERANCE: f64 = 0.03;
/// An arc passes a node within this share of the road's width, and starts at most so far from it.
const CUTS_CORNER_BY: f64 = 0.3;
const LONGEST_TANGENT: f64 = 20.0;

pub fn to_toml(network: &Network, preset: Option<&str>) -> String {
    // Roundabouts turn to the right where traffic keeps to the left.
    let rings = network.roads.iter().filter(|road| road.kind.is_roundabout);
    let corners =
        rings.flat_map(|road| road.vertices.array_windows()).map(|it: &[usize; 3]| it.map(|it| network.vertices[it]));
    let turning: f64 = corners.map(|[a, b, c]| (b - a).normalize_or_zero().cross((c - b).normalize_or_zero()).z).sum();
    let mut text = Table::default()
        .with("format", FORMAT)
        .with("origin", network.plane.origin())
        .with("traffic", if turning > 0.0 { "left" } else { "right" })
        .under(HEADING);
    text += if preset.is_some() { "" } else { MATERIALS };

    let mut names = HashSet::new();
    for road in &network.roads {
        let part = |part| {
            format!("{} {}{}", road.kind.name, road.id, if part > 1 { format!(" ({part})") } else { String::new() })
        };
        let name = (1..).map(part).find(|name| names.insert(name.clone()));
        text += &spline(network, road, name, preset).map(|it| it.under("\n[[splines]]")).unwrap_or_default();
    }
    text
}

fn centimetres(metres: f64) -> f64 {
    (metres * 100.0).round()
}

/// Gives `None` for a road that has no length.
fn spline(network: &Network, road: &Road, name: Option<String>, preset: Option<&str>) -> Option<Table> {
    let (Kind { lanes: [forward, backward], pavements, .. }, length) = (road.kind.clone(), network.length(road));
    let mut places = simplified(&road.vertices.iter().map(|&vertex| network.vertices[vertex]).collect::<Vec<_>>());
    // The arcs must fit between the points as they are printed.
    places.iter_mut().for_each(|place| *place = place.map(centimetres) / 100.0);
    let is_ring = places.len() > 3 && road.vertices.first() == road.vertices.last();
    places.truncate(places.len() - usize::from(is_ring));
    // A small ring must keep its island.
    let width = if is_ring { road.kind.width.min(length / 4.0).max(1.0) } else { road.kind.width };
    let point = |index: usize| {
        let [before, here, after] = [places.len() - 1, 0, 1].map(|step| places[(index + step) % places.len()]);
        let radius =
            (is_ring || (1..places.len() - 1).contains(&index)).then(|| radius([here - before, after - here], width));
        Table::default().with("position", here.map(centimetres)).with("radius", radius.map(|it| (it * 100.0).floor()))
    };

    let lanes = Table::default().with("forward", forward).with("backward", backward);
    let half = centimetres(width / 2.0);
    let spline = Table::default()
        .with("name", name)
        .with("preset", preset)
        .with("closed", is_ring.then_some(true))
        .with("point_type", "linear")
        .with("points", lines((0..places.len()).map(point)))
        .with("shape", (places.len() > 2).then(|| vec![Table::default().with("kind", "round")]))
        .with(
            "road",
            Table::default().with("lanes", lanes).with("kerb_radius", (width < 5.0 && preset.is_none()).then_some(300)),
        );
    (places.len() > 1 && length > 0.1).then(|| match preset {
        Some(_) => spline.with("channels", Table::default().with("width", 2.0 * half)),
        None => spline.with("lofts", lofts(half, pavements)),
    })
}

fn lofts(half: f64, pavements: [bool; 2]) -> impl ToToml {
    let loft = |material: &str, profile: &[[f64; 2]]| {
        Table::default()
            .with("material", material)
            .with("profile", profile.iter().map(|it| it.to_vec()).collect::<Vec<_>>())
    };
    let [width, height, depth] = PAVEMENT;
    let right = [[half, 0.0], [half, height], [half + width, height], [half + width, depth]];
    let mut left = right.map(|[side, up]| [-side, up]);
    left.reverse();
    let sides = [left, right].into_iter().zip(pavements).filter(|side| side.1).map(|side| loft("pavement", &side.0));
    lines([loft("asphalt", &[[-half, 0.0], [half, 0.0]])].into_iter().chain(sides).collect::<Vec<_>>())
}

/// Gives the radius of the arc between two legs. It is zero where an arc's inner edge would fold, and a mitre's would not.
fn radius([before, after]: [DVec3; 2], width: f64) -> f64 {
    let (turn, shorter) = (before.angle_between(after), before.length().min(after.length()));
    let tangent = (0.48 * shorter).min(CUTS_CORNER_BY * width / libm::tan(turn / 4.0)).min(LONGEST_TANGENT);
    let radius = (tangent / libm::tan(turn / 2.0)).min(2000.0);
    if radius < 0.52 * width || shorter < 0.5 { 0.0 } else { radius }
}

/// Leaves out the places that add nothing (Douglas and Peucker, 1973).
fn simplified(places: &[DVec3]) -> Vec<DVec3> {
    let (mut kept, mut from, mut waiting) = (vec![places[0]], 0, vec![places.len() - 1]);
    while let Some(&to) = waiting.last() {
        let along = places[to] - places[from];
        let off = |index: usize| {
            let way = places[index] - places[from];
            (index, way.distance(along * (way.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)))
        };
        match (from + 1..to).map(off).max_by(|a, b| a.1.total_cmp(&b.1)).filter(|worst| worst.1 > TOLERANCE) {
            Some((worst, _)) => waiting.push(worst),
            None => {
                kept.extend((along.length() > TOLERANCE).then_some(places[to]));
                from = waiting.pop().unwrap_or(to);
            }
        }
    }
    kept
}
