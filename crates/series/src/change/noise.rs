//! How much chance can do.

use tabsight_column::{float_key, key_float};

/// Slow wander shows in the means of this many blocks, even where neighbouring periods look independent.
const BLOCKS: usize = 32;
const SHORTEST_BLOCK: usize = 3;
/// The best of many fits soaks up wander, so its residuals' autocorrelation is too low by about this many times itself
/// over their number. Found by simulating random walks.
const FITTING_BIAS: f64 = 20.0;

/// The square of a normal score that the best of `tried` candidates passes with a chance below `risk`.
pub fn needed_score(tried: usize, risk: f64) -> f64 {
    let bound = 2.0 * libm::log(tried as f64 / risk);
    bound - libm::log(bound.max(1.0))
}

#[inline(never)]
pub fn sum_of_squares(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum()
}

/// Of values whose mean is 0, at the lags from 1 on.
pub fn autocorrelations(values: &[f64]) -> impl Iterator<Item = f64> {
    let scatter = sum_of_squares(values).max(f64::MIN_POSITIVE);
    (1..values.len()).map(move |lag| values.iter().zip(&values[lag..]).map(|(a, b)| a * b).sum::<f64>() / scatter)
}

/// Between neighbours.
#[inline(never)]
pub fn autocorrelation(values: &[f64]) -> f64 {
    autocorrelations(values).next().unwrap_or(0.0)
}

/// By how much serial dependence widens the variance of a mean.
#[inline(never)]
fn inflation(residuals: &[f64]) -> f64 {
    let measured = autocorrelation(residuals);
    let lag_one = (measured + (1.0 + FITTING_BIAS * measured.max(0.0)) / residuals.len() as f64).clamp(0.0, 0.999);
    (1.0 + lag_one) / (1.0 - lag_one)
}

/// The number of independent observations that a fit's residuals are worth.
pub fn effective_count(residuals: &[f64]) -> f64 {
    let mut widening = inflation(residuals);
    let length = residuals.len() / BLOCKS;
    if length >= SHORTEST_BLOCK {
        let sums: Vec<f64> = residuals.chunks(length).map(|block| block.iter().sum()).collect();
        widening = widening.max(inflation(&sums) * sum_of_squares(&sums) / sum_of_squares(residuals));
    }
    (residuals.len() as f64 - 3.0) / widening
}

/// The squared error that is left once each residual is predicted from the one before, as well as can be.
pub fn unforeseen_error(residuals: &[f64]) -> f64 {
    let steps = || residuals.iter().zip(&residuals[1..]);
    let product: f64 = steps().map(|(before, after)| before * after).sum();
    let memory = (product / sum_of_squares(&residuals[1..residuals.len() - 1]).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let surprises = steps().map(|(before, after)| (after - memory * before) * (after - memory * before));
    surprises.sum::<f64>() + (1.0 - memory * memory) * residuals[0] * residuals[0]
}

/// The normal score of an F ratio, by Paulson's approximation, which errs low in the far tail.
pub fn score_of_ratio(ratio: f64, terms: f64, degrees: f64) -> f64 {
    let (a, b, root) = (2.0 / (9.0 * terms), 2.0 / (9.0 * degrees), libm::cbrt(ratio));
    ((1.0 - b) * root - (1.0 - a)) / (a + b * root * root).sqrt()
}

/// The value that a share of the values lie below.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut keys: Vec<u64> = values.iter().map(|&value| float_key(value)).collect();
    let rank = (share * keys.len() as f64) as usize;
    key_float(*keys.select_nth_unstable(rank).1)
}

/// The standard deviation of values around 0, whatever the largest fifth of them are.
#[inline(never)]
pub fn robust_scale(values: &[f64]) -> f64 {
    const NORMAL_P80: f64 = 1.2816;
    quantile(&values.iter().map(|value| value.abs()).collect::<Vec<_>>(), 0.8) / NORMAL_P80
}
