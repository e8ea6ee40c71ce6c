//! The loops of cleaning. `ts/clean/` decides what to do with what they find.
//!
//! Text is handled a chunk at a time and each dictionary entry once. Whatever a kernel reports of a chunk (counts, and
//! the first row that shows something) adds up to the same for a column however its rows were cut.

mod cast;
mod centre;
mod gaps;
mod nulled;
mod scrub;
mod uses;
mod white_space;

pub use cast::{Cast, CastRequest, Note, Noted, Reading, Target, Unit, cast, list_failures};
pub use centre::{CentreRequest, Deviation, Fraction, exact_centre, mean_deviation};
pub use gaps::{EmptyRows, Gaps, KeptRows, Presence, Run, empty_rows, find_gaps, kept_rows};
pub use nulled::Nulled;
pub use scrub::{Changes, Example, FirstValue, ScrubRequest, Scrubbed, StringCase, scrub};
