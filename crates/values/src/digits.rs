//! The digits of numbers, counted in a unit such as 1 or 0.01.

use tabsight_column::NumberColumn;

const ENDINGS: u64 = 1000;
/// Covers the error of a 32-bit float, relative to the value.
const TOLERANCE: f64 = 2e-7;

pub struct DigitsRequest {
    pub column: NumberColumn,
    /// The rows that each entry stands for. Empty where the entries are rows.
    pub weights: Vec<u32>,
    pub unit: f64,
}

/// Rows by their digits. Zeros and infinities have none.
#[derive(Debug, PartialEq)]
pub struct DigitTally {
    /// By the last three digits, of the values that are a whole number of units.
    pub endings: Vec<u32>,
    /// By the first digit other than 0.
    pub leading: Vec<u32>,
}

fn whole_units(value: f64, unit: f64) -> Option<u64> {
    let units = value.abs() / unit;
    let whole = (units + 0.5) as u64;
    (whole > 0 && (units - whole as f64).abs() <= (units * TOLERANCE).min(0.01)).then_some(whole)
}

fn leading_digit(value: f64) -> usize {
    // The nudge keeps 0.3, which is stored as 0.2999…, a 3.
    let mut size = value.abs().min(f64::MAX / 2.0) * (1.0 + 1e-12);
    while size >= 10.0 {
        size /= 10.0;
    }
    while size < 1.0 {
        size *= 10.0;
    }
    size as usize
}

pub fn tally_digits(request: DigitsRequest) -> DigitTally {
    let mut tally = DigitTally { endings: vec![0; ENDINGS as usize], leading: vec![0; 10] };
    for (entry, value) in request.column.floats().into_iter().enumerate() {
        if value == 0.0 || !value.is_finite() {
            continue;
        }
        let rows = request.weights.get(entry).unwrap_or(&1);
        tally.leading[leading_digit(value)] += rows;
        if let Some(units) = whole_units(value, request.unit) {
            tally.endings[(units % ENDINGS) as usize] += rows;
        }
    }
    tally
}

pub struct MultiplesRequest {
    pub column: NumberColumn,
    pub unit: f64,
    /// In units.
    pub multiple: u32,
    pub limit: usize,
}

/// The first rows whose value is a multiple, other than 0.
pub fn find_multiples(request: MultiplesRequest) -> Vec<u32> {
    let is_multiple =
        |value: f64| whole_units(value, request.unit).is_some_and(|units| units % u64::from(request.multiple) == 0);
    let rows = request.column.floats().into_iter().zip(0..).filter(|&(value, _)| is_multiple(value));
    rows.map(|(_, row)| row).take(request.limit).collect()
}
