//! Cuts text into fields. A quote is special only at the start of a field, so a stray one harms nothing.

use crate::cells::window;
use crate::scan::mask_of;
use crate::{PADDING, Span, count_line_breaks, find_any};

const LANE: usize = 16;
/// Old DOS programs end a file with Ctrl-Z.
const END_OF_FILE_MARK: u8 = 0x1a;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    pub quote: Option<u8>,
    /// Spaces at the start of a field belong to the separator. Where that is a space, so do those that end a line.
    pub skips_spaces: bool,
    /// The text stands for a sheet, so a row is one line whatever it holds.
    pub is_sheet: bool,
}

/// Why a row could not be finished.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// It runs past the bytes at hand.
    Incomplete,
    /// The file ends inside quotes.
    OpenQuote,
}

pub struct Tokenizer {
    /// The text, line feeds as padding, then the unescaped copies of fields that had doubled quotes.
    pub bytes: Vec<u8>,
    pub length: usize,
    pub position: usize,
    /// Line breaks passed so far.
    pub line: usize,
    /// Fields that open a quote and do not close it at their end. They are kept as written.
    pub stray_quotes: usize,
    dialect: Dialect,
    ends_file: bool,
}

/// The places of delimiters, line breaks and quotes, found 64 bytes at a time.
struct Marks {
    base: usize,
    mask: u64,
    wanted: [u8; 4],
}

impl Marks {
    #[inline(always)]
    fn from(bytes: &[u8], base: usize, wanted: [u8; 4]) -> Self {
        Self { base, mask: mask_of(bytes, base, wanted), wanted }
    }

    /// The next mark's place and byte. The padding always ends the search.
    #[inline(always)]
    fn next(&mut self, bytes: &[u8]) -> (usize, u8) {
        while self.mask == 0 {
            *self = Self::from(bytes, self.base + 64, self.wanted);
        }
        let place = self.base + self.mask.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        (place, bytes[place])
    }

    /// The next mark that is not `byte`.
    #[inline(always)]
    fn next_except(&mut self, bytes: &[u8], byte: u8) -> (usize, u8) {
        loop {
            let mark = self.next(bytes);
            if mark.1 != byte {
                return mark;
            }
        }
    }
}

impl Tokenizer {
    pub fn new(mut bytes: Vec<u8>, dialect: Dialect, ends_file: bool) -> Self {
        bytes.pop_if(|last| ends_file && *last == END_OF_FILE_MARK);
        let length = bytes.len();
        bytes.reserve_exact(2 * PADDING);
        bytes.resize(length + 2 * PADDING, b'\n');
        Self { bytes, length, position: 0, line: 0, stray_quotes: 0, dialect, ends_file }
    }

    /// Frees the unescaped copies, and so ends the life of the spans given so far.
    pub fn release(&mut self) {
        self.bytes.truncate(self.length + 2 * PADDING);
    }

    /// Where the line after the one that holds `position` starts.
    pub fn line_after(&self, position: usize) -> Option<usize> {
        let end = find_any(&self.bytes[..self.length], position, [b'\n', b'\r'])?;
        Some(self.after_break(end))
    }

    #[inline(always)]
    fn after_break(&self, end: usize) -> usize {
        (end + 1 + usize::from((self.bytes[end] == b'\r') & (self.bytes[end + 1] == b'\n'))).min(self.length)
    }

    /// Gives each field of the next row to `take` with its number, and returns how many there were.
    #[inline(always)]
    pub fn next_row(&mut self, mut take: impl FnMut(usize, Span)) -> Result<usize, Halt> {
        let Dialect { delimiter, quote, skips_spaces, .. } = self.dialect;
        let wanted = [delimiter, b'\n', b'\r', quote.unwrap_or(b'\n')];
        let is_quote = |byte: u8| Some(byte) == quote;
        let (mut start, mut count) = (self.position, 0);
        let mut marks = Marks::from(&self.bytes, start, wanted);
        loop {
            if skips_spaces {
                while self.bytes[start] == b' ' {
                    start += 1;
                }
                if delimiter == b' ' {
                    if count > 0 && self.ends_field(start) {
                        return self.end_row(start, count);
                    }
                    marks = Marks::from(&self.bytes, start, wanted);
                }
            }
            let (mut end, mut byte) = marks.next(&self.bytes);
            let mut span = Span::between(start, end);
            if byte != delimiter && is_quote(byte) {
                if end == start {
                    let (close, breaks, has_escapes) = self.pass_quoted(&mut marks, byte);
                    (end, byte) = marks.next(&self.bytes);
                    span = Span::between(start + 1, close);
                    if (close >= self.length) | (end != close + 1) {
                        (span, end) = self.awkward_field(start)?;
                        (marks, byte) = (Marks::from(&self.bytes, end + 1, wanted), self.bytes[end]);
                    } else if has_escapes | (breaks > 0) {
                        span = self.content(start, close, breaks, has_escapes);
                    }
                } else {
                    (end, byte) = marks.next_except(&self.bytes, byte);
                    span = Span::between(start, end);
                }
            }
            take(count, span);
            count += 1;
            if byte != delimiter {
                return self.end_row(end, count);
            }
            start = end + 1;
        }
    }

