//! Roads that meet: what their tests share, and what must hold of every network.

mod awkward;
mod decks;
mod edits;
mod settings;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DVec2;
use splinelay_core::geometry::Contents;

use crate::lofts::outline;
use crate::support::*;
use crate::triangles::{plan, write_chunk};

const ASPHALT: Handle = 1;
const PAVEMENT: Handle = 2;

/// A road with a crown, and with a pavement on each side.
#[derive(Clone)]
struct Street {
    scene: Scene,
    name: String,
    lofts: Vec<Loft>,
    land: Land,
}

impl Street {
    /// All is in metres.
    fn with_widths(kind: PointType, positions: &[[f64; 3]], width: f64, pavement: f64) -> Self {
        let (half, outer) = (width * 50.0, width * 50.0 + pavement * 100.0);
        let mut lofts = vec![outline(&[[-half, 2.0], [0.0, 8.0], [half, 2.0]])];
        let sides = [[[-outer, 14.0], [-half, 14.0], [-half, 0.0]], [[half, 0.0], [half, 14.0], [outer, 14.0]]];
        lofts.extend(sides.iter().filter(|_| pavement > 0.0).map(|side| Loft { material: PAVEMENT, ..outline(side) }));
        let land = Land { road: Some(Road::default()), ..Land::default() };
        Self { scene: Scene::new(points(kind, positions)), name: format!("{positions:?}"), lofts, land }
    }

    fn new(positions: &[[f64; 3]]) -> Self {
        Self::with_widths(PointType::Smooth, positions, 7.0, 2.0)
    }

    fn flat(positions: &[[f64; 2]]) -> Self {
        Self::new(&positions.iter().map(|&[x, y]| [x, y, 0.0]).collect::<Vec<_>>())
    }

    /// Gives a ring round the origin, which runs as traffic that keeps right does.
    fn ring(radius: f64) -> Self {
        let mut street = Self::flat(&[[radius; 2]]);
        street.scene = circle(radius * 100.0, DVec3::X, DVec3::NEG_Y);
        street.scene.points.iter_mut().for_each(|point| point.position.y += radius * 100.0);
        street.road(|road| road.lanes.backward = 0)
    }

    fn road(mut self, change: impl FnOnce(&mut Road)) -> Self {
        change(self.land.road.as_mut().unwrap());
        self
    }

    fn apply(&self, spline: &mut Spline) {
        self.scene.apply(spline).unwrap();
        spline.set_lofts(self.lofts.clone()).unwrap();
        spline.set_land(self.land.clone()).unwrap();
        spline.set_name(&self.name);
    }
}

fn crossroads() -> Vec<Street> {
    vec![Street::flat(&[[-50.0, 0.0], [50.0, 0.0]]), Street::flat(&[[0.0, -50.0], [0.0, 50.0]])]
}

struct Town {
    level: Arc<Level>,
    splines: Vec<Spline>,
}

impl Town {
    fn new(streets: &[Street]) -> Self {
        Self::within(Level::new(&World::default(), None), streets)
    }

    fn within(level: Arc<Level>, streets: &[Street]) -> Self {
        let mut town = Self { level, splines: Vec::new() };
        streets.iter().for_each(|street| town.add(street));
        town.rebuild();
        town
    }

    fn add(&mut self, street: &Street) {
        let mut spline = Spline::new(&World::default());
        street.apply(&mut spline);
        spline.set_level(Some(self.level.clone())).unwrap();
        self.splines.push(spline);
    }

    /// Returns the ids of the splines that changed, and their new layouts.
    fn rebuild(&mut self) -> Vec<(u64, Result<Arc<Layout>>)> {
        let mut unlent: HashMap<_, _> = self.splines.iter_mut().map(|spline| (spline.id(), spline)).collect();
        let report = |results: &[Rebuilt]| results.iter().map(|result| (result.id, result.outcome.clone())).collect();
        self.level.rebuild(|id| unlent.remove(&id), None, &Threads(2), report).unwrap()
    }

