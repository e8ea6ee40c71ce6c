//! Assembles a column's index from its counts.

use tabsight_column::{Codes, FastMap, NumberColumn, TextColumn, Values};

use crate::count_numbers::{Counts, PresentKeys};
use crate::count_text::count_text;
use crate::levels::{Concentration, Levels, concentration, levels_of_codes, top_positions};
use crate::number_summary::{self, NumberSummary};
use crate::order::{OrderCheck, SortOrder, SortedStart};
use crate::sample::{ColumnSample, coded_sample, gather, ranked_sample, renumbered};
use crate::text_summary::{self, TextSummary};

/// Must equal `MOST_KEPT_LEVELS` in `ts/index/column-index.ts`.
pub const MOST_KEPT_LEVELS: usize = 16_384;
const MOST_EXTREMES: usize = 64;
const MOST_BANDS: usize = 32;

pub struct NumberRequest {
    pub column: NumberColumn,
    pub sample_rows: Vec<u32>,
}

pub struct TextRequest {
    pub column: TextColumn,
    pub sample_rows: Vec<u32>,
    /// Whether to summarise the values as text.
    pub describe: bool,
    /// Codes follow byte order however many values there are.
    pub ordered: bool,
}

#[derive(Clone, Debug)]
pub struct Index {
    pub present: usize,
    pub missing: usize,
    pub nan: usize,
    pub infinite: usize,
    pub distinct: usize,
    pub sorted: Option<SortOrder>,
    pub sorted_start: SortedStart,
    pub missing_bands: Vec<u32>,
    pub top: Levels,
    pub concentration: Concentration,
    pub numbers: Option<NumberSummary>,
    pub text: Option<TextSummary>,
    pub levels: Option<Levels>,
    pub sample: ColumnSample,
    pub fingerprint: u32,
    pub codes: Option<Codes>,
}

pub struct Coded {
    pub codes: Codes,
    pub levels: Levels,
}

pub fn index_numbers(NumberRequest { mut column, sample_rows }: NumberRequest) -> Index {
    let present = PresentKeys::of(&column);
    let nan = if present.rows.is_some() { count_nan(&column) } else { 0 };
    column.chunks.clear();
    let order = OrderCheck::of_keys(&present);
    let Counts { keys, mut levels, codes } = present.count(false, order.first_fall.is_none());
    levels.values = column.key_values(&keys);

    let start = usize::from(levels.values.first() == Some(&f64::NEG_INFINITY));
    let end = keys.len() - usize::from(levels.values.last() == Some(&f64::INFINITY));
    let lowest: Vec<usize> = (start..end.min(start + MOST_EXTREMES)).collect();
    let highest: Vec<usize> = (end.saturating_sub(MOST_EXTREMES).max(start)..end).collect();
    let top = top_positions(&levels.counts);
    if codes.is_none() {
        levels.first_rows = first_rows_of(&present, &keys, [&lowest[..], &highest, &top].concat());
    }
    let numbers = (start < end).then(|| NumberSummary {
        lowest: levels.pick(&lowest),
        highest: levels.pick(&highest),
        ..number_summary::summarise(&column, &keys[start..end], &levels.values[start..end], &levels.counts[start..end])
    });
    let sample = match &codes {
        Some(codes) => coded_sample(&gather(codes, &sample_rows), keys.len(), &levels.values),
        None => ranked_sample(&column, &present, &sample_rows),
    };
    let present_before =
        |row: usize| present.rows.as_ref().map_or(row, |rows| rows.partition_point(|&at| (at as usize) < row));
    let index = index_of(levels, &top, &order, sample, present.row_count, &present_before);
    Index {
        nan,
        infinite: index.present - numbers.as_ref().map_or(0, |numbers| numbers.finite),
        numbers,
        codes,
        ..index
    }
}

