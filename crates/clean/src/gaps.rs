//! Missing cells, and the rows that have nothing else.

use tabsight_column::{Bitmap, Values};

/// What says which rows of a chunk are missing, without its other values.
pub struct Run {
    pub length: usize,
    pub validity: Option<Bitmap>,
    /// Given where they may hold NaN.
    pub floats: Option<Values>,
}

pub struct Presence {
    pub runs: Vec<Run>,
}

/// A column's missing rows.
pub struct Gaps {
    pub count: usize,
    /// A bit is set for each of them.
    pub bits: Vec<u8>,
}

pub fn find_gaps(Presence { runs }: Presence) -> Gaps {
    let mut bits = vec![0u8; runs.iter().map(|run| run.length).sum::<usize>().div_ceil(8) + 1];
    let mut start = 0;
    for Run { length, validity, floats } in runs {
        let mut is_missing: Vec<u8> = match floats {
            Some(Values::F64(floats)) => floats.iter().map(|value| value.is_nan().into()).collect(),
            Some(Values::F32(floats)) => floats.iter().map(|value| value.is_nan().into()).collect(),
            _ => vec![0; length],
        };
        validity.inspect(|validity| validity.blank(&mut is_missing, 1));
        is_missing.resize(length.next_multiple_of(8), 0);
        for (byte, flags) in (start / 8..).zip(is_missing.as_chunks().0) {
            // The product gathers the low bit of each of eight bytes into its top byte.
            let packed = (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (start % 8);
            bits[byte] |= packed as u8;
            bits[byte + 1] |= (packed >> 8) as u8;
        }
        start += length;
    }
    Gaps { count: bits.iter().map(|byte| byte.count_ones() as usize).sum(), bits }
}

pub struct EmptyRows {
    /// Each column's `Gaps::bits`.
    pub gaps: Vec<Vec<u8>>,
}

/// The rows that are missing in every column.
pub fn empty_rows(EmptyRows { mut gaps }: EmptyRows) -> Vec<u32> {
    let mut shared = gaps.pop().unwrap_or_default();
    for bits in &gaps {
        shared.iter_mut().zip(bits).for_each(|(shared, byte)| *shared &= byte);
    }
    let bytes = (0..).zip(shared).filter(|&(_, byte)| byte != 0);
    bytes
        .flat_map(|(place, byte)| (0..8).filter(move |bit| byte >> bit & 1 == 1).map(move |bit| place * 8 + bit))
        .collect()
}

pub struct KeptRows {
    pub row_count: usize,
    /// Ascending.
    pub dropped: Vec<u32>,
}

pub fn kept_rows(KeptRows { row_count, dropped }: KeptRows) -> Vec<u32> {
    let (mut kept, mut next) = (Vec::with_capacity(row_count - dropped.len()), 0);
    for end in dropped.into_iter().chain([row_count as u32]) {
        kept.extend(next..end);
        next = end + 1;
    }
    kept
}
