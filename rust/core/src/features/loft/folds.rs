//! Corners and tight bends. Each point of the profile traces a line along the path; where that line would run
//! backward, the loop is cut out of it, and all the vertices in the loop move to where the line crosses itself.

use glam::DVec3;

use super::ring::Ring;
use crate::base::memory::List;
use crate::curve::path::MITRE_LIMIT;

/// How far from a fold its crossing is looked for, in girths. It is enough for a corner of 165°.
pub(super) const REACH: f64 = 8.0;
/// In centimetres.
const NO_LENGTH: f64 = 1e-9;

/// A ring, with what folds need to know of it.
#[derive(Clone, Copy)]
pub(super) struct FoldRing {
    pub ring: Ring,
    /// From the first of the stations.
    pub along: f64,
    pub girth: f64,
    /// The next ring is at the same place, and leaves in another direction.
    pub is_corner: bool,
}

/// The vertices of one point of the profile.
struct Line<'a> {
    stations: &'a [FoldRing],
    /// The length of a closed loop.
    period: Option<f64>,
    vertices: &'a mut List<DVec3>,
    is_moved: &'a mut List<bool>,
}

/// The working memory of [`unfold`].
#[derive(Default)]
pub(super) struct Unfolding {
    vertices: List<DVec3>,
    is_moved: List<bool>,
}

/// `positions` holds the same number of points for each station. A loop has a `period`, its length.
pub(super) fn unfold(stations: &[FoldRing], period: Option<f64>, positions: &mut [DVec3], memory: &mut Unfolding) {
    let width = positions.len() / stations.len();
    let mut line = Line { stations, period, vertices: &mut memory.vertices, is_moved: &mut memory.is_moved };
    for point in 0..width {
        line.vertices.clear();
        line.vertices.extend(positions.iter().skip(point).step_by(width));
        line.is_moved.clear();
        line.is_moved.resize(stations.len(), false);
        line.unfold();
        positions.iter_mut().skip(point).step_by(width).zip(&*line.vertices).for_each(|(out, vertex)| *out = *vertex);
    }
}

