//! Joins the frames of neighbouring leaves, wherever some are transported.
//!
//! An ordinary leaf is upright or turned half round. A run of transported leaves carries the frame that enters it,
//! and turns evenly, by as little as it can, to meet the one that leaves. All angles are in turns.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::cubic::nearest_whole;
use super::fit::is_steep;
use super::{Frame, Span, to_distance};
use crate::base::memory::List;

struct FrameLink {
    transported: bool,
    length: f64,
    /// The roll that gives this leaf the own frame that the one before it ends with.
    mismatch: f64,
    /// At the leaf's start and end.
    roll: [f64; 2],
}

#[derive(Default)]
pub(super) struct Orienter {
    links: List<FrameLink>,
}

impl Orienter {
    /// The `join` of every leaf, in order.
    pub(super) fn joins(
        &mut self,
        spans: &[Arc<Span>],
        closed: bool,
    ) -> impl Iterator<Item = [f64; 2]> + Clone + use<'_> {
        self.links.clear();
        let is_ring = closed && !spans.iter().any(|span| span.shape.is_jump);
        for part in spans.split_inclusive(|span| span.shape.is_jump) {
            let first = self.links.len();
            if let Some(anchor) = self.link(part) {
                solve(&mut self.links[first..], anchor, is_ring);
            }
        }
        self.links.iter().map(|&FrameLink { roll: [start, end], .. }| {
            let middle = (start + end) * 0.5;
            [middle - middle.floor(), (end - start) * 0.5]
        })
    }

    /// Adds a link for each leaf. Returns a leaf and its roll, for a part that is transported throughout.
    fn link(&mut self, part: &[Arc<Span>]) -> Option<(usize, f64)> {
        let first = self.links.len();
        let (mut start, mut previous_end, mut upright) = (None, None, None);
        for span in part {
            for (i, leaf) in span.leaves.iter().enumerate() {
                let steering = span.steering(i);
                let entry = leaf.own_frame(&span.shape, steering, -1.0);
                let up = span.shape.up.at(leaf.parameter(-1.0));
                if upright.is_none() && !is_steep(entry.x, up) {
                    upright = Some((self.links.len() - first, entry.roll_to(up.cross(entry.x))));
                }
                start.get_or_insert(entry);
                self.links.push(FrameLink {
                    transported: steering.reference.is_some(),
                    length: to_distance(leaf.end - span.leaf_start(i)),
                    mismatch: previous_end.map_or(0.0, |end| mismatch(&end, &entry)),
                    roll: [0.0; 2],
                });
                previous_end = Some(leaf.own_frame(&span.shape, steering, 1.0));
            }
        }
        let start = start?;
        self.links[first].mismatch = mismatch(&previous_end?, &start);
        let right = if start.x.y.abs() < 0.9 { DVec3::Y } else { DVec3::Z.cross(start.x) };
        upright.or(Some((0, start.roll_to(right))))
    }
}

/// Carries `from` round a corner by the least rotation. A path that turns straight back keeps its Z.
fn mismatch(from: &Frame, to: &Frame) -> f64 {
    let nearness = 1.0 + from.x.dot(to.x);
    to.roll_to(if nearness < 1e-9 { -from.y } else { from.y - (from.x + to.x) * (from.y.dot(to.x) / nearness) })
}

fn solve(links: &mut [FrameLink], (anchor, anchor_roll): (usize, f64), is_ring: bool) {
    let count = links.len();
    let seam = links[0].mismatch;
    let Some(first_level) = links.iter().position(|link| !link.transported) else {
        let start = anchor_roll - gained(&links[1..=anchor]);
        return carry(links, start, is_ring.then_some(start - seam));
    };
    let lead_start = -gained(&links[1..=first_level]);
    carry(&mut links[..first_level], lead_start, None);

    // On a ring, the roll with which the last leaf meets the first.
    let closing = if first_level > 0 { lead_start - seam } else { -seam };
    let mut flip = 0.0;
    let mut at = first_level;
    while let Some(steep) = next_run(links, at) {
        links[at..steep.start].iter_mut().for_each(|link| link.roll = [flip; 2]);
        let start = flip + links[steep.start].mismatch;
        let end = links.get(steep.end).map(|next| next.mismatch).map(|exit| {
            let is_last = next_run(links, steep.end).is_none();
            flip = match (is_ring && is_last, first_level) {
                (true, 0) => 0.0,
                (true, _) => nearest_half(closing),
                (false, _) => nearest_half(start + gained(&links[steep.start + 1..=steep.end])),
            };
            flip - exit
        });
        at = steep.end;
        carry(&mut links[steep], start, end.or(is_ring.then_some(closing)));
    }
    links[at..].iter_mut().for_each(|link| link.roll = [flip; 2]);

    if is_ring && first_level > 0 && !links[count - 1].transported {
        let end = -links[first_level].mismatch;
        carry(&mut links[..first_level], flip + seam, Some(end));
    }
}

fn next_run(links: &[FrameLink], from: usize) -> Option<Range<usize>> {
    let start = (from..links.len()).find(|&i| links[i].transported)?;
    Some(start..(start..links.len()).find(|&i| !links[i].transported).unwrap_or(links.len()))
}

fn gained(links: &[FrameLink]) -> f64 {
    links.iter().map(|link| link.mismatch).sum()
}

/// Zero or a half.
fn nearest_half(turns: f64) -> f64 {
    if (turns - nearest_whole(turns)).abs() > 0.25 { 0.5 } else { 0.0 }
}

/// Transports a roll through `run`. What is left to reach `end`, less whole turns, is spread by length.
fn carry(run: &mut [FrameLink], start: f64, end: Option<f64>) {
    let Some(later) = run.get(1..) else { return };
    let left_over = end.map_or(0.0, |end| end - start - gained(later));
    let rate = (left_over - nearest_whole(left_over)) / run.iter().map(|link| link.length).sum::<f64>();
    let mut roll = start - run[0].mismatch;
    for link in run {
        let entry = roll + link.mismatch;
        roll = entry + rate * link.length;
        link.roll = [entry, roll];
    }
}
