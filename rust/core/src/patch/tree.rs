//! A k-d tree of points, kept in one array: each slice has its median in the middle.

use glam::DVec3;

use crate::Bounds;
use crate::memory::List;

struct Node {
    point: DVec3,
    index: u32,
    axis: u8,
}

pub(super) struct Tree {
    nodes: List<Node>,
}

impl Tree {
    pub(super) fn new(points: &[DVec3]) -> Self {
        let mut nodes: List<Node> =
            points.iter().zip(0..).map(|(&point, index)| Node { point, index, axis: 0 }).collect();
        split(&mut nodes);
        Self { nodes }
    }

    /// Visits the points within `bounds`, with their indices, in no particular order.
    pub(super) fn search(&self, bounds: &Bounds, mut visit: impl FnMut(usize, DVec3)) {
        search(&self.nodes, bounds, &mut visit);
    }
}

fn split(nodes: &mut [Node]) {
    if nodes.len() > 1 {
        let axis = Bounds::around(nodes.iter().map(|node| node.point)).size().max_position();
        let (before, median, after) =
            nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| a.point[axis].total_cmp(&b.point[axis]));
        median.axis = axis as u8;
        split(before);
        split(after);
    }
}

fn search(nodes: &[Node], bounds: &Bounds, visit: &mut impl FnMut(usize, DVec3)) {
    let middle = nodes.len() / 2;
    let Some(&Node { point, index, axis }) = nodes.get(middle) else { return };
    let axis = usize::from(axis);
    if point.cmpge(bounds.min).all() && point.cmple(bounds.max).all() {
        visit(index as usize, point);
    }
    if bounds.min[axis] <= point[axis] {
        search(&nodes[..middle], bounds, visit);
    }
    if bounds.max[axis] >= point[axis] {
        search(&nodes[middle + 1..], bounds, visit);
    }
}
