//! The best way to cut some rows in two, from their histogram.

use crate::grid::{Grid, Tally};

#[derive(Clone, Copy)]
enum Cut {
    /// The bins from 1 to this one, and the missing rows or not.
    UpTo(usize, bool),
    Level(usize),
    /// The levels whose mean is above the node's: near the best subset, with no sort.
    AboveMean,
}

pub(super) struct Split {
    pub feature: usize,
    /// The squared error that it removes, less what choosing among many levels removes by chance.
    pub gain: f64,
    pub goes_left: [bool; 256],
}

/// Splitting levels of pure noise by their means removes 2/π of a row's variance for each level.
const CHANCE_GAIN_PER_LEVEL: f64 = 0.7;

pub(super) struct Splitter<'a> {
    pub grid: &'a Grid<'a>,
    pub fewest_leaf_rows: f64,
    /// Of one row's residual.
    pub variance: f64,
}

impl Splitter<'_> {
    /// The best split that gains more than `floor`. The earlier feature wins a tie.
    pub fn best(&self, histogram: &[Tally], floor: f64) -> Option<Split> {
        let total = Tally::total(self.grid.bins_of(histogram, 0));
        let (rows, mean) = (total.rows(), total.sum() / total.rows());
        let is_above = |bin: &Tally| bin.sum() > mean * bin.rows();
        let (mut most, mut best) = (floor, None);
        for (feature, binned) in self.grid.features.iter().enumerate() {
            let bins = self.grid.bins_of(histogram, feature);
            let mut consider = |left: Tally, cut: Cut, by_chance: f64| {
                let (excess, right_rows) = (left.sum() - mean * left.rows(), rows - left.rows());
                let (spread, balance) = (excess * excess * rows, left.rows() * right_rows);
                let is_better = spread > (most + by_chance) * balance;
                if is_better && left.rows() >= self.fewest_leaf_rows && right_rows >= self.fewest_leaf_rows {
                    (most, best) = (spread / balance - by_chance, Some((feature, cut)));
                }
            };
            let mut left = Tally::default();
            if binned.grouped {
                let mut levels = 0.0;
                for (bin, &tally) in bins.iter().enumerate().filter(|(_, tally)| tally.rows() > 0.0) {
                    consider(tally, Cut::Level(bin), 0.0);
                    left = if is_above(&tally) { left.plus(tally) } else { left };
                    levels += 1.0;
                }
                consider(left, Cut::AboveMean, (levels - 1.0) * CHANCE_GAIN_PER_LEVEL * self.variance);
            } else {
                for (bin, &tally) in bins.iter().enumerate().skip(1) {
                    left = left.plus(tally);
                    consider(left, Cut::UpTo(bin, false), 0.0);
                    if bins[0].rows() > 0.0 {
                        consider(left.plus(bins[0]), Cut::UpTo(bin, true), 0.0);
                    }
                }
            }
        }
        let (feature, cut) = best?;
        let mut goes_left = [false; 256];
        for (bin, tally) in self.grid.bins_of(histogram, feature).iter().enumerate() {
            goes_left[bin] = match cut {
                Cut::UpTo(_, with_missing) if bin == 0 => with_missing,
                Cut::UpTo(last, _) => bin <= last,
                Cut::Level(level) => bin == level,
                Cut::AboveMean => is_above(tally),
            };
        }
        Some(Split { feature, gain: most, goes_left })
    }
}
