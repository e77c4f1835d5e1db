//! Where in its files each setting of a spline was written, for the core's errors and warnings.

use splinelay_core::limits::DEFAULT_MAX_PIECES;
use splinelay_core::{Source, WarningCode};

use super::document::Value;
use super::extras::{Disabled, is_enabled};
use super::items::{MESH_KEYS, PIECE_KEYS, written_pieces};
use super::stack::Stack;
use crate::diagnostic::{Diagnostic, Result, suggest};

/// Of a preset's names, for each one that is misspelt.
const MOST_COMPARED: usize = 64;

/// Each list is in the order of the core's.
pub struct Origins<'a> {
    pub spline: Stack<'a>,
    pub lofts: Vec<Stack<'a>>,
    pub layers: Vec<Stack<'a>>,
    pub actors: Vec<Stack<'a>>,
    pub fills: Vec<Stack<'a>>,
    pub overrides: Vec<Stack<'a>>,
    zones: Vec<Stack<'a>>,
    channels: Vec<Stack<'a>>,
    steps: Vec<Stack<'a>>,
}

pub struct Stray<'a> {
    pub source: Source,
    pub name: Value<'a>,
    pub message: String,
}

/// Splits `layers[2].spacing` into `layers`, 2 and `.spacing`.
fn split_item(field: &str) -> Option<(&str, usize, &str)> {
    let (list, rest) = field.trim_start_matches('.').split_once('[')?;
    let (index, rest) = rest.split_once(']')?;
    Some((list, index.parse().ok()?, rest))
}

/// Gives the list that a warning's source is in, and its place there.
pub(crate) fn place_of(source: Source) -> Option<(&'static str, usize)> {
    Some(match source {
        Source::Spline => return None,
        Source::Layer(index) => ("layers", index),
        Source::ActorRow(index) => ("actors", index),
        Source::Loft(index) => ("lofts", index),
        Source::Fill(index) => ("fills", index),
        Source::Zone(index) => ("zones", index),
        Source::Channel(index) => ("channels", index),
        Source::Override(index) => ("overrides", index),
    })
}

/// Gives the path from the spline to the setting that a warning names.
fn field_of(warning: &splinelay_core::Warning) -> String {
    let key = warning.key;
    place_of(warning.source).map_or(key.to_owned(), |(list, index)| format!("{list}[{index}].{key}"))
}

/// The keys that a warning may be about.
fn suspects(code: WarningCode) -> &'static [&'static str] {
    match code {
        WarningCode::UnknownSlot => &["slot_materials"],
        WarningCode::UnknownPoint => &["hidden", "material_ranges", "slot_materials"],
        WarningCode::UnknownChannel => &["drives", "custom_data", "opacity"],
        WarningCode::BadLink => &["between"],
        WarningCode::JitterTooLarge => &["step_jitter"],
        WarningCode::GapNotFilled => &["pieces"],
        WarningCode::GroundNotLoaded | WarningCode::NoGround => &["ground"],
        _ => &[],
    }
}

