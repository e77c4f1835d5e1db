//! A binary tree of boxes over a list, for finding the items near a position.
//!
//! It halves the list in its own order and sorts nothing, so it takes one pass to build. That suits the parts of a
//! path, whose neighbours in the list are neighbours in space.

use std::ops::Range;

use glam::DVec3;

use crate::Bounds;
use crate::memory::{List, list};

/// The items that a search wants.
pub(crate) struct Vicinity {
    pub center: DVec3,
    /// Boxes this far from the centre, or farther, are passed over. A search shrinks it as it finds nearer items.
    pub radius: f64,
}

pub(crate) struct BoxTree {
    /// Each node is followed by its first half's nodes, and then by its second's. A tree of n items has 2n - 1.
    nodes: List<Bounds>,
}

impl BoxTree {
    /// There must be at least one item. An empty box is never near anything.
    pub(crate) fn new(mut boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        fn fill(nodes: &mut [Bounds], boxes: &mut impl Iterator<Item = Bounds>) -> Bounds {
            let count = nodes.len().div_ceil(2);
            nodes[0] = if count == 1 {
                boxes.next().expect("each item has a box")
            } else {
                let (first, second) = nodes[1..].split_at_mut(count / 2 * 2 - 1);
                fill(first, boxes).union(&fill(second, boxes))
            };
            nodes[0]
        }
        let mut nodes = list![Bounds::EMPTY; 2 * boxes.len() - 1];
        fill(&mut nodes, &mut boxes);
        Self { nodes }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.nodes[0]
    }

    /// Gives `visit` the index of each item whose box reaches into the vicinity, roughly the nearest first.
    pub(crate) fn search(&self, vicinity: &mut Vicinity, mut visit: impl FnMut(usize, &mut Vicinity)) {
        if self.squared_gap(0, vicinity.center) < vicinity.radius * vicinity.radius {
            self.descend(0, 0..self.nodes.len().div_ceil(2), vicinity, &mut visit);
        }
    }

    fn descend(
        &self,
        node: usize,
        items: Range<usize>,
        vicinity: &mut Vicinity,
        visit: &mut impl FnMut(usize, &mut Vicinity),
    ) {
        if items.len() == 1 {
            return visit(items.start, vicinity);
        }
        let middle = items.start + items.len() / 2;
        let half = |node, items| (self.squared_gap(node, vicinity.center), node, items);
        let first = half(node + 1, items.start..middle);
        let second = half(node + items.len() / 2 * 2, middle..items.end);
        for (squared_gap, node, items) in if first.0 <= second.0 { [first, second] } else { [second, first] } {
            if squared_gap < vicinity.radius * vicinity.radius {
                self.descend(node, items, vicinity, visit);
            }
        }
    }

    #[inline]
    fn squared_gap(&self, node: usize, position: DVec3) -> f64 {
        let Bounds { min, max } = self.nodes[node];
        (min - position).max(position - max).max(DVec3::ZERO).length_squared()
    }
}
