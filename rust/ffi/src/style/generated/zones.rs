// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Which way a bend turns, as seen from above.
pub type SplinelayTurn = u32;
/// The side does not matter.
pub const SPLINELAY_TURN_EITHER: SplinelayTurn = 0;
/// The bend turns left.
pub const SPLINELAY_TURN_LEFT: SplinelayTurn = 1;
/// The bend turns right.
pub const SPLINELAY_TURN_RIGHT: SplinelayTurn = 2;

/// A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also covers
/// each part that meets all the conditions that you set on turn, radius, slope and height.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZone {
    pub size: u32,
    /// Finds the bends that turn to one side. Without `radius_below`, any bend with a radius under 10 km counts.
    /// Default either.
    pub turn: SplinelayTurn,
    /// Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero. Zero is none.
    pub radius_below: f64,
    /// Finds the parts that are steeper than this, uphill or downhill. Zero is none.
    pub slope_above: f64,
    /// Finds the parts that are flatter than this. Zero is none.
    pub slope_below: f64,
    /// Lengthens each part of the zone by this much at both ends.
    pub grow: f64,
    /// The number of items in `ranges`.
    pub range_count: u32,
    /// The bytes from one item of `ranges` to the next.
    pub range_stride: u32,
    /// The parts of the zone that you place yourself. On a closed spline, a range may run on past the first point. At
    /// most 10,000.
    pub ranges: *const SplinelayRange,
    /// The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline.
    pub name: *const c_char,
    /// Says that `above_ground` is given.
    pub has_above_ground: u32,
    /// Says that `below_ground` is given.
    pub has_below_ground: u32,
    /// Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's elbows too.
    /// It is only for a radius without a `turn`.
    pub in_space: u32,
    pub reserved: u32,
    /// Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as that was
    /// before any spline shaped it. It is read only with `has_above_ground`.
    pub above_ground: f64,
    /// Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as that was
    /// before any spline shaped it. It is read only with `has_below_ground`.
    pub below_ground: f64,
}
growable!(SplinelayZone, name, zone_defaults);

impl Mirror for SplinelayZone {
    type Core = Zone;

    unsafe fn to_core(self) -> Result<Zone> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Zone {
                name: text(self.name),
                rule: ZoneRule {
                    turn: choose("turn", self.turn, Turn::ALL)?,
                    radius_below: unless_zero(self.radius_below),
                    slope_above: unless_zero(self.slope_above),
                    slope_below: unless_zero(self.slope_below),
                    above_ground: if self.has_above_ground != 0 { Some(self.above_ground) } else { None },
                    below_ground: if self.has_below_ground != 0 { Some(self.below_ground) } else { None },
                    in_space: self.in_space != 0,
                },
                grow: self.grow,
                ranges: read_structs("ranges", self.ranges, self.range_count, self.range_stride, 10000)?,
            })
        }
    }

    fn from_core(core: &Zone, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.turn = core.rule.turn as u32;
        made.radius_below = zero_for_none(core.rule.radius_below);
        made.slope_above = zero_for_none(core.rule.slope_above);
        made.slope_below = zero_for_none(core.rule.slope_below);
        made.above_ground = core.rule.above_ground.unwrap_or_default();
        made.has_above_ground = core.rule.above_ground.is_some().into();
        made.below_ground = core.rule.below_ground.unwrap_or_default();
        made.has_below_ground = core.rule.below_ground.is_some().into();
        made.in_space = core.rule.in_space.into();
        made.grow = core.grow;
        (made.ranges, made.range_count, made.range_stride) = arena.structs(&core.ranges);
        made
    }
}

fn zone_defaults() -> SplinelayZone {
    let mut made: SplinelayZone = sized();
    let core = Zone::default();
    made.turn = core.rule.turn as u32;
    made.radius_below = zero_for_none(core.rule.radius_below);
    made.slope_above = zero_for_none(core.rule.slope_above);
    made.slope_below = zero_for_none(core.rule.slope_below);
    made.above_ground = core.rule.above_ground.unwrap_or_default();
    made.has_above_ground = core.rule.above_ground.is_some().into();
    made.below_ground = core.rule.below_ground.unwrap_or_default();
    made.has_below_ground = core.rule.below_ground.is_some().into();
    made.in_space = core.rule.in_space.into();
    made.grow = core.grow;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_zone_init(zone: *mut SplinelayZone, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(zone, size, zone_defaults()) }
}

/// A channel's value at one place. Frozen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SplinelayChannelKey {
    /// The key's place on the spline. If that names a point which has been deleted, the key is left out, with a
    /// warning.
    pub at: SplinelayStation,
    /// The channel's value at that place.
    pub value: f64,
}

impl Mirror for SplinelayChannelKey {
    type Core = ChannelKey;

    unsafe fn to_core(self) -> Result<ChannelKey> {
        // SAFETY: the crate's contract.
        unsafe { Ok(ChannelKey { at: read_station("at", self.at)?, value: self.value }) }
    }

