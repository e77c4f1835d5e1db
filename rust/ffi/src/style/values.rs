//! The plain values that the generated structs are built from.

use glam::DVec2;
use splinelay_core::settings::{
    Choice, CustomKind, CustomValue, Interval, PieceKey, PieceList, Role, Rotation, Surfaces,
};
use splinelay_core::{Error, Result};

use super::{Arena, Mirror, SplinelayCustomValue, SplinelayRole};
use crate::boundary::*;
use crate::math::SplinelayVec2;
use crate::warning::*;

/// The numbers from `from` to `to`. A random value is drawn uniformly among them. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayInterval {
    /// One end, which is usually the lower.
    pub from: f64,
    /// The other end.
    pub to: f64,
}

/// Turns by yaw, then pitch, then roll, each about the turned axes. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayRotation {
    /// A positive angle lowers the right side.
    pub roll: f64,
    /// A positive angle lifts the nose.
    pub pitch: f64,
    /// A positive angle turns right.
    pub yaw: f64,
}

/// A place or a pair of factors in the plane of a loft's profile. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayProfileVec {
    /// The part to the right of the spline.
    pub side: f64,
    /// The part above the spline.
    pub up: f64,
}

/// Identifies one piece from one rebuild to the next, for as long as its section starts at the same point or zone.
/// Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayPieceKey {
    /// The id of the piece's layer, row or fill, as its group gives it.
    pub source_id: u64,
    /// The piece's section, as its run gives it.
    pub section: u64,
    /// What the piece is for, as its run gives it.
    pub role: SplinelayRole,
    /// The piece's number within its section. It is read only for an ordinary piece, since a section has at most one
    /// piece of each other role.
    pub ordinal: u32,
    /// Whether the piece is a layer's, an actor row's or a fill's. In a ray's hit it may be a loft's too.
    pub source: SplinelaySource,
    pub reserved: u32,
}

/// What a ray may hit. Combine any of these bits. Of all that the ray hits, the highest surface counts.
pub type SplinelayGroundOn = u32;
/// The host's terrain.
pub const SPLINELAY_GROUND_ON_TERRAIN: SplinelayGroundOn = 1;
/// The host's props.
pub const SPLINELAY_GROUND_ON_PROPS: SplinelayGroundOn = 2;
/// This spline's lofts and earlier layers. Their meshes need triangles.
pub const SPLINELAY_GROUND_ON_LAYERS: SplinelayGroundOn = 4;
/// The level's splines of a lower order. Their meshes need triangles.
pub const SPLINELAY_GROUND_ON_SPLINES: SplinelayGroundOn = 8;

/// Converts both ways between a C struct and a type of the core's, given their fields in the same order.
macro_rules! both_ways {
    ($c:ident { $($c_field:ident),+ } = $core:ident { $($core_field:ident),+ }) => {
        impl From<$core> for $c {
            fn from(core: $core) -> Self {
                Self { $($c_field: core.$core_field),+ }
            }
        }

        impl From<$c> for $core {
            fn from(c: $c) -> Self {
                Self { $($core_field: c.$c_field),+ }
            }
        }
    };
}
both_ways!(SplinelayInterval { from, to } = Interval { from, to });
both_ways!(SplinelayRotation { roll, pitch, yaw } = Rotation { roll, pitch, yaw });
both_ways!(SplinelayProfileVec { side, up } = DVec2 { x, y });
both_ways!(SplinelayVec2 { x, y } = DVec2 { x, y });

/// These are in the order of [`PieceList`].
const KEY_SOURCES: [(SplinelaySource, PieceList); 3] = [
    (SPLINELAY_SOURCE_LAYER, PieceList::Layers),
    (SPLINELAY_SOURCE_ACTOR_ROW, PieceList::ActorRows),
    (SPLINELAY_SOURCE_FILL, PieceList::Fills),
];

impl From<PieceKey> for SplinelayPieceKey {
    fn from(PieceKey { list, layer, section, role, ordinal }: PieceKey) -> Self {
        Self {
            source_id: layer,
            section,
            role: role as u32,
            ordinal,
            source: KEY_SOURCES[list as usize].0,
            reserved: 0,
        }
    }
}

pub(super) fn read_piece_key(field: &str, key: SplinelayPieceKey) -> Result<PieceKey> {
    let SplinelayPieceKey { source_id: layer, section, ordinal, .. } = key;
    let role = choose("role", key.role, Role::ALL).map_err(|error| error.within(field))?;
    let unknown = || {
        Error::invalid("source", format!("expected a layer, an actor row or a fill, found {}", key.source))
            .within(field)
    };
    let (_, list) = KEY_SOURCES.into_iter().find(|known| known.0 == key.source).ok_or_else(unknown)?;
    Ok(PieceKey { list, layer, section, role, ordinal })
}

pub(super) fn read_tag(field: &str, tag: u32) -> Result<char> {
    char::from_u32(tag).ok_or_else(|| Error::invalid(field, format!("expected a Unicode character, found {tag}")))
}

pub(super) fn read_surfaces(field: &str, on: SplinelayGroundOn) -> Result<Surfaces> {
    if on >= 2 * SPLINELAY_GROUND_ON_SPLINES {
        return Err(Error::invalid(field, format!("expected bits that add up to at most 15, found {on}")));
    }
    Ok(Surfaces::from_flags(std::array::from_fn(|bit| on >> bit & 1 != 0)))
}

pub(crate) fn surface_bits(on: Surfaces) -> SplinelayGroundOn {
    on.flags().into_iter().rev().fold(0, |bits, bit| bits << 1 | u32::from(bit))
}

impl Mirror for SplinelayCustomValue {
    type Core = CustomValue;

    unsafe fn to_core(self) -> Result<CustomValue> {
        Ok(match choose("kind", self.kind, CustomKind::ALL)? {
            CustomKind::Constant => CustomValue::Constant(self.constant),
            CustomKind::Random => CustomValue::Random(self.random.into()),
            CustomKind::Distance => CustomValue::Distance,
            // SAFETY: the crate's contract.
            CustomKind::Channel => CustomValue::Channel(unsafe { text(self.channel) }),
        })
    }

    fn from_core(core: &CustomValue, arena: &mut Arena) -> Self {
        let of = |kind: CustomKind| Self { kind: kind as u32, channel: c"".as_ptr(), ..Self::defaults() };
        match core {
            CustomValue::Constant(constant) => Self { constant: *constant, ..of(CustomKind::Constant) },
            CustomValue::Random(interval) => Self { random: (*interval).into(), ..of(CustomKind::Random) },
            CustomValue::Distance => of(CustomKind::Distance),
            CustomValue::Channel(name) => Self { channel: arena.text(name), ..of(CustomKind::Channel) },
        }
    }
}
