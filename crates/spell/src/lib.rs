//! Writes numbers, dates and times as text, without losing a digit.
//!
//! Each function appends to a buffer, and spells a value as `ts/column/cell.ts` shows it.

mod numbers;
mod time;

pub use ethnum::I256;
pub use numbers::{WIDE_BYTES, decimal, float, hex, integer, wide_bytes, wide_value};
pub use time::{clock, date, datetime};
