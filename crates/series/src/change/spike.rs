//! Brief departures from the level about them.

use tabsight_column::{float_key, key_float};

use super::moments::Points;
use super::noise::{needed_score, quantile, robust_scale};

/// Running medians of these reaches see past episodes of up to as many periods.
const REACHES: [usize; 2] = [3, 21];
const FEWEST_POINTS: usize = 16;
/// In robust standard deviations: what is a spike, what belongs to one, and what later fits may feel.
const LEAST_HEIGHT: f64 = 6.0;
const SHOULDER: f64 = 3.0;
const CLIPPED_AT: f64 = 4.0;
/// Spikes stand this many times as high as all else. A heavy tail leaves no such room.
const CLEARANCE: f64 = 1.8;
/// The share of its height that a spike gains or loses at once.
const LEAST_ABRUPTNESS: f64 = 0.5;
const MOST_EPISODES: usize = 3;
/// The height of the tallest point where the others show no scale.
const TALLEST_HEIGHT: f64 = 1024.0;
/// In standard errors of the period's own rows. A mean that one far row drags scores about 1.
const LEAST_AGREEMENT: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub first: usize,
    pub last: usize,
    /// In robust standard deviations, negative for a dip.
    pub height: f64,
}

impl Episode {
    pub(super) fn is_near(&self, period: usize) -> bool {
        period + REACHES[0] >= self.first && period <= self.last + REACHES[0]
    }
}

/// Fills the places of a window that hold no value. It sorts after every value's key.
const VACANT: u64 = u64::MAX;

/// Puts one key in the place of another, and keeps the window ascending.
#[inline]
fn replace_key(window: &mut [u64], leaving: u64, entering: u64) {
    let mut place = window.iter().position(|&key| key == leaving).unwrap_or_default();
    while place + 1 < window.len() && window[place + 1] < entering {
        window[place] = window[place + 1];
        place += 1;
    }
    while place > 0 && window[place - 1] > entering {
        window[place] = window[place - 1];
        place -= 1;
    }
    window[place] = entering;
}

/// The median of the window about each value. It narrows at the ends, so that a slope there leaves no residue.
#[inline(never)]
fn running_median(values: &[f64], reach: usize) -> Vec<f64> {
    let last = values.len() - 1;
    let mut window = vec![VACANT; 2 * reach + 1];
    let mut medians = Vec::with_capacity(values.len());
    // The window holds the values `low..high`.
    let (mut low, mut high) = (0, 0);
    for position in 0..=last {
        let reach = reach.min(position).min(last - position);
        let (start, end) = (position - reach, position + reach + 1);
        while low < start || high < end {
            let leaving = if low < start { float_key(values[low]) } else { VACANT };
            let entering = if high < end { float_key(values[high]) } else { VACANT };
            replace_key(&mut window, leaving, entering);
            (low, high) = (start.min(low + 1), end.min(high + 1));
        }
        medians.push(key_float(window[reach]));
    }
    // Tukey's rule for the two end values, which have no window.
    for (end, next, beyond) in [(0, 1, 2), (last, last - 1, last - 2)] {
        medians[end] = quantile(&[values[end], medians[next], 3.0 * medians[next] - 2.0 * medians[beyond]], 0.5);
    }
    medians
}

/// Each point's distance from the running median in robust standard deviations, and what one of those is at weight 1.
#[inline(never)]
fn heights(points: &Points, reach: usize) -> (Vec<f64>, f64) {
    let medians = running_median(&points.means, reach);
    let scaled = |point: usize, from: f64| (points.means[point] - from) * points.weights[point].sqrt();
    let mut heights: Vec<f64> = medians.iter().enumerate().map(|(point, &median)| scaled(point, median)).collect();
    // In a steady rise the median is the value itself, and only the moves between periods show the scale.
    let moves: Vec<f64> = (1..points.len()).map(|point| scaled(point, points.means[point - 1])).collect();
    let tallest = heights.iter().fold(f64::MIN_POSITIVE, |tallest, height| height.abs().max(tallest));
    let scale =
        robust_scale(&heights).max(robust_scale(&moves) / std::f64::consts::SQRT_2).max(tallest / TALLEST_HEIGHT);
    heights.iter_mut().for_each(|height| *height /= scale);
    (heights, scale)
}

