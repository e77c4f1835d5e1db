//! The warnings that are read off a finished path or track.

use super::{Layout, Track};
use crate::hash::IdMap;
use crate::path::to_distance;
use crate::settings::{Override, Role};
use crate::site::Misses;
use crate::warning::Warnings;
use crate::{Quoted, Source, WarningCode};

/// Of one kind in one layer. More would bury the other warnings.
const MOST_GAPS: usize = 20;
/// In centimetres. A loft that the ground moves by less still has its layers near enough.
const MOST_LIFT: f64 = 50.0;

impl Layout {
    pub(super) fn warn_of_path(&self, warnings: &mut Warnings) {
        if self.path.length() == 0 {
            let message = format_args!("the spline has fewer than two points, or no length, so nothing is made");
            warnings.push(WarningCode::EmptySpline, Source::Spline, "", message);
        } else if let Some((index, _, before)) = self.path.spans.find(|sum| sum.reversing, 0) {
            let (metres, count) = (to_distance(before.length) / 100.0, self.path.spans.total().reversing);
            let spans = if count == 1 { "span" } else { "spans" };
            let message = format_args!(
                "automatic tangents make the path double back in {count} {spans}, from point {index} at {metres:.1} m; \
                 make the points there `smooth`, or space them evenly"
            );
            warnings.push(WarningCode::PathReverses, Source::Spline, "", message);
        }
    }

    /// Warns of pieces that stay on the spline while the ground carries a loft away from it.
    pub(super) fn warn_of_lifts(&self, warnings: &mut Warnings) {
        let lift =
            || self.lofts.iter().filter(|loft| loft.visible).map(|loft| loft.greatest_lift()).fold(0.0, f64::max);
        let is_aloft = |track: &&Track| track.recipe.rules.ground.is_none() && track.recipe.rules.link.is_none();
        let Some(Track { recipe, .. }) = self.tracks.iter().find(is_aloft) else { return };
        if let lift @ MOST_LIFT.. = lift() {
            let message = format_args!(
                "it stays on the spline, while the ground moves a loft by up to {:.1} m; land it on the loft with \
                 `ground.on = \"layers\"`, or give the path itself its heights, as the shape step `ground` does and \
                 `follow_ground` will",
                lift / 100.0
            );
            warnings.push(WarningCode::LeftBehind, recipe.source, &recipe.name, message);
        }
    }

    pub(super) fn warn_of_sections(&self, Track { recipe, sections, .. }: &Track, warnings: &mut Warnings) {
        let (mut gaps, mut misses) = (0, Misses::default());
        for number in 0..sections.total().troubled {
            let Some((_, section, before)) = sections.find(|sum| sum.troubled, number) else { break };
            let Some(table) = &section.pieces.table else { continue };
            let start = section.plan.start(self.path.spans.before(before.spans).length) + section.plan.lead();
            let along = |distance: f64| (to_distance(start) + distance) % (to_distance(self.path.length()) + 0.01);
            if let Some([at, length]) = table.open_gap {
                gaps += 1;
                if gaps <= MOST_GAPS {
                    let message =
                        format_args!("no filler covers the gap of {length:.1} cm at {:.2} m", along(at) / 100.0);
                    warnings.push(WarningCode::GapNotFilled, recipe.source, &recipe.name, message);
                }
            }
            misses.add(table.misses, along);
        }
        misses.warn(recipe.source, &recipe.name, warnings);
        if gaps > MOST_GAPS {
            let message = format_args!("no filler covers {} more gaps", gaps - MOST_GAPS);
            warnings.push(WarningCode::GapNotFilled, recipe.source, &recipe.name, message);
        }
    }

    /// `strays` are the indices of the overrides whose layer or row is gone, or makes nothing.
    pub(super) fn warn_of_overrides(&self, overrides: &[Override], strays: &[usize], warnings: &mut Warnings) {
        for &index in strays {
            let key = overrides[index].key;
            let noun = if key.is_actor { "actor row" } else { "layer" };
            let message = format_args!("it is kept, but no {noun} with the id {} makes any pieces", key.layer);
            warnings.push(WarningCode::OrphanedOverride, Source::Override(index), "", message);
        }
        for Track { recipe, sections, .. } in self.tracks.iter().filter(|track| !track.recipe.tweaks.list.is_empty()) {
            for &(index, reason) in &recipe.tweaks.ignored {
                warnings.push(WarningCode::SettingIgnored, Source::Override(index), "", format_args!("{reason}"));
            }
            let by_anchor: IdMap<usize> = sections.iter().map(|section| section.plan.anchor).zip(0..).collect();
            for tweak in &recipe.tweaks.list {
                let section =
                    by_anchor.get(&tweak.section).map(|&index| (sections.get(index), sections.before(index).spans));
                if section.is_some_and(|(section, first_span)| self.planned(recipe, section, first_span).has(tweak)) {
                    continue;
                }
                let owner = match (recipe.source.noun_and_index().unwrap_or_default(), &recipe.name) {
                    ((noun, index), name) if name.is_empty() => format!("{noun} {index}"),
                    ((noun, _), name) => format!("{noun} {}", Quoted(name)),
                };
                let piece = match tweak.role {
                    Role::Ordinary => format!("piece {}", tweak.ordinal),
                    Role::First => "first piece".into(),
                    Role::Last => "last piece".into(),
                    Role::Corner => "corner piece".into(),
                    Role::Filler => "filler".into(),
                };
                let message = format_args!("it is kept, but {owner} has no {piece} in section {}", tweak.section);
                warnings.push(WarningCode::OrphanedOverride, Source::Override(tweak.index), "", message);
            }
        }
    }
}
