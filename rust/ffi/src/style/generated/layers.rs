// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// What a channel changes.
pub type SplinelayDriveTarget = u32;
/// The offset to the right.
pub const SPLINELAY_DRIVE_TARGET_OFFSET_Y: SplinelayDriveTarget = 0;
/// The offset upward.
pub const SPLINELAY_DRIVE_TARGET_OFFSET_Z: SplinelayDriveTarget = 1;
/// The offset along the spline.
pub const SPLINELAY_DRIVE_TARGET_OFFSET_X: SplinelayDriveTarget = 2;
/// The scale on all three axes.
pub const SPLINELAY_DRIVE_TARGET_SCALE: SplinelayDriveTarget = 3;
/// The length.
pub const SPLINELAY_DRIVE_TARGET_SCALE_X: SplinelayDriveTarget = 4;
/// The width.
pub const SPLINELAY_DRIVE_TARGET_SCALE_Y: SplinelayDriveTarget = 5;
/// The height.
pub const SPLINELAY_DRIVE_TARGET_SCALE_Z: SplinelayDriveTarget = 6;

/// How a piece leans on the ground.
pub type SplinelayTilt = u32;
/// The piece stays upright, and faces along the spline.
pub const SPLINELAY_TILT_NONE: SplinelayTilt = 0;
/// The piece pitches up and down with the ground, but does not lean sideways.
pub const SPLINELAY_TILT_SLOPE: SplinelayTilt = 1;
/// The piece stands square to the ground, and faces along the spline.
pub const SPLINELAY_TILT_NORMAL: SplinelayTilt = 2;
/// The piece stands square to the ground, and faces along the world's X axis.
pub const SPLINELAY_TILT_FREE: SplinelayTilt = 3;

/// Where a rigid piece measures the ground's height.
pub type SplinelayProbe = u32;
/// One ray is cast under the piece's middle.
pub const SPLINELAY_PROBE_CENTER: SplinelayProbe = 0;
/// A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the lower one.
pub const SPLINELAY_PROBE_ENDS: SplinelayProbe = 1;

/// Where a piece's number comes from.
pub type SplinelayCustomKind = u32;
/// It is the same for every piece.
pub const SPLINELAY_CUSTOM_KIND_CONSTANT: SplinelayCustomKind = 0;
/// Each piece gets its own random number.
pub const SPLINELAY_CUSTOM_KIND_RANDOM: SplinelayCustomKind = 1;
/// It is the distance from the spline's start to the piece's middle.
pub const SPLINELAY_CUSTOM_KIND_DISTANCE: SplinelayCustomKind = 2;
/// It is a channel's value at the piece.
pub const SPLINELAY_CUSTOM_KIND_CHANNEL: SplinelayCustomKind = 3;

/// Where in its layer a piece is used. The role is part of the key that identifies a placed piece.
pub type SplinelayRole = u32;
/// It is repeated along the spline.
pub const SPLINELAY_ROLE_ORDINARY: SplinelayRole = 0;
/// It stands at the start of the spline, and after each gap or jump. It is rigid in any layer.
pub const SPLINELAY_ROLE_FIRST: SplinelayRole = 1;
/// It stands at the end of the spline, and before each gap or jump. It is rigid in any layer.
pub const SPLINELAY_ROLE_LAST: SplinelayRole = 2;
/// It stands wherever the layer restarts, as at a corner. It is rigid in any layer.
pub const SPLINELAY_ROLE_CORNER: SplinelayRole = 3;
/// It is stretched over the gap that the fit drop or chord leaves at a section's end.
pub const SPLINELAY_ROLE_FILLER: SplinelayRole = 4;

/// Which way a corner piece faces.
pub type SplinelayFacing = u32;
/// It faces halfway between the directions before and after the corner.
pub const SPLINELAY_FACING_BISECT: SplinelayFacing = 0;
/// It faces in the direction in which the spline arrives at the corner.
pub const SPLINELAY_FACING_ARRIVING: SplinelayFacing = 1;
/// It faces in the direction in which the spline leaves the corner.
pub const SPLINELAY_FACING_LEAVING: SplinelayFacing = 2;

/// Where a new section starts. A section is a stretch that is laid out from its own start. One always starts after a
/// constant point.
pub type SplinelayRestart = u32;
/// One section runs from end to end, so moving a point slides all the pieces after that point.
pub const SPLINELAY_RESTART_NEVER: SplinelayRestart = 0;
/// A new section starts wherever the direction jumps by more than 1 degree.
pub const SPLINELAY_RESTART_CORNER: SplinelayRestart = 1;
/// A new section starts at every point, so moving a point changes only the spans around it.
pub const SPLINELAY_RESTART_POINT: SplinelayRestart = 2;

/// Which corridors open gaps in a layer, a loft or an actor row. A corridor is the strip that a spline keeps free.
pub type SplinelayClearedBy = u32;
/// The corridors of splines with a higher priority open gaps.
pub const SPLINELAY_CLEARED_BY_OTHERS: SplinelayClearedBy = 0;
/// The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline.
pub const SPLINELAY_CLEARED_BY_ALL: SplinelayClearedBy = 1;
/// No corridor opens a gap.
pub const SPLINELAY_CLEARED_BY_NONE: SplinelayClearedBy = 2;

/// Whether a layer's pieces bend.
pub type SplinelayLayerMode = u32;
/// Pieces are bent along the spline, as for roads, rails and pipes.
pub const SPLINELAY_LAYER_MODE_CURVE: SplinelayLayerMode = 0;
/// Pieces stay rigid, as for fence panels, sleepers and trees.
pub const SPLINELAY_LAYER_MODE_LINE: SplinelayLayerMode = 1;

/// What happens to the remainder of a section, which is the length that is left over after the last whole piece.
pub type SplinelayFit = u32;
/// The last piece is squashed if it is bent, and stands at the end if it is rigid.
pub const SPLINELAY_FIT_CLAMP: SplinelayFit = 0;
/// The gaps are evened out to fill the section. Pieces without gaps are stretched.
pub const SPLINELAY_FIT_STRETCH: SplinelayFit = 1;
/// Only whole pieces are laid.
pub const SPLINELAY_FIT_DROP: SplinelayFit = 2;
/// The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked into triangles.
pub const SPLINELAY_FIT_CUT: SplinelayFit = 3;
/// Both ends of each rigid piece lie on the curve, and each starts where the last one ended.
pub const SPLINELAY_FIT_CHORD: SplinelayFit = 4;
/// The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and rigid pieces
/// stay touching. A new section starts at each corner, and at enough points that an edit moves only the pieces near it.
pub const SPLINELAY_FIT_AUTO: SplinelayFit = 5;

