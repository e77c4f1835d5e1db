// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// What the heights of a group's points are measured from. Where no ground is found, they are measured from the spline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    #[default]
    /// Heights are measured from the spline.
    Spline,
    /// Each point's height is measured from the ground under that point.
    Ground,
    /// Heights are measured from the ground under the group's first point.
    FirstGround,
    /// Heights are measured from the lowest ground under the group, if that is above the spline.
    LowestGround,
    /// Heights are measured from the highest ground under the group, if that is above the spline.
    HighestGround,
    /// Heights are measured from the spline's lowest point.
    LowestPoint,
}

impl Choice for Seat {
    const ALL: &[Self] =
        &[Self::Spline, Self::Ground, Self::FirstGround, Self::LowestGround, Self::HighestGround, Self::LowestPoint];
    const WORDS: &[&str] = &["spline", "ground", "first_ground", "lowest_ground", "highest_ground", "lowest_point"];
}

/// How a loft's rings are spaced. A ring is one copy of the profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RingMode {
    #[default]
    /// There are as many rings as it takes to keep the surface within the tolerance.
    Tolerance,
    /// Rings stand at a fixed number of equal steps from each of the spline's points to the next.
    Count,
    /// A ring is added wherever the path's direction is more than the greatest angle away from the straight line from
    /// the last ring.
    Angle,
}

impl Choice for RingMode {
    const ALL: &[Self] = &[Self::Tolerance, Self::Count, Self::Angle];
    const WORDS: &[&str] = &["tolerance", "count", "angle"];
}

/// When a texture's length is adjusted to give a whole number of repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Snap {
    #[default]
    /// It is adjusted where a seam would show: on a closed spline, and where U restarts.
    Seams,
    /// It is always adjusted.
    Always,
    /// It is never adjusted.
    Never,
}

impl Choice for Snap {
    const ALL: &[Self] = &[Self::Seams, Self::Always, Self::Never];
    const WORDS: &[&str] = &["seams", "always", "never"];
}

/// How a loft is shaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Normals {
    #[default]
    /// The normals are those of the surface.
    Surface,
    /// All normals point one way.
    Fixed,
    /// The normals point away from the profile's origin, as for a hedge.
    Radial,
}

impl Choice for Normals {
    const ALL: &[Self] = &[Self::Surface, Self::Fixed, Self::Radial];
    const WORDS: &[&str] = &["surface", "fixed", "radial"];
}

/// How a loft meets the ground. The same rays find the ground for each group that has a `seat` on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoftGround {
    /// Rays that go straight down, in the world.
    pub rays: Rays,
    /// Lifts the loft onto the ground wherever the ground is above the spline.
    pub follow_hills: bool,
    /// Lowers the loft onto the ground wherever the ground is below the spline.
    pub follow_hollows: bool,
    /// How far the loft's height may be from following the ground exactly. More rings, or copies of the profile, are
    /// added to hold this. It is only for a loft that meets the ground, and only for the ring modes tolerance and
    /// angle.
    pub tolerance: f64,
    /// Takes the place of `tolerance` where the ground is above the spline. It is only for a loft that meets the
    /// ground, and only for the ring modes tolerance and angle.
    pub hill_tolerance: Option<f64>,
    /// Raises the loft until no part of it cuts into the ground or is steeper than `road_slope`.
    pub road: bool,
    /// The steepest that the loft may be. It is only for a loft with `road`.
    pub road_slope: f64,
    /// The loft is also kept above the ground at both edges of a strip of this width along the spline. It is only for a
    /// loft with `road`.
    pub road_width: f64,
    /// Each point of the profile follows the ground by itself, unless a group has a `seat`. With `road`, the profile
    /// instead stays level, above the ground across its whole width. It is only for a loft that follows the ground.
    pub follow_across: bool,
}

impl Default for LoftGround {
    fn default() -> Self {
        Self {
            rays: Rays::default(),
            follow_hills: false,
            follow_hollows: false,
            tolerance: 10.0,
            hill_tolerance: None,
            road: false,
            road_slope: 45.0,
            road_width: 0.0,
            follow_across: true,
        }
    }
}

