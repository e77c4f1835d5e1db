// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// What the heights of a group's points are measured from. Where no ground is found, they are measured from the spline.
pub type SplinelaySeat = u32;
/// Heights are measured from the spline.
pub const SPLINELAY_SEAT_SPLINE: SplinelaySeat = 0;
/// Each point's height is measured from the ground under that point.
pub const SPLINELAY_SEAT_GROUND: SplinelaySeat = 1;
/// Heights are measured from the ground under the group's first point.
pub const SPLINELAY_SEAT_FIRST_GROUND: SplinelaySeat = 2;
/// Heights are measured from the lowest ground under the group, if that is above the spline.
pub const SPLINELAY_SEAT_LOWEST_GROUND: SplinelaySeat = 3;
/// Heights are measured from the highest ground under the group, if that is above the spline.
pub const SPLINELAY_SEAT_HIGHEST_GROUND: SplinelaySeat = 4;
/// Heights are measured from the spline's lowest point.
pub const SPLINELAY_SEAT_LOWEST_POINT: SplinelaySeat = 5;

/// How a loft's rings are spaced. A ring is one copy of the profile.
pub type SplinelayRingMode = u32;
/// There are as many rings as it takes to keep the surface within the tolerance.
pub const SPLINELAY_RING_MODE_TOLERANCE: SplinelayRingMode = 0;
/// Rings stand at a fixed number of equal steps from each of the spline's points to the next.
pub const SPLINELAY_RING_MODE_COUNT: SplinelayRingMode = 1;
/// A ring is added wherever the path's direction is more than the greatest angle away from the straight line from the
/// last ring.
pub const SPLINELAY_RING_MODE_ANGLE: SplinelayRingMode = 2;

/// When a texture's length is adjusted to give a whole number of repeats.
pub type SplinelaySnap = u32;
/// It is adjusted where a seam would show: on a closed spline, and where U restarts.
pub const SPLINELAY_SNAP_SEAMS: SplinelaySnap = 0;
/// It is always adjusted.
pub const SPLINELAY_SNAP_ALWAYS: SplinelaySnap = 1;
/// It is never adjusted.
pub const SPLINELAY_SNAP_NEVER: SplinelaySnap = 2;

/// How a loft is shaded.
pub type SplinelayNormals = u32;
/// The normals are those of the surface.
pub const SPLINELAY_NORMALS_SURFACE: SplinelayNormals = 0;
/// All normals point one way.
pub const SPLINELAY_NORMALS_FIXED: SplinelayNormals = 1;
/// The normals point away from the profile's origin, as for a hedge.
pub const SPLINELAY_NORMALS_RADIAL: SplinelayNormals = 2;

/// How a loft meets the ground. The same rays find the ground for each group that has a `seat` on it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLoftGround {
    pub size: u32,
    /// What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
    /// nothing, the spline's own height is used, with a warning. It is only for a loft that meets the ground. Default
    /// terrain.
    pub on: SplinelayGroundOn,
    /// The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    /// is only for a loft that meets the ground, and only for rays that may hit terrain or props.
    pub mask: u32,
    /// Lifts the loft onto the ground wherever the ground is above the spline.
    pub follow_hills: u32,
    /// Lowers the loft onto the ground wherever the ground is below the spline.
    pub follow_hollows: u32,
    /// Raises the loft until no part of it cuts into the ground or is steeper than `road_slope`.
    pub road: u32,
    /// How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    /// misses is cast again from higher up. It is only for a loft that meets the ground. Default 1,000.
    pub above: f64,
    /// How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    /// farther down. It is only for a loft that meets the ground. Default 10,000.
    pub below: f64,
    /// How far the loft's height may be from following the ground exactly. More rings, or copies of the profile, are
    /// added to hold this. It is only for a loft that meets the ground, and only for the ring modes tolerance and
    /// angle. Default 10.
    pub tolerance: f64,
    /// Takes the place of `tolerance` where the ground is above the spline. It is only for a loft that meets the
    /// ground, and only for the ring modes tolerance and angle. Zero is none.
    pub hill_tolerance: f64,
    /// The steepest that the loft may be. It is only for a loft with `road`. Default 45.
    pub road_slope: f64,
    /// The loft is also kept above the ground at both edges of a strip of this width along the spline. It is only for a
    /// loft with `road`.
    pub road_width: f64,
    /// Each point of the profile follows the ground by itself, unless a group has a `seat`. With `road`, the profile
    /// instead stays level, above the ground across its whole width. It is only for a loft that follows the ground.
    /// Default true.
    pub follow_across: u32,
    pub reserved: u32,
}
growable!(SplinelayLoftGround, road_width, loft_ground_defaults);

