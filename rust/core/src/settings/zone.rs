use super::{Range, check};
use crate::limits::{MAX_NAMED, MAX_SPLINE_LENGTH};
use crate::{Error, Result};

/// Named stretches of a spline: those that are drawn, and those that a rule finds on each rebuild.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zone {
    pub name: String,
    pub ranges: Vec<Range>,
    pub rule: Option<ZoneRule>,
    /// Added at both ends of each stretch.
    pub grow: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    Either,
    Left,
    Right,
}

/// Matches where all that it gives holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZoneRule {
    pub turn: Turn,
    /// Of the path as seen from above. A corner has a radius of zero.
    pub radius_below: Option<f64>,
    /// In degrees, uphill or downhill.
    pub slope_above: Option<f64>,
    pub slope_below: Option<f64>,
}

impl Zone {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        Range::check_list("ranges", &self.ranges)?;
        check::between("grow", self.grow, 0.0, MAX_SPLINE_LENGTH)?;
        let Some(rule) = self.rule else { return Ok(()) };
        if rule == ZoneRule::default() {
            return Err(Error::invalid("turn", "a rule needs a side, a radius or a slope"));
        }
        check::extent("radius_below", rule.radius_below.unwrap_or_default())?;
        check::between("slope_above", rule.slope_above.unwrap_or_default(), 0.0, 90.0)?;
        check::between("slope_below", rule.slope_below.unwrap_or_default(), 0.0, 90.0)
    }
}

/// Where something applies, by the names of zones. A zone that the spline lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ZoneFilter {
    /// An empty list is the whole spline.
    pub only: Vec<String>,
    pub except: Vec<String>,
}

impl ZoneFilter {
    pub(crate) fn is_everywhere(&self) -> bool {
        self.only.is_empty() && self.except.is_empty()
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::list("only", &self.only, MAX_NAMED, |name| check::name("", name))?;
        check::list("except", &self.except, MAX_NAMED, |name| check::name("", name))
    }
}
