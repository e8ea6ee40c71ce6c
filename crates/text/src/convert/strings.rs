//! A block's text: a dictionary while values repeat, and else one entry per row.

use tabsight_column::{BitmapBuilder, Codes, TextChunk};

use super::spellings::Spellings;
use crate::cells::window;
use crate::{Cells, PADDING, Span};

/// Indices stay within 16 bits, and the table within the processor's cache.
const MOST_ENTRIES: usize = 1 << 14;
/// Once a column has this many entries or bytes, it keeps its dictionary only if a tenth of its rows are repeats.
const TRIAL_ENTRIES: usize = 512;
const TRIAL_BYTES: usize = 256 * 1024;

/// A value's first and last 8 bytes with its length, which tell any two of up to 16 bytes apart.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    head: u64,
    tail: u64,
    length: u32,
}

impl Key {
    #[inline(always)]
    fn of(bytes: &[u8], span: Span) -> Self {
        let (start, length) = (span.start as usize, span.length as usize);
        let kept = u64::MAX >> (64 - 8 * length.clamp(1, 8));
        let word = |start| u64::from_le_bytes(*window(bytes, start)) & kept;
        Self { head: word(start), tail: word(start + length.saturating_sub(8)), length: span.length }
    }
}

/// The words of a value that its key leaves out.
#[inline(always)]
fn middle_words(bytes: &[u8], start: u32, length: u32) -> impl Iterator<Item = u64> {
    (1..length.saturating_sub(1) / 8).map(move |word| u64::from_le_bytes(*window(bytes, (start + 8 * word) as usize)))
}

