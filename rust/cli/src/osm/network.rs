//! The roads on a plane, with the ways that go straight on joined into one.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;

use super::extract::Extract;
use super::tags::Kind;
use crate::earth::Plane;

/// This far from the middle, the plane shortens lengths by 0.012%.
const FURTHEST: f64 = 100_000.0;
const MOST_LENGTH: f64 = 10_000_000.0;
/// Vertices are added so that none are farther apart than this, since ramps need them.
const STEP: f64 = 6.0;
/// A node that is nearer than this to the last is left out, unless roads meet at it.
const SHORTEST_LEG: f64 = 1.0;
/// In radians.
const SHARPEST_TURN: f64 = 1.8;
/// cos 50°: two like ways are one road if they turn by less.
const STRAIGHT_ON: f64 = 0.64;

pub struct Road {
    pub kind: Kind,
    /// This is the id of its first way.
    pub id: i64,
    /// These are indices into the network's. A ring's last is its first again.
    pub vertices: Vec<usize>,
}

pub struct Network {
    pub plane: Plane,
    /// East is +X, and north is -Y.
    pub vertices: Vec<DVec3>,
    pub roads: Vec<Road>,
}

impl Network {
    pub fn new(extract: &Extract) -> Result<Self, String> {
        let (mut indices, mut places, mut roads) = (HashMap::new(), Vec::new(), Vec::new());
        // A way that leaves the extract and comes back is two roads.
        for (&id, way) in &extract.roads {
            for nodes in way.nodes.split(|node| !extract.nodes.contains_key(node)).filter(|nodes| nodes.len() > 1) {
                let vertex = |node: &i64| {
                    *indices.entry(*node).or_insert_with(|| {
                        places.push(extract.nodes[node].map(|part| f64::from(part) / 1e7));
                        places.len() - 1
                    })
                };
                let mut vertices: Vec<_> = nodes.iter().map(vertex).collect();
                vertices.dedup();
                roads.push(Road { kind: way.kind.clone(), id, vertices });
            }
        }
        roads.retain(|road| road.vertices.iter().any(|&vertex| places[vertex] != places[road.vertices[0]]));
        if roads.is_empty() {
            return Err("has no road for cars; expected ways with a `highway` tag, and their nodes".to_owned());
        }

        let plane = Plane::under(&places);
        let vertices = places.iter().map(|&place| plane.project(place, FURTHEST).map(|place| place.extend(0.0)));
        let vertices = vertices.collect::<Result<_, _>>().map_err(|why| format!("has a road {why}"))?;
        let mut network = Self { plane, vertices, roads };
        if network.roads.iter().map(|road| network.length(road)).sum::<f64>() > MOST_LENGTH {
            return Err(format!("has more than {} km of roads; cut out a smaller area", MOST_LENGTH / 1000.0));
        }
        network.split_at_spikes();
        network.join_ways();
        network.space_vertices();
        Ok(network)
    }

    pub fn length(&self, road: &Road) -> f64 {
        road.vertices.array_windows().map(|&[from, to]| self.vertices[from].distance(self.vertices[to])).sum()
    }

    /// Gives the direction in which a road leaves its start (0) or its end (1).
    fn leaving(&self, road: usize, end: usize) -> DVec3 {
        let own = &self.roads[road].vertices;
        let [from, to] = if end == 0 { [0, 1] } else { [own.len() - 1, own.len() - 2] };
        (self.vertices[own[to]] - self.vertices[own[from]]).normalize_or_zero()
    }

