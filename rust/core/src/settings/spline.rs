use glam::DVec3;

use super::check;
use crate::limits::{MAX_COORDINATE, MAX_SCALE};
use crate::{Error, Result, Space, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SplineMode {
    #[default]
    PerLayer,
    Line,
    Curve,
    /// Nothing is made, not even actors.
    SplineOnly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DistanceMode {
    /// True arc length.
    #[default]
    Exact,
    /// Unreal's table of ten steps a span.
    Unreal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Never banks by itself, and turns over only through a steep stretch.
    #[default]
    Upright,
    /// Rotation-minimising, for cables and pipes.
    Transport,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplineSettings {
    pub closed: bool,
    pub mode: SplineMode,
    pub distance: DistanceMode,
    /// Lengths are measured as if the spline were scaled by this.
    pub distance_scale: DVec3,
    pub orientation: Orientation,
    pub seed: u64,
    /// Where the spline is in the world. Results stay local to it.
    pub transform: Transform,
    /// Its corridor opens gaps in the level's splines of a lower priority.
    pub priority: i32,
    /// It can land on the level's splines of a lower order.
    pub order: i32,
}

impl Default for SplineSettings {
    fn default() -> Self {
        Self {
            closed: false,
            mode: SplineMode::default(),
            distance: DistanceMode::default(),
            distance_scale: DVec3::ONE,
            orientation: Orientation::default(),
            seed: 0,
            transform: Transform::default(),
            priority: 0,
            order: 0,
        }
    }
}

impl SplineSettings {
    pub(crate) fn check(&self, space: &Space) -> Result<()> {
        for part in self.distance_scale.abs().to_array() {
            check::between("distance_scale", part, 1.0 / MAX_SCALE, MAX_SCALE)?;
        }
        check::vector("transform.position", self.transform.position, space.length_to_host(MAX_COORDINATE))?;
        check::scale("transform.scale", self.transform.scale)?;
        if !(0.99..=1.01).contains(&self.transform.rotation.length()) {
            return Err(Error::invalid("transform.rotation", "expected a unit quaternion"));
        }
        Ok(())
    }

    pub(crate) fn to_native(self, space: &Space) -> Self {
        let transform = space.transform_from_host(&self.transform);
        Self {
            distance_scale: space.scale_from_host(self.distance_scale).abs(),
            transform: Transform { rotation: transform.rotation.normalize(), ..transform },
            ..self
        }
    }
}
