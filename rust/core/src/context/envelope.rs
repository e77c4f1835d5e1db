//! The heights that a spline's lofts and bent layers take, from their settings alone.
//!
//! A corridor cannot ask the built surfaces, since those may land on the very splines that it cuts.

use crate::model::settings::{Rays, Seat, SplineMode, Style, Surfaces};

/// Heights are in the world's centimetres, each as its lowest and its highest.
#[derive(Default)]
pub(super) struct Envelope {
    /// These count from the path.
    pub aloft: [f64; 2],
    /// These count from the ground.
    pub grounded: [f64; 2],
    /// These are the rays of the first surface that lands on the host's ground.
    pub rays: Option<Rays>,
    /// Says whether some surface follows the ground down, and whether some follows it up.
    pub follows: [bool; 2],
}

impl Envelope {
    pub(super) fn of(style: &Style) -> Self {
        let (mut envelope, settings) = (Self::default(), &style.settings);
        let scale = settings.transform.scale.z;
        if settings.mode == SplineMode::SplineOnly {
            return envelope;
        }
        for loft in style.lofts.iter() {
            // Piers and shoulders reach down to the ground, and leave the way under a bridge open.
            let is_seated = |group: &str| loft.groups.iter().any(|own| own.name == group && own.seat != Seat::Spline);
            let points = loft.profile.iter().filter(|point| !is_seated(&point.group));
            let heights = points.map(|point| (loft.offset.y + point.position.y * loft.scale.y) * scale);
            let ground = &loft.ground;
            envelope.add(heights, ground.rays, [ground.follow_hollows, ground.follow_hills || ground.road]);
        }
        for layer in style.layers.iter().filter(|layer| layer.is_bent(settings.mode) && layer.link.is_none()) {
            let heights = layer.meshes().take(1).flat_map(|mesh| [mesh.bounds.min.z, mesh.bounds.max.z]);
            let heights = heights.map(|height| (layer.offset.z + height * layer.scale.z) * scale);
            envelope.add(heights, layer.ground.unwrap_or_default().rays, [layer.ground.is_some(); 2]);
        }
        envelope
    }

    fn add(&mut self, heights: impl Iterator<Item = f64>, rays: Rays, follows: [bool; 2]) {
        let lands = follows.contains(&true) && rays.on.asks_host();
        for height in heights {
            let [low, high] = if lands { &mut self.grounded } else { &mut self.aloft };
            (*low, *high) = (low.min(height), high.max(height));
            if lands {
                self.rays.get_or_insert(Rays { on: Surfaces { layers: false, splines: false, ..rays.on }, ..rays });
                self.follows = [0, 1].map(|way| self.follows[way] || follows[way]);
            }
        }
    }
}
