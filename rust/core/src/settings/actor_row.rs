use glam::DVec3;

use super::{DEFAULT_MAX_PIECES, Drive, Ground, Handle, Range, Rotation, Sections, check};
use crate::Result;
use crate::limits::{MAX_SCALE, MAX_TWIST};

/// Whole actors of one class, such as lamps or triggers, at even steps.
#[derive(Clone, Debug, PartialEq)]
pub struct ActorRow {
    /// Unique among the spline's rows. Zero takes the row's place in the list, counted from 1.
    pub id: u64,
    pub name: String,
    pub notes: String,
    /// A row without a class is ignored.
    pub class: Handle,
    pub sections: Sections,
    /// Zero gives one actor, at the start.
    pub step: f64,
    /// Each step is longer or shorter by up to this.
    pub step_jitter: f64,
    /// Each section's first actor stands later by up to this.
    pub start_jitter: f64,
    /// Along the spline, along the level right axis, and straight up.
    pub offset: DVec3,
    pub rotation: Rotation,
    pub scale: DVec3,
    pub scale_multiplier: f64,
    pub vertical_align: bool,
    /// Whole turns over the spline's length.
    pub twist: f64,
    pub hidden: Vec<Range>,
    pub drives: Vec<Drive>,
    pub ground: Option<Ground>,
    /// For the jitter, and for each actor's own seed.
    pub seed: u64,
    pub max_pieces: u32,
}

impl Default for ActorRow {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            notes: String::new(),
            class: 0,
            sections: Sections::default(),
            step: 0.0,
            step_jitter: 0.0,
            start_jitter: 0.0,
            offset: DVec3::ZERO,
            rotation: Rotation::default(),
            scale: DVec3::ONE,
            scale_multiplier: 1.0,
            vertical_align: false,
            twist: 0.0,
            hidden: Vec::new(),
            drives: Vec::new(),
            ground: None,
            seed: 0,
            max_pieces: DEFAULT_MAX_PIECES,
        }
    }
}

impl ActorRow {
    pub(crate) fn check(&self) -> Result<()> {
        self.sections.check()?;
        check::length("step", self.step)?;
        check::extent("step_jitter", self.step_jitter)?;
        check::extent("start_jitter", self.start_jitter)?;
        Drive::check_list(&self.drives)?;
        Ground::check(self.ground.as_ref())?;
        check::position("offset", self.offset)?;
        self.rotation.check()?;
        check::scale("scale", self.scale)?;
        check::between("scale_multiplier", self.scale_multiplier, -MAX_SCALE, MAX_SCALE)?;
        check::between("twist", self.twist, -MAX_TWIST, MAX_TWIST)?;
        Range::check_list("hidden", &self.hidden)
    }
}
