//! Each row's period.

use tabsight_column::{Codes, NumberColumn};

pub struct BinRequest {
    pub times: NumberColumn,
    /// Period `i` holds `edges[i] <= time < edges[i + 1]`. The periods are about equally long.
    pub edges: Vec<f64>,
}

pub struct Binned {
    /// Each row's period from 1, or 0 where it has none.
    pub periods: Codes,
    pub counts: Vec<u32>,
    /// The first row of each period that has one.
    pub first_rows: Vec<u32>,
}

pub fn bin_periods(BinRequest { times, edges }: BinRequest) -> Binned {
    let count = edges.len() - 1;
    let per_unit = count as f64 / (edges[count] - edges[0]);
    let (mut counts, mut first_rows) = (vec![0; count], vec![0; count]);
    let period_of = |(row, &time): (usize, &f64)| {
        if !(edges[0]..edges[count]).contains(&time) {
            return 0;
        }
        let mut period = (((time - edges[0]) * per_unit) as usize).min(count - 1);
        while time < edges[period] {
            period -= 1;
        }
        while time >= edges[period + 1] {
            period += 1;
        }
        if counts[period] == 0 {
            first_rows[period] = row as u32;
        }
        counts[period] += 1;
        period as u32 + 1
    };
    let periods = times.floats().iter().enumerate().map(period_of).collect();
    Binned { periods: Codes::narrow(periods, count), counts, first_rows }
}
