//! Recounts `low <= high`.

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
    let columns: Vec<Vec<f64>> = columns.into_iter().map(Operand::into_floats).collect();
    let count = |(pair, ends): (usize, &[u16])| {
        let mut count = OrderingCount { pair, tally: Tally::default(), equal: 0, zeros: 0 };
        for (row, (&low, &high)) in columns[ends[0] as usize].iter().zip(&columns[ends[1] as usize]).enumerate() {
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
    };
    pairs.chunks(2).enumerate().filter_map(count).collect()
}
