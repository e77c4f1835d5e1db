//! Where stations and ranges lie on the path. Each function fails with the id of a point that the path lacks.

use smallvec::{SmallVec, smallvec};

use crate::curve::path::{Path, Ticks, to_distance, to_ticks};
use crate::model::settings::{Range, RangeEnd, Station};

pub(crate) fn locate(station: Station, path: &Path) -> Result<Ticks, u64> {
    Ok(match station {
        Station::FromStart(extent) => to_ticks(extent.of(to_distance(path.length()))),
        Station::FromEnd(distance) => path.length().saturating_sub(to_ticks(distance)),
        Station::Point { id, plus } => path.distance_of_point(id).ok_or(id)?.saturating_add(to_ticks(plus)),
        Station::Near(position) => path.nearest(position).unwrap_or_default(),
    })
}

/// The same place of a closed path, between its ends.
pub(super) fn wrap(at: Ticks, path: &Path) -> Ticks {
    if (0..=path.length()).contains(&at) { at } else { at.rem_euclid(path.length()) }
}

/// Nothing if the range is off, and two parts if it crosses the seam.
pub(super) fn stretches(range: &Range, path: &Path) -> Result<SmallVec<[[Ticks; 2]; 2]>, u64> {
    let (from, length) = (locate(range.begin, path)?, path.length());
    Ok(match range.end {
        RangeEnd::Length(extent) if extent.value() == 0.0 => smallvec![],
        RangeEnd::Length(extent) => {
            let ticks = to_ticks(extent.of(to_distance(length)));
            // A plain distance and a length stop at the end, on any spline.
            if !path.settings.closed || matches!(range.begin, Station::FromStart(_)) {
                return Ok(smallvec![[from, from.saturating_add(ticks)]]);
            }
            match (wrap(from, path), ticks.min(length)) {
                (from, ticks) if from + ticks <= length => smallvec![[from, from + ticks]],
                (from, ticks) => smallvec![[from, length], [0, from + ticks - length]],
            }
        }
        RangeEnd::To(station) if path.settings.closed => match (wrap(from, path), wrap(locate(station, path)?, path)) {
            (from, to) if from <= to => smallvec![[from, to]],
            (from, to) => smallvec![[from, length], [0, to]],
        },
        RangeEnd::To(station) => {
            let to = locate(station, path)?;
            smallvec![[from.min(to), from.max(to)]]
        }
    })
}
