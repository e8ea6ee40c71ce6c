//! Weighted least squares for the few shapes that a series can take, each in linear time.

use super::moments::Points;
use super::noise::{effective_count, sum_of_squares, unforeseen_error};

/// Errors below this share of the values' size are rounding.
const ROUNDING: f64 = 1e-12;

/// A fit to fewer points can soak up all of their wander, so that its residuals look independent. It must then also beat
/// the simpler fit where that one may wander, by these squared normal scores. Found by simulating random walks.
const FEWEST_POINTS_TO_SHOW_WANDER: usize = 64;
const LINE_OVER_WANDER: f64 = 11.0;
const BREAK_OVER_WANDER: f64 = 17.0;

/// A term that is 0 before some point.
#[derive(Clone, Copy, PartialEq)]
pub enum Break {
    /// 1 from there on.
    Step,
    /// The time since then.
    Bend,
}

#[derive(Clone)]
pub struct Fit {
    /// Scaled by the root of each point's weight.
    pub residuals: Vec<f64>,
    pub error: f64,
    pub slope: f64,
    /// The first point after the break, and the break's size.
    pub at: usize,
    pub size: f64,
}

impl Fit {
    /// The squared normal score of this fit against a simpler one.
    pub fn score_over(&self, simpler: &Self) -> f64 {
        let mean_square = |residuals: &[f64]| sum_of_squares(residuals) / residuals.len() as f64;
        // The short side of a break is judged by its own scatter where that is wider, as a few far values make it.
        let (before, after) = self.residuals.split_at(self.at);
        let short_side = if self.at > 0 && before.len() < after.len() { before } else { after };
        let trust = (mean_square(&self.residuals) / mean_square(short_side)).min(1.0);
        let score = trust * effective_count(&self.residuals) * libm::log(simpler.error / self.error);
        if self.residuals.len() >= FEWEST_POINTS_TO_SHOW_WANDER || self.beats_wander(simpler) { score } else { 0.0 }
    }

    fn beats_wander(&self, simpler: &Self) -> bool {
        let gain = libm::log(unforeseen_error(&simpler.residuals) / unforeseen_error(&self.residuals).min(self.error));
        (self.residuals.len() as f64 - 3.0) * gain
            >= if self.at == simpler.at { LINE_OVER_WANDER } else { BREAK_OVER_WANDER }
    }
}

pub struct Fitter<'a> {
    points: &'a Points,
    /// Measured from their weighted mean.
    times: Vec<f64>,
    weight: f64,
    time_scatter: f64,
    least_error: f64,
}

impl<'a> Fitter<'a> {
    pub fn new(points: &'a Points) -> Self {
        let weight: f64 = points.weights.iter().sum();
        let centre =
            points.periods.iter().zip(&points.weights).map(|(&period, weight)| period as f64 * weight).sum::<f64>()
                / weight;
        let times: Vec<f64> = points.periods.iter().map(|&period| period as f64 - centre).collect();
        let least_error = ROUNDING * ROUNDING * inner(points, &points.means, &points.means) + f64::MIN_POSITIVE;
        Self { points, time_scatter: inner(points, &times, &times), times, weight, least_error }
    }

    /// What is left of `values` after their mean and, if `sloped`, their line; and that line's slope.
    #[inline(never)]
    pub fn remainder(&self, values: &[f64], sloped: bool) -> (Vec<f64>, f64) {
        let mean =
            values.iter().zip(&self.points.weights).map(|(value, weight)| value * weight).sum::<f64>() / self.weight;
        let slope = if sloped { inner(self.points, values, &self.times) / self.time_scatter } else { 0.0 };
        (values.iter().zip(&self.times).map(|(value, time)| value - mean - slope * time).collect(), slope)
    }

    #[inline(never)]
    fn fit_of(&self, values: &[f64], sloped: bool) -> Fit {
        let (mut residuals, slope) = self.remainder(values, sloped);
        residuals.iter_mut().zip(&self.points.weights).for_each(|(residual, weight)| *residual *= weight.sqrt());
        Fit { error: sum_of_squares(&residuals).max(self.least_error), residuals, slope, at: 0, size: 0.0 }
    }

    /// A level, or a line.
    pub fn plain(&self, sloped: bool) -> Fit {
        self.fit_of(&self.points.means, sloped)
    }

    /// A line with another slope between the points `first` and `last`. Its `size` is the difference in slope.
    pub fn ramped(&self, first: usize, last: usize) -> Fit {
        // `clamp` would link in float formatting, for its panic.
        let term: Vec<f64> = self.times.iter().map(|time| time.max(self.times[first]).min(self.times[last])).collect();
        let (own, _) = self.remainder(&term, true);
        let size = inner(self.points, &own, &self.points.means) / inner(self.points, &own, &own);
        let without: Vec<f64> = self.points.means.iter().zip(&term).map(|(value, term)| value - size * term).collect();
        Fit { at: first, size, ..self.fit_of(&without, true) }
    }

    /// A level or a line with the best break that leaves `margin` points on each side.
    pub fn broken(&self, sloped: bool, kind: Break, margin: usize) -> Fit {
        let Points { means, weights, .. } = self.points;
        let (remainder, _) = self.remainder(means, sloped);
        let (mut best_gain, mut at, mut size) = (0.0, margin, 0.0);
        // Weighted sums over the points from the break on, of 1, time, time squared, remainder and remainder by time.
        let [mut ones, mut times, mut squares, mut left, mut cross] = [0.0; 5];
        for point in (margin..means.len()).rev() {
            let (weight, time) = (weights[point], self.times[point]);
            ones += weight;
            times += weight * time;
            squares += weight * time * time;
            left += weight * remainder[point];
            cross += weight * remainder[point] * time;
            let (sum, with_time, with_itself, with_remainder) = match kind {
                Break::Step => (ones, times, ones, left),
                Break::Bend => {
                    let (sum, with_time) = (times - time * ones, squares - time * times);
                    (sum, with_time, with_time - time * sum, cross - time * left)
                }
            };
            let on_line = if sloped { with_time * with_time / self.time_scatter } else { 0.0 };
            let own_scatter = with_itself - sum * sum / self.weight - on_line;
            let gain = with_remainder * with_remainder / own_scatter;
            if point + margin <= means.len() && gain > best_gain {
                (best_gain, at, size) = (gain, point, with_remainder / own_scatter);
            }
        }
        let mut without_break = means.clone();
        for (value, time) in without_break.iter_mut().zip(&self.times).skip(at) {
            *value -= size * if kind == Break::Step { 1.0 } else { time - self.times[at] };
        }
        Fit { at, size, ..self.fit_of(&without_break, sloped) }
    }
}

#[inline(never)]
fn inner(points: &Points, a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).zip(&points.weights).map(|((a, b), weight)| a * b * weight).sum()
}
