//! The WebAssembly module that Arrow columns load when they need converting.

use tabsight_arrow::{Array, Codec, Compressed, Kind, LookUp, Take, Taken, WideDecimals};
use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_column::{NumberChunk, TextChunk};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

words!(Codec { Lz4: "lz4", Zstd: "zstd" });
from_js!(Compressed { codec, bytes, length });
kernel!(decompress = tabsight_arrow::decompress);

words!(Kind {
    Null: "null",
    Bool: "bool",
    Signed: "signed",
    Unsigned: "unsigned",
    Float: "float",
    Decimal: "decimal",
    Date: "date",
    Time: "time",
    Timestamp: "timestamp",
    Interval: "interval",
    Text: "text",
    Binary: "binary",
    Uuid: "uuid",
    List: "list",
    Map: "map",
    Struct: "struct",
    Union: "union",
    Dictionary: "dictionary"
});
from_js!(Array {
    kind,
    length,
    width,
    scale,
    zoned,
    validity,
    values,
    bit_offset,
    offsets,
    view_buffers,
    children,
    names,
    type_ids
});
to_js!(WideDecimals { nearest, exact });
kernel!(check_text = |array| tabsight_arrow::check_text(&array));
kernel!(to_text = |array| tabsight_arrow::to_text(&array));
kernel!(to_numbers = |array| tabsight_arrow::to_numbers(&array));
kernel!(to_wide_decimals = |array| tabsight_arrow::to_wide_decimals(&array));

from_js!(LookUp<NumberChunk> { indices, entries });
from_js!(LookUp<TextChunk> { indices, entries });
kernel!(look_up_numbers = tabsight_arrow::look_up_numbers);
kernel!(look_up_text = tabsight_arrow::look_up_text);

from_js!(Take { chunks, rows });
to_js!(Taken { length, validity, values, offsets, view_buffer, children });
kernel!(take = |request| tabsight_arrow::take(&request));

kernel!(present_numbers = tabsight_arrow::present_numbers);
kernel!(present_text = tabsight_arrow::present_text);
