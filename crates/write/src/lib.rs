//! Lays columns out as CSV text and as Arrow buffers.

mod column;
mod csv;
mod pack;

pub use column::{Cell, Column, Kind};
pub use csv::{CsvBlock, CsvText, write_csv};
pub use pack::{Pack, Packed, pack};

/// Declares how a `Column` arrives, in each module that takes one.
#[macro_export]
macro_rules! column_from_js {
    () => {
        tabsight_bridge::words!($crate::Kind {
            Signed: "signed",
            Unsigned: "unsigned",
            Decimal: "decimal",
            Float: "float",
            Boolean: "boolean",
            Date: "date",
            Datetime: "datetime",
            Text: "text",
            Binary: "binary"
        });
        tabsight_bridge::from_js!($crate::Column { kind, scale, zoned, numbers, text });
    };
}