impl LoftGround {
    pub(crate) fn check(&self) -> Result<()> {
        check::between("above", self.rays.above, 0.0, 1000000000.0)?;
        check::between("below", self.rays.below, 0.0, 1000000000.0)?;
        check::between("tolerance", self.tolerance, 0.0, 1000000000.0)?;
        self.hill_tolerance.map_or(Ok(()), |value| check::between("hill_tolerance", value, 0.0, 1000000000.0))?;
        check::between("road_slope", self.road_slope, 0.0, 90.0)?;
        check::between("road_width", self.road_width, 0.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.rays.on != Surfaces::default() && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("on"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        }
        if self.rays.mask != 0 && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("mask"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        } else if self.rays.mask != 0 && !(remarks.facts.asks_host) {
            remarks.ignored(
                &at.key("mask"),
                format_args!(
                    "does nothing, because it is only for rays that may hit terrain or props; add one of those to `on`"
                ),
            );
        }
        if self.rays.above != 1000.0 && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("above"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        }
        if self.rays.below != 10000.0 && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("below"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        }
        if self.tolerance != 10.0 && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("tolerance"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        } else if self.tolerance != 10.0 && !(!remarks.facts.is_counted) {
            remarks.ignored(
                &at.key("tolerance"),
                format_args!(
                    "does nothing, because it is only for the ring modes tolerance and angle; raise `ring_count`"
                ),
            );
        }
        if self.hill_tolerance.is_some() && !(remarks.facts.is_lifted || remarks.facts.has_seats) {
            remarks.ignored(&at.key("hill_tolerance"), format_args!("does nothing, because it is only for a loft that meets the ground; set `follow_hills`, or give a group a `seat`"));
        } else if self.hill_tolerance.is_some() && !(!remarks.facts.is_counted) {
            remarks.ignored(
                &at.key("hill_tolerance"),
                format_args!(
                    "does nothing, because it is only for the ring modes tolerance and angle; raise `ring_count`"
                ),
            );
        }
        if self.road_slope != 45.0 && !(self.road) {
            remarks.ignored(
                &at.key("road_slope"),
                format_args!("does nothing, because it is only for a loft with `road`; set `road`"),
            );
        }
        if self.road_width != 0.0 && !(self.road) {
            remarks.ignored(
                &at.key("road_width"),
                format_args!("does nothing, because it is only for a loft with `road`; set `road`"),
            );
        }
        if !self.follow_across && !(remarks.facts.is_lifted) {
            remarks.ignored(&at.key("follow_across"), format_args!("does nothing, because it is only for a loft that follows the ground; set `follow_hills`, `follow_hollows` or `road`"));
        }
    }
}

/// The alpha of the loft's vertex colour. It is the product of the opacity settings, held between 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Opacity {
    /// The name of a channel that multiplies the vertices' alpha.
    pub channel: String,
    /// The length over which the vertices' alpha rises from zero at each open end.
    pub fade: f64,
    /// Multiplies the alpha by a random value from this interval, which varies along the loft: each copy of the profile
    /// has one value.
    pub along: Interval,
    /// Multiplies the alpha by a random value from this interval. Each vertex has its own value.
    pub across: Interval,
}

impl Default for Opacity {
    fn default() -> Self {
        Self { channel: String::default(), fade: 0.0, along: Interval::new(1.0, 1.0), across: Interval::new(1.0, 1.0) }
    }
}

impl Opacity {
    pub(crate) fn check(&self) -> Result<()> {
        check::between("fade", self.fade, 0.0, 1000000000.0)?;
        self.along.check("along", -10000.0, 10000.0)?;
        self.across.check("across", -10000.0, 10000.0)?;
        Ok(())
    }
}

/// Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileGroup {
    /// The name by which points and slot materials refer to the group. It is required, and unique in the loft.
    pub name: String,
    /// The group's material. If it is empty, the group takes the loft's material.
    pub material: Handle,
    /// What the heights of the group's points are measured from, such as the spline or the ground.
    pub seat: Seat,
}

impl Default for ProfileGroup {
    fn default() -> Self {
        Self { name: String::default(), material: Handle::default(), seat: Seat::Spline }
    }
}

impl ProfileGroup {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        Ok(())
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Shape.when(self.name != old.name),
            Affects::Look.when(self.material != old.material),
            Affects::Shape.when(self.seat != old.seat),
        ])
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Material(&mut self.material));
    }
}

