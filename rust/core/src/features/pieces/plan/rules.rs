//! The part of a compiled layer that decides where its pieces go.

use glam::{DVec2, DVec3};

use super::custom::Custom;
use super::stepping::Stepping;
use super::variants::Variants;
use super::{Drape, Draw, Draws, PieceKind, Restarts, SectionEnd, SectionPlan};
use crate::Transform;
use crate::base::memory::List;
use crate::curve::Drives;
use crate::curve::path::{PointUse, Ticks, to_ticks};
use crate::model::settings::{Ground, Interval, Range, Role, Sections, ZoneFilter};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cells {
    pub size: f64,
    pub spline_to_world: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Linking {
    /// The key of the earlier layer's compiled layer.
    pub source: u64,
    pub socket: DVec3,
    pub sag: f64,
    pub sag_jitter: f64,
    /// The world's, local to the spline.
    pub up: DVec3,
}

/// All that the pieces depend on, but for overrides. Which meshes and materials they get is left out, so that
/// changing one moves nothing.
#[derive(Debug, PartialEq)]
pub(crate) struct Rules {
    pub sections: Sections,
    pub restarts: Restarts,
    pub stepping: Stepping,
    pub variants: Variants,
    pub max_pieces: u32,
    /// By the number of their rule: 0 hides, and the material rules follow.
    pub ranges: List<(List<Range>, ZoneFilter)>,
    /// The layer's own, right and up: its offset curve.
    pub offset: DVec2,
    /// How far from the path a mitre must reach.
    pub girth: f64,
    /// See [`crate::curve::path::MITRE_LIMIT`].
    pub mitre_limit: f64,
    pub uses: PointUse,
    pub vertical_align: bool,
    /// The world's up, local to the spline, if bent pieces keep their verticals along it.
    pub plumb: Option<DVec3>,
    pub twist: f64,
    pub seed: u64,
    pub drives: Drives,
    pub custom: List<Custom>,
    pub ground: Option<Ground>,
    pub drape: Option<Drape>,
    pub link: Option<Linking>,
    pub cells: Option<Cells>,
}

impl Rules {
    /// Whether a section's pieces depend on nothing but its own spans and those beside it.
    pub(crate) fn is_local(&self) -> bool {
        let Sections { start_padding, end_padding, .. } = self.sections;
        self.ranges.iter().all(|(ranges, zones)| ranges.is_empty() && zones.is_everywhere())
            && (self.twist, start_padding, end_padding) == (0.0, 0.0, 0.0)
            && self.custom.iter().all(|custom| matches!(custom, Custom::Drawn(_)))
            && self.drives.is_empty()
            && self.restarts.step.is_none()
            && self.ground.is_none()
            && self.link.is_none()
    }

    pub(crate) fn needs_table(&self) -> bool {
        self.stepping.even.is_none() || self.ground.is_some()
    }

    /// The words that each piece has beside its transform.
    pub(crate) fn extra_words(&self) -> usize {
        if self.stepping.kind == PieceKind::Actor { 1 } else { self.custom.len() }
    }

    /// The role of the piece at a section's start (0) or end (1), if it has one.
    #[inline]
    pub(crate) fn cap_role(&self, plan: &SectionPlan, end: usize) -> Option<Role> {
        if self.variants.len() == 1 && self.variants[0].role == Role::Ordinary {
            return None;
        }
        let role = match (plan.edges[end], end) {
            (SectionEnd::Open, 0) => Role::First,
            (SectionEnd::Open, _) => Role::Last,
            (SectionEnd::Restart, 0) => Role::Corner,
            _ => return None,
        };
        (plan.ticks() > 0 && self.link.is_none() && self.variants.has(role)).then_some(role)
    }

    /// What first, last and corner pieces, corridors and a random start take from each end of a section.
    pub(crate) fn rooms(&self, plan: &SectionPlan) -> [Ticks; 2] {
        let [start, end] = [(0, Role::First), (1, Role::Last)].map(|(end, open)| match plan.edges[end] {
            SectionEnd::Open => self.variants.room(open),
            SectionEnd::Restart => self.variants.room(Role::Corner) * 0.5,
            SectionEnd::Seam | SectionEnd::Smooth => 0.0,
        });
        let late =
            Draws::new(self.seed, plan.anchor).value(0, Draw::Start, Interval::new(0.0, self.stepping.start_jitter));
        let clearance = self.stepping.clearance(plan);
        [start.max(clearance[0]) + late, end.max(clearance[1])].map(to_ticks)
    }
}