    /// The two legs of a sharp turn overlap, which a junction mends and a mitre does not.
    fn split_at_spikes(&mut self) {
        for road in std::mem::take(&mut self.roads) {
            let is_spike = |&index: &usize| {
                let [before, here, after] =
                    [index - 1, index, index + 1].map(|index| self.vertices[road.vertices[index]]);
                (here - before).angle_between(after - here) > SHARPEST_TURN
            };
            let last = road.vertices.len() - 1;
            let ends: Vec<_> = [0].into_iter().chain((1..last).filter(is_spike)).chain([last]).collect();
            let part = |&[from, to]: &[usize; 2]| Road {
                kind: road.kind.clone(),
                id: road.id,
                vertices: road.vertices[from..=to].to_vec(),
            };
            self.roads.extend(ends.array_windows().map(part));
        }
    }

    /// Maps split a street wherever any tag changes, which would give a junction at each split.
    fn join_ways(&mut self) {
        let mut ends = BTreeMap::<_, Vec<_>>::new();
        for (index, Road { vertices, .. }) in self.roads.iter().enumerate() {
            for (end, vertex) in [vertices[0], vertices[vertices.len() - 1]].into_iter().enumerate() {
                ends.entry((vertex, &self.roads[index].kind.name)).or_default().push((index, end));
            }
        }
        let mut partners = vec![[None; 2]; self.roads.len()];
        for ends in ends.values().filter(|ends| ends.len() <= 8) {
            let goes_on = |(road, end): (usize, usize), &(other, other_end): &(usize, usize)| {
                let (own, theirs) = (&self.roads[road].kind, &self.roads[other].kind);
                let is_like = if end == other_end { theirs.reversed().as_ref() == Some(own) } else { theirs == own };
                is_like && -self.leaving(road, end).dot(self.leaving(other, other_end)) > STRAIGHT_ON
            };
            let only = |own| match ends.iter().filter(|other| goes_on(own, other)).collect::<Vec<_>>()[..] {
                [&other] => Some(other),
                _ => None,
            };
            for &own @ (road, end) in ends {
                partners[road][end] = only(own).filter(|&other| only(other) == Some(own));
            }
        }

        let (mut is_taken, mut joined) = (vec![false; self.roads.len()], Vec::new());
        for (first, road) in self.roads.iter().enumerate() {
            if std::mem::replace(&mut is_taken[first], true) {
                continue;
            }
            let mut vertices = road.vertices.clone();
            for end in [1, 0] {
                let mut next = partners[first][end];
                while let Some((other, entry)) = next.filter(|next| !std::mem::replace(&mut is_taken[next.0], true)) {
                    let theirs = &self.roads[other].vertices;
                    vertices.extend(
                        (1..theirs.len()).map(|step| theirs[if entry == 0 { step } else { theirs.len() - 1 - step }]),
                    );
                    next = partners[other][1 - entry];
                }
                vertices.reverse();
            }
            joined.push(Road { kind: road.kind.clone(), id: road.id, vertices });
        }
        self.roads = joined;
    }

    /// Leaves out the nodes that crowd together, and adds vertices between those that are far apart.
    fn space_vertices(&mut self) {
        let mut uses = vec![0; self.vertices.len()];
        self.roads.iter().flat_map(|road| &road.vertices).for_each(|&vertex| uses[vertex] += 1);
        for road in &mut self.roads {
            let (old, last) = (std::mem::take(&mut road.vertices), &mut road.vertices);
            last.push(old[0]);
            for (index, &vertex) in old.iter().enumerate().skip(1) {
                let [from, to] = [last[last.len() - 1], vertex].map(|vertex| self.vertices[vertex]);
                let next = old.get(index + 1).filter(|&&next| uses[next] > 1 || index + 2 == old.len());
                let room = next.map_or(f64::MAX, |&next| self.vertices[next].distance(to)).min(from.distance(to));
                if room < SHORTEST_LEG && uses[vertex] == 1 && index + 1 < old.len() {
                    continue;
                }
                let steps = (from.distance(to) / STEP).ceil();
                for step in 1..steps as u32 {
                    last.push(self.vertices.len());
                    self.vertices.push(from.lerp(to, f64::from(step) / steps));
                }
                last.push(vertex);
            }
        }
    }
}
