//! What a way's tags say of it as a road.

use std::collections::HashMap;

/// A longer value is cut to this many letters.
const LONGEST_VALUE: usize = 100;
const MOST_LANES: u32 = 12;

/// A value of `highway` that cars may use. A `_link` is of its road's class, with one lane each way.
struct Class {
    name: &'static str,
    lane_width: f64,
    /// This is how many lanes a one-way road has, unless it says.
    one_way_lanes: u32,
    has_pavements: bool,
}

/// The greater roads come first.
const CLASSES: [Class; 10] = [
    Class { name: "motorway", lane_width: 3.6, one_way_lanes: 2, has_pavements: false },
    Class { name: "trunk", lane_width: 3.5, one_way_lanes: 2, has_pavements: false },
    Class { name: "primary", lane_width: 3.25, one_way_lanes: 2, has_pavements: true },
    Class { name: "secondary", lane_width: 3.25, one_way_lanes: 1, has_pavements: true },
    Class { name: "tertiary", lane_width: 3.0, one_way_lanes: 1, has_pavements: true },
    Class { name: "unclassified", lane_width: 2.75, one_way_lanes: 1, has_pavements: true },
    Class { name: "residential", lane_width: 2.75, one_way_lanes: 1, has_pavements: true },
    Class { name: "road", lane_width: 2.75, one_way_lanes: 1, has_pavements: false },
    Class { name: "living_street", lane_width: 2.5, one_way_lanes: 1, has_pavements: false },
    Class { name: "service", lane_width: 2.0, one_way_lanes: 1, has_pavements: false },
];

#[derive(Default)]
pub struct Tags(HashMap<String, String>);

impl Tags {
    pub fn set(&mut self, key: &str, value: &str) {
        let letters = value.trim().chars().filter(|letter| !letter.is_control());
        self.0.insert(key.to_owned(), letters.take(LONGEST_VALUE).collect());
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Of several values, as in `2;3`, the first counts.
    fn lanes(&self, key: &str) -> Option<u32> {
        self.get(key)?.split(';').next()?.trim().parse().ok().filter(|count| (1..=MOST_LANES).contains(count))
    }

    fn has_pavement(&self, side: &str) -> Option<bool> {
        let own = self.get(&format!("sidewalk:{side}")).or(self.get("sidewalk:both"));
        own.or(self.get("sidewalk")).map(|value| ["yes", "both", "separate", side].contains(&value))
    }
}

/// All that a road is, besides its course.
#[derive(Clone, PartialEq)]
pub struct Kind {
    /// This is its name, its number or its class.
    pub name: String,
    /// It is zero for the greatest class.
    pub rank: usize,
    pub width: f64,
    /// These are forward and backward.
    pub lanes: [u32; 2],
    /// These are the left and the right.
    pub pavements: [bool; 2],
    /// It is zero on the ground, and counts bridges upward and tunnels downward.
    pub layer: i32,
    pub is_roundabout: bool,
}

impl Kind {
    /// Gives `None` unless cars may use the way. The flag says that its traffic runs against its nodes.
    pub fn of(tags: &Tags) -> Option<(Self, bool)> {
        let highway = tags.get("highway")?;
        let rank = CLASSES.iter().position(|class| class.name == highway.strip_suffix("_link").unwrap_or(highway))?;
        let access = ["motorcar", "motor_vehicle", "vehicle", "access"].into_iter().find_map(|key| tags.get(key));
        if access == Some("no") || tags.get("area") == Some("yes") {
            return None;
        }
        let (class, is_link) = (&CLASSES[rank], highway.ends_with("_link"));
        let is_roundabout = matches!(tags.get("junction"), Some("roundabout" | "circular"));
        let (is_one_way, is_reversed) = match tags.get("oneway") {
            Some("yes" | "true" | "1") => (true, false),
            Some("-1" | "reverse") => (true, true),
            Some("no" | "false" | "0") => (false, false),
            _ => (
                is_roundabout
                    || class.name == "motorway"
                    || tags.lanes("lanes").is_some_and(|all| all > 1 && Some(all) == tags.lanes("lanes:forward")),
                false,
            ),
        };

        let [forward, backward] = ["lanes:forward", "lanes:backward"].map(|key| tags.lanes(key));
        let usual = if is_link || is_roundabout { 1 } else { class.one_way_lanes };
        let usual = if is_one_way { usual } else { forward.unwrap_or(1) + backward.unwrap_or(1) };
        let width = tags.get("width").and_then(metres).filter(|width| (2.0..=60.0).contains(width));
        let total = tags.lanes("lanes").unwrap_or(usual).min(width.map_or(MOST_LANES, |width| (width / 2.0) as u32));
        let backward = backward.unwrap_or(total.saturating_sub(forward.unwrap_or(total.div_ceil(2)))).max(1);
        let lanes =
            if is_one_way { [total, 0] } else { [forward.unwrap_or(total.saturating_sub(backward)).max(1), backward] };
        // A lone lane has room to pass beside it, and lanes that are counted are never narrow.
        let lane_width = if tags.lanes("lanes").is_some() { class.lane_width.max(2.75) } else { class.lane_width };
        let by_lanes = f64::from(total) * lane_width + if total == 1 { 1.0 } else { 0.0 };

        // A road under a roof is on the ground, although its `layer` puts it below that.
        let is_roofed = matches!(tags.get("tunnel"), Some("building_passage" | "avalanche_protector"))
            || (tags.get("covered") == Some("yes") && tags.get("tunnel").is_none());
        let is_tunnel = tags.get("tunnel").is_some_and(|it| it != "no");
        let by_build = i32::from(tags.get("bridge").is_some_and(|it| it != "no")) - i32::from(is_tunnel);
        let layer = tags.get("layer").and_then(|layer| layer.parse::<i32>().ok()).filter(|&layer| layer != 0);
        let sides = if is_reversed { ["right", "left"] } else { ["left", "right"] };
        let kind = Self {
            name: tags.get("name").or(tags.get("ref")).unwrap_or(highway).replace(char::REPLACEMENT_CHARACTER, "_"),
            rank,
            width: width.unwrap_or(by_lanes),
            lanes,
            pavements: sides.map(|side| tags.has_pavement(side).unwrap_or(class.has_pavements && !is_link)),
            layer: layer.unwrap_or(by_build).clamp(if is_roofed { 0 } else { -5 }, 5),
            is_roundabout,
        };
        Some((kind, is_reversed))
    }

    /// Gives the same road as it is from its other end, unless it is one-way.
    pub fn reversed(&self) -> Option<Self> {
        let ([forward, backward], [left, right]) = (self.lanes, self.pavements);
        (backward > 0).then(|| Self { lanes: [backward, forward], pavements: [right, left], ..self.clone() })
    }
}

/// Reads a length such as `7`, `7,5 m`, `24 ft` or `24'6"`.
fn metres(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    match text.split_once('\'').or(text.split_once("ft")) {
        Some((feet, inches)) => {
            Some(0.3048 * (number(feet)? + number(inches.trim_end_matches('"')).unwrap_or(0.0) / 12.0))
        }
        None => number(text.trim_end_matches('m')),
    }
}