    /// Goes on to the first quote that is not doubled, or else past the text: its place, the line breaks on the way,
    /// and whether any quote was doubled.
    #[inline(always)]
    fn pass_quoted(&self, marks: &mut Marks, quote: u8) -> (usize, usize, bool) {
        let (mut breaks, mut has_escapes) = (0, false);
        loop {
            let (place, mark) = marks.next_except(&self.bytes, self.dialect.delimiter);
            let following = self.bytes[place + 1];
            if (mark == quote) & (following != quote) | (place >= self.length) {
                return (place, breaks, has_escapes);
            }
            if mark == quote {
                marks.next(&self.bytes);
                has_escapes = true;
            } else {
                breaks += usize::from((mark == b'\n') | (following != b'\n'));
            }
        }
    }

    #[inline(always)]
    fn end_row(&mut self, end: usize, count: usize) -> Result<usize, Halt> {
        // A CR at the very end may be half of a CRLF.
        if end + 1 >= self.length && !self.ends_file {
            return Err(Halt::Incomplete);
        }
        self.position = self.after_break(end);
        self.line += 1;
        Ok(count)
    }

    #[inline(always)]
    fn ends_field(&self, position: usize) -> bool {
        let byte = self.bytes[position];
        (byte == self.dialect.delimiter) | (byte == b'\n') | (byte == b'\r')
    }

    /// A quoted field that does not end where its quotes first seem to: its content, and the place of the mark after it.
    #[inline(never)]
    fn awkward_field(&mut self, open: usize) -> Result<(Span, usize), Halt> {
        let quote = self.bytes[open];
        let halt = if self.ends_file { Halt::OpenQuote } else { Halt::Incomplete };
        let (mut close, mut has_escapes) = (open, false);
        loop {
            close = find_any(&self.bytes[..self.length], close + 1, [quote]).ok_or(halt)?;
            let is_doubled = self.bytes[close + 1] == quote;
            // Some databases write \" instead. A path that ends in a backslash is followed by the field's end.
            let is_backslashed = self.bytes[close - 1] == b'\\' && !is_doubled && !self.ends_field(close + 1);
            if !is_doubled && !is_backslashed {
                break;
            }
            has_escapes |= is_doubled;
            close += usize::from(is_doubled);
        }
        let mut end = close + 1;
        while self.bytes[end] == b' ' && !self.ends_field(end) {
            end += 1;
        }
        if end >= self.length && !self.ends_file {
            return Err(Halt::Incomplete);
        }
        let breaks = count_line_breaks(&self.bytes[open..close]);
        if !self.ends_field(end) {
            // A quote that would swallow other rows is just a character.
            let from = if breaks > 0 { open } else { close };
            let end = find_any(&self.bytes, from, [self.dialect.delimiter, b'\n', b'\r']).expect("padding");
            self.stray_quotes += 1;
            return Ok((Span::between(open, end), end));
        }
        Ok((self.content(open, close, breaks, has_escapes), end))
    }

    /// What lies between a field's quotes. Its line breaks are counted as passed.
    #[inline(never)]
    fn content(&mut self, open: usize, close: usize, breaks: usize, has_escapes: bool) -> Span {
        self.line += if self.dialect.is_sheet { 0 } else { breaks };
        if has_escapes { self.unescape(open + 1, close) } else { Span::between(open + 1, close) }
    }

    /// Copies a whole lane at a time, which costs far less than a copy of the exact length.
    fn unescape(&mut self, mut start: usize, close: usize) -> Span {
        let (quote, copy) = (self.bytes[close], self.bytes.len());
        self.bytes.resize(copy + (close - start) + PADDING, 0);
        let (bytes, mut end) = (self.bytes.as_mut_slice(), copy);
        while start < close {
            let lane: [u8; LANE] = *window(bytes, start);
            let run = find_any(&lane, 0, [quote]).map_or(LANE, |found| found + 1).min(close - start);
            bytes[end..end + LANE].copy_from_slice(&lane);
            (start, end) = (start + run, end + run);
            start += usize::from((bytes[start - 1] == quote) & (bytes[start] == quote));
        }
        Span::between(copy, end)
    }

    /// The fields of the row just read, which began at `start`, from number `first` on, as one.
    pub fn joined_fields(&mut self, start: usize, first: usize) -> Span {
        let (line, mut fields) = (self.line, Vec::new());
        self.position = start;
        self.next_fields(&mut fields, usize::MAX).expect("a row that was read before");
        self.line = line;
        let copy = self.bytes.len();
        let used = fields.iter().rposition(|span| span.length > 0).map_or(0, |last| last + 1);
        for (field, span) in fields.iter().enumerate().take(used).skip(first) {
            self.bytes.extend((field > first).then_some(self.dialect.delimiter));
            self.bytes.extend_from_within(span.start as usize..(span.start + span.length) as usize);
        }
        let span = Span::between(copy, self.bytes.len());
        self.bytes.extend_from_slice(&[0; PADDING]);
        span
    }

    /// `next_row` for the callers that need no speed, compiled once.
    #[inline(never)]
    pub fn next_fields(&mut self, fields: &mut Vec<Span>, most: usize) -> Result<usize, Halt> {
        fields.clear();
        self.next_row(|field, span| fields.extend((field < most).then_some(span)))
    }
}
