//! Where along the path a loft is hidden, and which materials it has there.

use std::ops::Range;

use crate::base::hash::hash;
use crate::base::memory::List;
use crate::base::warning::Warnings;
use crate::context::BuildContext;
use crate::curve::path::Ticks;
use crate::model::settings::{Handle, Loft, ZoneFilter};
use crate::{Quoted, Result, Source, WarningCode};

const HIDDEN: usize = 0;

/// What holds from one place to where the next starts.
pub(super) struct LoftLook {
    pub from: Ticks,
    /// A hash of which rules apply, whatever their materials.
    pub rules: u64,
    pub is_hidden: bool,
    /// Where its materials are in the track's list, by slot.
    pub materials: Range<usize>,
}

/// The working memory for finding looks.
#[derive(Default)]
pub(super) struct LookSorter {
    /// Each is a place, a rule, and 1 or -1 as one of that rule's ranges starts or ends there.
    events: List<(Ticks, usize, i32)>,
    /// For each rule, how many of its ranges hold the place that the walk has come to.
    depths: List<i32>,
    /// The rules with some depth, in order.
    active: List<usize>,
}

impl LookSorter {
    /// Fills the empty `looks` and their `materials`. They come in order, and the first is from before the start.
    pub(super) fn find(
        &mut self,
        loft: &Loft,
        context: BuildContext,
        source: Source,
        warnings: &mut Warnings,
        looks: &mut List<LoftLook>,
        materials: &mut List<Handle>,
    ) -> Result<()> {
        let Self { events, depths, active } = self;
        let everywhere = ZoneFilter::default();
        let all_slots = loft.material_ranges.iter().map(|rule| (&rule.ranges, &rule.zones));
        let one_slot = loft.slot_materials.iter().map(|rule| (&rule.ranges, &rule.zones));
        events.clear();
        let rules = [(&loft.hidden, &everywhere)].into_iter().chain(all_slots).chain(one_slot);
        for (rule, (ranges, zones)) in rules.enumerate() {
            let missing = |point| warnings.range_is_off(source, &loft.name, point);
            context.curve.cover(ranges, zones, missing, |from, to| events.extend([(from, rule, 1), (to, rule, -1)]));
        }
        for rule in loft.slot_materials.iter().filter(|rule| loft.slot_of(&rule.slot).is_none()) {
            let message = format_args!("the loft has no group named {}, so that rule does nothing", Quoted(&rule.slot));
            warnings.push(WarningCode::UnknownSlot, source, &loft.name, message);
        }
        let bytes = events.len() * (size_of::<LoftLook>() + (loft.groups.len() + 1) * size_of::<Handle>());
        context.curve.world.afford(bytes as u64, "a loft's material rules", "use fewer ranges")?;
        events.sort_unstable();

        active.clear();
        depths.clear();
        depths.resize(1 + loft.material_ranges.len() + loft.slot_materials.len(), 0);
        looks.push(look(loft, Ticks::MIN, active, materials));
        for together in events.chunk_by(|a, b| a.0 == b.0) {
            for &(_, rule, step) in together {
                depths[rule] += step;
                match (active.binary_search(&rule), depths[rule] != 0) {
                    (Ok(index), false) => _ = active.remove(index),
                    (Err(index), true) => active.insert(index, rule),
                    _ => {}
                }
            }
            if looks.last().is_some_and(|last| last.rules != hash_of(active)) {
                looks.push(look(loft, together[0].0, active, materials));
            }
        }
        Ok(())
    }
}

fn hash_of(rules: &[usize]) -> u64 {
    hash(rules.iter().map(|&rule| rule as u64))
}

/// Makes the look of some rules, and adds its materials to `all`.
fn look(loft: &Loft, from: Ticks, rules: &[usize], all: &mut List<Handle>) -> LoftLook {
    let given = |material: Handle| Some(material).filter(|&material| material != 0);
    let own = |slot: usize| slot.checked_sub(1).and_then(|i| given(loft.groups[i].material)).unwrap_or(loft.material);
    let lists = rules.iter().filter_map(|rule| loft.material_ranges.get(rule.checked_sub(1)?));
    let list = lists.map(|rule| &rule.materials[..]).next().unwrap_or_default();
    let material = |slot: usize| list.get(slot).copied().and_then(given).unwrap_or_else(|| own(slot));
    let first = all.len();
    all.extend((0..=loft.groups.len()).map(material));

    let first_slot_rule = 1 + loft.material_ranges.len();
    for rule in rules.iter().filter_map(|rule| loft.slot_materials.get(rule.checked_sub(first_slot_rule)?)) {
        if let Some(slot) = loft.slot_of(&rule.slot) {
            all[first + slot] = given(rule.material).unwrap_or_else(|| own(slot));
        }
    }
    let is_hidden = rules.first() == Some(&HIDDEN);
    LoftLook { from, rules: hash_of(rules), is_hidden, materials: first..all.len() }
}
