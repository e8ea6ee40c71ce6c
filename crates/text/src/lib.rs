//! Turns text into typed columns.
//!
//! `value` parses one cell. `convert` finds the first reading (integer, date, text and so on) that fits all the cells
//! of a column within one block, whatever format they came from. `delimited` cuts CSV into those cells.
//! `ts/read/text/` makes the blocks agree.

mod bindings;
mod block_range;
mod cells;
mod convert;
mod delimited;
mod scan;
mod value;

pub use block_range::BlockRange;
pub use cells::{Cells, PADDING, Span};
pub use convert::*;
pub use delimited::*;
pub use scan::{count_line_breaks, find_any, first_invalid_utf8};
pub use value::*;
