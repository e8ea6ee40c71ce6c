use half::f16;
use tabsight_column::{Bitmap, Failure};
use tabsight_spell::I256;

pub(crate) const VIEW_BYTES: usize = 16;
pub(crate) const MOST_INLINE_BYTES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Null,
    Bool,
    Signed,
    Unsigned,
    Float,
    /// Durations too, as seconds.
    Decimal,
    Date,
    Time,
    Timestamp,
    Interval,
    Text,
    Binary,
    Uuid,
    /// Fixed-size lists too, which have no offsets.
    List,
    Map,
    Struct,
    /// Dense where it has offsets.
    Union,
    /// `values` are indices into the children, taken end to end.
    Dictionary,
}

/// A run of Arrow values of any type. Every buffer starts at the run's first row.
pub struct Array {
    pub kind: Kind,
    pub length: usize,
    /// Bytes per value, or items per fixed-size list.
    pub width: usize,
    /// A decimal's places, or those of a second in a unit of time.
    pub scale: i32,
    pub zoned: bool,
    pub validity: Option<Bitmap>,
    /// Bits, fixed-width values, the bytes between the offsets, views, or a union's type ids.
    pub values: Vec<u8>,
    /// The first row's bit, for booleans.
    pub bit_offset: usize,
    /// 4 or 8 bytes each, as `width` says. Those of text and lists count from the first one.
    pub offsets: Option<Vec<u8>>,
    /// What views refer to.
    pub view_buffers: Option<Vec<Vec<u8>>>,
    pub children: Vec<Array>,
    /// Of a struct's or a union's children.
    pub names: Vec<String>,
    pub type_ids: Vec<usize>,
}

pub(crate) fn damaged(what: &str) -> Failure {
    Failure::new("MALFORMED_FILE", what)
}

pub(crate) fn outside() -> Failure {
    damaged("a position lies outside its buffer")
}

#[inline]
fn slot(bytes: &[u8], position: usize, width: usize) -> Result<&[u8], Failure> {
    position.checked_mul(width).and_then(|start| bytes.get(start..)?.get(..width)).ok_or_else(outside)
}

#[inline]
fn bit(bytes: &[u8], position: usize) -> Result<bool, Failure> {
    Ok(bytes.get(position >> 3).ok_or_else(outside)? >> (position & 7) & 1 == 1)
}

/// A little-endian integer of at most 8 bytes.
#[inline]
pub(crate) fn signed(bytes: &[u8]) -> i64 {
    match *bytes {
        [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => i64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [a, b] => i16::from_le_bytes([a, b]).into(),
        _ => bytes.first().map_or(0, |&byte| (byte as i8).into()),
    }
}

#[inline]
fn position(value: i64) -> Result<usize, Failure> {
    usize::try_from(value).map_err(|_| outside())
}

impl Array {
    #[inline]
    pub(crate) fn is_present(&self, row: usize) -> Result<bool, Failure> {
        if row >= self.length {
            return Err(outside());
        }
        self.validity.as_ref().map_or(Ok(self.kind != Kind::Null), |bitmap| bit(&bitmap.bytes, bitmap.offset + row))
    }

    #[inline]
    pub(crate) fn fixed(&self, row: usize) -> Result<&[u8], Failure> {
        slot(&self.values, row, self.width)
    }

    pub(crate) fn boolean(&self, row: usize) -> Result<bool, Failure> {
        bit(&self.values, self.bit_offset + row)
    }

    #[inline]
    pub(crate) fn signed(&self, row: usize) -> Result<i64, Failure> {
        self.fixed(row).map(signed)
    }

    pub(crate) fn unsigned(&self, row: usize) -> Result<u64, Failure> {
        Ok(self.signed(row)? as u64 & u64::MAX >> (64 - 8 * self.width))
    }

    pub(crate) fn float(&self, row: usize) -> Result<f64, Failure> {
        let bits = self.unsigned(row)?;
        Ok(match self.width {
            2 => f16::from_bits(bits as u16).into(),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        })
    }

    #[inline]
    pub(crate) fn unscaled(&self, row: usize) -> Result<I256, Failure> {
        let bytes = self.fixed(row)?;
        Ok(match (bytes.try_into(), bytes.try_into()) {
            (Ok(bytes), _) => i128::from_le_bytes(bytes).into(),
            (_, Ok(bytes)) => I256::from_le_bytes(bytes),
            _ => signed(bytes).into(),
        })
    }

    /// Where a row's bytes or items lie.
    #[inline]
    pub(crate) fn span(&self, row: usize) -> Result<std::ops::Range<usize>, Failure> {
        let Some(offsets) = &self.offsets else { return Ok(row * self.width..(row + 1) * self.width) };
        let offset = |row| slot(offsets, row, self.width).map(signed);
        let first = offset(0)?;
        let span = position(offset(row)?.wrapping_sub(first))?..position(offset(row + 1)?.wrapping_sub(first))?;
        if span.start <= span.end { Ok(span) } else { Err(outside()) }
    }

    #[inline]
    pub(crate) fn bytes(&self, row: usize) -> Result<&[u8], Failure> {
        let Some(buffers) = &self.view_buffers else { return self.values.get(self.span(row)?).ok_or_else(outside) };
        let view = slot(&self.values, row, VIEW_BYTES)?;
        let length = position(signed(&view[..4]))?;
        if length <= MOST_INLINE_BYTES {
            return Ok(&view[4..4 + length]);
        }
        let (buffer, start) = (position(signed(&view[8..12]))?, position(signed(&view[12..]))?);
        buffers.get(buffer).and_then(|buffer| buffer.get(start..)?.get(..length)).ok_or_else(outside)
    }

    /// The child that holds a union's row, by its position, and the row's place in it.
    pub(crate) fn member(&self, row: usize) -> Result<(usize, usize), Failure> {
        let type_id = usize::from(*self.values.get(row).ok_or_else(outside)?);
        let child = self.type_ids.iter().position(|&id| id == type_id).ok_or_else(outside)?;
        let place = self.offsets.as_ref().map_or(Ok(row), |offsets| position(signed(slot(offsets, row, 4)?)))?;
        Ok((child, place))
    }

    /// The array that holds a row's value, and its place there: a dictionary's entry, or the row itself.
    pub(crate) fn resolve(&self, row: usize) -> Result<Option<(&Array, usize)>, Failure> {
        if !self.is_present(row)? {
            return Ok(None);
        }
        match self.kind {
            Kind::Dictionary => {
                let mut entry = self.unsigned(row)?;
                for child in &self.children {
                    if entry < child.length as u64 {
                        return child.resolve(entry as usize);
                    }
                    entry -= child.length as u64;
                }
                Err(outside())
            }
            Kind::Union => {
                let (child, place) = self.member(row)?;
                Ok(self.children[child].resolve(place)?.map(|_| (self, row)))
            }
            _ => Ok(Some((self, row))),
        }
    }
}
