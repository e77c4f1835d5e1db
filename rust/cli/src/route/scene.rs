//! Prints routes as a scene.

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use splinelay_formats::preset::FORMAT;
use splinelay_formats::toml_text::{Table, ToToml, lines};

use super::{DEFAULT_WIDTH, Found, Knot, Origin, Route};

const HEADING: &str =
    "# Lengths are in centimetres. East, or right in a drawing, is +X. North, or up in a drawing, is -Y.";
const MATERIALS: &str = "
[materials]
asphalt = { color = \"#4a4b50\", double_sided = true }
";
/// The library allows a channel this many keys.
const MOST_KEYS: usize = 10_000;
const RINGS_PER_CURVE: u64 = 32;
/// This is half of what a loft may have by default.
const MOST_RINGS: u64 = 500_000;

/// A route that has no name of its own is called `unnamed`, and one that has no width gets `width`.
pub fn to_toml(found: &Found, unnamed: &str, preset: Option<&str>, width: Option<f64>) -> String {
    let mut heading = HEADING.to_owned();
    let mut top = Table::default().with("format", FORMAT);
    match &found.origin {
        Origin::Same => {}
        Origin::OnEarth(plane) => top = top.with("origin", plane.origin()),
        Origin::Moved(middle) => {
            heading += &format!("\n# The origin is the file's x = {} m, y = {} m.", middle.x + 0.0, 0.0 - middle.y);
        }
    }
    let mut text = top.under(&heading) + if preset.is_some() { "" } else { MATERIALS };

    let mut names = HashSet::new();
    let mut counts = HashMap::new();
    for route in &found.routes {
        let own = Some(route.name.trim()).filter(|name| !name.is_empty()).unwrap_or(unnamed);
        let own = own.replace(char::is_control, " ").replace(char::REPLACEMENT_CHARACTER, "_");
        let mut name = own.clone();
        while !names.insert(name.clone()) {
            name = format!("{own} ({})", counts.entry(own.clone()).and_modify(|count| *count += 1).or_insert(2));
        }
        text += &spline(route, &name, preset, width);
    }
    text
}

/// Keeps a tenth of a millimetre.
fn centimetres(metres: f64) -> f64 {
    (metres * 1e4).round() / 100.0
}

fn spline(route: &Route, name: &str, preset: Option<&str>, width: Option<f64>) -> String {
    let widths = Channel::of(route, |knot| knot.width);
    let widths = widths.or(width.or(preset.is_none().then_some(DEFAULT_WIDTH)).map(Channel::Constant));
    let shifts = Channel::of(route, |knot| knot.shift);
    let channels = [("width", &widths), ("shift", &shifts)];

    let vector = |metres: DVec3| metres.map(centimetres);
    let point = |(index, knot): (usize, &Knot)| {
        let is_keyed = channels.iter().flat_map(|channel| channel.1).any(|channel| channel.has_key_at(index));
        Table::default()
            .with("position", vector(knot.position))
            .with("type", knot.starts_curve.then_some("curve"))
            .with("arrive", knot.tangents.map(|[arrive, _]| vector(arrive)))
            .with("leave", knot.tangents.map(|[_, leave]| vector(leave)))
            .with("radius", knot.radius.map(|radius| (radius * 100.0).floor()))
            .with("id", is_keyed.then_some(id(index)))
    };
    let is_rounded = route.knots.iter().any(|knot| knot.radius.is_some());
    let mut text = Table::default()
        .with("name", name)
        .with("preset", preset)
        .with("closed", route.is_closed.then_some(true))
        // A recorded route may run over itself for laps on end, which no junction could join.
        .with("road", preset.is_none().then(|| Table::default().with("join", false)))
        .with("lofts", preset.is_none().then(|| lines([asphalt(route, shifts.is_some())])))
        .with("shape", is_rounded.then(|| vec![Table::default().with("kind", "round")]))
        .with("point_type", "linear")
        .with("points", lines(route.knots.iter().enumerate().map(point)))
        .under("\n[[splines]]");
    for (name, channel) in channels {
        text.extend(channel.as_ref().map(|channel| format!("channels.{name} = {}\n", channel.to_toml())));
    }
    text
}

fn id(index: usize) -> u64 {
    index as u64 + 1
}

/// A flat strip that is as wide as the channel `width`.
fn asphalt(route: &Route, is_shifted: bool) -> Table {
    let edge = |factor: f64| {
        let drive = Table::default().with("channel", "width").with("factor", factor);
        Table::default().with("position", vec![0, 0]).with("drives", vec![drive])
    };
    let loft = Table::default().with("material", "asphalt");
    // A wide strip can hold no tolerance at a drawn curve's cusp, and not the default where a tight arc is also steep.
    let loft = if route.knots.iter().any(|knot| knot.starts_curve) {
        loft.with("ring_mode", "count").with("ring_count", RINGS_PER_CURVE.min(MOST_RINGS / route.knots.len() as u64))
    } else {
        loft.with("hold_texture", false).with("tolerance", 3)
    };
    loft.with("profile", vec![edge(-0.5), edge(0.5)])
        .with("drives", is_shifted.then(|| vec![Table::default().with("channel", "shift")]))
}

enum Channel {
    Constant(f64),
    /// Each has the index of its knot. They are in order.
    Keys(Vec<(usize, f64)>),
}

impl Channel {
    fn of(route: &Route, value: fn(&Knot) -> Option<f64>) -> Option<Self> {
        let values = route.knots.iter().map(value).collect::<Option<Vec<f64>>>()?;
        let is_same = |a: f64, b: f64| centimetres(a) == centimetres(b);
        if values.iter().all(|&value| is_same(value, values[0])) {
            return Some(Self::Constant(values[0]));
        }
        let is_needed = |&(index, value): &(usize, f64)| {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|index| values.get(index));
            !neighbours.into_iter().all(|other| other.is_some_and(|&other| is_same(other, value)))
        };
        let keys: Vec<_> = values.iter().copied().enumerate().filter(is_needed).collect();
        Some(Self::Keys(keys.iter().copied().step_by(keys.len().div_ceil(MOST_KEYS)).collect()))
    }

    fn has_key_at(&self, index: usize) -> bool {
        matches!(self, Self::Keys(keys) if keys.binary_search_by_key(&index, |key| key.0).is_ok())
    }
}

impl ToToml for Channel {
    fn to_toml(&self) -> String {
        let key = |&(index, value): &(usize, f64)| {
            Table::default().with("at", Table::default().with("point", id(index))).with("value", centimetres(value))
        };
        match self {
            Self::Constant(value) => centimetres(*value).to_toml(),
            Self::Keys(keys) => lines(keys.iter().map(key)).to_toml(),
        }
    }
}
