//! Personal data by its form, with its checksum where it has one.

use tabsight_column::{Domain, NumberColumn};

use crate::Class;

const CARD: &str = "card";
/// Has a card's length and prefix but not its checksum. One in ten other numbers passes that by chance.
const FAILED_CARD: &str = "failed-card";

const AMERICAN_PHONES: &str = "999-999-9999|999.999.9999|999 999 9999|(999) 999-9999|(999)999-9999|(999) 999 9999";

/// "a@b.co" and "::1:2a" are about the shortest there are.
const SHORTEST: usize = 6;

static IN_NAME: [bool; 256] = letters_digits_and(b"._%+-'");
static IN_DOMAIN: [bool; 256] = letters_digits_and(b".-");
static ENDS_WORD: [bool; 256] = with_marks([false; 256], b" \t\n\x0c\r,;<>()[]\"=|");

const fn letters_digits_and(marks: &[u8]) -> [bool; 256] {
    let (mut allowed, mut byte) = ([true; 256], 0u8);
    while byte.is_ascii() {
        allowed[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    with_marks(allowed, marks)
}

const fn with_marks(mut allowed: [bool; 256], mut marks: &[u8]) -> [bool; 256] {
    while let [mark, rest @ ..] = marks {
        (allowed[*mark as usize], marks) = (true, rest);
    }
    allowed
}

fn is_email(word: &[u8]) -> bool {
    let Some(at) = word.iter().position(|&byte| !IN_NAME[usize::from(byte)]) else { return false };
    let [b'@', domain @ ..] = &word[at..] else { return false };
    let Some(dot) = domain.iter().rposition(|byte| !byte.is_ascii_alphabetic()) else { return false };
    let (host, [b'.', ending @ ..]) = domain.split_at(dot) else { return false };
    // As in logo@2x.png.
    let is_image = matches!(ending, b"png" | b"jpg" | b"gif" | b"svg");
    let is_host = host.iter().fold(!host.is_empty(), |fits, &byte| fits & IN_DOMAIN[usize::from(byte)]);
    at > 0 && is_host && ending.len() >= 2 && !is_image
}

/// Finds an address after `mailto:` or in a path too. One that a port or a path follows is a login to a host instead.
fn has_email(word: &[u8]) -> bool {
    (0..word.len()).filter(|&at| word[at] == b'@').any(|at| {
        let name = word[..at].iter().rev().take_while(|&&byte| IN_NAME[usize::from(byte)]).count();
        let domain = word[at + 1..].iter().take_while(|&&byte| IN_DOMAIN[usize::from(byte)]).count();
        let (address, rest) = word[at - name..].split_at(name + 1 + domain);
        let length = address.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1);
        !matches!(rest, [b':' | b'/', _, ..]) && is_email(&address[..length])
    })
}

/// It may have a port.
fn is_ipv4(word: &[u8]) -> bool {
    let word = word.split(|&byte| byte == b':').next().unwrap_or_default();
    let (mut parts, mut largest) = (0, 0);
    for part in word.split(|&byte| byte == b'.') {
        if !(1..=3).contains(&part.len()) || !part.iter().all(u8::is_ascii_digit) {
            return false;
        }
        let number = part.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'));
        // Version numbers look alike, but all their parts are small. Private addresses start at 10.
        largest = largest.max(if parts == 0 && number == 10 { 255 } else { number });
        if number > 255 {
            return false;
        }
        parts += 1;
    }
    parts == 4 && largest >= 32
}

fn is_ipv6(word: &[u8]) -> bool {
    let groups = || word.split(|&byte| byte == b':');
    let is_shortened = word.windows(2).filter(|pair| pair == b"::").count() == 1;
    groups().all(|group| group.len() <= 4 && group.iter().all(u8::is_ascii_hexdigit))
        && groups().any(|group| group.len() == 4)
        && if is_shortened { groups().count() <= 8 } else { groups().count() == 8 }
}

/// ISO 13616: with its first four characters moved to the end, the number leaves 1 when divided by 97.
#[inline(never)]
fn is_iban(text: &[u8]) -> bool {
    let has_start = matches!(text, [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..]);
    if !has_start || !(15..=42).contains(&text.len()) {
        return false;
    }
    let mut moved = text[4..].iter().chain(&text[..4]).filter(|&&byte| byte != b' ');
    let append = |rest: u32, &byte: &u8| {
        let value = char::from(byte).to_digit(36)?;
        Some((rest * if value < 10 { 10 } else { 100 } + value) % 97)
    };
    moved.try_fold(0, append) == Some(1)
}

#[inline(never)]
fn card_kind(number: u64) -> Option<&'static str> {
    let length = number.checked_ilog10()? + 1;
    let prefix = number / 10u64.pow(length.checked_sub(2)?);
    let is_issued = match length {
        14 => matches!(prefix, 30 | 36 | 38),
        15 => matches!(prefix, 34 | 37),
        16 => matches!(prefix, 22..=27 | 35 | 40..=55 | 60 | 62 | 64 | 65),
        _ => false,
    };
    let luhn = |place: u32| {
        let digit = number / 10u64.pow(place) % 10 * u64::from(1 + place % 2);
        digit / 10 + digit % 10
    };
    is_issued.then(|| if (0..length).map(luhn).sum::<u64>() % 10 == 0 { CARD } else { FAILED_CARD })
}

