//! What a designer should know about a layout that is still valid.

use std::ffi::CStr;
use std::fmt::{Arguments, Write};
use std::ops::Range;

use crate::Quoted;
use crate::base::memory::{List, granted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningCode {
    EmptySpline,
    PathReverses,
    StepTooSmall,
    TooManyPieces,
    UnknownSlot,
    UnknownPoint,
    UnknownChannel,
    OrphanedOverride,
    BadLink,
    SettingIgnored,
    JitterTooLarge,
    GapNotFilled,
    GroundNotLoaded,
    NoGround,
    NotConvex,
    SightName,
    UnknownZone,
    GroundMissed,
    LeftBehind,
    ToleranceMissed,
    StepOverwritten,
    LoopSkipped,
    RadiusShrunk,
    NoHeightmap,
    OffHeightmap,
    PlainJunction,
    RoadsOverlap,
    SocketsUnmatched,
    AttachmentMissing,
    NoArea,
    UnknownHole,
    WrongForward,
}

impl WarningCode {
    pub fn c_name(self) -> &'static CStr {
        match self {
            Self::EmptySpline => c"empty_spline",
            Self::PathReverses => c"path_reverses",
            Self::StepTooSmall => c"step_too_small",
            Self::TooManyPieces => c"too_many_pieces",
            Self::UnknownSlot => c"unknown_slot",
            Self::UnknownPoint => c"unknown_point",
            Self::UnknownChannel => c"unknown_channel",
            Self::OrphanedOverride => c"orphaned_override",
            Self::BadLink => c"bad_link",
            Self::SettingIgnored => c"setting_ignored",
            Self::JitterTooLarge => c"jitter_too_large",
            Self::GapNotFilled => c"gap_not_filled",
            Self::GroundNotLoaded => c"ground_not_loaded",
            Self::NoGround => c"no_ground",
            Self::NotConvex => c"not_convex",
            Self::SightName => c"sight_name",
            Self::UnknownZone => c"unknown_zone",
            Self::GroundMissed => c"ground_missed",
            Self::LeftBehind => c"left_behind",
            Self::ToleranceMissed => c"tolerance_missed",
            Self::StepOverwritten => c"step_overwritten",
            Self::LoopSkipped => c"loop_skipped",
            Self::RadiusShrunk => c"radius_shrunk",
            Self::NoHeightmap => c"no_heightmap",
            Self::OffHeightmap => c"off_heightmap",
            Self::PlainJunction => c"plain_junction",
            Self::RoadsOverlap => c"roads_overlap",
            Self::SocketsUnmatched => c"sockets_unmatched",
            Self::AttachmentMissing => c"attachment_missing",
            Self::NoArea => c"no_area",
            Self::UnknownHole => c"unknown_hole",
            Self::WrongForward => c"wrong_forward",
        }
    }

    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }
}

/// What a warning is about. All but the spline are given by their place in their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Spline,
    Layer(usize),
    ActorRow(usize),
    Loft(usize),
    Zone(usize),
    Channel(usize),
    Override(usize),
    Fill(usize),
}

impl Source {
    /// Gives its place in its list, or zero for the spline.
    pub fn index(self) -> usize {
        self.noun_and_index().map_or(0, |(_, index)| index)
    }

    pub fn noun_and_index(self) -> Option<(&'static str, usize)> {
        Some(match self {
            Self::Spline => return None,
            Self::Layer(index) => ("layer", index),
            Self::ActorRow(index) => ("actor row", index),
            Self::Loft(index) => ("loft", index),
            Self::Zone(index) => ("zone", index),
            Self::Channel(index) => ("channel", index),
            Self::Override(index) => ("override", index),
            Self::Fill(index) => ("fill", index),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning<'a> {
    pub code: WarningCode,
    pub source: Source,
    /// The path from the source to the setting at fault, such as `pieces[2].tag`. It is empty if that is not known.
    pub key: &'a str,
    pub message: &'a str,
    pub c_message: &'a CStr,
}

/// All messages share one buffer, so that a warning that stays costs no allocation.
#[derive(Default, PartialEq)]
pub(crate) struct Warnings {
    /// Each has the places of its key and its message in `text`.
    entries: List<(WarningCode, Source, [Range<usize>; 2])>,
    text: Text,
}

/// A string whose growth survives a refusal of memory.
#[derive(Default, PartialEq)]
struct Text(String);

impl Write for Text {
    fn write_str(&mut self, more: &str) -> std::fmt::Result {
        granted(self.0.try_reserve(more.len()));
        self.0.write_str(more)
    }
}

impl Warnings {
    /// `name` is the source's, and may be empty.
    pub(crate) fn push(&mut self, code: WarningCode, source: Source, name: &str, message: Arguments) {
        self.push_at(code, source, name, "", message);
    }

    pub(crate) fn push_at(&mut self, code: WarningCode, source: Source, name: &str, key: &str, message: Arguments) {
        let _ = self.text.write_str(key);
        let start = self.text.0.len();
        let _ = match source.noun_and_index() {
            None => Ok(()),
            Some((noun, index)) if name.is_empty() => write!(self.text, "{noun} {index}: "),
            Some((noun, _)) => write!(self.text, "{noun} {}: ", Quoted(name)),
        };
        let _ = self.text.write_fmt(message);
        self.entries.push((code, source, [start - key.len()..start, start..self.text.0.len()]));
        let _ = self.text.write_char('\0');
    }

    pub(crate) fn range_is_off(&mut self, source: Source, name: &str, point: u64) {
        let message = format_args!("a range is off, because the spline has no point with the id {point}");
        self.push(WarningCode::UnknownPoint, source, name, message);
    }

    /// `distance` is where along the spline the first such ray is, in centimetres.
    pub(crate) fn ground_is_not_loaded(&mut self, source: Source, name: &str, distance: f64) {
        let message = format_args!("the ground is not loaded at {:.1} m, so it stays on the spline", distance / 100.0);
        self.push(WarningCode::GroundNotLoaded, source, name, message);
    }

    /// `distance` is where along the spline the first of the `count` rays is, in centimetres.
    pub(crate) fn ground_was_missed(&mut self, source: Source, name: &str, count: usize, distance: f64) {
        let (rays, metres) = (if count == 1 { "ray" } else { "rays" }, distance / 100.0);
        let message = format_args!(
            "{count} {rays} found no ground, from {metres:.1} m on; extend the ground, or check `on`, `above` and `below`"
        );
        self.push(WarningCode::GroundMissed, source, name, message);
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.text.0.clear();
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        self.entries.iter().map(|(code, source, [key, range])| Warning {
            code: *code,
            source: *source,
            key: &self.text.0[key.clone()],
            message: &self.text.0[range.clone()],
            c_message: CStr::from_bytes_until_nul(&self.text.0.as_bytes()[range.start..]).unwrap_or_default(),
        })
    }
}
