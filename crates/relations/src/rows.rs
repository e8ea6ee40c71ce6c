//! Lists of rows of the sample.

use tabsight_column::mix;

/// Whether a row is in fold `fold` of `folds`. The split is random, but the same on every run.
#[inline]
pub fn is_held_out(row: usize, fold: usize, folds: usize) -> bool {
    (mix(row as u64 + 1) % folds as u64) as usize == fold
}

/// The rows that are in a fold. Another `salt` gives an unrelated split.
#[inline(never)]
pub(crate) fn held_out(rows: &[u16], salt: usize, fold: usize, folds: usize) -> Vec<u16> {
    rows_where(rows, |row| is_held_out(row + salt, fold, folds))
}

#[inline(never)]
pub(crate) fn all_rows(sampled: usize) -> Vec<u16> {
    (0..sampled).map(|row| row as u16).collect()
}

/// With no branch, since which rows pass cannot be predicted.
#[inline]
pub(crate) fn rows_where(rows: &[u16], passes: impl Fn(usize) -> bool) -> Vec<u16> {
    let (mut kept, mut count) = (vec![0; rows.len()], 0);
    for &row in rows {
        kept[count] = row;
        count += usize::from(passes(row.into()));
    }
    kept.truncate(count);
    kept
}

#[inline(never)]
pub(crate) fn sum_of(numbers: &[f64], rows: &[u16]) -> f64 {
    rows.iter().map(|&row| numbers[usize::from(row)]).sum()
}
