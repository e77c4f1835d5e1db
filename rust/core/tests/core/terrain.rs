//! A host's ground with a closed form, and levels of several splines.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use crate::support::*;

type Height = Box<dyn Fn(f64, f64) -> f64 + Send>;

/// A height that is NaN is not loaded.
#[derive(Clone)]
pub struct Terrain {
    height: Arc<Mutex<Height>>,
    /// Calls, and rays.
    counts: Arc<[AtomicUsize; 2]>,
}

impl Terrain {
    pub fn new(height: impl Fn(f64, f64) -> f64 + Send + 'static) -> Self {
        Self { height: Arc::new(Mutex::new(Box::new(height))), counts: Arc::default() }
    }

    pub fn reshape(&self, height: impl Fn(f64, f64) -> f64 + Send + 'static) {
        *self.height.lock() = Box::new(height);
    }

    /// The calls and the rays since it was last asked.
    pub fn take_counts(&self) -> [usize; 2] {
        self.counts.each_ref().map(|count| count.swap(0, Ordering::Relaxed))
    }

    pub fn level(&self) -> Arc<Level> {
        Level::new(&World::default(), Some(Box::new(self.clone())))
    }
}

impl HostGround for Terrain {
    fn trace(&self, _: Surfaces, _: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        self.counts[0].fetch_add(1, Ordering::Relaxed);
        self.counts[1].fetch_add(rays.len(), Ordering::Relaxed);
        let height = self.height.lock();
        for (&GroundRay { origin: DVec3 { x, y, z }, length }, hit) in rays.iter().zip(hits) {
            let distance = z - height(x, y);
            let normal = dvec3(height(x - 0.5, y) - height(x + 0.5, y), height(x, y - 0.5) - height(x, y + 0.5), 1.0);
            if distance.is_nan() {
                *hit = GroundHit::NOT_LOADED;
            } else if (0.0..=length).contains(&distance) {
                *hit = GroundHit::new(distance, normal);
            }
        }
    }

    fn is_concurrent(&self) -> bool {
        true
    }
}

pub fn hills(x: f64, y: f64) -> f64 {
    120.0 * libm::sin(x / 700.0) + 80.0 * libm::cos(y / 500.0) - 200.0
}

impl Scene {
    pub fn spline_in(&self, level: &Arc<Level>) -> Spline {
        let mut spline = self.spline();
        spline.set_level(Some(level.clone())).unwrap();
        spline
    }

    pub fn build_on(&self, terrain: &Terrain) -> Arc<Layout> {
        rebuild(&mut self.spline_in(&terrain.level()))
    }
}

/// Rebuilds the stale splines until there is none. Returns how many rebuilds that took.
pub fn settle(splines: &mut [Spline]) -> usize {
    let mut count = 0;
    while let Some(stale) = splines.iter_mut().find(|spline| spline.is_stale()) {
        rebuild(stale);
        count += 1;
        assert!(count < 100, "the level does not settle");
    }
    count
}
