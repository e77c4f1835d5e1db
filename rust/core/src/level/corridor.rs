//! The strip that a spline keeps free, as a polyline in the world.

use glam::{DVec2, DVec3};

use crate::hash::{hash, next_serial};
use crate::memory::{List, list};
use crate::path::{Path, Stretch};
use crate::settings::{Clearing, SplineSettings};
use crate::site::Legs;
use crate::{Bounds, Result, WorldSettings};

/// In centimetres: how far the polyline may stray from the path.
const TOLERANCE: f64 = 0.1;
const MOST_EDGES_PER_LEAF: f64 = 64.0;
const EDGES_PER_BOX: usize = 8;

#[derive(Clone, Copy)]
struct Edge {
    ends: [DVec3; 2],
    /// The corridor ends square there, so a side road does not reach across the road that it joins.
    is_open: [bool; 2],
}

pub(crate) struct Corridor {
    pub serial: u64,
    pub priority: i32,
    clearing: Clearing,
    seed: u64,
    edges: List<Edge>,
    /// A binary tree, with the root at 1. Its second half has a box for each few edges.
    boxes: List<Bounds>,
}

impl Corridor {
    pub(crate) fn new(
        clearing: &Clearing,
        settings: &SplineSettings,
        path: &Path,
        legs: &Legs,
        world: &WorldSettings,
    ) -> Result<Self> {
        let mut edges = List::new();
        for leg in legs.iter() {
            let stretch = Stretch::new(path, leg.from, leg.to - leg.from);
            for place in stretch.places(0.0, stretch.length) {
                let (from, to) = (place.from.max(0.0), place.to.min(stretch.length));
                let at = |share: f64| settings.transform.apply(place.position(from + (to - from) * share));
                let (start, along) = (at(0.0), (at(1.0) - at(0.0)).normalize_or_zero());
                let sag = [0.25, 0.5, 0.75].map(|share| (at(share) - start).reject_from_normalized(along).length());
                // An S has twice the curvature of an arc that strays as far, over each half.
                let count =
                    (2.0 * (sag[0].max(sag[1]).max(sag[2]) / TOLERANCE).sqrt()).ceil().clamp(1.0, MOST_EDGES_PER_LEAF);
                let edge = |i: u32| Edge { ends: [i, i + 1].map(|i| at(f64::from(i) / count)), is_open: [false; 2] };
                edges.extend((0..count as u32).map(edge));
                world.afford(2 * size_of_val(&edges[..]) as u64, "the corridor", "use a shorter spline")?;
            }
        }
        for i in 0..edges.len() {
            let next = (i + 1) % edges.len();
            let is_open = edges[i].ends[1].distance(edges[next].ends[0]) > TOLERANCE;
            (edges[i].is_open[1], edges[next].is_open[0]) = (is_open, is_open);
        }

        let leaves = edges.len().div_ceil(EDGES_PER_BOX).next_power_of_two();
        let mut boxes = list![Bounds::EMPTY; 2 * leaves];
        for (bounds, edges) in boxes[leaves..].iter_mut().zip(edges.chunks(EDGES_PER_BOX)) {
            let Bounds { min, max } = Bounds::around(edges.iter().flat_map(|edge| edge.ends));
            *bounds = Bounds { min: min - DVec3::Z * clearing.depth, max: max + DVec3::Z * clearing.height };
        }
        (1..leaves).rev().for_each(|node| boxes[node] = boxes[2 * node].union(&boxes[2 * node + 1]));
        let (clearing, seed, priority) = (clearing.clone(), settings.seed, settings.priority);
        Ok(Self { serial: next_serial(), priority, clearing, seed, edges, boxes })
    }

    pub(crate) fn gap_width(&self) -> f64 {
        self.clearing.generated_width
    }

    /// False only if no gap is opened within `bounds`.
    pub(crate) fn may_cut(&self, bounds: &Bounds) -> bool {
        self.gap_width() > 0.0 && self.any_near(1, &widened(bounds, self.gap_width() / 2.0), &mut |_| true)
    }

    pub(crate) fn cuts(&self, point: DVec3) -> bool {
        self.holds(point, self.gap_width() / 2.0)
    }

    /// Whether the host's scatter is cleared at a point.
    pub(super) fn clears(&self, point: DVec3) -> bool {
        let Clearing { width, fuzz, .. } = self.clearing;
        let is_in_band = || self.holds(point, width / 2.0 + fuzz * self.noise(point.truncate() / fuzz.max(1.0)));
        self.holds(point, width / 2.0 + fuzz) && (fuzz == 0.0 || is_in_band())
    }

    /// Value noise from 0 to 1.
    fn noise(&self, at: DVec2) -> f64 {
        let (cell, share) = (at.floor(), at - at.floor());
        let value = |x: f64, y: f64| {
            (hash([self.seed, (cell.x + x) as i64 as u64, (cell.y + y) as i64 as u64]) >> 11) as f64
                / (1_u64 << 53) as f64
        };
        let row = |y| value(0.0, y) * (1.0 - share.x) + value(1.0, y) * share.x;
        row(0.0) * (1.0 - share.y) + row(1.0) * share.y
    }

    fn holds(&self, point: DVec3, half_width: f64) -> bool {
        let (mut nearest, mut is_held) = (half_width * half_width, false);
        self.any_near(1, &widened(&Bounds { min: point, max: point }, half_width), &mut |edge| {
            let ([start, end], from_start) = (edge.ends, (point - edge.ends[0]).truncate());
            let along = (end - start).truncate();
            let share = from_start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let away = point - start.lerp(end, share.clamp(0.0, 1.0));
            if away.truncate().length_squared() < nearest
                && (-self.clearing.depth..=self.clearing.height).contains(&away.z)
            {
                nearest = away.truncate().length_squared();
                is_held = !(edge.is_open[0] && share < -1e-9 || edge.is_open[1] && share > 1.0 + 1e-9);
            }
            false
        });
        is_held
    }

    /// Gives `test` the edges under `node` whose boxes overlap `bounds`, in order, until it is true of one.
    fn any_near(&self, node: usize, bounds: &Bounds, test: &mut impl FnMut(&Edge) -> bool) -> bool {
        self.boxes[node].overlaps(bounds)
            && match node.checked_sub(self.boxes.len() / 2) {
                Some(leaf) => self.edges.iter().skip(leaf * EDGES_PER_BOX).take(EDGES_PER_BOX).any(test),
                None => self.any_near(2 * node, bounds, test) || self.any_near(2 * node + 1, bounds, test),
            }
    }
}

fn widened(bounds: &Bounds, margin: f64) -> Bounds {
    let margin = DVec3::new(margin, margin, 0.0);
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}
