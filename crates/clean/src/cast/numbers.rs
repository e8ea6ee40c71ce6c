use tabsight_text::{AccountSign, DecimalMark, Number, Span, is_code_with_e, parse_number, plain_float, plain_integer};

use super::currency::split_currency;
use super::digits::holds_every_digit;
use super::parser::{Miss, Note, Parser, Slot, Target};

const SIGNED: u32 = 0;
pub const UNSIGNED: u32 = 1;
pub const FLOAT: u32 = 2;

/// With its decimal mark, this is as many digits as any float keeps.
const LONGEST_PLAIN_FLOAT: u32 = 16;
/// As many as 64 bits hold.
const MOST_PLACES: u32 = 18;

fn has_trailing_zeros(amount: &[u8], mark: DecimalMark) -> bool {
    let before_digits = || amount.iter().rfind(|byte| !byte.is_ascii_digit());
    matches!(amount, [.., b'0'..=b'9', b'0']) && before_digits() == Some(&(mark as u8))
}

impl Parser {
    fn mark(&self) -> DecimalMark {
        if self.reading.has_decimal_comma { DecimalMark::Comma } else { DecimalMark::Point }
    }

    /// Declines whatever may have something new to note.
    #[inline(always)]
    pub fn plain_number(&mut self, bytes: &[u8], span: Span) -> Option<Slot> {
        let value = match self.form {
            SIGNED => return plain_integer(bytes, span).map(Ok),
            FLOAT if self.has(Note::Proven) && span.length <= LONGEST_PLAIN_FLOAT => {
                if !self.has(Note::TrailingZeros) && matches!(span.of(bytes), [.., b'0'..=b'9', b'0']) {
                    return None;
                }
                let fractional = plain_float(bytes, span, self.mark() as u8).inspect(|_| self.marked += self.count);
                fractional.or_else(|| plain_integer(bytes, span).map(|whole| whole as f64))?
            }
            _ => return None,
        };
        Some(Ok(value.to_bits() as i64))
    }

    pub fn number(&mut self, cell: &[u8]) -> Slot {
        let money = split_currency(cell);
        let (amount, is_negated) = money.as_ref().map_or((cell, false), |money| (money.amount, money.is_negated));
        let is_signed_twice = is_negated && !matches!(amount, [b'0'..=b'9' | b'.' | b',', .., b'0'..=b'9'] | [_]);
        let number = parse_number(amount, self.mark()).filter(|_| !is_signed_twice).ok_or(Miss::Unparsed)?;
        let slot = match self.reading.target {
            Target::Decimal => self.decimal(&number, is_negated),
            Target::Number if self.form == FLOAT => self.float(&number, amount, is_negated),
            Target::Number if !number.is_integer => Err(Miss::Needs(FLOAT)),
            _ => self.integer(&number, is_negated),
        }?;
        if let Some(money) = &money {
            self.note_unit(money.currency);
            self.note_if(number.account_sign.is_some() || cell[0] == b'(', Note::CertainSign);
        }
        self.note_writing(&number, amount);
        Ok(slot)
    }

    fn note_writing(&mut self, number: &Number, amount: &[u8]) {
        self.marked += if number.is_integer { 0 } else { self.count };
        self.plus_signs += if number.is_integer && amount[0] == b'+' { self.count } else { 0 };
        match number.account_sign {
            Some(AccountSign::Doubtful) => self.note_if(true, Note::DoubtfulSign),
            Some(AccountSign::Certain) => self.note_if(true, Note::CertainSign),
            None => self.note_if(number.is_code, if amount[0] == b'0' { Note::LeadingZeros } else { Note::Code }),
        }
        self.note_if(has_trailing_zeros(amount, self.mark()), Note::TrailingZeros);
        self.note_if(is_code_with_e(amount), Note::Code);
        if !self.has(Note::Proven) && amount.iter().any(|byte| matches!(byte, b'.' | b',')) {
            let has_rival = parse_number(amount, self.mark().other()).is_some();
            self.note_if(true, if has_rival { Note::Ambiguous } else { Note::Proven });
        }
    }

    fn float(&mut self, number: &Number, amount: &[u8], is_negated: bool) -> Slot {
        let Some(value) = number.to_f64() else { return Err(Miss::Unparsed) };
        self.note_if(!holds_every_digit(value, amount), Note::TooManyDigits);
        Ok((if is_negated { -value } else { value }).to_bits() as i64)
    }

    fn integer(&mut self, number: &Number, is_negated: bool) -> Slot {
        let Some(size) = number.scaled(0) else {
            return if number.is_integer { self.overflow() } else { Err(Miss::Unparsed) };
        };
        let value = if is_negated { -size } else { size };
        match (self.form, i64::try_from(value), u64::try_from(value)) {
            (SIGNED, Ok(signed), _) => Ok(signed),
            (SIGNED, _, Ok(_)) => Err(Miss::Needs(UNSIGNED)),
            (_, _, Ok(unsigned)) => Ok(unsigned as i64),
            _ => self.overflow(),
        }
    }

    fn decimal(&mut self, number: &Number, is_negated: bool) -> Slot {
        if (self.form + 1..=MOST_PLACES).contains(&number.places()) {
            return Err(Miss::Needs(number.places()));
        }
        let size = number.scaled(self.form).and_then(|size| i64::try_from(if is_negated { -size } else { size }).ok());
        size.map_or_else(|| self.overflow(), Ok)
    }
}
