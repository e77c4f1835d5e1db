//! A bounding-volume hierarchy with eight boxes to a node, which a search tests at once. Every search in space uses it:
//! along a ray, within a box, and for what is nearest.
//!
//! Boxes are `f32` from the tree's centre, and each search is widened by more than that can round. So the tree only
//! proposes items: what is found is decided in `f64`, and does not depend on the tree's shape or the SIMD level.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use crate::Bounds;
use crate::base::memory::List;
use crate::base::simd::{F, LANES};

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
pub struct Tree {
    pub(crate) bounds: Bounds,
    center: DVec3,
    radius: f32,
    nodes: List<Node>,
}

/// The items that a search for the nearest wants.
pub(crate) struct Vicinity {
    pub center: DVec3,
    /// Boxes this far from the centre, or farther, are passed over. A search shrinks it as it finds nearer items.
    pub radius: f64,
}

/// An item or a node, with its box.
#[derive(Clone, Copy)]
struct Child {
    min: Vec3,
    max: Vec3,
    item: u32,
}

/// Cuts `leaves` into groups of `size`. If it `sorts`, it halves them along the axis that they spread over most.
fn split<'a>(
    leaves: &'a mut [Child],
    size: usize,
    sorts: bool,
    groups: &mut smallvec::SmallVec<[&'a mut [Child]; LANES]>,
) {
    if leaves.len() <= size {
        return groups.push(leaves);
    }
    let middle = leaves.len().div_ceil(size) / 2 * size;
    if sorts && size > 1 {
        let centers = leaves.iter().map(|leaf| leaf.min + leaf.max);
        let (min, max) = centers.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let axis = (max - min).max_position();
        leaves
            .select_nth_unstable_by(middle, |a, b| (a.min[axis] + a.max[axis]).total_cmp(&(b.min[axis] + b.max[axis])));
    }
    let (low, high) = leaves.split_at_mut(middle);
    split(low, size, sorts, groups);
    split(high, size, sorts, groups);
}

