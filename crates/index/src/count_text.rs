//! Exact counting of byte strings. A chunk's dictionary entries are hashed once each, not once a row.

use std::cmp::Ordering;

use tabsight_column::{Codes, TextChunk, TextColumn, hash_bytes, with_codes};

use crate::interner::Interner;

/// Rows hashed ahead of their probes.
const BATCH: usize = 32;
/// About as many values as stay in the cache.
const MOST_CACHED: usize = 8192;
const UNSEEN: u32 = u32::MAX;

pub struct TextCounts<'a> {
    /// Code 1 first.
    pub values: Vec<&'a [u8]>,
    pub codes: Codes,
    pub is_ordered: bool,
}

struct Coder<'a> {
    column: &'a TextColumn,
    interner: Interner,
    values: Vec<&'a [u8]>,
    codes: Vec<u32>,
}

/// Codes follow byte order where there are at most `most_ordered` values, and else first appearance.
pub fn count_text(column: &TextColumn, most_ordered: usize) -> TextCounts<'_> {
    let mut coder = Coder { column, interner: Interner::new(), values: Vec::new(), codes: Vec::new() };
    coder.codes.reserve(column.len());
    for chunk in &column.chunks {
        match &chunk.indices {
            Some(indices) => coder.add_indexed(chunk, indices),
            None => coder.add_plain(chunk),
        }
    }
    let Coder { mut values, mut codes, .. } = coder;
    let is_ordered = values.len() <= most_ordered;
    if is_ordered {
        let mut order: Vec<u32> = (0..values.len() as u32).collect();
        order.sort_unstable_by(|&a, &b| compare_bytes(values[a as usize], values[b as usize]));
        let mut ranks = vec![0; values.len() + 1];
        for (&position, rank) in order.iter().zip(1..) {
            ranks[position as usize + 1] = rank;
        }
        codes.iter_mut().for_each(|code| *code = ranks[*code as usize]);
        values = order.iter().map(|&position| values[position as usize]).collect();
    }
    TextCounts { codes: Codes::narrow(codes, values.len()), values, is_ordered }
}

/// Byte order, eight bytes at a time: wasm's `memcmp` goes byte by byte.
#[inline]
pub fn compare_bytes(mut a: &[u8], mut b: &[u8]) -> Ordering {
    while let (Some((a_word, a_rest)), Some((b_word, b_rest))) = (a.split_first_chunk(), b.split_first_chunk()) {
        let (a_word, b_word) = (u64::from_le_bytes(*a_word), u64::from_le_bytes(*b_word));
        if a_word != b_word {
            let shift = (a_word ^ b_word).trailing_zeros() & !7;
            return ((a_word >> shift) as u8).cmp(&((b_word >> shift) as u8));
        }
        (a, b) = (a_rest, b_rest);
    }
    a.iter().cmp(b)
}

#[inline]
fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    // The last word overlaps the one before it, so that no byte is compared alone.
    if let (Some(a_last), Some(b_last)) = (a.last_chunk(), b.last_chunk()) {
        let difference = |a: &[u8; 8], b: &[u8; 8]| u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b);
        let words = a.as_chunks().0.iter().zip(b.as_chunks().0);
        return words.fold(difference(a_last, b_last), |bits, (a, b)| bits | difference(a, b)) == 0;
    }
    a.iter().zip(b).fold(0, |bits, (a, b)| bits | a ^ b) == 0
}

impl<'a> Coder<'a> {
    #[inline(always)]
    fn code(&mut self, value: &'a [u8], hash: u32) -> u32 {
        if self.column.is_masked(value) {
            return 0;
        }
        let values = &self.values;
        let code = self.interner.intern(hash, |code| same_bytes(values[code as usize - 1], value));
        if code as usize > self.values.len() {
            self.values.push(value);
        }
        code
    }

    fn add_plain(&mut self, chunk: &'a TextChunk) {
        let mut hashes = [0; BATCH];
        for start in (0..chunk.len()).step_by(BATCH) {
            let rows = start..chunk.len().min(start + BATCH);
            for (hash, row) in hashes.iter_mut().zip(rows.clone()) {
                *hash = short_hash(chunk.entry(row));
            }
            if self.values.len() > MOST_CACHED {
                self.read_ahead(&hashes);
            }
            for (&hash, row) in hashes.iter().zip(rows) {
                let code = if chunk.is_present(row) { self.code(chunk.entry(row), hash) } else { 0 };
                self.codes.push(code);
            }
        }
    }

    /// Touches what these hashes' probes will read. These loads overlap, where the probes would wait one by one.
    fn read_ahead(&self, hashes: &[u32; BATCH]) {
        let codes = hashes.map(|hash| self.interner.likely_code(hash));
        let values = codes.map(|code| self.values[code.saturating_sub(1) as usize]);
        std::hint::black_box(values.iter().fold(0, |bits, value| bits ^ value.first().unwrap_or(&0)));
    }

    fn add_indexed(&mut self, chunk: &'a TextChunk, indices: &Codes) {
        let mut entry_codes = vec![UNSEEN; chunk.entry_count()];
        with_codes!(indices, indices => for (row, &entry) in indices.iter().enumerate() {
            let code = match chunk.is_present(row).then(|| &mut entry_codes[entry as usize]) {
                None => 0,
                Some(code) if *code == UNSEEN => self.first_use(chunk.entry(entry as usize), code),
                Some(code) => *code,
            };
            self.codes.push(code);
        });
    }

    #[inline(never)]
    fn first_use(&mut self, value: &'a [u8], code: &mut u32) -> u32 {
        *code = self.code(value, short_hash(value));
        *code
    }
}

#[inline]
fn short_hash(value: &[u8]) -> u32 {
    let hash = hash_bytes(value);
    (hash ^ hash >> 32) as u32
}
