//! Runs as they are stored, and the pool of their buffers.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use glam::DVec3;
use parking_lot::Mutex;

use crate::base::hash::{fold, hash};
use crate::base::memory::List;
use crate::base::pool::{Pool, unshared};
use crate::base::simd::{CACHE_LINE, prefetch};
use crate::curve::SectionPlan;
use crate::curve::path::Ticks;
use crate::features::pieces::place::{Instance, Segment};
use crate::features::pieces::plan::{Look, PieceKind, TileIndex};
use crate::model::settings::Role;
use crate::{Bounds, Result};

/// What the pieces of one group share, within their layer.
#[derive(Default)]
pub(crate) struct GroupKey {
    pub id: u64,
    /// The id of one of the compiled layer's.
    pub asset: u64,
    pub look: Look,
    pub mirrored: bool,
    pub cell: Option<[i32; 2]>,
}

impl GroupKey {
    pub(crate) fn id(layer_key: u64, kind: PieceKind, key: &Self) -> u64 {
        let cell = key.cell.map_or(0, |[x, y]| hash([x as u64, y as u64]));
        let start = hash([layer_key.wrapping_add(key.asset), kind as u64, key.mirrored.into(), cell]);
        key.look.0.iter().fold(start, |id, &(slot, source)| fold(id, u64::from(slot) << 16 | u64::from(source)))
    }
}

#[derive(Default)]
pub(crate) struct RunData {
    pub id: u64,
    pub group: GroupKey,
    pub tile: TileIndex,
    pub role: Role,
    pub revision: u64,
    /// In the host's space, like the bounds.
    pub origin: DVec3,
    pub bounds: Bounds,
    /// In centimetres, from [`Self::lead`].
    pub base_distance: f64,
    /// The bits of each piece's custom data, or each actor's seed.
    pub extras: List<u32>,
    /// Instances or segments. It keeps its full length, so that refilling it needs no clearing.
    words: Box<[u64]>,
    /// A large buffer is used from the start of a cache line.
    first_word: u8,
    used_words: u32,
    has_segments: bool,
}

impl RunData {
    fn used(&self) -> &[u64] {
        &self.words[self.first_word.into()..][..self.used_words as usize]
    }

    pub(crate) fn instances(&self) -> &[Instance] {
        if self.has_segments { &[] } else { bytemuck::cast_slice(self.used()) }
    }

    pub(crate) fn segments(&self) -> &[Segment] {
        if self.has_segments { bytemuck::cast_slice(self.used()) } else { &[] }
    }

    pub(crate) fn pieces_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.words[self.first_word.into()..][..self.used_words as usize])
    }

    /// Keeps only the first `count` pieces.
    pub(crate) fn truncate<T: Pod>(&mut self, count: usize) {
        self.used_words = self.used_words.min((count * size_of::<T>() / size_of::<u64>()) as u32);
    }

    pub(crate) fn len(&self) -> u32 {
        (self.instances().len() + self.segments().len()) as u32
    }

    /// How far into its section its distances count from. First, last and corner pieces ignore the padding.
    pub(crate) fn lead(&self, section: &SectionPlan) -> Ticks {
        if let TileIndex::Pieces(_) = self.tile { section.lead() } else { 0 }
    }

    /// The words of one piece.
    pub(crate) fn extras_of(&self, index: usize) -> &[u32] {
        let each = self.extras.len() / self.len() as usize;
        &self.extras[index * each..][..each]
    }

    /// Fetches the pieces that [`Self::differences`] will read first.
    pub(crate) fn prefetch_ends(&self) {
        let ends = self.used().as_ptr_range();
        prefetch(ends.start.addr(), CACHE_LINE);
        prefetch(ends.end.addr() - size_of::<Instance>(), 2 * CACHE_LINE);
    }

    /// The pieces that are new or differ from those of `old`; `None` if the two runs are the same.
    pub(crate) fn differences(&self, old: &Self) -> Option<Range<u32>> {
        let header = |run: &Self| (run.origin, run.base_distance, run.role, run.extras_of(0).len());
        if header(self) != header(old) {
            return Some(0..self.len());
        }
        let piece_words = self.used_words as usize / self.len() as usize;
        let pairs = || self.used().chunks_exact(piece_words).zip(old.used().chunks_exact(piece_words)).enumerate();
        let differs = |(index, (new_words, old_words)): (usize, (&[u64], &[u64]))| {
            // The first word of a piece that has moved nearly always differs, which spares the call to compare the rest.
            new_words[0] != old_words[0]
                || new_words != old_words
                || (!self.extras.is_empty() && self.extras_of(index) != old.extras_of(index))
        };
        let start = pairs().position(differs).unwrap_or(pairs().len()) as u32;
        let end = match self.len() > old.len() {
            true => self.len(),
            false if start == self.len() => start,
            false => pairs().rposition(differs).map_or(start, |last| last as u32 + 1),
        };
        (start < end || self.len() != old.len() || self.bounds != old.bounds).then_some(start..end)
    }
}

/// Free runs by the size of their buffer, which comes in four steps to each doubling.
#[derive(Default)]
pub(crate) struct SpareRuns {
    by_size: Vec<Pool<RunData>>,
    words: usize,
}

/// The number of the least size that holds `words`, and that size.
fn size_class(words: usize) -> (usize, usize) {
    let shift = (words - 1).max(4).ilog2() as usize - 2;
    let steps = (words - 1) >> shift;
    (4 * shift + steps, (steps + 1) << shift)
}

/// The words that a buffer has beyond its size, to start on a line.
fn slack(words: usize) -> usize {
    if words < 256 { 0 } else { CACHE_LINE / size_of::<u64>() - 1 }
}

impl SpareRuns {
    /// A run with room for `count` pieces of type `T`, whose other fields are stale.
    pub(crate) fn take<T: Pod>(spares: &Mutex<Self>, count: usize) -> Result<Arc<RunData>> {
        let used_words = count * size_of::<T>() / size_of::<u64>();
        let (class, size) = size_class(used_words);
        let spare = {
            let mut spares = spares.lock();
            spares.by_size.get_mut(class).and_then(Pool::take).inspect(|_| spares.words -= size)
        };
        let mut run = match spare {
            Some(run) => run,
            None => {
                let mut words = Vec::new();
                words.try_reserve_exact(size + slack(size))?;
                words.resize(size + slack(size), 0);
                let first_word =
                    (words.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>()).min(slack(size));
                Arc::new(RunData { words: words.into(), first_word: first_word as u8, ..RunData::default() })
            }
        };
        let data = unshared(&mut run);
        (data.used_words, data.has_segments) = (used_words as u32, size_of::<T>() == size_of::<Segment>());
        Ok(run)
    }

    pub(crate) fn give(&mut self, run: Arc<RunData>) {
        let (class, size) = size_class(run.words.len() - slack(run.words.len()));
        self.by_size.resize_with(self.by_size.len().max(class + 1), Pool::default);
        self.by_size[class].give(run, |_| self.words += size);
    }

    /// Lets go of everything if it has come to more than `bytes`, as it does after a spline has shrunk.
    pub(crate) fn keep_at_most(&mut self, bytes: u64) {
        if (self.words * size_of::<u64>()) as u64 > bytes {
            *self = Self::default();
        }
    }
}
