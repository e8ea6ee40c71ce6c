//! A slice, measured against the rows that miss just one of its conditions.

use super::ONE;
use super::condition::{Condition, Half, Relation, from_inside_out};
use crate::grid::Tally;
use crate::variable::Ranked;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub rows: f64,
    /// Of their responses.
    pub sum: f64,
}

impl From<Tally> for Part {
    fn from(tally: Tally) -> Self {
        Self { rows: tally.rows(), sum: tally.sum() / ONE }
    }
}

pub struct Tested {
    pub condition: Condition,
    /// The rows that meet the other conditions and, though they have this one's feature, not this one.
    pub rest: Part,
    /// Those of them just past a threshold: they show whether the response drops there or fades. For a level, all.
    pub fringe: Part,
}

pub struct Slice {
    /// A position in the task's questions.
    pub question: usize,
    pub inside: Part,
    pub tests: Vec<Tested>,
}

/// The fringe is this part of the smaller side of the threshold, and at least the fewest rows.
const FRINGE_PARTS: usize = 16;
const FEWEST_FRINGE_ROWS: usize = 14;

#[inline(never)]
pub(super) fn measure(
    question: usize,
    conditions: &[Condition],
    features: &[&Ranked],
    responses: &[Tally],
    half: &Half,
) -> Slice {
    let kept = half.meeting(conditions, features);
    let inside = Tally::of_rows(responses, &kept);
    let mut tests = Vec::new();
    for (position, &condition) in conditions.iter().enumerate() {
        let rows = half.meeting_others(conditions, position, features);
        let rest = Tally::of_rows(responses, &rows).minus(inside);
        let mut fringe = rest;
        if condition.relation != Relation::Is {
            let outside = &from_inside_out(condition, features, &rows)[kept.len()..];
            let wanted = (kept.len().min(outside.len()) / FRINGE_PARTS).max(FEWEST_FRINGE_ROWS);
            fringe = Tally::of_rows(responses, &outside[..wanted.min(outside.len())]);
        }
        tests.push(Tested { condition, rest: rest.into(), fringe: fringe.into() });
    }
    Slice { question, inside: inside.into(), tests }
}