impl Mirror for SplinelayLoftGround {
    type Core = LoftGround;

    unsafe fn to_core(self) -> Result<LoftGround> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(LoftGround {
                rays: Rays { on: read_surfaces("on", self.on)?, mask: self.mask, above: self.above, below: self.below },
                follow_hills: self.follow_hills != 0,
                follow_hollows: self.follow_hollows != 0,
                tolerance: self.tolerance,
                hill_tolerance: unless_zero(self.hill_tolerance),
                road: self.road != 0,
                road_slope: self.road_slope,
                road_width: self.road_width,
                follow_across: self.follow_across != 0,
            })
        }
    }

    fn from_core(core: &LoftGround, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.on = surface_bits(core.rays.on);
        made.mask = core.rays.mask;
        made.above = core.rays.above;
        made.below = core.rays.below;
        made.follow_hills = core.follow_hills.into();
        made.follow_hollows = core.follow_hollows.into();
        made.tolerance = core.tolerance;
        made.hill_tolerance = zero_for_none(core.hill_tolerance);
        made.road = core.road.into();
        made.road_slope = core.road_slope;
        made.road_width = core.road_width;
        made.follow_across = core.follow_across.into();
        made
    }
}

fn loft_ground_defaults() -> SplinelayLoftGround {
    let mut made: SplinelayLoftGround = sized();
    let core = LoftGround::default();
    made.on = surface_bits(core.rays.on);
    made.mask = core.rays.mask;
    made.above = core.rays.above;
    made.below = core.rays.below;
    made.follow_hills = core.follow_hills.into();
    made.follow_hollows = core.follow_hollows.into();
    made.tolerance = core.tolerance;
    made.hill_tolerance = zero_for_none(core.hill_tolerance);
    made.road = core.road.into();
    made.road_slope = core.road_slope;
    made.road_width = core.road_width;
    made.follow_across = core.follow_across.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_loft_ground_init(ground: *mut SplinelayLoftGround, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, loft_ground_defaults()) }
}

/// Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from 1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayProfileGroup {
    pub size: u32,
    /// What the heights of the group's points are measured from, such as the spline or the ground. Default spline.
    pub seat: SplinelaySeat,
    /// The group's material. If it is empty, the group takes the loft's material.
    pub material: SplinelayHandle,
    /// The name by which points and slot materials refer to the group. It is required, and unique in the loft.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayProfileGroup, reserved_word, profile_group_defaults);

impl Mirror for SplinelayProfileGroup {
    type Core = ProfileGroup;

    unsafe fn to_core(self) -> Result<ProfileGroup> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(ProfileGroup {
                name: text(self.name),
                material: self.material,
                seat: choose("seat", self.seat, Seat::ALL)?,
            })
        }
    }

    fn from_core(core: &ProfileGroup, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.material = core.material;
        made.seat = core.seat as u32;
        made
    }
}

fn profile_group_defaults() -> SplinelayProfileGroup {
    let mut made: SplinelayProfileGroup = sized();
    let core = ProfileGroup::default();
    made.material = core.material;
    made.seat = core.seat as u32;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_profile_group_init(group: *mut SplinelayProfileGroup, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(group, size, profile_group_defaults()) }
}

/// A corner of a loft's profile, or a place that it curves through.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayProfilePoint {
    pub size: u32,
    /// The profile curves through the point, and is shaded smoothly there.
    pub smooth: u32,
    /// How far the point is to the right of the spline, and above it.
    pub position: SplinelayProfileVec,
    /// The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies before
    /// the point. It is read only with `has_v`.
    pub v: f64,
    /// Says that `v` is given.
    pub has_v: u32,
    /// The number of items in `drives`.
    pub drive_count: u32,
    /// The bytes from one item of `drives` to the next.
    pub drive_stride: u32,
    pub reserved: u32,
    /// Each drive lets a channel move this point alone, up or to the right. A channel is a named number that varies
    /// along the spline. At most 64.
    pub drives: *const SplinelayDrive,
    /// The name of the loft's group that this point belongs to. If it is empty, the point is in no group.
    pub group: *const c_char,
    /// The group of the edge that starts at this point. An empty name means no group. If this is not given, the edge
    /// takes the group of one of its two ends, whichever comes later in the loft's list. Null is none.
    pub edge_group: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayProfilePoint, reserved_word, profile_point_defaults);

