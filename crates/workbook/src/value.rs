//! What a cell becomes in a sheet. A value that Excel would round or misplace is written as its text.

use std::ops::RangeInclusive;

use tabsight_write::{Cell, Column, Kind};

pub enum Value<'a> {
    Blank,
    Boolean(bool),
    /// A date or datetime is its count of days.
    Number(f64),
    Text(&'a str),
}

/// Excel keeps this many significant digits.
const MOST_DIGITS: usize = 15;
const DAYS_TO_1970: i64 = 25_569;
/// From 1900-03-01, since Excel counts a leap day just before, to 9999-12-31.
const SERIAL_DAYS: RangeInclusive<i64> = 61..=2_958_465;
const MILLISECONDS_PER_DAY: i128 = 86_400_000;

pub fn value_of<'a>(column: &Column, cell: Cell, scratch: &'a mut Vec<u8>) -> Value<'a> {
    let number = match (cell, column.kind) {
        (Cell::Missing, _) => return Value::Blank,
        (Cell::Integer(flag), Kind::Boolean) => return Value::Boolean(flag != 0),
        (Cell::Double(value), _) if value.is_nan() => return Value::Blank,
        (Cell::Single(value), _) if value.is_nan() => return Value::Blank,
        (Cell::Double(value), _) => value.is_finite().then_some(value),
        (Cell::Integer(days), Kind::Date) => serial(i128::from(days) * MILLISECONDS_PER_DAY),
        (Cell::Integer(ticks), Kind::Datetime) => whole_milliseconds(ticks, column.scale as u32).and_then(serial),
        _ => None,
    };
    if let Some(number) = number {
        return Value::Number(number);
    }
    scratch.clear();
    column.spell(cell, scratch);
    let text = std::str::from_utf8(scratch).expect("columns hold UTF-8");
    let is_number = matches!(column.kind, Kind::Signed | Kind::Unsigned | Kind::Decimal | Kind::Float);
    let number = (is_number && significant_digits(text) <= MOST_DIGITS).then(|| text.parse::<f64>().ok()).flatten();
    number.filter(|number| number.is_finite()).map_or(Value::Text(text), Value::Number)
}

fn significant_digits(number: &str) -> usize {
    let number = if number.contains('.') { number.trim_end_matches('0') } else { number };
    number.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count()
}

fn whole_milliseconds(ticks: i64, digits: u32) -> Option<i128> {
    let (thousandfold, per_second) = (i128::from(ticks) * 1000, 10_i128.pow(digits));
    (thousandfold % per_second == 0).then_some(thousandfold / per_second)
}

fn serial(milliseconds: i128) -> Option<f64> {
    let since_1900 = milliseconds + i128::from(DAYS_TO_1970) * MILLISECONDS_PER_DAY;
    let is_in_range = SERIAL_DAYS.contains(&(since_1900.div_euclid(MILLISECONDS_PER_DAY) as i64));
    is_in_range.then(|| since_1900 as f64 / MILLISECONDS_PER_DAY as f64)
}