/// Where the whole pieces lie when they do not fill their section.
pub type SplinelayAlign = u32;
/// The remainder is at the end.
pub const SPLINELAY_ALIGN_START: SplinelayAlign = 0;
/// Half of the remainder is at each end.
pub const SPLINELAY_ALIGN_CENTER: SplinelayAlign = 1;
/// The remainder is at the start.
pub const SPLINELAY_ALIGN_END: SplinelayAlign = 2;

/// Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
/// pieces.
pub type SplinelayMeasure = u32;
/// They are measured along the spline itself.
pub const SPLINELAY_MEASURE_PATH: SplinelayMeasure = 0;
/// They are measured at the layer's offset, so that the outside of a bend gets more pieces.
pub const SPLINELAY_MEASURE_OFFSET: SplinelayMeasure = 1;

/// Whether physics bodies bump into something, and whether queries such as rays find it.
pub type SplinelayCollision = u32;
/// Bodies bump into it, and queries find it.
pub const SPLINELAY_COLLISION_QUERY_AND_PHYSICS: SplinelayCollision = 0;
/// It has no collision.
pub const SPLINELAY_COLLISION_NONE: SplinelayCollision = 1;
/// Queries find it, and nothing bumps into it.
pub const SPLINELAY_COLLISION_QUERY_ONLY: SplinelayCollision = 2;
/// Bodies bump into it, and queries pass it by.
pub const SPLINELAY_COLLISION_PHYSICS_ONLY: SplinelayCollision = 3;

/// What the collision shapes of a mesh or a loft are made from.
pub type SplinelayCollider = u32;
/// A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts are cut into
/// short convex parts.
pub const SPLINELAY_COLLIDER_HULLS: SplinelayCollider = 0;
/// A mesh collides as its bounding box. For a loft this is the same as hulls.
pub const SPLINELAY_COLLIDER_BOX: SplinelayCollider = 1;
/// The triangles that are drawn also collide.
pub const SPLINELAY_COLLIDER_TRIANGLES: SplinelayCollider = 2;

/// Lets a channel move or scale something. The channel's value is multiplied by `factor`, and `plus` is added. The
/// result is added to an offset, or multiplies a scale.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayDrive {
    pub size: u32,
    /// What the channel changes. Default offset.y.
    pub target: SplinelayDriveTarget,
    /// Multiplies the channel's value. Default 1.
    pub factor: f64,
    /// A number that is added after the channel's value has been multiplied by `factor`.
    pub plus: f64,
    /// The name of the channel to read. If the spline has no such channel, the drive is off, with a warning.
    pub channel: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayDrive, reserved_word, drive_defaults);

impl Mirror for SplinelayDrive {
    type Core = Drive;

    unsafe fn to_core(self) -> Result<Drive> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Drive {
                channel: text(self.channel),
                target: choose("target", self.target, DriveTarget::ALL)?,
                factor: self.factor,
                plus: self.plus,
            })
        }
    }

    fn from_core(core: &Drive, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.channel = arena.text(&core.channel);
        made.target = core.target as u32;
        made.factor = core.factor;
        made.plus = core.plus;
        made
    }
}

fn drive_defaults() -> SplinelayDrive {
    let mut made: SplinelayDrive = sized();
    let core = Drive::default();
    made.target = core.target as u32;
    made.factor = core.factor;
    made.plus = core.plus;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_drive_init(drive: *mut SplinelayDrive, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(drive, size, drive_defaults()) }
}

/// Stands pieces on the ground. The upward part of their offset then becomes their height above the ground.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayGround {
    pub size: u32,
    /// What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
    /// nothing, the spline's own height is used, with a warning. Default terrain.
    pub on: SplinelayGroundOn,
    /// The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    /// is only for rays that may hit terrain or props.
    pub mask: u32,
    /// How a piece leans on the ground. It is only for pieces that are not draped. Default none.
    pub tilt: SplinelayTilt,
    /// Where a piece measures the ground's height. A piece that uses `sink` measures under its whole base instead. It
    /// is only for rigid pieces, and only for pieces that have a length. Default center.
    pub probe: SplinelayProbe,
    /// Drapes the pieces, whatever `tilt` says: each is sheared to follow the ground along its length and across its
    /// width. They are then baked into triangles. It is only for bent pieces.
    pub drape: u32,
    /// How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    /// misses is cast again from higher up. Default 1,000.
    pub above: f64,
    /// How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    /// farther down. Default 10,000.
    pub below: f64,
    /// The longest distance between the rays that find the ground along a piece. It is only for draped pieces. Default
    /// 100.
    pub drape_step: f64,
    /// Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of its
    /// lower end, as in a stepped wall. It is only for bent pieces without a tilt. Default true. A struct that lacks
    /// the field has zero.
    pub follow_slope: u32,
    /// An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    /// for rigid meshes, and only for upright pieces. Default true.
    pub sink: u32,
    /// Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on the
    /// spline. It is only for rigid meshes, and only for upright pieces.
    pub stretch: u32,
    pub reserved: u32,
    /// The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into triangles.
    /// It is only for pieces that are stretched.
    pub keep_top: f64,
    /// The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked into
    /// triangles. It is only for pieces that are stretched.
    pub keep_bottom: f64,
}
fn ground_defaults_of_format_1() -> SplinelayGround {
    SplinelayGround { follow_slope: 0, ..ground_defaults() }
}
growable!(SplinelayGround, drape_step, ground_defaults_of_format_1);

impl Mirror for SplinelayGround {
    type Core = Ground;

