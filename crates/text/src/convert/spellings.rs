//! Spellings of "missing".

use tabsight_column::{Bitmap, BitmapBuilder, TextChunk, TextColumn};

use super::{Plan, Reading};
use crate::{DecimalMark, parse_boolean, parse_number, trim};

/// As long as LATAM. Longer runs of capitals are words.
const LONGEST_CODE: usize = 5;

pub(crate) struct Spellings<'a> {
    usual: &'a [String],
    own: &'a [String],
    /// Those of the user's that are numbers, so that -999 also matches -999.0.
    own_numbers: Vec<f64>,
    mark: DecimalMark,
    /// A bit for each usual spelling's first byte, modulo 64.
    initials: u64,
    /// One of the user's spellings could be a value, so no cell may skip the comparison.
    pub may_be_values: bool,
    pub longest: usize,
    /// A bit for each usual spelling that was met.
    pub seen: u32,
}

fn value_of(cell: &[u8], mark: DecimalMark) -> Option<f64> {
    parse_number(cell, mark).filter(|number| !number.is_huge())?.to_f64()
}

impl<'a> Spellings<'a> {
    pub fn new(plan: &'a Plan, usual: &'a [String]) -> Self {
        let usual = if plan.takes_usual_missing { usual } else { &[] };
        Self {
            usual,
            own: &plan.missing,
            own_numbers: plan.missing.iter().filter_map(|own| value_of(own.as_bytes(), DecimalMark::Point)).collect(),
            mark: DecimalMark::Point,
            initials: usual
                .iter()
                .filter_map(|usual| usual.bytes().next())
                .fold(0, |bits, byte| bits | 1 << (byte % 64)),
            may_be_values: plan
                .missing
                .iter()
                .map(String::as_bytes)
                .any(|own| own.iter().any(u8::is_ascii_digit) || parse_boolean(own).is_some()),
            longest: usual.iter().map(String::len).max().unwrap_or(0),
            seen: 0,
        }
    }

    /// Starts a pass over the cells under the first of these readings.
    pub fn start(&mut self, readings: u32) {
        let has_comma = readings & (Reading::Point.bit() | Reading::Comma.bit()) == Reading::Comma.bit();
        self.mark = if has_comma { DecimalMark::Comma } else { DecimalMark::Point };
        self.seen = 0;
    }

    /// Whether a cell is a usual spelling.
    #[inline]
    pub fn note(&mut self, cell: &[u8]) -> bool {
        cell.first().is_some_and(|initial| self.initials >> (initial % 64) & 1 == 1) && self.look_up(cell)
    }

    #[inline(never)]
    fn look_up(&mut self, cell: &[u8]) -> bool {
        let position =
            self.usual.iter().position(|usual| usual.len() == cell.len() && usual.bytes().eq(cell.iter().copied()));
        self.seen |= position.map_or(0, |position| 1 << position);
        position.is_some()
    }

    pub fn is_own(&self, cell: &[u8]) -> bool {
        is_among(self.own, cell)
            || !self.own_numbers.is_empty()
                && value_of(cell, self.mark).is_some_and(|value| self.own_numbers.contains(&value))
    }
}

fn is_among(spellings: &[String], cell: &[u8]) -> bool {
    spellings.iter().any(|spelling| spelling.as_bytes() == cell)
}

pub struct BlankRequest {
    pub chunk: TextChunk,
    pub spellings: Vec<String>,
}

/// The chunk's validity once these spellings are missing too.
pub fn blank_spellings(BlankRequest { chunk, spellings }: BlankRequest) -> Option<Bitmap> {
    let is_blank = |cell| is_among(&spellings, cell) || is_among(&spellings, trim(cell));
    let blank_entries: Vec<bool> = (0..chunk.entry_count()).map(|entry| is_blank(chunk.entry(entry))).collect();
    let mut validity = BitmapBuilder::default();
    for row in 0..chunk.len() {
        if !chunk.is_present(row) || blank_entries[entry_of(&chunk, row)] {
            validity.set_missing(row);
        }
    }
    validity.finish(chunk.len())
}

pub(crate) fn entry_of(chunk: &TextChunk, row: usize) -> usize {
    chunk.indices.as_ref().map_or(row, |indices| indices.get(row) as usize)
}

/// What decides whether `NA` in a text column is a code, such as Namibia's.
#[derive(Debug, Default, PartialEq)]
pub struct NaSurvey {
    pub na_rows: Vec<u32>,
    /// The other cells that hold more than white space.
    pub others: usize,
    /// Those of them that are short runs of capitals and digits.
    pub codes: usize,
    /// Those codes that are a single letter, YES or NO: answers, beside which `NA` means that there was none.
    pub answers: usize,
}

pub fn survey_na(column: TextColumn) -> NaSurvey {
    let mut survey = NaSurvey::default();
    for (row, cell) in column.cells().enumerate() {
        match trim(cell.unwrap_or_default()) {
            b"" => {}
            b"NA" => survey.na_rows.push(row as u32),
            cell => {
                let is_code = cell.len() <= LONGEST_CODE
                    && cell[0].is_ascii_uppercase()
                    && cell.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
                survey.others += 1;
                survey.codes += usize::from(is_code);
                survey.answers += usize::from(is_code && matches!(cell, [_] | b"YES" | b"NO"));
            }
        }
    }
    survey
}
