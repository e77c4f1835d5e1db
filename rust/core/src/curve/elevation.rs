//! How high a path runs above the base ground, for the zones that find bridges and tunnels.

use super::Curve;
use super::path::{Side, Stretch, to_distance};
use crate::base::memory::List;
use crate::model::ground::find_terrain;
use crate::model::settings::Zone;
use crate::{GroundHit, HostGround, Result};

/// In centimetres: how often the ground is felt.
pub(super) const ELEVATION_STEP: f64 = 200.0;
/// About what one ray takes of the memory budget.
const RAY_BYTES: u64 = 192;

#[derive(Default)]
pub(crate) struct Elevation {
    /// Each span that has some length has its own even steps, from end to end. NaN is where there is no ground.
    heights: List<f64>,
    /// This has where each span's heights start, and then their end.
    starts: List<usize>,
    pub(super) fault: Option<Fault>,
}

/// Why some of the path has no elevation. Each distance is that of the first such place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    NoGround,
    NotLoaded(f64),
    Missed(f64),
}

impl Elevation {
    /// It is empty unless one of the zones asks for it.
    pub(crate) fn new(curve: &Curve, zones: &[Zone], ground: Option<&dyn HostGround>) -> Result<Self> {
        if !zones.iter().any(|zone| zone.rule.reads_ground()) {
            return Ok(Self::default());
        }
        let Some(ground) = ground else { return Ok(Self { fault: Some(Fault::NoGround), ..Self::default() }) };
        let (path, mut start) = (&curve.path, 0);
        let rays = (to_distance(path.length()) / ELEVATION_STEP) as u64 + 2 * path.spans.len() as u64;
        curve.world.afford(rays * RAY_BYTES, "finding the path's height above the ground", "shorten it")?;

        let (mut places, mut distances, mut starts) = (List::new(), List::new(), List::new());
        for span in path.spans.iter() {
            starts.push(places.len());
            let stretch = Stretch::new(path, start, span.length());
            let steps = (stretch.length / ELEVATION_STEP).ceil() as u32;
            for along in
                (0..=steps).filter(|_| steps > 0).map(|step| stretch.length * f64::from(step) / f64::from(steps))
            {
                places.push(curve.settings.transform.apply(stretch.position(along, Side::Leaving)));
                distances.push(to_distance(start) + along);
            }
            start += span.length();
        }
        starts.push(places.len());

        let hits = find_terrain(ground, &places, &curve.world.space);

        let not_loaded = hits.iter().position(GroundHit::is_not_loaded).map(|ray| Fault::NotLoaded(distances[ray]));
        let fault = not_loaded.or_else(|| Some(Fault::Missed(distances[hits.iter().position(|hit| !hit.is_hit())?])));
        let heights = hits.iter().map(|hit| if hit.is_hit() { hit.distance } else { f64::NAN }).collect();
        Ok(Self { heights, starts, fault })
    }

    /// Gives the height above the ground at a share of a span's length, unless there is no ground there.
    pub(super) fn at(&self, span: usize, share: f64) -> Option<f64> {
        let heights = &self.heights[*self.starts.get(span)?..self.starts[span + 1]];
        let along = share * (heights.len() - 1) as f64;
        let step = (along as usize).min(heights.len() - 2);
        Some(heights[step] + (heights[step + 1] - heights[step]) * (along - step as f64)).filter(|it| it.is_finite())
    }
}
