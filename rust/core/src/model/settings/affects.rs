//! How much an edit of the settings may change. Each table's generated `change_from` answers in these terms.

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Affects {
    Nothing,
    /// The edit picks another asset, or changes what is passed on to the engine.
    Look,
    /// The edit decides which pieces or stretches there are, but not the form of those that stay.
    Placement,
    /// The edit may move a vertex of a piece that stays.
    Shape,
}

impl Affects {
    pub(super) fn when(self, differs: bool) -> Self {
        if differs { self } else { Self::Nothing }
    }

    /// Compares two lists item by item. `self` is the most that the list affects, as when an item is added.
    pub(super) fn of_list<T>(self, new: &[T], old: &[T], change: fn(&T, &T) -> Self) -> Self {
        let of_items = new.iter().zip(old).map(|(new, old)| change(new, old).min(self));
        of_items.fold(self.when(new.len() != old.len()), Self::max)
    }

    pub(super) fn greatest<const N: usize>(changes: [Self; N]) -> Self {
        changes.into_iter().fold(Self::Nothing, Self::max)
    }
}
