use crate::white_space::trim;

/// A sum of money, taken apart.
pub struct Money<'a> {
    pub currency: &'a [u8],
    /// It has a minus before its currency, or stands in brackets.
    pub is_negated: bool,
    pub amount: &'a [u8],
}

/// The length of the currency sign that text starts with: a dollar with up to two capitals (`R$`, `US$`), £, ¥, ฿, or
/// any of Unicode's block of currency symbols. Cents are none, since a bare number beside them is in another unit.
fn sign_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'$', ..] => Some(1),
        [b'A'..=b'Z', b'$', ..] | [0xc2, 0xa3 | 0xa5, ..] => Some(2),
        [b'A'..=b'Z', b'A'..=b'Z', b'$', ..] | [0xe2, 0x82, 0xa0..=0xbf, ..] | [0xe0, 0xb8, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// Reads `$5`, `-$5`, `$-5`, `($5)` and `5 €`.
pub fn split_currency(cell: &[u8]) -> Option<Money<'_>> {
    let (is_negated, rest) = match cell {
        [b'(', rest @ .., b')'] | [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, cell),
    };
    if let Some(length) = sign_length(rest) {
        return Some(Money { currency: &rest[..length], is_negated, amount: trim(&rest[length..]) });
    }
    let start =
        (rest.len().saturating_sub(3)..rest.len()).find(|&at| sign_length(&rest[at..]) == Some(rest.len() - at))?;
    Some(Money { currency: &rest[start..], is_negated, amount: trim(&rest[..start]) })
}
