//! Vertical rays against a mesh, through a tree of boxes that halves the triangles at each level.
//!
//! The test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013): two triangles compute
//! the same number for the edge that they share, but for its sign, so no ray slips between them.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};
use splinelay_core::Bounds;

use super::Contact;

const LEAF_SIZE: usize = 8;

pub struct TriangleTree {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// The root is box 1. The first half of box n's triangles is in box 2n, and the rest in 2n + 1.
    boxes: Vec<Bounds>,
}

impl TriangleTree {
    pub fn new(vertices: Vec<DVec3>, mut triangles: Vec<[u32; 3]>) -> Self {
        let mut boxes = vec![Bounds::default(); 2 * triangles.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        arrange(1, &mut triangles, &vertices, &mut boxes);
        Self { vertices, triangles, boxes }
    }

    /// The highest surface at `place` within `heights`, whichever way it faces.
    pub fn highest(&self, place: DVec2, heights: &RangeInclusive<f64>) -> Option<Contact> {
        let mut best = None;
        self.search(1, &self.triangles, place, heights, &mut best);
        best
    }

    fn search(
        &self,
        node: usize,
        triangles: &[[u32; 3]],
        place: DVec2,
        heights: &RangeInclusive<f64>,
        best: &mut Option<Contact>,
    ) {
        let Bounds { min, max } = self.boxes[node];
        let is_beside = place.cmplt(min.truncate()).any() || place.cmpgt(max.truncate()).any();
        let is_beaten = best.is_some_and(|best| max.z <= best.height);
        if is_beside || is_beaten || min.z > *heights.end() || max.z < *heights.start() {
            return;
        }
        if triangles.len() > LEAF_SIZE {
            let (first, second) = triangles.split_at(triangles.len() / 2);
            self.search(2 * node, first, place, heights, best);
            return self.search(2 * node + 1, second, place, heights, best);
        }
        let corners = triangles.iter().map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]));
        for contact in corners.filter_map(|corners| meet(corners, place)) {
            if heights.contains(&contact.height) && best.is_none_or(|best| contact.height > best.height) {
                *best = Some(contact);
            }
        }
    }
}

fn arrange(node: usize, triangles: &mut [[u32; 3]], vertices: &[DVec3], boxes: &mut [Bounds]) {
    if triangles.len() <= LEAF_SIZE {
        boxes[node] = Bounds::around(triangles.as_flattened().iter().map(|&vertex| vertices[vertex as usize]));
        return;
    }
    let middle = |triangle: &[u32; 3]| triangle.iter().map(|&vertex| vertices[vertex as usize]).sum::<DVec3>();
    let spread = Bounds::around(triangles.iter().map(middle)).size();
    let axis = usize::from(spread.y > spread.x);
    let half = triangles.len() / 2;
    triangles.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]).then(a.cmp(b)));
    let (first, second) = triangles.split_at_mut(half);
    arrange(2 * node, first, vertices, boxes);
    arrange(2 * node + 1, second, vertices, boxes);
    boxes[node] = boxes[2 * node].union(&boxes[2 * node + 1]);
}

fn meet([a, b, c]: [DVec3; 3], place: DVec2) -> Option<Contact> {
    let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.truncate() - place);
    let weights = DVec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b));
    let (sum, normal) = (weights.element_sum(), (b - a).cross(c - a));
    if (weights.min_element() < 0.0 && weights.max_element() > 0.0) || sum == 0.0 || normal.z == 0.0 {
        return None;
    }
    // From one corner, so that level ground gives its height exactly.
    let height = a.z + (weights.y * (b.z - a.z) + weights.z * (c.z - a.z)) / sum;
    Some(Contact { height, normal: (normal * normal.z.signum()).try_normalize()? })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SIDE: u32 = 9;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_ray_slips_through_an_inner_edge_or_vertex(
            shifts in prop::collection::vec([-0.2..0.2, -0.2..0.2], (SIDE * SIDE) as usize),
            far in -1e7..1e7,
            along in 0.0..1.0,
        ) {
            let plane = |at: DVec2| at.extend(0.3 * (at.x - far) - 0.7 * at.y);
            let vertices: Vec<_> = (0..SIDE * SIDE).zip(shifts).map(|(n, shift)| {
                plane((DVec2::new((n % SIDE).into(), (n / SIDE).into()) + DVec2::from(shift)) * 33.3 + DVec2::X * far)
            }).collect();
            let cells = |margin| (margin..SIDE - 1 - margin).flat_map(move |row| {
                (margin..SIDE - 1 - margin).map(move |column| row * SIDE + column)
            });
            let triangles = cells(0).flat_map(|n| [[n, n + 1, n + SIDE + 1], [n, n + SIDE, n + SIDE + 1]]);
            let tree = TriangleTree::new(vertices.clone(), triangles.collect());
            for n in cells(1) {
                for (other, share) in [(n, 0.0), (n + 1, along), (n + SIDE, along), (n + SIDE + 1, along)] {
                    let place = vertices[n as usize].lerp(vertices[other as usize], share).truncate();
                    let contact = tree.highest(place, &(-1e4..=1e4)).unwrap();
                    prop_assert!((contact.height - plane(place).z).abs() < 1e-6);
                    prop_assert!(contact.normal.abs_diff_eq(DVec3::new(-0.3, 0.7, 1.0).normalize(), 1e-6));
                }
            }
        }
    }
}
