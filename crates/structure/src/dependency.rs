//! Recounts "these columns fix that one", on the rows where all of them are present.

use tabsight_column::{FastMap, with_codes};

use crate::Tally;
use crate::cells::{Cells, Labels};
use crate::ties::{first_with_hash, row_hashes, split};

pub struct DependencyRequest {
    pub determinants: Vec<Cells>,
    pub dependents: Vec<Cells>,
    pub limit: usize,
}

#[derive(Debug, PartialEq)]
pub struct DependencyCount {
    /// An exception differs from its group's commonest value. Of equally common ones, the first to appear counts.
    pub tally: Tally,
    /// The distinct combinations of the determinants.
    pub groups: usize,
}

const NONE: u32 = u32::MAX;

pub fn count_dependencies(request: DependencyRequest) -> Vec<DependencyCount> {
    let determinants: Vec<Labels> = request.determinants.into_iter().map(Labels::from).collect();
    let (mut groups, bound) = packed_groups(&determinants).unwrap_or_else(|| hashed_groups(&determinants));
    for column in determinants.iter().filter(|column| column.has_missing()) {
        (0..).zip(&mut groups).filter(|(row, _)| !column.is_present(*row)).for_each(|(_, group)| *group = NONE);
    }
    request.dependents.into_iter().map(|cells| count(&groups, bound, &cells.into(), request.limit)).collect()
}

/// A number below some bound for each row's group, straight from the codes, where they allow few combinations.
fn packed_groups(columns: &[Labels]) -> Option<(Vec<u32>, usize)> {
    let mut groups = vec![0; columns[0].len()];
    let mut bound = 1usize;
    for column in columns {
        let width = match column {
            Labels::Codes(codes) => with_codes!(codes, codes => widen(codes, &mut groups)),
            Labels::Keys { keys, missing } => widen(&offsets(keys, *missing)?, &mut groups),
        };
        bound = bound.checked_mul(width as usize).filter(|&bound| bound <= groups.len() + 1)?;
    }
    Some((groups, bound))
}

/// Each key's distance from the lowest, where they are no further apart than there are rows, as numbered things are.
fn offsets(keys: &[u64], missing: Option<u64>) -> Option<Vec<u32>> {
    let present = keys.iter().filter(|&&key| Some(key) != missing);
    let (low, high) = present.fold((u64::MAX, 0), |(low, high), &key| (key.min(low), key.max(high)));
    let offset = |&key: &u64| if Some(key) == missing { 0 } else { (key - low) as u32 };
    (high.checked_sub(low)? <= keys.len() as u64).then(|| keys.iter().map(offset).collect())
}

fn widen<T: Copy + Into<u32>>(codes: &[T], groups: &mut [u32]) -> u32 {
    let width = codes.iter().fold(0, |largest, &code| code.into().max(largest)) + 1;
    groups
        .iter_mut()
        .zip(codes)
        .for_each(|(group, &code)| *group = group.wrapping_mul(width).wrapping_add(code.into()));
    width
}

/// Numbers each group by its first row.
fn hashed_groups(columns: &[Labels]) -> (Vec<u32>, usize) {
    let rows: Vec<u32> = (0..columns[0].len() as u32).collect();
    let mut firsts = first_with_hash(&rows, &row_hashes(columns), 0);
    columns.iter().for_each(|column| split(&rows, &mut firsts, column));
    (firsts, rows.len())
}

#[inline(never)]
fn count(groups: &[u32], bound: usize, dependent: &Labels, limit: usize) -> DependencyCount {
    let tested =
        || (0..).zip(groups.iter().copied()).filter(|&(row, group)| group != NONE && dependent.is_present(row));
    let mut count = DependencyCount { tally: Tally::default(), groups: 0 };
    // Each group's usual value, after its count. That is its first value until another proves commoner.
    let mut usual = vec![(0u32, 0u64); bound];
    let mut others = FastMap::<(u32, u64), u32>::default();
    let mut first_seen = Vec::new();
    for (row, group) in tested() {
        let label = dependent.get(row);
        let (size, first) = &mut usual[group as usize];
        count.tally.rows += 1;
        if *size == 0 {
            count.groups += 1;
            *first = label;
        }
        if label == *first {
            *size += 1;
        } else {
            let size = others.entry((group, label)).or_insert(0);
            if *size == 0 {
                first_seen.push((group, label));
            }
            *size += 1;
        }
    }
    if others.is_empty() {
        return count;
    }
    for (group, label) in first_seen {
        let size = others[&(group, label)];
        if size > usual[group as usize].0 {
            usual[group as usize] = (size, label);
        }
    }
    for (row, group) in tested() {
        if dependent.get(row) != usual[group as usize].1 {
            count.tally.add_exception(row as usize, limit);
        }
    }
    count
}
