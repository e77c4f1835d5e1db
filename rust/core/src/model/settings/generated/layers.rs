// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// What a channel changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DriveTarget {
    #[default]
    /// The offset to the right.
    OffsetY,
    /// The offset upward.
    OffsetZ,
    /// The offset along the spline.
    OffsetX,
    /// The scale on all three axes.
    Scale,
    /// The length.
    ScaleX,
    /// The width.
    ScaleY,
    /// The height.
    ScaleZ,
}

impl Choice for DriveTarget {
    const ALL: &[Self] =
        &[Self::OffsetY, Self::OffsetZ, Self::OffsetX, Self::Scale, Self::ScaleX, Self::ScaleY, Self::ScaleZ];
    const WORDS: &[&str] = &["offset.y", "offset.z", "offset.x", "scale", "scale.x", "scale.y", "scale.z"];
}

/// How a piece leans on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tilt {
    #[default]
    /// The piece stays upright, and faces along the spline.
    None,
    /// The piece pitches up and down with the ground, but does not lean sideways.
    Slope,
    /// The piece stands square to the ground, and faces along the spline.
    Normal,
    /// The piece stands square to the ground, and faces along the world's X axis.
    Free,
}

impl Choice for Tilt {
    const ALL: &[Self] = &[Self::None, Self::Slope, Self::Normal, Self::Free];
    const WORDS: &[&str] = &["none", "slope", "normal", "free"];
}

/// Where a rigid piece measures the ground's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Probe {
    #[default]
    /// One ray is cast under the piece's middle.
    Center,
    /// A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the lower one.
    Ends,
}

impl Choice for Probe {
    const ALL: &[Self] = &[Self::Center, Self::Ends];
    const WORDS: &[&str] = &["center", "ends"];
}

/// Where a piece's number comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CustomKind {
    #[default]
    /// It is the same for every piece.
    Constant,
    /// Each piece gets its own random number.
    Random,
    /// It is the distance from the spline's start to the piece's middle.
    Distance,
    /// It is a channel's value at the piece.
    Channel,
}

impl Choice for CustomKind {
    const ALL: &[Self] = &[Self::Constant, Self::Random, Self::Distance, Self::Channel];
    const WORDS: &[&str] = &["constant", "random", "distance", "channel"];
}

/// Where in its layer a piece is used. The role is part of the key that identifies a placed piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    /// It is repeated along the spline.
    Ordinary,
    /// It stands at the start of the spline, and after each gap or jump. It is rigid in any layer.
    First,
    /// It stands at the end of the spline, and before each gap or jump. It is rigid in any layer.
    Last,
    /// It stands wherever the layer restarts, as at a corner. It is rigid in any layer.
    Corner,
    /// It is stretched over the gap that the fit drop or chord leaves at a section's end.
    Filler,
}

impl Choice for Role {
    const ALL: &[Self] = &[Self::Ordinary, Self::First, Self::Last, Self::Corner, Self::Filler];
    const WORDS: &[&str] = &["ordinary", "first", "last", "corner", "filler"];
}

/// Which way a corner piece faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Facing {
    #[default]
    /// It faces halfway between the directions before and after the corner.
    Bisect,
    /// It faces in the direction in which the spline arrives at the corner.
    Arriving,
    /// It faces in the direction in which the spline leaves the corner.
    Leaving,
}

impl Choice for Facing {
    const ALL: &[Self] = &[Self::Bisect, Self::Arriving, Self::Leaving];
    const WORDS: &[&str] = &["bisect", "arriving", "leaving"];
}

/// Where a new section starts. A section is a stretch that is laid out from its own start. One always starts after a
/// constant point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Restart {
    #[default]
    /// One section runs from end to end, so moving a point slides all the pieces after that point.
    Never,
    /// A new section starts wherever the direction jumps by more than 1 degree.
    Corner,
    /// A new section starts at every point, so moving a point changes only the spans around it.
    Point,
}

impl Choice for Restart {
    const ALL: &[Self] = &[Self::Never, Self::Corner, Self::Point];
    const WORDS: &[&str] = &["never", "corner", "point"];
}

/// Which corridors open gaps in a layer, a loft or an actor row. A corridor is the strip that a spline keeps free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClearedBy {
    #[default]
    /// The corridors of splines with a higher priority open gaps.
    Others,
    /// The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline.
    All,
    /// No corridor opens a gap.
    None,
}

impl Choice for ClearedBy {
    const ALL: &[Self] = &[Self::Others, Self::All, Self::None];
    const WORDS: &[&str] = &["others", "all", "none"];
}

/// Whether a layer's pieces bend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerMode {
    #[default]
    /// Pieces are bent along the spline, as for roads, rails and pipes.
    Curve,
    /// Pieces stay rigid, as for fence panels, sleepers and trees.
    Line,
}

impl Choice for LayerMode {
    const ALL: &[Self] = &[Self::Curve, Self::Line];
    const WORDS: &[&str] = &["curve", "line"];
}

/// What happens to the remainder of a section, which is the length that is left over after the last whole piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    #[default]
    /// The last piece is squashed if it is bent, and stands at the end if it is rigid.
    Clamp,
    /// The gaps are evened out to fill the section. Pieces without gaps are stretched.
    Stretch,
    /// Only whole pieces are laid.
    Drop,
    /// The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked into
    /// triangles.
    Cut,
    /// Both ends of each rigid piece lie on the curve, and each starts where the last one ended.
    Chord,
    /// The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and rigid
    /// pieces stay touching. A new section starts at each corner, and at enough points that an edit moves only the
    /// pieces near it.
    Auto,
}

impl Choice for Fit {
    const ALL: &[Self] = &[Self::Clamp, Self::Stretch, Self::Drop, Self::Cut, Self::Chord, Self::Auto];
    const WORDS: &[&str] = &["clamp", "stretch", "drop", "cut", "chord", "auto"];
}

/// Where the whole pieces lie when they do not fill their section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Align {
    #[default]
    /// The remainder is at the end.
    Start,
    /// Half of the remainder is at each end.
    Center,
    /// The remainder is at the start.
    End,
}

impl Choice for Align {
    const ALL: &[Self] = &[Self::Start, Self::Center, Self::End];
    const WORDS: &[&str] = &["start", "center", "end"];
}

/// Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
/// pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    #[default]
    /// They are measured along the spline itself.
    Path,
    /// They are measured at the layer's offset, so that the outside of a bend gets more pieces.
    Offset,
}

impl Choice for Measure {
    const ALL: &[Self] = &[Self::Path, Self::Offset];
    const WORDS: &[&str] = &["path", "offset"];
}

/// Whether physics bodies bump into something, and whether queries such as rays find it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collision {
    #[default]
    /// Bodies bump into it, and queries find it.
    QueryAndPhysics,
    /// It has no collision.
    None,
    /// Queries find it, and nothing bumps into it.
    QueryOnly,
    /// Bodies bump into it, and queries pass it by.
    PhysicsOnly,
}

impl Choice for Collision {
    const ALL: &[Self] = &[Self::QueryAndPhysics, Self::None, Self::QueryOnly, Self::PhysicsOnly];
    const WORDS: &[&str] = &["query_and_physics", "none", "query_only", "physics_only"];
}

/// What the collision shapes of a mesh or a loft are made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collider {
    #[default]
    /// A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts are cut
    /// into short convex parts.
    Hulls,
    /// A mesh collides as its bounding box. For a loft this is the same as hulls.
    Box,
    /// The triangles that are drawn also collide.
    Triangles,
}

impl Choice for Collider {
    const ALL: &[Self] = &[Self::Hulls, Self::Box, Self::Triangles];
    const WORDS: &[&str] = &["hulls", "box", "triangles"];
}

