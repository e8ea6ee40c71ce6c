//! A lasting change in how far values scatter about a steady level.

use super::fit::{Break, Fitter};
use super::moments::{Moments, Points, merged};
use super::noise::{needed_score, quantile};
use super::shape::{Aspect, Shift, margin_of};

/// One side's standard deviation is at least this many times the other's.
const LEAST_RATIO: f64 = 1.8;
/// With this many rows in a typical period, the scatter within periods says more than the moves between them.
const ROWS_FOR_SCATTER: f64 = 4.0;
/// For a period of one row, which has no scatter to show.
const NO_WEIGHT: f64 = 1e-9;
const FEWEST_DEGREES: f64 = 8.0;

/// Each point's own estimate of the variance, and that estimate's degrees of freedom.
fn variances(points: &Points) -> Vec<Moments> {
    let Points { means, weights, scatters, .. } = points;
    let is_within = quantile(weights, 0.5) >= ROWS_FOR_SCATTER;
    let variance = |point: usize| {
        let other = if point == 0 { 1 } else { point - 1 };
        let moved = means[point] - means[other];
        let (count, mean) = if is_within {
            (weights[point] - 1.0, scatters[point] / (weights[point] - 1.0).max(1.0))
        } else {
            (1.0, moved * moved / (1.0 / weights[point] + 1.0 / weights[other]))
        };
        Moments { count, mean, scatter: 0.0 }
    };
    (0..points.len()).map(variance).collect()
}

#[inline(never)]
pub fn spread_shift(points: &Points, risk: f64) -> Option<Shift> {
    let variances = variances(points);
    // The fourth root of a variance is close to normal.
    let means = variances.iter().map(|variance| variance.mean.sqrt().sqrt()).collect();
    let weights = variances.iter().map(|variance| variance.count.clamp(NO_WEIGHT, 1.0)).collect();
    let sizes = Points { means, weights, ..points.clone() };
    let fitter = Fitter::new(&sizes);
    let (flat, step) = (fitter.plain(false), fitter.broken(false, Break::Step, margin_of(points)));
    let (before, after) = (merged(&variances[..step.at]).mean.sqrt(), merged(&variances[step.at..]).mean.sqrt());
    let is_measured = merged(&variances[..step.at]).count.min(merged(&variances[step.at..]).count) >= FEWEST_DEGREES;
    let is_large = if step.size > 0.0 { after >= LEAST_RATIO * before } else { before >= LEAST_RATIO * after };
    let (from, at, end) = (points.periods[0], points.periods[step.at], points.periods[points.len() - 1] + 1);
    let strength = 1.0 - step.error / flat.error;
    (is_measured && is_large && step.score_over(&flat) >= needed_score(points.len(), risk)).then_some(Shift {
        aspect: Aspect::Spread,
        from,
        at,
        end,
        before,
        after,
        strength,
    })
}
