//! Kernels that find what holds between rows and columns: repeats, keys, dependencies, identities and orderings.
//!
//! A screen reads the sample and only proposes. A recount reads whatever rows it is given, and is exact.

mod cells;
mod ties;

pub use cells::Cells;
pub use ties::{TieRequest, Ties, tie_rows};
