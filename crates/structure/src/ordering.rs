//! Recounts `low <= high`.

use std::cmp::Ordering;

use tabsight_column::NumberColumn;

use crate::{Operand, Tally};

pub struct OrderingRequest {
    pub columns: Vec<Operand>,
    /// Positions in `columns`: a low one, then a high one, for each pair.
    pub pairs: Vec<u16>,
    /// A pair with more exceptions is given up, and left out of the result.
    pub allowed: usize,
    pub limit: usize,
}

#[derive(Debug, PartialEq)]
pub struct OrderingCount {
    pub pair: usize,
    pub tally: Tally,
    pub equal: usize,
    /// The equal rows in which both are 0.
    pub zeros: usize,
}

pub fn count_orderings(OrderingRequest { columns, pairs, allowed, limit }: OrderingRequest) -> Vec<OrderingCount> {
    let (mut floats, mut long) = (Vec::new(), Vec::new());
    for operand in columns {
        let values = operand.floats();
        long.push(operand.outgrows(&values).then_some(operand.numbers));
        floats.push(values);
    }
    let count_pair = |(pair, ends): (usize, &[u16])| {
        let (low, high) = (ends[0] as usize, ends[1] as usize);
        let untied = match (&long[low], &long[high]) {
            (Some(a), Some(b)) if a.domain == b.domain && a.scale == b.scale => {
                Some(untied(&floats[low], &floats[high], a, b))
            }
            _ => None,
        };
        count(pair, untied.as_ref().unwrap_or(&floats[low]), &floats[high], allowed, limit)
    };
    pairs.chunks(2).enumerate().filter_map(count_pair).collect()
}

/// The low floats, each moved off a high one that it equals only for want of digits.
fn untied(lows: &[f64], highs: &[f64], low: &NumberColumn, high: &NumberColumn) -> Vec<f64> {
    let ((low_keys, _), (high_keys, _)) = (low.keys(), high.keys());
    let untie = |row: usize| match low_keys[row].cmp(&high_keys[row]) {
        Ordering::Less if lows[row] == highs[row] => lows[row].next_down(),
        Ordering::Greater if lows[row] == highs[row] => lows[row].next_up(),
        _ => lows[row],
    };
    (0..lows.len()).map(untie).collect()
}

#[inline(never)]
fn count(pair: usize, lows: &[f64], highs: &[f64], allowed: usize, limit: usize) -> Option<OrderingCount> {
    let mut count = OrderingCount { pair, tally: Tally::default(), equal: 0, zeros: 0 };
    for (row, (&low, &high)) in lows.iter().zip(highs).enumerate() {
        count.tally.rows += usize::from(!low.is_nan() & !high.is_nan());
        count.equal += usize::from(low == high);
        count.zeros += usize::from((low == high) & (low == 0.0));
        if low > high {
            count.tally.add_exception(row, limit);
            if count.tally.exceptions > allowed {
                return None;
            }
        }
    }
    Some(count)
}
