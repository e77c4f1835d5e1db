//! Reads a block's keys as Dagor's loader does, and remembers which were read, so that none is dropped silently.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use splinelay_core::limits::MAX_COORDINATE;
use splinelay_core::settings::Interval;

use super::blk::{Block, Parameter, Place, Sources, Value};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::text::{NOT_UTF8, has_lost_letters};

pub(super) type Limits = RangeInclusive<f64>;

/// In metres.
const FARTHEST: f64 = MAX_COORDINATE / 1000.0;
pub(super) const ANY_LENGTH: Limits = -FARTHEST..=FARTHEST;
pub(super) const EXTENT: Limits = 0.0..=FARTHEST;
pub(super) const STEP: Limits = 0.01..=FARTHEST;
pub(super) const FACTOR: Limits = -1000.0..=1000.0;

/// Drops the noise that arithmetic leaves in a typed number, so that 0.07 m prints as 7.
pub(super) fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

pub(super) fn centimetres(metres: f64) -> f64 {
    tidy(metres * 100.0)
}

/// Dagor gives random values as a mean and a spread to either side.
pub(super) fn interval([mean, spread]: [f64; 2]) -> Interval {
    Interval::new(tidy(mean - spread.abs()), tidy(mean + spread.abs()))
}

pub(super) struct Remark {
    pub place: Place,
    pub key: String,
    pub message: String,
}

/// What all the blocks of one class share.
pub(super) struct Reading<'a> {
    pub sources: &'a Sources,
    pub remarks: RefCell<Vec<Remark>>,
}

