//! Words that people and programs write where they have no value.

/// In any case. "None" and "other" are left out, since they are usually answers.
const PHRASES: &str = "unknown|(unknown)|missing|(missing)|n/a|n.a.|#n/a|#na|<na>|(null)|<null>|(blank)|(empty)|\\n|\
    undefined|unspecified|not available|not known|not specified|not provided|not recorded|no data|tbd|\
    #value!|#div/0!|#ref!|#num!|#name?|#null!";

/// Only as written, since Null, Nan and Na are names.
const WORDS: &str = "NA|na|NULL|null|NaN|nan|NaT";

const LONGEST: usize = 24;

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

#[inline(never)]
pub fn is_placeholder(cell: &[u8]) -> bool {
    if cell.len() > LONGEST {
        return cell.iter().all(u8::is_ascii_whitespace);
    }
    // Most codes end here.
    if cell.last().is_some_and(u8::is_ascii_digit) {
        return false;
    }
    let Ok(text) = str::from_utf8(cell) else { return false };
    let word = text.trim_matches(is_blank);
    let is_among = |list: &str, same: fn(&[u8], &[u8]) -> bool| {
        list.as_bytes().split(|&byte| byte == b'|').any(|known| same(known, word.as_bytes()))
    };
    match word.chars().next() {
        None => true,
        Some(mark @ ('?' | '-' | '.' | '–' | '—')) => word.chars().all(|letter| letter == mark),
        Some('u' | 'U' | 'm' | 'M' | 'n' | 'N' | 't' | 'T' | '(' | '#' | '<' | '\\') => {
            is_among(WORDS, |a, b| a == b) || is_among(PHRASES, <[u8]>::eq_ignore_ascii_case)
        }
        Some(_) => false,
    }
}
