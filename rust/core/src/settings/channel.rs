use super::{Interval, Station, check};
use crate::Result;
use crate::limits::{MAX_COORDINATE, MAX_CUSTOM_DATA, MAX_DRIVES, MAX_RANGES};

/// A named number along the spline, blended between its keys without overshoot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channel {
    pub name: String,
    /// In any order. Two at one place make a step.
    pub keys: Vec<ChannelKey>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelKey {
    pub at: Station,
    pub value: f64,
}

impl Channel {
    pub(crate) fn check(&self) -> Result<()> {
        check::name("name", &self.name)?;
        check::list("keys", &self.keys, MAX_RANGES, |key| key.at.check("at").and(check::length("value", key.value)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Driven {
    #[default]
    OffsetY,
    OffsetZ,
    OffsetX,
    /// All three axes.
    Scale,
    ScaleX,
    ScaleY,
    ScaleZ,
}

/// `factor` · channel + `plus` is added to an offset, or multiplies a scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Drive {
    pub channel: String,
    pub target: Driven,
    pub factor: f64,
    pub plus: f64,
}

impl Default for Drive {
    fn default() -> Self {
        Self { channel: String::new(), target: Driven::default(), factor: 1.0, plus: 0.0 }
    }
}

impl Drive {
    pub(crate) fn check_list(drives: &[Self]) -> Result<()> {
        check::list("drives", drives, MAX_DRIVES, |drive| {
            check::length("factor", drive.factor).and(check::length("plus", drive.plus))
        })
    }
}

/// One of a piece's floats for the engine's materials.
#[derive(Clone, Debug, PartialEq)]
pub enum CustomValue {
    Constant(f64),
    Random(Interval),
    /// Of the piece's middle from the spline's start, in centimetres.
    Distance,
    Channel(String),
}

impl CustomValue {
    pub(crate) fn check_list(values: &[Self]) -> Result<()> {
        check::list("custom_data", values, MAX_CUSTOM_DATA, |value| match value {
            Self::Constant(value) => check::length("", *value),
            Self::Random(interval) => interval.check("random", MAX_COORDINATE),
            Self::Distance | Self::Channel(_) => Ok(()),
        })
    }
}
