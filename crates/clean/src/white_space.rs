/// Unicode's white space, and the two characters of no width that pass for it: U+200B and the byte order mark.
fn is_white_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

#[inline]
pub fn trim(cell: &[u8]) -> &[u8] {
    let is_kept = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    if is_kept(cell.first()) & is_kept(cell.last()) { cell } else { trim_slowly(cell) }
}

#[inline(never)]
fn trim_slowly(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        rest @ [b'!'..=b'~', .., b'!'..=b'~'] => rest,
        rest => str::from_utf8(rest).map_or(rest, |text| text.trim_matches(is_white_space).as_bytes()),
    }
}
