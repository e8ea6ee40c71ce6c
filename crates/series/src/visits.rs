//! Rows as visits of an entity to a stamp.

use tabsight_column::{Codes, FastMap};

/// Up to this many possible pairs of codes, or one a row, a table numbers them faster than a hash does.
const MOST_TABULATED_PAIRS: usize = 1 << 16;

#[inline(never)]
fn code_count(codes: &[u32]) -> usize {
    codes.iter().fold(0, |largest, &code| largest.max(code)) as usize + 1
}

/// Splits entities by one more column, and numbers the new ones in order of first appearance.
#[inline(never)]
fn split_by(entities: &mut [u32], codes: &[u32]) {
    let width = code_count(codes) as u64;
    let pairs = code_count(entities) as u64 * width;
    let is_tabulated = pairs <= MOST_TABULATED_PAIRS.max(codes.len()) as u64;
    let mut table = vec![0; if is_tabulated { pairs as usize } else { 0 }];
    let mut hashed = FastMap::<u64, u32>::default();
    let mut numbered = 0;
    for (entity, &code) in entities.iter_mut().zip(codes) {
        if *entity == 0 || code == 0 {
            *entity = 0;
            continue;
        }
        let pair = u64::from(*entity) * width + u64::from(code);
        let number = if is_tabulated { &mut table[pair as usize] } else { hashed.entry(pair).or_insert(0) };
        if *number == 0 {
            numbered += 1;
            *number = numbered;
        }
        *entity = *number;
    }
}

/// Each row's entity, and the number of codes. Code 0 is for the rows in which any of the columns is missing.
pub fn entity_codes(columns: &[Codes]) -> (Vec<u32>, usize) {
    let mut entities = columns[0].to_u32();
    columns[1..].iter().for_each(|column| split_by(&mut entities, &column.to_u32()));
    let count = code_count(&entities);
    (entities, count)
}

/// The rows that have a time, earliest first, by a counting sort.
#[inline(never)]
pub fn rows_by_time(times: &[u32], stamps: usize) -> Vec<u32> {
    let mut next = vec![0u32; stamps + 2];
    for &time in times {
        next[time as usize + 1] += 1;
    }
    let missing = next[1] as usize;
    for code in 1..next.len() {
        next[code] += next[code - 1];
    }
    let mut rows = vec![0; times.len()];
    for (row, &time) in times.iter().enumerate() {
        rows[next[time as usize] as usize] = row as u32;
        next[time as usize] += 1;
    }
    rows.drain(..missing);
    rows
}
