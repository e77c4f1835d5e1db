//! A spline's points, their ids, and which of them changed since the last rebuild.

use std::ops::Range;

use super::Kept;
use crate::hash::{IdSet, fold, hash};
use crate::limits::MAX_POINTS;
use crate::settings::{Point, check};
use crate::{Error, Result, Space};

#[derive(Default)]
pub(crate) struct Points {
    /// In our axes, each with an id.
    list: Vec<Point>,
    /// The ids as the host gave them, zeros included.
    given_ids: Vec<u64>,
    ids: IdSet,
    /// Some point's position did not give it a free id, so ids depend on the whole list.
    has_clashes: bool,
    /// `None` if nothing changed.
    kept: Option<Kept>,
    incoming: Vec<Point>,
    incoming_ids: Vec<u64>,
    incoming_set: IdSet,
}

fn id_from_position(point: &Point) -> u64 {
    hash((point.position + 0.0).to_array().map(f64::to_bits)).max(1)
}

impl Points {
    pub(crate) fn list(&self) -> &[Point] {
        &self.list
    }

    pub(crate) fn kept(&self) -> Option<Kept> {
        self.kept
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
    ) -> Result<()> {
        check::count("first", removed.start, self.list.len())?;
        check::count("remove_count", removed.len(), self.list.len() - removed.start)?;
        self.incoming.clear();
        self.incoming_ids.clear();
        for (i, point) in new.enumerate() {
            let point = point?;
            point.check(space).map_err(|error| error.within(format_args!("points[{i}]")))?;
            check::count("points", self.list.len() - removed.len() + i + 1, MAX_POINTS)?;
            let point = point.to_native(space);
            self.incoming_ids.push(point.id);
            self.incoming.push(Point { id: if point.id == 0 { id_from_position(&point) } else { point.id }, ..point });
        }
        if self.has_clashes || !self.claim_ids(removed.clone()) {
            return self.replace_all(removed);
        }
        self.splice(removed);
        Ok(())
    }

    /// Swaps the removed points' ids for the incoming ones, unless two points would share one.
    fn claim_ids(&mut self, removed: Range<usize>) -> bool {
        let removed = &self.list[removed];
        if removed.iter().map(|point| point.id).eq(self.incoming.iter().map(|point| point.id)) {
            return true;
        }
        if removed.len() == self.list.len() {
            self.ids.clear();
        } else {
            removed.iter().for_each(|point| _ = self.ids.remove(&point.id));
        }
        let claimed = self.incoming.iter().all(|point| self.ids.insert(point.id));
        if !claimed {
            self.ids.clear();
            self.ids.extend(self.list.iter().map(|point| point.id));
        }
        claimed
    }

    /// Gives out every id anew, as if the edited list had been set whole.
    fn replace_all(&mut self, removed: Range<usize>) -> Result<()> {
        let added = removed.start..removed.start + self.incoming.len();
        self.incoming.splice(..0, self.list[..removed.start].iter().copied());
        self.incoming.extend(&self.list[removed.end..]);
        self.incoming_ids.splice(..0, self.given_ids[..removed.start].iter().copied());
        self.incoming_ids.extend(&self.given_ids[removed.end..]);

        let taken = &mut self.incoming_set;
        taken.clear();
        if let Some(&id) = self.incoming_ids.iter().find(|&&id| id != 0 && !taken.insert(id)) {
            let index = self.incoming_ids[added].iter().rposition(|&other| other == id).unwrap_or_default();
            return Err(Error::invalid(format!("points[{index}].id"), format!("another point has the id {id}")));
        }
        self.has_clashes = false;
        let mut previous_id = 0;
        for (point, _) in self.incoming.iter_mut().zip(&self.incoming_ids).filter(|(_, given)| **given == 0) {
            point.id = id_from_position(point);
            while !taken.insert(point.id) {
                // Unlike a counter, the point before gives a free id at once, however many share a position.
                point.id = fold(point.id, previous_id).max(1);
                self.has_clashes = true;
            }
            previous_id = point.id;
        }
        std::mem::swap(&mut self.ids, taken);
        self.splice(0..self.list.len());
        Ok(())
    }

    fn splice(&mut self, removed: Range<usize>) {
        let (old, new) = (&self.list[removed.clone()], &self.incoming);
        if old != new {
            let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
            let edit = Kept { head: removed.start + head, tail: self.list.len() - removed.end + tail };
            let earlier = self.kept.unwrap_or(edit);
            self.kept = Some(Kept { head: edit.head.min(earlier.head), tail: edit.tail.min(earlier.tail) });
            self.list.splice(removed.clone(), new.iter().copied());
        }
        self.given_ids.splice(removed, self.incoming_ids.iter().copied());
    }
}