impl Mirror for SplinelayProfilePoint {
    type Core = ProfilePoint;

    unsafe fn to_core(self) -> Result<ProfilePoint> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(ProfilePoint {
                position: self.position.into(),
                smooth: self.smooth != 0,
                v: if self.has_v != 0 { Some(self.v) } else { None },
                group: text(self.group),
                edge_group: if !self.edge_group.is_null() { Some(text(self.edge_group)) } else { None },
                drives: read_structs("drives", self.drives, self.drive_count, self.drive_stride, 64)?,
            })
        }
    }

    fn from_core(core: &ProfilePoint, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.position = core.position.into();
        made.smooth = core.smooth.into();
        made.v = core.v.unwrap_or_default();
        made.has_v = core.v.is_some().into();
        made.group = arena.text(&core.group);
        made.edge_group = core.edge_group.as_ref().map_or(null(), |text| arena.text(text));
        (made.drives, made.drive_count, made.drive_stride) = arena.structs(&core.drives);
        made
    }
}

fn profile_point_defaults() -> SplinelayProfilePoint {
    let mut made: SplinelayProfilePoint = sized();
    let core = ProfilePoint::default();
    made.position = core.position.into();
    made.smooth = core.smooth.into();
    made.v = core.v.unwrap_or_default();
    made.has_v = core.v.is_some().into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_profile_point_init(point: *mut SplinelayProfilePoint, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(point, size, profile_point_defaults()) }
}

