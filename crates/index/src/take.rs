//! A column's cells at given rows, as a new column.

use tabsight_column::{
    BitmapBuilder, Codes, Domain, NumberChunk, NumberColumn, TextBuilder, TextChunk, TextColumn, Values,
};

use crate::count_text::count_text;

/// Offsets are 32-bit, so long text is cut into several chunks.
const MOST_CHUNK_BYTES: usize = 1 << 28;

/// Stored values are kept as they are, NaN and negative zero included.
pub fn take_numbers(column: &NumberColumn, rows: &[u32]) -> NumberChunk {
    let (mut floats, mut bits, mut valid) = (Vec::new(), Vec::new(), Vec::new());
    for chunk in &column.chunks {
        match column.domain {
            Domain::Float => chunk.values.append_floats(&mut floats),
            _ => chunk.values.append_bits(0, &mut bits),
        }
        let start = valid.len();
        valid.resize(start + chunk.values.len(), true);
        if let Some(validity) = &chunk.validity {
            validity.blank(&mut valid[start..], false);
        }
    }
    let mut validity = BitmapBuilder::default();
    for (position, _) in rows.iter().enumerate().filter(|&(_, &row)| !valid[row as usize]) {
        validity.set_missing(position);
    }
    let taken_bits = rows.iter().map(|&row| bits[row as usize]);
    let values = match column.domain {
        // Widened, 0.1 would be written as 0.10000000149011612.
        Domain::Float if column.chunks.iter().all(|chunk| matches!(chunk.values, Values::F32(_))) => {
            Values::F32(rows.iter().map(|&row| floats[row as usize] as f32).collect())
        }
        Domain::Float => Values::F64(rows.iter().map(|&row| floats[row as usize]).collect()),
        Domain::Unsigned => Values::U64(taken_bits.collect()),
        Domain::Signed => Values::narrow(&taken_bits.map(|bits| bits as i64).collect::<Vec<_>>()),
    };
    NumberChunk { values, validity: validity.finish(rows.len()) }
}

pub fn take_text(column: &TextColumn, rows: &[u32]) -> Vec<TextChunk> {
    let entries: usize = column.chunks.iter().map(TextChunk::entry_count).sum();
    let bytes: usize = column.chunks.iter().map(|chunk| chunk.bytes.len()).sum();
    if entries < rows.len() / 2 && bytes < MOST_CHUNK_BYTES {
        return vec![take_as_dictionary(column, rows)];
    }
    let cells: Vec<Option<&[u8]>> = column.cells().collect();
    let (mut chunks, mut builder, mut filled) = (Vec::new(), TextBuilder::default(), 0);
    for &row in rows {
        let cell = cells[row as usize];
        builder.push(cell);
        filled += cell.map_or(0, <[u8]>::len);
        if filled > MOST_CHUNK_BYTES {
            chunks.push(std::mem::take(&mut builder).finish());
            filled = 0;
        }
    }
    chunks.push(builder.finish());
    chunks
}

fn take_as_dictionary(column: &TextColumn, rows: &[u32]) -> TextChunk {
    let counted = count_text(column, 0);
    let (mut dictionary, mut validity) = (TextBuilder::default(), BitmapBuilder::default());
    counted.values.iter().for_each(|value| dictionary.push(Some(value)));
    if counted.values.is_empty() {
        // The indices of missing rows still need an entry to point at.
        dictionary.push(Some(&[]));
    }
    let mut indices = Vec::with_capacity(rows.len());
    for &row in rows {
        let code = counted.codes.get(row as usize);
        if code == 0 {
            validity.set_missing(indices.len());
        }
        indices.push(code.saturating_sub(1));
    }
    let indices = Some(Codes::narrow(indices, counted.values.len()));
    TextChunk { indices, validity: validity.finish(rows.len()), ..dictionary.finish() }
}
