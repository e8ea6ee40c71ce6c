//! Scores every pair in a block of columns, and keeps each column's strongest partners.
//!
//! Pairs of numbers go through SIMD, and agree with the exact scores to about three decimals. Where a side has missing
//! rows the ranks are not taken afresh, so Spearman and xi are estimates there.

use super::score::score;
use super::shortlists::{Partners, Shortlists};
use super::tiles::{is_numbers, screen_numbers};
use crate::variable::{Variable, rank_all};

pub struct ScreenRequest {
    pub variables: Vec<Variable>,
    /// Pairs each variable before this position with each from it on. At 0 it pairs them all.
    pub split: usize,
    /// How many partners to keep.
    pub keep: usize,
    /// A pair that shares fewer rows is not scored.
    pub fewest_rows: usize,
}

pub fn screen_pairs(ScreenRequest { variables, split, keep, fewest_rows }: ScreenRequest) -> Partners {
    let ranked = rank_all(variables);
    let count = ranked.len();
    let mut lists = Shortlists::new(count, keep);
    screen_numbers(&ranked, split, fewest_rows, &mut lists);
    for grouped in (0..count).filter(|&position| !is_numbers(&ranked[position])) {
        for other in 0..count {
            let is_in_block = split == 0 || (grouped < split) != (other < split);
            if is_in_block && (other > grouped || is_numbers(&ranked[other])) {
                let score = score(&ranked[grouped.min(other)], &ranked[grouped.max(other)], false);
                if score.rows >= fewest_rows && score.levels_a > 1 && score.levels_b > 1 {
                    lists.offer(grouped, other, (score.measure, score.value));
                }
            }
        }
    }
    lists.partners()
}
