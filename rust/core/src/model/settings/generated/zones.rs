// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Which way a bend turns, as seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    #[default]
    /// The side does not matter.
    Either,
    /// The bend turns left.
    Left,
    /// The bend turns right.
    Right,
}

impl Choice for Turn {
    const ALL: &[Self] = &[Self::Either, Self::Left, Self::Right];
    const WORDS: &[&str] = &["either", "left", "right"];
}

/// Finds the parts of a spline that meet all the conditions that are set. With none set, it finds nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneRule {
    /// Finds the bends that turn to one side. Without `radius_below`, any bend with a radius under 10 km counts.
    pub turn: Turn,
    /// Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero.
    pub radius_below: Option<f64>,
    /// Finds the parts that are steeper than this, uphill or downhill.
    pub slope_above: Option<f64>,
    /// Finds the parts that are flatter than this.
    pub slope_below: Option<f64>,
    /// Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as that was
    /// before any spline shaped it.
    pub above_ground: Option<f64>,
    /// Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as that was
    /// before any spline shaped it.
    pub below_ground: Option<f64>,
    /// Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's elbows too.
    /// It is only for a radius without a `turn`.
    pub in_space: bool,
}

impl Default for ZoneRule {
    fn default() -> Self {
        Self {
            turn: Turn::Either,
            radius_below: None,
            slope_above: None,
            slope_below: None,
            above_ground: None,
            below_ground: None,
            in_space: false,
        }
    }
}

/// A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also covers
/// each part that meets all the conditions that you set on turn, radius, slope and height.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline.
    pub name: String,
    /// Finds the parts of a spline that meet all the conditions that are set. With none set, it finds nothing.
    pub rule: ZoneRule,
    /// Lengthens each part of the zone by this much at both ends.
    pub grow: f64,
    /// The parts of the zone that you place yourself. On a closed spline, a range may run on past the first point.
    pub ranges: Vec<Range>,
}

impl Default for Zone {
    fn default() -> Self {
        Self { name: String::default(), rule: ZoneRule::default(), grow: 0.0, ranges: Vec::new() }
    }
}

impl Zone {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        self.rule.radius_below.map_or(Ok(()), |value| check::between("radius_below", value, 0.0, 1000000000.0))?;
        self.rule.slope_above.map_or(Ok(()), |value| check::between("slope_above", value, 0.0, 90.0))?;
        self.rule.slope_below.map_or(Ok(()), |value| check::between("slope_below", value, 0.0, 90.0))?;
        self.rule.above_ground.map_or(Ok(()), |value| check::between("above_ground", value, 0.0, 1000000000.0))?;
        self.rule.below_ground.map_or(Ok(()), |value| check::between("below_ground", value, 0.0, 1000000000.0))?;
        check::between("grow", self.grow, 0.0, 2000000000.0)?;
        check::list("ranges", &self.ranges, 10000, |item| item.check())?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.rule.in_space && !(self.rule.radius_below.is_some() && self.rule.turn == Turn::Either) {
            remarks.ignored(&at.key("in_space"), format_args!("does nothing, because it is only for a radius without a `turn`; set `radius_below`, and leave `turn` at either"));
        }
    }
}

/// A channel's value at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelKey {
    /// The key's place on the spline. If that names a point which has been deleted, the key is left out, with a
    /// warning.
    pub at: Station,
    /// The channel's value at that place.
    pub value: f64,
}

impl Default for ChannelKey {
    fn default() -> Self {
        Self { at: Station::default(), value: 0.0 }
    }
}

impl ChannelKey {
    pub(crate) fn check(&self) -> Result<()> {
        self.at.check("at")?;
        check::between("value", self.value, -1000000000.0, 1000000000.0)?;
        Ok(())
    }
}

/// A named number that varies along the spline, such as a road's width. Its keys give its value at some places, and it
/// is blended between them without overshoot.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The name by which drives and custom data refer to the channel. It is required, and unique in the spline.
    pub name: String,
    /// The channel's values at places along the spline, in any order. Two keys at the same place make the value jump
    /// there.
    pub keys: Vec<ChannelKey>,
}

impl Default for Channel {
    fn default() -> Self {
        Self { name: String::default(), keys: Vec::new() }
    }
}

impl Channel {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        check::list("keys", &self.keys, 10000, |item| item.check())?;
        Ok(())
    }
}

/// Says where something applies by the names of zones, which are named parts of a spline. A zone that the spline does
/// not have counts as empty.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneFilter {
    /// It applies only in the zones with these names. A zone is a named part of the spline. With an empty list it
    /// applies along the whole spline.
    pub only: Vec<String>,
    /// It does not apply in the zones with these names. A zone is a named part of the spline.
    pub except: Vec<String>,
}

impl Default for ZoneFilter {
    fn default() -> Self {
        Self { only: Vec::new(), except: Vec::new() }
    }
}

impl ZoneFilter {
    pub(crate) fn check(&self) -> Result<()> {
        check::list("only", &self.only, 1024, |item| check::name("", item))?;
        check::list("except", &self.except, 1024, |item| check::name("", item))?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        remarks.zone_names(&at.key("only"), &self.only);
        remarks.zone_names(&at.key("except"), &self.except);
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Zones(&mut self.only));
        visit(Reference::Zones(&mut self.except));
    }
}

/// The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the spline's
/// scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Clearing {
    /// The zones that the corridor keeps in or out of. It is only for a corridor that has some width.
    pub zones: ZoneFilter,
    /// The full width of the strip to keep free of what you scatter yourself, such as trees and rocks.
    pub width: f64,
    /// The width of a ragged band that is also cleared on each side of `width`. The band is the same after every
    /// rebuild.
    pub fuzz: f64,
    /// The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower priority.
    pub generated_width: f64,
    /// How far the corridor reaches above the path. It is only for a corridor that has some width.
    pub height: f64,
    /// How far the corridor reaches below the path. It is only for a corridor that has some width.
    pub depth: f64,
}

impl Default for Clearing {
    fn default() -> Self {
        Self { zones: ZoneFilter::default(), width: 0.0, fuzz: 0.0, generated_width: 0.0, height: 500.0, depth: 500.0 }
    }
}

impl Clearing {
    pub(crate) fn check(&self) -> Result<()> {
        self.zones.check()?;
        check::between("width", self.width, 0.0, 1000000000.0)?;
        check::between("fuzz", self.fuzz, 0.0, 1000000000.0)?;
        check::between("generated_width", self.generated_width, 0.0, 1000000000.0)?;
        check::between("height", self.height, 0.0, 1000000000.0)?;
        check::between("depth", self.depth, 0.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.zones != ZoneFilter::default()
            && !(self.width != 0.0 || self.fuzz != 0.0 || self.generated_width != 0.0)
        {
            remarks.ignored(&at.key("zones"), format_args!("does nothing, because it is only for a corridor that has some width; set `width` or `generated_width`"));
        } else {
            self.zones.remark(at, remarks);
        }
        if self.height != 500.0 && !(self.width != 0.0 || self.fuzz != 0.0 || self.generated_width != 0.0) {
            remarks.ignored(&at.key("height"), format_args!("does nothing, because it is only for a corridor that has some width; set `width` or `generated_width`"));
        }
        if self.depth != 500.0 && !(self.width != 0.0 || self.fuzz != 0.0 || self.generated_width != 0.0) {
            remarks.ignored(&at.key("depth"), format_args!("does nothing, because it is only for a corridor that has some width; set `width` or `generated_width`"));
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        self.zones.visit_references(visit);
    }
}
