//! A surface's triangles: its rings, and as many vertices between them as its heights need.
//!
//! The whole surface is one mesh, so it has no vertex on another triangle's edge. Each round probes the new edges
//! and triangles, and makes a vertex of each probe that is too far from the true height.

use glam::{DVec2, DVec3};

use super::border::MOST_STEP;
use super::ground_plan::{GroundPlan, rings_of};
use crate::base::filling::{Filling, lattice_within};
use crate::base::hash::{IdMap, IdSet, hash};
use crate::base::memory::List;
use crate::base::{jobs, plan};
use crate::context::{BuildContext, Contact, Misses, Outline, Region, Tracer};
use crate::model::settings::Fill;
use crate::{Error, Result};

/// In centimetres: how far apart the first vertices are on a plane, on a curved surface, and on the ground.
const STEPS: [f64; 3] = [5000.0, 1200.0, 400.0];
/// In centimetres: no edge is split into shorter ones. The crest of a bank of 35° stands less than the default lift
/// above an edge of twice this length.
const SHORTEST_EDGE: f64 = 5.0;
/// In centimetres: a loft's edge need not be on the ground, so the surface is left to slope to it over this width.
const APRON: f64 = 50.0;
const MOST_ROUNDS: usize = 14;
/// In centimetres: a road that is farther above or below the surface is a bridge or a tunnel.
const HEADROOM: f64 = 250.0;
/// This is what a vertex is charged against the memory budget, with the work on it.
const VERTEX_BYTES: f64 = 600.0;

pub(super) struct Paver<'a> {
    pub context: BuildContext<'a>,
    pub index: usize,
    pub plan: &'a GroundPlan,
    /// A surface on the ground has this, with the height that its rays count from.
    pub ground: Option<(&'a Tracer<'a>, f64)>,
    pub misses: Misses,
    /// These are the places without ground. No number of vertices would follow the step down to them.
    pub adrift: IdSet,
}

/// A vertex of a ring.
#[derive(Clone, Copy)]
struct Knot {
    position: DVec3,
    /// It is a loft's vertex too.
    is_shared: bool,
    /// The edge that starts at it is as short as it need be.
    is_settled: bool,
}

fn key(place: DVec2) -> u64 {
    hash(place.to_array().map(f64::to_bits))
}

