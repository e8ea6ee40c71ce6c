mod support;

use fastrand::Rng;
use support::*;
use tabsight_relations::probe::*;
use tabsight_relations::{Variable, is_held_out};

/// The target is the last variable.
fn probe(variables: Vec<Variable>, level: u16, least_gain: f64) -> Fit {
    let target = variables.len() - 1;
    let task = ProbeTask { target, features: (0..target as u32).collect(), levels: vec![level], most_rows: 1 << 15 };
    let patience = Patience { least_gain, goal: 0.0 };
    run_probes(ProbeRequest { variables, tasks: vec![task], patience, predicts_all: true }).remove(0).remove(0)
}

fn explained(fit: &Fit) -> f64 {
    1.0 - fit.error / fit.baseline_error
}

/// Boosting as a textbook has it: floats, every threshold tried on the rows themselves, no histograms.
mod naive {
    fn squares(rows: &[usize], residuals: &[f64]) -> f64 {
        rows.iter().map(|&row| residuals[row]).sum::<f64>().powi(2) / rows.len() as f64
    }

    pub struct Model<'a> {
        /// Whole numbers from 0 to 7.
        pub features: &'a [Vec<f64>],
        pub is_training: Vec<bool>,
        pub residuals: Vec<f64>,
    }

    /// A gain, a feature and a threshold.
    type Split = (f64, usize, f64);

    impl Model<'_> {
        fn training(&self, rows: &[usize]) -> Vec<usize> {
            rows.iter().copied().filter(|&row| self.is_training[row]).collect()
        }

        fn sides(&self, rows: &[usize], feature: usize, threshold: f64) -> (Vec<usize>, Vec<usize>) {
            rows.iter().partition(|&&row| self.features[feature][row] <= threshold)
        }

        fn best_split(&self, rows: &[usize], floor: f64) -> Option<Split> {
            let (rows, mut best) = (self.training(rows), None);
            for feature in 0..self.features.len() {
                for threshold in (0..8).map(f64::from) {
                    let (left, right) = self.sides(&rows, feature, threshold);
                    let gain = squares(&left, &self.residuals) + squares(&right, &self.residuals)
                        - squares(&rows, &self.residuals);
                    if left.len() >= 3 && right.len() >= 3 && gain > best.map_or(floor, |best: Split| best.0) {
                        best = Some((gain, feature, threshold));
                    }
                }
            }
            best
        }

        fn split_in_corner(&self, training: &[usize], feature: usize, floor: f64) -> Option<(usize, Split)> {
            let mut corners = (0..8).map(|threshold| self.sides(training, feature, threshold.into()).0);
            Some((feature, self.best_split(&corners.find(|rows| rows.len() * 4 >= training.len())?, floor)?))
        }

        fn grow(&mut self, rows: &[usize], split: Option<Split>, depth: usize, variance: f64) {
            if let Some((_, feature, threshold)) = split.filter(|_| depth > 0) {
                for side in <[_; 2]>::from(self.sides(rows, feature, threshold)) {
                    self.grow(&side, self.best_split(&side, 5.0 * variance), depth - 1, variance);
                }
            } else {
                let training = self.training(rows);
                let sum: f64 = training.iter().map(|&row| self.residuals[row]).sum();
                rows.iter().for_each(|&row| self.residuals[row] -= 0.4 * sum / (training.len() + 1) as f64);
            }
        }

        pub fn boost(&mut self, least_gain: f64) {
            let rows: Vec<usize> = (0..self.residuals.len()).collect();
            let (training, width) = (self.training(&rows), self.features.len());
            let mean = training.iter().map(|&row| self.residuals[row]).sum::<f64>() / training.len() as f64;
            self.residuals.iter_mut().for_each(|residual| *residual -= mean);
            let error = |residuals: &[f64]| training.iter().map(|&row| residuals[row].powi(2)).sum::<f64>();
            let worthwhile = least_gain * error(&self.residuals);
            let (mut corner, mut searches) = (None, 0);
            for _ in 0..30 {
                let variance = error(&self.residuals) / training.len() as f64;
                let by_chance = |splits: usize| 2.0 * (splits as f64).ln() * variance;
                let mut root = self.best_split(&rows, worthwhile.max(by_chance(9 * width)));
                if root.is_none() && width > 1 {
                    let within = |feature| {
                        self.split_in_corner(&training, feature, (worthwhile / 4.0).max(by_chance(36 * width * width)))
                    };
                    let mut found = corner.and_then(within);
                    if found.is_none() && searches < 3 {
                        searches += 1;
                        found = (0..width).filter_map(within).max_by(|a, b| a.1.0.total_cmp(&b.1.0));
                    }
                    (corner, root) = found.unzip();
                }
                if root.is_none() {
                    break;
                }
                self.grow(&rows, root, 3, variance);
            }
        }
    }
}

