//! Reads the rows that start in one byte range. It tokenises a batch that fits the cache, then converts it by column.

use super::tokenizer::{Dialect, Halt, Tokenizer};
use crate::{BlockRange, Cells, Converter, Part, Plans, Span, count_line_breaks, first_invalid_utf8, trim};

const BATCH_CELLS: usize = 4096;
const LEAST_BATCH_ROWS: usize = 32;
/// A long row adds at most this many columns. The last of them holds all the remaining fields.
const MOST_EXTRA_COLUMNS: usize = 32;
/// Short rows are padded, so a small block under a wide header could otherwise fill memory.
const MOST_BLOCK_CELLS: usize = 1 << 27;
const MOST_CELLS_PER_BYTE: usize = 256;
const HARMLESS_CELLS: usize = 1 << 22;
const MOST_EXAMPLES: usize = 20;
/// A guessed start is believed once this many rows after it are well formed.
const CONVINCING_ROWS: usize = 3;
const MOST_GUESSES: usize = 64;

pub struct BlockRequest {
    pub dialect: Dialect,
    pub plans: Plans,
    /// A row with fewer fields is short.
    pub least_fields: usize,
    /// A row with more is long.
    pub most_fields: usize,
    /// Rows of separators alone are data.
    pub keeps_empty_rows: bool,
}

/// Returned and not raised, because it means nothing if the start was guessed wrongly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    InvalidText,
    OpenQuote,
    TooSparse,
}

/// Places, rows and lines count from the block's own start.
#[derive(Debug, Default)]
pub struct Block {
    pub first: usize,
    /// Where the next row starts. It lies before `end` if that row runs past the bytes given.
    pub next: usize,
    pub row_count: usize,
    /// The lines read, or the line of the fault.
    pub line_count: usize,
    pub fault: Option<Fault>,
    pub parts: Vec<Part>,
    pub blank_rows: usize,
    pub short_rows: usize,
    pub long_rows: usize,
    /// Every short or long row.
    pub malformed_rows: Vec<u32>,
    /// The line and field count of the first few.
    pub examples: Vec<u32>,
    /// The row and line of each row that does not start on the line after the last row's start.
    pub jumps: Vec<u32>,
}

pub fn read_block(request: &BlockRequest, range: BlockRange) -> Block {
    let byte_count = range.bytes.len();
    let mut tokenizer = Tokenizer::new(range.bytes, request.dialect, range.ends_file);
    let first = if range.guesses_start { guess_start(&mut tokenizer, request) } else { 0 };
    let end = range.end.min(tokenizer.length);
    let mut columns = Vec::new();
    let mut block = loop {
        (tokenizer.position, tokenizer.line) = (first, 0);
        let block = read_rows(&mut tokenizer, end, request, &mut columns);
        for (converter, is_due) in &mut columns {
            *is_due = converter.restart();
        }
        if block.fault.is_some() || !columns.iter().any(|(_, is_due)| *is_due) {
            break block;
        }
    };
    let text = &tokenizer.bytes[first..block.next];
    if let Some(place) = first_invalid_utf8(text) {
        (block.fault, block.line_count) = (Some(Fault::InvalidText), count_line_breaks(&text[..place]));
    }
    if block.next == tokenizer.length {
        // Past any end-of-file mark too.
        block.next = byte_count;
    }
    block.parts = columns.into_iter().map(|(converter, _)| converter.finish()).collect();
    block
}

/// The first line start that well-formed rows follow, since a line may also start inside quotes.
#[inline(never)]
fn guess_start(tokenizer: &mut Tokenizer, request: &BlockRequest) -> usize {
    let first_line = tokenizer.line_after(0).unwrap_or(tokenizer.length);
    let (mut start, mut fields) = (first_line, Vec::new());
    for _ in 0..MOST_GUESSES {
        (tokenizer.position, tokenizer.stray_quotes) = (start, 0);
        let is_convincing = (0..CONVINCING_ROWS).all(|_| {
            let count = tokenizer.next_fields(&mut fields, request.most_fields).unwrap_or(0);
            // Seen from inside quotes, the closing one ends a field that never opened.
            let is_closing = |span: &Span| {
                (span.start as usize) < tokenizer.length
                    && span.of(&tokenizer.bytes).last().is_some_and(|&last| Some(last) == request.dialect.quote)
            };
            let is_blank = count == 1 && fields[0].length == 0;
            is_blank || (request.least_fields..=request.most_fields).contains(&count) && !fields.iter().any(is_closing)
        });
        if is_convincing && tokenizer.stray_quotes == 0 {
            return start;
        }
        tokenizer.release();
        let Some(next) = tokenizer.line_after(start) else { break };
        start = next;
    }
    first_line
}

/// Cells by column, for up to `capacity` rows.
struct Batch {
    spans: Vec<Span>,
    capacity: usize,
    width: usize,
}

impl Batch {
    fn row(&mut self, row: usize) -> impl Iterator<Item = &mut Span> {
        self.spans[row..].iter_mut().step_by(self.capacity).take(self.width)
    }
}

