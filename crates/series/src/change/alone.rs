//! One entity of a panel whose level steps while the others hold theirs.

use super::fit::{Break, Fitter};
use super::moments::{Moments, Points, merged};
use super::shape::{Aspect, Shape, Shift, best_shape, margin_of};

const FEWEST_POINTS: usize = 16;
/// The step explains at least this share of how the entity's distance from the others varies.
const LEAST_STRENGTH: f64 = 0.25;
/// The others move by at most this share of the entity's step, in all and in proportion to their level.
const MOST_SHARED_MOVE: f64 = 0.25;
const LEAST_SUDDEN_SHARE: f64 = 0.6;

/// The mean of the periods from `at` on, less that of those before.
fn step_at(periods: &[Moments], at: usize) -> f64 {
    merged(&periods[at..]).mean - merged(&periods[..at]).mean
}

/// `own` has the entity's rows in each period, and `all` everyone's with each entity moved to the common level.
pub fn lone_step(own: &[Moments], all: &[Moments], risk: f64) -> Option<Shift> {
    let (own_level, level) = (merged(own).mean, merged(all).mean);
    let without_own = |(all, own): (&Moments, &Moments)| {
        let count = all.count - own.count;
        let excess = all.count * (all.mean - level) - own.count * (own.mean - own_level);
        Moments { count, mean: excess / count.max(1.0), scatter: 0.0 }
    };
    let others: Vec<Moments> = all.iter().zip(own).map(without_own).collect();
    // What all share, such as a season, drops out of the distance.
    let distance = |(own, others): (&Moments, &Moments)| {
        if others.count > 0.0 { Moments { mean: own.mean - others.mean, ..*own } } else { Moments::default() }
    };
    let points = Points::of(&own.iter().zip(&others).map(distance).collect::<Vec<_>>());
    if points.len() < FEWEST_POINTS {
        return None;
    }
    let fitter = Fitter::new(&points);
    if fitter.broken(false, Break::Step, margin_of(&points)).error > (1.0 - LEAST_STRENGTH) * fitter.plain(false).error
    {
        return None;
    }
    let Shape::Step(point, strength, None) = best_shape(&points, risk) else { return None };
    let (from, at, end) = (points.periods[0], points.periods[point], points.periods[points.len() - 1] + 1);
    let shared = step_at(&others[from..end], at - from) * (own_level / level).abs().clamp(1.0, 1.0 / MOST_SHARED_MOVE);
    let (before, after) = (merged(&own[from..at]).mean, merged(&own[at..end]).mean);
    // The distance also steps where an entity joins the others, so the move must be its own at that very time.
    let reach = (2 * margin_of(&points)).min(at - from).min(end - at);
    let is_sudden = step_at(&own[at - reach..at + reach], reach) / (after - before) >= LEAST_SUDDEN_SHARE;
    let is_alone = is_sudden && shared.abs() <= MOST_SHARED_MOVE * (after - before).abs();
    is_alone.then_some(Shift { aspect: Aspect::Level, from, at, end, before, after, strength })
}
