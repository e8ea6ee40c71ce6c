//! Proposes identities: for each target, the few features of which it is very nearly a weighted sum.
//! Terms are added greedily, rows that stand out are dropped and the search repeated, and idle terms are then removed.

use crate::design::{Design, quantile, subtract_multiple};
use crate::least_squares::{NEGLIGIBLE, PATIENCE, Problem, Solution};

pub struct FitRequest {
    /// Finite values: all the rows of the first feature, then of the next.
    pub values: Vec<f64>,
    pub rows: usize,
    /// In the order to try them. One that fits exactly is no input to later ones, so that no fit repeats another.
    pub targets: Vec<u16>,
    /// The earlier of two equally good ones is chosen.
    pub inputs: Vec<u16>,
    /// Two numbers a feature, for the columns that it is made of. A target has no input made of its first one.
    pub sources: Vec<u16>,
    /// Of the search, which takes detours that the pruning undoes.
    pub most_terms: usize,
}

/// `target = constant + sum of weight x input`, with standard errors.
#[derive(Debug)]
pub struct SparseFit {
    pub target: usize,
    pub inputs: Vec<usize>,
    pub weights: Vec<f64>,
    pub errors: Vec<f64>,
    pub constant: f64,
    pub constant_error: f64,
    /// Nothing but floating-point error is left in the rows that were kept.
    pub is_exact: bool,
}

/// Shares of the variance left over: a fit worth a search for bad rows, and one that rounding could explain.
const PROMISING: f64 = 0.4;
const CLOSE: f64 = 4e-4;

/// A bad row's residual is this many times the median, and at most this share of the rows are bad.
const OUTLYING: f64 = 5.0;
const MOST_DROPPED: f64 = 0.125;
const MOST_ROUNDS: usize = 4;

/// The F statistic that a term needs to stay.
const NEEDED_GAIN: f64 = 30.0;

pub fn sparse_fits(FitRequest { values, rows, targets, inputs, sources, most_terms }: FitRequest) -> Vec<SparseFit> {
    let design = Design::new(&values, rows);
    let mut candidates = vec![design.constant()];
    candidates.extend(inputs.into_iter().map(usize::from));
    let mut fits = Vec::new();
    for target in targets.into_iter().map(usize::from) {
        let is_own = |feature: usize| {
            sources.get(2 * feature..2 * feature + 2).is_some_and(|of| of.contains(&sources[2 * target]))
        };
        let others: Vec<usize> = candidates.iter().copied().filter(|&feature| !is_own(feature)).collect();
        let Some(solution) = closest_fit(&design, target, &others, (most_terms + 1).min(rows * 2 / 3)) else {
            continue;
        };
        let fit = in_own_units(&design, target, &solution);
        if fit.is_exact {
            candidates.retain(|&feature| feature != target);
        }
        fits.push(fit);
    }
    fits
}

fn closest_fit(design: &Design, target: usize, candidates: &[usize], most: usize) -> Option<Solution> {
    let mut dropped = Vec::new();
    let mut solution = Problem { design, target, dropped: &dropped }.solve(candidates, most, PATIENCE);
    for _ in 0..MOST_ROUNDS {
        if solution.residual <= NEGLIGIBLE * solution.total || solution.residual > PROMISING * solution.total {
            break;
        }
        let outlying = outlying_rows(design, target, &solution);
        if outlying == dropped {
            break;
        }
        dropped = outlying;
        solution = Problem { design, target, dropped: &dropped }.solve(candidates, most, PATIENCE);
    }
    let is_close = |fit: &Solution| fit.terms.len() > 1 && fit.residual <= CLOSE * fit.total;
    while is_close(&solution) {
        let Some(idle) = idlest_term(&solution) else { return Some(solution) };
        solution.terms.remove(idle);
        solution = Problem { design, target, dropped: &dropped }.solve(&solution.terms, usize::MAX, usize::MAX);
    }
    None
}

fn outlying_rows(design: &Design, target: usize, solution: &Solution) -> Vec<usize> {
    let mut residuals = design.columns[target].clone();
    for (&term, &weight) in solution.terms.iter().zip(&solution.weights) {
        subtract_multiple(&mut residuals, weight, &design.columns[term]);
    }
    let size = |share| quantile(residuals.iter().map(|residual| residual.abs()), share);
    let fence = (OUTLYING * size(0.5)).max(size(1.0 - MOST_DROPPED));
    (0..residuals.len()).filter(|&row| residuals[row].abs() > fence).collect()
}

fn idlest_term(solution: &Solution) -> Option<usize> {
    let mut least = (NEEDED_GAIN * solution.residual / solution.degrees).max(NEGLIGIBLE * solution.total);
    let mut idlest = None;
    for term in 1..solution.terms.len() {
        let gain = solution.weights[term] * solution.weights[term] / solution.variances[term];
        if gain < least {
            (least, idlest) = (gain, Some(term));
        }
    }
    idlest
}

fn in_own_units(design: &Design, target: usize, solution: &Solution) -> SparseFit {
    let Solution { terms, weights, variances, total, residual, degrees } = solution;
    let noise = residual.max(NEGLIGIBLE * total) / degrees;
    let scale = design.scales[target];
    let mut fit = SparseFit {
        target,
        inputs: terms[1..].to_vec(),
        weights: Vec::new(),
        errors: Vec::new(),
        constant: design.centres[target] + scale * weights[0],
        constant_error: scale * (noise * variances[0]).sqrt(),
        is_exact: *residual <= NEGLIGIBLE * total,
    };
    for (term, &input) in terms.iter().enumerate().skip(1) {
        let ratio = scale / design.scales[input];
        let (weight, error) = (ratio * weights[term], ratio * (noise * variances[term]).sqrt());
        fit.weights.push(weight);
        fit.errors.push(error);
        fit.constant -= weight * design.centres[input];
        fit.constant_error += error * design.centres[input].abs();
    }
    fit
}
