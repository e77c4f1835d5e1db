//! The one 64-bit hash behind ids and random keys. Saved levels depend on it, so it never changes.

use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::memory::Map;

/// Folds `word` into `state` with the SplitMix64 finaliser (Steele, Lea and Flood, 2014).
pub(crate) fn fold(state: u64, word: u64) -> u64 {
    let mut x = (state.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, fold)
}

/// An id for a layer, material or class that is known only by name. Never zero.
pub fn id_from_name(name: &str) -> u64 {
    hash(name.bytes().map(u64::from)).max(1)
}

/// A number that no other call returns. It tells objects apart, and never reaches a result.
pub(crate) fn next_serial() -> u64 {
    next_serials(1)
}

/// The first of `count` such numbers in a row.
pub(crate) fn next_serials(count: usize) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(count as u64, Ordering::Relaxed)
}

#[derive(Default)]
pub(crate) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = fold(self.0, id);
    }
}

/// For look-ups only: no order is ever taken from these.
pub(crate) type IdMap<T> = Map<u64, T, BuildHasherDefault<IdHasher>>;
pub(crate) type IdSet = crate::base::memory::Set<u64, BuildHasherDefault<IdHasher>>;
