//! A profile with its edges subdivided, and as columns of vertices for each material slot.

use glam::{DVec2, DVec3, Vec2};

use crate::base::limits::MAX_PROFILE_POINTS;
use crate::base::memory::{List, list};
use crate::curve::path::cubic::Cubic;
use crate::model::settings::{Loft, Rings, Seat};

/// cos 2.6°: a gentler turn, of the profile or the path, is shaded smoothly.
pub(super) const SMOOTH_TURN: f64 = 0.998_970_569_790_715;
/// The most parts that the tolerance cuts one edge into.
const MOST_PARTS: usize = 64;
/// A pattern of indices covers enough bands to be at least this long, so that a narrow one still fills vectors.
const PATTERN_LENGTH: usize = 96;

/// What a point's height is measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Support {
    /// The seat of the group in this slot.
    Group(usize),
    /// A blend of what two other points get.
    Between([usize; 2], f64),
}

/// From the point with its index to the next.
#[derive(Clone, Copy)]
pub(super) struct ProfileEdge {
    pub slot: usize,
    v: [f64; 2],
    /// Whether the shading goes on smoothly from the edge before.
    starts_smoothly: bool,
}

/// One vertex of each ring.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub point: usize,
    pub position: Vec2,
    /// The profile's direction here is that between these points.
    pub neighbours: [usize; 2],
    /// That direction, of unit length or none.
    pub across: Vec2,
    pub v: f32,
    /// 1 if v rises along `across`, and else -1.
    pub v_sign: f32,
}

/// The edges of one material slot.
#[derive(Default)]
pub(super) struct Sheet {
    pub slot: usize,
    pub columns: List<Column>,
    /// Each is an edge and its first column. The next column is its second.
    pub quads: List<(usize, u32)>,
    /// The indices of a few whole bands, facing forward and turned over.
    pub patterns: [List<u32>; 2],
    pub short_patterns: [List<u16>; 2],
}

/// A quad's corners are its two columns on one ring, and then on the next. Either pair of triangles covers it.
pub(super) const TRIANGLES: [[usize; 3]; 4] = [[0, 2, 1], [1, 2, 3], [0, 2, 3], [0, 3, 1]];

pub(super) struct Profile {
    is_closed: bool,
    /// For each of the given points: whether it is smooth, and the parts of the edge that starts there.
    knots: List<(bool, usize)>,
    pub points: List<DVec2>,
    pub supports: List<Support>,
    pub edges: List<ProfileEdge>,
    pub sheets: List<Sheet>,
    /// The corners of a box around the points.
    pub corners: [DVec2; 4],
    pub longest_edge: f64,
    /// This is the most that an edge spans to the side and upward.
    pub spans: DVec2,
    /// No seat or channel moves one of its points against the others.
    pub is_rigid: bool,
    /// This is the worst error of the curved edges that the most parts leave outside the tolerance, or else zero.
    pub missed: f64,
}

/// The direction at `here` of the circle through three points, which may be the same at an end.
pub(super) fn direction_through(before: DVec3, here: DVec3, after: DVec3) -> DVec3 {
    let weighted = |edge: DVec3| edge / edge.length_squared().max(1e-12);
    (weighted(here - before) + weighted(after - here)).normalize_or_zero()
}

impl Profile {
    /// `given` has a position for each of the loft's points.
    pub(super) fn new(loft: &Loft, given: &[DVec2]) -> Self {
        let mut profile = Self {
            is_closed: loft.closed,
            knots: loft.profile.iter().map(|point| (point.smooth, 1)).collect(),
            points: List::new(),
            supports: List::new(),
            edges: List::new(),
            sheets: List::new(),
            corners: [DVec2::ZERO; 4],
            longest_edge: 0.0,
            spans: DVec2::ZERO,
            is_rigid: !loft.is_seated() && loft.profile.iter().all(|point| point.drives.is_empty()),
            missed: 0.0,
        };
        let ground_step = if loft.follows_across() { loft.rings.probe_step } else { f64::INFINITY };
        for knot in 0..given.len() - usize::from(!loft.closed) {
            let (parts, missed) = match loft.subdivisions {
                Some(parts) => (parts as usize, 0.0),
                None => parts_within_tolerance(&profile.curve(given, knot), ground_step, loft),
            };
            (profile.knots[knot].1, profile.missed) = (parts, profile.missed.max(missed));
        }
        profile.points = profile.through(given).collect();
        profile.add_edges(loft, given);
        profile.add_sheets(loft);

        let (min, max) =
            profile.points.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        profile.corners = [min, DVec2::new(min.x, max.y), max, DVec2::new(max.x, min.y)];
        profile.longest_edge = (0..profile.edges.len()).map(|edge| profile.chord(edge).length()).fold(0.0, f64::max);
        profile.spans = (0..profile.edges.len()).map(|edge| profile.chord(edge).abs()).fold(DVec2::ZERO, DVec2::max);
        profile
    }

