use std::borrow::Cow;

use tabsight_column::TextChunk;

use crate::uses::Use;

const MOST_EXAMPLES: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Example {
    pub row: u32,
    pub before: String,
    pub after: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Changes {
    /// Rows.
    pub count: usize,
    /// The first few, each of another value.
    pub examples: Vec<Example>,
}

impl Changes {
    fn add(&mut self, used: Use, before: &[u8], after: &[u8]) {
        self.count += used.count as usize;
        if self.examples.len() < MOST_EXAMPLES && self.examples.iter().all(|known| known.before.as_bytes() != before) {
            let [before, after] = [before, after].map(|text| String::from_utf8_lossy(text).into_owned());
            self.examples.push(Example { row: used.first_row, before, after });
        }
    }
}

/// Replaces each entry for which `change` gives other text. Entries keep their numbers.
#[inline(never)]
pub fn rewrite(chunk: &mut TextChunk, uses: &[Use], change: impl Fn(&[u8]) -> Option<Cow<'_, [u8]>>) -> Changes {
    let mut changes = Changes::default();
    let mut edits = Vec::new();
    for &used in uses {
        if let Some(after) = change(used.of(chunk)) {
            changes.add(used, used.of(chunk), &after);
            edits.push((used.entry as usize, after));
        }
    }
    if !edits.is_empty() {
        edits.sort_unstable_by_key(|&(entry, _)| entry);
        (chunk.offsets, chunk.bytes) = edited(chunk, &edits);
    }
    changes
}

/// The entries between two edits are copied in one piece.
#[inline(never)]
fn edited(chunk: &TextChunk, edits: &[(usize, Cow<[u8]>)]) -> (Vec<i32>, Vec<u8>) {
    let (mut offsets, mut bytes) = (Vec::with_capacity(chunk.offsets.len()), Vec::with_capacity(chunk.bytes.len()));
    let place = |entry: usize| (chunk.offsets[entry] - chunk.offsets[0]) as usize;
    let mut next = 0;
    for (entry, text) in edits.iter().map(|(entry, text)| (*entry, &text[..])).chain([(chunk.entry_count(), &[][..])]) {
        let shift = bytes.len() as i32 - chunk.offsets[next];
        offsets.extend(chunk.offsets[next..=entry].iter().map(|offset| offset + shift));
        bytes.extend_from_slice(&chunk.bytes[place(next)..place(entry)]);
        bytes.extend_from_slice(text);
        next = entry + 1;
    }
    (offsets, bytes)
}
