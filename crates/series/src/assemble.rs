//! One date or datetime from several columns, such as a year, a month and a day.

use tabsight_column::{BitmapBuilder, Codes, NumberChunk, Values};

const SECONDS_PER_DAY: f64 = 86_400.0;

/// What each code of a column adds to a row's time. Code 0 comes first, and NaN makes the row missing.
pub struct Part {
    pub codes: Codes,
    pub months: Vec<f64>,
    /// Days into the month. A day that the month does not have makes the row missing.
    pub days: Vec<f64>,
    pub seconds: Vec<f64>,
}

pub struct AssembleRequest {
    pub parts: Vec<Part>,
    /// The first day of every month that the parts can add up to, and of the month after.
    pub month_starts: Vec<f64>,
    /// Seconds per unit of the result: a day's for dates, 1 for datetimes.
    pub unit: f64,
}

pub fn assemble_time(request: AssembleRequest) -> NumberChunk {
    let AssembleRequest { parts, month_starts, unit } = request;
    let rows = parts[0].codes.len();
    let mut validity = BitmapBuilder::default();
    let time_of = |row: usize| {
        let (mut month, mut day, mut second) = (0.0, 0.0, 0.0);
        for part in &parts {
            let code = part.codes.get(row) as usize;
            month += part.months[code];
            day += part.days[code];
            second += part.seconds[code];
        }
        let (start, end) = (month_starts[month as usize], month_starts[month as usize + 1]);
        if (month + second).is_finite() && start + day < end {
            return (((start + day) * SECONDS_PER_DAY + second) / unit) as i64;
        }
        validity.set_missing(row);
        0
    };
    let times: Vec<i64> = (0..rows).map(time_of).collect();
    NumberChunk { values: Values::narrow(&times), validity: validity.finish(rows) }
}
