//! Writes columns as an xlsx workbook.

mod sheet;
mod value;

pub use sheet::{Sheet, write_workbook};
