//! A small gradient-boosted model that asks how well other columns explain one.
//!
//! The loss is squared error: on a measure clipped at its 1st and 99th percentiles, or on whether a row has one level.
//! Boosting stops when no split beats chance on the training rows, so the held-out rows steer nothing.

mod boost;
mod split;

use crate::bins::bin_all;
use crate::grid::Grid;
use crate::rows::{all_rows, held_out, is_held_out, sum_of};
use crate::variable::{Ranked, Variable, rank_all};

pub const FOLDS: usize = 3;

pub struct ProbeRequest {
    pub variables: Vec<Variable>,
    pub tasks: Vec<ProbeTask>,
    pub patience: Patience,
    /// Fits once for each fold, so that every row gets a prediction from a model that never saw it.
    pub predicts_all: bool,
}

/// When boosting stops. Both are shares of the variance.
#[derive(Clone, Copy)]
pub struct Patience {
    /// What a round's first split must explain.
    pub least_gain: f64,
    /// A model that will not come to explain this much is given up.
    pub goal: f64,
}

pub struct ProbeTask {
    pub target: usize,
    /// From 1 to 255 positions in `variables`.
    pub features: Vec<u32>,
    /// The target's codes to fit, one at a time. 0 fits its values.
    pub levels: Vec<u16>,
    /// Takes an even spread of the rows where there are more.
    pub most_rows: usize,
}

#[derive(Default)]
pub struct Fit {
    /// The held-out rows, and their squared errors by the model and by their own mean. The training rows' mean would be too
    /// easy to beat where a few far values have moved it.
    pub rows: usize,
    pub error: f64,
    pub baseline_error: f64,
    /// The sum of the squares of the baseline's squared errors: large where a few rows hold most of them.
    pub baseline_fourths: f64,
    /// For each feature, the squared error that its splits removed in training.
    pub gains: Vec<f64>,
    /// With `predicts_all`: each row's response less its prediction, NaN where the target is missing. A measure's are
    /// shares of its largest absolute value.
    pub residuals: Vec<f32>,
}

/// For each task, a fit for each of its levels.
pub fn run_probes(ProbeRequest { variables, tasks, patience, predicts_all }: ProbeRequest) -> Vec<Vec<Fit>> {
    let ranked = rank_all(variables);
    let binned = bin_all(&ranked);
    let run = |task: &ProbeTask| {
        let (target, grid) = (&ranked[task.target], Grid::new(&binned, &task.features));
        let rows = spread_rows(target, task.most_rows);
        let folds: Vec<Fold> = (0..if predicts_all { FOLDS } else { 1 }).map(|fold| Fold::new(&rows, fold)).collect();
        task.levels.iter().map(|&level| fit(&grid, &response(target, level), &folds, patience, predicts_all)).collect()
    };
    tasks.iter().map(run).collect()
}

#[inline(never)]
fn spread_rows(target: &Ranked, most: usize) -> Vec<u16> {
    let (rows, parts) = (target.present_among(&all_rows(target.codes.len())), target.order.len().div_ceil(most));
    // With no salt, this choice would be tied to the folds.
    if parts > 1 { held_out(&rows, 1 << 16, 0, parts) } else { rows }
}

struct Fold {
    held: Vec<u16>,
    training: Vec<u16>,
}

impl Fold {
    #[inline(never)]
    fn new(rows: &[u16], fold: usize) -> Self {
        let (held, training) = rows.iter().partition(|&&row| is_held_out(row.into(), fold, FOLDS));
        Self { held, training }
    }
}

fn response(target: &Ranked, level: u16) -> Vec<f64> {
    if level != 0 || target.order.is_empty() {
        return target.codes.iter().map(|&code| f64::from(code == level)).collect();
    }
    let (last, tail) = (target.order.len() - 1, target.order.len() / 100);
    let values = target.values();
    let at = |position: usize| values[usize::from(target.order[position])];
    let (low, high) = if at(tail) < at(last - tail) { (at(tail), at(last - tail)) } else { (-1.0, 1.0) };
    values.iter().map(|value| value.max(low).min(high)).collect()
}

#[inline(never)]
fn fit(grid: &Grid, response: &[f64], folds: &[Fold], patience: Patience, predicts_all: bool) -> Fit {
    let residuals = vec![f32::NAN; if predicts_all { response.len() } else { 0 }];
    let mut fit = Fit { gains: vec![0.0; grid.features.len()], residuals, ..Fit::default() };
    for Fold { held, training } in folds {
        let [mean, held_mean] = [training, held].map(|rows| sum_of(response, rows) / rows.len().max(1) as f64);
        let centred: Vec<f64> = response.iter().map(|value| value - mean).collect();
        let left = boost::residuals(grid, &centred, training, held, patience, &mut fit.gains);
        for (&row, residual) in held.iter().zip(left) {
            fit.rows += 1;
            fit.error += residual * residual;
            let deviation = response[usize::from(row)] - held_mean;
            let square = deviation * deviation;
            fit.baseline_error += square;
            fit.baseline_fourths += square * square;
            if predicts_all {
                fit.residuals[usize::from(row)] = residual as f32;
            }
        }
    }
    fit
}