/// Lets a channel move or scale something. The channel's value is multiplied by `factor`, and `plus` is added. The
/// result is added to an offset, or multiplies a scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Drive {
    /// The name of the channel to read. If the spline has no such channel, the drive is off, with a warning.
    pub channel: String,
    /// What the channel changes.
    pub target: DriveTarget,
    /// Multiplies the channel's value.
    pub factor: f64,
    /// A number that is added after the channel's value has been multiplied by `factor`.
    pub plus: f64,
}

impl Default for Drive {
    fn default() -> Self {
        Self { channel: String::default(), target: DriveTarget::OffsetY, factor: 1.0, plus: 0.0 }
    }
}

impl Drive {
    pub(crate) fn check(&self) -> Result<()> {
        check::between("factor", self.factor, -1000000000.0, 1000000000.0)?;
        check::between("plus", self.plus, -1000000000.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.target != DriveTarget::OffsetY && !(self.target != DriveTarget::ScaleX || remarks.facts.has_free_length)
        {
            remarks.ignored(&at.key("target"), format_args!("is {}, which is only for the length of rigid pieces that are not fitted; drive their width or height, or set `mode` to line and `fit` to clamp", self.target.word()));
        }
    }
}

/// Rays that go straight down, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rays {
    /// What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
    /// nothing, the spline's own height is used, with a warning.
    pub on: Surfaces,
    /// The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    /// is only for rays that may hit terrain or props.
    pub mask: u32,
    /// How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    /// misses is cast again from higher up.
    pub above: f64,
    /// How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    /// farther down.
    pub below: f64,
}

impl Default for Rays {
    fn default() -> Self {
        Self { on: Surfaces::default(), mask: 0, above: 1000.0, below: 10000.0 }
    }
}

/// Stands pieces on the ground. The upward part of their offset then becomes their height above the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// Rays that go straight down, in the world.
    pub rays: Rays,
    /// How a piece leans on the ground. It is only for pieces that are not draped.
    pub tilt: Tilt,
    /// Where a piece measures the ground's height. A piece that uses `sink` measures under its whole base instead. It
    /// is only for rigid pieces, and only for pieces that have a length.
    pub probe: Probe,
    /// Drapes the pieces, whatever `tilt` says: each is sheared to follow the ground along its length and across its
    /// width. They are then baked into triangles. It is only for bent pieces.
    pub drape: bool,
    /// The longest distance between the rays that find the ground along a piece. It is only for draped pieces.
    pub drape_step: f64,
    /// Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of its
    /// lower end, as in a stepped wall. It is only for bent pieces without a tilt.
    pub follow_slope: bool,
    /// An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    /// for rigid meshes, and only for upright pieces.
    pub sink: bool,
    /// Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on the
    /// spline. It is only for rigid meshes, and only for upright pieces.
    pub stretch: bool,
    /// The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into triangles.
    /// It is only for pieces that are stretched.
    pub keep_top: f64,
    /// The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked into
    /// triangles. It is only for pieces that are stretched.
    pub keep_bottom: f64,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            rays: Rays::default(),
            tilt: Tilt::None,
            probe: Probe::Center,
            drape: false,
            drape_step: 100.0,
            follow_slope: true,
            sink: true,
            stretch: false,
            keep_top: 0.0,
            keep_bottom: 0.0,
        }
    }
}

impl Ground {
    pub(crate) fn check(&self) -> Result<()> {
        check::between("above", self.rays.above, 0.0, 1000000000.0)?;
        check::between("below", self.rays.below, 0.0, 1000000000.0)?;
        check::between("drape_step", self.drape_step, 1.0, 1000000000.0)?;
        check::between("keep_top", self.keep_top, 0.0, 1000000000.0)?;
        check::between("keep_bottom", self.keep_bottom, 0.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.rays.mask != 0 && !(remarks.facts.asks_host) {
            remarks.ignored(
                &at.key("mask"),
                format_args!(
                    "does nothing, because it is only for rays that may hit terrain or props; add one of those to `on`"
                ),
            );
        }
        if self.tilt != Tilt::None && !(!self.drape || remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("tilt"),
                format_args!("does nothing, because it is only for pieces that are not draped; turn `drape` off"),
            );
        }
        if self.probe != Probe::Center && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(&at.key("probe"), format_args!("does nothing, because it is only for rigid pieces; bent pieces always feel at both ends, and with `drape` in between"));
        } else if self.probe != Probe::Center && !(!remarks.facts.is_row) {
            remarks.ignored(&at.key("probe"), format_args!("does nothing, because it is only for pieces that have a length; use a layer, since an actor has none"));
        }
        if self.drape && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("drape"),
                format_args!(
                    "does nothing, because it is only for bent pieces; use `tilt`, or a layer whose `mode` is curve"
                ),
            );
        }
        if self.drape_step != 100.0
            && !(remarks.facts.is_bent && self.drape
                || remarks.facts.is_bent && self.follow_slope && self.tilt == Tilt::None)
        {
            remarks.ignored(
                &at.key("drape_step"),
                format_args!(
                    "does nothing, because it is only for draped pieces; set `drape` on a layer whose `mode` is curve"
                ),
            );
        }
        if !self.sink && !(remarks.facts.has_rigid_pieces && !remarks.facts.is_row) {
            remarks.ignored(
                &at.key("sink"),
                format_args!("does nothing, because it is only for rigid meshes; use a layer whose `mode` is line"),
            );
        } else if !self.sink && !(remarks.facts.has_upright_pieces) {
            remarks.ignored(
                &at.key("sink"),
                format_args!("does nothing, because it is only for upright pieces; set `tilt` to none"),
            );
        }
        if self.stretch && !(remarks.facts.has_rigid_pieces && !remarks.facts.is_row) {
            remarks.ignored(
                &at.key("stretch"),
                format_args!("does nothing, because it is only for rigid meshes; use a layer whose `mode` is line"),
            );
        } else if self.stretch && !(remarks.facts.has_upright_pieces) {
            remarks.ignored(
                &at.key("stretch"),
                format_args!("does nothing, because it is only for upright pieces; set `tilt` to none"),
            );
        }
        if self.keep_top != 0.0 && !(self.stretch) {
            remarks.ignored(
                &at.key("keep_top"),
                format_args!("does nothing, because it is only for pieces that are stretched; set `stretch`"),
            );
        }
        if self.keep_bottom != 0.0 && !(self.stretch) {
            remarks.ignored(
                &at.key("keep_bottom"),
                format_args!("does nothing, because it is only for pieces that are stretched; set `stretch`"),
            );
        }
    }
}

/// Multiplies each piece's scale by random values, never below zero. The distance between pieces stays the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomScale {
    /// Multiplies the scale on all axes by one random value from this interval, never below zero. The distance between
    /// pieces stays the same.
    pub uniform: Interval,
    /// Both ends of a piece take the same random scale. With this off, pieces taper. It is only for bent pieces, and
    /// only for a random width or height.
    pub same_ends: bool,
    /// A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a random
    /// width or height.
    pub match_previous: bool,
    /// Multiplies each piece's length by a random value from this interval. It is only for rigid pieces.
    pub x: Interval,
    /// Multiplies each piece's width by a random value from this interval.
    pub y: Interval,
    /// Multiplies each piece's height by a random value from this interval.
    pub z: Interval,
}

impl Default for RandomScale {
    fn default() -> Self {
        Self {
            uniform: Interval::new(1.0, 1.0),
            same_ends: true,
            match_previous: false,
            x: Interval::new(1.0, 1.0),
            y: Interval::new(1.0, 1.0),
            z: Interval::new(1.0, 1.0),
        }
    }
}

