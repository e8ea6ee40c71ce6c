use tabsight_column::{Failure, NumberChunk, TextBuilder, TextChunk, Values};
use tabsight_spell as spell;

use crate::array::{Array, Kind};
use crate::text::{MILLISECONDS_PER_DAY, utf8};

/// Booleans as 0 and 1, half floats as floats, dates in milliseconds as days, and decimals as 64-bit integers.
/// `None` where that would lose something: a date has a time of day, or a decimal is too wide.
pub fn to_numbers(array: &Array) -> Result<Option<NumberChunk>, Failure> {
    let values = match array.kind {
        Kind::Bool => each_present(array, |row| Ok(Some(u8::from(array.boolean(row)?))))?.map(Values::U8),
        Kind::Float => each_present(array, |row| Ok(Some(array.float(row)? as f32)))?.map(Values::F32),
        Kind::Date => each_present(array, |row| array.signed(row).map(whole_days))?.map(|days| Values::narrow(&days)),
        _ => each_present(array, |row| Ok(array.unscaled(row)?.try_into().ok()))?.map(|all| Values::narrow(&all)),
    };
    Ok(values.map(|values| NumberChunk { values, validity: array.validity.clone() }))
}

fn whole_days(milliseconds: i64) -> Option<i64> {
    (milliseconds % MILLISECONDS_PER_DAY == 0).then_some(milliseconds / MILLISECONDS_PER_DAY)
}

/// Missing rows may hold anything, so they are not converted.
fn each_present<T: Default>(
    array: &Array,
    convert: impl Fn(usize) -> Result<Option<T>, Failure>,
) -> Result<Option<Vec<T>>, Failure> {
    let mut values = Vec::with_capacity(array.length);
    for row in 0..array.length {
        let Some(value) = (if array.is_present(row)? { convert(row)? } else { Some(T::default()) }) else {
            return Ok(None);
        };
        values.push(value);
    }
    Ok(Some(values))
}

pub struct WideDecimals {
    pub nearest: NumberChunk,
    pub exact: TextChunk,
}

pub fn to_wide_decimals(array: &Array) -> Result<WideDecimals, Failure> {
    let mut nearest = vec![0.0; array.length];
    let mut exact = TextBuilder::default();
    let mut digits = Vec::new();
    for (row, nearest) in nearest.iter_mut().enumerate() {
        if !array.is_present(row)? {
            exact.push(None);
            continue;
        }
        let unscaled = array.unscaled(row)?;
        exact.push(Some(&spell::wide_bytes(unscaled)));
        // Through its digits, because converting and then dividing would round twice.
        digits.clear();
        spell::decimal(unscaled, array.scale, &mut digits);
        *nearest = utf8(&digits)?.parse().expect("a decimal");
    }
    let exact = exact.finish();
    Ok(WideDecimals { nearest: NumberChunk { values: Values::F64(nearest), validity: exact.validity.clone() }, exact })
}
