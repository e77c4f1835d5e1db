//! Makes the grids of the parts that the kernel cannot sweep. Parts that a fold may reach across are made together.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::compiled::CompiledLoft;
use super::folds::{self, FoldRing, REACH, Unfolding};
use super::grid::{Grid, GridRing, Seating};
use super::parts::{Part, after};
use super::profile::{SMOOTH_TURN, Support};
use super::ring::{Sweep, hash_vectors};
use super::workshop::{Bench, OldParts, RayBatch, Stock};
use super::{ADVICE, ground};
use crate::Result;
use crate::base::hash::{fold, hash};
use crate::base::memory::List;
use crate::base::pool::unshared;
use crate::context::{BuildContext, Contact, Tracer};
use crate::model::settings::{Interval, Seat};

/// In radians. A smaller jump in direction is rounding.
const KINK: f64 = 1e-5;
/// In centimetres. A larger profile could overflow the kernel's `f32`.
const KERNEL_GIRTH: f64 = 1e6;

fn ends_in_corner(parts: &[Part], index: usize) -> bool {
    let forward = parts[index].survey.ends[1].forward;
    after(parts, index).is_some_and(|next| forward.distance_squared(next.survey.ends[0].forward) > KINK * KINK)
}

/// Finds for each part whether a fold may reach across its end.
fn find_links(parts: &[Part], links: &mut List<bool>) {
    let count = parts.len();
    let reach_from = |index: usize| {
        let next = after(parts, index)?;
        let surveys = [&parts[index].survey, &next.survey];
        let may_fold = surveys.iter().any(|survey| survey.may_fold) || ends_in_corner(parts, index);
        may_fold.then(|| REACH * surveys[0].girth.max(surveys[1].girth))
    };
    links.clear();
    links.resize(count, false);
    if (0..count).all(|joint| reach_from(joint).is_none()) {
        return;
    }
    // Twice round, for a loop.
    for is_forward in [true, false] {
        let mut left = -1.0_f64;
        for step in (0..2 * count).map(|step| step % count) {
            let (joint, crossed) = if is_forward { (step, step) } else { (count - 1 - step, (count - step) % count) };
            left = (left - parts[crossed].reach.length()).max(reach_from(joint).unwrap_or(-1.0));
            left = if parts[joint].is_joined { left } else { -1.0 };
            links[joint] |= left >= 0.0;
        }
    }
}

/// Parts that are linked, as one list of rings.
#[derive(Default)]
struct Cluster {
    key: u64,
    /// In order along the path.
    members: List<usize>,
    is_loop: bool,
    may_fold: bool,
    stations: List<FoldRing>,
    /// For each station, like the next.
    rings: List<GridRing>,
    lifts: List<f64>,
    /// Each member's stations, without the one that it shares with the next.
    ranges: List<Range<usize>>,
    /// For each station and point, like the next.
    positions: List<DVec3>,
    /// What of the height is the profile's and the offset's, and so stays above a seat.
    rises: List<f64>,
    /// For each member.
    seatings: List<Option<Arc<Seating>>>,
    grids: List<Arc<Grid>>,
    /// The rest is working memory: of unfolding, of [`Self::seat`], and of [`Self::share_out`].
    unfolding: Unfolding,
    heights: List<f64>,
    shares: List<(Range<usize>, Option<usize>)>,
}

/// The working memory for making grids.
#[derive(Default)]
pub(super) struct Clustering {
    /// The first few are those that need new grids. The others are kept for their buffers.
    clusters: List<Cluster>,
    links: List<bool>,
    order: List<usize>,
    /// For each member that needs new rays: its cluster, its place there, a hash of its rays, and which they are.
    unseated: List<(usize, usize, u64, Range<usize>)>,
}

/// A draw from a hash.
pub(super) fn draw(bits: u64, Interval { from, to }: Interval) -> f64 {
    from + (to - from) * ((bits >> 11) as f64 / (1_u64 << 53) as f64)
}

