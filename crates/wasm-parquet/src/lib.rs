//! The WebAssembly module that Parquet files load.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_parquet::{ChunkPlan, Decoded, FieldPlan, Footer, Piece, Reading};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

struct Input {
    bytes: Vec<u8>,
    with_plans: bool,
}

from_js!(Input { bytes, with_plans });
words!(Reading { Arrow: "arrow", Text: "text", Int96: "int96", Int96Micros: "int96-micros" });

to_js!(ChunkPlan { start, end, codec, value_count, decoded_bytes, is_dictionary });
to_js!(FieldPlan { name, footer, reading, groups });
to_js!(Footer { group_rows, schema, fields });
kernel!(read_footer = |input: Input| tabsight_parquet::read_footer(&input.bytes, input.with_plans));

from_js!(ChunkPlan { start, end, codec, value_count, decoded_bytes, is_dictionary });
from_js!(Piece { footer, reading, group_rows, groups, parts, batch_rows });
to_js!(Decoded { stream, text });
kernel!(decode_piece = tabsight_parquet::decode);
