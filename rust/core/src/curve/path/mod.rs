//! Fit: from points to a path, which gives the position, frame and scale at a distance.

mod corners;
pub(crate) mod cubic;
mod dips;
mod fit;
mod frame;
mod leaf;
mod lookup;
mod nearest;
mod orient;
mod points;
mod refit;
mod sample;
mod shape;
mod stretch;
mod warp;

use std::ops::Add;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub(crate) use corners::{CORNER, Corner, Corners, MITRE_LIMIT, Shear};
pub(crate) use dips::dips;
pub(crate) use frame::{Frame, Frames};
use glam::DVec3;
use leaf::{Leaf, Steering};
pub(crate) use lookup::Lookup;
pub(crate) use points::{Incoming, Points};
pub(crate) use refit::Refitter;
pub(crate) use sample::{LeafLanes, Pose, Poses, Sampler, Samples};
pub(crate) use shape::{SpanShape, is_repeat, span_shapes};
pub(crate) use stretch::{Place, PointUse, Side, Stretch};

use crate::base::hash::IdMap;
use crate::base::memory::{List, ShortList};
use crate::base::rope::{Rope, Summed};
use crate::model::settings::{Blend, DistanceMode, Orientation, SplineSettings};

/// A distance in units of 2^-32 cm. Sums of these are exact, so an edit shifts later spans without changing a bit.
pub(crate) type Ticks = i64;

/// A path is searched for a point this many times before it makes a table of them.
const FEW_SEARCHES: u32 = 32;

const TICKS_PER_CENTIMETRE: f64 = 4_294_967_296.0;

/// Distances this close, in centimetres, are one place: at a corner, at a range's end, or in counting steps.
pub(crate) const SAME_PLACE: f64 = 1e-6;

/// The ends of intervals that are closer than this, 0.01 cm, are one.
pub(crate) const SLIVER: Ticks = (crate::base::limits::MIN_STEP * TICKS_PER_CENTIMETRE) as Ticks;

#[inline]
pub(crate) fn to_ticks(distance: f64) -> Ticks {
    (distance * TICKS_PER_CENTIMETRE + 0.5_f64.copysign(distance)) as Ticks
}

#[inline]
pub(crate) fn to_distance(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_CENTIMETRE
}

/// The settings that the fit depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PathSettings {
    pub closed: bool,
    pub distance: DistanceMode,
    pub distance_scale: DVec3,
    pub orientation: Orientation,
    pub blend: Blend,
}

impl From<&SplineSettings> for PathSettings {
    fn from(&SplineSettings { closed, distance, distance_scale, orientation, blend, .. }: &SplineSettings) -> Self {
        Self { closed, distance, distance_scale, orientation, blend }
    }
}

/// How many items at each end of a list an edit has left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kept {
    pub head: usize,
    pub tail: usize,
}

impl Kept {
    pub(crate) const NOTHING: Self = Self { head: 0, tail: 0 };
}

/// The path from one point to the next. One of no length has no leaves.
#[derive(Clone, Default)]
pub(crate) struct Span {
    /// New whenever anything else here is.
    pub serial: u64,
    pub shape: SpanShape,
    /// A road's spans seldom have more than four, which then need no second trip to memory.
    leaves: ShortList<Leaf, 4>,
    /// One for each leaf, up to the last that needs one. Most spans have none.
    steerings: List<Steering>,
    reverses: bool,
}

impl Span {
    #[inline]
    pub(crate) fn length(&self) -> Ticks {
        self.leaves.last().map_or(0, |last| last.end)
    }

    #[inline]
    fn leaf_start(&self, index: usize) -> Ticks {
        index.checked_sub(1).map_or(0, |previous| self.leaves[previous].end)
    }

    fn steering(&self, leaf: usize) -> &Steering {
        self.steerings.get(leaf).unwrap_or(&Steering::NONE)
    }

    fn is_transported(&self) -> bool {
        self.steerings.iter().any(|steering| steering.reference.is_some())
    }

    /// The directions in which the span starts and ends.
    pub(crate) fn directions(&self) -> Option<[DVec3; 2]> {
        Some([self.entry()?, self.exit()?])
    }

    /// Says whether its first point has an id that someone chose, and not a hash of a position. An engine keeps the
    /// hashes of a scene that it imports, and must get that scene's layout although its floats move the points a little.
    pub(crate) fn has_chosen_id(&self) -> bool {
        const LOWEST_HASH: u64 = 1 << 53;
        let id = self.shape.start_id;
        id < LOWEST_HASH && id != points::id_from_position(self.shape.position.0[0])
    }

    fn entry(&self) -> Option<DVec3> {
        Some(self.leaves.first()?.forward(&self.shape, self.steering(0), -1.0))
    }

    fn exit(&self) -> Option<DVec3> {
        Some(self.leaves.last()?.forward(&self.shape, self.steering(self.leaves.len() - 1), 1.0))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpanSum {
    pub length: Ticks,
    pub bytes: u64,
    /// The numbers of spans that have a transported leaf, that double back, and that have a negative scale.
    pub transported: u32,
    pub reversing: u32,
    pub mirroring: u32,
}

impl Add for SpanSum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            length: self.length.saturating_add(other.length),
            bytes: self.bytes + other.bytes,
            transported: self.transported + other.transported,
            reversing: self.reversing + other.reversing,
            mirroring: self.mirroring + other.mirroring,
        }
    }
}

impl Summed for Span {
    type Sum = SpanSum;

    fn sum(&self) -> SpanSum {
        let spilled = if self.leaves.len() > self.leaves.inline_size() { size_of_val(&self.leaves[..]) } else { 0 };
        SpanSum {
            length: self.length(),
            bytes: (size_of::<Self>() + spilled + size_of_val(&self.steerings[..])) as u64,
            transported: self.is_transported().into(),
            reversing: self.reverses.into(),
            mirroring: self.shape.may_mirror().into(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Path {
    pub settings: PathSettings,
    pub spans: Rope<Span>,
    /// This counts the searches for a point by its id. After a few, a table of all the ids takes less time.
    point_searches: AtomicU32,
    span_by_id: OnceLock<Box<IdMap<usize>>>,
}

impl Path {
    pub(crate) fn length(&self) -> Ticks {
        self.spans.total().length
    }

    /// Gives a copy that shares its spans.
    pub(crate) fn share(&self) -> Self {
        let mut copy = Self { settings: self.settings, ..Self::default() };
        copy.spans.splice_from(&self.spans, 0..0, std::iter::empty(), &mut Default::default());
        copy
    }

    /// `None` if the path has no length.
    #[inline]
    pub(crate) fn whole(&self) -> Option<Stretch<'_>> {
        (self.length() > 0).then(|| Stretch::new(self, 0, self.length()))
    }

    pub(crate) fn distance_of_point(&self, id: u64) -> Option<Ticks> {
        let mut ids = self.spans.iter().map(|span| span.shape.start_id);
        let index = if self.span_by_id.get().is_none() && self.point_searches.fetch_add(1, Relaxed) < FEW_SEARCHES {
            ids.position(|own| own == id)
        } else {
            let table = || {
                let mut table = IdMap::default();
                ids.zip(0..).for_each(|(own, index)| _ = table.entry(own).or_insert(index));
                Box::new(table)
            };
            self.span_by_id.get_or_init(table).get(&id).copied()
        };
        match index {
            Some(index) => Some(self.spans.before(index).length),
            None => (self.spans.get(self.spans.len().checked_sub(1)?).shape.end_id == id).then(|| self.length()),
        }
    }
}
