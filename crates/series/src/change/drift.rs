//! Tests that hold where a series wanders, because they look at its moves and not at its levels.

use super::fit::{Fit, Fitter};
use super::moments::{Moments, Points, of_values};

/// A wandering series has a trend if the means of this many blocks keep moving one way.
const BLOCKS: usize = 24;
/// So has one in which nearly every move goes one way, whatever their sizes.
const FEWEST_STEADY_MOVES: usize = 8;
const STEADY_SHARE: f64 = 0.91;
/// The best stretch of a random walk reaches this score in about one walk of 200.
const LEAST_RAMP_SCORE: f64 = 16.0;
/// A ramp's ends are sought at this many places to a block.
const PLACES_PER_BLOCK: usize = 5;
/// Between two rounds of a cycle, the cells' mean gain is at least this many standard deviations of their gains. And the
/// gains have at most this share of the variance that the cells have about their line, so that the rounds look alike.
const LEAST_EVENNESS: f64 = 3.0;
const MOST_UNLIKENESS: f64 = 0.4;

/// The moves between the means of successive blocks. They are about independent where the series itself wanders.
#[inline(never)]
fn block_moves(points: &Points) -> Vec<f64> {
    let blocks = BLOCKS.min(points.len());
    let block = |block: usize| points.mean_of(block * points.len() / blocks, (block + 1) * points.len() / blocks);
    let means: Vec<f64> = (0..blocks).map(block).collect();
    means.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The squared normal score of a fit that leaves only `left` of the moves' `scatter`.
fn score_of(moves: &[f64], scatter: f64, left: f64) -> f64 {
    // Means of neighbouring blocks share some of their wander, which costs about a third of the moves' number.
    (moves.len() as f64 - 1.0) * 2.0 / 3.0 * libm::log(scatter / left)
}

/// The squared normal scores of the moves going one way, and of their changing pace at the point `at`.
pub fn drift_scores(points: &Points, at: usize) -> (f64, f64) {
    let moves = block_moves(points);
    let (before, after) = moves.split_at(at * moves.len() / points.len());
    let (all, split) = (of_values(&moves), of_values(before).scatter + of_values(after).scatter);
    let rises = moves.iter().filter(|&&size| size * all.mean > 0.0).count();
    if moves.len() >= FEWEST_STEADY_MOVES && rises as f64 >= STEADY_SHARE * all.count {
        return (f64::INFINITY, 0.0);
    }
    let about_zero = all.scatter + all.count * all.mean * all.mean;
    (score_of(&moves, about_zero, all.scatter), score_of(&moves, all.scatter, split))
}

/// The fit of a stretch whose moves stand apart from all others by a score of `needed`, and its last point.
pub fn find_ramp(points: &Points, fitter: &Fitter, needed: f64) -> Option<(Fit, usize)> {
    if points.len() < 2 * BLOCKS {
        return None;
    }
    let moves = block_moves(points);
    let all = of_values(&moves);
    let (mut most, mut ends) = (0.0, [0; 2]);
    for start in 1..moves.len() {
        let mut excess = 0.0;
        for end in start + 1..moves.len().min(start + BLOCKS / 2) {
            excess += moves[end - 1] - all.mean;
            let length = (end - start) as f64;
            let gain = excess * excess * all.count / (length * (all.count - length));
            if gain > most {
                (most, ends) = (gain, [start, end]);
            }
        }
    }
    if most == 0.0 || score_of(&moves, all.scatter, (all.scatter - most).max(0.0)) < needed.max(LEAST_RAMP_SCORE) {
        return None;
    }
    let (block, stride) = (points.len() / BLOCKS, (points.len() / BLOCKS / PLACES_PER_BLOCK).max(1));
    let middles = ends.map(|end| (2 * end + 1) * points.len() / (2 * BLOCKS));
    let (mut best, mut ends) = (fitter.ramped(middles[0], middles[1]), middles);
    for side in [0, 1, 0, 1] {
        let near = middles[side].saturating_sub(2 * block).max(1)..(middles[side] + 2 * block).min(points.len() - 1);
        for place in near.step_by(stride) {
            let mut tried = ends;
            tried[side] = place;
            if tried[0] < tried[1]
                && let fit = fitter.ramped(tried[0], tried[1])
                && fit.error < best.error
            {
                (best, ends) = (fit, tried);
            }
        }
    }
    Some((best, ends[1]))
}

/// Whether every cell gains about as much on the one a round earlier, as each month of a growing business does on last
/// year's. Two or three rounds are too few to take their seasons out, and those would pass for wander.
#[inline(never)]
pub fn gains_each_round(cells: &[Moments], length: usize) -> bool {
    let pairs = cells.iter().zip(cells.iter().skip(length)).filter(|(a, b)| a.count > 0.0 && b.count > 0.0);
    let gains: Vec<f64> = pairs.map(|(earlier, later)| later.mean - earlier.mean).collect();
    let gain = of_values(&gains);
    if gains.len() < length || gains.iter().any(|size| size * gain.mean <= 0.0) {
        return false;
    }
    let points = Points::of(cells);
    let seasons = of_values(&Fitter::new(&points).remainder(&points.means, true).0);
    let variance = gain.scatter / gain.count;
    gain.mean * gain.mean >= LEAST_EVENNESS * LEAST_EVENNESS * variance
        && variance <= MOST_UNLIKENESS * seasons.scatter / seasons.count
}
