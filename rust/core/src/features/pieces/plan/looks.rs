//! Which materials a piece gets.
//!
//! A *look* says, for each slot, which setting supplies its material, not what that material is. So a group keeps its
//! id when a material is swapped. Settings that name one material count as the first of them, so equal results still
//! share a group.

use std::ops::Range;

use smallvec::SmallVec;

use super::Mark;
use crate::Mesh;
use crate::base::hash::IdMap;
use crate::base::invariant;
use crate::base::memory::List;
use crate::model::settings::{Handle, Layer};

/// Source 0 is what most pieces get: the layer's list if it applies to all, or else the mesh's. Source 1 is the other.
type SourceIndex = u16;

/// The slots that do not take source 0, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look(pub SmallVec<[(u16, SourceIndex); 4]>);

impl Look {
    /// Makes this a copy of `other`, in its own buffer.
    #[inline]
    pub(crate) fn set(&mut self, other: &Self) {
        self.0.clear();
        if !other.0.is_empty() {
            self.0.extend_from_slice(&other.0);
        }
    }
}

#[derive(Debug, PartialEq)]
struct Rule {
    every: u32,
    effect: Effect,
}

#[derive(Debug, PartialEq)]
enum Effect {
    /// `None` is an empty list, which leaves the piece to the layer's.
    AllSlots(Option<Look>),
    OneSlot(u16, SourceIndex),
    Nothing,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct LookRules {
    /// For the layer's own list, where that does not apply to every piece.
    layer: Option<(u32, Look)>,
    /// Rule number n is at n - 1.
    rules: List<Rule>,
}

/// For each slot, the materials of its sources.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Palette(List<IdMap<Handle>>);

impl Palette {
    pub(crate) fn has(&self, look: &Look) -> bool {
        let is_known = |&(slot, source): &(u16, SourceIndex)| self.0.get(usize::from(slot))?.get(&source.into());
        look.0.iter().all(|entry| is_known(entry).is_some())
    }

    pub(crate) fn materials<'a>(&'a self, look: &'a Look) -> impl Iterator<Item = Handle> + 'a {
        let mut overridden = look.0.iter().peekable();
        self.0.iter().enumerate().map(move |(slot, sources)| {
            let source = overridden.next_if(|entry| usize::from(entry.0) == slot).map_or(0, |entry| entry.1);
            sources[&u64::from(source)]
        })
    }
}

impl LookRules {
    pub(super) fn new(layer: &Layer, mesh: &Mesh) -> (Self, Palette) {
        let slots = mesh.slots();
        let mut first_sources = slots.iter().map(|_| IdMap::<SourceIndex>::default()).collect::<List<_>>();
        let mut source_of = |slot: usize, material: Handle, source: usize| {
            let material = if material == 0 { slots[slot].material } else { material };
            *first_sources[slot].entry(material).or_insert(source as SourceIndex)
        };
        let mut look_of = |materials: &[Handle], source: usize| {
            let entry = |slot| (slot as u16, source_of(slot, materials.get(slot).copied().unwrap_or(0), source));
            Look((0..slots.len()).map(entry).filter(|entry| entry.1 != 0).collect())
        };

        let mut lists = [&layer.materials[..], &[]];
        if layer.every > 1 {
            lists.reverse();
        }
        let [_, other] = [0, 1].map(|source| look_of(lists[source], source));
        let mut rules = List::new();
        for rule in &layer.material_ranges {
            let look = (!rule.materials.is_empty()).then(|| look_of(&rule.materials, rules.len() + 2));
            rules.push(Rule { every: rule.every, effect: Effect::AllSlots(look) });
        }
        for rule in &layer.slot_materials {
            let effect = match slots.iter().position(|slot| slot.name == rule.slot) {
                Some(slot) => Effect::OneSlot(slot as u16, source_of(slot, rule.material, rules.len() + 2)),
                None => Effect::Nothing,
            };
            rules.push(Rule { every: rule.every, effect });
        }

        let by_source = |sources: IdMap<SourceIndex>| sources.iter().map(|(&m, &source)| (source.into(), m)).collect();
        let palette = Palette(first_sources.into_iter().map(by_source).collect());
        (Self { layer: (layer.every > 1).then_some((layer.every, other)), rules }, palette)
    }

    /// An override's materials have none of the layer's rules.
    fn numbered<'a>(&'a self, numbers: &'a [u32]) -> impl Iterator<Item = &'a Rule> {
        numbers.iter().filter_map(|&number| self.rules.get(number as usize - 1))
    }

