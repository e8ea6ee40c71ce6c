use super::Patience;
use super::split::{Split, Splitter};
use crate::grid::{Grid, Tally};
use crate::rows::rows_where;

const ROUNDS: usize = 30;
const DEPTH: usize = 3;
/// High, since there are few rounds.
const LEARNING_RATE: f64 = 0.4;
/// A leaf is shrunk as if it had this many more rows with nothing to learn.
const LEAF_PRIOR_ROWS: f64 = 1.0;
/// Responses become integers up to this size.
const RESOLUTION: f64 = (1 << 20) as f64;
/// Below a tree's root, a split must gain this many times a row's variance.
const BRANCH_GAIN: f64 = 5.0;
/// Each search for an interaction costs as much as several trees.
const MOST_INTERACTION_SEARCHES: usize = 3;
/// Gains dwindle, so all later rounds together gain less than this many like the last.
const HOPEFUL_ROUNDS: f64 = 7.0;
/// The share of the rows in a feature's corner.
const CORNER_SHARE: f64 = 0.25;

struct Booster<'a> {
    splitter: Splitter<'a>,
    /// Each row's residual.
    residuals: Vec<Tally>,
    gains: Vec<f64>,
    scratch: Vec<u16>,
}

/// Learns a centred response on the training rows, adds to each feature's gain, and gives the held rows' residuals.
pub(super) fn residuals(
    grid: &Grid,
    response: &[f64],
    training: &[u16],
    held: &[u16],
    patience: Patience,
    gains: &mut [f64],
) -> Vec<f64> {
    let largest = training.iter().chain(held).fold(0.0, |most, &row| response[usize::from(row)].abs().max(most));
    let unit = largest / RESOLUTION;
    let fewest_leaf_rows = (training.len() as f64 / 300.0).clamp(3.0, 8.0);
    let mut booster = Booster {
        splitter: Splitter { grid, fewest_leaf_rows, variance: 0.0 },
        residuals: response.iter().map(|value| Tally::new(1, (value / unit) as i32)).collect(),
        gains: vec![0.0; gains.len()],
        scratch: vec![0; response.len()],
    };
    booster.boost(&mut training.to_vec(), &mut held.to_vec(), patience);
    gains.iter_mut().zip(&booster.gains).for_each(|(total, gain)| *total += gain * unit * unit);
    held.iter().map(|&row| booster.residuals[usize::from(row)].sum() * unit).collect()
}

