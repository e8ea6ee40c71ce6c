//! Least squares by a Cholesky factorisation that grows one term at a time, always by the one that explains the most.

use crate::design::{Design, subtract_multiple};

/// A share of a sum of squares below which nothing is left but rounding error.
pub(crate) const NEGLIGIBLE: f64 = 1e-12;

/// An F statistic that noise seldom reaches, even as the best of some hundreds of features.
const TELLING_GAIN: f64 = 16.0;

/// In a short block that F would be most of what is left, though a term of a long sum explains only a little.
const TELLING_SHARE: f64 = 0.1;

/// Correlated terms can each gain little until the next one joins them.
pub(crate) const PATIENCE: usize = 3;

pub(crate) struct Solution {
    /// The constant, and then features.
    pub terms: Vec<usize>,
    pub weights: Vec<f64>,
    /// The diagonal of the terms' inverse Gram matrix: each weight's variance for unit noise.
    pub variances: Vec<f64>,
    /// Sums of squares: what the constant leaves, and what all the terms leave.
    pub total: f64,
    pub residual: f64,
    pub degrees: f64,
}

pub(crate) struct Problem<'a> {
    pub design: &'a Design,
    pub target: usize,
    pub dropped: &'a [usize],
}

impl Problem<'_> {
    /// `candidates` starts with the constant. It stops at `most` of them, or after `patience` weak ones in a row.
    pub fn solve(&self, candidates: &[usize], most: usize, patience: usize) -> Solution {
        let Self { design, target, dropped } = *self;
        let squares: Vec<f64> = candidates.iter().map(|&feature| design.square(feature, dropped)).collect();
        // What is left of each candidate, of its product with the target and of the target, outside the chosen ones.
        let mut free = squares.clone();
        let mut shared = design.products(target, candidates, dropped);
        let mut residual = design.square(target, dropped);
        let (mut chosen, mut factor, mut projections) = (Vec::new(), Vec::<Vec<f64>>::new(), Vec::new());
        let (mut next, mut total, mut weak) = (0, 0.0, 0);
        let degrees = |terms: usize| (design.rows() - dropped.len()).saturating_sub(terms).max(1) as f64;
        loop {
            let mut row = design.products(candidates[next], candidates, dropped);
            factor.iter().for_each(|earlier| subtract_multiple(&mut row, earlier[next], earlier));
            let length = free[next].sqrt();
            row.iter_mut().for_each(|value| *value /= length);
            let projection = shared[next] / length;
            subtract_multiple(&mut shared, projection, &row);
            free.iter_mut().zip(&row).for_each(|(free, value)| *free -= value * value);
            free[next] = 0.0;
            let gain = projection * projection;
            let is_weak = gain < residual * TELLING_SHARE.min(TELLING_GAIN / degrees(chosen.len()));
            residual = (residual - gain).max(0.0);
            (total, weak) = if chosen.is_empty() { (residual, 0) } else { (total, if is_weak { weak + 1 } else { 0 }) };
            chosen.push(next);
            factor.push(row);
            projections.push(projection);
            if chosen.len() >= most || weak >= patience || residual <= NEGLIGIBLE * total {
                break;
            }
            let mut best_gain = 0.0;
            for (at, &free) in free.iter().enumerate() {
                // Of features that are one but for rounding error, the first is kept.
                if free > NEGLIGIBLE * squares[at] && shared[at] * shared[at] > best_gain * free * (1.0 + 1e-9) {
                    (next, best_gain) = (at, shared[at] * shared[at] / free);
                }
            }
            if best_gain == 0.0 {
                break;
            }
        }
        let (weights, variances) = back_substitute(&chosen, &factor, &projections);
        let terms = chosen.iter().map(|&at| candidates[at]).collect();
        Solution { terms, weights, variances, total, residual, degrees: degrees(chosen.len()) }
    }
}

/// Inverts the triangular factor one column at a time.
fn back_substitute(chosen: &[usize], factor: &[Vec<f64>], projections: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut weights, mut variances) = (vec![0.0; chosen.len()], vec![0.0; chosen.len()]);
    let mut inverse = vec![0.0; chosen.len()];
    for (column, projection) in projections.iter().enumerate() {
        for row in (0..=column).rev() {
            let known: f64 = (row + 1..=column).map(|later| factor[row][chosen[later]] * inverse[later]).sum();
            inverse[row] = (f64::from(row == column) - known) / factor[row][chosen[row]];
            weights[row] += inverse[row] * projection;
            variances[row] += inverse[row] * inverse[row];
        }
    }
    (weights, variances)
}
