//! From ranges of stations to the ordinals that lie in them.

use super::stepping::Stepping;
use crate::path::{Path, SAME_PLACE, Stretch, Ticks, to_distance, to_ticks};
use crate::settings::{Range, RangeEnd, Station};

/// Where one of a rule's ranges lies on the path.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    rule: u32,
    from: Ticks,
    to: Ticks,
}

/// The ordinals of a section that are in one of a rule's ranges.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub rule: u32,
    pub start: u32,
    pub end: u32,
}

impl Mark {
    pub(super) const HIDDEN: u32 = 0;
}

/// Fails with the id of a point that the path lacks.
fn locate(station: Station, path: &Path) -> Result<Ticks, u64> {
    Ok(match station {
        Station::FromStart(extent) => to_ticks(extent.of(to_distance(path.length()))),
        Station::FromEnd(distance) => path.length().saturating_sub(to_ticks(distance)),
        Station::Point { id, plus } => path.distance_of_point(id).ok_or(id)?.saturating_add(to_ticks(plus)),
        Station::Near(position) => path.nearest(position).unwrap_or_default(),
    })
}

impl Reach {
    /// Adds where `range` lies: nothing if it is off, and two parts if it crosses the seam.
    /// Fails with the id of a point that the path lacks.
    pub(crate) fn add(rule: u32, range: &Range, path: &Path, reaches: &mut Vec<Self>) -> Result<(), u64> {
        let (from, length) = (locate(range.begin, path)?, path.length());
        let mut push = |from, to| reaches.push(Self { rule, from, to });
        match range.end {
            RangeEnd::Length(extent) if extent.value() == 0.0 => {}
            RangeEnd::Length(extent) => push(from, from.saturating_add(to_ticks(extent.of(to_distance(length))))),
            RangeEnd::To(station) if path.settings.closed => {
                let wrap = |at: Ticks| if (0..=length).contains(&at) { at } else { at.rem_euclid(length) };
                match (wrap(from), wrap(locate(station, path)?)) {
                    (from, to) if from <= to => push(from, to),
                    (from, to) => [(from, length), (0, to)].into_iter().for_each(|(from, to)| push(from, to)),
                }
            }
            RangeEnd::To(station) => {
                let to = locate(station, path)?;
                push(from.min(to), from.max(to));
            }
        }
        Ok(())
    }

    pub(crate) fn mark(&self, stepping: &Stepping, section: &Stretch, count: u32) -> Option<Mark> {
        let [from, to] = [self.from, self.to].map(|at| to_distance(at.saturating_sub(section.start)));
        let (from, to) = (from - SAME_PLACE, to + SAME_PLACE);
        if to < 0.0 || from > section.length + SAME_PLACE {
            return None;
        }
        let first_where = |is_past: &dyn Fn(f64) -> bool| {
            let (mut low, mut high) = (0, count);
            while low < high {
                let middle = low.midpoint(high);
                if is_past(stepping.reference(middle, section.length)) { high = middle } else { low = middle + 1 }
            }
            low
        };
        let (start, end) = (first_where(&|at| at >= from), first_where(&|at| at > to));
        (start < end).then_some(Mark { rule: self.rule, start, end })
    }
}
