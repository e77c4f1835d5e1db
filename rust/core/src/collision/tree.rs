//! A bounding-volume hierarchy with eight boxes to a node, which a ray tests at once.
//!
//! Boxes are `f32` from the tree's centre, and each ray is widened by more than that can round. So the tree only
//! proposes items: what is hit is decided in `f64`, and does not depend on the tree's shape or the SIMD level.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use crate::Bounds;
use crate::memory::List;
use crate::simd::{F, LANES};

/// Marks a child that is an item and not a node.
const ITEM: u32 = 1 << 31;
/// Each level leaves at most seven children waiting, and eleven levels hold 2^31 items.
const MOST_WAITING: usize = 80;
/// As a share of the largest coordinate: eight times the rounding of `f32`.
const MARGIN: f32 = 1.0 / (1 << 21) as f32;

#[derive(Clone, Debug)]
#[repr(align(32))]
struct Node {
    /// For each axis, the least and the most of each child. A lane without a child has them crossed.
    sides: [[[f32; LANES]; 2]; 3],
    children: [u32; LANES],
}

#[derive(Debug)]
pub(super) struct Tree {
    pub bounds: Bounds,
    center: DVec3,
    radius: f32,
    nodes: List<Node>,
}

#[derive(Clone, Copy)]
struct Leaf {
    min: Vec3,
    max: Vec3,
    item: u32,
}

/// Cuts `leaves` into groups of `size`, halving along the axis that they spread over most.
fn split<'a>(leaves: &'a mut [Leaf], size: usize, groups: &mut smallvec::SmallVec<[&'a mut [Leaf]; LANES]>) {
    if leaves.len() <= size {
        return groups.push(leaves);
    }
    let middle = leaves.len().div_ceil(size) / 2 * size;
    if size > 1 {
        let centers = leaves.iter().map(|leaf| leaf.min + leaf.max);
        let (min, max) = centers.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let axis = (max - min).max_position();
        leaves
            .select_nth_unstable_by(middle, |a, b| (a.min[axis] + a.max[axis]).total_cmp(&(b.min[axis] + b.max[axis])));
    }
    let (low, high) = leaves.split_at_mut(middle);
    split(low, size, groups);
    split(high, size, groups);
}

impl Tree {
    /// Item `i` lies within `boxes[i]`.
    pub(super) fn new(boxes: &[Bounds]) -> Self {
        let bounds = boxes.iter().fold(Bounds::EMPTY, |all, one| all.union(one));
        let (center, radius) = (bounds.center(), bounds.size().max_element() as f32);
        let mut tree = Self { bounds, center, radius, nodes: List::with_capacity(boxes.len().div_ceil(LANES - 1) + 2) };
        let leaf = |(item, one): (u32, &Bounds)| Leaf {
            min: (one.min - center).as_vec3(),
            max: (one.max - center).as_vec3(),
            item,
        };
        if !boxes.is_empty() {
            tree.add_node(&mut (0..).zip(boxes).map(leaf).collect::<List<_>>());
        }
        tree
    }

    /// Returns the node as a child of another.
    fn add_node(&mut self, leaves: &mut [Leaf]) -> Leaf {
        let (index, mut groups) = (self.nodes.len(), smallvec::SmallVec::new());
        self.nodes
            .push(Node { sides: [[[f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]]; 3], children: [0; LANES] });
        let size = LANES.pow((leaves.len() - 1).max(1).ilog(LANES));
        split(leaves, size, &mut groups);
        let mut whole = Leaf { min: Vec3::MAX, max: Vec3::MIN, item: index as u32 };
        for (lane, group) in groups.into_iter().enumerate() {
            let child =
                if let [only] = *group { Leaf { item: only.item | ITEM, ..only } } else { self.add_node(group) };
            let node = &mut self.nodes[index];
            node.children[lane] = child.item;
            for (axis, [least, most]) in node.sides.iter_mut().enumerate() {
                (least[lane], most[lane]) = (child.min[axis], child.max[axis]);
            }
            (whole.min, whole.max) = (whole.min.min(child.min), whole.max.max(child.max));
        }
        whole
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Calls `visit` with each item whose box the ray from `origin` may meet within `limit` times `step`, roughly the
    /// nearest first. It returns the limit from then on.
    #[inline(always)]
    pub(super) fn trace<S: Simd>(
        &self,
        simd: S,
        origin: DVec3,
        step: DVec3,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        if self.nodes.is_empty() {
            return;
        }
        let (origin, step) = ((origin - self.center).as_vec3(), step.as_vec3());
        let margin =
            Vec3::splat((origin.abs().max_element() + self.radius) * MARGIN + super::body::SKIN as f32).copysign(step);
        let (inverse, early, late) =
            (step.abs().max(Vec3::splat(1e-20)).copysign(step).recip(), origin + margin, origin - margin);
        let entry_sides = inverse.to_array().map(|value| usize::from(value < 0.0));

        let (mut waiting, mut count) = ([(0.0_f32, 0_u32); MOST_WAITING], 0);
        let (mut child, mut limit) = (0, (limit as f32).next_up());
        loop {
            if child & ITEM == 0 {
                let node = &self.nodes[child as usize];
                let (mut enter, mut exit) = (F::splat(simd, 0.0), F::splat(simd, limit));
                for axis in 0..3 {
                    let (sides, entry) = (&node.sides[axis], entry_sides[axis]);
                    enter = enter.max((F::from_slice(simd, &sides[entry]) - early[axis]) * inverse[axis]);
                    exit = exit.min((F::from_slice(simd, &sides[entry ^ 1]) - late[axis]) * inverse[axis]);
                }
                let mut lanes = enter.simd_le(exit).to_bitmask() as u32;
                if lanes != 0 {
                    let (enter, first) = (enter.as_slice(), lanes.trailing_zeros() as usize % LANES);
                    let mut nearest = (enter[first], node.children[first]);
                    lanes &= lanes - 1;
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize % LANES;
                        let other = (enter[lane], node.children[lane]);
                        (nearest, waiting[count]) =
                            if other.0 < nearest.0 { (other, nearest) } else { (nearest, other) };
                        (count, lanes) = (count + 1, lanes & (lanes - 1));
                    }
                    child = nearest.1;
                    continue;
                }
            } else {
                limit = (visit((child & !ITEM) as usize) as f32).next_up();
            }
            let Some(top) = waiting[..count].iter().rposition(|&(enter, _)| enter <= limit) else { return };
            (child, count) = (waiting[top].1, top);
        }
    }
}
