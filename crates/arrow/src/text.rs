use tabsight_column::{BitmapBuilder, Failure, TextChunk};
use tabsight_spell as spell;

use crate::array::{Array, Kind, damaged};
use crate::json::write_json;

pub(crate) const MILLISECONDS_PER_DAY: i64 = 86_400_000;

/// Well within 32-bit offsets, and within wasm's memory while a buffer doubles.
const MOST_CHUNK_BYTES: usize = 1 << 30;

pub(crate) fn assert_fits(bytes: usize) -> Result<(), Failure> {
    if bytes <= MOST_CHUNK_BYTES {
        return Ok(());
    }
    Err(Failure::new("LIMIT_EXCEEDED", "one batch of it holds more than 1 GiB of text"))
}

pub(crate) fn utf8(bytes: &[u8]) -> Result<&str, Failure> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| damaged("its text is not valid UTF-8"))
}

/// Checks that text or binary can be borrowed as it is: offsets ascend within the bytes, and text is UTF-8.
pub fn check_text(array: &Array) -> Result<bool, Failure> {
    let whole = utf8(&array.values).ok();
    for row in 0..array.length {
        let (span, bytes) = (array.span(row)?, array.bytes(row)?);
        let is_known_valid = whole.is_some_and(|whole| whole.get(span).is_some());
        if array.is_present(row)? && array.kind == Kind::Text && !is_known_valid {
            utf8(bytes)?;
        }
    }
    Ok(true)
}

/// Text and binary of any layout as their bytes, a time of day or a UUID as it is written, and anything else as JSON.
pub fn to_text(array: &Array) -> Result<TextChunk, Failure> {
    let mut offsets = Vec::with_capacity(array.length + 1);
    let mut bytes = Vec::with_capacity(array.values.len());
    let mut validity = BitmapBuilder::default();
    offsets.push(0);
    for row in 0..array.length {
        match array.kind {
            _ if array.resolve(row)?.is_none() => validity.set_missing(row),
            Kind::Text | Kind::Binary => bytes.extend_from_slice(array.bytes(row)?),
            Kind::Time | Kind::Uuid => write_scalar_text(array, row, &mut bytes)?,
            _ => write_json(array, row, &mut bytes)?,
        }
        assert_fits(bytes.len())?;
        offsets.push(bytes.len() as i32);
    }
    if array.kind == Kind::Text {
        let whole = utf8(&bytes)?;
        if !offsets.iter().all(|&offset| whole.is_char_boundary(offset as usize)) {
            return Err(damaged("a character is split between two cells"));
        }
    }
    Ok(TextChunk { offsets, bytes, indices: None, validity: validity.finish(array.length) })
}

/// A time of day or a UUID.
pub(crate) fn write_scalar_text(array: &Array, row: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
    if array.kind == Kind::Time {
        spell::clock(array.signed(row)?, array.scale as u32, out);
        return Ok(());
    }
    let uuid = array.fixed(row)?;
    for group in [0..4, 4..6, 6..8, 8..10, 10..16] {
        spell::hex(&uuid[group], out);
        out.push(b'-');
    }
    out.pop();
    Ok(())
}
