//! Bindings of `tabsight-text`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_text::{
    BlankRequest, Block, BlockRequest, Dialect, Fault, Head, HeadRequest, NaSurvey, ParseRequest, Parsed, Sample,
};

tabsight_text::bind_conversion!();

from_js!(Dialect { delimiter, quote, skips_spaces, is_sheet });

from_js!(HeadRequest { dialect, ends_file, most_rows, most_fields, bytes });
to_js!(Sample { cells, kinds, widths, lines });
to_js!(Head { sample, starts, next_line, stray_quotes, has_open_quote, invalid_row });
kernel!(read_head = tabsight_text::read_head);

from_js!(BlockRequest { dialect, plans, least_fields, most_fields, keeps_empty_rows });
words!(Fault { InvalidText: "invalid-text", OpenQuote: "open-quote", TooSparse: "too-sparse" });
to_js!(Block {
    first,
    next,
    row_count,
    line_count,
    fault,
    parts,
    blank_rows,
    short_rows,
    long_rows,
    malformed_rows,
    examples,
    jumps
});
kernel!(read_block = |InRange(request, range)| tabsight_text::read_block(&request, range));

from_js!(ParseRequest { chunk, plans, most_failed_rows });
to_js!(Parsed { part, failed_count, failed_rows });
kernel!(parse_chunk = tabsight_text::parse_chunk);

from_js!(BlankRequest { chunk, spellings });
kernel!(blank_spellings = tabsight_text::blank_spellings);

to_js!(NaSurvey { na_rows, others, codes, answers });
kernel!(survey_na = tabsight_text::survey_na);
