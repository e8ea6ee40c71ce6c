//! The screen's SIMD: columns as 16-bit integers, eight to a vector. Integer sums are exact in any order.

use wide::{i16x8, i32x4};

use super::moments::{correlation, dot};
use crate::variable::Ranked;

/// Every column is scaled to this length, so that no value overflows 16 bits and no sum of products 32.
const LENGTH: f64 = 32_000.0;

/// Adding this leaves a small number's nearest integer in the low bits, with no branch or call.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[inline(never)]
fn pack(numbers: &[i16]) -> Vec<i16x8> {
    let mut vectors = vec![i16x8::ZERO; numbers.len().div_ceil(8)];
    wide::bytemuck::cast_slice_mut(&mut vectors)[..numbers.len()].copy_from_slice(numbers);
    vectors
}

/// A column of numbers, ready for SIMD.
pub(super) struct Lanes<'a> {
    pub position: usize,
    pub variable: &'a Ranked,
    pub is_complete: bool,
    pub presence: Presence,
    pub values: Packed,
    pub ranks: Packed,
    /// One over the rank jump that chance gives between two neighbours.
    pub per_jump: f64,
}

impl<'a> Lanes<'a> {
    #[inline(never)]
    pub fn new(position: usize, variable: &'a Ranked) -> Self {
        let (presence, centred) = (Presence::of(variable), variable.centre());
        Self {
            position,
            variable,
            is_complete: variable.is_complete(),
            values: Packed::new(&centred.values, &presence),
            ranks: Packed::new(&centred.ranks, &presence),
            presence,
            per_jump: (variable.order.len() as f64 - 1.0) / variable.spread.jumps_by_chance,
        }
    }
}

/// 1 where a column is present, and 0 elsewhere.
pub(super) struct Presence(Vec<i16x8>);

impl Presence {
    pub fn of(variable: &Ranked) -> Self {
        Self(pack(&variable.codes.iter().map(|&code| i16::from(code != 0)).collect::<Vec<_>>()))
    }

    pub fn rows_shared_with(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).fold(i32x4::ZERO, |sum, (a, b)| sum + a.dot(*b)).reduce_add().into()
    }
}

/// Centred numbers, 0 where missing.
pub(super) struct Packed {
    vectors: Vec<i16x8>,
    /// Rounding leaves the mean near 0 but not on it. This is the sum over the root of the rows.
    offset: f64,
    /// One over the centred length, or 0 for a constant.
    pub per_length: f64,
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

    pub fn row_pairs(&self) -> &[i32] {
        wide::bytemuck::cast_slice(&self.vectors)
    }

    /// Of two complete columns, from the sum of their products.
    #[inline]
    pub fn correlation(&self, other: &Self, products: i32) -> f64 {
        (f64::from(products) - self.offset * other.offset) * self.per_length * other.per_length
    }

    /// The same in the `rows` where both are present.
    #[inline(never)]
    pub fn correlation_where(&self, other: &Self, products: i32, [own, others]: [&Presence; 2], rows: f64) -> f64 {
        let ((sum_a, squares_a), (sum_b, squares_b)) =
            (sums_where(&self.vectors, others), sums_where(&other.vectors, own));
        let products = rows * f64::from(products) - sum_a * sum_b;
        correlation(products, rows * squares_a - sum_a * sum_a, rows * squares_b - sum_b * sum_b)
    }
}

/// The sum and the sum of squares.
#[inline(never)]
fn sums_where(vectors: &[i16x8], Presence(flags): &Presence) -> (f64, f64) {
    let (mut sum, mut squares) = (i32x4::ZERO, i32x4::ZERO);
    for (&numbers, &flags) in vectors.iter().zip(flags) {
        sum += numbers.dot(flags);
        squares += numbers.dot(numbers * flags);
    }
    (sum.reduce_add().into(), squares.reduce_add().into())
}
