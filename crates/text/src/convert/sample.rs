use tabsight_column::{TextBuilder, TextChunk};

use crate::{AccountSign, DateForm, DecimalMark, parse_boolean, parse_moment, parse_number, trim, without_full_width};

/// What a cell looks like alone. `ts/read/text/sample.ts` mirrors this.
#[derive(Clone, Copy)]
enum CellKind {
    Empty,
    Text,
    Number,
    Date,
    Boolean,
}

fn kind_of(cell: &[u8]) -> CellKind {
    const FORMS: [DateForm; 5] =
        [DateForm::YearFirst, DateForm::DayFirst, DateForm::MonthFirst, DateForm::MonthName, DateForm::ShortYearFirst];
    let cell = &*without_full_width(trim(cell));
    // Columns are often named (1), (2) and so on.
    let is_number =
        |mark| parse_number(cell, mark).is_some_and(|number| number.account_sign != Some(AccountSign::Doubtful));
    if cell.is_empty() {
        CellKind::Empty
    } else if parse_boolean(cell).is_some() {
        CellKind::Boolean
    } else if !cell.iter().any(u8::is_ascii_digit) {
        CellKind::Text
    } else if is_number(DecimalMark::Point) || is_number(DecimalMark::Comma) {
        CellKind::Number
    } else if FORMS.iter().any(|&form| parse_moment(cell, form).is_some()) {
        CellKind::Date
    } else {
        CellKind::Text
    }
}

/// A table's first rows, from which TypeScript finds the header.
pub struct Sample {
    /// Every row's cells, end to end.
    pub cells: TextChunk,
    pub kinds: Vec<u8>,
    pub widths: Vec<u32>,
    /// The 0-based line on which each row starts.
    pub lines: Vec<u32>,
}

#[derive(Default)]
pub struct SampleBuilder {
    cells: TextBuilder,
    kinds: Vec<u8>,
    widths: Vec<u32>,
    lines: Vec<u32>,
}

impl SampleBuilder {
    pub fn start_row(&mut self, line: usize) {
        self.lines.push(line as u32);
        self.widths.push(0);
    }

    pub fn push(&mut self, cell: &[u8]) {
        self.cells.push(Some(cell));
        self.kinds.push(kind_of(cell) as u8);
        *self.widths.last_mut().expect("a row") += 1;
    }

    pub fn finish(self) -> Sample {
        Sample { cells: self.cells.finish(), kinds: self.kinds, widths: self.widths, lines: self.lines }
    }
}
