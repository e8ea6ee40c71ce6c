//! Lists of distinct values, and what their counts alone say.

use tabsight_column::{Codes, with_codes};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levels {
    pub values: Vec<f64>,
    pub counts: Vec<u32>,
    pub first_rows: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Concentration {
    pub top_share: f64,
    pub hhi: f64,
    pub entropy: f64,
}

const MOST_TOP: usize = 32;

impl Levels {
    /// The levels at these positions. A list that is empty stays so.
    pub(crate) fn pick(&self, positions: &[usize]) -> Self {
        fn pick<T: Copy>(items: &[T], positions: &[usize]) -> Vec<T> {
            positions.iter().filter_map(|&at| items.get(at).copied()).collect()
        }
        Self {
            values: pick(&self.values, positions),
            counts: pick(&self.counts, positions),
            first_rows: pick(&self.first_rows, positions),
        }
    }
}

/// The count and first row of each code from 1 to `distinct`.
pub fn levels_of_codes(codes: &Codes, distinct: usize) -> Levels {
    let (mut counts, mut first_rows) = (vec![0; distinct + 1], vec![0; distinct + 1]);
    with_codes!(codes, codes => for (row, &code) in codes.iter().enumerate().rev() {
        counts[code as usize] += 1;
        first_rows[code as usize] = row as u32;
    });
    counts.remove(0);
    first_rows.remove(0);
    Levels { values: Vec::new(), counts, first_rows }
}

/// The positions of the largest counts, largest first. The earlier wins a tie.
pub(crate) fn top_positions(counts: &[u32]) -> Vec<usize> {
    let mut top: Vec<usize> = Vec::with_capacity(MOST_TOP + 1);
    let (mut to_beat, largest) = (0, counts.iter().fold(0, |largest, &count| count.max(largest)));
    for (position, &count) in counts.iter().enumerate() {
        if count > to_beat {
            top.insert(top.partition_point(|&other| counts[other] >= count), position);
            top.truncate(MOST_TOP);
            to_beat = top.get(MOST_TOP - 1).map_or(0, |&last| counts[last]);
            if to_beat == largest {
                break;
            }
        }
    }
    top
}

pub(crate) fn concentration(counts: &[u32], present: usize) -> Concentration {
    if present == 0 {
        return Concentration::default();
    }
    let total = present as f64;
    if counts.len() == present {
        return Concentration { top_share: 1.0 / total, hhi: 1.0 / total, entropy: libm::log2(total) };
    }
    let bits = |count: f64| count * libm::log2(total / count);
    // Small counts repeat, so each of them takes one logarithm.
    let mut small = [0_u32; 64];
    let (mut squares, mut largest, mut entropy, mut singles) = (0_u64, 1, 0.0, 0);
    for &count in counts {
        if count == 1 {
            singles += 1;
            continue;
        }
        squares += u64::from(count) * u64::from(count);
        largest = largest.max(count);
        match small.get_mut(count as usize) {
            Some(times) => *times += 1,
            None => entropy += bits(count.into()),
        }
    }
    small[1] = singles;
    for (count, &times) in small.iter().enumerate().filter(|&(_, &times)| times > 0) {
        entropy += f64::from(times) * bits(count as f64);
    }
    let hhi = (squares + u64::from(singles)) as f64 / total / total;
    Concentration { top_share: f64::from(largest) / total, hhi, entropy: entropy / total }
}
