//! A hash that tells whether something has changed since an earlier run.

use std::fmt::{self, Debug, Write};

/// FNV-1a, which unlike the standard library's hash is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp(pub u64);

impl Stamp {
    pub(crate) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub(crate) fn with_bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    /// Going by its debug text leaves no field out.
    pub(crate) fn with(mut self, value: impl Debug) -> Self {
        let _ = write!(self, "{value:?}");
        self
    }
}

impl Write for Stamp {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        *self = self.with_bytes(text.as_bytes());
        Ok(())
    }
}