impl RandomScale {
    pub(crate) fn check(&self) -> Result<()> {
        self.uniform.check("uniform", -10000.0, 10000.0)?;
        self.x.check("x", -10000.0, 10000.0)?;
        self.y.check("y", -10000.0, 10000.0)?;
        self.z.check("z", -10000.0, 10000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if !self.same_ends && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("same_ends"),
                format_args!("does nothing, because it is only for bent pieces; set `mode` to curve"),
            );
        } else if !self.same_ends
            && !(self.uniform != Interval::new(1.0, 1.0)
                || self.y != Interval::new(1.0, 1.0)
                || self.z != Interval::new(1.0, 1.0))
        {
            remarks.ignored(
                &at.key("same_ends"),
                format_args!(
                    "does nothing, because it is only for a random width or height; set `uniform`, `y` or `z`"
                ),
            );
        }
        if self.match_previous && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("match_previous"),
                format_args!("does nothing, because it is only for bent pieces; set `mode` to curve"),
            );
        } else if self.match_previous
            && !(self.uniform != Interval::new(1.0, 1.0)
                || self.y != Interval::new(1.0, 1.0)
                || self.z != Interval::new(1.0, 1.0))
        {
            remarks.ignored(
                &at.key("match_previous"),
                format_args!(
                    "does nothing, because it is only for a random width or height; set `uniform`, `y` or `z`"
                ),
            );
        }
        if self.x != Interval::new(1.0, 1.0) && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("x"),
                format_args!("does nothing, because it is only for rigid pieces; vary the steps with `step_jitter`"),
            );
        }
    }
}

/// Adds random values to each piece's offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomOffset {
    /// Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, and a bent
    /// piece moves along the curve. It is only for pieces that are not bent links.
    pub x: Interval,
    /// Moves each piece to the right by a random distance from this interval.
    pub y: Interval,
    /// Moves each piece up by a random distance from this interval.
    pub z: Interval,
}

impl Default for RandomOffset {
    fn default() -> Self {
        Self { x: Interval::new(0.0, 0.0), y: Interval::new(0.0, 0.0), z: Interval::new(0.0, 0.0) }
    }
}

impl RandomOffset {
    pub(crate) fn check(&self) -> Result<()> {
        self.x.check("x", -1000000000.0, 1000000000.0)?;
        self.y.check("y", -1000000000.0, 1000000000.0)?;
        self.z.check("z", -1000000000.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.x != Interval::new(0.0, 0.0) && !(!remarks.facts.is_link || !remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("x"),
                format_args!("does nothing, because it is only for pieces that are not bent links; use `sag_jitter`"),
            );
        }
    }
}

/// Adds random angles to each piece's rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomRotation {
    /// Adds a random angle from this interval to each piece's roll.
    pub roll: Interval,
    /// Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the tangents at
    /// its ends.
    pub pitch: Interval,
    /// Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the tangents at its
    /// ends.
    pub yaw: Interval,
    /// Turns a random half of the pieces by 180 degrees about the vertical. With `flip_y` too, each piece turns by a
    /// random multiple of 90 degrees. It is only for rigid pieces.
    pub flip_x: bool,
    /// Turns a random half of the pieces by 180 degrees about the vertical. With `flip_x` too, each piece turns by a
    /// random multiple of 90 degrees. It is only for rigid pieces.
    pub flip_y: bool,
}

impl Default for RandomRotation {
    fn default() -> Self {
        Self {
            roll: Interval::new(0.0, 0.0),
            pitch: Interval::new(0.0, 0.0),
            yaw: Interval::new(0.0, 0.0),
            flip_x: false,
            flip_y: false,
        }
    }
}

impl RandomRotation {
    pub(crate) fn check(&self) -> Result<()> {
        self.roll.check("roll", -1000000.0, 1000000.0)?;
        self.pitch.check("pitch", -1000000.0, 1000000.0)?;
        self.yaw.check("yaw", -1000000.0, 1000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.flip_x && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("flip_x"),
                format_args!("does nothing, because it is only for rigid pieces; set `mode` to line"),
            );
        }
        if self.flip_y && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("flip_y"),
                format_args!("does nothing, because it is only for rigid pieces; set `mode` to line"),
            );
        }
    }
}

/// Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds, the
/// piece's key and the setting, so it is the same on every computer and after every edit elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Random {
    /// Multiplies each piece's scale by random values, never below zero. The distance between pieces stays the same.
    pub scale: RandomScale,
    /// Adds random values to each piece's offset.
    pub offset: RandomOffset,
    /// Adds random angles to each piece's rotation.
    pub rotation: RandomRotation,
}

impl Default for Random {
    fn default() -> Self {
        Self { scale: RandomScale::default(), offset: RandomOffset::default(), rotation: RandomRotation::default() }
    }
}

impl Random {
    pub(crate) fn check(&self) -> Result<()> {
        self.scale.check().map_err(|error| error.within("scale"))?;
        self.offset.check().map_err(|error| error.within("offset"))?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        self.scale.remark(&at.key("scale"), remarks);
        self.offset.remark(&at.key("offset"), remarks);
        self.rotation.remark(&at.key("rotation"), remarks);
    }
}

/// Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of an
/// earlier layer to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from each rigid
    /// piece of that layer to the next.
    pub between: String,
    /// Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, before the
    /// piece is scaled. It is only for links.
    pub socket: DVec3,
    /// How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces.
    pub sag: f64,
    /// Each link's sag varies at random by up to this much, either way. It is only for links, and only for bent pieces.
    pub sag_jitter: f64,
}

impl Default for Link {
    fn default() -> Self {
        Self { between: String::default(), socket: DVec3::new(0.0, 0.0, 0.0), sag: 0.0, sag_jitter: 0.0 }
    }
}

impl Link {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("between", &self.between)?;
        check::vector("socket", self.socket, 1000000000.0)?;
        check::between("sag", self.sag, -1000000000.0, 1000000000.0)?;
        check::between("sag_jitter", self.sag_jitter, 0.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.socket != DVec3::new(0.0, 0.0, 0.0) && !(!self.between.is_empty()) {
            remarks.ignored(
                &at.key("socket"),
                format_args!("does nothing, because it is only for links; name an earlier layer in `between`"),
            );
        }
        if self.sag != 0.0 && !(!self.between.is_empty()) {
            remarks.ignored(
                &at.key("sag"),
                format_args!("does nothing, because it is only for links; name an earlier layer in `between`"),
            );
        } else if self.sag != 0.0 && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("sag"),
                format_args!("does nothing, because it is only for bent pieces; set `mode` to curve"),
            );
        }
        if self.sag_jitter != 0.0 && !(!self.between.is_empty()) {
            remarks.ignored(
                &at.key("sag_jitter"),
                format_args!("does nothing, because it is only for links; name an earlier layer in `between`"),
            );
        } else if self.sag_jitter != 0.0 && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("sag_jitter"),
                format_args!("does nothing, because it is only for bent pieces; set `mode` to curve"),
            );
        }
    }
}

/// One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The piece's mesh. A piece without a mesh leaves a gap as long as its `length`.
    pub mesh: Option<Arc<Mesh>>,
    /// Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap.
    pub role: Role,
    /// The single character that stands for this piece in the layer's `sequence`. It is only for ordinary pieces, and
    /// only for a layer with a sequence.
    pub tag: Option<Tag>,
    /// The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving this key
    /// makes the piece a filler. It is only for fillers.
    pub stretch: Interval,
    /// The piece takes up its length along the spline, so that the other pieces do not overlap it. It is only for
    /// first, last and corner pieces.
    pub takes_room: bool,
    /// Which way the piece faces at its corner. It is only for corner pieces.
    pub facing: Facing,
    /// How often this piece is picked, compared with the others. Twice the weight is picked twice as often. It is only
    /// for one of several pieces to pick from.
    pub weight: f64,
    /// The length that this piece takes up along the spline, in place of the layer's length. It is only for a layer
    /// without a step, and only for a piece that takes room or stands on the ground.
    pub length: Option<f64>,
    /// Adds to the layer's offset. Its x is only for pieces that are not bent links.
    pub offset: DVec3,
    /// Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces.
    pub rotation: Rotation,
    /// Multiplies the layer's scale.
    pub scale: DVec3,
    /// Takes the place of the layer's randomness.
    pub random: Option<Random>,
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            mesh: None,
            role: Role::Ordinary,
            tag: None,
            stretch: Interval::new(0.5, 1.5),
            takes_room: false,
            facing: Facing::Bisect,
            weight: 1.0,
            length: None,
            offset: DVec3::new(0.0, 0.0, 0.0),
            rotation: Rotation::default(),
            scale: DVec3::new(1.0, 1.0, 1.0),
            random: None,
        }
    }
}

