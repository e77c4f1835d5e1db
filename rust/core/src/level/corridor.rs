//! The strip that a spline keeps free, as a polyline in the world.

use glam::{DVec2, DVec3};

use super::envelope::Envelope;
use crate::hash::{hash, next_serial};
use crate::memory::{List, list};
use crate::path::Stretch;
use crate::settings::{Clearing, Style};
use crate::site::{Site, Tracer};
use crate::{Bounds, Result};

/// In centimetres: how far the polyline may stray from the path.
const TOLERANCE: f64 = 0.1;
const MOST_EDGES_PER_LEAF: f64 = 64.0;
/// In centimetres: how often the ground is felt under a spline whose surfaces lie on it.
const GROUND_STEP: f64 = 400.0;
const EDGES_PER_BOX: usize = 8;

/// Which heights of a corridor count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Heights {
    Own,
    /// The corridor is seen from above.
    Any,
}

#[derive(Clone, Copy, PartialEq)]
struct Edge {
    ends: [DVec3; 2],
    /// These are the lowest and the highest that the corridor reaches from the edge.
    heights: [f64; 2],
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
    pub(crate) fn new(style: &Style, site: Site) -> Result<Self> {
        let (Style { clearing, settings, .. }, layout, envelope) = (style, site.layout, Envelope::of(style));
        let (path, world, mut edges) = (&layout.path, &layout.world, List::new());
        let reach = |[low, high]: [f64; 2]| [low.min(-clearing.depth), high.max(clearing.height)];
        let heights = reach(envelope.aloft);
        for leg in layout.zones.filter(&clearing.zones, path).iter() {
            let stretch = Stretch::new(path, leg.from, leg.to - leg.from);
            for place in stretch.places(0.0, stretch.length) {
                let (from, to) = (place.from.max(0.0), place.to.min(stretch.length));
                let at = |share: f64| settings.transform.apply(place.position(from + (to - from) * share));
                let (start, along) = (at(0.0), (at(1.0) - at(0.0)).normalize_or_zero());
                let sag = [0.25, 0.5, 0.75].map(|share| (at(share) - start).reject_from_normalized(along).length());
                // An S has twice the curvature of an arc that strays as far, over each half.
                let count =
                    (2.0 * (sag[0].max(sag[1]).max(sag[2]) / TOLERANCE).sqrt()).ceil().clamp(1.0, MOST_EDGES_PER_LEAF);
                let count = envelope.rays.map_or(count, |_| count.max(((to - from) / GROUND_STEP).ceil()));
                let ends = |i: u32| [i, i + 1].map(|i| at(f64::from(i) / count));
                let edge = |i| Edge { ends: ends(i), heights, is_open: [false; 2] };
                edges.extend((0..count as u32).map(edge));
                world.afford(2 * size_of_val(&edges[..]) as u64, "the corridor", "use a shorter spline")?;
            }
        }
        for i in 0..edges.len() {
            let next = (i + 1) % edges.len();
            let is_open = edges[i].ends[1].distance(edges[next].ends[0]) > TOLERANCE;
            (edges[i].is_open[1], edges[next].is_open[0]) = (is_open, is_open);
        }
        if let Some(rays) = envelope.rays {
            reach_to_ground(
                &mut edges,
                reach(envelope.grounded),
                envelope.follows,
                Tracer::new(site, rays, None)?,
                site,
            )?;
        }

        let leaves = edges.len().div_ceil(EDGES_PER_BOX).next_power_of_two();
        let mut boxes = list![Bounds::EMPTY; 2 * leaves];
        for (bounds, edges) in boxes[leaves..].iter_mut().zip(edges.chunks(EDGES_PER_BOX)) {
            let corners = |edge: &Edge| edge.ends.map(|end| edge.heights.map(|height| end + DVec3::Z * height));
            *bounds = Bounds::around(edges.iter().flat_map(corners).flatten());
        }
        (1..leaves).rev().for_each(|node| boxes[node] = boxes[2 * node].union(&boxes[2 * node + 1]));
        let (clearing, seed, priority) = (clearing.clone(), settings.seed, settings.priority);
        Ok(Self { serial: next_serial(), priority, clearing, seed, edges, boxes })
    }