/// A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a tunnel. It
/// gives chunks of triangles rather than groups of pieces.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLoft {
    pub size: u32,
    /// An edge joins the profile's last point to its first.
    pub closed: u32,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as finely as
    /// `tolerance` needs. Zero is none.
    pub subdivisions: u32,
    /// Turns the faces over.
    pub flip: u32,
    /// Closes the open ends, with the loft's own material.
    pub caps: u32,
    /// Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    /// keeps an edit from moving the rest of a long spline. Default never.
    pub restart: SplinelayRestart,
    /// The length kept bare at the start of the spline, and after each gap that zones or clearing leave.
    pub start_padding: f64,
    /// The length kept bare at the end of the spline, and before each gap that zones or clearing leave.
    pub end_padding: f64,
    /// Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    pub cleared_by: SplinelayClearedBy,
    /// How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the spline's
    /// points. Default tolerance.
    pub ring_mode: SplinelayRingMode,
    /// The number of equal steps between rings, from each of the spline's points to the next. It is only for the ring
    /// mode count. Default 4.
    pub ring_count: u32,
    /// The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning. Default
    /// 1,000,000.
    pub max_rings: u32,
    /// How far the surface may be from the exact swept shape. At zero, only `max_step` adds rings between the spline's
    /// points. It is only for the ring mode tolerance and for smooth profiles. Default 1.
    pub tolerance: f64,
    /// How far the path may turn before another ring is added. Zero ignores bends. It is only for the ring mode angle.
    /// Default 2.
    pub max_angle: f64,
    /// The least distance between the rings that are added for bends or for the ground. A ring is one copy of the
    /// profile. It is only for the ring modes tolerance and angle.
    pub min_step: f64,
    /// The greatest distance between two rings. A ring is one copy of the profile. Zero is none.
    pub max_step: f64,
    /// The distance between the places at which the ground's height and the path's turn are measured. It is only for
    /// the ring mode angle, or for the ring mode tolerance in a loft that meets the ground. Default 100.
    pub probe_step: f64,
    /// Moves the profile to the right and up.
    pub offset: SplinelayProfileVec,
    /// Scales the profile's width and height. Default 1, 1.
    pub scale: SplinelayProfileVec,
    /// Rolls the profile. A positive angle lowers the right side.
    pub roll: f64,
    /// It is scaled by the scale of the spline's points. Default true.
    pub use_point_scale: u32,
    /// It banks with the roll of the spline's points. Default true.
    pub use_point_roll: u32,
    /// The profile stays upright on slopes, as a wall does.
    pub vertical_align: u32,
    /// The texture starts afresh in each section, so that an edit does not slide it in the other sections.
    pub restart_u: u32,
    /// The length of one repeat of the texture. Default 1,000.
    pub u_size: f64,
    /// Multiplies the texture's V coordinate, which runs across the profile. Default 1.
    pub v_scale: f64,
    /// Shifts the texture's V coordinate, which runs across the profile. It is added after `v_scale`.
    pub v_offset: f64,
    /// The texture is not adjusted to a whole number of repeats if that would stretch it by this share or more. It is
    /// only for a texture that snaps. Zero is none.
    pub snap_limit: f64,
    /// When `u_size` is adjusted to give a whole number of repeats. Default seams.
    pub snap: SplinelaySnap,
    /// Swaps the texture's coordinates, so that V runs along the spline and U across it.
    pub swap_uv: u32,
    /// The length over which the vertices' alpha rises from zero at each open end.
    pub opacity_fade: f64,
    /// Multiplies the alpha by a random value from this interval, which varies along the loft: each copy of the profile
    /// has one value. Default 1 to 1.
    pub opacity_along: SplinelayInterval,
    /// Multiplies the alpha by a random value from this interval. Each vertex has its own value. Default 1 to 1.
    pub opacity_across: SplinelayInterval,
    /// The seed of the opacity's random values. It is only for a random opacity.
    pub seed: u64,
    /// The direction of all normals, in the world. It is only for fixed normals. Default 0, 0, 1.
    pub normal_direction: SplinelayVec3,
    /// How the surface is shaded. Default surface.
    pub normals: SplinelayNormals,
    /// The loft is drawn. Off leaves only its collision. Default true.
    pub visible: u32,
    /// Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on top.
    pub draw_order: i32,
    /// Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    pub collision: SplinelayCollision,
    /// What its collision shapes are made from. Default hulls.
    pub collider: SplinelayCollider,
    /// Decals show on it. Default true.
    pub receive_decals: u32,
    /// It casts shadows. Default true.
    pub cast_shadows: u32,
    pub reserved: u32,
    /// What is farther than this from the camera is not drawn. Zero is none.
    pub cull_distance: f64,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: SplinelayHandle,
    /// The loft's material. A group of the profile can have another.
    pub material: SplinelayHandle,
    /// The number of items in `profile`.
    pub profile_count: u32,
    /// The bytes from one item of `profile` to the next.
    pub profile_stride: u32,
    /// The number of items in `groups`.
    pub group_count: u32,
    /// The bytes from one item of `groups` to the next.
    pub group_stride: u32,
    /// The number of items in `hidden`.
    pub hidden_count: u32,
    /// The bytes from one item of `hidden` to the next.
    pub hidden_stride: u32,
    /// The number of items in `drives`.
    pub drive_count: u32,
    /// The bytes from one item of `drives` to the next.
    pub drive_stride: u32,
    /// The number of items in `material_ranges`.
    pub material_range_count: u32,
    /// The bytes from one item of `material_ranges` to the next.
    pub material_range_stride: u32,
    /// The number of items in `slot_materials`.
    pub slot_material_count: u32,
    /// The bytes from one item of `slot_materials` to the next.
    pub slot_material_stride: u32,
    /// The points of the loft's cross-section. List them from left to right for a surface that faces up. A loft without
    /// a profile is ignored. At most 16,384.
    pub profile: *const SplinelayProfilePoint,
    /// Parts of the profile that have their own material, or that measure their height from the ground. At most 256.
    pub groups: *const SplinelayProfileGroup,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    pub hidden: *const SplinelayRange,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. At most
    /// 64.
    pub drives: *const SplinelayDrive,
    /// Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    /// the first material slot is the loft's own, and its groups' slots follow. At most 1,024.
    pub material_ranges: *const SplinelayMaterialRange,
    /// Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    /// material settings. At most 1,024.
    pub slot_materials: *const SplinelaySlotMaterial,
    /// The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    /// defaults.
    pub zones: *const SplinelayZoneFilter,
    /// How the loft meets the ground. By default its centre line stays on the spline. Null is its defaults.
    pub ground: *const SplinelayLoftGround,
    /// The name of a channel that multiplies the vertices' alpha.
    pub opacity_channel: *const c_char,
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
    pub reserved_word: usize,
    /// Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    /// far fewer triangles. It is only for the ring mode tolerance. Default true.
    pub hold_texture: u32,
    pub reserved2: u32,
}
growable!(SplinelayLoft, reserved_word, loft_defaults);

