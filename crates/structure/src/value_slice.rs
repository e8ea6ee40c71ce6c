//! A sample of whole groups. Repeats thin out in step with its size, where in a sample of rows they thin out with the
//! square of it, and vanish if the table is sorted.

use crate::cells::{BLOCK_ROWS, Cells, Labels};

pub struct SliceRequest {
    pub column: Cells,
    /// Of the column's distinct values.
    pub share: f64,
    /// Rows whose values are taken as well.
    pub like: Vec<u32>,
    pub limit: usize,
}

/// The first `limit` rows that hold one of a fixed, scattered share of the values.
pub fn slice_by_value(SliceRequest { column, share, like, limit }: SliceRequest) -> Vec<u32> {
    let labels = Labels::from(column);
    let highest = (share * u64::MAX as f64) as u64;
    let wanted: Vec<u64> = like.iter().map(|&row| labels.get(row)).collect();
    let mut rows = Vec::new();
    for start in (0..labels.len()).step_by(BLOCK_ROWS) {
        let hashes = &mut [1; BLOCK_ROWS][..BLOCK_ROWS.min(labels.len() - start)];
        if rows.len() == limit {
            break;
        }
        labels.hash_into(start, hashes);
        for (row, &hash) in (start as u32..).zip(hashes.iter()) {
            let is_taken = hash <= highest || (!wanted.is_empty() && wanted.contains(&labels.get(row)));
            if is_taken && labels.is_present(row) && rows.len() < limit {
                rows.push(row);
            }
        }
    }
    rows
}
