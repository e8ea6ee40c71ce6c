//! The commonest shapes of a text column's values: `AB-12` has the shape `A-9`.

use std::hint::select_unpredictable;

use tabsight_column::FastMap;

use crate::levels::Levels;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub pattern: String,
    pub count: usize,
    pub first_row: u32,
}

const MOST_PATTERNS: usize = 8;
const MOST_SCREENED: usize = 1024;
/// Where no shape covers one screened row in this many, as in free text, shapes say nothing and are not counted.
const LEAST_COMMON: usize = 8;

/// Up to 15 symbols, a byte each, under a leading 1. A value with more has none.
type Shape = u128;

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

#[inline]
fn shape_of(value: &[u8]) -> Option<Shape> {
    let (mut high, mut low, mut length, mut previous) = (0_u64, 1_u64, 0, 0);
    for block in value.chunks(32) {
        for &byte in block {
            let symbol = u64::from(SYMBOLS[byte as usize]);
            let is_new = symbol | 0x80 != previous || symbol < 0x80;
            high = select_unpredictable(is_new, high << 8 | low >> 56, high);
            low = select_unpredictable(is_new, low << 8 | symbol, low);
            (length, previous) = (length + u32::from(is_new), symbol);
        }
        if length > 15 {
            return None;
        }
    }
    Some(Shape::from(high) << 64 | Shape::from(low))
}

fn shape_text(shape: Shape) -> String {
    shape.to_be_bytes().iter().skip_while(|&&byte| byte == 0).skip(1).map(|&symbol| char::from(symbol & 0x7f)).collect()
}

/// A shape, its rows, and the first of them.
type Tally = (Shape, usize, u32);

/// The largest tallies, largest first.
fn largest(tallies: impl Iterator<Item = Tally>) -> Vec<Tally> {
    let mut kept: Vec<Tally> = Vec::new();
    for tally in tallies {
        kept.insert(kept.partition_point(|other| (other.1, other.0) > (tally.1, tally.0)), tally);
        kept.truncate(MOST_PATTERNS);
    }
    kept
}

/// The sample's commonest shapes, and as many others as there is room for, each counted on all rows.
pub fn common_patterns(values: &[&[u8]], levels: &Levels, sample: &[u32]) -> Vec<Pattern> {
    let screened = sample.iter().step_by(sample.len() / MOST_SCREENED + 1).filter(|&&code| code > 0);
    let mut seen: FastMap<Shape, usize> = FastMap::default();
    for shape in screened.clone().filter_map(|&code| shape_of(values[code as usize - 1])) {
        *seen.entry(shape).or_default() += 1;
    }
    let common = largest(seen.into_iter().map(|(shape, count)| (shape, count, 0)));
    if common.first().map_or(0, |tally| tally.1) * LEAST_COMMON < screened.count() {
        return Vec::new();
    }
    let mut tallies: Vec<Tally> = common.iter().map(|tally| (tally.0, 0, u32::MAX)).collect();
    for ((value, &count), &first_row) in values.iter().zip(&levels.counts).zip(&levels.first_rows) {
        let Some(shape) = shape_of(value) else { continue };
        if let Some(tally) = tallies.iter_mut().find(|tally| tally.0 == shape) {
            *tally = (shape, tally.1 + count as usize, tally.2.min(first_row));
        } else if tallies.len() < MOST_PATTERNS {
            tallies.push((shape, count as usize, first_row));
        }
    }
    let pattern = |(shape, count, first_row): Tally| Pattern { pattern: shape_text(shape), count, first_row };
    largest(tallies.into_iter()).into_iter().map(pattern).collect()
}
