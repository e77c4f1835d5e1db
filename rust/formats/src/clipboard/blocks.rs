//! The `Begin` and `End` blocks, gathered into actors and their objects.

use std::collections::BTreeMap;

use splinelay_core::memory::{Gather, List};

use super::value::{Members, Source, split};
use crate::diagnostic::Result;

const MAX_DEPTH: usize = 64;
/// Of actors and objects together.
const MAX_BLOCKS: usize = 1_000_000;

/// Of a `Begin` line, and of a property other than the curves. A parent's are read again for each of its splines.
const MAX_LINE_BYTES: usize = 4096;

/// An actor, or an object in one. An object is written twice, once with its class and once with its properties.
pub struct Block<'a> {
    /// Its first `Begin` line.
    pub line: &'a str,
    pub name: String,
    pub class: String,
    /// Of an object: the actor that it is in.
    pub actor: Option<usize>,
    /// Only those that were asked for, each once.
    pub properties: Members<'a>,
}

#[derive(Default)]
pub struct Blocks<'a> {
    pub list: List<Block<'a>>,
    objects: BTreeMap<(Option<usize>, String), usize>,
    actors: BTreeMap<String, usize>,
}

/// A block that has begun.
struct Open<'a> {
    line: &'a str,
    kind: &'a str,
    block: usize,
    actor: Option<usize>,
}

/// The kind of block after `keyword`, and the rest of the line. Only actors and objects count: other blocks hold
/// nothing of ours, and a Blueprint's variable may be named `Begin Play Delay`.
fn after<'a>(keyword: &str, line: &'a str) -> Option<(&'a str, &'a str)> {
    let (first, rest) = line.split_once(char::is_whitespace)?;
    let (kind, rest) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim_start(), ""));
    let is_kind = kind.eq_ignore_ascii_case("Actor") || kind.eq_ignore_ascii_case("Object");
    (first.eq_ignore_ascii_case(keyword) && is_kind).then_some((kind, rest))
}

fn check_length(source: &Source, line: &str) -> Result<()> {
    if line.len() > MAX_LINE_BYTES {
        return Err(source.error(line, format!("expected at most {MAX_LINE_BYTES} bytes in this line")));
    }
    Ok(())
}

impl<'a> Blocks<'a> {
    pub fn read(source: &'a Source<'a>, wanted: &[&str]) -> Result<Self> {
        let (mut blocks, mut open) = (Self::default(), Vec::<Open>::new());
        let is_blank = |letter: char| letter.is_whitespace() || letter == '\0';
        for line in source.text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)) {
            let is_end = |kind: &str| open.last().is_some_and(|last| last.kind.eq_ignore_ascii_case(kind));
            if let Some((kind, rest)) = after("Begin", line) {
                if open.len() == MAX_DEPTH || blocks.list.len() == MAX_BLOCKS {
                    let message = format!("expected at most {MAX_BLOCKS} blocks, nested at most {MAX_DEPTH} deep");
                    return Err(source.error(line, message));
                }
                check_length(source, line)?;
                let words = split(rest, |byte| byte.is_ascii_whitespace()).unwrap_or_default();
                let heading = Members(words.into_iter().map(|word| source.value(word)).gather());
                open.push(blocks.begin(line, kind, &heading, open.last().and_then(|outer| outer.actor)));
            } else if let Some((kind, "")) = after("End", line) {
                if !is_end(kind) {
                    let expected =
                        open.last().map_or("a `Begin` before it".to_owned(), |last| format!("`End {}`", last.kind));
                    return Err(source.error(line, format!("expected {expected}")));
                }
                open.pop();
            } else if let Some(block) = open.last().map(|last| last.block) {
                let (property, known) = (source.value(line), &mut blocks.list[block].properties.0);
                if wanted.iter().any(|name| name.eq_ignore_ascii_case(property.name)) {
                    if !property.name.eq_ignore_ascii_case("SplineCurves") {
                        check_length(source, line)?;
                    }
                    known.retain(|other| !other.name.eq_ignore_ascii_case(property.name));
                    known.push(property);
                }
            }
        }
        match open.last() {
            Some(last) => Err(source.error(last.line, format!("has no `End {}`; was the text cut short?", last.kind))),
            None => Ok(blocks),
        }
    }

    fn begin(&mut self, line: &'a str, kind: &'a str, heading: &Members, mut actor: Option<usize>) -> Open<'a> {
        let [name, class] =
            ["Name", "Class"].map(|key| heading.get(key).map(|value| value.string()).unwrap_or_default());
        let next = self.list.len();
        let block = if kind.eq_ignore_ascii_case("Actor") {
            self.actors.insert(name.clone(), next);
            self.list.push(Block { line, name, class, actor: None, properties: Members::default() });
            actor = Some(next);
            next
        } else {
            // Two pastes in one file may each have a spline of one name.
            let known = self.objects.entry((actor, name.clone())).or_insert(next);
            if *known == next || !class.is_empty() && self.list[*known].properties.get("SplineCurves").is_some() {
                *known = next;
                self.list.push(Block { line, name, class, actor, properties: Members::default() });
            }
            *known
        };
        Open { line, kind, block, actor }
    }

    /// The object that `reference` names, as `"Root"` or as `Class'"Map:Level.Actor.Root"'`, seen from an actor.
    pub fn find(&self, reference: &str, actor: Option<usize>) -> Option<&Block<'a>> {
        let path = reference.trim_end_matches(['"', '\'']).rsplit(['"', '\'']).next()?;
        let mut steps = path.rsplit(['.', ':']);
        let name = steps.next()?.to_owned();
        let actor = steps.next().map_or(Some(actor), |owner| self.actors.get(owner).map(|&index| Some(index)))?;
        self.objects.get(&(actor, name)).map(|&index| &self.list[index])
    }
}
