//! Fast paths for values as programs write them. What they decline goes to the general parsers, which they agree with.

use super::number::POWERS_OF_TEN;
use crate::cells::window;
use crate::{Moment, Span, days_from_civil};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const SCALES: [u64; 17] = {
    let mut scales = [1; 17];
    let mut exponent = 1;
    while exponent < scales.len() {
        scales[exponent] = POWERS_OF_TEN[exponent] as u64;
        exponent += 1;
    }
    scales
};

/// A cell and what follows it. Its fixed size spares every later bounds check.
type Window = [u8; 40];

/// Eight bytes, with each digit as its value, and the high bit of each byte that is no digit.
#[inline(always)]
fn load_digits(cell: &Window, start: usize) -> (u64, u64) {
    let word = u64::from_le_bytes(*window(cell, start)) ^ (EACH_BYTE * u64::from(b'0'));
    (word, (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80))
}

/// The value of a word's first `count` digits, from 1 to 8.
#[inline(always)]
fn value_of(word: u64, count: usize) -> u64 {
    let digits = word << (64 - 8 * count);
    let pairs = (digits.wrapping_mul(2561) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(6_553_601) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(42_949_672_960_001) >> 32
}

/// The value of 1 to 16 bytes that must all be digits.
#[inline(always)]
fn digits_at(cell: &Window, start: usize, count: usize) -> Option<u64> {
    let (word, others) = load_digits(cell, start);
    if count.wrapping_sub(1) < 8 {
        return (others << (64 - 8 * count) == 0).then(|| value_of(word, count));
    }
    if count.wrapping_sub(9) >= 8 {
        return None;
    }
    let (rest, rest_others) = load_digits(cell, start + 8);
    (others | rest_others << (128 - 8 * count) == 0)
        .then(|| value_of(word, 8) * SCALES[count - 8] + value_of(rest, count - 8))
}

/// The cell's bytes, then 1 if a minus sign leads, then the length of what follows it.
#[inline(always)]
fn signed(bytes: &[u8], span: Span) -> (&Window, usize, usize) {
    let cell: &Window = window(bytes, span.start as usize);
    let sign = usize::from(cell[0] == b'-');
    (cell, sign, (span.length as usize).wrapping_sub(sign))
}

/// An integer of up to 15 digits, with no leading zero.
#[inline(always)]
pub fn plain_integer(bytes: &[u8], span: Span) -> Option<i64> {
    let (cell, sign, length) = signed(bytes, span);
    if (length > 15) | ((cell[sign] == b'0') & (length > 1)) {
        return None;
    }
    let negation = -(sign as i64);
    Some((digits_at(cell, sign, length)? as i64 ^ negation) - negation)
}

/// Up to 7 digits with no leading zero, the mark, and more digits.
#[inline(always)]
pub fn plain_float(bytes: &[u8], span: Span, mark: u8) -> Option<f64> {
    let (cell, sign, length) = signed(bytes, span);
    let (word, others) = load_digits(cell, sign);
    // Eight digits count as none.
    let whole = others.trailing_zeros() as usize / 8 % 8;
    if (whole == 0) | (cell[sign + whole] != mark) | ((word as u8 == 0) & (whole > 1)) {
        return None;
    }
    if length > 16 {
        return long_float(span.of(bytes), mark);
    }
    let places = length.wrapping_sub(whole + 1);
    let fraction = digits_at(cell, sign + whole + 1, places)?;
    let digits = value_of(word, whole) * SCALES[places] + fraction;
    // With at most 15 digits both are exact, so the division rounds correctly.
    let value = digits as i64 as f64 / POWERS_OF_TEN[places];
    Some(f64::from_bits(value.to_bits() | (sign as u64) << 63))
}

fn long_float(cell: &[u8], mark: u8) -> Option<f64> {
    (mark == b'.').then(|| fast_float2::parse(cell).ok().filter(|value: &f64| value.is_normal()))?
}

/// Eight bytes that must match a pattern, in which `0` stands for any digit. The result gives the number that the two
/// digits from a place on make.
#[inline(always)]
fn digit_pairs(cell: &Window, start: usize, pattern: &[u8; 8]) -> Option<impl Fn(u32) -> u32> {
    let pattern = u64::from_le_bytes(*pattern);
    let word = u64::from_le_bytes(*window(cell, start)) ^ pattern;
    // The low four bits of `0` are clear, and in each separator the fourth is set.
    let headroom = EACH_BYTE * 0x76 + (pattern >> 3 & EACH_BYTE) * 9;
    let pairs = word.wrapping_mul(10).wrapping_add(word >> 8);
    ((word.wrapping_add(headroom) | word) & (EACH_BYTE * 0x80) == 0)
        .then_some(move |place| (pairs >> (8 * place)) as u32 & 0xff)
}

/// `2024-01-31`, perhaps with ` 12:30:00` or `T12:30:00`, then perhaps three or six decimals and a `Z`.
#[inline(always)]
pub fn plain_moment(bytes: &[u8], span: Span) -> Option<Moment> {
    let (cell, length): (&Window, _) = (window(bytes, span.start as usize), span.length as usize);
    let century = digit_pairs(cell, 0, b"0000-00-")?(0);
    let date = digit_pairs(cell, 2, b"00-00-00")?;
    let days = days_from_civil(century * 100 + date(0), date(3), date(6))?;
    if length < 19 {
        return (length == 10).then_some(Moment { days, ..Moment::default() });
    }
    let time = digit_pairs(cell, 11, b"00:00:00")?;
    let (hour, minute, second) = (time(0), time(3), time(6));
    let is_zoned = *cell.get(length - 1)? == b'Z';
    let fraction = match (length - usize::from(is_zoned), cell[19]) {
        (19, _) => 0,
        (23, b'.') => digits_at(cell, 20, 3)? * 1_000_000,
        (26, b'.') => digits_at(cell, 20, 6)? * 1_000,
        _ => return None,
    };
    let clock = i64::from(hour * 3600 + minute * 60 + second) * 1_000_000_000 + fraction as i64;
    let is_clock = matches!(cell[10], b'T' | b' ') & (hour < 24) & (minute < 60) & (second < 60);
    is_clock.then_some(Moment { days, clock: Some(clock), is_zoned, ..Moment::default() })
}
