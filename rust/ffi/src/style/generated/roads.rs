// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// The side of the road that traffic keeps to.
pub type SplinelayTraffic = u32;
/// Traffic keeps to the right.
pub const SPLINELAY_TRAFFIC_RIGHT: SplinelayTraffic = 0;
/// Traffic keeps to the left.
pub const SPLINELAY_TRAFFIC_LEFT: SplinelayTraffic = 1;

/// How many lanes of traffic a road has. They share its carriageway evenly.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLanes {
    pub size: u32,
    /// The number of lanes that run in the spline's direction. Default 1.
    pub forward: u32,
    /// The number of lanes that run against the spline's direction. A one-way road has none. Default 1.
    pub backward: u32,
    pub reserved: u32,
}
growable!(SplinelayLanes, reserved, lanes_defaults);

impl Mirror for SplinelayLanes {
    type Core = Lanes;

    unsafe fn to_core(self) -> Result<Lanes> {
        // SAFETY: the crate's contract.
        unsafe { Ok(Lanes { forward: self.forward, backward: self.backward }) }
    }

    fn from_core(core: &Lanes, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.forward = core.forward;
        made.backward = core.backward;
        made
    }
}

fn lanes_defaults() -> SplinelayLanes {
    let mut made: SplinelayLanes = sized();
    let core = Lanes::default();
    made.forward = core.forward;
    made.backward = core.backward;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_lanes_init(lanes: *mut SplinelayLanes, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(lanes, size, lanes_defaults()) }
}

/// Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies between the
/// road's two edges, and all that lies outside them is its verges.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRoad {
    pub size: u32,
    /// Says that `left` is given.
    pub has_left: u32,
    /// Says that `right` is given.
    pub has_right: u32,
    /// The number of items in `left_drives`.
    pub left_drive_count: u32,
    /// The bytes from one item of `left_drives` to the next.
    pub left_drive_stride: u32,
    /// The number of items in `right_drives`.
    pub right_drive_count: u32,
    /// The bytes from one item of `right_drives` to the next.
    pub right_drive_stride: u32,
    /// The road forms junctions where it meets other roads, or itself. Default true.
    pub join: u32,
    /// Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative. It is
    /// read only with `has_left`.
    pub left: f64,
    /// Where the carriageway's right edge is, as a distance to the right of the spline. It is read only with
    /// `has_right`.
    pub right: f64,
    /// Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one is a
    /// bridge. The smaller of the two roads' values counts. It is only for a road that joins others. Default 200.
    pub join_height: f64,
    /// The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values counts. It
    /// is only for a road that joins others. Default 600.
    pub kerb_radius: f64,
    /// The material of the road's junctions. If it is empty, they take the material of the loft or layer on the centre
    /// line. It is only for a road that joins others.
    pub material: SplinelayHandle,
    /// The length of the zone `approach`, which covers the last stretch of road before each junction. Use that zone for
    /// stop lines and signs. It is only for a road that joins others. Default 1,000.
    pub approach: f64,
    /// Each drive lets a channel move the left edge. A channel is a named number that varies along the spline. At most
    /// 64.
    pub left_drives: *const SplinelayDrive,
    /// Each drive lets a channel move the right edge. A channel is a named number that varies along the spline. At most
    /// 64.
    pub right_drives: *const SplinelayDrive,
    /// How many lanes of traffic the road has in each direction. Null is its defaults.
    pub lanes: *const SplinelayLanes,
    pub reserved_word: usize,
}
growable!(SplinelayRoad, reserved_word, road_defaults);

impl Mirror for SplinelayRoad {
    type Core = Road;

    unsafe fn to_core(self) -> Result<Road> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Road {
                left: if self.has_left != 0 { Some(self.left) } else { None },
                right: if self.has_right != 0 { Some(self.right) } else { None },
                left_drives: read_structs(
                    "left_drives",
                    self.left_drives,
                    self.left_drive_count,
                    self.left_drive_stride,
                    64,
                )?,
                right_drives: read_structs(
                    "right_drives",
                    self.right_drives,
                    self.right_drive_count,
                    self.right_drive_stride,
                    64,
                )?,
                lanes: read_or_default("lanes", self.lanes, |it| it.to_core())?,
                join: self.join != 0,
                join_height: self.join_height,
                kerb_radius: self.kerb_radius,
                material: self.material,
                approach: self.approach,
            })
        }
    }

    fn from_core(core: &Road, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.left = core.left.unwrap_or_default();
        made.has_left = core.left.is_some().into();
        made.right = core.right.unwrap_or_default();
        made.has_right = core.right.is_some().into();
        (made.left_drives, made.left_drive_count, made.left_drive_stride) = arena.structs(&core.left_drives);
        (made.right_drives, made.right_drive_count, made.right_drive_stride) = arena.structs(&core.right_drives);
        made.lanes = arena.optional(Some(&core.lanes));
        made.join = core.join.into();
        made.join_height = core.join_height;
        made.kerb_radius = core.kerb_radius;
        made.material = core.material;
        made.approach = core.approach;
        made
    }
}

