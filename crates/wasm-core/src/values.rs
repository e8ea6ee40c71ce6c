//! Bindings of `tabsight-values`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_values::{
    CardsRequest, Class, ClassifyRequest, DigitTally, DigitsRequest, End, GroupEnds, GroupEndsRequest,
    MultiplesRequest, Scheme, TextEntries, UnitRequest, Variants,
};

words!(Scheme { Placeholder: "placeholder", Format: "format", Personal: "personal" });
from_js!(TextEntries { column, rows, weights });
from_js!(ClassifyRequest { entries, scheme, limit });
from_js!(CardsRequest { column, limit });
to_js!(Class { label, count, entries });
kernel!(classify_text = tabsight_values::classify_text);
kernel!(find_card_numbers = tabsight_values::find_card_numbers);

to_js!(Variants { variants, usual, typos, sought_typos });
kernel!(find_variants = tabsight_values::find_variants);

from_js!(DigitsRequest { column, weights, unit });
from_js!(MultiplesRequest { column, unit, multiple, limit });
to_js!(DigitTally { endings, leading });
kernel!(tally_digits = tabsight_values::tally_digits);
kernel!(find_multiples = tabsight_values::find_multiples);

from_js!(GroupEndsRequest { column, codes, groups, depth });
to_js!(End { values, rows });
to_js!(GroupEnds { count, highest, lowest });
kernel!(group_ends = tabsight_values::group_ends);

from_js!(UnitRequest { chunk, unit });
kernel!(without_unit = tabsight_values::without_unit);
