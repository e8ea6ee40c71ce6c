//! Bindings of `tabsight-index`.