#[inline(always)]
fn hash(key: Key, bytes: &[u8], start: u32) -> usize {
    let stir = |state: u64, word: u64| (state.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let state = middle_words(bytes, start, key.length).fold(stir(key.length.into(), key.head), stir);
    (stir(state, key.tail) >> 47) as usize
}

/// Values end to end. `bytes` runs past the last, so that they can be copied and compared in whole words.
struct Entries {
    offsets: Vec<i32>,
    bytes: Vec<u8>,
}

impl Default for Entries {
    fn default() -> Self {
        Self { offsets: vec![0], bytes: Vec::new() }
    }
}

impl Entries {
    fn end(&self) -> usize {
        self.offsets[self.offsets.len() - 1] as usize
    }

    fn span(&self, entry: usize) -> Span {
        Span::between(self.offsets[entry] as usize, self.offsets[entry + 1] as usize)
    }

    fn append(&mut self, cells: Cells) {
        let mut end = self.end();
        let added: usize = cells.spans.iter().map(|span| span.length as usize).sum();
        self.bytes.resize(end + added + PADDING, 0);
        self.offsets.extend(cells.spans.iter().map(|span| {
            // A call to copy memory costs more than a short value does.
            match span.length {
                ..=32 => self.bytes[end..end + 32].copy_from_slice(window::<32>(cells.bytes, span.start as usize)),
                33..=64 => self.bytes[end..end + 64].copy_from_slice(window::<64>(cells.bytes, span.start as usize)),
                length => self.bytes[end..end + length as usize].copy_from_slice(span.of(cells.bytes)),
            }
            end += span.length as usize;
            end as i32
        }));
    }
}

#[derive(Default)]
pub struct Strings {
    entries: Entries,
    keys: Vec<Key>,
    /// Open addressing: each slot is 0 or an entry's number from 1.
    table: Vec<u16>,
    indices: Vec<u32>,
    validity: BitmapBuilder,
    row_count: usize,
    is_flat: bool,
    /// An empty cell is a value, unless it also starts at 0.
    keeps_empty: bool,
}

impl Strings {
    pub fn new(keeps_empty: bool) -> Self {
        Self { keeps_empty, ..Self::default() }
    }

    #[inline(always)]
    fn is_missing(&self, span: Span) -> bool {
        span.length == 0 && (span.start == 0 || !self.keeps_empty)
    }

    pub fn append(&mut self, cells: Cells, spellings: &mut Spellings) {
        let indexed = if self.is_flat { 0 } else { self.append_indices(cells, spellings) };
        let rest = &cells.spans[indexed..];
        if !rest.is_empty() {
            self.flatten();
            for (position, span) in rest.iter().enumerate() {
                if self.is_missing(*span) {
                    self.validity.set_missing(self.row_count + indexed + position);
                } else if span.length as usize <= spellings.longest {
                    spellings.note(span.of(cells.bytes));
                }
            }
            self.entries.append(Cells { spans: rest, ..cells });
        }
        self.row_count += cells.spans.len();
    }

    /// Gives how many cells it took before the dictionary stopped paying.
    #[inline(never)]
    fn append_indices(&mut self, cells: Cells, spellings: &mut Spellings) -> usize {
        self.table.resize(self.table.len().max(256), 0);
        self.indices.reserve(cells.spans.len());
        for (position, &span) in cells.spans.iter().enumerate() {
            if self.is_missing(span) {
                self.validity.set_missing(self.indices.len());
                self.indices.push(0);
                continue;
            }
            let key = Key::of(cells.bytes, span);
            let slot = self.slot_of(key, cells.bytes, span.start);
            let entry = match self.table[slot] {
                0 if self.is_full() => return position,
                0 => {
                    spellings.note(span.of(cells.bytes));
                    self.insert(slot, key, Cells { spans: &[span], ..cells })
                }
                number => u32::from(number) - 1,
            };
            self.indices.push(entry);
        }
        cells.spans.len()
    }

    /// The slot that holds a value, or the free one where it belongs.
    #[inline(always)]
    fn slot_of(&self, key: Key, bytes: &[u8], start: u32) -> usize {
        let mut slot = hash(key, bytes, start);
        loop {
            slot &= self.table.len() - 1;
            let Some(entry) = usize::from(self.table[slot]).checked_sub(1) else { return slot };
            let stored = || middle_words(&self.entries.bytes, self.entries.offsets[entry] as u32, key.length);
            if self.keys[entry] == key && (key.length <= 16 || stored().eq(middle_words(bytes, start, key.length))) {
                return slot;
            }
            slot += 1;
        }
    }

    fn is_full(&self) -> bool {
        let count = self.keys.len();
        let is_tried = count >= TRIAL_ENTRIES || self.entries.end() >= TRIAL_BYTES;
        count == MOST_ENTRIES || (is_tried && count * 10 > self.indices.len() * 9)
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, key: Key, cell: Cells) -> u32 {
        self.entries.append(cell);
        self.keys.push(key);
        self.table[slot] = self.keys.len() as u16;
        // A sparse table rarely needs a second probe, which the processor would not predict.
        if self.keys.len() * 8 > self.table.len() {
            self.table = vec![0; (self.table.len() * 4).min(MOST_ENTRIES * 8)];
            for entry in 0..self.keys.len() {
                let slot = self.slot_of(self.keys[entry], &self.entries.bytes, self.entries.offsets[entry] as u32);
                self.table[slot] = entry as u16 + 1;
            }
        }
        self.keys.len() as u32 - 1
    }

    #[inline(never)]
    fn flatten(&mut self) {
        if !std::mem::replace(&mut self.is_flat, true) {
            let dictionary = std::mem::take(&mut self.entries);
            let mut spans: Vec<Span> = self.indices.iter().map(|&entry| dictionary.span(entry as usize)).collect();
            if let Some(validity) = self.validity.clone().finish(spans.len()) {
                validity.blank(&mut spans, Span::default());
            }
            self.entries.append(Cells { bytes: &dictionary.bytes, spans: &spans });
        }
    }

    pub fn finish(mut self) -> TextChunk {
        if self.entries.offsets.len() == 1 {
            // Missing rows point at the first entry.
            self.entries.offsets.push(0);
        }
        self.entries.bytes.truncate(self.entries.end());
        TextChunk {
            indices: (!self.is_flat).then(|| Codes::narrow(self.indices, self.keys.len())),
            offsets: self.entries.offsets,
            bytes: self.entries.bytes,
            validity: self.validity.finish(self.row_count),
        }
    }
}
