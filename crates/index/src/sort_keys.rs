//! A distribution sort of 64-bit keys, which beats comparing them because it has almost no branch to mispredict.
//!
//! Keys are dealt into groups that fit the cache, by a histogram of their leading bits, since floats crowd into a few
//! exponents. Each group is spread over more slots than it has keys, and an insertion sort settles what is left.

/// Keys in a group, which with its slots should fit the first-level cache.
const GROUP_KEYS: usize = 2048;
const MOST_GROUPS: usize = 1024;
const CELL_BITS: u32 = 16;
/// Below this, the histogram costs more than it saves.
const LEAST_DEALT: usize = 1 << 15;
/// A slot with more keys than this would make the insertion sort quadratic.
const MOST_IN_SLOT: u32 = 24;

pub fn key_range(keys: &[u64]) -> (u64, u64) {
    keys.iter().fold((u64::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)))
}

pub fn sorted_keys(keys: &[u64]) -> Vec<u64> {
    if keys.len() < LEAST_DEALT {
        let mut sorted = keys.to_vec();
        sorted.sort_unstable();
        return sorted;
    }
    // Group sizes need only be about equal, so a sample sets the cells. Keys outside its range go to the end groups.
    let sample: Vec<u64> = keys.iter().step_by(13).copied().collect();
    let (low, high) = key_range(&sample);
    let shift = (u64::BITS - (high - low).leading_zeros()).saturating_sub(CELL_BITS);
    let cell = |key: u64| ((key.clamp(low, high) - low) >> shift) as u16 as usize;
    let mut cells = vec![0_u32; 1 << CELL_BITS];
    sample.iter().for_each(|&key| cells[cell(key)] += 1);
    let group_size = (sample.len() / (keys.len() / GROUP_KEYS).min(MOST_GROUPS - 1)) as u32 + 1;
    let (mut group, mut filled) = (0, 0);
    for slot in &mut cells {
        filled += std::mem::replace(slot, group);
        if filled >= group_size {
            (group, filled) = (group + 1, 0);
        }
    }

    let groups: Vec<u16> = keys.iter().map(|&key| cells[cell(key)] as u16).collect();
    let (mut sorted, mut ends) = (vec![0; keys.len()], vec![0; group as usize + 1]);
    deal(keys, |position, _| groups[position].into(), &mut ends, &mut sorted);
    let (mut start, mut scratch) = (0, Scratch::default());
    for end in ends {
        scratch.sort_group(&mut sorted[start..end as usize]);
        start = end as usize;
    }
    sorted
}

/// Moves the keys into `out` by their slots. `ends` starts as zeros. Returns the size of the fullest slot.
#[inline(always)]
fn deal(keys: &[u64], slot: impl Fn(usize, u64) -> usize, ends: &mut [u32], out: &mut [u64]) -> u32 {
    keys.iter().enumerate().for_each(|(position, &key)| ends[slot(position, key)] += 1);
    let (mut total, mut fullest) = (0, 0);
    for end in ends.iter_mut() {
        fullest = fullest.max(*end);
        total += std::mem::replace(end, total);
    }
    for (position, &key) in keys.iter().enumerate() {
        let next = &mut ends[slot(position, key)];
        out[*next as usize] = key;
        *next += 1;
    }
    fullest
}

#[derive(Default)]
struct Scratch {
    keys: Vec<u64>,
    ends: Vec<u32>,
}

impl Scratch {
    fn sort_group(&mut self, group: &mut [u64]) {
        let (low, high) = key_range(group);
        if low >= high {
            return;
        }
        let slot_bits = (usize::BITS - group.len().leading_zeros() + 1).min(20);
        let shift = (u64::BITS - (high - low).leading_zeros()).saturating_sub(slot_bits);
        self.ends.clear();
        self.ends.resize(((high - low) >> shift) as usize + 1, 0);
        self.keys.resize(self.keys.len().max(group.len()), 0);
        let dealt = &mut self.keys[..group.len()];
        if deal(group, |_, key| ((key - low) >> shift) as usize, &mut self.ends, dealt) > MOST_IN_SLOT {
            let mut start = 0;
            for &end in &self.ends {
                if end - start > MOST_IN_SLOT {
                    dealt[start as usize..end as usize].sort_unstable();
                }
                start = end;
            }
        }
        // The larger of two neighbours is carried along without a branch. Only a key that is further out takes one.
        let (mut carried, mut last) = (dealt[0], 0);
        for (position, &key) in dealt[1..].iter().enumerate() {
            let smaller = key.min(carried);
            carried = key.max(carried);
            let mut place = position;
            if smaller < last {
                while place > 0 && group[place - 1] > smaller {
                    group[place] = group[place - 1];
                    place -= 1;
                }
            }
            group[place] = smaller;
            last = last.max(smaller);
        }
        group[group.len() - 1] = carried;
    }
}
