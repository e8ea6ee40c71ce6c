//! Kernels that find what holds between rows and columns: repeats, keys, dependencies, identities and orderings.
//!
//! A screen reads the sample and only proposes. A recount reads whatever rows it is given, and is exact.

mod cells;
mod dependency;
mod dependency_screen;
mod design;
mod equal_text;
mod identity;
mod key_screen;
mod least_squares;
mod missing_screen;
mod operand;
mod ordering;
mod sparse_fit;
mod tally;
mod three_sum;
mod ties;
mod value_slice;

pub use cells::Cells;
pub use dependency::{DependencyCount, DependencyRequest, count_dependencies};
pub use dependency_screen::{DependencyLead, DependencyScreen, DependencyTrial, screen_dependencies};
pub use equal_text::{TextPair, count_equal_text};
pub use identity::{Identity, IdentityRequest, Term, count_identities};
pub use key_screen::{KeyScreen, KeyTrial, screen_keys};
pub use missing_screen::{MissingScreen, Predictor, Split, screen_missing};
pub use operand::Operand;
pub use ordering::{OrderingCount, OrderingRequest, count_orderings};
pub use sparse_fit::{FitRequest, SparseFit, sparse_fits};
pub use tally::Tally;
pub use three_sum::{SumRequest, find_sums};
pub use ties::{TieRequest, Ties, tie_rows};
pub use value_slice::{SliceRequest, slice_by_value};
