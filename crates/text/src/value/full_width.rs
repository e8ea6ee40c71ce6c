use std::borrow::Cow;

/// The cell with ASCII in place of U+FF01 to U+FF5E, the digits, signs and letters of East Asian keyboards.
#[inline]
pub fn without_full_width(cell: &[u8]) -> Cow<'_, [u8]> {
    if cell.is_ascii() || !cell.contains(&0xef) { cell.into() } else { narrowed(cell).into() }
}

#[cold]
fn narrowed(mut rest: &[u8]) -> Vec<u8> {
    let mut narrow = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [0xef, 0xbc, last @ 0x81..=0xbf, ..] => (last - 0x81 + b'!', 3),
            [0xef, 0xbd, last @ 0x80..=0x9e, ..] => (last - 0x80 + b'`', 3),
            [other, ..] => (other, 1),
            [] => return narrow,
        };
        narrow.push(byte);
        rest = &rest[length..];
    }
}
