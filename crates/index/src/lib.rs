//! Counts and orders a column once, and summarises it.
//!
//! A column becomes its distinct values, their counts and one code per row. Every statistic on a card is then computed
//! from the distinct values in a fixed order, so none depends on how the rows were cut into chunks. `ts/index/`
//! documents the fields.

mod count_numbers;
mod count_text;
mod histogram;
mod index;
mod interner;
mod levels;
mod moments;
mod number_summary;
mod order;
mod patterns;
mod sample;
mod select_rows;
mod sort_keys;
mod take;
mod text_summary;

pub use histogram::Histogram;
pub use index::{Coded, Index, MOST_KEPT_LEVELS, NumberRequest, TextRequest, index_numbers, index_text, rank_numbers};
pub use levels::{Concentration, Levels, levels_of_codes};
pub use number_summary::{NumberSummary, Step};
pub use order::{AnyColumn, OrderCheck, RowOrder, SortOrder, SortedStart, check_order, order_rows};
pub use patterns::Pattern;
pub use sample::ColumnSample;
pub use select_rows::{RowCondition, RowSelection, select_rows};
pub use sort_keys::sorted_keys;
pub use take::{take_numbers, take_text};
pub use text_summary::TextSummary;