impl Piece {
    pub(crate) fn check(&self) -> Result<()> {
        self.stretch.check("stretch", 0.0, 10000.0)?;
        check::between("weight", self.weight, 0.0, 1000000000.0)?;
        self.length.map_or(Ok(()), |value| check::between("length", value, 0.01, 1000000000.0))?;
        check::vector("offset", self.offset, 1000000000.0)?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        check::vector("scale", self.scale, 10000.0)?;
        self.random.map_or(Ok(()), |value| value.check().map_err(|error| error.within("random")))?;
        self.check_across()
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Look.when(self.mesh != old.mesh),
            Affects::Shape.when(self.role != old.role),
            Affects::Shape.when(self.tag != old.tag),
            Affects::Shape.when(self.stretch != old.stretch),
            Affects::Shape.when(self.takes_room != old.takes_room),
            Affects::Shape.when(self.facing != old.facing),
            Affects::Shape.when(self.weight != old.weight),
            Affects::Shape.when(self.length != old.length),
            Affects::Shape.when(self.offset != old.offset),
            Affects::Shape.when(self.rotation != old.rotation),
            Affects::Shape.when(self.scale != old.scale),
            Affects::Shape.when(self.random != old.random),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.role != Role::Ordinary && !(self.role == Role::Ordinary || !remarks.facts.is_link) {
            remarks.ignored(
                &at.key("role"),
                format_args!(
                    "is {}, which is only for pieces along the spline; links have no ends, corners or fillers",
                    self.role.word()
                ),
            );
        } else if self.role != Role::Ordinary && !(self.role != Role::Corner || remarks.facts.restarts) {
            remarks.ignored(
                &at.key("role"),
                format_args!(
                    "is {}, which is only used where the layer restarts; set `restart` to corner or point",
                    self.role.word()
                ),
            );
        } else if self.role != Role::Ordinary && !(self.role != Role::Filler || remarks.facts.uses_fillers) {
            remarks.ignored(&at.key("role"), format_args!("is {}, which is only used for what whole pieces leave; set `fit` to drop or chord, without a `step`", self.role.word()));
        }
        if self.tag.is_some() && !(self.role == Role::Ordinary) {
            remarks.ignored(
                &at.key("tag"),
                format_args!("does nothing, because it is only for ordinary pieces; leave it out"),
            );
        } else if self.tag.is_some() && !(remarks.facts.has_sequence) {
            remarks.ignored(
                &at.key("tag"),
                format_args!("does nothing, because it is only for a layer with a sequence; set `sequence`"),
            );
        }
        if self.stretch != Interval::new(0.5, 1.5) && !(self.role == Role::Filler) {
            remarks.ignored(
                &at.key("stretch"),
                format_args!("does nothing, because it is only for fillers; change its `role`"),
            );
        }
        if self.takes_room && !(self.role == Role::First || self.role == Role::Last || self.role == Role::Corner) {
            remarks.ignored(
                &at.key("takes_room"),
                format_args!("does nothing, because it is only for first, last and corner pieces; change its `role`"),
            );
        }
        if self.facing != Facing::Bisect && !(self.role == Role::Corner) {
            remarks.ignored(
                &at.key("facing"),
                format_args!("does nothing, because it is only for corner pieces; change its `role`"),
            );
        }
        if self.weight != 1.0
            && !(self.role == Role::Ordinary && remarks.facts.picks_ordinary
                || self.role == Role::First && remarks.facts.picks_first
                || self.role == Role::Last && remarks.facts.picks_last
                || self.role == Role::Corner && remarks.facts.picks_corner)
        {
            remarks.ignored(&at.key("weight"), format_args!("does nothing, because it is only for one of several pieces to pick from; add another with the same role"));
        }
        if self.length.is_some()
            && !(!remarks.facts.has_step || self.role != Role::Ordinary || remarks.facts.is_grounded)
        {
            remarks.ignored(
                &at.key("length"),
                format_args!("does nothing, because it is only for a layer without a step; clear `step`"),
            );
        } else if self.length.is_some()
            && !(self.role != Role::First && self.role != Role::Last && self.role != Role::Corner
                || self.takes_room
                || remarks.facts.is_grounded)
        {
            remarks.ignored(&at.key("length"), format_args!("does nothing, because it is only for a piece that takes room or stands on the ground; set `takes_room`"));
        }
        if self.offset.x != DVec3::new(0.0, 0.0, 0.0).x && !(!remarks.facts.is_link || !remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("offset.x"),
                format_args!("does nothing, because it is only for pieces that are not bent links; move the `socket`"),
            );
        }
        if self.rotation.yaw != Rotation::default().yaw
            && !(self.role == Role::First
                || self.role == Role::Last
                || self.role == Role::Corner
                || !remarks.facts.is_bent)
        {
            remarks.ignored(&at.key("rotation.yaw"), format_args!("does nothing, because it is only for rigid pieces; set `mode` to line, or turn a bent mesh round with a `scale` of -1 in X and Y"));
        } else if self.rotation.pitch != Rotation::default().pitch
            && !(self.role == Role::First
                || self.role == Role::Last
                || self.role == Role::Corner
                || !remarks.facts.is_bent)
        {
            remarks.ignored(&at.key("rotation.pitch"), format_args!("does nothing, because it is only for rigid pieces; set `mode` to line, or turn a bent mesh round with a `scale` of -1 in X and Y"));
        }
        if let Some(table) = &self.random {
            table.remark(&at.key("random"), remarks);
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Mesh(&mut self.mesh));
    }
}

/// Materials for the pieces in some ranges. The first rule that matches a piece wins.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialRange {
    /// One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If the whole
    /// list is empty, the layer's materials apply. It is only for a rule that says where it applies.
    pub materials: Vec<Handle>,
    /// The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    pub zones: ZoneFilter,
    /// The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    /// where it applies.
    pub ranges: Vec<Range>,
    /// How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    /// for layers.
    pub every: u32,
}

impl Default for MaterialRange {
    fn default() -> Self {
        Self { materials: Vec::new(), zones: ZoneFilter::default(), ranges: Vec::new(), every: 1 }
    }
}