    /// `in_range` holds the rules whose ranges match, in order.
    fn resolve(&self, in_range: &[u32], ordinal: u32, look: &mut Look) {
        let matches = |every: u32| (ordinal + 1).is_multiple_of(every);
        let effects = || self.numbered(in_range).filter(|rule| matches(rule.every)).map(|r| &r.effect);
        let from_range =
            effects().find_map(|effect| if let Effect::AllSlots(look) = effect { Some(look) } else { None });
        let from_layer = || self.layer.as_ref().filter(|(every, _)| matches(*every)).map(|(_, look)| look);
        look.0.clear();
        if let Some(base) = from_range.and_then(Option::as_ref).or_else(from_layer) {
            look.0.extend_from_slice(&base.0);
        }
        for effect in effects() {
            if let Effect::OneSlot(slot, source) = *effect {
                look.0.retain(|entry| entry.0 != slot);
                if source != 0 {
                    look.0.insert(look.0.partition_point(|entry| entry.0 < slot), (slot, source));
                }
            }
        }
    }

    /// After how many pieces the looks repeat, or `at_most`.
    fn period(&self, in_range: &[u32], at_most: u32) -> u32 {
        let everys = self.numbered(in_range).map(|rule| rule.every).chain(self.layer.as_ref().map(|layer| layer.0));
        everys.fold(1, |period, every| {
            let (mut divisor, mut rest) = (period, every);
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            (period / divisor).saturating_mul(every).min(at_most)
        })
    }
}

#[derive(Default)]
pub(crate) struct Bucket {
    pub look: Look,
    pub ordinals: List<u32>,
}

/// A tile's visible pieces, sorted by look.
#[derive(Default)]
pub(crate) struct Buckets {
    /// Those past `used` are kept for their buffers.
    buckets: List<Bucket>,
    used: usize,
    /// Each is an ordinal at which a rule starts or stops to apply, and that rule.
    switches: List<(u32, u32)>,
    in_range: List<u32>,
    /// The bucket of each piece of one period.
    pattern: List<usize>,
    look: Look,
}

impl Buckets {
    /// `marks` are the section's, as [`super::Reaches::mark`] gives them.
    pub(crate) fn sort(&mut self, rules: &LookRules, mut marks: &[Mark], tile: Range<u32>) -> &[Bucket] {
        invariant!(marks.is_sorted_by(|a, b| (a.rule, a.end) < (b.rule, b.start)));
        self.used = 0;
        self.switches.clear();
        while let Some(&Mark { rule, .. }) = marks.first() {
            let own;
            (own, marks) = marks.split_at(marks.partition_point(|mark| mark.rule == rule));
            let within = own[own.partition_point(|mark| mark.end <= tile.start)..].iter();
            let ends = within.take_while(|mark| mark.start < tile.end).flat_map(|mark| [mark.start, mark.end]);
            self.switches.extend(ends.map(|ordinal| (ordinal.clamp(tile.start, tile.end), rule)));
        }
        self.switches.sort_unstable();

        // Between two switches, all the pieces are in the same ranges.
        self.in_range.clear();
        let mut start = tile.start;
        for index in 0..=self.switches.len() {
            let (end, rule) = self.switches.get(index).copied().unwrap_or((tile.end, Mark::HIDDEN));
            if start < end && self.in_range.first() != Some(&Mark::HIDDEN) {
                self.add(rules, start..end);
            }
            match self.in_range.binary_search(&rule) {
                _ if end == tile.end => break,
                Ok(place) => _ = self.in_range.remove(place),
                Err(place) => self.in_range.insert(place, rule),
            }
            start = end;
        }
        &self.buckets[..self.used]
    }

    /// Adds pieces that are all in the same ranges.
    fn add(&mut self, rules: &LookRules, ordinals: Range<u32>) {
        let period = rules.period(&self.in_range, ordinals.len() as u32);
        self.pattern.clear();
        for ordinal in ordinals.start..ordinals.start + period {
            rules.resolve(&self.in_range, ordinal, &mut self.look);
            let bucket = self.bucket_of_look();
            self.pattern.push(bucket);
        }
        for (index, bucket) in self.buckets[..self.used].iter_mut().enumerate() {
            if period == 1 {
                bucket.ordinals.extend(if self.pattern[0] == index { ordinals.clone() } else { 0..0 });
                continue;
            }
            // The first period piece by piece, and the rest as shifted copies that double each time.
            let (first, list) = (bucket.ordinals.len(), &mut bucket.ordinals);
            list.extend(ordinals.clone().zip(&self.pattern).filter(|piece| *piece.1 == index).map(|piece| piece.0));
            let mut covered = period;
            while covered < ordinals.len() as u32 {
                let copies = list[first..].partition_point(|&ordinal| ordinal < ordinals.end - covered);
                let copied_to = list.len();
                list.extend_from_within(first..first + copies);
                list[copied_to..].iter_mut().for_each(|ordinal| *ordinal += covered);
                covered *= 2;
            }
        }
    }

    fn bucket_of_look(&mut self) -> usize {
        if let Some(index) = self.buckets[..self.used].iter().position(|bucket| bucket.look == self.look) {
            return index;
        }
        self.buckets.resize_with(self.buckets.len().max(self.used + 1), Bucket::default);
        let bucket = &mut self.buckets[self.used];
        bucket.look.set(&self.look);
        bucket.ordinals.clear();
        self.used += 1;
        self.used - 1
    }
}