    /// The edge that starts at a given point: Catmull-Rom at a smooth end, and along its chord at a corner.
    fn curve(&self, given: &[DVec2], knot: usize) -> Cubic<DVec2> {
        let (count, next) = (given.len(), (knot + 1) % given.len());
        let tangent = |i: usize| {
            let is_inner = self.is_closed || (1..count - 1).contains(&i);
            let around = (given[(i + 1) % count] - given[(i + count - 1) % count]) * 0.5;
            if self.knots[i].0 && is_inner { around } else { given[next] - given[knot] }
        };
        Cubic::hermite(given[knot], tangent(knot), given[next], tangent(next))
    }

    /// The points, were the given ones at these places.
    pub(super) fn through(&self, given: &[DVec2]) -> impl Iterator<Item = DVec2> {
        self.knots.iter().enumerate().flat_map(move |(knot, &(_, parts))| {
            let curve = self.curve(given, knot);
            (0..parts).map(move |part| curve.at(part as f64 / parts as f64))
        })
    }

    pub(super) fn end_of(&self, edge: usize) -> usize {
        if edge + 1 == self.points.len() { 0 } else { edge + 1 }
    }

    pub(super) fn chord(&self, edge: usize) -> DVec2 {
        self.points[self.end_of(edge)] - self.points[edge]
    }

    fn add_edges(&mut self, loft: &Loft, given: &[DVec2]) {
        let (count, edge_count) = (given.len(), given.len() - usize::from(!loft.closed));
        let slot_of = |group: &str| loft.slot_of(group).unwrap_or_default();
        let seat = |slot: usize| slot.checked_sub(1).map_or(Seat::Spline, |group| loft.groups[group].seat);
        let (mut lengths, follows_across) = (list![0.0], loft.follows_across());
        (0..edge_count).for_each(|knot| lengths.push(lengths[knot] + given[knot].distance(given[(knot + 1) % count])));
        let v_at = |knot: usize| match loft.profile.get(knot) {
            Some(point) => point.v.unwrap_or(lengths[knot] / lengths[edge_count].max(f64::MIN_POSITIVE)),
            None => 1.0,
        };

        for (knot, point) in loft.profile.iter().enumerate() {
            let (first, (is_smooth, parts)) = (self.supports.len(), self.knots[knot]);
            let slots = [point, &loft.profile[(knot + 1) % count]].map(|end| slot_of(&end.group));
            self.supports.push(Support::Group(slots[0]));
            if knot == edge_count {
                break;
            }
            let is_one_seat = slots[0] == slots[1] || follows_across || slots.map(seat) == [Seat::Ground; 2];
            let ends = [first, (first + parts) % self.points.len()];
            let share = |part: usize| part as f64 / parts as f64;
            let support =
                |part| if is_one_seat { Support::Group(slots[0]) } else { Support::Between(ends, share(part)) };
            self.supports.extend((1..parts).map(support));

            let before = self.chord((first + self.points.len() - 1) % self.points.len());
            let is_gentle = before.normalize_or_zero().dot(self.chord(first).normalize_or_zero()) > SMOOTH_TURN;
            let starts_smoothly = (is_smooth || is_gentle) && (loft.closed || knot > 0);
            let slot = point.edge_group.as_deref().map_or(slots[0].max(slots[1]), slot_of);
            let v = |part: usize| v_at(knot) * (1.0 - share(part)) + v_at(knot + 1) * share(part);
            let edge =
                |part| ProfileEdge { slot, v: [v(part), v(part + 1)], starts_smoothly: starts_smoothly || part > 0 };
            self.edges.extend((0..parts).map(edge));
        }
    }

