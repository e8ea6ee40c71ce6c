//! Columns stored side by side, so that one pass along another column scores it against them all.

use wide::bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{i16x8, i32x4, u16x8};

use super::lanes::{Lanes, Packed};
use crate::variable::Ranked;

/// The most columns in a strip. A row of their ranks is one cache line.
pub(super) const STRIP: usize = 32;

/// Each 32-bit lane holds two rows of one column, which is what a dot product of 16-bit numbers adds up.
pub(super) struct NumberStrip(Vec<[i32x4; STRIP / 4]>);

impl NumberStrip {
    #[inline(never)]
    pub fn new<'a>(columns: &'a [Lanes], numbers_of: fn(&'a Lanes) -> &'a Packed) -> Self {
        let mut strip = vec![[i32x4::ZERO; STRIP / 4]; numbers_of(&columns[0]).row_pairs().len()];
        let rows: &mut [[i32; STRIP]] = cast_slice_mut(&mut strip);
        for (lane, column) in columns.iter().enumerate() {
            rows.iter_mut().zip(numbers_of(column).row_pairs()).for_each(|(row, &pair)| row[lane] = pair);
        }
        Self(strip)
    }

    /// The sum of each column's products with `other`.
    #[inline(never)]
    pub fn products(&self, other: &Packed) -> [i32; STRIP] {
        let mut sums = [i32x4::ZERO; STRIP / 4];
        for (row, &pair) in self.0.iter().zip(other.row_pairs()) {
            let pair: i16x8 = cast(i32x4::splat(pair));
            sums.iter_mut().zip(row).for_each(|(sum, &numbers)| *sum += pair.dot(cast(numbers)));
        }
        cast(sums)
    }
}

pub(super) struct RankStrip {
    rows: Vec<[u16x8; STRIP / 8]>,
    is_complete: bool,
}

impl RankStrip {
    #[inline(never)]
    pub fn new(columns: &[Lanes]) -> Self {
        let mut rows = vec![[u16x8::ZERO; STRIP / 8]; columns[0].variable.codes.len()];
        let ranks: &mut [[u16; STRIP]] = cast_slice_mut(&mut rows);
        for (lane, column) in columns.iter().enumerate() {
            ranks.iter_mut().zip(&column.variable.ranks).for_each(|(row, &rank)| row[lane] = rank);
        }
        Self { rows, is_complete: columns.iter().all(|column| column.is_complete) }
    }

    /// For each column, the sum of the jumps in its rank between rows that are neighbours in `other`.
    #[inline(never)]
    pub fn jumps(&self, other: &Ranked) -> [i32; STRIP] {
        let (Some(&first), Some(&last)) = (other.order.first(), other.order.last()) else { return [0; STRIP] };
        if !self.is_complete {
            return self.walk(&other.order, |previous, ranks| {
                // A missing rank is 0. It repeats the one before it, and a lane's first rank is no jump.
                let ranks = ranks | (previous & ranks.simd_eq(u16x8::ZERO));
                let previous = previous | (ranks & previous.simd_eq(u16x8::ZERO));
                (ranks.max(previous) - ranks.min(previous), ranks)
            });
        }
        // Rises take half the work of jumps, and the falls are the rises less the climb from first to last.
        let rises = self.walk(&other.order, |previous, ranks| (ranks.saturating_sub(previous), ranks));
        let [first, last] = [first, last].map(|row| cast_slice::<_, u16>(&self.rows[usize::from(row)]));
        std::array::from_fn(|lane| 2 * rises[lane] + i32::from(first[lane]) - i32::from(last[lane]))
    }

    /// Sums what `step` makes of each row's ranks and the previous ones. It also gives the ranks to carry on.
    fn walk(&self, order: &[u16], step: impl Fn(u16x8, u16x8) -> (u16x8, u16x8)) -> [i32; STRIP] {
        let mut totals = [0; STRIP];
        let mut previous = self.rows[usize::from(order[0])];
        // No jump reaches the number of rows, so this many fit in 16 bits.
        for rows in order.chunks(usize::from(u16::MAX) / self.rows.len()) {
            let mut sums = [u16x8::ZERO; STRIP / 8];
            for &row in rows {
                for ((sum, previous), &ranks) in sums.iter_mut().zip(&mut previous).zip(&self.rows[usize::from(row)]) {
                    let (jumps, carried) = step(*previous, ranks);
                    (*sum, *previous) = (*sum + jumps, carried);
                }
            }
            let sums: [u16; STRIP] = cast(sums);
            totals.iter_mut().zip(sums).for_each(|(total, sum)| *total += i32::from(sum));
        }
        totals
    }
}
