//! Geometry: from a tile of placed pieces to triangles and slabs.

mod bent;
mod bow;
mod caps;
mod chunk;
mod deform;
mod folds;
mod form;
mod measure;
mod piers;
mod rings;
mod shape;
mod sink;
mod slabs;
mod slice;
mod solids;
mod swing;
mod write;

pub(super) use chunk::PieceTile;

use crate::Segment;
use crate::base::pool::Idle;
use crate::context::Contents;

/// The working memory for planning and writing bent pieces, which all the layouts of a world share.
#[derive(Default)]
pub(crate) struct Workspace {
    gauges: Idle<measure::Gauge>,
    queues: Idle<write::RingQueue>,
}

impl Contents {
    pub(super) fn takes(self, segment: &Segment) -> bool {
        self != Self::Flagged || segment.needs_baking != 0
    }
}
