//! Channels as curves over the path, and what they drive.
//!
//! The slopes at keys are weighted harmonic means (Fritsch and Butland, 1984), so a curve never overshoots.

use glam::{DVec2, DVec3};

use super::stations::{locate, wrap};
use crate::base::hash::{fold, id_from_name};
use crate::base::limits::{MAX_COORDINATE, MAX_SCALE};
use crate::base::memory::{List, stable_sort};
use crate::base::warning::Warnings;
use crate::curve::path::cubic::Cubic;
use crate::curve::path::{Path, SAME_PLACE, Side, Ticks, to_distance, to_ticks};
use crate::model::settings::{Channel, Drive, DriveTarget};
use crate::{Quoted, Source, WarningCode};

#[derive(Clone, Copy)]
struct Key {
    at: Ticks,
    value: f64,
    /// For each centimetre.
    slope: f64,
}

/// In the order of the spline's list.
#[derive(Clone, Default)]
pub(crate) struct Channels {
    /// The id of each channel's name.
    names: List<u64>,
    /// On a closed path, each has a copy of the keys beyond the seam at both ends.
    curves: List<List<Key>>,
    /// The length of a closed path.
    period: Option<Ticks>,
    /// Each is a channel, and the id of a point that one of its keys lacks.
    missing: List<(usize, u64)>,
}

fn between(from: Ticks, to: Ticks) -> f64 {
    to_distance(to.saturating_sub(from))
}

fn curve_through(mut keys: List<Key>, period: Option<Ticks>) -> List<Key> {
    stable_sort(&mut keys, |a, b| a.at.cmp(&b.at));
    if let Some(period) = period {
        let shifted = |keys: &[Key], by: Ticks| -> List<Key> {
            keys.iter().map(|key| Key { at: key.at.saturating_add(by), ..*key }).collect()
        };
        let count = keys.len().min(2);
        let before = shifted(&keys[keys.len() - count..], -period);
        keys.extend(shifted(&keys[..count], period));
        keys.splice(0..0, &before);
    }
    for i in 1..keys.len().saturating_sub(1) {
        let [before, key, after] = [keys[i - 1], keys[i], keys[i + 1]];
        let (run_in, run_out) = (between(before.at, key.at), between(key.at, after.at));
        let (slope_in, slope_out) = ((key.value - before.value) / run_in, (after.value - key.value) / run_out);
        if run_in > SAME_PLACE && run_out > SAME_PLACE && slope_in * slope_out > 0.0 {
            let (weight_in, weight_out) = (2.0 * run_out + run_in, run_out + 2.0 * run_in);
            keys[i].slope = (weight_in + weight_out) / (weight_in / slope_in + weight_out / slope_out);
        }
    }
    keys
}

impl Channels {
    /// The path must have some length.
    pub(crate) fn new(channels: &[Channel], path: &Path) -> Self {
        let mut found = Self { period: path.settings.closed.then(|| path.length()), ..Self::default() };
        for (index, channel) in channels.iter().enumerate() {
            let keys = channel.keys.iter().filter_map(|key| {
                let at = locate(key.at, path).inspect_err(|&id| found.missing.push((index, id))).ok()?;
                Some(Key { at: if path.settings.closed { wrap(at, path) } else { at }, value: key.value, slope: 0.0 })
            });
            found.names.push(id_from_name(&channel.name));
            found.curves.push(curve_through(keys.collect(), found.period));
        }
        found
    }

