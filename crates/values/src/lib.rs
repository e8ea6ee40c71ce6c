//! Checks on the values of one column.
//!
//! Where the index has a column's distinct values, a kernel gets those, each weighted by its rows, and so handles each
//! once. Otherwise it gets the column itself. Either way it calls what it is given "entries".

mod classify;
mod digits;
mod entries;
mod format;
mod group_ends;
mod personal;
mod placeholder;
mod spelling;
mod unit;

pub use classify::{Class, ClassifyRequest, Scheme, classify_text};
pub use digits::{DigitTally, DigitsRequest, MultiplesRequest, find_multiples, tally_digits};
pub use entries::TextEntries;
pub use group_ends::{End, GroupEnds, GroupEndsRequest, group_ends};
pub use personal::{CardsRequest, find_card_numbers};
pub use spelling::{Variants, find_variants};
pub use unit::{UnitRequest, without_unit};
