//! Whether a column is sorted, and the order of rows that sorts it.

use std::cmp::Ordering;

use tabsight_column::{NumberColumn, TextColumn};

use crate::count_numbers::PresentKeys;
use crate::count_text::{compare_bytes, count_text};
use crate::levels::levels_of_codes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SortOrder {
    Ascending,
    Descending,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SortedStart {
    pub order: SortOrder,
    pub rows: usize,
}

/// One of the two is given.
pub struct AnyColumn {
    pub numbers: Option<NumberColumn>,
    pub text: Option<TextColumn>,
}

/// Missing rows may lie anywhere: they break no order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrderCheck {
    /// The first row whose value is below the one before it.
    pub first_fall: Option<usize>,
    pub first_rise: Option<usize>,
    /// Given by `check_order` for a sorted column with missing rows.
    pub present_rows: Option<Vec<u32>>,
}

pub struct RowOrder {
    /// Equal values keep their order, and missing rows come last.
    pub rows: Vec<u32>,
    pub present: usize,
}

impl OrderCheck {
    /// Takes how each present row compares with the one before, and stops once both orders are broken.
    fn of_steps(steps: impl Iterator<Item = (usize, Ordering)>) -> Self {
        let mut check = Self::default();
        for (row, step) in steps {
            match step {
                Ordering::Less if check.first_fall.is_none() => check.first_fall = Some(row),
                Ordering::Greater if check.first_rise.is_none() => check.first_rise = Some(row),
                _ => continue,
            }
            if check.first_fall.is_some() && check.first_rise.is_some() {
                break;
            }
        }
        check
    }

    pub(crate) fn of_keys(present: &PresentKeys) -> Self {
        let check = Self::of_steps((1..).zip(present.keys.windows(2).map(|pair| pair[1].cmp(&pair[0]))));
        let row = |position| present.row(position) as usize;
        Self { first_fall: check.first_fall.map(row), first_rise: check.first_rise.map(row), present_rows: None }
    }

    pub(crate) fn of_text(column: &TextColumn) -> Self {
        let mut previous = None;
        Self::of_steps(column.cells().enumerate().filter_map(|(row, cell)| {
            let value = cell?;
            Some((row, compare_bytes(value, previous.replace(value)?)))
        }))
    }

    /// A column with one value, or none, has no order.
    pub(crate) fn sorted(&self) -> Option<SortOrder> {
        match (self.first_fall, self.first_rise) {
            (None, Some(_)) => Some(SortOrder::Ascending),
            (Some(_), None) => Some(SortOrder::Descending),
            _ => None,
        }
    }

    pub(crate) fn sorted_start(&self, row_count: usize) -> SortedStart {
        let (ascending, descending) = (self.first_fall.unwrap_or(row_count), self.first_rise.unwrap_or(row_count));
        let order = if ascending >= descending { SortOrder::Ascending } else { SortOrder::Descending };
        SortedStart { order, rows: ascending.max(descending) }
    }
}

pub fn check_order(column: AnyColumn) -> OrderCheck {
    let (check, present_rows) = if let Some(numbers) = &column.numbers {
        let present = PresentKeys::of(numbers);
        (OrderCheck::of_keys(&present), present.rows)
    } else {
        let text = column.text.expect("a column");
        let rows: Vec<u32> = text.cells().zip(0..).filter_map(|(cell, row)| cell.map(|_| row)).collect();
        (OrderCheck::of_text(&text), Some(rows).filter(|rows| rows.len() < text.len()))
    };
    let is_sorted = check.first_fall.is_none() || check.first_rise.is_none();
    OrderCheck { present_rows: present_rows.filter(|_| is_sorted), ..check }
}

pub fn order_rows(column: AnyColumn, descending: bool) -> RowOrder {
    let (codes, mut starts) = if let Some(numbers) = &column.numbers {
        let counts = PresentKeys::of(numbers).count(true, false);
        (counts.codes.expect("codes were asked for"), counts.levels.counts)
    } else {
        let text = column.text.expect("a column");
        let counted = count_text(&text, usize::MAX);
        let counts = levels_of_codes(&counted.codes, counted.values.len()).counts;
        (counted.codes, counts)
    };
    let (distinct, mut present) = (starts.len(), 0);
    for place in 0..distinct {
        let level = if descending { distinct - 1 - place } else { place };
        (starts[level], present) = (present, present + starts[level]);
    }
    starts.insert(0, present);
    let mut rows = vec![0; codes.len()];
    for row in 0..codes.len() {
        let next = &mut starts[codes.get(row) as usize];
        rows[*next as usize] = row as u32;
        *next += 1;
    }
    RowOrder { rows, present: present as usize }
}
