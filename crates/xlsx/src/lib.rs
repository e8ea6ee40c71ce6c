//! Writes a workbook's sheet as comma-separated text, one line for each row.
//!
//! The reader of delimited text then finds the header and the types, so a sheet and its CSV export read alike.

mod cell;
mod grid;
mod workbook;

pub use workbook::{Sheet, SheetRequest, read_sheet};
