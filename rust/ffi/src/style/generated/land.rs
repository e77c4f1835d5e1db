// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Which way the ground may move.
pub type SplinelayEarthworksMode = u32;
/// It is cut where it is too high, and filled where it is too low.
pub const SPLINELAY_EARTHWORKS_MODE_BOTH: SplinelayEarthworksMode = 0;
/// It is only lowered.
pub const SPLINELAY_EARTHWORKS_MODE_CUT: SplinelayEarthworksMode = 1;
/// It is only raised.
pub const SPLINELAY_EARTHWORKS_MODE_FILL: SplinelayEarthworksMode = 2;
/// It keeps its heights, and gets only paint and holes.
pub const SPLINELAY_EARTHWORKS_MODE_NONE: SplinelayEarthworksMode = 3;

/// Gives the path itself the heights of the base ground. A pinned point keeps its own height.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFollowGround {
    pub size: u32,
    /// Says that `max_slope` is given.
    pub has_max_slope: u32,
    /// The steepest that the path may be. Its heights are changed as little as that takes. It is read only with
    /// `has_max_slope`.
    pub max_slope: f64,
    /// The length over which the ground is smoothed, and crests are rounded. Default 3,000.
    pub smooth: f64,
    /// The path's height above the smoothed ground.
    pub lift: f64,
}
growable!(SplinelayFollowGround, lift, follow_ground_defaults);

impl Mirror for SplinelayFollowGround {
    type Core = FollowGround;

    unsafe fn to_core(self) -> Result<FollowGround> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(FollowGround {
                max_slope: if self.has_max_slope != 0 { Some(self.max_slope) } else { None },
                smooth: self.smooth,
                lift: self.lift,
            })
        }
    }

    fn from_core(core: &FollowGround, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.max_slope = core.max_slope.unwrap_or_default();
        made.has_max_slope = core.max_slope.is_some().into();
        made.smooth = core.smooth;
        made.lift = core.lift;
        made
    }
}

fn follow_ground_defaults() -> SplinelayFollowGround {
    let mut made: SplinelayFollowGround = sized();
    let core = FollowGround::default();
    made.max_slope = core.max_slope.unwrap_or_default();
    made.has_max_slope = core.max_slope.is_some().into();
    made.smooth = core.smooth;
    made.lift = core.lift;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_follow_ground_init(ground: *mut SplinelayFollowGround, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, follow_ground_defaults()) }
}

/// A weight map for the terrain's material, such as a gravel verge. Where several have one name, the greatest counts.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPaint {
    pub size: u32,
    /// Says that `width` is given.
    pub has_width: u32,
    /// The banks of cuttings and embankments are painted too.
    pub banks: u32,
    pub reserved: u32,
    /// The full width, about the path, that has the whole weight. It is read only with `has_width`.
    pub width: f64,
    /// The weight falls to zero over this much more on each side. Default 100.
    pub fade: f64,
    /// What the terrain calls the weight map.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayPaint, reserved_word, paint_defaults);

impl Mirror for SplinelayPaint {
    type Core = Paint;

    unsafe fn to_core(self) -> Result<Paint> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Paint {
                name: text(self.name),
                width: if self.has_width != 0 { Some(self.width) } else { None },
                fade: self.fade,
                banks: self.banks != 0,
            })
        }
    }

    fn from_core(core: &Paint, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.width = core.width.unwrap_or_default();
        made.has_width = core.width.is_some().into();
        made.fade = core.fade;
        made.banks = core.banks.into();
        made
    }
}

fn paint_defaults() -> SplinelayPaint {
    let mut made: SplinelayPaint = sized();
    let core = Paint::default();
    made.width = core.width.unwrap_or_default();
    made.has_width = core.width.is_some().into();
    made.fade = core.fade;
    made.banks = core.banks.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_paint_init(paint: *mut SplinelayPaint, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(paint, size, paint_defaults()) }
}

