//! A sample of whole groups. Repeats thin out in step with its size, where in a sample of rows they thin out with the
//! square of it, and vanish if the table is sorted.

use crate::cells::{Cells, Labels};
use crate::ties::row_hashes;

pub struct SliceRequest {
    pub column: Cells,
    /// Of the column's distinct values.
    pub share: f64,
    pub limit: usize,
}

/// The first `limit` rows that hold one of a fixed, scattered share of the values.
pub fn slice_by_value(SliceRequest { column, share, limit }: SliceRequest) -> Vec<u32> {
    let columns = [Labels::from(column)];
    let highest = (share * f64::from(u32::MAX)) as u32;
    let chosen = (0..).zip(row_hashes(&columns)).filter(|&(row, hash)| hash <= highest && columns[0].is_present(row));
    chosen.map(|(row, _)| row).take(limit).collect()
}
