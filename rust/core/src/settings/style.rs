use super::{ActorRow, Channel, Clearing, Layer, Loft, Override, SplineSettings, Zone};

/// All of a spline but its points, after the checks.
#[derive(Clone, Default)]
pub(crate) struct Style {
    /// In our axes.
    pub settings: SplineSettings,
    pub lofts: Vec<Loft>,
    /// Splines that share their recipes share this too, since a layer is large.
    pub layers: std::sync::Arc<Vec<Layer>>,
    pub rows: Vec<ActorRow>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
    pub overrides: Vec<Override>,
    pub clearing: Clearing,
}