/// One pass over the block, which feeds the columns that are due.
#[inline(never)]
fn read_rows<'a>(
    tokenizer: &mut Tokenizer,
    end: usize,
    request: &'a BlockRequest,
    columns: &mut Vec<(Converter<'a>, bool)>,
) -> Block {
    let mut block = Block { first: tokenizer.position, ..Block::default() };
    // An odd stride keeps the columns' cells from competing for the same cache lines.
    let capacity = (BATCH_CELLS / request.most_fields).max(LEAST_BATCH_ROWS) | 1;
    let spans = vec![Span::default(); capacity * (request.most_fields + MOST_EXTRA_COLUMNS)];
    let mut batch = Batch { spans, capacity, width: request.most_fields.max(columns.len()) };
    let mut expected_line = 0;
    loop {
        tokenizer.release();
        let earlier = block.row_count;
        fill_batch(tokenizer, end, request, &mut batch, &mut block, &mut expected_line);
        for column in columns.len()..batch.width {
            let mut converter = Converter::new(request.plans.of(column), &request.plans.usual_missing);
            converter.push(Cells { bytes: &tokenizer.bytes, spans: &vec![Span::default(); earlier] });
            columns.push((converter, true));
        }
        let filled = block.row_count - earlier;
        for ((converter, is_due), spans) in columns.iter_mut().zip(batch.spans.chunks(capacity)) {
            if *is_due {
                converter.push(Cells { bytes: &tokenizer.bytes, spans: &spans[..filled] });
            }
        }
        let most_cells = tokenizer.position.saturating_mul(MOST_CELLS_PER_BYTE).clamp(HARMLESS_CELLS, MOST_BLOCK_CELLS);
        if block.row_count * batch.width > most_cells {
            block.fault = Some(Fault::TooSparse);
        }
        if filled < capacity || block.fault.is_some() {
            block.next = tokenizer.position;
            return block;
        }
    }
}

#[inline(never)]
fn fill_batch(
    tokenizer: &mut Tokenizer,
    end: usize,
    request: &BlockRequest,
    batch: &mut Batch,
    block: &mut Block,
    expected_line: &mut usize,
) {
    let capacity = batch.capacity;
    let mut row = 0;
    while row < capacity && tokenizer.position < end {
        let (start, line) = (tokenizer.position, tokenizer.line);
        let spans = &mut batch.spans[row..];
        let outcome = tokenizer.next_row(|field, span| {
            if let Some(slot) = spans.get_mut(field.saturating_mul(capacity)) {
                *slot = span;
            }
        });
        let Ok(count) = outcome else {
            block.fault = (outcome == Err(Halt::OpenQuote)).then_some(Fault::OpenQuote);
            return;
        };
        block.line_count = tokenizer.line;
        let may_be_blank = !spans[0].of(&tokenizer.bytes).first().is_some_and(u8::is_ascii_graphic);
        if may_be_blank && is_blank(tokenizer, request, start, count) {
            block.blank_rows += 1;
            continue;
        }
        if count != batch.width || count > request.most_fields {
            fit_row(tokenizer, batch, row, start, count);
            note_shape(block, request, line, count);
        }
        if line != *expected_line {
            block.jumps.extend([block.row_count as u32, line as u32]);
        }
        *expected_line = line + 1;
        block.row_count += 1;
        row += 1;
    }
}

#[inline(never)]
fn is_blank(tokenizer: &Tokenizer, request: &BlockRequest, start: usize, count: usize) -> bool {
    let Dialect { delimiter, quote, .. } = request.dialect;
    let row = &tokenizer.bytes[start..tokenizer.position];
    // In a table of one column, a pair of quotes is how a missing value is written.
    if request.most_fields == 1 && count == 1 || request.keeps_empty_rows && count > 1 {
        return count == 1 && trim(row).is_empty();
    }
    row.split(|&byte| byte == delimiter).all(|field| match trim(field) {
        [open, close] => Some(*open) == quote && open == close,
        field => field.is_empty(),
    })
}

/// Pads a short row, or widens the batch for a long one.
#[inline(never)]
fn fit_row(tokenizer: &mut Tokenizer, batch: &mut Batch, row: usize, start: usize, count: usize) {
    let (capacity, room) = (batch.capacity, batch.spans.len() / batch.capacity);
    for column in batch.width..count.min(room) {
        batch.spans[column * capacity..][..row].fill(Span::default());
    }
    batch.width = batch.width.max(count.min(room));
    batch.row(row).skip(count).for_each(|span| *span = Span::default());
    if count > room {
        batch.spans[(room - 1) * capacity + row] = tokenizer.joined_fields(start, room - 1);
    }
}

fn note_shape(block: &mut Block, request: &BlockRequest, line: usize, count: usize) {
    let (is_short, is_long) = (count < request.least_fields, count > request.most_fields);
    block.short_rows += usize::from(is_short);
    block.long_rows += usize::from(is_long);
    if is_short || is_long {
        block.malformed_rows.push(block.row_count as u32);
        if block.malformed_rows.len() <= MOST_EXAMPLES {
            block.examples.extend([line as u32, count as u32]);
        }
    }
}