    unsafe fn to_core(self) -> Result<Ground> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Ground {
                rays: Rays { on: read_surfaces("on", self.on)?, mask: self.mask, above: self.above, below: self.below },
                tilt: choose("tilt", self.tilt, Tilt::ALL)?,
                probe: choose("probe", self.probe, Probe::ALL)?,
                drape: self.drape != 0,
                drape_step: self.drape_step,
                follow_slope: self.follow_slope != 0,
                sink: self.sink != 0,
                stretch: self.stretch != 0,
                keep_top: self.keep_top,
                keep_bottom: self.keep_bottom,
            })
        }
    }

    fn from_core(core: &Ground, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.on = surface_bits(core.rays.on);
        made.mask = core.rays.mask;
        made.above = core.rays.above;
        made.below = core.rays.below;
        made.tilt = core.tilt as u32;
        made.probe = core.probe as u32;
        made.drape = core.drape.into();
        made.drape_step = core.drape_step;
        made.follow_slope = core.follow_slope.into();
        made.sink = core.sink.into();
        made.stretch = core.stretch.into();
        made.keep_top = core.keep_top;
        made.keep_bottom = core.keep_bottom;
        made
    }
}

fn ground_defaults() -> SplinelayGround {
    let mut made: SplinelayGround = sized();
    let core = Ground::default();
    made.on = surface_bits(core.rays.on);
    made.mask = core.rays.mask;
    made.above = core.rays.above;
    made.below = core.rays.below;
    made.tilt = core.tilt as u32;
    made.probe = core.probe as u32;
    made.drape = core.drape.into();
    made.drape_step = core.drape_step;
    made.follow_slope = core.follow_slope.into();
    made.sink = core.sink.into();
    made.stretch = core.stretch.into();
    made.keep_top = core.keep_top;
    made.keep_bottom = core.keep_bottom;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_ground_init(ground: *mut SplinelayGround, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, ground_defaults()) }
}

/// One number that each piece passes to its material.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayCustomValue {
    pub size: u32,
    /// Where the number comes from. Default constant.
    pub kind: SplinelayCustomKind,
    /// The number that every piece gets. It is only for the kind constant.
    pub constant: f64,
    /// The interval from which each piece gets a random number. It is only for the kind random. Default 0 to 1.
    pub random: SplinelayInterval,
    /// The name of the channel to read. If the spline has no such channel, the number is zero, with a warning. It is
    /// only for the kind channel.
    pub channel: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayCustomValue, reserved_word, custom_value_defaults);

fn custom_value_defaults() -> SplinelayCustomValue {
    let mut made: SplinelayCustomValue = sized();
    made.random = Interval::new(0.0, 1.0).into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_custom_value_init(value: *mut SplinelayCustomValue, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(value, size, custom_value_defaults()) }
}

/// Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds, the
/// piece's key and the setting, so it is the same on every computer and after every edit elsewhere.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRandom {
    pub size: u32,
    /// Both ends of a piece take the same random scale. With this off, pieces taper. It is only for bent pieces, and
    /// only for a random width or height. Default true.
    pub same_ends: u32,
    /// A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a random
    /// width or height.
    pub match_previous: u32,
    /// Turns a random half of the pieces by 180 degrees about the vertical. With `flip_y` too, each piece turns by a
    /// random multiple of 90 degrees. It is only for rigid pieces.
    pub flip_x: u32,
    /// Turns a random half of the pieces by 180 degrees about the vertical. With `flip_x` too, each piece turns by a
    /// random multiple of 90 degrees. It is only for rigid pieces.
    pub flip_y: u32,
    pub reserved: u32,
    /// Multiplies the scale on all axes by one random value from this interval, never below zero. The distance between
    /// pieces stays the same. Default 1 to 1.
    pub scale_uniform: SplinelayInterval,
    /// Multiplies each piece's length by a random value from this interval. It is only for rigid pieces. Default 1 to
    /// 1.
    pub scale_x: SplinelayInterval,
    /// Multiplies each piece's width by a random value from this interval. Default 1 to 1.
    pub scale_y: SplinelayInterval,
    /// Multiplies each piece's height by a random value from this interval. Default 1 to 1.
    pub scale_z: SplinelayInterval,
    /// Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, and a bent
    /// piece moves along the curve. It is only for pieces that are not bent links.
    pub offset_x: SplinelayInterval,
    /// Moves each piece to the right by a random distance from this interval.
    pub offset_y: SplinelayInterval,
    /// Moves each piece up by a random distance from this interval.
    pub offset_z: SplinelayInterval,
    /// Adds a random angle from this interval to each piece's roll.
    pub roll: SplinelayInterval,
    /// Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the tangents at
    /// its ends.
    pub pitch: SplinelayInterval,
    /// Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the tangents at its
    /// ends.
    pub yaw: SplinelayInterval,
}
growable!(SplinelayRandom, yaw, random_defaults);

impl Mirror for SplinelayRandom {
    type Core = Random;

    unsafe fn to_core(self) -> Result<Random> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Random {
                scale: RandomScale {
                    uniform: self.scale_uniform.into(),
                    same_ends: self.same_ends != 0,
                    match_previous: self.match_previous != 0,
                    x: self.scale_x.into(),
                    y: self.scale_y.into(),
                    z: self.scale_z.into(),
                },
                offset: RandomOffset { x: self.offset_x.into(), y: self.offset_y.into(), z: self.offset_z.into() },
                rotation: RandomRotation {
                    roll: self.roll.into(),
                    pitch: self.pitch.into(),
                    yaw: self.yaw.into(),
                    flip_x: self.flip_x != 0,
                    flip_y: self.flip_y != 0,
                },
            })
        }
    }

    fn from_core(core: &Random, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.scale_uniform = core.scale.uniform.into();
        made.same_ends = core.scale.same_ends.into();
        made.match_previous = core.scale.match_previous.into();
        made.scale_x = core.scale.x.into();
        made.scale_y = core.scale.y.into();
        made.scale_z = core.scale.z.into();
        made.offset_x = core.offset.x.into();
        made.offset_y = core.offset.y.into();
        made.offset_z = core.offset.z.into();
        made.roll = core.rotation.roll.into();
        made.pitch = core.rotation.pitch.into();
        made.yaw = core.rotation.yaw.into();
        made.flip_x = core.rotation.flip_x.into();
        made.flip_y = core.rotation.flip_y.into();
        made
    }
}

