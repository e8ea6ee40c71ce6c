//! The WebAssembly module that links tables.

use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_links::{Link, LinkRequest, Part};

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

from_js!(Part { numbers, text });
from_js!(LinkRequest { parent, children, same_table, limit });
to_js!(Link { rows, orphans, orphan_rows, used_parents, looping_rows });
kernel!(count_links = tabsight_links::count_links);
