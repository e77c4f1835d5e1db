//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996), on a grid of integers.
//!
//! Which side of a face a point is on is then exact, so no input can tear the surface, and every platform makes the
//! same choices. The farthest point of all goes in first, so stopping at a budget leaves the best hull so far.

use std::collections::BinaryHeap;

use glam::DVec3;

use crate::base::memory::{List, granted, list};

/// No coordinate is larger, so that a cross product of differences fits in 64 bits.
pub(super) const GRID: f64 = (1 << 29) as f64;
const NONE: u32 = u32::MAX;

type GridVector = [i64; 3];

pub(super) struct Face {
    pub corners: [u32; 3],
    /// Across the edge that starts at each corner.
    pub neighbours: [u32; 3],
    pub normal: DVec3,
    pub is_removed: bool,
    exact_normal: GridVector,
    /// The first of a list of the points above it, which is also the farthest.
    outside: u32,
    height: f64,
}

pub(super) struct Quickhull<'a> {
    /// Whole numbers.
    points: &'a [DVec3],
    /// A point that is this near the surface is left out.
    slack: f64,
    pub faces: List<Face>,
    /// For each point: the next in its face's list, or the new face that starts at it once it is a corner.
    links: List<u32>,
    /// The bits of a height, and its face.
    queue: BinaryHeap<(u64, u32)>,
}

fn difference(to: DVec3, from: DVec3) -> GridVector {
    (to - from).to_array().map(|value| value as i64)
}

pub(crate) fn distance_to_segment(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = (point - from).dot(to - from) / (to - from).length_squared().max(f64::MIN_POSITIVE);
    point.distance(from + (to - from) * share.clamp(0.0, 1.0))
}

impl<'a> Quickhull<'a> {
    /// `simplex` must have a volume. Also returns how far above the hull the budget left a point.
    pub(super) fn run(points: &'a [DVec3], simplex: [u32; 4], slack: f64, most_vertices: usize) -> (List<Face>, f64) {
        let (faces, links) = (List::with_capacity(32), list![NONE; points.len()]);
        let mut hull = Self { points, slack, faces, links, queue: BinaryHeap::new() };
        let [a, mut b, mut c, d] = simplex;
        if hull.is_above(&hull.face([a, b, c], [NONE; 3]), d) {
            (b, c) = (c, b);
        }
        let sides = [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])];
        for (corners, neighbours) in sides {
            hull.faces.push(hull.face(corners, neighbours));
        }
        hull.share_out(0..points.len() as u32, 0);

        let (mut face_count, mut visible, mut orphans) = (4, List::new(), List::new());
        while let Some((height, face)) = hull.queue.pop() {
            if hull.faces[face as usize].is_removed {
                continue;
            }
            // Euler's formula.
            if face_count / 2 + 2 >= most_vertices {
                return (hull.faces, f64::from_bits(height));
            }
            let (apex, first_new) = (hull.faces[face as usize].outside, hull.faces.len());
            hull.remove_visible(face, apex, &mut visible, &mut orphans);
            hull.add_cone(apex, &visible);
            hull.share_out(orphans.drain(..), first_new);
            face_count = face_count + (hull.faces.len() - first_new) - visible.len();
        }
        (hull.faces, 0.0)
    }

    fn face(&self, corners: [u32; 3], neighbours: [u32; 3]) -> Face {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
        let (u, v) = (difference(b, a), difference(c, a));
        let exact_normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        let normal = DVec3::from(exact_normal.map(|value| value as f64)).normalize_or_zero();
        Face { corners, neighbours, normal, is_removed: false, exact_normal, outside: NONE, height: 0.0 }
    }

    fn is_above(&self, face: &Face, point: u32) -> bool {
        let offset = difference(self.points[point as usize], self.points[face.corners[0] as usize]);
        (0..3).map(|axis| i128::from(face.exact_normal[axis]) * i128::from(offset[axis])).sum::<i128>() > 0
    }

    /// For a point that is within the slack of the face's plane.
    fn touches(&self, face: &Face, point: DVec3) -> bool {
        let [a, b, c] = face.corners.map(|corner| self.points[corner as usize]);
        let edges = [(a, b), (b, c), (c, a)];
        edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(face.normal) >= 0.0)
            || edges.iter().any(|&(from, to)| distance_to_segment(point, from, to) <= self.slack)
    }

    /// Gives each point to the new face that it is highest above, if there is one.
    fn share_out(&mut self, points: impl Iterator<Item = u32>, first_new: usize) {
        'points: for index in points {
            let (point, mut best) = (self.points[index as usize], None::<(f64, usize)>);
            for (face_index, face) in self.faces.iter().enumerate().skip(first_new) {
                let height = face.normal.dot(point - self.points[face.corners[0] as usize]);
                if height.abs() <= self.slack && self.touches(face, point) {
                    continue 'points;
                }
                if height > best.map_or(-1.0, |best| best.0) && self.is_above(face, index) {
                    best = Some((height, face_index));
                }
            }
            let Some((height, face)) = best.map(|(height, face)| (height, &mut self.faces[face])) else { continue };
            if face.outside == NONE || height > face.height {
                self.links[index as usize] = std::mem::replace(&mut face.outside, index);
                face.height = height.abs();
            } else {
                self.links[index as usize] = std::mem::replace(&mut self.links[face.outside as usize], index);
            }
        }
        let waiting = (first_new as u32..).zip(&self.faces[first_new..]).filter(|(_, face)| face.outside != NONE);
        let waiting = waiting.map(|(index, face)| (face.height.to_bits(), index));
        granted(self.queue.try_reserve(waiting.size_hint().1.unwrap_or(0)));
        self.queue.extend(waiting);
    }

    fn remove_visible(&mut self, first: u32, apex: u32, visible: &mut List<u32>, orphans: &mut List<u32>) {
        visible.clear();
        visible.push(first);
        self.faces[first as usize].is_removed = true;
        let mut done = 0;
        while let Some(&Face { neighbours, mut outside, .. }) = visible.get(done).map(|&at| &self.faces[at as usize]) {
            while outside != NONE {
                orphans.extend((outside != apex).then_some(outside));
                outside = self.links[outside as usize];
            }
            for neighbour in neighbours {
                let face = &self.faces[neighbour as usize];
                if !face.is_removed && self.is_above(face, apex) {
                    self.faces[neighbour as usize].is_removed = true;
                    visible.push(neighbour);
                }
            }
            done += 1;
        }
    }

    /// Joins `apex` to each edge of the horizon.
    fn add_cone(&mut self, apex: u32, visible: &[u32]) {
        let first_new = self.faces.len();
        for (&old, edge) in visible.iter().flat_map(|old| (0..3).map(move |edge| (old, edge))) {
            let Face { corners, neighbours, .. } = self.faces[old as usize];
            let (new, beyond) = (self.faces.len() as u32, &mut self.faces[neighbours[edge] as usize]);
            if !beyond.is_removed {
                beyond.neighbours = beyond.neighbours.map(|face| if face == old { new } else { face });
                self.links[corners[edge] as usize] = new;
                let face = self.face([corners[edge], corners[(edge + 1) % 3], apex], [neighbours[edge], NONE, NONE]);
                self.faces.push(face);
            }
        }
        for new in first_new..self.faces.len() {
            let next = self.links[self.faces[new].corners[1] as usize];
            self.faces[new].neighbours[1] = next;
            self.faces[next as usize].neighbours[2] = new as u32;
        }
    }
}
