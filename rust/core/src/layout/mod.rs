//! The immutable result of a rebuild, and what changed since the one before.
//!
//! It is stored by layer, section and run, which is how edits share it. Groups are an index over that, made when they
//! are first read, so a host that reads only the changes does no work for the rest.

mod builder;
mod changes;
mod drafts;
mod groups;
mod placing;
mod queries;
mod run;
mod troubles;

use std::ops::Add;
use std::sync::{Arc, OnceLock};

pub(crate) use builder::{Builder, Edits, Inputs};
pub(crate) use changes::ChangeLog;
pub use changes::{Change, ChangeKind};
use glam::DVec3;
pub use groups::Group;
use groups::{GroupIndex, GroupTable};
use parking_lot::Mutex;
pub use queries::Sample;
pub(crate) use run::{GroupKey, RunData, SpareRuns};

use crate::geometry::{Chunks, Workspace};
use crate::level::{Corridor, Interests};
use crate::memory::List;
use crate::path::{Lookup, Path, to_distance};
use crate::place::{Instance, Segment};
use crate::plan::{PieceKind, Pieces, Planned, Recipe, SectionPlan};
use crate::rope::{Rope, Summed};
use crate::settings::{Role, SplineSettings, Station, check};
use crate::site::{Beneath, Channels, Zones};
use crate::warning::Warnings;
use crate::{Bounds, Error, Result, Warning, WorldSettings, loft};

/// Everything that it returns is local to the spline, in the host's axes and units.
#[derive(Default)]
pub struct Layout {
    pub(crate) world: WorldSettings,
    /// Only a layout that has never been filled lacks it.
    pub(crate) workspace: Option<Arc<Workspace>>,
    /// Tells one spline's layouts from another's.
    pub(crate) spline_serial: u64,
    revision: u64,
    /// New unless the rebuild had nothing to do.
    pub(crate) content_serial: u64,
    /// In our axes.
    pub(crate) settings: SplineSettings,
    pub(crate) path: Path,
    pub(crate) zones: Zones,
    pub(crate) channels: Channels,
    pub(crate) corridor: Option<Arc<Corridor>>,
    /// What it read of its level, and a hash of that as it was.
    pub(crate) interests: Interests,
    pub(crate) surroundings: u64,
    lookup: Lookup,
    area: OnceLock<Bounds>,
    extent: OnceLock<Bounds>,
    /// What rays can hit of it, planned once for all the splines that land on it.
    pub(crate) solid: OnceLock<Arc<Chunks>>,
    bytes: u64,
    pub(crate) lofts: List<loft::Track>,
    pub(crate) tracks: List<Track>,
    changes: List<Change>,
    changed_groups: GroupTable,
    group_count: usize,
    warnings: Warnings,
    index: OnceLock<GroupIndex>,
    /// The buffers for `index`, from the last time that this object was a layout.
    spare_index: Mutex<GroupIndex>,
}

/// The pieces of one layer or actor row.
pub(crate) struct Track {
    pub recipe: Arc<Recipe>,
    pub sections: Rope<Section>,
    /// No zone or gap cuts it.
    is_whole: bool,
    beneath: Option<Beneath>,
}

#[derive(Default)]
pub(crate) struct Section {
    pub plan: SectionPlan,
    pub pieces: Pieces,
    /// A hash of all that its pieces depend on, but for the ground.
    basis: u64,
    /// A hash of all that its runs depend on.
    signature: u64,
    bytes: u64,
    /// By tile, and then by first piece.
    pub runs: List<Arc<RunData>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SectionSum {
    pub spans: usize,
    count: u64,
    wanted: u64,
    bytes: u64,
    /// Sections that have something to warn of.
    troubled: u32,
}

impl Add for SectionSum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            spans: self.spans + other.spans,
            count: self.count + other.count,
            wanted: self.wanted + other.wanted,
            bytes: self.bytes + other.bytes,
            troubled: self.troubled + other.troubled,
        }
    }
}

impl Summed for Section {
    type Sum = SectionSum;

    fn sum(&self) -> SectionSum {
        SectionSum {
            spans: self.plan.span_count,
            count: self.pieces.count.into(),
            wanted: self.pieces.wanted,
            bytes: self.bytes,
            troubled: self.pieces.table.as_ref().is_some_and(|table| table.has_trouble()).into(),
        }
    }
}

/// Where a run is in a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct RunAddress {
    track: u32,
    section: u32,
    run: u32,
}

/// Pieces of one group and section, from at most 200 m of the spline, in order of ordinal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run<'a> {
    pub id: u64,
    pub group_id: u64,
    /// The layout's revision when the pieces last changed.
    pub revision: u64,
    /// What the section starts at: a point's id, a number for a zone's or gap's edge, or zero for the spline's start
    /// in a layer that never restarts.
    pub section: u64,
    pub role: Role,
    pub origin: DVec3,
    pub bounds: Bounds,
    /// Where along the spline the pieces' distances count from. In a section that crosses the seam, they go on
    /// past the spline's length.
    pub distance: f64,
    /// A piece's index along the whole spline is this plus its ordinal.
    pub first_index: u32,
    /// Also actors. One of the two lists is empty.
    pub instances: &'a [Instance],
    pub segments: &'a [Segment],
    /// The group's `custom_data_count` floats for each piece.
    pub custom_data: &'a [f32],
    /// One for each actor.
    pub seeds: &'a [u32],
}

