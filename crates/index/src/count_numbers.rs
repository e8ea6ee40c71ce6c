//! Exact counting of 64-bit keys: by an array where their range is small, a hash table where they are few, else a sort.

use tabsight_column::{Codes, NumberColumn};

use crate::MOST_KEPT_LEVELS;
use crate::interner::Interner;
use crate::levels::{Levels, levels_of_codes};
use crate::sort_keys::{key_range, sorted_keys};

/// Drawing this many distinct keys from as many as are kept would repeat 32, on average.
const TRIAL_KEYS: usize = 1024;
const TRIAL_REPEATS: usize = 12;

/// The rows that have a value.
pub struct PresentKeys {
    pub keys: Vec<u64>,
    /// Each key's row. `None` where no row is missing.
    pub rows: Option<Vec<u32>>,
    pub row_count: usize,
}

/// Ascending distinct keys. Their first rows come only with the codes, and `levels.values` is left empty.
pub struct Counts {
    pub keys: Vec<u64>,
    pub levels: Levels,
    pub codes: Option<Codes>,
}

impl PresentKeys {
    pub fn of(column: &NumberColumn) -> Self {
        let (mut keys, present) = column.keys();
        let row_count = keys.len();
        let rows = present.map(|present| {
            let mut rows = vec![0; row_count];
            let mut kept = 0;
            for (row, &is_present) in present.iter().enumerate() {
                (keys[kept], rows[kept]) = (keys[row], row as u32);
                kept += usize::from(is_present);
            }
            keys.truncate(kept);
            rows.truncate(kept);
            rows
        });
        Self { keys, rows, row_count }
    }

    #[inline]
    pub fn row(&self, position: usize) -> u32 {
        self.rows.as_ref().map_or(position as u32, |rows| rows[position])
    }

    /// Codes come along where the distinct keys are few, or with `needs_codes`.
    pub fn count(&self, needs_codes: bool, is_ascending: bool) -> Counts {
        let keys = &self.keys;
        let most_coded = if needs_codes { usize::MAX } else { MOST_KEPT_LEVELS };
        if is_ascending {
            let counts = runs(keys.clone());
            if counts.keys.len() > most_coded {
                return counts;
            }
            let runs = counts.levels.counts.iter().zip(1..);
            let codes = runs.flat_map(|(&count, code)| std::iter::repeat_n(code, count as usize)).collect();
            return self.coded(counts.keys, codes);
        }
        let is_narrow = |(low, high): &(u64, u64)| high.saturating_sub(*low) < 2 * keys.len() as u64;
        // The first keys alone rule out most wide ranges.
        let first = key_range(&keys[..keys.len().min(64)]);
        if let Some((low, high)) = is_narrow(&first).then(|| key_range(keys)).filter(is_narrow) {
            return self.count_in_array(low, (high - low) as usize + 1, most_coded);
        }
        if let Some((distinct, codes)) = hash_few(keys) {
            return self.coded(distinct, codes);
        }
        if !needs_codes && keys.len() > MOST_KEPT_LEVELS {
            let counts = runs(sorted_keys(keys));
            if counts.keys.len() > MOST_KEPT_LEVELS {
                return counts;
            }
        }
        let (distinct, codes) = rank_by_sorting(keys);
        self.coded(distinct, codes)
    }

    fn count_in_array(&self, low: u64, range: usize, most_coded: usize) -> Counts {
        let mut slots = vec![0_u32; range];
        for &key in &self.keys {
            slots[(key - low) as usize] += 1;
        }
        let (mut keys, mut counts) = (Vec::new(), Vec::new());
        for (offset, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| **slot > 0) {
            keys.push(low + offset as u64);
            counts.push(std::mem::replace(slot, keys.len() as u32));
        }
        if keys.len() > most_coded {
            return Counts { keys, levels: Levels { counts, ..Levels::default() }, codes: None };
        }
        self.coded(keys, self.keys.iter().map(|&key| slots[(key - low) as usize]).collect())
    }

