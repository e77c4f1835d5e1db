//! Gives the roads their heights. A map has none, so the ground is flat, and each layer is one storey from the next.
//!
//! Where two roads cross, both are held at their storeys. Bridges and tunnels want theirs along their whole length. From
//! both, ramps run out through the network.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use glam::DVec2;

use super::network::Network;

const STOREY: f64 = 6.0;
/// Ramps are steeper only where they lack the room.
const GRADE: f64 = 0.07;
/// Roads that are joined within this way of a crossing have no room to part, so they meet there.
const LEAST_RAMPS: f64 = 40.0;
/// A road is held level for at most this far on each side of a crossing.
const LONGEST_HOLD: f64 = 40.0;
/// Edges are sorted into squares of this size, which is more than their length.
const SQUARE: f64 = 8.0;
const MOST_IN_A_SQUARE: usize = 300;
/// Edges that run along each other cross only by rounding, so a flatter angle is no crossing.
const LEAST_SINE: f64 = 0.02;
/// A bridge or a tunnel wants at most this share of its length in height, so a culvert lifts no street.
const HEIGHT_PER_LENGTH: f64 = 0.2;
/// This many passes round the crests and the feet of the ramps.
const SMOOTHINGS: usize = 3;

/// Each vertex has its neighbours, with the distances to them.
type Graph = Vec<Vec<(usize, f64)>>;

/// Two edges that cross, each as a road and the index of its first vertex in that.
struct Crossing {
    edges: [(usize, usize); 2],
    place: DVec2,
    /// These are the sine and the cosine of their angle, without their signs.
    angle: DVec2,
}

pub fn assign(network: &mut Network) -> Result<(), String> {
    let mut graph: Graph = vec![Vec::new(); network.vertices.len()];
    for &[from, to] in network.roads.iter().flat_map(|road| road.vertices.array_windows()) {
        let length = network.vertices[from].distance(network.vertices[to]);
        graph[from].push((to, length));
        graph[to].push((from, length));
    }
    let held = held_heights(network, &crossings(network, &graph)?);
    let wanted = network.roads.iter().filter(|road| road.kind.layer != 0).flat_map(|road| {
        let most = HEIGHT_PER_LENGTH * network.length(road);
        road.vertices.iter().map(move |&vertex| (vertex, (f64::from(road.kind.layer) * STOREY).clamp(-most, most)))
    });
    let [bridges, tunnels] = [1.0, -1.0].map(|sign| ramps(&graph, wanted.clone().filter(|it| it.1 * sign > 0.0), sign));
    let [floor, ceiling] =
        [1.0, -1.0].map(|sign| ramps(&graph, held.iter().map(|(&vertex, &height)| (vertex, height)), sign));

    let height = |vertex: usize| {
        let end = |ramp: Option<(f64, f64)>, sign: f64| ramp.map(|(height, way)| height - sign * GRADE * way);
        let wish =
            end(bridges[vertex], 1.0).unwrap_or(0.0).max(0.0) + end(tunnels[vertex], -1.0).unwrap_or(0.0).min(0.0);
        let (least, most) = (end(floor[vertex], 1.0).unwrap_or(wish), end(ceiling[vertex], -1.0).unwrap_or(wish));
        match floor[vertex].zip(ceiling[vertex]).filter(|_| least > most) {
            // The ramp goes straight from the one crossing to the other.
            Some(((high, from), (low, to))) => (high * to + low * from) / (from + to).max(1e-9),
            None => wish.max(least).min(most),
        }
    };
    let mut heights: Vec<_> =
        (0..graph.len()).map(|vertex| held.get(&vertex).copied().unwrap_or_else(|| height(vertex))).collect();
    for _ in 0..SMOOTHINGS {
        let smoothed = |(vertex, own): (usize, &f64)| {
            let weighed =
                graph[vertex].iter().map(|&(other, length)| DVec2::new(heights[other], 1.0) / length.max(0.01));
            let sum = weighed.sum::<DVec2>();
            if held.contains_key(&vertex) || sum.y == 0.0 { *own } else { own.midpoint(sum.x / sum.y) }
        };
        heights = heights.iter().enumerate().map(smoothed).collect();
    }
    network.vertices.iter_mut().zip(heights).for_each(|(vertex, height)| vertex.z = height);
    Ok(())
}

