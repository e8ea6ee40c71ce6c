//! Bindings of `tabsight-text`.
