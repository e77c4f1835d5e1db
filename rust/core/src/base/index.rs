//! Two lists of boxes that a [`Tree`] searches: one that is fixed, and one whose boxes come, move and go.

use std::ops::Deref;

use super::hash::IdMap;
use super::memory::List;
use super::tree::Tree;
use crate::Bounds;
use crate::base::invariant;

/// A list of at most this many boxes is searched one by one, which saves the memory of a tree.
const FEW: usize = 16;
/// Each tier of a [`SpatialIndex`] holds this many times as many boxes as the one before.
const GROWTH: usize = 8;

/// A fixed list of boxes.
#[derive(Default)]
pub(crate) struct BoxList {
    boxes: List<Bounds>,
    tree: Option<Box<Tree>>,
}

impl BoxList {
    /// Takes boxes whose neighbours in the list are mostly neighbours in space, such as those along a path.
    pub(crate) fn new(mut boxes: List<Bounds>) -> Self {
        boxes.shrink_to_fit();
        let tree = (boxes.len() > FEW).then(|| Box::new(Tree::in_order(boxes.iter().copied())));
        Self { boxes, tree }
    }

    /// Gives the box that holds them all.
    pub(crate) fn bounds(&self) -> Bounds {
        self.tree.as_ref().map_or_else(|| Bounds::holding(self.boxes.iter().copied()), |tree| tree.bounds)
    }

    /// Gives `test` the index of each box that overlaps `bounds`, in rising order, until it is true of one.
    pub(crate) fn any(&self, bounds: &Bounds, mut test: impl FnMut(usize) -> bool) -> bool {
        let test = |index: usize| self.boxes[index].overlaps(bounds) && test(index);
        match &self.tree {
            Some(tree) => tree.any_near(bounds, test),
            None => (0..self.boxes.len()).any(test),
        }
    }

    /// Gives `visit` the index of each box that overlaps `bounds`, in rising order.
    pub(crate) fn for_each(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        self.any(bounds, |index| {
            visit(index);
            false
        });
    }

    pub(crate) fn overlaps(&self, bounds: &Bounds) -> bool {
        self.any(bounds, |_| true)
    }
}

impl Deref for BoxList {
    type Target = [Bounds];

    fn deref(&self) -> &[Bounds] {
        &self.boxes
    }
}

/// Boxes by key, which may be set and removed at any time (Bentley and Saxe, 1980).
///
/// A new box joins a short list. When that is full, it is merged into the first tier that has room, with all the tiers
/// before it. So a search looks into a few trees, and a box that keeps moving stays in the list and costs nothing.
/// A refusal of memory leaves the index as it was.
#[derive(Default)]
pub struct SpatialIndex {
    /// The first is the short list, which has no tree.
    tiers: List<Tier>,
    /// This has each key's tier, and its index there.
    places: IdMap<(u32, u32)>,
}

#[derive(Default)]
struct Tier {
    /// A key that has left keeps its entry until the next merge, with an empty box.
    entries: List<(u64, Bounds)>,
    tree: Option<Tree>,
}

impl SpatialIndex {
    /// Gives `key` this box, in the place of any that it had. An empty box removes the key.
    pub fn set(&mut self, key: u64, bounds: Bounds) {
        if bounds.is_empty() {
            return self.remove(key);
        }
        if let Some(&(tier, index)) = self.places.get(&key) {
            let own = &mut self.tiers[tier as usize].entries[index as usize].1;
            if tier == 0 || *own == bounds {
                *own = bounds;
                return;
            }
        }
        self.make_room();
        let index = self.tiers[0].entries.len() as u32;
        if let Some((tier, index)) = self.places.insert(key, (0, index)) {
            self.tiers[tier as usize].entries[index as usize].1 = Bounds::EMPTY;
        }
        self.tiers[0].entries.push((key, bounds));
        invariant!(self.tiers[0].entries.len() <= FEW);
    }

    pub fn remove(&mut self, key: u64) {
        if let Some((tier, index)) = self.places.remove(&key) {
            self.tiers[tier as usize].entries[index as usize].1 = Bounds::EMPTY;
        }
    }

    /// Makes sure that the short list can take one more entry without growing.
    fn make_room(&mut self) {
        self.tiers.resize_with(self.tiers.len().max(1), Tier::default);
        if self.tiers[0].entries.len() < FEW {
            return self.tiers[0].entries.reserve(1);
        }
        let mut merged: List<_> = self.tiers[0].live().collect();
        let (mut target, mut capacity) = (0, FEW);
        while target == 0 || merged.len() > capacity {
            (target, capacity) = (target + 1, capacity * GROWTH);
            self.tiers.resize_with(self.tiers.len().max(target + 1), Tier::default);
            merged.extend(self.tiers[target].live());
        }
        let tree = Tree::new(merged.iter().map(|entry| entry.1));

        // Nothing from here on allocates.
        for (index, (key, _)) in (0..).zip(&merged) {
            *self.places.get_mut(key).expect("each live entry has a place") = (target as u32, index);
        }
        self.tiers[0].entries.clear();
        self.tiers[1..target].fill_with(Tier::default);
        self.tiers[target] = Tier { entries: merged, tree: Some(tree) };
    }

    /// Gives `test` the key of each box that overlaps `bounds`, in no fixed order, until it is true of one.
    pub(crate) fn any(&self, bounds: &Bounds, mut test: impl FnMut(u64) -> bool) -> bool {
        self.tiers.iter().any(|Tier { entries, tree }| {
            let test = |index: usize| {
                let (key, own) = &entries[index];
                own.overlaps(bounds) && !own.is_empty() && test(*key)
            };
            match tree {
                Some(tree) => tree.any_near(bounds, test),
                None => (0..entries.len()).any(test),
            }
        })
    }

    /// Gives the keys whose boxes overlap any of `boxes`, each once and in rising order.
    pub fn overlapping(&self, boxes: impl IntoIterator<Item = Bounds>) -> List<u64> {
        let mut keys = List::new();
        for bounds in boxes {
            self.any(&bounds, |key| {
                keys.push(key);
                false
            });
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

impl Tier {
    fn live(&self) -> impl Iterator<Item = (u64, Bounds)> {
        self.entries.iter().copied().filter(|entry| !entry.1.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use glam::DVec3;

    use super::*;

    #[test]
    fn searches_agree_with_a_look_at_every_box() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut index, mut model) = (SpatialIndex::default(), BTreeMap::new());
        let draw = |random: &mut fastrand::Rng| {
            let corner = DVec3::new(random.f64(), random.f64(), random.f64()) * 1e4 + 1e8;
            Bounds { min: corner, max: corner + random.f64().powi(4) * 5e3 }
        };
        for round in 0..6000 {
            let (key, bounds) = (random.u64(..2000), draw(&mut random));
            if round % 5 == 0 {
                index.remove(key);
                model.remove(&key);
            } else {
                index.set(key, bounds);
                model.insert(key, bounds);
            }
            let sought = if round % 100 == 0 { Bounds::EVERYWHERE } else { draw(&mut random) };
            let expected = model.iter().filter(|entry| entry.1.overlaps(&sought)).map(|entry| entry.0);
            assert!(index.overlapping([sought]).iter().eq(expected));
        }
        let (list, sought) = (BoxList::new(model.values().copied().collect()), draw(&mut random).grown(2e3));
        let mut found = Vec::new();
        list.for_each(&sought, |index| found.push(index));
        assert!(!found.is_empty() && found.into_iter().eq((0..list.len()).filter(|&i| list[i].overlaps(&sought))));
    }
}
