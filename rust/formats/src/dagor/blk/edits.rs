//! Adding to a block, and the directives that edit what it already has, such as `"@override:name"`.

use super::{Block, Parameter};

/// Why an edit cannot be made.
type Edited<T> = Result<T, String>;

#[derive(Clone, Copy, PartialEq)]
enum Directive<'a> {
    None,
    Override(&'a str),
    Delete(&'a str),
    DeleteAll(&'a str),
    CloneLast(&'a str),
    OverrideLast,
    DeleteLast,
}

fn directive(name: &str) -> Directive<'_> {
    match name.split_once(':').unwrap_or((name, "")) {
        ("@override", target) => Directive::Override(target),
        ("@delete", target) => Directive::Delete(target),
        ("@delete-all", target) => Directive::DeleteAll(target),
        ("@clone-last", target) => Directive::CloneLast(target),
        ("@override-last", _) => Directive::OverrideLast,
        ("@delete-last", _) => Directive::DeleteLast,
        _ => Directive::None,
    }
}

/// Where among `names` the target is: `x` is the first of that name, `x[2]` the second and `x[-1]` the last.
fn find<'a>(target: &str, kind: &str, names: impl DoubleEndedIterator<Item = (usize, &'a String)>) -> Edited<usize> {
    let indexed = target.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let (name, number) =
        indexed.and_then(|(name, number)| Some((name, number.parse().ok()?))).unwrap_or((target, 1_isize));
    let mut matching = names.filter(|(_, other)| *other == name);
    let found = match number {
        0 => None,
        1.. => matching.nth(number.unsigned_abs() - 1),
        _ => matching.nth_back(number.unsigned_abs() - 1),
    };
    found.map(|(index, _)| index).ok_or_else(|| format!("expected an earlier {kind} `{target}` to edit"))
}

impl Block {
    /// What it costs to search this block, or to clone its last, for an entry with `name`. One for a plain name.
    pub(super) fn cost_of(&self, name: &str) -> usize {
        match directive(name) {
            Directive::None => 1,
            Directive::CloneLast(_) => self.blocks.last().map_or(1, Self::weight),
            _ => 1 + (self.parameters.len() + self.blocks.len()) / 32,
        }
    }

    /// In entries, with a long text counting as several.
    fn weight(&self) -> usize {
        let weight = |Parameter { name, value, .. }: &Parameter| match value {
            super::Value::Text(text) => 1 + (name.len() + text.len()) / 64,
            _ => 1 + name.len() / 64,
        };
        let own = 1 + self.name.len() / 64 + self.parameters.iter().map(weight).sum::<usize>();
        own + self.blocks.iter().map(Self::weight).sum::<usize>()
    }

    pub(super) fn apply_parameter(&mut self, mut parameter: Parameter) -> Edited<()> {
        let names = self.parameters.iter().map(|other| &other.name).enumerate();
        let removed = match directive(&parameter.name) {
            Directive::None => {
                self.check_type(&parameter)?;
                self.parameters.push(parameter);
                return Ok(());
            }
            Directive::Override(target) => {
                let index = find(target, "parameter", names)?;
                parameter.name.clone_from(&self.parameters[index].name);
                self.check_type(&parameter)?;
                self.parameters[index] = parameter;
                return Ok(());
            }
            Directive::Delete(target) => self.parameters.remove(find(target, "parameter", names)?).name,
            Directive::DeleteAll(target) => {
                self.parameters.retain(|other| other.name != target);
                target.to_owned()
            }
            _ => return Err("expected `{`: this directive is for blocks".to_owned()),
        };
        if self.parameters.iter().all(|other| other.name != removed) {
            self.types.remove(&removed);
        }
        Ok(())
    }

    fn check_type(&mut self, Parameter { name, value, .. }: &Parameter) -> Edited<()> {
        match *self.types.entry(name.clone()).or_insert(value.code()) {
            earlier if earlier == value.code() => Ok(()),
            earlier => Err(format!("expected the type `{earlier}`, which `{name}` has earlier in this block")),
        }
    }

    /// The block that a body belongs in, if any. `child` is empty, and has the name as it is written.
    pub(super) fn apply_block(&mut self, child: Self) -> Edited<Option<&mut Self>> {
        let names = self.blocks.iter().map(|other| &other.name).enumerate();
        let last = self.blocks.len().checked_sub(1).ok_or_else(|| "expected an earlier block to edit".to_owned());
        match directive(&child.name) {
            Directive::None => self.blocks.push(child),
            Directive::CloneLast(name) => {
                let mut clone = Self { place: child.place, ..self.blocks[last?].clone() };
                if !name.is_empty() {
                    name.clone_into(&mut clone.name);
                }
                self.blocks.push(clone);
            }
            Directive::Override(target) => {
                let index = find(target, "block", names)?;
                return Ok(self.blocks.get_mut(index));
            }
            Directive::OverrideLast => return Ok(self.blocks.get_mut(last?)),
            Directive::Delete(target) => return find(target, "block", names).map(|index| self.remove_block(index)),
            Directive::DeleteLast => return last.map(|index| self.remove_block(index)),
            Directive::DeleteAll(target) => {
                self.blocks.retain(|other| other.name != target);
                return Ok(None);
            }
        }
        Ok(self.blocks.last_mut())
    }

    fn remove_block(&mut self, index: usize) -> Option<&mut Self> {
        self.blocks.remove(index);
        None
    }
}
