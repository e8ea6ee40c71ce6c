//! The middle of a column, and how far its values lie from it.

use tabsight_column::{Domain, NumberColumn, TextColumn};
use tabsight_spell::{I256, wide_value};

pub struct CentreRequest {
    /// Stored as integers, with at least one value.
    pub column: NumberColumn,
    /// For a decimal too wide for 64 bits, its exact values. `column` then says which rows count.
    pub wide: Option<TextColumn>,
    /// Otherwise the mean.
    pub is_median: bool,
}

/// `(high * 2^128 + low) / denominator`, with both parts in decimal digits. Apart, neither sum can overflow.
#[derive(Debug, PartialEq)]
pub struct Fraction {
    pub high: String,
    pub low: String,
    pub denominator: usize,
}

/// The mean or median of the stored integers, with nothing rounded.
pub fn exact_centre(CentreRequest { column, wide, is_median }: CentreRequest) -> Fraction {
    let (keys, present) = column.keys();
    let counts = |row: &usize| present.as_ref().is_none_or(|present| present[*row]);
    if let Some(wide) = wide {
        let cells = wide.cells().enumerate().filter(|(row, _)| counts(row)).filter_map(|(_, cell)| cell);
        return centre_of(cells.map(wide_value).collect(), is_median, |value| value);
    }
    let zero = if column.domain == Domain::Signed { 1 << 63 } else { 0 };
    let keys = (0..keys.len()).filter(counts).map(|row| keys[row]).collect();
    centre_of(keys, is_median, |key| I256::from(i128::from(key) - zero))
}

fn centre_of<T: Copy + Ord>(mut values: Vec<T>, is_median: bool, widen: impl Fn(T) -> I256) -> Fraction {
    if is_median {
        let middles = [(values.len() - 1) / 2, values.len() / 2];
        values = middles.map(|place| *values.select_nth_unstable(place).1).to_vec();
    }
    let words = values.iter().map(|&value| widen(value).into_words());
    let (high, low) = words
        .fold((I256::ZERO, I256::ZERO), |(highs, lows), (high, low)| (highs + high, lows + I256::from_words(0, low)));
    Fraction { high: high.to_string(), low: low.to_string(), denominator: values.len() }
}

pub struct Deviation {
    pub column: NumberColumn,
    pub centre: f64,
}

/// The mean distance of the finite values from the centre.
pub fn mean_deviation(Deviation { column, centre }: Deviation) -> f64 {
    let mut values = column.floats();
    values.retain(|value| value.is_finite());
    values.iter().map(|value| (value - centre).abs()).sum::<f64>() / values.len() as f64
}
