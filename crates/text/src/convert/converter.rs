use tabsight_column::{BitmapBuilder, NumberChunk, TextBuilder, TextChunk, Values};

use super::plan::traits::{BLANKED, FRACTIONAL, PROVEN};
use super::slots::Evidence;
use super::spellings::Spellings;
use super::strings::Strings;
use super::{Plan, Reading};
use crate::value::{plain_float, plain_integer, plain_moment};
use crate::{Cells, Span, parse_boolean, trim};

/// The cell that ended the reading which got furthest.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub row: usize,
    pub text: String,
}

/// One block of one column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// The bit of the reading that was used, or 0 if none fits.
    pub reading: u32,
    pub scale: u32,
    pub traits: u32,
    /// A bit for each usual spelling of "missing" that occurs. In text they are left in place.
    pub spellings: u32,
    /// Numbers written with a fraction or a separator.
    pub marked: usize,
    pub numbers: Option<NumberChunk>,
    /// Text, or the digits of exact decimals.
    pub text: Option<TextChunk>,
    pub rejection: Option<Rejection>,
}

/// The rows converted under the current reading.
#[derive(Default)]
struct Rows {
    count: usize,
    slots: Vec<i64>,
    validity: BitmapBuilder,
    exact: Option<TextBuilder>,
    strings: Option<Strings>,
    evidence: Evidence,
    /// The rows that did not fit, where those are tolerated.
    failures: Vec<u32>,
}

/// Converts a column in batches. When a late cell rules a reading out, it asks for all the cells again.
pub struct Converter<'a> {
    plan: &'a Plan,
    spellings: Spellings<'a>,
    readings: u32,
    rows: Rows,
    rejection: Option<Rejection>,
    is_stale: bool,
    is_tolerant: bool,
    keeps_empty: bool,
}

impl<'a> Converter<'a> {
    pub fn new(plan: &'a Plan, usual_missing: &'a [String]) -> Self {
        let mut converter = Self {
            plan,
            spellings: Spellings::new(plan, usual_missing),
            readings: plan.readings,
            rows: Rows::default(),
            rejection: None,
            is_stale: false,
            is_tolerant: false,
            keeps_empty: false,
        };
        converter.clear(plan.scale);
        converter
    }

    /// Converts a whole column of a format that has nulls, which are given as default spans. Empty text is a value.
    pub fn convert_nullable(mut self, cells: Cells) -> Part {
        self.keeps_empty = true;
        self.push(cells);
        self.finish()
    }

    /// Keeps to the first reading, and also gives the rows that it does not fit, which become missing.
    pub(crate) fn convert_tolerantly(mut self, cells: Cells) -> (Part, Vec<u32>) {
        self.is_tolerant = true;
        self.push(cells);
        let failures = std::mem::take(&mut self.rows.failures);
        (self.finish(), failures)
    }

    pub fn push(&mut self, cells: Cells) {
        while let Some(reading) = Reading::first_of(self.readings).filter(|_| !self.is_stale) {
            let (earlier, scale) = (self.rows.count, self.rows.evidence.scale);
            match self.append(cells, reading) {
                Ok(()) if self.rows.evidence.scale == scale => return,
                Ok(()) => self.clear(self.rows.evidence.scale),
                Err(position) => {
                    self.reject(earlier + position, cells.spans[position].of(cells.bytes));
                    self.clear(0);
                }
            }
            self.is_stale = earlier > 0 && self.readings != 0;
        }
    }

