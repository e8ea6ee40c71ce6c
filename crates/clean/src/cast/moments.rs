use tabsight_text::{DateForm, Moment, NANOSECONDS_PER_DAY, Span, parse_moment, plain_moment};

use super::parser::{Miss, Note, Parser, Slot};

const DAYS: u32 = 0;
const MICROSECONDS: u32 = 1;

/// Minutes east of UTC, of a cell that has a zone.
fn offset_of(cell: &[u8]) -> i32 {
    if !cell.last().is_some_and(u8::is_ascii_digit) {
        return 0;
    }
    let sign = cell.iter().rposition(|byte| matches!(byte, b'+' | b'-')).unwrap_or(0);
    let digits = cell[sign..].iter().filter(|byte| byte.is_ascii_digit());
    let minutes: i32 = digits.zip([600, 60, 10, 1]).map(|(digit, unit)| i32::from(digit - b'0') * unit).sum();
    if cell[sign] == b'-' { -minutes } else { minutes }
}

impl Parser {
    #[inline(always)]
    pub fn plain_moment(&mut self, bytes: &[u8], span: Span) -> Option<Slot> {
        let moment = plain_moment(bytes, span)?;
        self.note_if(true, Note::Day);
        Some(self.store(moment, 0))
    }

    pub fn moment(&mut self, cell: &[u8]) -> Slot {
        let year_last = if self.reading.is_day_first { DateForm::DayFirst } else { DateForm::MonthFirst };
        let in_digits = if self.reading.is_year_first { DateForm::ShortYearFirst } else { year_last };
        let forms = [DateForm::YearFirst, in_digits, DateForm::MonthName];
        let found = forms.into_iter().find_map(|form| Some((form, parse_moment(cell, form)?)));
        // No timestamp holds a leap second.
        let has_leap_second = || cell.windows(3).any(|part| matches!(part, b":60"));
        let (form, moment) = found.filter(|_| !has_leap_second()).ok_or(Miss::Unparsed)?;

        let parts = if form == DateForm::MonthName { 2 } else { 3 };
        let numbers = cell.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).take(parts);
        self.note_if(true, if numbers.clone().count() < parts { Note::NoDay } else { Note::Day });
        self.note_if(numbers.clone().all(|digits| digits.len() < 4), Note::ShortYear);
        self.note_if(form == year_last, Note::YearLast);
        self.note_if(moment.is_ambiguous, Note::Ambiguous);
        self.note_if(moment.proves_order, Note::Proven);
        self.store(moment, if moment.is_zoned { offset_of(cell) } else { 0 })
    }

    #[inline(always)]
    fn store(&mut self, moment: Moment, offset: i32) -> Slot {
        let (days, clock) = (i64::from(moment.days), moment.clock.unwrap_or(0));
        let form = u32::from(moment.clock.is_some()) + u32::from(clock % 1000 != 0);
        if form > self.form {
            return Err(Miss::Needs(form));
        }
        let zone = moment.is_zoned.then_some(offset);
        if self.zone.replace(zone) != Some(zone) {
            self.note_zone(zone);
        }
        match self.form {
            DAYS => Ok(days),
            MICROSECONDS => Ok(days * (NANOSECONDS_PER_DAY / 1000) + clock / 1000),
            _ => days
                .checked_mul(NANOSECONDS_PER_DAY)
                .and_then(|start| start.checked_add(clock))
                .map_or_else(|| self.overflow(), Ok),
        }
    }

    #[inline(never)]
    fn note_zone(&mut self, zone: Option<i32>) {
        let spell = |minutes: i32| {
            format!("{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60)
        };
        self.note_unit(zone.map(spell).unwrap_or_default().as_bytes());
    }
}
