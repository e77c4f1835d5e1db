//! How a spline's lists of layers, lofts, rows, zones and channels stand on its presets' lists.
//!
//! Each file or editor stores a change in its own way. All of them ask here which entries make up which item.

use std::collections::BTreeMap;

use crate::base::memory::{List, list};

/// What an entry does to the item of its name in the lists below its own. Without such an item, all but
/// [`Self::Remove`] add one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It leaves the item alone, and adds another.
    Add,
    /// The settings that it gives take the place of the item's.
    Change,
    /// It takes the item's place in the list, and inherits nothing. Of several namesakes it takes the first's.
    Replace,
    Remove,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The entry's list, which counts up from the deepest preset's.
    pub tier: u32,
    pub action: Action,
    pub name: &'a str,
    /// Which of several items with the name it means, from 0. `None` means them all.
    pub namesake: Option<u32>,
}

/// Gives a bound on the number of places that [`inherit`] would list.
pub fn most_parts(entries: &[Entry]) -> usize {
    let mut by_name = BTreeMap::<&str, [usize; 2]>::new();
    for entry in entries {
        by_name.entry(entry.name).or_default()
            [usize::from(entry.action == Action::Change && entry.namesake.is_none())] += 1;
    }
    entries.len() + by_name.values().map(|[others, changes]| (others + changes) * changes).sum::<usize>()
}

/// Gives each item as the places of its entries, where a later one's settings win. Items keep the order in which they
/// were added. The entries must come in order of tier.
pub fn inherit(entries: &[Entry]) -> List<List<usize>> {
    let mut items = List::<List<usize>>::new();
    let mut by_name = BTreeMap::<&str, List<usize>>::new();
    let mut inherited = 0;
    for (place, entry) in entries.iter().enumerate() {
        if place > 0 && entries[place - 1].tier != entry.tier {
            inherited = items.len();
        }
        let namesakes = by_name.entry(entry.name).or_default();
        let below = &namesakes[..namesakes.partition_point(|&item| item < inherited)];
        let targets = match (entry.action, entry.namesake) {
            (Action::Add, _) => &[],
            (_, None) => below,
            (_, Some(namesake)) => below.get(namesake as usize).map_or(&[][..], std::slice::from_ref),
        };
        for &item in targets {
            match entry.action {
                Action::Replace if item == targets[0] => items[item] = list![place],
                Action::Replace | Action::Remove => items[item].clear(),
                // A change does not bring back what was removed.
                _ if items[item].is_empty() => {}
                _ => items[item].push(place),
            }
        }
        if targets.is_empty() && entry.action != Action::Remove {
            namesakes.push(items.len());
            items.push(list![place]);
        }
    }
    items.retain(|entries| !entries.is_empty());
    items
}

#[cfg(test)]
mod tests {
    use super::Action::*;
    use super::*;

    /// Lays the entries on a preset that has the items a, b and a again.
    fn on_preset(own: &[(Action, &str, Option<u32>)]) -> Vec<Vec<usize>> {
        let preset = ["a", "b", "a"].map(|name| Entry { tier: 0, action: Change, name, namesake: None });
        let own = own.iter().map(|&(action, name, namesake)| Entry { tier: 1, action, name, namesake });
        inherit(&preset.into_iter().chain(own).collect::<Vec<_>>()).iter().map(|item| item.to_vec()).collect()
    }

    #[test]
    fn each_action_meets_its_namesakes_in_lower_tiers() {
        assert_eq!(on_preset(&[(Add, "a", None)]), [[0], [1], [2], [3]]);
        assert_eq!(on_preset(&[(Change, "a", Some(1))]), [&[0][..], &[1], &[2, 3]]);
        assert_eq!(on_preset(&[(Change, "a", None)]), [&[0, 3][..], &[1], &[2, 3]]);
        assert_eq!(on_preset(&[(Change, "a", Some(2)), (Change, "c", None), (Change, "c", None)]).len(), 6);
        assert_eq!(on_preset(&[(Replace, "b", None)]), [[0], [3], [2]]);
        assert_eq!(on_preset(&[(Replace, "a", None)]), [[3], [1]]);
        assert_eq!(on_preset(&[(Remove, "a", Some(0)), (Change, "a", Some(0)), (Remove, "c", None)]), [[1], [2]]);
    }
}
