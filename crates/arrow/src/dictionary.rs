//! A dictionary-encoded column, given its dictionary as an already extracted column.

use tabsight_column::{
    Bitmap, BitmapBuilder, Codes, Failure, NumberChunk, TextBuilder, TextChunk, Values, with_values,
};

use crate::array::damaged;

/// Some runs of rows that share a dictionary.
pub struct LookUp<Chunk> {
    pub indices: Vec<NumberChunk>,
    /// The dictionary. It has at least one chunk.
    pub entries: Vec<Chunk>,
}

fn is_set(validity: &Option<Bitmap>, row: usize) -> bool {
    validity.as_ref().is_none_or(|bitmap| bitmap.get(row))
}

/// Each row's entry, with 0 for a row that is missing itself or whose entry is.
fn entries_of_rows(indices: &[NumberChunk], has_value: &[bool]) -> Result<(Vec<u32>, Option<Bitmap>), Failure> {
    let mut entries = Vec::with_capacity(indices.iter().map(|chunk| chunk.values.len()).sum());
    let mut validity = BitmapBuilder::default();
    let mut stored = Vec::new();
    for chunk in indices {
        stored.clear();
        chunk.values.append_bits(0, &mut stored);
        for (row, &entry) in stored.iter().enumerate() {
            let is_present = is_set(&chunk.validity, row);
            if is_present && entry >= has_value.len() as u64 {
                return Err(damaged("an index lies outside its dictionary"));
            }
            if is_present && has_value[entry as usize] {
                entries.push(entry as u32);
            } else {
                validity.set_missing(entries.len());
                entries.push(0);
            }
        }
    }
    let validity = validity.finish(entries.len());
    Ok((entries, validity))
}

/// One chunk that stays a dictionary.
pub fn look_up_text(LookUp { indices, entries }: LookUp<TextChunk>) -> Result<TextChunk, Failure> {
    let cells = || entries.iter().flat_map(|chunk| (0..chunk.len()).map(|entry| chunk.get(entry)));
    let has_value: Vec<bool> = cells().map(|cell| cell.is_some()).collect();
    let (rows, validity) = entries_of_rows(&indices, &has_value)?;
    let mut dictionary = TextBuilder::default();
    cells().for_each(|cell| dictionary.push(cell));
    Ok(TextChunk { indices: Some(Codes::narrow(rows, has_value.len() - 1)), validity, ..dictionary.finish() })
}

/// One chunk of the values themselves.
pub fn look_up_numbers(LookUp { indices, entries }: LookUp<NumberChunk>) -> Result<NumberChunk, Failure> {
    let flags = entries.iter().flat_map(|chunk| (0..chunk.values.len()).map(|entry| is_set(&chunk.validity, entry)));
    let (rows, validity) = entries_of_rows(&indices, &flags.collect::<Vec<_>>())?;
    let mut values = joined(entries);
    with_values!(&mut values, values => *values = rows.iter().map(|&entry| values[entry as usize]).collect());
    Ok(NumberChunk { values, validity })
}

/// A dictionary that grew in steps has several chunks, which may differ in width.
fn joined(mut chunks: Vec<NumberChunk>) -> Values {
    if chunks.len() == 1 {
        return chunks.remove(0).values;
    }
    if matches!(chunks[0].values, Values::F32(_) | Values::F64(_)) {
        let mut floats = Vec::new();
        chunks.iter().for_each(|chunk| chunk.values.append_floats(&mut floats));
        return Values::F64(floats);
    }
    let mut bits = Vec::new();
    chunks.iter().for_each(|chunk| chunk.values.append_bits(0, &mut bits));
    match chunks[0].values {
        Values::U64(_) => Values::U64(bits),
        _ => Values::I64(bits.into_iter().map(|bits| bits as i64).collect()),
    }
}
