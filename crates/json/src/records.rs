//! Spreads records over columns of cells.

use jiter::{Jiter, JiterError, Peek};
use tabsight_column::{FastMap, FastSet};
use tabsight_text::Span;

use crate::canonical::write_canonical;

pub const NUMBER: u8 = 1;
pub const STRING: u8 = 2;
pub const BOOLEAN: u8 = 4;
pub const NESTED: u8 = 8;

/// One key, and its values through the block.
pub struct Member {
    pub name: String,
    /// The cells of the rows that have the key.
    cells: Vec<(u32, Span)>,
    /// The kinds of value met, as bits.
    pub kinds: u8,
    /// Every value is kept as canonical JSON.
    pub is_nested: bool,
}

impl Member {
    /// Gives `spans` a cell for every row. Where a record repeats a key, its last value counts.
    pub fn spread(&self, row_count: usize, spans: &mut Vec<Span>) {
        spans.clear();
        spans.resize(row_count, Span::default());
        for &(row, span) in &self.cells {
            if let Some(slot) = spans.get_mut(row as usize) {
                *slot = span;
            }
        }
    }
}

pub struct Records<'a> {
    pub columns: Vec<Member>,
    /// Cells that are not in the text as they stand. Their spans count from `copies_start`.
    pub copies: Vec<u8>,
    copies_start: usize,
    positions: FastMap<String, usize>,
    nested_names: &'a FastSet<String>,
}

impl<'a> Records<'a> {
    pub fn new(copies_start: usize, nested_names: &'a FastSet<String>) -> Self {
        Self { columns: Vec::new(), copies: Vec::new(), copies_start, positions: FastMap::default(), nested_names }
    }

    /// Reads the object that the parser stands at, in a text that begins at `origin` in the block.
    pub fn read(&mut self, json: &mut Jiter, origin: usize, row: usize) -> Result<(), JiterError> {
        let mut key = json.known_object()?;
        let mut expected = 0;
        while let Some(name) = key {
            let is_expected = self.columns.get(expected).is_some_and(|column| is_same(&column.name, name));
            let position = if is_expected { expected } else { self.position_of(name) };
            let span = self.read_value(json, origin, position)?;
            self.columns[position].cells.push((row as u32, span));
            expected = position + 1;
            key = json.next_key()?;
        }
        Ok(())
    }

    fn position_of(&mut self, name: &str) -> usize {
        *self.positions.entry_ref(name).or_insert_with(|| {
            let is_nested = self.nested_names.contains(name);
            self.columns.push(Member { name: name.into(), cells: Vec::new(), kinds: 0, is_nested });
            self.columns.len() - 1
        })
    }

    fn read_value(&mut self, json: &mut Jiter, origin: usize, position: usize) -> Result<Span, JiterError> {
        let column = &mut self.columns[position];
        let peek = json.peek()?;
        let (start, copy) = (json.current_index(), self.copies_start + self.copies.len());
        let kind = match peek {
            Peek::Null | Peek::NaN => return json.known_skip(peek).map(|()| Span::default()),
            Peek::String => STRING,
            Peek::True | Peek::False => BOOLEAN,
            Peek::Array | Peek::Object => NESTED,
            _ => NUMBER,
        };
        column.is_nested |= kind == NESTED && column.kinds == 0;
        column.kinds |= kind;
        if column.is_nested || kind == NESTED {
            write_canonical(json, peek, 0, &mut self.copies)?;
        } else if kind == STRING {
            let first = json.slice_to_current(start).as_ptr().wrapping_add(1);
            let text = json.known_str()?;
            // The parser lends a string from the text unless it has escapes.
            if text.as_ptr() == first {
                return Ok(Span::between(origin + start + 1, origin + start + 1 + text.len()));
            }
            self.copies.extend_from_slice(text.as_bytes());
        } else {
            if kind == NUMBER {
                json.known_number_bytes(peek)?;
            } else {
                json.known_bool(peek)?;
            }
            return Ok(Span::between(origin + start, origin + json.current_index()));
        }
        Ok(Span::between(copy, self.copies_start + self.copies.len()))
    }
}

/// Compares eight bytes at a time, which wasm's `memcmp` does not.
#[inline(always)]
fn is_same(first: &str, second: &str) -> bool {
    let ((words, rest), (other_words, other_rest)) = (first.as_bytes().as_chunks::<8>(), second.as_bytes().as_chunks());
    first.len() == second.len()
        && words.iter().zip(other_words).all(|(word, other)| u64::from_ne_bytes(*word) == u64::from_ne_bytes(*other))
        && rest.iter().zip(other_rest).all(|(byte, other)| byte == other)
}
