// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// The side of the road that traffic keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Traffic {
    #[default]
    /// Traffic keeps to the right.
    Right,
    /// Traffic keeps to the left.
    Left,
}

impl Choice for Traffic {
    const ALL: &[Self] = &[Self::Right, Self::Left];
    const WORDS: &[&str] = &["right", "left"];
}

/// How many lanes of traffic a road has. They share its carriageway evenly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lanes {
    /// The number of lanes that run in the spline's direction.
    pub forward: u32,
    /// The number of lanes that run against the spline's direction. A one-way road has none.
    pub backward: u32,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { forward: 1, backward: 1 }
    }
}

impl Lanes {
    pub(crate) fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies between the
/// road's two edges, and all that lies outside them is its verges.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative.
    pub left: Option<f64>,
    /// Where the carriageway's right edge is, as a distance to the right of the spline.
    pub right: Option<f64>,
    /// Each drive lets a channel move the left edge. A channel is a named number that varies along the spline.
    pub left_drives: Vec<Drive>,
    /// Each drive lets a channel move the right edge. A channel is a named number that varies along the spline.
    pub right_drives: Vec<Drive>,
    /// How many lanes of traffic the road has in each direction.
    pub lanes: Lanes,
    /// The road forms junctions where it meets other roads, or itself.
    pub join: bool,
    /// Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one is a
    /// bridge. The smaller of the two roads' values counts. It is only for a road that joins others.
    pub join_height: f64,
    /// The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values counts. It
    /// is only for a road that joins others.
    pub kerb_radius: f64,
    /// The material of the road's junctions. If it is empty, they take the material of the loft or layer on the centre
    /// line. It is only for a road that joins others.
    pub material: Handle,
    /// The length of the zone `approach`, which covers the last stretch of road before each junction. Use that zone for
    /// stop lines and signs. It is only for a road that joins others.
    pub approach: f64,
}

impl Default for Road {
    fn default() -> Self {
        Self {
            left: None,
            right: None,
            left_drives: Vec::new(),
            right_drives: Vec::new(),
            lanes: Lanes::default(),
            join: true,
            join_height: 200.0,
            kerb_radius: 600.0,
            material: Handle::default(),
            approach: 1000.0,
        }
    }
}

impl Road {
    pub(crate) fn check(&self) -> Result<()> {
        self.left.map_or(Ok(()), |value| check::between("left", value, -1000000000.0, 1000000000.0))?;
        self.right.map_or(Ok(()), |value| check::between("right", value, -1000000000.0, 1000000000.0))?;
        check::list("left_drives", &self.left_drives, 64, |item| item.check())?;
        check::list("right_drives", &self.right_drives, 64, |item| item.check())?;
        self.lanes.check().map_err(|error| error.within("lanes"))?;
        check::between("join_height", self.join_height, 0.0, 1000000000.0)?;
        check::between("kerb_radius", self.kerb_radius, 0.0, 10000.0)?;
        check::between("approach", self.approach, 0.0, 1000000000.0)?;
        self.check_across()
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        for (index, item) in self.left_drives.iter().enumerate() {
            item.remark(&at.item("left_drives", index), remarks);
        }
        for (index, item) in self.right_drives.iter().enumerate() {
            item.remark(&at.item("right_drives", index), remarks);
        }
        if self.join_height != 200.0 && !(self.join) {
            remarks.ignored(
                &at.key("join_height"),
                format_args!("does nothing, because it is only for a road that joins others; set `join`"),
            );
        }
        if self.kerb_radius != 600.0 && !(self.join) {
            remarks.ignored(
                &at.key("kerb_radius"),
                format_args!("does nothing, because it is only for a road that joins others; set `join`"),
            );
        }
        if self.material != Handle::default() && !(self.join) {
            remarks.ignored(
                &at.key("material"),
                format_args!("does nothing, because it is only for a road that joins others; set `join`"),
            );
        }
        if self.approach != 1000.0 && !(self.join) {
            remarks.ignored(
                &at.key("approach"),
                format_args!("does nothing, because it is only for a road that joins others; set `join`"),
            );
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Material(&mut self.material));
    }
}

/// A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    /// The place on the mesh where the middle of the road meets it, at the height of the road's path.
    pub position: DVec3,
}

impl Default for Socket {
    fn default() -> Self {
        Self { position: DVec3::new(0.0, 0.0, 0.0) }
    }
}

impl Socket {
    pub(crate) fn check(&self) -> Result<()> {
        check::vector("position", self.position, 1000000000.0)?;
        Ok(())
    }
}

/// Changes one junction.
#[derive(Clone, Debug, PartialEq)]
pub struct Junction {
    /// A place in the world that picks the junction to change. It must be within 8 m of where the roads overlap, as
    /// seen from above.
    pub near: DVec3,
    /// The roads form a junction here. Otherwise they pass through each other.
    pub enabled: bool,
    /// The radius of the junction's corners.
    pub kerb_radius: Option<f64>,
    /// The material of the junction's surface. If it is empty, the roads give the material.
    pub material: Handle,
    /// A model that replaces the junction's surface and corners. It is bent to meet the roads.
    pub mesh: Option<Arc<Mesh>>,
    /// The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that leaves the
    /// junction.
    pub sockets: Vec<Socket>,
}

impl Default for Junction {
    fn default() -> Self {
        Self {
            near: DVec3::new(0.0, 0.0, 0.0),
            enabled: true,
            kerb_radius: None,
            material: Handle::default(),
            mesh: None,
            sockets: Vec::new(),
        }
    }
}

impl Junction {
    pub(crate) fn check(&self) -> Result<()> {
        check::vector("near", self.near, 1000000000.0)?;
        self.kerb_radius.map_or(Ok(()), |value| check::between("kerb_radius", value, 0.0, 10000.0))?;
        check::list("sockets", &self.sockets, 64, |item| item.check())?;
        Ok(())
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Material(&mut self.material));
        visit(Reference::Mesh(&mut self.mesh));
    }
}

/// The settings that all the roads of a level share.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The side of the road that traffic keeps to.
    pub traffic: Traffic,
    /// Changes to single junctions.
    pub junctions: Vec<Junction>,
}

impl Default for Network {
    fn default() -> Self {
        Self { traffic: Traffic::Right, junctions: Vec::new() }
    }
}

impl Network {
    pub(crate) fn check(&self) -> Result<()> {
        check::list("junctions", &self.junctions, 100000, |item| item.check())?;
        Ok(())
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        for item in &mut self.junctions {
            item.visit_references(visit);
        }
    }
}