impl Cluster {
    /// Lays the rings out and unfolds them, as if there were no ground.
    fn lay_out(&mut self, (parts, lifts): (&[Part], &[f64]), sweep: Sweep, bench: &mut Bench) {
        self.stations.clear();
        self.rings.clear();
        self.lifts.clear();
        self.ranges.clear();
        self.positions.clear();
        self.rises.clear();
        let (setup, opacity, mut along) = (&sweep.compiled.setup, &sweep.compiled.loft().opacity, 0.0);
        for (place, &index) in self.members.iter().enumerate() {
            let (part, first) = (&parts[index], self.stations.len());
            let (sweep, distances, [from, to]) = (sweep.over(&part.reach), part.distances(), part.reach.ends());
            let is_linked = self.is_loop || place + 1 < self.members.len();
            let is_corner = is_linked && ends_in_corner(parts, index);
            let own = &distances[..distances.len() - usize::from(is_linked && !is_corner)];
            bench.rings.clear();
            sweep.rings(&mut bench.samples, own.iter().copied(), |ring| bench.rings.push(ring));
            for (i, &ring) in bench.rings.iter().enumerate() {
                let (distance, is_corner) = (ring.distance, is_corner && i + 1 == distances.len());
                let to_end = (part.to_ends[0] + (distance - from)).min(part.to_ends[1] + (to - distance));
                let fade = if opacity.fade > 0.0 { (to_end / opacity.fade).min(1.0) } else { 1.0 };
                let seed = hash([setup.seed, part.id, i as u64]);
                let alpha = ring.opacity * fade * draw(seed, opacity.along);
                self.rings.push(GridRing { ring, along: distance - from, alpha, seed, is_corner });
                self.stations.push(FoldRing {
                    ring,
                    along: along + (distance - from),
                    girth: part.survey.girth,
                    is_corner,
                });
                self.lifts.push(lifts[part.lifts.clone()].get(i).copied().unwrap_or(0.0));
                for &point in sweep.points(distance).iter() {
                    self.positions.push(ring.place(point));
                    self.rises.push((ring.rise + ring.up * point.y).dot(setup.up));
                }
            }
            self.ranges.push(first..self.stations.len());
            along += part.reach.length();
        }
        if self.may_fold {
            folds::unfold(&self.stations, self.is_loop.then_some(along), &mut self.positions, &mut self.unfolding);
        }
    }

    /// Adds the places where a member's seats feel for the ground.
    fn add_feet(&self, member: usize, compiled: &CompiledLoft, places: &mut List<DVec3>) {
        let (width, points) = (compiled.profile.points.len(), compiled.feet.iter().flat_map(|(_, points)| points));
        let place =
            |ring: usize, point: usize| self.positions[ring * width + point] + compiled.setup.up * self.lifts[ring];
        places
            .extend(self.ranges[member].clone().flat_map(|ring| points.clone().map(move |&point| place(ring, point))));
    }

