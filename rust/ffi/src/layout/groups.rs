use std::ptr::null;
use std::sync::Arc;

use splinelay_core::{Group, Instance, Part, PieceKind, Response, Run, Segment};

use super::SplinelayLayout;
use crate::boundary::*;
use crate::math::{SplinelayBounds, SplinelayVec3};
use crate::mesh::SplinelayMesh;
use crate::status::*;
use crate::style::{SplinelayCollider, SplinelayCollision, SplinelayRole};
use crate::warning::*;
use crate::world::SplinelayHandle;

pub type SplinelayPieceKind = u32;
/// Rigid pieces. They come from a Line layer, or are the first, last or corner pieces of any layer.
pub const SPLINELAY_PIECE_KIND_INSTANCE: SplinelayPieceKind = 0;
/// Bent pieces, which come from a Curve layer.
pub const SPLINELAY_PIECE_KIND_SEGMENT: SplinelayPieceKind = 1;
/// Actors, which come from an actor row. Their runs hold instances.
pub const SPLINELAY_PIECE_KIND_ACTOR: SplinelayPieceKind = 2;
const KINDS: [PieceKind; 3] = [PieceKind::Instance, PieceKind::Segment, PieceKind::Actor];

/// Which part of a spline's layout a group or a chunk is.
pub type SplinelayPart = u32;
/// It lies along the spline itself.
pub const SPLINELAY_PART_OWN: SplinelayPart = 0;
/// It continues a road's verge, such as a pavement, round the corners of the road's junctions. Its `source_index` names
/// the road's own layer, loft or row. Its `source_id` is a different id, so no override applies to it. Its distances
/// are measured along those corners.
pub const SPLINELAY_PART_CORNER: SplinelayPart = 1;
/// It is a junction's surface, and looks like the loft or layer at `source_index`. Its `source_id` is the junction's
/// id. It is in every geometry, whatever the `contents`, and it collides as triangles.
pub const SPLINELAY_PART_JUNCTION: SplinelayPart = 2;
pub(crate) const PARTS: [Part; 3] = [Part::Own, Part::Corner, Part::Junction];

/// How a collider answers the engine's collision channels.
pub type SplinelayResponse = u32;
/// As the mesh's own collision profile says.
pub const SPLINELAY_RESPONSE_PROFILE: SplinelayResponse = 0;
pub const SPLINELAY_RESPONSE_BLOCK_ALL: SplinelayResponse = 1;
pub const SPLINELAY_RESPONSE_IGNORE_ALL: SplinelayResponse = 2;
pub(crate) const RESPONSES: [Response; 3] = [Response::Profile, Response::BlockAll, Response::IgnoreAll];

/// A rigid piece or an actor. Its transform includes the mesh's own scale, forward axis and pivot, so draw the asset
/// unchanged. Frozen.
#[repr(C)]
pub struct SplinelayInstance {
    /// The position, relative to the run's `origin`.
    pub position: [f32; 3],
    /// The distance along the spline, counted from the run's `distance`.
    pub distance: f32,
    /// The rotation, local to the spline, as a quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// The scale along each of the asset's own axes.
    pub scale: [f32; 3],
    /// The piece's number, counted from the section's start, hidden pieces included.
    pub ordinal: u32,
}

/// One end of a segment. Frozen.
#[repr(C)]
pub struct SplinelaySegmentEnd {
    /// The position, local to the spline and not to the run, so that neighbours meet exactly.
    pub position: SplinelayVec3,
    /// The distance along the spline, counted from the run's `distance`.
    pub distance: f64,
    /// The Hermite tangent, local to the spline. It points forward at both ends.
    pub tangent: [f32; 3],
    /// The roll from the segment's `up`, in radians and not wrapped. Positive lowers the right side.
    pub roll: f32,
    /// The scale of the cross-section: across, and then up.
    pub scale: [f32; 2],
}

/// A bent piece, as an engine's spline mesh wants it. Frozen.
#[repr(C)]
pub struct SplinelaySegment {
    /// The curve's position, tangent, roll and scale where the piece starts.
    pub start: SplinelaySegmentEnd,
    /// The curve's position, tangent, roll and scale where the piece ends.
    pub end: SplinelaySegmentEnd,
    /// The direction that the rolls of both ends are measured from, local to the spline.
    pub up: [f32; 3],
    /// The piece's number, counted from the section's start, hidden pieces included.
    pub ordinal: u32,
    /// Whether the piece must be baked into triangles, because no spline mesh can express it. That happens if it
    /// doubles back, is mirrored, is cut or is draped, or if its mesh overhangs its `length`.
    pub needs_baking: u32,
    pub reserved: u32,
}

