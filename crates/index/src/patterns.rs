//! The commonest shapes of a text column's values: `AB-12` has the shape `A-9`.

use tabsight_column::FastMap;
use wide::i8x16;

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

const MOST_SYMBOLS: u32 = 15;

/// Each byte's symbol, and whether its runs count once. A byte outside ASCII counts as a small letter.
#[inline(always)]
fn symbols(bytes: [u8; 16]) -> (i8x16, i8x16) {
    let (bytes, all) = (i8x16::from_array(bytes.map(|byte| byte as i8)), |byte: u8| i8x16::splat(byte as i8));
    let within = |first: u8, last: u8| bytes.simd_gt(all(first - 1)) & all(last + 1).simd_gt(bytes);
    let (capital, digit, small) = (within(b'A', b'Z'), within(b'0', b'9'), within(b'a', b'z') | all(0).simd_gt(bytes));
    let runs = capital | digit | small;
    (capital & all(b'A') | digit & all(b'9') | small & all(b'a') | !runs & bytes, runs)
}

#[inline]
fn shape_of(value: &[u8]) -> Option<Shape> {
    let Some(&first) = value.first() else { return Some(1) };
    let mut padded = [0; 17];
    let window = if value.len() < padded.len() {
        padded.iter_mut().zip(value).for_each(|(slot, &byte)| *slot = byte);
        &padded
    } else {
        value
    };
    let (mut shape, mut length) = (1 << 8 | Shape::from(symbols([first; 16]).0.as_array()[0] as u8), 1);
    // Each step compares 16 bytes with those before them. The last step backs up to stay inside the value.
    for start in (1..value.len()).step_by(16) {
        let from = start.min(window.len() - 16);
        let (current, runs) = symbols(*window[from..].first_chunk()?);
        let continues = current.simd_eq(symbols(*window[from - 1..].first_chunk()?).0) & runs;
        let wanted = (1 << (value.len() - from).min(16)) - (1 << (start - from));
        let mut new = !continues.to_bitmask() & wanted;
        length += new.count_ones();
        if length > MOST_SYMBOLS {
            return None;
        }
        while new != 0 {
            shape = shape << 8 | Shape::from(current.as_array()[new.trailing_zeros() as usize % 16] as u8);
            new &= new - 1;
        }
    }
    Some(shape)
}

fn shape_text(shape: Shape) -> String {
    shape.to_be_bytes().into_iter().skip_while(|&byte| byte == 0).skip(1).map(char::from).collect()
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
