//! Parses a chunk of text as booleans, numbers or moments, and notes whatever that would lose.

mod booleans;
mod currency;
mod digits;
mod moments;
mod numbers;
mod parser;

use parser::{Miss, Parser};
pub use parser::{Note, Noted, Reading, Target, Unit};
use tabsight_column::{NumberChunk, TextChunk, Values, with_codes};
use tabsight_text::{PADDING, Span};

use crate::Nulled;
use crate::uses::{Use, rows_holding, uses_of, validity_without};

pub struct CastRequest {
    pub chunk: TextChunk,
    pub reading: Reading,
    /// The narrowest form to store values in. Numbers: 0 signed, 1 unsigned, 2 float. Decimals: their places.
    /// Moments: 0 days, 1 microseconds, 2 nanoseconds.
    pub form: u32,
}

pub struct Cast {
    /// Missing where the text was, and where it did not parse.
    pub numbers: NumberChunk,
    /// The narrowest form that holds every value.
    pub form: u32,
    /// Rows.
    pub parsed: usize,
    /// The rows that did not parse.
    pub failed: Vec<u32>,
    /// Rows whose number has a fraction or an exponent.
    pub marked: usize,
    /// Rows whose number is whole and has a plus sign.
    pub plus_signs: usize,
    pub notes: Vec<Noted>,
    /// The first two currencies, or zones.
    pub units: Vec<Unit>,
}

pub fn cast(CastRequest { mut chunk, reading, mut form }: CastRequest) -> Cast {
    let uses = uses_of(&chunk);
    chunk.bytes.extend_from_slice(&[0; PADDING]);
    let mut slots = vec![0; chunk.entry_count()];
    let (parser, unparsed) = loop {
        let mut parser = Parser::new(reading, form);
        match parse_all(&chunk, &uses, &mut parser, &mut slots) {
            Ok(unparsed) => break (parser, unparsed),
            Err(wider) => form = wider,
        }
    };
    let failed = rows_holding(&chunk, &unparsed);
    if let Some(indices) = &chunk.indices {
        // A missing row may point past the dictionary.
        let slot = |entry: usize| slots.get(entry).copied().unwrap_or(0);
        slots = with_codes!(indices, indices => indices.iter().map(|&entry| slot(entry as usize)).collect());
    }
    let values = match (reading.target, form) {
        (Target::Number, numbers::FLOAT) => {
            Values::F64(slots.into_iter().map(|bits| f64::from_bits(bits as u64)).collect())
        }
        (Target::Number | Target::Integer, numbers::UNSIGNED) => {
            Values::U64(slots.into_iter().map(|bits| bits as u64).collect())
        }
        _ => Values::narrow(&slots),
    };
    let Parser { marked, plus_signs, notes, units, .. } = parser;
    Cast {
        numbers: NumberChunk { values, validity: validity_without(&chunk, &failed) },
        form,
        parsed: uses.iter().map(|used| used.count as usize).sum::<usize>() - failed.len(),
        failed,
        marked,
        plus_signs,
        notes,
        units,
    }
}

/// Gives the entries that do not parse, or fails with the wider form that one needs.
#[inline(never)]
fn parse_all(chunk: &TextChunk, uses: &[Use], parser: &mut Parser, slots: &mut [i64]) -> Result<Vec<Use>, u32> {
    let mut unparsed = Vec::new();
    let offset = |entry: usize| (chunk.offsets[entry] - chunk.offsets[0]) as usize;
    for &used in uses {
        let entry = used.entry as usize;
        match parser.slot(&chunk.bytes, Span::between(offset(entry), offset(entry + 1)), used) {
            Ok(slot) => slots[entry] = slot,
            Err(Miss::Unparsed) => unparsed.push(used),
            Err(Miss::Needs(form)) => return Err(form),
        }
    }
    Ok(unparsed)
}

/// What the cells that a cast makes null held.
pub fn list_failures(request: CastRequest) -> Nulled {
    let chunk = request.chunk.clone();
    Nulled::of(&chunk, &cast(request).failed)
}

/// Whether a cell parses under either decimal mark, or either order of day and month.
pub(crate) fn could_be(target: Target, cell: &[u8]) -> bool {
    [false, true].into_iter().any(|is_rival| {
        let reading = Reading { target, has_decimal_comma: is_rival, is_day_first: is_rival, is_year_first: false };
        !matches!(Parser::new(reading, 0).general_slot(cell), Err(Miss::Unparsed))
    })
}
