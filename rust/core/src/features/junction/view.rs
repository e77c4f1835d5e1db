//! The network as one road sees it.

use std::sync::Arc;

use super::carriageway::Carriageway;
use super::members::Gaps;
use crate::base::index::BoxList;
use crate::base::memory::List;
use crate::curve::path::Ticks;
use crate::curve::{Leg, Legs};

/// What one road builds on.
#[derive(Default)]
pub(crate) struct RoadView {
    pub(super) gaps: Gaps,
    /// These are the carriageways that may be in the way of its verges, its own among them.
    pub(super) neighbours: List<Arc<Carriageway>>,
    pub(super) neighbour_boxes: BoxList,
    pub version: u64,
}

impl RoadView {
    /// Makes the shapes of the junctions in which the road comes first, so that no thread waits for another's later.
    pub(crate) fn make_shapes(&self) {
        self.gaps.iter().filter(|(_, gap)| gap.member == 0).for_each(|(_, gap)| _ = gap.junction.shape());
    }

    /// Gives where the road's junctions lie on its path.
    pub(crate) fn gaps(&self, road: &Carriageway) -> Legs {
        Legs::union(
            self.gaps.iter().flat_map(|(_, gap)| on_path(road, Leg::new(gap.own().ticks[0], gap.own().ticks[1]))),
            &road.curve.path,
        )
    }

    /// Gives the zones that `Road::APPROACH_ZONES` names.
    pub(crate) fn approaches(&self, road: &Carriageway) -> [Legs; 3] {
        let length = road.ticks(road.road.settings().approach).min(road.length());
        let of_ends = |ends: &[usize]| {
            let forks = self.gaps.iter().filter(|(_, gap)| gap.junction.arm_count() > 2).map(|(_, gap)| gap.own());
            let arms = forks.flat_map(|own| {
                ends.iter()
                    .filter(|&&end| own.arms[end].is_some())
                    .map(|&end| own.ticks[end] - length * (1 - end as Ticks))
            });
            Legs::union(arms.flat_map(|from| on_path(road, Leg::new(from, from + length))), &road.curve.path)
                .without(&self.gaps(road))
        };
        [of_ends(&[0, 1]), of_ends(&[0]), of_ends(&[1])]
    }
}

/// Gives the one or two parts of a leg that lie between the path's ends.
pub(super) fn on_path(road: &Carriageway, leg: Leg) -> impl Iterator<Item = Leg> + use<> {
    let length = road.length();
    let shifts = if road.lap().is_some() { -1..=1 } else { 0..=0 };
    let parts = shifts.map(move |laps| Leg {
        from: (leg.from + laps * length).max(0),
        to: (leg.to + laps * length).min(length),
        ..leg
    });
    parts.filter(|part| part.from < part.to)
}
