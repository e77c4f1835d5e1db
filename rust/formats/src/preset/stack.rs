//! How a spline changes what its presets say: tables laid on each other.

use std::collections::BTreeMap;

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
        let (mut items, mut places) = (Vec::<Self>::new(), BTreeMap::<&str, usize>::new());
        for list in self.tables().filter_map(|table| table.member(key)) {
            let inherited = items.len();
            for table in list.list(Ok)? {
                match name_of(table).map(|name| *places.entry(name).or_insert(items.len())) {
                    Some(place) if place < inherited => items[place].0.push(table),
                    _ => items.push(Self(vec![table])),
                }
            }
        }
        Ok(items)
    }

    /// The members of the tables under `key`. A later one replaces an earlier one of its name.
    pub fn named_members(&self, key: &str) -> Result<Vec<(&'a str, Value<'a>)>> {
        let (mut members, mut places) = (Vec::new(), BTreeMap::new());
        for table in self.tables().filter_map(|table| table.member(key)) {
            for member in table.entries()? {
                match *places.entry(member.0).or_insert(members.len()) {
                    place if place < members.len() => members[place] = member,
                    _ => members.push(member),
                }
            }
        }
        Ok(members)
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

fn name_of<'a>(table: Value<'a>) -> Option<&'a str> {
    table.member("name")?.raw().as_str().filter(|name| !name.is_empty())
}
