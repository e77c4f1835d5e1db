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
    /// It never banks by itself, and turns over only through a steep stretch.
    Upright,
    /// It twists as little as it can, for cables and pipes.
    Transport,
}

impl Choice for Orientation {
    const ALL: &[Self] = &[Self::Upright, Self::Transport];
    const WORDS: &[&str] = &["upright", "transport"];
}

/// How the points' roll and scale are blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    #[default]
    /// They follow Unreal's curves, which overshoot next to a change.
    Hermite,
    /// They never leave the values of the points on either side.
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
    /// They are true arc lengths.
    Exact,
    /// They follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place.
    Unreal,
}

impl Choice for DistanceMode {
    const ALL: &[Self] = &[Self::Exact, Self::Unreal];
    const WORDS: &[&str] = &["exact", "unreal"];
}

/// What holds for a spline as a whole, in the host's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SplineSettings {
    /// Adds a span from the last point to the first.
    pub closed: bool,
    /// Leaves the mode to each layer, or forces one on all.
    pub mode: SplineMode,
    /// Which way is up along the spline, before the points' roll.
    pub orientation: Orientation,
    /// How the points' roll and scale are blended.
    pub blend: Blend,
    /// How lengths along the spline are measured.
    pub distance: DistanceMode,
    /// Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces.
    pub distance_scale: DVec3,
    /// Another seed gives other draws in every layer, loft and row.
    pub seed: u64,
    /// Where the spline is in the world, for cells, the ground and other splines. Results stay local to it.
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
