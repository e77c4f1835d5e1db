//! From the stretches that ranges cover to the ordinals that lie in them.

use crate::memory::List;
use crate::path::{SAME_PLACE, Stretch, Ticks, to_distance};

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

impl Reach {
    /// `reference` gives the distance that ranges test for each of `count` ordinals, and never falls.
    /// A section that goes on past the seam may meet a range on both sides of it.
    pub(crate) fn mark(&self, section: &Stretch, count: u32, reference: impl Fn(u32) -> f64, marks: &mut List<Mark>) {
        let first_where = |is_past: &dyn Fn(f64) -> bool| {
            let (mut low, mut high) = (0, count);
            while low < high {
                let middle = low.midpoint(high);
                if is_past(reference(middle)) { high = middle } else { low = middle + 1 }
            }
            low
        };
        let (length, last) = (section.path.length(), reference(count - 1));
        let crosses_seam = to_distance(length - section.start) < last - SAME_PLACE || section.start >= length;
        for start in [Some(section.start), crosses_seam.then(|| section.start - length)].into_iter().flatten() {
            let [from, to] = [self.from, self.to].map(|at| to_distance(at.saturating_sub(start)));
            let (from, to) = (from - SAME_PLACE, to + SAME_PLACE);
            if to >= reference(0) && from <= last {
                let (start, end) = (first_where(&|at| at >= from), first_where(&|at| at > to));
                marks.extend((start < end).then_some(Mark { rule: self.rule, start, end }));
            }
        }
    }
}
