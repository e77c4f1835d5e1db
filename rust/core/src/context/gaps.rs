//! Where an offset curve runs through corridors.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Contact, Corridor, Heights, Tracer};
use crate::base::memory::List;
use crate::curve::path::cubic::bisect;
use crate::curve::path::{Side, Stretch, Ticks, to_distance};
use crate::curve::{Curve, Drives, Leg, Legs, OffsetCurve};
use crate::{Bounds, Result, Transform};

/// An offset curve is probed this often across a corridor's width. One that only grazes a corridor between two probes passes.
const PROBES_PER_WIDTH: f64 = 8.0;
/// In centimetres.
const LEAST_STEP: f64 = 10.0;
const MOST_PROBES: f64 = 1e6;
/// In centimetres. An offset curve must get this far into a corridor to be cut, so that one along its edge stays whole.
const EDGE: f64 = 0.5;
/// In centimetres. The true edge is looked for this far back from where the offset curve is that deep.
const EDGE_SEARCH: f64 = 20.0;
/// Tells these anchors from a zone's.
const SALT: u64 = 0;

/// An offset curve, and the corridors that may cut it.
pub(super) struct Gaps<'a> {
    pub curve: &'a Curve,
    pub offset: DVec2,
    pub drives: &'a Drives,
    /// This is how far the offset curve may be from the path, in the world.
    pub reach: f64,
}

impl Gaps<'_> {
    /// With a `tracer` the offset curve lies on the ground, and is cut where it is in a corridor there too.
    pub(super) fn find(&self, corridors: &[Arc<Corridor>], tracer: Option<&Tracer>) -> Result<Legs> {
        let (path, mut all) = (&self.curve.path, List::new());
        for corridor in corridors {
            let aloft = self.search(corridor, Heights::Own);
            if let Some(tracer) = tracer {
                self.add_grounded(corridor, &self.search(corridor, Heights::Any).without(&aloft), tracer, &mut all)?;
            }
            all.extend(aloft.iter().copied());
        }
        all.iter_mut().for_each(|leg| leg.at_corridor = [true; 2]);
        Ok(Legs::union(all, path).anchored_to_spans(SALT, path))
    }

    fn offset_curve(&self, start: Ticks, ticks: Ticks) -> OffsetCurve<'_> {
        OffsetCurve::new(Stretch::new(&self.curve.path, start, ticks), self.drives, &self.curve.channels)
    }

    /// Gives into how many cells an offset curve is cut for probing.
    fn cells(&self, offset_curve: &OffsetCurve, corridor: &Corridor) -> u32 {
        let (path, scale) = (&self.curve.path, self.curve.settings.transform.scale.abs().max_element());
        let step = (corridor.gap_width() / PROBES_PER_WIDTH).max(LEAST_STEP) / scale;
        let step = (step * path.settings.distance_scale.min_element()).max(to_distance(path.length()) / MOST_PROBES);
        (offset_curve.stretch.length / step).ceil().max(1.0) as u32
    }

    fn search(&self, corridor: &Corridor, heights: Heights) -> Legs {
        let (path, to_world, offset) = (&self.curve.path, &self.curve.settings.transform, self.offset);
        let (reach, hulls, mut legs) = (self.reach, self.curve.span_boxes(), List::new());
        hulls.for_each(&corridor.area().grown(reach).column(), |index| {
            let ticks = path.spans.get(index).length();
            if ticks > 0 && corridor.may_cut(&hulls[index].grown(reach), heights) {
                // Each span is probed from its own start, so that an edit elsewhere moves no gap by a bit.
                let offset_curve = self.offset_curve(path.spans.before(index).length, ticks);
                let cells = self.cells(&offset_curve, corridor);
                Search { offset_curve, offset, reach, to_world, corridor, heights, cells, legs: &mut legs }
                    .scan(0, cells);
            }
        });
        Legs::union(legs, path)
    }

    /// Adds the cells of `crossings` whose ground is within the corridor's heights.
    fn add_grounded(&self, corridor: &Corridor, crossings: &Legs, tracer: &Tracer, gaps: &mut List<Leg>) -> Result<()> {
        let (mut cells, mut places, mut footings) = (List::new(), List::new(), List::new());
        for leg in crossings.iter() {
            let offset_curve = self.offset_curve(leg.from, leg.to - leg.from);
            let count = self.cells(&offset_curve, corridor);
            for cell in 0..count {
                let ends =
                    [cell, cell + 1].map(|end| offset_curve.stretch.length * (f64::from(end) / f64::from(count)));
                places.push(offset_curve.position(ends[0].midpoint(ends[1]), Side::Leaving, self.offset));
                cells.push(offset_curve.stretch.ticks_of(ends));
            }
        }
        tracer.cast(&places, false, &mut footings)?;
        tracer.note_gap(&places);
        for (([from, to], place), footing) in cells.into_iter().zip(places).zip(footings) {
            let on_ground: DVec3 = place + tracer.up * (footing.height + self.offset.y - place.dot(tracer.up));
            let in_world = self.curve.settings.transform.apply(on_ground);
            if footing.contact == Contact::Hit && corridor.cuts(in_world, 0.0, Heights::Own) {
                gaps.push(Leg::new(from, to));
            }
        }
        Ok(())
    }
}

struct Search<'a, 'path> {
    offset_curve: OffsetCurve<'path>,
    offset: DVec2,
    /// How far the offset curve may be from the path, in the world.
    reach: f64,
    to_world: &'a Transform,
    corridor: &'a Corridor,
    heights: Heights,
    cells: u32,
    legs: &'a mut List<Leg>,
}

impl Search<'_, '_> {
    fn scan(&mut self, first: u32, end: u32) {
        let stretch = &self.offset_curve.stretch;
        let [from, to] = [first, end].map(|cell| stretch.length * (f64::from(cell) / f64::from(self.cells)));
        if end - first == 1 {
            return self.probe(from, to);
        }
        let ends = [from, to].map(|distance| self.to_world.apply(stretch.position(distance, Side::Leaving)));
        let half_length = stretch.local_length(from, to) * 0.5 * self.to_world.scale.abs().max_element();
        if self.corridor.may_cut(&Bounds::around(ends).grown(half_length + self.reach), self.heights) {
            self.scan(first, first.midpoint(end));
            self.scan(first.midpoint(end), end);
        }
    }

    fn is_cut(&self, distance: f64, inset: f64) -> bool {
        let position = self.to_world.apply(self.offset_curve.position(distance, Side::Leaving, self.offset));
        self.corridor.cuts(position, inset, self.heights)
    }

    /// Gives where the offset curve crosses the corridor's edge, on the way from a place `inside` to one `outside`.
    fn edge(&self, inside: f64, outside: f64) -> f64 {
        let deep = bisect(inside, outside, |distance| self.is_cut(distance, EDGE));
        let clear = (deep + EDGE_SEARCH.copysign(outside - inside)).clamp(0.0, self.offset_curve.stretch.length);
        if self.is_cut(clear, 0.0) { clear } else { bisect(deep, clear, |distance| self.is_cut(distance, 0.0)) }
    }

    fn probe(&mut self, from: f64, to: f64) {
        let ends = match (self.is_cut(from, EDGE), self.is_cut(to, EDGE)) {
            (false, false) => return,
            (true, true) => [from, to],
            (true, false) => [from, self.edge(from, to)],
            (false, true) => [self.edge(to, from), to],
        };
        let [from, to] = self.offset_curve.stretch.ticks_of(ends);
        match self.legs.last_mut().filter(|last| last.to == from) {
            Some(last) => last.to = to,
            None => self.legs.push(Leg::new(from, to)),
        }
    }
}