#[test]
fn held_out_residuals_match_naive_boosting() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let features: Vec<Vec<f64>> = (0..1 + seed % 3).map(|_| levels(rng, 700, 8)).collect();
        let signal = |row: usize| features.iter().map(|values| values[row]).sum::<f64>() / features.len() as f64;
        let target: Vec<f64> = (0..700).map(|row| f64::from(signal(row) + rng.f64() * 3.0 > 5.0)).collect();
        let variables = features.iter().map(|values| numbers(values)).chain([labels(&target)]).collect();
        let fit = probe(variables, 2, 0.03);
        assert!(explained(&fit) > 0.1);
        for fold in 0..FOLDS {
            let is_training = (0..700).map(|row| !is_held_out(row, fold, FOLDS)).collect();
            let mut model = naive::Model { features: &features, is_training, residuals: target.clone() };
            model.boost(0.03);
            for row in (0..700).filter(|&row| !model.is_training[row]) {
                assert_near(fit.residuals[row].into(), model.residuals[row], 1e-4);
            }
        }
    }
}

fn noise(rng: &mut Rng, rows: usize, columns: usize) -> Vec<Variable> {
    (0..columns).map(|_| numbers(&uniform(rng, rows))).collect()
}

#[test]
fn it_learns_xor_among_noise_and_names_both_drivers() {
    let mut variables = noise(&mut Rng::with_seed(1), 2000, 20);
    let xor = |row: usize| f64::from((variables[4].values[row] > 0.5) != (variables[17].values[row] > 0.5));
    variables.push(labels(&(0..2000).map(xor).collect::<Vec<_>>()));
    let fit = probe(variables, 2, 0.004);
    assert!(explained(&fit) > 0.85);
    assert!(fit.gains[4] + fit.gains[17] > 0.95 * fit.gains.iter().sum::<f64>());
}

#[test]
fn it_learns_a_class_of_one_row_in_a_hundred() {
    let mut variables = noise(&mut Rng::with_seed(2), 8000, 8);
    let rare = |row: usize| f64::from(variables[1].values[row] > 0.98 && variables[2].values[row] > 0.5);
    variables.push(labels(&(0..8000).map(rare).collect::<Vec<_>>()));
    assert!(explained(&probe(variables, 2, 0.004)) > 0.6);
}

#[test]
fn it_learns_from_two_hundred_labels_and_from_missingness() {
    let rng = &mut Rng::with_seed(3);
    let (effects, label, base) = (uniform(rng, 200), levels(rng, 6000, 200), uniform(rng, 6000));
    let gappy = follower(rng, &base, None, 0.3);
    let target: Vec<f64> = (0..6000).map(|row| effects[label[row] as usize] + f64::from(gappy[row].is_nan())).collect();
    assert!(explained(&probe(vec![labels(&label), numbers(&gappy), numbers(&target)], 0, 0.004)) > 0.95);
}

#[test]
fn it_learns_nothing_from_noise_or_from_too_few_rows() {
    for rows in [0, 1, 2, 30, 300, 3000] {
        let rng = &mut Rng::with_seed(4);
        let variables = [vec![labels(&levels(rng, rows, 100))], noise(rng, rows, 10)].concat();
        let fit = probe(variables, 0, 0.004);
        assert!(fit.error >= fit.baseline_error * 0.98 && fit.rows == rows);
    }
}

#[test]
fn far_values_in_the_training_rows_alone_do_not_make_the_rest_predictable() {
    let is_far = |row: usize| row < 12 && !is_held_out(row, 0, FOLDS);
    let y: Vec<f64> = (0..90).map(|row| if is_far(row) { 100.0 } else { (row % 2) as f64 }).collect();
    let x: Vec<f64> = (0..90).map(|row| if is_far(row) { -1.0 } else { row as f64 }).collect();
    let tasks = vec![ProbeTask { target: 1, features: vec![0], levels: vec![0], most_rows: 90 }];
    let fits = run_probes(ProbeRequest {
        variables: vec![numbers(&x), numbers(&y)],
        tasks,
        patience: Patience { least_gain: 0.0, goal: 0.0 },
        predicts_all: false,
    });
    assert!(explained(&fits[0][0]) < 0.1);
}
