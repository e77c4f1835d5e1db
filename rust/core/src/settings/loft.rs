use crate::Result;

/// A profile, swept along the spline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loft {
    /// Unique among the spline's lofts. Zero takes the loft's place in the list, counted from 1.
    pub id: u64,
}

impl Loft {
    pub(crate) fn check(&self) -> Result<()> {
        Ok(())
    }
}