fn road_defaults() -> SplinelayRoad {
    let mut made: SplinelayRoad = sized();
    let core = Road::default();
    made.left = core.left.unwrap_or_default();
    made.has_left = core.left.is_some().into();
    made.right = core.right.unwrap_or_default();
    made.has_right = core.right.is_some().into();
    made.join = core.join.into();
    made.join_height = core.join_height;
    made.kerb_radius = core.kerb_radius;
    made.material = core.material;
    made.approach = core.approach;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_road_init(road: *mut SplinelayRoad, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(road, size, road_defaults()) }
}

/// A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySocket {
    pub size: u32,
    pub reserved: u32,
    /// The place on the mesh where the middle of the road meets it, at the height of the road's path.
    pub position: SplinelayVec3,
}
growable!(SplinelaySocket, position, socket_defaults);

impl Mirror for SplinelaySocket {
    type Core = Socket;

    unsafe fn to_core(self) -> Result<Socket> {
        // SAFETY: the crate's contract.
        unsafe { Ok(Socket { position: self.position.into() }) }
    }

    fn from_core(core: &Socket, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.position = core.position.into();
        made
    }
}

fn socket_defaults() -> SplinelaySocket {
    let mut made: SplinelaySocket = sized();
    let core = Socket::default();
    made.position = core.position.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_socket_init(socket: *mut SplinelaySocket, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(socket, size, socket_defaults()) }
}

/// Changes one junction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayJunction {
    pub size: u32,
    /// The roads form a junction here. Otherwise they pass through each other. Default true.
    pub enabled: u32,
    /// Says that `kerb_radius` is given.
    pub has_kerb_radius: u32,
    /// The number of items in `sockets`.
    pub socket_count: u32,
    /// The bytes from one item of `sockets` to the next.
    pub socket_stride: u32,
    pub reserved: u32,
    /// A place in the world that picks the junction to change. It must be within 8 m of where the roads overlap, as
    /// seen from above.
    pub near_point: SplinelayVec3,
    /// The radius of the junction's corners. It is read only with `has_kerb_radius`.
    pub kerb_radius: f64,
    /// The material of the junction's surface. If it is empty, the roads give the material.
    pub material: SplinelayHandle,
    /// A model that replaces the junction's surface and corners. It is bent to meet the roads.
    pub mesh: *const SplinelayMesh,
    /// The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that leaves the
    /// junction. At most 64.
    pub sockets: *const SplinelaySocket,
}
growable!(SplinelayJunction, sockets, junction_defaults);

impl Mirror for SplinelayJunction {
    type Core = Junction;

    unsafe fn to_core(self) -> Result<Junction> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Junction {
                near: self.near_point.into(),
                enabled: self.enabled != 0,
                kerb_radius: if self.has_kerb_radius != 0 { Some(self.kerb_radius) } else { None },
                material: self.material,
                mesh: SplinelayMesh::share(self.mesh),
                sockets: read_structs("sockets", self.sockets, self.socket_count, self.socket_stride, 64)?,
            })
        }
    }

    fn from_core(core: &Junction, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.near_point = core.near.into();
        made.enabled = core.enabled.into();
        made.kerb_radius = core.kerb_radius.unwrap_or_default();
        made.has_kerb_radius = core.kerb_radius.is_some().into();
        made.material = core.material;
        made.mesh = lend_mesh(&core.mesh);
        (made.sockets, made.socket_count, made.socket_stride) = arena.structs(&core.sockets);
        made
    }
}

fn junction_defaults() -> SplinelayJunction {
    let mut made: SplinelayJunction = sized();
    let core = Junction::default();
    made.near_point = core.near.into();
    made.enabled = core.enabled.into();
    made.kerb_radius = core.kerb_radius.unwrap_or_default();
    made.has_kerb_radius = core.kerb_radius.is_some().into();
    made.material = core.material;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_junction_init(junction: *mut SplinelayJunction, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(junction, size, junction_defaults()) }
}

/// The settings that all the roads of a level share.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayNetwork {
    pub size: u32,
    /// The side of the road that traffic keeps to. Default right.
    pub traffic: SplinelayTraffic,
    /// The number of items in `junctions`.
    pub junction_count: u32,
    /// The bytes from one item of `junctions` to the next.
    pub junction_stride: u32,
    /// Changes to single junctions. At most 100,000.
    pub junctions: *const SplinelayJunction,
    pub reserved_word: usize,
}
growable!(SplinelayNetwork, reserved_word, network_defaults);

impl Mirror for SplinelayNetwork {
    type Core = Network;

    unsafe fn to_core(self) -> Result<Network> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Network {
                traffic: choose("traffic", self.traffic, Traffic::ALL)?,
                junctions: read_structs(
                    "junctions",
                    self.junctions,
                    self.junction_count,
                    self.junction_stride,
                    100000,
                )?,
            })
        }
    }

    fn from_core(core: &Network, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.traffic = core.traffic as u32;
        (made.junctions, made.junction_count, made.junction_stride) = arena.structs(&core.junctions);
        made
    }
}

fn network_defaults() -> SplinelayNetwork {
    let mut made: SplinelayNetwork = sized();
    let core = Network::default();
    made.traffic = core.traffic as u32;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_network_init(network: *mut SplinelayNetwork, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(network, size, network_defaults()) }
}
