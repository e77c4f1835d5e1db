// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether the ground may be lowered, raised, both or neither.
pub type SplinelayEarthworksMode = u32;
/// The ground is lowered where it is too high, and raised where it is too low.
pub const SPLINELAY_EARTHWORKS_MODE_BOTH: SplinelayEarthworksMode = 0;
/// The ground is only lowered.
pub const SPLINELAY_EARTHWORKS_MODE_CUT: SplinelayEarthworksMode = 1;
/// The ground is only raised.
pub const SPLINELAY_EARTHWORKS_MODE_FILL: SplinelayEarthworksMode = 2;
/// The ground keeps its heights, and gets only paint and holes.
pub const SPLINELAY_EARTHWORKS_MODE_NONE: SplinelayEarthworksMode = 3;

/// Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its own
/// height.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFollowGround {
    pub size: u32,
    /// Says that `max_slope` is given.
    pub has_max_slope: u32,
    /// The steepest slope that the path may have. Its heights are changed as little as possible to keep within it. It
    /// is read only with `has_max_slope`.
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

/// Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's material.
/// Where paints of one name overlap, the greatest weight counts.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayPaint {
    pub size: u32,
    /// Says that `width` is given.
    pub has_width: u32,
    /// The banks of cuttings and embankments are painted too.
    pub banks: u32,
    pub reserved: u32,
    /// The width of the strip along the path that is painted at full weight. It is read only with `has_width`.
    pub width: f64,
    /// The width on each side of the painted strip over which the weight fades to zero. Default 100.
    pub fade: f64,
    /// The name of the weight map in the terrain's material.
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

/// Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks from
/// there to the ground. Its lengths ignore the spline's scale.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayEarthworks {
    pub size: u32,
    /// Says that `width` is given.
    pub has_width: u32,
    /// Says that `falloff` is given.
    pub has_falloff: u32,
    /// Whether the ground may be lowered, raised, both or neither. Default both.
    pub mode: SplinelayEarthworksMode,
    /// The number of items in `paint`.
    pub paint_count: u32,
    /// The bytes from one item of `paint` to the next.
    pub paint_stride: u32,
    /// The number of items in `holes`.
    pub hole_count: u32,
    pub reserved: u32,
    /// The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as wide as
    /// the lofts and bent layers are at each place. It is read only with `has_width`.
    pub width: f64,
    /// How far below the path the levelled ground lies. It is only for ground that is lowered or raised. Default 5.
    pub sink: f64,
    /// The slope of a cutting's banks. It is only for banks without a `falloff`, and only for ground that is cut.
    /// Default 34.
    pub cut_slope: f64,
    /// The slope of an embankment's banks. It is only for banks without a `falloff`, and only for ground that is
    /// filled. Default 27.
    pub fill_slope: f64,
    /// Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope. It is
    /// only for ground that is lowered or raised. It is read only with `has_falloff`.
    pub falloff: f64,
    /// The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline gets the
    /// zone `steep_left` or `steep_right`, in which you can lay a retaining wall. It is only for banks without a
    /// `falloff`, and only for ground that is lowered or raised. Default 6,000.
    pub reach: f64,
    /// Where the terrain is shaped. Null is its defaults.
    pub zones: *const SplinelayZoneFilter,
    /// Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the terrain's
    /// material. At most 64.
    pub paint: *const SplinelayPaint,
    /// The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the terrain
    /// crosses the inside of the lofts. At most 1,024.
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
    /// Makes the path itself follow the heights of the ground. Null is none.
    pub follow_ground: *const SplinelayFollowGround,
    /// Shapes the terrain to meet the spline, with cuttings and embankments. Null is none.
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
