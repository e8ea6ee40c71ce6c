use std::io::Write;

use calamine::{DataRef, ExcelDateTime};

const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;
/// The serial number of 10000-01-01. Excel shows no date from there on.
const DAYS_SHOWN: f64 = 2_958_466.0;
/// Floats hold every integer below this. Larger ones get an exponent, so that their last digits do not pass for exact.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

/// Writes a cell as a field. An error has no value.
pub fn write_field(cell: &DataRef, has_decimal_comma: bool, out: &mut Vec<u8>) {
    match cell {
        DataRef::Int(value) => write_number(*value as f64, has_decimal_comma, out),
        DataRef::Float(value) => write_number(*value, has_decimal_comma, out),
        DataRef::Bool(value) => out.extend_from_slice(if *value { b"true" } else { b"false" }),
        DataRef::SharedString(text) => write_text(text, out),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => write_text(text, out),
        DataRef::DateTime(time) if (0.0..DAYS_SHOWN).contains(&time.as_f64()) => write_time(time, out),
        DataRef::DateTime(time) => write_number(time.as_f64(), has_decimal_comma, out),
        DataRef::Error(_) | DataRef::Empty => out.extend_from_slice(b"\"\""),
    }
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
    out.push(b'"');
}

fn write_number(value: f64, has_decimal_comma: bool, out: &mut Vec<u8>) {
    let mut buffer = ryu_js::Buffer::new();
    let huge = (value.abs() > EXACT_BELOW).then(|| format!("{value:e}"));
    let text = huge.as_deref().unwrap_or_else(|| buffer.format(value));
    if has_decimal_comma {
        write_text(&text.replace('.', ","), out);
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

/// A date, a date and time, or a clock reading alone for a time of day or a duration.
fn write_time(time: &ExcelDateTime, out: &mut Vec<u8>) {
    let milliseconds = (time.as_f64() * MILLISECONDS_PER_DAY).round() as u64;
    let mut clock = milliseconds;
    if time.is_datetime() && time.as_f64() >= 1.0 {
        let (year, month, day, hour, minute, second, thousandths) = time.to_ymd_hms_milli();
        write!(out, "{year:04}-{month:02}-{day:02}").expect("memory");
        clock = ((u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second)) * 1000 + u64::from(thousandths);
        if clock == 0 {
            return;
        }
        out.push(b' ');
    }
    write!(out, "{:02}:{:02}:{:02}", clock / 3_600_000, clock / 60_000 % 60, clock / 1000 % 60).expect("memory");
    if !clock.is_multiple_of(1000) {
        write!(out, ".{:03}", clock % 1000).expect("memory");
    }
}
