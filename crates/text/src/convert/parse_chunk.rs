use tabsight_column::{BitmapBuilder, NumberChunk, TextChunk, Values};

use super::spellings::entry_of;
use super::{Converter, Part, Plans};
use crate::{Cells, PADDING, Span};

pub struct ParseRequest {
    pub chunk: TextChunk,
    pub plans: Plans,
    pub most_failed_rows: usize,
}

pub struct Parsed {
    pub part: Part,
    pub failed_count: usize,
    pub failed_rows: Vec<u32>,
}

/// Parses text that was already read, each dictionary entry once. Cells that do not fit become missing.
pub fn parse_chunk(ParseRequest { mut chunk, plans, most_failed_rows }: ParseRequest) -> Parsed {
    // One more entry, left empty, serves the missing rows. So is any entry that no row uses.
    let absent = chunk.entry_count();
    let entries: Vec<usize> =
        (0..chunk.len()).map(|row| if chunk.is_present(row) { entry_of(&chunk, row) } else { absent }).collect();
    let mut spans = vec![Span::default(); absent + 1];
    let offset = |entry: usize| (chunk.offsets[entry] - chunk.offsets[0]) as usize;
    for &entry in entries.iter().filter(|&&entry| entry != absent) {
        spans[entry] = Span::between(offset(entry), offset(entry + 1));
    }
    chunk.bytes.extend_from_slice(&[0; PADDING]);
    let (mut part, failures) = Converter::new(plans.of(0), &plans.usual_missing)
        .convert_tolerantly(Cells { bytes: &chunk.bytes, spans: &spans });

    let mut has_failed = vec![false; absent + 1];
    failures.iter().for_each(|&entry| has_failed[entry as usize] = true);
    let failed = (0..entries.len() as u32).filter(|&row| has_failed[entries[row as usize]]);
    part.numbers = part.numbers.map(|numbers| gather(&numbers, &entries));
    if let (Some(digits), Some(numbers)) = (&mut part.text, &part.numbers) {
        digits.indices = Some(tabsight_column::Codes::U32(entries.iter().map(|&entry| entry as u32).collect()));
        digits.validity = numbers.validity.clone();
    }
    Parsed { part, failed_count: failed.clone().count(), failed_rows: failed.take(most_failed_rows).collect() }
}

fn gather(chunk: &NumberChunk, entries: &[usize]) -> NumberChunk {
    let mut validity = BitmapBuilder::default();
    if let Some(present) = &chunk.validity {
        (0..entries.len()).filter(|&row| !present.get(entries[row])).for_each(|row| validity.set_missing(row));
    }
    let values = match &chunk.values {
        Values::F64(floats) => Values::F64(entries.iter().map(|&entry| floats[entry]).collect()),
        Values::U64(integers) => Values::U64(entries.iter().map(|&entry| integers[entry]).collect()),
        integers => {
            let mut bits = Vec::new();
            integers.append_bits(0, &mut bits);
            Values::narrow(&entries.iter().map(|&entry| bits[entry] as i64).collect::<Vec<_>>())
        }
    };
    NumberChunk { values, validity: validity.finish(entries.len()) }
}