    fn from_core(core: &ChannelKey, arena: &mut Arena) -> Self {
        let mut made: Self = Self::default();
        made.at = core.at.into();
        made.value = core.value;
        made
    }
}

/// A named number that varies along the spline, such as a road's width. Its keys give its value at some places, and it
/// is blended between them without overshoot.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayChannel {
    pub size: u32,
    /// The number of items in `keys`.
    pub key_count: u32,
    /// The channel's values at places along the spline, in any order. Two keys at the same place make the value jump
    /// there. At most 10,000.
    pub keys: *const SplinelayChannelKey,
    /// The name by which drives and custom data refer to the channel. It is required, and unique in the spline.
    pub name: *const c_char,
}
growable!(SplinelayChannel, name, channel_defaults);

impl Mirror for SplinelayChannel {
    type Core = Channel;

    unsafe fn to_core(self) -> Result<Channel> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Channel { name: text(self.name), keys: read_packed_structs("keys", self.keys, self.key_count, 10000)? })
        }
    }

    fn from_core(core: &Channel, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        (made.keys, made.key_count, _) = arena.structs(&core.keys);
        made
    }
}

fn channel_defaults() -> SplinelayChannel {
    let mut made: SplinelayChannel = sized();
    let core = Channel::default();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_channel_init(channel: *mut SplinelayChannel, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(channel, size, channel_defaults()) }
}

/// Says where something applies by the names of zones, which are named parts of a spline. A zone that the spline does
/// not have counts as empty.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayZoneFilter {
    pub size: u32,
    /// The number of items in `only`.
    pub only_count: u32,
    /// The number of items in `except`.
    pub except_count: u32,
    pub reserved: u32,
    /// It applies only in the zones with these names. A zone is a named part of the spline. With an empty list it
    /// applies along the whole spline. At most 1,024.
    pub only: *const *const c_char,
    /// It does not apply in the zones with these names. A zone is a named part of the spline. At most 1,024.
    pub except: *const *const c_char,
}
growable!(SplinelayZoneFilter, except, zone_filter_defaults);

impl Mirror for SplinelayZoneFilter {
    type Core = ZoneFilter;

    unsafe fn to_core(self) -> Result<ZoneFilter> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(ZoneFilter {
                only: read_packed_texts("only", self.only, self.only_count, 1024)?,
                except: read_packed_texts("except", self.except, self.except_count, 1024)?,
            })
        }
    }

    fn from_core(core: &ZoneFilter, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        (made.only, made.only_count, _) = arena.texts(&core.only);
        (made.except, made.except_count, _) = arena.texts(&core.except);
        made
    }
}

fn zone_filter_defaults() -> SplinelayZoneFilter {
    let mut made: SplinelayZoneFilter = sized();
    let core = ZoneFilter::default();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_zone_filter_init(filter: *mut SplinelayZoneFilter, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(filter, size, zone_filter_defaults()) }
}

/// The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the spline's
/// scale.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayClearing {
    pub size: u32,
    pub reserved: u32,
    /// The full width of the strip to keep free of what you scatter yourself, such as trees and rocks.
    pub width: f64,
    /// The width of a ragged band that is also cleared on each side of `width`. The band is the same after every
    /// rebuild.
    pub fuzz: f64,
    /// The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower priority.
    pub generated_width: f64,
    /// How far the corridor reaches above the path. It is only for a corridor that has some width. Default 500.
    pub height: f64,
    /// How far the corridor reaches below the path. It is only for a corridor that has some width. Default 500.
    pub depth: f64,
    /// The zones that the corridor keeps in or out of. It is only for a corridor that has some width. Null is its
    /// defaults.
    pub zones: *const SplinelayZoneFilter,
    pub reserved_word: usize,
}
growable!(SplinelayClearing, reserved_word, clearing_defaults);

impl Mirror for SplinelayClearing {
    type Core = Clearing;

    unsafe fn to_core(self) -> Result<Clearing> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Clearing {
                zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                width: self.width,
                fuzz: self.fuzz,
                generated_width: self.generated_width,
                height: self.height,
                depth: self.depth,
            })
        }
    }

    fn from_core(core: &Clearing, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.zones = arena.optional(Some(&core.zones));
        made.width = core.width;
        made.fuzz = core.fuzz;
        made.generated_width = core.generated_width;
        made.height = core.height;
        made.depth = core.depth;
        made
    }
}

fn clearing_defaults() -> SplinelayClearing {
    let mut made: SplinelayClearing = sized();
    let core = Clearing::default();
    made.width = core.width;
    made.fuzz = core.fuzz;
    made.generated_width = core.generated_width;
    made.height = core.height;
    made.depth = core.depth;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_clearing_init(clearing: *mut SplinelayClearing, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(clearing, size, clearing_defaults()) }
}
