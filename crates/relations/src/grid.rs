//! Binned features stored row by row, so that one pass over some rows fills every feature's histogram.

use crate::bins::Binned;

/// A count of rows and the sum of their whole-number responses, packed so that one addition updates both. Sums of
/// integers are exact, so a histogram less a part of it is the histogram of the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally(i64);

const COUNT_BITS: u32 = 16;

impl Tally {
    #[inline]
    pub fn new(rows: u16, sum: i32) -> Self {
        Self((i64::from(sum) << COUNT_BITS) + i64::from(rows))
    }

    #[inline]
    pub fn rows(self) -> f64 {
        f64::from(self.0 as u16)
    }

    #[inline]
    pub fn sum(self) -> f64 {
        (self.0 >> COUNT_BITS) as f64
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(never)]
    pub fn total(tallies: &[Self]) -> Self {
        Self(tallies.iter().map(|tally| tally.0).sum())
    }

    /// Of the rows, where each row has a tally.
    #[inline(never)]
    pub fn of_rows(tallies: &[Self], rows: &[u16]) -> Self {
        Self(rows.iter().map(|&row| tallies[usize::from(row)].0).sum())
    }
}

/// It holds 1 to 255 features.
pub(crate) struct Grid<'a> {
    pub features: Vec<&'a Binned>,
    /// Where each feature's bins start in a histogram, and lastly its length.
    starts: Vec<usize>,
    /// Each row's place in the histogram, for each feature.
    slots: Vec<u16>,
}

impl<'a> Grid<'a> {
    #[inline(never)]
    pub fn new(binned: &'a [Binned], positions: &[u32]) -> Self {
        let features: Vec<&Binned> = positions.iter().map(|&position| &binned[position as usize]).collect();
        let mut starts = vec![0];
        let mut slots = vec![0; features[0].bins.len() * features.len()];
        for (number, feature) in features.iter().enumerate() {
            let start = starts[number];
            let mut place = number;
            for &bin in &feature.bins {
                slots[place] = start as u16 + u16::from(bin);
                place += features.len();
            }
            starts.push(start + feature.first_codes.len());
        }
        Self { features, starts, slots }
    }

    pub fn bin_count(&self) -> usize {
        self.starts[self.features.len()]
    }

    #[inline(never)]
    pub fn histogram(&self, rows: &[u16], tallies: &[Tally]) -> Vec<Tally> {
        let mut histogram = vec![Tally::default(); self.bin_count()];
        let width = self.features.len();
        for &row in rows {
            let tally = tallies[usize::from(row)];
            let (fours, rest) = self.slots[usize::from(row) * width..][..width].as_chunks::<4>();
            // SAFETY: a slot is a feature's start plus one of its bins, so it is under `bin_count`.
            let mut add = |slot: u16| unsafe { histogram.get_unchecked_mut(usize::from(slot)).0 += tally.0 };
            for &[a, b, c, d] in fours {
                add(a);
                add(b);
                add(c);
                add(d);
            }
            for &slot in rest {
                add(slot);
            }
        }
        histogram
    }

    /// One feature's part of a histogram.
    pub fn bins_of<'h>(&self, histogram: &'h [Tally], feature: usize) -> &'h [Tally] {
        &histogram[self.starts[feature]..self.starts[feature + 1]]
    }
}
