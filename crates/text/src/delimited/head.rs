use super::tokenizer::{Dialect, Halt, Tokenizer};
use crate::{Sample, SampleBuilder, first_invalid_utf8};

pub struct HeadRequest {
    pub dialect: Dialect,
    pub ends_file: bool,
    pub most_rows: usize,
    pub most_fields: usize,
    pub bytes: Vec<u8>,
}

/// A file's first rows under one dialect.
pub struct Head {
    pub sample: Sample,
    /// Where each row starts, then where the last ends.
    pub starts: Vec<u32>,
    /// The 0-based line after the last row.
    pub next_line: usize,
    pub stray_quotes: usize,
    pub has_open_quote: bool,
    /// The first row with bytes that are not UTF-8.
    pub invalid_row: Option<usize>,
}

pub fn read_head(request: HeadRequest) -> Head {
    let mut tokenizer = Tokenizer::new(request.bytes, request.dialect, request.ends_file);
    let mut sample = SampleBuilder::default();
    let (mut starts, mut fields, mut next_line, mut halt) = (vec![0], Vec::new(), 0, None);
    while starts.len() <= request.most_rows && tokenizer.position < tokenizer.length {
        halt = tokenizer.next_fields(&mut fields, request.most_fields).err();
        if halt.is_some() {
            break;
        }
        sample.start_row(next_line);
        fields.iter().for_each(|span| sample.push(span.of(&tokenizer.bytes)));
        starts.push(tokenizer.position as u32);
        next_line = tokenizer.line;
    }
    let invalid_row = first_invalid_utf8(&tokenizer.bytes[..tokenizer.position])
        .map(|place| starts.partition_point(|&start| start as usize <= place) - 1);
    let (stray_quotes, has_open_quote) = (tokenizer.stray_quotes, halt == Some(Halt::OpenQuote));
    Head { sample: sample.finish(), starts, next_line, stray_quotes, has_open_quote, invalid_row }
}