fn random_defaults() -> SplinelayRandom {
    let mut made: SplinelayRandom = sized();
    let core = Random::default();
    made.scale_uniform = core.scale.uniform.into();
    made.same_ends = core.scale.same_ends.into();
    made.match_previous = core.scale.match_previous.into();
    made.scale_x = core.scale.x.into();
    made.scale_y = core.scale.y.into();
    made.scale_z = core.scale.z.into();
    made.offset_x = core.offset.x.into();
    made.offset_y = core.offset.y.into();
    made.offset_z = core.offset.z.into();
    made.roll = core.rotation.roll.into();
    made.pitch = core.rotation.pitch.into();
    made.yaw = core.rotation.yaw.into();
    made.flip_x = core.rotation.flip_x.into();
    made.flip_y = core.rotation.flip_y.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_random_init(random: *mut SplinelayRandom, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(random, size, random_defaults()) }
}

/// Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of an
/// earlier layer to the next.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLink {
    pub size: u32,
    pub reserved: u32,
    /// Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, before the
    /// piece is scaled. It is only for links.
    pub socket: SplinelayVec3,
    /// How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces.
    pub sag: f64,
    /// Each link's sag varies at random by up to this much, either way. It is only for links, and only for bent pieces.
    pub sag_jitter: f64,
    /// The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from each rigid
    /// piece of that layer to the next.
    pub between: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayLink, reserved_word, link_defaults);

impl Mirror for SplinelayLink {
    type Core = Link;

    unsafe fn to_core(self) -> Result<Link> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Link {
                between: text(self.between),
                socket: self.socket.into(),
                sag: self.sag,
                sag_jitter: self.sag_jitter,
            })
        }
    }

    fn from_core(core: &Link, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.between = arena.text(&core.between);
        made.socket = core.socket.into();
        made.sag = core.sag;
        made.sag_jitter = core.sag_jitter;
        made
    }
}

fn link_defaults() -> SplinelayLink {
    let mut made: SplinelayLink = sized();
    let core = Link::default();
    made.socket = core.socket.into();
    made.sag = core.sag;
    made.sag_jitter = core.sag_jitter;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_link_init(link: *mut SplinelayLink, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(link, size, link_defaults()) }
}

/// One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPiece {
    pub size: u32,
    /// Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap. Default
    /// ordinary.
    pub role: SplinelayRole,
    /// The single character that stands for this piece in the layer's `sequence`. It is only for ordinary pieces, and
    /// only for a layer with a sequence. Zero is none.
    pub tag: u32,
    /// The piece takes up its length along the spline, so that the other pieces do not overlap it. It is only for
    /// first, last and corner pieces.
    pub takes_room: u32,
    /// Which way the piece faces at its corner. It is only for corner pieces. Default bisect.
    pub facing: SplinelayFacing,
    pub reserved: u32,
    /// How often this piece is picked, compared with the others. Twice the weight is picked twice as often. It is only
    /// for one of several pieces to pick from. Default 1.
    pub weight: f64,
    /// The length that this piece takes up along the spline, in place of the layer's length. It is only for a layer
    /// without a step, and only for a piece that takes room or stands on the ground. Zero is none.
    pub length: f64,
    /// The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving this key
    /// makes the piece a filler. It is only for fillers. Default 0.5 to 1.5.
    pub stretch: SplinelayInterval,
    /// Adds to the layer's offset. Its x is only for pieces that are not bent links.
    pub offset: SplinelayVec3,
    /// Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces.
    pub rotation: SplinelayRotation,
    /// Multiplies the layer's scale. Default 1, 1, 1.
    pub scale: SplinelayVec3,
    /// Takes the place of the layer's randomness. Null is none.
    pub random: *const SplinelayRandom,
    /// The piece's mesh. A piece without a mesh leaves a gap as long as its `length`.
    pub mesh: *const SplinelayMesh,
}
growable!(SplinelayPiece, mesh, piece_defaults);

impl Mirror for SplinelayPiece {
    type Core = Piece;

    unsafe fn to_core(self) -> Result<Piece> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Piece {
                mesh: SplinelayMesh::share(self.mesh),
                role: choose("role", self.role, Role::ALL)?,
                tag: if self.tag != 0 { Some(read_tag("tag", self.tag)?) } else { None },
                stretch: self.stretch.into(),
                takes_room: self.takes_room != 0,
                facing: choose("facing", self.facing, Facing::ALL)?,
                weight: self.weight,
                length: unless_zero(self.length),
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                random: read_optional("random", self.random, |it| it.to_core())?,
            })
        }
    }

    fn from_core(core: &Piece, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.mesh = lend_mesh(&core.mesh);
        made.role = core.role as u32;
        made.tag = core.tag.unwrap_or_default().into();
        made.stretch = core.stretch.into();
        made.takes_room = core.takes_room.into();
        made.facing = core.facing as u32;
        made.weight = core.weight;
        made.length = zero_for_none(core.length);
        made.offset = core.offset.into();
        made.rotation = core.rotation.into();
        made.scale = core.scale.into();
        made.random = arena.optional(core.random.as_ref());
        made
    }
}

fn piece_defaults() -> SplinelayPiece {
    let mut made: SplinelayPiece = sized();
    let core = Piece::default();
    made.role = core.role as u32;
    made.tag = core.tag.unwrap_or_default().into();
    made.stretch = core.stretch.into();
    made.takes_room = core.takes_room.into();
    made.facing = core.facing as u32;
    made.weight = core.weight;
    made.length = zero_for_none(core.length);
    made.offset = core.offset.into();
    made.rotation = core.rotation.into();
    made.scale = core.scale.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_piece_init(piece: *mut SplinelayPiece, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(piece, size, piece_defaults()) }
}

/// Materials for the pieces in some ranges. The first rule that matches a piece wins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayMaterialRange {
    pub size: u32,
    /// How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    /// for layers. Default 1.
    pub every: u32,
    /// The number of items in `materials`.
    pub material_count: u32,
    /// The number of items in `ranges`.
    pub range_count: u32,
    /// The bytes from one item of `ranges` to the next.
    pub range_stride: u32,
    pub reserved: u32,
    /// One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If the whole
    /// list is empty, the layer's materials apply. It is only for a rule that says where it applies. At most 4,096.
    pub materials: *const SplinelayHandle,
    /// The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    /// where it applies. At most 10,000.
    pub ranges: *const SplinelayRange,
    /// The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    /// Null is its defaults.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelayMaterialRange, reserved_word, material_range_defaults);

impl Mirror for SplinelayMaterialRange {
    type Core = MaterialRange;

