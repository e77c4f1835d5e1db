//! Where a lane runs through corridors.

use glam::DVec2;

use super::{Drives, Lane, Leg, Legs};
use crate::level::Corridor;
use crate::memory::List;
use crate::path::cubic::bisect;
use crate::path::{Side, Stretch, Ticks, to_distance, to_ticks};
use crate::{Bounds, Layout, Transform};

/// A lane is probed this often across a corridor's width. One that only grazes a corridor between two probes passes.
const PROBES_PER_WIDTH: f64 = 8.0;
/// In centimetres.
const LEAST_STEP: f64 = 10.0;
const MOST_PROBES: f64 = 1e6;
/// Tells these anchors from a zone's.
const SALT: u64 = 0;

pub(super) fn find<'a>(
    layout: &Layout,
    corridors: impl Iterator<Item = &'a Corridor>,
    offset: DVec2,
    drives: &Drives,
) -> Legs {
    let (path, to_world) = (&layout.path, &layout.settings.transform);
    let (scale, mut legs) = (to_world.scale.abs().max_element(), List::new());
    let reach = (offset.length() + drives.offset_reach()) * scale;
    for corridor in corridors.filter(|corridor| corridor.may_cut(&layout.area().grown(reach))) {
        let step = (corridor.gap_width() / PROBES_PER_WIDTH).max(LEAST_STEP) / scale;
        let step = (step * path.settings.distance_scale.min_element()).max(to_distance(path.length()) / MOST_PROBES);
        let mut start = 0;
        for span in path.spans.iter().filter(|span| span.length() > 0) {
            let hull = Bounds::around(span.shape.position.hull().map(|corner| to_world.apply(corner)));
            if corridor.may_cut(&hull.grown(reach)) {
                // Each span is probed from its own start, so that an edit elsewhere moves no gap by a bit.
                let lane = Lane::new(Stretch::new(path, start, span.length()), drives, &layout.channels);
                let cells = (lane.stretch.length / step).ceil().max(1.0) as u32;
                Search { lane, offset, reach, to_world, corridor, cells, legs: &mut legs }.scan(0, cells);
            }
            start += span.length();
        }
    }
    Legs::union(legs, path).anchored_to_spans(SALT, path)
}

struct Search<'a, 'path> {
    lane: Lane<'path>,
    offset: DVec2,
    /// How far the lane may be from the path, in the world.
    reach: f64,
    to_world: &'a Transform,
    corridor: &'a Corridor,
    cells: u32,
    legs: &'a mut List<Leg>,
}

impl Search<'_, '_> {
    fn scan(&mut self, first: u32, end: u32) {
        let stretch = &self.lane.stretch;
        let [from, to] = [first, end].map(|cell| stretch.length * (f64::from(cell) / f64::from(self.cells)));
        if end - first == 1 {
            return self.probe(from, to);
        }
        let ends = [from, to].map(|distance| self.to_world.apply(stretch.position(distance, Side::Leaving)));
        let half_length = stretch.local_length(from, to) * 0.5 * self.to_world.scale.abs().max_element();
        if self.corridor.may_cut(&Bounds::around(ends).grown(half_length + self.reach)) {
            self.scan(first, first.midpoint(end));
            self.scan(first.midpoint(end), end);
        }
    }

    fn probe(&mut self, from: f64, to: f64) {
        let is_cut = |distance| {
            self.corridor.cuts(self.to_world.apply(self.lane.position(distance, Side::Leaving, self.offset)))
        };
        let ends = match (is_cut(from), is_cut(to)) {
            (false, false) => return,
            (true, true) => [from, to],
            (true, false) => [from, bisect(from, to, is_cut)],
            (false, true) => [bisect(from, to, is_cut), to],
        };
        let [from, to]: [Ticks; 2] = ends.map(|end| self.lane.stretch.start + to_ticks(end));
        match self.legs.last_mut().filter(|last| last.to == from) {
            Some(last) => last.to = to,
            None => self.legs.push(Leg::new(from, to)),
        }
    }
}
