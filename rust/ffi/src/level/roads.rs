//! Junctions, lanes and attached ends.

use std::ffi::c_char;
use std::ptr::null_mut;
use std::sync::{Arc, Weak};

use splinelay_core::memory::List;
use splinelay_core::{Attachment, LaneKind, RoadGraph};

use super::SplinelayLevel;
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::spline::SplinelaySpline;
use crate::status::*;
use crate::style::*;
use crate::world::SplinelayHandle;

/// Names the spline, in UTF-8. Null is no name. The ids of junctions and lanes are made from the names of their roads,
/// so they stay the same through edits and loads. For a road without a name, its two ends are used instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_name(
    spline: *mut SplinelaySpline,
    name: *const c_char,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let name = text(name);
            object("spline", spline)?.change(|core| {
                core.set_name(&name);
                Ok(())
            })
        })
    }
}

/// Holds one end of a spline on another spline of its level. The end takes that spline's position, direction and bank,
/// and follows its edits.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAttachment {
    pub size: u32,
    pub reserved: u32,
    /// The place on the other spline.
    pub at: SplinelayStation,
    /// Where the end lies in the other spline's frame there. It is in centimetres and our axes, as in a style.
    pub offset: SplinelayVec3,
    /// The other spline, which is required. It is not kept alive. If you free it, the end comes loose and gives a
    /// warning.
    pub spline: *const SplinelaySpline,
    pub reserved_word: usize,
}
growable!(SplinelayAttachment, reserved_word);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_attachment_init(attachment: *mut SplinelayAttachment, size: usize) {
    // SAFETY: the crate's contract, and each field may be all zeros.
    unsafe { init(attachment, size, std::mem::zeroed()) }
}

/// Attaches the spline's start and its end. Null leaves that end free. Splines that are attached to each other in a cycle
/// fail to rebuild.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_spline_set_attachments(
    spline: *mut SplinelaySpline,
    start_on: *const SplinelayAttachment,
    end_on: *const SplinelayAttachment,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let convert = |it: SplinelayAttachment| {
                Ok(Some(Attachment {
                    spline: object("spline", it.spline)?.id,
                    at: read_station("at", it.at)?,
                    offset: it.offset.into(),
                }))
            };
            let attachments =
                [read_or_default("start_on", start_on, convert)?, read_or_default("end_on", end_on, convert)?];
            object("spline", spline)?.change(|core| core.set_attachments(attachments))
        })
    }
}

/// Sets the side that traffic keeps to, and replaces the settings of single junctions. Null gives the defaults.
/// Positions are in centimetres and our axes, as in a style. The roads that this affects become stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_set_network(
    level: *mut SplinelayLevel,
    network: *const SplinelayNetwork,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let network = read_or_default("network", network, |network| network.to_core())?;
            Ok(object("level", level)?.core.set_network(network)?)
        })
    }
}

/// Finds the entries of the network's `junctions` that are near no place where roads meet, and gives their indices.
/// It uses each road's last rebuild. It writes at most `capacity` indices, and sets `count` to how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_unused_junctions(
    level: *const SplinelayLevel,
    indices: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (unused, count) = (object("level", level)?.core.unused_junctions(), output("count", count)?);
            items_mut("indices", indices, capacity)?
                .iter_mut()
                .zip(&unused)
                .for_each(|(place, &index)| *place = index as u32);
            count.write(unused.len() as u32);
            Ok(())
        })
    }
}

/// A level's junctions and lanes at one time, each in the order of their ids. Immutable.
pub struct SplinelayRoadGraph {
    core: RoadGraph,
    /// Each junction has its arms and its rings.
    junctions: List<(List<SplinelayArm>, List<SplinelayRing>)>,
    /// Each lane has its road. That keeps the spline's address from being given to another.
    roads: List<(Weak<SplinelaySpline>, SplinelayHandle)>,
    _arm_splines: List<Weak<SplinelaySpline>>,
}

// SAFETY: its pointers lead into its own lists, which never change, or are only handed back to the host.
unsafe impl Send for SplinelayRoadGraph {}
// SAFETY: as above.
unsafe impl Sync for SplinelayRoadGraph {}

/// Where a road leaves a junction. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayArm {
    /// What splinelay_spline_set_user_handle gave the road, or zero.
    pub user_handle: SplinelayHandle,
    /// The distance along the road at which it is cut, in the host's units.
    pub distance: f64,
    /// Whether the spline runs into the junction here, and not out of it.
    pub is_incoming: u32,
    pub reserved: u32,
    /// The road. The graph does not keep it alive.
    pub spline: *mut SplinelaySpline,
    pub reserved_word: usize,
}

/// A closed line. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRing {
    /// Its points, in the world. The first point is not repeated at the end.
    pub points: *const SplinelayVec3,
    /// The number of `points`.
    pub point_count: usize,
}

/// One junction. Its lists live as long as the graph does. Its triangles are a chunk of one of its roads.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayJunctionInfo {
    /// Its id, which stays while the same named roads meet in it.
    pub id: u64,
    /// Its middle, in the world.
    pub position: SplinelayVec3,
    /// Whether it is only the plain union of its roads, with no kerbs. One of its roads then has a warning.
    pub is_plain: u32,
    /// The number of `arms`.
    pub arm_count: u32,
    /// The number of `rings`.
    pub ring_count: u32,
    pub reserved: u32,
    /// The places at which roads leave it.
    pub arms: *const SplinelayArm,
    /// Its outline, and then its islands.
    pub rings: *const SplinelayRing,
}
growable!(SplinelayJunctionInfo, rings);

