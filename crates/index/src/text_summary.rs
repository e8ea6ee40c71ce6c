//! A text column's lengths, ends and shapes, from each distinct value once.

use crate::count_text::{TextCounts, compare_bytes};
use crate::levels::Levels;
use tabsight_column::hash_bytes;

#[derive(Clone, Debug, PartialEq)]
pub struct TextSummary {
    pub min_length: usize,
    pub max_length: usize,
    pub mean_length: f64,
    pub min_row: u32,
    pub max_row: u32,
    pub patterns: Vec<Pattern>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub pattern: String,
    pub count: usize,
    pub first_row: u32,
}

const MOST_PATTERNS: usize = 8;
/// Only this much of a value has a shape. A longer one's ends in an ellipsis.
const MOST_SHAPED_BYTES: usize = 64;
const MOST_SCREENED: usize = 1024;
/// Where no shape covers one screened row in this many, as in free text, shapes say nothing and are not counted.
const LEAST_COMMON: usize = 20;

/// Each byte's symbol. The top bit marks one whose runs count once.
const SYMBOLS: [u8; 256] = {
    let mut symbols = [b'a' | 0x80; 256];
    let mut byte = 0_u8;
    while byte < 0x80 {
        symbols[byte as usize] = match byte {
            b'A'..=b'Z' => b'A' | 0x80,
            b'a'..=b'z' => b'a' | 0x80,
            b'0'..=b'9' => b'9' | 0x80,
            _ => byte,
        };
        byte += 1;
    }
    symbols
};

type ShapeBuffer = [u8; 2 * MOST_SHAPED_BYTES];

#[inline]
fn shape<'a>(value: &[u8], buffer: &'a mut ShapeBuffer) -> &'a [u8] {
    let (mut length, mut previous) = (0, 0);
    for &byte in &value[..value.len().min(MOST_SHAPED_BYTES)] {
        let symbol = SYMBOLS[byte as usize];
        buffer[length % buffer.len()] = symbol & 0x7f;
        length += usize::from(symbol | 0x80 != previous || symbol < 0x80);
        previous = symbol;
    }
    if value.len() > MOST_SHAPED_BYTES {
        buffer[length..length + 3].copy_from_slice("…".as_bytes());
        length += 3;
    }
    &buffer[..length]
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
        patterns: common_shapes(values, sample).map_or_else(Vec::new, |shapes| count_shapes(values, levels, shapes)),
    }
}

/// The shapes to count, commonest in the sample first.
fn common_shapes(values: &[&[u8]], sample: &[u32]) -> Option<Vec<Vec<u8>>> {
    let buffer = &mut [0; _];
    let screened = sample.iter().step_by(sample.len() / MOST_SCREENED + 1).filter(|&&code| code > 0);
    let mut hashed: Vec<u64> =
        screened.map(|&code| hash_bytes(shape(values[code as usize - 1], buffer)) << 32 | u64::from(code)).collect();
    hashed.sort_unstable();
    let runs = hashed.chunk_by(|a, b| a >> 32 == b >> 32);
    let mut tallies: Vec<u64> =
        runs.map(|run| ((hashed.len() - run.len()) as u64) << 32 | run[0] & 0xffff_ffff).collect();
    tallies.sort_unstable();
    let commonest = tallies.first().map_or(0, |tally| hashed.len() - (tally >> 32) as usize);
    let shapes =
        tallies.iter().take(MOST_PATTERNS).map(|&tally| shape(values[tally as u32 as usize - 1], buffer).to_vec());
    (commonest * LEAST_COMMON >= hashed.len()).then(|| shapes.collect())
}

/// Counts these shapes on all rows, and as many others as there is room for.
fn count_shapes(values: &[&[u8]], levels: &Levels, shapes: Vec<Vec<u8>>) -> Vec<Pattern> {
    let unseen = |shape: Vec<u8>| Pattern {
        pattern: String::from_utf8(shape).unwrap_or_default(),
        count: 0,
        first_row: u32::MAX,
    };
    let mut counted: Vec<Pattern> = shapes.into_iter().map(unseen).collect();
    let buffer = &mut [0; _];
    for ((value, &count), &first_row) in values.iter().zip(&levels.counts).zip(&levels.first_rows) {
        let shape = shape(value, buffer);
        let is_same = |known: &Pattern| {
            known.pattern.len() == shape.len() && compare_bytes(known.pattern.as_bytes(), shape).is_eq()
        };
        let position = counted.iter().position(is_same).unwrap_or(counted.len());
        if position == counted.len() && position < MOST_PATTERNS {
            counted.push(unseen(shape.to_vec()));
        }
        if let Some(pattern) = counted.get_mut(position) {
            pattern.count += count as usize;
            pattern.first_row = pattern.first_row.min(first_row);
        }
    }
    let mut patterns: Vec<Pattern> = Vec::new();
    for pattern in counted.into_iter().filter(|pattern| pattern.count > 0) {
        let is_before = |other: &Pattern| (other.count, pattern.first_row) > (pattern.count, other.first_row);
        patterns.insert(patterns.partition_point(is_before), pattern);
    }
    patterns
}
