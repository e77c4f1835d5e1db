//! What splines know of their surroundings: the ground, and each other.

mod corridor;
mod envelope;
mod surroundings;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub(crate) use corridor::{Corridor, Heights};
use glam::DVec3;
use parking_lot::Mutex;
pub(crate) use surroundings::{Interests, Surroundings};

use crate::hash::next_serial;
use crate::memory::Gather;
use crate::settings::Surfaces;
use crate::{Bounds, Error, Layout, Result, Space, World};

/// A spline that has missed more changes of the ground than this traces all its rays again.
const MOST_GROUND_CHANGES: usize = 256;

/// In centimetres: how far a ray that missed is cast again. An engine's floats are coarse on a long ray, so a shorter one
/// comes first.
pub(crate) const FAR_REACHES: [f64; 2] = [1e5, 1e7];

/// Gives how far above and below its place a ray that missed is cast, in turn. Only a reach that has its default grows,
/// since one that the user set is meant as a limit.
pub(crate) fn longer_reaches([above, below]: [f64; 2], defaults: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let of_far =
        move |far| [(below == defaults[1]).then_some([above, far]), (above == defaults[0]).then_some([far, below])];
    FAR_REACHES.into_iter().flat_map(of_far).flatten()
}

/// Goes straight down from `origin`. In the world, and in the host's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GroundRay {
    pub origin: DVec3,
    pub length: f64,
}

/// The answer to a ray. Both are laid out as in the C header, so that a host works straight on our buffers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GroundHit {
    /// A host may write any number here. One that means nothing is a miss.
    result: u32,
    reserved: u32,
    /// From the ray's origin.
    pub distance: f64,
    /// Of any length.
    pub normal: DVec3,
}

impl GroundHit {
    pub const MISS: Self = Self { result: 0, reserved: 0, distance: 0.0, normal: DVec3::ZERO };
    pub const NOT_LOADED: Self = Self { result: 2, ..Self::MISS };

    pub const fn new(distance: f64, normal: DVec3) -> Self {
        Self { result: 1, reserved: 0, distance, normal }
    }

    pub(crate) fn is_hit(&self) -> bool {
        self.result == 1
    }

    pub(crate) fn is_not_loaded(&self) -> bool {
        self.result == Self::NOT_LOADED.result
    }

    /// Gives the distance in centimetres, if this is a hit that is finite and on a ray of `length` centimetres.
    #[inline(always)]
    pub(crate) fn sound_distance(&self, space: &Space, length: f64) -> Option<f64> {
        // An engine's floats may put a hit a little off its ray. Zero times a number that is not finite is NaN.
        let distance = space.length_from_host(self.distance) + self.normal.element_sum() * 0.0;
        (self.is_hit() && (-1.0..=length + 1.0).contains(&distance)).then_some(distance)
    }

    /// Takes a host's answer to our axes and units. `length` is the ray's, in centimetres.
    pub(crate) fn to_native(self, space: &Space, length: f64) -> Self {
        match self.sound_distance(space, length) {
            Some(distance) => Self::new(distance, space.direction_from_host(self.normal)),
            None if self.is_not_loaded() => Self::NOT_LOADED,
            None => Self::MISS,
        }
    }
}

/// The host's terrain and props.
pub trait HostGround: Send + Sync {
    /// Gives the first hit of each ray. `hits` come as misses. It is called on the thread that rebuilds.
    /// `mask` has the host's collision layers, and is zero for its default.
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]);

    /// False makes a layer that asks for this ground give a warning.
    fn is_present(&self) -> bool {
        true
    }
}

/// Splines that share a ground, open gaps in each other and land on each other.
pub struct Level {
    serial: u64,
    space: Space,
    ground: Option<Box<dyn HostGround>>,
    /// A rebuild takes a reference and lets go of the lock, so a change during one makes a copy.
    state: Mutex<Arc<State>>,
}

#[derive(Clone, Default)]
struct State {
    revision: u64,
    /// How many changes of the ground there have been.
    ground_revision: u64,
    /// The last of them, in our axes.
    ground_changes: VecDeque<Bounds>,
    /// Each spline's last, by its serial.
    layouts: BTreeMap<u64, Arc<Layout>>,
    /// Of those that have one, so that a rebuild need not look at the others.
    corridors: BTreeMap<u64, Arc<Corridor>>,
}

impl Level {
    pub fn new(world: &World, ground: Option<Box<dyn HostGround>>) -> Arc<Self> {
        Arc::new(Self { serial: next_serial(), space: world.space(), ground, state: Mutex::default() })
    }

    /// Rises whenever a spline may have become stale, or the cleared ground has changed.
    pub fn revision(&self) -> u64 {
        self.state.lock().revision
    }

    /// Says that the ground changed within `bounds`, in the world. `None` is everywhere.
    pub fn ground_changed(&self, bounds: Option<Bounds>) -> Result<()> {
        if bounds.is_some_and(|bounds| !bounds.min.cmple(bounds.max).all()) {
            return Err(Error::invalid("bounds", "min is above max, or one is NaN"));
        }
        let mut state = self.state.lock();
        let state = Arc::make_mut(&mut state);
        (state.revision, state.ground_revision) = (state.revision + 1, state.ground_revision + 1);
        match bounds {
            Some(bounds) => state.ground_changes.push_back(self.space.bounds_from_host(&bounds)),
            None => state.ground_changes.clear(),
        }
        if state.ground_changes.len() > MOST_GROUND_CHANGES {
            state.ground_changes.pop_front();
        }
        Ok(())
    }

    /// Whether each point of the world is in the corridor of a spline, as last rebuilt.
    pub fn cleared(&self, points: &[DVec3]) -> Result<Vec<bool>> {
        if let Some(index) = points.iter().position(|point| !point.is_finite()) {
            return Err(Error::invalid(
                format!("points[{index}]"),
                format!("expected numbers, found {}", points[index]),
            ));
        }
        let state = self.state.lock().clone();
        let is_cleared = |point| state.corridors.values().any(|corridor| corridor.clears(point));
        Ok(points.iter().map(|&point| is_cleared(self.space.position_from_host(point))).gather())
    }

    pub(crate) fn check_space(&self, world: &World) -> Result<()> {
        let differs = || Error::invalid("level", "its world has other axes or units than the spline's");
        if self.space == world.space() { Ok(()) } else { Err(differs()) }
    }

    /// Puts `layout` in the place of its spline's last. `None` takes the spline out.
    pub(crate) fn publish(&self, spline_serial: u64, layout: Option<&Arc<Layout>>) {
        let mut state = self.state.lock();
        let state = Arc::make_mut(&mut state);
        let old = put(&mut state.layouts, spline_serial, layout);
        put(&mut state.corridors, spline_serial, layout.and_then(|layout| layout.corridor.as_ref()));
        state.revision += u64::from(old.map(|old| old.content_serial) != layout.map(|new| new.content_serial));
    }
}

/// Returns what was there.
fn put<T>(map: &mut BTreeMap<u64, Arc<T>>, key: u64, value: Option<&Arc<T>>) -> Option<Arc<T>> {
    match value {
        Some(value) => map.insert(key, value.clone()),
        None => map.remove(&key),
    }
}
