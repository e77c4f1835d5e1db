//! A spline's points, their ids, and which of them changed since the last rebuild.

use std::ops::Range;

use glam::DVec3;

use super::Kept;
use crate::base::check;
use crate::base::hash::{IdSet, fold, hash};
use crate::base::limits::MAX_POINTS;
use crate::base::memory::List;
use crate::model::settings::Point;
use crate::{Error, Result, Space};

#[derive(Default)]
pub(crate) struct Points {
    /// In our axes, each with an id.
    list: List<Point>,
    /// The ids as the host gave them, zeros included.
    given_ids: List<u64>,
    ids: IdSet,
    /// The next edit must give out every id anew. Either some point's position did not give it a free id, so ids
    /// depend on the whole list, or an edit failed while it was changing `ids`.
    needs_all_ids: bool,
    /// `None` if nothing changed.
    kept: Option<Kept>,
}

/// The working memory of an edit, which holds the new points until all have been checked.
#[derive(Default)]
pub(crate) struct Incoming {
    points: List<Point>,
    given_ids: List<u64>,
    ids: IdSet,
}

pub(super) fn id_from_position(position: DVec3) -> u64 {
    hash((position + 0.0).to_array().map(f64::to_bits)).max(1)
}

impl Points {
    pub(crate) fn list(&self) -> &[Point] {
        &self.list
    }

    pub(crate) fn kept(&self) -> Option<Kept> {
        self.kept
    }

    /// Says that the last path may have come from any other points.
    pub(crate) fn mark_edited(&mut self) {
        self.kept = Some(Kept::NOTHING);
    }

    pub(crate) fn mark_built(&mut self) {
        self.kept = None;
    }

    /// Puts `new` in the place of `removed`. On an error nothing changes.
    pub(crate) fn edit(
        &mut self,
        removed: Range<usize>,
        new: impl Iterator<Item = Result<Point>>,
        space: &Space,
        incoming: &mut Incoming,
    ) -> Result<()> {
        check::count("first", removed.start, self.list.len())?;
        check::count("remove_count", removed.len(), self.list.len() - removed.start)?;
        incoming.points.clear();
        incoming.given_ids.clear();
        for (i, point) in new.enumerate() {
            let point = point?;
            point.check(space).map_err(|error| error.within(format_args!("points[{i}]")))?;
            check::count("points", self.list.len() - removed.len() + i + 1, MAX_POINTS)?;
            let mut point = point.to_native(space);
            incoming.given_ids.push(point.id);
            if point.id == 0 {
                point.id = id_from_position(point.position);
            }
            incoming.points.push(point);
        }
        // The lists get their room first, so that neither changes without the other.
        let growth = incoming.points.len().saturating_sub(removed.len());
        self.list.reserve(growth);
        self.given_ids.reserve(growth);
        if std::mem::replace(&mut self.needs_all_ids, true) || !self.claim_ids(removed.clone(), incoming) {
            return self.replace_all(removed, incoming);
        }
        self.splice(removed, incoming);
        self.needs_all_ids = false;
        Ok(())
    }

    /// Swaps the removed points' ids for the incoming ones. It gives up halfway if two points would share one.
    fn claim_ids(&mut self, removed: Range<usize>, incoming: &Incoming) -> bool {
        let removed = &self.list[removed];
        if removed.iter().map(|point| point.id).eq(incoming.points.iter().map(|point| point.id)) {
            return true;
        }
        if removed.len() == self.list.len() {
            self.ids.clear();
        } else {
            removed.iter().for_each(|point| self.ids.remove(&point.id));
        }
        incoming.points.iter().all(|point| self.ids.insert(point.id))
    }

    /// Gives out every id anew, as if the edited list had been set whole.
    fn replace_all(&mut self, removed: Range<usize>, incoming: &mut Incoming) -> Result<()> {
        let added = removed.start..removed.start + incoming.points.len();
        incoming.points.splice(0..0, &self.list[..removed.start]);
        incoming.points.extend(&self.list[removed.end..]);
        incoming.given_ids.splice(0..0, &self.given_ids[..removed.start]);
        incoming.given_ids.extend(&self.given_ids[removed.end..]);

        let taken = &mut incoming.ids;
        taken.clear();
        if let Some(&id) = incoming.given_ids.iter().find(|&&id| id != 0 && !taken.insert(id)) {
            let index = incoming.given_ids[added].iter().rposition(|&other| other == id).unwrap_or_default();
            return Err(Error::invalid(format!("points[{index}].id"), format!("another point has the id {id}")));
        }
        let mut has_clashes = false;
        let mut previous_id = 0;
        for (point, _) in incoming.points.iter_mut().zip(&incoming.given_ids).filter(|(_, given)| **given == 0) {
            point.id = id_from_position(point.position);
            while !taken.insert(point.id) {
                // Unlike a counter, the point before gives a free id at once, however many share a position.
                point.id = fold(point.id, previous_id).max(1);
                has_clashes = true;
            }
            previous_id = point.id;
        }
        self.ids.clear();
        self.ids.extend(incoming.points.iter().map(|point| point.id));
        self.splice(0..self.list.len(), incoming);
        self.needs_all_ids = has_clashes;
        Ok(())
    }

    fn splice(&mut self, removed: Range<usize>, incoming: &Incoming) {
        let (old, new) = (&self.list[removed.clone()], &incoming.points[..]);
        if old != new {
            let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
            let edit = Kept { head: removed.start + head, tail: self.list.len() - removed.end + tail };
            let earlier = self.kept.unwrap_or(edit);
            self.kept = Some(Kept { head: edit.head.min(earlier.head), tail: edit.tail.min(earlier.tail) });
            self.list.splice(removed.clone(), new);
        }
        self.given_ids.splice(removed, &incoming.given_ids);
    }
}