    fn column(&self, loft: &Loft, edge: usize, end: usize) -> Column {
        let (ends, ProfileEdge { v, .. }) = ([edge, self.end_of(edge)], self.edges[edge]);
        let (point, count) = (ends[end], self.points.len());
        let is_smooth = self.edges.get(point).is_some_and(|edge| edge.starts_smoothly);
        let neighbours = if is_smooth { [(point + count - 1) % count, self.end_of(point)] } else { ends };
        let [before, here, after] = [neighbours[0], point, neighbours[1]].map(|i| self.points[i].extend(0.0));
        Column {
            point,
            position: self.points[point].as_vec2(),
            neighbours,
            across: direction_through(before, here, after).truncate().as_vec2(),
            v: (loft.mapping.v_offset + loft.mapping.v_scale * v[end] + 0.0) as f32,
            v_sign: if (v[1] - v[0]) * loft.mapping.v_scale < 0.0 { -1.0 } else { 1.0 },
        }
    }

    fn add_sheets(&mut self, loft: &Loft) {
        // Seats and drives may open an edge that has no length here.
        let is_rigid = self.is_rigid;
        let mut sheets: List<_> = (0..=loft.groups.len()).map(|slot| Sheet { slot, ..Sheet::default() }).collect();
        for edge in (0..self.edges.len()).filter(|&edge| !is_rigid || self.chord(edge) != DVec2::ZERO) {
            let sheet = &mut sheets[self.edges[edge].slot];
            let goes_on = sheet.quads.last().is_some_and(|&(last, _)| last + 1 == edge);
            if !(goes_on && self.edges[edge].starts_smoothly) {
                sheet.columns.push(self.column(loft, edge, 0));
            }
            sheet.quads.push((edge, sheet.columns.len() as u32 - 1));
            sheet.columns.push(self.column(loft, edge, 1));
        }
        sheets.retain(|sheet| !sheet.quads.is_empty());
        sheets.iter_mut().for_each(Sheet::add_patterns);
        self.sheets = sheets;
    }
}

/// Gives triangles that fill an outline. They face backward along the path if it [`is_clockwise`], else forward.
pub(super) fn fill(outline: &[DVec2]) -> List<[u32; 3]> {
    // The library uses plain vectors, so the C header excepts the caps of a large profile from its promise.
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(outline.iter().map(DVec2::to_array), &[], &mut indices);
    let is_clockwise = is_clockwise(outline);
    let oriented = |&[a, b, c]: &[u32; 3]| {
        let [from, to, other] = [a, b, c].map(|point| outline[point as usize]);
        let area = (to - from).perp_dot(other - from);
        (area.abs() > 1e-6).then_some(if (area < 0.0) == is_clockwise { [a, b, c] } else { [a, c, b] })
    };
    indices.as_chunks().0.iter().filter_map(oriented).collect()
}

/// Says whether an outline runs clockwise as seen from behind, and so faces outward.
pub(super) fn is_clockwise(outline: &[DVec2]) -> bool {
    outline.array_windows().map(|[a, b]| (a - outline[0]).perp_dot(b - a)).sum::<f64>() < 0.0
}

/// Gives the parts of an edge, none wider than `ground_step`, and their error if that is above the tolerance.
fn parts_within_tolerance(curve: &Cubic<DVec2>, ground_step: f64, loft: &Loft) -> (usize, f64) {
    let tolerance = if loft.rings.tolerance > 0.0 { loft.rings.tolerance } else { Rings::default().tolerance };
    let bend = [0.0, 1.0].map(|t| curve.derivative().slope_at(t) * loft.scale).map(DVec2::length);
    let (sag, width) = (bend[0].max(bend[1]) / 8.0, ((curve.at(1.0) - curve.at(0.0)).x * loft.scale.x).abs());
    let parts = (sag / tolerance).sqrt().max(width / ground_step).ceil() as usize;
    let parts = parts.clamp(1, MOST_PARTS.min(MAX_PROFILE_POINTS / loft.profile.len()));
    let error = sag / (parts * parts) as f64;
    (parts, if error > tolerance { error } else { 0.0 })
}

impl Sheet {
    /// The vertices at the corners of the quad that starts at `first`.
    pub(super) fn corners(&self, first: u32) -> [u32; 4] {
        let above = first + self.columns.len() as u32;
        [first, first + 1, above, above + 1]
    }

    fn add_patterns(&mut self) {
        for band in 0..PATTERN_LENGTH.div_ceil(6 * self.quads.len()) {
            for &(_, column) in &self.quads {
                let corners = self.corners((band * self.columns.len()) as u32 + column);
                for [a, b, c] in TRIANGLES[..2].iter().map(|triangle| triangle.map(|corner| corners[corner])) {
                    self.patterns[0].extend([a, b, c]);
                    self.patterns[1].extend([a, c, b]);
                }
            }
        }
        self.short_patterns = self.patterns.each_ref().map(|pattern| pattern.iter().map(|&i| i as u16).collect());
    }
}
