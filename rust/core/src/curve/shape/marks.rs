//! Marks at short steps along a shape, values that are smoothed over them, and points that are put at some of them.
//!
//! Each span is marked from its own start, and distances and values are whole numbers. So an edit changes no bit
//! beyond the reach of the smoothing, and a rebuild keeps the spans there.

use glam::{DMat3, DVec2, DVec3};

use super::{MOST_POINTS, Shape, derived_id, own_up};
use crate::base::memory::{List, list};
use crate::curve::path::cubic::{Cubic, integrate};
use crate::curve::path::{SpanShape, span_shapes};
use crate::model::settings::{Blend, Point, PointType};
use crate::{Result, WorldSettings};

/// A mark's distance counts this many to the centimetre.
pub(crate) const PER_CENTIMETRE: f64 = 64.0;
/// About what a mark takes of the memory budget, with its ray and its point.
const MARK_BYTES: u64 = 512;
/// cos 25°: a step that turns by more is halved, since a hairpin's speed varies too much for one cubic of heights.
const MOST_TURN: f64 = 0.906_307_787_036_65;
const MOST_HALVINGS: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub span: usize,
    /// This is the span's parameter. It is 0 at each of the shape's points, but for 1 at the very end.
    pub t: f64,
    /// This is its distance along the shape, as seen from above in the world.
    pub at: i64,
    ordinal: usize,
}

pub(crate) struct Marks<'a> {
    shape: &'a Shape,
    spans: List<SpanShape>,
    to_world: DMat3,
    pub list: List<Mark>,
}

impl<'a> Marks<'a> {
    /// Marks a shape of two points or more, about every `step` centimetres.
    pub(crate) fn new(shape: &'a Shape, blend: Blend, step: f64, world: &WorldSettings) -> Result<Self> {
        let to_world = DMat3::from_quat(shape.transform.rotation) * DMat3::from_diagonal(shape.transform.scale);
        let spans = span_shapes(&shape.points, shape.closed, blend);
        let mut marks = Self { shape, spans, to_world, list: List::new() };
        let lengths: List<_> = (0..marks.spans.len()).map(|span| marks.length(span, [0.0, 1.0])).collect();
        let step = step.max(lengths.iter().sum::<f64>() / (4 * MOST_POINTS) as f64);
        let count = |length: f64| ((length / step).ceil() as usize).max(1);
        let total: usize = lengths.iter().map(|&length| count(length)).sum();
        world.afford(total as u64 * MARK_BYTES, "marking the path", "shorten it")?;

        let (mut at, mut parts) = (0, List::new());
        marks.list.reserve(total + 1);
        for (span, &length) in lengths.iter().enumerate() {
            let (count, is_jump) = (count(length), marks.spans[span].is_jump);
            parts.clear();
            for step in 0..count {
                marks.halve(span, [step, step + 1].map(|end| end as f64 / count as f64), MOST_HALVINGS, &mut parts);
            }
            for (ordinal, &part) in parts.iter().enumerate() {
                marks.list.push(Mark { span, t: part[0], at, ordinal });
                let gap = || marks.plan(marks.point(span + 1).position - marks.point(span).position).length();
                at += (((if is_jump { gap() } else { marks.length(span, part) }) * PER_CENTIMETRE) as i64).max(1);
            }
        }
        marks.list.push(Mark { span: marks.spans.len() - 1, t: 1.0, at, ordinal: 0 });
        Ok(marks)
    }

    /// Adds a part of a span, halved for as long as it turns sharply.
    fn halve(&self, span: usize, part @ [from, to]: [f64; 2], halvings: u32, parts: &mut List<[f64; 2]>) {
        let [before, after] = part.map(|t| self.plan(self.curve(span).slope_at(t)));
        if halvings == 0 || before.dot(after) >= MOST_TURN * before.length() * after.length() {
            return parts.push(part);
        }
        for half in [[from, from.midpoint(to)], [from.midpoint(to), to]] {
            self.halve(span, half, halvings - 1, parts);
        }
    }

    fn point(&self, index: usize) -> &Point {
        &self.shape.points[index % self.shape.points.len()]
    }

    /// Gives the index of the shape's own point at a mark, if there is one.
    pub(crate) fn point_at(&self, mark: &Mark) -> Option<usize> {
        (mark.ordinal == 0).then(|| (mark.span + mark.t as usize) % self.shape.points.len())
    }

    pub(crate) fn curve(&self, span: usize) -> &Cubic<DVec3> {
        &self.spans[span].position
    }

    pub(crate) fn position(&self, mark: &Mark) -> DVec3 {
        self.point_at(mark).map_or_else(|| self.curve(mark.span).at(mark.t), |index| self.point(index).position)
    }

    /// Gives a local vector as it is seen from above in the world.
    pub(crate) fn plan(&self, vector: DVec3) -> DVec2 {
        (self.to_world * vector).truncate()
    }

    /// Gives how fast a span runs by its parameter, as seen from above.
    pub(crate) fn speed(&self, span: usize, t: f64) -> f64 {
        self.plan(self.curve(span).slope_at(t)).length()
    }