    /// Whether every cell must be pushed again, from the first. Asking starts that new pass.
    pub fn restart(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    fn clear(&mut self, scale: u32) {
        self.rows = Rows::default();
        self.rows.evidence.scale = scale;
        self.spellings.start(self.readings);
    }

    fn reject(&mut self, row: usize, cell: &[u8]) {
        self.readings &= self.readings - 1;
        let may_run_out = self.readings & Reading::Text.bit() == 0;
        if may_run_out && self.rejection.as_ref().is_none_or(|furthest| row > furthest.row) {
            self.rejection = Some(Rejection { row, text: String::from_utf8_lossy(cell).into_owned() });
        }
    }

    /// Fails with the position of the first cell that does not fit.
    fn append(&mut self, cells: Cells, reading: Reading) -> Result<(), usize> {
        let (bytes, plan) = (cells.bytes, self.plan);
        match reading {
            Reading::Text => self
                .rows
                .strings
                .get_or_insert_with(|| Strings::new(self.keeps_empty))
                .append(cells, &mut self.spellings),
            Reading::Empty => {
                let is_missing = |span: &Span| span.length == 0 || self.is_missing(span.of(bytes));
                cells.spans.iter().map(is_missing).position(|is_missing| !is_missing).map_or(Ok(()), Err)?;
            }
            _ if self.spellings.may_be_values => self.append_slowly(cells, reading)?,
            Reading::Integer => self.append_with(cells, reading, |span, _| plain_integer(bytes, span))?,
            Reading::Point | Reading::Comma if !plan.is_whole => {
                let mark = if reading == Reading::Point { b'.' } else { b',' };
                self.append_with(cells, reading, |span, evidence| float_slot(bytes, span, mark, evidence))?;
            }
            Reading::Boolean => {
                self.append_with(cells, reading, |span, _| parse_boolean(span.of(bytes)).map(i64::from))?
            }
            Reading::YearFirst => self
                .append_with(cells, reading, |span, evidence| evidence.moment_slot(plain_moment(bytes, span)?, plan))?,
            _ => self.append_slowly(cells, reading)?,
        }
        self.rows.count += cells.spans.len();
        Ok(())
    }

    fn append_slowly(&mut self, cells: Cells, reading: Reading) -> Result<(), usize> {
        self.append_with(cells, reading, |_, _| None)
    }

    /// `quick` converts the cells that it can, and the rest take the general path.
    #[inline(never)]
    fn append_with(
        &mut self,
        cells: Cells,
        reading: Reading,
        quick: impl Fn(Span, &mut Evidence) -> Option<i64>,
    ) -> Result<(), usize> {
        let first = self.rows.count;
        let mut slots = std::mem::take(&mut self.rows.slots);
        slots.resize(first + cells.spans.len(), 0);
        for (position, (slot, &span)) in slots[first..].iter_mut().zip(cells.spans).enumerate() {
            *slot = match quick(span, &mut self.rows.evidence) {
                Some(slot) => slot,
                None => self.general_slot(span.of(cells.bytes), first + position, reading).ok_or(position)?,
            };
        }
        self.rows.slots = slots;
        Ok(())
    }

    #[inline(never)]
    fn general_slot(&mut self, cell: &[u8], row: usize, reading: Reading) -> Option<i64> {
        let mut slot = None;
        if !cell.is_empty() && !self.is_missing(cell) {
            slot = self.rows.evidence.slot(trim(cell), reading, self.plan);
            if slot.is_none() {
                self.is_tolerant.then(|| self.rows.failures.push(row as u32))?;
            }
        }
        if slot.is_none() {
            self.rows.validity.set_missing(row);
        }
        if matches!(reading, Reading::ExactPoint | Reading::ExactComma) {
            let digits = ordered_bytes(self.rows.evidence.exact);
            self.rows.exact.get_or_insert_default().push(slot.map(|_| digits.as_slice()));
        }
        Some(slot.unwrap_or(0))
    }

    fn is_missing(&mut self, cell: &[u8]) -> bool {
        let cell = trim(cell);
        let is_missing = cell.is_empty() || self.spellings.note(cell) || self.spellings.is_own(cell);
        self.rows.evidence.traits |= if is_missing { BLANKED } else { 0 };
        is_missing
    }

    #[inline(never)]
    pub fn finish(self) -> Part {
        let Some(reading) = Reading::first_of(self.readings) else {
            return Part { rejection: self.rejection, ..Part::default() };
        };
        let Rows { count, slots, validity, exact, strings, mut evidence, .. } = self.rows;
        evidence.traits &= if self.plan.is_whole { !FRACTIONAL } else { !0 };
        let may_be_huge = self.plan.is_declared && !self.plan.is_whole;
        let floats = |slots: Vec<i64>| slots.into_iter().map(|bits| f64::from_bits(bits as u64));
        let values = match reading {
            Reading::Empty | Reading::Text => None,
            Reading::Point | Reading::Comma if evidence.traits & FRACTIONAL == 0 && !may_be_huge => {
                Some(Values::narrow(&floats(slots).map(|value| value as i64).collect::<Vec<_>>()))
            }
            Reading::Point | Reading::Comma | Reading::ExactPoint | Reading::ExactComma => {
                Some(Values::F64(floats(slots).collect()))
            }
            Reading::Unsigned => Some(Values::U64(slots.into_iter().map(|bits| bits as u64).collect())),
            _ => Some(Values::narrow(&slots)),
        };
        Part {
            reading: reading.bit(),
            scale: evidence.scale,
            traits: evidence.traits,
            spellings: self.spellings.seen,
            marked: evidence.marked,
            numbers: values.map(|values| NumberChunk { values, validity: validity.finish(count) }),
            text: strings.map(Strings::finish).or(exact.map(TextBuilder::finish)),
            rejection: None,
        }
    }
}

/// Declines until the general path has found a value that settles the decimal mark.
#[inline(always)]
fn float_slot(bytes: &[u8], span: Span, mark: u8, evidence: &mut Evidence) -> Option<i64> {
    const SETTLED: u32 = PROVEN | FRACTIONAL;
    let value = match plain_float(bytes, span, mark) {
        Some(value) if evidence.traits & SETTLED == SETTLED => {
            evidence.marked += 1;
            value
        }
        _ => plain_integer(bytes, span)? as f64,
    };
    Some(value.to_bits() as i64)
}

/// 256 bits, big-endian, with the first flipped so that bytes order as values do.
fn ordered_bytes(value: i128) -> [u8; 32] {
    let mut bytes = [if value < 0 { 0xff } else { 0 }; 32];
    bytes[16..].copy_from_slice(&value.to_be_bytes());
    bytes[0] ^= 0x80;
    bytes
}
