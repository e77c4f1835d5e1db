// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether the ground may be lowered, raised, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum EarthworksMode {
    #[default]
    /// The ground is lowered where it is too high, and raised where it is too low.
    Both,
    /// The ground is only lowered.
    Cut,
    /// The ground is only raised.
    Fill,
    /// The ground keeps its heights, and gets only paint and holes.
    None,
}

impl Choice for EarthworksMode {
    const ALL: &[Self] = &[Self::Both, Self::Cut, Self::Fill, Self::None];
    const WORDS: &[&str] = &["both", "cut", "fill", "none"];
}

/// Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its own
/// height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowGround {
    /// The steepest slope that the path may have. Its heights are changed as little as possible to keep within it.
    pub max_slope: Option<f64>,
    /// The length over which the ground is smoothed, and crests are rounded.
    pub smooth: f64,
    /// The path's height above the smoothed ground.
    pub lift: f64,
}

impl Default for FollowGround {
    fn default() -> Self {
        Self { max_slope: None, smooth: 3000.0, lift: 0.0 }
    }
}

impl FollowGround {
    pub(crate) fn check(&self) -> Result<()> {
        self.max_slope.map_or(Ok(()), |value| check::between("max_slope", value, 0.01, 89.0))?;
        check::between("smooth", self.smooth, 0.0, 1000000000.0)?;
        check::between("lift", self.lift, -1000000000.0, 1000000000.0)?;
        Ok(())
    }
}

/// Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's material.
/// Where paints of one name overlap, the greatest weight counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// The name of the weight map in the terrain's material.
    pub name: String,
    /// The width of the strip along the path that is painted at full weight.
    pub width: Option<f64>,
    /// The width on each side of the painted strip over which the weight fades to zero.
    pub fade: f64,
    /// The banks of cuttings and embankments are painted too.
    pub banks: bool,
}

impl Default for Paint {
    fn default() -> Self {
        Self { name: String::default(), width: None, fade: 100.0, banks: false }
    }
}

impl Paint {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        self.width.map_or(Ok(()), |value| check::between("width", value, 0.0, 100000.0))?;
        check::between("fade", self.fade, 0.0, 100000.0)?;
        Ok(())
    }
}

/// Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks from
/// there to the ground. Its lengths ignore the spline's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Earthworks {
    /// Where the terrain is shaped.
    pub zones: ZoneFilter,
    /// The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as wide as
    /// the lofts and bent layers are at each place.
    pub width: Option<f64>,
    /// How far below the path the levelled ground lies. It is only for ground that is lowered or raised.
    pub sink: f64,
    /// The slope of a cutting's banks. It is only for banks without a `falloff`, and only for ground that is cut.
    pub cut_slope: f64,
    /// The slope of an embankment's banks. It is only for banks without a `falloff`, and only for ground that is
    /// filled.
    pub fill_slope: f64,
    /// Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope. It is
    /// only for ground that is lowered or raised.
    pub falloff: Option<f64>,
    /// The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline gets the
    /// zone `steep_left` or `steep_right`, in which you can lay a retaining wall. It is only for banks without a
    /// `falloff`, and only for ground that is lowered or raised.
    pub reach: f64,
    /// Whether the ground may be lowered, raised, both or neither.
    pub mode: EarthworksMode,
    /// Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the terrain's
    /// material.
    pub paint: Vec<Paint>,
    /// The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the terrain
    /// crosses the inside of the lofts.
    pub holes: Vec<String>,
}

impl Default for Earthworks {
    fn default() -> Self {
        Self {
            zones: ZoneFilter::default(),
            width: None,
            sink: 5.0,
            cut_slope: 34.0,
            fill_slope: 27.0,
            falloff: None,
            reach: 6000.0,
            mode: EarthworksMode::Both,
            paint: Vec::new(),
            holes: Vec::new(),
        }
    }
}

