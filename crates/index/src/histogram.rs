//! Bins with round edges over the body of a column. Far values are counted apart, so that they cannot squash it.

use crate::number_summary::Ranked;

#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    pub edges: Vec<f64>,
    pub counts: Vec<f64>,
    pub below: usize,
    pub above: usize,
}

/// Hours of the day each get a bin.
const MOST_BINS: f64 = 24.0;
/// In interquartile ranges beyond the quartiles. A lognormal keeps 98% of its values inside.
const FAR: f64 = 6.0;

pub fn histogram(ranked: &Ranked, is_whole: bool) -> Histogram {
    let (start, end) = body(ranked);
    let (low, high) = (ranked.values[start], ranked.values[end - 1]);
    let edges = round_edges(low, high, is_whole).unwrap_or_else(|| vec![low, high]);
    let mut cuts: Vec<usize> = edges.iter().map(|&edge| ranked.values.partition_point(|&value| value < edge)).collect();
    let last = cuts.len() - 1;
    (cuts[0], cuts[last]) = (cuts[0].min(start), cuts[last].max(end));
    Histogram {
        counts: cuts.windows(2).map(|pair| (ranked.before(pair[1]) - ranked.before(pair[0])) as f64).collect(),
        below: ranked.before(cuts[0]),
        above: ranked.total() - ranked.before(cuts[last]),
        edges,
    }
}

/// The positions of the distinct values that get bins.
fn body(ranked: &Ranked) -> (usize, usize) {
    let values = ranked.values;
    let quartiles = |count: usize| ((count - 1).div_ceil(4), 3 * (count - 1) / 4);
    let (lower, upper) = quartiles(ranked.total());
    let (mut lower, mut upper) = (ranked.position(lower), ranked.position(upper));
    if lower >= upper {
        // One value fills the middle half, so the distinct values set the scale.
        let (first, third) = quartiles(values.len());
        (lower, upper) = (first.min(upper), third.max(lower));
    }
    let reach = FAR * (values[upper] - values[lower]);
    let start = values.partition_point(|&value| value < values[lower] - reach);
    let end = values.partition_point(|&value| value <= values[upper] + reach);
    let is_worth_cutting =
        reach > 0.0 && 2.0 * (values[end - 1] - values[start]) < values[values.len() - 1] - values[0];
    if is_worth_cutting { (start, end) } else { (0, values.len()) }
}

/// Multiples of 1, 2 or 5 times a power of ten, where floats can tell them apart.
fn round_edges(low: f64, high: f64, is_whole: bool) -> Option<Vec<f64>> {
    let least_width = ((high - low) / MOST_BINS).max(if is_whole { 1.0 } else { 0.0 });
    if !least_width.is_normal() || low == high {
        return None;
    }
    let exponent = libm::floor(libm::log10(least_width));
    let power = (0..exponent.abs() as u32).fold(1.0, |power, _| power * 10.0);
    let scaled = |digits: f64| if exponent < 0.0 { digits / power } else { digits * power };
    let digit = [1.0, 2.0, 5.0].into_iter().find(|&digit| scaled(digit) >= least_width).unwrap_or(10.0);
    let first = (low / scaled(digit)).floor() - 1.0;
    let mut edges: Vec<f64> = (0..MOST_BINS as u32 + 5).map(|bin| scaled((first + f64::from(bin)) * digit)).collect();
    // The largest whole number gets a bin as the others do, and does not share the last one's closed end.
    edges.truncate(1 + edges.iter().position(|&edge| edge > high || (edge == high && !is_whole))?);
    edges.drain(..edges.iter().rposition(|&edge| edge <= low)?);
    edges.windows(2).all(|pair| (pair[1] - pair[0]).is_normal()).then_some(edges)
}
