//! The alignment: the points that a path is fitted to, once its attachments, its style's steps and `follow_ground` have
//! changed them.
//!
//! The spline keeps the points that the host gave, so a change of style or of the ground starts from those again.

mod attach;
mod follow;
mod grade;

pub(crate) use attach::Anchor;
pub(crate) use follow::Meeting;

use crate::base::memory::{List, copy_of};
use crate::base::warning::Warnings;
use crate::curve::path::{Incoming, Points};
use crate::curve::shape::{Shape, Step, check_invertible};
use crate::model::settings::Style;
use crate::{Error, HostGround, Result, Source, Space, WarningCode, WorldSettings};

/// A warning, with the path to the setting that it is about.
struct Note {
    code: WarningCode,
    key: String,
    message: String,
}

/// What a path takes from other splines.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Ties {
    /// These are for its start and its end. The inner `None` is an attachment whose place is missing.
    pub anchors: [Option<Option<Anchor>>; 2],
    pub meetings: List<Meeting>,
}

#[derive(Default)]
pub(crate) struct Alignment {
    pub points: Points,
    /// The points were made with these.
    pub ties: Ties,
    notes: List<Note>,
}

impl Alignment {
    /// Works the points out anew. Only those that differ from the last time count as edited.
    pub(crate) fn update(
        &mut self,
        given: &Points,
        (style, steps, ties): (&Style, &[Step], &Ties),
        ground: Option<&dyn HostGround>,
        world: &WorldSettings,
        incoming: &mut Incoming,
    ) -> Result<()> {
        let settings = &style.settings;
        let mut shape = Shape { points: copy_of(given.list()), closed: settings.closed, transform: settings.transform };
        let mut notes = List::new();
        for (end, anchor) in ties.anchors.iter().enumerate().filter(|_| given.list().len() > 1) {
            let key = ["start_on", "end_on"][end];
            match anchor {
                Some(_) if settings.closed => return Err(Error::invalid(key, "a closed spline has no end to attach")),
                Some(Some(anchor)) => check_invertible(&settings.transform).map(|()| anchor.hold(&mut shape, end))?,
                Some(None) => {
                    let message =
                        format!("`{key}` names a spline or a point that is not there, so the end stays where it is");
                    notes.push(Note { code: WarningCode::AttachmentMissing, key: key.to_owned(), message });
                }
                None => {}
            }
        }
        if shape.points.len() > 1 {
            notes.extend(shape.run_native(steps, world, ground)?.into_iter().map(|warning| Note {
                code: warning.code,
                key: format!("steps[{}]", warning.step),
                message: warning.message,
            }));
        }
        if let Some(following) = style.land.follow_ground.filter(|_| shape.points.len() > 1) {
            let outcome =
                follow::follow_ground(&mut shape, (&following, &ties.meetings), settings.blend, ground, world);
            let warning = outcome.map_err(|error| match error.field.as_str() {
                "" | "max_slope" => error.within("follow_ground"),
                _ => error,
            })?;
            notes.extend(warning.map(|(code, message)| Note { code, key: "follow_ground".to_owned(), message }));
        }

        self.points.edit(0..self.points.list().len(), shape.points.into_iter().map(Ok), &Space::NATIVE, incoming)?;
        (self.notes, self.ties) = (notes, ties.clone());
        Ok(())
    }

    pub(crate) fn warn(&self, warnings: &mut Warnings) {
        for Note { code, key, message } in &self.notes {
            warnings.push_at(*code, Source::Spline, "", key, format_args!("{message}"));
        }
    }
}