#[inline(never)]
fn has_mask(text: &[u8], mask: &str) -> bool {
    let fits = |(wanted, byte): (u8, &u8)| if wanted == b'9' { byte.is_ascii_digit() } else { wanted == *byte };
    mask.len() == text.len() && mask.bytes().zip(text).all(fits)
}

/// Digits with the marks that people put between them.
fn number_kind(text: &[u8]) -> Option<&'static str> {
    let digits = || text.iter().filter(|byte| byte.is_ascii_digit());
    let length = digits().count();
    if !(8..=16).contains(&length) {
        return None;
    }
    let has_groups = |mark: u8| text.contains(&mark);
    let local = if let [b'1', b' ' | b'-' | b'.', rest @ ..] = text { rest } else { text };
    let is_american = AMERICAN_PHONES.split('|').any(|mask| has_mask(local, mask));
    // One point makes an amount, and a second sign a pair of coordinates.
    let is_pair = text.windows(3).any(|part| matches!(part, [b' ', b'+' | b'-', b'0'..=b'9'])) && has_groups(b'.');
    let is_amount = text.iter().filter(|&&byte| byte == b'.').count() == 1;
    let is_international = text[0] == b'+' && length <= 15 && !is_amount && !is_pair;
    let is_national = matches!(text, [b'0', b'1'..=b'9', ..] | [b'(', b'0', ..])
        && (10..=12).contains(&length)
        && has_groups(b' ')
        && !has_groups(b'.')
        && text.iter().filter(|&&byte| byte == b'-').count() < 2;
    if is_american || is_international || is_national {
        Some("phone")
    } else if has_mask(text, "999-99-9999") {
        Some("social-security")
    } else if text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-')) {
        card_kind(digits().fold(0, |number, digit| number * 10 + u64::from(digit - b'0')))
    } else {
        None
    }
}

#[inline(never)]
fn without<'a>(mut text: &'a [u8], leading: &[u8], trailing: &[u8]) -> &'a [u8] {
    while let [first, rest @ ..] = text
        && leading.contains(first)
    {
        text = rest;
    }
    while let [rest @ .., last] = text
        && trailing.contains(last)
    {
        text = rest;
    }
    text
}

fn word_kind(word: &[u8]) -> Option<&'static str> {
    let word = without(word, b"", b".!?");
    if word.len() < SHORTEST {
        None
    } else if has_email(word) {
        Some("email")
    } else if is_ipv4(word) || is_ipv6(word) {
        Some("ip-address")
    } else {
        is_iban(word).then_some("iban")
    }
}

/// The first number that stands alone in a text and is personal. Digits that touch a letter are part of some code,
/// unless it is the x of a phone's extension.
fn embedded_number_kind(text: &[u8]) -> Option<&'static str> {
    let mut start = 0;
    for run in text.split(|byte| !matches!(byte, b'0'..=b'9' | b' ' | b'-' | b'.' | b'+' | b'(' | b')')) {
        let end = start + run.len();
        let is_open = start == 0 || run.first() == Some(&b' ') || !text[start - 1].is_ascii_alphabetic();
        let is_closed = end == text.len()
            || !run.last().is_some_and(u8::is_ascii_digit)
            || !text[end].is_ascii_alphabetic()
            || text[end] == b'x';
        if is_open
            && is_closed
            && let Some(kind) = number_kind(without(run, b" .)", b" .-+()"))
        {
            return Some(kind);
        }
        start = end + 1;
    }
    None
}

/// Every kind has one or the other. Blocks are folded, since a search that may stop at any byte is not vectorised.
fn has_digit_or_at_sign(cell: &[u8]) -> bool {
    cell.chunks(256)
        .any(|block| block.iter().fold(false, |found, &byte| found | (byte == b'@') | byte.is_ascii_digit()))
}

/// The first kind of personal data that a cell is or contains.
#[inline(never)]
pub fn personal_kind(cell: &[u8]) -> Option<&'static str> {
    if cell.len() < SHORTEST {
        return None;
    }
    // A column of addresses is the commonest case, and needs no splitting into words.
    if is_email(cell) {
        return Some("email");
    }
    if has_digit_or_at_sign(cell) { contained_kind(cell) } else { None }
}

#[inline(never)]
fn contained_kind(cell: &[u8]) -> Option<&'static str> {
    if is_iban(cell.trim_ascii()) {
        return Some("iban");
    }
    let mut words = cell.split(|&byte| ENDS_WORD[usize::from(byte)]);
    words.find_map(word_kind).or_else(|| embedded_number_kind(cell))
}

pub struct CardsRequest {
    /// Of integers.
    pub column: NumberColumn,
    pub limit: usize,
}

/// The rows of an integer column that are card numbers, and those that only look like one.
pub fn find_card_numbers(request: CardsRequest) -> Vec<Class> {
    let sign = if request.column.domain == Domain::Signed { 1 << 63 } else { 0 };
    let mut classes = [CARD, FAILED_CARD].map(|label| Class { label: label.into(), count: 0, entries: Vec::new() });
    // Missing and negative rows have keys far longer than a card number.
    for (row, key) in request.column.keys().0.into_iter().enumerate() {
        let Some(kind) = card_kind(key ^ sign) else { continue };
        let class = &mut classes[usize::from(kind != CARD)];
        class.count += 1;
        if class.entries.len() < request.limit {
            class.entries.push(row as u32);
        }
    }
    classes.into()
}
