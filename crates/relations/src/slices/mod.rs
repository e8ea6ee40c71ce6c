//! One search for every kind that asks "in which rows is this unusual?".
//!
//! A slice is the rows that meet a few conditions, each a level or a threshold. The response runs from 0 to 1: whether
//! a row has one level of the target, or the target's rank. A beam search on histograms picks the conditions, and then
//! each threshold moves from its bin's edge to the best exact value.

mod condition;
mod confirm;
mod search;

pub use condition::{Condition, Relation};
pub use confirm::{Part, Slice, Tested};

use crate::bins::bin_all;
use crate::grid::{Grid, Tally};
use crate::rows::{all_rows, held_out, rows_where};
use crate::variable::{Ranked, Variable, rank_all};
use condition::Half;
use search::Search;

/// A response of 1, as the whole number that a `Tally` holds.
const ONE: f64 = (1 << 16) as f64;

pub struct SliceRequest {
    pub variables: Vec<Variable>,
    pub tasks: Vec<SliceTask>,
    pub most_conditions: usize,
    /// Of the rows that are searched.
    pub fewest_rows: usize,
    /// Searches one half of the rows, and measures what it finds on the other. Otherwise both use them all.
    pub holds_out: bool,
}

pub struct SliceTask {
    pub target: usize,
    /// From 1 to 255 positions in `variables`.
    pub features: Vec<u32>,
    pub questions: Vec<Question>,
}

pub struct Question {
    /// The target's code that makes the response 1. At 0 the response is the target's rank.
    pub level: u16,
    /// 1 looks for a high response, and -1 for a low one.
    pub sign: f64,
    /// Asks for the slices whose responses pass this by the most in all, and not for the least likely by chance.
    pub bar: Option<f64>,
}

/// For each task, the slices that answer its questions.
pub fn find_slices(request: SliceRequest) -> Vec<Vec<Slice>> {
    let SliceRequest { variables, tasks, most_conditions, fewest_rows, holds_out } = request;
    let ranked = rank_all(variables);
    let binned = bin_all(&ranked);
    let sampled = ranked.first().map_or(0, |variable| variable.codes.len());
    let fold = |fold: usize| if holds_out { held_out(&all_rows(sampled), 0, fold, 2) } else { all_rows(sampled) };
    let folds = [fold(0), fold(1)];
    let run = |task: &SliceTask| {
        let (target, grid) = (&ranked[task.target], Grid::new(&binned, &task.features));
        let half = |fold: usize| Half::new(target.present_among(&folds[fold]), sampled);
        let (searched, confirming) = (half(0), half(1));
        let counts = grid.histogram(&searched.rows, &vec![Tally::new(1, 0); sampled]);
        let features: Vec<_> = task.features.iter().map(|&position| &ranked[position as usize]).collect();
        let mut slices = Vec::new();
        let (mut responses, mut whole) = (Vec::new(), Vec::new());
        for (number, question) in task.questions.iter().enumerate() {
            if number == 0 || question.level != task.questions[number - 1].level {
                responses = responses_of(target, question.level);
                whole = histogram_of(&grid, &searched.rows, &responses, &counts);
            }
            let search = Search::new(&grid, &features, &responses, &searched, question, fewest_rows);
            for conditions in search.run(&whole, most_conditions) {
                slices.push(confirm::measure(number, &conditions, &features, &responses, &confirming));
            }
        }
        slices
    };
    tasks.iter().map(run).collect()
}

#[inline(never)]
fn responses_of(target: &Ranked, level: u16) -> Vec<Tally> {
    match level {
        0 => target.quantiles().iter().map(|rank| Tally::new(1, (rank * ONE) as i32)).collect(),
        _ => target.codes.iter().map(|&code| Tally::new(1, i32::from(code == level) * ONE as i32)).collect(),
    }
}

/// A level's response is mostly 0, so only its own rows are visited. `counts` is the histogram of all with no response.
#[inline(never)]
fn histogram_of(grid: &Grid, rows: &[u16], responses: &[Tally], counts: &[Tally]) -> Vec<Tally> {
    let mut histogram = grid.histogram(&rows_where(rows, |row| responses[row].sum() != 0.0), responses);
    for (tally, count) in histogram.iter_mut().zip(counts) {
        *tally = tally.plus(Tally::new((count.rows() - tally.rows()) as u16, 0));
    }
    histogram
}
