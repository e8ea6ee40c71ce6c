//! Bindings of `tabsight-xlsx`.

use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_xlsx::{Sheet, SheetRequest};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

from_js!(SheetRequest { name, number, has_decimal_comma, max_bytes, bytes });
to_js!(Sheet { names, name, text, error_cells, has_fractions });
kernel!(read_sheet = tabsight_xlsx::read_sheet);
