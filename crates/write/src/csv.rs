use crate::{Cell, Column, Kind};

pub struct CsvBlock {
    /// At least one, all of the same length.
    pub columns: Vec<Column>,
    pub escape_formulas: bool,
}

pub struct CsvText {
    pub bytes: Vec<u8>,
    pub escaped_cells: usize,
}

/// RFC 4180, with a line feed after each row.
pub fn write_csv(CsvBlock { columns, escape_formulas }: CsvBlock) -> CsvText {
    const USUAL_CELL_BYTES: usize = 12;
    let row_count = columns[0].len();
    let mut bytes = Vec::with_capacity(row_count * columns.len() * USUAL_CELL_BYTES);
    let mut escaped_cells = 0;
    let mut cursors: Vec<_> = columns.iter().map(Column::cells).collect();
    for _ in 0..row_count {
        let row_start = bytes.len();
        for (column, cells) in columns.iter().zip(&mut cursors) {
            match cells.next().expect("columns of one length") {
                Cell::Bytes(text) if column.kind == Kind::Text => {
                    let is_escaped = escape_formulas && is_formula(text);
                    escaped_cells += usize::from(is_escaped);
                    write_text(text, is_escaped, &mut bytes);
                }
                cell => column.spell(cell, &mut bytes),
            }
            bytes.push(b',');
        }
        bytes.pop();
        if bytes.len() == row_start {
            // Readers skip a blank line.
            bytes.extend_from_slice(b"\"\"");
        }
        bytes.push(b'\n');
    }
    CsvText { bytes, escaped_cells }
}

/// Whether a spreadsheet would run the text. Phone numbers and the like can call nothing, and are left alone.
fn is_formula(text: &[u8]) -> bool {
    // The full-width signs start formulas in East Asian versions of Excel.
    const FULL_WIDTH_SIGNS: [&str; 4] = ["＝", "＋", "－", "＠"];
    let trimmed = text.trim_ascii_start();
    let starts_formula = matches!(text, [b'\t' | b'\r', ..])
        || matches!(trimmed, [b'=' | b'+' | b'-' | b'@', ..])
        || FULL_WIDTH_SIGNS.iter().any(|sign| trimmed.starts_with(sign.as_bytes()));
    starts_formula && !text.iter().all(|byte| b"0123456789 +-().".contains(byte))
}

fn write_text(text: &[u8], is_escaped: bool, out: &mut Vec<u8>) {
    // Other separators are quoted too: a spreadsheet that splits at them would otherwise start a new cell there.
    let has_special =
        text.iter().fold(false, |has, byte| has | matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t' | b'|'));
    // Unquoted, these would read as missing, lose their spaces, or pass for a comment or a byte order mark.
    let has_weak_edge = matches!(text, [] | [b' ' | b'#', ..] | [.., b' '] | [0xef, 0xbb, 0xbf, ..]);
    if !(has_special || has_weak_edge || is_escaped) {
        return out.extend_from_slice(text);
    }
    out.extend_from_slice(if is_escaped { b"\"'" } else { b"\"" });
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        if part.ends_with(b"\"") {
            out.push(b'"');
        }
    }
    out.push(b'"');
}
