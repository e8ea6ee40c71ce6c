use tabsight_column::{NumberChunk, TextBuilder, TextChunk, Values};
use tabsight_spell::{self as spell, I256};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Decimal,
    Float,
    Boolean,
    Date,
    Datetime,
    Text,
    Binary,
}

/// Some rows of a column, in `numbers` or in `text`. Wide decimals are in `text`.
pub struct Column {
    pub kind: Kind,
    /// A decimal's places, or those of a second in a datetime's unit.
    pub scale: i32,
    pub zoned: bool,
    pub numbers: Vec<NumberChunk>,
    pub text: Vec<TextChunk>,
}

/// A value as it is stored. An unsigned integer is held by its bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Integer(i64),
    Single(f32),
    Double(f64),
    Bytes(&'a [u8]),
}

impl Cell<'_> {
    pub fn unscaled(self) -> I256 {
        match self {
            Self::Integer(value) => value.into(),
            Self::Bytes(bytes) => spell::wide_value(bytes),
            _ => I256::ZERO,
        }
    }
}

impl Column {
    pub fn len(&self) -> usize {
        let numbers = self.numbers.iter().map(|chunk| chunk.values.len());
        numbers.chain(self.text.iter().map(TextChunk::len)).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let numbers = self.numbers.iter().flat_map(|chunk| (0..chunk.values.len()).map(|row| self.number(chunk, row)));
        let text = self.text.iter().flat_map(|chunk| (0..chunk.len()).map(|row| chunk.get(row)));
        numbers.chain(text.map(|bytes| bytes.map_or(Cell::Missing, Cell::Bytes)))
    }

    #[inline]
    fn number(&self, chunk: &NumberChunk, row: usize) -> Cell<'_> {
        if chunk.validity.as_ref().is_some_and(|validity| !validity.get(row)) {
            return Cell::Missing;
        }
        let integer = match &chunk.values {
            Values::F64(values) => return Cell::Double(values[row]),
            Values::F32(values) => return Cell::Single(values[row]),
            Values::I64(values) => values[row],
            Values::U64(values) => values[row] as i64,
            Values::I32(values) => values[row].into(),
            Values::U32(values) => values[row].into(),
            Values::I16(values) => values[row].into(),
            Values::U16(values) => values[row].into(),
            Values::I8(values) => values[row].into(),
            Values::U8(values) => values[row].into(),
        };
        if self.kind == Kind::Float { Cell::Double(integer as f64) } else { Cell::Integer(integer) }
    }

    /// Every row as its text. NaN is missing, as it is among numbers.
    pub fn spelled(&self) -> TextChunk {
        let (mut texts, mut text) = (TextBuilder::default(), Vec::new());
        for cell in self.cells() {
            text.clear();
            self.spell(cell, &mut text);
            let is_missing = cell == Cell::Missing || (self.kind == Kind::Float && text == b"NaN");
            texts.push((!is_missing).then_some(&text));
        }
        texts.finish()
    }

    /// Appends the text that reads back as the same value. A missing cell has none.
    #[inline]
    pub fn spell(&self, cell: Cell, out: &mut Vec<u8>) {
        match (cell, self.kind) {
            (Cell::Missing, _) => {}
            (Cell::Single(value), _) => spell::float(value, out),
            (Cell::Double(value), _) => spell::float(value, out),
            (_, Kind::Decimal) => spell::decimal(cell.unscaled(), self.scale, out),
            (Cell::Bytes(bytes), Kind::Binary) => spell::hex(bytes, out),
            (Cell::Bytes(bytes), _) => out.extend_from_slice(bytes),
            (Cell::Integer(0), Kind::Boolean) => out.extend_from_slice(b"false"),
            (Cell::Integer(_), Kind::Boolean) => out.extend_from_slice(b"true"),
            (Cell::Integer(days), Kind::Date) => spell::date(days, out),
            (Cell::Integer(ticks), Kind::Datetime) => spell::datetime(ticks, self.scale as u32, self.zoned, out),
            (Cell::Integer(bits), Kind::Unsigned) => spell::integer(bits as u64, out),
            (Cell::Integer(value), _) => spell::integer(value, out),
        }
    }
}
