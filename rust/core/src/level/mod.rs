//! What splines know of their surroundings: the ground, and each other.

use std::sync::Arc;

use glam::DVec3;

use crate::settings::Surfaces;
use crate::{Bounds, Result, World};

/// Goes straight down from `origin`. In the world, and in the host's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GroundRay {
    pub origin: DVec3,
    pub length: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GroundHit {
    #[default]
    Miss,
    /// `distance` is from the ray's origin.
    Hit {
        distance: f64,
        normal: DVec3,
    },
    NotLoaded,
}

/// The host's terrain and props.
pub trait HostGround: Send + Sync {
    /// Gives the first hit of each ray. `hits` come as misses. It is called on the thread that rebuilds.
    fn trace(&self, on: Surfaces, rays: &[GroundRay], hits: &mut [GroundHit]);

    /// False makes a layer that asks for this ground give a warning.
    fn is_present(&self) -> bool {
        true
    }
}

/// Splines that share a ground, open gaps in each other and land on each other.
pub struct Level {}

impl Level {
    pub fn new(_world: &World, _ground: Option<Box<dyn HostGround>>) -> Arc<Self> {
        Arc::new(Self {})
    }

    /// Rises whenever a spline may have become stale, or the cleared ground has changed.
    pub fn revision(&self) -> u64 {
        0
    }

    /// Says that the ground changed within `bounds`, in the world. `None` is everywhere.
    pub fn ground_changed(&self, _bounds: Option<Bounds>) -> Result<()> {
        Ok(())
    }

    /// Whether each point of the world is in the corridor of a spline, as last rebuilt.
    pub fn cleared(&self, points: &[DVec3]) -> Result<Vec<bool>> {
        Ok(vec![false; points.len()])
    }
}
