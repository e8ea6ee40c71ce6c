//! Parsers of one cell. They expect it trimmed.

mod full_width;
mod moment;
mod number;
mod plain;

pub use full_width::without_full_width;
pub use moment::{DateForm, Moment, NANOSECONDS_PER_DAY, days_from_civil, parse_moment};
pub use number::{AccountSign, DecimalMark, Number, is_code_with_e, parse_number};
pub use plain::{plain_float, plain_integer, plain_moment};

/// `true` and `false` in any case. Yes and no stay labels.
pub fn parse_boolean(cell: &[u8]) -> Option<bool> {
    // Setting this bit lowers a letter, and turns nothing else into one.
    let lowered = u32::from_le_bytes(*cell.first_chunk()?) | 0x2020_2020;
    let is_true = (cell.len() == 4) & (lowered == u32::from_le_bytes(*b"true"));
    let is_false =
        (cell.len() == 5) & (lowered == u32::from_le_bytes(*b"fals")) & (cell[cell.len() - 1] | 0x20 == b'e');
    (is_true | is_false).then_some(is_true)
}

/// Removes ASCII white space, no-break spaces and full-width spaces from both ends.
pub fn trim(mut cell: &[u8]) -> &[u8] {
    loop {
        cell = match cell.trim_ascii() {
            [0xc2, 0xa0, rest @ ..] | [rest @ .., 0xc2, 0xa0] => rest,
            [0xe3, 0x80, 0x80, rest @ ..] | [rest @ .., 0xe3, 0x80, 0x80] => rest,
            trimmed => return trimmed,
        };
    }
}
