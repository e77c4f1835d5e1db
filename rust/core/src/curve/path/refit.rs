//! Makes the next path from the last one, fitting only the spans whose shape changed.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::fit::{MAX_LEAF_LENGTH, fit};
use super::leaf::{Leaf, Steering};
use super::orient::Orienter;
use super::shape::{is_repeat, span_count};
use super::{Kept, Path, PathSettings, Points, Span, to_distance};
use crate::base::hash::{IdMap, next_serial, next_serials};
use crate::base::jobs::{self, Executor};
use crate::base::limits::MAX_SPLINE_LENGTH;
use crate::base::memory::List;
use crate::base::pool::{Pool, unshared};
use crate::base::rope::Block;
use crate::model::settings::Point;
use crate::{Error, Result, WorldSettings};

const SPANS_PER_JOB: usize = 128;
/// A job takes this many spare spans under one lock.
const SPARES_AT_ONCE: usize = 8;
const FEWER_POINTS: &str = "use fewer points or a shorter spline";

#[derive(Default)]
struct Job {
    indices: Range<usize>,
    spans: List<Arc<Span>>,
}

#[derive(Default)]
pub(crate) struct Refitter {
    jobs: List<Mutex<Job>>,
    /// The index of each old span that the edit may have touched, by its first point's id.
    /// It is filled only if points have come, gone or changed places.
    old_indices: IdMap<usize>,
    spans: List<Arc<Span>>,
    orienter: Orienter,
    spare_spans: Mutex<Pool<Span>>,
    spare_blocks: Pool<Block<Span>>,
}

impl Refitter {
    /// Fills the empty `path`, whose settings are set. Returns the spans that it kept; `None` if that is all of them.
    pub(crate) fn refit(
        &mut self,
        path: &mut Path,
        old: &Path,
        points: &Points,
        world: &WorldSettings,
        executor: &dyn Executor,
    ) -> Result<Option<Kept>> {
        let settings = path.settings;
        let same_settings = settings == old.settings;
        let Some(kept_points) = (if same_settings { points.kept() } else { Some(Kept::NOTHING) }) else {
            path.spans.splice_from(&old.spans, 0..0, std::iter::empty(), &mut self.spare_blocks);
            return Ok(None);
        };
        let count = span_count(points.list().len(), settings.closed);
        let mut kept = kept_spans(
            without_repeats(kept_points, points.list(), settings.closed),
            settings.closed,
            count.min(old.spans.len()),
        );
        let (edited, replaced) = (kept.head..count - kept.tail, kept.head..old.spans.len() - kept.tail);

        self.old_indices.clear();
        let old_ids = || old.spans.range(replaced.clone()).map(|span| span.shape.start_id);
        let is_in_place = same_settings && old_ids().eq(points.list()[edited.clone()].iter().map(|point| point.id));
        if same_settings && !is_in_place {
            self.old_indices.extend(old_ids().zip(replaced.clone()));
        }
        self.fit_spans(edited, (old, is_in_place), points.list(), &settings, world, executor)?;

        if old.spans.total().transported > 0 || self.spans.iter().any(|span| span.is_transported()) {
            self.spans.prepend(old.spans.range(0..replaced.start).cloned());
            self.spans.extend(old.spans.range(replaced.end..old.spans.len()).cloned());
            self.join_frames(settings.closed);
            kept = Kept::NOTHING;
        }
        let replaced = kept.head..old.spans.len() - kept.tail;
        path.spans.splice_from(&old.spans, replaced, self.spans.drain(..), &mut self.spare_blocks);
        check_length(to_distance(path.length()))?;
        Ok(Some(kept))
    }