impl Earthworks {
    pub(crate) fn check(&self) -> Result<()> {
        self.zones.check()?;
        self.width.map_or(Ok(()), |value| check::between("width", value, 0.0, 100000.0))?;
        check::between("sink", self.sink, -1000000000.0, 1000000000.0)?;
        check::between("cut_slope", self.cut_slope, 1.0, 89.0)?;
        check::between("fill_slope", self.fill_slope, 1.0, 89.0)?;
        self.falloff.map_or(Ok(()), |value| check::between("falloff", value, 0.0, 100000.0))?;
        check::between("reach", self.reach, 0.0, 100000.0)?;
        check::list("paint", &self.paint, 64, |item| item.check())?;
        check::list("holes", &self.holes, 1024, |item| check::name("", item))?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        self.zones.remark(at, remarks);
        if self.sink != 5.0 && !(self.mode != EarthworksMode::None) {
            remarks.ignored(
                &at.key("sink"),
                format_args!(
                    "does nothing, because it is only for ground that is lowered or raised; set `mode` to both"
                ),
            );
        }
        if self.cut_slope != 34.0 && !(self.falloff.is_none()) {
            remarks.ignored(
                &at.key("cut_slope"),
                format_args!("does nothing, because it is only for banks without a `falloff`; clear that"),
            );
        } else if self.cut_slope != 34.0 && !(self.mode == EarthworksMode::Both || self.mode == EarthworksMode::Cut) {
            remarks.ignored(
                &at.key("cut_slope"),
                format_args!("does nothing, because it is only for ground that is cut; set `mode` to both"),
            );
        }
        if self.fill_slope != 27.0 && !(self.falloff.is_none()) {
            remarks.ignored(
                &at.key("fill_slope"),
                format_args!("does nothing, because it is only for banks without a `falloff`; clear that"),
            );
        } else if self.fill_slope != 27.0 && !(self.mode == EarthworksMode::Both || self.mode == EarthworksMode::Fill) {
            remarks.ignored(
                &at.key("fill_slope"),
                format_args!("does nothing, because it is only for ground that is filled; set `mode` to both"),
            );
        }
        if self.falloff.is_some() && !(self.mode != EarthworksMode::None) {
            remarks.ignored(
                &at.key("falloff"),
                format_args!(
                    "does nothing, because it is only for ground that is lowered or raised; set `mode` to both"
                ),
            );
        }
        if self.reach != 6000.0 && !(self.falloff.is_none()) {
            remarks.ignored(
                &at.key("reach"),
                format_args!("does nothing, because it is only for banks without a `falloff`; clear that"),
            );
        } else if self.reach != 6000.0 && !(self.mode != EarthworksMode::None) {
            remarks.ignored(
                &at.key("reach"),
                format_args!(
                    "does nothing, because it is only for ground that is lowered or raised; set `mode` to both"
                ),
            );
        }
        remarks.zone_names(&at.key("holes"), &self.holes);
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        self.zones.visit_references(visit);
        visit(Reference::Zones(&mut self.holes));
    }
}

/// How a spline meets the land and other roads.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    /// Makes the path itself follow the heights of the ground.
    pub follow_ground: Option<FollowGround>,
    /// Shapes the terrain to meet the spline, with cuttings and embankments.
    pub terrain: Option<Earthworks>,
    /// Makes the spline a road, with junctions and lanes.
    pub road: Option<Road>,
}

impl Default for Land {
    fn default() -> Self {
        Self { follow_ground: None, terrain: None, road: None }
    }
}

impl Land {
    pub(crate) fn check(&self) -> Result<()> {
        self.follow_ground.map_or(Ok(()), |value| value.check().map_err(|error| error.within("follow_ground")))?;
        self.terrain.as_ref().map_or(Ok(()), |value| value.check().map_err(|error| error.within("terrain")))?;
        self.road.as_ref().map_or(Ok(()), |value| value.check().map_err(|error| error.within("road")))?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if let Some(table) = &self.terrain {
            table.remark(&at.key("terrain"), remarks);
        }
        if let Some(table) = &self.road {
            table.remark(&at.key("road"), remarks);
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        if let Some(item) = &mut self.terrain {
            item.visit_references(visit);
        }
        if let Some(item) = &mut self.road {
            item.visit_references(visit);
        }
    }
}
