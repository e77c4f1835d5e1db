//! From the stretches that ranges cover to the ordinals that lie in them.

use glam::DVec3;

use crate::Bounds;
use crate::base::memory::List;
use crate::base::tree::Tree;
use crate::curve::path::{SAME_PLACE, Stretch, Ticks, to_distance};

/// At most this many reaches are each tried on every section.
const FEW: usize = 16;

/// Where one of a rule's ranges lies on the path.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub rule: u32,
    pub from: Ticks,
    pub to: Ticks,
}

/// The ordinals of a section that are in one of a rule's ranges.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub rule: u32,
    pub start: u32,
    pub end: u32,
}

impl Mark {
    pub(crate) const HIDDEN: u32 = 0;
}

/// All the reaches of one layer.
#[derive(Default)]
pub(crate) struct Reaches {
    list: List<Reach>,
    /// If there are many, the first section makes a tree of them, with their distances along its X axis.
    tree: Option<Tree>,
    found: List<Mark>,
}

fn interval(from: f64, to: f64) -> Bounds {
    Bounds { min: DVec3::X * from, max: DVec3::X * to }
}

impl Reaches {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.tree = None;
    }

    pub(crate) fn push(&mut self, reach: Reach) {
        self.list.push(reach);
        self.tree = None;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Adds a section's marks, in order of rule and then of ordinal. No two of one rule overlap.
    /// `reference` gives the distance that ranges test for each of `count` ordinals, and never falls.
    pub(crate) fn mark(
        &mut self,
        section: &Stretch,
        count: u32,
        reference: impl Fn(u32) -> f64,
        marks: &mut List<Mark>,
    ) {
        let Self { list, tree, found } = self;
        let first_where = |is_past: &dyn Fn(f64) -> bool| {
            let (mut low, mut high) = (0, count);
            while low < high {
                let middle = low.midpoint(high);
                if is_past(reference(middle)) { high = middle } else { low = middle + 1 }
            }
            low
        };
        let (length, first, last) = (section.path.length(), reference(0), reference(count - 1));
        // A section that goes on past the seam may meet a range on both sides of it.
        let crosses_seam = to_distance(length - section.start) < last - SAME_PLACE || section.start >= length;
        found.clear();
        for start in [Some(section.start), crosses_seam.then(|| section.start - length)].into_iter().flatten() {
            let mut try_reach = |reach: &Reach| {
                let [from, to] = [reach.from, reach.to].map(|at| to_distance(at.saturating_sub(start)));
                let (from, to) = (from - SAME_PLACE, to + SAME_PLACE);
                if to >= first && from <= last {
                    let (start, end) = (first_where(&|at| at >= from), first_where(&|at| at > to));
                    found.extend((start < end).then_some(Mark { rule: reach.rule, start, end }));
                }
            };
            if list.len() <= FEW {
                list.iter().for_each(try_reach);
                continue;
            }
            let boxes = list.iter().map(|reach| interval(to_distance(reach.from), to_distance(reach.to)));
            let sought = interval(to_distance(start) + first, to_distance(start) + last).grown(1.0);
            tree.get_or_insert_with(|| Tree::new(boxes)).any_near(&sought, |index| {
                try_reach(&list[index]);
                false
            });
        }

        found.sort_unstable_by_key(|mark| (mark.rule, mark.start));
        found.dedup_by(|next, kept| {
            let touches = next.rule == kept.rule && next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        marks.extend_from_slice(found);
    }
}