impl Paver<'_> {
    fn fill(&self) -> &Fill {
        &self.context.style.fills[self.index]
    }

    /// Gives the rings, and the triangles within them.
    pub(super) fn pave(&mut self) -> Result<(List<List<DVec3>>, Filling)> {
        let is_curved = self.ground.is_some() || !self.plan.outline.is_planar();
        let step = STEPS[usize::from(is_curved) + usize::from(self.ground.is_some())];
        let mut knots = self.rings()?;
        let region = Region::new(knots.iter().map(|ring| ring.iter().map(|knot| knot.position.truncate()).collect()));
        self.afford(region.area() / (0.866 * step * step) + 2.0 * region.perimeter() / step)?;
        self.refine_rings(&mut knots, step)?;
        let rings: List<List<_>> = knots.iter().map(|ring| ring.iter().map(|knot| knot.position).collect()).collect();

        let mut places = lattice_within(region.edges.iter().copied(), DVec2::ZERO, step);
        places.retain(|&place| !region.is_near(place, 0.35 * step));
        let mut inner = self.lifted(&places)?;
        let border = if self.plan.shared.is_empty() { SHORTEST_EDGE } else { APRON };
        let (mut filling, mut probed) = (Filling::new(&rings, &inner), IdSet::default());
        for _ in (0..MOST_ROUNDS).take_while(|_| is_curved) {
            jobs::check_cancelled(self.context.executor)?;
            let mut probes = List::new();
            for corners in &filling.triangles {
                let corners @ [a, b, c] = corners.map(|corner| filling.positions[corner as usize]);
                if corners.iter().any(|&corner| self.is_adrift(corner)) {
                    continue;
                }
                let is_long = |[from, to]: &[DVec3; 2]| (*to - *from).truncate().length() > 2.0 * SHORTEST_EDGE;
                let long = plan::edges(&corners).filter(is_long);
                let center = (a + b + c) / 3.0;
                let within = [center, center.midpoint(a), center.midpoint(b), center.midpoint(c)];
                let middles = long.clone().map(|[from, to]| from.midpoint(to));
                let middles = middles.chain(within.into_iter().take([0, 0, 4, 4][long.count()]));
                probes.extend(
                    middles.filter(|probe| {
                        probed.insert(key(probe.truncate())) && !region.is_near(probe.truncate(), border)
                    }),
                );
            }
            let found = self.lifted(&probes.iter().map(|probe| probe.truncate()).collect::<List<_>>())?;
            let count = inner.len();
            inner.extend(
                found.iter().zip(&probes).filter(|(found, probe)| self.strays(**found, probe.z)).map(|pair| *pair.0),
            );
            if inner.len() == count {
                break;
            }
            self.afford(inner.len() as f64)?;
            filling = Filling::new(&rings, &inner);
        }
        Ok((rings, filling))
    }

    /// A crease of the ground may stray farther between probes than at one, and each way has half the tolerance.
    /// Ground that comes through shows far more than a gap under the surface, so it gets less of that.
    fn strays(&self, found: DVec3, drawn: f64) -> bool {
        !(-0.3..=0.15).contains(&((found.z - drawn) / self.fill().tolerance)) && !self.is_adrift(found)
    }

    fn is_adrift(&self, position: DVec3) -> bool {
        self.adrift.contains(&key(position.truncate()))
    }

    fn afford(&self, vertices: f64) -> Result<()> {
        let afforded = self.context.curve.world.afford(
            (vertices * VERTEX_BYTES) as u64,
            "the surface",
            "use a smaller area or a larger `tolerance`",
        );
        afforded.map_err(|error| Error { field: format!("fills[{}]", self.index), ..error })
    }

    /// Gives each place with the surface's true height.
    fn lifted(&mut self, places: &[DVec2]) -> Result<List<DVec3>> {
        let (plan, fill) = (self.plan, self.fill());
        let between = |place: DVec2| place.extend(plan.outline.height(place) + plan.lift);
        let Some((tracer, top)) = self.ground else { return Ok(places.iter().copied().map(between).collect()) };
        let starts: List<_> = places.iter().map(|place| plan.view.local(place.extend(top))).collect();
        let (mut footings, lift) = (List::new(), fill.offset.z + fill.tolerance / 2.0);
        tracer.cast(&starts, false, &mut footings)?;
        self.misses.add(tracer.miss_counter().count(&footings, |_| 0.0), |at| at);
        let missed = places.iter().zip(&footings).filter(|(_, footing)| footing.contact != Contact::Hit);
        self.adrift.extend(missed.map(|(&place, _)| key(place)));
        let landed = places.iter().zip(starts).zip(footings).map(|((&place, start), footing)| match footing.contact {
            Contact::Hit => place.extend(top + (footing.height - start.dot(tracer.up)) * tracer.up.z + lift),
            _ => between(place),
        });
        Ok(landed.collect())
    }

    /// Gives what the inset, the holes and the roads leave of the outline.
    fn rings(&mut self) -> Result<List<List<Knot>>> {
        let (plan, inset) = (self.plan, self.fill().inset);
        let mut boolean = plan.less_holes();
        plan.outline
            .plan_rings()
            .filter(|_| plan.inset > 0.0)
            .for_each(|ring| boolean.subtract_margin(&ring, plan.inset));
        for mut ring in plan.holes.iter().flat_map(Outline::plan_rings).filter(|_| inset > 0.0) {
            ring.reverse();
            boolean.subtract_margin(&ring, inset);
        }

        // A road is compared with the surface where it is nearest to the inside of the outline.
        let (drawn, mut roads, mut places) = (Region::new(plan.outline.plan_rings()), List::new(), List::new());
        for patch in plan.roads.iter().filter(|patch| patch.polygon.len() > 2) {
            let middle = patch.polygon.iter().sum::<DVec2>() / patch.polygon.len() as f64;
            let mut nearest = (drawn.depth(middle, 1.0) > 0.0).then_some(middle);
            drawn.for_each_edge(&plan::box_of(patch.polygon.iter().copied(), 1.0), |edge @ [from, to]| {
                let place = from.lerp(to, plan::share_along(edge, middle).clamp(0.0, 1.0));
                nearest = nearest.filter(|other| other.distance(middle) <= place.distance(middle)).or(Some(place));
            });
            roads.extend(nearest.map(|_| patch));
            places.extend(nearest);
        }
        let (misses, surface) = (self.misses, self.lifted(&places)?);
        self.misses = misses;
        let is_level = |(patch, at): &(&crate::context::Patch, DVec3)| {
            patch.is_grounded || (patch.height(at.truncate()) - at.z).abs() <= HEADROOM
        };
        roads
            .into_iter()
            .zip(surface)
            .filter(is_level)
            .for_each(|(patch, _)| boolean.subtract(patch.polygon.iter().copied()));

        // The vertices that were given keep their very places.
        let lattice = boolean.lattice();
        let given =
            plan.holes.iter().chain([&plan.outline]).flat_map(Outline::rings).flatten().map(|&vertex| (vertex, false));
        let given = given.chain(plan.shared.iter().map(|&vertex| (vertex, true)));
        let given: IdMap<_> = given.map(|known| (lattice.key(known.0.truncate()), known)).collect();
        let rings = rings_of(&boolean, self.index)?;
        let known = |place: &DVec2| given.get(&lattice.key(*place)).copied().unwrap_or((place.extend(0.0), false));
        let mut lifted = self
            .lifted(&rings.iter().flatten().map(|place| known(place).0.truncate()).collect::<List<_>>())?
            .into_iter();
        let mut knot = |place: &DVec2| {
            let ((own, is_lofts), position) = (known(place), lifted.next().unwrap_or_default());
            let is_shared = is_lofts && (own.z - position.z).abs() <= MOST_STEP;
            Knot { position: if is_shared { own } else { position }, is_shared, is_settled: false }
        };
        Ok(rings.iter().map(|ring| ring.iter().map(&mut knot).collect()).collect())
    }

    /// Halves each edge that is longer than `step` or strays, unless it is a loft's.
    fn refine_rings(&mut self, rings: &mut [List<Knot>], step: f64) -> Result<()> {
        let length = |[from, to]: &[Knot; 2]| (to.position - from.position).truncate().length();
        let is_open = |edge @ [from, to]: &[Knot; 2]| {
            !(from.is_settled || (from.is_shared && to.is_shared)) && length(edge) > 2.0 * SHORTEST_EDGE
        };
        let middle = |[from, to]: &[Knot; 2]| from.position.midpoint(to.position);
        loop {
            let open = rings.iter().flat_map(|ring| plan::edges(ring)).filter(is_open);
            let places: List<_> = open.map(|edge| middle(&edge).truncate()).collect();
            if places.is_empty() {
                return Ok(());
            }
            self.afford(2.0 * places.len() as f64)?;
            let mut lifted = self.lifted(&places)?.into_iter();
            for ring in rings.iter_mut() {
                let mut finer = List::new();
                for edge in plan::edges(ring) {
                    let found = is_open(&edge).then(|| lifted.next()).flatten();
                    let found = found.filter(|found| length(&edge) > step || self.strays(*found, middle(&edge).z));
                    finer.push(Knot { is_settled: found.is_none(), ..edge[0] });
                    finer.extend(found.map(|position| Knot { position, is_shared: false, is_settled: false }));
                }
                *ring = finer;
            }
        }
    }
}
