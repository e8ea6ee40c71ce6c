//! Hashing with fixed seeds, so that nothing depends on the run.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

pub type FastMap<K, V> = hashbrown::HashMap<K, V, FixedState>;
pub type FastSet<K> = hashbrown::HashSet<K, FixedState>;

#[inline]
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(bytes);
    hasher.finish()
}

/// The SplitMix64 finaliser: a bijection that spreads every input bit over the output.
#[inline]
pub fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