    unsafe fn to_core(self) -> Result<MaterialRange> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(MaterialRange {
                materials: read_packed_values("materials", self.materials, self.material_count, 4096)?,
                zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                ranges: read_structs("ranges", self.ranges, self.range_count, self.range_stride, 10000)?,
                every: self.every,
            })
        }
    }

    fn from_core(core: &MaterialRange, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        (made.materials, made.material_count, _) = arena.values(&core.materials);
        made.zones = arena.optional(Some(&core.zones));
        (made.ranges, made.range_count, made.range_stride) = arena.structs(&core.ranges);
        made.every = core.every;
        made
    }
}

fn material_range_defaults() -> SplinelayMaterialRange {
    let mut made: SplinelayMaterialRange = sized();
    let core = MaterialRange::default();
    made.every = core.every;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_material_range_init(range: *mut SplinelayMaterialRange, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(range, size, material_range_defaults()) }
}

/// The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If two
/// such rules match, the later one wins.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySlotMaterial {
    pub size: u32,
    /// How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    /// for layers. Default 1.
    pub every: u32,
    /// The slot's material. Leave it empty to bring back the mesh's own material. It is only for a rule that says where
    /// it applies.
    pub material: SplinelayHandle,
    /// The number of items in `ranges`.
    pub range_count: u32,
    /// The bytes from one item of `ranges` to the next.
    pub range_stride: u32,
    /// The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    /// where it applies. At most 10,000.
    pub ranges: *const SplinelayRange,
    /// The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own
    /// material. An unknown name gives a warning.
    pub slot: *const c_char,
    /// The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    /// Null is its defaults.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelaySlotMaterial, reserved_word, slot_material_defaults);

impl Mirror for SplinelaySlotMaterial {
    type Core = SlotMaterial;

    unsafe fn to_core(self) -> Result<SlotMaterial> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(SlotMaterial {
                slot: text(self.slot),
                material: self.material,
                zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                ranges: read_structs("ranges", self.ranges, self.range_count, self.range_stride, 10000)?,
                every: self.every,
            })
        }
    }

    fn from_core(core: &SlotMaterial, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.slot = arena.text(&core.slot);
        made.material = core.material;
        made.zones = arena.optional(Some(&core.zones));
        (made.ranges, made.range_count, made.range_stride) = arena.structs(&core.ranges);
        made.every = core.every;
        made
    }
}

fn slot_material_defaults() -> SplinelaySlotMaterial {
    let mut made: SplinelaySlotMaterial = sized();
    let core = SlotMaterial::default();
    made.material = core.material;
    made.every = core.every;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_slot_material_init(material: *mut SplinelaySlotMaterial, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(material, size, slot_material_defaults()) }
}

/// A mesh configuration: one mesh or several, laid along the spline.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLayer {
    pub size: u32,
    /// Whether the pieces bend. The spline's mode can overrule it. Default curve.
    pub mode: SplinelayLayerMode,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    /// keeps an edit from moving the rest of a long spline. It is only for pieces that are not links. Default never.
    pub restart: SplinelayRestart,
    /// Pieces stay upright on slopes, and keep only the spline's heading. It is only for pieces that are not links, and
    /// only for rigid pieces, and only for pieces that the ground does not tilt.
    pub vertical_align: u32,
    /// The length kept bare at the start of the spline, and after each gap that zones or clearing leave. It is only for
    /// pieces that are not links.
    pub start_padding: f64,
    /// The length kept bare at the end of the spline, and before each gap that zones or clearing leave. It is only for
    /// pieces that are not links.
    pub end_padding: f64,
    /// Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    pub cleared_by: SplinelayClearedBy,
    /// What happens to the remainder of a section, which is the length that is left over after the last whole piece. It
    /// is only for pieces that are not links. Default clamp.
    pub fit: SplinelayFit,
    /// Where the whole pieces lie when they do not fill their section. It is only for pieces that are not links, and
    /// only for the fit drop. Default start.
    pub align: SplinelayAlign,
    /// Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
    /// pieces. It is only for pieces that are not links, and only for fits other than auto. Default path.
    pub measure: SplinelayMeasure,
    /// The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends. It is only
    /// for a layer that has no step or stands on the ground. Zero is none.
    pub length: f64,
    /// The distance from one piece's pivot to the next, whatever the pieces' lengths. It is only for pieces that are
    /// not links, and only for rigid pieces with a fit other than chord. Zero is none.
    pub step: f64,
    /// Each step is made longer or shorter at random, by up to this much. It is only for pieces that are not links.
    pub step_jitter: f64,
    /// Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    /// not line up. It is only for pieces that are not links.
    pub start_jitter: f64,
    /// The gap between pieces. A negative one overlaps them. It is only for pieces that are not links, and only for a
    /// layer without a step.
    pub spacing: f64,
    /// Moves the pieces along the spline, to its right and above it. Its x is only for pieces that are not links.
    pub offset: SplinelayVec3,
    /// Turns each piece. Its yaw and pitch are only for rigid pieces.
    pub rotation: SplinelayRotation,
    /// Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one along. A link
    /// is always as long as the gap that it crosses. Default 1, 1, 1.
    pub scale: SplinelayVec3,
    /// It is scaled by the scale of the spline's points. It is only for pieces that are not links. Default true.
    pub use_point_scale: u32,
    /// It banks with the roll of the spline's points. It is only for pieces that are not links. Default true.
    pub use_point_roll: u32,
    /// The number of full turns about the spline, from its start to its end. It is only for bent pieces.
    pub twist: f64,
    /// How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced until it is
    /// this close. Zero never slices it. It is only for bent pieces. Default 1.
    pub tolerance: f64,
    /// Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    /// It is only for rigid pieces. Zero is none.
    pub cell_size: f64,
    /// What is farther than this from the camera is not drawn. Zero is none.
    pub cull_distance: f64,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: SplinelayHandle,
    /// Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    pub collision: SplinelayCollision,
    /// What its collision shapes are made from. Default hulls.
    pub collider: SplinelayCollider,
    /// Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rigid
    /// pieces.
    pub is_far: u32,
    /// Decals show on it. Default true.
    pub receive_decals: u32,
    /// It casts shadows. Default true.
    pub cast_shadows: u32,
    /// The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. Default 1,000,000.
    pub max_pieces: u32,
    /// The seed of the layer's random values. Layers with the same seed get the same values. It is only for a layer
    /// with something random.
    pub seed: u64,
    /// How often a piece takes `materials`. At 2 every second piece does, at 3 every third, and so on. It is only for a
    /// layer with materials. Default 1.
    pub every: u32,
    /// The number of items in `materials`.
    pub material_count: u32,
    /// The number of items in `hidden`.
    pub hidden_count: u32,
    /// The bytes from one item of `hidden` to the next.
    pub hidden_stride: u32,
    /// The number of items in `drives`.
    pub drive_count: u32,
    /// The bytes from one item of `drives` to the next.
    pub drive_stride: u32,
    /// The number of items in `pieces`.
    pub piece_count: u32,
    /// The bytes from one item of `pieces` to the next.
    pub piece_stride: u32,
    /// The number of items in `custom_data`.
    pub custom_data_count: u32,
    /// The bytes from one item of `custom_data` to the next.
    pub custom_data_stride: u32,
    /// The number of items in `material_ranges`.
    pub material_range_count: u32,
    /// The bytes from one item of `material_ranges` to the next.
    pub material_range_stride: u32,
    /// The number of items in `slot_materials`.
    pub slot_material_count: u32,
    /// The bytes from one item of `slot_materials` to the next.
    pub slot_material_stride: u32,
    /// One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    /// material. At most 4,096.
    pub materials: *const SplinelayHandle,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    pub hidden: *const SplinelayRange,
    /// Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    /// the first material slot is the loft's own, and its groups' slots follow. At most 1,024.
    pub material_ranges: *const SplinelayMaterialRange,
    /// Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    /// material settings. At most 1,024.
    pub slot_materials: *const SplinelaySlotMaterial,
    /// Varies each piece's scale, offset and rotation. Null is its defaults.
    pub random: *const SplinelayRandom,
    /// The mesh to lay. Among the layer's `pieces` it counts as an ordinary piece without a tag. A layer that has
    /// neither a mesh nor `pieces` is ignored. It is only for a layer without a sequence.
    pub mesh: *const SplinelayMesh,
    /// More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the editors, the
    /// list also holds the first, last and corner pieces. At most 1,024.
    pub pieces: *const SplinelayPiece,
    /// The order in which `pieces` are laid, as a repeating pattern of their tags, such as aab. If it is empty, each
    /// ordinary piece is picked at random.
    pub sequence: *const c_char,
    /// Numbers for each piece's material to read. The library gives them with each run of pieces, and as vertex
    /// attributes in baked triangles. At most 8.
    pub custom_data: *const SplinelayCustomValue,
    /// Hangs the pieces between those of an earlier layer, in place of laying them along the spline. Null is none.
    pub link: *const SplinelayLink,
    /// The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    /// defaults.
    pub zones: *const SplinelayZoneFilter,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. It is only
    /// for pieces that are not links. At most 64.
    pub drives: *const SplinelayDrive,
    /// Stands the pieces on the ground. It is only for pieces that are not links. Null is none.
    pub ground: *const SplinelayGround,
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
    pub reserved_word: usize,
    /// Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length of that place
    /// then ignores `scale`. It is only for pieces that are not links, and only for rigid pieces that a fit lays end to
    /// end.
    pub fit_pivot: u32,
    /// Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into
    /// triangles. It is only for bent pieces.
    pub plumb: u32,
    /// Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    /// far fewer triangles. It is only for bent pieces. Default true.
    pub hold_texture: u32,
    pub reserved: u32,
}
growable!(SplinelayLayer, reserved_word, layer_defaults);

