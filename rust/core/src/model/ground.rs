//! The host's ground, which answers batches of downward rays.

use glam::DVec3;

use super::settings::Surfaces;
use crate::Space;
use crate::base::memory::{List, list};

/// In centimetres: how far a ray that missed is cast again. An engine's floats are coarse on a long ray, so a shorter one
/// comes first.
const FAR_REACHES: [f64; 2] = [1e5, 1e7];

/// Gives how far above and below its place a ray that missed is cast, in turn. Only a reach that has its default grows,
/// since one that the user set is meant as a limit.
pub(crate) fn longer_reaches([above, below]: [f64; 2], defaults: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let of_far =
        move |far| [(below == defaults[1]).then_some([above, far]), (above == defaults[0]).then_some([far, below])];
    FAR_REACHES.into_iter().filter(move |&far| far > defaults[0].min(defaults[1])).flat_map(of_far).flatten()
}

/// Casts a ray through each place of the world that reaches `reach` above and below it, and a longer one where that
/// misses. The hits are in our axes and units, and their distances count down from the places.
pub(crate) fn cast_down(
    ground: &dyn HostGround,
    (on, mask): (Surfaces, u32),
    (reach, defaults): ([f64; 2], [f64; 2]),
    places: &[DVec3],
    space: &Space,
) -> List<GroundHit> {
    let mut hits = list![GroundHit::MISS; places.len()];
    for [above, below] in [reach].into_iter().chain(longer_reaches(reach, defaults)) {
        let missing: List<_> = (0..places.len()).filter(|&place| hits[place] == GroundHit::MISS).collect();
        if missing.is_empty() || !on.asks_host() {
            break;
        }
        let ray = |&place: &usize| GroundRay {
            origin: space.position_to_host(places[place] + DVec3::Z * above),
            length: space.length_to_host(above + below),
        };
        let mut found = list![GroundHit::MISS; missing.len()];
        ground.trace(on, mask, &missing.iter().map(ray).collect::<List<_>>(), &mut found);
        for (place, hit) in missing.into_iter().zip(found) {
            let hit = hit.to_native(space, above + below);
            hits[place] = if hit.is_hit() { GroundHit::new(hit.distance - above, hit.normal) } else { hit };
        }
    }
    hits
}

/// Finds the top of the terrain, however far above or below each place that is. See [`cast_down`].
pub(crate) fn find_terrain(ground: &dyn HostGround, places: &[DVec3], space: &Space) -> List<GroundHit> {
    let reach = [FAR_REACHES[0]; 2];
    cast_down(ground, (Surfaces::default(), 0), (reach, reach), places, space)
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
    /// Gives the first hit of each ray. `hits` come as misses. It is called on the thread that asks for the
    /// rebuild, unless the ground [`Self::is_concurrent`].
    /// `mask` has the host's collision layers, and is zero for its default.
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]);

    /// False makes a layer that asks for this ground give a warning.
    fn is_present(&self) -> bool {
        true
    }

    /// True lets a level's rebuild call [`Self::trace`] from its jobs, on several threads at once.
    fn is_concurrent(&self) -> bool {
        false
    }
}