    fn graph(&self) -> RoadGraph {
        self.level.roads().graph()
    }

    fn warnings(&self) -> Vec<&'static str> {
        self.splines.iter().flat_map(|spline| warnings(spline.layout())).collect()
    }

    fn pieces(&self) -> Vec<Placed> {
        self.splines.iter().flat_map(|spline| instances(spline.layout())).collect()
    }

    /// Gives the triangles of one material that are not upright.
    fn surface(&self, material: Handle) -> Cover {
        let mut cover = Cover::default();
        for geometry in self.splines.iter().map(|spline| plan(spline.layout(), Contents::Segments, None)) {
            for (index, chunk) in geometry.chunks().iter().enumerate() {
                for part in write_chunk(&geometry, index).iter().filter(|part| part.material == material) {
                    part.corners()
                        .for_each(|corners| cover.add(corners.map(|corner| part.positions[corner]), chunk.part));
                }
            }
        }
        cover
    }

    /// Gives all that a host can see, in no order of the splines.
    fn fingerprint(&self) -> Vec<String> {
        let triangles = [ASPHALT, PAVEMENT].into_iter().flat_map(|material| self.surface(material).triangles);
        let mut all: Vec<_> = triangles.map(|triangle| format!("{triangle:?}")).collect();
        all.extend(self.pieces().iter().map(|piece| format!("{:?}", (piece.position, piece.rotation))));
        let graph = self.graph();
        all.extend(graph.junctions.iter().map(|junction| format!("{:?}", (junction.id, &junction.rings))));
        all.extend(graph.lanes.iter().map(|lane| format!("{:?}", (lane.id, &lane.points, &lane.next))));
        all.sort();
        all
    }

    /// Checks what must hold of every network, and returns its graph.
    #[track_caller]
    fn check(&self, what: &str) -> RoadGraph {
        assert!(self.splines.iter().all(|spline| !spline.is_stale() && spline.layout().length() > 0.0), "{what}");
        let (asphalt, pavement, graph) = (self.surface(ASPHALT), self.surface(PAVEMENT), self.graph());
        assert!(graph.junctions.iter().all(|junction| !junction.is_plain), "{what}: a junction is plain");
        assert!(asphalt.triangles.iter().all(|(it, _)| area(it) > -1.0), "{what}: a triangle faces down");

        // Each carriageway is covered exactly once.
        for layout in self.splines.iter().map(Spline::layout) {
            for distance in (0..).map(|step| 5.3 + f64::from(step) * 71.3).take_while(|&at| at < layout.length() - 5.0)
            {
                let frame = layout.transform_at(distance).unwrap();
                for at in [-131.0, 0.77, 127.0].map(|side| frame.position + frame.rotation * DVec3::Y * side) {
                    assert_eq!(asphalt.heights(at).count(), 1, "{what}: the cover at {at}");
                }
            }
        }
        for (corners, _) in asphalt.triangles.iter().filter(|(corners, _)| is_plump(corners)) {
            assert_eq!(asphalt.heights(middle(corners)).count(), 1, "{what}: the cover at {}", middle(corners));
        }
        for at in pavement.triangles.iter().filter(|(corners, _)| is_plump(corners)).map(|(corners, _)| middle(corners))
        {
            assert_eq!(asphalt.heights(at).count(), 0, "{what}: a pavement is on a carriageway at {at}");
            assert_eq!(pavement.heights(at).count(), 1, "{what}: a pavement is doubled at {at}");
        }

        // A junction has the very vertices of each road's end.
        let vertices = |part: Part| -> HashSet<_> {
            let own = asphalt.triangles.iter().filter(|triangle| triangle.1 == part);
            own.flat_map(|triangle| triangle.0).map(|at| at.to_array().map(f64::to_bits)).collect()
        };
        let shared: Vec<_> = vertices(Part::Own)
            .intersection(&vertices(Part::Junction))
            .map(|at| DVec3::from(at.map(f64::from_bits)))
            .collect();
        for arm in graph.junctions.iter().flat_map(|junction| &junction.arms) {
            let layout = self.splines.iter().find(|spline| spline.id() == arm.spline).unwrap().layout();
            let cut = layout.transform_at(arm.distance).unwrap();
            let on_cut = shared
                .iter()
                .map(|&at| cut.rotation.inverse() * (at - cut.position))
                .filter(|at| at.x.abs() < 0.01 && at.length() < 700.0);
            assert!(on_cut.count() >= 3, "{what}: the seam at {}", cut.position);
        }

        for lane in &graph.lanes {
            assert!(
                lane.next
                    .iter()
                    .all(|&next| graph.lanes[next as usize].points[0].distance(lane.points[lane.points.len() - 1])
                        < 1e-3),
                "{what}"
            );
            assert!(lane.kind == LaneKind::Road || !lane.next.is_empty(), "{what}: a turn leads nowhere");
            for at in lane.points.array_windows().map(|[from, to]| from.lerp(*to, 0.47)) {
                assert!(
                    asphalt.heights(at).any(|height| (height - at.z).abs() < 8.0),
                    "{what}: a {:?} lane is off the road at {at}",
                    lane.kind
                );
            }
        }
        graph
    }
}