impl MaterialRange {
    pub(crate) fn check(&self) -> Result<()> {
        check::count("materials", self.materials.len(), 4096)?;
        self.zones.check()?;
        check::list("ranges", &self.ranges, 10000, |item| item.check())?;
        check::at_least("every", self.every, 1)?;
        Ok(())
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Shape.when(self.materials != old.materials),
            Affects::Placement.when(self.zones != old.zones),
            Affects::Shape.when(self.ranges != old.ranges),
            Affects::Shape.when(self.every != old.every),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if !self.materials.is_empty() && !(!self.ranges.is_empty() || self.zones != ZoneFilter::default()) {
            remarks.ignored(&at.key("materials"), format_args!("does nothing, because it is only for a rule that says where it applies; give it `ranges`, `only` or `except`"));
        }
        self.zones.remark(at, remarks);
        if self.every != 1 && !(!remarks.facts.is_loft) {
            remarks.ignored(
                &at.key("every"),
                format_args!("does nothing, because it is only for layers; a loft has no pieces, so use `ranges`"),
            );
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        for item in &mut self.materials {
            visit(Reference::Material(item));
        }
        self.zones.visit_references(visit);
    }
}

/// The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If two
/// such rules match, the later one wins.
#[derive(Clone, Debug, PartialEq)]
pub struct SlotMaterial {
    /// The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own
    /// material. An unknown name gives a warning.
    pub slot: String,
    /// The slot's material. Leave it empty to bring back the mesh's own material. It is only for a rule that says where
    /// it applies.
    pub material: Handle,
    /// The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    pub zones: ZoneFilter,
    /// The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    /// where it applies.
    pub ranges: Vec<Range>,
    /// How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    /// for layers.
    pub every: u32,
}

impl Default for SlotMaterial {
    fn default() -> Self {
        Self {
            slot: String::default(),
            material: Handle::default(),
            zones: ZoneFilter::default(),
            ranges: Vec::new(),
            every: 1,
        }
    }
}

impl SlotMaterial {
    pub(crate) fn check(&self) -> Result<()> {
        self.zones.check()?;
        check::list("ranges", &self.ranges, 10000, |item| item.check())?;
        check::at_least("every", self.every, 1)?;
        Ok(())
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Shape.when(self.slot != old.slot),
            Affects::Shape.when(self.material != old.material),
            Affects::Placement.when(self.zones != old.zones),
            Affects::Shape.when(self.ranges != old.ranges),
            Affects::Shape.when(self.every != old.every),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.material != Handle::default() && !(!self.ranges.is_empty() || self.zones != ZoneFilter::default()) {
            remarks.ignored(&at.key("material"), format_args!("does nothing, because it is only for a rule that says where it applies; give it `ranges`, `only` or `except`"));
        }
        self.zones.remark(at, remarks);
        if self.every != 1 && !(!remarks.facts.is_loft) {
            remarks.ignored(
                &at.key("every"),
                format_args!("does nothing, because it is only for layers; a loft has no pieces, so use `ranges`"),
            );
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Material(&mut self.material));
        self.zones.visit_references(visit);
    }
}

/// How a layer's pieces share out a section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitting {
    /// What happens to the remainder of a section, which is the length that is left over after the last whole piece. It
    /// is only for pieces that are not links.
    pub fit: Fit,
    /// Where the whole pieces lie when they do not fill their section. It is only for pieces that are not links, and
    /// only for the fit drop.
    pub align: Align,
    /// Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
    /// pieces. It is only for pieces that are not links, and only for fits other than auto.
    pub measure: Measure,
    /// Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length of that place
    /// then ignores `scale`. It is only for pieces that are not links, and only for rigid pieces that a fit lays end to
    /// end.
    pub fit_pivot: bool,
    /// The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends. It is only
    /// for a layer that has no step or stands on the ground.
    pub length: Option<f64>,
    /// The distance from one piece's pivot to the next, whatever the pieces' lengths. It is only for pieces that are
    /// not links, and only for rigid pieces with a fit other than chord.
    pub step: Option<f64>,
    /// Each step is made longer or shorter at random, by up to this much. It is only for pieces that are not links.
    pub step_jitter: f64,
    /// Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    /// not line up. It is only for pieces that are not links.
    pub start_jitter: f64,
}

impl Default for Fitting {
    fn default() -> Self {
        Self {
            fit: Fit::Clamp,
            align: Align::Start,
            measure: Measure::Path,
            fit_pivot: false,
            length: None,
            step: None,
            step_jitter: 0.0,
            start_jitter: 0.0,
        }
    }
}

/// How a spline is cut into sections, each laid out from its own start.
#[derive(Clone, Debug, PartialEq)]
pub struct Sections {
    /// The zones that it keeps in or out of. Each stretch that remains is laid out from its own start.
    pub zones: ZoneFilter,
    /// Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    /// keeps an edit from moving the rest of a long spline. It is only for pieces that are not links.
    pub restart: Restart,
    /// The length kept bare at the start of the spline, and after each gap that zones or clearing leave. It is only for
    /// pieces that are not links.
    pub start_padding: f64,
    /// The length kept bare at the end of the spline, and before each gap that zones or clearing leave. It is only for
    /// pieces that are not links.
    pub end_padding: f64,
    /// Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free.
    pub cleared_by: ClearedBy,
}

impl Default for Sections {
    fn default() -> Self {
        Self {
            zones: ZoneFilter::default(),
            restart: Restart::Never,
            start_padding: 0.0,
            end_padding: 0.0,
            cleared_by: ClearedBy::Others,
        }
    }
}

/// A mesh configuration: one mesh or several, laid along the spline.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: String,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// The mesh to lay. Among the layer's `pieces` it counts as an ordinary piece without a tag. A layer that has
    /// neither a mesh nor `pieces` is ignored. It is only for a layer without a sequence.
    pub mesh: Option<Arc<Mesh>>,
    /// How a spline is cut into sections, each laid out from its own start.
    pub sections: Sections,
    /// Free text for the designer.
    pub notes: String,
    /// Whether the pieces bend. The spline's mode can overrule it.
    pub mode: LayerMode,
    /// How a layer's pieces share out a section.
    pub fitting: Fitting,
    /// The gap between pieces. A negative one overlaps them. It is only for pieces that are not links, and only for a
    /// layer without a step.
    pub spacing: f64,
    /// Moves the pieces along the spline, to its right and above it. Its x is only for pieces that are not links.
    pub offset: DVec3,
    /// Turns each piece. Its yaw and pitch are only for rigid pieces.
    pub rotation: Rotation,
    /// Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one along. A link
    /// is always as long as the gap that it crosses.
    pub scale: DVec3,
    /// Pieces stay upright on slopes, and keep only the spline's heading. It is only for pieces that are not links, and
    /// only for rigid pieces, and only for pieces that the ground does not tilt.
    pub vertical_align: bool,
    /// Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into
    /// triangles. It is only for bent pieces.
    pub plumb: bool,
    /// It is scaled by the scale of the spline's points. It is only for pieces that are not links.
    pub use_point_scale: bool,
    /// It banks with the roll of the spline's points. It is only for pieces that are not links.
    pub use_point_roll: bool,
    /// The number of full turns about the spline, from its start to its end. It is only for bent pieces.
    pub twist: f64,
    /// How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced until it is
    /// this close. Zero never slices it. It is only for bent pieces.
    pub tolerance: f64,
    /// Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    /// far fewer triangles. It is only for bent pieces.
    pub hold_texture: bool,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. It is only
    /// for pieces that are not links.
    pub drives: Vec<Drive>,
    /// Stands the pieces on the ground. It is only for pieces that are not links.
    pub ground: Option<Ground>,
    /// Numbers for each piece's material to read. The library gives them with each run of pieces, and as vertex
    /// attributes in baked triangles.
    pub custom_data: Vec<CustomValue>,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else.
    pub hidden: Vec<Range>,
    /// One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    /// material.
    pub materials: Vec<Handle>,
    /// How often a piece takes `materials`. At 2 every second piece does, at 3 every third, and so on. It is only for a
    /// layer with materials.
    pub every: u32,
    /// Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    /// It is only for rigid pieces.
    pub cell_size: Option<f64>,
    /// Whether physics bodies bump into it, and whether queries such as rays find it.
    pub collision: Collision,
    /// What its collision shapes are made from.
    pub collider: Collider,
    /// Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rigid
    /// pieces.
    pub far: bool,
    /// Decals show on it.
    pub receive_decals: bool,
    /// It casts shadows.
    pub cast_shadows: bool,
    /// What is farther than this from the camera is not drawn.
    pub cull_distance: Option<f64>,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: Handle,
    /// The seed of the layer's random values. Layers with the same seed get the same values. It is only for a layer
    /// with something random.
    pub seed: u64,
    /// Varies each piece's scale, offset and rotation.
    pub random: Random,
    /// The most pieces that are laid, hidden ones included. Any more are dropped, with a warning.
    pub max_pieces: u32,
    /// The order in which `pieces` are laid, as a repeating pattern of their tags, such as aab. If it is empty, each
    /// ordinary piece is picked at random.
    pub sequence: String,
    /// Hangs the pieces between those of an earlier layer, in place of laying them along the spline.
    pub link: Option<Link>,
    /// More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the editors, the
    /// list also holds the first, last and corner pieces.
    pub pieces: Vec<Piece>,
    /// Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    /// the first material slot is the loft's own, and its groups' slots follow.
    pub material_ranges: Vec<MaterialRange>,
    /// Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    /// material settings.
    pub slot_materials: Vec<SlotMaterial>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::default(),
            id: 0,
            mesh: None,
            sections: Sections::default(),
            notes: String::default(),
            mode: LayerMode::Curve,
            fitting: Fitting::default(),
            spacing: 0.0,
            offset: DVec3::new(0.0, 0.0, 0.0),
            rotation: Rotation::default(),
            scale: DVec3::new(1.0, 1.0, 1.0),
            vertical_align: false,
            plumb: false,
            use_point_scale: true,
            use_point_roll: true,
            twist: 0.0,
            tolerance: 1.0,
            hold_texture: true,
            drives: Vec::new(),
            ground: None,
            custom_data: Vec::new(),
            hidden: Vec::new(),
            materials: Vec::new(),
            every: 1,
            cell_size: None,
            collision: Collision::QueryAndPhysics,
            collider: Collider::Hulls,
            far: false,
            receive_decals: true,
            cast_shadows: true,
            cull_distance: None,
            user_handle: Handle::default(),
            seed: 0,
            random: Random::default(),
            max_pieces: 1000000,
            sequence: String::default(),
            link: None,
            pieces: Vec::new(),
            material_ranges: Vec::new(),
            slot_materials: Vec::new(),
        }
    }
}

