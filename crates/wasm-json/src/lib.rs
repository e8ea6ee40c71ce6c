//! Bindings of `tabsight-json`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_json::{Block, BlockRequest, Column, Fault};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

tabsight_text::bind_conversion!();

from_js!(BlockRequest { is_array, names, nested_names, plans, most_columns, keeps_strings });
words!(Fault {
    InvalidText: "invalid-text",
    Syntax: "syntax",
    NotAnObject: "not-an-object",
    TooDeep: "too-deep",
    TooWide: "too-wide",
    TooSparse: "too-sparse"
});
to_js!(Column { name, is_nested, part });
to_js!(Block { first, next, row_count, line_count, fault, detail, closes_array, columns, jumps });
kernel!(read_json_block = |InRange(request, range)| tabsight_json::read_block(request, range));
