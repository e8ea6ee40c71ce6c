//! Lasting change: a step in the level, a ramp from one level to another, a bend in the slope, or a trend.

use super::drift::{drift_scores, find_ramp};
use super::fit::{Break, Fit, Fitter};
use super::moments::Points;
use super::noise::{needed_score, quantile, robust_scale, sum_of_squares};

/// A change must explain this share of the rows' scatter.
const LEAST_STRENGTH: f64 = 0.02;
/// Each side of a break holds at least this many points, and one in this many of all.
const LEAST_MARGIN: usize = 4;
const MARGIN_DIVISOR: usize = 40;
/// Each side of a step is searched again, to this depth.
const DEEPEST_SPLIT: usize = 2;
/// A step that is judged by its edge alone stands this many deviations above like moves, and explains this much.
const LEAST_EDGE: f64 = 6.0;
const LEAST_EDGE_GAIN: f64 = 0.15;
/// A steep slope moves as far as a step does, but makes at most half of that move within two points.
const LEAST_SUDDENNESS: f64 = 0.55;
/// A bend changes the slope by at least this share of the steeper side.
const LEAST_BEND: f64 = 0.6;
/// A ramp has a term more than a step or a bend, so to beat them it must leave at most this share of their error.
const MOST_RAMP_ERROR: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Level,
    Slope,
    /// The periods `at..end` climb or fall far faster than those on either side.
    Ramp,
    Spread,
}

/// The periods `from..at` differ from the periods `at..end`.
#[derive(Clone, Debug)]
pub struct Shift {
    pub aspect: Aspect,
    pub from: usize,
    pub at: usize,
    pub end: usize,
    /// Fitted levels, slopes per period, or standard deviations.
    pub before: f64,
    pub after: f64,
    pub strength: f64,
}

#[derive(Debug)]
pub struct Trend {
    /// Per period.
    pub slope: f64,
    pub strength: f64,
    /// The position of the cycle's layout, where the trend shows only from one round of it to the next.
    pub layout: Option<usize>,
}

pub fn margin_of(points: &Points) -> usize {
    LEAST_MARGIN.max(points.len() / MARGIN_DIVISOR)
}

fn strength(points: &Points, fit: &Fit, simpler: &Fit) -> f64 {
    (simpler.error - fit.error) / (simpler.error + points.scatter_within())
}

/// Whether the move across `at` dwarfs the like moves elsewhere. This holds up where the series wanders or steps again.
fn has_edge(points: &Points, at: usize) -> bool {
    let reach = margin_of(points).min(at).min(points.len() - at);
    if points.len() < 10 * reach {
        return false;
    }
    let move_across = |point: usize| points.mean_of(point, point + reach) - points.mean_of(point - reach, point);
    let mut moves: Vec<f64> = (reach..=points.len() - reach)
        .step_by(reach.div_ceil(4))
        .filter(|point| point.abs_diff(at) >= reach)
        .map(move_across)
        .collect();
    let usual = quantile(&moves, 0.5);
    moves.iter_mut().for_each(|size| *size -= usual);
    let sudden = points.mean_of(at, at + 2) - points.mean_of(at - 2, at);
    // Where most values tie, so do most moves, and the jitter between neighbours shows what chance can do.
    let jitter: Vec<f64> = (1..points.len())
        .filter(|&point| point != at)
        .map(|point| points.means[point] - points.means[point - 1])
        .collect();
    let chance = robust_scale(&moves).max((sum_of_squares(&jitter) / (jitter.len() * reach) as f64).sqrt());
    (move_across(at) - usual).abs() > LEAST_EDGE * chance && sudden / move_across(at) > LEAST_SUDDENNESS
}

/// The ramp, and the error that it leaves. Where its slope is much like the rest's, the trend is the story.
#[inline(never)]
fn ramp_of(points: &Points, fitter: &Fitter, line: &Fit, needed: f64) -> Option<(Shift, f64)> {
    let (fit, last) = find_ramp(points, fitter, needed)?;
    let (from, at, end) = (points.periods[0], points.periods[fit.at], points.periods[last] + 1);
    let (before, after, strength) = (fit.slope, fit.slope + fit.size, strength(points, &fit, line));
    let stands_out = before * after < 0.0 || (1.0 - LEAST_BEND) * after.abs() >= before.abs();
    (stands_out && strength >= LEAST_STRENGTH)
        .then_some((Shift { aspect: Aspect::Ramp, from, at, end, before, after, strength }, fit.error))
}

pub enum Shape {
    /// The point after the step, and the trend that it interrupts.
    Step(usize, f64, Option<Trend>),
    Bend(Shift),
    Line(Trend),
    Flat,
}