impl Mirror for SplinelayLoft {
    type Core = Loft;

    unsafe fn to_core(self) -> Result<Loft> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Loft {
                name: text(self.name),
                id: self.id,
                sections: Sections {
                    zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                    restart: choose("restart", self.restart, Restart::ALL)?,
                    start_padding: self.start_padding,
                    end_padding: self.end_padding,
                    cleared_by: choose("cleared_by", self.cleared_by, ClearedBy::ALL)?,
                },
                notes: text(self.notes),
                material: self.material,
                closed: self.closed != 0,
                subdivisions: if self.subdivisions != 0 { Some(self.subdivisions) } else { None },
                flip: self.flip != 0,
                caps: self.caps != 0,
                hidden: read_structs("hidden", self.hidden, self.hidden_count, self.hidden_stride, 10000)?,
                rings: Rings {
                    mode: choose("ring_mode", self.ring_mode, RingMode::ALL)?,
                    tolerance: self.tolerance,
                    hold_texture: self.hold_texture != 0,
                    count: self.ring_count,
                    max_angle: self.max_angle,
                    min_step: self.min_step,
                    max_step: unless_zero(self.max_step),
                    probe_step: self.probe_step,
                },
                offset: self.offset.into(),
                scale: self.scale.into(),
                roll: self.roll,
                use_point_scale: self.use_point_scale != 0,
                use_point_roll: self.use_point_roll != 0,
                vertical_align: self.vertical_align != 0,
                drives: read_structs("drives", self.drives, self.drive_count, self.drive_stride, 64)?,
                ground: read_or_default("ground", self.ground, |it| it.to_core())?,
                mapping: Mapping {
                    u_size: self.u_size,
                    restart_u: self.restart_u != 0,
                    snap: choose("snap", self.snap, Snap::ALL)?,
                    snap_limit: unless_zero(self.snap_limit),
                    v_scale: self.v_scale,
                    v_offset: self.v_offset,
                    swap_uv: self.swap_uv != 0,
                },
                opacity: Opacity {
                    channel: text(self.opacity_channel),
                    fade: self.opacity_fade,
                    along: self.opacity_along.into(),
                    across: self.opacity_across.into(),
                },
                normals: choose("normals", self.normals, Normals::ALL)?,
                normal_direction: self.normal_direction.into(),
                visible: self.visible != 0,
                draw_order: self.draw_order,
                collision: choose("collision", self.collision, Collision::ALL)?,
                collider: choose("collider", self.collider, Collider::ALL)?,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
                seed: self.seed,
                max_rings: self.max_rings,
                groups: read_structs("groups", self.groups, self.group_count, self.group_stride, 256)?,
                profile: read_structs("profile", self.profile, self.profile_count, self.profile_stride, 16384)?,
                material_ranges: read_structs(
                    "material_ranges",
                    self.material_ranges,
                    self.material_range_count,
                    self.material_range_stride,
                    1024,
                )?,
                slot_materials: read_structs(
                    "slot_materials",
                    self.slot_materials,
                    self.slot_material_count,
                    self.slot_material_stride,
                    1024,
                )?,
            })
        }
    }

    fn from_core(core: &Loft, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.id = core.id;
        made.zones = arena.optional(Some(&core.sections.zones));
        made.restart = core.sections.restart as u32;
        made.start_padding = core.sections.start_padding;
        made.end_padding = core.sections.end_padding;
        made.cleared_by = core.sections.cleared_by as u32;
        made.notes = arena.text(&core.notes);
        made.material = core.material;
        made.closed = core.closed.into();
        made.subdivisions = core.subdivisions.unwrap_or_default();
        made.flip = core.flip.into();
        made.caps = core.caps.into();
        (made.hidden, made.hidden_count, made.hidden_stride) = arena.structs(&core.hidden);
        made.ring_mode = core.rings.mode as u32;
        made.tolerance = core.rings.tolerance;
        made.hold_texture = core.rings.hold_texture.into();
        made.ring_count = core.rings.count;
        made.max_angle = core.rings.max_angle;
        made.min_step = core.rings.min_step;
        made.max_step = zero_for_none(core.rings.max_step);
        made.probe_step = core.rings.probe_step;
        made.offset = core.offset.into();
        made.scale = core.scale.into();
        made.roll = core.roll;
        made.use_point_scale = core.use_point_scale.into();
        made.use_point_roll = core.use_point_roll.into();
        made.vertical_align = core.vertical_align.into();
        (made.drives, made.drive_count, made.drive_stride) = arena.structs(&core.drives);
        made.ground = arena.optional(Some(&core.ground));
        made.u_size = core.mapping.u_size;
        made.restart_u = core.mapping.restart_u.into();
        made.snap = core.mapping.snap as u32;
        made.snap_limit = zero_for_none(core.mapping.snap_limit);
        made.v_scale = core.mapping.v_scale;
        made.v_offset = core.mapping.v_offset;
        made.swap_uv = core.mapping.swap_uv.into();
        made.opacity_channel = arena.text(&core.opacity.channel);
        made.opacity_fade = core.opacity.fade;
        made.opacity_along = core.opacity.along.into();
        made.opacity_across = core.opacity.across.into();
        made.normals = core.normals as u32;
        made.normal_direction = core.normal_direction.into();
        made.visible = core.visible.into();
        made.draw_order = core.draw_order;
        made.collision = core.collision as u32;
        made.collider = core.collider as u32;
        made.receive_decals = core.receive_decals.into();
        made.cast_shadows = core.cast_shadows.into();
        made.cull_distance = zero_for_none(core.cull_distance);
        made.user_handle = core.user_handle;
        made.seed = core.seed;
        made.max_rings = core.max_rings;
        (made.groups, made.group_count, made.group_stride) = arena.structs(&core.groups);
        (made.profile, made.profile_count, made.profile_stride) = arena.structs(&core.profile);
        (made.material_ranges, made.material_range_count, made.material_range_stride) =
            arena.structs(&core.material_ranges);
        (made.slot_materials, made.slot_material_count, made.slot_material_stride) =
            arena.structs(&core.slot_materials);
        made
    }
}