impl Layer {
    pub(crate) fn check(&self) -> Result<()> {
        self.sections.zones.check()?;
        check::between("start_padding", self.sections.start_padding, 0.0, 1000000000.0)?;
        check::between("end_padding", self.sections.end_padding, 0.0, 1000000000.0)?;
        self.fitting.length.map_or(Ok(()), |value| check::between("length", value, 0.01, 1000000000.0))?;
        self.fitting.step.map_or(Ok(()), |value| check::between("step", value, -1000000000.0, 1000000000.0))?;
        check::between("step_jitter", self.fitting.step_jitter, 0.0, 1000000000.0)?;
        check::between("spacing", self.spacing, -1000000000.0, 1000000000.0)?;
        check::vector("offset", self.offset, 1000000000.0)?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        check::vector("scale", self.scale, 10000.0)?;
        check::between("twist", self.twist, -1000000.0, 1000000.0)?;
        check::between("tolerance", self.tolerance, 0.0, 1000000000.0)?;
        check::list("drives", &self.drives, 64, |item| item.check())?;
        self.ground.map_or(Ok(()), |value| value.check().map_err(|error| error.within("ground")))?;
        check::list("custom_data", &self.custom_data, 8, |item| item.check())?;
        check::list("hidden", &self.hidden, 10000, |item| item.check())?;
        check::count("materials", self.materials.len(), 4096)?;
        check::at_least("every", self.every, 1)?;
        self.cell_size.map_or(Ok(()), |value| check::between("cell_size", value, 1.0, 1000000000.0))?;
        self.cull_distance.map_or(Ok(()), |value| check::between("cull_distance", value, 0.0, 1000000000.0))?;
        self.random.check().map_err(|error| error.within("random"))?;
        check::between("start_jitter", self.fitting.start_jitter, 0.0, 1000000000.0)?;
        self.link.as_ref().map_or(Ok(()), |value| value.check())?;
        check::list("pieces", &self.pieces, 1024, |item| item.check())?;
        check::list("material_ranges", &self.material_ranges, 1024, |item| item.check())?;
        check::list("slot_materials", &self.slot_materials, 1024, |item| item.check())?;
        self.check_across()
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Look.when(self.name != old.name),
            Affects::Shape.when(self.id != old.id),
            Affects::Look.when(self.mesh != old.mesh),
            Affects::Placement.when(self.sections.zones != old.sections.zones),
            Affects::Placement.when(self.sections.restart != old.sections.restart),
            Affects::Placement.when(self.sections.start_padding != old.sections.start_padding),
            Affects::Placement.when(self.sections.end_padding != old.sections.end_padding),
            Affects::Placement.when(self.sections.cleared_by != old.sections.cleared_by),
            Affects::Shape.when(self.mode != old.mode),
            Affects::Shape.when(self.fitting.fit != old.fitting.fit),
            Affects::Shape.when(self.fitting.align != old.fitting.align),
            Affects::Shape.when(self.fitting.measure != old.fitting.measure),
            Affects::Shape.when(self.fitting.fit_pivot != old.fitting.fit_pivot),
            Affects::Shape.when(self.fitting.length != old.fitting.length),
            Affects::Shape.when(self.fitting.step != old.fitting.step),
            Affects::Shape.when(self.fitting.step_jitter != old.fitting.step_jitter),
            Affects::Shape.when(self.spacing != old.spacing),
            Affects::Shape.when(self.offset != old.offset),
            Affects::Shape.when(self.rotation != old.rotation),
            Affects::Shape.when(self.scale != old.scale),
            Affects::Shape.when(self.vertical_align != old.vertical_align),
            Affects::Shape.when(self.plumb != old.plumb),
            Affects::Shape.when(self.use_point_scale != old.use_point_scale),
            Affects::Shape.when(self.use_point_roll != old.use_point_roll),
            Affects::Shape.when(self.twist != old.twist),
            Affects::Shape.when(self.tolerance != old.tolerance),
            Affects::Shape.when(self.hold_texture != old.hold_texture),
            Affects::Shape.when(self.drives != old.drives),
            Affects::Shape.when(self.ground != old.ground),
            Affects::Placement.when(self.custom_data != old.custom_data),
            Affects::Placement.when(self.hidden != old.hidden),
            Affects::Look.when(self.materials != old.materials),
            Affects::Look.when(self.every != old.every),
            Affects::Placement.when(self.cell_size != old.cell_size),
            Affects::Look.when(self.collision != old.collision),
            Affects::Look.when(self.collider != old.collider),
            Affects::Look.when(self.far != old.far),
            Affects::Look.when(self.receive_decals != old.receive_decals),
            Affects::Look.when(self.cast_shadows != old.cast_shadows),
            Affects::Look.when(self.cull_distance != old.cull_distance),
            Affects::Look.when(self.user_handle != old.user_handle),
            Affects::Shape.when(self.seed != old.seed),
            Affects::Shape.when(self.random != old.random),
            Affects::Shape.when(self.fitting.start_jitter != old.fitting.start_jitter),
            Affects::Placement.when(self.max_pieces != old.max_pieces),
            Affects::Shape.when(self.sequence != old.sequence),
            Affects::Shape.when(self.link != old.link),
            Affects::Shape.of_list(&self.pieces, &old.pieces, Piece::change_from),
            Affects::Look.of_list(&self.material_ranges, &old.material_ranges, MaterialRange::change_from),
            Affects::Look.of_list(&self.slot_materials, &old.slot_materials, SlotMaterial::change_from),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.mesh.is_some() && !(self.sequence.is_empty()) {
            remarks.ignored(
                &at.key("mesh"),
                format_args!(
                    "does nothing, because it is only for a layer without a sequence; list it in `pieces`, with a `tag`"
                ),
            );
        }
        self.sections.zones.remark(at, remarks);
        if self.sections.restart != Restart::Never && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("restart"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.sections.start_padding != 0.0 && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("start_padding"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.sections.end_padding != 0.0 && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("end_padding"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.fitting.fit != Fit::Clamp && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("fit"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.fitting.align != Align::Start && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("align"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.fitting.align != Align::Start
            && !(self.fitting.fit == Fit::Drop || self.fitting.fit == Fit::Cut && !remarks.facts.is_bent)
        {
            remarks.ignored(
                &at.key("align"),
                format_args!("does nothing, because it is only for the fit drop; set `fit` to drop"),
            );
        }
        if self.fitting.measure != Measure::Path && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("measure"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.fitting.measure != Measure::Path && !(self.fitting.fit != Fit::Auto) {
            remarks.ignored(
                &at.key("measure"),
                format_args!(
                    "does nothing, because it is only for fits other than auto; that one always measures at the offset"
                ),
            );
        }
        if self.fitting.fit_pivot && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("fit_pivot"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.fitting.fit_pivot
            && !(!remarks.facts.is_bent && self.fitting.fit != Fit::Clamp && !remarks.facts.has_step)
        {
            remarks.ignored(&at.key("fit_pivot"), format_args!("does nothing, because it is only for rigid pieces that a fit lays end to end; the others always stand by their pivots"));
        }
        if self.fitting.length.is_some() && !(!remarks.facts.has_step || remarks.facts.is_grounded) {
            remarks.ignored(&at.key("length"), format_args!("does nothing, because it is only for a layer that has no step or stands on the ground; change `step`, or clear it"));
        }
        if self.fitting.step.is_some() && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("step"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.fitting.step.is_some() && !(!remarks.facts.is_bent && self.fitting.fit != Fit::Chord) {
            remarks.ignored(
                &at.key("step"),
                format_args!(
                    "does nothing, because it is only for rigid pieces with a fit other than chord; use `spacing`"
                ),
            );
        }
        if self.fitting.step_jitter != 0.0 && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("step_jitter"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.spacing != 0.0 && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("spacing"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.spacing != 0.0 && !(!remarks.facts.has_step) {
            remarks.ignored(
                &at.key("spacing"),
                format_args!("does nothing, because it is only for a layer without a step; change `step`, or clear it"),
            );
        }
        if self.offset.x != DVec3::new(0.0, 0.0, 0.0).x && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("offset.x"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.rotation.yaw != Rotation::default().yaw && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(&at.key("rotation.yaw"), format_args!("does nothing, because it is only for rigid pieces; set `mode` to line, or turn a bent mesh round with a `scale` of -1 in X and Y"));
        } else if self.rotation.pitch != Rotation::default().pitch && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(&at.key("rotation.pitch"), format_args!("does nothing, because it is only for rigid pieces; set `mode` to line, or turn a bent mesh round with a `scale` of -1 in X and Y"));
        }
        if self.vertical_align && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("vertical_align"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else if self.vertical_align && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("vertical_align"),
                format_args!("does nothing, because it is only for rigid pieces; use `plumb`"),
            );
        } else if self.vertical_align && !(!remarks.facts.is_tilted) {
            remarks.ignored(&at.key("vertical_align"), format_args!("does nothing, because it is only for pieces that the ground does not tilt; set `ground.tilt` to none"));
        }
        if self.plumb && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("plumb"),
                format_args!("does nothing, because it is only for bent pieces; use `vertical_align`"),
            );
        }
        if !self.use_point_scale && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("use_point_scale"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if !self.use_point_roll && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("use_point_roll"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if self.twist != 0.0 && !(remarks.facts.is_bent) {
            remarks.ignored(&at.key("twist"), format_args!("does nothing, because it is only for bent pieces; set `mode` to curve, or roll rigid pieces with `rotation`"));
        }
        if self.tolerance != 1.0 && !(remarks.facts.is_bent) {
            remarks.ignored(&at.key("tolerance"), format_args!("does nothing, because it is only for bent pieces; set `mode` to curve, since rigid pieces are never sliced"));
        }
        if !self.hold_texture && !(remarks.facts.is_bent) {
            remarks.ignored(
                &at.key("hold_texture"),
                format_args!("does nothing, because it is only for bent pieces; rigid pieces are never sliced"),
            );
        }
        if !self.drives.is_empty() && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("drives"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else {
            for (index, item) in self.drives.iter().enumerate() {
                item.remark(&at.item("drives", index), remarks);
            }
        }
        if self.ground.is_some() && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("ground"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        } else {
            if let Some(table) = &self.ground {
                table.remark(&at.key("ground"), remarks);
            }
        }
        if self.every != 1 && !(!self.materials.is_empty()) {
            remarks.ignored(
                &at.key("every"),
                format_args!("does nothing, because it is only for a layer with materials; set `materials`"),
            );
        }
        if self.cell_size.is_some() && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(&at.key("cell_size"), format_args!("does nothing, because it is only for rigid pieces; set `mode` to line, or `restart` to cut bent pieces into smaller chunks"));
        }
        if self.far && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("far"),
                format_args!("does nothing, because it is only for rigid pieces; set `mode` to line"),
            );
        }
        if self.seed != 0 && !(remarks.facts.is_random) {
            remarks.ignored(&at.key("seed"), format_args!("does nothing, because it is only for a layer with something random; set `random`, a jitter or several `pieces`"));
        }
        self.random.remark(&at.key("random"), remarks);
        if self.fitting.start_jitter != 0.0 && !(!remarks.facts.is_link) {
            remarks.ignored(&at.key("start_jitter"), format_args!("does nothing, because it is only for pieces that are not links; links go from socket to socket, so set it on their posts"));
        }
        if let Some(table) = &self.link {
            table.remark(at, remarks);
        }
        for (index, item) in self.pieces.iter().enumerate() {
            item.remark(&at.item("pieces", index), remarks);
        }
        for (index, item) in self.material_ranges.iter().enumerate() {
            item.remark(&at.item("material_ranges", index), remarks);
        }
        for (index, item) in self.slot_materials.iter().enumerate() {
            item.remark(&at.item("slot_materials", index), remarks);
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Mesh(&mut self.mesh));
        self.sections.zones.visit_references(visit);
        for item in &mut self.materials {
            visit(Reference::Material(item));
        }
        for item in &mut self.pieces {
            item.visit_references(visit);
        }
        for item in &mut self.material_ranges {
            item.visit_references(visit);
        }
        for item in &mut self.slot_materials {
            item.visit_references(visit);
        }
    }
}

/// Whole actors of one class, such as lamps or triggers, at even steps along the spline.
#[derive(Clone, Debug, PartialEq)]
pub struct ActorRow {
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: String,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// How a spline is cut into sections, each laid out from its own start.
    pub sections: Sections,
    /// Free text for the designer.
    pub notes: String,
    /// The class of actor that the engine places at each step. A row without one is ignored.
    pub class: Handle,
    /// The distance between actors. Zero gives one, at the start.
    pub step: f64,
    /// Each step is made longer or shorter at random, by up to this much. It is only for a row with a step.
    pub step_jitter: f64,
    /// Moves the actors along the spline, horizontally to its right, and straight up.
    pub offset: DVec3,
    /// Turns each actor. It is only for actors that lean with the spline or have `turn_upright`.
    pub rotation: Rotation,
    /// Scales each actor.
    pub scale: DVec3,
    /// Multiplies `scale` on all axes.
    pub scale_multiplier: f64,
    /// Actors stay upright on slopes, and keep only the spline's heading. It is only for pieces that the ground does
    /// not tilt.
    pub vertical_align: bool,
    /// Applies `rotation` also to actors that `vertical_align` keeps upright. It is only for rows with
    /// `vertical_align`.
    pub turn_upright: bool,
    /// The number of full turns about the spline, from its start to its end. It is only for actors that lean with the
    /// spline.
    pub twist: f64,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else.
    pub hidden: Vec<Range>,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline.
    pub drives: Vec<Drive>,
    /// Stands the pieces on the ground.
    pub ground: Option<Ground>,
    /// Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    /// not line up.
    pub start_jitter: f64,
    /// The seed of the row's random values. Each actor also gets a seed of its own, which is made from this one.
    pub seed: u64,
    /// The most pieces that are laid, hidden ones included. Any more are dropped, with a warning.
    pub max_pieces: u32,
    /// With stretch or auto, the steps are evened out so that an actor stands at each end of a section. It is only for
    /// a row with a step, and only for the fits stretch and auto.
    pub fit: Fit,
    /// Varies each actor's scale, offset and rotation.
    pub random: Random,
}

impl Default for ActorRow {
    fn default() -> Self {
        Self {
            name: String::default(),
            id: 0,
            sections: Sections::default(),
            notes: String::default(),
            class: Handle::default(),
            step: 0.0,
            step_jitter: 0.0,
            offset: DVec3::new(0.0, 0.0, 0.0),
            rotation: Rotation::default(),
            scale: DVec3::new(1.0, 1.0, 1.0),
            scale_multiplier: 1.0,
            vertical_align: false,
            turn_upright: true,
            twist: 0.0,
            hidden: Vec::new(),
            drives: Vec::new(),
            ground: None,
            start_jitter: 0.0,
            seed: 0,
            max_pieces: 1000000,
            fit: Fit::Clamp,
            random: Random::default(),
        }
    }
}

impl ActorRow {
    pub(crate) fn check(&self) -> Result<()> {
        self.sections.zones.check()?;
        check::between("start_padding", self.sections.start_padding, 0.0, 1000000000.0)?;
        check::between("end_padding", self.sections.end_padding, 0.0, 1000000000.0)?;
        check::between("step", self.step, -1000000000.0, 1000000000.0)?;
        check::between("step_jitter", self.step_jitter, 0.0, 1000000000.0)?;
        check::vector("offset", self.offset, 1000000000.0)?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        check::vector("scale", self.scale, 10000.0)?;
        check::between("scale_multiplier", self.scale_multiplier, -10000.0, 10000.0)?;
        check::between("twist", self.twist, -1000000.0, 1000000.0)?;
        check::list("hidden", &self.hidden, 10000, |item| item.check())?;
        check::list("drives", &self.drives, 64, |item| item.check())?;
        self.ground.map_or(Ok(()), |value| value.check().map_err(|error| error.within("ground")))?;
        check::between("start_jitter", self.start_jitter, 0.0, 1000000000.0)?;
        self.random.check().map_err(|error| error.within("random"))?;
        Ok(())
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Look.when(self.name != old.name),
            Affects::Shape.when(self.id != old.id),
            Affects::Placement.when(self.sections.zones != old.sections.zones),
            Affects::Placement.when(self.sections.restart != old.sections.restart),
            Affects::Placement.when(self.sections.start_padding != old.sections.start_padding),
            Affects::Placement.when(self.sections.end_padding != old.sections.end_padding),
            Affects::Placement.when(self.sections.cleared_by != old.sections.cleared_by),
            Affects::Look.when(self.class != old.class),
            Affects::Shape.when(self.step != old.step),
            Affects::Shape.when(self.step_jitter != old.step_jitter),
            Affects::Shape.when(self.offset != old.offset),
            Affects::Shape.when(self.rotation != old.rotation),
            Affects::Shape.when(self.scale != old.scale),
            Affects::Shape.when(self.scale_multiplier != old.scale_multiplier),
            Affects::Shape.when(self.vertical_align != old.vertical_align),
            Affects::Shape.when(self.turn_upright != old.turn_upright),
            Affects::Shape.when(self.twist != old.twist),
            Affects::Placement.when(self.hidden != old.hidden),
            Affects::Shape.when(self.drives != old.drives),
            Affects::Shape.when(self.ground != old.ground),
            Affects::Shape.when(self.start_jitter != old.start_jitter),
            Affects::Shape.when(self.seed != old.seed),
            Affects::Placement.when(self.max_pieces != old.max_pieces),
            Affects::Shape.when(self.fit != old.fit),
            Affects::Shape.when(self.random != old.random),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        self.sections.zones.remark(at, remarks);
        if self.step_jitter != 0.0 && !(self.step != 0.0) {
            remarks.ignored(
                &at.key("step_jitter"),
                format_args!(
                    "does nothing, because it is only for a row with a step; set `step`, or use `start_jitter`"
                ),
            );
        }
        if self.rotation != Rotation::default() && !(!self.vertical_align || self.turn_upright) {
            remarks.ignored(&at.key("rotation"), format_args!("does nothing, because it is only for actors that lean with the spline or have `turn_upright`; set `turn_upright`"));
        }
        if self.vertical_align && !(!remarks.facts.is_tilted) {
            remarks.ignored(&at.key("vertical_align"), format_args!("does nothing, because it is only for pieces that the ground does not tilt; set `ground.tilt` to none"));
        }
        if self.twist != 0.0 && !(!self.vertical_align) {
            remarks.ignored(
                &at.key("twist"),
                format_args!(
                    "does nothing, because it is only for actors that lean with the spline; turn `vertical_align` off"
                ),
            );
        }
        for (index, item) in self.drives.iter().enumerate() {
            item.remark(&at.item("drives", index), remarks);
        }
        if let Some(table) = &self.ground {
            table.remark(&at.key("ground"), remarks);
        }
        if self.fit != Fit::Clamp && !(self.step != 0.0) {
            remarks.ignored(
                &at.key("fit"),
                format_args!("does nothing, because it is only for a row with a step; set `step`"),
            );
        } else if self.fit != Fit::Clamp && !(remarks.facts.fits_actors) {
            remarks.ignored(&at.key("fit"), format_args!("does nothing, because it is only for the fits stretch and auto; actors have no length to drop or cut"));
        }
        self.random.remark(&at.key("random"), remarks);
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        self.sections.zones.visit_references(visit);
        visit(Reference::Class(&mut self.class));
    }
}

/// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// The key of the piece to change. If two overrides have the same key, the later one counts.
    pub key: PieceKey,
    /// Leaves the piece out. The others stay as they are.
    pub hidden: bool,
    /// Replaces the piece's mesh. No other piece moves.
    pub mesh: Option<Arc<Mesh>>,
    /// One material for each of the mesh's material slots, in place of all the layer's material settings. An empty
    /// entry keeps the mesh's own material.
    pub materials: Vec<Handle>,
    /// Moves the piece along the spline, to its right and above it.
    pub offset: DVec3,
    /// Turns the piece in the spline's frame.
    pub rotation: Rotation,
    /// Multiplies the piece's scale.
    pub scale: DVec3,
}

impl Default for Override {
    fn default() -> Self {
        Self {
            key: PieceKey::default(),
            hidden: false,
            mesh: None,
            materials: Vec::new(),
            offset: DVec3::new(0.0, 0.0, 0.0),
            rotation: Rotation::default(),
            scale: DVec3::new(1.0, 1.0, 1.0),
        }
    }
}

impl Override {
    pub(crate) fn check(&self) -> Result<()> {
        check::count("materials", self.materials.len(), 4096)?;
        check::vector("offset", self.offset, 1000000000.0)?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        check::vector("scale", self.scale, 10000.0)?;
        Ok(())
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Mesh(&mut self.mesh));
        for item in &mut self.materials {
            visit(Reference::Material(item));
        }
    }
}
