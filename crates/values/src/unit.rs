//! Amounts that carry their unit, such as `$5`, `-€ 3`, `12%` or `(3.50 kr)`.

use tabsight_column::TextChunk;

pub struct UnitRequest {
    pub chunk: TextChunk,
    pub unit: String,
}

/// What stands before the unit and after it, unless the cell lacks it or has it amid digits.
fn around<'a>(cell: &'a [u8], unit: &[u8]) -> Option<[&'a [u8]; 2]> {
    let place = cell.windows(unit.len().max(1)).position(|part| part == unit)?;
    let sides = [&cell[..place], &cell[place + unit.len()..]];
    let is_amount = |side: &&[u8]| side.iter().any(u8::is_ascii_digit);
    (is_amount(&sides[0]) != is_amount(&sides[1])).then_some(sides)
}

/// Writes `(100)` as `-100`. Bare, it might be a code, but with a unit it was an amount.
fn sign_for_brackets(bytes: &mut Vec<u8>, start: usize) {
    if let [first @ b'(', b'0'..=b'9' | b'.', .., b')'] = &mut bytes[start..] {
        *first = b'-';
        bytes.pop();
    }
}

/// The same cells without the unit and the spaces beside it. Cells that lack it stay as they are.
pub fn without_unit(UnitRequest { chunk, unit }: UnitRequest) -> TextChunk {
    let (mut offsets, mut bytes) = (vec![0], Vec::with_capacity(chunk.bytes.len()));
    for entry in 0..chunk.entry_count() {
        let cell = chunk.entry(entry);
        match around(cell, unit.as_bytes()) {
            Some(sides) => {
                let [before, after] = sides.map(|side| str::from_utf8(side).unwrap_or_default());
                let start = bytes.len();
                bytes.extend_from_slice(before.trim_end().as_bytes());
                bytes.extend_from_slice(after.trim_start().as_bytes());
                sign_for_brackets(&mut bytes, start);
            }
            None => bytes.extend_from_slice(cell),
        }
        offsets.push(bytes.len() as i32);
    }
    TextChunk { offsets, bytes, ..chunk }
}