impl Mirror for SplinelayLayer {
    type Core = Layer;

    unsafe fn to_core(self) -> Result<Layer> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Layer {
                name: text(self.name),
                id: self.id,
                mesh: SplinelayMesh::share(self.mesh),
                sections: Sections {
                    zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                    restart: choose("restart", self.restart, Restart::ALL)?,
                    start_padding: self.start_padding,
                    end_padding: self.end_padding,
                    cleared_by: choose("cleared_by", self.cleared_by, ClearedBy::ALL)?,
                },
                notes: text(self.notes),
                mode: choose("mode", self.mode, LayerMode::ALL)?,
                fitting: Fitting {
                    fit: choose("fit", self.fit, Fit::ALL)?,
                    align: choose("align", self.align, Align::ALL)?,
                    measure: choose("measure", self.measure, Measure::ALL)?,
                    fit_pivot: self.fit_pivot != 0,
                    length: unless_zero(self.length),
                    step: unless_zero(self.step),
                    step_jitter: self.step_jitter,
                    start_jitter: self.start_jitter,
                },
                spacing: self.spacing,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                vertical_align: self.vertical_align != 0,
                plumb: self.plumb != 0,
                use_point_scale: self.use_point_scale != 0,
                use_point_roll: self.use_point_roll != 0,
                twist: self.twist,
                tolerance: self.tolerance,
                hold_texture: self.hold_texture != 0,
                drives: read_structs("drives", self.drives, self.drive_count, self.drive_stride, 64)?,
                ground: read_optional("ground", self.ground, |it| it.to_core())?,
                custom_data: read_structs(
                    "custom_data",
                    self.custom_data,
                    self.custom_data_count,
                    self.custom_data_stride,
                    8,
                )?,
                hidden: read_structs("hidden", self.hidden, self.hidden_count, self.hidden_stride, 10000)?,
                materials: read_packed_values("materials", self.materials, self.material_count, 4096)?,
                every: self.every,
                cell_size: unless_zero(self.cell_size),
                collision: choose("collision", self.collision, Collision::ALL)?,
                collider: choose("collider", self.collider, Collider::ALL)?,
                far: self.is_far != 0,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
                seed: self.seed,
                random: read_or_default("random", self.random, |it| it.to_core())?,
                max_pieces: self.max_pieces,
                sequence: text(self.sequence),
                link: read_optional("link", self.link, |it| it.to_core())?,
                pieces: read_structs("pieces", self.pieces, self.piece_count, self.piece_stride, 1024)?,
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

    fn from_core(core: &Layer, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.id = core.id;
        made.mesh = lend_mesh(&core.mesh);
        made.zones = arena.optional(Some(&core.sections.zones));
        made.restart = core.sections.restart as u32;
        made.start_padding = core.sections.start_padding;
        made.end_padding = core.sections.end_padding;
        made.cleared_by = core.sections.cleared_by as u32;
        made.notes = arena.text(&core.notes);
        made.mode = core.mode as u32;
        made.fit = core.fitting.fit as u32;
        made.align = core.fitting.align as u32;
        made.measure = core.fitting.measure as u32;
        made.fit_pivot = core.fitting.fit_pivot.into();
        made.length = zero_for_none(core.fitting.length);
        made.step = zero_for_none(core.fitting.step);
        made.step_jitter = core.fitting.step_jitter;
        made.spacing = core.spacing;
        made.offset = core.offset.into();
        made.rotation = core.rotation.into();
        made.scale = core.scale.into();
        made.vertical_align = core.vertical_align.into();
        made.plumb = core.plumb.into();
        made.use_point_scale = core.use_point_scale.into();
        made.use_point_roll = core.use_point_roll.into();
        made.twist = core.twist;
        made.tolerance = core.tolerance;
        made.hold_texture = core.hold_texture.into();
        (made.drives, made.drive_count, made.drive_stride) = arena.structs(&core.drives);
        made.ground = arena.optional(core.ground.as_ref());
        (made.custom_data, made.custom_data_count, made.custom_data_stride) = arena.structs(&core.custom_data);
        (made.hidden, made.hidden_count, made.hidden_stride) = arena.structs(&core.hidden);
        (made.materials, made.material_count, _) = arena.values(&core.materials);
        made.every = core.every;
        made.cell_size = zero_for_none(core.cell_size);
        made.collision = core.collision as u32;
        made.collider = core.collider as u32;
        made.is_far = core.far.into();
        made.receive_decals = core.receive_decals.into();
        made.cast_shadows = core.cast_shadows.into();
        made.cull_distance = zero_for_none(core.cull_distance);
        made.user_handle = core.user_handle;
        made.seed = core.seed;
        made.random = arena.optional(Some(&core.random));
        made.start_jitter = core.fitting.start_jitter;
        made.max_pieces = core.max_pieces;
        made.sequence = arena.text(&core.sequence);
        made.link = arena.optional(core.link.as_ref());
        (made.pieces, made.piece_count, made.piece_stride) = arena.structs(&core.pieces);
        (made.material_ranges, made.material_range_count, made.material_range_stride) =
            arena.structs(&core.material_ranges);
        (made.slot_materials, made.slot_material_count, made.slot_material_stride) =
            arena.structs(&core.slot_materials);
        made
    }
}

fn layer_defaults() -> SplinelayLayer {
    let mut made: SplinelayLayer = sized();
    let core = Layer::default();
    made.id = core.id;
    made.restart = core.sections.restart as u32;
    made.start_padding = core.sections.start_padding;
    made.end_padding = core.sections.end_padding;
    made.cleared_by = core.sections.cleared_by as u32;
    made.mode = core.mode as u32;
    made.fit = core.fitting.fit as u32;
    made.align = core.fitting.align as u32;
    made.measure = core.fitting.measure as u32;
    made.fit_pivot = core.fitting.fit_pivot.into();
    made.length = zero_for_none(core.fitting.length);
    made.step = zero_for_none(core.fitting.step);
    made.step_jitter = core.fitting.step_jitter;
    made.spacing = core.spacing;
    made.offset = core.offset.into();
    made.rotation = core.rotation.into();
    made.scale = core.scale.into();
    made.vertical_align = core.vertical_align.into();
    made.plumb = core.plumb.into();
    made.use_point_scale = core.use_point_scale.into();
    made.use_point_roll = core.use_point_roll.into();
    made.twist = core.twist;
    made.tolerance = core.tolerance;
    made.hold_texture = core.hold_texture.into();
    made.every = core.every;
    made.cell_size = zero_for_none(core.cell_size);
    made.collision = core.collision as u32;
    made.collider = core.collider as u32;
    made.is_far = core.far.into();
    made.receive_decals = core.receive_decals.into();
    made.cast_shadows = core.cast_shadows.into();
    made.cull_distance = zero_for_none(core.cull_distance);
    made.user_handle = core.user_handle;
    made.seed = core.seed;
    made.start_jitter = core.fitting.start_jitter;
    made.max_pieces = core.max_pieces;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_layer_init(layer: *mut SplinelayLayer, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(layer, size, layer_defaults()) }
}

/// Whole actors of one class, such as lamps or triggers, at even steps along the spline.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayActorRow {
    pub size: u32,
    /// Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    /// keeps an edit from moving the rest of a long spline. Default never.
    pub restart: SplinelayRestart,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// The class of actor that the engine places at each step. A row without one is ignored.
    pub actor_class: SplinelayHandle,
    /// The length kept bare at the start of the spline, and after each gap that zones or clearing leave.
    pub start_padding: f64,
    /// The length kept bare at the end of the spline, and before each gap that zones or clearing leave.
    pub end_padding: f64,
    /// The distance between actors. Zero gives one, at the start.
    pub step: f64,
    /// Each step is made longer or shorter at random, by up to this much. It is only for a row with a step.
    pub step_jitter: f64,
    /// Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    /// not line up.
    pub start_jitter: f64,
    /// Moves the actors along the spline, horizontally to its right, and straight up.
    pub offset: SplinelayVec3,
    /// Turns each actor. It is only for actors that lean with the spline or have `turn_upright`.
    pub rotation: SplinelayRotation,
    /// Scales each actor. Default 1, 1, 1.
    pub scale: SplinelayVec3,
    /// Multiplies `scale` on all axes. Default 1.
    pub scale_multiplier: f64,
    /// The number of full turns about the spline, from its start to its end. It is only for actors that lean with the
    /// spline.
    pub twist: f64,
    /// The seed of the row's random values. Each actor also gets a seed of its own, which is made from this one.
    pub seed: u64,
    /// Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    pub cleared_by: SplinelayClearedBy,
    pub reserved: u32,
    /// Actors stay upright on slopes, and keep only the spline's heading. It is only for pieces that the ground does
    /// not tilt.
    pub vertical_align: u32,
    /// The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. Default 1,000,000.
    pub max_pieces: u32,
    /// The number of items in `hidden`.
    pub hidden_count: u32,
    /// The bytes from one item of `hidden` to the next.
    pub hidden_stride: u32,
    /// The number of items in `drives`.
    pub drive_count: u32,
    /// The bytes from one item of `drives` to the next.
    pub drive_stride: u32,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    pub hidden: *const SplinelayRange,
    /// The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    /// defaults.
    pub zones: *const SplinelayZoneFilter,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. At most
    /// 64.
    pub drives: *const SplinelayDrive,
    /// Stands the pieces on the ground. Null is none.
    pub ground: *const SplinelayGround,
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: *const c_char,
    /// Free text for the designer.
    pub notes: *const c_char,
    /// Applies `rotation` also to actors that `vertical_align` keeps upright. It is only for rows with
    /// `vertical_align`. Default true. A struct that lacks the field has zero.
    pub turn_upright: u32,
    /// With stretch or auto, the steps are evened out so that an actor stands at each end of a section. It is only for
    /// a row with a step, and only for the fits stretch and auto. Default clamp.
    pub fit: SplinelayFit,
    /// Varies each actor's scale, offset and rotation. Null is its defaults.
    pub random: *const SplinelayRandom,
    pub reserved_word: usize,
}
fn actor_row_defaults_of_format_1() -> SplinelayActorRow {
    SplinelayActorRow { turn_upright: 0, ..actor_row_defaults() }
}
growable!(SplinelayActorRow, notes, actor_row_defaults_of_format_1);

