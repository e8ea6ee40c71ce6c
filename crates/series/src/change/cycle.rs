//! Patterns that repeat.

use std::borrow::Cow;

use super::fit::Fitter;
use super::moments::{Moments, Points, merged, roll_up};
use super::noise::{autocorrelation, autocorrelations, needed_score, score_of_ratio, sum_of_squares};

/// A cycle must explain this share of what slower change leaves unexplained.
const LEAST_STRENGTH: f64 = 0.02;
/// A phase with less than this share of the mean number of rows says little about the cycle.
const THIN_PHASE: f64 = 0.1;
/// In coarse periods.
pub const LONGEST_FREE_CYCLE: usize = 64;
/// A cycle that the calendar does not suggest must come round this often, and be this like itself a round later.
const FEWEST_FREE_ROUNDS: usize = 4;
const LEAST_FREE_CORRELATION: f64 = 0.4;

/// Cuts the fine periods into cells, `length` of which make one round: hours of a day, or months of a year.
pub struct CycleLayout {
    /// The first fine period of each cell, then the number of fine periods.
    pub cells: Vec<u32>,
    pub length: usize,
    /// The first cell's place in its round.
    pub first_phase: usize,
    /// The pattern flows from cell to cell, as seasons do and weekdays do not.
    pub smooth: bool,
}

#[derive(Debug)]
pub struct Cycle {
    /// The position of its layout in the request. Without one, its cells are the coarse periods.
    pub layout: Option<usize>,
    pub strength: f64,
    /// The level in each phase, with slower change taken out. NaN where a phase has hardly any rows.
    pub profile: Vec<f64>,
    /// The plain mean in each phase.
    pub means: Vec<f64>,
}

/// Each point's distance from the mean of the round about it, which takes out all that is slower than the cycle.
fn deviations(points: &Points, length: usize) -> Vec<f64> {
    let (values, _) = Fitter::new(points).remainder(&points.means, true);
    let (first, last) = (points.periods[0], points.periods[points.len() - 1]);
    let (mut low, mut high, mut sum, mut weight) = (0, 0, 0.0, 0.0);
    let deviation = |point: usize| {
        let start = points.periods[point].saturating_sub(length / 2).min((last + 1).saturating_sub(length)).max(first);
        while high < points.len() && points.periods[high] < start + length {
            sum += values[high] * points.weights[high];
            weight += points.weights[high];
            high += 1;
        }
        while points.periods[low] < start {
            sum -= values[low] * points.weights[low];
            weight -= points.weights[low];
            low += 1;
        }
        values[point] - sum / weight
    };
    (0..points.len()).map(deviation).collect()
}

/// The effect of each phase, and the cycle's strength, where an analysis of variance finds one.
#[inline(never)]
fn effects(cells: &[Moments], layout: &CycleLayout, risk: f64) -> Option<(Vec<Moments>, f64)> {
    let points = Points::of(cells);
    if points.len() < 6 || points.periods[points.len() - 1] - points.periods[0] + 1 < 2 * layout.length {
        return None;
    }
    let deviations = deviations(&points, layout.length);
    let phase_of = |point: usize| (points.periods[point] + layout.first_phase) % layout.length;
    let mut phases = vec![Moments::default(); layout.length];
    (0..points.len()).for_each(|point| phases[phase_of(point)].add(deviations[point], points.weights[point]));
    let residual = |point: usize| (deviations[point] - phases[phase_of(point)].mean) * points.weights[point].sqrt();
    let residuals: Vec<f64> = (0..points.len()).map(residual).collect();
    let (all, error) = (merged(&phases), sum_of_squares(&residuals));
    let explained = all.scatter - error;
    let occupied = phases.iter().filter(|phase| phase.count > 0.0).count() as f64;
    let (terms, degrees) = (occupied - 1.0, (points.len() as f64 / occupied - 1.0) * (occupied - 1.0));
    // Neighbouring cells that move together are worth fewer degrees of freedom (Greenhouse and Geisser).
    let lag_one = autocorrelation(&residuals);
    let worth = ((1.0 - lag_one * lag_one) / (1.0 + lag_one * lag_one)).max(1.0 / terms);
    let ratio = explained / terms / (error / degrees).max(explained * 1e-12);
    let strength = explained / (all.scatter + points.scatter_within());
    let is_rounding = explained <= 1e-18 * (merged(cells).scatter + all.count * points.means[0] * points.means[0]);
    let is_real = score_of_ratio(ratio, terms * worth, degrees * worth) >= needed_score(1, risk).sqrt();
    (is_real && !is_rounding && strength >= LEAST_STRENGTH).then_some((phases, strength))
}

/// Tests for a cycle, and subtracts it from `fine` if there is one.
pub fn take_out(fine: &mut Cow<[Moments]>, plain: &[Moments], layout: &CycleLayout, risk: f64) -> Option<Cycle> {
    let (phases, strength) = effects(&roll_up(fine, &layout.cells), layout, risk)?;
    let fine = fine.to_mut();
    let (length, level) = (layout.length, merged(plain).mean);
    let mut means = vec![Moments::default(); length];
    for (cell, bounds) in layout.cells.windows(2).enumerate() {
        let (phase, start, end) = ((cell + layout.first_phase) % length, bounds[0] as usize, bounds[1] as usize);
        means[phase].merge(merged(&plain[start..end]));
        for (place, period) in fine[start..end].iter_mut().enumerate() {
            let offset = if layout.smooth { (place as f64 + 0.5) / (end - start) as f64 - 0.5 } else { 0.0 };
            let neighbour = phases[(phase + if offset < 0.0 { length - 1 } else { 1 }) % length];
            period.mean -= phases[phase].mean + offset.abs() * (neighbour.mean - phases[phase].mean);
        }
    }
    let fewest_rows = THIN_PHASE * merged(&means).count / length as f64;
    let listed = |list: &[Moments], base: f64| {
        list.iter().map(|phase| if phase.count > fewest_rows { base + phase.mean } else { f64::NAN }).collect()
    };
    Some(Cycle { layout: None, strength, profile: listed(&phases, level), means: listed(&means, 0.0) })
}

/// The cycle of coarse periods that the first clear peak of the autocorrelation suggests.
#[inline(never)]
pub fn likeliest_layout(points: &Points, coarse: &[u32]) -> Option<CycleLayout> {
    let longest = LONGEST_FREE_CYCLE.min(points.len() / FEWEST_FREE_ROUNDS);
    if longest < 2 {
        return None;
    }
    let mut series = vec![0.0; coarse.len() - 1];
    for (point, deviation) in deviations(points, longest).into_iter().enumerate() {
        series[points.periods[point]] = deviation;
    }
    let (mut has_dipped, mut peak, mut length) = (false, LEAST_FREE_CORRELATION, None);
    for (lag, correlation) in (1..=longest).zip(autocorrelations(&series)) {
        if has_dipped && correlation > peak {
            (peak, length) = (correlation, Some(lag));
        } else if length.is_some() {
            break;
        }
        has_dipped |= correlation < 0.0;
    }
    Some(CycleLayout { cells: coarse.to_vec(), length: length?, first_phase: 0, smooth: false })
}