pub(super) struct Keys<'a> {
    reading: &'a Reading<'a>,
    block: &'a Block,
    /// Such as `loft[0].shape`.
    path: String,
    asked: RefCell<BTreeSet<&'static str>>,
    /// Indices of the parameters and of the blocks that are accounted for.
    parameters_read: RefCell<BTreeSet<usize>>,
    blocks_read: RefCell<BTreeSet<usize>>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(reading: &'a Reading<'a>, block: &'a Block, path: String) -> Self {
        let (asked, parameters_read, blocks_read) = Default::default();
        Self { reading, block, path, asked, parameters_read, blocks_read }
    }

    fn key(&self, name: &str) -> String {
        let dot = if self.path.is_empty() || name.is_empty() { "" } else { "." };
        format!("{}{dot}{name}", self.path)
    }

    fn first(&self, name: &str) -> Option<(usize, &'a Parameter)> {
        self.block.parameters.iter().enumerate().find(|(_, parameter)| parameter.name == name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.first(name).is_some()
    }

    pub(super) fn has_blocks(&self) -> bool {
        !self.block.blocks.is_empty()
    }

    /// Where the parameter is, or else the block; and its full key.
    pub(super) fn origin(&self, name: &str) -> (Place, String) {
        (self.first(name).map_or(self.block.place, |(_, parameter)| parameter.place), self.key(name))
    }

    pub(super) fn error_at(&self, parameter: &Parameter, message: impl Into<String>) -> Box<Diagnostic> {
        self.reading.sources.locate(parameter.place, message).with_key(self.key(&parameter.name))
    }

    pub(super) fn warn_at(&self, parameter: &Parameter, message: impl Into<String>) {
        self.remark((parameter.place, self.key(&parameter.name)), message);
    }

    /// An empty `name` is the block itself, as for [`Self::warn`].
    pub(super) fn error(&self, name: &str, message: impl Into<String>) -> Box<Diagnostic> {
        let (place, key) = self.origin(name);
        self.reading.sources.locate(place, message).with_key(key)
    }

    fn remark(&self, (place, key): (Place, String), message: impl Into<String>) {
        self.reading.remarks.borrow_mut().push(Remark { place, key, message: message.into() });
    }

    pub(super) fn warn(&self, name: &str, message: impl Into<String>) {
        self.remark(self.origin(name), message);
    }

    /// Warns of each of `names` that is there. `why` follows "is ignored: ".
    pub(super) fn ignore(&self, names: &[&'static str], why: &str) {
        for name in names.iter().filter(|name| self.take(name).is_some()) {
            self.warn(name, format!("is ignored: {why}"));
        }
    }

    fn take(&self, name: &'static str) -> Option<&'a Parameter> {
        self.asked.borrow_mut().insert(name);
        let (index, parameter) = self.first(name)?;
        self.parameters_read.borrow_mut().insert(index);
        Some(parameter)
    }

    /// Like the loader, it takes a value of another type as missing.
    fn typed(&self, name: &'static str, code: &str) -> Option<&'a Value> {
        let value = &self.take(name)?.value;
        if value.code() != code {
            self.warn(name, format!("is ignored, as Dagor does: expected `{name}:{code}`, found `:{}`", value.code()));
        }
        Some(value).filter(|value| value.code() == code)
    }

    /// Takes every parameter that `pick` likes, in order.
    pub(super) fn each<T>(&self, pick: impl Fn(&'a Parameter) -> Option<T>) -> Vec<T> {
        let picked = self.block.parameters.iter().enumerate().filter_map(|(index, parameter)| {
            pick(parameter).inspect(|_| _ = self.parameters_read.borrow_mut().insert(index))
        });
        picked.collect()
    }

    pub(super) fn text(&self, name: &'static str) -> Option<&'a str> {
        if let Some(Value::Text(text)) = self.typed(name, "t") { Some(text) } else { None }
    }

    /// Text that something is found by, and which therefore must not have lost a letter.
    pub(super) fn name(&self, name: &'static str) -> Result<Option<&'a str>> {
        match self.text(name) {
            Some(text) if has_lost_letters(text) => Err(self.error(name, NOT_UTF8)),
            text => Ok(text),
        }
    }

    pub(super) fn flag(&self, name: &'static str, default: bool) -> bool {
        if let Some(&Value::Flag(flag)) = self.typed(name, "b") { flag } else { default }
    }

    pub(super) fn integer(&self, name: &'static str, default: i32) -> i32 {
        if let Some(&Value::Integer(number)) = self.typed(name, "i") { number } else { default }
    }

    pub(super) fn color(&self, name: &'static str) -> Option<[u8; 4]> {
        if let Some(&Value::Color(color)) = self.typed(name, "c") { Some(color) } else { None }
    }

    fn within(&self, name: &str, number: f64, limits: &Limits) -> Result<f64> {
        if limits.contains(&number) {
            return Ok(number);
        }
        Err(self.error(name, format!("expected a number from {} to {}, found {number}", limits.start(), limits.end())))
    }

    pub(super) fn real(&self, name: &'static str, limits: Limits) -> Result<Option<f64>> {
        let Some(&Value::Real(number)) = self.typed(name, "r") else { return Ok(None) };
        self.within(name, number, &limits).map(Some)
    }

    /// In centimetres, from metres.
    pub(super) fn length(&self, name: &'static str, limits: Limits) -> Result<Option<f64>> {
        Ok(self.real(name, limits)?.map(centimetres))
    }

    pub(super) fn reals<const N: usize>(
        &self,
        name: &'static str,
        default: [f64; N],
        limits: Limits,
    ) -> Result<[f64; N]> {
        let Some(Value::Reals(numbers)) = self.typed(name, &format!("p{N}")) else { return Ok(default) };
        numbers.iter().try_for_each(|&number| self.within(name, number, &limits).map(drop))?;
        Ok(std::array::from_fn(|index| numbers[index]))
    }

    /// One of `choices`, in any case. An unknown word is reported, and gives `fallback`.
    pub(super) fn choice<T: Copy>(&self, name: &'static str, choices: &[(&str, T)], fallback: usize) -> Option<T> {
        let word = self.text(name)?;
        let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        if found.is_none() {
            let hint = suggest(word, choices.iter().map(|(known, _)| *known));
            self.warn(name, format!("`{word}` is unknown and acts as `{}`; {hint}", choices[fallback].0));
        }
        Some(found.unwrap_or(&choices[fallback]).1)
    }

    fn children<T>(&self, name: &'static str, most: usize, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.asked.borrow_mut().insert(name);
        let matching = self.block.blocks.iter().enumerate().filter(|(_, block)| block.name == name);
        let results = matching.take(most).enumerate().map(|(number, (index, block))| {
            self.blocks_read.borrow_mut().insert(index);
            let path = if most == 1 { self.key(name) } else { format!("{}[{number}]", self.key(name)) };
            let keys = Self::new(self.reading, block, path);
            read(&keys).inspect(|_| keys.finish())
        });
        results.collect()
    }

    /// Reads each block of that name, and then warns of what `read` left in it.
    pub(super) fn blocks<T>(&self, name: &'static str, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.children(name, usize::MAX, read)
    }

    /// The same for the first alone.
    pub(super) fn block<T>(&self, name: &'static str, read: impl FnMut(&Self) -> Result<T>) -> Result<Option<T>> {
        Ok(self.children(name, 1, read)?.pop())
    }

    /// Gives one warning for the whole block.
    pub(super) fn ignore_block(&self, why: &str) {
        self.parameters_read.borrow_mut().extend(0..self.block.parameters.len());
        self.blocks_read.borrow_mut().extend(0..self.block.blocks.len());
        self.warn("", format!("is ignored: {why}"));
    }

    /// Warns of all that was not read.
    pub(super) fn finish(&self) {
        /// A hint compares the name with each known one, which is too slow for a file of nothing but unknown names.
        const MOST_HINTS: usize = 1000;
        let (asked, parameters_read, blocks_read) =
            (self.asked.take(), self.parameters_read.take(), self.blocks_read.take());
        let parameters = self.block.parameters.iter().map(|parameter| (&parameter.name, parameter.place)).enumerate();
        let blocks = self.block.blocks.iter().map(|block| (&block.name, block.place)).enumerate();
        let parameters = parameters.filter(|(index, _)| !parameters_read.contains(index));
        for (_, (name, place)) in parameters.chain(blocks.filter(|(index, _)| !blocks_read.contains(index))) {
            let wants_hint = self.reading.remarks.borrow().len() < MOST_HINTS;
            let hint = wants_hint.then(|| suggest(name, asked.iter().copied())).filter(|hint| hint.ends_with('?'));
            let message = match hint {
                _ if asked.contains(&**name) => "is ignored, as Dagor does: it repeats, or has another form".to_owned(),
                Some(hint) => format!("is ignored, as Dagor does; {hint}"),
                None => "is ignored, as Dagor does".to_owned(),
            };
            self.remark((place, self.key(name)), message);
        }
    }
}