/// Where a zone lies. On a closed spline, `to` is past the length if it crosses the seam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneStretch {
    pub zone: usize,
    /// Which of the zone's ranges it is; `None` if its rule found it.
    pub range: Option<usize>,
    /// With the zone's `grow`.
    pub from: f64,
    pub to: f64,
}

impl Layout {
    /// How many rebuilds of the spline had succeeded, this one included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn length(&self) -> f64 {
        self.world.space().length_to_host(to_distance(self.path.length()))
    }

    pub fn warnings(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        self.warnings.iter()
    }

    /// In order of zone.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = ZoneStretch> {
        let distance = |ticks| self.world.space().length_to_host(to_distance(ticks));
        self.zones.stretches.iter().map(move |stretch| ZoneStretch {
            zone: stretch.zone,
            range: stretch.range,
            from: distance(stretch.leg.from),
            to: distance(stretch.leg.to),
        })
    }

    /// What it was charged against the memory budget.
    pub fn byte_count(&self) -> u64 {
        self.bytes
    }

    /// Where a station is, which may be past an end. Like all stations, it is in our axes and units.
    pub fn station_distance(&self, station: Station) -> Result<f64> {
        station.check("station")?;
        self.path.whole().ok_or_else(no_length)?;
        let missing = |id| Error::invalid("station", format!("the spline has no point with the id {id}"));
        Ok(self.world.space().length_to_host(to_distance(crate::site::locate(station, &self.path).map_err(missing)?)))
    }

    /// The distance along the spline of the place that is nearest to `position`.
    pub fn nearest_distance(&self, position: DVec3) -> Result<f64> {
        let space = self.world.space();
        check::position("position", space.position_from_host(position))?;
        let ticks = self.path.nearest(space.position_from_host(position)).ok_or_else(no_length)?;
        Ok(space.length_to_host(to_distance(ticks)))
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        self.workspace.as_ref().expect("a spline's layouts have its world's workspace")
    }

    /// The world's up, local to the spline.
    pub(crate) fn up(&self) -> DVec3 {
        self.settings.transform.local_up()
    }

    /// Holds the path, in the world.
    pub(crate) fn area(&self) -> Bounds {
        let hulls = || self.path.spans.iter().flat_map(|span| span.shape.position.hull());
        *self.area.get_or_init(|| Bounds::around(hulls()).transformed(&self.settings.transform))
    }

    /// Where in the world its rays may hit other splines: those of a lower `order` whose extent overlaps this.
    pub fn lands_within(&self) -> Option<Bounds> {
        self.interests.lands_within
    }

    /// Holds all that it makes, in the world and in our axes, with much room to spare. The layout must be finished.
    pub fn extent(&self) -> Bounds {
        *self.extent.get_or_init(|| {
            let runs = self.tracks.iter().flat_map(|track| track.sections.iter()).flat_map(|section| &section.runs);
            // Baked pieces may stray from a run's bounds, at a mitre or on a path that no segment can follow.
            let runs = runs
                .map(|run| self.world.space().bounds_from_host(&run.bounds))
                .map(|bounds| bounds.grown(bounds.size().length()));
            let lofts = self
                .lofts
                .iter()
                .flat_map(|track| (0..track.tile_count()).map(|tile| loft::Tile::new(track, tile).bounds()));
            let all = runs.chain(lofts).filter(|bounds| *bounds != Bounds::EMPTY).reduce(|all, one| all.union(&one));
            all.map_or(Bounds::EMPTY, |all| all.transformed(&self.settings.transform).grown(1.0))
        })
    }

    /// `first_span` is the number of spans that the sections before it have.
    pub(crate) fn planned<'a>(&'a self, recipe: &'a Recipe, section: &'a Section, first_span: usize) -> Planned<'a> {
        Planned::new(self, recipe, &section.plan, self.path.spans.before(first_span).length, &section.pieces)
    }

    fn run_at(&self, address: RunAddress) -> Run<'_> {
        let Track { sections, recipe, .. } = &self.tracks[address.track as usize];
        let (section, before) = (sections.get(address.section as usize), sections.before(address.section as usize));
        let run = &section.runs[address.run as usize];
        let start = section.plan.start(self.path.spans.before(before.spans).length);
        let distance = to_distance(start + run.lead(&section.plan)) + run.base_distance;
        let is_actor = recipe.rules.stepping.kind == PieceKind::Actor;
        Run {
            id: run.id,
            group_id: run.group.id,
            revision: run.revision,
            section: section.plan.anchor,
            origin: run.origin,
            bounds: run.bounds,
            distance: self.world.space().length_to_host(distance),
            first_index: before.count as u32,
            instances: run.instances(),
            segments: run.segments(),
            role: run.role,
            custom_data: if is_actor { &[] } else { bytemuck::cast_slice(&run.extras) },
            seeds: if is_actor { &run.extras } else { &[] },
        }
    }
}

#[cold]
fn no_length() -> Error {
    Error::invalid("layout", "the spline has no length")
}
