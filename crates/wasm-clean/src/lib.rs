//! The WebAssembly module that cleaning loads.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_clean::{
    Cast, CastRequest, CentreRequest, Changes, Deviation, EmptyRows, Example, FirstValue, Fraction, Gaps, KeptRows,
    Note, Noted, Nulled, Presence, Reading, Run, ScrubRequest, Scrubbed, StringCase, Target, Unit,
};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

to_js!(Nulled { values, ends, rows });

words!(StringCase { Lower: "lower", Upper: "upper" });
from_js!(ScrubRequest { chunk, trims, takes_blank, takes_usual, own, labels, has_decimal_comma, string_case });
to_js!(Example { row, before, after });
to_js!(Changes { count, examples });
to_js!(FirstValue { row, text, is_boolean, is_number, is_moment });
to_js!(Scrubbed { chunk, validity, trimmed, nulled, recased, first_values });
kernel!(scrub = tabsight_clean::scrub);

words!(Target { Boolean: "boolean", Number: "number", Integer: "integer", Decimal: "decimal", Moment: "moment" });
words!(Note {
    LeadingZeros: "leading-zeros",
    Code: "code",
    DoubtfulSign: "doubtful-sign",
    CertainSign: "certain-sign",
    TooManyDigits: "too-many-digits",
    TrailingZeros: "trailing-zeros",
    ShortYear: "two-digit-year",
    NoDay: "no-day",
    Day: "day",
    Ambiguous: "ambiguous",
    Proven: "proven",
    YearLast: "year-last",
    LetterT: "t",
    LetterF: "f",
    LetterY: "y",
    LetterN: "n",
});
from_js!(Reading { target, has_decimal_comma, is_day_first, is_year_first });
from_js!(CastRequest { chunk, reading, form });
to_js!(Noted { note, row });
to_js!(Unit { name, row });
to_js!(Cast { numbers, form, parsed, failed, marked, plus_signs, notes, units });
kernel!(cast = tabsight_clean::cast);
kernel!(list_failures = tabsight_clean::list_failures);

from_js!(Run { length, validity, floats });
from_js!(Presence { runs });
to_js!(Gaps { count, bits });
kernel!(find_gaps = tabsight_clean::find_gaps);

from_js!(EmptyRows { gaps });
kernel!(empty_rows = tabsight_clean::empty_rows);

from_js!(KeptRows { row_count, dropped });
kernel!(kept_rows = tabsight_clean::kept_rows);

from_js!(CentreRequest { column, wide, is_median });
to_js!(Fraction { high, low, denominator });
kernel!(exact_centre = tabsight_clean::exact_centre);

from_js!(Deviation { column, centre });
kernel!(mean_deviation = tabsight_clean::mean_deviation);