impl Booster<'_> {
    #[inline(never)]
    fn squared_error(&self, rows: &[u16]) -> f64 {
        rows.iter().map(|&row| self.residuals[usize::from(row)].sum()).map(|residual| residual * residual).sum()
    }

    #[inline(never)]
    fn boost(&mut self, training: &mut [u16], held: &mut [u16], Patience { least_gain, goal }: Patience) {
        let grid = self.splitter.grid;
        let baseline = self.squared_error(training);
        let (worthwhile, mut last_error) = (least_gain * baseline, f64::INFINITY);
        let (mut last_corner, mut searches) = (None, 0);
        for _ in 0..ROUNDS {
            let error = self.squared_error(training);
            let shortfall = error - (1.0 - goal) * baseline;
            // Then only a pure interaction, which gains nothing until it is found, can still reach the goal.
            let is_hopeless = shortfall > HOPEFUL_ROUNDS * (last_error - error);
            last_error = error;
            let variance = error / training.len() as f64;
            self.splitter.variance = variance;
            // The best of n splits of noise gains about 2 ln n times a row's variance.
            let by_chance = |splits: usize| 2.0 * libm::log(splits as f64) * variance;
            let histogram = grid.histogram(training, &self.residuals);
            let mut root = self.splitter.best(&histogram, by_chance(grid.bin_count()).max(worthwhile));
            root = root.filter(|_| !is_hopeless);
            if root.is_none() && grid.features.len() > 1 {
                let needed = worthwhile.max(shortfall / HOPEFUL_ROUNDS);
                let floor = by_chance(grid.bin_count() * grid.features.len() * 4).max(needed * CORNER_SHARE);
                let search = |corners| self.interaction(training, &histogram, corners, floor);
                let mut found = last_corner.and_then(|feature| search(feature..feature + 1));
                if found.is_none() && searches < MOST_INTERACTION_SEARCHES {
                    searches += 1;
                    found = search(0..grid.features.len());
                }
                (last_corner, root) = found.unzip();
            }
            let Some(root) = root else { break };
            self.branch(&root, training, held, histogram, DEPTH);
        }
    }

    /// In a pure interaction such as XOR no first split gains anything. But within a corner of one feature, its lowest
    /// rows or its commonest level, the other's split stands out. Gives that corner's feature and that split.
    #[inline(never)]
    fn interaction(
        &self,
        rows: &[u16],
        histogram: &[Tally],
        corners: std::ops::Range<usize>,
        mut floor: f64,
    ) -> Option<(usize, Split)> {
        let grid = self.splitter.grid;
        let mut best = None;
        for feature in corners {
            let (binned, bins) = (grid.features[feature], grid.bins_of(histogram, feature));
            let (mut first, mut last, mut taken) = (1, 0, 0.0);
            for (bin, tally) in bins.iter().enumerate().skip(1) {
                if binned.grouped && tally.rows() > taken {
                    (first, last, taken) = (bin, bin, tally.rows());
                } else if !binned.grouped && taken < rows.len() as f64 * CORNER_SHARE {
                    (last, taken) = (bin, taken + tally.rows());
                }
            }
            let inside = rows_where(rows, |row| usize::from(binned.bins[row]).wrapping_sub(first) < last + 1 - first);
            if let Some(split) = self.splitter.best(&grid.histogram(&inside, &self.residuals), floor) {
                floor = split.gain;
                best = Some((feature, split));
            }
        }
        best
    }

    fn branch(
        &mut self,
        split: &Split,
        training: &mut [u16],
        held: &mut [u16],
        mut histogram: Vec<Tally>,
        depth: usize,
    ) {
        self.gains[split.feature] += split.gain;
        let mut sides = [self.partition(split, training), self.partition(split, held)];
        if sides[0][0].len() > sides[0][1].len() {
            sides.iter_mut().for_each(|rows| rows.swap(0, 1));
        }
        let [[smaller, larger], [held_smaller, held_larger]] = sides;
        if depth == 1 {
            self.settle(smaller, held_smaller);
            return self.settle(larger, held_larger);
        }
        // Only the smaller side is counted: the larger is what is left.
        let counted = self.splitter.grid.histogram(smaller, &self.residuals);
        histogram.iter_mut().zip(&counted).for_each(|(whole, &part)| *whole = whole.minus(part));
        for (training, held, histogram) in [(smaller, held_smaller, counted), (larger, held_larger, histogram)] {
            match self.splitter.best(&histogram, BRANCH_GAIN * self.splitter.variance) {
                Some(split) => self.branch(&split, training, held, histogram, depth - 1),
                None => self.settle(training, held),
            }
        }
    }

    /// With no branch, since which side a row takes cannot be predicted.
    #[inline(never)]
    fn partition<'r>(&mut self, split: &Split, rows: &'r mut [u16]) -> [&'r mut [u16]; 2] {
        let bins = &self.splitter.grid.features[split.feature].bins;
        let (mut left, mut right) = (0, 0);
        for position in 0..rows.len() {
            let row = rows[position];
            let goes_left = split.goes_left[usize::from(bins[usize::from(row)])];
            (rows[left], self.scratch[right]) = (row, row);
            (left, right) = (left + usize::from(goes_left), right + usize::from(!goes_left));
        }
        rows[left..].copy_from_slice(&self.scratch[..right]);
        rows.split_at_mut(left).into()
    }

    #[inline(never)]
    fn settle(&mut self, training: &[u16], held: &[u16]) {
        let leaf = Tally::of_rows(&self.residuals, training);
        let step = Tally::new(0, (LEARNING_RATE * leaf.sum() / (leaf.rows() + LEAF_PRIOR_ROWS)) as i32);
        for rows in [training, held] {
            for &row in rows {
                self.residuals[usize::from(row)] = self.residuals[usize::from(row)].minus(step);
            }
        }
    }
}
