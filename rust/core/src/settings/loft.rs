use glam::{DVec2, DVec3};

use super::{Collider, Collision, DEFAULT_MAX_PIECES, Drive, Driven, Handle, Interval, MaterialRange, Range, Rays};
use super::{Sections, SlotMaterial, check};
use crate::limits::{MAX_COORDINATE, MAX_PROFILE_GROUPS, MAX_PROFILE_POINTS, MAX_RULES, MAX_SCALE, MIN_STEP};
use crate::{Error, Quoted, Result};

/// A corner of a profile, or a place that it curves through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProfilePoint {
    /// To the right of the spline, and above it.
    pub position: DVec2,
    /// The profile curves through the point, and is shaded smoothly there.
    pub smooth: bool,
    /// `None` is the share of the profile's length that lies before the point.
    pub v: Option<f64>,
    /// The name of one of the loft's groups. Empty is the loft itself.
    pub group: String,
    /// The same for the edge that starts here. `None` takes the later in `groups` of its two ends' groups.
    pub edge_group: Option<String>,
    /// They move this point alone.
    pub drives: Vec<Drive>,
}

impl ProfilePoint {
    pub fn at(side: f64, up: f64) -> Self {
        Self { position: DVec2::new(side, up), ..Self::default() }
    }
}

/// What a group's points measure their height from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    #[default]
    Spline,
    /// The ground under each point.
    Ground,
    /// The ground under the group's first point.
    FirstGround,
    /// The lowest ground under the group, where that is above the spline.
    LowestGround,
    /// The highest ground under the group, where that is above the spline.
    HighestGround,
    /// The spline's lowest point.
    LowestPoint,
}

/// Part of a profile. Its material slot is its place in the list, counted from 1; slot 0 is the loft's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProfileGroup {
    pub name: String,
    /// Zero is the loft's.
    pub material: Handle,
    pub seat: Seat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RingMode {
    /// As many as keep the surface within `tolerance`.
    #[default]
    Tolerance,
    /// `count` equal steps from each point to the next.
    Count,
    /// One wherever the path has turned by `max_angle` from the chord since the last.
    Angle,
}

/// Where copies of the profile stand. There is always one at each of the spline's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    pub mode: RingMode,
    /// How far the surface may be from the true sweep. Zero leaves only `max_step`.
    pub tolerance: f64,
    pub count: u32,
    /// Zero ignores bends.
    pub max_angle: f64,
    /// Neither bends nor the ground bring rings closer than this.
    pub min_step: f64,
    pub max_step: Option<f64>,
    /// How often the ground is felt, and the angle measured.
    pub probe_step: f64,
}

impl Default for Rings {
    fn default() -> Self {
        let mode = RingMode::default();
        Self { mode, tolerance: 1.0, count: 4, max_angle: 2.0, min_step: 0.0, max_step: None, probe_step: 100.0 }
    }
}

/// When `u_size` is adjusted to give a whole number of repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Snap {
    /// Where a seam would show otherwise: on a closed spline, and with `restart_u`.
    #[default]
    Seams,
    Always,
    Never,
}

/// u is the distance over `u_size`, and v is `v_offset` + `v_scale` · the profile's V.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    pub u_size: f64,
    /// u starts afresh in each section, so that an edit leaves the other sections as they are.
    pub restart_u: bool,
    pub snap: Snap,
    /// No snapping where it would stretch the texture by this share or more.
    pub snap_limit: Option<f64>,
    pub v_scale: f64,
    pub v_offset: f64,
    pub swap_uv: bool,
}

impl Default for Mapping {
    fn default() -> Self {
        let snap = Snap::default();
        Self { u_size: 1000.0, restart_u: false, snap, snap_limit: None, v_scale: 1.0, v_offset: 0.0, swap_uv: false }
    }
}

/// The alpha of the vertex colour: the product of all these, held between 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Opacity {
    /// A channel's name. Empty is none.
    pub channel: String,
    /// The length over which it rises from zero at each open end.
    pub fade: f64,
    /// One draw for each ring.
    pub along: Interval,
    /// One draw for each vertex.
    pub across: Interval,
}

impl Default for Opacity {
    fn default() -> Self {
        Self { channel: String::new(), fade: 0.0, along: Interval::ONE, across: Interval::ONE }
    }
}

