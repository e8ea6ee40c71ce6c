use tabsight_column::{Bitmap, BitmapBuilder};
use tabsight_spell::I256;

use crate::{Cell, Column, Kind};

/// A request for a column's rows as one Arrow array.
pub struct Pack {
    pub column: Column,
    /// Bytes per number.
    pub width: usize,
    pub is_signed: bool,
    /// The most digits that a decimal may have.
    pub precision: Option<u32>,
    /// Stored integers are multiplied by it, for a finer unit of time.
    pub factor: u32,
}

pub struct Packed {
    pub values: Vec<u8>,
    pub offsets: Option<Vec<i32>>,
    pub validity: Option<Bitmap>,
}

/// `None` where a value does not fit the type that was asked for, or the text does not fit 32-bit offsets.
pub fn pack(request: Pack) -> Option<Packed> {
    let Pack { column, width, .. } = &request;
    let length = column.len();
    let mut values = Vec::with_capacity(length * width);
    let mut offsets = matches!(column.kind, Kind::Text | Kind::Binary).then(|| vec![0]);
    let mut validity = BitmapBuilder::default();
    let range = integer_range(&request);
    for (row, cell) in column.cells().enumerate() {
        match cell {
            Cell::Missing => {
                validity.set_missing(row);
                values.resize(values.len() + width, 0);
            }
            Cell::Bytes(bytes) if offsets.is_some() => values.extend_from_slice(bytes),
            Cell::Single(value) => push_float(value.into(), *width, &mut values)?,
            Cell::Double(value) => push_float(value, *width, &mut values)?,
            // The commonest case needs no check.
            Cell::Integer(value) if column.kind != Kind::Unsigned && request.is_plain_int64() => {
                values.extend_from_slice(&value.to_le_bytes());
            }
            _ => {
                let value = request.integer(cell);
                range.contains(&value).then(|| values.extend_from_slice(&value.to_le_bytes()[..*width]))?;
            }
        }
        if let Some(offsets) = &mut offsets {
            offsets.push(values.len().try_into().ok()?);
        }
    }
    if column.kind == Kind::Boolean {
        values = values.chunks(8).map(|flags| flags.iter().rev().fold(0, |bits, flag| bits << 1 | flag)).collect();
    }
    Some(Packed { values, offsets, validity: validity.finish(length) })
}

impl Pack {
    fn is_plain_int64(&self) -> bool {
        self.width == 8 && self.is_signed && self.factor == 1 && self.precision.is_none()
    }

    fn integer(&self, cell: Cell) -> I256 {
        match cell {
            Cell::Integer(bits) if self.column.kind == Kind::Unsigned => (bits as u64).into(),
            Cell::Integer(value) => (i128::from(value) * i128::from(self.factor)).into(),
            _ => cell.unscaled(),
        }
    }
}

fn integer_range(&Pack { width, is_signed, precision, .. }: &Pack) -> std::ops::Range<I256> {
    match precision {
        Some(digits) => 1 - I256::new(10).pow(digits)..I256::new(10).pow(digits),
        None if is_signed && width > 0 => I256::MINUS_ONE << (8 * width - 1)..I256::ONE << (8 * width - 1),
        None => I256::ZERO..I256::ONE << (8 * width),
    }
}

fn push_float(value: f64, width: usize, out: &mut Vec<u8>) -> Option<()> {
    if width == 8 {
        out.extend_from_slice(&value.to_le_bytes());
        return Some(());
    }
    (f64::from(value as f32) == value || value.is_nan()).then(|| out.extend_from_slice(&(value as f32).to_le_bytes()))
}
