//! Lofts: a profile, swept along the path.

use crate::Result;
use crate::settings::{Channel, Loft};
use crate::site::Site;
use crate::warning::Warnings;

pub(crate) struct Track;

impl Track {
    pub(crate) fn build(_: usize, _: &Loft, _: &[Channel], _: Site, _: &[Self], _: &mut Warnings) -> Result<Self> {
        Ok(Self)
    }

    pub(crate) fn byte_count(&self) -> u64 {
        0
    }
}