/// How a loft's centre line meets the ground. The rays also serve the groups' seats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoftGround {
    pub rays: Rays,
    /// Lifts a ring to the ground where that is higher.
    pub follow_hills: bool,
    /// Drops a ring to the ground where that is lower.
    pub follow_hollows: bool,
    /// The error in height that asks for another ring.
    pub tolerance: f64,
    /// The same where the ground is above the spline. `None` is `tolerance`.
    pub hill_tolerance: Option<f64>,
    /// Raises rings until nothing is steeper than `road_slope` or cuts the ground.
    pub road: bool,
    pub road_slope: f64,
    /// The road also clears the ground at half of this to either side.
    pub road_width: f64,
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
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Normals {
    #[default]
    Surface,
    /// All are `normal_direction`.
    Fixed,
    /// Away from the profile's origin, as for a hedge.
    Radial,
}

/// A profile, swept along the spline.
#[derive(Clone, Debug, PartialEq)]
pub struct Loft {
    /// Unique among the spline's lofts. Zero takes the loft's place in the list, counted from 1.
    pub id: u64,
    pub name: String,
    /// Free text for the designer.
    pub notes: String,
    /// Listed from left to right, it faces up. A loft without one is ignored.
    pub profile: Vec<ProfilePoint>,
    /// An edge joins the profile's last point to its first.
    pub closed: bool,
    /// Equal parts of each edge. `None` cuts only curved edges, by the rings' tolerance.
    pub subdivisions: Option<u32>,
    pub groups: Vec<ProfileGroup>,
    /// Turns the faces over.
    pub flip: bool,
    /// Closes the open ends, with the loft's own material.
    pub caps: bool,
    pub sections: Sections,
    pub hidden: Vec<Range>,
    pub rings: Rings,
    /// To the right and up.
    pub offset: DVec2,
    pub scale: DVec2,
    /// Positive lowers the right side.
    pub roll: f64,
    pub use_point_scale: bool,
    pub use_point_roll: bool,
    /// Rings stay upright on slopes.
    pub vertical_align: bool,
    pub drives: Vec<Drive>,
    pub ground: LoftGround,
    pub mapping: Mapping,
    pub opacity: Opacity,
    pub normals: Normals,
    /// In the world.
    pub normal_direction: DVec3,
    pub material: Handle,
    /// By slot: the loft's own, then each group's.
    pub material_ranges: Vec<MaterialRange>,
    /// A slot's name is its group's, and empty for the loft's own.
    pub slot_materials: Vec<SlotMaterial>,
    /// Passed through to each chunk, like the next seven. Off leaves only the collision.
    pub visible: bool,
    /// Of lofts that lie on each other, the higher is drawn later.
    pub draw_order: i32,
    pub collision: Collision,
    /// Hulls are convex slabs, and so is a box.
    pub collider: Collider,
    pub receive_decals: bool,
    pub cast_shadows: bool,
    pub cull_distance: Option<f64>,
    pub user_handle: Handle,
    pub seed: u64,
    pub max_rings: u32,
}

impl Default for Loft {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            notes: String::new(),
            profile: Vec::new(),
            closed: false,
            subdivisions: None,
            groups: Vec::new(),
            flip: false,
            caps: false,
            sections: Sections::default(),
            hidden: Vec::new(),
            rings: Rings::default(),
            offset: DVec2::ZERO,
            scale: DVec2::ONE,
            roll: 0.0,
            use_point_scale: true,
            use_point_roll: true,
            vertical_align: false,
            drives: Vec::new(),
            ground: LoftGround::default(),
            mapping: Mapping::default(),
            opacity: Opacity::default(),
            normals: Normals::default(),
            normal_direction: DVec3::Z,
            material: 0,
            material_ranges: Vec::new(),
            slot_materials: Vec::new(),
            visible: true,
            draw_order: 0,
            collision: Collision::default(),
            collider: Collider::default(),
            receive_decals: true,
            cast_shadows: true,
            cull_distance: None,
            user_handle: 0,
            seed: 0,
            max_rings: DEFAULT_MAX_PIECES,
        }
    }
}

fn check_drives(drives: &[Drive]) -> Result<()> {
    Drive::check_list(drives)?;
    match drives.iter().position(|drive| matches!(drive.target, Driven::OffsetX | Driven::ScaleX)) {
        Some(index) => Err(Error::invalid(format!("drives[{index}].target"), "a profile has only Y and Z")),
        None => Ok(()),
    }
}

