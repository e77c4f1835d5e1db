//! Makes the grids of the parts that the kernel cannot sweep. Parts that a fold may reach across are made together.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::folds::{self, REACH, Station};
use super::grid::{Grid, GridRing, Seating};
use super::parts::{Part, after};
use super::profile::{SMOOTH_TURN, Support};
use super::recipe::Recipe;
use super::ring::{Sweep, hash_vectors};
use super::{ADVICE, for_each, ground};
use crate::Result;
use crate::hash::{IdMap, fold, hash};
use crate::settings::{Interval, Seat};
use crate::site::{Contact, Site, Tracer};

/// In radians. A smaller jump in direction is rounding.
const KINK: f64 = 1e-5;
/// In centimetres. A larger profile could overflow the kernel's `f32`.
const KERNEL_GIRTH: f64 = 1e6;

fn ends_in_corner(parts: &[Part], index: usize) -> bool {
    let forward = parts[index].survey.ends[1].forward;
    after(parts, index).is_some_and(|next| forward.distance_squared(next.survey.ends[0].forward) > KINK * KINK)
}

/// For each part, whether a fold may reach across its end.
fn links(parts: &[Part]) -> Vec<bool> {
    let count = parts.len();
    let reach_from = |index: usize| {
        let next = after(parts, index)?;
        let surveys = [&parts[index].survey, &next.survey];
        let may_fold = surveys.iter().any(|survey| survey.may_fold) || ends_in_corner(parts, index);
        may_fold.then(|| REACH * surveys[0].girth.max(surveys[1].girth))
    };
    let reaches: Vec<_> = (0..count).map(reach_from).collect();
    let mut links = vec![false; count];
    // Twice round, for a loop.
    for is_forward in [true, false] {
        let mut left = -1.0_f64;
        for step in (0..2 * count).map(|step| step % count) {
            let (joint, crossed) = if is_forward { (step, step) } else { (count - 1 - step, (count - step) % count) };
            left = (left - parts[crossed].reach.length()).max(reaches[joint].unwrap_or(-1.0));
            left = if parts[joint].is_joined { left } else { -1.0 };
            links[joint] |= left >= 0.0;
        }
    }
    links
}

/// Parts that are linked, as one list of rings.
#[derive(Default)]
struct Cluster {
    key: u64,
    /// In order along the path.
    members: Vec<usize>,
    is_loop: bool,
    may_fold: bool,
    stations: Vec<Station>,
    /// For each station, like the next.
    rings: Vec<GridRing>,
    lifts: Vec<f64>,
    /// Each member's stations, without the one that it shares with the next.
    ranges: Vec<Range<usize>>,
    /// For each station and point, like the next.
    positions: Vec<DVec3>,
    /// What of the height is the profile's and the offset's, and so stays above a seat.
    rises: Vec<f64>,
    /// For each member.
    seatings: Vec<Option<Arc<Seating>>>,
    grids: Vec<Arc<Grid>>,
}

fn clusters(parts: &[Part], recipe: &Recipe) -> Vec<Cluster> {
    let links = links(parts);
    let start = links.iter().rposition(|&is_linked| !is_linked).map_or(0, |last| last + 1);
    let order: Vec<_> = (start..parts.len()).chain(0..start).collect();
    let is_plain = recipe.is_plain();
    let cluster = |members: &[usize]| {
        let (is_loop, first) = (links[members[members.len() - 1]], &parts[members[0]].survey);
        let may_fold = is_loop || members.len() > 1 || first.may_fold;
        let needs_grid = may_fold || !is_plain || first.girth > KERNEL_GIRTH;
        needs_grid.then(|| Cluster { members: members.to_vec(), is_loop, may_fold, ..Cluster::default() })
    };
    order.split_inclusive(|&index| !links[index]).filter_map(cluster).collect()
}

/// A draw from a hash.
pub(super) fn draw(bits: u64, Interval { from, to }: Interval) -> f64 {
    from + (to - from) * ((bits >> 11) as f64 / (1_u64 << 53) as f64)
}

impl Cluster {
    /// Lays the rings out and unfolds them, as if there were no ground.
    fn lay_out(&mut self, parts: &[Part], sweep: Sweep) {
        let (setup, opacity, mut along) = (&sweep.recipe.setup, &sweep.recipe.loft().opacity, 0.0);
        for (place, &index) in self.members.iter().enumerate() {
            let (part, first) = (&parts[index], self.stations.len());
            let (sweep, distances, [from, to]) = (sweep.over(&part.reach), part.distances(), part.reach.ends());
            let is_linked = self.is_loop || place + 1 < self.members.len();
            let is_corner = is_linked && ends_in_corner(parts, index);
            for (i, &distance) in distances[..distances.len() - usize::from(is_linked && !is_corner)].iter().enumerate()
            {
                let (ring, is_corner) = (sweep.ring(distance), is_corner && i + 1 == distances.len());
                let to_end = (part.to_ends[0] + (distance - from)).min(part.to_ends[1] + (to - distance));
                let fade = if opacity.fade > 0.0 { (to_end / opacity.fade).min(1.0) } else { 1.0 };
                let seed = hash([setup.seed, part.id, i as u64]);
                let alpha = ring.opacity * fade * draw(seed, opacity.along);
                self.rings.push(GridRing { ring, along: distance - from, alpha, seed, is_corner });
                self.stations.push(Station {
                    ring,
                    along: along + (distance - from),
                    girth: part.survey.girth,
                    is_corner,
                });
                self.lifts.push(part.lifts.get(i).copied().unwrap_or(0.0));
                for &point in sweep.points(distance).iter() {
                    self.positions.push(ring.place(point));
                    self.rises.push((ring.rise + ring.up * point.y).dot(setup.up));
                }
            }
            self.ranges.push(first..self.stations.len());
            along += part.reach.length();
        }
        if self.may_fold {
            folds::unfold(&self.stations, self.is_loop.then_some(along), &mut self.positions);
        }
    }

