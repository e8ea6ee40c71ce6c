//! A number column's statistics, from its finite distinct values and their counts.

use tabsight_column::{Domain, NumberColumn};

use crate::histogram::{Histogram, histogram};
use crate::levels::Levels;
use crate::moments::moments;

#[derive(Clone, Debug, PartialEq)]
pub struct NumberSummary {
    pub finite: usize,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub sd: f64,
    pub skew: f64,
    pub percentiles: Vec<f64>,
    /// For integers too large for floats: each percentile's distance from the minimum, in stored units.
    pub percentile_offsets: Option<Vec<u64>>,
    pub histogram: Histogram,
    pub zeros: usize,
    pub negatives: usize,
    pub decimals: Option<usize>,
    pub lowest: Levels,
    pub highest: Levels,
    pub step: Option<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub size: f64,
    pub count: usize,
}

const MOST_DECIMALS: usize = 9;
const MOST_STEPS_SCREENED: usize = 1024;
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// Ascending distinct values, with the number of rows before each.
pub struct Ranked<'a> {
    pub values: &'a [f64],
    starts: Vec<u32>,
}

impl<'a> Ranked<'a> {
    fn new(values: &'a [f64], counts: &[u32]) -> Self {
        let mut total = 0;
        let mut starts = vec![0; counts.len() + 1];
        for (start, &count) in starts[1..].iter_mut().zip(counts) {
            total += count;
            *start = total;
        }
        Self { values, starts }
    }

    pub fn total(&self) -> usize {
        self.before(self.values.len())
    }

    pub fn before(&self, position: usize) -> usize {
        self.starts[position] as usize
    }

    /// The distinct value that the row of this rank, from 0, holds.
    pub fn position(&self, rank: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= rank) - 1
    }

    /// The two values that a percentile lies between, and the hundredths of the way.
    fn around(&self, percent: u64) -> (usize, usize, u64) {
        let place = (self.total() as u64 - 1) * percent;
        (self.position((place / 100) as usize), self.position(place.div_ceil(100) as usize), place % 100)
    }
}

/// `lowest` and `highest` are left for the caller, who knows the rows.
pub fn summarise(column: &NumberColumn, keys: &[u64], values: &[f64], counts: &[u32]) -> NumberSummary {
    let ranked = Ranked::new(values, counts);
    let (min, max, finite) = (values[0], values[values.len() - 1], ranked.total());
    let mut spread = moments(values, counts, finite);
    let unit = libm::exp10((-column.scale).into());
    let exceeds_floats =
        column.domain != Domain::Float && min.abs().max(max.abs()) >= LARGEST_EXACT_FLOAT * unit.max(1.0);
    if exceeds_floats {
        let offsets: Vec<f64> = keys.iter().map(|&key| (key - keys[0]) as f64 * unit).collect();
        let exact = moments(&offsets, counts, finite);
        (spread.sd, spread.skew) = (exact.sd, exact.skew);
    }
    let places: Vec<_> = (0..=100).map(|percent| ranked.around(percent)).collect();
    let offset = |&(low, high, hundredths): &(usize, usize, u64)| {
        let gap = keys[high] - keys[low];
        keys[low] - keys[0] + gap / 100 * hundredths + (gap % 100 * hundredths + 50) / 100
    };
    let decimals = if column.domain != Domain::Float && column.scale <= 0 { Some(0) } else { decimal_places(values) };
    let negatives = ranked.before(values.partition_point(|&value| value < 0.0));
    NumberSummary {
        finite,
        min,
        max,
        mean: spread.mean,
        sd: spread.sd,
        skew: spread.skew,
        percentiles: places.iter().map(|&(low, high, part)| between(values[low], values[high], part)).collect(),
        percentile_offsets: exceeds_floats.then(|| places.iter().map(offset).collect()),
        histogram: histogram(&ranked, decimals == Some(0)),
        zeros: ranked.before(values.partition_point(|&value| value <= 0.0)) - negatives,
        negatives,
        decimals,
        lowest: Levels::default(),
        highest: Levels::default(),
        step: decimals.and_then(|decimals| commonest_step(values, decimals)),
    }
}

fn between(low: f64, high: f64, hundredths: u64) -> f64 {
    let (share, gap) = (hundredths as f64 / 100.0, high - low);
    if gap.is_finite() { low + gap * share } else { low * (1.0 - share) + high * share }
}

fn decimal_places(values: &[f64]) -> Option<usize> {
    let (mut places, mut power) = (0, 1.0);
    for &value in values {
        while (value * power).round_ties_even() / power != value && value.trunc() != value {
            if places == MOST_DECIMALS {
                return None;
            }
            (places, power) = (places + 1, power * 10.0);
        }
    }
    Some(places)
}

fn commonest_step(values: &[f64], decimals: usize) -> Option<Step> {
    let power = (0..decimals).fold(1.0, |power, _| power * 10.0);
    let units = |pair: &[f64]| ((pair[1] - pair[0]) * power).round_ties_even();
    // Odd, so that the stride cannot keep to one side of an alternating pattern.
    let stride = (values.len() / MOST_STEPS_SCREENED) | 1;
    let mut screened: Vec<u64> = values.windows(2).step_by(stride).map(|pair| units(pair).to_bits()).collect();
    screened.sort_unstable();
    let commonest = f64::from_bits(screened.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len())?[0]);
    let count = values.windows(2).filter(|pair| units(pair) == commonest).count();
    commonest.is_normal().then_some(Step { size: commonest / power, count })
}