impl Rings {
    fn check(&self) -> Result<()> {
        check::extent("tolerance", self.tolerance)?;
        check::between("ring_count", self.count.into(), 1.0, 1e6)?;
        check::between("max_angle", self.max_angle, 0.0, 180.0)?;
        check::extent("min_step", self.min_step)?;
        self.max_step.map_or(Ok(()), |step| check::between("max_step", step, MIN_STEP, MAX_COORDINATE))?;
        check::between("probe_step", self.probe_step, 1.0, MAX_COORDINATE)
    }
}

impl Mapping {
    fn check(&self) -> Result<()> {
        check::between("u_size", self.u_size, MIN_STEP, MAX_COORDINATE)?;
        self.snap_limit.map_or(Ok(()), |limit| check::between("snap_limit", limit, 0.0, MAX_SCALE))?;
        check::between("v_scale", self.v_scale, -MAX_SCALE, MAX_SCALE)?;
        check::between("v_offset", self.v_offset, -MAX_SCALE, MAX_SCALE)
    }
}

impl Opacity {
    fn check(&self) -> Result<()> {
        check::extent("fade", self.fade)?;
        self.along.check("along", MAX_SCALE)?;
        self.across.check("across", MAX_SCALE)
    }
}

impl LoftGround {
    fn check(&self) -> Result<()> {
        self.rays.check()?;
        check::extent("tolerance", self.tolerance)?;
        check::extent("hill_tolerance", self.hill_tolerance.unwrap_or_default())?;
        check::between("road_slope", self.road_slope, 0.0, 90.0)?;
        check::extent("road_width", self.road_width)
    }
}

impl Loft {
    /// The material slot of the group with this name.
    pub fn slot_of(&self, group: &str) -> Option<usize> {
        if group.is_empty() { Some(0) } else { Some(1 + self.groups.iter().position(|other| other.name == group)?) }
    }

    fn check_point(&self, point: &ProfilePoint) -> Result<()> {
        check::position("position", point.position.extend(0.0))?;
        check::between("v", point.v.unwrap_or_default(), -MAX_SCALE, MAX_SCALE)?;
        for (field, name) in [("group", Some(&point.group)), ("edge_group", point.edge_group.as_ref())] {
            if let Some(name) = name.filter(|name| self.slot_of(name).is_none()) {
                return Err(Error::invalid(field, format!("the loft has no group named {}", Quoted(name))));
            }
        }
        check_drives(&point.drives)
    }

    fn check_profile(&self) -> Result<()> {
        check::list("groups", &self.groups, MAX_PROFILE_GROUPS, |group| check::name("name", &group.name))?;
        let mut names = self.groups.iter().map(|group| &group.name).enumerate();
        if let Some((index, name)) = names.find(|(index, name)| self.slot_of(name) != Some(index + 1)) {
            return Err(Error::invalid(format!("groups[{index}].name"), format!("another is named {}", Quoted(name))));
        }
        check::list("profile", &self.profile, MAX_PROFILE_POINTS, |point| self.check_point(point))?;
        let (count, least) = (self.profile.len(), 2 + usize::from(self.closed));
        if (1..least).contains(&count) {
            return Err(Error::invalid("profile", format!("expected at least {least} points, found {count}")));
        }
        let most = MAX_PROFILE_POINTS / count.max(1);
        self.subdivisions.map_or(Ok(()), |parts| check::between("subdivisions", parts.into(), 1.0, most as f64))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_profile()?;
        self.sections.check()?;
        Range::check_list("hidden", &self.hidden)?;
        self.rings.check()?;
        check::position("offset", self.offset.extend(0.0))?;
        check::scale("scale", self.scale.extend(1.0))?;
        check::angle("roll", self.roll)?;
        check_drives(&self.drives)?;
        self.ground.check().map_err(|error| error.within("ground"))?;
        self.mapping.check()?;
        self.opacity.check().map_err(|error| error.within("opacity"))?;
        check::position("normal_direction", self.normal_direction)?;
        if self.normal_direction.length() < 1e-12 {
            return Err(Error::invalid("normal_direction", "expected a direction, found a vector of no length"));
        }
        check::list("material_ranges", &self.material_ranges, MAX_RULES, MaterialRange::check)?;
        check::list("slot_materials", &self.slot_materials, MAX_RULES, SlotMaterial::check)?;
        self.cull_distance.map_or(Ok(()), |distance| check::extent("cull_distance", distance))
    }
}