    /// Where a member's seats feel for the ground.
    fn feet(&self, member: usize, recipe: &Recipe) -> Vec<DVec3> {
        let (width, points) = (recipe.profile.points.len(), recipe.feet.iter().flat_map(|(_, points)| points));
        let place =
            |ring: usize, point: usize| self.positions[ring * width + point] + recipe.setup.up * self.lifts[ring];
        self.ranges[member].clone().flat_map(|ring| points.clone().map(move |&point| place(ring, point))).collect()
    }

    /// How far each point of a ring rises. `grounds` has the height of the ground at each of its feet.
    fn heights(&self, ring: usize, grounds: &[Option<f64>], lowest: f64, recipe: &Recipe, heights: &mut [f64]) {
        let (first, lift) = (ring * heights.len(), self.lifts[ring]);
        let base = |point: usize| self.positions[first + point].dot(recipe.setup.up) - self.rises[first + point] + lift;
        let (mut grounds, mut by_slot) = (grounds.iter(), vec![0.0; recipe.loft().groups.len() + 1]);
        for (slot, points) in &recipe.feet {
            points
                .iter()
                .zip(&mut grounds)
                .for_each(|(&i, ground)| heights[i] = ground.map_or(0.0, |ground| ground - base(i)));
            let gaps = points.iter().map(|&point| heights[point]);
            by_slot[*slot] = match recipe.seat(*slot) {
                Seat::LowestGround => gaps.fold(f64::MAX, f64::min).max(0.0),
                Seat::HighestGround => gaps.fold(0.0, f64::max),
                _ => heights[points[0]],
            };
        }
        let supports = recipe.profile.supports.iter().enumerate();
        for (point, support) in supports.clone() {
            let Support::Group(slot) = *support else { continue };
            heights[point] = lift
                + match recipe.seat(slot) {
                    Seat::Ground => heights[point],
                    Seat::LowestPoint => lowest - base(point),
                    _ => by_slot[slot],
                };
        }
        for (point, support) in supports {
            let Support::Between([from, to], share) = *support else { continue };
            heights[point] = heights[from] + (heights[to] - heights[from]) * share;
        }
    }

    /// Moves the vertices up and down by the lifts and the seats. Those that a fold has joined stay joined.
    fn seat(&mut self, lowest: f64, recipe: &Recipe) {
        let (width, count) = (recipe.profile.points.len(), self.stations.len());
        let feet: usize = recipe.feet.iter().map(|(_, points)| points.len()).sum();
        let mut heights = vec![0.0; self.positions.len()];
        for (range, seating) in self.ranges.iter().zip(&self.seatings) {
            for (i, ring) in range.clone().enumerate() {
                let grounds = seating.as_ref().map_or(&[][..], |seating| &seating.grounds[i * feet..][..feet]);
                self.heights(ring, grounds, lowest, recipe, &mut heights[ring * width..][..width]);
            }
        }
        let steps = if self.is_loop {
            2 * count
        } else if self.may_fold {
            count
        } else {
            0
        };
        for step in 1..steps {
            let [from, to] = [step - 1, step].map(|ring| ring % count * width);
            for point in (0..width).filter(|point| self.positions[from + point] == self.positions[to + point]) {
                heights[to + point] = heights[from + point];
            }
        }
        self.positions.iter_mut().zip(heights).for_each(|(position, height)| *position += recipe.setup.up * height);
    }

    /// Each member gets its rings, and ends with the first of the next.
    fn share_out(&mut self, parts: &[Part], recipe: &Recipe) {
        let width = recipe.profile.points.len();
        let points = |ring: usize| &self.positions[ring * width..][..width];
        let mut shares = Vec::new();
        for range in &self.ranges {
            let (last, next) =
                (range.end - 1, Some(range.end % self.rings.len()).filter(|&next| next > 0 || self.is_loop));
            let forward = self.rings[last].ring.forward;
            // A slight corner has one ring, like a smooth bend.
            let slight = next.filter(|&next| {
                let is_slight = self.rings[last].is_corner && forward.dot(self.rings[next].ring.forward) > SMOOTH_TURN;
                is_slight && points(last) == points(next)
            });
            if let Some(next) = slight {
                self.rings[next].ring.forward = (forward + self.rings[next].ring.forward).normalize();
            }
            shares.push((range.start..range.end - usize::from(slight.is_some()), next));
        }
        for (member, (own, next)) in shares.into_iter().enumerate() {
            let length = parts[self.members[member]].reach.length();
            let shared = next.map(|next| GridRing { along: length, ..self.rings[next] });
            let rings = self.rings[own.clone()].iter().copied().chain(shared).collect();
            let positions = own.chain(next).flat_map(points).copied().collect();
            let seating = self.seatings[member].clone();
            self.grids.push(Arc::new(Grid::new(self.key, recipe, rings, positions, self.may_fold, seating)));
        }
    }
}

