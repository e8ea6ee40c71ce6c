//! The screen's SIMD: columns as 16-bit integers, eight to a vector. Integer sums are exact in any order.

use wide::{i16x8, i32x4, u16x8};

use super::moments::{correlation, dot};
use crate::variable::Ranked;

/// Every column is scaled to this length, so that no value overflows 16 bits and no sum of products 32.
const LENGTH: f64 = 32_000.0;

/// Adding this leaves a small number's nearest integer in the low bits, with no branch or call.
const ROUNDER: f64 = (3u64 << 51) as f64;

fn pack(numbers: &[i16]) -> Vec<i16x8> {
    let mut vectors = vec![i16x8::ZERO; numbers.len().div_ceil(8)];
    wide::bytemuck::cast_slice_mut(&mut vectors)[..numbers.len()].copy_from_slice(numbers);
    vectors
}

#[inline]
fn products(a: &[i16x8], b: &[i16x8]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sum = a_rest.iter().zip(b_rest).fold(i32x4::ZERO, |sum, (a, b)| sum + a.dot(*b));
    for (a, b) in a.iter().zip(b) {
        sum += a[0].dot(b[0]) + a[1].dot(b[1]) + (a[2].dot(b[2]) + a[3].dot(b[3]));
    }
    sum.reduce_add().into()
}

/// 1 where a column is present, and 0 elsewhere.
pub(super) struct Presence(Vec<i16x8>);

impl Presence {
    pub fn of(variable: &Ranked) -> Self {
        Self(pack(&variable.codes.iter().map(|&code| i16::from(code != 0)).collect::<Vec<_>>()))
    }

    pub fn rows_shared_with(&self, other: &Self) -> f64 {
        products(&self.0, &other.0)
    }
}

/// Centred numbers, 0 where missing.
pub(super) struct Packed {
    vectors: Vec<i16x8>,
    /// Rounding leaves the mean near 0 but not on it. This is the sum over the root of the rows.
    offset: f64,
    /// One over the centred length, or 0 for a constant.
    per_length: f64,
}

impl Packed {
    #[inline(never)]
    pub fn new(centred: &[f64], presence: &Presence) -> Self {
        let inverse_root = |squares: f64| if squares > 0.0 { 1.0 / squares.sqrt() } else { 0.0 };
        let scale = LENGTH * inverse_root(dot(centred, centred));
        let rounded: Vec<i16> = centred.iter().map(|number| (number * scale + ROUNDER).to_bits() as i16).collect();
        let vectors = pack(&rounded);
        let (sum, squares) = sums_where(&vectors, presence);
        let offset = sum * inverse_root(centred.len() as f64);
        Self { vectors, offset, per_length: inverse_root(squares - offset * offset) }
    }

    /// Of two complete columns.
    #[inline]
    pub fn correlation(&self, other: &Self) -> f64 {
        (products(&self.vectors, &other.vectors) - self.offset * other.offset) * self.per_length * other.per_length
    }

    /// In the `rows` where both are present.
    #[inline(never)]
    pub fn correlation_where(&self, other: &Self, [own, others]: [&Presence; 2], rows: f64) -> f64 {
        let ((sum_a, squares_a), (sum_b, squares_b)) =
            (sums_where(&self.vectors, others), sums_where(&other.vectors, own));
        let products = rows * products(&self.vectors, &other.vectors) - sum_a * sum_b;
        correlation(products, rows * squares_a - sum_a * sum_a, rows * squares_b - sum_b * sum_b)
    }
}

/// The sum and the sum of squares.
fn sums_where(vectors: &[i16x8], Presence(flags): &Presence) -> (f64, f64) {
    let (mut sum, mut squares) = (i32x4::ZERO, i32x4::ZERO);
    for (&numbers, &flags) in vectors.iter().zip(flags) {
        sum += numbers.dot(flags);
        squares += numbers.dot(numbers * flags);
    }
    (sum.reduce_add().into(), squares.reduce_add().into())
}

/// The columns whose ranks are stored side by side: one cache line a row.
const STRIP: usize = 32;

type StripRow = [u16x8; STRIP / 8];

/// For each of `xs` and each of `ys`, row by row: the sum of the jumps in y's rank between neighbours in x.
pub(super) fn rank_jumps(xs: &[&Ranked], ys: &[&Ranked]) -> Vec<u32> {
    let mut jumps = vec![0; xs.len() * ys.len()];
    for (number, columns) in ys.chunks(STRIP).enumerate() {
        let mut strip = vec![[0u16; STRIP]; columns[0].codes.len()];
        for (lane, y) in columns.iter().enumerate() {
            strip.iter_mut().zip(&y.ranks).for_each(|(ranks, &rank)| ranks[lane] = rank);
        }
        let strip: Vec<StripRow> = strip.into_iter().map(wide::bytemuck::cast).collect();
        let is_complete = columns.iter().all(|y| y.is_complete());
        for (x, jumps) in xs.iter().zip(jumps.chunks_mut(ys.len())) {
            let sums = if is_complete { walk::<true>(&strip, &x.order) } else { walk::<false>(&strip, &x.order) };
            jumps[number * STRIP..][..columns.len()].copy_from_slice(&sums[..columns.len()]);
        }
    }
    jumps
}

fn walk<const COMPLETE: bool>(strip: &[StripRow], order: &[u16]) -> [u32; STRIP] {
    let mut totals = [0; STRIP];
    let Some(&first) = order.first() else { return totals };
    let mut previous = strip[usize::from(first)];
    // No jump reaches the number of rows, so this many fit in 16 bits.
    for rows in order.chunks(usize::from(u16::MAX) / strip.len()) {
        let mut sums = [u16x8::ZERO; STRIP / 8];
        for &row in rows {
            for ((sum, previous), &ranks) in sums.iter_mut().zip(&mut previous).zip(&strip[usize::from(row)]) {
                let mut ranks = ranks;
                if !COMPLETE {
                    // A missing rank is 0. It repeats the one before it, and a lane's first rank is no jump.
                    ranks |= *previous & ranks.simd_eq(u16x8::ZERO);
                    *previous |= ranks & previous.simd_eq(u16x8::ZERO);
                }
                *sum += ranks.max(*previous) - ranks.min(*previous);
                *previous = ranks;
            }
        }
        let sums: [u16; STRIP] = wide::bytemuck::cast(sums);
        totals.iter_mut().zip(sums).for_each(|(total, sum)| *total += u32::from(sum));
    }
    totals
}
