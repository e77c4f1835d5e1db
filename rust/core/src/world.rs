//! What the meshes and splines of one host share.

use crate::{Error, ErrorKind, Result, SimdLevel, Space};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldSettings {
    pub space: Space,
    /// The most bytes that one spline's layout, or its baked geometry, may take.
    pub memory_budget: u64,
    pub simd: SimdLevel,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { space: Space::NATIVE, memory_budget: 2 << 30, simd: SimdLevel::Best }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct World {
    settings: WorldSettings,
}

impl World {
    pub fn new(settings: WorldSettings) -> Result<Self> {
        settings.space.check()?;
        Ok(Self { settings })
    }

    pub fn space(&self) -> Space {
        self.settings.space
    }

    pub fn simd(&self) -> SimdLevel {
        self.settings.simd
    }

    pub(crate) fn memory_budget(&self) -> u64 {
        self.settings.memory_budget
    }

    /// Refuses a result of `bytes` that is above the budget. `advice` says what to change.
    pub(crate) fn afford(&self, bytes: u64, what: &str, advice: &str) -> Result<()> {
        let budget = self.settings.memory_budget;
        if bytes <= budget {
            return Ok(());
        }
        let [bytes, budget] = [bytes, budget].map(|size| size as f64 / f64::from(1 << 20));
        let message =
            format!("{what} needs {bytes:.1} MiB, above the budget of {budget:.1} MiB; {advice}, or raise it");
        Err(Error::new(ErrorKind::OverBudget, "memory_budget", message))
    }
}
