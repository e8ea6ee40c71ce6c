//! A column's codes and values in the rows of the shared sample.

use tabsight_column::{Codes, NumberColumn, mix};

use crate::count_numbers::{PresentKeys, rank_by_sorting};

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnSample {
    pub codes: Vec<u16>,
    pub largest_code: usize,
    pub values: Vec<f64>,
}

impl ColumnSample {
    pub(crate) fn fingerprint(&self) -> u32 {
        let step = |hash: u64, &code: &u16| hash.wrapping_mul(0x100_0000_01b3).wrapping_add(code.into());
        mix(self.codes.iter().fold(0, step)) as u32
    }
}

pub fn gather(codes: &Codes, rows: &[u32]) -> Vec<u32> {
    rows.iter().map(|&row| codes.get(row as usize)).collect()
}

pub fn coded_sample(codes: &[u32], distinct: usize, level_values: &[f64]) -> ColumnSample {
    let value = |&code: &u32| code.checked_sub(1).map_or(f64::NAN, |level| level_values[level as usize]);
    let is_text = level_values.len() < distinct;
    ColumnSample {
        codes: codes.iter().map(|&code| code as u16).collect(),
        largest_code: distinct,
        values: if is_text { Vec::new() } else { codes.iter().map(value).collect() },
    }
}

pub fn ranked_sample(column: &NumberColumn, present: &PresentKeys, sample_rows: &[u32]) -> ColumnSample {
    let position = |row: &u32| present.rows.as_ref().map_or(Some(*row as usize), |rows| rows.binary_search(row).ok());
    let keys: Vec<Option<u64>> = sample_rows.iter().map(|row| position(row).map(|at| present.keys[at])).collect();
    let values = keys.iter().map(|key| key.map_or(f64::NAN, |key| column.key_value(key))).collect();
    renumbered(keys, values)
}

pub fn renumbered(keys: Vec<Option<u64>>, values: Vec<f64>) -> ColumnSample {
    let (distinct, ranks) = rank_by_sorting(&keys.iter().flatten().copied().collect::<Vec<_>>());
    let mut ranks = ranks.into_iter();
    let codes = keys.iter().map(|key| key.and_then(|_| ranks.next()).unwrap_or(0) as u16).collect();
    ColumnSample { codes, largest_code: distinct.len(), values }
}