    /// Says whether the two clear the same places, so that one can stand for the other.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.priority, self.seed, &self.clearing, &self.edges)
            == (other.priority, other.seed, &other.clearing, &other.edges)
    }

    pub(crate) fn gap_width(&self) -> f64 {
        self.clearing.generated_width
    }

    /// False only if no gap is opened within `bounds`.
    pub(crate) fn may_cut(&self, bounds: &Bounds, heights: Heights) -> bool {
        self.gap_width() > 0.0 && self.any_near(1, &widened(bounds, self.gap_width() / 2.0, heights), &mut |_| true)
    }

    /// Says whether a point is at least `inset` within the corridor's sides and ends.
    pub(crate) fn cuts(&self, point: DVec3, inset: f64, heights: Heights) -> bool {
        let inset = inset.min(self.gap_width() / 4.0);
        self.holds(point, self.gap_width() / 2.0 - inset, inset, heights)
    }

    /// Whether the host's scatter is cleared at a point.
    pub(super) fn clears(&self, point: DVec3) -> bool {
        let Clearing { width, fuzz, .. } = self.clearing;
        let holds = |band: f64| self.holds(point, width / 2.0 + band, 0.0, Heights::Own);
        holds(fuzz) && (fuzz == 0.0 || holds(fuzz * self.noise(point.truncate() / fuzz.max(1.0))))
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

    fn holds(&self, point: DVec3, half_width: f64, end_inset: f64, heights: Heights) -> bool {
        let (mut nearest, mut is_held) = (half_width * half_width, false);
        self.any_near(1, &widened(&Bounds { min: point, max: point }, half_width, heights), &mut |edge| {
            let ([start, end], from_start) = (edge.ends, (point - edge.ends[0]).truncate());
            let along = (end - start).truncate();
            let share = from_start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let away = point - start.lerp(end, share.clamp(0.0, 1.0));
            if away.truncate().length_squared() < nearest
                && (heights == Heights::Any || (edge.heights[0]..=edge.heights[1]).contains(&away.z))
            {
                nearest = away.truncate().length_squared();
                let inset = end_inset / along.length().max(f64::MIN_POSITIVE) - 1e-9;
                is_held = !(edge.is_open[0] && share < inset || edge.is_open[1] && share > 1.0 - inset);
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

/// Extends each edge's heights to hold those of the surfaces on the ground, as far as they follow it down and up.
fn reach_to_ground(
    edges: &mut [Edge],
    heights: [f64; 2],
    follows: [bool; 2],
    tracer: Tracer,
    site: Site,
) -> Result<()> {
    let (to_world, mut footings) = (&site.layout.settings.transform, List::new());
    let to_local = |end: DVec3| to_world.vector_to_local(end - to_world.position);
    let places: List<_> = edges.iter().flat_map(|edge| edge.ends.map(to_local)).collect();
    if !places.iter().all(|place| place.is_finite()) {
        return Ok(());
    }
    tracer.cast(&places, false, &mut footings)?;
    for (ray, (place, footing)) in places.iter().zip(footings).enumerate() {
        let lift = (to_world.rotation * (to_world.scale * tracer.up)).z * (footing.height - place.dot(tracer.up));
        let (lift, [low, high]) =
            (if follows[usize::from(lift > 0.0)] { lift } else { 0.0 }, &mut edges[ray / 2].heights);
        (*low, *high) = (low.min(lift + heights[0]), high.max(lift + heights[1]));
    }
    tracer.finish();
    Ok(())
}

fn widened(bounds: &Bounds, margin: f64, heights: Heights) -> Bounds {
    let margin = DVec3::new(margin, margin, if heights == Heights::Any { f64::MAX } else { 0.0 });
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}
