use std::sync::Arc;

use super::{ActorRow, Channel, Clearing, Layer, Loft, Override, SplineSettings, Zone};

/// All of a spline but its points, after the checks. A clone shares the lists, which may be large.
#[derive(Clone, Default)]
pub(crate) struct Style {
    /// In our axes.
    pub settings: SplineSettings,
    /// A loft's recipe holds it too.
    pub lofts: Arc<Vec<Arc<Loft>>>,
    /// Splines that share their recipes share this too, since a layer is large.
    pub layers: Arc<Vec<Layer>>,
    pub rows: Arc<Vec<ActorRow>>,
    pub zones: Arc<Vec<Zone>>,
    /// These zones may be named without a warning, although the spline lacks them.
    pub optional_zones: Arc<Vec<String>>,
    pub channels: Arc<Vec<Channel>>,
    pub overrides: Arc<Vec<Override>>,
    pub clearing: Clearing,
}