pub fn index_text(TextRequest { column, sample_rows, describe, ordered }: TextRequest) -> Index {
    let counted = count_text(&column, if ordered { usize::MAX } else { MOST_KEPT_LEVELS });
    let (codes, distinct) = (&counted.codes, counted.values.len());
    let levels = levels_of_codes(codes, distinct);
    let sampled = gather(codes, &sample_rows);
    let text = (describe && distinct > 0).then(|| {
        let is_ascii = column.chunks.iter().all(|chunk| chunk.bytes.is_ascii());
        text_summary::summarise(&counted, &levels, &sampled, is_ascii)
    });
    let sample = if distinct <= MOST_KEPT_LEVELS {
        coded_sample(&sampled, distinct, &[])
    } else {
        renumbered(sampled.iter().map(|&code| (code > 0).then_some(code.into())).collect(), Vec::new())
    };
    let present_rows: Vec<u32> = if levels.counts.iter().sum::<u32>() as usize == codes.len() {
        Vec::new()
    } else {
        (0..codes.len() as u32).filter(|&row| codes.get(row as usize) > 0).collect()
    };
    let present_before = |row: usize| present_rows.partition_point(|&at| (at as usize) < row);
    let top = top_positions(&levels.counts);
    let index = index_of(levels, &top, &OrderCheck::of_text(&column), sample, codes.len(), &present_before);
    Index { text, codes: Some(counted.codes), ..index }
}

/// Every row's code and every level, however many there are.
pub fn rank_numbers(column: &NumberColumn) -> Coded {
    let present = PresentKeys::of(column);
    let Counts { keys, levels, codes } = present.count(true, present.keys.is_sorted());
    let values = column.key_values(&keys);
    Coded { codes: codes.expect("codes were asked for"), levels: Levels { values, ..levels } }
}

/// The fields that numbers and text share. `present_before` is called only where a row is missing.
fn index_of(
    levels: Levels,
    top: &[usize],
    order: &OrderCheck,
    sample: ColumnSample,
    row_count: usize,
    present_before: &dyn Fn(usize) -> usize,
) -> Index {
    let (present, distinct) = (levels.counts.iter().sum::<u32>() as usize, levels.counts.len());
    let bands = if present < row_count { MOST_BANDS.min(row_count) } else { 0 };
    let missing_before = |band: usize| {
        let row = (band as u64 * row_count as u64 / bands as u64) as usize;
        (row - present_before(row)) as u32
    };
    Index {
        present,
        missing: row_count - present,
        nan: 0,
        infinite: 0,
        distinct,
        sorted: order.sorted(),
        sorted_start: order.sorted_start(row_count),
        missing_bands: (0..bands).map(|band| missing_before(band + 1) - missing_before(band)).collect(),
        top: levels.pick(top),
        concentration: concentration(&levels.counts, present),
        numbers: None,
        text: None,
        levels: (distinct <= MOST_KEPT_LEVELS).then_some(levels),
        fingerprint: sample.fingerprint(),
        sample,
        codes: None,
    }
}

fn count_nan(column: &NumberColumn) -> usize {
    let mut count = 0;
    for chunk in &column.chunks {
        let is_valid = |row: usize| chunk.validity.as_ref().is_none_or(|validity| validity.get(row));
        count += match &chunk.values {
            Values::F32(values) => (0..values.len()).filter(|&row| values[row].is_nan() && is_valid(row)).count(),
            Values::F64(values) => (0..values.len()).filter(|&row| values[row].is_nan() && is_valid(row)).count(),
            _ => 0,
        };
    }
    count
}

/// The first row of the levels at `wanted`, where a sort without rows has lost them. The others' stay 0.
fn first_rows_of(present: &PresentKeys, keys: &[u64], wanted: Vec<usize>) -> Vec<u32> {
    let slot = |key: u64| ((key as u32 ^ (key >> 32) as u32).wrapping_mul(0x9e37_79b9) >> 17) as usize;
    let mut waiting_in_slot = vec![0_u8; 1 << 15];
    let mut waiting = FastMap::default();
    for position in wanted {
        waiting_in_slot[slot(keys[position])] += u8::from(waiting.insert(keys[position], position).is_none());
    }
    let mut first_rows = vec![0; keys.len()];
    for (place, key) in present.keys.iter().enumerate() {
        if waiting_in_slot[slot(*key)] > 0
            && let Some(position) = waiting.remove(key)
        {
            waiting_in_slot[slot(*key)] -= 1;
            first_rows[position] = present.row(place);
        }
    }
    first_rows
}