/// A corner of a loft's profile, or a place that it curves through.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfilePoint {
    /// How far the point is to the right of the spline, and above it.
    pub position: DVec2,
    /// The profile curves through the point, and is shaded smoothly there.
    pub smooth: bool,
    /// The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies before
    /// the point.
    pub v: Option<f64>,
    /// The name of the loft's group that this point belongs to. If it is empty, the point is in no group.
    pub group: String,
    /// The group of the edge that starts at this point. An empty name means no group. If this is not given, the edge
    /// takes the group of one of its two ends, whichever comes later in the loft's list.
    pub edge_group: Option<String>,
    /// Each drive lets a channel move this point alone, up or to the right. A channel is a named number that varies
    /// along the spline.
    pub drives: Vec<Drive>,
}

impl Default for ProfilePoint {
    fn default() -> Self {
        Self {
            position: DVec2::new(0.0, 0.0),
            smooth: false,
            v: None,
            group: String::default(),
            edge_group: None,
            drives: Vec::new(),
        }
    }
}

impl ProfilePoint {
    pub(crate) fn check(&self) -> Result<()> {
        check::vector("position", self.position.extend(0.0), 1000000000.0)?;
        self.v.map_or(Ok(()), |value| check::between("v", value, -10000.0, 10000.0))?;
        check::list("drives", &self.drives, 64, |item| item.check())?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        for (index, item) in self.drives.iter().enumerate() {
            item.remark(&at.item("drives", index), remarks);
        }
    }
}

/// U is the distance over `u_size`, and V is `v_offset` + `v_scale` · the profile's V.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    /// The length of one repeat of the texture.
    pub u_size: f64,
    /// The texture starts afresh in each section, so that an edit does not slide it in the other sections.
    pub restart_u: bool,
    /// When `u_size` is adjusted to give a whole number of repeats.
    pub snap: Snap,
    /// The texture is not adjusted to a whole number of repeats if that would stretch it by this share or more. It is
    /// only for a texture that snaps.
    pub snap_limit: Option<f64>,
    /// Multiplies the texture's V coordinate, which runs across the profile.
    pub v_scale: f64,
    /// Shifts the texture's V coordinate, which runs across the profile. It is added after `v_scale`.
    pub v_offset: f64,
    /// Swaps the texture's coordinates, so that V runs along the spline and U across it.
    pub swap_uv: bool,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            u_size: 1000.0,
            restart_u: false,
            snap: Snap::Seams,
            snap_limit: None,
            v_scale: 1.0,
            v_offset: 0.0,
            swap_uv: false,
        }
    }
}

/// Where copies of the profile stand. There is always one at each of the spline's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    /// How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the spline's
    /// points.
    pub mode: RingMode,
    /// How far the surface may be from the exact swept shape. At zero, only `max_step` adds rings between the spline's
    /// points. It is only for the ring mode tolerance and for smooth profiles.
    pub tolerance: f64,
    /// Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    /// far fewer triangles. It is only for the ring mode tolerance.
    pub hold_texture: bool,
    /// The number of equal steps between rings, from each of the spline's points to the next. It is only for the ring
    /// mode count.
    pub count: u32,
    /// How far the path may turn before another ring is added. Zero ignores bends. It is only for the ring mode angle.
    pub max_angle: f64,
    /// The least distance between the rings that are added for bends or for the ground. A ring is one copy of the
    /// profile. It is only for the ring modes tolerance and angle.
    pub min_step: f64,
    /// The greatest distance between two rings. A ring is one copy of the profile.
    pub max_step: Option<f64>,
    /// The distance between the places at which the ground's height and the path's turn are measured. It is only for
    /// the ring mode angle, or for the ring mode tolerance in a loft that meets the ground.
    pub probe_step: f64,
}

impl Default for Rings {
    fn default() -> Self {
        Self {
            mode: RingMode::Tolerance,
            tolerance: 1.0,
            hold_texture: true,
            count: 4,
            max_angle: 2.0,
            min_step: 0.0,
            max_step: None,
            probe_step: 100.0,
        }
    }
}