/// Makes the terrain meet the spline, with a bed under it and banks beside it. Its lengths are in the world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayEarthworks {
    pub size: u32,
    /// Says that `width` is given.
    pub has_width: u32,
    /// Says that `falloff` is given.
    pub has_falloff: u32,
    /// Which way the ground may move. Default both.
    pub mode: SplinelayEarthworksMode,
    /// The number of items in `paint`.
    pub paint_count: u32,
    /// The bytes from one item of `paint` to the next.
    pub paint_stride: u32,
    /// The number of items in `holes`.
    pub hole_count: u32,
    pub reserved: u32,
    /// The full width of the bed. Without it, the bed is as wide as the lofts and bent layers are at each place. It is
    /// read only with `has_width`.
    pub width: f64,
    /// How far below the path the bed lies. It is only for ground that moves. Default 5.
    pub sink: f64,
    /// The slope of a cutting's banks. It is only for banks without a `falloff`, and only for ground that is cut.
    /// Default 34.
    pub cut_slope: f64,
    /// The slope of an embankment's banks. It is only for banks without a `falloff`, and only for ground that is
    /// filled. Default 27.
    pub fill_slope: f64,
    /// The bed blends smoothly into the ground over this width, in place of the slopes. It is only for ground that
    /// moves. It is read only with `has_falloff`.
    pub falloff: f64,
    /// The furthest that a bank may run. Where that is not enough, the zone `steep_left` or `steep_right` lies. It is
    /// only for banks without a `falloff`, and only for ground that moves. Default 6,000.
    pub reach: f64,
    /// Where the terrain is shaped. Null is its defaults.
    pub zones: *const SplinelayZoneFilter,
    /// Weight maps for the terrain's material. At most 64.
    pub paint: *const SplinelayPaint,
    /// The zones in which the terrain is opened where it crosses the inside of the lofts, as at a tunnel's mouths. At
    /// most 1,024.
    pub holes: *const *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayEarthworks, reserved_word, earthworks_defaults);

impl Mirror for SplinelayEarthworks {
    type Core = Earthworks;

    unsafe fn to_core(self) -> Result<Earthworks> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Earthworks {
                zones: read_or_default("zones", self.zones, |it| it.to_core())?,
                width: if self.has_width != 0 { Some(self.width) } else { None },
                sink: self.sink,
                cut_slope: self.cut_slope,
                fill_slope: self.fill_slope,
                falloff: if self.has_falloff != 0 { Some(self.falloff) } else { None },
                reach: self.reach,
                mode: choose("mode", self.mode, EarthworksMode::ALL)?,
                paint: read_structs("paint", self.paint, self.paint_count, self.paint_stride, 64)?,
                holes: read_packed_texts("holes", self.holes, self.hole_count, 1024)?,
            })
        }
    }

    fn from_core(core: &Earthworks, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.zones = arena.optional(Some(&core.zones));
        made.width = core.width.unwrap_or_default();
        made.has_width = core.width.is_some().into();
        made.sink = core.sink;
        made.cut_slope = core.cut_slope;
        made.fill_slope = core.fill_slope;
        made.falloff = core.falloff.unwrap_or_default();
        made.has_falloff = core.falloff.is_some().into();
        made.reach = core.reach;
        made.mode = core.mode as u32;
        (made.paint, made.paint_count, made.paint_stride) = arena.structs(&core.paint);
        (made.holes, made.hole_count, _) = arena.texts(&core.holes);
        made
    }
}

fn earthworks_defaults() -> SplinelayEarthworks {
    let mut made: SplinelayEarthworks = sized();
    let core = Earthworks::default();
    made.width = core.width.unwrap_or_default();
    made.has_width = core.width.is_some().into();
    made.sink = core.sink;
    made.cut_slope = core.cut_slope;
    made.fill_slope = core.fill_slope;
    made.falloff = core.falloff.unwrap_or_default();
    made.has_falloff = core.falloff.is_some().into();
    made.reach = core.reach;
    made.mode = core.mode as u32;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_earthworks_init(earthworks: *mut SplinelayEarthworks, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(earthworks, size, earthworks_defaults()) }
}

/// How a spline meets the land and other roads.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLand {
    pub size: u32,
    pub reserved: u32,
    /// Gives the path itself the heights of the ground. Null is none.
    pub follow_ground: *const SplinelayFollowGround,
    /// Makes the terrain meet the spline. Null is none.
    pub terrain: *const SplinelayEarthworks,
    /// Makes the spline a road, with junctions and lanes. Null is none.
    pub road: *const SplinelayRoad,
    pub reserved_word: usize,
}
growable!(SplinelayLand, reserved_word, land_defaults);

impl Mirror for SplinelayLand {
    type Core = Land;

    unsafe fn to_core(self) -> Result<Land> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Land {
                follow_ground: read_optional("follow_ground", self.follow_ground, |it| it.to_core())?,
                terrain: read_optional("terrain", self.terrain, |it| it.to_core())?,
                road: read_optional("road", self.road, |it| it.to_core())?,
            })
        }
    }

    fn from_core(core: &Land, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.follow_ground = arena.optional(core.follow_ground.as_ref());
        made.terrain = arena.optional(core.terrain.as_ref());
        made.road = arena.optional(core.road.as_ref());
        made
    }
}

fn land_defaults() -> SplinelayLand {
    let mut made: SplinelayLand = sized();
    let core = Land::default();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_land_init(land: *mut SplinelayLand, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(land, size, land_defaults()) }
}
