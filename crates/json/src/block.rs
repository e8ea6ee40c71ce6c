use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType};
use tabsight_column::{FastMap, FastSet};
use tabsight_text::{
    BlockRange, Cells, Converter, PADDING, Part, Plan, Plans, Reading, Span, count_line_breaks, find_any, traits, trim,
};

use crate::records::{BOOLEAN, Member, NESTED, NUMBER, Records, STRING};

/// Records whose keys hardly repeat would otherwise fill memory with empty cells.
const MOST_BLOCK_CELLS: usize = 1 << 27;
const MOST_GUESSES: usize = 256;
/// A syntax error this near the end of the bytes at hand may be a token that was cut.
const LONGEST_TOKEN: usize = 16;

pub struct BlockRequest {
    /// The records are the items of an array, whose opening bracket has been passed.
    pub is_array: bool,
    /// The columns that `plans` covers.
    pub names: Vec<String>,
    /// The columns known to hold lists or objects.
    pub nested_names: Vec<String>,
    pub plans: Plans,
    pub most_columns: usize,
    /// A column with any string is text, unless its type is declared.
    pub keeps_strings: bool,
}

/// Returned and not raised, because it means nothing if the start was guessed wrongly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    InvalidText,
    Syntax,
    NotAnObject,
    TooDeep,
    TooWide,
    TooSparse,
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub is_nested: bool,
    pub part: Part,
}

/// Places, rows and lines count from the block's own start.
#[derive(Debug, Default)]
pub struct Block {
    pub first: usize,
    /// Where the next record starts, or the place of the fault. It lies before `end` if a record runs past the bytes.
    pub next: usize,
    pub row_count: usize,
    /// The line breaks before `next`.
    pub line_count: usize,
    pub fault: Option<Fault>,
    /// The parser's words for a syntax error.
    pub detail: String,
    pub closes_array: bool,
    /// In order of first appearance.
    pub columns: Vec<Column>,
    /// The row and line of each record that does not start on the line after the last one's start.
    pub jumps: Vec<u32>,
}

pub fn read_block(mut request: BlockRequest, range: BlockRange) -> Block {
    let mut nested_names: FastSet<String> = request.nested_names.drain(..).collect();
    let guess = |from: usize| find_any(&range.bytes, from, [b'{']).unwrap_or(range.bytes.len());
    let (mut first, mut guesses) = if range.guesses_start { (guess(1), MOST_GUESSES) } else { (0, 0) };
    let (mut block, columns, copies) = loop {
        let mut records = Records::new(range.bytes.len(), &nested_names);
        let block = read_records(&range, first, &request, &mut records);
        let Records { columns, copies, .. } = records;
        let late = columns.iter().filter(|column| column.kinds & NESTED != 0 && !column.is_nested);
        if guesses > 0 && matches!(block.fault, Some(Fault::Syntax | Fault::NotAnObject)) {
            // It was a brace inside a record.
            (first, guesses) = (guess(block.next.max(first + 1)), guesses - 1);
        } else if block.fault.is_none() && late.clone().count() > 0 {
            nested_names.extend(late.map(|column| column.name.clone()));
        } else {
            break (block, columns, copies);
        }
    };
    if block.fault.is_none() {
        block.columns = convert_columns(columns, block.row_count, range.bytes, copies, &request);
    }
    block
}

fn convert_columns(
    columns: Vec<Member>,
    row_count: usize,
    mut bytes: Vec<u8>,
    copies: Vec<u8>,
    request: &BlockRequest,
) -> Vec<Column> {
    let text_length = bytes.len();
    bytes.reserve_exact(copies.len() + PADDING);
    bytes.extend(copies);
    bytes.extend([0; PADDING]);
    let known: FastMap<&String, usize> = request.names.iter().zip(0..).collect();
    let mut spans = Vec::new();
    let convert = |column: Member| {
        column.spread(row_count, &mut spans);
        let plan = request.plans.of(known.get(&column.name).copied().unwrap_or(usize::MAX));
        let is_missing_if_string = |span: &Span| {
            let (start, cell) = (span.start as usize, trim(span.of(&bytes)));
            let is_string = || start >= text_length || bytes[start - 1] == b'"';
            cell.is_empty() || !is_string() || plan.missing.iter().any(|own| own.as_bytes() == cell)
        };
        let has_strings = column.kinds & STRING != 0;
        // Blank strings, and the user's spellings of "missing", do not turn a column of numbers into text.
        let ignores_strings = has_strings && spans.iter().all(is_missing_if_string);
        let kinds = if ignores_strings { column.kinds & !STRING } else { column.kinds };
        let plan = plan_for(plan, kinds, column.is_nested || request.keeps_strings && has_strings);
        let mut part = Converter::new(&plan, &[]).convert_nullable(Cells { bytes: &bytes, spans: &spans });
        // Empty strings are values, should the column turn out to be text.
        part.traits |= if column.kinds == 0 { 0 } else { traits::BLANKED };
        Column { name: column.name, is_nested: column.is_nested, part }
    };
    columns.into_iter().map(convert).collect()
}