/// A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a tunnel. It
/// gives chunks of triangles rather than groups of pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Loft {
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: String,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// How a spline is cut into sections, each laid out from its own start.
    pub sections: Sections,
    /// Free text for the designer.
    pub notes: String,
    /// The loft's material. A group of the profile can have another.
    pub material: Handle,
    /// An edge joins the profile's last point to its first.
    pub closed: bool,
    /// Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as finely as
    /// `tolerance` needs.
    pub subdivisions: Option<u32>,
    /// Turns the faces over.
    pub flip: bool,
    /// Closes the open ends, with the loft's own material.
    pub caps: bool,
    /// Ranges of the spline in which it is left out. Hiding a range moves nothing else.
    pub hidden: Vec<Range>,
    /// Where copies of the profile stand. There is always one at each of the spline's points.
    pub rings: Rings,
    /// Moves the profile to the right and up.
    pub offset: DVec2,
    /// Scales the profile's width and height.
    pub scale: DVec2,
    /// Rolls the profile. A positive angle lowers the right side.
    pub roll: f64,
    /// It is scaled by the scale of the spline's points.
    pub use_point_scale: bool,
    /// It banks with the roll of the spline's points.
    pub use_point_roll: bool,
    /// The profile stays upright on slopes, as a wall does.
    pub vertical_align: bool,
    /// Each drive lets a channel move or scale it. A channel is a named number that varies along the spline.
    pub drives: Vec<Drive>,
    /// How the loft meets the ground. By default its centre line stays on the spline.
    pub ground: LoftGround,
    /// U is the distance over `u_size`, and V is `v_offset` + `v_scale` · the profile's V.
    pub mapping: Mapping,
    /// The alpha of the loft's vertex colour. It is the product of the opacity settings, held between 0 and 1.
    pub opacity: Opacity,
    /// How the surface is shaded.
    pub normals: Normals,
    /// The direction of all normals, in the world. It is only for fixed normals.
    pub normal_direction: DVec3,
    /// The loft is drawn. Off leaves only its collision.
    pub visible: bool,
    /// Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on top.
    pub draw_order: i32,
    /// Whether physics bodies bump into it, and whether queries such as rays find it.
    pub collision: Collision,
    /// What its collision shapes are made from.
    pub collider: Collider,
    /// Decals show on it.
    pub receive_decals: bool,
    /// It casts shadows.
    pub cast_shadows: bool,
    /// What is farther than this from the camera is not drawn.
    pub cull_distance: Option<f64>,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: Handle,
    /// The seed of the opacity's random values. It is only for a random opacity.
    pub seed: u64,
    /// The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning.
    pub max_rings: u32,
    /// Parts of the profile that have their own material, or that measure their height from the ground.
    pub groups: Vec<ProfileGroup>,
    /// The points of the loft's cross-section. List them from left to right for a surface that faces up. A loft without
    /// a profile is ignored.
    pub profile: Vec<ProfilePoint>,
    /// Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    /// the first material slot is the loft's own, and its groups' slots follow.
    pub material_ranges: Vec<MaterialRange>,
    /// Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    /// material settings.
    pub slot_materials: Vec<SlotMaterial>,
}

impl Default for Loft {
    fn default() -> Self {
        Self {
            name: String::default(),
            id: 0,
            sections: Sections::default(),
            notes: String::default(),
            material: Handle::default(),
            closed: false,
            subdivisions: None,
            flip: false,
            caps: false,
            hidden: Vec::new(),
            rings: Rings::default(),
            offset: DVec2::new(0.0, 0.0),
            scale: DVec2::new(1.0, 1.0),
            roll: 0.0,
            use_point_scale: true,
            use_point_roll: true,
            vertical_align: false,
            drives: Vec::new(),
            ground: LoftGround::default(),
            mapping: Mapping::default(),
            opacity: Opacity::default(),
            normals: Normals::Surface,
            normal_direction: DVec3::new(0.0, 0.0, 1.0),
            visible: true,
            draw_order: 0,
            collision: Collision::QueryAndPhysics,
            collider: Collider::Hulls,
            receive_decals: true,
            cast_shadows: true,
            cull_distance: None,
            user_handle: Handle::default(),
            seed: 0,
            max_rings: 1000000,
            groups: Vec::new(),
            profile: Vec::new(),
            material_ranges: Vec::new(),
            slot_materials: Vec::new(),
        }
    }
}

