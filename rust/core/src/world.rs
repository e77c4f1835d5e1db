//! What the meshes and splines of one host share: their settings, and the working memory of their rebuilds.

use std::ops::Deref;
use std::sync::Arc;

use crate::geometry::Workspace;
use crate::layout::Builder;
use crate::pool::Idle;
use crate::settings::Style;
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

impl WorldSettings {
    pub fn space(&self) -> Space {
        self.space
    }

    pub fn simd(&self) -> SimdLevel {
        self.simd
    }

    /// Refuses a result of `bytes` that is above the budget. `advice` says what to change.
    #[inline]
    pub(crate) fn afford(&self, bytes: u64, what: &str, advice: &str) -> Result<()> {
        if bytes <= self.memory_budget { Ok(()) } else { Err(self.over_budget(bytes, what, advice)) }
    }

    #[cold]
    fn over_budget(&self, bytes: u64, what: &str, advice: &str) -> Error {
        let [bytes, budget] = [bytes, self.memory_budget].map(|size| size as f64 / f64::from(1 << 20));
        let message =
            format!("{what} needs {bytes:.1} MiB, above the budget of {budget:.1} MiB; {advice}, or raise it");
        Error::new(ErrorKind::OverBudget, "memory_budget", message)
    }
}

/// A clone is the same world. Layouts hold only its settings, since its builders hold layouts.
#[derive(Clone, Default)]
pub struct World {
    settings: WorldSettings,
    pub(crate) shared: Arc<Shared>,
}

#[derive(Default)]
pub(crate) struct Shared {
    builders: Idle<Builder>,
    /// Layouts hold this too, since their geometry is made without the world.
    pub workspace: Arc<Workspace>,
    /// The style that each new spline starts from.
    pub blank_style: Arc<Style>,
}

impl Deref for World {
    type Target = WorldSettings;

    fn deref(&self) -> &WorldSettings {
        &self.settings
    }
}

impl World {
    pub fn new(settings: WorldSettings) -> Result<Self> {
        settings.space.check()?;
        Ok(Self { settings, shared: Arc::default() })
    }

    /// Gives a world with another budget, which shares this one's working memory.
    #[must_use]
    pub fn with_budget(&self, memory_budget: u64) -> Self {
        Self { settings: WorldSettings { memory_budget, ..self.settings }, shared: self.shared.clone() }
    }

    /// Lends `work` a builder. A builder cleans up after an error, so it is kept then too.
    pub(crate) fn with_builder<T>(&self, work: impl FnOnce(&mut Builder) -> Result<T>) -> Result<T> {
        self.shared.builders.lend(|builder| Ok(work(builder)))?
    }

    /// Lets go of what the idle builders keep for a spline that is gone.
    pub(crate) fn forget(&self, spline_serial: u64) {
        self.shared.builders.for_each(|builder| builder.forget(spline_serial));
    }
}
