//! A host's mesh, and the one transform that turns it into a piece.

mod derived;
mod forward;
mod host_hulls;
mod hulls;
mod part;

use std::sync::{Arc, OnceLock};

use derived::Derived;
use glam::{DQuat, DVec3};
pub use host_hulls::{Against, Hull, HullSettings, Hulls};
use hulls::Levels;
pub use hulls::{HullDef, HullWarning};
pub use part::MeshPart;

use crate::base::check;
use crate::base::hash::next_serial;
use crate::base::limits::{MAX_COORDINATE, MAX_HULLS, MAX_LODS, MAX_SLOTS};
use crate::model::settings::{Handle, Rotation};
use crate::{Axis, Bounds, Error, Result, Space, Transform, WorldSettings};

/// The lowest share of a mesh's height that counts as its base.
const BASE_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pivot {
    /// Keeps the mesh's origin.
    #[default]
    Mesh,
    /// Moves the middle of the bounds to the origin in X and Y.
    Center,
    /// As `Center`, and stands the mesh on Z = 0.
    Base,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub name: String,
    pub material: Handle,
}

/// `bounds`, `parts` and `hulls` are in the host's axes and units; `scale` and `forward` are in ours.
#[derive(Clone, Debug)]
pub struct MeshDef {
    /// Comes back with each group that draws the mesh.
    pub handle: Handle,
    /// `None` takes them from the parts of LOD 0.
    pub bounds: Option<Bounds>,
    pub scale: DVec3,
    /// The axis along which the mesh was modelled.
    pub forward: Axis,
    pub pivot: Pivot,
    /// An empty list is one slot, named `default`.
    pub slots: Vec<Slot>,
    /// Needed only for baked geometry.
    pub parts: Vec<MeshPart>,
    pub hulls: Vec<HullDef>,
}

impl Default for MeshDef {
    fn default() -> Self {
        let (slots, parts, hulls) = Default::default();
        Self { handle: 0, bounds: None, scale: DVec3::ONE, forward: Axis::X, pivot: Pivot::Mesh, slots, parts, hulls }
    }
}

/// Immutable. Two meshes are equal only if they are the same one.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) serial: u64,
    handle: Handle,
    slots: Vec<Slot>,
    space: Space,
    /// In our axes, like all that follows.
    pub(crate) to_piece: Transform,
    pub(crate) forward: Axis,
    /// After `to_piece`.
    pub(crate) bounds: Bounds,
    /// Before `to_piece`, like the parts.
    pub(crate) own_bounds: Bounds,
    pub(crate) parts: Arc<Vec<MeshPart>>,
    pub(crate) derived: Derived,
    levels: Arc<Levels>,
}