/// The tallest runs of points on one side of the median, tallest first.
fn tallest_runs(heights: &[f64], most: usize) -> Vec<Episode> {
    let mut left = heights.to_vec();
    let mut take_tallest = |_| {
        let peak =
            (0..left.len()).fold(0, |peak, point| if left[point].abs() > left[peak].abs() { point } else { peak });
        let height = left[peak];
        let belongs = |point: &usize| left[*point] * height.signum() >= SHOULDER.max(height.abs() / 4.0);
        let first = (0..peak).rev().take_while(belongs).last().unwrap_or(peak);
        let last = (peak + 1..left.len()).take_while(belongs).last().unwrap_or(peak);
        left[first..=last].fill(0.0);
        Episode { first, last, height }
    };
    (0..most).map(&mut take_tallest).collect()
}

#[inline(never)]
fn episodes(points: &Points, heights: &[f64], scale: f64, risk: f64) -> Vec<Episode> {
    let least = LEAST_HEIGHT.max(needed_score(points.len(), risk).sqrt());
    if !heights.iter().any(|height| height.abs() >= least) {
        return Vec::new();
    }
    let mut runs = tallest_runs(heights, MOST_EPISODES + 1);
    let stands_clear = |pair: &[Episode]| pair[0].height.abs() >= least.max(CLEARANCE * pair[1].height.abs());
    runs.truncate(runs.windows(2).rposition(stands_clear).map_or(0, |position| position + 1));
    // Several values off a flat line are the nature of a sparse column.
    if runs.len() > 1 && runs[0].height.abs() >= TALLEST_HEIGHT {
        return Vec::new();
    }
    let rows_agree = |point: usize| {
        let variance = points.scatters[point] / (points.weights[point] - 1.0).max(1.0);
        heights[point].abs() * scale >= LEAST_AGREEMENT * variance.sqrt()
    };
    // Where periods have many rows, one of a single row cannot tell a spike from an outlier.
    let fewest_rows = quantile(&points.weights, 0.5).min(3.0);
    runs.retain(|run| (run.first..=run.last).any(|point| points.weights[point] >= fewest_rows && rows_agree(point)));
    // A smooth turn also leaves the running median, but by degrees.
    let height_at = |point: usize| heights[point.min(heights.len() - 1)];
    runs.retain(|run| {
        let onset = height_at((run.first + 1).min(run.last)) - height_at(run.first.saturating_sub(1));
        let ending = height_at(run.last) - height_at(run.last + 1);
        run.first == run.last || (onset / run.height).max(ending / run.height) >= LEAST_ABRUPTNESS
    });
    runs
}

/// Finds the spikes, and pulls them and any heavy tail in, so that later fits see the level alone.
pub fn take_out(points: &mut Points, risk: f64) -> Vec<Episode> {
    let mut found = Vec::new();
    for reach in REACHES {
        if points.len() < FEWEST_POINTS {
            break;
        }
        let (heights, scale) = heights(points, reach.min(points.len() / 5));
        let runs = episodes(points, &heights, scale, risk);
        // Where most values tie there is no scale, and clipping would leave only the values that happen to cluster.
        let has_scale = heights.iter().filter(|&&height| height != 0.0).count() > heights.len() / 5;
        for (point, &height) in heights.iter().enumerate() {
            let is_spike = runs.iter().any(|run| (run.first..=run.last).contains(&point));
            let kept = if is_spike { 0.0 } else { height.clamp(-CLIPPED_AT, CLIPPED_AT) };
            if is_spike || reach == REACHES[REACHES.len() - 1] && has_scale {
                points.means[point] -= (height - kept) * scale / points.weights[point].sqrt();
            }
        }
        let in_periods =
            |run: &Episode| Episode { first: points.periods[run.first], last: points.periods[run.last], ..*run };
        found.extend(runs.iter().map(in_periods));
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_running_median_equals_sorting_each_window() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let values: Vec<f64> = (0..rng.usize(3..80)).map(|_| rng.i8(-9..9).into()).collect();
            let (reach, last) = (rng.usize(1..22), values.len() - 1);
            let medians = super::running_median(&values, reach);
            for position in 1..last {
                let reach = reach.min(position).min(last - position);
                let mut window = values[position - reach..=position + reach].to_vec();
                window.sort_by(f64::total_cmp);
                assert_eq!(medians[position], window[reach]);
            }
        }
    }
}