/// Gives each member of the clusters its seating, with one batch of rays for all that changed.
fn trace_seats(
    clusters: &mut [Cluster],
    parts: &[Part],
    recipe: &Recipe,
    old: &IdMap<&Part>,
    tracer: &Tracer,
) -> Result<()> {
    let (mut places, mut stale) = (Vec::new(), Vec::new());
    for (index, cluster) in clusters.iter_mut().enumerate() {
        for member in 0..cluster.members.len() {
            let feet = cluster.feet(member, recipe);
            let (key, old) = (hash_vectors(0, &feet), old.get(&parts[cluster.members[member]].survey.key));
            let old = old.and_then(|old| old.grid.as_ref()?.seating.as_ref());
            cluster.seatings[member] = old.filter(|old| old.key == key && !tracer.has_changed(&old.footprint)).cloned();
            if cluster.seatings[member].is_none() {
                stale.push((index, member, key, places.len()..places.len() + feet.len()));
                places.extend(feet);
            }
        }
    }
    let mut footings = Vec::new();
    tracer.cast(&places, false, &mut footings)?;
    for (index, member, key, rays) in stale {
        let (footprint, footings) = (tracer.footprint(&places[rays.clone()]), &footings[rays]);
        let grounds =
            footings.iter().map(|footing| (footing.contact == Contact::Hit).then_some(footing.height)).collect();
        let is_loaded = footings.iter().all(|footing| footing.contact != Contact::NotLoaded);
        clusters[index].seatings[member] = Some(Arc::new(Seating { key, footprint, grounds, is_loaded }));
    }
    Ok(())
}

/// The height of the spline's lowest point, if a group sits there.
fn lowest_point(sweep: Sweep) -> f64 {
    if !sweep.recipe.loft().groups.iter().any(|group| group.seat == Seat::LowestPoint) {
        return 0.0;
    }
    let ends = sweep.path.spans.iter().flat_map(|span| [0.0, 1.0].map(|t| span.shape.position.at(t)));
    ends.map(|position| position.dot(sweep.recipe.setup.up)).fold(f64::MAX, f64::min) + 0.0
}

/// Gives a grid to each part that needs one.
pub(super) fn build(
    parts: &mut [Part],
    sweep: Sweep,
    old: &IdMap<&Part>,
    tracer: Option<&Tracer>,
    site: Site,
) -> Result<()> {
    let (recipe, lowest) = (sweep.recipe, lowest_point(sweep));
    let mut clusters = clusters(parts, recipe);
    let rings = clusters.iter().flat_map(|cluster| &cluster.members).map(|&i| parts[i].distances().len() as u64 + 1);
    // A cluster holds as much again while it works.
    let bytes = rings.sum::<u64>().saturating_mul(3 * Grid::ring_bytes(recipe));
    site.layout.world.afford(bytes, "a loft", ADVICE)?;

    clusters.retain_mut(|cluster| {
        let words = |&index: &usize| {
            let [to_start, to_end] = parts[index].to_ends.map(f64::to_bits);
            [ground::fingerprint(&parts[index]), to_start, to_end]
        };
        cluster.key =
            cluster.members.iter().flat_map(words).fold(hash([lowest.to_bits(), cluster.is_loop.into()]), fold);
        let is_current = |seating: &Arc<Seating>| tracer.is_some_and(|tracer| !tracer.has_changed(&seating.footprint));
        for &index in &cluster.members {
            let old = old.get(&parts[index].survey.key).and_then(|old| old.grid.as_ref());
            parts[index].grid =
                old.filter(|old| old.key == cluster.key && old.seating.as_ref().is_none_or(is_current)).cloned();
        }
        cluster.seatings.resize(cluster.members.len(), None);
        cluster.members.iter().any(|&index| parts[index].grid.is_none())
    });

    for_each(&mut clusters, site.executor, |cluster| cluster.lay_out(parts, sweep))?;
    if let Some(tracer) = tracer.filter(|_| !recipe.feet.is_empty()) {
        trace_seats(&mut clusters, parts, recipe, old, tracer)?;
    }
    let is_seated = recipe.is_lifted() || recipe.loft().groups.iter().any(|group| group.seat != Seat::Spline);
    for_each(&mut clusters, site.executor, |cluster| {
        if is_seated {
            cluster.seat(lowest, recipe);
        }
        cluster.share_out(parts, recipe);
    })?;
    for Cluster { members, grids, .. } in clusters {
        members.into_iter().zip(grids).for_each(|(index, grid)| parts[index].grid = Some(grid));
    }
    Ok(())
}
