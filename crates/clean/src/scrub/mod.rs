//! Trims a chunk of text, makes its spellings of "missing" null and changes its case, in that order.

mod first_values;
mod rewrite;
mod spellings;

use std::borrow::Cow;

pub use first_values::FirstValue;
use first_values::first_values;
use rewrite::rewrite;
pub use rewrite::{Changes, Example};
use spellings::Spellings;
use tabsight_column::{Bitmap, TextChunk};

use crate::Nulled;
use crate::uses::{Use, rows_holding, uses_of, validity_without};
use crate::white_space::trim;

#[derive(Clone, Copy)]
pub enum StringCase {
    Lower,
    Upper,
}

pub struct ScrubRequest {
    pub chunk: TextChunk,
    pub trims: bool,
    /// Whether text of nothing but white space is missing.
    pub takes_blank: bool,
    pub takes_usual: bool,
    /// The user's spellings.
    pub own: Vec<String>,
    /// Usual spellings, exactly as written, that are values in this column.
    pub labels: Vec<String>,
    pub has_decimal_comma: bool,
    pub string_case: Option<StringCase>,
}

pub struct Scrubbed {
    /// Only where some text changed.
    pub chunk: Option<TextChunk>,
    pub validity: Option<Bitmap>,
    pub trimmed: Changes,
    pub nulled: Nulled,
    pub recased: Changes,
    /// Of what remains.
    pub first_values: Vec<FirstValue>,
}

pub fn scrub(request: ScrubRequest) -> Scrubbed {
    let spellings = Spellings::new(&request);
    let ScrubRequest { mut chunk, trims, string_case, .. } = request;
    let mut uses = uses_of(&chunk);
    let trimmed = if trims { rewrite(&mut chunk, &uses, trimmed) } else { Changes::default() };

    let missing: Vec<Use> = uses.extract_if(.., |used| spellings.include(trim(used.of(&chunk)))).collect();
    let rows = rows_holding(&chunk, &missing);
    let nulled = Nulled::of(&chunk, &rows);
    chunk.validity = validity_without(&chunk, &rows);

    let recased =
        string_case.map_or_else(Changes::default, |case| rewrite(&mut chunk, &uses, |cell| recased(cell, case)));
    let (first_values, validity) = (first_values(&chunk, &uses), chunk.validity.take());
    let chunk = (trimmed.count + recased.count > 0).then_some(chunk);
    Scrubbed { chunk, validity, trimmed, nulled, recased, first_values }
}

#[inline]
fn trimmed(cell: &[u8]) -> Option<Cow<'_, [u8]>> {
    let rest = trim(cell);
    (rest.len() < cell.len()).then_some(rest.into())
}

fn recased(cell: &[u8], case: StringCase) -> Option<Cow<'_, [u8]>> {
    let text = str::from_utf8(cell).ok()?;
    let changed = match case {
        StringCase::Lower => text.to_lowercase(),
        StringCase::Upper => text.to_uppercase(),
    };
    (changed != text).then(|| changed.into_bytes().into())
}
