//! The WebAssembly module that writing Parquet loads. It is apart from the reader, so that reading downloads less.

use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_parquet::RowGroup;

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

struct Rows {
    stream: Vec<u8>,
}

struct Footers {
    footers: Vec<Vec<u8>>,
}

from_js!(Rows { stream });
to_js!(RowGroup { pages, footer });
kernel!(write_row_group = |rows: Rows| tabsight_parquet::write_row_group(&rows.stream));

from_js!(Footers { footers });
kernel!(join_footers = |input: Footers| tabsight_parquet::join_footers(&input.footers));
