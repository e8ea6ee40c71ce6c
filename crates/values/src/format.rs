//! The way in which a date, an amount or a code is written, apart from what it says.
//!
//! Digits become `9`, a word `a` and a mix of the two `x`; everything else is kept. So that one way of writing has one
//! format, a whole amount such as `-1,234.5` is a single `9`. So that a date's two orders differ, its year is `YYYY`.

/// More words than in "Monday 5 January 2024 at 9 pm" make prose.
const MOST_WORDS: usize = 4;
const LONGEST: usize = 40;

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || (0xc3..0xe2).contains(&byte)
}

/// A cell's runs of letters and digits, and the single bytes between them.
fn tokens(cell: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = cell;
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let is_inside = |&byte: &u8| is_letter(byte) || byte.is_ascii_digit() || (0x80..0xc0).contains(&byte);
        let is_word = is_letter(first) || first.is_ascii_digit();
        let length = if is_word { rest.iter().take_while(|byte| is_inside(byte)).count() } else { 1 };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Folds `-9,9.9` and the like into `9`, where they are the only digits. Two points make a date or a version instead.
fn fold_amount(format: &mut Vec<u8>) {
    let is_digits = |byte: &u8| matches!(byte, b'9' | b'Y');
    let (Some(first), Some(last)) = (format.iter().position(is_digits), format.iter().rposition(is_digits)) else {
        return;
    };
    let amount = &format[first..=last];
    let points = amount.iter().filter(|&&byte| byte == b'.').count();
    if amount.iter().all(|byte| b"9Y,.".contains(byte)) && (points < 2 || amount.contains(&b',')) {
        format[first] = b'9';
        format.drain(first + 1..=last);
        if !format[..first].iter().any(u8::is_ascii_alphabetic)
            && let Some(sign) = format[..first].iter().position(|&byte| byte == b'-')
        {
            format.remove(sign);
        }
    }
}

/// Writes a cell's format, and says whether it has one: prose and cells without a digit have none.
#[inline(never)]
pub fn write_format(cell: &[u8], format: &mut Vec<u8>) -> bool {
    format.clear();
    if cell.len() > LONGEST || !cell.iter().any(u8::is_ascii_digit) {
        return false;
    }
    let is_date = is_date(cell);
    let mut words = 0;
    for token in tokens(cell.trim_ascii()) {
        let digits = token.iter().filter(|byte| byte.is_ascii_digit()).count();
        if digits == token.len() {
            format.extend_from_slice(if is_date && is_year(token) { b"YYYY" } else { b"9" });
        } else if digits > 0 {
            format.push(b'x');
        } else if is_letter(token[0]) {
            words += 1;
            format.push(b'a');
        } else {
            format.push(token[0]);
        }
    }
    fold_amount(format);
    words <= MOST_WORDS
}

fn is_year(digits: &[u8]) -> bool {
    matches!(digits, [b'1', b'7'..=b'9', _, _] | [b'2', b'0', _, _])
}

/// A year and at least one more number, all of the others short enough for a day, a month or a part of the clock.
fn is_date(cell: &[u8]) -> bool {
    let (mut years, mut short, mut other) = (0, 0, 0);
    for digits in cell.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).take(3) {
        *(if is_year(digits) {
            &mut years
        } else if digits.len() <= 2 {
            &mut short
        } else {
            &mut other
        }) += 1;
    }
    years == 1 && short > 0 && other == 0
}