impl Loft {
    pub(crate) fn check(&self) -> Result<()> {
        self.sections.zones.check()?;
        check::between("start_padding", self.sections.start_padding, 0.0, 1000000000.0)?;
        check::between("end_padding", self.sections.end_padding, 0.0, 1000000000.0)?;
        self.subdivisions.map_or(Ok(()), |value| check::at_least("subdivisions", value, 1))?;
        check::list("hidden", &self.hidden, 10000, |item| item.check())?;
        check::between("tolerance", self.rings.tolerance, 0.0, 1000000000.0)?;
        check::between("ring_count", self.rings.count.into(), 1.0, 1000000.0)?;
        check::between("max_angle", self.rings.max_angle, 0.0, 180.0)?;
        check::between("min_step", self.rings.min_step, 0.0, 1000000000.0)?;
        self.rings.max_step.map_or(Ok(()), |value| check::between("max_step", value, 0.01, 1000000000.0))?;
        check::between("probe_step", self.rings.probe_step, 1.0, 1000000000.0)?;
        check::vector("offset", self.offset.extend(0.0), 1000000000.0)?;
        check::vector("scale", self.scale.extend(0.0), 10000.0)?;
        check::between("roll", self.roll, -1000000.0, 1000000.0)?;
        check::list("drives", &self.drives, 64, |item| item.check())?;
        self.ground.check().map_err(|error| error.within("ground"))?;
        check::between("u_size", self.mapping.u_size, 0.01, 1000000000.0)?;
        self.mapping.snap_limit.map_or(Ok(()), |value| check::between("snap_limit", value, 0.0, 10000.0))?;
        check::between("v_scale", self.mapping.v_scale, -10000.0, 10000.0)?;
        check::between("v_offset", self.mapping.v_offset, -10000.0, 10000.0)?;
        self.opacity.check().map_err(|error| error.within("opacity"))?;
        check::vector("normal_direction", self.normal_direction, 1000000000.0)?;
        self.cull_distance.map_or(Ok(()), |value| check::between("cull_distance", value, 0.0, 1000000000.0))?;
        check::list("groups", &self.groups, 256, |item| item.check())?;
        check::list("profile", &self.profile, 16384, |item| item.check())?;
        check::list("material_ranges", &self.material_ranges, 1024, |item| item.check())?;
        check::list("slot_materials", &self.slot_materials, 1024, |item| item.check())?;
        self.check_across()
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
            Affects::Look.when(self.material != old.material),
            Affects::Shape.when(self.closed != old.closed),
            Affects::Shape.when(self.subdivisions != old.subdivisions),
            Affects::Shape.when(self.flip != old.flip),
            Affects::Shape.when(self.caps != old.caps),
            Affects::Placement.when(self.hidden != old.hidden),
            Affects::Shape.when(self.rings.mode != old.rings.mode),
            Affects::Shape.when(self.rings.tolerance != old.rings.tolerance),
            Affects::Shape.when(self.rings.hold_texture != old.rings.hold_texture),
            Affects::Shape.when(self.rings.count != old.rings.count),
            Affects::Shape.when(self.rings.max_angle != old.rings.max_angle),
            Affects::Shape.when(self.rings.min_step != old.rings.min_step),
            Affects::Shape.when(self.rings.max_step != old.rings.max_step),
            Affects::Shape.when(self.rings.probe_step != old.rings.probe_step),
            Affects::Shape.when(self.offset != old.offset),
            Affects::Shape.when(self.scale != old.scale),
            Affects::Shape.when(self.roll != old.roll),
            Affects::Shape.when(self.use_point_scale != old.use_point_scale),
            Affects::Shape.when(self.use_point_roll != old.use_point_roll),
            Affects::Shape.when(self.vertical_align != old.vertical_align),
            Affects::Shape.when(self.drives != old.drives),
            Affects::Shape.when(self.ground != old.ground),
            Affects::Shape.when(self.mapping.u_size != old.mapping.u_size),
            Affects::Shape.when(self.mapping.restart_u != old.mapping.restart_u),
            Affects::Shape.when(self.mapping.snap != old.mapping.snap),
            Affects::Shape.when(self.mapping.snap_limit != old.mapping.snap_limit),
            Affects::Shape.when(self.mapping.v_scale != old.mapping.v_scale),
            Affects::Shape.when(self.mapping.v_offset != old.mapping.v_offset),
            Affects::Shape.when(self.mapping.swap_uv != old.mapping.swap_uv),
            Affects::Shape.when(self.opacity != old.opacity),
            Affects::Shape.when(self.normals != old.normals),
            Affects::Shape.when(self.normal_direction != old.normal_direction),
            Affects::Look.when(self.visible != old.visible),
            Affects::Look.when(self.draw_order != old.draw_order),
            Affects::Look.when(self.collision != old.collision),
            Affects::Look.when(self.collider != old.collider),
            Affects::Look.when(self.receive_decals != old.receive_decals),
            Affects::Look.when(self.cast_shadows != old.cast_shadows),
            Affects::Look.when(self.cull_distance != old.cull_distance),
            Affects::Look.when(self.user_handle != old.user_handle),
            Affects::Shape.when(self.seed != old.seed),
            Affects::Placement.when(self.max_rings != old.max_rings),
            Affects::Shape.of_list(&self.groups, &old.groups, ProfileGroup::change_from),
            Affects::Shape.when(self.profile != old.profile),
            Affects::Look.of_list(&self.material_ranges, &old.material_ranges, MaterialRange::change_from),
            Affects::Look.of_list(&self.slot_materials, &old.slot_materials, SlotMaterial::change_from),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        self.sections.zones.remark(at, remarks);
        if self.rings.tolerance != 1.0
            && !(self.rings.mode == RingMode::Tolerance
                || remarks.facts.has_smooth_points && self.subdivisions.is_none())
        {
            remarks.ignored(&at.key("tolerance"), format_args!("does nothing, because it is only for the ring mode tolerance and for smooth profiles; set `ring_mode` to tolerance"));
        }
        if !self.rings.hold_texture && !(self.rings.mode == RingMode::Tolerance) {
            remarks.ignored(
                &at.key("hold_texture"),
                format_args!(
                    "does nothing, because it is only for the ring mode tolerance; set `ring_mode` to tolerance"
                ),
            );
        }
        if self.rings.count != 4 && !(self.rings.mode == RingMode::Count) {
            remarks.ignored(
                &at.key("ring_count"),
                format_args!("does nothing, because it is only for the ring mode count; set `ring_mode` to count"),
            );
        }
        if self.rings.max_angle != 2.0 && !(self.rings.mode == RingMode::Angle) {
            remarks.ignored(
                &at.key("max_angle"),
                format_args!("does nothing, because it is only for the ring mode angle; set `ring_mode` to angle"),
            );
        }
        if self.rings.min_step != 0.0 && !(self.rings.mode != RingMode::Count) {
            remarks.ignored(
                &at.key("min_step"),
                format_args!(
                    "does nothing, because it is only for the ring modes tolerance and angle; lower `ring_count`"
                ),
            );
        }
        if self.rings.probe_step != 100.0
            && !(self.rings.mode == RingMode::Angle
                || self.rings.mode == RingMode::Tolerance && remarks.facts.is_lifted
                || self.rings.mode == RingMode::Tolerance && remarks.facts.has_seats)
        {
            remarks.ignored(&at.key("probe_step"), format_args!("does nothing, because it is only for the ring mode angle, or for the ring mode tolerance in a loft that meets the ground; use `max_step`"));
        }
        for (index, item) in self.drives.iter().enumerate() {
            item.remark(&at.item("drives", index), remarks);
        }
        self.ground.remark(&at.key("ground"), remarks);
        if self.mapping.snap_limit.is_some() && !(self.mapping.snap != Snap::Never) {
            remarks.ignored(
                &at.key("snap_limit"),
                format_args!("does nothing, because it is only for a texture that snaps; set `snap` to always"),
            );
        }
        if self.normal_direction != DVec3::new(0.0, 0.0, 1.0) && !(self.normals == Normals::Fixed) {
            remarks.ignored(
                &at.key("normal_direction"),
                format_args!("does nothing, because it is only for fixed normals; set `normals` to fixed"),
            );
        }
        if self.seed != 0 && !(remarks.facts.is_random) {
            remarks.ignored(
                &at.key("seed"),
                format_args!(
                    "does nothing, because it is only for a random opacity; set `opacity.along` or `opacity.across`"
                ),
            );
        }
        for (index, item) in self.profile.iter().enumerate() {
            item.remark(&at.item("profile", index), remarks);
        }
        for (index, item) in self.material_ranges.iter().enumerate() {
            item.remark(&at.item("material_ranges", index), remarks);
        }
        for (index, item) in self.slot_materials.iter().enumerate() {
            item.remark(&at.item("slot_materials", index), remarks);
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        self.sections.zones.visit_references(visit);
        visit(Reference::Material(&mut self.material));
        for item in &mut self.groups {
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
