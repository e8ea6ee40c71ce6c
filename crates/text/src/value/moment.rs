//! Dates and times.

pub const NANOSECONDS_PER_DAY: i64 = 86_400 * NANOSECONDS_PER_SECOND;
const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;

/// POSIX's rule: 69 is 1969 and 68 is 2068.
const FIRST_SHORT_YEAR: u32 = 69;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateForm {
    /// 2024-01-31, 2024/1/31, 2024-01, 2024年1月31日.
    YearFirst,
    /// 31 Jan 2024, 31-Jan-24, January 31st, 2024, Jan 2024.
    MonthName,
    /// 31/01/2024, 31.01.24, 01/2024.
    DayFirst,
    /// 1/31/2024, 01-31-24, 01/2024.
    MonthFirst,
    /// 24-01-31, 24/1/31, 24.01.31.
    ShortYearFirst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Since 1970-01-01.
    pub days: i32,
    /// Nanoseconds to add to that day's start, with any zone's offset taken off.
    pub clock: Option<i64>,
    pub is_zoned: bool,
    /// With day and month swapped it would be another date.
    pub is_ambiguous: bool,
    /// With day and month swapped it would be no date.
    pub proves_order: bool,
}

/// Days since 1970-01-01, for a date that exists in the years 0 to 9999.
#[inline]
pub fn days_from_civil(year: u32, month: u32, day: u32) -> Option<i32> {
    const LENGTHS: [u8; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    const DAYS_SINCE_MARCH: [u16; 12] = [306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275];
    let position = month.wrapping_sub(1) as usize;
    let is_leap = || year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    if day.wrapping_sub(1) >= (*LENGTHS.get(position)?).into() && !(month == 2 && day == 29 && is_leap()) {
        return None;
    }
    // Counting from March puts the leap day last, and one more era keeps the year 0 positive.
    let years = year + 400 - u32::from(month <= 2);
    let days = years * 365 + years / 4 - years / 100 + years / 400 + u32::from(DAYS_SINCE_MARCH[position]) + day;
    Some(days as i32 - 865_566)
}

/// Text that is used up from the left.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    #[inline]
    fn take(&mut self, choices: &[u8]) -> Option<u8> {
        let (&first, rest) = self.0.split_first()?;
        choices.contains(&first).then(|| {
            self.0 = rest;
            first
        })
    }

    fn skip(&mut self, choices: &[u8]) {
        while self.take(choices).is_some() {}
    }

    fn take_word(&mut self, word: &str) -> bool {
        let Some((first, rest)) = self.0.split_at_checked(word.len()) else { return false };
        let is_there = first.eq_ignore_ascii_case(word.as_bytes());
        self.0 = if is_there { rest } else { self.0 };
        is_there
    }

    /// Up to `most` digits: their value and their count.
    #[inline]
    fn digits(&mut self, most: usize) -> (u32, usize) {
        let (mut value, mut count) = (0, 0);
        while let (true, [digit @ b'0'..=b'9', rest @ ..]) = (count < most, self.0) {
            (value, count, self.0) = (value * 10 + u32::from(digit - b'0'), count + 1, rest);
        }
        (value, count)
    }

    #[inline]
    fn number(&mut self, least: usize, most: usize) -> Option<u32> {
        let (value, count) = self.digits(most);
        (count >= least).then_some(value)
    }

    fn year(&mut self) -> Option<u32> {
        match self.digits(4) {
            (year, 4) => Some(year),
            (year, 2) => Some(year + if year < FIRST_SHORT_YEAR { 2000 } else { 1900 }),
            _ => None,
        }
    }

    /// The 1-based position of a name that is given in full or cut to three or four letters.
    fn name(&mut self, names: &[&str]) -> Option<u32> {
        let length = self.0.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_named = |name: &&str| {
            (length == name.len() || length == 3 || length == 4)
                && name.as_bytes().get(..length).is_some_and(|start| start.eq_ignore_ascii_case(&self.0[..length]))
        };
        let position = names.iter().position(is_named)?;
        self.0 = &self.0[length..];
        Some(position as u32 + 1)
    }

    fn year_first(&mut self) -> Option<i32> {
        let year = self.number(4, 4)?;
        if self.take_word("年") {
            let month = self.number(1, 2).filter(|_| self.take_word("月"))?;
            let day = if self.0.is_empty() { 1 } else { self.number(1, 2).filter(|_| self.take_word("日"))? };
            return days_from_civil(year, month, day);
        }
        let separator = self.take(b"-/.")?;
        let (month, month_digits) = self.digits(2);
        if self.0.is_empty() {
            // Far from our time, 1234-05 is more likely a part number.
            let is_year_month = separator != b'.' && month_digits == 2 && (1500..2200).contains(&year);
            return days_from_civil(year, month, 1).filter(|_| is_year_month);
        }
        self.take(&[separator])?;
        days_from_civil(year, month, self.number(1, 2)?)
    }

    fn short_year_first(&mut self) -> Option<i32> {
        let length = self.0.len();
        let year = self.year()?;
        let separator = self.take(b"-/.").filter(|_| length - self.0.len() == 3)?;
        let month = self.number(1, 2)?;
        self.take(&[separator])?;
        let day = self.number(1, 2)?;
        days_from_civil(year, month, day).filter(|_| !self.took_version(separator, length))
    }

    /// Whether what was taken since the text had this length is a version, such as 1.2.10.
    fn took_version(&self, separator: u8, length: usize) -> bool {
        separator == b'.' && length - self.0.len() < 8
    }

    fn month_name(&mut self) -> Option<i32> {
        const GAPS: &[u8] = b" -/.,";
        if self.name(&WEEKDAYS).is_some() {
            self.skip(GAPS);
        }
        let leading = self.digits(4);
        self.skip_ordinal();
        self.skip(GAPS);
        let month = self.name(&MONTHS)?;
        self.skip(GAPS);
        match leading {
            (day, 1 | 2) => days_from_civil(self.year()?, month, day),
            (year, 4) => days_from_civil(year, month, if self.0.is_empty() { 1 } else { self.number(1, 2)? }),
            (_, 0) => match self.digits(4) {
                (year, 4) => days_from_civil(year, month, 1),
                (day, _) => {
                    self.skip_ordinal();
                    self.skip(GAPS);
                    days_from_civil(self.year()?, month, day)
                }
            },
            _ => None,
        }
    }

    fn skip_ordinal(&mut self) {
        if let [b's', b't', rest @ ..] | [b'n' | b'r', b'd', rest @ ..] | [b't', b'h', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    fn year_last(&mut self, is_day_first: bool) -> Option<Moment> {
        let length = self.0.len();
        let first = self.number(1, 2)?;
        let separator = self.take(b"/.-")?;
        if length == 7 && separator == b'/' && self.0.len() == 4 && self.0.iter().all(u8::is_ascii_digit) {
            let year = self.year().filter(|year| (1500..2200).contains(year))?;
            return Some(Moment { days: days_from_civil(year, first, 1)?, ..Moment::default() });
        }
        let second = self.number(1, 2)?;
        self.take(&[separator])?;
        let year = self.year()?;
        if self.took_version(separator, length) {
            return None;
        }
        let (day, month) = if is_day_first { (first, second) } else { (second, first) };
        let days = days_from_civil(year, month, day)?;
        Some(Moment { days, is_ambiguous: day <= 12 && day != month, proves_order: day > 12, ..Moment::default() })
    }

    fn clock(&mut self) -> Option<i64> {
        let mut hour = self.number(1, 2)?;
        self.take(b":")?;
        let minute = self.number(2, 2)?;
        let second = if self.take(b":").is_some() { self.number(2, 2)? } else { 0 };
        let mut fraction = 0;
        if self.take(b".,").is_some() {
            let (digits, count @ 1..) = self.digits(9) else { return None };
            fraction = digits * 10u32.pow(9 - count as u32);
        }
        // Browsers and phones put a narrow no-break space before AM and PM.
        if self.take(b" ").is_none() {
            self.take_word("\u{202f}");
        }
        if let Some(half) = self.take(b"AaPp") {
            (hour <= 12 && (self.take_word("m") || self.take_word(".m."))).then_some(())?;
            hour = hour % 12 + if half | 0x20 == b'p' { 12 } else { 0 };
            self.take(b" ");
        }
        let seconds = hour * 3600 + minute * 60 + second;
        (minute < 60 && second <= 60 && seconds <= 86_400)
            .then(|| i64::from(seconds) * NANOSECONDS_PER_SECOND + i64::from(fraction))
    }

    /// Nanoseconds ahead of UTC.
    fn zone(&mut self) -> Option<i64> {
        if (self.take(b"Zz").is_some() || self.take_word("utc") || self.take_word("gmt")) && self.0.is_empty() {
            return Some(0);
        }
        let sign = if self.take(b"+-")? == b'-' { -1 } else { 1 };
        let hours = self.number(2, 2)?;
        let minutes = if self.take(b":").is_some() || !self.0.is_empty() { self.number(2, 2)? } else { 0 };
        (hours < 24 && minutes < 60).then(|| sign * i64::from(hours * 60 + minutes) * 60 * NANOSECONDS_PER_SECOND)
    }
}

/// Reads a date in the given form, then perhaps a time of day and a zone.
pub fn parse_moment(cell: &[u8], form: DateForm) -> Option<Moment> {
    let mut cursor = Cursor(cell);
    let mut moment = match form {
        DateForm::YearFirst => Moment { days: cursor.year_first()?, ..Moment::default() },
        DateForm::ShortYearFirst => Moment { days: cursor.short_year_first()?, ..Moment::default() },
        DateForm::MonthName => Moment { days: cursor.month_name()?, ..Moment::default() },
        DateForm::DayFirst | DateForm::MonthFirst => cursor.year_last(form == DateForm::DayFirst)?,
    };
    if cursor.0.is_empty() {
        return Some(moment);
    }
    cursor.take(b"Tt ,:")?;
    cursor.skip(b" ");
    let clock = cursor.clock()?;
    moment.is_zoned = !cursor.0.is_empty();
    moment.clock = Some(clock - if moment.is_zoned { cursor.zone()? } else { 0 });
    cursor.0.is_empty().then_some(moment)
}
