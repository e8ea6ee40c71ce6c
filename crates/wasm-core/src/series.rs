//! Bindings of `tabsight-series`.
