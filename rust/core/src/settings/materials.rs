use super::{Range, ZoneFilter, check};
use crate::Result;

/// A material, class or other asset that the host resolves. Zero is none.
pub type Handle = u64;

/// Materials by slot for the pieces in some ranges. The first rule that matches a piece wins.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialRange {
    /// Zero keeps the mesh's material. An empty list leaves the piece to the layer's `materials`.
    pub materials: Vec<Handle>,
    pub ranges: Vec<Range>,
    /// Narrows the ranges. Without ranges, it alone says where the rule applies.
    pub zones: ZoneFilter,
    /// Matches the pieces whose index + 1 is a multiple of this.
    pub every: u32,
}

impl Default for MaterialRange {
    fn default() -> Self {
        Self { materials: Vec::new(), ranges: Vec::new(), zones: ZoneFilter::default(), every: 1 }
    }
}

impl MaterialRange {
    pub(crate) fn check(&self) -> Result<()> {
        check::every(self.every)?;
        self.zones.check()?;
        Range::check_list("ranges", &self.ranges)
    }
}

/// One slot's material for the pieces in some ranges, on top of all other rules. A later one wins.
#[derive(Clone, Debug, PartialEq)]
pub struct SlotMaterial {
    pub slot: String,
    /// Zero is the mesh's own material.
    pub material: Handle,
    pub ranges: Vec<Range>,
    /// Narrows the ranges. Without ranges, it alone says where the rule applies.
    pub zones: ZoneFilter,
    pub every: u32,
}

impl Default for SlotMaterial {
    fn default() -> Self {
        Self { slot: String::new(), material: 0, ranges: Vec::new(), zones: ZoneFilter::default(), every: 1 }
    }
}

impl SlotMaterial {
    pub(crate) fn check(&self) -> Result<()> {
        check::every(self.every)?;
        self.zones.check()?;
        Range::check_list("ranges", &self.ranges)
    }
}
