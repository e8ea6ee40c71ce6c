//! Bindings of `tabsight-index`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_column::{Codes, NumberColumn, TextColumn};
use tabsight_index as index;

words!(index::SortOrder { Ascending: "ascending", Descending: "descending" });
to_js!(index::SortedStart { order, rows });
to_js!(index::Levels { values, counts, first_rows });
to_js!(index::Concentration { top_share, hhi, entropy });
to_js!(index::Histogram { edges, counts, below, above });
to_js!(index::Step { size, count });
to_js!(index::NumberSummary {
    finite,
    min,
    max,
    mean,
    sd,
    skew,
    percentiles,
    percentile_offsets,
    histogram,
    zeros,
    negatives,
    decimals,
    lowest,
    highest,
    step
});
to_js!(index::Pattern { pattern, count, first_row });
to_js!(index::TextSummary { min_length, max_length, mean_length, min_row, max_row, patterns });
to_js!(index::ColumnSample { codes, largest_code, values });
to_js!(index::Index {
    present,
    missing,
    nan,
    infinite,
    distinct,
    sorted,
    sorted_start,
    missing_bands,
    top,
    concentration,
    numbers,
    text,
    levels,
    sample,
    fingerprint,
    codes
});

from_js!(index::NumberRequest { column, sample_rows });
kernel!(index_numbers = index::index_numbers);

from_js!(index::TextRequest { column, sample_rows, describe, ordered });
kernel!(index_text = index::index_text);

struct Numbers {
    column: NumberColumn,
}
from_js!(Numbers { column });
to_js!(index::Coded { codes, levels });
kernel!(rank_numbers = |Numbers { column }| index::rank_numbers(&column));

struct CodedRows {
    codes: Codes,
    distinct: usize,
}
from_js!(CodedRows { codes, distinct });
kernel!(levels_of_codes = |CodedRows { codes, distinct }| index::levels_of_codes(&codes, distinct));

struct Selection {
    conditions: Vec<index::RowCondition>,
    limit: usize,
}
from_js!(index::RowCondition { codes, accepted, numbers, min, max, not });
from_js!(Selection { conditions, limit });
to_js!(index::RowSelection { count, rows });
kernel!(select_rows = |Selection { conditions, limit }| index::select_rows(&conditions, limit));

from_js!(index::AnyColumn { numbers, text });
to_js!(index::OrderCheck { first_fall, first_rise, present_rows });
kernel!(check_order = index::check_order);

struct Sorting {
    column: index::AnyColumn,
    descending: bool,
}
from_js!(Sorting { column, descending });
to_js!(index::RowOrder { rows, present });
kernel!(order_rows = |Sorting { column, descending }| index::order_rows(column, descending));

struct Taking<Column> {
    column: Column,
    rows: Vec<u32>,
}
from_js!(Taking<NumberColumn> { column, rows });
from_js!(Taking<TextColumn> { column, rows });
kernel!(take_numbers = |Taking { column, rows }| index::take_numbers(&column, &rows));
kernel!(take_text = |Taking { column, rows }| index::take_text(&column, &rows));
