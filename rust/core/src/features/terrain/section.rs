//! How wide a road is at a place, and how much room there is inside a tunnel, from the settings alone.
//!
//! The built surfaces cannot be asked, since they may stand on the very ground that the bed shapes.

use glam::{DVec2, DVec3};

use crate::base::memory::List;
use crate::curve::path::{Pose, Side, Ticks};
use crate::curve::{Curve, Drives, Legs};
use crate::model::settings::{Drive, Layer, Loft, Seat, SplineMode, Style};

/// In centimetres: the least that is taken to be clear in a tunnel. Anything lower is a rail or a kerb.
const LEAST_HEADROOM: f64 = 250.0;
/// In centimetres: the heights at which a tunnel's walls are looked for.
const WALL_PROBES: [f64; 3] = [30.0, 130.0, 230.0];

/// A steeper edge of a profile is a shoulder or a ditch, and a narrower run, in centimetres, is a marking.
const STEEPEST_CAMBER: f64 = 0.08;
const NARROWEST_SURFACE: f64 = 100.0;

/// A loft or a layer, as an outline across the path. X is to the right, and Y is up.
struct Outline {
    legs: Legs,
    offset: DVec2,
    scale: DVec2,
    /// This is the cosine and the sine of its roll.
    turn: DVec2,
    drives: Drives,
    /// Each has its own drives, and a flag that says that it lies at the road's own level.
    points: List<(DVec2, Drives, bool)>,
    is_loft: bool,
    is_closed: bool,
    uses_point_scale: bool,
    /// Of the outlines at a place, only those of the lowest rank make the road.
    rank: u8,
}

/// The room across the path at one place, in its frame.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub sides: [f64; 2],
    pub headroom: f64,
    /// This is how far the surface falls below the path, as at the edges of a camber.
    pub fall: f64,
}

pub(super) struct Outlines<'a> {
    curve: &'a Curve,
    list: List<Outline>,
}

impl<'a> Outlines<'a> {
    pub(super) fn new(curve: &'a Curve, style: &Style) -> Self {
        let drives = |drives: &[Drive]| Drives::new(drives, &style.channels, &mut List::new());
        let of_loft = |loft: &Loft| {
            // A skirt or a pier that feels for the ground is no part of the road.
            let is_seated =
                |name: &str| loft.groups.iter().any(|group| group.name == name && group.seat != Seat::Spline);
            let (sine, cosine) = libm::sincos(-loft.roll.to_radians());
            Outline {
                legs: curve.zones.filter(&loft.sections.zones, &curve.path),
                offset: loft.offset,
                scale: loft.scale,
                turn: DVec2::new(cosine, sine),
                drives: drives(&loft.drives),
                points: loft
                    .profile
                    .iter()
                    .map(|it| (it.position, drives(&it.drives), !is_seated(&it.group)))
                    .collect(),
                is_loft: true,
                is_closed: loft.closed,
                uses_point_scale: loft.use_point_scale,
                rank: 0,
            }
        };
        let of_layer = |layer: &Layer| {
            let across = |at: DVec3| DVec2::new(at.y, at.z);
            let corners = layer.meshes().flat_map(|mesh| [mesh.bounds.min, mesh.bounds.max]).map(across);
            let is_road = layer.is_bent(style.settings.mode) && layer.ground.is_none();
            Outline {
                legs: curve.zones.filter(&layer.sections.zones, &curve.path),
                offset: across(layer.offset),
                scale: across(layer.scale),
                turn: DVec2::X,
                drives: drives(&layer.drives),
                points: corners.map(|corner| (corner, Drives::default(), true)).collect(),
                is_loft: false,
                is_closed: false,
                uses_point_scale: layer.use_point_scale,
                rank: u8::from(!is_road),
            }
        };
        let layers = style.layers.iter().filter(|layer| layer.link.is_none()).map(of_layer);
        let mut list: List<_> = style.lofts.iter().map(|loft| of_loft(loft)).chain(layers).collect();
        list.retain(|outline| {
            style.settings.mode != SplineMode::SplineOnly && outline.points.iter().any(|point| point.2)
        });
        Self { curve, list }
    }

