//! Dependence scores, boosted probes and slices.
//!
//! Every kernel reads the shared sample, at most 32,768 rows, as the index coded it. Ranks come from counting those
//! codes, so nothing here sorts a column. Kernels return counts and scores: TypeScript decides what beats chance.

mod bins;
mod grid;
pub mod pairs;
pub mod probe;
mod rows;
pub mod slices;
mod variable;

pub use rows::is_held_out;
pub use variable::Variable;