/// Gives the places at which roads cross with no node in common.
fn crossings(network: &Network, graph: &Graph) -> Result<Vec<Crossing>, String> {
    let ends = |(road, index): (usize, usize)| [index, index + 1].map(|index| network.roads[road].vertices[index]);
    let line = |edge| ends(edge).map(|vertex| network.vertices[vertex].truncate());
    let square = |place: DVec2| (place / SQUARE).floor().to_array().map(|part| part as i32);
    let mut squares = BTreeMap::<_, Vec<_>>::new();
    for (road, own) in network.roads.iter().enumerate() {
        for edge in (0..own.vertices.len() - 1).map(|index| (road, index)) {
            let [from, to] = line(edge);
            let [low, high] = [from.min(to), from.max(to)].map(square);
            for key in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| [x, y])) {
                squares.entry(key).or_default().push(edge);
            }
        }
    }

    let mut found = Vec::new();
    for (key, edges) in squares {
        if edges.len() > MOST_IN_A_SQUARE {
            let id = network.roads[edges[0].0].id;
            return Err(format!("has hundreds of roads on top of each other, among them way {id}"));
        }
        for edges in
            edges.iter().enumerate().flat_map(|(index, &one)| edges[..index].iter().map(move |&other| [one, other]))
        {
            let [[a, b], [c, d]] = edges.map(line);
            let shares = DVec2::new((c - a).perp_dot(d - c), (c - a).perp_dot(b - a)) / (b - a).perp_dot(d - c);
            let place = a.lerp(b, shares.x);
            let crosses = shares.to_array().iter().all(|share| (0.0..=1.0).contains(share)) && square(place) == key;
            let [one, other] = [b - a, d - c].map(DVec2::normalize);
            if crosses
                && one.perp_dot(other).abs() > LEAST_SINE
                && !are_joined(graph, ends(edges[0])[0], ends(edges[1])[0])
            {
                found.push(Crossing { edges, place, angle: DVec2::new(one.perp_dot(other), one.dot(other)).abs() });
            }
        }
    }
    Ok(found)
}

/// Says whether a short way leads from one vertex to another.
fn are_joined(graph: &Graph, from: usize, to: usize) -> bool {
    let (mut seen, mut waiting) = (HashSet::new(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((bits, vertex))) = waiting.pop().filter(|_| !seen.contains(&to)) {
        if seen.insert(vertex) {
            let next = graph[vertex].iter().map(|&(other, length)| (f64::from_bits(bits) + length, other));
            waiting
                .extend(next.filter(|next| next.0 < LEAST_RAMPS).map(|(way, other)| Reverse((way.to_bits(), other))));
        }
    }
    seen.contains(&to)
}

/// Gives the vertices that lie over or under another road, with their heights.
fn held_heights(network: &Network, crossings: &[Crossing]) -> BTreeMap<usize, f64> {
    // Of two roads on one layer, the lesser goes over the greater.
    let order =
        |(road, index): (usize, usize)| (network.roads[road].kind.layer, network.roads[road].kind.rank, road, index);
    let mut pairs: Vec<_> = crossings
        .iter()
        .map(|it| (if order(it.edges[0]) < order(it.edges[1]) { it.edges } else { [it.edges[1], it.edges[0]] }, it))
        .collect();
    pairs.sort_by_key(|([_, upper], _)| order(*upper));

    let mut held = BTreeMap::<usize, f64>::new();
    for (edges, Crossing { place, angle, .. }) in pairs {
        let mut below = f64::MIN;
        for (own, other) in [(0, 1), (1, 0)] {
            let ((road, index), halves) =
                (edges[own], [own, other].map(|it| network.roads[edges[it].0].kind.width / 2.0 + 2.0));
            let (vertices, layer) = (&network.roads[road].vertices, network.roads[road].kind.layer);
            // A road that is held higher nearby stays so, which stacks three roads that cross at one place.
            let near = vertices[index..=index + 1].iter().filter_map(|vertex| held.get(vertex)).copied();
            let height = near.fold(f64::from(layer) * STOREY, f64::max).max(below + STOREY);
            let reach = ((halves[1] + halves[0] * angle.y) / angle.x).min(LONGEST_HOLD);
            let way = |vertex: &&usize| network.vertices[**vertex].truncate().distance(*place);
            let behind = vertices[..index].iter().rev().take_while(|vertex| way(vertex) < reach);
            let ahead = vertices[index + 2..].iter().take_while(|vertex| way(vertex) < reach);
            for vertex in behind.chain(ahead).chain(&vertices[index..=index + 1]) {
                held.entry(*vertex).and_modify(|own| *own = own.max(height)).or_insert(height);
            }
            below = height;
        }
    }
    held
}

/// Gives each vertex the height of the source whose ramp passes highest there, and the way to that (Dijkstra, 1959).
/// With a `sign` of -1 the ramps rise from their sources, and the lowest counts.
fn ramps(graph: &Graph, sources: impl Iterator<Item = (usize, f64)>, sign: f64) -> Vec<Option<(f64, f64)>> {
    let entry = |vertex: usize, height: f64, way: f64| {
        (((sign * height - GRADE * way) * 1e6) as i64, vertex, [height, way].map(f64::to_bits))
    };
    let mut waiting: BinaryHeap<_> = sources.map(|(vertex, height)| entry(vertex, height, 0.0)).collect();
    let mut found = vec![None; graph.len()];
    while let Some((_, vertex, bits)) = waiting.pop() {
        let [height, way] = bits.map(f64::from_bits);
        if found[vertex].is_none() {
            found[vertex] = Some((height, way));
            waiting.extend(graph[vertex].iter().map(|&(other, length)| entry(other, height, way + length)));
        }
    }
    found
}
