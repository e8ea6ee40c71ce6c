//! Bindings of `tabsight-values`.
