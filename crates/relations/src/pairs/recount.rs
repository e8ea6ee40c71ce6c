//! The measures that need no ranks, on every row of the table.

use tabsight_column::{Codes, NumberColumn};

use super::moments::correlation;

/// A column of numbers, or of codes from 1 to `levels`.
pub struct Side {
    pub numbers: Option<NumberColumn>,
    pub codes: Option<Codes>,
    pub levels: usize,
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
    let floats = |side: &Side| side.numbers.as_ref().map(NumberColumn::floats).unwrap_or_default();
    let recount = |pair: &[u32]| {
        let (a, b) = (&sides[pair[0] as usize], &sides[pair[1] as usize]);
        match (&a.codes, &b.codes) {
            (Some(first), Some(second)) => cramers_v(&first.to_u32(), a.levels, &second.to_u32(), b.levels),
            (Some(groups), None) => eta(&groups.to_u32(), a.levels, &floats(b)),
            _ => pearson(&floats(a), &floats(b)),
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
    let present = || codes.iter().zip(values).filter(|&(&code, value)| code != 0 && value.is_finite());
    let origin = present().next().map_or(0.0, |(_, &value)| value);
    let (mut counts, mut sums, mut squares) = (vec![0u32; levels], vec![0.0; levels], 0.0);
    for (&code, value) in present() {
        counts[code as usize - 1] += 1;
        sums[code as usize - 1] += value - origin;
        squares += (value - origin) * (value - origin);
    }
    let (rows, total) = (f64::from(counts.iter().sum::<u32>()), sums.iter().sum::<f64>());
    let offsets = || sums.iter().zip(&counts).map(|(sum, &count)| sum / f64::from(count.max(1)));
    let between = offsets().zip(&sums).map(|(offset, sum)| offset * sum).sum::<f64>() - total * total / rows;
    let value = (between / (squares - total * total / rows)).clamp(0.0, 1.0).sqrt();
    Recount { rows: rows as usize, value, means: offsets().map(|offset| origin + offset).collect(), counts }
}

fn cramers_v(first: &[u32], first_levels: usize, second: &[u32], second_levels: usize) -> Recount {
    let mut counts = vec![0u32; first_levels * second_levels];
    for (&a, &b) in first.iter().zip(second).filter(|&(&a, &b)| a != 0 && b != 0) {
        counts[(a as usize - 1) * second_levels + b as usize - 1] += 1;
    }
    let cells = || {
        let filled = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        filled.map(|(cell, &count)| (cell / second_levels, cell % second_levels, f64::from(count)))
    };
    let (mut by_first, mut by_second) = (vec![0.0; first_levels], vec![0.0; second_levels]);
    for (a, b, count) in cells() {
        by_first[a] += count;
        by_second[b] += count;
    }
    let shares: f64 = cells().map(|(a, b, count)| count * count / (by_first[a] * by_second[b])).sum();
    let filled = |totals: &[f64]| totals.iter().filter(|&&total| total > 0.0).count() as f64;
    let value = ((shares - 1.0) / (filled(&by_first).min(filled(&by_second)) - 1.0)).clamp(0.0, 1.0).sqrt();
    Recount { rows: by_first.iter().sum::<f64>() as usize, value, counts, means: Vec::new() }
}
