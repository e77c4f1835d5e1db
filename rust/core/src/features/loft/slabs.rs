//! Cuts a loft into convex slabs.
//!
//! Rings that lie on straight lines are dropped first (Douglas and Peucker, 1973). Between two that are left, a solid
//! is split into convex cells (Hertel and Mehlhorn, 1983), and any other surface into flat plates, so it stays hollow.

use std::collections::BTreeMap;

use glam::DVec3;

use super::skin::Skin;
use crate::base::convex::Convex;
use crate::base::memory::{List, list};
use crate::base::quickhull::distance_to_segment;
use crate::context::Emit;
use crate::model::mesh::HullSettings;

/// In centimetres. A cell may have a dent this deep, which is the rounding of points in a line.
const ROUNDING: f64 = 0.01;

/// Two rings.
type Band<'a> = [&'a [DVec3]; 2];

pub(super) fn cut(skin: &Skin, settings: &HullSettings, emit: Emit) {
    let rings: List<_> = skin.positions.chunks_exact(skin.profile.len()).collect();
    let (edges, twins) = (skin.profile.len() - usize::from(!skin.is_closed), twins(&skin.fill));
    let mut pending = list![[0, rings.len() - 1]];
    while let Some([first, last]) = pending.pop() {
        let band @ [start, end] = [rings[first], rings[last]];
        let sag_of = |ring: usize| {
            let points = rings[ring].iter().enumerate();
            points.map(|(i, &point)| distance_to_segment(point, start[i], end[i])).fold(0.0, f64::max)
        };
        let (worst, sag) = farthest(first + 1..last, sag_of);
        let twist = (0..edges).map(|edge| warp(quad(band, [edge, edge + 1]))).fold(0.0, f64::max);
        let left = settings.tolerance - sag;
        if sag > settings.tolerance / 2.0 {
            pending.extend([[worst, last], [first, worst]]);
        } else if twist > left && last - first > 1 {
            pending.extend([[first.midpoint(last), last], [first, first.midpoint(last)]]);
        } else if skin.fill.is_empty() {
            let behind = if skin.is_turned { settings.thickness } else { -settings.thickness };
            plates(band, edges, left, behind, &mut |convex, deviation| emit(convex, sag + deviation));
        } else {
            let steps = ((twist / left).ceil() as usize).clamp(1, settings.max_slabs as usize);
            for cell in cells(band, &skin.fill, &twins) {
                let ring = |step: usize| cell.iter().map(move |&i| start[i].lerp(end[i], step as f64 / steps as f64));
                for step in 0..steps {
                    let points: List<_> = ring(step).chain(ring(step + 1)).collect();
                    emit(&Convex::slab(&points), sag + twist / steps as f64);
                }
            }
        }
    }
}

/// The first of those with the largest distance, and that distance; zero if there are none.
fn farthest(indices: std::ops::Range<usize>, distance: impl Fn(usize) -> f64) -> (usize, f64) {
    indices.map(|index| (index, distance(index))).fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a })
}

/// Two points of the first ring, and then the same of the second.
fn quad([start, end]: Band, points: [usize; 2]) -> [DVec3; 4] {
    let [from, to] = points.map(|point| point % start.len());
    [start[from], start[to], end[from], end[to]]
}

/// Along the loft, crossed with along the profile.
fn facing([a, b, c, d]: [DVec3; 4]) -> Option<DVec3> {
    (c - b).cross(d - a).try_normalize()
}

/// The gap between a quad's diagonals.
fn warp(corners: [DVec3; 4]) -> f64 {
    facing(corners).map_or(0.0, |normal| normal.dot(corners[1] - corners[0]).abs())
}

fn plates(band: Band, edges: usize, tolerance: f64, behind: f64, emit: Emit) {
    let mut plate = |corners: &[DVec3], normal: Option<DVec3>, deviation: f64| {
        if let Some(normal) = normal {
            let points: List<_> = corners.iter().flat_map(|&corner| [corner, corner + normal * behind]).collect();
            emit(&Convex::slab(&points), deviation);
        }
    };
    let mut pending = list![[0, edges]];
    while let Some([first, last]) = pending.pop() {
        let corners @ [a, b, c, d] = quad(band, [first, last]);
        let sag_of = |i: usize| distance_to_segment(band[0][i], a, b).max(distance_to_segment(band[1][i], c, d));
        let (worst, sag) = farthest(first + 1..last, sag_of);
        if sag + warp(corners) <= tolerance && (facing(corners).is_some() || last - first == 1) {
            plate(&corners, facing(corners), sag + warp(corners));
        } else if last - first > 1 {
            let split = if sag > tolerance / 2.0 { worst } else { first.midpoint(last) };
            pending.extend([[split, last], [first, split]]);
        } else {
            plate(&[a, b, c], (c - a).cross(b - a).try_normalize(), 0.0);
            plate(&[b, c, d], (c - b).cross(d - b).try_normalize(), 0.0);
        }
    }
}

/// The pairs of half-edges that two triangles share. Half-edge `i` starts at corner `i` of the flattened list.
fn twins(triangles: &[[u32; 3]]) -> List<[usize; 2]> {
    let (corners, mut open) = (triangles.as_flattened(), BTreeMap::new());
    let twin = |edge: usize| {
        let (from, to) = (corners[edge], corners[edge / 3 * 3 + (edge + 1) % 3]);
        open.insert((from, to), edge);
        open.remove(&(to, from)).map(|twin| [twin, edge])
    };
    (0..corners.len()).filter_map(twin).collect()
}

/// The points of each cell: triangles are joined wherever that leaves them convex in both rings.
fn cells(band: Band, triangles: &[[u32; 3]], twins: &[[usize; 2]]) -> List<List<usize>> {
    let (point, count) = (|edge: usize| triangles[edge / 3][edge % 3] as usize, 3 * triangles.len());
    let mut next: List<_> = (0..count).map(|edge| edge / 3 * 3 + (edge + 1) % 3).collect();
    let mut previous: List<_> = (0..count).map(|edge| edge / 3 * 3 + (edge + 2) % 3).collect();
    let mut is_used = list![false; count];
    let normals = band.map(|ring| {
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| ring[corner as usize]);
            (b - a).cross(c - a)
        };
        triangles.iter().map(area).sum::<DVec3>().normalize_or_zero()
    });
    for &[one, other] in twins {
        let joints = [[previous[one], next[other]], [previous[other], next[one]]];
        let is_convex = |&[arriving, leaving]: &[usize; 2]| {
            band.iter().zip(normals).all(|(ring, normal)| {
                let [a, b, c] = [arriving, leaving, next[leaving]].map(|edge| ring[point(edge)]);
                (b - a).cross(c - b).dot(normal) >= -ROUNDING * a.distance(b).min(b.distance(c))
            })
        };
        if joints.iter().all(is_convex) {
            joints.iter().for_each(|&[arriving, leaving]| (next[arriving], previous[leaving]) = (leaving, arriving));
            (is_used[one], is_used[other]) = (true, true);
        }
    }
    let cell_from = |mut edge: usize| {
        let mut cell = List::new();
        while !std::mem::replace(&mut is_used[edge], true) {
            cell.push(point(edge));
            edge = next[edge];
        }
        (!cell.is_empty()).then_some(cell)
    };
    (0..count).filter_map(cell_from).collect()
}
