//! Nested values as JSON text that is the same exactly when the values are equal.

use tabsight_column::Failure;
use tabsight_spell as spell;

use crate::array::{Array, Kind, outside, signed};
use crate::text::{MILLISECONDS_PER_DAY, assert_fits, utf8, write_scalar_text};

pub(crate) fn write_json(array: &Array, row: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
    assert_fits(out.len())?;
    let Some((array, row)) = array.resolve(row)? else {
        out.extend_from_slice(b"null");
        return Ok(());
    };
    match array.kind {
        Kind::Null | Kind::Dictionary => unreachable!("resolved above"),
        Kind::Bool => out.extend_from_slice(if array.boolean(row)? { b"true" } else { b"false" }),
        Kind::Signed => spell::integer(array.signed(row)?, out),
        Kind::Unsigned => spell::integer(array.unsigned(row)?, out),
        Kind::Float => write_float(array.float(row)?, out),
        Kind::Decimal => spell::decimal(array.unscaled(row)?, array.scale, out),
        Kind::Text => write_string(utf8(array.bytes(row)?)?, out),
        Kind::Date | Kind::Timestamp | Kind::Time | Kind::Binary | Kind::Uuid => {
            out.push(b'"');
            write_unquoted(array, row, out)?;
            out.push(b'"');
        }
        Kind::Interval => write_interval(array.fixed(row)?, out),
        Kind::List => {
            write_joined(*b"[]", array.span(row)?, out, |item, out| write_json(&array.children[0], item, out))?
        }
        Kind::Map => write_map(array, row, out)?,
        Kind::Struct => write_members(array, 0..array.children.len(), row, out)?,
        Kind::Union => {
            let (child, place) = array.member(row)?;
            write_members(array, child..child + 1, place, out)?;
        }
    }
    Ok(())
}

fn write_unquoted(array: &Array, row: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
    match array.kind {
        Kind::Binary => spell::hex(array.bytes(row)?, out),
        Kind::Date if array.width == 4 => spell::date(array.signed(row)?, out),
        Kind::Date if array.signed(row)? % MILLISECONDS_PER_DAY == 0 => {
            spell::date(array.signed(row)? / MILLISECONDS_PER_DAY, out);
        }
        Kind::Date | Kind::Timestamp => spell::datetime(array.signed(row)?, array.scale as u32, array.zoned, out),
        _ => write_scalar_text(array, row, out)?,
    }
    Ok(())
}

/// NaN is missing and the zeros are one value, here as in a column of their own.
fn write_float(value: f64, out: &mut Vec<u8>) {
    if value.is_nan() {
        out.extend_from_slice(b"null");
    } else if value.is_infinite() {
        write_string(if value > 0.0 { "Infinity" } else { "-Infinity" }, out);
    } else {
        spell::float(value + 0.0, out);
        if out.ends_with(b".0") {
            out.truncate(out.len() - 2);
        }
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\r' => out.extend_from_slice(b"\\r"),
            b'\t' => out.extend_from_slice(b"\\t"),
            ..b' ' => {
                out.extend_from_slice(b"\\u00");
                spell::hex(&[byte], out);
            }
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

fn write_interval(bytes: &[u8], out: &mut Vec<u8>) {
    let (months, days, nanoseconds) = match bytes.len() {
        4 => (signed(bytes), 0, 0),
        8 => (0, signed(&bytes[..4]), signed(&bytes[4..]) * 1_000_000),
        _ => (signed(&bytes[..4]), signed(&bytes[4..8]), signed(&bytes[8..])),
    };
    for (key, value) in [("{\"months\":", months), (",\"days\":", days), (",\"nanoseconds\":", nanoseconds)] {
        out.extend_from_slice(key.as_bytes());
        spell::integer(value, out);
    }
    out.push(b'}');
}

fn write_joined<Item>(
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = Item>,
    out: &mut Vec<u8>,
    mut write: impl FnMut(Item, &mut Vec<u8>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    out.push(open);
    for (position, item) in items.into_iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        write(item, out)?;
    }
    out.push(close);
    Ok(())
}

fn write_members(
    array: &Array,
    children: std::ops::Range<usize>,
    row: usize,
    out: &mut Vec<u8>,
) -> Result<(), Failure> {
    write_joined(*b"{}", children, out, |child, out| {
        write_string(&array.names[child], out);
        out.push(b':');
        write_json(&array.children[child], row, out)
    })
}

/// An object with sorted keys, since the order of a map's entries means nothing. A key that is not text is quoted.
fn write_map(array: &Array, row: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
    let mut members = Vec::new();
    for entry in array.span(row)? {
        let [keys, values] = &array.children[0].children[..] else { return Err(outside()) };
        let mut member = Vec::new();
        write_json(keys, entry, &mut member)?;
        if member[0] != b'"' {
            write_string(utf8(&std::mem::take(&mut member))?, &mut member);
        }
        member.push(b':');
        write_json(values, entry, &mut member)?;
        members.push(member);
    }
    members.sort_unstable();
    write_joined(*b"{}", members, out, |member, out| {
        out.extend(member);
        Ok(())
    })
}