/// Indices go on counting round a loop, both ways. An edge has the index of the vertex that it starts at.
impl Line<'_> {
    fn unfold(&mut self) {
        let edges = self.stations.len() as isize - isize::from(self.period.is_none());
        for edge in 0..edges {
            if self.station(edge).is_corner {
                self.mitre(edge);
            }
        }
        let mut edge = 0;
        while edge < edges {
            let end = (edge..edges).find(|&edge| !self.runs_backward(edge)).unwrap_or(edges);
            if end > edge
                && let Some(([first, last], crossing)) = self.crossing(edge, end)
            {
                (first..=last).for_each(|vertex| self.put(vertex, crossing));
            }
            edge = end + 1;
        }
        (0..edges).for_each(|edge| self.narrow(edge));
    }

    fn wrap(&self, index: isize) -> usize {
        index.rem_euclid(self.stations.len() as isize) as usize
    }

    fn has(&self, index: isize) -> bool {
        self.period.is_some() || (0..self.stations.len() as isize).contains(&index)
    }

    fn station(&self, index: isize) -> &FoldRing {
        &self.stations[self.wrap(index)]
    }

    fn forward(&self, index: isize) -> DVec3 {
        self.station(index).ring.forward
    }

    fn along(&self, index: isize) -> f64 {
        self.station(index).along + self.period.unwrap_or(0.0) * index.div_euclid(self.stations.len() as isize) as f64
    }

    fn vertex(&self, index: isize) -> DVec3 {
        self.vertices[self.wrap(index)]
    }

    fn edge(&self, edge: isize) -> DVec3 {
        self.vertex(edge + 1) - self.vertex(edge)
    }

    fn put(&mut self, index: isize, position: DVec3) {
        let index = self.wrap(index);
        (self.vertices[index], self.is_moved[index]) = (position, true);
    }

    fn runs_backward(&self, edge: isize) -> bool {
        [edge, edge + 1].into_iter().any(|end| self.edge(edge).dot(self.forward(end)) < -NO_LENGTH)
    }

    /// Slides both of a corner's vertices into the plane that bisects it. It leaves a very sharp corner to be bevelled,
    /// and a vertex that would pass its neighbour to [`Self::crossing`].
    fn mitre(&mut self, corner: isize) {
        let normal = (self.forward(corner) + self.forward(corner + 1)).normalize_or_zero();
        let (center, cosine) = (self.station(corner).ring.center, self.forward(corner).dot(normal));
        if cosine * MITRE_LIMIT < 1.0 {
            return;
        }
        let slid =
            |end: isize| self.vertex(end) - self.forward(end) * ((self.vertex(end) - center).dot(normal) / cosine);
        let meeting = slid(corner).midpoint(slid(corner + 1));
        let is_ahead = (meeting - self.vertex(corner - 1)).dot(self.forward(corner)) > 0.0;
        let is_behind = (self.vertex(corner + 2) - meeting).dot(self.forward(corner + 1)) > 0.0;
        if is_ahead && is_behind {
            [corner, corner + 1].into_iter().for_each(|end| self.put(end, meeting));
        }
    }

    /// Where the line crosses itself around the vertices from `start` to `end`, and the vertices in that loop.
    fn crossing(&self, start: isize, end: isize) -> Option<([isize; 2], DVec3)> {
        let axis =
            (start..end).map(|edge| self.forward(edge).cross(self.forward(edge + 1))).sum::<DVec3>().try_normalize()?;
        let girth = self.station(start).girth.max(self.station(end).girth);
        let (near, far) = (self.along(start) - REACH * girth, self.along(end) + REACH * girth);
        let is_useless = |edge: isize| self.edge(edge).length() < NO_LENGTH || self.runs_backward(edge);
        let (mut first, mut last) = (start, end);
        loop {
            let is_in_reach = self.along(first) >= near && self.along(last) <= far;
            if !(is_in_reach && self.has(first - 1) && self.has(last + 1))
                || last - first + 2 > self.stations.len() as isize
            {
                return None;
            }
            if is_useless(first - 1) {
                first -= 1;
                continue;
            }
            if is_useless(last) {
                last += 1;
                continue;
            }
            let (arriving, leaving, apart) =
                (self.edge(first - 1), self.edge(last), self.vertex(last) - self.vertex(first - 1));
            let turn = arriving.cross(leaving).dot(axis);
            if turn <= 1e-9 * arriving.length() * leaving.length() {
                return None;
            }
            let [on_arriving, on_leaving] = [leaving, arriving].map(|other| apart.cross(other).dot(axis) / turn);
            let (is_before, is_after) = (on_arriving < 0.0, on_leaving > 1.0);
            if is_before && self.has(first - 2) {
                first -= 1;
            } else if is_after && self.has(last + 2) {
                last += 1;
            } else {
                let ends = [self.vertex(first - 1) + arriving * on_arriving, self.vertex(last) + leaving * on_leaving];
                // On a ramp, the line may pass over itself without meeting.
                let meets = on_arriving <= 1.0 + 1e-9 && on_leaving >= -1e-9 && ends[0].distance(ends[1]) <= girth;
                // A line that ends just short of its crossing is drawn out to it, so that the surface stays closed.
                let short = (-on_arriving * arriving.length()).max((on_leaving - 1.0) * leaving.length());
                let moved = [first - isize::from(is_before), last + isize::from(is_after)];
                return (meets && short <= girth).then(|| (moved, ends[0].midpoint(ends[1])));
            }
        }
    }

    /// Where no crossing was found, as in a hairpin: pulls vertices toward the path until neither is past the other's ring.
    fn narrow(&mut self, edge: isize) {
        for (own, other, sign) in [(edge, edge + 1, 1.0), (edge + 1, edge, -1.0)] {
            let (index, normal) = (self.wrap(own), self.forward(other) * sign);
            let past = |position: DVec3| (position - self.station(other).ring.center).dot(normal);
            let inward = normal.reject_from_normalized(self.forward(own));
            // A mitre leads its inner vertices past other rings by design.
            let is_mitred =
                [own, other].iter().any(|&end| self.station(end).ring.is_mitred) && !self.runs_backward(edge);
            let is_free = !self.station(edge).is_corner && !self.is_moved[index] && !is_mitred;
            let (excess, room) = (past(self.vertex(own)), -past(self.station(own).ring.center));
            if is_free && excess > 0.0 && room >= 0.0 && inward.dot(normal) > 1e-12 {
                // A sheared ring's vertex may be past the other ring even on the path, which is as far as it goes.
                let arm = (self.vertex(own) - self.station(own).ring.center).dot(inward).max(0.0);
                self.vertices[index] -= inward * (excess.min(arm) / inward.dot(normal));
            }
        }
    }
}
