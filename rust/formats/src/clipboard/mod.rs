//! Splines in the text that Unreal's editor puts on the clipboard.

use std::path::Path;

use splinelay_core::shape::Shape;

use crate::diagnostic::{Diagnostic, Result};

pub const MAX_CLIPBOARD_BYTES: u64 = 256 << 20;

/// In our axes and units.
pub struct NamedShape {
    pub name: String,
    pub shape: Shape,
}

pub fn parse(path: &Path, _: &[u8]) -> Result<Vec<NamedShape>> {
    Err(Diagnostic::new(path, "holds no spline"))
}
