use tabsight_column::{Bitmap, TextChunk, with_codes};

/// An entry of a chunk that some rows hold.
#[derive(Clone, Copy)]
pub struct Use {
    pub entry: u32,
    pub first_row: u32,
    pub count: u32,
}

impl Use {
    #[inline]
    pub fn of(self, chunk: &TextChunk) -> &[u8] {
        chunk.entry(self.entry as usize)
    }
}

/// The entries in use, in order of their first rows. Without a dictionary, each present row is one.
#[inline(never)]
pub fn uses_of(chunk: &TextChunk) -> Vec<Use> {
    let Some(indices) = &chunk.indices else {
        let mut uses = Vec::with_capacity(chunk.len());
        let rows = (0..chunk.len() as u32).filter(|&row| chunk.is_present(row as usize));
        uses.extend(rows.map(|row| Use { entry: row, first_row: row, count: 1 }));
        return uses;
    };
    let (mut uses, mut counts) = (Vec::new(), vec![0; chunk.entry_count()]);
    with_codes!(indices, indices => for (row, &entry) in indices.iter().enumerate() {
        if chunk.is_present(row) {
            let count = &mut counts[entry as usize];
            if *count == 0 {
                uses.push(Use { entry: entry as _, first_row: row as u32, count: 0 });
            }
            *count += 1;
        }
    });
    uses.iter_mut().for_each(|used| used.count = counts[used.entry as usize]);
    uses
}

/// The present rows that hold any of these entries, ascending.
#[inline(never)]
pub fn rows_holding(chunk: &TextChunk, uses: &[Use]) -> Vec<u32> {
    let Some(indices) = chunk.indices.as_ref().filter(|_| !uses.is_empty()) else {
        return uses.iter().map(|used| used.first_row).collect();
    };
    let mut is_wanted = vec![false; chunk.entry_count()];
    uses.iter().for_each(|used| is_wanted[used.entry as usize] = true);
    let mut rows = Vec::new();
    with_codes!(indices, indices => for (row, &entry) in indices.iter().enumerate() {
        if is_wanted.get(entry as usize) == Some(&true) && chunk.is_present(row) {
            rows.push(row as u32);
        }
    });
    rows
}

/// The chunk's validity once these rows are missing too.
pub fn validity_without(chunk: &TextChunk, rows: &[u32]) -> Option<Bitmap> {
    if rows.is_empty() {
        return chunk.validity.clone();
    }
    let complete = || Bitmap { bytes: vec![u8::MAX; chunk.len().div_ceil(8)], offset: 0 };
    let mut validity = chunk.validity.clone().unwrap_or_else(complete);
    for bit in rows.iter().map(|&row| validity.offset + row as usize) {
        validity.bytes[bit >> 3] &= !(1 << (bit & 7));
    }
    Some(validity)
}
