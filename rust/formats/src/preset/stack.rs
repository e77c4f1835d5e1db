//! How a spline changes what its presets say: tables laid on each other.

use std::collections::BTreeSet;

use splinelay_core::settings::inheritance::{Action, Entry, inherit};
use toml::de::DeValue;

use super::document::Value;
use crate::diagnostic::Result;

/// The tables that set one thing, from the deepest preset's to the spline's own. It is never empty.
///
/// Reading them in order into one setting merges tables key by key, and lets a later list or value replace an earlier.
#[derive(Clone)]
pub struct Stack<'a>(pub Vec<Value<'a>>);

impl<'a> Stack<'a> {
    pub fn tables(&self) -> impl DoubleEndedIterator<Item = Value<'a>> {
        self.0.iter().copied()
    }

    pub fn top(&self) -> Value<'a> {
        self.0[self.0.len() - 1]
    }

    /// The value of `key` that counts.
    pub fn member(&self, key: &str) -> Option<Value<'a>> {
        self.tables().rev().find_map(|table| table.member(key))
    }

    pub fn name(&self) -> Option<&'a str> {
        name_of(self.top())
    }

    /// The lists under `key`, joined. An item with the name of one in an earlier list goes on top of that one.
    pub fn named_items(&self, key: &str) -> Result<Vec<Self>> {
        let (mut entries, mut tables) = (Vec::new(), Vec::new());
        for (tier, list) in (0..).zip(self.tables().filter_map(|table| table.member(key))) {
            for table in list.list(Ok)? {
                let (action, name) = name_of(table).map_or((Action::Add, ""), |name| (Action::Change, name));
                entries.push(Entry { tier, action, name, namesake: Some(0) });
                tables.push(table);
            }
        }
        Ok(inherit(&entries).iter().map(|own| Self(own.iter().map(|&entry| tables[entry]).collect())).collect())
    }

    /// The members of the tables under `key`. A later one replaces an earlier one of its name.
    pub fn named_members(&self, key: &str) -> Result<Vec<(&'a str, Value<'a>)>> {
        let (mut entries, mut members) = (Vec::new(), Vec::new());
        for (tier, table) in (0..).zip(self.tables().filter_map(|table| table.member(key))) {
            for member @ (name, _) in table.entries()? {
                entries.push(Entry { tier, action: Action::Replace, name, namesake: None });
                members.push(member);
            }
        }
        Ok(inherit(&entries).iter().map(|own| members[own[0]]).collect())
    }

    /// Gives the names of the zones that the presets speak of, which the spline on top may lack.
    pub fn presets_zone_names(&self) -> Vec<String> {
        let names: BTreeSet<_> = self.tables().rev().skip(1).flat_map(zone_names_in).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// Follows a path of the core's in the table that set it.
    pub fn descend(&self, path: &str) -> Value<'a> {
        // A list is replaced whole, so only the keys down to the first list say which table counts.
        let keys = path.split('[').next().unwrap_or(path).split('.').filter(|key| !key.is_empty());
        let depth =
            |table: &Value<'a>| keys.clone().scan(*table, |at, key| at.member(key).map(|next| *at = next)).count();
        self.tables().max_by_key(depth).unwrap_or(self.top()).descend(path)
    }
}

/// Gives the names of the zones that a table speaks of.
pub fn zone_names_in(table: Value<'_>) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    find_zone_names(table.raw(), ["", ""], &mut names);
    names
}

/// `keys` are those of the table that has the value, and of the value itself.
fn find_zone_names<'a>(value: &'a DeValue, keys: [&str; 2], names: &mut BTreeSet<&'a str>) {
    match (value, keys) {
        // A fill has `holes` too, but those are splines.
        (DeValue::String(name), [_, "only" | "except"] | ["terrain", "holes"]) => _ = names.insert(name),
        (DeValue::Array(items), _) => items.iter().for_each(|item| find_zone_names(item.get_ref(), keys, names)),
        (DeValue::Table(table), [_, own]) => {
            table.iter().for_each(|(key, member)| find_zone_names(member.get_ref(), [own, key.get_ref()], names));
        }
        _ => {}
    }
}

fn name_of<'a>(table: Value<'a>) -> Option<&'a str> {
    table.member("name")?.raw().as_str().filter(|name| !name.is_empty())
}
