use tabsight_text::{Span, without_full_width};

use crate::uses::Use;
use crate::white_space::trim;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Boolean,
    /// Integers, or floats if any value is written as one.
    Number,
    Integer,
    Decimal,
    Moment,
}

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub target: Target,
    pub has_decimal_comma: bool,
    pub is_day_first: bool,
    /// 24-01-31 is in 2024.
    pub is_year_first: bool,
}

/// Something that a cell showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    LeadingZeros,
    /// A phone number, or digits around an E.
    Code,
    /// (5) or 5-, which may be a footnote or a grade.
    DoubtfulSign,
    /// (4.1) or ($5), which shows that the column writes negative numbers as accounts do.
    CertainSign,
    TooManyDigits,
    /// A zero ends a fraction of several digits, as in 1.50.
    TrailingZeros,
    ShortYear,
    /// A month of a year.
    NoDay,
    Day,
    /// The other decimal mark, or the other order of day and month, gives another value.
    Ambiguous,
    /// It gives no value.
    Proven,
    YearLast,
    LetterT,
    LetterF,
    LetterY,
    LetterN,
}

/// A note, and the first row that gave it.
#[derive(Debug, PartialEq)]
pub struct Noted {
    pub note: Note,
    pub row: u32,
}

/// A currency's sign, or a zone (`+02:00`, or empty for none), and the first row that has it.
#[derive(Debug, PartialEq)]
pub struct Unit {
    pub name: String,
    pub row: u32,
}

pub enum Miss {
    Unparsed,
    /// The value does not fit the current form, and every slot must be made again in this one.
    Needs(u32),
}

/// The 64 bits that a cell is stored as.
pub type Slot = Result<i64, Miss>;

/// Parses cells in order of their rows, and keeps what they showed.
pub struct Parser {
    pub reading: Reading,
    pub form: u32,
    pub marked: usize,
    pub plus_signs: usize,
    pub notes: Vec<Noted>,
    pub units: Vec<Unit>,
    /// How many rows hold the current cell.
    pub count: usize,
    /// The zone of the last moment, in minutes east of UTC.
    pub zone: Option<Option<i32>>,
    row: u32,
    noted: u32,
}

impl Parser {
    pub fn new(reading: Reading, form: u32) -> Self {
        let (notes, units) = Default::default();
        Self { reading, form, marked: 0, plus_signs: 0, notes, units, count: 0, zone: None, row: 0, noted: 0 }
    }

    /// `bytes` are padded.
    #[inline(always)]
    pub fn slot(&mut self, bytes: &[u8], span: Span, used: Use) -> Slot {
        (self.row, self.count) = (used.first_row, used.count as usize);
        let quick = match self.reading.target {
            Target::Number => self.plain_number(bytes, span),
            Target::Moment => self.plain_moment(bytes, span),
            _ => None,
        };
        quick.unwrap_or_else(|| self.general_slot(span.of(bytes)))
    }

    #[inline(never)]
    pub fn general_slot(&mut self, cell: &[u8]) -> Slot {
        let cell = &*without_full_width(trim(cell));
        match self.reading.target {
            Target::Boolean => self.boolean(cell),
            Target::Moment => self.moment(cell),
            _ => self.number(cell),
        }
    }

    #[inline]
    pub fn has(&self, note: Note) -> bool {
        self.noted >> note as u32 & 1 == 1
    }

    #[inline]
    pub fn note_if(&mut self, is_shown: bool, note: Note) {
        if is_shown && !self.has(note) {
            self.noted |= 1 << note as u32;
            self.notes.push(Noted { note, row: self.row });
        }
    }

    /// Two units already show a mix, so after them only the lack of a zone is news.
    pub fn note_unit(&mut self, name: &[u8]) {
        if (self.units.len() < 2 || name.is_empty())
            && self.units.iter().all(|unit| unit.name.bytes().ne(name.iter().copied()))
        {
            self.units.push(Unit { name: String::from_utf8_lossy(name).into_owned(), row: self.row });
        }
    }

    /// The slot of a value that the form cannot hold.
    pub fn overflow(&mut self) -> Slot {
        self.note_if(true, Note::TooManyDigits);
        Ok(0)
    }
}
