//! The rows that meet some conditions.

use tabsight_column::{Codes, NumberColumn, with_codes};

/// Either `codes` must be among `accepted`, or `numbers` must lie from `min` to `max`.
pub struct RowCondition {
    pub codes: Option<Codes>,
    pub accepted: Vec<u32>,
    pub numbers: Option<NumberColumn>,
    pub min: f64,
    pub max: f64,
    pub not: bool,
}

pub struct RowSelection {
    pub count: usize,
    pub rows: Vec<u32>,
}

impl RowCondition {
    fn test(&self) -> Vec<bool> {
        if let Some(numbers) = &self.numbers {
            return numbers
                .floats()
                .iter()
                .map(|&value| (self.min <= value && value <= self.max) != self.not)
                .collect();
        }
        // Every code past the last accepted one shares the final slot.
        let beyond = self.accepted.iter().max().map_or(0, |&code| code as usize + 1);
        let mut verdicts = vec![self.not; beyond + 1];
        for &code in &self.accepted {
            verdicts[code as usize] = !self.not;
        }
        let codes = self.codes.as_ref().expect("codes or numbers");
        with_codes!(codes, codes => codes.iter().map(|&code| verdicts[beyond.min(code as usize)]).collect())
    }
}

/// Counts the rows that meet every condition, and lists the first `limit`.
pub fn select_rows(conditions: &[RowCondition], limit: usize) -> RowSelection {
    let both = |mut all: Vec<bool>, next: Vec<bool>| {
        all.iter_mut().zip(next).for_each(|(all, next)| *all &= next);
        all
    };
    let matches = conditions.iter().map(RowCondition::test).reduce(both).unwrap_or_default();
    let count = matches.iter().filter(|&&is_match| is_match).count();
    let rows = matches.iter().zip(0..).filter_map(|(&is_match, row)| is_match.then_some(row));
    RowSelection { count, rows: rows.take(limit.min(count)).collect() }
}
