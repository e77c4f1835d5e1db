//! The rule by which a spline's lists stand on its presets', for hosts that keep both.

use std::ffi::c_char;

use splinelay_core::Error;
use splinelay_core::limits::MAX_LAYERS;
use splinelay_core::memory::List;
use splinelay_core::settings::inheritance::{Action, Entry, inherit, most_parts};

use crate::boundary::*;
use crate::status::*;

/// Entries that each change all their namesakes could otherwise make millions of parts.
const MAX_PARTS: usize = 1 << 20;

/// What an entry does to the item that has its name in a lower tier. If there is no such item, a removal does nothing,
/// and every other action adds an item.
pub type SplinelayInheritAction = u32;
/// It leaves the item alone, and adds another.
pub const SPLINELAY_INHERIT_ACTION_ADD: SplinelayInheritAction = 0;
/// The settings that it gives take the place of the item's.
pub const SPLINELAY_INHERIT_ACTION_CHANGE: SplinelayInheritAction = 1;
/// It takes the item's place in the list, and inherits nothing.
pub const SPLINELAY_INHERIT_ACTION_REPLACE: SplinelayInheritAction = 2;
/// It takes the item out of the list.
pub const SPLINELAY_INHERIT_ACTION_REMOVE: SplinelayInheritAction = 3;

/// One entry in a list of a preset or of a spline. It is a layer, loft, row, zone or channel, or a change to one.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayInheritEntry {
    pub size: u32,
    /// Whose list the entry is in. The preset at the far end of the chain has the lowest tier, and the spline the
    /// highest.
    pub tier: u32,
    /// What the entry does to an item of its name in a lower tier. Default add.
    pub action: SplinelayInheritAction,
    /// If several items have the entry's name, this says which of them it means, from 0. A negative number means them
    /// all.
    pub namesake: i32,
    /// The name that it is matched by.
    pub name: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayInheritEntry, reserved_word);

/// Says that an entry is part of an item. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayInherited {
    /// The item's place in the list that results.
    pub item: u32,
    /// The entry's place among those that were given.
    pub entry: u32,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_inherit_entry_init(entry: *mut SplinelayInheritEntry, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(entry, size, blank()) }
}

/// Works out how the lists of a spline and its presets combine. Pass at most 16,384 entries, sorted by tier.
///
/// Each of the `parts` that you get says that one entry is part of one item of the combined list. They are sorted by
/// item. Within an item, a later entry's settings win.
///
/// The call writes at most `capacity` parts, and sets `part_count` to how many there are. There are no more parts than
/// entries, unless an entry has a negative `namesake`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_inherit(
    entries: *const SplinelayInheritEntry,
    count: u32,
    stride: u32,
    parts: *mut SplinelayInherited,
    capacity: u32,
    part_count: *mut u32,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (room, part_count) = (items_mut("parts", parts, capacity)?, output("part_count", part_count)?);
            let actions = [Action::Add, Action::Change, Action::Replace, Action::Remove];
            let given = Array::new("entries", entries, count, stride, 4 * MAX_LAYERS)?
                .list(|entry| Ok((entry, choose("action", entry.action, &actions)?, borrowed_text(entry.name))))?;
            if !given.is_sorted_by_key(|(entry, ..)| entry.tier) {
                return Err(Error::invalid("entries", "expected them in order of tier").into());
            }
            let entries = given.iter().map(|(entry, action, name)| Entry {
                tier: entry.tier,
                action: *action,
                name,
                namesake: entry.namesake.try_into().ok(),
            });
            let entries: List<_> = entries.collect();
            if most_parts(&entries) > MAX_PARTS {
                return Err(Error::invalid("entries", "too many of them change too many namesakes").into());
            }
            let items = inherit(&entries);
            let found = (0..).zip(&items).flat_map(|(item, own)| own.iter().map(move |&entry| (item, entry as u32)));
            part_count.write(found.clone().count() as u32);
            room.iter_mut().zip(found).for_each(|(part, (item, entry))| *part = SplinelayInherited { item, entry });
            Ok(())
        })
    }
}