fn loft_defaults() -> SplinelayLoft {
    let mut made: SplinelayLoft = sized();
    let core = Loft::default();
    made.id = core.id;
    made.restart = core.sections.restart as u32;
    made.start_padding = core.sections.start_padding;
    made.end_padding = core.sections.end_padding;
    made.cleared_by = core.sections.cleared_by as u32;
    made.material = core.material;
    made.closed = core.closed.into();
    made.subdivisions = core.subdivisions.unwrap_or_default();
    made.flip = core.flip.into();
    made.caps = core.caps.into();
    made.ring_mode = core.rings.mode as u32;
    made.tolerance = core.rings.tolerance;
    made.hold_texture = core.rings.hold_texture.into();
    made.ring_count = core.rings.count;
    made.max_angle = core.rings.max_angle;
    made.min_step = core.rings.min_step;
    made.max_step = zero_for_none(core.rings.max_step);
    made.probe_step = core.rings.probe_step;
    made.offset = core.offset.into();
    made.scale = core.scale.into();
    made.roll = core.roll;
    made.use_point_scale = core.use_point_scale.into();
    made.use_point_roll = core.use_point_roll.into();
    made.vertical_align = core.vertical_align.into();
    made.u_size = core.mapping.u_size;
    made.restart_u = core.mapping.restart_u.into();
    made.snap = core.mapping.snap as u32;
    made.snap_limit = zero_for_none(core.mapping.snap_limit);
    made.v_scale = core.mapping.v_scale;
    made.v_offset = core.mapping.v_offset;
    made.swap_uv = core.mapping.swap_uv.into();
    made.opacity_fade = core.opacity.fade;
    made.opacity_along = core.opacity.along.into();
    made.opacity_across = core.opacity.across.into();
    made.normals = core.normals as u32;
    made.normal_direction = core.normal_direction.into();
    made.visible = core.visible.into();
    made.draw_order = core.draw_order;
    made.collision = core.collision as u32;
    made.collider = core.collider as u32;
    made.receive_decals = core.receive_decals.into();
    made.cast_shadows = core.cast_shadows.into();
    made.cull_distance = zero_for_none(core.cull_distance);
    made.user_handle = core.user_handle;
    made.seed = core.seed;
    made.max_rings = core.max_rings;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_loft_init(loft: *mut SplinelayLoft, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(loft, size, loft_defaults()) }
}
