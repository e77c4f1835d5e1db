//! A table that finds the leaf at a distance in one step, for a path that is asked about again and again.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Path, Place, Side, Span, Stretch, to_distance};

/// With this many even buckets for each leaf, a bucket seldom has more than one border.
const BUCKETS_PER_LEAF: usize = 4;
/// Making the table costs about as much as this many searches for each span.
const SEARCHES_PER_SPAN: usize = 2;
/// A bucket's leaf is at most this many before the one that is wanted, or else that is searched for.
const MOST_STEPS: usize = 4;

/// It searches the path until the searches have cost as much as the table would, and only then makes the table.
/// So a few queries after each edit never pay for the whole path.
#[derive(Default)]
pub(crate) struct Lookup {
    searches: AtomicUsize,
    /// `None` if there was no memory for it.
    table: OnceLock<Option<Box<Table>>>,
}

struct Table {
    buckets_per_centimetre: f64,
    /// For each bucket, the first row that reaches into it.
    buckets: Vec<u32>,
    rows: Vec<Row>,
}

/// One leaf of the path.
struct Row {
    from: f64,
    to: f64,
    span: Arc<Span>,
    leaf: usize,
}

impl Lookup {
    /// Gives the leaf that leaves a distance from the start of `path`, which has some length and is always the same.
    #[inline(always)]
    pub(crate) fn place<'a>(&'a self, path: &'a Path, distance: f64) -> Place<'a> {
        match self.table.get().and_then(|table| table.as_ref()?.row(Side::Leaving.of(distance))) {
            Some(&Row { from, to, ref span, leaf }) => {
                let (shape, steering) = (&span.shape, span.steerings.get(leaf));
                Place { shape, leaf: &span.leaves[leaf], steering, from, to, dropped_roll: 0.0 }
            }
            None => self.search(path, distance),
        }
    }

    #[cold]
    fn search<'a>(&self, path: &'a Path, distance: f64) -> Place<'a> {
        if self.table.get().is_none()
            && self.searches.fetch_add(1, Ordering::Relaxed) >= SEARCHES_PER_SPAN * path.spans.len()
        {
            self.table.get_or_init(|| Table::new(path).map(Box::new));
        }
        Stretch::new(path, 0, path.length()).place(distance, Side::Leaving)
    }
}

impl Table {
    fn new(path: &Path) -> Option<Self> {
        let count: usize = path.spans.iter().map(|span| span.leaves.len()).sum();
        let (mut rows, mut buckets, mut start) = (Vec::new(), Vec::new(), 0);
        rows.try_reserve_exact(count).ok()?;
        buckets.try_reserve_exact(BUCKETS_PER_LEAF * count + 1).ok()?;
        let buckets_per_centimetre = (BUCKETS_PER_LEAF * count) as f64 / to_distance(path.length());
        for span in path.spans.iter() {
            for (index, leaf) in span.leaves.iter().enumerate() {
                let (from, to) = (to_distance(start + span.leaf_start(index)), to_distance(start + leaf.end));
                buckets.resize((to * buckets_per_centimetre) as usize + 1, u32::try_from(rows.len()).ok()?);
                rows.push(Row { from, to, span: span.clone(), leaf: index });
            }
            start += span.length();
        }
        Some(Self { buckets_per_centimetre, buckets, rows })
    }

    /// Gives `None` at the path's very end, and where leaves crowd, as they do around a cusp.
    #[inline(always)]
    fn row(&self, sided: f64) -> Option<&Row> {
        let first = *self.buckets.get((sided * self.buckets_per_centimetre) as u32 as usize)? as usize;
        // One step without a branch settles nearly every bucket.
        let first = first + usize::from(self.rows.get(first)?.to <= sided);
        self.rows.get(first..)?.iter().take(MOST_STEPS).find(|row| sided < row.to)
    }
}
