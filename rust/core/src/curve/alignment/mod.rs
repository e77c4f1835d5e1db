//! The alignment: the points that a path is fitted to, once its style's steps and `follow_ground` have changed them.
//!
//! The spline keeps the points that the host gave, so a change of style or of the ground starts from those again.

mod follow;
mod grade;

use crate::base::memory::{List, copy_of};
use crate::base::warning::Warnings;
use crate::curve::path::{Incoming, Points};
use crate::curve::shape::{Shape, Step};
use crate::model::settings::Style;
use crate::{HostGround, Result, Source, Space, WarningCode, WorldSettings};

/// A warning, with the path to the setting that it is about.
struct Note {
    code: WarningCode,
    key: String,
    message: String,
}

#[derive(Default)]
pub(crate) struct Alignment {
    pub points: Points,
    notes: List<Note>,
}

impl Alignment {
    /// Works the points out anew. Only those that differ from the last time count as edited.
    pub(crate) fn update(
        &mut self,
        given: &Points,
        (style, steps): (&Style, &[Step]),
        ground: Option<&dyn HostGround>,
        world: &WorldSettings,
        incoming: &mut Incoming,
    ) -> Result<()> {
        let settings = &style.settings;
        let mut shape = Shape { points: copy_of(given.list()), closed: settings.closed, transform: settings.transform };
        let mut notes = List::new();
        if shape.points.len() > 1 {
            notes.extend(shape.run_native(steps, world, ground)?.into_iter().map(|warning| Note {
                code: warning.code,
                key: format!("steps[{}]", warning.step),
                message: warning.message,
            }));
        }
        if let Some(following) = style.land.follow_ground.filter(|_| shape.points.len() > 1) {
            let outcome = follow::follow_ground(&mut shape, &following, settings.blend, ground, world);
            let warning = outcome.map_err(|error| match error.field.as_str() {
                "" | "max_slope" => error.within("follow_ground"),
                _ => error,
            })?;
            notes.extend(warning.map(|(code, message)| Note { code, key: "follow_ground".to_owned(), message }));
        }

        self.points.edit(0..self.points.list().len(), shape.points.into_iter().map(Ok), &Space::NATIVE, incoming)?;
        self.notes = notes;
        Ok(())
    }

    pub(crate) fn warn(&self, warnings: &mut Warnings) {
        for Note { code, key, message } in &self.notes {
            warnings.push_at(*code, Source::Spline, "", key, format_args!("{message}"));
        }
    }
}