const _: () = assert!(size_of::<SplinelayInstance>() == size_of::<Instance>());
const _: () = assert!(size_of::<SplinelaySegment>() == size_of::<Segment>());

/// The pieces of one layer or row that share a mesh and materials. An engine can draw a group of instances with one
/// instanced component.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayGroup {
    /// The group's id, which is stable between rebuilds and unique in the spline.
    pub id: u64,
    /// The id of the layer, actor row or fill that made the group.
    pub source_id: u64,
    /// The place of the group's layer, actor row or fill in its list.
    pub source_index: u32,
    /// Whether a layer, an actor row or a fill made the group.
    pub source: SplinelaySource,
    /// The mesh's handle, or the actors' class.
    pub asset: SplinelayHandle,
    /// The layer's `user_handle`, passed through; zero for actors.
    pub user_handle: SplinelayHandle,
    /// The distance beyond which the host should not draw the pieces, in its units; zero is none.
    pub cull_distance: f64,
    /// Whether the pieces are instances, segments or actors.
    pub kind: SplinelayPieceKind,
    /// What the pieces' collision is used for: queries, physics, both or neither.
    pub collision: SplinelayCollision,
    /// What of the mesh collides: its hulls, its box or its triangles.
    pub collider: SplinelayCollider,
    /// How the collider answers the engine's collision channels. If `collision` is none, it ignores them all. Otherwise
    /// segments block them all, and other pieces follow their mesh's collision profile.
    pub response: SplinelayResponse,
    /// Whether the instances are drawn as billboards from afar.
    pub is_far: u32,
    /// Whether the pieces receive decals.
    pub receive_decals: u32,
    /// Whether the pieces cast shadows.
    pub cast_shadows: u32,
    /// Whether the instances' scale is negative on one axis or all three, so their triangles turn the other way.
    pub mirrored: u32,
    /// The group's cell along the world's forward and right axes, if its layer has a `cell_size`; otherwise zeros.
    pub cell: [i32; 2],
    /// The number of pieces in all of the group's runs.
    pub piece_count: u32,
    /// The number of the group's runs.
    pub run_count: u32,
    /// How many floats of custom data each piece has: at most 8.
    pub custom_data_count: u32,
    /// The number of `materials`.
    pub material_count: u32,
    /// The material for each of the mesh's slots.
    pub materials: *const SplinelayHandle,
    /// The mesh that the pieces draw; null for actors. The layout keeps it alive: do not free it.
    pub mesh: *const SplinelayMesh,
    /// Whether the instances are piers that are stretched only in the middle, which no transform can express. Do not
    /// draw them or give them collision. Every geometry has chunks with their triangles.
    pub needs_baking: u32,
    /// Whether the pieces lie along the spline, or round a road's corners.
    pub part: SplinelayPart,
}
growable!(SplinelayGroup, mesh);

/// An array of the pieces of one group, from at most 200 m of one section. The pieces are sorted by ordinal. After an
/// edit, replace only the runs that have changed.
///
/// A piece's key has five parts: its group's `source` and `source_id`, its run's `section` and `role`, and its own
/// `ordinal`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRun {
    /// The run's id, which is stable between rebuilds and unique in the spline.
    pub id: u64,
    /// The id of the group that the run belongs to.
    pub group_id: u64,
    /// The revision of the layout in which the pieces last changed. If you have skipped some layouts, compare this with
    /// the value that you last saw.
    pub revision: u64,
    /// Identifies the run's section by where that starts:
    /// - at a point, it is the point's id;
    /// - at the edge of a zone or a gap, it is a number for that edge;
    /// - at the spline's start, it is zero if the layer's `restart` is never.
    ///
    /// In a fill it identifies a square of the fill's grid, and all distances are zero.
    pub section: u64,
    /// The point that the instances' positions are relative to, local to the spline.
    pub origin: SplinelayVec3,
    /// A box that holds the pieces' meshes with room to spare, local to the spline.
    pub bounds: SplinelayBounds,
    /// The distance along the spline that the pieces' own distances are counted from. It is worked out when you read
    /// the run, and a new value does not count as a change. In a section that crosses the seam of a closed spline,
    /// distances go on past the spline's length.
    pub distance: f64,
    /// Add a piece's ordinal to this to get the piece's index along the whole spline. It is worked out when you read
    /// the run, and a new value does not count as a change.
    /// First, last and corner pieces have no index of their own. They get the index that their section starts at, so
    /// use their keys to tell them apart.
    pub first_index: u32,
    /// The number of pieces in `instances` or `segments`.
    pub count: u32,
    /// The role that all the run's pieces have: ordinary, first, last, corner or filler.
    pub role: SplinelayRole,
    pub reserved: u32,
    /// The run's instances or actors; null in a run of segments.
    pub instances: *const SplinelayInstance,
    /// The run's segments; null in a run of instances or actors.
    pub segments: *const SplinelaySegment,
    /// The pieces' custom data. Each piece has the group's `custom_data_count` floats. Null if that count is zero.
    pub custom_data: *const f32,
    /// A seed of its own for each actor; null for other pieces.
    pub seeds: *const u32,
}
growable!(SplinelayRun, seeds);