    fn length(&self, span: usize, [from, to]: [f64; 2]) -> f64 {
        integrate(from, to, |t| self.speed(span, t))
    }

    /// Gives the parameters of the part of a span that lies between two marks.
    pub(crate) fn part(&self, [from, to]: [usize; 2]) -> [f64; 2] {
        let (from, to) = (self.list[from], self.list[to]);
        [from.t, if to.span == from.span { to.t } else { 1.0 }]
    }

    /// Gives the same curve with a point at each of the `chosen` marks, which include all the shape's own points.
    /// On a closed shape the last repeats the first, until [`Self::close`].
    pub(crate) fn points(&self, chosen: &[usize], maker: &str) -> List<Point> {
        let point_at = |&index: &usize| {
            let mark @ Mark { span, t, ordinal, .. } = self.list[index];
            let shape = &self.spans[span];
            let inserted = || Point {
                id: derived_id(maker, [shape.start_id, shape.end_id], ordinal),
                up: own_up(shape.up.at(t)),
                roll: shape.roll.at(t) * 360.0,
                scale: shape.scale.at(t).max(shape.scale_floor),
                is_inserted: true,
                ..Point::at(shape.position.at(t))
            };
            self.point_at(&mark).map_or_else(inserted, |own| Point { arrive: None, leave: None, ..*self.point(own) })
        };
        let mut points: List<_> = chosen.iter().map(point_at).collect();
        for (index, &ends) in chosen.array_windows().enumerate() {
            let (shape, [from, to]) = (&self.spans[self.list[ends[0]].span], self.part(ends));
            if shape.position.is_constant() {
                // Tangents at a repeated point would make a loop.
                points[index].kind = if shape.is_jump { PointType::Constant } else { PointType::Linear };
                continue;
            }
            points[index].kind = PointType::Curve;
            points[index].leave = Some(shape.position.slope_at(from) * (to - from));
            points[index + 1].arrive = Some(shape.position.slope_at(to) * (to - from));
        }
        points
    }

    pub(crate) fn close(&self, mut points: List<Point>) -> List<Point> {
        if let Some(last) = points.pop_if(|_| self.shape.closed) {
            points[0].arrive = last.arrive;
        }
        points
    }

    /// Gives the marks' distances. A closed shape goes round three times, so that its middle lap has no ends.
    pub(crate) fn ruler(&self) -> Ruler {
        let (laps, count) = (if self.shape.closed { 3 } else { 1 }, self.list.len() - 1);
        let lap = self.list[count].at;
        let at = (0..=laps * count).map(|index| self.list[index % count].at + (index / count) as i64 * lap).collect();
        Ruler { at, lap: self.shape.closed.then_some(count) }
    }
}

pub(crate) struct Ruler {
    /// These rise.
    pub at: List<i64>,
    /// This is the number of marks in a lap, if the shape is closed.
    pub lap: Option<usize>,
}

impl Ruler {
    /// Takes one value for each mark to one for each of its own places.
    pub(crate) fn spread<T: Copy>(&self, values: &[T]) -> List<T> {
        (0..self.at.len()).map(|index| values[self.lap.map_or(index, |lap| index % lap)]).collect()
    }

    /// Goes back to one value for each mark.
    pub(crate) fn of_marks<'v, T>(&self, values: &'v [T]) -> &'v [T] {
        self.lap.map_or(values, |lap| &values[lap..=2 * lap])
    }

    /// Gives the mean of the values within `width` centimetres round each place. The window shrinks toward the ends,
    /// so that an even slope stays as it is, and no slope grows.
    pub(crate) fn smoothed(&self, values: &[i64], width: f64) -> List<i64> {
        let (at, last) = (&self.at[..], self.at.len() - 1);
        let reach = ((width * 0.5 * PER_CENTIMETRE) as i64).min(self.lap.map_or(i64::MAX, |lap| at[lap] / 2));
        let mut twice_areas = list![0_i128; at.len()];
        for i in 0..last {
            twice_areas[i + 1] = twice_areas[i] + i128::from(values[i] + values[i + 1]) * i128::from(at[i + 1] - at[i]);
        }
        let mut steps = [0; 2];
        let mean_at = |i: usize| {
            let reach = reach.min(at[i]).min(at[last] - at[i]);
            let [before, after] = [0, 1].map(|end| {
                let (edge, step) = (at[i] + [-reach, reach][end], &mut steps[end]);
                while *step + 1 < last && at[*step + 1] <= edge {
                    *step += 1;
                }
                let (into, rise) = ((edge - at[*step]) as f64, (values[*step + 1] - values[*step]) as f64);
                into * (2.0 * values[*step] as f64 + rise * into / (at[*step + 1] - at[*step]) as f64)
            });
            let twice_area = (twice_areas[steps[1]] - twice_areas[steps[0]]) as f64 + after - before;
            if reach == 0 { values[i] } else { (twice_area / (4 * reach) as f64).round() as i64 }
        };
        (0..=last).map(mean_at).collect()
    }
}