/// Where a lane runs.
pub type SplinelayLaneKind = u32;
/// It runs along a road, between two junctions or ends.
pub const SPLINELAY_LANE_KIND_ROAD: SplinelayLaneKind = 0;
/// It goes straight on through a junction.
pub const SPLINELAY_LANE_KIND_STRAIGHT: SplinelayLaneKind = 1;
/// It turns left in a junction.
pub const SPLINELAY_LANE_KIND_LEFT: SplinelayLaneKind = 2;
/// It turns right in a junction.
pub const SPLINELAY_LANE_KIND_RIGHT: SplinelayLaneKind = 3;
const KINDS: [LaneKind; 4] = [LaneKind::Road, LaneKind::Straight, LaneKind::Left, LaneKind::Right];

/// One lane of traffic. Its lists live as long as the graph does.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLane {
    /// Its id, which stays while its named roads and their junctions do.
    pub id: u64,
    /// The id of a turn's junction, or zero on a road.
    pub junction_id: u64,
    /// What splinelay_spline_set_user_handle gave its road; zero for a turn.
    pub user_handle: SplinelayHandle,
    /// Its width, in the host's units.
    pub width: f64,
    /// Whether it runs along a road, or which way it turns.
    pub kind: SplinelayLaneKind,
    /// The number of `points`: at least two.
    pub point_count: u32,
    /// The number of `next`, which is zero at a dead end.
    pub next_count: u32,
    pub reserved: u32,
    /// Its centre line on the road's surface, in the world and in the direction of travel. Each lane in `next` starts
    /// at the last of these points.
    pub points: *const SplinelayVec3,
    /// The indices of the lanes that follow it.
    pub next: *const u32,
    /// Its road, which the graph does not keep alive; null for a turn.
    pub spline: *mut SplinelaySpline,
    pub reserved_word: usize,
}
growable!(SplinelayLane, reserved_word);

const _: () = assert!(size_of::<SplinelayVec3>() == size_of::<glam::DVec3>());

/// Works out the level's junctions and lanes from each road's last rebuild. It looks at every road, so call it when
/// traffic needs the graph, and not in each frame of a drag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_road_graph(
    level: *const SplinelayLevel,
    graph: *mut *mut SplinelayRoadGraph,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (level, graph) = (object("level", level)?, output("graph", graph)?);
            let (core, mut arm_splines) = (level.core.roads().graph(), List::new());
            let road = |id: u64| {
                level.spline(id).map(|spline| (Arc::downgrade(&spline), spline.user_handle())).unwrap_or_default()
            };
            let mut junctions = List::new();
            for junction in &core.junctions {
                let arms = junction.arms.iter().map(|arm| {
                    let (spline, user_handle) = road(arm.spline);
                    let (distance, is_incoming) = (arm.distance, arm.is_incoming.into());
                    arm_splines.push(spline.clone());
                    SplinelayArm {
                        user_handle,
                        distance,
                        is_incoming,
                        reserved: 0,
                        spline: address(&spline),
                        reserved_word: 0,
                    }
                });
                let rings = junction
                    .rings
                    .iter()
                    .map(|ring| SplinelayRing { points: ring.as_ptr().cast(), point_count: ring.len() });
                junctions.push((arms.collect(), rings.collect()));
            }
            let roads =
                core.lanes.iter().map(|lane| road(if lane.kind == LaneKind::Road { lane.owner } else { 0 })).collect();
            graph.write(hand_out(SplinelayRoadGraph { core, junctions, roads, _arm_splines: arm_splines }));
            Ok(())
        })
    }
}

fn address(spline: &Weak<SplinelaySpline>) -> *mut SplinelaySpline {
    if spline.ptr_eq(&Weak::new()) { null_mut() } else { spline.as_ptr().cast_mut() }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_graph_free(graph: *mut SplinelayRoadGraph) {
    // SAFETY: the crate's contract.
    unsafe { release(graph) }
}

/// The number of junctions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_graph_junction_count(graph: *const SplinelayRoadGraph) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { graph.as_ref() }.map(|graph| graph.core.junctions.len() as u32))
}

/// Gives one of the junctions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_graph_junction(
    graph: *const SplinelayRoadGraph,
    junction_index: u32,
    junction: *mut SplinelayJunctionInfo,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let graph = object("graph", graph)?;
            let item = found("junction_index", junction_index, graph.core.junctions.get(junction_index as usize))?;
            let (arms, rings) = &graph.junctions[junction_index as usize];
            let value = SplinelayJunctionInfo {
                id: item.id,
                position: item.position.into(),
                is_plain: item.is_plain.into(),
                arm_count: arms.len() as u32,
                ring_count: rings.len() as u32,
                reserved: 0,
                arms: arms.as_ptr(),
                rings: rings.as_ptr(),
            };
            Ok(write("junction", junction, size, value)?)
        })
    }
}

/// The number of lanes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_graph_lane_count(graph: *const SplinelayRoadGraph) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { graph.as_ref() }.map(|graph| graph.core.lanes.len() as u32))
}

/// Gives one of the lanes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_graph_lane(
    graph: *const SplinelayRoadGraph,
    lane_index: u32,
    lane: *mut SplinelayLane,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let graph = object("graph", graph)?;
            let item = found("lane_index", lane_index, graph.core.lanes.get(lane_index as usize))?;
            let (spline, user_handle) = &graph.roads[lane_index as usize];
            let value = SplinelayLane {
                id: item.id,
                junction_id: if item.kind == LaneKind::Road { 0 } else { item.owner },
                user_handle: *user_handle,
                width: item.width,
                kind: value_of(item.kind, &KINDS),
                point_count: item.points.len() as u32,
                next_count: item.next.len() as u32,
                reserved: 0,
                points: item.points.as_ptr().cast(),
                next: item.next.as_ptr(),
                spline: address(spline),
                reserved_word: 0,
            };
            Ok(write("lane", lane, size, value)?)
        })
    }
}
