use super::check;
use crate::Result;
use crate::limits::MAX_COORDINATE;

/// What a ray may hit. The highest hit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surfaces {
    /// The host answers for these two.
    pub terrain: bool,
    pub props: bool,
    /// Passed to the host, as its collision layers say. Zero is the host's default.
    pub mask: u32,
    /// This spline's lofts and earlier layers.
    pub layers: bool,
    /// The level's splines of a lower `order`.
    pub splines: bool,
}

impl Default for Surfaces {
    fn default() -> Self {
        Self { terrain: true, props: false, mask: 0, layers: false, splines: false }
    }
}

/// Rays that go straight down, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rays {
    pub on: Surfaces,
    /// How far above its place a ray starts, and how far below it the ray reaches.
    pub above: f64,
    pub below: f64,
}

impl Default for Rays {
    fn default() -> Self {
        Self { on: Surfaces::default(), above: 1000.0, below: 10_000.0 }
    }
}

impl Rays {
    pub(crate) fn check(&self) -> Result<()> {
        check::extent("above", self.above)?;
        check::extent("below", self.below)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tilt {
    /// Upright, heading along the spline.
    #[default]
    None,
    /// Pitched with the ground, and not rolled.
    Slope,
    /// Up is the ground's normal.
    Normal,
    /// The same, with the world's heading.
    Free,
}

/// Where a rigid piece feels for the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Probe {
    #[default]
    Center,
    Ends,
}

/// Stands pieces on the ground. The layer's offset in Z is then their height above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub rays: Rays,
    pub tilt: Tilt,
    pub probe: Probe,
    /// Curve: pieces are sheared to follow the ground, and their verticals stay vertical.
    pub drape: bool,
    /// The longest distance between the rays under a draped piece.
    pub drape_step: f64,
}

impl Default for Ground {
    fn default() -> Self {
        Self { rays: Rays::default(), tilt: Tilt::None, probe: Probe::Center, drape: false, drape_step: 100.0 }
    }
}

impl Ground {
    pub(crate) fn check(ground: Option<&Self>) -> Result<()> {
        let check = |ground: &Self| {
            ground.rays.check()?;
            check::between("drape_step", ground.drape_step, 1.0, MAX_COORDINATE)
        };
        ground.map_or(Ok(()), check).map_err(|error| error.within("ground"))
    }
}