pub fn best_shape(points: &Points, risk: f64) -> Shape {
    let (fitter, margin) = (Fitter::new(points), margin_of(points));
    let (for_line, for_break) = (needed_score(2, risk), needed_score(points.len(), risk));
    let (flat, line) = (fitter.plain(false), fitter.plain(true));
    let step = fitter.broken(false, Break::Step, margin);
    let sloped_step = fitter.broken(true, Break::Step, margin);
    let bend = fitter.broken(true, Break::Bend, (2 * margin).min(points.len() / 2));
    let breaks = |fit: &Fit, simpler: &Fit| fit.score_over(simpler) >= for_break;
    let steps = |fit: &Fit, simpler: &Fit| {
        let is_large = fit.error <= (1.0 - LEAST_EDGE_GAIN) * simpler.error;
        strength(points, fit, simpler) >= LEAST_STRENGTH
            && (breaks(fit, simpler) || is_large && has_edge(points, fit.at))
    };
    let trend = |fit: &Fit, simpler: &Fit, score: f64| {
        let strength = strength(points, fit, simpler);
        (score >= for_line && strength >= LEAST_STRENGTH).then_some(Trend { slope: fit.slope, strength, layout: None })
    };

    let ramp = ramp_of(points, &fitter, &line, for_line).filter(|&(_, error)| error < bend.error);
    if let Some((shift, error)) = &ramp
        && *error <= MOST_RAMP_ERROR * sloped_step.error.min(bend.error)
    {
        return Shape::Bend(shift.clone());
    }
    let is_sloped = trend(&sloped_step, &step, sloped_step.score_over(&step));
    if is_sloped.is_none() && step.error < line.error.min(bend.error) && steps(&step, &flat) {
        return Shape::Step(step.at, strength(points, &step, &flat), None);
    }
    if sloped_step.error < bend.error && steps(&sloped_step, &line) {
        return Shape::Step(sloped_step.at, strength(points, &sloped_step, &line), is_sloped);
    }
    let (before, after) = (bend.slope, bend.slope + bend.size);
    let bend_strength = strength(points, &bend, &line);
    let (drift, change_of_pace) = drift_scores(points, bend.at);
    if (breaks(&bend, &line) || change_of_pace >= for_line)
        && bend_strength >= LEAST_STRENGTH
        && bend.size.abs() >= LEAST_BEND * before.abs().max(after.abs())
    {
        let (from, at, end) = (points.periods[0], points.periods[bend.at], points.periods[points.len() - 1] + 1);
        return Shape::Bend(Shift { aspect: Aspect::Slope, from, at, end, before, after, strength: bend_strength });
    }
    if let Some((shift, _)) = ramp {
        return Shape::Bend(shift);
    }
    // A curve that never turns back would be taken for wander about a straight line.
    let is_curve = before * after >= 0.0 && bend.score_over(&flat) >= for_break;
    let score = if is_curve { for_line } else { line.score_over(&flat).max(drift) };
    trend(&line, &flat, score).map_or(Shape::Flat, Shape::Line)
}

/// Adds the steps among the points `start..end` to `steps`, in time order.
fn further_steps(
    points: &Points,
    (start, end): (usize, usize),
    depth: usize,
    risk: f64,
    steps: &mut Vec<(usize, f64)>,
) {
    if depth <= DEEPEST_SPLIT
        && end - start >= 4 * LEAST_MARGIN
        && let Shape::Step(at, strength, _) = best_shape(&points.slice(start, end), risk)
    {
        further_steps(points, (start, start + at), depth + 1, risk, steps);
        steps.push((start + at, strength));
        further_steps(points, (start + at, end), depth + 1, risk, steps);
    }
}

/// The straight line through the points, for a trend that a cycle's rounds have shown.
pub fn line_through(points: &Points, layout: usize) -> Option<Trend> {
    let fitter = Fitter::new(points);
    let line = fitter.plain(true);
    let strength = strength(points, &line, &fitter.plain(false));
    (strength >= LEAST_STRENGTH).then_some(Trend { slope: line.slope, strength, layout: Some(layout) })
}

pub fn shape_of(points: &Points, risk: f64) -> (Vec<Shift>, Option<Trend>) {
    let (at, strength, trend) = match best_shape(points, risk) {
        Shape::Step(at, strength, trend) => (at, strength, trend),
        Shape::Bend(shift) => return (vec![shift], None),
        Shape::Line(trend) => return (Vec::new(), Some(trend)),
        Shape::Flat => return (Vec::new(), None),
    };
    let mut steps = Vec::new();
    further_steps(points, (0, at), 1, risk, &mut steps);
    steps.push((at, strength));
    further_steps(points, (at, points.len()), 1, risk, &mut steps);
    let trend = trend.filter(|_| steps.len() == 1);
    // On a slope, only the periods near a step show its size.
    let reach = if trend.is_some() { 2 * margin_of(points) } else { points.len() };
    let shift = |(position, &(at, strength)): (usize, &(usize, f64))| {
        let start = steps[..position].last().map_or(0, |step| step.0).max(at.saturating_sub(reach));
        let end = steps.get(position + 1).map_or(points.len(), |step| step.0).min(at + reach);
        let (before, after) = (points.mean_of(start, at), points.mean_of(at, end));
        let (from, at, end) = (points.periods[start], points.periods[at], points.periods[end - 1] + 1);
        Shift { aspect: Aspect::Level, from, at, end, before, after, strength }
    };
    (steps.iter().enumerate().map(shift).collect(), trend)
}
