//! The recipes of a whole style. Splines that start with one style share them.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use super::Recipe;
use crate::Space;
use crate::hash::IdMap;
use crate::memory::List;
use crate::settings::{Affects, Override, Style};

/// A level's splines come in a few styles, and looking through more would cost as much as making the recipes anew.
const MOST_REMEMBERED: usize = 16;

pub(crate) struct Recipes {
    /// What they were made from.
    pub style: Arc<Style>,
    /// Layers come first, and then actor rows. One that makes nothing has no recipe.
    pub list: List<Arc<Recipe>>,
    /// The indices of the overrides that no recipe took.
    pub strays: List<usize>,
}

impl Recipes {
    /// Each recipe keeps the serials of the same layer's in `old`, as far as they still hold.
    pub(crate) fn new(style: &Arc<Style>, space: &Space, old: Option<&Self>) -> Self {
        let by_key: IdMap<_> = old.iter().flat_map(|old| &old.list).map(|recipe| (recipe.key, recipe)).collect();
        let mut overrides: [IdMap<List<_>>; 2] = Default::default();
        for entry @ (_, Override { key, .. }) in style.overrides.iter().enumerate() {
            overrides[usize::from(key.is_actor)].entry(key.layer).or_default().push(entry);
        }
        let layers = style.layers.iter().enumerate().map(|(index, layer)| (false, index, layer.id));
        let rows = style.rows.iter().enumerate().map(|(index, row)| (true, index, row.id));
        let mut list = List::new();
        for (is_actor, index, id) in layers.chain(rows) {
            let waiting = &mut overrides[usize::from(is_actor)];
            let own = waiting.get(&id).map_or(&[][..], |own| own);
            let recipe = match is_actor {
                false => Recipe::of_layer(index, style, own, &list, space),
                true => Recipe::of_row(index, style, own, space),
            };
            let Some(mut recipe) = recipe else { continue };
            waiting.remove(&id);
            if let Some((Self { style: old_style, .. }, old)) = old.zip(by_key.get(&recipe.key)) {
                let change = match is_actor {
                    false => style.layers[index].change_from(&old_style.layers[old.index()]),
                    true => style.rows[index].change_from(&old_style.rows[old.index()]),
                };
                recipe.succeed(old, if reshapes(style, old_style) { Affects::Shape } else { change });
            }
            list.push(Arc::new(recipe));
        }
        let mut strays: List<_> =
            overrides.iter().flat_map(|waiting| waiting.values()).flatten().map(|entry| entry.0).collect();
        strays.sort_unstable();
        Self { style: style.clone(), list, strays }
    }

    /// Whether `other` would give the same recipes. Most layers do not care where their spline is.
    fn suit(&self, other: &Style) -> bool {
        let Style { settings, layers, rows, channels, overrides, .. } = &*self.style;
        let reads_transform =
            || layers.iter().any(|layer| layer.plumb || layer.link.is_some() || layer.cell_size.is_some());
        !reshapes(other, &self.style)
            && (layers, rows, channels, overrides) == (&other.layers, &other.rows, &other.channels, &other.overrides)
            && (settings.transform == other.settings.transform || !reads_transform())
    }
}

/// Says whether the splines' own settings differ in a way that reshapes all their layers. Where a spline is, and what
/// it is to others, reaches a recipe only through the rules that are worked out from it.
fn reshapes(new: &Style, old: &Style) -> bool {
    new.settings.change_from(&old.settings) == Affects::Shape
}

/// Remembers the recipes that were made last, for as long as some spline has them.
#[derive(Default)]
pub(crate) struct Cookbook(VecDeque<Weak<Recipes>>);

impl Cookbook {
    pub(crate) fn find_or_make(&mut self, style: &Arc<Style>, space: &Space) -> Arc<Recipes> {
        if let Some(known) = self.0.iter().filter_map(Weak::upgrade).find(|known| known.suit(style)) {
            return known;
        }
        let recipes = Arc::new(Recipes::new(style, space, None));
        self.0.truncate(MOST_REMEMBERED - 1);
        self.0.push_front(Arc::downgrade(&recipes));
        recipes
    }
}