impl From<Group<'_>> for SplinelayGroup {
    fn from(group: Group<'_>) -> Self {
        let finish = group.finish;
        Self {
            id: group.id,
            source_id: group.layer_id,
            source_index: group.source.index() as u32,
            source: source_of(group.source),
            kind: value_of(group.kind, &KINDS),
            asset: group.mesh.map_or(group.class, |mesh| mesh.handle()),
            user_handle: finish.user_handle,
            cull_distance: finish.cull_distance.unwrap_or_default(),
            collision: finish.collision as u32,
            collider: group.collider as u32,
            is_far: group.far.into(),
            response: value_of(finish.response, &RESPONSES),
            receive_decals: finish.receive_decals.into(),
            cast_shadows: finish.cast_shadows.into(),
            mirrored: group.mirrored.into(),
            needs_baking: group.needs_baking.into(),
            part: value_of(group.part, &PARTS),
            cell: group.cell.unwrap_or_default(),
            piece_count: group.piece_count as u32,
            run_count: group.run_count as u32,
            custom_data_count: group.custom_data_count as u32,
            material_count: group.materials.len() as u32,
            materials: group.materials.as_ptr(),
            mesh: group.mesh.map_or(null(), |mesh| Arc::as_ptr(mesh).cast()),
        }
    }
}

fn first_of<T>(items: &[T]) -> *const T {
    items.first().map_or(null(), std::ptr::from_ref)
}

impl From<Run<'_>> for SplinelayRun {
    fn from(run: Run<'_>) -> Self {
        Self {
            id: run.id,
            group_id: run.group_id,
            revision: run.revision,
            section: run.section,
            origin: run.origin.into(),
            bounds: run.bounds.into(),
            distance: run.distance,
            first_index: run.first_index,
            count: (run.instances.len() + run.segments.len()) as u32,
            role: run.role as u32,
            reserved: 0,
            instances: first_of(run.instances).cast(),
            segments: first_of(run.segments).cast(),
            custom_data: first_of(run.custom_data),
            seeds: first_of(run.seeds),
        }
    }
}

/// The number of groups. Those of layers come first, then those of actor rows, and then those of fills. The groups of
/// one layer are in the order of their first pieces. No group is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_group_count(layout: *const SplinelayLayout) -> u32 {
    // SAFETY: the crate's contract.
    unsafe { SplinelayLayout::value(layout, |layout| layout.group_count() as u32) }
}

/// Gives one of its groups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_group(
    layout: *const SplinelayLayout,
    group_index: u32,
    group: *mut SplinelayGroup,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let item = SplinelayLayout::core(layout)?.group(group_index as usize);
            Ok(write("group", group, size, found("group_index", group_index, item)?.into())?)
        })
    }
}

/// Gives one of a group's runs, which come in order along the spline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layout_run(
    layout: *const SplinelayLayout,
    group_index: u32,
    run_index: u32,
    run: *mut SplinelayRun,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let layout = SplinelayLayout::core(layout)?;
            found("group_index", group_index, layout.group(group_index as usize))?;
            let item = layout.run(group_index as usize, run_index as usize);
            Ok(write("run", run, size, found("run_index", run_index, item)?.into())?)
        })
    }
}
