//! The WebAssembly module that writing a table loads.

use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_write::{Column, CsvBlock, CsvText, Pack, Packed};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

tabsight_write::column_from_js!();

from_js!(CsvBlock { columns, escape_formulas });
to_js!(CsvText { bytes, escaped_cells });
kernel!(write_csv = tabsight_write::write_csv);

from_js!(Pack { column, width, is_signed, precision, factor });
to_js!(Packed { values, offsets, validity });
kernel!(pack = tabsight_write::pack);

kernel!(spell_column = |column: Column| column.spelled());
