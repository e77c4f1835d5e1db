//! Vertical rays against a mesh.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};
use splinelay_core::Bounds;
use splinelay_core::spatial::{Tree, fall_to};

use super::Contact;

/// In centimetres: each triangle is widened by more than rounding can open between two neighbours.
const SEAM: f64 = 1e-7;

pub struct TriangleGround {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    tree: Tree,
}

impl TriangleGround {
    pub fn new(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        let bounds = |triangle: &[u32; 3]| Bounds::around(triangle.map(|vertex| vertices[vertex as usize])).grown(SEAM);
        Self { tree: Tree::new(triangles.iter().map(bounds)), vertices, triangles }
    }

    /// Gives the highest surface at `place` within `heights`, whichever way it faces. Of equals, the first counts.
    pub fn highest(&self, place: DVec2, heights: &RangeInclusive<f64>) -> Option<Contact> {
        let mut best: Option<(Contact, usize)> = None;
        let line = Bounds { min: place.extend(*heights.start()), max: place.extend(*heights.end()) };
        self.tree.any_near(&line, |index| {
            let corners = self.triangles[index].map(|vertex| self.vertices[vertex as usize]);
            if let Some((height, normal)) =
                fall_to(corners, place.extend(0.0), SEAM).map(|(fall, normal)| (0.0 - fall, normal))
                && heights.contains(&height)
                && best.is_none_or(|(best, first)| (height, first) > (best.height, index))
            {
                best = Some((Contact { height, normal }, index));
            }
            false
        });
        best.map(|(contact, _)| contact)
    }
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
            let tree = TriangleGround::new(vertices.clone(), triangles.collect());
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