/// What a mesh works out from itself.
#[derive(Default)]
struct Kin {
    base: OnceLock<Bounds>,
    reversed: OnceLock<Arc<Mesh>>,
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Mesh {
    pub fn new(world: &WorldSettings, def: MeshDef) -> Result<Arc<Self>> {
        let space = world.space();
        let MeshDef { handle, bounds, scale, forward, pivot, mut slots, mut parts, hulls } = def;
        if slots.is_empty() {
            slots.push(Slot { name: "default".into(), material: 0 });
        }
        check::scale("scale", scale)?;
        check::count("slots", slots.len(), MAX_SLOTS)?;
        check::list("parts", &parts, MAX_SLOTS * MAX_LODS, |part| part.check(slots.len(), &space))?;
        check::list("hulls", &hulls, MAX_HULLS, |hull| hull.check(&space))?;
        parts.retain(|part| !part.indices.is_empty());
        parts.iter_mut().for_each(|part| part.make_native(&space));

        let own_bounds = match bounds {
            Some(bounds) => checked_bounds(&bounds, &space)?,
            None => bounds_of(&parts)?,
        };
        let mut to_piece = Transform { position: DVec3::ZERO, rotation: turn_onto_x(forward), scale };
        let turned = Bounds::around([own_bounds.min, own_bounds.max].map(|corner| turn(forward, corner * scale)));
        to_piece.position = match pivot {
            Pivot::Mesh => DVec3::ZERO,
            Pivot::Center => DVec3::ZERO - turned.center().with_z(0.0),
            Pivot::Base => DVec3::ZERO - turned.center().with_z(turned.min.z),
        };
        let bounds = Bounds { min: turned.min + to_piece.position, max: turned.max + to_piece.position };
        Ok(Arc::new(Self {
            serial: next_serial(),
            handle,
            slots,
            space,
            to_piece,
            forward,
            bounds,
            own_bounds,
            parts: Arc::new(parts),
            derived: Derived::default(),
            levels: Arc::new(Levels::new(&hulls, scale, &space)),
        }))
    }

    pub fn handle(&self) -> Handle {
        self.handle
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The mesh's scale, forward axis and pivot as one transform, in the host's axes and units.
    pub fn to_piece(&self) -> Transform {
        self.space.transform_to_host(&self.to_piece)
    }

    /// The bounds as they were given, in the host's axes and units.
    pub fn bounds(&self) -> Bounds {
        self.space.bounds_to_host(&self.own_bounds)
    }

    /// Takes a position of the mesh's to the piece.
    pub(crate) fn in_piece(&self, position: DVec3) -> DVec3 {
        turn(self.forward, position * self.to_piece.scale) + self.to_piece.position
    }

    /// Gives the bounds of what the piece stands on: a tree's trunk, and not its crown. Without triangles, that is all.
    pub(crate) fn base(&self) -> Bounds {
        *self.derived.get::<Kin>().base.get_or_init(|| {
            let corners = || self.finest_parts().flat_map(MeshPart::corners).map(|corner| self.in_piece(corner));
            let Bounds { min, max } = Bounds::around(corners());
            let base = Bounds::around(corners().filter(|corner| corner.z <= min.z + (max.z - min.z) * BASE_SHARE));
            if base == Bounds::EMPTY { self.bounds } else { base }
        })
    }

    /// Gives the same mesh, mirrored end for end as a piece.
    pub(crate) fn reversed(&self) -> &Arc<Self> {
        self.derived.get::<Kin>().reversed.get_or_init(|| {
            let (mirror, mut to_piece) = (DVec3::new(-1.0, 1.0, 1.0), self.to_piece);
            to_piece.scale[self.forward.index()] *= -1.0;
            to_piece.position *= mirror;
            Arc::new(Self {
                serial: next_serial(),
                slots: self.slots.clone(),
                to_piece,
                bounds: Bounds::around([self.bounds.min * mirror, self.bounds.max * mirror]),
                parts: self.parts.clone(),
                derived: Derived::default(),
                levels: self.levels.clone(),
                ..*self
            })
        })
    }

    /// How far the piece reaches from its X axis.
    pub(crate) fn girth(&self) -> f64 {
        Bounds { min: self.bounds.min.with_x(0.0), max: self.bounds.max.with_x(0.0) }.reach()
    }

    /// The bounds after [`Self::to_piece`], in the host's axes and units.
    pub fn piece_bounds(&self) -> Bounds {
        self.space.bounds_to_host(&self.bounds)
    }
}

fn checked_bounds(bounds: &Bounds, space: &Space) -> Result<Bounds> {
    check::vector("bounds", bounds.min, space.length_to_host(MAX_COORDINATE))?;
    check::vector("bounds", bounds.max, space.length_to_host(MAX_COORDINATE))?;
    if bounds.min.cmpgt(bounds.max).any() {
        return Err(Error::invalid("bounds", "min is above max"));
    }
    Ok(space.bounds_from_host(bounds))
}

fn bounds_of(parts: &[MeshPart]) -> Result<Bounds> {
    let corners = parts.iter().filter(|part| part.lod == 0).flat_map(MeshPart::corners);
    let bounds = Bounds::around(corners);
    if bounds == Bounds::EMPTY {
        return Err(Error::invalid("bounds", "a mesh needs bounds, or triangles in LOD 0"));
    }
    Ok(bounds)
}

fn turn_onto_x(forward: Axis) -> DQuat {
    let (pitch, yaw) = match forward {
        Axis::X => (0.0, 0.0),
        Axis::Y => (0.0, -90.0),
        Axis::Z => (-90.0, 0.0),
        Axis::NegativeX => (0.0, 180.0),
        Axis::NegativeY => (0.0, 90.0),
        Axis::NegativeZ => (90.0, 0.0),
    };
    Rotation { roll: 0.0, pitch, yaw }.to_quat()
}

/// [`turn_onto_x`], without rounding.
pub(crate) fn turn(forward: Axis, DVec3 { x, y, z }: DVec3) -> DVec3 {
    DVec3::from(match forward {
        Axis::X => [x, y, z],
        Axis::Y => [y, -x, z],
        Axis::Z => [z, y, -x],
        Axis::NegativeX => [-x, -y, z],
        Axis::NegativeY => [-y, x, z],
        Axis::NegativeZ => [-z, y, x],
    })
}
