//! Which cells mean "missing".

use tabsight_text::{DecimalMark, parse_number};

use super::ScrubRequest;
use crate::white_space::trim;

/// In lower case. "Unknown" is left out, since it is often an answer.
const WORDS: &str = "? ?? ??? na n/a n\\a n.a. n.a nan -nan null none nil missing \\n <na> #na \
    (blank) (empty) (null) (none) (missing) <blank> <empty> <null> <none> <missing> [blank] [empty] [null] \
    #n/a #div/0! #name? #null! #num! #ref! #value! #spill! #calc!";
const LONGEST_WORD: usize = 9;

pub struct Spellings {
    takes_blank: bool,
    takes_usual: bool,
    /// Each usual word's `key_of`.
    words: Vec<u128>,
    labels: Vec<String>,
    own: Vec<String>,
    /// Those of the user's that are numbers, so that -999 also matches -999.0.
    own_numbers: Vec<f64>,
    mark: DecimalMark,
}

/// A short word in lower case with its length, as one integer.
fn key_of(word: &[u8]) -> u128 {
    word.iter().fold(word.len() as u128, |key, byte| key << 8 | u128::from(byte.to_ascii_lowercase()))
}

fn value_of(text: &[u8], mark: DecimalMark) -> Option<f64> {
    parse_number(text, mark).filter(|number| !number.is_code && !number.is_huge())?.to_f64()
}

fn lowered(text: &[u8]) -> String {
    String::from_utf8_lossy(text).to_lowercase()
}

fn is_dashes(cell: &[u8]) -> bool {
    let is_dash = |letter| matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
    matches!(cell[0], b'-' | 0xe2) && str::from_utf8(cell).is_ok_and(|text| text.chars().all(is_dash))
}

impl Spellings {
    pub fn new(request: &ScrubRequest) -> Self {
        let own = || request.own.iter().map(|own| trim(own.as_bytes()));
        Self {
            takes_blank: request.takes_blank,
            takes_usual: request.takes_usual,
            words: WORDS.split(' ').map(|word| key_of(word.as_bytes())).collect(),
            labels: request.labels.clone(),
            own: own().map(lowered).collect(),
            own_numbers: own().filter_map(|own| value_of(own, DecimalMark::Point)).collect(),
            mark: if request.has_decimal_comma { DecimalMark::Comma } else { DecimalMark::Point },
        }
    }

    /// Whether a trimmed cell is missing.
    #[inline]
    pub fn include(&self, cell: &[u8]) -> bool {
        let Some(last) = cell.last() else { return self.takes_blank };
        self.takes_usual && !last.is_ascii_digit() && self.is_usual(cell) || !self.own.is_empty() && self.is_own(cell)
    }

    #[inline]
    fn is_usual(&self, cell: &[u8]) -> bool {
        let may_be_word = cell.len() <= LONGEST_WORD && b"nNmM?-\\<([#".contains(&cell[0]);
        (may_be_word && self.words.contains(&key_of(cell)) || is_dashes(cell))
            && self.labels.iter().all(|label| label.as_bytes() != cell)
    }

    fn is_own(&self, cell: &[u8]) -> bool {
        let is_spelled = if cell.is_ascii() {
            self.own.iter().any(|own| own.as_bytes().eq_ignore_ascii_case(cell))
        } else {
            self.own.contains(&lowered(cell))
        };
        is_spelled
            || !self.own_numbers.is_empty()
                && value_of(cell, self.mark).is_some_and(|value| self.own_numbers.contains(&value))
    }
}