impl<'a> Origins<'a> {
    /// Gives the root of the file that has the spline.
    pub fn scene_root(&self) -> Value<'a> {
        self.spline.top().document.root()
    }

    pub fn new(
        spline: Stack<'a>,
        steps: Option<Value<'a>>,
        disabled: Disabled,
        zones: &[(&str, Value<'a>)],
        channels: &[(&str, Value<'a>)],
    ) -> Result<Self> {
        let alone = |value| Stack(vec![value]);
        let items = |list| -> Result<Vec<Stack<'a>>> {
            let listed = |item| Ok((is_enabled(&item)? || disabled == Disabled::Listed).then_some(item));
            spline.named_items(list)?.into_iter().map(listed).filter_map(Result::transpose).collect()
        };
        Ok(Self {
            lofts: items("lofts")?,
            layers: items("layers")?,
            actors: items("actors")?,
            fills: items("fills")?,
            overrides: spline.named_items("overrides")?,
            zones: zones.iter().map(|zone| alone(zone.1)).collect(),
            channels: channels.iter().map(|channel| alone(channel.1)).collect(),
            steps: steps.iter().flat_map(|list| list.one_or_many()).map(alone).collect(),
            spline,
        })
    }

    fn item(&self, list: &str, index: usize) -> Option<&Stack<'a>> {
        match list {
            "lofts" => self.lofts.get(index),
            "layers" => self.layers.get(index),
            "actors" => self.actors.get(index),
            "fills" => self.fills.get(index),
            "overrides" => self.overrides.get(index),
            "zones" => self.zones.get(index),
            "channels" => self.channels.get(index),
            "steps" => self.steps.get(index),
            _ => None,
        }
    }

    /// Puts a message of the core's at the key that its `field`, such as `layers[2].spacing`, came from.
    pub fn error(&self, field: &str, message: &str) -> Box<Diagnostic> {
        self.find(field, message).error(message)
    }

    fn find(&self, field: &str, message: &str) -> Value<'a> {
        let item = split_item(field).and_then(|(list, index, rest)| Some((self.item(list, index)?, rest)));
        let Some((stack, rest)) = item else { return self.spline.descend(field) };
        // The core has one list of pieces where the file has four.
        let piece = match split_item(rest) {
            Some(("pieces", index, rest)) => written_pieces(stack).get(index).map(|(_, piece)| piece.descend(rest)),
            _ if rest == ".pieces" => {
                let mut keys = PIECE_KEYS.iter().map(|(key, _)| key);
                keys.find(|key| message.contains(&format!("the {key} pieces"))).and_then(|key| stack.member(key))
            }
            _ => None,
        };
        piece.unwrap_or_else(|| stack.descend(rest))
    }

    /// Makes an error of a warning that pieces or rings were dropped, unless a file sets the limit that dropped them.
    pub fn check_whole(&self, warning: &splinelay_core::Warning) -> Result<()> {
        let (stack, key, things) = match (warning.code, warning.source) {
            (WarningCode::TooManyPieces, Source::Layer(index)) => (&self.layers[index], "max_pieces", "pieces"),
            (WarningCode::TooManyPieces, Source::ActorRow(index)) => (&self.actors[index], "max_pieces", "actors"),
            (WarningCode::TooManyPieces, Source::Loft(index)) => (&self.lofts[index], "max_rings", "rings"),
            _ => return Ok(()),
        };
        if stack.member(key).is_some() {
            return Ok(());
        }
        Err(stack.top().error(format!(
            "needs more than {DEFAULT_MAX_PIECES} {things}; use a longer step, or set `{key}` to allow more or to drop the rest"
        )))
    }

    /// Says whether a warning is about an idle setting that no user gave, since it was converted from a Dagor class.
    pub fn is_about_conversion(&self, warning: &splinelay_core::Warning) -> bool {
        let is_idle = warning.code == WarningCode::SettingIgnored && !warning.key.is_empty();
        is_idle && self.find(&field_of(warning), "").document.file.class.is_some()
    }

    pub fn warning(&self, warning: &splinelay_core::Warning) -> Box<Diagnostic> {
        if !warning.key.is_empty() {
            return self.error(&field_of(warning), warning.message);
        }
        let Some((list, index)) = place_of(warning.source) else { return self.error("points", warning.message) };
        let Some(stack) = self.item(list, index) else { return self.error("", warning.message) };
        if let Some((target, hint)) = self.missing_target(stack.top()).filter(|_| list == "overrides") {
            return target.error(format!("{}: {hint}", warning.message));
        }
        let written: Vec<_> = suspects(warning.code).iter().filter_map(|key| stack.member(key)).collect();
        if let [only] = written[..] { only } else { stack.top() }.error(warning.message)
    }

    /// An override's `layer`, `row` or `fill`, if nothing has that name.
    fn missing_target(&self, table: Value<'a>) -> Option<(Value<'a>, String)> {
        [("layer", &self.layers), ("row", &self.actors), ("fill", &self.fills)].into_iter().find_map(|(key, stacks)| {
            let (value, names) = (table.member(key)?, stacks.iter().filter_map(Stack::name));
            let name = value.raw().as_str().filter(|name| !names.clone().any(|other| other == *name))?;
            Some((value, format!("no {key} is named `{name}`; {}", suggest(name, names))))
        })
    }

    /// What makes nothing itself, and so was meant to change a namesake in a preset, but has none.
    pub fn strays(&self) -> Vec<Stray<'a>> {
        let among = |stacks: &[Stack<'a>], source: fn(usize) -> Source, noun: &str, makers: &[&str]| {
            let stray = |(index, stack): (usize, &Stack<'a>)| {
                let is_idle = stack.0.len() == 1 && makers.iter().all(|key| stack.member(key).is_none());
                let has_preset = !std::ptr::eq(stack.top().document, self.spline.0[0].document);
                let name = stack.name().filter(|_| is_idle && has_preset)?;
                let inherited = stacks.iter().filter(|other| !std::ptr::eq(other.0[0].document, stack.top().document));
                let hint = suggest(name, inherited.filter_map(Stack::name).take(MOST_COMPARED));
                let message =
                    format!("no preset has a {noun} `{name}` to change, and it has no `{}`; {hint}", makers[0]);
                Some(Stray { source: source(index), name: stack.member("name")?, message })
            };
            stacks.iter().enumerate().filter_map(stray).collect::<Vec<_>>()
        };
        let lists = [
            among(&self.lofts, Source::Loft, "loft", &["profile"]),
            among(&self.layers, Source::Layer, "layer", &MESH_KEYS),
            among(&self.actors, Source::ActorRow, "row", &["class"]),
            among(&self.fills, Source::Fill, "fill", &["kind", "material", "mesh", "pieces"]),
        ];
        lists.into_iter().flatten().collect()
    }
}
