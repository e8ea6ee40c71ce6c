//! The measures that need no ranks, on every row of the table.

use tabsight_column::{Codes, NumberColumn};

use super::moments::correlation;

/// A column of numbers, or of codes from 1 to `levels`.
pub struct Side {
    pub numbers: Option<NumberColumn>,
    pub codes: Option<Codes>,
    pub levels: usize,
}

impl Side {
    #[inline(never)]
    fn floats(&self) -> Vec<f64> {
        self.numbers.as_ref().map(NumberColumn::floats).unwrap_or_default()
    }

    #[inline(never)]
    fn codes(&self) -> Option<Vec<u32>> {
        self.codes.as_ref().map(Codes::to_u32)
    }
}

pub struct RecountRequest {
    pub sides: Vec<Side>,
    /// Positions in `sides`, two for each pair. Where only one has codes, it is the first.
    pub pairs: Vec<u32>,
}

#[derive(Default)]
pub struct Recount {
    /// Those where both sides are present and finite.
    pub rows: usize,
    /// Pearson's r of two columns of numbers, eta of codes and numbers, and Cramér's V of two columns of codes.
    pub value: f64,
    /// The rows of each code for eta. For V, those of each pair of codes, by the first and then the second.
    pub counts: Vec<u32>,
    /// For eta, each code's mean.
    pub means: Vec<f64>,
}

pub fn recount_pairs(RecountRequest { sides, pairs }: RecountRequest) -> Vec<Recount> {
    let recount = |pair: &[u32]| {
        let (a, b) = (&sides[pair[0] as usize], &sides[pair[1] as usize]);
        match (a.codes(), b.codes()) {
            (Some(first), Some(second)) => cramers_v(&first, a.levels, &second, b.levels),
            (Some(groups), None) => eta(&groups, a.levels, &b.floats()),
            _ => pearson(&a.floats(), &b.floats()),
        }
    };
    pairs.chunks_exact(2).map(recount).collect()
}

/// Sums are taken from the first row's values, so that a large level costs no precision.
fn pearson(xs: &[f64], ys: &[f64]) -> Recount {
    let present = || xs.iter().zip(ys).filter(|(x, y)| x.is_finite() && y.is_finite());
    let (&x_origin, &y_origin) = present().next().unwrap_or((&0.0, &0.0));
    let [mut rows, mut sum_x, mut sum_y, mut xx, mut yy, mut xy] = [0.0; 6];
    for (x, y) in present() {
        let (x, y) = (x - x_origin, y - y_origin);
        (rows, sum_x, sum_y) = (rows + 1.0, sum_x + x, sum_y + y);
        (xx, yy, xy) = (xx + x * x, yy + y * y, xy + x * y);
    }
    let value = correlation(xy - sum_x * sum_y / rows, xx - sum_x * sum_x / rows, yy - sum_y * sum_y / rows);
    Recount { rows: rows as usize, value, ..Recount::default() }
}

fn eta(codes: &[u32], levels: usize, values: &[f64]) -> Recount {
    let (mut counts, mut means) = (vec![0u32; levels], vec![0.0; levels]);
    let (mut origin, mut squares) = (None, 0.0);
    for (&code, &value) in codes.iter().zip(values).filter(|&(&code, value)| code != 0 && value.is_finite()) {
        let offset = value - *origin.get_or_insert(value);
        counts[code as usize - 1] += 1;
        means[code as usize - 1] += offset;
        squares += offset * offset;
    }
    let [mut rows, mut total, mut between] = [0.0; 3];
    for (mean, &count) in means.iter_mut().zip(&counts) {
        let (sum, offset) = (*mean, *mean / f64::from(count.max(1)));
        (rows, total, between) = (rows + f64::from(count), total + sum, between + offset * sum);
        *mean = origin.unwrap_or(0.0) + offset;
    }
    let between = between - total * total / rows;
    let value = (between / (squares - total * total / rows)).clamp(0.0, 1.0).sqrt();
    Recount { rows: rows as usize, value, means, counts }
}

fn cramers_v(first: &[u32], first_levels: usize, second: &[u32], second_levels: usize) -> Recount {
    let mut counts = vec![0u32; first_levels * second_levels];
    let (mut by_first, mut by_second) = (vec![0u32; first_levels], vec![0u32; second_levels]);
    let (mut rows, mut firsts_met, mut seconds_met) = (0, 0u32, 0u32);
    for (&a, &b) in first.iter().zip(second).filter(|&(&a, &b)| a != 0 && b != 0) {
        let (a, b) = (a as usize - 1, b as usize - 1);
        firsts_met += u32::from(by_first[a] == 0);
        seconds_met += u32::from(by_second[b] == 0);
        counts[a * second_levels + b] += 1;
        by_first[a] += 1;
        by_second[b] += 1;
        rows += 1;
    }
    let mut shares = 0.0;
    for (cell, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let totals = f64::from(by_first[cell / second_levels]) * f64::from(by_second[cell % second_levels]);
        shares += f64::from(count) * f64::from(count) / totals;
    }
    let value = ((shares - 1.0) / (f64::from(firsts_met.min(seconds_met)) - 1.0)).clamp(0.0, 1.0).sqrt();
    Recount { rows, value, counts, means: Vec::new() }
}
