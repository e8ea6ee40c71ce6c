//! The WebAssembly module that writing a workbook loads.

use tabsight_bridge::{from_js, kernel};
use tabsight_workbook::Sheet;

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

tabsight_write::column_from_js!();

from_js!(Sheet { names, columns });
kernel!(write_workbook = |sheet| tabsight_workbook::write_workbook(&sheet));