/// It is positive if the triangle faces up.
fn area([a, b, c]: &[DVec3; 3]) -> f64 {
    (*b - *a).cross(*c - *a).z / 2.0
}

/// Says whether a triangle's middle is well within it.
fn is_plump(corners @ [a, b, c]: &[DVec3; 3]) -> bool {
    area(corners) > 12.0 * a.distance(*b).max(b.distance(*c)).max(c.distance(*a))
}

fn middle([a, b, c]: &[DVec3; 3]) -> DVec3 {
    *a * 0.31 + *b * 0.33 + *c * 0.36
}

/// Triangles, sorted into squares of 4 m.
#[derive(Default)]
struct Cover {
    triangles: Vec<([DVec3; 3], Part)>,
    squares: HashMap<[i64; 2], Vec<usize>>,
}

impl Cover {
    fn square(at: DVec3) -> [i64; 2] {
        [at.x, at.y].map(|part| (part / 400.0).floor() as i64)
    }

    fn add(&mut self, corners: [DVec3; 3], part: Part) {
        let Bounds { min, max } = Bounds::around(corners);
        let [low, high] = [min, max].map(Self::square);
        for square in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| [x, y])) {
            self.squares.entry(square).or_default().push(self.triangles.len());
        }
        self.triangles.push((corners, part));
    }

    /// Gives the heights of the triangles that are over or under a place, and on its level.
    fn heights(&self, at: DVec3) -> impl Iterator<Item = f64> {
        let near = self.squares.get(&Self::square(at)).into_iter().flatten().map(|&index| self.triangles[index].0);
        near.filter_map(move |corners @ [a, b, c]| {
            let shares = [[at, b, c], [a, at, c], [a, b, at]].map(|part| area(&part) / area(&corners));
            let height = shares[0] * a.z + shares[1] * b.z + shares[2] * c.z;
            (shares.iter().all(|&share| share >= 0.0) && (height - at.z).abs() < 200.0).then_some(height)
        })
    }

    /// The place is in metres, at the height of zero.
    fn covers(&self, [x, y]: [f64; 2]) -> bool {
        self.heights(dvec3(x + 1e-4, y + 3e-5, 0.0) * 100.0).count() > 0
    }

    /// In square metres.
    fn area(&self) -> f64 {
        self.triangles.iter().map(|(corners, _)| area(corners)).sum::<f64>() / 1e4
    }
}

/// Gives the number of arms and of islands of each junction, in order.
fn census(graph: &RoadGraph) -> Vec<[usize; 2]> {
    let mut census: Vec<_> =
        graph.junctions.iter().map(|junction| [junction.arms.len(), junction.rings.len() - 1]).collect();
    census.sort_unstable();
    census
}

fn polar(metres: f64, degrees: f64) -> [f64; 2] {
    (DVec2::from_angle(degrees.to_radians()) * metres).into()
}