impl Mirror for SplinelayActorRow {
    type Core = ActorRow;

    unsafe fn to_core(self) -> Result<ActorRow> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(ActorRow {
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
                class: self.actor_class,
                step: self.step,
                step_jitter: self.step_jitter,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                scale_multiplier: self.scale_multiplier,
                vertical_align: self.vertical_align != 0,
                turn_upright: self.turn_upright != 0,
                twist: self.twist,
                hidden: read_structs("hidden", self.hidden, self.hidden_count, self.hidden_stride, 10000)?,
                drives: read_structs("drives", self.drives, self.drive_count, self.drive_stride, 64)?,
                ground: read_optional("ground", self.ground, |it| it.to_core())?,
                start_jitter: self.start_jitter,
                seed: self.seed,
                max_pieces: self.max_pieces,
                fit: choose("fit", self.fit, Fit::ALL)?,
                random: read_or_default("random", self.random, |it| it.to_core())?,
            })
        }
    }

    fn from_core(core: &ActorRow, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.id = core.id;
        made.zones = arena.optional(Some(&core.sections.zones));
        made.restart = core.sections.restart as u32;
        made.start_padding = core.sections.start_padding;
        made.end_padding = core.sections.end_padding;
        made.cleared_by = core.sections.cleared_by as u32;
        made.notes = arena.text(&core.notes);
        made.actor_class = core.class;
        made.step = core.step;
        made.step_jitter = core.step_jitter;
        made.offset = core.offset.into();
        made.rotation = core.rotation.into();
        made.scale = core.scale.into();
        made.scale_multiplier = core.scale_multiplier;
        made.vertical_align = core.vertical_align.into();
        made.turn_upright = core.turn_upright.into();
        made.twist = core.twist;
        (made.hidden, made.hidden_count, made.hidden_stride) = arena.structs(&core.hidden);
        (made.drives, made.drive_count, made.drive_stride) = arena.structs(&core.drives);
        made.ground = arena.optional(core.ground.as_ref());
        made.start_jitter = core.start_jitter;
        made.seed = core.seed;
        made.max_pieces = core.max_pieces;
        made.fit = core.fit as u32;
        made.random = arena.optional(Some(&core.random));
        made
    }
}