    fn coded(&self, keys: Vec<u64>, mut codes: Vec<u32>) -> Counts {
        if let Some(rows) = &self.rows {
            let present_codes = std::mem::replace(&mut codes, vec![0; self.row_count]);
            for (&row, code) in rows.iter().zip(present_codes) {
                codes[row as usize] = code;
            }
        }
        let codes = Codes::narrow(codes, keys.len());
        Counts { levels: levels_of_codes(&codes, keys.len()), keys, codes: Some(codes) }
    }
}

fn runs(mut sorted: Vec<u64>) -> Counts {
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return Counts {
            levels: Levels { counts: vec![1; sorted.len()], ..Levels::default() },
            keys: sorted,
            codes: None,
        };
    }
    // Each run's end is written over and over, so that no branch depends on the data.
    let mut counts = vec![0_u32; sorted.len()];
    let (mut last, mut previous) = (0, sorted.first().copied().unwrap_or(0));
    for position in 0..sorted.len() {
        let key = sorted[position];
        last += usize::from(key != previous);
        (sorted[last], counts[last], previous) = (key, position as u32 + 1, key);
    }
    sorted.truncate(last + 1);
    counts.truncate(last + 1);
    let mut start = 0;
    for end in &mut counts {
        (*end, start) = (*end - start, *end);
    }
    Counts { keys: sorted, levels: Levels { counts, ..Levels::default() }, codes: None }
}

/// Gives up once there are more distinct keys than are kept, or as soon as that looks certain.
fn hash_few(keys: &[u64]) -> Option<(Vec<u64>, Vec<u32>)> {
    let (mut interner, mut seen) = (Interner::new(), Vec::new());
    let mut codes = Vec::with_capacity(keys.len());
    for &key in keys {
        let hash = ((key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        let code = interner.intern(hash.rotate_left(18), |code| seen[code as usize - 1] == key);
        if code as usize > seen.len() {
            if seen.len() == MOST_KEPT_LEVELS || (seen.len() == TRIAL_KEYS && codes.len() < TRIAL_KEYS + TRIAL_REPEATS)
            {
                return None;
            }
            seen.push(key);
        }
        codes.push(code);
    }
    let (distinct, ranks) = rank_by_sorting(&seen);
    codes.iter_mut().for_each(|code| *code = ranks[*code as usize - 1]);
    Some((distinct, codes))
}

/// The distinct keys and each key's rank from 1.
///
/// Sorting pairs is twice as slow as sorting integers. So a key's position replaces its last bits, and only keys that
/// agree on all the others are sorted again.
pub fn rank_by_sorting(keys: &[u64]) -> (Vec<u64>, Vec<u32>) {
    let (low, high) = key_range(keys);
    let position_bits = usize::BITS - keys.len().leading_zeros();
    let mask = (1_u64 << position_bits) - 1;
    let shift = high.saturating_sub(low).leading_zeros().min(63);
    let aligned = |key: u64| (key - low) << shift;
    let packed: Vec<u64> = keys.iter().zip(0..).map(|(&key, position)| aligned(key) & !mask | position).collect();
    let mut packed = sorted_keys(&packed);
    let (mut distinct, mut ranks) = (Vec::new(), vec![0; keys.len()]);
    for run in packed.chunk_by_mut(|a, b| a & !mask == b & !mask) {
        if run.len() > 1 && shift < position_bits {
            for item in run.iter_mut() {
                *item = (aligned(keys[(*item & mask) as usize]) & mask) << position_bits | *item & mask;
            }
            run.sort_unstable();
        }
        for item in run {
            let position = (*item & mask) as usize;
            if distinct.last() != Some(&keys[position]) {
                distinct.push(keys[position]);
            }
            ranks[position] = distinct.len() as u32;
        }
    }
    (distinct, ranks)
}