    pub(crate) fn warn(&self, channels: &[Channel], warnings: &mut Warnings) {
        for &(index, id) in &self.missing {
            let message = format_args!("a key is left out, because the spline has no point with the id {id}");
            warnings.push(WarningCode::UnknownPoint, Source::Channel(index), &channels[index].name, message);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        let wanted = id_from_name(name);
        self.names.iter().position(|&id| id == wanted)
    }

    /// The index of the channel with this name, or else what to warn of.
    pub(crate) fn find(channels: &[Channel], name: &str) -> Result<usize, (WarningCode, String)> {
        let unknown = || (WarningCode::UnknownChannel, format!("the spline has no channel named {}", Quoted(name)));
        channels.iter().position(|channel| channel.name == name).ok_or_else(unknown)
    }

    /// The value and its slope for each centimetre; `None` without keys. `side` picks a side of a step.
    pub(crate) fn at(&self, channel: usize, at: Ticks, side: Side) -> Option<[f64; 2]> {
        let keys = &self.curves[channel];
        let nudge = to_ticks(if side == Side::Leaving { SAME_PLACE } else { -SAME_PLACE });
        let at = at - self.period.filter(|&period| at + nudge >= period).unwrap_or(0);
        let next = keys.partition_point(|key| key.at <= at + nudge);
        let (from, to) = (keys.get(next.saturating_sub(1))?, keys.get(next).or(keys.last())?);
        if from.value == to.value {
            return Some([from.value, 0.0]);
        }
        let length = between(from.at, to.at);
        let curve = Cubic::hermite(from.value, from.slope * length, to.value, to.slope * length);
        let t = (between(from.at, at) / length).clamp(0.0, 1.0);
        Some([curve.at(t), curve.slope_at(t) / length])
    }

    /// Where it has keys from one tick to another, and whether each is a step.
    pub(crate) fn keys_within(&self, channel: usize, [from, to]: [Ticks; 2]) -> impl Iterator<Item = (Ticks, bool)> {
        let (keys, margin) = (&self.curves[channel], to_ticks(SAME_PLACE));
        let keys = &keys
            [keys.partition_point(|key| key.at < from - margin)..keys.partition_point(|key| key.at <= to + margin)];
        keys.chunk_by(move |a, b| b.at - a.at <= margin)
            .map(|same| (same[0].at, same[0].value != same[same.len() - 1].value))
    }

    /// A hash of the curve from one tick to another, wherever on the path those are.
    pub(crate) fn fingerprint(&self, channel: usize, [from, to]: [Ticks; 2]) -> u64 {
        let (keys, margin) = (&self.curves[channel], to_ticks(2.0 * SAME_PLACE));
        let laps = [Some(0), self.period.filter(|&period| to + margin >= period)];
        laps.into_iter().flatten().filter(|_| !keys.is_empty()).fold(0, |hash, lap| {
            let first = keys.partition_point(|key| key.at < from - lap - margin).saturating_sub(1);
            let last = keys.partition_point(|key| key.at <= to - lap + margin).min(keys.len() - 1);
            let keys = &keys[first..=last];
            if keys.iter().all(|key| key.value == keys[0].value) {
                return fold(hash, keys[0].value.to_bits());
            }
            let words = |key: &Key| [key.at.wrapping_sub(from - lap) as u64, key.value.to_bits(), key.slope.to_bits()];
            keys.iter().flat_map(words).fold(hash, fold)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Driver {
    channel: usize,
    target: DriveTarget,
    factor: f64,
    plus: f64,
}

/// A list of drives, with their channels found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Drives {
    drivers: List<Driver>,
    /// The most that they add to the offset across the path, and that they scale by across it.
    reach: [f64; 2],
    /// They may make a scale negative.
    pub may_mirror: bool,
}

/// What drives make of one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Driving {
    pub offset: DVec3,
    /// Of the offset's Y and Z, for each centimetre.
    pub slope: DVec2,
    pub scale: DVec3,
}

impl Drives {
    /// Adds to `notes` what to warn of.
    pub(crate) fn new(drives: &[Drive], channels: &[Channel], notes: &mut List<(WarningCode, String)>) -> Self {
        let mut found = Self { drivers: List::new(), reach: [0.0, 1.0], may_mirror: false };
        for &Drive { ref channel, target, factor, plus } in drives {
            let Ok(channel) = Channels::find(channels, channel).map_err(|note| notes.push(note)) else { continue };
            found.drivers.push(Driver { channel, target, factor, plus });
            let most = channels[channel].keys.iter().map(|key| (key.value * factor + plus).abs()).fold(0.0, f64::max);
            let is_scale =
                matches!(target, DriveTarget::Scale | DriveTarget::ScaleX | DriveTarget::ScaleY | DriveTarget::ScaleZ);
            found.may_mirror |= is_scale && channels[channel].keys.iter().any(|key| key.value * factor + plus < 0.0);
            let [offset, scale] = &mut found.reach;
            match target {
                DriveTarget::OffsetY | DriveTarget::OffsetZ => *offset = (*offset + most).min(2.0 * MAX_COORDINATE),
                DriveTarget::Scale | DriveTarget::ScaleY | DriveTarget::ScaleZ => {
                    *scale = (*scale * most.max(1.0)).min(MAX_SCALE)
                }
                DriveTarget::OffsetX | DriveTarget::ScaleX => {}
            }
        }
        found
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.drivers.is_empty()
    }

    pub(crate) fn channels(&self) -> impl Iterator<Item = usize> {
        self.drivers.iter().map(|driver| driver.channel)
    }

    pub(crate) fn offset_reach(&self) -> f64 {
        self.reach[0]
    }

    pub(crate) fn scale_reach(&self) -> f64 {
        self.reach[1].max(1.0)
    }

    pub(crate) fn moves_along(&self) -> bool {
        self.drivers.iter().any(|driver| driver.target == DriveTarget::OffsetX)
    }

    #[inline]
    pub(crate) fn at(&self, channels: &Channels, at: Ticks, side: Side) -> Driving {
        let mut driving = Driving { offset: DVec3::ZERO, slope: DVec2::ZERO, scale: DVec3::ONE };
        for driver in &self.drivers {
            let Some([value, slope]) = channels.at(driver.channel, at, side) else { continue };
            let (value, slope) = (value * driver.factor + driver.plus, slope * driver.factor);
            let Driving { offset, slope: slopes, scale } = &mut driving;
            match driver.target {
                DriveTarget::OffsetX => offset.x += value,
                DriveTarget::OffsetY => (offset.y, slopes.x) = (offset.y + value, slopes.x + slope),
                DriveTarget::OffsetZ => (offset.z, slopes.y) = (offset.z + value, slopes.y + slope),
                DriveTarget::Scale => *scale *= value,
                DriveTarget::ScaleX => scale.x *= value,
                DriveTarget::ScaleY => scale.y *= value,
                DriveTarget::ScaleZ => scale.z *= value,
            }
            *scale = scale.map(|part| part.clamp(-MAX_SCALE, MAX_SCALE));
            *offset = offset.map(|part| part.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        }
        driving
    }

    /// See [`Channels::fingerprint`].
    pub(crate) fn fingerprint(&self, channels: &Channels, ticks: [Ticks; 2]) -> u64 {
        self.drivers.iter().map(|driver| channels.fingerprint(driver.channel, ticks)).fold(0, fold)
    }
}
