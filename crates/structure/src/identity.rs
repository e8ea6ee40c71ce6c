//! Recounts `target = (sum of terms) / (sum of divisor terms)`.

use std::ops::Range;

use crate::{Operand, Tally};

/// `weight` times the product of some columns, or a constant where there are none.
#[derive(Clone, Debug)]
pub struct Term {
    pub weight: f64,
    pub factors: Vec<usize>,
    /// Reads the factors from the row before.
    pub previous: bool,
}

#[derive(Clone, Debug)]
pub struct Identity {
    pub target: usize,
    pub terms: Vec<Term>,
    /// Empty where nothing is divided.
    pub divisor: Vec<Term>,
    pub tolerance: f64,
    /// A share of the sum of the terms' magnitudes, which is what floating-point error follows.
    pub relative_tolerance: f64,
}

pub struct IdentityRequest {
    pub columns: Vec<Operand>,
    pub identities: Vec<Identity>,
    /// Counting stops soon after this many exceptions.
    pub allowed: usize,
    pub limit: usize,
}

const BLOCK_ROWS: usize = 256;

type Block = [f64; BLOCK_ROWS];

/// A row is tested where the target and the formula are both finite.
pub fn count_identities(IdentityRequest { columns, identities, allowed, limit }: IdentityRequest) -> Vec<Tally> {
    let columns: Vec<Vec<f64>> = columns.into_iter().map(|operand| operand.floats()).collect();
    identities.iter().map(|identity| count(identity, &columns, allowed, limit)).collect()
}

fn count(identity: &Identity, columns: &[Vec<f64>], allowed: usize, limit: usize) -> Tally {
    let target = &columns[identity.target];
    let first_row = usize::from(identity.terms.iter().chain(&identity.divisor).any(|term| term.previous));
    let mut tally = Tally::default();
    for start in (first_row..target.len()).step_by(BLOCK_ROWS) {
        let rows = start..target.len().min(start + BLOCK_ROWS);
        let (mut values, mut magnitudes) = sum(&identity.terms, columns, &rows);
        if !identity.divisor.is_empty() {
            let (divisors, _) = sum(&identity.divisor, columns, &rows);
            for ((value, magnitude), divisor) in values.iter_mut().zip(&mut magnitudes).zip(divisors) {
                *value /= divisor;
                *magnitude /= divisor.abs();
            }
        }
        for ((row, value), magnitude) in rows.zip(values).zip(magnitudes) {
            let error = (target[row] - value).abs();
            if error.is_finite() {
                tally.rows += 1;
                if error > identity.tolerance + identity.relative_tolerance * magnitude {
                    tally.add_exception(row, limit);
                }
            }
        }
        if tally.exceptions > allowed {
            break;
        }
    }
    tally
}

/// The sum of the terms, and of their magnitudes.
#[inline(never)]
fn sum(terms: &[Term], columns: &[Vec<f64>], rows: &Range<usize>) -> (Block, Block) {
    let (mut sums, mut magnitudes) = ([0.0; BLOCK_ROWS], [0.0; BLOCK_ROWS]);
    for term in terms {
        let lag = usize::from(term.previous);
        let mut products = [term.weight; BLOCK_ROWS];
        for &factor in &term.factors {
            let values = &columns[factor][rows.start - lag..rows.end - lag];
            products.iter_mut().zip(values).for_each(|(product, value)| *product *= value);
        }
        for ((sum, magnitude), product) in sums.iter_mut().zip(&mut magnitudes).zip(&products) {
            *sum += product;
            *magnitude += product.abs();
        }
    }
    (sums, magnitudes)
}
