// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether a spline forces one mode on all its layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SplineMode {
    #[default]
    /// Each layer has its own mode.
    PerLayer,
    /// Every layer is laid as rigid pieces.
    Line,
    /// Every layer is bent.
    Curve,
    /// Nothing is made, not even actors. Queries still work.
    SplineOnly,
}

impl Choice for SplineMode {
    const ALL: &[Self] = &[Self::PerLayer, Self::Line, Self::Curve, Self::SplineOnly];
    const WORDS: &[&str] = &["per_layer", "line", "curve", "spline_only"];
}

/// Which way is up along a spline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Orientation {
    #[default]
    /// The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop.
    Upright,
    /// The spline twists as little as it can, which suits cables and pipes.
    Transport,
}

impl Choice for Orientation {
    const ALL: &[Self] = &[Self::Upright, Self::Transport];
    const WORDS: &[&str] = &["upright", "transport"];
}

/// How roll and scale are blended from one point to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    #[default]
    /// Roll and scale follow Unreal's curves, which overshoot next to a change.
    Hermite,
    /// Roll and scale stay between their values at the points on either side.
    Monotone,
}

impl Choice for Blend {
    const ALL: &[Self] = &[Self::Hermite, Self::Monotone];
    const WORDS: &[&str] = &["hermite", "monotone"];
}

/// How lengths along a spline are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DistanceMode {
    #[default]
    /// Lengths are the true lengths along the curve.
    Exact,
    /// Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place.
    Unreal,
}

impl Choice for DistanceMode {
    const ALL: &[Self] = &[Self::Exact, Self::Unreal];
    const WORDS: &[&str] = &["exact", "unreal"];
}

/// The settings of a spline as a whole, in the host's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplineSettings {
    /// Joins the last point to the first, so that the spline is a loop.
    pub closed: bool,
    /// Lets each layer choose whether its pieces bend, or forces one mode on all layers.
    pub mode: SplineMode,
    /// Which way is up along the spline, before the points' roll.
    pub orientation: Orientation,
    /// How roll and scale are blended from one point to the next.
    pub blend: Blend,
    /// How lengths along the spline are measured.
    pub distance: DistanceMode,
    /// Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces.
    pub distance_scale: DVec3,
    /// The seed of the random values in all the spline's layers, lofts and rows.
    pub seed: u64,
    /// Where the spline is in the world. Cells, the ground and other splines need that, but results are still in the
    /// spline's own space.
    pub transform: Transform,
    /// The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.
    pub priority: i32,
    /// This spline can use the splines of a lower order as its ground.
    pub order: i32,
}

impl Default for SplineSettings {
    fn default() -> Self {
        Self {
            closed: false,
            mode: SplineMode::PerLayer,
            orientation: Orientation::Upright,
            blend: Blend::Monotone,
            distance: DistanceMode::Exact,
            distance_scale: DVec3::new(1.0, 1.0, 1.0),
            seed: 0,
            transform: Transform::default(),
            priority: 0,
            order: 0,
        }
    }
}

impl SplineSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check::vector("distance_scale", self.distance_scale, 10000.0)?;
        self.check_across()
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Shape.when(self.closed != old.closed),
            Affects::Shape.when(self.mode != old.mode),
            Affects::Shape.when(self.orientation != old.orientation),
            Affects::Shape.when(self.blend != old.blend),
            Affects::Shape.when(self.distance != old.distance),
            Affects::Shape.when(self.distance_scale != old.distance_scale),
            Affects::Shape.when(self.seed != old.seed),
            Affects::Placement.when(self.transform != old.transform),
            Affects::Placement.when(self.priority != old.priority),
            Affects::Placement.when(self.order != old.order),
        ])
    }
}