fn actor_row_defaults() -> SplinelayActorRow {
    let mut made: SplinelayActorRow = sized();
    let core = ActorRow::default();
    made.id = core.id;
    made.restart = core.sections.restart as u32;
    made.start_padding = core.sections.start_padding;
    made.end_padding = core.sections.end_padding;
    made.cleared_by = core.sections.cleared_by as u32;
    made.actor_class = core.class;
    made.step = core.step;
    made.step_jitter = core.step_jitter;
    made.offset = core.offset.into();
    made.rotation = core.rotation.into();
    made.scale = core.scale.into();
    made.scale_multiplier = core.scale_multiplier;
    made.vertical_align = core.vertical_align.into();
    made.turn_upright = core.turn_upright.into();
    made.twist = core.twist;
    made.start_jitter = core.start_jitter;
    made.seed = core.seed;
    made.max_pieces = core.max_pieces;
    made.fit = core.fit as u32;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_actor_row_init(row: *mut SplinelayActorRow, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(row, size, actor_row_defaults()) }
}

/// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayOverride {
    pub size: u32,
    /// Leaves the piece out. The others stay as they are.
    pub hidden: u32,
    /// The key of the piece to change. If two overrides have the same key, the later one counts.
    pub key: SplinelayPieceKey,
    /// Moves the piece along the spline, to its right and above it.
    pub offset: SplinelayVec3,
    /// Turns the piece in the spline's frame.
    pub rotation: SplinelayRotation,
    /// Multiplies the piece's scale. Default 1, 1, 1.
    pub scale: SplinelayVec3,
    /// The number of items in `materials`.
    pub material_count: u32,
    pub reserved: u32,
    /// One material for each of the mesh's material slots, in place of all the layer's material settings. An empty
    /// entry keeps the mesh's own material. At most 4,096.
    pub materials: *const SplinelayHandle,
    /// Replaces the piece's mesh. No other piece moves.
    pub mesh: *const SplinelayMesh,
}
growable!(SplinelayOverride, mesh, override_defaults);

impl Mirror for SplinelayOverride {
    type Core = Override;

    unsafe fn to_core(self) -> Result<Override> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Override {
                key: read_piece_key("key", self.key)?,
                hidden: self.hidden != 0,
                mesh: SplinelayMesh::share(self.mesh),
                materials: read_packed_values("materials", self.materials, self.material_count, 4096)?,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
            })
        }
    }

    fn from_core(core: &Override, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.key = core.key.into();
        made.hidden = core.hidden.into();
        made.mesh = lend_mesh(&core.mesh);
        (made.materials, made.material_count, _) = arena.values(&core.materials);
        made.offset = core.offset.into();
        made.rotation = core.rotation.into();
        made.scale = core.scale.into();
        made
    }
}

fn override_defaults() -> SplinelayOverride {
    let mut made: SplinelayOverride = sized();
    let core = Override::default();
    made.key = core.key.into();
    made.hidden = core.hidden.into();
    made.offset = core.offset.into();
    made.rotation = core.rotation.into();
    made.scale = core.scale.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_override_init(piece_override: *mut SplinelayOverride, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(piece_override, size, override_defaults()) }
}
