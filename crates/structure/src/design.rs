//! A few rows of some features, conditioned for least squares. Each feature is centred and scaled, and each row with a
//! far value is scaled down as a whole: that keeps every linear identity true and stops the row from ruling a fit.

use std::cell::OnceCell;

use tabsight_column::{float_key, key_float};

/// No standardised value is left larger than this.
const LARGEST_VALUE: f64 = 3.0;

pub(crate) struct Design {
    /// The features, and last the constant.
    pub columns: Vec<Vec<f64>>,
    pub centres: Vec<f64>,
    pub scales: Vec<f64>,
    /// Rows of the Gram matrix. Most of those of product features are never needed.
    products: Vec<OnceCell<Vec<f64>>>,
    squares: Vec<f64>,
}

pub(crate) fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut keys: Vec<u64> = values.map(float_key).collect();
    let position = ((keys.len() - 1) as f64 * share) as usize;
    key_float(*keys.select_nth_unstable(position).1)
}

/// Four running sums in a fixed order, which vectorise and give the same bits everywhere.
#[inline(never)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    a_rest.iter().zip(b_rest).fold(sums.iter().sum(), |sum, (a, b)| sum + a * b)
}

#[inline(never)]
pub(crate) fn subtract_multiple(values: &mut [f64], multiple: f64, of: &[f64]) {
    values.iter_mut().zip(of).for_each(|(value, other)| *value -= multiple * other);
}

impl Design {
    pub fn new(values: &[f64], rows: usize) -> Self {
        let (mut columns, mut centres, mut scales) = (Vec::new(), Vec::new(), Vec::new());
        let mut weights = vec![1.0f64; rows];
        for feature in values.chunks(rows) {
            let centre = quantile(feature.iter().copied(), 0.5);
            let spread = |share| quantile(feature.iter().map(|value| (value - centre).abs()), share);
            let scale = [0.8, 1.0].into_iter().map(spread).find(|&scale| scale > 0.0).unwrap_or(1.0);
            let column: Vec<f64> = feature.iter().map(|value| (value - centre) / scale).collect();
            weights
                .iter_mut()
                .zip(&column)
                .for_each(|(weight, value)| *weight = weight.min(LARGEST_VALUE / value.abs()));
            columns.push(column);
            centres.push(centre);
            scales.push(scale);
        }
        for column in &mut columns {
            column.iter_mut().zip(&weights).for_each(|(value, weight)| *value *= weight);
        }
        columns.push(weights);
        let squares = columns.iter().map(|column| dot(column, column)).collect();
        Self { products: vec![OnceCell::new(); columns.len()], squares, columns, centres, scales }
    }

    pub fn rows(&self) -> usize {
        self.columns[0].len()
    }

    pub fn constant(&self) -> usize {
        self.columns.len() - 1
    }

    /// The dot products of one feature with others, without the dropped rows.
    pub fn products(&self, feature: usize, others: &[usize], dropped: &[usize]) -> Vec<f64> {
        let column = &self.columns[feature];
        let all = self.products[feature].get_or_init(|| {
            let known = |other: usize| self.products[other].get().map(|products| products[feature]);
            (0..self.columns.len())
                .map(|other| known(other).unwrap_or_else(|| dot(column, &self.columns[other])))
                .collect()
        });
        others.iter().map(|&other| all[other] - self.partial_product(feature, other, dropped)).collect()
    }

    pub fn square(&self, feature: usize, dropped: &[usize]) -> f64 {
        self.squares[feature] - self.partial_product(feature, feature, dropped)
    }

    fn partial_product(&self, a: usize, b: usize, rows: &[usize]) -> f64 {
        rows.iter().map(|&row| self.columns[a][row] * self.columns[b][row]).sum()
    }
}
