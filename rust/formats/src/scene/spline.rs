//! `[[splines]]`: a spline's settings and points, and its own style on top of its presets'.

use std::sync::Arc;

use splinelay_core::settings::{Override, Point, SplineSettings};
use splinelay_core::{Attachment, Level, Quoted, Spline, World};

use super::assets::SceneNames;

use crate::diagnostic::Result;
use crate::preset::items::{Targets, piece_override};

use crate::preset::origins::Origins;
use crate::preset::stack::Stack;
use crate::preset::{Disabled, Style};
use crate::scene_file::{Placement, default_name};

/// A spline as written, which still knows where each setting came from.
pub struct SplineDef<'a> {
    pub name: String,
    pub settings: SplineSettings,
    pub points: Vec<Point>,
    pub style: Style,
    pub optional_zones: Vec<String>,
    pub overrides: Vec<Override>,
    /// Each has the other spline's index in the place of its id.
    pub attachments: [Option<Attachment>; 2],
    pub(crate) origins: Origins<'a>,
}

/// A spline's own style on top of its presets', which waits for the spline's final points.
pub(super) struct Styled<'a> {
    pub style: Style,
    optional_zones: Vec<String>,
    overrides: Vec<Override>,
    origins: Origins<'a>,
}

impl<'a> Styled<'a> {
    /// `stack` has the presets' roots, and on top of them the spline's own table.
    pub fn read(stack: Stack<'a>, names: &mut SceneNames) -> Result<Self> {
        let steps = stack.tables().rev().skip(1).find_map(|preset| preset.member("shape"));
        let optional_zones = stack.presets_zone_names();
        let (mut style, origins) = Style::read(stack, steps, Disabled::LeftOut, names)?;

        style.lofts.iter_mut().for_each(|loft| names.assets.dress(loft));
        style.fills.iter_mut().for_each(|fill| names.assets.dress_fill(fill));
        let targets = Targets::new(&style);
        let overrides = origins.overrides.iter().map(|stack| piece_override(stack.top(), &targets, names));
        let overrides = overrides.collect::<Result<_>>()?;
        Ok(Self { style, optional_zones, overrides, origins })
    }
}

impl<'a> SplineDef<'a> {
    pub(super) fn new((placement, styled): (Placement, Styled<'a>)) -> Self {
        let Placement { name, settings, points, attachments } = placement;
        let Styled { style, optional_zones, overrides, origins } = styled;
        Self { name, settings, points, style, optional_zones, overrides, attachments, origins }
    }

    /// Puts the spline's name before a message about a `key` of the land or of a preset's steps. A preset that many
    /// splines share may have that key, and the message would not say which of them is meant.
    pub(super) fn naming(&self, key: &str, message: &str) -> String {
        let is_shared =
            ["terrain", "follow_ground", "steps", "road", "fills"].iter().any(|start| key.starts_with(start));
        if is_shared { format!("spline {}: {message}", Quoted(&self.name)) } else { message.to_owned() }
    }

    /// Gives a spline with all of this set, which is not built yet.
    pub fn to_spline(&self, level: &Arc<Level>, world: &World) -> splinelay_core::Result<Spline> {
        let mut spline = Spline::new(world);
        spline.set_settings(self.settings)?;
        spline.set_points(&self.points)?;
        // A name that follows the order of the splines would give their junctions other ids in another order.
        spline.set_name(if self.name == default_name(self.settings.order as usize) { "" } else { &self.name });
        self.style.give_to(&mut spline)?;
        spline.set_optional_zones(self.optional_zones.clone())?;
        spline.set_overrides(self.overrides.clone())?;
        spline.set_level(Some(level.clone()))?;
        Ok(spline)
    }
}