    /// Gives the places at which some outline starts or stops, in order.
    pub(super) fn edges(&self) -> List<Ticks> {
        let legs = self.list.iter().flat_map(|outline| outline.legs.iter());
        let mut edges: List<_> = legs.flat_map(|leg| [leg.from, leg.to]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Gives the indices of the outlines that make the road at a place.
    pub(super) fn present(&self, at: Ticks, present: &mut List<usize>) {
        let holds = |legs: &Legs| legs.get(legs.partition_point(|leg| leg.to <= at)).is_some_and(|leg| leg.from <= at);
        present.clear();
        present.extend((0..self.list.len()).filter(|&index| holds(&self.list[index].legs)));
        let rank = present.iter().map(|&index| self.list[index].rank).min();
        present.retain(|&index| Some(self.list[index].rank) == rank);
    }

    /// Gives the channels that some outline reads, each once.
    pub(super) fn channels(&self) -> List<usize> {
        let of_points = self.list.iter().flat_map(|outline| outline.points.iter().map(|point| &point.1));
        let all = of_points.chain(self.list.iter().map(|outline| &outline.drives));
        let mut channels: List<_> = all.flat_map(Drives::channels).collect();
        channels.sort_unstable();
        channels.dedup();
        channels
    }

    /// Gives an outline's points at a place, each with its flag.
    fn points(&self, index: usize, (at, side): (Ticks, Side), pose: &Pose) -> impl Iterator<Item = (DVec2, bool)> {
        let (outline, across) = (&self.list[index], |vector: DVec3| DVec2::new(vector.y, vector.z));
        let whole = outline.drives.at(&self.curve.channels, at, side);
        let scale =
            outline.scale * across(whole.scale * if outline.uses_point_scale { pose.scale } else { DVec3::ONE });
        outline.points.iter().map(move |(point, drives, is_level)| {
            let own = drives.at(&self.curve.channels, at, side);
            let point = (*point * across(own.scale) + across(own.offset)) * scale;
            (outline.offset + across(whole.offset) + outline.turn.rotate(point), *is_level)
        })
    }

    /// Gives all that the `present` outlines take up.
    pub(super) fn outside(&self, present: &[usize], at: (Ticks, Side), pose: &Pose) -> Section {
        let points = present.iter().flat_map(|&index| self.points(index, at, pose)).filter(|point| point.1);
        let bounds = points.map(|(point, _)| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [min, max] = bounds.unwrap_or_default();
        Section { sides: [min.x, max.x], headroom: max.y.max(LEAST_HEADROOM), fall: self.fall(present, at, pose) }
    }

    /// Gives how far below the path the topmost surface gets, as far to each side as it goes on gently from the centre line.
    pub(super) fn fall(&self, present: &[usize], at: (Ticks, Side), pose: &Pose) -> f64 {
        let is_gentle = |[from, to]: &[(DVec2, bool); 2]| {
            from.1 && to.1 && (to.0.y - from.0.y).abs() < STEEPEST_CAMBER * (to.0.x - from.0.x)
        };
        let mut surface = None;
        for &index in present.iter().filter(|&&index| self.list[index].is_loft) {
            let points: List<_> = self.points(index, at, pose).collect();
            let runs = points.chunk_by(|from, to| is_gentle(&[*from, *to]));
            for run in runs.filter(|run| {
                run[0].0.x <= 0.0
                    && run[run.len() - 1].0.x >= 0.0
                    && run[run.len() - 1].0.x - run[0].0.x > NARROWEST_SURFACE
            }) {
                let heights = || run.iter().map(|point| point.0.y);
                let [lowest, highest] = [heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max)];
                if highest < LEAST_HEADROOM {
                    surface = surface.filter(|&(top, _)| top >= highest).or(Some((highest, lowest)));
                }
            }
        }
        surface.map_or(0.0, |(_, lowest)| (-lowest).max(0.0))
    }

    /// Gives the box that holds the room inside the `present` outlines, as rays from the path find it.
    pub(super) fn inside(&self, present: &[usize], at: (Ticks, Side), pose: &Pose) -> Section {
        let mut edges = List::new();
        for &index in present.iter().filter(|&&index| self.list[index].points.len() > 2) {
            let points: List<_> = self.points(index, at, pose).map(|point| point.0).collect();
            edges.extend(points.array_windows().copied());
            edges.extend(self.list[index].is_closed.then(|| [points[points.len() - 1], points[0]]));
        }
        let cast = |origin: DVec2, direction: DVec2| {
            let hits = edges.iter().filter_map(|&[from, to]| {
                let (edge, way) = (to - from, from - origin);
                let [reach, share] = [edge, direction].map(|other| way.perp_dot(other) / direction.perp_dot(edge));
                (reach >= 0.0 && (0.0..=1.0).contains(&share)).then_some(reach)
            });
            hits.reduce(f64::min)
        };
        let outside = self.outside(present, at, pose);
        let Some(above) = cast(DVec2::Y * LEAST_HEADROOM, DVec2::Y) else { return outside };
        let wall = |sign: f64| {
            WALL_PROBES.into_iter().filter_map(|height| cast(DVec2::Y * height, DVec2::X * sign)).reduce(f64::max)
        };
        let sides = [wall(-1.0).map_or(outside.sides[0], |reach| -reach), wall(1.0).unwrap_or(outside.sides[1])];
        Section { sides, headroom: LEAST_HEADROOM + above, fall: 0.0 }
    }
}