    /// `is_in_place` says that each edited span has an old one with the same index and id.
    fn fit_spans(
        &mut self,
        edited: Range<usize>,
        (old, is_in_place): (&Path, bool),
        points: &[Point],
        settings: &PathSettings,
        world: &WorldSettings,
        executor: &dyn Executor,
    ) -> Result<()> {
        let job_count = edited.len().div_ceil(SPANS_PER_JOB);
        self.jobs.resize_with(job_count.max(self.jobs.len()), Mutex::default);
        for (job, start) in self.jobs.iter_mut().zip(edited.clone().step_by(SPANS_PER_JOB)) {
            job.get_mut().indices = start..edited.end.min(start + SPANS_PER_JOB);
        }
        let span_bytes = (edited.len() * size_of::<Span>()) as u64;
        world.afford(span_bytes, "the path", FEWER_POINTS)?;

        // Long spans have many leaves. Each job adds its own up before it fits them.
        let so_far = Mutex::new(0.0);
        let outcome = jobs::run(executor, &self.jobs[..job_count], |job| {
            let mut unreported = 0.0;
            let mut in_place = old.spans.range(if is_in_place { job.indices.clone() } else { 0..0 });
            let mut spares = SmallVec::<[Arc<Span>; SPARES_AT_ONCE]>::new();
            for (index, serial) in job.indices.clone().zip(next_serials(job.indices.len())..) {
                if spares.is_empty() {
                    let mut pool = self.spare_spans.lock();
                    spares.extend((index..job.indices.end).take(SPARES_AT_ONCE).map_while(|_| pool.take()));
                    // In the pool's order, each span soon gets a buffer that has held its leaves before.
                    spares.reverse();
                }
                // The shape is made in place, since it is large. A span that turns out not to be needed serves the next.
                let mut span = spares.pop().unwrap_or_default();
                let new = unshared(&mut span);
                new.shape.set(points, settings, index);
                let moved = || self.old_indices.get(&new.shape.start_id).map(|&index| old.spans.get(index));
                if let Some(same) = in_place.next().or_else(moved).filter(|same| same.shape == new.shape) {
                    job.spans.push(same.clone());
                    spares.push(span);
                    continue;
                }
                unreported += new.shape.most_length() * (1.0 / MAX_LEAF_LENGTH);
                if unreported > 4096.0 {
                    let mut leaves = so_far.lock();
                    *leaves += std::mem::take(&mut unreported);
                    world.afford(span_bytes + (*leaves as u64) * size_of::<Leaf>() as u64, "the path", FEWER_POINTS)?;
                }
                (new.serial, new.reverses) = (serial, new.shape.reverses());
                fit(new, settings, world.simd);
                job.spans.push(span);
            }
            spares.into_iter().for_each(|span| self.spare_spans.lock().give(span, |_| ()));
            Ok(())
        });
        self.spans.clear();
        self.jobs[..job_count].iter_mut().for_each(|job| self.spans.append(&mut job.get_mut().spans));
        outcome
    }

    fn join_frames(&mut self, closed: bool) {
        let mut joins = self.orienter.joins(&self.spans, closed);
        for span in &mut self.spans {
            let mut ahead = joins.clone();
            if (0..span.leaves.len()).all(|leaf| Some(span.steering(leaf).join) == ahead.next()) {
                joins = ahead;
                continue;
            }
            if Arc::get_mut(span).is_none() {
                let mut copy = self.spare_spans.get_mut().take().unwrap_or_default();
                unshared(&mut copy).copy_from(span);
                *span = copy;
            }
            let Span { leaves, steerings, .. } = unshared(span);
            steerings.resize(leaves.len(), Steering::NONE);
            steerings.iter_mut().zip(&mut joins).for_each(|(steering, join)| steering.join = join);
            // A leaf that has lost its join must be as plain as in a fresh fit, since plain leaves take shorter ways.
            while steerings.pop_if(|last| *last == Steering::NONE).is_some() {}
        }
    }

    pub(crate) fn recycle(&mut self, path: &mut Path) {
        (path.point_searches, path.span_by_id) = Default::default();
        path.spans.recycle(&mut self.spare_blocks, |span| self.spare_spans.get_mut().give(span, |_| ()));
    }
}

impl Span {
    /// Copies `other` into this span's buffers, under a new serial.
    fn copy_from(&mut self, other: &Self) {
        (self.serial, self.reverses, self.shape) = (next_serial(), other.reverses, other.shape.clone());
        self.leaves.clone_from(&other.leaves);
        self.steerings.clone_from(&other.steerings);
    }
}

/// Spans look past repeated points for their neighbours, so those next to an edit count as edited too.
fn without_repeats(kept: Kept, points: &[Point], closed: bool) -> Kept {
    if closed && points.last().zip(points.first()).is_some_and(|(last, first)| is_repeat(last, first)) {
        return Kept::NOTHING;
    }
    let repeats = |pair: &&[Point]| is_repeat(&pair[0], &pair[1]);
    Kept {
        head: kept.head - points[..kept.head].windows(2).rev().take_while(repeats).count(),
        tail: kept.tail - points[points.len() - kept.tail..].windows(2).take_while(repeats).count(),
    }
}

/// A span depends on the point before it and on the two after its first.
fn kept_spans(points: Kept, closed: bool, at_most: usize) -> Kept {
    let head = if closed && points.tail == 0 { 0 } else { points.head.saturating_sub(2).min(at_most) };
    let tail = match closed {
        false => points.tail.saturating_sub(2),
        true if points.head >= 2 => points.tail.saturating_sub(1),
        true => 0,
    };
    Kept { head, tail: tail.min(at_most - head) }
}

fn check_length(length: f64) -> Result<()> {
    if length <= MAX_SPLINE_LENGTH {
        return Ok(());
    }
    Err(Error::invalid("points", format!("the spline is longer than {} km", MAX_SPLINE_LENGTH / 1e5)))
}
