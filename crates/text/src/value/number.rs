/// Every integer below this is a float.
const EXACT_BELOW: u64 = 1 << 53;

/// The powers that a float holds exactly.
pub(crate) const POWERS_OF_TEN: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10.0;
        exponent += 1;
    }
    powers
};

/// A plus sign and this many digits are an international phone number.
const PHONE_DIGITS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum DecimalMark {
    Point = b'.',
    Comma = b',',
}

impl DecimalMark {
    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// Brackets or a trailing minus, with which accounts write a negative number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AccountSign {
    /// On digits alone. (1) may as well be a footnote, and 2- a grade.
    Doubtful,
    /// On a number with a fraction or a thousands separator.
    Certain,
}

/// A number as it was written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Number<'a> {
    is_negative: bool,
    is_infinite: bool,
    /// With its thousands separators.
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: Option<i32>,
    /// It has no decimal mark and no exponent.
    pub is_integer: bool,
    /// It has a leading zero, is shaped like a phone number or has a doubtful sign, so it may be no number at all.
    pub is_code: bool,
    pub account_sign: Option<AccountSign>,
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len()))
}

fn split_sign(text: &[u8]) -> (Option<u8>, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (Some(*sign), rest),
        // The typographic minus, and the en dash that word processors put in its place.
        [0xe2, 0x88, 0x92, rest @ ..] | [0xe2, 0x80, 0x93, rest @ ..] => (Some(b'-'), rest),
        _ => (None, text),
    }
}

/// Splits off the digits before the decimal mark: 1234567, 1,234,567, 1 234 567, 1'234'567 or India's 12,34,567.
fn split_whole(text: &[u8], mark: DecimalMark) -> Option<(&[u8], &[u8])> {
    let (first, mut rest) = split_digits(text);
    let separator = match rest {
        [byte, ..] if *byte == mark.other() as u8 => &rest[..1],
        [b' ' | b'\'', ..] => &rest[..1],
        // No-break and thin spaces, and the curly apostrophe.
        [0xc2, 0xa0, ..] => &rest[..2],
        [0xe2, 0x80, 0xaf | 0x89 | 0x99, ..] => &rest[..3],
        _ => return Some((first, rest)),
    };
    let (mut pairs, mut triples) = (0, 0);
    let is_octet = |group: &[u8]| group.len() < 3 || group <= b"255".as_slice();
    let mut has_only_octets = is_octet(first);
    while let Some(after) = rest.strip_prefix(separator) {
        let group;
        (group, rest) = split_digits(after);
        match group.len() {
            2 if triples == 0 && separator == b"," => pairs += 1,
            3 => triples += 1,
            _ => return None,
        }
        has_only_octets &= is_octet(group);
    }
    let is_grouped = if pairs == 0 { first.len() <= 3 } else { first.len() <= 2 && triples == 1 };
    let is_ip_address = separator == b"." && triples == 3 && has_only_octets && rest.is_empty();
    (is_grouped && !is_ip_address && *first.first()? != b'0').then(|| text.split_at(text.len() - rest.len()))
}

fn parse_exponent(text: &[u8]) -> Option<i32> {
    let (sign, text) = split_sign(text);
    let (digits @ [_, ..], []) = split_digits(text) else { return None };
    let size = digits.iter().try_fold(0, |size, digit| (size < 100).then(|| size * 10 + i32::from(digit - b'0')))?;
    Some(if sign == Some(b'-') { -size } else { size })
}

/// Reads a sign, thousands separators, a decimal mark and an exponent, or infinity.
pub fn parse_number(cell: &[u8], mark: DecimalMark) -> Option<Number<'_>> {
    match cell {
        // A digit must come last, since 12,- is twelve and no cents.
        [b'(', size @ .., b')'] | [size @ .., b'-'] if size.last().is_some_and(u8::is_ascii_digit) => {
            let number = parse_size(size, mark).filter(|number| !number.is_code && number.exponent.is_none())?;
            let is_code = size.iter().all(u8::is_ascii_digit);
            let account_sign = Some(if is_code { AccountSign::Doubtful } else { AccountSign::Certain });
            Some(Number { is_negative: true, is_code, account_sign, ..number })
        }
        _ => {
            let (sign, size) = split_sign(cell);
            let number = parse_size(size, mark)?;
            let is_phone = sign == Some(b'+') && number.is_integer && number.whole.len() >= PHONE_DIGITS;
            let is_code = is_phone || sign.is_none() && number.is_code;
            Some(Number { is_negative: sign == Some(b'-'), is_code, ..number })
        }
    }
}

