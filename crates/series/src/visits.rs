//! Rows as visits of an entity to a stamp.

use tabsight_column::{Codes, FastMap};

/// Each row's entity, and the number of codes. Code 0 is for the rows in which any of the columns is missing.
pub fn entity_codes(columns: &[Codes]) -> (Vec<u32>, usize) {
    let mut entities = columns[0].to_u32();
    for column in &columns[1..] {
        let mut numbered = FastMap::<u64, u32>::default();
        for (row, entity) in entities.iter_mut().enumerate() {
            let (code, next) = (column.get(row), numbered.len() as u32 + 1);
            let pair = u64::from(*entity) << 32 | u64::from(code);
            *entity = if *entity == 0 || code == 0 { 0 } else { *numbered.entry(pair).or_insert(next) };
        }
    }
    let count = entities.iter().max().map_or(0, |&largest| largest as usize) + 1;
    (entities, count)
}

/// The rows that have a time, earliest first, by a counting sort.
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