/// Unlike `max`, a comparison compiles to one instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Tree {
    /// Item `i` lies within the box at that place. An empty box is never found.
    pub fn new(boxes: impl Iterator<Item = Bounds> + Clone) -> Self {
        Self::build(boxes, true)
    }

    /// Keeps the boxes in their own order, which takes one pass. That suits the parts of a path, whose neighbours in the
    /// list are neighbours in space.
    pub(crate) fn in_order(boxes: impl Iterator<Item = Bounds> + Clone) -> Self {
        Self::build(boxes, false)
    }

    fn build(boxes: impl Iterator<Item = Bounds> + Clone, sorts: bool) -> Self {
        let bounds = Bounds::holding(boxes.clone());
        let held = if bounds.is_empty() { Bounds::default() } else { bounds };
        let (center, radius) = (held.center(), held.size().max_element() as f32);
        let leaf = |(item, one): (u32, Bounds)| Child {
            min: (one.min - center).as_vec3(),
            max: (one.max - center).as_vec3(),
            item,
        };
        let mut leaves: List<_> = (0..).zip(boxes).map(leaf).collect();
        let mut tree =
            Self { bounds, center, radius, nodes: List::with_capacity(leaves.len().div_ceil(LANES - 1) + 2) };
        if !leaves.is_empty() {
            tree.add_node(&mut leaves, sorts);
        }
        tree
    }

    /// Returns the node as a child of another.
    fn add_node(&mut self, leaves: &mut [Child], sorts: bool) -> Child {
        let (index, mut groups) = (self.nodes.len(), smallvec::SmallVec::new());
        self.nodes
            .push(Node { sides: [[[f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]]; 3], children: [0; LANES] });
        let size = LANES.pow((leaves.len() - 1).max(1).ilog(LANES));
        split(leaves, size, sorts, &mut groups);
        let mut whole = Child { min: Vec3::MAX, max: Vec3::MIN, item: index as u32 };
        for (lane, group) in groups.into_iter().enumerate() {
            let child = if let [only] = *group {
                Child { item: only.item | ITEM, ..only }
            } else {
                self.add_node(group, sorts)
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child.item;
            for (axis, [least, most]) in node.sides.iter_mut().enumerate() {
                (least[lane], most[lane]) = (child.min[axis], child.max[axis]);
            }
            (whole.min, whole.max) = (whole.min.min(child.min), whole.max.max(child.max));
        }
        whole
    }

    pub(crate) fn byte_count(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Gives `test` each item whose box may overlap `bounds`, until it is true of one. The items of a tree that was made
    /// [`Self::in_order`] come in rising order.
    pub fn any_near(&self, bounds: &Bounds, mut test: impl FnMut(usize) -> bool) -> bool {
        // Rounding keeps the order of two numbers, so this needs no margin. An infinite side would meet empty boxes.
        let sides = || [bounds.min, bounds.max].map(|side| (side - self.center).as_vec3().clamp(Vec3::MIN, Vec3::MAX));
        !self.nodes.is_empty() && self.bounds.overlaps(bounds) && self.any_under(0, &sides(), &mut test)
    }

    fn any_under(&self, node: u32, sought @ [min, max]: &[Vec3; 2], test: &mut impl FnMut(usize) -> bool) -> bool {
        let Node { sides, children } = &self.nodes[node as usize];
        let meets =
            |axis: usize, lane: usize| (sides[axis][0][lane] <= max[axis]) & (sides[axis][1][lane] >= min[axis]);
        let bit = |lane: usize| u32::from(meets(0, lane) & meets(1, lane) & meets(2, lane)) << lane;
        let mut lanes = (0..LANES).fold(0, |lanes, lane| lanes | bit(lane));
        while lanes != 0 {
            let child = children[lanes.trailing_zeros() as usize % LANES];
            if if child & ITEM == 0 { self.any_under(child, sought, test) } else { test((child & !ITEM) as usize) } {
                return true;
            }
            lanes &= lanes - 1;
        }
        false
    }

    /// Gives `visit` each item whose box may reach into the vicinity, roughly the nearest first.
    pub(crate) fn search(&self, vicinity: &mut Vicinity, mut visit: impl FnMut(usize, &mut Vicinity)) {
        if !self.nodes.is_empty() {
            let center = (vicinity.center - self.center).as_vec3();
            let margin = 4.0 * (center.abs().max_element() + self.radius) * MARGIN;
            self.search_under(0, center, margin, vicinity, &mut visit);
        }
    }

    fn search_under(
        &self,
        node: u32,
        center: Vec3,
        margin: f32,
        vicinity: &mut Vicinity,
        visit: &mut impl FnMut(usize, &mut Vicinity),
    ) {
        let Node { sides, children } = &self.nodes[node as usize];
        let mut squared_gaps = [0.0_f32; LANES];
        for (axis, [least, most]) in sides.iter().enumerate() {
            for lane in 0..LANES {
                let gap = larger(larger(least[lane] - center[axis], center[axis] - most[lane]), 0.0);
                squared_gaps[lane] += gap * gap;
            }
        }
        // Positive floats sort as their bits do. The lowest three bits give way to the lane, which only lowers a gap.
        let mut keys: [u32; LANES] = std::array::from_fn(|lane| squared_gaps[lane].to_bits() & !7 | lane as u32);
        loop {
            let nearest = keys.into_iter().fold(u32::MAX, u32::min);
            let (lane, reach) = (nearest as usize % LANES, vicinity.radius as f32 + margin);
            if nearest & !7 > (reach * reach).min(f32::MAX).to_bits() {
                return;
            }
            keys[lane] = u32::MAX;
            match children[lane] {
                child if child & ITEM == 0 => self.search_under(child, center, margin, vicinity, visit),
                child => visit((child & !ITEM) as usize, vicinity),
            }
        }
    }

    /// Calls `visit` with each item whose box the ray from `origin` may pass within `skin` of, up to `limit` times
    /// `step`, roughly the nearest first. `visit` returns the limit from then on.
    #[inline(always)]
    pub(crate) fn trace<S: Simd>(
        &self,
        simd: S,
        origin: DVec3,
        step: DVec3,
        skin: f64,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        if self.nodes.is_empty() {
            return;
        }
        let (origin, step) = ((origin - self.center).as_vec3(), step.as_vec3());
        let margin = Vec3::splat((origin.abs().max_element() + self.radius) * MARGIN + skin as f32).copysign(step);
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