    /// Finds how far each point of a ring rises. `grounds` has the height of the ground at each of its feet.
    /// `by_slot` is working memory, with room for each of the loft's slots.
    fn find_heights(
        &self,
        ring: usize,
        grounds: &[Option<f64>],
        lowest: f64,
        compiled: &CompiledLoft,
        by_slot: &mut [f64],
        heights: &mut [f64],
    ) {
        let (first, lift) = (ring * heights.len(), self.lifts[ring]);
        let base =
            |point: usize| self.positions[first + point].dot(compiled.setup.up) - self.rises[first + point] + lift;
        let mut grounds = grounds.iter();
        for (slot, points) in &compiled.feet {
            points
                .iter()
                .zip(&mut grounds)
                .for_each(|(&i, ground)| heights[i] = ground.map_or(0.0, |ground| ground - base(i)));
            let gaps = points.iter().map(|&point| heights[point]);
            by_slot[*slot] = match compiled.seat(*slot) {
                Seat::LowestGround => gaps.fold(f64::MAX, f64::min).max(0.0),
                Seat::HighestGround => gaps.fold(0.0, f64::max),
                _ => heights[points[0]],
            };
        }
        let supports = compiled.profile.supports.iter().enumerate();
        for (point, support) in supports.clone() {
            let Support::Group(slot) = *support else { continue };
            heights[point] = lift
                + match compiled.seat(slot) {
                    Seat::Ground if compiled.follows_across => {
                        compiled.loft().ground.follow(lift + heights[point]) - lift
                    }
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
    fn seat(&mut self, lowest: f64, compiled: &CompiledLoft, by_slot: &mut List<f64>) {
        let (width, count) = (compiled.profile.points.len(), self.stations.len());
        let feet: usize = compiled.feet.iter().map(|(_, points)| points.len()).sum();
        let mut heights = std::mem::take(&mut self.heights);
        heights.clear();
        heights.resize(self.positions.len(), 0.0);
        by_slot.clear();
        by_slot.resize(compiled.loft().groups.len() + 1, 0.0);
        for (range, seating) in self.ranges.iter().zip(&self.seatings) {
            for (i, ring) in range.clone().enumerate() {
                let grounds = seating.as_ref().map_or(&[][..], |seating| &seating.grounds[i * feet..][..feet]);
                self.find_heights(ring, grounds, lowest, compiled, by_slot, &mut heights[ring * width..][..width]);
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
        self.positions.iter_mut().zip(&heights).for_each(|(position, height)| *position += compiled.setup.up * height);
        self.heights = heights;
    }

    /// Each member gets its rings, and ends with the first of the next.
    fn share_out(&mut self, parts: &[Part], compiled: &CompiledLoft, stock: &Stock) {
        let width = compiled.profile.points.len();
        let points = |ring: usize| &self.positions[ring * width..][..width];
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
            self.shares.push((range.start..range.end - usize::from(slight.is_some()), next));
        }
        for (member, (own, next)) in self.shares.drain(..).enumerate() {
            let length = parts[self.members[member]].reach.length();
            let shared = next.map(|next| GridRing { along: length, ..self.rings[next] });
            let mut grid = stock.grids.lock().take().unwrap_or_default();
            let new = unshared(&mut grid);
            new.rings.clear();
            new.rings.extend(self.rings[own.clone()].iter().copied().chain(shared));
            new.positions.clear();
            own.chain(next).for_each(|ring| new.positions.extend_from_slice(points(ring)));
            (new.key, new.may_fold, new.seating) = (self.key, self.may_fold, self.seatings[member].take());
            new.finish(compiled);
            self.grids.push(grid);
        }
    }
}

/// The height of the spline's lowest point, if a group sits there.
fn lowest_point(sweep: Sweep) -> f64 {
    if !sweep.compiled.loft().groups.iter().any(|group| group.seat == Seat::LowestPoint) {
        return 0.0;
    }
    let ends = sweep.path.spans.iter().flat_map(|span| [0.0, 1.0].map(|t| span.shape.position.at(t)));
    ends.map(|position| position.dot(sweep.compiled.setup.up)).fold(f64::MAX, f64::min) + 0.0
}

impl Clustering {
    /// Gives a grid to each part that needs one. The lifts are the track's.
    pub(super) fn build(
        &mut self,
        (parts, lifts): (&mut [Part], &[f64]),
        sweep: Sweep,
        old: OldParts,
        (tracer, rays): (Option<&Tracer>, &mut RayBatch),
        stock: &Stock,
        context: BuildContext,
    ) -> Result<()> {
        let (compiled, lowest) = (sweep.compiled, lowest_point(sweep));
        let (count, ring_count) = self.gather((parts, lifts), compiled, lowest, old, tracer);
        // A cluster holds as much again while it works.
        context.curve.world.afford(ring_count.saturating_mul(3 * Grid::ring_bytes(compiled)), "a loft", ADVICE)?;

        let lay_out = |cluster: &mut Cluster, bench: &mut Bench| cluster.lay_out((parts, lifts), sweep, bench);
        stock.for_each(&mut self.clusters[..count], context.executor, lay_out)?;
        if let Some(tracer) = tracer.filter(|_| !compiled.feet.is_empty()) {
            self.trace_seats(count, parts, compiled, old, (tracer, rays), stock)?;
        }
        let is_seated = compiled.is_lifted() || compiled.loft().groups.iter().any(|group| group.seat != Seat::Spline);
        stock.for_each(&mut self.clusters[..count], context.executor, |cluster, bench| {
            if is_seated {
                cluster.seat(lowest, compiled, &mut bench.lifts);
            }
            cluster.share_out(parts, compiled, stock);
        })?;
        for Cluster { members, grids, .. } in &mut self.clusters[..count] {
            members.iter().zip(grids.drain(..)).for_each(|(&index, grid)| parts[index].grid = Some(grid));
        }
        Ok(())
    }

    /// Gives parts their old grids where those still hold, and sets a cluster up for each run of parts that needs new
    /// ones. Returns how many clusters that is, and how many rings all the grids have.
    fn gather(
        &mut self,
        (parts, lifts): (&mut [Part], &[f64]),
        compiled: &CompiledLoft,
        lowest: f64,
        old: OldParts,
        tracer: Option<&Tracer>,
    ) -> (usize, u64) {
        let Self { clusters, links, order, .. } = self;
        find_links(parts, links);
        let start = links.iter().rposition(|&is_linked| !is_linked).map_or(0, |last| last + 1);
        order.clear();
        order.extend((start..parts.len()).chain(0..start));

        let (is_plain, mut count, mut ring_count) = (compiled.is_plain(), 0, 0);
        for members in order.split_inclusive(|&index| !links[index]) {
            let (is_loop, first) = (links[members[members.len() - 1]], &parts[members[0]].survey);
            let may_fold = is_loop || members.len() > 1 || first.may_fold;
            if is_plain && !may_fold && first.girth <= KERNEL_GIRTH {
                continue;
            }
            ring_count += members.iter().map(|&index| parts[index].distances().len() as u64 + 1).sum::<u64>();
            let words = |&index: &usize| {
                let [to_start, to_end] = parts[index].to_ends.map(f64::to_bits);
                [ground::fingerprint(&parts[index], lifts), to_start, to_end]
            };
            let key = members.iter().flat_map(words).fold(hash([lowest.to_bits(), is_loop.into()]), fold);
            let is_current =
                |seating: &Arc<Seating>| tracer.is_some_and(|tracer| !tracer.has_changed(&seating.footprint));
            for &index in members {
                let old = old.get(parts[index].survey.key).and_then(|old| old.grid.as_ref());
                parts[index].grid =
                    old.filter(|old| old.key == key && old.seating.as_ref().is_none_or(is_current)).cloned();
            }
            if members.iter().any(|&index| parts[index].grid.is_none()) {
                clusters.resize_with(clusters.len().max(count + 1), Cluster::default);
                let cluster = &mut clusters[count];
                (cluster.key, cluster.is_loop, cluster.may_fold, count) = (key, is_loop, may_fold, count + 1);
                cluster.members.clear();
                cluster.members.extend_from_slice(members);
                cluster.grids.clear();
                cluster.seatings.clear();
                cluster.seatings.resize(members.len(), None);
            }
        }
        (count, ring_count)
    }

    /// Gives each member of the first `count` clusters its seating, with one batch of rays for all that changed.
    fn trace_seats(
        &mut self,
        count: usize,
        parts: &[Part],
        compiled: &CompiledLoft,
        old: OldParts,
        (tracer, RayBatch { places, footings }): (&Tracer, &mut RayBatch),
        stock: &Stock,
    ) -> Result<()> {
        places.clear();
        footings.clear();
        self.unseated.clear();
        for (index, cluster) in self.clusters[..count].iter_mut().enumerate() {
            for member in 0..cluster.members.len() {
                let first = places.len();
                cluster.add_feet(member, compiled, places);
                let (key, old) =
                    (hash_vectors(0, &places[first..]), old.get(parts[cluster.members[member]].survey.key));
                let old = old.and_then(|old| old.grid.as_ref()?.seating.as_ref());
                cluster.seatings[member] =
                    old.filter(|old| old.key == key && !tracer.has_changed(&old.footprint)).cloned();
                match cluster.seatings[member] {
                    Some(_) => places.truncate(first),
                    None => self.unseated.push((index, member, key, first..places.len())),
                }
            }
        }
        tracer.cast(places, false, footings)?;
        for (index, member, key, rays) in self.unseated.drain(..) {
            let (footings, mut seating) = (&footings[rays.clone()], stock.seatings.lock().take().unwrap_or_default());
            let new = unshared(&mut seating);
            new.grounds.clear();
            new.grounds
                .extend(footings.iter().map(|footing| (footing.contact == Contact::Hit).then_some(footing.height)));
            new.misses = tracer.miss_counter().count(footings, |_| 0.0);
            (new.key, new.footprint) = (key, tracer.footprint(&places[rays]));
            self.clusters[index].seatings[member] = Some(seating);
        }
        Ok(())
    }
}
