use tabsight_text::parse_boolean;

use super::parser::{Miss, Note, Parser, Slot};

impl Parser {
    pub fn boolean(&mut self, cell: &[u8]) -> Slot {
        if let [letter] = cell {
            let (note, value) = match letter.to_ascii_lowercase() {
                b't' => (Note::LetterT, 1),
                b'f' => (Note::LetterF, 0),
                b'y' => (Note::LetterY, 1),
                b'n' => (Note::LetterN, 0),
                _ => return Err(Miss::Unparsed),
            };
            self.note_if(true, note);
            return Ok(value);
        }
        let is_yes = cell.eq_ignore_ascii_case(b"yes");
        let answer = (is_yes || cell.eq_ignore_ascii_case(b"no")).then_some(is_yes);
        answer.or_else(|| parse_boolean(cell)).map(i64::from).ok_or(Miss::Unparsed)
    }
}
