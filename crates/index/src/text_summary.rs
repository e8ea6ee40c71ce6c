//! A text column's lengths, ends and shapes, from each distinct value once.

use crate::count_text::{TextCounts, compare_bytes};
use crate::levels::Levels;
use crate::patterns::{Pattern, common_patterns};

#[derive(Clone, Debug, PartialEq)]
pub struct TextSummary {
    pub min_length: usize,
    pub max_length: usize,
    pub mean_length: f64,
    pub min_row: u32,
    pub max_row: u32,
    pub patterns: Vec<Pattern>,
}

/// `sample` holds the codes of the sampled rows. There is at least one value.
pub fn summarise(counted: &TextCounts, levels: &Levels, sample: &[u32], is_ascii: bool) -> TextSummary {
    let values = &counted.values;
    let (mut min_length, mut max_length, mut letters, mut rows) = (usize::MAX, 0, 0, 0);
    let (mut first, mut last) = (0, values.len() - 1);
    for (position, (value, &count)) in values.iter().zip(&levels.counts).enumerate() {
        let length = if is_ascii { value.len() } else { value.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() };
        (min_length, max_length) = (min_length.min(length), max_length.max(length));
        letters += length as u64 * u64::from(count);
        rows += u64::from(count);
        if !counted.is_ordered {
            if compare_bytes(value, values[first]).is_lt() {
                first = position;
            }
            if compare_bytes(value, values[last]).is_gt() {
                last = position;
            }
        }
    }
    TextSummary {
        min_length,
        max_length,
        mean_length: letters as f64 / rows as f64,
        min_row: levels.first_rows[first],
        max_row: levels.first_rows[last],
        patterns: common_patterns(values, levels, sample),
    }
}
