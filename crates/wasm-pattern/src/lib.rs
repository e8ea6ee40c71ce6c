//! The WebAssembly module that pattern checks load.

use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_pattern::{Mismatches, PatternRequest};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

from_js!(PatternRequest { column, pattern, limit });
to_js!(Mismatches { count, rows });
kernel!(count_mismatches = tabsight_pattern::count_mismatches);
