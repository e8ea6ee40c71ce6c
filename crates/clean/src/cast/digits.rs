//! Whether a float keeps every digit that was written.

/// Any decimal of this many significant digits survives a round trip through a float.
const SAFE_DIGITS: usize = 15;

/// The digits before any exponent, without the zeros at either end.
fn significant_digits(number: &[u8]) -> Vec<u8> {
    let mantissa = number.iter().copied().take_while(|byte| !matches!(byte, b'e' | b'E'));
    let mut digits = Vec::with_capacity(number.len());
    digits.extend(mantissa.filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0'));
    while digits.pop_if(|digit| *digit == b'0').is_some() {}
    digits
}

/// True if the float prints as these digits: in its shortest form, or to as many places, as `%.17g` would have it.
pub fn holds_every_digit(value: f64, written: &[u8]) -> bool {
    if value.is_infinite() || value.is_normal() && written.len() <= SAFE_DIGITS {
        return true;
    }
    let digits = significant_digits(written);
    if digits.is_empty() || value.is_normal() && digits.len() <= SAFE_DIGITS {
        return true;
    }
    let mut shortest = Vec::with_capacity(32);
    tabsight_spell::float(value, &mut shortest);
    significant_digits(&shortest) == digits
        || u16::try_from(digits.len() - 1)
            .is_ok_and(|places| significant_digits(format!("{value:.*e}", usize::from(places)).as_bytes()) == digits)
}
