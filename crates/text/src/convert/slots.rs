//! One cell under one reading, as the 64 bits that its row stores.

use super::plan::traits::{
    AMBIGUOUS, CERTAIN_SIGN, CODE_WITH_E, DOUBTFUL_SIGN, FRACTIONAL, HUGE, PROVEN, UNZONED, YEAR_LAST, ZONED,
};
use super::{Plan, Reading};
use crate::{
    AccountSign, DateForm, DecimalMark, Moment, NANOSECONDS_PER_DAY, Number, is_code_with_e, parse_boolean,
    parse_moment, parse_number, without_full_width,
};

const MOST_PLACES: u32 = 38;

/// What the cells so far have shown.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub traits: u32,
    /// The scale that they need. Slots are wrong from the moment it rises.
    pub scale: u32,
    /// Numbers written with a fraction or a separator.
    pub marked: usize,
    /// The last exact decimal, unscaled.
    pub exact: i128,
}

impl Evidence {
    #[inline(never)]
    pub fn slot(&mut self, cell: &[u8], reading: Reading, plan: &Plan) -> Option<i64> {
        let cell = &*without_full_width(cell);
        match reading {
            Reading::Empty | Reading::Text => None,
            Reading::Integer => self.integer(cell, plan)?.try_into().ok(),
            Reading::Unsigned => u64::try_from(self.integer(cell, plan)?).ok().map(|value| value as i64),
            Reading::Point => self.float(cell, DecimalMark::Point, plan),
            Reading::Comma => self.float(cell, DecimalMark::Comma, plan),
            Reading::ExactPoint => self.decimal(cell, DecimalMark::Point, plan),
            Reading::ExactComma => self.decimal(cell, DecimalMark::Comma, plan),
            Reading::Boolean => parse_boolean(cell).map(i64::from),
            Reading::YearFirst => self.moment(cell, DateForm::YearFirst, plan),
            Reading::MonthName => self.moment(cell, DateForm::MonthName, plan),
            Reading::DayFirst => self.moment(cell, DateForm::DayFirst, plan),
            Reading::MonthFirst => self.moment(cell, DateForm::MonthFirst, plan),
            Reading::ShortYearFirst => self.moment(cell, DateForm::ShortYearFirst, plan),
        }
    }

    fn number<'a>(&mut self, cell: &'a [u8], mark: DecimalMark, plan: &Plan) -> Option<Number<'a>> {
        let number = parse_number(cell, mark)?;
        self.traits |= match number.account_sign {
            Some(AccountSign::Doubtful) => DOUBTFUL_SIGN,
            Some(AccountSign::Certain) => CERTAIN_SIGN,
            None if !number.is_integer && is_code_with_e(cell) => CODE_WITH_E,
            None => 0,
        };
        let is_taken = plan.is_declared || plan.takes_doubtful_signs && number.account_sign.is_some();
        (!number.is_code || is_taken).then_some(number)
    }

    fn integer(&mut self, cell: &[u8], plan: &Plan) -> Option<i128> {
        let number =
            self.number(cell, DecimalMark::Point, plan).filter(|number| number.is_integer && !cell.contains(&b','))?;
        self.traits |= if number.is_huge() { HUGE } else { 0 };
        number.scaled(0)
    }

    fn float(&mut self, cell: &[u8], mark: DecimalMark, plan: &Plan) -> Option<i64> {
        let number = self.number(cell, mark, plan)?;
        if number.is_huge() && (plan.is_whole || !plan.is_declared) {
            self.traits |= HUGE;
            return None;
        }
        let value = number.to_f64()?;
        if plan.is_whole && (value as i64 as f64 != value || value.abs() > (1u64 << 53) as f64) {
            return None;
        }
        self.note_marks(cell, &number, mark);
        Some(value.to_bits() as i64)
    }

    fn decimal(&mut self, cell: &[u8], mark: DecimalMark, plan: &Plan) -> Option<i64> {
        let number = self.number(cell, mark, plan).filter(|number| number.places() <= MOST_PLACES)?;
        self.exact = number.scaled(self.scale.max(number.places()))?;
        self.scale = self.scale.max(number.places());
        self.note_marks(cell, &number, mark);
        Some(number.to_f64()?.to_bits() as i64)
    }

    fn note_marks(&mut self, cell: &[u8], number: &Number, mark: DecimalMark) {
        self.traits |= if number.is_integer { 0 } else { FRACTIONAL };
        if cell.iter().any(|byte| matches!(byte, b'.' | b',')) {
            self.marked += 1;
            if self.traits & PROVEN == 0 {
                self.traits |= if parse_number(cell, mark.other()).is_some() { AMBIGUOUS } else { PROVEN };
            }
        }
    }

    fn moment(&mut self, cell: &[u8], form: DateForm, plan: &Plan) -> Option<i64> {
        let in_plain_form =
            || parse_moment(cell, DateForm::YearFirst).or_else(|| parse_moment(cell, DateForm::MonthName));
        let Some(moment) = parse_moment(cell, form) else {
            return self.moment_slot(plan.mixes_dates.then(in_plain_form)??, plan);
        };
        let is_open = matches!(form, DateForm::DayFirst | DateForm::MonthFirst) && self.traits & YEAR_LAST == 0;
        if is_open && parse_moment(cell, DateForm::ShortYearFirst).is_none() {
            self.traits |= YEAR_LAST;
        }
        self.moment_slot(moment, plan)
    }

    #[inline(always)]
    pub fn moment_slot(&mut self, moment: Moment, plan: &Plan) -> Option<i64> {
        let (days, clock) = (i64::from(moment.days), moment.clock.unwrap_or(0));
        let scale = self.scale.max(u32::from(moment.clock.is_some()) + u32::from(clock % 1000 != 0));
        let slot = match scale {
            0 => days,
            _ if plan.is_whole => return None,
            1 => days * (NANOSECONDS_PER_DAY / 1000) + clock / 1000,
            _ => days.checked_mul(NANOSECONDS_PER_DAY)?.checked_add(clock)?,
        };
        self.scale = scale;
        self.traits |= if moment.is_zoned { ZONED } else { UNZONED }
            | if moment.is_ambiguous { AMBIGUOUS } else { 0 }
            | if moment.proves_order { PROVEN } else { 0 };
        Some(slot)
    }
}