/// A number without its sign.
fn parse_size(text: &[u8], mark: DecimalMark) -> Option<Number<'_>> {
    if text.eq_ignore_ascii_case(b"inf") || text.eq_ignore_ascii_case(b"infinity") {
        return Some(Number { is_infinite: true, ..Number::default() });
    }
    let (whole, after_whole) = split_whole(text, mark)?;
    let (fraction, rest) = after_whole.strip_prefix(&[mark as u8]).map_or((&[][..], after_whole), split_digits);
    let exponent = match rest {
        [] => None,
        [b'e' | b'E', exponent @ ..] => Some(parse_exponent(exponent)?),
        _ => return None,
    };
    let (is_integer, is_code) = (after_whole.is_empty(), matches!(whole, [b'0', _, ..]));
    let number = Number { whole, fraction, exponent, is_integer, is_code, ..Number::default() };
    (whole.len() + fraction.len() > 0).then_some(number)
}

/// 0E0 and 12E3 are codes of airports, genes and parts. Programs write 1e5, 1.0E5 or 1E+05.
pub fn is_code_with_e(cell: &[u8]) -> bool {
    let is_scientific = matches!(cell, [b'1'..=b'9', b'e', ..]);
    matches!(split_digits(cell).1, [b'e' | b'E', b'0'..=b'9', ..]) && !is_scientific
}

fn append_digits(value: u128, text: &[u8]) -> Option<u128> {
    let mut digits = text.iter().filter(|byte| byte.is_ascii_digit());
    // 38 digits always fit an i128.
    digits.try_fold(value, |value, digit| (value < 10u128.pow(37)).then(|| value * 10 + u128::from(digit - b'0')))
}

impl Number<'_> {
    /// Whether it is written out in full with a whole part that a float may round.
    pub fn is_huge(&self) -> bool {
        self.exponent.is_none()
            && self.whole.len() > 15
            && append_digits(0, self.whole).is_none_or(|whole| whole > EXACT_BELOW.into())
    }

    /// How many decimal places it is written to.
    pub fn places(&self) -> u32 {
        (self.fraction.len() as i32 - self.exponent.unwrap_or(0)).max(0) as u32
    }

    /// The value times `10^scale`, if that is a whole number of at most 38 digits.
    pub fn scaled(&self, scale: u32) -> Option<i128> {
        let kept = self.fraction.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
        let digits = append_digits(append_digits(0, self.whole)?, &self.fraction[..kept])?;
        let zeros = u32::try_from(scale as i32 + self.exponent.unwrap_or(0) - kept as i32).ok()?;
        let size = (0..zeros).try_fold(digits, |size, _| append_digits(size, b"0"))? as i128;
        (!self.is_infinite).then_some(if self.is_negative { -size } else { size })
    }

    /// The nearest float, or `None` where the number is finite and too large for one.
    pub fn to_f64(&self) -> Option<f64> {
        let size = if self.is_infinite { f64::INFINITY } else { self.finite_size()? };
        Some(if self.is_negative { -size } else { size })
    }

    fn finite_size(&self) -> Option<f64> {
        let exponent = self.exponent.unwrap_or(0);
        let digits = self.whole.iter().filter(|byte| byte.is_ascii_digit());
        let power = exponent - self.fraction.len() as i32;
        if self.whole.len() + self.fraction.len() <= 15
            && let Some(factor) = POWERS_OF_TEN.get(power.unsigned_abs() as usize)
        {
            let value = digits.chain(self.fraction).fold(0, |value, digit| value * 10 + i64::from(digit - b'0')) as f64;
            return Some(if power < 0 { value / factor } else { value * factor });
        }
        let mut plain = Vec::with_capacity(self.whole.len() + self.fraction.len() + 6);
        plain.extend(digits);
        plain.push(b'.');
        plain.extend_from_slice(self.fraction);
        plain.extend([b'e', if exponent < 0 { b'-' } else { b'+' }]);
        plain.extend([100, 10, 1].iter().map(|unit| b'0' + (exponent.abs() / unit % 10) as u8));
        fast_float2::parse(plain).ok().filter(|size: &f64| size.is_finite())
    }
}