/// JSON says what its values are: the string "12" is no number unless the user declares it one.
fn plan_for(plan: &Plan, kinds: u8, is_text: bool) -> Plan {
    let fitting: &[Reading] = match kinds {
        _ if plan.is_declared => return plan.clone(),
        _ if is_text => &[],
        0 => return plan.clone(),
        NUMBER => &[Reading::Integer, Reading::Point, Reading::Unsigned, Reading::ExactPoint],
        BOOLEAN => &[Reading::Boolean],
        STRING => {
            &[Reading::YearFirst, Reading::MonthName, Reading::DayFirst, Reading::MonthFirst, Reading::ShortYearFirst]
        }
        _ => &[],
    };
    let readings = plan.readings & fitting.iter().fold(Reading::Text.bit(), |bits, reading| bits | reading.bit());
    let is_same_first = readings.trailing_zeros() == plan.readings.trailing_zeros();
    Plan { readings, scale: if is_same_first { plan.scale } else { 0 }, ..plan.clone() }
}

/// Why reading stopped, and where.
struct Stop(Fault, usize, String);

impl Stop {
    fn from_parser(error: JiterError, origin: usize) -> Self {
        let fault = match error.error_type {
            JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Fault::TooDeep,
            JiterErrorType::JsonError(JsonErrorType::InvalidUnicodeCodePoint) => Fault::InvalidText,
            _ => Fault::Syntax,
        };
        Self(fault, origin + error.index, error.error_type.to_string())
    }
}

fn after_space(bytes: &[u8], position: usize) -> usize {
    bytes.len() - bytes[position..].trim_ascii_start().len()
}

/// Reads the record at `start`, and gives the place after it and its comma.
fn read_record(
    bytes: &[u8],
    start: usize,
    row: usize,
    request: &BlockRequest,
    records: &mut Records,
) -> Result<usize, Stop> {
    if bytes[start] != b'{' {
        return Err(Stop(Fault::NotAnObject, start, String::new()));
    }
    let mut json = Jiter::new(&bytes[start..]).with_allow_inf_nan();
    records.read(&mut json, start, row).map_err(|error| Stop::from_parser(error, start))?;
    let after = after_space(bytes, start + json.current_index());
    match bytes.get(after) {
        _ if records.columns.len() > request.most_columns => Err(Stop(Fault::TooWide, start, String::new())),
        _ if records.columns.len() > MOST_BLOCK_CELLS / (row + 1) => Err(Stop(Fault::TooSparse, start, String::new())),
        Some(b',') if request.is_array => Ok(after_space(bytes, after + 1)),
        Some(b']') => Ok(after),
        _ if request.is_array => Err(Stop(Fault::Syntax, after, "expected `,` or `]`".into())),
        _ => Ok(after),
    }
}

fn read_records(range: &BlockRange, first: usize, request: &BlockRequest, records: &mut Records) -> Block {
    let bytes = range.bytes.as_slice();
    let mut block = Block { first, next: first, ..Block::default() };
    let mut expected_line = 0;
    let advance = |block: &mut Block, next: usize| {
        // Half of a CRLF is left for the next block.
        let may_split_break = next == bytes.len() && !range.ends_file && bytes[block.next..].ends_with(b"\r");
        let next = next - usize::from(may_split_break);
        block.line_count += count_line_breaks(&bytes[block.next..next]);
        block.next = next;
    };
    advance(&mut block, after_space(bytes, first));
    while block.next < range.end.min(bytes.len()) && bytes[block.next] != b'\r' {
        let (start, column_count) = (block.next, records.columns.len());
        let outcome = if request.is_array && bytes[start] == b']' {
            let after = after_space(bytes, start + 1);
            block.closes_array = after == bytes.len() && range.ends_file;
            if block.closes_array {
                advance(&mut block, after);
                break;
            }
            Err(Stop(Fault::Syntax, after, "more follows the end of the list".into()))
        } else {
            read_record(bytes, start, block.row_count, request, records)
        };
        match outcome {
            Ok(next) => {
                if block.line_count != expected_line {
                    block.jumps.extend([block.row_count as u32, block.line_count as u32]);
                }
                expected_line = block.line_count + 1;
                block.row_count += 1;
                advance(&mut block, next);
            }
            Err(Stop(Fault::Syntax, place, _)) if !range.ends_file && place + LONGEST_TOKEN >= bytes.len() => {
                records.columns.truncate(column_count);
                break;
            }
            Err(Stop(fault, place, detail)) => {
                (block.fault, block.detail) = (Some(fault), detail);
                advance(&mut block, place.min(bytes.len()));
                break;
            }
        }
    }
    block
}
